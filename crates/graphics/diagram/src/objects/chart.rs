//! A chart on a page. Its parts have no names, so an update that changes it replaces them all.

use inkgate_document::{Drawn, End, Geometry, Id, Measure, Object};
use kurbo::{Point, Rect, Size};
use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_64;

use super::names::{Ids, key};
use super::{Drawing, Member, Site, blocks, room, stamp};
use crate::Chart;

impl Chart {
    /// Its objects with their records, so that the diagram `id` can be updated.
    pub fn recorded_objects(&self, id: &str, fonts: &dyn Measure) -> Vec<Object> {
        self.draw(Site::blank(id), fonts).into_recorded_objects()
    }

    /// Draws it as one group, in place of the diagram's members.
    pub fn draw(&self, site: Site<'_>, fonts: &dyn Measure) -> Drawing {
        let frames = self.objects.iter().map(|object| object.bounds(fonts));
        let extent = frames.fold(Rect::ZERO, |all, frame| all.union(frame));
        let (keys, was) = (self.keys(), corner(&site.members, fonts));
        let present: FxHashSet<_> = site.members.iter().map(|it| stamp::part(it.drawn)).collect();
        let is_same = keys.iter().all(|key| present.contains(&**key));
        let origin = match was {
            Some(was) if is_same || has_room(&site, extent + was.to_vec2(), fonts) => was,
            _ => site.at.unwrap_or_else(|| {
                room::free_corner(extent.size(), &site.taken, site.canvas, site.free)
            }),
        };
        let mut drawing = Drawing { bounds: extent + origin.to_vec2(), ..Drawing::default() };
        if is_same {
            return drawing;
        }
        let editable = site.members.into_iter().filter(|member| member.is_editable);
        drawing.removed = editable.map(|member| member.object.id).collect();
        let mut new_ids = Ids::new(site.salt);
        let ids: Vec<Id> = self.objects.iter().map(|_| new_ids.next("chart")).collect();
        let renamed: FxHashMap<_, _> = self.objects.iter().map(|it| &it.id).zip(&ids).collect();
        let mut inner_groups = FxHashMap::default();
        for ((object, id), key) in self.objects.iter().zip(&ids).zip(keys) {
            let inner = object.groups.iter().map(|group| {
                inner_groups.entry(group).or_insert_with(|| new_ids.next("part")).clone()
            });
            let groups = ids.first().cloned().into_iter().chain(inner).collect();
            let mut object = Object { id: id.clone(), groups, ..object.clone() };
            if let Geometry::Connector(connector) = &mut object.geometry {
                for (end, _) in connector.ends_mut() {
                    if let Some(&id) = end.bound().and_then(|id| renamed.get(id)) {
                        *end = End::Bound { id: id.clone() };
                    }
                }
            }
            object.translate(origin.to_vec2());
            let (seal, key) = (site.stamp.seal(&object.id), site.stamp.key(&key));
            drawing.created.push((object.clone(), Drawn::new(seal, key, origin.into(), object)));
        }
        drawing
    }

    /// They differ from those of any chart that looks different.
    fn keys(&self) -> Vec<String> {
        let whole = xxh3_64(&serde_json::to_vec(&self.objects).unwrap_or_default());
        (0..self.objects.len() as u64).map(|index| key(&format!("chart {whole}"), index)).collect()
    }
}

/// Where the corner of what was drawn before is by now. A record has no words, so it cannot say
/// how far a text has moved.
fn corner(members: &[Member<'_>], fonts: &dyn Measure) -> Option<Point> {
    let has_frame = |member: &Member<'_>| member.object.text().is_none_or(str::is_empty);
    blocks::agreed_origin(members, has_frame, fonts)
}

/// Whether a chart can grow to `frame` where it is.
fn has_room(site: &Site<'_>, frame: Rect, fonts: &dyn Measure) -> bool {
    let frames = site.members.iter().map(|member| member.object.bounds(fonts));
    let old = frames.fold(frame.with_size(Size::ZERO), |all, it| all.union(it));
    let meets = |area: Rect| site.taken.iter().any(|taken| taken.overlaps(area));
    let is_known = old.inset(room::MARGIN).contains_rect(frame) || site.free.contains(frame);
    site.at.is_some() || meets(old) || (is_known && !meets(frame))
}
