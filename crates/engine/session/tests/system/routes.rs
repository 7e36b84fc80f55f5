//! Which project an app's `#/` routes show, where only the page can tell them apart.

use inkgate_access::TabId;
use inkgate_anchor::{PageSummary, PageText, Tracker};
use inkgate_board::{pages_in_journal, replay};
use inkgate_protocol::board::{FromBoard, Question};
use inkgate_protocol::{CallId, Frame};
use serde_json::json;

use crate::person::PAGE;
use crate::system::System;

const USERS: [&str; 3] = ["Users", "All who can sign in", "Imprint"];
const TEAMS: [&str; 3] = ["Teams", "Groups of users", "Imprint"];

impl System {
    /// The page shows these texts, of which the first is its heading.
    fn render(&mut self, tab: TabId, texts: &[&str]) {
        let texts = texts.iter().enumerate().map(|(at, words)| PageText {
            slot: format!("/p{at}"),
            words: (*words).to_owned(),
            is_heading: at == 0,
            at: (0.0, at as f64),
        });
        let route = self.tab(tab).location.route.clone();
        let has_anchor = !route.contains('#') || route.contains("#/section/");
        let page =
            PageSummary { route, has_anchor, texts: texts.collect(), ..PageSummary::default() };
        let mut tracker = Tracker::default();
        tracker.hear_page(page.into());
        // The first time may load another project, which then follows the page too.
        for _ in 0..2 {
            self.in_session(tab, |session| session.follow_elements(&tracker));
            self.run();
        }
    }

    /// The address changes first, and the page follows.
    fn visit(&mut self, tab: TabId, rest: &str, texts: &[&str]) -> Vec<String> {
        self.go(tab, &format!("/page{rest}"), texts)
    }

    fn go(&mut self, tab: TabId, route: &str, texts: &[&str]) -> Vec<String> {
        self.route(tab, route);
        self.run();
        self.render(tab, texts);
        self.shown(tab)
    }

    /// The objects that have a place on the page under the board.
    fn present(&mut self, tab: TabId) -> Vec<String> {
        let objects = self.board(tab).session.board().unwrap().objects();
        objects.filter(|it| it.is_present()).map(|it| it.id.to_string()).collect()
    }

    /// The person draws on the background.
    fn mark_background(&mut self, tab: TabId, id: &str) {
        assert!(self.draw(tab, id));
        self.pin(tab);
    }

    fn pin(&mut self, tab: TabId) {
        assert!(self.edit(tab, |board| {
            board.take_placement().inspect(|placement| board.pin(placement, &[])).is_some()
        }));
        self.run();
    }

    /// What shows on each of these pages, one after the other.
    fn present_at(&mut self, tab: TabId, pages: &[(&str, [&str; 3])]) -> Vec<String> {
        let visit = |(route, texts): &(&str, [&str; 3])| {
            self.go(tab, route, texts);
            self.present(tab).join(" ")
        };
        pages.iter().map(visit).collect()
    }

    fn client_draws(&mut self, id: &str) {
        let batch = self.batch(id);
        let call = self.call("draw_apply_batch", &batch);
        self.run();
        assert_eq!(self.replies[&call]["ok"], true);
    }
}

fn drawn_at(rest: &str) -> (System, TabId) {
    let mut system = System::new();
    let tab = system.open_page(&format!("{PAGE}{rest}"));
    system.render(tab, &USERS);
    assert!(system.draw(tab, "users"));
    system.run();
    (system, tab)
}

#[test]
fn each_page_of_an_app_has_a_project_of_its_own() {
    for (first, second) in [("", "#/teams"), ("#/users", "#/teams"), ("#/users", ""), ("", "?id=2")]
    {
        let (mut system, tab) = drawn_at(first);
        assert!(system.visit(tab, second, &TEAMS).is_empty(), "{first} {second}");
        assert!(!system.board(tab).session.board().unwrap().can_undo());
        assert!(system.draw(tab, "teams"));
        system.run();
        assert_eq!(system.visit(tab, first, &USERS), ["users"]);
        assert_eq!(system.visit(tab, second, &TEAMS), ["teams"]);
    }
}

