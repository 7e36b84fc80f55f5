//! Arrowheads, by draw.io's names for them.

use inkgate_document::Head;

use super::style::Style;
use crate::sketch::{NEAREST_HEAD, Sketch};

/// The keys of a style for the head at an edge's start and its fill, and for those at its end.
pub(super) const KEYS: [[&str; 2]; 2] = [["startArrow", "startFill"], ["endArrow", "endFill"]];

/// Each name, with its head when it is filled and when it is not. A head is written by its first name.
const NAMES: [(&str, Head, Head); 14] = [
    ("open", Head::Open, Head::Open),
    ("block", Head::Triangle, Head::HollowTriangle),
    ("classic", Head::Triangle, Head::HollowTriangle),
    ("oval", Head::Dot, Head::HollowDot),
    ("circle", Head::HollowDot, Head::HollowDot),
    ("cross", Head::Cross, Head::Cross),
    ("diamond", Head::Diamond, Head::HollowDiamond),
    ("ERone", Head::One, Head::One),
    ("ERmany", Head::Many, Head::Many),
    ("ERmandOne", Head::ExactlyOne, Head::ExactlyOne),
    ("ERzeroToOne", Head::ZeroOrOne, Head::ZeroOrOne),
    ("ERoneToMany", Head::OneOrMany, Head::OneOrMany),
    ("ERzeroToMany", Head::ZeroOrMany, Head::ZeroOrMany),
    ("dash", Head::One, Head::One),
];

pub(super) fn read(style: &Style<'_>, sketch: &mut Sketch<'_>) -> [Option<Head>; 2] {
    KEYS.map(|[key, fill]| {
        let name = style.get(key).filter(|name| !matches!(*name, "" | "none"))?;
        let name = name.trim_end_matches("Thin");
        if let Some(&(_, filled, hollow)) = NAMES.iter().find(|known| known.0 == name) {
            return Some(if style.is_off(fill) { hollow } else { filled });
        }
        sketch.note(NEAREST_HEAD);
        Some(match name {
            "box" | "circlePlus" | "halfCircle" => Head::HollowDot,
            "async" | "doubleBlock" => Head::Triangle,
            _ => Head::Open,
        })
    })
}

/// A head's name, and whether it is filled.
pub(super) fn name_of(head: Option<Head>) -> (&'static str, bool) {
    let named =
        NAMES.iter().find(|(_, filled, hollow)| [Some(*filled), Some(*hollow)].contains(&head));
    named.map_or(("none", false), |&(name, _, hollow)| (name, head != Some(hollow)))
}
