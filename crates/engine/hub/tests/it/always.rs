//! "Always allow", and what spares the person a second question.

use std::time::Duration;

use inkgate_access::{Choice, TabId, ToolAccess};
use inkgate_hub::{Badge, Event, FrameId};
use inkgate_protocol::CallId;
use inkgate_protocol::board::{FromBoard, Question};
use inkgate_protocol::popup::{CallStage, Decision, FromPopup, Prompt};
use serde_json::json;

use crate::world::{Client, NEW, World, always, creating, tool};

const TOP: FrameId = FrameId::TOP;

fn request(world: &mut World, client: Client, permissions: &[&str]) -> String {
    let call = world.call(client, "request_access", &json!({ "permissions": permissions }));
    world.outcome(call).to_owned()
}

fn restart(world: &mut World, client: Client) {
    world.exit(client);
    world.send(client.hello());
}

fn run(world: &mut World, client: Client, name: &str) -> CallId {
    world.call(client, "page_tool_call", &json!({ "name": name }))
}

/// A restarted client that is always allowed to create on a saved board in a tab of its own.
fn remembered_board() -> (World, Client, TabId) {
    let mut world = World::new();
    let client = world.start_client();
    request(&mut world, client, &["create", "canvasRead"]);
    let tab = world.front.unwrap();
    world.board_saves(tab, None, "a line");
    world.allow(client, tab, always(creating()));
    restart(&mut world, client);
    (world, client, tab)
}

#[test]
fn a_restarted_client_goes_on_with_its_board_in_front_or_behind_another_page() {
    let (mut world, client, tab) = remembered_board();
    assert_eq!(world.read(client, tab), "ok");
    restart(&mut world, client);
    world.open("https://elsewhere.test/");
    assert_eq!(world.read(client, tab), "ok");
    let stranger = world.start_client();
    assert_eq!(world.read(stranger, tab), "access_not_granted");
}

#[test]
fn what_was_left_off_is_not_asked_for_at_each_start_but_can_be_asked_for() {
    for reads_first in [false, true] {
        let (mut world, client, tab) = remembered_board();
        assert!(!reads_first || world.read(client, tab) == "ok");
        assert_eq!(request(&mut world, client, &["create", "canvasRead"]), "granted");
        assert_eq!(request(&mut world, client, &["canvasRead"]), "waiting");
    }
}

#[test]
fn a_shared_site_in_front_gets_a_board_only_for_a_request_about_the_page() {
    for (permissions, outcome) in
        [(&["create"][..], "granted"), (&["create", "pageRead"], "waiting")]
    {
        let (mut world, client, _) = remembered_board();
        let site = world.open_shared("https://a.test/", &[tool("find")]);
        assert_eq!(request(&mut world, client, permissions), outcome);
        assert_eq!(world.overview(site).tab.unwrap().board, outcome == "waiting");
    }
}

