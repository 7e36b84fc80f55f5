//! Small calls that ask for much.

use serde_json::{Value, json};

use crate::cells::{SAFE, write};
use crate::files::export_all;
use crate::objects::{path, text};
use crate::rig::{arrow, create, rect, with};
use crate::{accepted, board, refused, within};

fn render(format: &str, source: &str) -> Value {
    board().call("canvas_render", json!({ "at": [0, 0], "format": format, "source": source }))
}

#[test]
fn any_object_at_any_extreme_can_be_previewed_and_exported() {
    let (far, side) = (1e7, 2e7);
    let frame = json!({ "x": -far, "y": -far, "width": side, "height": side });
    let curve = json!([["M", -far, -far], ["C", far, -far, -far, far, far, far], ["Z"]]);
    let ends =
        json!({ "from": { "x": -far, "y": -far }, "to": { "x": far, "y": far }, "text": "a" });
    let geometries = [
        ("rect", with(frame.clone(), "radius", far)),
        ("ellipse", frame),
        ("path", json!({ "commands": curve })),
        ("path", json!({ "commands": curve, "pressure": [0, 1, 0] })),
        ("connector", with(ends, "route", "curved")),
        ("text", json!({ "x": 0, "y": 0, "text": "W語", "fontSize": 1e4, "maxWidth": 1 })),
    ];
    within(30, move || {
        for (kind, geometry) in geometries {
            for (width, dash, scale) in
                [(1e-9, "dotted", 1.0), (1e4, "dashed", 1e4), (1e4, "solid", 1e-4)]
            {
                // A connector's transform goes into its ends, which are at the limit already.
                let scale = if kind == "connector" { 1.0 } else { scale };
                let object = json!({
                    "id": "it", "type": kind, "geometry": geometry,
                    "style": { "strokeWidth": width, "dash": dash },
                    "transform": { "scale": scale },
                });
                let mut rig = board();
                accepted(rig.apply(create([object])));
                accepted(rig.call("draw_get_preview", json!({ "view": "canvas", "maxSize": 64 })));
                export_all(rig.project());
            }
        }
    });
}

#[test]
fn a_rectangle_as_large_as_the_grid_costs_what_its_cells_do() {
    within(30, || {
        let mut rig = board();
        write(&mut rig, [0, 0], "a");
        write(&mut rig, [SAFE - 1, SAFE - 1], "a");
        let all = json!({ "at": [0, 0], "size": [SAFE, SAFE] });
        let fill = with(all.clone(), "style", json!({ "bgColor": "red" }));
        assert_eq!(rig.call("canvas_fill", fill)["styledCells"], 2);
        assert_eq!(
            rig.call("canvas_search", json!({ "query": "a" }))["matches"][1]["content"],
            "a"
        );
        assert_eq!(rig.call("canvas_read", "{}")["mode"], "sampled");
        let strip = json!({ "viewport": [0, 0, SAFE, 1], "representation": "image" });
        assert_eq!(rig.call("canvas_read", strip)["height"], 1);
        accepted(rig.call("draw_get_preview", json!({ "view": "canvas", "maxSize": 64 })));
        export_all(rig.project());
        assert_eq!(rig.call("canvas_erase", all)["erasedCells"], 2);
    });
}

#[test]
fn the_cursor_and_repeats_stay_within_the_terminal() {
    within(10, || {
        let billion = |action| format!("\x1b[1000000000{action}");
        let moved = render("ansi", &format!("{}{}x", billion('B'), billion('C')));
        assert_eq!(moved["bounds"], json!([399, 199, 1, 1]));
        assert_eq!(render("ansi", &format!("x{}", billion('b')))["writtenCells"], 65_536);
        let shifted = "@PXLMSTIZ".chars().map(billion).collect::<String>() + "x";
        assert_eq!(render("ansi", &shifted)["bounds"], json!([0, 0, 1, 1]));
    });
}

#[test]
fn deep_markdown_is_set_or_refused_and_never_overflows_the_stack() {
    within(40, || {
        for marker in ["> ", "- ", "1. ", "> - "] {
            refused(&render("markdown", &(marker.repeat(5_000) + "a")), "write_failed", "100 deep");
        }
        accepted(render("markdown", &("> ".repeat(100) + "a")));
        for (open, close) in [("*a ", " b*"), ("[", "](a)"), ("![", "](a)"), ("<b>", "</b>")] {
            accepted(render("markdown", &(open.repeat(5_000) + "x" + &close.repeat(5_000))));
        }
    });
}

