//! The `canvas_*` tools.

mod granted;
mod pages;
mod reading;
mod writing;

use inkgate_cells::TextFormat;
use inkgate_protocol::board::{ProjectKind, Storage};
use serde_json::{Value, json};

use crate::rig::Rig;

/// A freeform board on which the client "ai" may read and write all cells.
fn freeform() -> Rig {
    Rig::granting(&["cells:all"])
}

/// The same with slides: "page-1", which is active, and "page-2".
fn slides() -> Rig {
    let mut rig = Rig::of(ProjectKind::Slides, Storage::Stored);
    rig.edit(|draft, _| _ = draft.add_slide(None, None, 1));
    rig.allow("ai", &["cells:all"]);
    rig
}

impl Rig {
    fn write(&mut self, at: [i64; 2], content: &str) -> Value {
        self.call("canvas_write", json!({ "at": at, "content": content }))
    }

    fn undo(&mut self, edit: &Value) -> Value {
        self.call("canvas_undo", json!({ "operationId": edit["operationId"] }))
    }

    fn cells(&mut self) -> Value {
        self.call("canvas_read", json!({ "representation": "cells" }))["cells"].take()
    }

    /// The text of each page, from its first cell.
    fn texts(&self) -> Vec<String> {
        let pages = self.project().pages().iter();
        let texts = pages.map(|page| page.cells().to_text(TextFormat::Unicode, "").unwrap());
        texts.map(|text| text.trim_end().to_owned()).collect()
    }
}

/// These fields of a reply, in this order.
fn fields(reply: &Value, names: &[&str]) -> Value {
    names.iter().map(|name| reply[name].clone()).collect()
}
