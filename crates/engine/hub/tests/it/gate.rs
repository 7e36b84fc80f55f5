//! Checks that matter only when a port is late, confused or not what it claims to be.

use std::time::Duration;

use inkgate_access::{Choice, GRACE, Lifetime, TabId, ToolAccess};
use inkgate_hub::{Badge, Event, FrameId, PortId, TabStatus};
use inkgate_protocol::board::{FromBoard, SaveFailure};
use inkgate_protocol::client::{FromClient, LinkId};
use inkgate_protocol::page::{FromPage, RunOutcome};
use inkgate_protocol::popup::FromPopup;
use serde_json::json;

use crate::world::{Client, NEW, OWN, World, creating, location, tool};

pub(crate) const SITE: &str = "https://a.test";

pub(crate) fn with_board() -> (World, Client, TabId) {
    let mut world = World::new();
    let (client, tab) = (world.start_client(), world.open_with_board("https://a.test/"));
    world.allow(client, tab, creating());
    (world, client, tab)
}

pub(crate) fn with_tool(access: ToolAccess) -> (World, Client, TabId) {
    let mut world = World::new();
    let (client, tab) =
        (world.start_client(), world.open_shared("https://a.test/", &[tool("pay")]));
    world.allow_tools(client, tab, access);
    (world, client, tab)
}

#[test]
fn a_tab_that_loads_out_of_sight_offers_nothing_and_soon_counts_as_gone() {
    let (mut world, client, tab) = with_tool(ToolAccess::Allow);
    world.go_out_of_sight(tab, TabStatus::Loading);
    world.tab(tab).hidden = true;
    world.add_frame(tab, FrameId(3), SITE, &[tool("pay")]);
    world.call(client, "page_tool_call", &json!({ "name": "pay" }));
    assert!(world.frame(tab, FrameId(3)).runs.is_empty() && world.badge == Badge::Live(1));
    world.wait(Duration::from_secs(3));
    assert_eq!(world.badge, Badge::Idle);
}

fn embed(world: &mut World, tab: TabId) -> PortId {
    world.connect("board", Some((tab, FrameId(7))), location(&format!("{OWN}/frame.html")))
}

#[test]
fn a_board_is_told_its_own_tabs_board_grants_and_no_others() {
    let (mut world, client, tab) = with_board();
    let other = world.open_shared("https://b.test/", &[tool("pay")]);
    world.in_toolbar(other, FromPopup::DrawOnPage);
    world.allow_tools(client, other, ToolAccess::Allow);
    assert_eq!([tab, other].map(|tab| world.board(tab).grants.len()), [1, 0]);
    world.in_toolbar(tab, FromPopup::StopAll);
    assert!(world.board(tab).grants.is_empty());
}

#[test]
fn a_frame_is_the_board_only_with_the_ticket_and_while_there_is_no_other() {
    let (mut world, client, tab) = with_board();
    let (silent, ticket) = (embed(&mut world, tab), world.board(tab).ticket.clone());
    world.send(Event::Board(silent, NEW.into()));
    let second = embed(&mut world, tab);
    world.send(Event::Board(second, FromBoard::Hello { ticket, load: None }.into()));
    assert_eq!(world.read(client, tab), "ok");

    let gone = world.board(tab).port;
    world.send(Event::Closed(gone));
    world.send(Event::Board(silent, FromBoard::Hello { ticket: None, load: None }.into()));
    assert_eq!(world.refused, [second, silent]);
}

#[test]
fn each_of_the_extensions_pages_counts_only_in_its_own_place() {
    let (inner, top) = (FrameId(7), FrameId::TOP);
    for (name, page, frame) in [
        ("board", "board.html", inner),
        ("popup", "popup.html", inner),
        ("board", "frame.html", top),
        ("page", "frame.html", inner),
    ] {
        let (mut world, _, tab) = with_board();
        let port = world.connect(name, Some((tab, frame)), location(&format!("{OWN}/{page}")));
        world.send(Event::Tick);
        assert_eq!(world.refused, [port], "{name} in {page}");
    }
}

