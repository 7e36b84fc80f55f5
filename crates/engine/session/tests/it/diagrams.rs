use std::collections::BTreeSet;

use inkgate_board::Board;
use inkgate_document::{Geometry, Id, Keep, Object, Paint};
use inkgate_protocol::board::{ProjectKind, Storage};
use inkgate_session::Progress;
use kurbo::{Rect, Shape as _, Vec2};
use serde_json::{Value, json};

use crate::rig::{Rig, code, ids, rect};
use crate::warnings::listed;

const SHOP: &str = include_str!("../../../../graphics/diagram/tests/fixtures/shop.mmd");
const LOGIN: &str = include_str!("../../../../graphics/diagram/tests/fixtures/login.mmd");
const SMALL: &str = "graph LR\nweb --> api -->|reads| db[(Store)]\napi --> mail";

/// Draws the diagram "d", which must come out with no warning.
fn draw(rig: &mut Rig, mermaid: &str) -> Value {
    let reply = rig.call("draw_diagram", json!({ "id": "d", "mermaid": mermaid }));
    assert_eq!(listed(&reply), [""; 0]);
    reply
}

fn node(reply: &Value, name: &str) -> Id {
    reply["nodes"][name].as_str().unwrap().into()
}

fn frame(rig: &Rig, id: &Id) -> Rect {
    rig.object(id.as_str()).bounds(rig.session.board().unwrap().fonts())
}

fn objects(rig: &Rig) -> Vec<Object> {
    rig.project().first_page().objects().map(|object| Object::clone(object)).collect()
}

fn counts(reply: &Value) -> [usize; 3] {
    ["created", "changed", "deleted"].map(|list| reply[list].as_array().unwrap().len())
}

fn drag(rig: &mut Rig, id: &Id, by: (f64, f64)) {
    rig.edit(|draft, _| draft.update(id, |object| object.translate(by.into())));
}

#[test]
fn a_diagram_is_bound_objects_and_one_undo_step() {
    let mut rig = Rig::granting(&["create"]);
    let reply = draw(&mut rig, SHOP);
    assert_eq!(counts(&reply), [15 + 3 + 22, 0, 0]);
    assert!(node(&reply, "db").as_str().starts_with("db-"));
    assert_eq!(objects(&rig).iter().filter(|object| object.bindings().count() == 2).count(), 22);
    rig.person(Board::undo).unwrap();
    assert_eq!(objects(&rig), []);
}

#[test]
fn lists_draw_what_mermaid_does() {
    let [mut listed, mut written] = [(); 2].map(|()| Rig::granting(&["create"]));
    let input = json!({
        "nodes": [{ "id": "a", "label": "Web" }, { "id": "b", "shape": "cylinder", "group": "g" }],
        "groups": [{ "id": "g", "label": "Data" }],
        "edges": [{ "from": "a", "to": "b", "label": "SQL" }],
        "direction": "LR",
    });
    let one = listed.call("draw_diagram", input);
    let other = draw(&mut written, "graph LR\na[Web] -->|SQL| b[(b)]\nsubgraph g[Data]\nb\nend");
    for name in ["a", "b", "g"] {
        let [one, other] =
            [listed.object(node(&one, name).as_str()), written.object(node(&other, name).as_str())];
        assert_eq!((&one.geometry, &one.style), (&other.geometry, &other.style));
    }
}

#[test]
fn bad_input_names_its_place_and_draws_nothing() {
    let mut rig = Rig::granting(&["create"]);
    let reply = rig.call("draw_diagram", json!({ "mermaid": "graph TD\na --> b\nb[open" }));
    assert_eq!((code(&reply), &reply["error"]["line"]), ("invalid_input", &json!(3)));
    let a = json!({ "id": "a" });
    for (input, path) in [
        (json!({}), "/mermaid"),
        (json!({ "mermaid": SMALL, "nodes": [a] }), "/mermaid"),
        (json!({ "nodes": [a, a] }), "/nodes/1"),
        (json!({ "nodes": [a], "edges": [{ "from": "a", "to": "b" }] }), "/edges/0/to"),
        (json!({ "nodes": [a], "groups": [{ "id": "g", "nodes": ["g"] }] }), "/groups/0/nodes/0"),
        (json!({ "mermaid": SMALL, "at": [1e9, 0] }), "/at"),
    ] {
        assert_eq!(rig.call("draw_diagram", input)["error"]["path"], path);
    }
    assert_eq!(objects(&rig), []);
    assert_eq!(
        code(&Rig::granting(&["editAll"]).call("draw_diagram", json!({ "mermaid": SMALL }))),
        "permission_denied"
    );
}

