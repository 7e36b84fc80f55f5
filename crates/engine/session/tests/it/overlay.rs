//! Following moves marks in the overlay, and only edits change the stored project.

use inkgate_anchor::{Candidate, Element, Tracker};
use inkgate_board::{Board, Invalidation, replay};
use inkgate_document::{Geometry, Id, Object, Presence, Project};
use inkgate_protocol::board::SaveFailure;
use kurbo::{Point, Vec2};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::elements::button;
use crate::rig::{Rig, arrow, code, create, rect, with};

/// Stored while its element had moved by (40, 500), and again by (100, 300). "a" and "b" are tied
/// to it, and were drawn at (0, 0) and (400, 200).
const DRIFTED: &str = include_str!("../fixtures/journal-1-marks.txt");

const BLIND: [&str; 3] = ["create", "editAll", "canvasRead"];
const SEEING: [&str; 4] = ["create", "editAll", "canvasRead", "pageRead"];

fn bent(id: &str, from: &str, to: &str, route: &str, via: Value) -> Value {
    let mut connector = arrow(id, from, to);
    connector["geometry"]["route"] = route.into();
    connector["geometry"]["via"] = via;
    connector
}

/// A board over a page. "ai" may not see the page, and "seeing" may.
struct OverPage {
    rig: Rig,
    tracker: Tracker,
    keys: Vec<(u32, String)>,
    /// The replies to clients' edits that they have not tried to undo.
    edits: Vec<(&'static str, Value)>,
}

impl OverPage {
    fn on(mut rig: Rig) -> Self {
        rig.allow("ai", &BLIND);
        rig.allow("seeing", &SEEING);
        Self { rig, tracker: Tracker::default(), keys: Vec::new(), edits: Vec::new() }
    }

    /// "a" and "b" are tied to the button "Save", "c" to "Keep", and "still" to nothing.
    fn new() -> Self {
        let mut page = Self::on(Rig::new());
        let corner = json!({ "x": 0.1, "y": 0.7, "width": 100, "height": 60 });
        page.rig.draw([with(rect("a", 0, 0), "geometry", corner), rect("b", 400, 200)]);
        page.pin(&button("Save", Point::ZERO));
        let commands = json!([["M", 0.3, 400.1], ["L", 90.7, 470.9]]);
        page.rig.draw([json!({ "id": "c", "type": "path", "geometry": { "commands": commands } })]);
        page.pin(&button("Keep", Point::ZERO));
        page.rig.draw([
            rect("still", 700, 0),
            arrow("plain", "a", "still"),
            bent("bent", "a", "b", "straight", json!([[300.3, -50.1]])),
            bent("elbow", "b", "c", "elbow", json!([[250, 230], [250, 435]])),
        ]);
        page
    }

    fn board(&self) -> &Board {
        self.rig.session.board().unwrap()
    }

    /// Ties what the person placed last to `element`.
    fn pin(&mut self, element: &Element) {
        self.rig.person(|board| {
            if let Some(placement) = board.take_placement() {
                board.pin(&placement, std::slice::from_ref(element));
            }
        });
    }

    /// The button with this text is now at a place, or gone.
    fn put(&mut self, text: &str, at: Option<(f64, f64)>) {
        let board = self.rig.session.board().unwrap();
        if let Some(watches) = self.tracker.watch(board.page().anchored()) {
            self.keys = watches.into_iter().map(|it| (it.key, it.fingerprint.text)).collect();
        }
        let found = at.map(|at| Candidate { element: button(text, at), ..Candidate::default() });
        for (key, _) in self.keys.iter().filter(|(_, watched)| watched == text) {
            self.tracker.hear(*key, found.as_slice());
        }
        self.rig.session.follow_elements(&self.tracker);
    }

    fn corner(&self, id: &str) -> Point {
        self.rig.shown(id).bounds(self.board().fonts()).origin()
    }

