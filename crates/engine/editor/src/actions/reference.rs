//! The picture that lies under a page, to trace over.

use inkgate_board::Board;
use inkgate_document::{Area, Asset, AssetId, Draft, Edit, Image, Reference, limits};
use kurbo::{Rect, Size};

use crate::Editor;

/// Faint enough for a dark line to stand out on any photo.
const OPACITY: f64 = 0.5;
/// The share of the view that it fills, which keeps most of it clear of the controls.
const FILL: f64 = 0.8;

impl Editor {
    /// Lays a picture in the middle of the view, in place of any other.
    pub fn set_reference(&mut self, board: &mut Board, asset: Asset) {
        let size = Size::new(asset.width.into(), asset.height.into());
        let opacity = reference(board).map_or(OPACITY, |earlier| earlier.opacity);
        let mut draft = board.draft();
        let image = self.fitted(size, draft.add_asset(asset));
        let edit = with_reference(draft, board, Some(Reference { image, opacity }));
        self.commit(board, edit);
    }

    /// Lays a capture of the web page exactly over the part of it that it shows.
    pub fn set_capture(&mut self, board: &mut Board, asset: Asset, view: Area) {
        let (Area { x, y, width, height }, mut draft) = (view, board.draft());
        let image = Image { x, y, width, height, asset: draft.add_asset(asset) };
        let edit = with_reference(draft, board, Some(Reference { image, opacity: OPACITY }));
        self.commit(board, edit);
    }

    /// Moves and scales the reference image into the middle of the view.
    pub fn fit_reference(&mut self, board: &mut Board) {
        let Some(Reference { image, opacity }) = reference(board) else { return };
        let image = self.fitted(image.frame().size(), image.asset);
        let edit = with_reference(board.draft(), board, Some(Reference { image, opacity }));
        self.commit(board, edit);
    }

    /// Sets its opacity, from 0 to 1. One drag of a slider is one undo step.
    pub fn fade_reference(&mut self, board: &mut Board, opacity: f64) {
        let faded = reference(board).map(|reference| Reference { opacity, ..reference });
        let (run, edit) = (self.run_of("reference"), with_reference(board.draft(), board, faded));
        self.commit_run(board, run, edit);
    }

    /// Takes the reference image away.
    pub fn remove_reference(&mut self, board: &mut Board) {
        let edit = with_reference(board.draft(), board, None);
        self.commit(board, edit);
    }

    fn fitted(&self, size: Size, asset: AssetId) -> Image {
        let view = self.camera.visible();
        let scale = FILL * (view.width() / size.width).min(view.height() / size.height);
        let size = size * scale.min(limits::COORDINATE / size.max_side());
        let Rect { x0: x, y0: y, .. } = Rect::from_center_size(view.center(), size);
        Image { x, y, width: size.width, height: size.height, asset }
    }
}

fn reference(board: &Board) -> Option<Reference> {
    board.page().settings().reference.clone()
}

fn with_reference(mut draft: Draft<'_>, board: &Board, reference: Option<Reference>) -> Edit {
    draft.update_page(board.page(), |settings| settings.reference = reference);
    draft.finish()
}
