//! Markdown, with its HTML and its diagrams. Its first character picks the width.
#![no_main]

use inkgate_cells::CellPoint;
use inkgate_typeset::{Format, Typeset, render};
use libfuzzer_sys::fuzz_target;

fuzz_target!(|input: &str| {
    let mut characters = input.chars();
    let width = 1 + characters.next().map_or(0, |first| first as usize % 100);
    let typeset = render(characters.as_str(), Format::Markdown, CellPoint::default(), Some(width));
    if let Ok(Typeset { cells, footprint, .. }) = typeset {
        assert!(cells.runs().all(|run| !run.text.contains(char::is_control)), "a control shows");
        assert!(cells.bounds().is_none_or(|bounds| footprint.unwrap().contains_rect(bounds)));
    }
});