    fn change(&mut self, id: &str, change: impl FnOnce(&mut Object)) {
        self.rig.edit(|draft, _| draft.update(&id.into(), change));
    }

    fn update(&mut self, client: &str, id: &str, changes: &Value) -> Value {
        self.rig.apply_as(client, json!([{ "op": "update", "id": id, "changes": changes }]))
    }

    fn read(&mut self, client: &str) -> Value {
        self.rig.call_as(client, "draw_get_state", "{}")["objects"].take()
    }

    /// Whether each connector has the course that the objects around it give it.
    fn has_fitting_courses(&self) -> bool {
        let board = self.board();
        [board.view(), board.project().into()].into_iter().all(|view| {
            view.objects(board.page()).all(|object| {
                let mut routed = object.clone();
                routed.route(board.fonts(), |id| view.get(id).map(|placed| &*placed.object));
                is_close(&json!(routed), &json!(object))
            })
        })
    }
}

fn is_close(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Number(_), Value::Number(_)) => {
            (one.as_f64().unwrap() - other.as_f64().unwrap()).abs() < 1e-4
        }
        (Value::Array(one), Value::Array(other)) => {
            one.len() == other.len() && one.iter().zip(other).all(|(a, b)| is_close(a, b))
        }
        (Value::Object(one), Value::Object(other)) => {
            one.keys().eq(other.keys()) && one.iter().all(|(key, it)| is_close(it, &other[key]))
        }
        _ => one == other,
    }
}

fn via(object: &Object) -> Value {
    json!(object.geometry.as_connector().unwrap().via)
}

#[test]
fn a_change_of_style_leaves_a_displaced_object_exactly_where_it_is_stored() {
    let mut page = OverPage::new();
    page.put("Save", Some((40.3, 512.0)));
    page.put("Keep", Some((-7.9, 3_000.7)));
    for id in ["a", "c", "plain", "bent", "elbow"] {
        let (stored, shown) = (page.rig.object(id).clone(), page.rig.shown(id).clone());
        page.change(id, |object| object.opacity = 0.5);
        assert_eq!(code(&page.update("seeing", id, &json!({ "label": "Mine" }))), "ok");
        let changed = |object| Object { opacity: 0.5, label: "Mine".into(), ..object };
        assert_eq!(*page.rig.object(id), changed(stored));
        assert_eq!(*page.rig.shown(id), changed(shown));
    }
}

#[test]
fn a_displaced_mark_is_stored_as_far_from_its_old_place_as_it_was_moved() {
    let mut page = OverPage::new();
    page.put("Save", Some((40.0, 500.0)));
    page.change("b", |mark| mark.translate(Vec2::new(5.0, 7.0)));
    assert_eq!(code(&page.update("seeing", "b", &json!({ "geometry": { "x": 450 } }))), "ok");
    assert_eq!(page.corner("b"), Point::new(450.0, 707.0));
    let stored = &page.read("ai")[1]["geometry"];
    assert_eq!(json!([stored["x"], stored["y"]]), json!([410, 207]));
}

#[test]
fn a_bend_stays_where_the_person_put_it_when_one_of_its_marks_is_tied_anew() {
    let mut page = OverPage::new();
    page.put("Save", Some((40.0, 500.0)));
    page.change("bent", |object| {
        if let Geometry::Connector(connector) = &mut object.geometry {
            connector.via = vec![(200.0, 900.0)];
        }
    });
    assert!(is_close(&via(page.rig.object("bent")), &json!([[160, 400]])));
    page.change("b", |mark| mark.translate(Vec2::new(5.0, 7.0)));
    page.pin(&button("Other", (445.0, 707.0)));
    assert!(is_close(&via(page.rig.shown("bent")), &json!([[200, 900]])));
    assert_eq!(page.corner("b"), Point::new(445.0, 707.0));
}