#[test]
fn a_diagram_keeps_clear_of_what_the_grant_shows_and_knows_no_later_work_outside() {
    let bounds = |permissions: &[&str], has_work: bool| {
        let mut rig = Rig::granting(permissions);
        rig.draw(has_work.then(|| rect("theirs", 100, 100)));
        draw(&mut rig, SMALL)["bounds"].clone()
    };
    assert_eq!(bounds(&["create"], true), bounds(&["create"], false));
    assert!(bounds(&["create", "canvasRead"], true)["x"].as_f64() > Some(200.0));
}

#[test]
fn a_retry_draws_once_and_a_second_diagram_stands_beside_the_first() {
    let mut rig = Rig::granting(&["create"]);
    let input = json!({ "mermaid": SMALL, "requestId": "once" });
    let first = rig.call("draw_diagram", &input);
    rig.reload();
    assert_eq!(rig.call("draw_diagram", &input), first);
    let second = rig.call("draw_diagram", json!({ "mermaid": SMALL }));
    assert_eq!((counts(&second), listed(&second)), ([7, 0, 0], vec![]));
    assert_eq!(
        counts(&rig.call("draw_diagram", json!({ "mermaid": SMALL, "id": first["id"] }))),
        [0; 3]
    );
}

#[test]
fn drawing_again_keeps_what_the_person_moved_and_restyled() {
    let mut rig = Rig::granting(&["create"]);
    let first = draw(&mut rig, SMALL);
    let [db, api] = ["db", "api"].map(|name| node(&first, name));
    let pink = Paint(Some("pink".parse().unwrap()));
    drag(&mut rig, &db, (130.0, 260.0));
    rig.edit(|draft, _| draft.update(&api, |object| object.style.fill = pink.clone()));
    let place = frame(&rig, &db).center();
    rig.reload();

    let changed = "graph LR\nweb --> cache --> api[The API] -->|reads| db[(A larger store)]\nstyle api fill:red,stroke:blue";
    let second = draw(&mut rig, changed);
    assert_eq!((node(&second, "db"), frame(&rig, &db).center()), (db.clone(), place));
    let style = &rig.object(api.as_str()).style;
    assert_eq!((&style.fill, style.stroke.0.as_ref().unwrap().as_str()), (&pink, "blue"));
    assert_eq!((rig.object(db.as_str()).text(), objects(&rig).len()), (Some("A larger store"), 7));
    assert_eq!(counts(&draw(&mut rig, changed)), [0; 3]);
}

#[test]
fn an_update_that_was_undone_is_not_taken_for_the_persons_work() {
    let mut rig = Rig::granting(&["create"]);
    let longer = SMALL.replace("web", "first --> web");
    let db = node(&draw(&mut rig, SMALL), "db");
    draw(&mut rig, &longer);
    let place = frame(&rig, &db);
    rig.person(Board::undo).unwrap();
    draw(&mut rig, &longer);
    assert_eq!(frame(&rig, &db), place);
}

#[test]
fn a_diagram_that_was_moved_whole_is_updated_where_it_is() {
    let mut rig = Rig::granting(&["create"]);
    draw(&mut rig, SMALL);
    let shapes: Vec<_> = objects(&rig).into_iter().filter(|it| it.geometry.is_bindable()).collect();
    rig.edit(|draft, _| {
        shapes
            .iter()
            .for_each(|it| draft.update(&it.id, |it| it.translate(Vec2::new(300.0, 200.0))));
    });
    let bounds =
        draw(&mut rig, &format!("{SMALL}\nsubgraph zone\napi --> log\nend"))["bounds"].clone();
    assert_eq!((&bounds["x"], &bounds["y"]), (&json!(360), &json!(290)));
    assert!(rig.stack()[0].starts_with("zone-"), "a new zone lies behind the old nodes");
}

