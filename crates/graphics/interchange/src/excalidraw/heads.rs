//! Arrowheads, by Excalidraw's names for them.

use inkgate_document::Head;

use crate::sketch::{NEAREST_HEAD, Sketch};

/// A head is written by its first name. Version 0.18 knows all but those of cardinalities.
const NAMES: [(&str, Head); 18] = [
    ("arrow", Head::Open),
    ("triangle", Head::Triangle),
    ("triangle_outline", Head::HollowTriangle),
    ("circle", Head::Dot),
    ("dot", Head::Dot),
    ("circle_outline", Head::HollowDot),
    ("diamond", Head::Diamond),
    ("diamond_outline", Head::HollowDiamond),
    ("crowfoot_one", Head::One),
    ("bar", Head::One),
    ("crowfoot_many", Head::Many),
    ("crowfoot_one_or_many", Head::OneOrMany),
    ("cardinality_one", Head::One),
    ("cardinality_many", Head::Many),
    ("cardinality_one_or_many", Head::OneOrMany),
    ("cardinality_exactly_one", Head::ExactlyOne),
    ("cardinality_zero_or_one", Head::ZeroOrOne),
    ("cardinality_zero_or_many", Head::ZeroOrMany),
];

pub(super) fn read(name: &str, sketch: &mut Sketch<'_>) -> Head {
    NAMES.iter().find(|known| known.0 == name).map(|known| known.1).unwrap_or_else(|| {
        sketch.note(NEAREST_HEAD);
        Head::Open
    })
}

/// The name that version 0.18 has for a head, or else for the nearest, and whether that is the same.
pub(super) fn name_of(head: Head) -> (&'static str, bool) {
    let nearest = match head {
        Head::Cross | Head::ExactlyOne | Head::ZeroOrOne => Head::One,
        Head::ZeroOrMany => Head::Many,
        other => other,
    };
    (
        NAMES.iter().find(|known| known.1 == nearest).map_or("arrow", |known| known.0),
        nearest == head,
    )
}