#[test]
fn undoing_an_edit_that_came_between_a_move_and_its_new_anchor_leaves_connectors_on_the_mark() {
    let mut page = OverPage::new();
    page.put("Save", Some((40.0, 500.0)));
    page.change("a", |mark| mark.translate(Vec2::new(5.0, 7.0)));
    page.update("ai", "plain", &json!({ "label": "Mine" }));
    page.pin(&button("Other", (45.0, 507.0)));
    page.rig.person(Board::undo).unwrap();
    assert!(page.rig.object("plain").label.is_empty() && page.has_fitting_courses());
}

#[test]
fn an_untied_mark_is_not_tied_again() {
    let mut page = OverPage::new();
    page.rig.person(Board::take_placement);
    page.put("Save", Some((40.0, 500.0)));
    page.put("Save", None);
    page.rig.person(|board| board.untie(&"b".into())).unwrap();
    assert_eq!(page.corner("b"), Point::new(440.0, 700.0));
    assert!(page.rig.person(Board::take_placement).is_none());
}

#[test]
fn marks_follow_while_an_edit_is_staged_and_after_it_is_taken_back() {
    let mut page = OverPage::new();
    let moving = json!([{ "op": "update", "id": "b", "changes": { "geometry": { "x": 0 } } }]);
    let batch = page.rig.batch(moving);
    (page.rig.mute, page.rig.failure) = (true, Some(SaveFailure::Storage("it is full".into())));
    let call = page.rig.send("ai", "draw_apply_batch", batch);
    page.rig.run();
    assert!(page.rig.session.is_staging());
    page.put("Save", Some((40.0, 500.0)));
    assert_eq!(page.corner("b"), Point::new(40.0, 700.0));

    page.rig.mute = false;
    page.rig.session.connected();
    assert_eq!(code(&page.rig.reply(call).unwrap()), "storage_failed");
    assert_eq!(page.corner("b"), Point::new(440.0, 700.0));
}

#[test]
fn marks_follow_on_a_read_only_board() {
    let mut page = OverPage::new();
    page.put("Save", Some((40.0, 500.0)));
    let (identity, project) = (page.board().identity().clone(), page.rig.project().clone());
    let mut board = Board::new(identity, project, crate::rig::fonts()).into_read_only();
    board.follow_elements(&page.tracker);
    assert_eq!(*board.view().get(&"b".into()).unwrap().object, *page.rig.shown("b"));
    assert_ne!(page.rig.shown("b"), page.rig.object("b"));
}

#[test]
fn following_repaints_the_marks_that_moved_and_their_connectors_and_nothing_else() {
    let mut page = OverPage::new();
    page.put("Save", Some((40.0, 500.0)));
    page.rig.session.take_invalidations();
    page.put("Keep", Some((0.0, 30.0)));
    let invalidations = page.rig.session.take_invalidations();
    assert_eq!(invalidations.len(), 2);
    assert!(
        ["c", "elbow"].iter().all(|id| invalidations.contains(&Invalidation::Object(Id::from(id))))
    );
    page.put("Keep", Some((0.0, 30.0)));
    assert_eq!(page.rig.session.take_invalidations(), []);
}

#[test]
fn the_work_of_following_does_not_grow_with_the_board() {
    let costs = [0, 5_000].map(|count| {
        let mut page = OverPage::new();
        page.rig.draw((0..count).map(|index| rect(&format!("other-{index}"), index, 2_000)));
        page.put("Save", Some((1.0, 1.0)));
        page.rig.session.take_invalidations();
        allocation_counter::measure(|| page.put("Save", Some((40.0, 500.0)))).bytes_total
    });
    assert_eq!(costs[0], costs[1]);
}

