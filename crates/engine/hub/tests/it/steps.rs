//! `page_act` at the gate: questions, receipts, and what cuts a call short.

use std::time::Duration;

use inkgate_access::{Choice, Permission, TabId};
use inkgate_hub::Badge;
use inkgate_protocol::CallId;
use inkgate_protocol::automation::FromAutomation;
use inkgate_protocol::popup::{CallStage, Decision, FromPopup, Prompt};
use serde_json::json;

use crate::world::{Client, World, always};

pub(crate) fn acting(asks: bool) -> Choice {
    let mut choice = Choice::default();
    choice.permissions = choice.permissions.with(Permission::PageAct, true).asking_first(asks);
    choice
}

fn granted(asks: bool) -> (World, Client, TabId) {
    let mut world = World::new();
    let (client, tab) = (world.start_client(), world.open("https://a.test/"));
    world.allow(client, tab, always(acting(asks)));
    (world, client, tab)
}

pub(crate) fn act(world: &mut World, client: Client, id: &str, targets: &[&str]) -> CallId {
    let steps: Vec<_> =
        targets.iter().map(|it| json!({ "action": "click", "target": it })).collect();
    world.call(client, "page_act", &json!({ "requestId": id, "steps": steps }))
}

fn question(world: &mut World, tab: TabId) -> Option<(CallId, usize, CallStage)> {
    let Prompt::Steps { call, steps, stage, .. } = world.overview(tab).prompt? else { return None };
    Some((call, steps.len(), stage))
}

fn answer(world: &mut World, tab: TabId, yes: bool) {
    let (call, ..) = question(world, tab).unwrap();
    world.in_toolbar(tab, FromPopup::Decide(Decision::Approve { call, yes }));
}

#[test]
fn a_call_that_is_cut_short_says_how_far_it_got_and_never_repeats_a_step() {
    let cuts: [fn(&mut World, TabId); 6] = [
        |world, tab| world.in_toolbar(tab, FromPopup::StopAll),
        |world, tab| world.navigate(tab, "https://b.test/"),
        World::reload,
        |world, _| world.restart(),
        |world, _| world.wait(Duration::from_secs(15)),
        |world, tab| {
            let grant = world.overview(tab).grants[0].id.clone();
            world.in_toolbar(
                tab,
                FromPopup::Decide(Decision::Switch { grant, choice: acting(true) }),
            );
        },
    ];
    for cut in cuts {
        let (mut world, client, tab) = granted(false);
        act(&mut world, client, "once", &["e1", "e2", "e3"]);
        world.finish_step(tab);
        cut(&mut world, tab);
        world.finish_step(tab);
        let again = act(&mut world, client, "once", &["e1", "e2", "e3"]);
        let error = &world.replies[&again]["error"];
        assert_eq!((&error["done"], &error["mayHaveRun"]), (&json!(1), &json!(true)), "{error}");
        assert_eq!(world.tab(tab).script.steps, ["e1", "e2"]);
    }
}

#[test]
fn a_closed_tab_ends_the_call_with_how_far_it_got() {
    let (mut world, client, tab) = granted(false);
    let call = act(&mut world, client, "once", &["e1", "e2"]);
    world.finish_step(tab);
    world.close(tab);
    assert_eq!(
        (world.outcome(call), &world.replies[&call]["error"]["done"]),
        ("tab_unavailable", &json!(1))
    );
}

#[test]
fn a_step_waits_until_its_receipt_is_stored() {
    let (mut world, client, tab) = granted(false);
    world.store.held = true;
    act(&mut world, client, "once", &["e1"]);
    assert!(world.tab(tab).script.steps.is_empty());
    world.release_store();
    assert_eq!(world.tab(tab).script.steps, ["e1"]);
}

#[test]
fn the_same_request_gets_the_first_result_only_under_the_grant_that_it_ran_with() {
    let (mut world, client, tab) = granted(false);
    let calls = [(); 2].map(|()| act(&mut world, client, "once", &["e1"]));
    world.finish_step(tab);
    let later = act(&mut world, client, "once", &["e1"]);
    assert!(calls.iter().all(|call| world.replies[call] == world.replies[&later]));
    assert_eq!(world.outcome(later), "ok");
    let other = act(&mut world, client, "once", &["e2"]);
    world.in_toolbar(tab, FromPopup::StopAll);
    let stopped = act(&mut world, client, "once", &["e1"]);
    assert_eq!([other, stopped].map(|call| world.outcome(call)), ["request_id_reused"; 2]);
    assert_eq!(world.tab(tab).script.steps, ["e1"]);
}

