//! The view that the person left a project in, to come back to.

use inkgate_board::Board;
use inkgate_document::PageId;
use serde::{Deserialize, Serialize};

use crate::{Camera, Editor};

/// Where the person was in a project. It is theirs alone, and no part of the project.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedView {
    page: PageId,
    /// Unless they left the view as the page opened.
    camera: Option<SavedCamera>,
}

/// It names the middle of the view, since the next window may have another size.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct SavedCamera {
    x: f64,
    y: f64,
    zoom: f64,
}

impl Editor {
    /// The view as it is now. A slide always opens fitted.
    pub fn saved_view(&self, board: &Board) -> SavedView {
        let (x, y) = self.camera.visible().center().into();
        let is_own = self.has_moved_view() && !board.project().is_slides();
        let camera = is_own.then(|| SavedCamera { x, y, zoom: self.camera.zoom() });
        SavedView { page: board.focus().page().clone(), camera }
    }

    /// Goes back to a view, unless the person has moved this one, or that one shows nothing now.
    pub fn restore_view(&mut self, board: &mut Board, view: &SavedView) {
        if self.has_moved_view() || board.project().page(&view.page).is_none() {
            return;
        }
        if view.page != *board.focus().page() {
            board.go_to_page(&view.page);
            self.sync(board);
        }
        if let Some(SavedCamera { x, y, zoom }) = view.camera {
            self.camera.zoom_to(zoom);
            self.camera.centre_on((x, y).into());
            if self.is_lost(board) {
                self.frame_page(board);
            }
        }
    }

    fn has_moved_view(&self) -> bool {
        let place = |camera: &Camera| (camera.visible().origin(), camera.zoom());
        place(&self.camera) != place(&self.first_view)
    }
}
