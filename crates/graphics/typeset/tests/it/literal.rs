use inkgate_cells::{CellPoint, CellRect, MAX_COORDINATE, Run, Style};
use inkgate_typeset::{Typeset, TypesetError, write};

use crate::text;

fn literal(content: &str) -> Result<Typeset, TypesetError> {
    write(content, CellPoint::default(), Style::default())
}

#[test]
fn every_kind_of_line_end_starts_a_row_and_tabs_stop_at_four() {
    let at = CellPoint::new(1, 0);
    let typeset = write("a\tb\r\n\tc\rd\n世界\te\n", at, Style::default()).unwrap();
    assert_eq!(text(&typeset.cells), " a   b\n     c\n d\n 世界    e");
    assert_eq!(
        (typeset.skipped_whitespace, typeset.footprint),
        (11, Some(CellRect::new(1, 0, 9, 4)))
    );
}

#[test]
fn a_cluster_is_one_cell_however_many_code_points_it_has() {
    let wide = ["👩‍👩‍👧‍👦", "🇯🇵", "👍🏽", "❤️", "1️⃣", "🏴󠁧󠁢󠁳󠁣󠁴󠁿", "認", "\u{1112}\u{1161}\u{11ab}"];
    let narrow = ["e\u{301}", "❤", "ｱ", "─", " \u{301}"];
    let expected: Vec<_> =
        wide.map(|it| (it, 2)).into_iter().chain(narrow.map(|it| (it, 1))).collect();
    let cells = literal(&[wide.concat(), narrow.concat()].concat()).unwrap().cells;
    let written: Vec<_> = cells.runs().flat_map(Run::cells).map(|it| (it.text, it.width)).collect();
    assert_eq!(written, expected);
}

#[test]
fn a_virama_joins_only_consonants() {
    let count = |content| literal(content).unwrap().cells.runs().flat_map(Run::cells).count();
    assert_eq!([count("क\u{94d}त"), count("a\u{94d}त")], [1, 2]);
}

#[test]
fn whitespace_of_any_script_is_transparent_and_invisible_marks_take_no_room() {
    let typeset = literal("a\u{a0}b\u{3000}c\u{200b}\u{202e}d").unwrap();
    assert_eq!((text(&typeset.cells).as_str(), typeset.skipped_whitespace), ("a b  cd", 3));
}

#[test]
fn a_control_is_refused_with_its_place() {
    for (control, code) in [('\0', 0), ('\x1b', 0x1b), ('\x7f', 0x7f), ('\u{85}', 0x85)] {
        let error = literal(&format!("ok\r\n世°{control}")).unwrap_err();
        assert_eq!(error, TypesetError::Control { code, line: 2, column: 3 });
    }
}

#[test]
fn the_last_column_holds_one_narrow_character() {
    let at_the_edge =
        |content| write(content, CellPoint::new(MAX_COORDINATE, MAX_COORDINATE), Style::default());
    assert!(at_the_edge("a\n").is_ok());
    for content in ["ab", "世", "a\nb"] {
        assert!(matches!(at_the_edge(content), Err(TypesetError::Position(_))));
    }
}
