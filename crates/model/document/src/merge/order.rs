//! Merging the order of objects, or of pages.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Versions;

/// All that either side has: in their order, except for what we added or moved.
pub(super) fn merge<T: Copy + Eq + Hash>(lists: &Versions<Vec<T>>) -> Vec<T> {
    let Versions { base, ours, theirs } = lists;
    let old_places: FxHashMap<_, _> = base.iter().zip(0_usize..).collect();
    let places: Vec<_> = ours.iter().map(|item| old_places.get(item)).collect();
    let moved = ours.iter().zip(in_order(&places)).filter(|(_, place)| place.is_none());
    let moved: FxHashSet<_> =
        moved.map(|(item, _)| item).filter(|item| old_places.contains_key(item)).collect();
    let staying = || theirs.iter().filter(|item| !moved.contains(item));

    let mut under: FxHashMap<_, _> = staying().map(|item| (item, Vec::new())).collect();
    let mut on_top = Vec::new();
    for item in ours {
        match under.get_mut(item) {
            Some(under) => *under = std::mem::take(&mut on_top),
            None => on_top.push(*item),
        }
    }
    staying().flat_map(|item| under[item].iter().chain([item])).chain(&on_top).copied().collect()
}

/// `keys` without as few as possible, so that the rest rise.
pub(super) fn in_order<Key: Ord + Copy>(keys: &[Option<Key>]) -> Vec<Option<Key>> {
    // For each length, the rising sequence that ends lowest, as the index of its end.
    let (mut ends, mut previous) = (Vec::<usize>::new(), vec![None; keys.len()]);
    for (index, key) in keys.iter().enumerate().filter(|(_, key)| key.is_some()) {
        let length = ends.partition_point(|end| keys[*end] < *key);
        previous[index] = length.checked_sub(1).map(|shorter| ends[shorter]);
        match ends.get_mut(length) {
            Some(end) => *end = index,
            None => ends.push(index),
        }
    }
    let mut kept = vec![None; keys.len()];
    for index in std::iter::successors(ends.last().copied(), |index| previous[*index]) {
        kept[index] = keys[index];
    }
    kept
}
