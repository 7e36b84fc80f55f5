//! `request_access`, and the questions that it puts to the person.

use std::time::Duration;

use inkgate_access::{Choice, TabId};
use inkgate_hub::{Badge, Event};
use inkgate_protocol::CallId;

use inkgate_protocol::popup::{FromPopup, Prompt};
use serde_json::json;

use crate::world::{Client, NEW, World, creating, tool};

fn request(world: &mut World, client: Client) -> CallId {
    world.call(client, "request_access", &json!({ "permissions": ["create"] }))
}

/// The name of the client whose request a tab shows, and what it ticks.
fn asking(world: &mut World, tab: TabId) -> Option<(String, Choice)> {
    let overview = world.overview(tab);
    let Prompt::Access { client, choice, .. } = overview.prompt? else { return None };
    Some((overview.clients.into_iter().find(|it| it.id == client)?.name, choice))
}

fn deny(world: &mut World, client: Client, tab: TabId) {
    let client = world.id_of(client, tab);
    world.in_toolbar(tab, FromPopup::Deny { client });
}

#[test]
fn an_allow_after_the_call_has_stopped_waiting_still_counts() {
    let mut world = World::new();
    let (client, tab) = (world.start_client(), world.open_with_board("https://a.test/"));
    let first = request(&mut world, client);
    world.wait(Duration::from_secs(25));
    assert_eq!((world.outcome(first), world.badge), ("pending", Badge::Asking));
    assert!(!world.replies[&first].to_string().contains("a.test"));

    world.restart();
    assert_eq!(asking(&mut world, tab), Some((client.name(), creating())));
    world.allow(client, tab, creating());
    world.open("https://elsewhere.test/");
    let second = request(&mut world, client);
    assert_eq!(
        (world.outcome(second), &world.replies[&second]["origin"]),
        ("granted", &json!("https://a.test"))
    );
}

#[test]
fn requests_come_one_at_a_time_and_asking_again_changes_nothing() {
    let mut world = World::new();
    let tab = world.open_with_board("https://a.test/");
    let (first, second) = (world.start_client(), world.start_client());
    request(&mut world, first);
    request(&mut world, second);
    world.call(first, "request_access", &json!({ "permissions": ["editAll"], "open": "slides" }));
    assert_eq!((asking(&mut world, tab), world.tabs.len()), (Some((first.name(), creating())), 1));
    deny(&mut world, first, tab);
    assert_eq!(asking(&mut world, tab), Some((second.name(), creating())));
    world.exit(second);
    assert_eq!(asking(&mut world, tab), None);
}

#[test]
fn each_denial_doubles_the_pause() {
    let mut world = World::new();
    let (client, tab) = (world.start_client(), world.open_with_board("https://a.test/"));
    for pause in [30, 60, 120] {
        let call = request(&mut world, client);
        assert_eq!(world.outcome(call), "waiting");
        deny(&mut world, client, tab);
        assert_eq!(world.replies[&call]["retryAfterSeconds"], pause);
        world.wait(Duration::from_secs(pause - 1));
        let early = request(&mut world, client);
        assert_eq!(world.outcome(early), "denied");
        assert_eq!(asking(&mut world, tab), None);
        world.wait(Duration::from_secs(1));
    }
}

#[test]
fn with_nothing_to_ask_about_a_board_opens_once() {
    let mut world = World::new();
    let client = world.start_client();
    world.open("https://plain.test/");
    let slides = json!({ "permissions": ["create"], "open": "slides" });
    let call = world.call(client, "request_access", &slides);
    let tab = world.front.unwrap();
    world.allow(client, tab, creating());
    assert_eq!(json!(world.board(tab).project), world.replies[&call]["canvasId"]);
    assert_eq!(world.ask(client, "request_access", &slides)["status"], "granted");
    assert_eq!(world.tabs.len(), 2);
}

#[test]
fn a_grant_of_less_names_what_is_missing_and_the_way_to_it() {
    let mut world = World::new();
    let client = world.start_client();
    world.open("https://plain.test/");
    let asked = json!({ "permissions": ["create", "cells", "pageRead", "pageTools"] });
    let call = world.call(client, "request_access", &asked);
    world.allow(client, world.front.unwrap(), creating());
    assert_eq!(world.replies[&call]["missing"], json!(["cells", "pageRead", "pageTools"]));
    let message = world.replies[&call]["message"].as_str().unwrap();
    assert!(message.contains("Draw on this page") && message.contains("Share this site's tools"));
    let again = request(&mut world, client);
    assert_eq!((world.outcome(again), world.replies[&again].get("missing")), ("granted", None));
}

#[test]
fn a_client_with_one_board_can_ask_for_the_one_in_front() {
    let mut world = World::new();
    let (client, first) = (world.start_client(), world.open_with_board("https://a.test/"));
    world.allow(client, first, creating());
    let second = world.open_with_board("https://b.test/");
    request(&mut world, client);
    assert!(asking(&mut world, second).is_some());
}

#[test]
fn a_tab_with_no_board_asks_in_a_window_and_closing_that_denies() {
    let mut world = World::new();
    let (client, tab) =
        (world.start_client(), world.open_shared("https://a.test/", &[tool("find")]));
    let call = world.call(client, "request_access", &json!({ "permissions": ["pageTools"] }));
    let (&window, &about) = world.windows.first_key_value().unwrap();
    assert_eq!(about, tab);
    world.close(window);
    assert_eq!(world.outcome(call), "denied");
}

#[test]
fn an_allow_for_a_page_or_project_that_has_since_changed_grants_nothing() {
    let changes: [fn(&mut World, TabId); 2] = [World::reload, |world, tab| {
        world.board_says(tab, NEW, "");
    }];
    for change in changes {
        let mut world = World::new();
        let (client, tab) = (world.start_client(), world.open_with_board("https://a.test/"));
        let seen = world.decision(client, tab, creating());
        change(&mut world, tab);
        world.in_toolbar(tab, FromPopup::Decide(seen));
        assert_eq!(world.badge, Badge::Idle);
    }
}

#[test]
fn a_draft_that_is_handed_over_grants_nothing_and_cannot_be_changed_from_the_page() {
    let mut world = World::new();
    let (client, tab) = (world.start_client(), world.open_with_board("https://a.test/"));
    let ticket = world.board(tab).ticket.clone();
    let (popup, mut wider) = (world.framed_popup(tab, ticket), creating());
    wider.permissions.edit_all = true;
    for choice in [creating(), wider] {
        let draft = world.decision(client, tab, choice);
        world.send(Event::Popup(popup, FromPopup::HandOff(draft)));
    }
    assert_eq!((world.badge, world.windows.len()), (Badge::Idle, 1));
    assert_eq!(asking(&mut world, tab), Some((client.name(), creating())));
    world.allow(client, tab, creating());
    assert_eq!((world.badge, world.windows.len()), (Badge::Live(1), 0));
}

#[test]
fn a_popup_inside_a_page_cannot_share_the_site() {
    let mut world = World::new();
    let tab = world.open_with_board("https://a.test/");
    let ticket = world.board(tab).ticket.clone();
    let popup = world.framed_popup(tab, ticket);
    world.send(Event::Popup(popup, FromPopup::Share { on: true }));
    assert!(!world.overview(tab).tab.unwrap().shared);
}
