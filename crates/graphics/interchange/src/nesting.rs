//! Groups and zones, on their way from and to other editors.

use inkgate_document::{Holders, Id, Object, limits};
use inkgate_render::Fonts;
use rustc_hash::FxHashMap;

/// Leaves out each group that holds just one object, or just one other group.
pub(crate) fn drop_needless_groups(objects: &mut [Object]) {
    let mut sizes = FxHashMap::<&[Id], usize>::default();
    for path in objects.iter().flat_map(|object| object.groups.paths()) {
        *sizes.entry(path).or_default() += 1;
    }
    let is_needed =
        |path: &&[Id]| sizes[path] > 1 && sizes.get(&path[..path.len() - 1]) != Some(&sizes[path]);
    let needed = |object: &Object| {
        object.groups.paths().filter(is_needed).filter_map(<[Id]>::last).cloned().collect()
    };
    let kept: Vec<_> = objects.iter().map(needed).collect();
    objects.iter_mut().zip(kept).for_each(|(object, groups)| object.groups = groups);
}

/// For each object, the index of the zone that is its parent in another editor.
///
/// There an object has one parent. So one that is grouped with its zone has none here, and the group
/// keeps the two together. A connector has one only if its shapes are under that too.
pub(crate) fn parent_zones(
    objects: &[Object],
    places: &FxHashMap<Id, usize>,
    fonts: &Fonts,
) -> Vec<Option<usize>> {
    let holders = Holders::among(&Vec::from_iter(objects), fonts);
    let parent = |index: usize| {
        let is_shallow = holders.around(index).nth(limits::GROUP_DEPTH).is_none();
        let is_apart =
            |zone: &usize| objects[index].groups.shared_depth(&objects[*zone].groups) == 0;
        holders.around(index).next().filter(|zone| is_shallow && is_apart(zone))
    };
    let parents: Vec<_> = (0..objects.len()).map(parent).collect();
    let is_under = |end: &Id, zone: usize| {
        let mut around = std::iter::successors(places.get(end).copied(), |it| parents[*it]);
        around.any(|it| it == zone)
    };
    let checked = |(object, parent): (&Object, &Option<usize>)| {
        parent.filter(|zone| {
            !object.groups.is_empty() || object.bindings().all(|end| is_under(end, *zone))
        })
    };
    objects.iter().zip(&parents).map(checked).collect()
}
