//! The offer to bring in projects from the host's copies.

use std::collections::BTreeSet;

use inkgate_consent::wording::count;
use inkgate_protocol::board::Storage;
use inkgate_protocol::copies::{CopiesQuestion, CopySummary};
use sycamore::prelude::*;
use sycamore::web::tags::{div, p};
use wasm_bindgen_futures::spawn_local;

use super::list::ProjectList;
use crate::context::Context;
use crate::files;
use crate::widgets::{button, icon_button, icons, keeps_focus, keyed};

/// Shows on each board until the person has answered it. The list of projects keeps the offer.
pub(in crate::ui) fn banner(cx: Context) -> View {
    let missing = create_signal(Vec::new());
    let is_stored =
        create_selector(move || cx.app.status.with(|it| it.storage == Some(Storage::Stored)));
    let is_due = create_selector(move || is_stored.get() && !super::is_open(cx));
    create_effect(on(is_due, move || {
        missing.set(Vec::new());
        if is_due.get() {
            spawn_local(async move {
                let copies = cx.app.copies(CopiesQuestion::Offer).await.unwrap_or_default();
                if copies.is_offered && is_due.get_untracked() {
                    cx.root_scope.run_in(|| missing.set(copies.missing));
                }
            });
        }
    }));
    let banner = move |copies: Vec<CopySummary>| {
        let words = words(&copies)?;
        let accept = button(label(cx, &copies), move || {
            let copies = missing.take();
            if !cx.app.is_on_page() {
                super::open(cx);
            }
            bring_in(cx, copies);
        });
        let decline = icon_button("Not now", icons::CLOSE, move || {
            missing.set(Vec::new());
            note_answer(cx);
            cx.toasts.show("You can bring them in later, from Menu → Projects…");
        });
        let parts = (p().children(words), accept.class("primary"), decline);
        Some(View::from(keeps_focus(div().class("panel toast")).children(parts)))
    };
    keyed(move || missing.get_clone(), banner)
}

/// The same in the list of projects.
pub(super) fn row(list: ProjectList) -> View {
    let cx = list.cx;
    let missing = move || {
        let copies = list.copies.get_clone().filter(|_| !cx.tasks.is_busy());
        copies.map(|copies| copies.missing).unwrap_or_default()
    };
    keyed(missing, move |copies: Vec<CopySummary>| {
        let (words, label) = (words(&copies)?, label(cx, &copies));
        let accept = button(label, move || bring_in(cx, copies.clone()));
        Some(View::from(div().class("projects-offer").children((p().children(words), accept))))
    })
}

fn words(copies: &[CopySummary]) -> Option<String> {
    let browsers = copies.iter().map(|copy| &*copy.browser).filter(|name| !name.is_empty());
    let browsers = Vec::from_iter(browsers.collect::<BTreeSet<_>>()).join(" and ");
    let from = if browsers.is_empty() { browsers } else { format!(" from {browsers}") };
    let (copy, verb) = if copies.len() == 1 { ("a copy", "is") } else { ("copies", "are") };
    let projects = count(copies.len(), "project");
    (!copies.is_empty())
        .then(|| format!("This computer has {copy} of {projects}{from} that {verb} not here."))
}

fn label(cx: Context, copies: &[CopySummary]) -> &'static str {
    match (copies.len(), cx.app.is_on_page()) {
        (1, false) => "Bring it in",
        (_, false) => "Bring them in",
        (1, true) => "Bring it in…",
        (_, true) => "Bring them in…",
    }
}

/// A page could trick this click, so there it only leads the way.
fn bring_in(cx: Context, copies: Vec<CopySummary>) {
    if cx.app.is_on_page() {
        return cx.app.open_projects_tab();
    }
    note_answer(cx);
    files::restore_copies(cx, copies);
}

fn note_answer(cx: Context) {
    // If this fails, the offer is only made again.
    spawn_local(async move { drop(cx.app.ask_host(CopiesQuestion::OfferAnswered).await) });
}
