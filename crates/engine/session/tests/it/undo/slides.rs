use std::collections::BTreeSet;

use inkgate_board::Board;
use inkgate_cells::CellRect;
use inkgate_document::{Page, PageId};
use inkgate_protocol::board::{ProjectKind, Storage};
use serde_json::{Value, json};

use super::{BOTH, By, EVERYTHING};
use crate::rig::{Rig, code, create, rect, with};

/// What happens between two steps of a test.
const INTERRUPTIONS: [fn(&mut Rig); 3] = [
    |_| {},
    Rig::reload,
    |rig| {
        let snapshot = rig.person(|board| board.snapshot());
        rig.set_journal(&snapshot);
        rig.reload();
    },
];

fn manage(rig: &mut Rig, action: &str, fields: Value) -> Value {
    rig.call("canvas_manage", with(fields, "action", action))
}

/// Two slides. The second, "page-2", has the object "old" and the cells "cells".
fn deck() -> Rig {
    let mut rig = Rig::of(ProjectKind::Slides, Storage::Stored);
    rig.allow("ai", &EVERYTHING);
    rig.call("canvas_write", json!({ "at": [0, 0], "content": "first" }));
    rig.edit(|draft, _| _ = draft.add_slide(None, None, 1));
    rig.edit(|draft, _| {
        draft.insert(&"page-2".into(), serde_json::from_value(rect("old", 0, 0)).unwrap());
    });
    rig.call("canvas_write", json!({ "at": [0, 0], "content": "cells", "pageId": "page-2" }));
    rig
}

fn contents(rig: &Rig) -> Vec<(&str, usize, String)> {
    let text = |page: &Page| page.cells().runs().map(|run| run.text).collect();
    let pages = rig.project().pages().iter();
    pages.map(|page| (page.id().as_str(), page.objects().len(), text(page))).collect()
}

#[test]
fn a_deleted_slide_comes_back_whole_beside_one_that_was_added_since() {
    for (by, interrupt) in BOTH.into_iter().flat_map(|by| INTERRUPTIONS.map(|it| (by, it))) {
        let mut rig = deck();
        let deletion = manage(&mut rig, "delete_page", json!({ "pageId": "page-2" }));
        interrupt(&mut rig);
        rig.edit(|draft, _| _ = draft.add_slide(None, None, 1));
        interrupt(&mut rig);
        assert!(rig.take_back(by, &deletion));
        let expected = [("page-1", 0, "first"), ("page-2", 1, "cells"), ("page-3", 0, "")];
        assert_eq!(contents(&rig), expected.map(|(id, objects, text)| (id, objects, text.into())));
    }
}

#[test]
fn a_grant_for_cells_of_a_deleted_slide_reaches_no_other_slide() {
    for interrupt in INTERRUPTIONS {
        let mut rig = deck();
        rig.person(|board| {
            board.go_to_page(&"page-2".into());
            board.select_cells(Some(CellRect::new(0, 0, 9, 2)));
        });
        rig.allow("narrow", &["cells:selected"]);
        manage(&mut rig, "delete_page", json!({ "pageId": "page-2" }));
        rig.person(Board::clear_history);
        interrupt(&mut rig);
        let copy =
            manage(&mut rig, "duplicate_page", json!({ "pageId": "page-1" }))["pageId"].take();
        rig.person(|board| board.go_to_page(&copy.as_str().unwrap().into()));
        for page in [json!("page-2"), copy] {
            let read = rig.call_as("narrow", "canvas_read", json!({ "pageId": page }));
            let write = json!({ "at": [0, 0], "content": "x", "pageId": page });
            let write = rig.call_as("narrow", "canvas_write", write);
            let is_refused = |it| ["page_not_found", "permission_denied"].contains(&code(it));
            assert!(is_refused(&read) && is_refused(&write), "{read} {write}");
        }
    }
}

#[test]
fn no_slide_and_no_copy_gets_an_id_that_was_undone() {
    let (mut rig, mut seen) = (deck(), BTreeSet::new());
    rig.update("old", json!({ "groupId": "group" }));
    for interrupt in INTERRUPTIONS.into_iter().cycle().take(6) {
        let copy = manage(&mut rig, "duplicate_page", json!({ "pageId": "page-2" }));
        let page = rig.project().page(&PageId::from(copy["pageId"].as_str().unwrap())).unwrap();
        let object = page.objects().next().unwrap();
        let ids = [page.id().as_str(), object.id.as_str(), object.groups[0].as_str()];
        assert!(ids.into_iter().all(|id| seen.insert(id.to_owned())));
        rig.person(|board| board.undo().unwrap());
        rig.person(Board::clear_history);
        interrupt(&mut rig);
    }
}

#[test]
fn a_copy_does_not_replace_an_object_that_has_the_id_it_would_get() {
    let copy = |rig: &mut Rig, id: &str| {
        rig.apply(create([with(rect(id, 0, 0), "locked", true)]));
        manage(rig, "duplicate_page", json!({ "pageId": "page-2" }));
        rig.project().pages()[2].objects().next().unwrap().id.to_string()
    };
    let (foreseen, mut rig) = (copy(&mut deck(), "any"), deck());
    assert_ne!(copy(&mut rig, &foreseen), foreseen);
    assert_eq!(rig.stack(), [foreseen]);
}

#[test]
fn a_slides_name_and_its_place_go_back_apart() {
    for by in BOTH {
        let mut rig = deck();
        let renamed =
            manage(&mut rig, "rename_page", json!({ "pageId": "page-2", "name": "Theirs" }));
        manage(&mut rig, "reorder_page", json!({ "pageId": "page-2", "index": 0 }));
        assert!(rig.take_back(by, &renamed));
        let first = rig.project().first_page();
        assert_eq!((first.id().as_str(), &*first.settings().name), ("page-2", "Slide 2"));
    }
}

#[test]
fn an_added_slide_stays_while_it_has_later_work() {
    let mut rig = deck();
    let copy = manage(&mut rig, "duplicate_page", json!({ "pageId": "page-2" }));
    rig.call("canvas_write", json!({ "at": [0, 3], "content": "later", "pageId": "page-3" }));
    assert!(!rig.take_back(By::Client, &copy) && !rig.take_back(By::Person, &copy));
    assert_eq!(contents(&rig)[2], ("page-3", 0, "later".into()));
}

#[test]
fn nothing_comes_back_to_a_slide_that_has_gone() {
    for by in BOTH {
        let mut rig = deck();
        let erase = json!({ "at": [0, 0], "size": [9, 1], "pageId": "page-2" });
        let edits = [rig.delete("old"), rig.call("canvas_erase", erase)];
        manage(&mut rig, "delete_page", json!({ "pageId": "page-2" }));
        rig.edit(|draft, _| _ = draft.add_slide(None, None, 1));
        assert!(edits.iter().all(|edit| !rig.take_back(by, edit)));
        assert_eq!(contents(&rig)[1], ("page-3", 0, String::new()));
    }
}

#[test]
fn a_name_goes_back_unless_someone_has_given_another() {
    let mut rig = deck();
    let names = ["One", "Two"].map(|name| manage(&mut rig, "rename", json!({ "name": name })));
    assert!(!rig.take_back(By::Client, &names[0]) && rig.take_back(By::Client, &names[1]));
    assert_eq!(rig.project().name(), "One");
    rig.person(|board| board.rename("Mine").unwrap());
    assert!(!rig.take_back(By::Client, &names[0]));
    assert_eq!(rig.project().name(), "Mine");
}
