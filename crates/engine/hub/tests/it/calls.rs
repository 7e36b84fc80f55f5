//! Calls to a board, and what becomes of those in flight.

use std::time::Duration;

use inkgate_access::{Choice, GRACE, Lifetime, TabId};
use inkgate_hub::{Badge, Event, FrameId, TabInfo, TabStatus};
use inkgate_protocol::board::{FromBoard, ProjectKind, SaveFailure};
use inkgate_protocol::client::FromClient;
use inkgate_protocol::page::FromPage;
use inkgate_protocol::popup::FromPopup;
use inkgate_protocol::{CallId, MAX_BYTES_WITH_A_FILE, MAX_MESSAGE_BYTES};
use serde_json::json;

use crate::world::{Client, NEW, World, creating};

fn granted() -> (World, Client, TabId) {
    let mut world = World::new();
    let (client, tab) = (world.start_client(), world.open_with_board("https://a.test/"));
    world.allow(client, tab, creating());
    (world, client, tab)
}

fn edit(world: &mut World, client: Client) -> CallId {
    world.call(client, "draw_apply_batch", &json!({ "edit": "theirs" }))
}

#[test]
fn an_edit_that_arrives_after_stop_is_not_stored() {
    let (mut world, client, tab) = granted();
    let call = edit(&mut world, client);
    world.in_toolbar(tab, FromPopup::StopAll);
    world.board_edits(tab);
    assert_eq!(world.outcome(call), "access_not_granted");
    assert_eq!(world.board(tab).saved, Some(Err(SaveFailure::Refused)));
    assert!(!world.store.holds("theirs"));
}

#[test]
fn stop_shows_only_once_an_edit_under_way_has_landed() {
    let (mut world, client, tab) = granted();
    let (call, popup) = (edit(&mut world, client), world.toolbar(tab));
    world.store.held = true;
    world.board_edits(tab);
    world.send(Event::Popup(popup, FromPopup::StopAll));
    assert_eq!(world.outcome(call), "outcome_unknown");
    while !world.store.jobs.is_empty() {
        assert_eq!((world.overviews[&popup].grants.len(), world.badge), (1, Badge::Live(1)));
        let done = world.store.run_next().unwrap();
        world.send(done);
    }
    assert_eq!((world.overviews[&popup].grants.len(), world.badge), (0, Badge::Idle));
    world.restart();
    assert_eq!(world.read(client, tab), "access_not_granted");
}

#[test]
fn a_result_does_not_leave_under_a_grant_that_was_narrowed() {
    let (mut world, client, tab) = granted();
    let mut wider = creating();
    wider.permissions.canvas_read = true;
    world.allow(client, tab, wider);
    let call = world.call(client, "draw_get_state", &json!({}));
    world.allow(client, tab, creating());
    world.board_replies(tab);
    assert_eq!(world.outcome(call), "permission_denied");
}

#[test]
fn a_save_that_was_stored_before_a_restart_is_confirmed_when_it_comes_again() {
    let (mut world, client, tab) = granted();
    edit(&mut world, client);
    let (call, _) = world.board(tab).calls[0];
    world.board_edits(tab);
    world.restart();
    world.board(tab).sequence -= 1;
    world.board_saves(tab, Some(call), "again");
    assert_eq!(world.board(tab).saved, Some(Ok(())));
    world.board_saves(tab, Some(call), "again");
    assert_eq!(world.board(tab).saved, Some(Err(SaveFailure::Refused)));
    assert!(!world.store.holds("again"));
}

#[test]
fn a_switch_of_project_cancels_a_cell_write() {
    let (mut world, client, tab) = granted();
    let calls =
        ["canvas_render", "draw_get_state"].map(|tool| world.call(client, tool, &json!({})));
    world.board_says(tab, NEW, "");
    assert_eq!(calls.map(|call| world.outcome(call)), ["write_cancelled", "access_not_granted"]);
}

#[test]
fn calls_keep_an_outside_client_s_grant_alive_but_not_the_page_s() {
    let (mut world, client, tab) = granted();
    world.allow(Client::Page(tab), tab, creating());
    world.wait(Duration::from_mins(20));
    assert_eq!([world.read(client, tab), world.read(Client::Page(tab), tab)], ["ok", "ok"]);
    world.wait(Duration::from_mins(20));
    assert_eq!(
        [world.read(client, tab), world.read(Client::Page(tab), tab)],
        ["ok", "access_expired"]
    );
    world.wait(Duration::from_mins(30));
    assert_eq!(world.badge, Badge::Idle);
    assert_eq!(world.read(client, tab), "access_expired");
}

#[test]
fn a_client_that_does_not_come_back_after_a_restart_loses_its_grant() {
    let (mut world, client, tab) = granted();
    let stayer = world.start_client();
    world.allow(stayer, tab, Choice { lifetime: Lifetime::Tab, ..creating() });
    world.vanish(client);
    world.restart();
    assert_eq!(world.badge, Badge::Live(2));
    world.wait(GRACE);
    assert_eq!(world.badge, Badge::Live(1));
    world.wait(Duration::from_hours(100));
    assert_eq!(world.read(stayer, tab), "ok");
}

#[test]
fn a_host_that_dies_is_started_again_and_ends_nothing() {
    let (mut world, client, tab) = granted();
    world.send(Event::HostClosed(None));
    world.wait(GRACE * 2);
    assert_eq!(world.read(client, tab), "ok");
}

#[test]
fn a_call_waits_for_a_board_that_is_loading_but_not_for_ever() {
    let (mut world, client, tab) = granted();
    world.store.held = true;
    world.reload(tab);
    let early = edit(&mut world, client);
    world.wait(Duration::from_secs(10));
    let late = edit(&mut world, client);
    world.release_store();
    world.board_replies(tab);
    assert_eq!([world.outcome(early), world.outcome(late)], ["runtime_unavailable", "ok"]);
}

