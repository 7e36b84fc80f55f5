//! Offers to move the view, which nothing but the person ever moves.

use inkgate_board::{Board, Notice};
use inkgate_editor::{Command, Editor};
use sycamore::prelude::*;
use sycamore::web::tags::{bdi, div, p};

use crate::context::Context;
use crate::editor::Each;
use crate::widgets::{button, icon_button, icons, keeps_focus, keyed, when};

pub(super) fn offers(cx: Context) -> View {
    let unseen = create_signal(None::<Notice>);
    let loads = create_selector(move || cx.app.status.with(|status| status.loads));
    create_effect(on(loads, move || unseen.set(None)));
    create_effect(on(cx.editor.trigger(Each::Frame), move || {
        let is_unseen =
            |it: &Notice| cx.editor.read(|editor, board| !is_seen(editor, board, it)) == Some(true);
        let latest = cx.app.take_notice().filter(is_unseen);
        unseen.set(latest.or_else(|| unseen.get_clone().filter(is_unseen)));
    }));
    let offer = keyed(
        move || unseen.with(|notice| notice.as_ref().map(|notice| notice.client_name.clone())),
        move |client| client.map(|client| offer(cx, unseen, client)),
    );
    let is_lost = cx.editor.watch(Each::Frame, Editor::is_lost);
    // On a web page, scrolling away from the marks is no mistake.
    let is_following = cx.surface.is_following;
    let back = when(
        move || is_lost.get() && !is_following.get() && unseen.with(Option::is_none),
        move || {
            let back = button("Back to the drawing", move || cx.editor.run(Command::ZoomToFit));
            keeps_focus(div().class("panel bar")).children(back.class("quiet"))
        },
    );
    (back, div().attr("role", "status").children(offer)).into()
}

fn offer(cx: Context, unseen: Signal<Option<Notice>>, client: String) -> View {
    let show = move || {
        // What is taller than a web page's window is never all in view, so the offer ends here.
        if let Some(Notice { page, bounds, .. }) = unseen.take() {
            cx.editor.update(move |editor, board| editor.show(board, &page, bounds));
        }
    };
    keeps_focus(div().class("panel toast offer"))
        .children((
            p().children((bdi().children(client), " drew out of view")),
            button("Show", show).class("primary"),
            icon_button("Dismiss", icons::CLOSE, move || unseen.set(None)),
        ))
        .into()
}

/// An edit is seen if nearly all of it is in view. One on a page that is
/// gone has nothing left to show.
fn is_seen(editor: &Editor, board: &Board, notice: &Notice) -> bool {
    let (view, drawn) = (editor.camera().visible(), notice.bounds.inflate(1.0, 1.0));
    let is_in_view = view.intersect(drawn).area() >= 0.9 * drawn.area();
    board.project().page(&notice.page).is_none()
        || (notice.page == *board.focus().page() && is_in_view)
}