#[test]
fn deep_or_multiplied_mermaid_is_refused() {
    within(20, || {
        let list = |name| vec![name; 100].join(" & ");
        for (mermaid, cause) in [
            (format!("graph TD\n{}", "subgraph z\n".repeat(10_000)), "32 groups"),
            (format!("stateDiagram-v2\n{}", "state a {\n".repeat(10_000)), "32 groups"),
            (format!("sequenceDiagram\n{}", "loop a\n".repeat(10_000)), "32 blocks"),
            (
                format!("graph TD\n{} -->|{}| {}", list("a"), "word ".repeat(400), list("b")),
                "bytes in the labels",
            ),
        ] {
            refused(
                &board().call("draw_diagram", json!({ "mermaid": mermaid })),
                "limit_exceeded",
                cause,
            );
        }
    });
}

#[test]
#[ignore = "slow unoptimised"]
fn a_document_of_diagrams_that_fail_late_is_not_read_to_the_end() {
    within(100, || {
        let list = |name| vec![name; 100].join("&");
        let fence =
            format!("```mermaid\ngraph TD\n{}\n-->\n```\n", [list("a"), list("b")].join("-->"));
        let diagnostics = accepted(render("markdown", &fence.repeat(4_000)))["diagnostics"].take();
        assert_eq!(diagnostics[0]["code"], "mermaid_not_drawn");
    });
}

#[test]
fn a_costly_pattern_is_refused_where_it_would_take_long() {
    within(20, || {
        let mut rig = board();
        write(&mut rig, [0, 0], &"a".repeat(300_000));
        let mut search = |query: &str, field, value| {
            rig.call("canvas_search", with(json!({ "query": query, "regex": true }), field, value))
        };
        let costly = "(?:a?){500}b";
        refused(&search(costly, "viewport", Value::Null), "invalid_input", "smaller viewport");
        assert_eq!(search(costly, "viewport", json!([0, 0, 50, 1]))["matches"], json!([]));
        refused(&search("(?:a{999}){999}", "after", Value::Null), "invalid_input", "size limit");
        refused(&search(&"a".repeat(10_001), "after", Value::Null), "invalid_input", "10000 bytes");
        // Each match of this is known only at the end of the row.
        assert_eq!(
            search("a.*b|a", "after", json!([299_997, 0]))["matches"][1]["origin"],
            json!([299_999, 0])
        );
    });
}

#[test]
#[ignore = "slow unoptimised"]
fn a_batch_cannot_go_over_one_large_object_again_and_again() {
    within(200, || {
        let mut rig = board();
        rig.draw([path(100_000), text(&"word ".repeat(20_000)), rect("a", 0, 0)]);
        for id in ["path", "text"] {
            let operations: [&dyn Fn(i32) -> Value; 3] = [
                &|step| json!({ "op": "update", "id": id, "changes": { "transform": { "x": step } } }),
                &|_| json!({ "op": "arrange", "ids": [id, "a"], "how": "center" }),
                &|step| json!({ "op": "create", "object": arrow(&step.to_string(), id, "a") }),
            ];
            for operation in operations {
                let batch = rig.batch((0..10_000).map(operation).collect());
                refused(&rig.call("draw_apply_batch", batch), "limit_exceeded", "large objects");
            }
        }
    });
}

#[test]
#[ignore = "slow unoptimised"]
fn warnings_cost_little_on_a_pile_of_objects_or_a_long_path() {
    within(500, || {
        let mut rig = board();
        let frame = json!({ "x": 30, "y": 20, "width": 20, "height": 20 });
        rig.draw((0..100_000).flat_map(|it| match it % 2 {
            0 => Some(rect(&it.to_string(), 0, 0)),
            _ => Some(with(rect(&it.to_string(), 0, 0), "geometry", frame.clone())),
        }));
        let ends = json!({ "from": { "x": -50, "y": 9 }, "to": { "x": 150, "y": 9 } });
        accepted(rig.apply(create([with(arrow("line", "", ""), "geometry", ends)])));

        let mut rig = board();
        rig.draw([with(path(100_000), "style", json!({ "fill": "gold" }))]);
        accepted(rig.apply(create((0..10_000).map(|it| {
            let geometry = json!({ "x": it / 10, "y": it % 10 * 9, "text": "i", "fontSize": 1 });
            json!({ "id": it.to_string(), "type": "text", "geometry": geometry })
        }))));
    });
}

#[test]
#[ignore = "slow unoptimised"]
fn a_request_of_countless_tiny_objects_is_not_built_into_a_tree() {
    within(300, || {
        let swarm = format!("[{}]", vec![r#"{"":0}"#; 2_000_000].join(","));
        let mut rig = board();
        rig.draw([rect("a", 0, 0)]);
        refused(
            &rig.call("draw_get_state", format!(r#"{{"ids":{swarm}}}"#)),
            "invalid_input",
            "/ids/0",
        );
        let batch = rig.batch(json!([{ "op": "update", "id": "a", "changes": { "label": "?" } }]));
        let reply = rig.call("draw_apply_batch", batch.to_string().replace("\"?\"", &swarm));
        refused(&reply, "invalid_input", "/changes/label");
    });
}
