//! Sources in, cells out.
#![expect(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

mod ansi;
mod diagrams;
mod html;
mod literal;
mod markdown;
mod stream;

use inkgate_cells::{CellPoint, Grid, Style, TextFormat};
use inkgate_typeset::{Format, Typeset, TypesetError, render};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

fn set(source: &str, format: Format, width: usize) -> Result<Typeset, TypesetError> {
    render(source, format, CellPoint::default(), Some(width))
}

/// The cells as text, counted from the origin.
fn text(cells: &Grid) -> String {
    let Some(bounds) = cells.bounds() else { return String::new() };
    let rows = cells.to_text(TextFormat::Unicode, &" ".repeat(bounds.x as usize)).unwrap();
    "\n".repeat(bounds.y as usize) + rows.trim_end()
}

fn style_at(cells: &Grid, x: i64, y: i64) -> Style {
    Style::clone(cells.cell(CellPoint::new(x, y)).unwrap().style)
}

fn color_at(cells: &Grid, x: i64, y: i64) -> Option<String> {
    style_at(cells, x, y).color.map(|color| color.to_string())
}

#[test]
fn a_byte_order_mark_and_crlf_give_the_cells_of_a_clean_file() {
    let clean = "# Title\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n```rs\nlet x;\n```\n";
    let saved = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    for format in [Format::Raw, Format::Ansi, Format::Markdown] {
        assert_eq!(set(&saved, format, 40).unwrap().cells, set(clean, format, 40).unwrap().cells);
    }
}

#[test]
fn a_file_is_known_by_its_ending_or_its_escapes() {
    assert_eq!(Format::of_file("README.MD", ""), Format::Markdown);
    assert_eq!(Format::of_file("build.log", "\x1b[1mok"), Format::Ansi);
    assert_eq!(Format::of_file("notes", "# a\r\n\tb"), Format::Raw);
}

const PIECES: &str = "a| |\n|\n\n|\t|世|👩‍💻|\u{301}|\u{200b}|\u{a0}|**|`|```go\n|> |- |1. |# |<br>|[a](b)|[^1]|[^1]: \
    |'|\\|---\n|\x08|\r|\x1b[41m|\x1b[2@|\x1b[P|\x1b[1K|\x1b[K|\x1b[3X|\x1b[9b|\x1b[4h|\x1b[?7l|\x1b[2;3r|\x1b[9C|\x1b7|\x1b8";

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 600, ..Default::default() })]

    #[test]
    fn any_source_at_any_width_gives_cells_inside_its_footprint(
        pieces in prop::collection::vec(select(PIECES.split('|').chain(["|", "|-|\n"]).collect::<Vec<_>>()), 0..24),
        width in 1..9usize,
    ) {
        for format in [Format::Ansi, Format::Markdown] {
            let Typeset { cells, footprint, .. } = set(&pieces.concat(), format, width).unwrap();
            prop_assert!(cells.runs().all(|run| !run.text.contains(char::is_control)));
            prop_assert!(cells.bounds().is_none_or(|it| footprint.unwrap().contains_rect(it)));
            prop_assert!(format != Format::Ansi || footprint.is_none_or(|it| it.width <= width as i64));
        }
    }
}
