//! Generated calls of every board tool get the same answers on a file as on a board.

#[expect(dead_code, reason = "it serves the session's own tests too")]
#[path = "../../../../../engine/session/tests/it/rig.rs"]
mod board;

use std::collections::BTreeSet;

use inkgate_access::{BoardGrant, CapturedAt, ClientId};
use inkgate_catalogue::{Route, Tool};
use inkgate_document::{Keep, Project};
use inkgate_protocol::board::{ProjectKind, Storage, ToBoard};
use inkgate_protocol::{CallId, Frame};
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::{Value, json};

use self::board::Rig;
use super::Repository;

const CALLS: usize = 60;

struct Inputs {
    random: TestRng,
    /// The answer to the last edit.
    edited: Value,
}

impl Inputs {
    fn below(&mut self, bound: usize) -> usize {
        self.random.random_range(0..bound)
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    fn operation(&mut self) -> Value {
        let [id, other] = [(); 2].map(|()| self.pick(&["a", "b", "c"]));
        let (x, kind) = (self.below(400), self.pick(&["rect", "ellipse", "diamond"]));
        let geometry = json!({ "x": x, "y": 9, "width": 90, "height": 50, "text": "words" });
        let shape = json!({ "id": id, "type": kind, "geometry": geometry, "groupId": other });
        self.pick(&[
            json!({ "op": "create", "object": shape }),
            json!({ "op": "create", "object": shape }),
            json!({ "op": "create", "object": board::arrow(&format!("line-{x}"), id, other) }),
            json!({ "op": "update", "id": id, "changes": { "geometry": { "y": x }, "locked": x < 40 } }),
            json!({ "op": "reorder", "id": id, "to": "back" }),
            json!({ "op": "delete", "id": id }),
        ])
    }

    fn of(&mut self, tool: Tool) -> Value {
        let (at, size) = ([self.below(9), self.below(5)], [1 + self.below(9), 2]);
        let mermaid =
            ["graph LR\na --> b", "graph TD\na --> c & b", "sequenceDiagram\nA->>B: hi", "info"];
        let mut input = match tool {
            Tool::GetState => json!({ "offset": self.below(2) }),
            Tool::ValidateBatch | Tool::ApplyBatch => json!({ "operations": [self.operation()] }),
            Tool::GetPreview => {
                json!({ "view": self.pick(&["canvas", "selection"]), "maxSize": 48 })
            }
            Tool::DrawDiagram => json!({ "id": "one", "mermaid": self.pick(&mermaid) }),
            Tool::DrawSlides => json!({ "markdown": self.pick(&["# A\n***\nb", "# A"]) }),
            Tool::CanvasWrite => json!({ "at": at, "content": self.pick(&["words", "a\nb"]) }),
            Tool::CanvasRender => json!({ "at": at, "source": "**words**", "format": "markdown" }),
            Tool::CanvasErase => json!({ "at": at, "size": size }),
            Tool::CanvasFill => json!({ "at": at, "size": size, "style": { "bgColor": "red" } }),
            Tool::CanvasRead => json!({}),
            Tool::CanvasSearch => json!({ "query": "or" }),
            Tool::CanvasUndo => json!({ "operationId": self.edited["operationId"] }),
            Tool::CanvasManage => self.pick(&[
                json!({ "action": "list_pages" }),
                json!({ "action": "rename", "name": format!("Name {}", at[0]) }),
                json!({ "action": "create_page" }),
                json!({ "action": "duplicate_page" }),
                json!({ "action": "delete_page" }),
            ]),
            other => panic!("say what {} takes", other.name()),
        };
        match self.below(8) {
            0 => input["requestId"] = self.pick(&["one", "two"]).into(),
            1 => input["expectedRevision"] = self.edited["revision"].clone(),
            2 => input["pageId"] = "page-2".into(),
            _ => {}
        }
        input
    }
}

/// Makes the same calls on a file and on a board, and returns the tools that worked.
fn compare(file: &str, kind: ProjectKind, seed: u8) -> BTreeSet<&'static str> {
    let repository = Repository::new();
    if kind == ProjectKind::Slides {
        repository.write(file, &Project::slides("Test").to_file(Keep::ALL));
    }
    let (mut client, mut rig) = (repository.editing(file), Rig::of(kind, Storage::Stored));
    let state = client.state();
    rig.load(state["documentId"].as_str().unwrap(), 0, String::new());
    let permissions =
        json!({ "create": true, "editAll": true, "canvasRead": true, "cells": "all" });
    let grant = BoardGrant {
        id: serde_json::from_value(state["grant"]["id"].clone()).unwrap(),
        version: 1,
        captured_at: CapturedAt::default(),
        client: ClientId("inkgate-mcp".into()),
        client_name: "Tester".to_owned(),
        permissions: serde_json::from_value(permissions).unwrap(),
        is_fenced: false,
        shows_title: true,
        expires_at: None,
    };
    let tools = Tool::ALL.iter().copied().filter(|tool| tool.route() == Route::Board).cycle();
    let random = TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]);
    let (mut inputs, mut worked) = (Inputs { random, edited: Value::Null }, BTreeSet::new());
    for (number, tool) in (0..).zip(tools.take(CALLS)) {
        let tool = if inputs.below(3) == 0 { Tool::ApplyBatch } else { tool };
        let (call, input) = (CallId(number), inputs.of(tool));
        let message = ToBoard::Call { call, grant: grant.clone(), tool: tool.name().into() };
        rig.session.receive(Frame { message, body: input.to_string() });
        let mut expected = rig.reply(call).unwrap();
        if let Some(session) = expected.get_mut("sessionId") {
            session.clone_from(&state["sessionId"]);
        }
        let result = inkgate_mcp::tool_result(inkgate_protocol::to_json(&expected), "2025-11-25");
        let answer = client.call(tool.name(), &input).hear()["result"].take();
        assert_eq!(blocks(&answer), blocks(&result), "{file}, {}: {input}", tool.name());
        worked.extend((expected["ok"] == true).then(|| tool.name()));
        if expected["operationId"].is_string() {
            inputs.edited = expected;
        }
    }
    assert_eq!(repository.project(file).to_file(Keep::ALL), rig.project().to_file(Keep::ALL));
    worked
}

/// A result's pictures, and its JSON in any order of fields.
fn blocks(result: &Value) -> Vec<Value> {
    let read = |block: &Value| block["text"].as_str().and_then(|it| serde_json::from_str(it).ok());
    let blocks = result["content"].as_array().unwrap();
    blocks.iter().map(|block| read(block).unwrap_or_else(|| block.clone())).collect()
}

#[test]
fn every_tool_answers_on_a_file_as_on_a_board() {
    let runs = [
        ("Test.inkgate", ProjectKind::Freeform),
        ("Test.inkgate", ProjectKind::Slides),
        ("Test.svg", ProjectKind::Freeform),
    ];
    let worked =
        runs.into_iter().zip(0..).flat_map(|((file, kind), seed)| compare(file, kind, seed));
    let all = Tool::ALL.iter().filter(|it| it.route() == Route::Board).map(|tool| tool.name());
    assert_eq!(worked.collect::<BTreeSet<_>>(), all.collect());
}
