//! What each version stored. It must open, whole, in every later one.

use inkgate_board::replay;
use inkgate_document::{Keep, Project};
use inkgate_interchange::{BackedUp, BackupReader, Fingerprint};
use serde_json::{Value, json};

use crate::rig::{Rig, code, ids};

/// A snapshot with a client's grant, then a line of every kind.
const JOURNAL: &str = include_str!("../fixtures/journal-1.txt");
/// The same board, with a history and proposals. Its last two lines each end the history.
const JOURNAL_2: &str = include_str!("../fixtures/journal-2.txt");
/// Another board, with authors in its snapshot and a line of each kind that format 3 changed.
const JOURNAL_3: &str = include_str!("../fixtures/journal-3.txt");
/// The project of the format 2 file, whose marks have signals.
const JOURNAL_3_MARKS: &str = include_str!("../fixtures/journal-3-marks.txt");
/// A highlight, a resolved marker with its evidence, a mark in a row and one on the background.
const JOURNAL_3_NOTES: &str = include_str!("../fixtures/journal-3-notes.txt");
/// A diagram whose records name the process that drew it.
const JOURNAL_1_DIAGRAM: &str = include_str!("../fixtures/journal-1-diagram.txt");
/// The first journal's project, and one more.
const BACKUP: &str = include_str!("../fixtures/format-1.inkgate-backup");

fn backup_line(index: usize) -> Value {
    serde_json::from_str(BACKUP.lines().nth(index).unwrap()).unwrap()
}

/// A file's fields, and its project. Diagram records are now written in another form, so they are
/// compared only in the second.
fn contents(mut file: Value) -> (Value, Project) {
    let project = Project::from_file(&file.to_string()).unwrap();
    file["formatVersion"].take();
    for page in file["pages"].as_array_mut().unwrap() {
        let objects = page["objects"].as_array_mut().unwrap();
        objects.iter_mut().for_each(|it| drop(it.as_object_mut().unwrap().remove("drawn")));
    }
    (file, project)
}

/// The journal's board, with its grants as they were when it was written.
fn reopened() -> Rig {
    let mut rig = Rig::new();
    // The rig numbers its grants, and the journal's live ones are the second and the third.
    rig.allow("ai", &[]);
    rig.stop("ai");
    rig.allow("ai", &["editSelected", "create", "cells:all"]);
    rig.allow("careful", &["cells:selected", "review"]);
    rig.set_journal(JOURNAL);
    rig.reload();
    assert!(rig.journal().starts_with("inkgate journal 3\n"));
    // What is checked has been through the migration and back.
    rig.reload();
    rig
}

#[test]
fn a_journal_of_format_1_opens_with_its_whole_project() {
    let rig = reopened();
    let file: Value = serde_json::from_str(&rig.project().to_file(Keep::ALL)).unwrap();
    assert_eq!(contents(file), contents(backup_line(0)["project"].take()));
}

#[test]
fn a_journal_of_format_1_keeps_each_client_s_objects_revision_and_receipts() {
    let mut rig = reopened();
    let (journal, state) = (rig.journal(), rig.state());
    assert_eq!((&state["revision"], &state["contextRevision"]), (&json!(11), &json!(2)));
    assert_eq!((ids(&state).len(), &ids(&state)[..2]), (8, &["title", "own"][..]));
    let careful = rig.call_as("careful", "draw_get_state", "{}");
    assert_eq!(careful["grant"]["cells"], json!([0, 1, 20, 2]));

    let erase = json!({ "at": [0, 0], "size": [2, 1], "requestId": "in-a-line" });
    assert_eq!(rig.call("canvas_erase", erase)["operationId"], "op-9");
    for (client, request, answer) in [
        ("ai", "in-snapshot", "request_id_reused"),
        ("ai", "forgotten", "revision_conflict"),
        ("careful", "rejected", "review_rejected"),
    ] {
        let write = json!({ "at": [0, 2], "content": "no", "requestId": request });
        assert_eq!(code(&rig.call_as(client, "canvas_write", write)), answer);
    }
    assert_eq!(rig.journal(), journal);
}

