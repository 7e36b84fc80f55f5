//! Painting what a grant shows of a page.

use std::borrow::Cow;

use inkgate_access::Permission;
use inkgate_cells::CellRect;
use inkgate_document::{Area, Asset, AssetId, Geometry, Object, Reference};
use inkgate_protocol::{ErrorCode, ToolError, ToolResult};
use inkgate_render::{Fonts, Frame, ImageError, Painting, PictureOptions, Scene};

use super::{GrantedPage, MarkedElements};

/// What a picture is of.
#[derive(Clone, Copy, Debug)]
pub enum Subject {
    /// The objects that the client may edit.
    Editable,
    /// The visible objects and the cells of the whole page.
    Canvas,
}

/// Where the things in a picture lie.
#[derive(Clone, Copy)]
pub struct Extents {
    /// Around its objects, if it has any.
    pub objects: Option<Frame>,
    /// Around its objects, cells and reference image, if it has any.
    pub all: Option<Frame>,
}

impl<'a> GrantedPage<'a> {
    /// Begins a picture of `subject`, unless the grant forbids it. It covers the part of the page
    /// that `frame` chooses, which is returned with it.
    pub fn paint(
        self,
        subject: Subject,
        with_reference: bool,
        inside: &MarkedElements,
        frame: impl FnOnce(Extents) -> Frame,
        options: PictureOptions,
        fonts: &Fonts,
    ) -> ToolResult<(Result<Painting, ImageError>, Frame)> {
        let assets = |id: &AssetId| self.asset(id);
        let has_place = |it: &&Object| self.view.shows_place(it, inside);
        let painted: Vec<_> = match subject {
            Subject::Editable => self.covered().filter(has_place).map(without_replies).collect(),
            Subject::Canvas if self.view.scope.permissions.canvas_read => {
                self.shown().filter(has_place).map(without_replies).collect()
            }
            Subject::Canvas => {
                return Err(ToolError::denied("The canvas view", Permission::CanvasRead));
            }
        };
        let scene = Scene::new(fonts, &assets, painted.iter().map(AsRef::as_ref));
        let objects = scene.bounds();
        let scene = scene.with_reference(if with_reference { self.reference()? } else { None });
        let scene = match subject {
            Subject::Editable => scene,
            Subject::Canvas => scene.with_cells(self.page.cells(), CellRect::EVERYTHING),
        };
        let frame = frame(Extents { objects, all: scene.bounds() });
        Ok((scene.begin(frame, options), frame))
    }

    /// Begins a picture of a capture of the web page's `view`, with what the grant shows on it.
    pub fn paint_over(
        self,
        capture: &Asset,
        view: Area,
        inside: &MarkedElements,
        max_side: u32,
        fonts: &Fonts,
    ) -> Result<Painting, ImageError> {
        let assets = |id: &AssetId| self.asset(id);
        let objects = self.shown().filter(|object| self.view.shows_place(object, inside));
        let objects = objects.map(|object| self.view.followed(object, inside));
        let painted: Vec<_> = objects.map(without_replies).collect();
        let mut scene = Scene::new(fonts, &assets, painted.iter().map(AsRef::as_ref));
        if let Some(within) = self.view.scope.readable_cells(self.id()) {
            scene = scene.with_cells(self.page.cells(), within);
        }
        scene.begin_over(capture, view, max_side)
    }

    /// A scene asks only for the pictures of the objects and the reference image that it was given.
    fn asset(self, id: &AssetId) -> Option<&'a Asset> {
        self.view.board.project.asset(id).filter(|asset| self.view.may_see(asset))
    }

    fn reference(self) -> ToolResult<Option<&'a Reference>> {
        if !self.view.scope.permissions.reference_read {
            return Err(ToolError::denied("includeReference", Permission::ReferenceRead));
        }
        let reference = self.page.settings().reference.as_ref();
        if reference.is_some_and(|it| self.asset(&it.image.asset).is_none()) {
            let message = "The reference image is a capture of a web page, which no page may see. \
                Leave includeReference out.";
            return Err(ToolError::new(ErrorCode::PermissionDenied, message));
        }
        Ok(reference)
    }
}

/// A note's replies are between the person and the client that it was sent to.
fn without_replies(object: &Object) -> Cow<'_, Object> {
    let mut painted = Cow::Borrowed(object);
    if object.geometry.as_marker().is_some_and(|marker| !marker.thread.is_empty())
        && let Geometry::Marker(marker) = &mut painted.to_mut().geometry
    {
        marker.thread.clear();
    }
    painted
}
