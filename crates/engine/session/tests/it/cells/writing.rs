use inkgate_catalogue::{Audience, definitions};
use inkgate_cells::{CellRect, MAX_COORDINATE};
use inkgate_protocol::Frame;
use inkgate_protocol::board::{ProjectKind, SourcePart, Storage, ToBoard};
use inkgate_session::Progress;
use serde_json::{Value, json};

use super::{fields, freeform, slides};
use crate::rig::{Rig, code, rect, with};

const COUNTS: [&str; 3] = ["bounds", "writtenCells", "skippedWhitespaceCells"];

fn render(format: &str, source: &str) -> Value {
    json!({ "at": [0, 0], "format": format, "source": source })
}

#[test]
fn a_stroke_has_one_style_and_its_content_gives_its_bounds() {
    let mut rig = freeform();
    let stroke = json!({ "at": [100, 50], "content": "ABC\nDE", "style": { "color": "red" } });
    let reply = rig.call("canvas_write", stroke);
    assert_eq!(fields(&reply, &COUNTS), json!([[100, 50, 3, 2], 5, 0]));
    assert_eq!(fields(&reply, &["canvasId", "revision"]), json!(["project", 1]));
    assert_eq!(rig.cells()[4], json!({ "x": 101, "y": 51, "char": "E", "color": "red" }));
    let read = rig.call("canvas_read", json!({ "viewport": reply["bounds"] }));
    assert!(read["content"].as_str().unwrap().ends_with("50│ABC\n51│DE"));
}

#[test]
fn whitespace_leaves_existing_cells_even_with_a_background() {
    let mut rig = freeform();
    rig.write([0, 0], "ABCDE");
    let stroke = json!({ "at": [0, 0], "content": "X   Z", "style": { "bgColor": "red" } });
    assert_eq!(fields(&rig.call("canvas_write", stroke), &COUNTS), json!([[0, 0, 5, 1], 2, 3]));
    assert_eq!(rig.texts(), ["XBCDZ"]);
}

#[test]
fn content_is_literal_and_only_its_cells_are_kept() {
    let mut rig = freeform();
    rig.write([0, 0], "**a** [31m");
    rig.call("canvas_render", with(render("markdown", "**b**<!-- aside -->"), "at", json!([0, 1])));
    assert!(!rig.journal().contains("aside"));
    rig.reload();
    assert_eq!(rig.texts(), ["**a** [31m\nb"]);
}

#[test]
fn writing_nothing_makes_no_history_and_no_revision() {
    let mut rig = freeform();
    for content in ["", " \n\t"] {
        let reply = rig.write([0, 0], content);
        let expected = json!([true, null, 0, 0, null]);
        assert_eq!(
            fields(&reply, &["ok", "bounds", "writtenCells", "revision", "operationId"]),
            expected
        );
    }
    assert!(!rig.person(|board| board.can_undo()));
}

#[test]
fn each_write_is_one_undo_step_and_leaves_the_selection() {
    let mut rig = freeform();
    rig.draw([rect("a", 0, 0)]);
    rig.select(&["a"]);
    rig.person(|board| board.select_cells(Some(CellRect::new(0, 0, 2, 2))));
    let focus = rig.person(|board| board.focus().clone());
    rig.write([0, 0], "世界");
    rig.write([1, 0], "x\ny z");
    assert_eq!(rig.person(|board| board.focus().clone()), focus);
    assert_eq!(rig.texts(), ["x界\ny z"]);
    rig.person(|board| board.undo()).unwrap();
    assert_eq!(rig.texts(), ["世界"]);
}

#[test]
fn a_write_is_undone_alone_unless_a_later_one_touched_it() {
    let mut rig = freeform();
    let [words, between, covered, _] =
        [([0, 0], "a c"), ([1, 0], "b"), ([4, 0], "世"), ([5, 0], "!")]
            .map(|(at, it)| rig.write(at, it));
    assert_eq!(code(&rig.undo(&words)), "ok");
    assert_eq!(rig.texts(), ["b   !"]);
    assert_eq!(
        [&covered, &words].map(|edit| code(&rig.undo(edit)).to_owned()),
        ["operation_not_undoable"; 2]
    );
    rig.allow("other", &["cells:all"]);
    let theirs =
        rig.call_as("other", "canvas_undo", json!({ "operationId": between["operationId"] }));
    assert_eq!(code(&theirs), "operation_not_undoable");
}

