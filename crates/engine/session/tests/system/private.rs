//! A private window stores nothing, and loses nothing without asking.

use inkgate_access::TabId;
use inkgate_protocol::board::{FromBoard, Question};

use crate::person::PAGE;
use crate::system::System;

fn private_drawing() -> (System, TabId) {
    let mut system = System::new();
    let tab = system.open_in(PAGE, true);
    assert!(!system.board(tab).session.would_lose_work());
    system.draw(tab, "private");
    system.run();
    (system, tab)
}

#[test]
fn a_drawing_outlasts_reloads_routes_and_restarts_and_never_reaches_the_disk() {
    type Change = fn(&mut System, TabId);
    let changes: [Change; 4] = [
        System::reload,
        System::reload_frame,
        |system, tab| system.route(tab, "/other"),
        |system, tab| {
            system.restart(0);
            system.run();
            system.reload_frame(tab);
        },
    ];
    let (mut system, tab) = private_drawing();
    for change in changes {
        change(&mut system, tab);
        assert_eq!(system.shown(tab), ["private"]);
        assert!(system.board(tab).session.would_lose_work());
    }
    assert_eq!(system.database, Default::default());
    assert!(!format!("{:?}", system.kept).contains("rect"));
}

#[test]
fn leaving_asks_first_and_then_leaves_nothing_behind() {
    let (mut system, tab) = private_drawing();
    system.new_project(tab);
    assert_eq!(system.shown(tab), ["private"]);
    assert!(system.status(tab).must_confirm_leaving);
    system.in_session(tab, |session| session.confirm_leaving(true));
    assert!(system.shown(tab).is_empty());

    system.draw(tab, "next");
    system.send(tab, FromBoard::Close);
    system.run();
    system.in_session(tab, |session| session.confirm_leaving(true));
    system.run();
    system.draw_on_page(tab);
    assert!(system.shown(tab).is_empty());
}

#[test]
fn a_stored_project_opens_as_a_copy_and_nothing_can_be_added() {
    let mut system = System::new();
    let ordinary = system.open_page(PAGE);
    system.draw(ordinary, "stored");
    let (tab, project) = (system.open_in(PAGE, true), system.project_id(ordinary));
    let before = system.database.clone();
    system.open_project(tab, project, true);
    assert_eq!(system.shown(tab), ["stored"]);
    system.draw(tab, "private");
    let add = Question::Add {
        name: "Restored".into(),
        address: None,
        changed_at: None,
        pages: Vec::new(),
    };
    assert!(system.ask(tab, add).unwrap_err().contains("private window"));
    assert_eq!(system.database, before);
    assert!(system.draw(ordinary, "still its own"));
}