#[test]
fn two_calls_never_mix_their_steps() {
    let (mut world, client, tab) = granted(false);
    act(&mut world, client, "first", &["e1", "e2"]);
    act(&mut world, client, "second", &["e3"]);
    (0..3).for_each(|_| world.finish_step(tab));
    assert_eq!(world.tab(tab).script.steps, ["e1", "e2", "e3"]);
}

#[test]
fn one_question_covers_a_call_and_a_no_runs_nothing() {
    for (yes, outcome, steps) in [(true, "ok", 2), (false, "review_rejected", 0)] {
        let (mut world, client, tab) = granted(true);
        let call = act(&mut world, client, "once", &["e1", "e2"]);
        assert_eq!(
            (question(&mut world, tab).unwrap().1, world.badge),
            (2, Badge::LiveAndAsking(1))
        );
        answer(&mut world, tab, yes);
        (0..2).for_each(|_| world.finish_step(tab));
        assert_eq!((world.outcome(call), world.tabs[&tab].script.steps.len()), (outcome, steps));
    }
}

#[test]
fn a_late_yes_runs_only_the_same_steps_in_the_same_document_when_they_are_sent_again() {
    for (reloads, again, steps) in [(false, "e1", 1), (true, "e1", 0), (false, "e2", 0)] {
        let (mut world, client, tab) = granted(true);
        let first = act(&mut world, client, "first", &["e1"]);
        world.wait(Duration::from_secs(25));
        assert_eq!(world.outcome(first), "review_pending");
        answer(&mut world, tab, true);
        assert_eq!(question(&mut world, tab).unwrap().2, CallStage::Approved);
        assert!(world.tab(tab).script.steps.is_empty());
        reloads.then(|| world.reload(tab));
        act(&mut world, client, "second", &[again]);
        assert_eq!(world.tab(tab).script.steps.len(), steps);
    }
}

#[test]
fn dont_ask_again_runs_the_call_and_holds_for_a_restarted_client_that_is_always_allowed() {
    let (mut world, client, tab) = granted(true);
    act(&mut world, client, "first", &["e1"]);
    let (call, ..) = question(&mut world, tab).unwrap();
    world.in_toolbar(tab, FromPopup::Decide(Decision::StopAsking { call }));
    world.finish_step(tab);
    world.exit(client);
    world.send(client.hello());
    act(&mut world, client, "first", &["e2"]);
    assert_eq!(world.tab(tab).script.steps, ["e1", "e2"]);
}

#[test]
fn only_a_page_that_is_granted_has_the_script_and_seeing_it_allows_no_step() {
    let mut world = World::new();
    let (client, tab) = (world.start_client(), world.open_with_board("https://a.test/"));
    assert!(!world.tab(tab).script.is_connected());
    let mut seeing = acting(false);
    seeing.permissions = seeing.permissions.with(Permission::PageAct, false);
    world.allow(client, tab, seeing);
    world.allow(Client::Page(tab), tab, acting(false));
    assert!(world.tab(tab).script.is_connected());
    let calls = [client, Client::Page(tab)].map(|it| act(&mut world, it, "once", &["e1"]));
    assert_eq!(calls.map(|call| world.outcome(call)), ["access_not_granted", "invalid_input"]);
    world.in_toolbar(tab, FromPopup::StopAll);
    assert!(!world.tab(tab).script.is_connected());
}

#[test]
fn steps_that_lapsed_halfway_do_not_begin_anew_when_they_are_sent_again() {
    let (mut world, client, tab) = granted(false);
    let file = json!({ "name": "a.txt", "mediaType": "text/plain", "base64": "" });
    let steps = json!([{ "action": "click", "target": "e1" }, { "action": "upload", "target": "e2", "file": file }]);
    let first = world.call(client, "page_act", &json!({ "steps": steps }));
    world.finish_step(tab);
    world.wait(Duration::from_mins(10));
    assert_eq!(world.outcome(first), "review_pending");
    let again = world.ask(client, "page_act", &json!({ "steps": steps }));
    assert_eq!((&again["error"]["done"], world.tabs[&tab].script.steps.len()), (&json!(1), 1));
}

#[test]
fn a_dialog_of_the_page_ends_a_call_within_a_second_unless_it_closes() {
    for (closes, outcome) in [(false, "dialog_open"), (true, "waiting")] {
        let (mut world, client, tab) = granted(false);
        world.script_says(tab, FromAutomation::Dialog { open: true }, &json!(null));
        world.tab(tab).script.is_blocked = true;
        let calls =
            [act(&mut world, client, "once", &["e1"]), world.call(client, "page_read", &json!({}))];
        world.script_says(tab, FromAutomation::Dialog { open: !closes }, &json!(null));
        world.wait(Duration::from_secs(1));
        assert_eq!(calls.map(|call| world.outcome(call)), [outcome; 2]);
    }
}
