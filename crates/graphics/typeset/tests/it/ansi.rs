use inkgate_cells::{CellRect, Grid, TextFormat};
use inkgate_typeset::{Format, TypesetError};

use crate::{color_at, set, style_at, text};

/// Runs `source`, in which `^` stands for the escape character.
fn cells(source: &str) -> Grid {
    set(&source.replace('^', "\x1b"), Format::Ansi, 10).unwrap().cells
}

#[track_caller]
fn leaves(cases: &[(&str, &str)]) {
    for (source, screen) in cases {
        assert_eq!(text(&cells(source)), *screen, "{source:?}");
    }
}

#[test]
fn no_escape_shows_as_text_and_brackets_stay() {
    leaves(&[
        ("[main] ok", "[main] ok"),
        ("^]0;title\x07a^P1$q^\\b^_x^\\c^[?25l^[>4;2m^=d\x7f", "abcd"),
        ("\u{9b}31ma\u{9d}0;title\u{9c}b", "ab"),
        ("a^[3", "a"),
    ]);
}

#[test]
fn a_progress_bar_leaves_its_last_state() {
    leaves(&[
        ("10%\r55%\r100%\ndone", "100%\ndone"),
        ("long line\r^[Kok", "ok"),
        ("a\nb\n^[2A^[2Kc", "c\nb"),
    ]);
}

#[test]
fn the_cursor_moves_and_stops_at_the_edges() {
    leaves(&[
        ("ab\x08c\td", "ac      d"),
        ("^[2;3Ha^[Ab^[5Dc", "c  b\n  a"),
        ("^[1000000000Ca", "         a"),
        ("a^7\nb^8c", "ac\nb"),
        ("^[3g^[4G^H\r\ta", "   a"),
    ]);
}

#[test]
fn lines_wrap_only_when_the_next_character_comes() {
    leaves(&[
        ("0123456789\na", "0123456789\na"),
        ("0123456789a", "0123456789\na"),
        ("012345678世", "012345678\n世"),
        ("^[?7l0123456789ab", "012345678b"),
    ]);
}

#[test]
fn touching_half_of_a_wide_character_removes_it() {
    leaves(&[
        ("世界^[2Gx", " x界"),
        ("世界^[3G^[X", "世"),
        ("世界\r^[P", " 界"),
        ("01234567世\r^[@", " 01234567"),
    ]);
}

#[test]
fn characters_and_rows_are_inserted_deleted_and_repeated() {
    leaves(&[
        ("ac^[D^[4hb", "abc"),
        ("a\nb^[H^[L", "\na\nb"),
        ("a\nb^[H^[M", "b"),
        ("─^[3b", "────"),
        ("^(0lqk^(Bq", "┌─┐q"),
        ("ab\ncd\nef^[2;1H^[1J", "\n d\nef"),
    ]);
}

#[test]
fn a_scroll_region_leaves_the_rows_around_it() {
    leaves(&[("top^[4Hend^[2;3r^[2Ha\nb\nc", "top\nb\nc\nend"), ("a^M^Mb", " b\n\na")]);
}

#[test]
fn the_alternate_screen_shows_only_while_it_is_on() {
    leaves(&[("$ ^[?1049h^[Heditor^[?1049lok", "$ ok"), ("$ ^[?1049h^[Heditor", "editor")]);
}

#[test]
fn scrollback_is_kept_until_it_is_cleared() {
    let log: String = (0..500).map(|line| format!("{line}\n")).collect();
    assert_eq!(text(&cells(&log)), log.trim_end());
    assert_eq!(text(&cells(&format!("{log}^[H^[2J^[3Jnew"))), "new");
}

#[test]
fn colours_come_in_every_spelling() {
    let screen =
        cells("^[31ma^[38;5;196mb^[38:5:244mc^[38;2;1;2;3md^[38:2::4:5:6me^[38:2:7:8:9mf^[mg");
    let colors = ["#cd3131", "#ff0000", "#808080", "#010203", "#040506", "#070809"];
    let expected: Vec<_> = colors.iter().map(|color| Some((*color).into())).chain([None]).collect();
    assert_eq!((0..7).map(|x| color_at(&screen, x, 0)).collect::<Vec<_>>(), expected);
}

#[test]
fn an_underline_colour_is_not_read_as_attributes() {
    let attributes = style_at(&cells("^[4:3;58;2;1;3;9ma"), 0, 0).attributes;
    assert!(attributes.underline && !attributes.bold && !attributes.italic && !attributes.strike);
    assert!(style_at(&cells("^[4m^[4:0ma"), 0, 0).is_plain());
}

#[test]
fn blanks_are_cells_only_where_they_show() {
    assert_eq!(cells("^[31ma b").occupied(), 2);
    assert_eq!(cells("^[4ma b").occupied(), 3);
    assert_eq!(cells("^[44m^[K").bounds(), Some(CellRect::new(0, 0, 10, 1)));
}

#[test]
fn an_export_reads_back_with_its_styles_and_links() {
    let screen = cells("^]8;id=1;https://a.test/?a;b\x07^[1;38;2;9;9;9m世^[m ^]8;;^\\x\n ^[7;9m y");
    assert_eq!(style_at(&screen, 0, 0).link.unwrap().as_str(), "https://a.test/?a;b");
    assert_eq!(cells(&screen.to_text(TextFormat::Ansi, "").unwrap()), screen);
}

#[test]
fn a_few_bytes_cannot_ask_for_endless_work_or_cells() {
    let run = |source: String| set(&source, Format::Ansi, 10_000).map(drop);
    assert_eq!(run(format!("\x1b[41m{}", "\n".repeat(5_000))), Err(TypesetError::TooManyCells));
    assert_eq!(run("\x1b[X\x1b[99999X".repeat(60_000)), Err(TypesetError::TooMuchWork));
}