#[test]
fn new_nodes_and_lines_go_around_a_box_that_the_person_moved() {
    let mut rig = Rig::granting(&["create"]);
    let first = draw(&mut rig, "graph LR\na --> b --> c\nd");
    let (c, d) = (frame(&rig, &node(&first, "c")), node(&first, "d"));
    let by = c.center() - frame(&rig, &d).center() + Vec2::new(130.0, 0.0);
    drag(&mut rig, &d, by.into());
    draw(&mut rig, "graph LR\na --> b --> c --> e --> f\na --> d");
}

#[test]
fn a_moved_participant_takes_its_new_messages_along() {
    let mut rig = Rig::granting(&["create"]);
    let user = node(&draw(&mut rig, LOGIN), "U");
    let group = rig.object(user.as_str()).groups.clone();
    let pieces: Vec<_> = objects(&rig).into_iter().filter(|it| it.groups == group).collect();
    rig.edit(|draft, _| {
        pieces.iter().for_each(|it| draft.update(&it.id, |it| it.translate(Vec2::new(-10.0, 0.0))));
    });
    let place = frame(&rig, &user);
    draw(&mut rig, &format!("{LOGIN}U->>A: One more\nU->>A: And another"));
    assert_eq!(frame(&rig, &user), place);
    let to_user = objects(&rig).into_iter().filter(|it| it.id.as_str().starts_with("U-to-"));
    assert!(to_user.into_iter().all(|message| frame(&rig, &message.id).height() == 0.0));
}

#[test]
fn an_update_leaves_a_locked_box_as_it_is() {
    let mut rig = Rig::granting(&["create"]);
    let api = node(&draw(&mut rig, SMALL), "api");
    rig.edit(|draft, _| draft.update(&api, |object| object.locked = true));
    let locked = rig.object(api.as_str()).clone();
    draw(&mut rig, &SMALL.replace("api --> mail", "api[Renamed]"));
    assert_eq!(*rig.object(api.as_str()), locked);
}

fn draw_as(rig: &mut Rig, client: &str, mermaid: &str) -> Value {
    rig.call_as(client, "draw_diagram", json!({ "id": "d", "mermaid": mermaid }))
}

#[test]
fn a_restarted_client_updates_its_diagram() {
    let mut rig = Rig::granting(&["create"]);
    let first = draw(&mut rig, SMALL);
    rig.restart("ai", "ai@2", &["create"]);
    let second = draw_as(&mut rig, "ai@2", &format!("{SMALL} --> log"));
    assert_eq!([&first["updated"], &second["updated"]], [false, true]);
    assert_eq!((node(&second, "db"), objects(&rig).len()), (node(&first, "db"), 9));
    assert_eq!(second["message"], Value::Null);
}

#[test]
fn a_client_updates_its_diagram_although_the_first_object_is_outside_its_grant() {
    let mut rig = Rig::granting(&["create"]);
    let first = draw(&mut rig, SMALL);
    let oldest = rig.project().objects().min_by_key(|it| it.serial).unwrap().object.id.clone();
    rig.edit(|draft, _| draft.update(&oldest, |it| it.visible = false));
    rig.restart("ai", "ai@2", &["create"]);
    rig.person(Board::undo).unwrap();
    let outside = rig.object(oldest.as_str()).clone();
    let second = draw_as(&mut rig, "ai@2", SMALL);
    assert_eq!((&second["updated"], node(&second, "db")), (&json!(true), node(&first, "db")));
    assert_eq!(*rig.object(oldest.as_str()), outside);
}

#[test]
fn a_diagram_that_its_name_drew_wholly_outside_the_grant_makes_no_difference() {
    let [alone, beside] = [false, true].map(|has_other| {
        let mut rig = Rig::granting(&["create"]);
        rig.allow("ai@2", &["create"]);
        if has_other {
            draw_as(&mut rig, "ai@2", SMALL);
        }
        draw(&mut rig, SMALL)
    });
    assert_eq!(alone, beside);
}

