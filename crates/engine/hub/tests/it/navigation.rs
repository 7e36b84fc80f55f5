//! A page's tool that navigates.

use std::time::Duration;

use inkgate_access::{TabId, ToolAccess};
use inkgate_hub::{FrameId, TabStatus};
use inkgate_protocol::CallId;
use inkgate_protocol::page::{FromPage, PolicyFacts, RunOutcome};
use inkgate_protocol::popup::FromPopup;
use serde_json::{Value, json};

use crate::world::{World, tool};

const TOP: FrameId = FrameId::TOP;
const INNER: FrameId = FrameId(3);

/// A call to the tool of this frame of `a.test`, which has returned 7 and set out for another page.
/// `b.test` is shared too.
fn navigating(frame: FrameId) -> (World, TabId, CallId) {
    let mut world = World::new();
    world.open_shared("https://b.test/", &[]);
    let (client, tab) = (world.start_client(), world.open_shared("https://a.test/", &[]));
    world.add_frame(tab, INNER, "https://a.test", &[]);
    world.set_tools(tab, frame, &[tool("go")]);
    world.allow_tools(client, tab, ToolAccess::Allow);
    let call = world.call(client, "page_tool_call", &json!({ "name": "go" }));
    let (run, _) = world.frame(tab, frame).runs.pop_front().unwrap();
    let ran = FromPage::Ran { call: run, outcome: RunOutcome::Navigated };
    world.page_says(tab, frame, ran, "7".to_owned());
    assert_eq!(world.outcome(call), "waiting");
    (world, tab, call)
}

fn load(world: &mut World, tab: TabId, address: &str) {
    world.navigate(tab, address);
    world.set_tools(tab, TOP, &[]);
}

fn report(world: &mut World, tab: TabId, frame: FrameId, route: &str) {
    let message = FromPage::Destination { route: Some(route.to_owned()) };
    let scripts = json!([r#" {"text": "Booked"} "#, "", "{broken", r#"1,"ok":false"#, "[2]"]);
    world.page_says(tab, frame, message, scripts.to_string());
}

fn without_destination() -> Value {
    json!({ "ok": true, "result": 7, "navigated": true })
}

#[test]
fn the_result_has_the_address_and_each_valid_json_ld_of_the_document_that_answers() {
    let (mut world, tab, call) = navigating(TOP);
    load(&mut world, tab, "https://a.test/redirect");
    load(&mut world, tab, "https://a.test/done");
    assert_eq!(world.asked_for_destination, [TOP; 3]);
    report(&mut world, tab, TOP, "/done?id=1");
    let expected = json!({
        "ok": true, "result": 7, "navigated": true,
        "url": "https://a.test/done?id=1", "jsonLd": [{ "text": "Booked" }, [2]],
    });
    assert_eq!(world.replies[&call], expected);
    load(&mut world, tab, "https://a.test/later");
    assert_eq!(world.asked_for_destination.len(), 3);
}

#[test]
fn a_call_does_not_get_the_destination_of_a_later_one() {
    let (mut world, tab, first) = navigating(TOP);
    let other = world.start_client();
    world.allow_tools(other, tab, ToolAccess::Allow);
    let second = world.call(other, "page_tool_call", &json!({ "name": "go" }));
    let (run, _) = world.frame(tab, TOP).runs.pop_front().unwrap();
    let ran = FromPage::Ran { call: run, outcome: RunOutcome::Navigated };
    world.page_says(tab, TOP, ran, String::new());
    report(&mut world, tab, TOP, "/second");
    assert_eq!(world.replies[&first], without_destination());
    assert_eq!(world.replies[&second]["url"], "https://a.test/second");
}

#[test]
fn only_the_tool_s_own_frame_can_answer() {
    let (mut world, tab, call) = navigating(INNER);
    report(&mut world, tab, TOP, "/outer");
    assert_eq!(world.outcome(call), "waiting");
    world.remove_frame(tab, INNER);
    world.add_frame(tab, INNER, "https://a.test", &[]);
    report(&mut world, tab, INNER, "/inner");
    assert_eq!(world.replies[&call]["url"], "https://a.test/inner");
}

#[test]
fn nothing_leaves_of_a_destination_on_another_origin_even_a_shared_one() {
    let (mut world, tab, call) = navigating(TOP);
    load(&mut world, tab, "https://b.test/account");
    report(&mut world, tab, TOP, "/account");
    assert_eq!(world.replies[&call], without_destination());

    let (mut world, tab, call) = navigating(INNER);
    world.remove_frame(tab, INNER);
    world.add_frame(tab, INNER, "https://b.test", &[]);
    report(&mut world, tab, INNER, "/account");
    assert_eq!(world.replies[&call], without_destination());
    assert_eq!(world.asked_for_destination, [INNER]);

    let (mut world, tab, call) = navigating(TOP);
    world.go_out_of_sight(tab, TabStatus::Loaded);
    assert_eq!(world.replies[&call], without_destination());
}

#[test]
fn a_route_cannot_make_the_address_another_site_s() {
    let (mut world, tab, call) = navigating(TOP);
    report(&mut world, tab, TOP, "@b.test/");
    assert_eq!(world.replies[&call], without_destination());
}

#[test]
fn nothing_leaves_of_a_destination_that_forbids_tools() {
    let (mut world, tab, call) = navigating(TOP);
    world.navigate(tab, "https://a.test/account");
    world.frame(tab, TOP).policy = Some(PolicyFacts { verdict: Some(false), ..Default::default() });
    world.set_tools(tab, TOP, &[]);
    report(&mut world, tab, TOP, "/account");
    assert_eq!(world.replies[&call], without_destination());
}

#[test]
fn stop_and_unsharing_drop_a_result_that_waits() {
    for ending in [FromPopup::StopAll, FromPopup::Share { on: false }] {
        let (mut world, tab, call) = navigating(TOP);
        load(&mut world, tab, "https://a.test/done");
        world.in_toolbar(tab, ending);
        report(&mut world, tab, TOP, "/done");
        assert_eq!(world.outcome(call), "outcome_unknown");
    }
}

#[test]
fn a_destination_that_never_loads_is_waited_for_ten_seconds() {
    let (mut world, _, call) = navigating(TOP);
    world.wait(Duration::from_secs(9));
    assert_eq!(world.outcome(call), "waiting");
    world.wait(Duration::from_secs(1));
    assert_eq!(world.replies[&call], without_destination());
}
