//! A slide's picture in the list.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use gloo_timers::callback::Timeout;
use inkgate_board::Board;
use inkgate_cells::CellRect;
use inkgate_document::{Page, PageId};
use inkgate_render::{Fonts, PictureOptions, Scene};
use sycamore::prelude::*;
use sycamore::web::tags::{img, span};

use crate::context::Context;
use crate::editor::Each;

/// Twice its size in the list, for dense screens.
const SIDE: u32 = 208;
/// It waits for a pause this long, so that typing never pays for it.
const PAUSE_MS: u32 = 300;

pub(super) fn thumbnail(cx: Context, id: PageId) -> View {
    let source = create_signal(None::<String>);
    let painted = Rc::new(RefCell::new(None::<Page>));
    let repaint = move || {
        let picture = cx.app.read(|board| {
            let page =
                board.project().page(&id).filter(|page| painted.borrow().as_ref() != Some(page))?;
            painted.replace(Some(page.clone()));
            paint(board, page, cx.app.fonts())
        });
        if let Some(picture) = picture.flatten() {
            source.set(Some(picture));
        }
    };
    create_effect(on(cx.editor.trigger(Each::Revision), move || {
        let timer = Timeout::new(PAUSE_MS, repaint.clone());
        on_cleanup(move || drop(timer));
    }));
    let picture = move || {
        source
            .get_clone()
            .map(|source| View::from(img().alt("").attr("draggable", "false").src(source)))
    };
    span().class("thumbnail").children(picture).into()
}

fn paint(board: &Board, page: &Page, fonts: &Fonts) -> Option<String> {
    let assets = |id: &_| board.project().asset(id);
    let scene = Scene::new(fonts, &assets, page.objects().map(Arc::as_ref))
        .with_cells(page.cells(), CellRect::EVERYTHING);
    let picture = scene.png(page.settings().canvas.frame().into(), PictureOptions::within(SIDE));
    picture.ok().map(|picture| picture.data_url())
}