#[test]
fn bad_input_names_its_field_and_writes_nothing() {
    let mut rig = freeform();
    let stroke = || json!({ "at": [0, 0], "content": "ab" });
    let cases = [
        (json!({ "content": "a" }), "/at"),
        (json!({ "at": [0, 0] }), "/content"),
        (with(stroke(), "at", json!([0.5, 0])), "/at/0"),
        (with(stroke(), "at", json!([MAX_COORDINATE + 1, 0])), "/at"),
        (with(stroke(), "at", json!([MAX_COORDINATE, 0])), "/at"),
        (with(stroke(), "width", 5), "/width"),
        (with(stroke(), "scale", 2), "/scale"),
        (with(stroke(), "style", json!({ "color": "reddish" })), "/style/color"),
        (with(stroke(), "sourceRef", "a.txt"), "/sourceRef"),
        (json!({ "at": [0, 0], "sourceRef": "a.txt" }), "/sourceRef"),
    ];
    for (input, path) in cases {
        let error = &rig.call("canvas_write", &input)["error"];
        assert_eq!(fields(error, &["code", "path"]), json!(["invalid_input", path]), "{input}");
    }
    let error = &rig.write([0, 0], "ok\n\x1b[1m")["error"];
    assert_eq!(fields(error, &["code", "line", "column"]), json!(["invalid_input", 2, 1]));
    assert!(error["message"].as_str().unwrap().contains("canvas_render"));
    assert_eq!(rig.texts(), [""]);
}

#[test]
fn only_the_local_server_lists_source_ref() {
    let lists_it = |audience| json!(definitions(audience)).to_string().contains("sourceRef");
    assert_eq!(
        [Audience::Local, Audience::Page, Audience::Extension].map(lists_it),
        [true, false, false]
    );
}

#[test]
fn a_page_id_names_a_slide_without_switching_to_it() {
    let mut rig = slides();
    rig.write([0, 0], "active");
    let stroke = json!({ "at": [0, 0], "content": "named" });
    rig.call("canvas_write", with(stroke.clone(), "pageId", "page-2"));
    assert_eq!(rig.texts(), ["active", "named"]);
    assert_eq!(rig.state()["pageId"], "page-1");
    assert_eq!(
        code(&rig.call("canvas_write", with(stroke.clone(), "pageId", "gone"))),
        "page_not_found"
    );
    assert_eq!(
        code(&rig.call("canvas_write", with(stroke, "canvasId", "gone"))),
        "canvas_not_found"
    );
}

#[test]
fn a_stroke_that_leaves_the_slide_writes_nothing() {
    let mut rig = slides();
    for (at, content) in [([98, 0], "abc"), ([99, 0], "世"), ([0, 26], "a\nb"), ([-1, 0], "ab")] {
        assert_eq!(code(&rig.write(at, content)), "out_of_bounds");
    }
    assert_eq!(rig.texts(), ["", ""]);
    assert_eq!(code(&rig.write([99, 26], "a  \n")), "ok");
}

#[test]
fn a_switch_of_slide_during_rendering_cancels_even_if_the_person_switches_back() {
    let mut rig = slides();
    let call = rig.send("ai", "canvas_render", render("markdown", "# Late"));
    assert_eq!(rig.step(), Progress::Yield);
    for page in ["page-2", "page-1"] {
        rig.session.board_mut().unwrap().go_to_page(&page.into());
    }
    assert_eq!(code(&rig.reply(call).unwrap()), "write_cancelled");
    assert_eq!(rig.texts(), ["", ""]);
}

#[test]
fn a_renderer_that_fails_late_writes_nothing() {
    let mut rig = freeform();
    let source = format!("Fine so far\n\n{}", "> ".repeat(500));
    assert_eq!(code(&rig.call("canvas_render", render("markdown", &source))), "write_failed");
    assert_eq!(rig.texts(), [""]);
}

#[test]
fn a_board_with_no_project_is_unavailable() {
    let mut rig = freeform();
    rig.load("newer", 1, "inkgate journal 99".into());
    assert_eq!(code(&rig.write([0, 0], "a")), "runtime_unavailable");
}

#[test]
fn rendering_is_transparent_unless_it_replaces() {
    let mut rig = freeform();
    rig.write([0, 0], "#####\n#####");
    let reply = rig.call("canvas_render", render("ansi", "a \x1b[4m \x1b[mb"));
    assert_eq!(
        fields(&reply, &["writtenCells", "skippedWhitespaceCells", "diagnostics"]),
        json!([3, 1, []])
    );
    assert_eq!(rig.texts(), ["a# b#\n#####"]);
    rig.call("canvas_render", with(render("raw", "x y\nz"), "writeMode", "replace"));
    assert_eq!(rig.texts(), ["x yb#\nz  ##"]);
}

#[test]
fn erasing_a_vast_rectangle_costs_what_its_cells_cost() {
    let mut rig = freeform();
    rig.write([-1, 0], "世a");
    rig.write([1 << 49, 1 << 49], "b");
    let erase = json!({ "at": [0, 0], "size": [1i64 << 50, 1i64 << 50] });
    let reply = rig.call("canvas_erase", &erase);
    let side = 1i64 << 49;
    assert_eq!(fields(&reply, &["erasedCells", "bounds"]), json!([4, [-1, 0, side + 2, side + 1]]));
    assert_eq!(
        fields(&rig.call("canvas_erase", erase), &["erasedCells", "bounds"]),
        json!([0, null])
    );
}