#[test]
fn a_backup_of_format_1_opens_whole() {
    let reader = BackupReader::new("format-1.inkgate-backup", BACKUP.as_bytes()).unwrap();
    let projects: Vec<_> = reader.map(Result::unwrap).collect();
    let parts = |mut line: Value| {
        assert_eq!(line["changedAt"], Value::Null);
        (line["address"].take(), contents(line["project"].take()))
    };
    let written = projects.iter().map(|it| parts(serde_json::from_str(&it.to_line(2)).unwrap()));
    assert_eq!(Vec::from_iter(written), [0, 1].map(backup_line).map(parts));
    assert_eq!(projects[0].address.as_deref(), Some("https://a.test/app#/users"));
    assert_eq!((projects[0].project.object_count(), projects[0].project.unseen()), (17, Keep::ALL));
}

#[test]
fn what_is_sound_of_a_damaged_journal_comes_back_from_a_backup() {
    for journal in [JOURNAL.to_owned(), reopened().journal()] {
        for at in (0..journal.len()).step_by(293).filter(|at| journal.is_char_boundary(*at)) {
            let (head, tail) = journal.split_at(at);
            for damaged in [head.to_owned(), format!("{head}#{tail}"), format!("{head}\n{tail}")] {
                let project = replay(&damaged, "Listed").unwrap().project;
                // A stray character or newline can only be in one change, and may be in a picture.
                assert!(damaged.len() < journal.len() || project.object_count() >= 15, "{at}");
                let expected = Fingerprint::of(&project);
                let line = BackedUp { address: None, changed_at: None, project }.to_line(1);
                let restored = BackupReader::new("", line.as_bytes()).unwrap().next().unwrap();
                let restored = restored.unwrap_or_else(|problem| panic!("{at}: {problem}"));
                assert_eq!(Fingerprint::of(&restored.project), expected, "{at}");
            }
        }
    }
}

#[test]
fn a_journal_of_format_2_opens_with_its_history_and_its_proposals() {
    let lines: Vec<_> = JOURNAL_2.split_inclusive('\n').collect();
    let mut rig = reopened();
    let first = rig.project().clone();
    rig.set_journal(&lines[..lines.len() - 2].concat());
    rig.reload();
    assert_eq!((rig.project().name(), &*rig.object("undone").label), ("Renamed", "ab"));

    let two = json!({ "at": [0, 2], "content": "two" });
    assert_eq!(code(&rig.call_as("careful", "canvas_write", two)), "review_rejected");
    for _ in ["three", "four"] {
        rig.decide(false);
    }
    assert_eq!(rig.proposal, None);

    rig.person(|board| board.redo().unwrap());
    assert_eq!(rig.stack().last(), Some(&"last"));
    for _ in 0..7 {
        rig.person(|board| board.undo().unwrap());
    }
    assert!(!rig.person(|board| board.can_undo()));
    assert_eq!(rig.project().pages(), first.pages());
}

#[test]
fn a_journal_of_format_2_opens_with_its_history_cleared_and_an_edit_unfinished() {
    let replayed = replay(JOURNAL_2, "").unwrap();
    assert!(!replayed.losses.is_empty() && !replayed.losses.is_damaged());
    assert_eq!(replayed.project.object_count(), 19);
}

#[test]
fn a_diagram_of_format_1_is_updated_by_a_client_that_may_edit_all_of_it() {
    let mut rig = Rig::new();
    rig.set_journal(JOURNAL_1_DIAGRAM);
    rig.reload();
    let before = rig.stack().join(" ");
    // The board has long forgotten the client that drew it.
    for client in (0..20).map(|number| format!("ai@{number}")) {
        rig.allow(&client, &["create"]);
        rig.stop(&client);
    }
    rig.restart("ai", "ai", &["create", "editAll"]);
    for _ in 0..2 {
        let input = json!({ "id": "shop", "mermaid": "graph LR\nweb --> api --> db" });
        assert_eq!(rig.call("draw_diagram", input)["updated"], true);
        assert_eq!((rig.stack()[..3].join(" "), rig.stack().len()), (before.clone(), 5));
    }
}

