use inkgate_cells::{CellRect, Grid, InvalidQuery, Query};

use crate::{grid, point, style, styled};

const ALL: CellRect = CellRect::EVERYTHING;

fn found(cells: &Grid, query: &str, is_regex: bool, ignore_case: bool) -> Vec<String> {
    let matches = cells.search(&Query::new(query, is_regex, ignore_case).unwrap(), ALL, None, 9);
    matches.unwrap().iter().map(|hit| format!("{} {}", hit.bounds, hit.text)).collect()
}

#[test]
fn rulers_name_the_column_under_their_first_digit() {
    let cells = styled(point(-3, 9), "ab 世界\n\n   x", &style("{}"));
    let expected = "   -4  0         10\n  ┌┴───┴─────────┴─\n 9│ ab 世界\n10│\n11│    x";
    assert_eq!(cells.ruled(CellRect::new(-4, 9, 16, 3), Some(ALL)).text, expected);
}

#[test]
fn any_shape_of_twenty_thousand_cells_is_exact() {
    let step =
        |width, height| grid("a").ruled(CellRect::new(0, 0, width, height), Some(ALL)).sample_size;
    assert_eq!([step(20_000, 1), step(1, 20_000), step(200, 100)], [1; 3]);
    assert_eq!([step(20_001, 1), step(1, 20_001), step(200, 101)], [201, 501, 3]);
}

#[test]
fn the_whole_grid_is_sampled_to_a_screenful() {
    let text = grid("a").ruled(ALL, Some(ALL)).text;
    assert_eq!(text.lines().count(), 42);
    assert_eq!(text.chars().filter(|symbol| ('▀'..='▟').contains(symbol)).count(), 1);
}

#[test]
fn matches_are_in_columns_and_reach_across_gaps() {
    let cells = grid("世界 a  b 👩‍💻\nÉcole");
    assert_eq!(found(&cells, "界 a  b", false, false), ["[2,0,7,1] 界 a  b"]);
    assert_eq!(found(&cells, "a\u{3000}b", false, false), ["[5,0,4,1] a  b"]);
    assert_eq!(found(&cells, "💻", false, false), ["[10,0,2,1] 👩‍💻"]);
    assert_eq!(found(&cells, "éCOLE", false, true), ["[0,1,5,1] École"]);
    assert_eq!(found(&cells, r"^é\D", true, true), ["[0,1,2,1] Éc"]);
    assert_eq!(found(&cells, "l*", true, false), ["[3,1,1,1] l"]);
    assert!(found(&cells, "école", false, false).is_empty());
}

#[test]
fn patterns_that_make_other_engines_hang_end() {
    let cells = grid(&"a".repeat(20_000));
    assert!(found(&cells, "(a+)+b", true, false).is_empty());
    let outcome = cells.search(&Query::new("x*", true, false).unwrap(), ALL, None, 9);
    assert!(matches!(outcome, Err(InvalidQuery::MatchesNothing)));
}