#[test]
fn a_proposal_is_shown_at_its_element_and_can_be_accepted_after_that_has_moved() {
    for permissions in [&BLIND[..], &SEEING] {
        let mut page = OverPage::new();
        page.rig.allow("ai", &[permissions, &["review"]].concat());
        let label = json!([{ "op": "update", "id": "b", "changes": { "label": "Mine" } }]);
        let batch = page.rig.batch(label);
        let call = page.rig.send("ai", "draw_apply_batch", batch);
        page.rig.run();
        page.put("Save", Some((40.0, 500.0)));
        let shown = page.board().to_shown(page.rig.session.proposal().unwrap().edit());
        let (_, extent) = page.board().extent(&shown).unwrap();
        assert_eq!(extent.origin(), Point::new(440.0, 700.0));
        page.rig.decide(true);
        assert_eq!(code(&page.rig.reply(call).unwrap()), "ok");
        let notice = page.rig.session.take_notice().unwrap();
        assert_eq!(notice.bounds.origin(), Point::new(440.0, 700.0));
    }
}

#[test]
fn warnings_go_by_where_the_client_sees_the_marks() {
    let mut page = OverPage::new();
    page.put("Save", Some((0.0, 400.0)));
    for (client, y, is_warned) in
        [("seeing", 630, true), ("seeing", 230, false), ("ai", 630, false), ("ai", 230, true)]
    {
        let batch = page.rig.batch_as(client, create([rect("new", 450, y)]));
        let warnings = page.rig.call_as(client, "draw_validate_batch", batch)["warnings"].take();
        let names_it = |it: &Value| it["ids"].as_array().unwrap().contains(&json!("b"));
        assert_eq!(warnings.as_array().unwrap().iter().any(names_it), is_warned, "{client} {y}");
    }
}

#[test]
fn marks_that_were_stored_with_drift_open_as_if_the_page_had_never_moved() {
    let mut unmoved = OverPage::on(Rig::new());
    unmoved.rig.draw([with(rect("a", 0, 0), "label", "Moved"), rect("b", 400, 200)]);
    unmoved.pin(&button("Save", Point::ZERO));
    unmoved.rig.draw([
        rect("still", 700, 0),
        arrow("plain", "a", "still"),
        bent("bent", "a", "b", "straight", json!([[300, -50]])),
        bent("elbow", "a", "b", "elbow", json!([[250, 30], [250, 230]])),
    ]);
    // A project file or a backup brings the same objects in a journal of today's format.
    let imported = inkgate_board::journal_of(&replay(DRIFTED, "Test").unwrap().project);
    for journal in [DRIFTED, &imported] {
        let mut rig = Rig::new();
        rig.set_journal(journal);
        rig.reload();
        let mut page = OverPage::on(rig);
        assert!(page.has_fitting_courses());
        assert!(!page.board().can_undo());
        assert_eq!(replayed(&mut page.rig), *page.rig.project());
        for page in [&mut page, &mut unmoved] {
            page.put("Save", Some((70.0, 90.0)));
        }
        assert_eq!(page.corner("a"), Point::new(70.0, 90.0));
        for client in ["ai", "seeing"] {
            let (read, expected) = (page.read(client), unmoved.read(client));
            assert!(is_close(&read, &expected), "{read}\n{expected}");
        }
    }
}

fn replayed(rig: &mut Rig) -> Project {
    replay(&rig.journal(), "Test").unwrap().project
}