#[test]
fn a_route_that_shows_the_same_page_keeps_the_project_loaded() {
    let (mut system, tab) = drawn_at("#/users");
    let loads = system.status(tab).loads;
    let opened = [&USERS[..], &["Ann's details"]].concat();
    assert_eq!(system.visit(tab, "#/users/ann", &opened), ["users"]);
    assert_eq!(system.status(tab).loads, loads);

    // What is drawn there is found there, whatever the page says by then.
    assert!(system.draw(tab, "ann"));
    system.run();
    assert!(system.visit(tab, "#/teams", &TEAMS).is_empty());
    assert_eq!(system.visit(tab, "#/users/ann", &["Ann"]), ["users", "ann"]);
}

#[test]
fn a_link_to_a_section_leads_to_the_page_s_project_once_the_page_has_loaded() {
    let (mut system, tab) = drawn_at("#/section/a");
    assert_eq!(Vec::from_iter(system.database.addresses.keys()), [PAGE]);
    assert_eq!(system.visit(tab, "#/section/b", &TEAMS), ["users"]);
    system.new_project(tab);
    system.run();
    system.render(tab, &TEAMS);
    assert!(system.draw(tab, "new"));
    system.run();
    assert_eq!(system.visit(tab, "", &USERS), ["new"]);

    let second = system.open_page(&format!("{PAGE}#/section/c"));
    assert!(system.shown(second).is_empty());
    system.render(second, &USERS);
    assert_eq!(system.shown(second), ["new"]);
}

#[test]
fn pages_that_show_no_text_are_told_apart_by_their_routes() {
    let mut system = System::new();
    let tab = system.open_page(&format!("{PAGE}#/one"));
    system.render(tab, &[]);
    assert!(system.draw(tab, "one"));
    system.run();
    assert!(system.visit(tab, "#/two", &[]).is_empty());
}

#[test]
fn a_client_s_objects_keep_to_their_pages_while_its_grant_holds_the_board_and_afterwards() {
    for (first, second) in [("#/users", "#/teams"), ("#inbox/1", "#sent/2"), ("?id=1", "?id=2")] {
        let mut system = System::new();
        let tab = system.open_page(&format!("{PAGE}{first}"));
        system.render(tab, &USERS);
        system.allow(tab, false);
        system.client_draws("users");
        system.visit(tab, second, &TEAMS);
        assert!(system.present(tab).is_empty(), "{second}");
        system.client_draws("teams");
        assert_eq!(system.present(tab), ["teams"]);

        let call = system.call("draw_get_state", &json!({}));
        system.run();
        assert!(!system.replies[&call].to_string().contains("anchor"));
        system.stop_all(tab);
        for (rest, texts, id) in [(first, USERS, "users"), (second, TEAMS, "teams")] {
            system.visit(tab, rest, &texts);
            assert_eq!(system.present(tab), [id], "{rest}");
        }
    }
}

#[test]
fn a_person_s_connector_hides_with_its_page() {
    let (mut system, tab) = drawn_at("#inbox/1");
    let ends = json!({ "from": { "id": "users" }, "to": { "x": 300, "y": 300 } });
    let arrow = json!({ "id": "arrow", "type": "connector", "geometry": ends });
    assert!(system.edit(tab, |board| {
        let mut draft = board.draft();
        draft.insert(board.page().id(), serde_json::from_value(arrow).unwrap());
        board.commit(draft.finish()).is_ok()
    }));
    assert!(system.present(tab).contains(&"arrow".to_owned()));
    system.visit(tab, "#sent/2", &TEAMS);
    assert!(!system.present(tab).contains(&"arrow".to_owned()));
}

/// A grant holds the board of `/page`, which has one mark.
fn held() -> (System, TabId) {
    let mut system = System::new();
    let tab = system.open_page(PAGE);
    system.render(tab, &USERS);
    system.mark_background(tab, "home");
    system.allow(tab, false);
    (system, tab)
}

#[test]
fn what_is_drawn_on_a_page_with_no_project_while_a_grant_holds_the_board_is_found_there() {
    for away in ["/other", "/other?id=2", "/other#/b", "/other#inbox/1", "/page#/b"] {
        let (mut system, tab) = held();
        system.go(tab, away, &TEAMS);
        system.client_draws("client");
        system.mark_background(tab, "person");
        system.stop_all(tab);
        let pages = [("/page", USERS), (away, TEAMS), ("/third", TEAMS)];
        assert_eq!(system.present_at(tab, &pages), ["home", "client person", ""], "{away}");

        let foreign = system.open_page(&format!("https://b.test{away}"));
        system.render(foreign, &TEAMS);
        assert!(system.shown(foreign).is_empty(), "{away}");
    }
}