#[test]
fn a_frozen_tab_fails_its_calls_at_once() {
    let (mut world, client, tab) = granted();
    let call = edit(&mut world, client);
    world.send(Event::TabUpdated(TabInfo { status: TabStatus::Asleep, ..world.info(tab) }));
    let later = edit(&mut world, client);
    assert_eq!([world.outcome(call), world.outcome(later)], ["tab_unavailable"; 2]);
}

#[test]
fn a_flood_waits_in_the_hub_up_to_a_limit_and_holds_up_no_other_client() {
    let (mut world, client, tab) = granted();
    world.allow(Client::Page(tab), tab, creating());
    let flood: Vec<_> = (0..300).map(|_| edit(&mut world, Client::Page(tab))).collect();
    edit(&mut world, client);
    assert_eq!(world.board(tab).calls.len(), 3);
    world.in_toolbar(tab, FromPopup::StopAll);
    let count = |code| flood.iter().filter(|call| world.outcome(**call) == code).count();
    assert_eq!([count("access_not_granted"), count("limit_exceeded")], [256, 44]);
}

#[test]
fn arguments_have_sixteen_mebibytes_unless_they_may_hold_a_file() {
    let (mut world, local, tab) = granted();
    let page = Client::Page(tab);
    world.allow(page, tab, creating());
    for (client, tool, limit) in [
        (local, "draw_apply_batch", MAX_MESSAGE_BYTES),
        (page, "canvas_render", MAX_MESSAGE_BYTES),
        (local, "canvas_render", MAX_BYTES_WITH_A_FILE),
    ] {
        for (size, outcome) in
            [(limit + 1, "limit_exceeded"), (2 * limit, "limit_exceeded"), (limit, "waiting")]
        {
            let (call, tool, body) =
                (world.next_call(), tool.to_owned(), " ".repeat(size - 2) + "{}");
            match client {
                Client::Page(tab) => {
                    world.page_says(tab, FrameId::TOP, FromPage::Call { call, tool }, body);
                }
                _ => world
                    .send(client.says(FromClient::Call { call, tool, conversation: None }, body)),
            }
            assert_eq!(world.outcome(call), outcome);
        }
    }
}

#[test]
fn a_frame_inside_the_page_cannot_use_the_page_s_grant() {
    let (mut world, _, tab) = granted();
    world.allow(Client::Page(tab), tab, creating());
    world.add_frame(tab, FrameId(5), "https://a.test", &[]);
    let call = FromPage::Call { call: CallId(1), tool: "draw_get_state".into() };
    world.page_says(tab, FrameId(5), call, "{}".into());
    assert!(world.board(tab).calls.is_empty());
}

#[test]
fn a_page_can_neither_raise_a_prompt_nor_list_access() {
    let (mut world, _, tab) = granted();
    for tool in ["request_access", "list_access", "page_tools_list"] {
        let call = world.call(Client::Page(tab), tool, &json!({ "permissions": ["create"] }));
        assert_eq!(world.outcome(call), "invalid_input");
    }
}

#[test]
fn a_list_of_boards_names_only_those_whose_grant_shows_the_whole_project() {
    let (mut world, client, first) = granted();
    let (second, mut reading) = (world.open_with_board("https://b.test/"), creating());
    reading.permissions.canvas_read = true;
    world.allow(client, second, reading);
    for tab in [first, second] {
        world.board_says(
            tab,
            FromBoard::Title { name: "Plans".into(), kind: ProjectKind::Slides },
            "",
        );
    }
    let list = world.ask(client, "canvas_manage", &json!({ "action": "list" }));
    assert_eq!(
        [&list["canvases"][0]["name"], &list["canvases"][1]["name"]],
        [&json!(null), &json!("Plans")]
    );
}

#[test]
fn a_page_cannot_use_the_grant_of_its_own_site_in_another_tab() {
    let (mut world, _, tab) = granted();
    world.allow(Client::Page(tab), tab, creating());
    let neighbour = world.open_with_board("https://a.test/neighbour");
    assert_eq!(world.read(Client::Page(neighbour), tab), "access_not_granted");
}

#[test]
fn a_popup_shows_the_last_call_of_its_own_page_and_of_each_outside_client() {
    let mut world = World::new();
    let client = world.start_client();
    let [here, there] =
        ["https://a.test/1", "https://a.test/2"].map(|it| world.open_with_board(it));
    world.ask(Client::Page(here), "draw_describe", &json!({}));
    world.ask(Client::Page(there), "draw_get_state", &json!({}));
    world.ask(client, "canvas_read", &json!({}));
    world.ask(client, "list_access", &json!({}));
    let clients = world.overview(here).clients.into_iter();
    let tools: Vec<_> = clients.map(|it| it.last_call.unwrap().tool).collect();
    assert_eq!(tools, ["draw_describe", "list_access"]);
}

#[test]
fn a_hub_that_follows_a_failed_one_ends_all_access_for_good() {
    let (mut world, client, tab) = granted();
    world.restart();
    world.send(Event::Failed);
    world.restart();
    assert_eq!(world.read(client, tab), "access_not_granted");
}

#[test]
fn a_page_that_keeps_renaming_itself_causes_one_write() {
    let (mut world, _, tab) = granted();
    let writes = world.store.session_writes;
    for round in 0..100 {
        world
            .send(Event::TabUpdated(TabInfo { title: Some(round.to_string()), ..world.info(tab) }));
    }
    world.wait(Duration::from_secs(1));
    assert_eq!(world.store.session_writes, writes + 1);
}
