//! The person and two clients edit at random, and take back edits at random.
//!
//! Each edit gives a field a value that nothing has had before, so a field's last author is known.
//! `PROPTEST_CASES` sets how many sequences are tried, and `PROPTEST_RNG_SEED` which.

use std::collections::BTreeMap;

use inkgate_document::{Draft, Id, Object, Placed, Project};
use proptest::prelude::*;
use serde_json::{Value, json};

use super::EVERYTHING;
use crate::rig::{Rig, arrow, code, create, rect};

const SHAPES: [&str; 4] = ["a", "b", "c", "d"];
const ARROWS: [&str; 3] = ["x", "y", "z"];
/// "narrow" sees only what it has created.
const CLIENTS: [&str; 2] = ["ai", "narrow"];
const SHAPE_FIELDS: [&str; 6] = [
    "/label",
    "/opacity",
    "/style/strokeWidth",
    "/transform/rotation",
    "/geometry/text",
    "/geometry/x",
];
const ARROW_FIELDS: [&str; 4] = ["/label", "/geometry/text", "/geometry/to", "/geometry/via"];

#[derive(Clone, Debug)]
enum Action {
    Create(usize),
    Connect(usize, usize, usize),
    Delete(usize),
    /// Deletes a shape and creates its namesake.
    Replace(usize),
    Reorder(usize),
    SetShape(usize, usize),
    SetArrow(usize, usize, usize),
}

#[derive(Clone, Debug)]
enum Step {
    /// By a client or, with `None`, the person.
    Edit(Option<usize>, Vec<Action>),
    /// Counts back from the last edit, which its client takes back or the person does.
    Revert(usize, bool),
    Reload,
}

fn step() -> impl Strategy<Value = Step> {
    let (shape, line, any) = (0..SHAPES.len(), 0..ARROWS.len(), 0..SHAPES.len() + ARROWS.len());
    let action = prop_oneof![
        3 => shape.clone().prop_map(Action::Create),
        3 => (line.clone(), shape.clone(), shape.clone()).prop_map(|(a, b, c)| Action::Connect(a, b, c)),
        2 => any.clone().prop_map(Action::Delete),
        1 => shape.clone().prop_map(Action::Replace),
        1 => any.prop_map(Action::Reorder),
        5 => (shape.clone(), 0..SHAPE_FIELDS.len()).prop_map(|(a, b)| Action::SetShape(a, b)),
        3 => (line, 0..ARROW_FIELDS.len(), shape).prop_map(|(a, b, c)| Action::SetArrow(a, b, c)),
    ];
    let author = prop_oneof![2 => Just(None), 3 => Just(Some(0)), 2 => Just(Some(1))];
    prop_oneof![
        20 => (author, prop::collection::vec(action, 1..3)).prop_map(|(by, it)| Step::Edit(by, it)),
        8 => (0..5_usize, prop::bool::ANY).prop_map(|(back, by_person)| Step::Revert(back, by_person)),
        1 => Just(Step::Reload),
    ]
}

/// A client's edit that has not been taken back.
struct Made {
    client: &'static str,
    reply: Value,
    number: usize,
    before: Project,
}

struct World {
    rig: Rig,
    /// Counts the steps that changed the project.
    number: usize,
    /// Counts the values given out.
    values: usize,
    made: Vec<Made>,
    /// By serial and field, the edits that set it, and the value that each gave it.
    authors: BTreeMap<(u64, &'static str), Vec<(usize, Value)>>,
}

impl World {
    fn operations(&mut self, action: &Action) -> Vec<Value> {
        self.values += 1;
        let (value, id) = (self.values, |index| [&SHAPES[..], &ARROWS].concat()[index]);
        let new = |object| create([object])[0].take();
        let shape = |index: usize| new(rect(SHAPES[index], 200 * index as i32, value as i32));
        let set = |id: &str, field: &str, value: Value| {
            let changes = field
                .rsplit('/')
                .filter(|it| !it.is_empty())
                .fold(value, |inner, key| json!({ key: inner }));
            vec![json!({ "op": "update", "id": id, "changes": changes })]
        };
        let words = || json!(format!("{value}{}", " word".repeat(value % 9)));
        match *action {
            Action::Create(index) => vec![shape(index)],
            Action::Connect(line, from, to) => {
                let mut line = arrow(ARROWS[line], SHAPES[from], SHAPES[to]);
                line["geometry"]["route"] = ["straight", "elbow"][value % 2].into();
                vec![new(line)]
            }
            Action::Delete(index) => vec![json!({ "op": "delete", "id": id(index) })],
            Action::Replace(index) => {
                vec![json!({ "op": "delete", "id": id(index) }), shape(index)]
            }
            Action::Reorder(index) => {
                vec![json!({ "op": "reorder", "id": id(index), "to": "back" })]
            }
            Action::SetShape(index, field) => set(
                SHAPES[index],
                SHAPE_FIELDS[field],
                match SHAPE_FIELDS[field] {
                    "/label" | "/geometry/text" => words(),
                    "/opacity" => json!(value as f64 / 1024.0),
                    _ => json!(value as f64 + 0.5),
                },
            ),
            Action::SetArrow(index, field, to) => set(
                ARROWS[index],
                ARROW_FIELDS[field],
                match ARROW_FIELDS[field] {
                    "/geometry/to" => json!({ "id": SHAPES[to] }),
                    "/geometry/via" => json!([[value, 400]]),
                    _ => words(),
                },
            ),
        }
    }