#[test]
fn a_journal_of_format_3_opens_with_its_authors_free_places_and_what_was_read() {
    let mut rig = Rig::new();
    rig.allow("ai", &[]);
    rig.stop("ai");
    rig.allow("ai@2", &["create", "editSelected"]);
    rig.allow("careful", &["editAll", "review"]);
    rig.set_journal(JOURNAL_3);
    rig.reload();
    assert_eq!(rig.journal(), JOURNAL_3);
    assert_eq!((rig.coverage.drawn["ai"], rig.coverage.drawn_by_pages.len()), (5, 1));
    assert_eq!(rig.undone.len(), 1);

    let mut delete = |id| {
        let batch = json!({ "operations": [{ "op": "delete", "id": id }] });
        rig.call_as("ai@2", "draw_validate_batch", batch)["valid"] == true
    };
    assert_eq!([delete("read"), delete("unread")], [true, false]);
    let state = rig.call_as("ai@2", "draw_get_state", json!({ "ids": ["read"] }));
    assert_eq!(state["objects"][0]["groupId"], "g");
    assert_eq!(state["freePlace"], json!({ "x": 0, "y": 122, "width": 900, "height": 364 }));
    let diagram = json!({ "id": "d", "mermaid": "graph LR\na --> b" });
    assert_eq!(rig.call_as("ai@2", "draw_diagram", diagram)["updated"], true);
    rig.decide(true);
    assert_eq!(rig.project().name(), "Proposed");
}

#[test]
fn the_signals_of_a_format_3_journal_s_marks_are_kept() {
    let file = include_str!("../../../../model/document/tests/fixtures/format-2.inkgate");
    let replayed = replay(JOURNAL_3_MARKS, "").unwrap();
    assert!(replayed.losses.is_empty() && file.contains("signals"));
    assert_eq!(
        replayed.project.to_file(Keep::ALL),
        Project::from_file(file).unwrap().to_file(Keep::ALL)
    );
}

/// Whether `whole` has each of the values in `part`, at the same place.
fn has_all(whole: &Value, part: &Value) -> bool {
    match part {
        Value::Object(fields) => fields.iter().all(|(name, it)| has_all(&whole[name], it)),
        Value::Array(items) => items.iter().enumerate().all(|(at, it)| has_all(&whole[at], it)),
        Value::Number(number) => whole.as_f64() == number.as_f64(),
        _ => whole == part,
    }
}

#[test]
fn a_journal_of_format_3_opens_with_all_that_its_notes_hold() {
    let fields = "highlight quote passage signals labels transient position page side thread \
        resolved evidence picture source";
    for field in fields.split(' ') {
        assert!(JOURNAL_3_NOTES.contains(&format!("\"{field}\"")), "{field}");
    }
    let replayed = replay(JOURNAL_3_NOTES, "").unwrap();
    assert!(replayed.losses.is_empty());
    let file: Value = serde_json::from_str(&replayed.project.to_file(Keep::ALL)).unwrap();
    let lines = JOURNAL_3_NOTES.lines().filter_map(|line| line.split_once('\t'));
    let written = lines.flat_map(|(json, _)| {
        let line: Value = serde_json::from_str(json).unwrap();
        let changes = ["project", "edit"].iter().find_map(|kind| line[kind]["changes"].as_array());
        let objects = changes.into_iter().flatten().map(|it| it["put"]["object"].clone());
        Vec::from_iter(objects.filter(Value::is_object))
    });
    let written = Value::from_iter(written);
    assert_eq!((written.as_array().unwrap().len(), replayed.project.object_count()), (4, 4));
    assert!(has_all(&file["pages"][0]["objects"], &written));
    let picture = written[1]["geometry"]["evidence"]["picture"]["asset"].as_str().unwrap();
    assert_eq!(file["assets"][picture]["width"], 800);
}
