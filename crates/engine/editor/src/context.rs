//! The editor and its board together, to be read.

use std::collections::BTreeSet;

use inkgate_board::Board;
use inkgate_document::{Id, Measure, Object, PageId, Placed};
use kurbo::{Point, Rect, Vec2};

use crate::frame::Frame;
use crate::{Device, Editor};

/// All that a gesture may look at.
#[derive(Clone, Copy)]
pub(crate) struct EditorContext<'a> {
    pub(crate) editor: &'a Editor,
    pub(crate) board: &'a Board,
}

impl<'a> EditorContext<'a> {
    pub(crate) fn fonts(self) -> &'a dyn Measure {
        self.board.fonts()
    }

    pub(crate) fn page(self) -> &'a PageId {
        self.board.focus().page()
    }

    /// How long a pixel of the viewport is on the page.
    pub(crate) fn pixel(self) -> f64 {
        self.editor.camera.zoom().recip()
    }

    /// How near, on the page, the pointer must come to a line or a handle.
    pub(crate) fn tolerance(self) -> f64 {
        self.pixel() * if self.editor.pointing.device() == Device::Touch { 14.0 } else { 7.0 }
    }

    /// Rounds a distance to a power of two that is no more than a pixel of the viewport, so that
    /// coordinates stay short for whoever reads them.
    pub(crate) fn tidy(self, distance: Vec2) -> Vec2 {
        let grain = self.pixel().min(1.0).log2().floor().exp2();
        (distance / grain).round() * grain
    }

    pub(crate) fn tidy_point(self, point: Point) -> Point {
        self.tidy(point.to_vec2()).to_point()
    }

    pub(crate) fn get(self, id: &Id) -> Option<&'a Object> {
        self.board.view().get(id).map(|placed| &*placed.object)
    }

    /// The visible objects whose ink may touch `area`, in no order.
    pub(crate) fn near(self, area: Rect) -> impl Iterator<Item = &'a Placed> {
        self.editor.index.touching(area).map(|indexed| &indexed.placed)
    }

    pub(crate) fn selection(self) -> &'a BTreeSet<Id> {
        self.board.focus().objects()
    }

    pub(crate) fn selected(self) -> impl Iterator<Item = &'a Object> + Clone {
        self.selection().iter().filter_map(move |id| self.get(id))
    }

    /// The selected objects that are not locked.
    pub(crate) fn editable(self) -> impl Iterator<Item = &'a Object> + Clone {
        self.selected().filter(|object| !object.locked)
    }

    /// The selected object, if there is just one and it can be changed.
    pub(crate) fn only(self) -> Option<&'a Object> {
        let is_open = self.selection().len() == 1 && !self.board.is_read_only();
        self.editable().next().filter(|object| is_open && object.visible)
    }

    /// The selected objects, from the back to the front.
    pub(crate) fn stacked(self) -> Vec<&'a Object> {
        let project = self.board.view();
        in_stack_order(self.selection().iter().filter_map(|id| project.get(id)).collect())
    }

    /// The frame around [`EditorContext::editable`].
    pub(crate) fn frame(self) -> Option<Frame> {
        *self.editor.frame.get_or_init(|| Frame::around(self.editable(), self.fonts()))
    }
}

/// From the back to the front.
pub(crate) fn in_stack_order(mut objects: Vec<&Placed>) -> Vec<&Object> {
    objects.sort_unstable_by_key(|&placed| (&placed.rank, &placed.object.id));
    objects.into_iter().map(|placed| &*placed.object).collect()
}

/// Whether a click, a marquee or the eraser finds this object.
pub(crate) fn is_pickable(object: &Object) -> bool {
    object.visible && !object.locked
}