#[test]
fn filling_sets_clears_and_keeps_fields_and_leaves_the_characters() {
    let mut rig = freeform();
    let style = json!({ "color": "red", "href": "https://a.test", "attrs": { "bold": true } });
    rig.call("canvas_write", json!({ "at": [0, 0], "content": "世", "style": style }));
    let style = json!({ "href": null, "bgColor": "gold", "attrs": { "italic": true } });
    let fill = json!({ "at": [1, 0], "size": [2, 1], "style": style });
    assert_eq!(
        fields(&rig.call("canvas_fill", &fill), &["styledCells", "bounds"]),
        json!([2, [0, 0, 2, 1]])
    );
    let attrs = json!({ "bold": true, "italic": true });
    let cell =
        json!({ "x": 0, "y": 0, "char": "世", "color": "red", "bgColor": "gold", "attrs": attrs });
    assert_eq!(rig.cells(), json!([cell]));
    assert_eq!(rig.call("canvas_fill", with(fill, "includeBlank", true))["styledCells"], 3);
    assert_eq!(fields(&rig.cells()[1], &["char", "bgColor"]), json!([" ", "gold"]));
}

#[test]
fn four_million_cells_fit_in_one_edit_and_one_more_does_not() {
    let mut rig = freeform();
    let paint = |size: [i64; 2]| json!({ "at": [0, 0], "size": size, "style": { "bgColor": "red" }, "includeBlank": true });
    assert_eq!(code(&rig.call("canvas_fill", paint([4_000_001, 1]))), "limit_exceeded");
    assert_eq!(code(&rig.call("canvas_fill", paint([1 << 50, 1 << 50]))), "limit_exceeded");
    assert_eq!(code(&rig.write([0, 0], &"a".repeat(4_000_001))), "limit_exceeded");
    assert_eq!(rig.call("canvas_fill", paint([2_000, 2_000]))["styledCells"], 4_000_000);
}

#[test]
fn a_request_applies_once_and_a_stale_revision_not_at_all() {
    let mut rig = freeform();
    let stroke =
        json!({ "at": [0, 0], "content": "a", "requestId": "once", "expectedRevision": 0 });
    let first = rig.call("canvas_write", &stroke);
    rig.write([0, 0], "b");
    assert_eq!(rig.call("canvas_write", &stroke), first);
    assert_eq!(
        code(&rig.call("canvas_write", with(stroke.clone(), "content", "c"))),
        "request_id_reused"
    );
    assert_eq!(
        code(&rig.call("canvas_write", with(stroke, "requestId", "new"))),
        "revision_conflict"
    );
    assert_eq!(rig.texts(), ["b"]);
}

#[test]
fn a_files_view_follows_the_file_and_has_no_tool_that_writes() {
    let mut rig = Rig::of(ProjectKind::Freeform, Storage::Source);
    rig.allow("ai", &["cells:all"]);
    let save = |rig: &mut Rig, text: &str| {
        rig.deliver(Frame {
            message: ToBoard::Source { name: "notes.md".into(), part: SourcePart::Whole },
            body: text.into(),
        });
    };
    save(&mut rig, "a *long* first line");
    save(&mut rig, "**short**");
    save(&mut rig, &">".repeat(500));
    assert!(rig.session.status().load_error.unwrap().contains("notes.md"));
    assert_eq!(code(&rig.write([0, 0], "a")), "source_backed_canvas");
    let rename = json!({ "action": "rename", "name": "a" });
    assert_eq!(code(&rig.call("canvas_manage", rename)), "source_backed_canvas");
    assert_eq!((rig.texts(), rig.journal().as_str()), (vec!["short".to_owned()], ""));
    let names = definitions(Audience::ReadOnlyPage).into_iter().map(|tool| tool.name);
    let names: Vec<_> = names.filter(|name| name.starts_with("canvas_")).collect();
    assert_eq!(names, ["canvas_read", "canvas_search"]);
}

#[test]
fn a_logs_view_adds_what_is_appended_and_says_when_it_shows_only_the_end() {
    let mut rig = Rig::of(ProjectKind::Freeform, Storage::Source);
    rig.allow("ai", &["cells:all"]);
    let mut send = |part, text: &str| {
        let message = ToBoard::Source { name: "output".into(), part };
        rig.deliver(Frame { message, body: text.into() });
        let end = rig.session.board().unwrap().log_end();
        (rig.texts().concat().replace('\n', "|"), end, rig.session.status().notice.is_some())
    };
    assert_eq!(send(SourcePart::Whole, "one\ntw"), ("one|tw".into(), None, false));
    assert_eq!(send(SourcePart::Appended, "o\n\x1b[3"), ("one|two".into(), Some(2), false));
    assert_eq!(send(SourcePart::Appended, "1mred"), ("one|two|red".into(), Some(3), false));
    assert_eq!(send(SourcePart::End, "last"), ("last".into(), Some(1), true));
    assert_eq!(send(SourcePart::Whole, ""), (String::new(), Some(0), false));
}
