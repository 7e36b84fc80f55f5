//! Which project an app's `#/` routes show, where only the page can tell them apart.

use inkgate_access::TabId;
use inkgate_anchor::{PageSummary, PageText, Tracker};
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
        self.in_session(tab, |session| session.follow_elements(&tracker));
        self.run();
    }

    /// The address changes first, and the page follows.
    fn visit(&mut self, tab: TabId, rest: &str, texts: &[&str]) -> Vec<String> {
        self.route(tab, &format!("/page{rest}"));
        self.run();
        self.render(tab, texts);
        self.shown(tab)
    }

    /// The objects that have a place on the page under the board.
    fn present(&mut self, tab: TabId) -> Vec<String> {
        let objects = self.board(tab).session.board().unwrap().objects();
        objects.filter(|it| it.is_present()).map(|it| it.id.to_string()).collect()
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
