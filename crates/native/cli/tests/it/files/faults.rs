//! No acknowledged edit is lost, and no half file is left.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::thread;
use std::time::Instant;

use serde_json::{Value, json};

use super::{Repository, assert_ok, assert_refused, creation, rect};
use crate::rig::{Browser, Client, Home};

#[test]
fn two_processes_that_write_one_file_lose_nothing() {
    let repository = Repository::new();
    let edit = |name: &str| {
        let mut client = repository.editing("new/a.inkgate");
        (0..15).for_each(|number| assert_ok(&client.create(&format!("{name}{number}"))));
    };
    thread::scope(|scope| {
        ["a", "b"].into_iter().for_each(|it| drop(scope.spawn(move || edit(it))));
    });
    assert_eq!(repository.ids("new/a.inkgate").len(), 30);
    assert_eq!(repository.names(), ["new", "new/a.inkgate"]);
}

#[test]
fn a_kill_at_any_moment_leaves_a_whole_file_with_every_acknowledged_edit() {
    const KILLS: u32 = 16;
    let repository = Repository::new();
    let mut acknowledged = Vec::new();
    for round in 0..KILLS {
        let mut client = repository.editing("a.inkgate");
        let (id, start) = (format!("kept{round}"), Instant::now());
        assert_ok(&client.create(&id));
        acknowledged.push(id);
        let duration = start.elapsed();
        client.call("draw_apply_batch", &creation(&format!("unanswered{round}")));
        thread::sleep(duration * round / KILLS);
        drop(client);
        let ids = repository.ids("a.inkgate");
        assert!(acknowledged.iter().all(|id| ids.contains(id)), "{ids:?}");
    }
    repository.editing("a.inkgate");
    assert_eq!(repository.names(), ["a.inkgate"]);
}

#[test]
fn a_write_that_finds_no_room_changes_nothing() {
    let repository = Repository::new();
    // A limit on the size of files fails a write half-way as a full disk does, and needs no root.
    let mut command = Command::new("/bin/sh");
    command.args([
        "-c",
        "trap '' XFSZ; ulimit -f 8; exec \"$0\" mcp",
        env!("CARGO_BIN_EXE_inkgate"),
    ]);
    command.env_clear().env("HOME", repository.home.join("")).current_dir(repository.path(""));
    let mut client = Client::with(&mut command, &json!({}));
    client.open("a.inkgate");
    assert_ok(&client.create("a"));
    let before = (client.state(), repository.text("a.inkgate"));

    let long = json!({ "at": [0, 0], "content": "0123456789\n".repeat(2_000), "requestId": "one" });
    for _ in 0..2 {
        assert_refused(&client.result("canvas_write", &long), "storage_failed", "too large");
    }
    assert_eq!((client.state(), repository.text("a.inkgate")), before);
    assert_ok(&client.create("b"));
    assert_eq!((repository.ids("a.inkgate").len(), repository.names().len()), (2, 1));
}

#[test]
fn a_read_only_folder_or_file_can_be_read_and_refuses_edits() {
    const NOBODY: u32 = 65_534;
    let repository = Repository::new();
    repository.editing("a.svg").create("a");
    let set_mode = |path, mode| {
        fs::set_permissions(repository.path(path), Permissions::from_mode(mode)).unwrap();
    };
    set_mode("a.svg", 0o444);
    assert_refused(&repository.editing("a.svg").create("b"), "storage_failed", "read-only");

    let mut command = repository.command(&[]);
    // Root may write anywhere, and nobody else may reach root's build.
    let is_root = repository.path("").metadata().unwrap().uid() == 0;
    if is_root {
        fs::copy(env!("CARGO_BIN_EXE_inkgate"), repository.home.join("inkgate")).unwrap();
        set_mode("../inkgate", 0o755);
        command = Command::new("/bin/sh");
        // Through a shell, since another test's child may have the copy open for a moment.
        let start = "for try in $(seq 100); do ../inkgate --version >/dev/null && break; sleep 0.1; \
            done; exec ../inkgate mcp";
        command.args(["-c", start]);
        command.env_clear().env("HOME", repository.home.join("")).current_dir(repository.path(""));
        command.uid(NOBODY).gid(NOBODY);
    }
    [("..", 0o755), ("a.svg", 0o666), ("", 0o555)]
        .into_iter()
        .for_each(|(path, mode)| set_mode(path, mode));
    let mut client = Client::with(&mut command, &json!({}));
    assert_ok(&client.open("a.svg"));
    assert_refused(&client.create("b"), "storage_failed", "denied");
    assert_refused(&client.export("new/b.svg", false), "storage_failed", "denied");
    assert_eq!(client.state()["editableIds"], json!(["a"]));
    set_mode("", 0o777);
    // Its owner may write it, or else its group, and the server is neither.
    set_mode("a.svg", if is_root { 0o644 } else { 0o464 });
    assert_refused(&client.create("b"), "storage_failed", "denied");
    set_mode("a.svg", 0o666);
    assert_ok(&client.create("c"));
    assert_eq!(repository.ids("a.svg"), ["a", "c"]);
}

