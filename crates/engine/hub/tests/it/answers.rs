//! The person's yes counts for what they saw, and for nothing else.

use std::time::Duration;

use inkgate_access::{Choice, ClientId, Origin, TabId, ToolAccess};
use inkgate_hub::{Badge, Event, FrameId};
use inkgate_protocol::CallId;
use inkgate_protocol::activity::Proposed;
use inkgate_protocol::board::FromBoard;
use inkgate_protocol::popup::{Decision, FromPopup, Prompt};
use serde_json::json;

use crate::gate::{SITE, with_board, with_tool};
use crate::world::{Client, OWN, World, always, creating, location, tool};

fn pay(world: &mut World, client: Client) -> CallId {
    world.call(client, "page_tool_call", &json!({ "name": "pay" }))
}

fn answer(world: &mut World, tab: TabId, yes: bool) {
    let Some(Prompt::Call { call, .. }) = world.overview(tab).prompt else { panic!("no question") };
    world.in_toolbar(tab, FromPopup::Decide(Decision::Approve { call, yes }));
}

/// The choice of "pay" is remembered, and its grant has run out.
fn remembering() -> (World, Client, TabId) {
    let (mut world, client, tab) = with_tool(ToolAccess::Allow);
    let choice = always(world.all_tools(tab, ToolAccess::Allow));
    world.allow(client, tab, choice);
    world.wait(Duration::from_hours(1));
    (world, client, tab)
}

#[test]
fn an_allow_grants_nothing_to_a_stranger_or_to_another_sites_page() {
    let mut world = World::new();
    let tab = world.open_with_board("https://a.test/");
    let epoch = world.overview(tab).tab.unwrap().epoch;
    for client in [ClientId("gone".into()), ClientId::page(&Origin("https://b.test".into()))] {
        let allow = Decision::Allow { tab, epoch, client, consent: creating().into() };
        world.in_toolbar(tab, FromPopup::Decide(allow));
        assert_eq!(world.badge, Badge::Idle);
    }
}

#[test]
fn an_allow_grants_no_board_and_no_tool_that_the_tab_does_not_have() {
    let (mut world, _, tab) = with_tool(ToolAccess::Allow);
    let (client, tools) = (world.start_client(), world.all_tools(tab, ToolAccess::Allow).tools);
    world.in_toolbar(tab, FromPopup::StopAll);
    world.set_tools(tab, FrameId::TOP, &[]);
    world.allow(client, tab, Choice { tools, ..creating() });
    assert_eq!(world.badge, Badge::Idle);
}

#[test]
fn a_popup_that_has_not_said_hello_decides_nothing() {
    let (mut world, _, tab) = with_board();
    let allow = world.decision(Client::Page(tab), tab, creating());
    let port = world.connect("popup", None, location(&format!("{OWN}/popup.html")));
    world.send(Event::Popup(port, FromPopup::Decide(allow)));
    assert_eq!(world.badge, Badge::Live(1));
}

#[test]
fn a_request_for_more_than_is_held_is_put_to_the_person() {
    let (mut world, client, _) = with_board();
    let call = world.call(client, "request_access", &json!({ "permissions": ["editAll"] }));
    assert_eq!(world.outcome(call), "waiting");
}

#[test]
fn a_form_from_before_a_reload_is_not_offered_for_its_last_click() {
    let (mut world, client, tab) = with_board();
    let stale = world.decision(client, tab, creating());
    world.in_toolbar(tab, FromPopup::HandOff(stale.clone()));
    world.reload(tab);
    assert_eq!(world.overview(tab).prompt, None);
    world.call(client, "request_access", &json!({ "permissions": ["editAll"] }));
    world.in_toolbar(tab, FromPopup::HandOff(stale));
    assert!(world.windows.is_empty());
}

#[test]
fn a_yes_to_another_question_accepts_no_proposal() {
    let (mut world, client, tab) = with_board();
    let (client, tool, tally) =
        (world.id_of(client, tab), "draw_diagram".into(), Default::default());
    let proposal = Some(Proposed { id: CallId(1), client, tool, tally });
    world.board_says(tab, FromBoard::Proposal { proposal }, "");
    for (call, is_accepted) in [(CallId(2), false), (CallId(1), true)] {
        world.in_toolbar(tab, FromPopup::Decide(Decision::Approve { call, yes: true }));
        assert_eq!(world.board(tab).verdict.is_some(), is_accepted);
    }
}

#[test]
fn a_late_answer_is_for_the_client_that_asked_and_a_late_no_is_a_no() {
    for (yes, outcome, runs) in [(true, "waiting", 1), (false, "review_rejected", 0)] {
        let (mut world, client, tab) = with_tool(ToolAccess::Ask);
        let other = world.start_client();
        world.allow_tools(other, tab, ToolAccess::Ask);
        pay(&mut world, client);
        world.wait(Duration::from_secs(25));
        answer(&mut world, tab, yes);
        pay(&mut world, other);
        assert!(world.frame(tab, FrameId::TOP).runs.is_empty());
        let call = pay(&mut world, client);
        assert_eq!(world.frame(tab, FrameId::TOP).runs.len(), runs);
        assert_eq!(world.outcome(call), outcome);
    }
}

