//! The question about an edit that waits under "Ask before applying".

use inkgate_protocol::activity::Proposed;
use sycamore::prelude::*;
use sycamore::web::tags::{div, h2, li, ul};

use super::activity::oversight;
use super::approval::{answers, client_words};
use super::controls::{button, foreign, hint};
use super::permissions::tab_line;
use super::popup::Popup;
use crate::activity::{Effect, effects};

pub(super) fn view(popup: Popup, Proposed { id, client, tally, .. }: Proposed) -> View {
    let (name, kind) = client_words(popup, &client);
    let lines = effects(tally).into_iter().map(|(effect, words)| {
        let class = match effect {
            Effect::Added => "added",
            Effect::Changed => "changed",
            Effect::Removed => "removed",
        };
        View::from(li().class(class).children(words))
    });
    let title = h2().children((foreign(name), " proposes an edit"));
    let pointer = match oversight() {
        Some(board) => button("Show it on the board", move |_| board.show_proposal()).into(),
        None => View::from((tab_line(popup), hint("That tab's board shows it."))),
    };
    let body = div().class("consent-body").children((
        div().class("consent-introduction").children((title, hint(kind))),
        ul().class("consent-effects").children(lines.collect::<Vec<_>>()),
        div().children(pointer),
    ));
    (body, answers(popup, id, "Reject", "Accept")).into()
}
