use std::sync::Arc;

use inkgate_cells::Figure::{self, Arrow, Box, Line};
use inkgate_cells::Grid;
use inkgate_cells::LineKind::{self, Double, Heavy, Light, Rounded};

use crate::{point, text};

fn drawn(figures: &[(Figure, LineKind, [i64; 4])]) -> String {
    let mut grid = Grid::default();
    for &(figure, kind, [x, y, to_x, to_y]) in figures {
        let cells = grid.drawing(figure, [point(x, y), point(to_x, to_y)], kind, &Arc::default());
        grid.apply(&cells.into());
    }
    format!("\n{}", text(&grid))
}

#[test]
fn boxes_that_share_or_cross_borders_get_junctions() {
    let boxes = [[0, 0, 4, 2], [4, 0, 8, 2], [2, 2, 6, 4]].map(|corners| (Box, Light, corners));
    let expected = "
┌───┬───┐
│   │   │
└─┬─┴─┬─┘
  │   │
  └───┘
";
    assert_eq!(drawn(&boxes), expected);
}

#[test]
fn weights_mix_where_unicode_has_the_character() {
    let figures =
        [(Box, Double, [0, 0, 4, 2]), (Line, Light, [0, 1, 4, 1]), (Line, Heavy, [2, 0, 2, 2])];
    let expected = "
╔═┳═╗
╟─╂─╢
╚═┻═╝
";
    assert_eq!(drawn(&figures), expected);
}

#[test]
fn an_arrow_leaves_one_border_and_stops_short_of_the_other() {
    let figures =
        [(Box, Rounded, [0, 0, 2, 2]), (Box, Light, [9, 2, 11, 4]), (Arrow, Rounded, [2, 1, 9, 3])];
    let expected = "
╭─╮
│ ├──╮
╰─╯  │   ┌─┐
     ╰──►│ │
         └─┘
";
    assert_eq!(drawn(&figures), expected);
}

#[test]
fn a_line_from_the_loose_end_of_another_makes_a_corner() {
    assert_eq!(
        drawn(&[(Line, Light, [0, 0, 2, 0]), (Arrow, Light, [2, 0, 2, 2])]),
        "\n──┐\n  │\n  ▼\n"
    );
}

#[test]
fn a_click_draws_nothing() {
    assert_eq!(drawn(&[Box, Line, Arrow].map(|figure| (figure, Light, [1, 1, 1, 1]))), "\n");
}
