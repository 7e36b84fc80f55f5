//! Reading one object under a grant.

use std::borrow::Cow;

use inkgate_document::{Drawn, Geometry, Id, Object};
use inkgate_render::{Fonts, ink_bounds};
use kurbo::Rect;

use super::{GrantedBoard, GrantedStamp, MarkedElements};

/// An object that a grant shows. The object itself may name things outside the grant, so this hands
/// out only a redacted copy, and measurements.
#[derive(Clone, Copy)]
pub struct GrantedObject<'a> {
    pub(super) view: GrantedBoard<'a>,
    pub(super) object: &'a Object,
}

impl<'a> GrantedObject<'a> {
    /// Its id.
    pub fn id(self) -> &'a Id {
        &self.object.id
    }

    /// Whether it is one of the person's numbered markers.
    pub fn is_marker(self) -> bool {
        matches!(self.object.geometry, Geometry::Marker(_))
    }

    /// Whether the client may change it now.
    pub fn is_editable(self) -> bool {
        self.view.can_edit(self.id())
    }

    /// The object, as the client reads it.
    pub fn read(self) -> Cow<'a, Object> {
        self.view.read(self.object)
    }

    /// The box around all that is painted of it, unless it is hidden or a fence may hide its place.
    pub fn ink_bounds(self, fonts: &Fonts) -> Option<Rect> {
        let is_shown = self.view.shows_place(self.object, &MarkedElements::new());
        (self.object.visible && is_shown).then(|| ink_bounds(self.object, fonts))
    }

    /// How this diagram last drew it, if it did.
    pub fn drawn_by(self, GrantedStamp(stamp): GrantedStamp) -> Option<&'a Drawn> {
        stamp.drew(self.object)
    }
}
