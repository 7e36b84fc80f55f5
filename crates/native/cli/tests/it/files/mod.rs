//! `inkgate mcp` on files, with no browser unless a test starts one.

mod charts;
mod decks;
mod exports;
mod faults;
mod opening;
mod parity;
mod paths;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use inkgate_document::Project;
use inkgate_render::{Fonts, Placeholders};
use serde_json::{Value, json};

use crate::rig::{Client, Home};

/// A home with a folder `work`, in which servers start.
struct Repository {
    home: Home,
}

impl Repository {
    fn new() -> Self {
        Self::in_home(Home::new())
    }

    fn in_home(home: Home) -> Self {
        fs::create_dir(home.join("work")).unwrap();
        Self { home }
    }

    fn path(&self, path: &str) -> PathBuf {
        self.home.join("work").join(path)
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.home.command(&[&["mcp"], arguments].concat());
        command.current_dir(self.path(""));
        command
    }

    fn client(&self) -> Client {
        Client::with(&mut self.command(&[]), &json!({}))
    }

    /// A new process that has opened `file`.
    fn editing(&self, file: &str) -> Client {
        let mut client = self.client();
        assert_ok(&client.open(file));
        client
    }

    fn text(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    fn write(&self, file: &str, text: &str) {
        fs::write(self.path(file), text).unwrap();
    }

    /// The board in a file, which must be whole.
    fn project(&self, file: &str) -> Project {
        let (bytes, fonts) =
            (fs::read(self.path(file)).unwrap(), Fonts::bundled(Placeholders).unwrap());
        let imported = inkgate_interchange::import(file, &bytes, &fonts).unwrap();
        assert!(imported.format.is_ok(), "{file}: {:?}", imported.format);
        imported.project
    }

    fn ids(&self, file: &str) -> Vec<String> {
        self.project(file).first_page().objects().map(|it| it.id.to_string()).collect()
    }

    /// Edits a project file as JSON, as another program would.
    fn change(&self, file: &str, change: impl FnOnce(&mut Vec<Value>)) {
        let mut project: Value = serde_json::from_str(&self.text(file)).unwrap();
        change(project["pages"][0]["objects"].as_array_mut().unwrap());
        self.write(file, &format!("{project:#}"));
    }

    fn names(&self) -> Vec<String> {
        let entries = walkdir::WalkDir::new(self.path("")).sort_by_file_name().min_depth(1);
        let name = |path: PathBuf| path.strip_prefix(self.path("")).unwrap().display().to_string();
        entries.into_iter().map(|entry| name(entry.unwrap().into_path())).collect()
    }
}

impl Client {
    fn result(&mut self, tool: &str, arguments: &Value) -> Value {
        self.call(tool, arguments).envelope()
    }

    fn open(&mut self, file: &str) -> Value {
        self.result("file_open", &json!({ "file": file }))
    }

    fn export(&mut self, file: &str, overwrite: bool) -> Value {
        self.result("file_export", &json!({ "file": file, "overwrite": overwrite }))
    }

    fn state(&mut self) -> Value {
        self.result("draw_get_state", &json!({}))
    }

    fn create(&mut self, id: &str) -> Value {
        self.result("draw_apply_batch", &creation(id))
    }

    fn update(&mut self, id: &str, changes: &Value) -> Value {
        let operation = json!({ "op": "update", "id": id, "changes": changes });
        self.result("draw_apply_batch", &json!({ "operations": [operation] }))
    }
}

fn rect(id: &str) -> Value {
    json!({ "id": id, "type": "rect", "geometry": { "x": 0, "y": 0, "width": 90, "height": 50 } })
}

fn creation(id: &str) -> Value {
    json!({ "operations": [{ "op": "create", "object": rect(id) }] })
}

#[track_caller]
fn assert_ok(envelope: &Value) {
    assert_eq!(envelope["ok"], true, "{envelope}");
}

#[track_caller]
fn assert_refused(envelope: &Value, code: &str, words: &str) {
    let error = &envelope["error"];
    assert!(
        error["code"] == code && error["message"].as_str().unwrap().contains(words),
        "{envelope}"
    );
}