#[test]
fn a_yes_runs_no_other_tool_and_no_namesake_in_another_frame() {
    let (mut world, client, tab) = with_tool(ToolAccess::Ask);
    world.add_frame(tab, FrameId(3), SITE, &[tool("pay"), tool("find")]);
    world.allow_tools(client, tab, ToolAccess::Ask);
    let call = world.call(client, "page_tool_call", &json!({ "name": "pay", "frameId": 3 }));
    world.set_tools(tab, FrameId(3), &[tool("find")]);
    answer(&mut world, tab, true);
    assert_eq!(world.outcome(call), "permission_denied");
}

#[test]
fn a_remembered_choice_serves_no_other_site_no_private_window_and_nothing_after_stop() {
    let changes: [fn(&mut World, TabId); 3] = [
        |world, _| {
            let other = world.open_shared("https://b.test/", &[]);
            world.add_frame(other, FrameId(3), SITE, &[tool("pay")]);
        },
        |world, _| {
            let private = world.open("https://a.test/");
            world.tab(private).private = true;
            world.set_tools(private, FrameId::TOP, &[tool("pay")]);
        },
        |world, tab| world.in_toolbar(tab, FromPopup::StopAll),
    ];
    for change in changes {
        let (mut world, client, tab) = remembering();
        change(&mut world, tab);
        let call = pay(&mut world, client);
        assert_eq!(world.outcome(call), "access_expired");
    }
}

#[test]
fn a_remembered_choice_does_not_overrule_a_later_one() {
    let (mut world, client, tab) = remembering();
    world.in_toolbar(tab, FromPopup::DrawOnPage);
    world.allow(client, tab, creating());
    let call = pay(&mut world, client);
    assert_eq!(world.outcome(call), "access_not_granted");
}

#[test]
fn access_from_the_browser_shares_only_the_site_that_the_person_has_just_turned_on() {
    for (origin, minutes, is_shared) in
        [(SITE, 1, true), (SITE, 3, false), ("https://b.test", 1, false)]
    {
        let mut world = World::new();
        let tabs = ["https://a.test/", "https://b.test/"].map(|address| world.open(address));
        world.is_prompting = true;
        world.in_toolbar(tabs[0], FromPopup::Share { on: true });
        world.wait(Duration::from_mins(minutes));
        world.send(Event::SiteChecked(Origin(origin.into()), true));
        assert_eq!(tabs.map(|tab| world.overview(tab).tab.unwrap().shared), [is_shared, false]);
    }
}

#[test]
fn a_site_shows_as_unshared_only_once_that_is_stored() {
    let (mut world, _, tab) = with_tool(ToolAccess::Allow);
    let popup = world.toolbar(tab);
    world.store.held = true;
    world.send(Event::Popup(popup, FromPopup::Share { on: false }));
    assert_eq!(world.badge, Badge::Live(1));
    world.release_store();
    assert_eq!(world.badge, Badge::Idle);
}

#[test]
fn a_narrowed_grant_shows_so_only_once_that_is_stored() {
    let (mut world, client, tab) = with_tool(ToolAccess::Allow);
    let (popup, free) = (world.toolbar(tab), world.all_tools(tab, ToolAccess::Allow));
    let asking = world.all_tools(tab, ToolAccess::Ask);
    let narrowing = world.decision(client, tab, asking.clone());
    world.store.held = true;
    world.send(Event::Popup(popup, FromPopup::Decide(narrowing)));
    assert_eq!(world.overviews[&popup].grants[0].choice, free);
    world.release_store();
    assert_eq!(world.overviews[&popup].grants[0].choice, asking);
}

#[test]
fn a_question_goes_with_its_document_its_tool_and_its_time() {
    let changes: [fn(&mut World, Client, TabId); 3] = [
        |world, _, tab| world.reload(tab),
        |world, client, tab| world.allow(client, tab, creating()),
        |world, _, _| world.wait(Duration::from_mins(11)),
    ];
    for change in changes {
        let (mut world, client, tab) = with_tool(ToolAccess::Ask);
        world.in_toolbar(tab, FromPopup::DrawOnPage);
        pay(&mut world, client);
        change(&mut world, client, tab);
        assert_eq!(world.overview(tab).prompt, None);
    }
}

#[test]
fn a_call_that_waits_for_a_verdict_ends_with_its_grant_or_its_board_and_outlasts_a_reload() {
    type End = fn(&mut World, Client, TabId);
    let ends: [(End, &str); 4] = [
        (|world, _, tab| world.in_toolbar(tab, FromPopup::StopAll), "access_not_granted"),
        (
            |world, client, tab| world.allow_tools(client, tab, ToolAccess::Ask),
            "access_not_granted",
        ),
        (|world, _, tab| world.close(tab), "tab_unavailable"),
        (|world, _, tab| world.reload(tab), "waiting"),
    ];
    for (end, outcome) in ends {
        let (mut world, client, tab) = with_tool(ToolAccess::Ask);
        world.in_toolbar(tab, FromPopup::DrawOnPage);
        world.allow(client, tab, creating());
        let asked = world.call(client, "draw_diagram", &json!({}));
        let (call, _) = world.board(tab).calls[0];
        world.board_says(tab, FromBoard::Reviewing { call, proposal: call }, "");
        end(&mut world, client, tab);
        assert_eq!(world.outcome(asked), outcome);
    }
}

#[test]
fn a_choice_is_remembered_only_if_the_person_asks_for_that() {
    let (mut world, client, _) = with_tool(ToolAccess::Allow);
    world.wait(Duration::from_hours(1));
    let call = pay(&mut world, client);
    assert_eq!(world.outcome(call), "access_expired");
}
