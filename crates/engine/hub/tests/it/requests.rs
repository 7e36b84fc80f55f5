//! `request_access`, and the questions that it puts to the person.

use std::time::Duration;

use inkgate_access::{CellAccess, Choice, TabId, ToolAccess};
use inkgate_hub::{Badge, Event, FrameId};
use inkgate_protocol::CallId;
use inkgate_protocol::board::{Coverage, FromBoard, HeldSelection, SelectionSize};
use inkgate_protocol::popup::{AccessPrompt, FromPopup, Prompt};
use serde_json::json;

use crate::world::{Client, NEW, World, creating, tool};

fn request(world: &mut World, client: Client) -> CallId {
    world.call(client, "request_access", &json!({ "permissions": ["create"] }))
}

/// The name of the client whose request a tab shows, and what it ticks.
fn asking(world: &mut World, tab: TabId) -> Option<(String, Choice)> {
    let overview = world.overview(tab);
    let Prompt::Access(AccessPrompt { client, consent, .. }) = overview.prompt? else {
        return None;
    };
    Some((overview.clients.into_iter().find(|it| it.id == client)?.name, consent.choice))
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
    let plain = world.open("https://plain.test/");
    world.tab(plain).hidden = true;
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

fn ask_for(world: &mut World, client: Client, permission: &str) -> String {
    let call = world.call(client, "request_access", &json!({ "permissions": [permission] }));
    world.outcome(call).to_owned()
}

#[test]
fn a_late_allow_of_less_answers_the_next_request_with_no_second_question() {
    let mut world = World::new();
    let (client, tab) = (world.start_client(), world.open_with_board("https://a.test/"));
    let asked = json!({ "permissions": ["create", "editAll"] });
    world.call(client, "request_access", &asked);
    world.wait(Duration::from_secs(25));
    world.allow(client, tab, creating());
    assert_eq!(world.ask(client, "request_access", &asked)["missing"], json!(["editAll"]));
}

#[test]
fn a_new_tool_is_announced_and_asked_for_and_one_that_was_left_off_is_not() {
    let mut world = World::new();
    let (client, tab) =
        (world.start_client(), world.open_shared("https://a.test/", &[tool("find"), tool("pay")]));
    let mut choice = world.all_tools(tab, ToolAccess::Allow);
    let pay = world.overview(tab).tab.unwrap().tools[1].key.clone();
    choice.tools.set(&pay, None);
    world.allow(client, tab, choice);
    assert_eq!(ask_for(&mut world, client, "pageTools"), "granted");

    world.set_tools(tab, FrameId::TOP, &[tool("pay"), tool("ship")]);
    let listed = world.ask(client, "page_tools_list", &json!({}));
    assert_eq!((&listed["tools"], &listed["toAskFor"]), (&json!([]), &json!(1)));
    assert_eq!(ask_for(&mut world, client, "pageTools"), "waiting");
    let ticked = asking(&mut world, tab).unwrap().1.tools.allowed;
    assert!(ticked.len() == 2 && !ticked.contains_key(&pay));
}

#[test]
fn a_tool_that_was_left_off_is_not_ticked_after_stop() {
    let mut world = World::new();
    let (client, tab) =
        (world.start_client(), world.open_shared("https://a.test/", &[tool("find"), tool("pay")]));
    let mut choice = world.all_tools(tab, ToolAccess::Ask);
    choice.tools.set(&world.overview(tab).tab.unwrap().tools[1].key, None);
    world.allow(client, tab, choice.clone());
    world.in_toolbar(tab, FromPopup::StopAll);
    ask_for(&mut world, client, "pageTools");
    assert_eq!(asking(&mut world, tab).unwrap().1, choice);
}

#[test]
fn a_request_for_the_selection_is_a_question_only_if_more_is_selected() {
    for (lacks_objects, outcome) in [(false, "granted"), (true, "waiting")] {
        let mut world = World::new();
        let (client, tab) = (world.start_client(), world.open_with_board("https://a.test/"));
        let mut choice = Choice::default();
        choice.permissions.edit_selected = true;
        world.allow(client, tab, choice);
        let held = HeldSelection { lacks_objects, ..HeldSelection::default() };
        let held = [(world.board(tab).grants[0].id.clone(), held)].into();
        world.board_says(tab, FromBoard::Coverage(Coverage { held, ..Coverage::default() }), "");
        assert_eq!(ask_for(&mut world, client, "editSelected"), outcome);
    }
}

#[test]
fn a_request_for_the_tools_of_an_unshared_site_is_asked_there_and_opens_no_board() {
    for is_hidden in [false, true] {
        let mut world = World::new();
        let (client, tab) = (world.start_client(), world.open("https://a.test/"));
        world.tab(tab).hidden = is_hidden;
        let call = world.call(client, "request_access", &json!({ "permissions": ["pageTools"] }));
        assert_eq!((world.tabs.len(), world.windows.values().next()), (1, Some(&tab)));
        // The toolbar button lets the extension see the address.
        world.tab(tab).hidden = false;
        world.in_toolbar(tab, FromPopup::Share { on: true });
        world.set_tools(tab, FrameId::TOP, &[tool("find")]);
        let ticked = asking(&mut world, tab).unwrap().1;
        world.allow(client, tab, ticked);
        assert_eq!(world.replies[&call]["permissions"], json!(["pageTools"]));
    }
}

#[test]
fn a_request_with_no_board_in_front_offers_the_recent_projects() {
    for stays_open in [false, true] {
        let mut world = World::new();
        let (client, earlier) = (world.start_client(), world.open_with_board("https://a.test/"));
        world.board_saves(earlier, None, "a line");
        let project = world.board(earlier).project.clone();
        if !stays_open {
            world.close(earlier);
        }
        world.open("https://plain.test/");
        let call = request(&mut world, client);
        let opened = world.front.unwrap();
        let prompt = world.overview(opened).request().unwrap().clone();
        assert_eq!(Vec::from_iter(prompt.recent.into_iter().map(|it| it.id)), project.as_slice());
        let choice = FromPopup::ChooseProject { client: prompt.client, project: project.clone() };
        world.in_toolbar(opened, choice);
        world.allow(client, if stays_open { earlier } else { opened }, creating());
        assert_eq!(world.replies[&call]["canvasId"], json!(project));
    }
}

#[test]
fn a_question_in_another_tab_shows_beside_a_live_grant() {
    let mut world = World::new();
    let (client, first) = (world.start_client(), world.open_with_board("https://a.test/"));
    world.allow(client, first, creating());
    let second = world.open_with_board("https://b.test/");
    request(&mut world, client);
    let waiting = world.overview(first).waiting;
    assert_eq!((waiting[0].tab, &waiting[0].client_name), (second, &client.name()));
    assert_eq!(world.badge, Badge::LiveAndAsking(1));
}

#[test]
fn a_late_allow_does_not_answer_for_a_tool_that_came_after_it() {
    let mut world = World::new();
    let (client, tab) =
        (world.start_client(), world.open_shared("https://a.test/", &[tool("find")]));
    ask_for(&mut world, client, "pageTools");
    world.wait(Duration::from_secs(25));
    world.allow_tools(client, tab, ToolAccess::Allow);
    world.set_tools(tab, FrameId::TOP, &[tool("find"), tool("pay")]);
    assert_eq!(ask_for(&mut world, client, "pageTools"), "waiting");
}

#[test]
fn a_client_with_one_sites_tools_can_ask_for_those_of_an_unshared_site_in_front() {
    let mut world = World::new();
    let (client, first) =
        (world.start_client(), world.open_shared("https://a.test/", &[tool("find")]));
    world.allow_tools(client, first, ToolAccess::Allow);
    let second = world.open("https://b.test/");
    assert_eq!(ask_for(&mut world, client, "pageTools"), "waiting");
    assert_eq!(world.windows.values().next(), Some(&second));
}

#[test]
fn a_request_for_cells_starts_on_the_selected_rectangle_if_there_is_one() {
    for (cells, expected) in [(None, CellAccess::All), (Some([4, 2]), CellAccess::Selected)] {
        let mut world = World::new();
        let (client, tab) = (world.start_client(), world.open_with_board("https://a.test/"));
        let selected = SelectionSize { objects: 0, cells };
        world.board_says(
            tab,
            FromBoard::Coverage(Coverage { selected, ..Coverage::default() }),
            "",
        );
        ask_for(&mut world, client, "cells");
        assert_eq!(asking(&mut world, tab).unwrap().1.permissions.cells, Some(expected));
    }
}

#[test]
fn during_a_pause_the_answer_does_not_tell_what_is_selected() {
    for lacks_objects in [false, true] {
        let mut world = World::new();
        let (client, tab) = (world.start_client(), world.open_with_board("https://a.test/"));
        let mut choice = Choice::default();
        choice.permissions.edit_selected = true;
        world.allow(client, tab, choice);
        request(&mut world, client);
        deny(&mut world, client, tab);
        let held = HeldSelection { lacks_objects, ..HeldSelection::default() };
        let held = [(world.board(tab).grants[0].id.clone(), held)].into();
        world.board_says(tab, FromBoard::Coverage(Coverage { held, ..Coverage::default() }), "");
        assert_eq!(ask_for(&mut world, client, "editSelected"), "denied");
    }
}

#[test]
fn a_grant_of_an_empty_selection_says_so() {
    for objects in [0, 2] {
        let mut world = World::new();
        let (client, tab) = (world.start_client(), world.open_with_board("https://a.test/"));
        let selected = SelectionSize { objects, cells: None };
        world.board_says(
            tab,
            FromBoard::Coverage(Coverage { selected, ..Coverage::default() }),
            "",
        );
        let call =
            world.call(client, "request_access", &json!({ "permissions": ["editSelected"] }));
        let ticked = asking(&mut world, tab).unwrap().1;
        world.allow(client, tab, ticked);
        assert_eq!(world.replies[&call]["message"].is_string(), objects == 0);
    }
}
