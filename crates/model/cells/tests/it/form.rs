use inkgate_cells::{Grid, Patch};
use serde_json::{Value, json};

use crate::{grid, point, style, styled};

fn load(form: Value) -> Result<Grid, String> {
    let patch: Patch = serde_json::from_value(form).map_err(|error| error.to_string())?;
    Ok(patch.written().clone())
}

#[test]
fn a_layer_is_saved_as_readable_lines() {
    let mut cells = grid("ok\nplain words");
    cells.apply(&styled(point(3, 0), "世界 e\u{301}!", &style(r#"{"color":"red"}"#)).into());
    let form = json!({
        "styles": [{ "color": "red" }],
        "lines": [
            { "at": [0, 0], "text": "ok 世界 e\u{301}!", "widths": "11122110", "spans": [[3, 7, 0]] },
            { "at": [0, 1], "text": "plain words" },
        ],
    });
    assert_eq!(json!(cells.to_patch()), form);
    assert_eq!(load(form), Ok(cells));
}

#[test]
fn saved_widths_win_over_those_of_the_present_unicode_version() {
    let cells =
        load(json!({ "lines": [{ "at": [0, 0], "text": "a世b", "widths": "21" }] })).unwrap();
    let columns: Vec<_> = cells.runs().flat_map(|run| run.cells()).map(|cell| cell.x).collect();
    assert_eq!(columns, [0, 2, 3]);
}

#[test]
fn distant_cells_of_one_row_stay_small() {
    let mut cells = grid("a");
    cells.apply(&styled(point(1 << 50, 0), "b", &style("{}")).into());
    assert!(json!(cells.to_patch()).to_string().len() < 100);
}

#[test]
fn a_damaged_layer_is_refused_by_its_cause() {
    let cases = [
        (json!({ "at": [0, 4], "text": "a\u{1b}" }), "row 4 hold a control"),
        (json!({ "at": [0, 0], "text": "a", "widths": "3" }), "widths"),
        (json!({ "at": [0, 0], "text": "a", "widths": "10" }), "widths"),
        (json!({ "at": [0, 0], "text": "a", "widths": "12" }), "widths"),
        (json!({ "at": [0, 0], "text": "a", "spans": [[0, 1, 0]] }), "names no style"),
        (json!({ "at": [(1i64 << 53) - 1, 0], "text": "ab" }), "safe integers"),
    ];
    for (line, cause) in cases {
        let error = load(json!({ "lines": [line] })).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    assert!(load(json!({ "erase": [[0, 0, i64::MAX]] })).unwrap_err().contains("safe integers"));
}
