//! Finding the objects in a part of a page, and the parts that an edit has changed.

use std::mem;
use std::rc::Rc;

use inkgate_document::{Id, Invalidation, Page, PageId, Placed, ProjectView};
use kurbo::Rect;
use rstar::{AABB, RTree, RTreeObject};
use rustc_hash::FxHashMap;

use crate::paint::reach;
use crate::{Fonts, Frame, ink_bounds};

/// Past this many stale parts, painting everything again is quicker than sorting them out.
const MAX_STALE_PARTS: usize = 256;

/// The visible objects of one page, by place. Make a new one for each project.
#[derive(Default)]
pub struct Index {
    page: Option<PageId>,
    by_id: FxHashMap<Id, Rc<Indexed>>,
    tree: RTree<Leaf>,
    stale: Stale,
}

/// An object, and the box that painting it can change.
#[derive(Debug)]
pub struct Indexed {
    /// The object.
    pub placed: Placed,
    /// Its [`ink_bounds`].
    pub bounds: Rect,
}

/// What a picture of the page no longer shows truly.
#[derive(Debug, Default, PartialEq)]
pub enum Stale {
    /// All of it.
    #[default]
    Everything,
    /// These parts, which may be none.
    Parts(Vec<Frame>),
}

struct Leaf(Rc<Indexed>);

impl Index {
    /// Catches up with `page`, given all the invalidations since the last call.
    pub fn sync<'a>(
        &mut self,
        project: impl Into<ProjectView<'a>>,
        page: &Page,
        invalidations: &[Invalidation],
        fonts: &Fonts,
    ) {
        let project = project.into();
        if self.page.as_ref() != Some(page.id()) {
            self.page = Some(page.id().clone());
            self.by_id = FxHashMap::default();
            let placed = page.objects().filter_map(|object| project.get(&object.id));
            for entry in placed.filter_map(|placed| Indexed::new(placed, fonts)) {
                self.by_id.insert(entry.placed.object.id.clone(), entry);
            }
            return self.rebuild();
        }
        // Packing a tree afresh costs far less for each object than inserting one does.
        let rebuilds = invalidations.len() > MAX_STALE_PARTS.max(self.by_id.len() / 8);
        for invalidation in invalidations {
            match invalidation {
                Invalidation::Object(id) => {
                    let placed = project.get(id).filter(|placed| placed.page == *page.id());
                    self.set(id, placed.and_then(|placed| Indexed::new(placed, fonts)), !rebuilds);
                }
                Invalidation::Cells(id, cells) if id == page.id() => {
                    self.stale.add(reach(*cells).into());
                }
                Invalidation::Cells(..) => {}
                Invalidation::Outline => self.stale = Stale::Everything,
            }
        }
        if rebuilds {
            self.rebuild();
        }
    }

    /// The object with this id, if it is visible and on the page.
    pub fn get(&self, id: &Id) -> Option<&Indexed> {
        self.by_id.get(id).map(Rc::as_ref)
    }

    /// The objects whose painted bounds touch `area`, in no order.
    pub fn touching(&self, area: Rect) -> impl Iterator<Item = &Indexed> {
        self.tree.locate_in_envelope_intersecting(envelope(area)).map(|leaf| &*leaf.0)
    }

    /// The box around all that is painted of the objects, if there are any.
    pub fn bounds(&self) -> Option<Rect> {
        let all = self.tree.root().envelope();
        let ([x0, y0], [x1, y1]) = (all.lower(), all.upper());
        (!self.by_id.is_empty()).then(|| Rect::new(x0, y0, x1, y1))
    }

    /// What has changed since the last call.
    pub fn take_stale(&mut self) -> Stale {
        mem::replace(&mut self.stale, Stale::Parts(Vec::new()))
    }

    fn set(&mut self, id: &Id, entry: Option<Rc<Indexed>>, in_tree: bool) {
        let old = match &entry {
            Some(entry) => self.by_id.insert(id.clone(), Rc::clone(entry)),
            None => self.by_id.remove(id),
        };
        if let Some(old) = old.filter(|_| in_tree) {
            self.stale.add(old.bounds.into());
            self.tree.remove(&Leaf(old));
        }
        if let Some(entry) = entry.filter(|_| in_tree) {
            self.stale.add(entry.bounds.into());
            self.tree.insert(Leaf(entry));
        }
    }

    fn rebuild(&mut self) {
        self.tree = RTree::bulk_load(self.by_id.values().cloned().map(Leaf).collect());
        self.stale = Stale::Everything;
    }
}

impl Indexed {
    fn new(placed: &Placed, fonts: &Fonts) -> Option<Rc<Self>> {
        let bounds = (placed.object.visible && placed.object.is_present())
            .then(|| ink_bounds(&placed.object, fonts))?;
        Some(Rc::new(Self { placed: placed.clone(), bounds }))
    }
}

impl Stale {
    /// Marks one more part.
    pub fn add(&mut self, part: Frame) {
        match self {
            Self::Parts(parts) if parts.len() < MAX_STALE_PARTS => parts.push(part),
            _ => *self = Self::Everything,
        }
    }
}

impl RTreeObject for Leaf {
    type Envelope = AABB<[f64; 2]>;

    fn envelope(&self) -> Self::Envelope {
        envelope(self.0.bounds)
    }
}

impl PartialEq for Leaf {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

fn envelope(rect: Rect) -> AABB<[f64; 2]> {
    AABB::from_corners([rect.x0, rect.y0], [rect.x1, rect.y1])
}