#[derive(Clone, Debug)]
enum Action {
    Put(&'static str, Option<(f64, f64)>),
    Move(&'static str, (f64, f64)),
    Pin(&'static str, (f64, f64)),
    Copy(&'static str),
    Delete(&'static str),
    Untie(&'static str),
    Undo,
    Redo,
    Update(&'static str, &'static str, Value),
    ClientUndo(&'static str),
    Reload,
}

fn action() -> impl Strategy<Value = Action> {
    let id = || select(&["a", "b", "c", "still", "plain", "bent", "elbow"][..]);
    let (text, client) = (|| select(&["Save", "Keep"][..]), || select(&["ai", "seeing"][..]));
    let point = || (-500.0..500.0, -500.0..500.0);
    let changes = prop_oneof![
        point().prop_map(|(x, y)| json!({ "geometry": { "x": x, "y": y } })),
        point().prop_map(|at| json!({ "geometry": { "via": [at] } })),
        id().prop_map(|id| json!({ "geometry": { "to": { "id": id } } })),
        id().prop_map(|label| json!({ "label": label })),
        Just(json!({ "anchor": null })),
    ];
    prop_oneof![
        6 => (text(), prop::option::weighted(0.8, point())).prop_map(|(it, at)| Action::Put(it, at)),
        3 => (id(), point()).prop_map(|(id, by)| Action::Move(id, by)),
        2 => (text(), point()).prop_map(|(text, at)| Action::Pin(text, at)),
        1 => id().prop_map(Action::Copy),
        1 => id().prop_map(Action::Delete),
        1 => id().prop_map(Action::Untie),
        2 => Just(Action::Undo),
        1 => Just(Action::Redo),
        5 => (client(), id(), changes).prop_map(|(client, id, it)| Action::Update(client, id, it)),
        1 => client().prop_map(Action::ClientUndo),
        1 => Just(Action::Reload),
    ]
}

impl OverPage {
    fn take(&mut self, action: Action) {
        match action {
            Action::Put(text, at) => {
                let read = self.rig.state();
                let before = (self.rig.project().clone(), self.rig.journal());
                self.put(text, at);
                assert_eq!(self.rig.state(), read);
                assert!((self.rig.project().clone(), self.rig.journal()) == before);
            }
            Action::Move(id, by) => {
                let shown = self.board().view().get(&id.into());
                let is_shape = shown.is_some_and(|it| it.object.geometry.is_bindable());
                let before = is_shape.then(|| self.corner(id));
                self.change(id, |object| object.translate(by.into()));
                if let Some(before) = before {
                    assert!((self.corner(id) - before - Vec2::from(by)).length() < 1e-6);
                }
            }
            Action::Pin(text, at) => self.pin(&button(text, at)),
            Action::Copy(id) => self.rig.person(|board| {
                let original = board.objects().filter(|it| it.id.as_str() == id).cloned();
                let mut draft = board.draft();
                draft.insert_copies(board.page().id(), original.collect(), || board.new_id());
                board.commit(draft.finish()).unwrap();
            }),
            Action::Delete(id) => self.rig.edit(|draft, _| draft.remove(&id.into())),
            Action::Untie(id) => self.rig.person(|board| board.untie(&id.into())).unwrap(),
            Action::Undo => _ = self.rig.person(Board::undo).unwrap(),
            Action::Redo => _ = self.rig.person(Board::redo).unwrap(),
            Action::Update(client, id, changes) => {
                let reply = self.update(client, id, &changes);
                self.edits.extend(reply["operationId"].is_string().then_some((client, reply)));
            }
            Action::ClientUndo(client) => {
                if let Some(last) = self.edits.iter().rposition(|(author, _)| *author == client) {
                    let operation = self.edits.remove(last).1["operationId"].take();
                    self.rig.call_as(client, "canvas_undo", json!({ "operationId": operation }));
                }
            }
            Action::Reload => {
                self.rig.reload();
                self.rig.session.follow_elements(&self.tracker);
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn following_never_changes_the_stored_project_and_the_journal_replays_to_it(
        actions in prop::collection::vec(action(), 1..30),
    ) {
        let mut page = OverPage::new();
        for action in actions {
            page.take(action);
            prop_assert!(replayed(&mut page.rig) == *page.rig.project());
            prop_assert!(page.board().page().anchored().all(|it| it.presence() == Presence::InFlow));
            prop_assert!(page.has_fitting_courses());
        }
        // The overlay has kept up with every edit.
        page.rig.session.take_invalidations();
        page.rig.session.follow_elements(&page.tracker);
        prop_assert_eq!(page.rig.session.take_invalidations(), []);
    }
}