#[test]
fn another_client_updates_a_diagram_only_if_it_may_edit_all_of_it() {
    for (permissions, selected, is_updated) in [
        (&["editAll"][..], 0, true),
        (&["editSelected"], 7, true),
        (&["editSelected", "create"], 6, false),
        (&["canvasRead", "create"], 0, false),
        (&["create"], 0, false),
    ] {
        let mut rig = Rig::granting(&["create"]);
        let first = draw(&mut rig, SMALL);
        let before = objects(&rig);
        rig.person(|board| board.select(before.iter().take(selected).map(|it| it.id.clone())));
        rig.allow("other", permissions);
        let reply = draw_as(&mut rig, "other", &SMALL.replace("Store", "Vault"));
        assert_eq!(reply["updated"], is_updated, "{permissions:?}: {reply}");
        let text = rig.object(node(&first, "db").as_str()).text();
        assert_eq!(text, Some(if is_updated { "Vault" } else { "Store" }));
        if !is_updated {
            assert_eq!((&objects(&rig)[..7], &reply["message"]), (&before[..], &first["message"]));
            // From here on each has its own, even once it could edit the other's.
            rig.allow("ai", &["create", "editAll"]);
            assert_eq!(draw(&mut rig, SMALL)["nodes"], first["nodes"]);
            assert_eq!(draw_as(&mut rig, "other", SMALL)["nodes"], reply["nodes"]);
            assert_eq!(objects(&rig).len(), 14);
        }
    }
}

#[test]
fn adding_a_node_does_not_make_a_diagram_one_s_own() {
    let mut rig = Rig::granting(&["create"]);
    draw(&mut rig, "graph LR\na --> b");
    rig.allow("other", &["create", "editAll"]);
    assert_eq!(draw_as(&mut rig, "other", "graph LR\na --> b --> c")["updated"], true);
    rig.restart("other", "other@2", &["create"]);
    assert_eq!(draw_as(&mut rig, "other@2", "graph LR\na --> b --> c")["updated"], false);
}

#[test]
fn a_diagram_s_id_belongs_to_its_page() {
    let mut rig = Rig::of(ProjectKind::Slides, Storage::Stored);
    rig.edit(|draft, _| _ = draft.add_slide(None, None, 1));
    rig.allow("ai", &["create", "editAll"]);
    let updated = ["page-1", "page-2", "page-1"].map(|page| {
        let input = json!({ "id": "d", "mermaid": SMALL, "pageId": page });
        rig.call("draw_diagram", input)["updated"] == true
    });
    assert_eq!((updated, rig.project().object_count()), ([false, false, true], 14));
}

#[test]
fn a_participant_stays_one_group_whoever_updates_it() {
    for next in ["ai@2", "other"] {
        let mut rig = Rig::granting(&["create"]);
        let plain = "sequenceDiagram\nA->>B: Hello";
        draw(&mut rig, plain);
        rig.restart("ai", next, &["create", "editAll"]);
        let reply = draw_as(&mut rig, next, &format!("{plain}\nA->>+B: Work\nB->>-A: Done"));
        let groups: BTreeSet<_> =
            objects(&rig).into_iter().filter_map(|it| it.groups.first().cloned()).collect();
        assert_eq!((&reply["updated"], groups.len()), (&json!(true), 2), "{next}");
    }
}

#[test]
fn a_client_neither_reads_nor_loses_the_record_of_a_diagram() {
    let mut rig = Rig::granting(&["create"]);
    draw(&mut rig, LOGIN);
    let state = rig.state();
    assert!(!state.to_string().contains("drawn") && ids(&state).len() > 30);
    let replace = |object| json!({ "op": "replace", "object": object });
    assert_eq!(
        counts(&rig.apply(state["objects"].as_array().unwrap().iter().map(replace).collect())),
        [0; 3]
    );
    assert_eq!(counts(&draw(&mut rig, LOGIN)), [0; 3]);
}

