//! Arrowheads, by Excalidraw's names for them.

use inkgate_document::Head;
use serde::{Deserialize, Serialize};

use super::file::Element;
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

/// What an export keeps in an arrow's `customData`, if Excalidraw shows a head differently.
#[derive(Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ExactHeads {
    pub(super) inkgate_heads: [Option<Head>; 2],
}

/// The heads at an arrow's start and end. An exact head counts while its stand-in is unchanged.
pub(super) fn read(arrow: &Element, sketch: &mut Sketch<'_>) -> [Option<Head>; 2] {
    let exact = arrow.custom_data.as_ref().and_then(|it| serde_json::from_str(it.get()).ok());
    let ExactHeads { inkgate_heads: [start, end] } = exact.unwrap_or_default();
    [(&arrow.start_arrowhead, start), (&arrow.end_arrowhead, end)].map(|(name, exact)| {
        let name = name.as_deref()?;
        let shown = NAMES.iter().find(|known| known.0 == name).map(|known| known.1);
        exact.filter(|exact| name_of(*exact).0 == name).or(shown).or_else(|| {
            sketch.note(NEAREST_HEAD);
            Some(Head::Open)
        })
    })
}

/// The name that version 0.18 has for a head, or else that of the nearest, with a note.
pub(super) fn name_of(head: Head) -> (&'static str, Option<&'static str>) {
    let (nearest, note) = match head {
        Head::Cross => (
            Head::One,
            Some("Arrowheads that Excalidraw does not have became the nearest that it does"),
        ),
        Head::ExactlyOne => {
            (Head::One, Some("Excalidraw shows the cardinality \"exactly one\" as \"one\""))
        }
        // A bar alone would say that it is mandatory.
        Head::ZeroOrOne => {
            (Head::HollowDot, Some("Excalidraw shows the cardinality \"zero or one\" as a circle"))
        }
        Head::ZeroOrMany => {
            (Head::Many, Some("Excalidraw shows the cardinality \"zero or many\" as \"many\""))
        }
        other => (other, None),
    };
    (NAMES.iter().find(|known| known.1 == nearest).map_or("arrow", |known| known.0), note)
}
