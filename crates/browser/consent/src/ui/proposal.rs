//! The question about an edit that waits under "Ask before applying".

use std::rc::Rc;

use inkgate_protocol::activity::Proposed;
use kurbo::Size;
use sycamore::prelude::*;
use sycamore::web::tags::{div, h2, li, ul};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

use super::activity::{Oversight, oversight};
use super::approval::{answers, client_words};
use super::controls::{button, foreign, hint};
use super::permissions::tab_line;
use super::popup::Popup;
use crate::activity::{Effect, effects};
use crate::{ClickGuard, Corner};

pub(super) fn view(popup: Popup, Proposed { id, client, tally, .. }: Proposed) -> View {
    let (name, kind) = client_words(popup, &client);
    let lines = effects(&tally, usize::MAX).into_iter().map(|(effect, words)| {
        let class = match effect {
            Effect::Added => "added",
            Effect::Changed => "changed",
            Effect::Removed => "removed",
        };
        View::from(li().class(class).children(words))
    });
    let title = h2().children((foreign(name), " proposes an edit"));
    let (node, corner) = (create_node_ref(), create_signal(Corner::default()));
    let is_drawn = tally.is_drawn();
    let pointer = match oversight() {
        Some(_) if !is_drawn => None,
        Some(board) => {
            make_way(popup, board.clone(), node, corner);
            let show = button("Show it on the board", move |_| {
                if let Some((size, window)) = sizes(node) {
                    board.show_proposal(corner.get().frame(size, window));
                }
            });
            Some(div().children(show))
        }
        None => Some(div().children((tab_line(popup), is_drawn.then(shown_there)))),
    };
    let body = div().r#ref(node).class("consent-body");
    let body = body.attr("data-corner", move || corner.get().name()).children((
        div().class("consent-introduction").children((title, hint(kind))),
        ul().class("consent-effects").children(lines.collect::<Vec<_>>()),
        pointer.map(View::from),
    ));
    (body, answers(popup, id, "Reject", "Accept")).into()
}

fn shown_there() -> View {
    hint("That tab's board shows it.")
}

/// Keeps the popup, which holds `node`, in a corner where it does not hide the proposal.
fn make_way(popup: Popup, board: Rc<dyn Oversight>, node: NodeRef, corner: Signal<Corner>) {
    let follow = move || {
        let (areas, now) = (board.proposal_areas(), corner.get_untracked());
        let next = sizes(node).map_or(now, |(size, window)| now.avoiding(&areas, size, window));
        if next != now {
            corner.set(next);
            // A web page can scroll, and so could bring Accept under the pointer.
            untrack(|| popup.note(ClickGuard::changed));
        }
    };
    // The popup is shown as it is mounted, and has a size only after that.
    on_mount(move || on_mount(move || create_effect(follow)));
}

/// The size of the popup that holds `node`, and of the window.
fn sizes(node: NodeRef) -> Option<(Size, Size)> {
    let dialog = node.try_get()?.dyn_into::<Element>().ok()?.closest(".consent-dialog").ok()??;
    let dialog = dialog.dyn_into::<HtmlElement>().ok()?;
    let size = Size::new(dialog.offset_width().into(), dialog.offset_height().into());
    let [width, height] = [window().inner_width(), window().inner_height()];
    Some((size, Size::new(width.ok()?.as_f64()?, height.ok()?.as_f64()?)))
}