#[test]
fn arrows_stay_square_and_on_their_boxes_wherever_one_is_dragged() {
    let mut rig = Rig::granting(&["create"]);
    let db = node(&draw(&mut rig, SHOP), "db");
    for by in [(9.0, 0.0), (-420.0, 30.0), (0.0, 300.0), (700.0, -500.0), (-900.0, -1_000.0)] {
        drag(&mut rig, &db, by);
        for object in objects(&rig).iter().filter(|object| object.bindings().any(|id| *id == db)) {
            let Geometry::Connector(connector) = &object.geometry else { panic!() };
            let course = &connector.course;
            for (id, at) in object.bindings().zip([0.0, 1.0]) {
                assert!(
                    frame(&rig, id).inset(5.0).contains(course.at(at).0),
                    "{} at {by:?}",
                    object.id
                );
                assert!(!frame(&rig, id).contains(course.at(0.5).0), "{} at {by:?}", object.id);
            }
            let mut lines = course.0.segments().filter_map(|part| part.as_line());
            assert!(lines.all(|line| Rect::from_points(line.p0, line.p1).area() < 0.01));
        }
        rig.person(Board::undo).unwrap();
    }
}

#[test]
fn stop_ends_a_long_layout_at_its_next_slice() {
    let mut rig = Rig::granting(&["create"]);
    let edges: String =
        (1..1_000).map(|to| format!("n{} & n{} --> n{to}\n", to / 2, to * 7 / 9)).collect();
    let call = rig.send("ai", "draw_diagram", json!({ "mermaid": format!("graph TD\n{edges}") }));
    assert_eq!([rig.step(), rig.step()], [Progress::Yield; 2]);
    rig.session.receive(inkgate_protocol::board::ToBoard::Grants { grants: Vec::new() }.into());
    assert_eq!(rig.step(), Progress::Worked);
    assert_eq!((code(&rig.reply(call).unwrap()), objects(&rig)), ("access_not_granted", vec![]));
}

#[test]
fn a_zone_grows_to_hold_a_box_that_was_moved_onto_its_border() {
    let mut rig = Rig::granting(&["create"]);
    let zoned = "graph TD\nsubgraph zone\na --> b --> c\nend";
    let first = draw(&mut rig, zoned);
    drag(&mut rig, &node(&first, "c"), (50.0, 0.0));
    draw(&mut rig, zoned);
    let [zone, c] = ["zone", "c"].map(|name| frame(&rig, &node(&first, name)));
    assert!(zone.contains_rect(c));
    assert_eq!(counts(&draw(&mut rig, zoned)), [0; 3]);
}

#[test]
fn one_more_node_does_not_flip_a_diagram_over() {
    let mut rig = Rig::granting(&["create"]);
    let mut sides = |more: &str| {
        let reply = draw(&mut rig, &format!("{SHOP}{more}"));
        frame(&rig, &node(&reply, "index")).x0 < frame(&rig, &node(&reply, "queue")).x0
    };
    let first = sides("");
    assert_eq!(["gateway --> new", "cart --> new", "lake --> new"].map(sides), [first; 3]);
}

#[test]
fn a_file_to_pass_on_has_no_words_that_the_person_replaced() {
    let mut rig = Rig::granting(&["create"]);
    let store = node(&draw(&mut rig, SMALL), "db");
    rig.edit(|draft, _| draft.update(&store, |it| *it.text_mut().unwrap() = "Vault".into()));
    let file = rig.project().to_file(Keep::ALL);
    assert!(file.contains("Vault") && file.contains("textHash") && !file.contains("Store"));
    assert_eq!(inkgate_document::Project::from_file(&file).unwrap(), *rig.project());
}

fn titled(title: &str) -> Value {
    json!({ "mermaid": format!("---\ntitle: {title}\n---\n{SMALL}") })
}

#[test]
fn a_board_with_no_name_takes_the_title_of_its_first_diagram_and_keeps_it() {
    let mut rig = Rig::granting(&["create"]);
    rig.person(|board| board.rename("Untitled")).unwrap();
    let first = rig.call("draw_diagram", titled("Our shop"));
    assert_eq!(rig.call("canvas_undo", json!({ "operationId": first["operationId"] }))["ok"], true);
    rig.call("draw_diagram", titled("Another"));
    rig.reload();
    assert_eq!(rig.project().name(), "Our shop");
}

#[test]
fn a_diagram_does_not_name_a_board_that_its_client_may_not_rename() {
    let mut rig = Rig::new();
    rig.person(|board| board.rename("Untitled")).unwrap();
    rig.draw([rect("mine", 0, 0)]);
    rig.allow("ai", &["create"]);
    assert_eq!(rig.call("draw_diagram", titled("Our shop"))["ok"], true);
    assert_eq!(rig.project().name(), "Untitled");
}
