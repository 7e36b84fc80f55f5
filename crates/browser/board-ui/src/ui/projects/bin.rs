//! The bin: the host's copies of the projects that the person has deleted.

use inkgate_consent::wording::count;
use inkgate_protocol::copies::{CopiesQuestion, CopySummary, DAYS_IN_BIN};
use js_sys::Date;
use sycamore::prelude::*;
use sycamore::web::events;
use sycamore::web::tags::{bdi, div, li, p, ul};
use web_sys::MouseEvent;

use super::card::name;
use super::list::ProjectList;
use crate::files;
use crate::widgets::{button, focus, keyed};

const DAY_MS: u64 = 86_400_000;

/// The deleted projects that the search finds.
pub(super) fn rows(list: ProjectList) -> View {
    let shown = move || {
        let mut bin = list.copies.get_clone().map(|copies| copies.bin).unwrap_or_default();
        let is_empty = bin.is_empty();
        bin.retain(|copy| list.finds(&copy.stamp.name, copy.stamp.address.as_deref()));
        (is_empty, bin)
    };
    keyed(shown, move |(is_empty, found)| -> View {
        if found.is_empty() {
            let words = if is_empty { "The bin is empty." } else { "No deleted project matches." };
            return p().class("muted projects-empty").children(words).into();
        }
        let rows = found.into_iter().map(|copy| row(list, copy));
        ul().class("bin").attr("aria-label", "Bin").children(Vec::from_iter(rows)).into()
    })
}

fn row(list: ProjectList, copy: CopySummary) -> View {
    let age = (Date::now() as u64).saturating_sub(copy.deleted_at.map_or(0, |time| time.0));
    let left = format!("{} left", count(DAYS_IN_BIN.saturating_sub(age / DAY_MS) as usize, "day"));
    let address = copy.stamp.address.clone();
    let address = address.map(|it| div().class("muted").children(bdi().children(it)).into());
    let words = div().children((name(&copy.stamp.name), View::from(address)));
    let label = format!("Restore {}", copy.stamp.name);
    let restore = button("Restore", move || {
        if !list.cx.tasks.is_busy() {
            focus(list.search);
            files::restore_copies(list.cx, vec![copy.clone()]);
        }
    });
    let left = div().class("muted").children(left);
    li().children((words, left, restore.attr("aria-label", label))).into()
}

/// The dialog's last row while it shows the bin.
pub(super) fn footer(list: ProjectList) -> View {
    let is_asking = create_signal(false);
    let size = move || list.copies.with(|copies| copies.as_ref().map_or(0, |it| it.bin.len()));
    let finish = move || {
        focus(list.search);
        is_asking.set(false);
    };
    let footer = move |(asks, size): (bool, usize)| -> View {
        if !asks {
            let rule = format!("A deleted project stays here for {DAYS_IN_BIN} days.");
            let empty =
                (size > 0).then(|| button("Empty the bin", move || is_asking.set(true)).into());
            return (p().class("muted").children(rule), View::from(empty)).into();
        }
        let erase = move |event: MouseEvent| {
            if event.is_trusted() {
                finish();
                let emptied = list.cx.app.ask_host(CopiesQuestion::EmptyBin);
                list.run(async move { emptied.await.map(|_| "Emptied the bin.".to_owned()) });
            }
        };
        let node = create_node_ref();
        on_mount(move || focus(node));
        let question = p().children(format!("Delete {} for good?", count(size, "project")));
        let confirm = button("Delete for good", || ()).class("danger").on(events::click, erase);
        (question, button("Cancel", finish).r#ref(node), confirm).into()
    };
    keyed(move || (is_asking.get(), size()), footer)
}
