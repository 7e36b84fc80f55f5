//! Keeping the parts that a fence hides out of a note, whose evidence was recorded earlier.

use inkgate_document::{Area, Object};
use kurbo::Rect;
use serde::Deserialize;

/// A size that differs by more pixels than this has changed.
const TOLERANCE: f64 = 1.0;

/// The parts that any grant's fence hides, as the page is now. The default has none.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct HiddenParts {
    /// Their ids.
    pub ids: Vec<String>,
    /// Whether one of them cannot be found.
    pub is_lost: bool,
    /// Their boxes in the document.
    pub areas: Vec<Area>,
    /// Those of the boxes that can stay in the window as the document scrolls.
    pub fixed: Vec<Area>,
    /// The part of the document that is in the window.
    pub view: Area,
    /// The marked nodes that are on the page, and neither are in a hidden part nor hold one.
    pub clear: Vec<u32>,
}

/// How much of a marker's evidence can be shared. The default is nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shareable {
    /// Its element's words, markup and source.
    pub element: bool,
    /// The words around that.
    pub context: bool,
    /// Its picture, with these areas of the document painted gray.
    pub picture: Option<Vec<Rect>>,
}

impl HiddenParts {
    /// For a note at its element, which follows `node` if that is on the page.
    pub fn shareable(&self, marker: &Object, node: Option<u32>) -> Shareable {
        if self.ids.is_empty() {
            return Shareable { element: true, context: true, picture: Some(Vec::new()) };
        }
        // A marker that was untied still has what it recorded of its element.
        let evidence = marker.geometry.as_marker().and_then(|it| it.evidence.as_deref());
        let has_element =
            marker.element_anchor().is_some() || evidence.is_some_and(|it| !it.html.is_empty());
        let is_placed = !self.is_lost && !marker.is_elsewhere() && has_element == node.is_some();
        Shareable {
            element: is_placed && node.is_some_and(|node| self.clear.contains(&node)),
            context: false,
            picture: self.masks(marker).filter(|_| is_placed),
        }
    }

    /// `None` if the page has been laid out anew since the picture was taken.
    fn masks(&self, marker: &Object) -> Option<Vec<Rect>> {
        let evidence = marker.geometry.as_marker()?.evidence.as_ref()?;
        let then = evidence.picture.as_ref()?.element.rect();
        let now = marker.element_anchor().map_or(Some(then), |it| Some(it.frame?.rect()))?;
        let changes = [
            then.width() - now.width(),
            then.height() - now.height(),
            evidence.viewport.width - self.view.width,
        ];
        changes.iter().all(|change| change.abs() <= TOLERANCE).then_some(())?;
        // A fixed part lay elsewhere in the document then, beside the element as it was then.
        let scrolled = evidence.viewport.rect().origin() - self.view.rect().origin();
        let fixed =
            self.fixed.iter().map(|it| it.rect() + scrolled + (now.origin() - then.origin()));
        Some(self.areas.iter().map(|area| area.rect()).chain(fixed).collect())
    }
}
