//! Diagrams that come from a file onto a board, where their objects get new ids.

use inkgate_document::{Drawn, End, Geometry, Id, Object, limits};
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::{DiagramId, stamp};
use crate::declaration::Declaration;

/// The id of the diagram in the file with this name, which pasted text does not have.
pub fn id_of_file(name: &str) -> String {
    let name = name.to_lowercase();
    let stem = &name[..name.floor_char_boundary(limits::ID_LENGTH)];
    if stem.is_empty() { "diagram" } else { stem }.to_owned()
}

/// The records that make diagrams of the copies of a file's objects. Each diagram keeps its id, and
/// is told apart from any other with that id. `pairs` have an original and its copy.
pub fn records_of_copies(file_name: &str, pairs: &[(&Object, &Object)]) -> Vec<(Id, Drawn)> {
    let new_ids: FxHashMap<_, _> = pairs.iter().map(|(old, new)| (&old.id, &new.id)).collect();
    // A chart's records do not say its id.
    let chart_ids = [file_name, ""].map(id_of_file);
    let mut stamps = FxHashMap::default();
    let record = |&(original, copy): &(&Object, &Object)| {
        let old = original.drawn.as_deref()?;
        let declared = Declaration::of(old).map(|it| it.diagram);
        let (id, old_stamp) = declared.iter().chain(&chart_ids).find_map(|id| {
            let id = DiagramId::new(id, std::iter::empty());
            id.stamp_of(original).map(|stamp| (id, stamp))
        })?;
        let number = || xxh3_64(copy.id.as_str().as_bytes());
        let stamp = *stamps.entry(old_stamp).or_insert_with(|| id.stamp(number()));
        let mut new = old.resealed(stamp.seal(&copy.id), original);
        (new.key, new.object.id) = (stamp.key(stamp::part(old)), copy.id.clone());
        if new.object.groups == original.groups {
            new.object.groups.clone_from(&copy.groups);
        }
        if let Geometry::Connector(connector) = &mut new.object.geometry {
            for (end, _) in connector.ends_mut() {
                if let Some(&id) = end.bound().and_then(|id| new_ids.get(id)) {
                    *end = End::Bound { id: id.clone() };
                }
            }
        }
        Some((copy.id.clone(), new))
    };
    pairs.iter().filter_map(record).collect()
}