#[test]
fn a_stop_that_the_disk_refuses_outlasts_the_background_and_is_stored_later() {
    let (mut world, client, tab) = remembered_board();
    world.store.refuses_memory = true;
    world.in_toolbar(tab, FromPopup::StopAll);
    world.restart();
    restart(&mut world, client);
    assert_eq!(world.read(client, tab), "access_not_granted");
    assert!(world.overview(tab).is_memory_unstored);
    world.store.refuses_memory = false;
    world.wait(Duration::from_secs(5));
    assert!(!world.overview(tab).is_memory_unstored);
    assert!(world.store.kept.memory.unwrap().contains(r#""stopped":true"#));
}

#[test]
fn all_tools_that_are_always_allowed_reach_a_tab_with_an_earlier_grant() {
    let mut world = World::new();
    let (client, first) =
        (world.start_client(), world.open_shared("https://a.test/", &[tool("find")]));
    world.allow_tools(client, first, ToolAccess::Allow);
    let second = world.open_shared("https://a.test/other", &[]);
    let mut choice = Choice::default();
    choice.tools.all = Some(ToolAccess::Allow);
    world.allow(client, second, always(choice));
    world.front = Some(first);
    world.set_tools(first, TOP, &[tool("find"), tool("pay")]);
    run(&mut world, client, "pay");
    assert_eq!(world.frame(first, TOP).runs.len(), 1);
}

#[test]
fn a_request_opens_the_remembered_project_again_after_a_restart_of_the_browser() {
    let (mut world, client, tab) = remembered_board();
    let project = world.board(tab).project.clone();
    world.close(tab);
    world.reload_extension();
    world.send(client.hello());
    let answer = world.ask(client, "request_access", &json!({ "permissions": ["create"] }));
    assert_eq!((&answer["status"], &answer["canvasId"]), (&json!("granted"), &json!(project)));
}

#[test]
fn a_new_another_or_deleted_project_still_asks() {
    let changes: [fn(&mut World, TabId); 3] = [
        |world, tab| world.board_says(tab, NEW, ""),
        |world, _| _ = world.open_with_board("https://other.test/"),
        |world, tab| {
            let question = Question::Delete(world.board(tab).project.clone().unwrap());
            world.board_says(tab, FromBoard::Ask { id: CallId(1), question }, "");
            assert!(world.overview(tab).remembered.is_empty());
        },
    ];
    for change in changes {
        let (mut world, client, tab) = remembered_board();
        change(&mut world, tab);
        assert_eq!(world.read(client, tab), "access_not_granted");
        assert_eq!(request(&mut world, client, &["create"]), "waiting");
    }
}

#[test]
fn stop_suspends_every_choice_of_the_client_across_restarts_until_the_next_allow() {
    let (mut world, client, tab) = remembered_board();
    let other = world.open_with_board("https://other.test/");
    world.allow(client, other, creating());
    let grant = world.overview(tab).grants[0].id.clone();
    world.in_toolbar(tab, FromPopup::Stop { grant });
    world.restart();
    restart(&mut world, client);
    world.front = Some(tab);
    assert_eq!(world.read(client, tab), "access_not_granted");
    assert_eq!(request(&mut world, client, &["create"]), "waiting");
    let consent = world.overview(tab).request().unwrap().consent.clone();
    world.allow(client, tab, consent);
    restart(&mut world, client);
    assert_eq!(world.read(client, tab), "ok");
}

#[test]
fn nothing_is_remembered_for_this_page_or_in_a_private_window() {
    let mut world = World::new();
    let (client, tab) = (world.start_client(), world.open_with_board("https://a.test/"));
    world.allow(Client::Page(tab), tab, always(creating()));
    let private = world.open("https://a.test/");
    world.tab(private).private = true;
    world.in_toolbar(private, FromPopup::DrawOnPage);
    world.allow(client, private, always(creating()));
    assert_eq!((world.overview(tab).remembered, world.badge), (Vec::new(), Badge::Live(2)));
}

#[test]
fn a_projects_choice_shows_no_other_sites_page() {
    let mut world = World::new();
    let (client, tab) = (world.start_client(), world.open_with_board("https://a.test/"));
    let mut seeing = creating();
    seeing.permissions.page_read = true;
    world.board_saves(tab, None, "a line");
    world.allow(client, tab, always(seeing));
    let project = world.board(tab).project.clone().unwrap();
    world.close(tab);
    let bank = world.open_with_board("https://bank.test/");
    world.board_says(bank, FromBoard::Open { project, take_over: false }, "");
    assert_eq!(world.read(client, bank), "ok");
    assert_eq!(world.overview(bank).grants[0].choice, creating());
}

#[test]
fn remembered_tools_join_a_board_grant_and_the_tools_of_another_site() {
    let mut world = World::new();
    let (client, first) =
        (world.start_client(), world.open_shared("https://a.test/", &[tool("find")]));
    let choice = world.all_tools(first, ToolAccess::Allow);
    world.in_toolbar(first, FromPopup::DrawOnPage);
    world.allow(client, first, always(Choice { tools: choice.tools, ..creating() }));
    restart(&mut world, client);
    assert_eq!(world.read(client, first), "ok");
    let second = world.open_shared("https://b.test/", &[tool("pay")]);
    world.allow_tools(client, second, ToolAccess::Allow);
    world.front = Some(first);
    run(&mut world, client, "find");
    assert_eq!(world.frame(first, TOP).runs.len(), 1);
    assert_eq!(world.read(client, first), "ok");
}

#[test]
fn all_tools_covers_new_ones_of_the_site_and_none_of_another_origins_frame() {
    let mut world = World::new();
    world.open_shared("https://guest.test/", &[]);
    let (client, tab) = (world.start_client(), world.open_shared("https://a.test/", &[]));
    let mut choice = Choice::default();
    choice.tools.all = Some(ToolAccess::Allow);
    world.allow(client, tab, choice);
    world.navigate(tab, "https://a.test/cart");
    let early = run(&mut world, client, "pay");
    world.set_tools(tab, TOP, &[tool("pay")]);
    world.tool_returns(tab, TOP, "1");
    world.add_frame(tab, FrameId(3), "https://guest.test", &[tool("track")]);
    let foreign = run(&mut world, client, "track");
    world.wait(Duration::from_secs(3));
    assert_eq!([early, foreign].map(|call| world.outcome(call)), ["ok", "permission_denied"]);
}

#[test]
fn dont_ask_again_runs_the_waiting_calls_and_holds_after_a_restart_if_remembered() {
    let mut world = World::new();
    let (client, tab) =
        (world.start_client(), world.open_shared("https://a.test/", &[tool("pay"), tool("ship")]));
    let choice = world.all_tools(tab, ToolAccess::Ask);
    world.allow(client, tab, always(choice));
    for name in ["pay", "pay", "ship"] {
        run(&mut world, client, name);
    }
    let Some(Prompt::Call { call, .. }) = world.overview(tab).prompt else { panic!("no question") };
    world.in_toolbar(tab, FromPopup::Decide(Decision::StopAsking { call }));
    assert_eq!(world.frame(tab, TOP).runs.len(), 2);
    restart(&mut world, client);
    for name in ["pay", "ship"] {
        run(&mut world, client, name);
    }
    assert_eq!(world.frame(tab, TOP).runs.len(), 3);
}

#[test]
fn a_late_yes_says_that_nothing_has_run_until_the_call_comes_again() {
    let mut world = World::new();
    let (client, tab) =
        (world.start_client(), world.open_shared("https://a.test/", &[tool("pay")]));
    world.allow_tools(client, tab, ToolAccess::Ask);
    let question = |world: &mut World| match world.overview(tab).prompt {
        Some(Prompt::Call { call, stage, .. }) => Some((call, stage)),
        _ => None,
    };
    run(&mut world, client, "pay");
    let (call, stage) = question(&mut world).unwrap();
    assert_eq!(stage, CallStage::Awaited);
    world.wait(Duration::from_secs(25));
    assert_eq!(question(&mut world), Some((call, CallStage::Abandoned)));
    world.in_toolbar(tab, FromPopup::Decide(Decision::Approve { call, yes: true }));
    assert_eq!(question(&mut world), Some((call, CallStage::Approved)));
    run(&mut world, client, "pay");
    assert_eq!((question(&mut world), world.frame(tab, TOP).runs.len()), (None, 1));
}

#[test]
fn forget_shows_only_once_it_is_stored() {
    let (mut world, _, tab) = remembered_board();
    let popup = world.toolbar(tab);
    let entry = world.overviews[&popup].remembered[0].clone();
    world.store.held = true;
    world.send(Event::Popup(
        popup,
        FromPopup::Forget { identity: entry.identity, subject: entry.subject },
    ));
    assert_eq!(world.overviews[&popup].remembered.len(), 1);
    world.release_store();
    assert!(world.overviews[&popup].remembered.is_empty());
}

#[test]
fn with_two_remembered_boards_behind_a_call_has_to_name_one() {
    let (mut world, client, first) = remembered_board();
    let second = world.open_with_board("https://a.test/");
    world.board_saves(second, None, "a line");
    world.allow(client, second, always(creating()));
    restart(&mut world, client);
    world.open("https://elsewhere.test/");
    assert_eq!(world.read(client, second), "access_not_granted");
    let named = json!({ "canvasId": world.board(first).project });
    world.call(client, "draw_get_state", &named);
    assert_eq!(world.board(first).calls.len(), 1);
}
