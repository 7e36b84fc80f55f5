//! The limits of the cell tools.

use inkgate_document::{Keep, Project};
use serde_json::{Value, json};

use crate::rig::Rig;
use crate::{accepted, board, ends_at, refused, within};

pub(crate) const SAFE: i64 = (1 << 53) - 1;

pub(crate) fn write(rig: &mut Rig, at: [i64; 2], content: &str) -> Value {
    rig.call("canvas_write", json!({ "at": at, "content": content }))
}

fn paint(rig: &mut Rig, at: [i64; 2], size: [usize; 2]) -> Value {
    let style = json!({ "bgColor": "red" });
    rig.call("canvas_fill", json!({ "at": at, "size": size, "style": style, "includeBlank": true }))
}

/// Opens the project again from its journal and from its file, and reads all of it in each way.
fn use_all_of(rig: &mut Rig) {
    let cells = rig.project().first_page().cells().occupied();
    rig.reload();
    let file = rig.project().to_file(Keep::ALL);
    assert!(file.len() <= inkgate_interchange::MAX_FILE_BYTES);
    assert_eq!(Project::from_file(&file).unwrap().first_page().cells().occupied(), cells);
    assert_eq!(rig.call("canvas_read", "{}")["mode"], "sampled");
    accepted(rig.call("canvas_read", json!({ "representation": "image" })));
    refused(
        &rig.call("canvas_read", json!({ "representation": "cells", "limit": cells })),
        "limit_exceeded",
        "parts",
    );
    let search = rig.call("canvas_search", json!({ "query": "absent|x+y", "regex": true }));
    assert_eq!(search["matches"], json!([]), "{search}");
}

#[test]
fn cells_lie_at_safe_integers() {
    within(10, || {
        let mut rig = board();
        accepted(write(&mut rig, [SAFE, SAFE], "a"));
        accepted(write(&mut rig, [-SAFE, -SAFE], "a"));
        for (at, content) in [
            ([SAFE, 0], "ab"),
            ([SAFE, 0], "語"),
            ([0, SAFE], "a\nb"),
            ([-SAFE - 1, 0], "a"),
            ([i64::MAX, i64::MIN], "a"),
        ] {
            refused(&write(&mut rig, at, content), "invalid_input", "safe integers");
        }
    });
}

#[test]
fn text_is_exact_up_to_twenty_thousand_cells_and_then_a_screenful() {
    within(10, || {
        let mut rig = board();
        write(&mut rig, [0, 0], "a");
        for (width, mode) in [(20_000, "text"), (20_001, "sampled"), (SAFE, "sampled")] {
            for viewport in [[0, 0, width, 1], [0, 0, 1, width]] {
                let reply =
                    rig.call("canvas_read", json!({ "viewport": viewport, "limit": width }));
                let lines = reply["content"].as_str().unwrap().lines();
                let is_small = lines.clone().count() <= 42
                    && lines.into_iter().all(|it| it.chars().count() < 140);
                assert_eq!((&reply["mode"], is_small), (&json!(mode), mode == "sampled"));
            }
        }
    });
}

#[test]
fn a_search_gives_twenty_matches_at_a_time() {
    within(10, || {
        for (count, next) in [(20, Value::Null), (21, json!([19, 0])), (100_000, json!([19, 0]))] {
            let mut rig = board();
            write(&mut rig, [0, 0], &"a".repeat(count));
            let reply = rig.call("canvas_search", json!({ "query": "a" }));
            assert_eq!((reply["matches"].as_array().unwrap().len(), &reply["next"]), (20, &next));
        }
    });
}

#[test]
fn a_terminal_or_a_page_of_prose_has_a_greatest_width() {
    within(10, || {
        for format in ["ansi", "markdown"] {
            ends_at(10_000, 1 << 50, "invalid_input", |width| {
                let input =
                    json!({ "at": [0, 0], "source": "---", "format": format, "width": width });
                board().call("canvas_render", input)
            });
        }
    });
}

#[test]
fn painting_too_much_is_refused_before_any_of_it_is_made() {
    within(5, || {
        for size in [[4_000_001, 1], [2_001, 2_000], [1 << 50, 1 << 50]] {
            refused(&paint(&mut board(), [0, 0], size), "limit_exceeded", "4000000 cells");
        }
        for size in [[1, 1_000_001], [1, 4_000_000]] {
            refused(&paint(&mut board(), [0, 0], size), "limit_exceeded", "1000000 rows");
        }
    });
}

#[test]
#[ignore = "slow unoptimised"]
fn an_edit_has_four_million_cells() {
    within(350, || {
        for (cell, columns) in [("a", 1), ("a ", 1), ("語", 2)] {
            ends_at(4_000_000, 8_000_000, "limit_exceeded", |cells| {
                write(&mut board(), [0, 0], &cell.repeat(cells.div_ceil(columns)))
            });
        }
    });
}

#[test]
#[ignore = "slow unoptimised"]
fn an_edit_has_a_million_rows() {
    within(500, || {
        ends_at(1_000_000, 5_000_000, "limit_exceeded", |rows| {
            write(&mut board(), [0, 0], &"a\n".repeat(rows))
        });
    });
}

#[test]
#[ignore = "slow unoptimised"]
fn a_project_has_thirty_two_million_cells() {
    within(1_300, || {
        let (mut rig, text) = (board(), ("words ".repeat(16) + "\n").repeat(50_000));
        (0..8).for_each(|part| _ = accepted(write(&mut rig, [0, 50_000 * part], &text)));
        for more in ["a", &text] {
            refused(&write(&mut rig, [0, -50_000], more), "limit_exceeded", "32000000 cells");
        }
        accepted(write(&mut rig, [0, 0], "other"));
        let everything = json!({ "at": [0, 0], "size": [SAFE, SAFE], "style": { "color": "red" } });
        refused(&rig.call("canvas_fill", everything), "limit_exceeded", "4000000 cells");
        use_all_of(&mut rig);
        let erased = rig.call("canvas_erase", json!({ "at": [0, 0], "size": [SAFE, SAFE] }));
        assert_eq!(erased["erasedCells"], 32_000_000);
        accepted(rig.call("canvas_undo", json!({ "operationId": erased["operationId"] })));
    });
}

#[test]
#[ignore = "slow unoptimised"]
fn rows_of_one_cell_end_before_memory_does() {
    within(1_500, || {
        let mut rig = board();
        let mut columns = (0..160).map(|part| paint(&mut rig, [0, 200_000 * part], [1, 200_000]));
        refused(&columns.find(|it| it["ok"] == false).unwrap(), "limit_exceeded", "350 MB");
        use_all_of(&mut rig);
        accepted(rig.call("canvas_erase", json!({ "at": [0, 0], "size": [1, 400_000] })));
        accepted(paint(&mut rig, [0, 0], [1, 200_000]));
    });
}
