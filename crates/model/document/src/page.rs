//! A page: a stack of objects and a layer of cells in one space.

use std::collections::BTreeMap;
use std::sync::Arc;

use inkgate_cells::{CELL_HEIGHT, CELL_WIDTH, CellRect, Grid};
use kurbo::Rect;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{AssetId, Faults, Id, Image, Object, PageId, Rank, limits};

type Stack = BTreeMap<(Rank, Id), Arc<Object>>;

/// A stack of objects and a layer of cells.
#[derive(Clone, Debug)]
pub struct Page {
    pub(crate) id: PageId,
    pub(crate) rank: Rank,
    pub(crate) settings: PageSettings,
    /// The id settles ties, which a stored project may hold.
    pub(crate) stack: Stack,
    /// The part of the stack that is tied to a web page's elements, which is looked at often.
    pub(crate) anchored: Stack,
    /// The markers in the stack, likewise.
    pub(crate) markers: Stack,
    pub(crate) cells: Grid,
}

impl Page {
    /// Its id.
    pub fn id(&self) -> &PageId {
        &self.id
    }

    /// Its place among the pages.
    pub fn rank(&self) -> &Rank {
        &self.rank
    }

    /// Its name, size and reference image.
    pub fn settings(&self) -> &PageSettings {
        &self.settings
    }

    /// Its objects, from the back to the front.
    pub fn objects(
        &self,
    ) -> impl DoubleEndedIterator<Item = &Arc<Object>> + ExactSizeIterator + Clone {
        self.stack.values()
    }

    /// Those of its objects that have an anchor, from the back to the front.
    pub fn anchored(&self) -> impl Iterator<Item = &Object> {
        self.anchored.values().map(AsRef::as_ref)
    }

    /// Its markers, from the back to the front.
    pub fn markers(&self) -> impl Iterator<Item = &Object> {
        self.markers.values().map(AsRef::as_ref)
    }

    /// Its cells.
    pub fn cells(&self) -> &Grid {
        &self.cells
    }

    pub(crate) fn insert(&mut self, rank: &Rank, object: &Arc<Object>) {
        let place = (rank.clone(), object.id.clone());
        if object.anchor.is_some() {
            self.anchored.insert(place.clone(), object.clone());
        }
        if object.geometry.as_marker().is_some() {
            self.markers.insert(place.clone(), object.clone());
        }
        self.stack.insert(place, object.clone());
    }

    pub(crate) fn remove(&mut self, rank: &Rank, id: &Id) {
        let place = (rank.clone(), id.clone());
        self.anchored.remove(&place);
        self.markers.remove(&place);
        self.stack.remove(&place);
    }
}

/// Pages are equal if they look and read the same, whatever ranks they came by.
impl PartialEq for Page {
    fn eq(&self, other: &Self) -> bool {
        (&self.id, &self.settings, &self.cells) == (&other.id, &other.settings, &other.cells)
            && self.objects().eq(other.objects())
    }
}

/// All of a page but its objects and cells.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PageSettings {
    /// Its name.
    pub name: String,
    /// What is in view when it first opens. Objects may lie outside it.
    pub canvas: Canvas,
    /// A slide's columns and rows, which its cells cannot leave. A freeform page has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slide: Option<[u16; 2]>,
    /// A picture to trace over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reference: Option<Reference>,
}

impl PageSettings {
    /// The columns and rows of a slide that names none.
    pub const DEFAULT_SLIDE: [u16; 2] = [100, 27];

    /// An unbounded page.
    pub fn freeform(name: impl Into<String>) -> Self {
        Self { name: name.into(), canvas: Canvas::default(), slide: None, reference: None }
    }

    /// A slide of `[columns, rows]`.
    pub fn slide(name: impl Into<String>, size @ [columns, rows]: [u16; 2]) -> Self {
        let (width, height) = (f64::from(columns) * CELL_WIDTH, f64::from(rows) * CELL_HEIGHT);
        Self { canvas: Canvas { width, height }, slide: Some(size), ..Self::freeform(name) }
    }

    /// The cells that a slide has room for.
    pub fn slide_rect(&self) -> Option<CellRect> {
        let [width, height] = self.slide?.map(i64::from);
        Some(CellRect { x: 0, y: 0, width, height })
    }

    pub(crate) fn reference_asset(&self) -> Option<&AssetId> {
        self.reference.as_ref().map(|reference| &reference.image.asset)
    }

    pub(crate) fn check(&self, faults: &mut Faults) {
        faults.text("/name", &self.name, limits::NAME_LENGTH);
        faults.number("/canvas/width", self.canvas.width, 1.0..=limits::COORDINATE);
        faults.number("/canvas/height", self.canvas.height, 1.0..=limits::COORDINATE);
        for side in self.slide.into_iter().flatten() {
            faults.number("/slide", side.into(), 1.0..=limits::SLIDE_SIDE.into());
        }
        if let Some(Reference { image, opacity }) = &self.reference {
            faults.fraction("/reference/opacity", *opacity);
            faults.within("/reference/image", |faults| {
                faults.frame(image.x, image.y, image.width, image.height);
            });
        }
    }
}

/// A page's nominal size, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Canvas {
    /// Its width.
    pub width: f64,
    /// Its height.
    pub height: f64,
}

impl Default for Canvas {
    fn default() -> Self {
        Self { width: 1280.0, height: 800.0 }
    }
}

impl Canvas {
    /// Its place on the page.
    pub fn frame(self) -> Rect {
        Rect::new(0.0, 0.0, self.width, self.height)
    }
}

/// A picture under the artwork. It has a permission of its own, and no export shows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Reference {
    /// The picture and its place.
    pub image: Image,
    /// From 0 to 1.
    pub opacity: f64,
}
