//! Zones as Excalidraw can have them. Its frames have no look of their own and do not nest, so any
//! other zone is a group with what it holds.

use std::iter::successors;

use inkgate_document::{Geometry, Groups, Id, Object, Shape};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::portable::Portable;

/// Objects are given by their indices in the page.
pub(super) struct Frames<'a> {
    page: &'a Portable<'a>,
    /// The zones that are frames, each with the text that names it.
    frames: FxHashMap<usize, Option<&'a Object>>,
    titles: FxHashSet<&'a Id>,
    /// The zones that hold something.
    parents: FxHashSet<usize>,
}

impl<'a> Frames<'a> {
    pub(super) fn new(page: &'a Portable<'a>) -> Self {
        let mut groups = FxHashMap::<_, Vec<_>>::default();
        for object in &page.objects {
            object
                .groups
                .first()
                .into_iter()
                .for_each(|it| groups.entry(it).or_default().push(object));
        }
        let frame = |(index, zone): (usize, &Object)| {
            let members = zone.groups.first().map_or(&[][..], |group| &groups[group]);
            match *members {
                _ if !is_plain_zone(zone) || page.parents[index].is_some() => None,
                [] => Some((index, None)),
                [_, title] if is_title(title, zone) => Some((index, Some(title))),
                _ => None,
            }
        };
        let frames: FxHashMap<_, _> = page.objects.iter().enumerate().filter_map(frame).collect();
        let titles = frames.values().flatten().map(|title| &title.id).collect();
        Self { page, frames, titles, parents: page.parents.iter().flatten().copied().collect() }
    }

    pub(super) fn is_frame(&self, index: usize) -> bool {
        self.frames.contains_key(&index)
    }

    pub(super) fn name(&self, frame: usize) -> Option<&'a str> {
        self.frames.get(&frame).copied()??.text()
    }

    /// Whether a frame's name stands for the object.
    pub(super) fn is_name(&self, object: &Object) -> bool {
        self.titles.contains(&object.id)
    }

    /// The frame that an object is in.
    pub(super) fn around(&self, index: usize) -> Option<&'a Id> {
        let frame = self.ancestry(index).skip(1).find(|zone| self.is_frame(*zone))?;
        Some(&self.page.objects[frame].id)
    }

    /// An object's groups, with those that stand for zones.
    pub(super) fn groups(&self, index: usize) -> Groups {
        let ancestry: Vec<_> = self.ancestry(index).filter(|it| !self.is_frame(*it)).collect();
        let levels = ancestry.into_iter().rev().flat_map(|index| {
            let object = &self.page.objects[index];
            let zone = self.parents.contains(&index).then(|| format!("{}-zone", object.id).into());
            object.groups.iter().cloned().chain(zone)
        });
        levels.collect()
    }

    /// An object, and the zones around it from the innermost.
    fn ancestry(&self, index: usize) -> impl Iterator<Item = usize> {
        successors(Some(index), |index| self.page.parents[*index])
    }
}

fn is_plain_zone(object: &Object) -> bool {
    matches!(object.geometry, Geometry::Rect(Shape { zone: true, form: None, .. }))
        && object.texts().next().is_none()
        && object.style.fill.0.is_none()
        && object.transform.rotation == 0.0
}

/// Whether it is one line of text above a zone.
fn is_title(object: &Object, zone: &Object) -> bool {
    matches!((&object.geometry, &zone.geometry), (Geometry::Text(text), Geometry::Rect(shape))
        if text.y < shape.y && !text.text.contains('\n'))
}
