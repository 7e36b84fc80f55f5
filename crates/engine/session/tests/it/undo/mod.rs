//! Taking back one edit with later ones on top, by the person in Activity and by `canvas_undo`.

mod arrows;
mod fields;
mod grants;
mod ids;
mod random;
mod slides;

use inkgate_board::Reverted;
use inkgate_document::{Connector, End, Geometry, Object, Shape};
use inkgate_protocol::activity::Operation;
use kurbo::Vec2;
use serde_json::{Value, json};

use crate::rig::{Rig, code};

/// Who takes an edit back.
#[derive(Clone, Copy, Debug, PartialEq)]
enum By {
    Person,
    Client,
}

const BOTH: [By; 2] = [By::Person, By::Client];
const EVERYTHING: [&str; 3] = ["create", "editAll", "cells:all"];

impl Rig {
    /// The edit that a reply tells of, while it can be undone.
    fn operation(&self, client: &str, reply: &Value) -> Option<Operation> {
        let mut all = self.session.board().unwrap().operations();
        let found = all.find(|(author, it)| author.0 == client && reply["revision"] == it.revision);
        found.map(|(_, operation)| operation.clone())
    }

    fn revert(&mut self, reply: &Value) -> Reverted {
        let operation = self.operation("ai", reply).unwrap();
        self.person(|board| board.revert(&[operation]))
    }

    fn client_undo(&mut self, client: &str, reply: &Value) -> Value {
        self.call_as(client, "canvas_undo", json!({ "operationId": reply["operationId"] }))
    }

    /// Returns whether all of the edit was taken back.
    fn take_back(&mut self, by: By, reply: &Value) -> bool {
        assert_eq!(code(reply), "ok", "{reply}");
        if by == By::Person {
            return self.revert(reply) == Reverted { any: true, kept: false, refusal: None };
        }
        let before = self.project().clone();
        let answer = self.client_undo("ai", reply);
        if code(&answer) != "ok" {
            assert_eq!((code(&answer), self.project()), ("operation_not_undoable", &before));
        }
        code(&answer) == "ok"
    }

    fn update(&mut self, id: &str, changes: Value) -> Value {
        let mut operation = json!({ "op": "update", "id": id });
        operation["changes"] = changes;
        self.apply(json!([operation]))
    }

    fn delete(&mut self, id: &str) -> Value {
        self.apply(json!([{ "op": "delete", "id": id }]))
    }

    /// The person changes an object.
    pub(crate) fn change(&mut self, id: &str, change: impl FnOnce(&mut Object)) {
        self.edit(|draft, _| draft.update(&id.into(), change));
    }

    fn drag(&mut self, id: &str, x: f64, y: f64) {
        self.change(id, |object| object.translate(Vec2::new(x, y)));
    }

    fn erase(&mut self, id: &str) {
        self.edit(|draft, _| draft.remove(&id.into()));
    }

    fn shape(&self, id: &str) -> &Shape {
        self.object(id).geometry.as_shape().unwrap()
    }

    fn connector(&self, id: &str) -> &Connector {
        self.object(id).geometry.as_connector().unwrap()
    }

    /// The ids that a connector's ends are bound to, with "" for a free one.
    fn ends(&self, id: &str) -> [&str; 2] {
        let Connector { from, to, .. } = self.connector(id);
        [from, to].map(|end| end.bound().map_or("", |id| id.as_str()))
    }
}

fn shape_mut(object: &mut Object) -> &mut Shape {
    object.geometry.as_shape_mut().unwrap()
}

fn point_at(object: &mut Object, shape: &str) {
    if let Geometry::Connector(connector) = &mut object.geometry {
        connector.to = End::Bound { id: shape.into() };
    }
}