#[test]
fn another_fragment_of_such_a_page_cannot_take_its_address_for_a_new_project() {
    let (mut system, tab) = held();
    system.go(tab, "/other#inbox/1", &TEAMS);
    system.mark_background(tab, "inbox");
    system.stop_all(tab);
    system.go(tab, "/other#sent/2", &["Sent"]);
    system.mark_background(tab, "sent");
    assert_eq!(
        system.present_at(tab, &[("/page", USERS), ("/other#inbox/1", TEAMS)]),
        ["home", "inbox"]
    );
}

#[test]
fn what_is_drawn_on_another_project_s_page_shows_with_the_board_that_has_it() {
    for away in ["/other", "/page#/b", "/page?id=2"] {
        let mut system = System::new();
        let tab = system.open_page(&format!("https://a.test{away}"));
        system.render(tab, &TEAMS);
        system.mark_background(tab, "own");
        system.go(tab, "/page", &USERS);
        system.mark_background(tab, "home");
        system.allow(tab, false);
        system.go(tab, away, &TEAMS);
        system.client_draws("client");
        system.mark_background(tab, "person");
        assert_eq!(system.present(tab), ["client", "person"], "{away}");
        system.go(tab, "/page", &USERS);
        system.mark_background(tab, "back");
        system.stop_all(tab);
        let pages = [(away, TEAMS), ("/page", USERS), ("/page#inbox/1", TEAMS)];
        let expected = ["own", "home client person back", "client person"];
        assert_eq!(system.present_at(tab, &pages), expected, "{away}");
    }
}

#[test]
fn a_mark_that_is_tied_again_on_another_path_is_found_there() {
    let (mut system, tab) = held();
    system.go(tab, "/other", &TEAMS);
    assert!(system.edit(tab, |board| board.place_again(&"home".into(), (9.0, 9.0).into()).is_ok()));
    system.pin(tab);
    system.stop_all(tab);
    assert_eq!(system.present_at(tab, &[("/page", USERS), ("/other", TEAMS)]), ["", "home"]);
}

#[test]
fn each_of_many_routes_keeps_its_marks_also_in_a_restored_or_imported_project() {
    let routes = Vec::from_iter((0..15).map(|at| (format!("/page#/{at}"), format!("Part {at}"))));
    let pages = Vec::from_iter(routes.iter().map(|(route, text)| (&**route, [&**text; 3])));
    let expected = Vec::from_iter((0..15).map(|at| format!("m{at}")));
    let (mut system, tab) = held();
    for ((route, texts), id) in pages.iter().zip(&expected) {
        system.go(tab, route, texts);
        system.mark_background(tab, id);
    }
    system.stop_all(tab);
    assert_eq!(system.present_at(tab, &pages), expected);
    let project = system.project_id(tab);
    let journal = system.journal(&project);

    let mut restored = System::new();
    let tab = restored.open_page("https://a.test/third");
    let question = Question::Add {
        name: "Restored".into(),
        address: Some(PAGE.into()),
        changed_at: None,
        pages: pages_in_journal(&journal),
    };
    let message = FromBoard::Ask { id: CallId(1), question };
    restored.send(tab, Frame { message, body: journal.clone() });
    restored.run();
    assert_eq!(restored.present_at(tab, &pages), expected);

    let mut imported = System::new();
    let tab = imported.open_page(PAGE);
    imported.in_session(tab, |session| session.import(journal));
    imported.run();
    assert_eq!(imported.present_at(tab, &pages), expected);
}

#[test]
fn a_stored_journal_s_marks_keep_to_their_pages() {
    let journal = include_str!("../fixtures/journal-3-pages.txt");
    assert!(replay(journal, "").unwrap().losses.is_empty());
    let mut system = System::new();
    let tab = system.open_page(PAGE);
    system.in_session(tab, |session| session.import(journal.to_owned()));
    system.run();
    let pages = [("/page", USERS), ("/page#inbox/1", TEAMS), ("/other", TEAMS)];
    assert_eq!(system.present_at(tab, &pages), ["home client person back", "client person", ""]);
}
