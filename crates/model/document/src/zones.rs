//! What zones hold. That follows from where things lie, so nothing about it is stored.

use kurbo::{Affine, Rect};
use rustc_hash::FxHashMap;

use crate::{Geometry, Id, Measure, Object, limits};

/// How far a line or a zone may stick out of a zone that holds it, in pixels.
const SLACK: f64 = 1.0;

/// Which zone holds each of some objects.
///
/// A zone holds what is smaller than it and lies more than half inside it. A connector or another
/// zone must lie wholly inside. A group that the zone is not in is held whole or not at all.
pub struct Holders(Vec<Option<usize>>);

struct Zone<'a> {
    index: usize,
    object: &'a Object,
    /// Its box before its transform, and the way there from the page.
    frame: Rect,
    from_page: Affine,
    bounds: Rect,
    /// In whole pixels, so that a moved copy has the same.
    area: f64,
}

impl Object {
    /// Whether it carries what it holds when it is moved.
    pub fn is_zone(&self) -> bool {
        self.geometry.as_shape().is_some_and(|shape| shape.zone)
    }

    /// Whether it stays with a part of a web page, whatever zone it lies in.
    fn belongs_to_page(&self) -> bool {
        matches!(self.geometry, Geometry::Highlight(_) | Geometry::Marker(_))
            && self.element_anchor().is_some()
    }
}

impl Holders {
    /// `objects` go from the back to the front. Nothing else counts, as a zone or as a member of a
    /// group.
    pub fn among(objects: &[&Object], fonts: &dyn Measure) -> Self {
        let zones = objects.iter().enumerate().filter(|(_, object)| object.is_zone());
        let mut zones: Vec<_> = zones.map(|(index, it)| Zone::new(index, it, fonts)).collect();
        if zones.is_empty() {
            return Self(vec![None; objects.len()]);
        }
        zones.sort_by(|one, other| other.area.total_cmp(&one.area));
        zones.truncate(limits::ZONES);
        let boxes: Vec<_> = objects.iter().map(|object| object.bounds(fonts)).collect();
        let mut groups = FxHashMap::<&[Id], Rect>::default();
        for (object, bounds) in objects.iter().zip(&boxes) {
            for path in object.groups.paths() {
                groups.entry(path).and_modify(|all| *all = all.union(*bounds)).or_insert(*bounds);
            }
        }
        let holder = |(index, (object, own)): (usize, (&&Object, &Rect))| {
            let widest = object.groups.paths().next().map_or(*own, |path| groups[path]);
            let must_fit = object.is_zone() || object.geometry.as_connector().is_some();
            let holds = |zone: &&Zone<'_>| {
                let apart = object.groups.shared_depth(&zone.object.groups);
                match object.groups.get(..=apart) {
                    Some(group) => zone.holds(groups[group], false),
                    None => zone.holds(*own, must_fit),
                }
            };
            // Of a zone and its copy, each holds what was stacked on it.
            let order = |zone: &&Zone<'_>| {
                (zone.area as u64, zone.index > index, zone.index.abs_diff(index))
            };
            let own_area = object.is_zone().then(|| Zone::new(index, object, fonts).area);
            (zones.iter().take_while(|zone| own_area.is_none_or(|own| own < zone.area)))
                .filter(|zone| zone.bounds.overlaps(widest) && !object.belongs_to_page())
                .filter(holds)
                .min_by_key(order)
                .map(|zone| zone.index)
        };
        Self(objects.iter().zip(&boxes).enumerate().map(holder).collect())
    }

    /// The zones around the object at `index`, from the innermost, each by its own index.
    pub fn around(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.0[index], |zone| self.0[*zone])
    }
}

impl<'a> Zone<'a> {
    fn new(index: usize, object: &'a Object, fonts: &dyn Measure) -> Self {
        let frame = object.frame(fonts);
        Self {
            index,
            object,
            frame,
            from_page: object.placement(fonts).inverse(),
            bounds: object.bounds(fonts).inset(SLACK),
            area: (frame.area() * object.transform.scale.powi(2)).round(),
        }
    }

    fn holds(&self, bounds: Rect, must_fit: bool) -> bool {
        let place = self.from_page.transform_rect_bbox(bounds);
        let fits = self.frame.inset(SLACK).contains_rect(place);
        // A level line has no area.
        let place = place.inset(SLACK);
        let is_mostly_inside = 2.0 * place.intersect(self.frame).area() > place.area();
        bounds.area().round() < self.area && (fits || (is_mostly_inside && !must_fit))
    }
}