    fn edit(&mut self, author: Option<usize>, actions: &[Action]) {
        let operations: Vec<_> = actions.iter().flat_map(|it| self.operations(it)).collect();
        let before = self.rig.project().clone();
        if let Some(client) = author.map(|index| CLIENTS[index]) {
            let reply = self.rig.apply_as(client, operations.into());
            if !reply["operationId"].is_string() {
                return;
            }
            self.made.push(Made { client, reply, number: self.number + 1, before: before.clone() });
        } else {
            self.rig.edit(|draft, _| operations.iter().for_each(|it| by_hand(draft, it)));
        }
        self.number += 1;
        for placed in placed(self.rig.project()) {
            let old = before.get(&placed.object.id).filter(|it| it.serial == placed.serial);
            // A connector's path also changes by following, which the other checks cover.
            for field in SHAPE_FIELDS.into_iter().chain(["/id"]) {
                let value = read(placed, field);
                if old.is_none_or(|old| read(old, field) != value) {
                    self.authors
                        .entry((placed.serial, field))
                        .or_default()
                        .push((self.number, value));
                }
            }
        }
    }

    fn revert(&mut self, back: usize, by_person: bool) {
        let Some(index) = self.made.len().checked_sub(back + 1) else { return };
        let (made, before) = (&self.made[index], self.rig.project().clone());
        let (is_undone, is_whole) = if by_person {
            let operation = self.rig.operation(made.client, &made.reply).unwrap();
            let outcome = self.rig.person(|board| board.revert(&[operation]));
            assert!(outcome.refusal.is_none() && (outcome.any || outcome.kept), "{outcome:?}");
            (outcome.any, !outcome.kept)
        } else {
            let answer = self.rig.client_undo(made.client, &made.reply);
            assert!(["ok", "operation_not_undoable"].contains(&code(&answer)), "{answer}");
            (code(&answer) == "ok", code(&answer) == "ok")
        };
        let after = self.rig.project();
        if made.number == self.number {
            assert!(is_whole, "nothing was on top");
            assert_eq!(*after, made.before);
        }
        if !is_undone {
            return assert_eq!(*after, before);
        }
        for old in placed(&before) {
            let new = after.get(&old.object.id).filter(|it| it.serial == old.serial);
            for field in SHAPE_FIELDS.into_iter().chain(["/id"]) {
                let (value, authors) = (read(old, field), &self.authors[&(old.serial, field)]);
                let author = authors.iter().rfind(|(_, it)| *it == value).unwrap().0;
                let is_kept = new.is_some_and(|new| read(new, field) == value);
                assert!(is_kept || author == made.number, "{field} of {} was lost", old.object.id);
                assert!(!(is_whole && is_kept && author == made.number), "{field} was not undone");
            }
            // An end comes free only if the edit had bound it, or the client cannot see it.
            let was = made.before.get(&old.object.id).filter(|it| it.serial == old.serial);
            for end in ["/geometry/from/id", "/geometry/to/id"] {
                let is_bound = |it: &Placed| read(it, end).is_string();
                let stays_bound =
                    (by_person || made.client == "ai") && is_bound(old) && was.is_none_or(is_bound);
                assert!(!stays_bound || new.is_none_or(is_bound), "{} came free", old.object.id);
            }
        }
        self.made.remove(index);
        self.number += 1;
    }

    /// Every connector is bound to shapes that are there, and all that is derived is up to date.
    fn check(&self) {
        let board = self.rig.session.board().unwrap();
        for Placed { object, .. } in placed(board.project()) {
            let find = |id: &Id| board.project().get(id).map(|it| &*it.object);
            assert!(object.bindings().all(|id| find(id).is_some()), "{} dangles", object.id);
            let mut renewed = Object::clone(object);
            renewed.fit_text(board.fonts());
            renewed.route(board.fonts(), find);
            assert_eq!(renewed, **object);
        }
    }
}

/// The person does what a client's operation would.
fn by_hand(draft: &mut Draft<'_>, operation: &Value) {
    let id = Id::from(operation["id"].as_str().unwrap_or_default());
    match operation["op"].as_str().unwrap() {
        "create" => {
            let object: Object = serde_json::from_value(operation["object"].clone()).unwrap();
            if draft.get(&object.id).is_none() {
                draft.insert(&"page-1".into(), object);
            }
        }
        "delete" => draft.remove(&id),
        "reorder" => draft.reorder(&id, inkgate_document::Order::Back, |_| true),
        _ => draft.update(&id, |object| {
            let mut json = json!(object);
            for (key, value) in operation["changes"].as_object().unwrap() {
                match value.as_object() {
                    Some(fields) => json[key].as_object_mut().unwrap().extend(fields.clone()),
                    None => json[key] = value.clone(),
                }
            }
            *object = serde_json::from_value(json).unwrap();
        }),
    }
}

fn placed(project: &Project) -> impl Iterator<Item = &Placed> {
    project.first_page().objects().filter_map(|object| project.get(&object.id))
}

fn read(placed: &Placed, field: &str) -> Value {
    json!(placed.object).pointer(field).cloned().unwrap_or_default()
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, ..Default::default() })]

    #[test]
    fn selective_undo_loses_no_later_work_and_leaves_no_arrow_dangling(
        steps in prop::collection::vec(step(), 10..60),
    ) {
        let mut rig = Rig::granting(&EVERYTHING);
        rig.allow("narrow", &["create"]);
        let (made, authors) = Default::default();
        let mut world = World { rig, number: 0, values: 0, made, authors };
        world.edit(None, &[Action::Create(0), Action::Create(1), Action::Connect(0, 0, 1)]);
        for step in &steps {
            match step {
                Step::Edit(author, actions) => world.edit(*author, actions),
                Step::Revert(back, by_person) => world.revert(*back, *by_person),
                Step::Reload => world.rig.reload(),
            }
            world.check();
        }
    }
}
