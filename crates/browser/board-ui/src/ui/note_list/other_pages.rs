//! The notes on the site's other pages, with their replies and the way to each page.

use inkgate_protocol::notes::Status;
use inkgate_session::OtherPage;
use sycamore::prelude::*;
use sycamore::web::tags::{a, bdi, div, h3, section, span};

use super::answer;
use crate::context::Context;
use crate::widgets::{icon, icons, keyed};

#[derive(Clone, PartialEq)]
struct Listed {
    name: String,
    address: String,
    notes: Vec<(Option<u32>, String, Status)>,
}

impl Listed {
    fn of(OtherPage { address, board, .. }: &OtherPage) -> Option<Self> {
        let notes = board.notes().into_iter().map(|it| board.note_of(it));
        let notes: Vec<_> = notes.map(|it| (it.number, it.words, it.status)).collect();
        let name = board.project().name().to_owned();
        (!notes.is_empty()).then(|| Self { name, address: address.clone(), notes })
    }
}

fn listed(cx: Context) -> Vec<Listed> {
    let pages =
        cx.app.read_notes(|it| it.other_pages().into_iter().filter_map(Listed::of).collect());
    pages.unwrap_or_default()
}

/// Whether there are any. Reading it is tracked.
pub(super) fn exist(cx: Context) -> bool {
    !listed(cx).is_empty()
}

pub(super) fn view(cx: Context) -> View {
    keyed(move || listed(cx), |pages| pages.into_iter().map(page).collect::<Vec<_>>())
}

fn page(Listed { name, address, notes }: Listed) -> View {
    // The routes of an app often have one title.
    let path = format!("/{}", address.splitn(4, '/').nth(3).unwrap_or_default());
    let words = (bdi().children(path), bdi().class("muted").children(name));
    let link = a().href(address).attr("target", "_top").attr("title", "Go to this page");
    let notes: Vec<_> = notes.into_iter().map(note).collect();
    section().class("other-page").children((h3().children(link.children(words)), notes)).into()
}

fn note((number, words, Status { thread, resolved, .. }): (Option<u32>, String, Status)) -> View {
    let badge = match number {
        Some(number) => span().class("number").children(number.to_string()),
        None => span().class("kind").children(icon(icons::TEXT)),
    };
    let state = resolved.then(|| View::from(span().class("state").children("Resolved")));
    let words = span().class("words").attr("dir", "auto").children(words);
    let replies = answer::thread(*create_signal(thread));
    (div().class("other-note").attr("data-state", resolved.then_some("resolved")))
        .children((badge, div().children((words, div().class("status").children(state), replies))))
        .into()
}
