//! Terminal output. Its first character picks the terminal's width.
#![no_main]

use inkgate_cells::{CellPoint, Patch};
use inkgate_typeset::{Format, Typeset, render};
use libfuzzer_sys::{Corpus, fuzz_target};

/// Inputs that make more cells are checked but not kept, or they would take nearly all the time.
const MAX_KEPT_CELLS: u64 = 2_000;

fuzz_target!(|input: &str| -> Corpus {
    let mut characters = input.chars();
    let width = 1 + characters.next().map_or(0, |first| first as usize % 100);
    let source = characters.as_str();
    let Ok(Typeset { cells, footprint, .. }) =
        render(source, Format::Ansi, CellPoint::default(), Some(width))
    else {
        return Corpus::Reject;
    };
    assert!(cells.runs().all(|run| !run.text.contains(char::is_control)), "an escape shows");
    assert!(cells.bounds().is_none_or(|bounds| footprint.unwrap().contains_rect(bounds)));
    assert!(footprint.is_none_or(|footprint| footprint.width <= width as i64));

    let patch = cells.to_patch();
    let stored = serde_json::to_string(&patch).unwrap();
    assert_eq!(serde_json::from_str::<Patch>(&stored).unwrap(), patch, "stored as {stored}");

    let original = cells.translate(1, 0);
    let mut page = original.clone();
    let inverse = page.apply(&patch);
    page.apply(&inverse);
    assert_eq!(page, original, "undo restores the cells");
    if cells.occupied() <= MAX_KEPT_CELLS { Corpus::Keep } else { Corpus::Reject }
});