#[test]
fn a_change_from_outside_is_seen_told_once_and_kept() {
    let repository = Repository::new();
    let mut client = repository.editing("a.inkgate");
    let made = client.create("a");
    repository.change("a.inkgate", |objects| objects.push(rect("theirs")));
    let mut stale = creation("b");
    stale["expectedRevision"] = made["revision"].clone();
    let refusal = client.result("draw_apply_batch", &stale);
    assert_refused(&refusal, "revision_conflict", "changedIds");
    assert_eq!(refusal["fileChanged"]["changedIds"], json!(["theirs"]));
    assert_eq!(client.create("b")["fileChanged"], Value::Null);
    assert_eq!(repository.ids("a.inkgate"), ["a", "theirs", "b"]);
}

#[test]
fn an_object_that_was_changed_from_outside_is_not_overwritten_unread() {
    let repository = Repository::new();
    let mut client = repository.editing("a.inkgate");
    client.create("a");
    repository.change("a.inkgate", |objects| objects[0]["opacity"] = 0.5.into());
    assert_refused(&client.update("a", &json!({ "opacity": 1 })), "revision_conflict", "Read them");
    client.state();
    assert_ok(&client.update("a", &json!({ "opacity": 1 })));
}

#[test]
fn a_checkout_that_takes_an_edit_back_is_told() {
    let repository = Repository::new();
    let mut client = repository.editing("a.svg");
    client.create("a");
    let committed = repository.text("a.svg");
    client.create("b");
    repository.write("a.svg", &committed);
    assert_eq!(client.create("c")["fileChanged"]["changedIds"], json!(["b"]));
    assert_eq!(repository.ids("a.svg"), ["a", "c"]);
}

#[test]
fn a_file_that_is_no_longer_the_board_is_not_written_over() {
    let repository = Repository::new();
    for file in ["a.svg", "a.inkgate"] {
        let mut client = repository.editing(file);
        client.create("a");
        let sound = repository.text(file);
        let conflict = sound.replacen('\n', "\n<<<<<<< HEAD\n=======\n>>>>>>> other\n", 1);
        for (text, cause) in
            [(&*conflict, "conflict markers"), (&sound[..sound.len() / 2], file), ("", file)]
        {
            repository.write(file, text);
            assert_refused(&client.create("b"), "invalid_input", cause);
            assert_eq!(repository.text(file), text);
        }
        repository.write(file, &conflict);
        assert_refused(&repository.client().open(file), "invalid_input", "conflict markers");
        fs::remove_file(repository.path(file)).unwrap();
        assert_refused(&client.create("b"), "invalid_input", "deleted");
        repository.write(file, &sound);
        assert_ok(&client.create("b"));
        assert_eq!(repository.ids(file), ["a", "b"]);
    }
}

#[test]
fn a_picture_that_another_program_has_changed_opens_as_an_import() {
    let repository = Repository::new();
    let mut client = repository.editing("a.svg");
    client.create("a");
    let changed = repository.text("a.svg").replace("</svg>", "<circle r=\"5\"/></svg>");
    repository.write("a.svg", &changed);
    assert_refused(&client.create("b"), "invalid_input", "file_open imports it");
    assert_eq!(client.open("a.svg")["file"], json!(repository.path("a.inkgate")));
    assert_ok(&client.create("b"));
    assert_eq!(repository.text("a.svg"), changed);
}

/// Keeps the server's work on files waiting, until it is dropped.
fn lock_folder(repository: &Repository) -> fs::File {
    let folder = fs::File::open(repository.path("")).unwrap();
    folder.lock().unwrap();
    folder
}

#[test]
fn a_change_from_outside_is_told_even_if_the_call_that_saw_it_was_cancelled() {
    let repository = Repository::new();
    let mut client = repository.client();
    let file = json!({ "canvasId": client.open("a.inkgate")["canvasId"] });
    client.create("a");
    repository.change("a.inkgate", |objects| objects.push(rect("theirs")));
    let let_it_work = |client: &mut Client| {
        (0..20).for_each(|_| assert_ok(&client.result("draw_describe", &json!({}))));
    };
    let lock = lock_folder(&repository);
    let cancelled = json!({ "requestId": client.call("draw_get_state", &file).last_id });
    let_it_work(&mut client);
    client.send(json!({ "method": "notifications/cancelled", "params": cancelled }));
    let_it_work(&mut client);
    lock.unlock().unwrap();
    assert_eq!(client.state()["fileChanged"]["changedIds"], json!(["theirs"]));
}

#[test]
fn a_call_that_may_be_for_a_browser_waits_for_no_work_on_files() {
    let repository = Repository::in_home(Home::set_up());
    let (mut browser, mut client) = (Browser::start(&repository.home), repository.client());
    browser.welcome(json!({ "canvases": ["board"] }));
    let file = client.open("a.inkgate")["canvasId"].take();
    let lock = lock_folder(&repository);
    client.call("draw_get_state", &json!({ "canvasId": file }));
    assert_eq!(client.state()["error"]["canvasIds"], json!([file, "board"]));
    lock.unlock().unwrap();
    assert_ok(&client.envelope());
}

#[test]
fn an_import_leaves_alone_a_file_that_took_its_name() {
    let repository = Repository::new();
    repository.write("flow.mmd", "graph TD\na");
    let mut client = repository.editing("flow.mmd");
    repository.editing("flow.inkgate").create("theirs");
    assert_refused(&client.create("mine"), "invalid_input", "new name");
    assert_eq!(client.open("flow.mmd")["file"], json!(repository.path("flow-2.inkgate")));
    assert_ok(&client.create("mine"));
    assert_eq!(repository.ids("flow.inkgate"), ["theirs"]);
}