#[test]
fn only_the_board_that_has_a_call_answers_it_or_puts_it_to_the_person() {
    let (mut world, client, tab) = with_board();
    let other = world.open_with_board("https://b.test/");
    let asked = world.call(client, "draw_get_state", &json!({}));
    let (call, _) = world.board(tab).calls[0];
    world.board_says(other, FromBoard::Reply { call, edited: None }, r#"{"ok":true}"#);
    world.board_says(other, FromBoard::Reviewing { call, proposal: call }, "");
    assert_eq!(world.outcome(asked), "waiting");
    world.board_replies(tab);
    assert_eq!(world.outcome(asked), "ok");
}

#[test]
fn an_edit_is_stored_in_the_granted_project_and_not_in_the_one_before() {
    let (mut world, client, tab) = with_board();
    let former = world.board(tab).project.clone();
    world.board_says(tab, NEW, "");
    world.allow(client, tab, creating());
    world.call(client, "draw_apply_batch", &json!({ "edit": "theirs" }));
    world.board(tab).project = former;
    world.board_edits(tab);
    assert!(!world.store.holds("theirs"));
}

#[test]
fn in_a_private_window_too_an_edit_after_stop_is_refused() {
    let mut world = World::new();
    let (client, tab) = (world.start_client(), world.open("https://a.test/"));
    world.tab(tab).private = true;
    world.in_toolbar(tab, FromPopup::DrawOnPage);
    world.allow(client, tab, creating());
    world.call(client, "draw_apply_batch", &json!({}));
    world.in_toolbar(tab, FromPopup::StopAll);
    world.board_edits(tab);
    assert_eq!(world.board(tab).saved, Some(Err(SaveFailure::Refused)));
}

#[test]
fn only_the_frame_that_runs_a_tool_answers_for_it_and_only_while_it_lives() {
    let (mut world, client, tab) = with_tool(ToolAccess::Allow);
    world.add_frame(tab, FrameId(3), "https://ads.test", &[]);
    let asked = world.call(client, "page_tool_call", &json!({ "name": "pay" }));
    let (call, _) = world.frame(tab, FrameId::TOP).runs[0];
    let ran = FromPage::Ran { call, outcome: RunOutcome::Returned };
    world.page_says(tab, FrameId(3), ran, "1".into());
    assert_eq!(world.outcome(asked), "waiting");
    world.reload(tab);
    assert_eq!(world.outcome(asked), "outcome_unknown");
}

#[test]
fn a_tool_is_offered_only_if_both_its_sites_are_shared_and_is_granted_for_one_site() {
    let (mut world, client, tab) = with_tool(ToolAccess::Allow);
    world.open_shared("https://b.test/", &[]);
    world.add_frame(tab, FrameId(3), "https://b.test", &[tool("pay")]);
    let call = world.call(client, "page_tool_call", &json!({ "name": "pay", "frameId": 3 }));
    assert_eq!(world.outcome(call), "permission_denied");

    let unshared = world.open_with_board("https://c.test/");
    world.add_frame(unshared, FrameId(4), SITE, &[tool("pay")]);
    for (tab, frame) in [(tab, FrameId(3)), (unshared, FrameId(4))] {
        world.page_says(tab, frame, FromPage::Forms, String::new());
    }
    assert!(world.overview(unshared).tab.unwrap().tools.is_empty());
    assert_eq!(world.forms, [FrameId(3)]);
}

#[test]
fn a_client_that_does_not_come_back_with_the_host_loses_its_grant() {
    let (mut world, client, tab) = with_board();
    world.allow(client, tab, Choice { lifetime: Lifetime::Tab, ..creating() });
    world.vanish(client);
    world.send(Event::HostClosed(None));
    world.wait(GRACE);
    assert_eq!(world.badge, Badge::Idle);
}

#[test]
fn a_connection_that_was_replaced_no_longer_speaks_for_its_client() {
    let (mut world, old, tab) = with_board();
    let (new, secret) = (Client::Local(LinkId(900)), format!("secret {}", old.link().0));
    let hello = FromClient::Hello { secret, name: old.name(), launcher: None, folder: None };
    world.send(new.says(hello, String::new()));
    world.call(old, "draw_get_state", &json!({}));
    assert!(world.board(tab).calls.is_empty());
    world.exit(old);
    assert_eq!(world.read(new, tab), "ok");
}

#[test]
fn only_a_local_client_with_a_grant_has_a_board_copied_for_a_file() {
    let (mut world, client, tab) = with_board();
    let (stranger, sidebar) = (world.start_client(), world.connect_sidebar());
    world.allow(sidebar, tab, creating());
    let input = json!({ "file": "a.svg" });
    for (caller, code) in [(stranger, "access_not_granted"), (sidebar, "invalid_input")] {
        assert_eq!(world.ask(caller, "file_export", &input)["error"]["code"], code);
    }
    let call = world.call(client, "file_export", &input);
    world.board_replies(tab);
    assert_eq!(world.outcome(call), "ok");
}
