use inkgate_cells::{CellPoint, CellRect, Grid};
use inkgate_typeset::{Format, Stream, Update, render};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::{PIECES, text};

fn apply(cells: &mut Grid, Update { first_row, cells: new }: Update) {
    cells.apply(&cells.erasing(CellRect::rows_from(first_row)).and_write(new));
}

#[test]
fn a_new_line_changes_only_the_last_rows() {
    for line in ["plain\n", "\x1b[32mgreen\x1b[m\r\n"] {
        let mut stream = Stream::of_file("build.log");
        stream.push(&line.repeat(5_000), None).unwrap();
        let update = stream.push("last\n", None).unwrap();
        assert!(update.first_row > 4_800);
        assert_eq!(update.cells.bounds().unwrap().bottom(), 5_001);
    }
}

#[test]
fn past_the_limit_the_older_half_goes_and_the_rest_moves_up() {
    let (mut stream, mut cells) = (Stream::of_file("build.log"), Grid::default());
    for part in ["first", &"\n".repeat(400_000), "kept", &"\n".repeat(100_001), "last"] {
        apply(&mut cells, stream.push(part, None).unwrap());
    }
    assert!(stream.is_cut());
    assert_eq!(text(&cells).split_whitespace().collect::<Vec<_>>(), ["kept", "last"]);
    assert_eq!(cells.bounds().unwrap().bottom(), 250_001);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 150, ..Default::default() })]

    #[test]
    fn a_text_that_is_cut_anywhere_gives_the_cells_of_the_whole(
        pieces in prop::collection::vec(select(pieces()), 0..16),
        sizes in prop::collection::vec(1..9usize, 0..40),
        name in select(&["a.log", "a.ansi", "a.md"][..]),
    ) {
        let source = pieces.concat();
        let (mut stream, mut cells, mut start) = (Stream::of_file(name), Grid::default(), 0);
        for size in sizes.into_iter().chain([source.len()]) {
            let end = source.ceil_char_boundary(start + size);
            apply(&mut cells, stream.push(&source[start..end], None).unwrap());
            start = end;
        }
        let whole = render(&source, Format::of_file(name, &source), CellPoint::default(), None);
        prop_assert_eq!(cells, whole.unwrap().cells);
    }
}

fn pieces() -> Vec<String> {
    let screens = ["\r\n", "\x1b[3J", "\x1bc", "\x1b[?1049h", "\x1b[?1049l", "\x1b[5A"];
    let pieces = PIECES.split('|').chain(screens).map(str::to_owned);
    pieces.chain(vec!["x\n".repeat(210); 4]).collect()
}
