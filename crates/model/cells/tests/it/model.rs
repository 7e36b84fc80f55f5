//! Any sequence of edits, against a map with one entry for each cell.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use inkgate_cells::{
    Cell, CellPoint, CellRect, Grid, GridBuilder, MAX_COORDINATE, Patch, Run, Style, StyleChange,
};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::{point, style};

type Model = BTreeMap<CellPoint, (String, u8, Style)>;

const CLUSTERS: [(&str, u8); 8] =
    [("a", 1), ("b", 1), (" ", 1), ("e\u{301}", 1), ("─", 1), ("世", 2), ("👩‍💻", 2), ("🇯🇵", 2)];
const STYLES: [&str; 3] = ["{}", r#"{"color":"red"}"#, r#"{"bgColor":"blue"}"#];
const CHANGES: [&str; 3] = [r#"{"color":null}"#, r#"{"bgColor":null}"#, r#"{"bgColor":"blue"}"#];
/// Corners around zero, around a seam of the storage, and at both ends of the grid.
const CORNERS: [i64; 4] = [-8, 248, MAX_COORDINATE - 40, -MAX_COORDINATE];

#[derive(Clone, Debug)]
enum Step {
    Write(Vec<(&'static str, u8)>, &'static str),
    Erase,
    Restyle(&'static str),
    Paint(&'static str),
}

fn steps() -> impl Strategy<Value = Vec<(CellRect, Step)>> {
    let step = prop_oneof![
        4 => (prop::collection::vec(select(&CLUSTERS), 0..9), select(&STYLES))
            .prop_map(|(clusters, style)| Step::Write(clusters, style)),
        1 => Just(Step::Erase),
        1 => select(&CHANGES).prop_map(Step::Restyle),
        1 => select(&CHANGES).prop_map(Step::Paint),
    ];
    select(&CORNERS).prop_flat_map(move |corner| {
        let rect = (0..16i64, 0..2i64, 1..9i64, 1..3i64).prop_map(move |(x, y, width, height)| {
            CellRect::new(corner + x, corner + y, width, height)
        });
        prop::collection::vec((rect, step.clone()), 1..16)
    })
}

fn covers(at: CellPoint, width: u8) -> CellRect {
    CellRect::new(at.x, at.y, width.into(), 1)
}

fn take(model: &mut Model, rect: CellRect) -> Model {
    model.extract_if(.., |&at, cell| covers(at, cell.1).intersection(rect).is_some()).collect()
}

fn put(model: &mut Model, at: CellPoint, text: &str, width: u8, style: Style) {
    if text != " " || style.shows_on_blank() {
        take(model, covers(at, width));
        model.insert(at, (text.to_owned(), width, style));
    }
}

/// Changes the model, and returns the patch that should do the same to the grid.
fn perform(model: &mut Model, grid: &Grid, rect: CellRect, step: &Step) -> Patch {
    match step {
        Step::Write(clusters, json) => {
            let mut at = rect.origin();
            for &(text, width) in clusters {
                put(model, at, text, width, Style::clone(&style(json)));
                at.x += i64::from(width);
            }
            let text: String = clusters.iter().map(|cluster| cluster.0).collect();
            crate::styled(rect.origin(), &text, &style(json)).into()
        }
        Step::Erase => {
            take(model, rect);
            grid.erasing(rect)
        }
        Step::Restyle(json) | Step::Paint(json) => {
            let change: StyleChange = serde_json::from_str(json).unwrap();
            let (old, paints) = (take(model, rect), matches!(step, Step::Paint(_)));
            for y in (rect.y..rect.bottom()).filter(|_| paints) {
                for x in rect.x..rect.right() {
                    put(model, point(x, y), " ", 1, change.apply(&Style::default()));
                }
            }
            for (at, (text, width, style)) in old {
                put(model, at, &text, width, change.apply(&style));
            }
            if paints { grid.painting(rect, &change) } else { grid.restyling(rect, &change) }
        }
    }
}

fn read<'a>(runs: impl Iterator<Item = Run<'a>>) -> Model {
    let entry =
        |it: Cell<'_>| (point(it.x, it.y), (it.text.into(), it.width, Style::clone(it.style)));
    runs.flat_map(Run::cells).map(entry).collect()
}

fn columns(model: &Model) -> Vec<CellPoint> {
    model.iter().flat_map(|(at, cell)| (0..cell.1.into()).map(|x| at.offset(x, 0))).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 400, ..Default::default() })]

    #[test]
    fn what_is_written_reads_back_and_no_half_of_a_wide_cell_survives(steps in steps()) {
        let (mut grid, mut model) = (Grid::default(), Model::new());
        for (rect, step) in &steps {
            let patch = perform(&mut model, &grid, *rect, step);
            grid.apply(&patch);
            prop_assert_eq!(&read(grid.runs()), &model);
            let columns = columns(&model);
            prop_assert_eq!(BTreeSet::from_iter(&columns).len() as u64, grid.occupied());
            let bounds = columns.iter().map(|&at| covers(at, 1)).reduce(CellRect::union);
            prop_assert_eq!(grid.bounds(), bounds);
            let mut touching = take(&mut model.clone(), *rect);
            prop_assert_eq!(&read(grid.runs_touching(*rect)), &touching);
            touching.retain(|&at, cell| rect.contains_rect(covers(at, cell.1)));
            prop_assert_eq!(read(grid.runs_within(*rect)), touching);
        }
        let mut rebuilt = GridBuilder::default();
        for (at, (text, _, style)) in model.into_iter().rev() {
            rebuilt.text(at, &text, &Arc::new(style));
        }
        prop_assert_eq!(rebuilt.finish(), grid);
    }

    #[test]
    fn undo_and_redo_restore_exactly_even_through_json(steps in steps()) {
        let (mut grid, mut model, mut past) = (Grid::default(), Model::new(), Vec::new());
        for (rect, step) in &steps {
            let (before, patch) = (grid.clone(), perform(&mut model, &grid, *rect, step));
            past.push((before, serde_json::to_string(&grid.apply(&patch)).unwrap()));
        }
        for (before, inverse) in past.into_iter().rev() {
            let after = grid.clone();
            let redo = grid.apply(&serde_json::from_str(&inverse).unwrap());
            prop_assert_eq!(&grid, &before);
            let mut redone = before;
            redone.apply(&redo);
            prop_assert_eq!(redone, after);
        }
    }

    #[test]
    fn an_edit_that_no_later_one_overlaps_can_be_undone_alone(steps in steps()) {
        let (mut grid, mut model, mut edits) = (Grid::default(), Model::new(), Vec::new());
        for (rect, step) in &steps {
            let (before, patch) = (grid.clone(), perform(&mut model, &grid, *rect, step));
            edits.push((before, grid.apply(&patch), patch));
        }
        if let Some([(mut without, first, _), (_, second, later)]) = edits.last_chunk().cloned()
            && !first.overlaps(&second)
        {
            without.apply(&later);
            grid.apply(&first);
            prop_assert_eq!(grid, without);
        }
    }
}
