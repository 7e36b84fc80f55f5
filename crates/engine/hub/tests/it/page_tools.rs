//! A site's own tools.

use std::time::Duration;

use inkgate_access::{Origin, TabId, ToolAccess};
use inkgate_hub::{Event, FrameId};
use inkgate_protocol::CallId;
use inkgate_protocol::client::FromClient;
use inkgate_protocol::page::FromPage;
use inkgate_protocol::popup::{Decision, FromPopup, Prompt};
use serde_json::{Value, json};

use crate::world::{Client, World, always, tool};

const TOP: FrameId = FrameId::TOP;

fn granted(tools: &[Value], access: ToolAccess) -> (World, Client, TabId) {
    let mut world = World::new();
    let (client, tab) = (world.start_client(), world.open_shared("https://a.test/", tools));
    world.allow_tools(client, tab, access);
    (world, client, tab)
}

fn run(world: &mut World, client: Client, name: &str) -> CallId {
    world.call(client, "page_tool_call", &json!({ "name": name, "arguments": { "n": 1 } }))
}

fn listed(world: &mut World, client: Client) -> Vec<String> {
    world.wait(Duration::from_secs(1));
    world.holdings[&client.link()].page_tools.iter().map(|tool| tool.name.clone()).collect()
}

fn answer(world: &mut World, tab: TabId, yes: bool) {
    let Some(Prompt::Call { call, .. }) = world.overview(tab).prompt else { panic!("no question") };
    world.in_toolbar(tab, FromPopup::Decide(Decision::Approve { call, yes }));
}

#[test]
fn a_result_is_json_if_it_can_be_and_else_text() {
    let (mut world, client, tab) = granted(&[tool("find")], ToolAccess::Allow);
    for (text, value) in [
        (r#"{"a":[1]}"#, json!({ "a": [1] })),
        (r#"1,"ok":false"#, json!(r#"1,"ok":false"#)),
        (r#""cut \ud83c""#, json!("cut \u{fffd}")),
        ("", json!("")),
    ] {
        let call = run(&mut world, client, "find");
        world.tool_returns(tab, TOP, text);
        assert_eq!(world.replies[&call], json!({ "ok": true, "result": value }));
    }
}

#[test]
fn the_list_has_a_tool_s_output_schema_and_debugging_hint() {
    let (schema, hints) = (json!({ "type": "string" }), json!({ "debugging": true }));
    let full = json!({ "name": "full", "outputSchema": schema, "annotations": hints });
    let bare = json!({ "name": "bare", "outputSchema": null });
    let (mut world, client, _) = granted(&[full, bare], ToolAccess::Allow);
    let tools = &world.ask(client, "page_tools_list", &json!({}))["tools"];
    assert_eq!((&tools[0]["outputSchema"], &tools[0]["annotations"]), (&schema, &hints));
    assert_eq!(tools[1].get("outputSchema"), None);
}

#[test]
fn a_stored_key_still_means_its_tool_unless_that_has_an_output_schema() {
    const STORED: &str = "4e3fa345c4499d86bbab220472b812fab683669a087ad44fb5bbf9452ede6d50";
    let key = |output_schema: Value, debugging: bool| {
        let tool = json!({
            "name": "find", "title": "Find", "description": "Finds",
            "inputSchema": { "type": "object" }, "outputSchema": output_schema,
            "annotations": { "readOnlyHint": true, "untrustedContentHint": true, "debugging": debugging },
        });
        let mut world = World::new();
        let tab = world.open_shared("https://a.test/", &[tool]);
        world.overview(tab).tab.unwrap().tools.remove(0).key
    };
    assert_eq!([key(Value::Null, false), key(Value::Null, true)], [STORED; 2]);
    assert_ne!(key(json!({}), false), STORED);
}

#[test]
fn the_list_waits_for_a_page_that_asks_for_it_but_only_for_ten_seconds() {
    let tools = [tool("early"), tool("late")];
    let (mut world, client, tab) = granted(&tools, ToolAccess::Allow);
    let say_pending = |world: &mut World| {
        world.page_says(tab, TOP, FromPage::Tools { pending: true }, json!(tools[..1]).to_string());
    };
    let list = |world: &mut World| world.call(client, "page_tools_list", &json!({}));
    say_pending(&mut world);
    let (complete, late) = (list(&mut world), run(&mut world, client, "late"));
    world.wait(Duration::from_secs(9));
    world.set_tools(tab, TOP, &tools);
    world.tool_returns(tab, TOP, "1");
    assert_eq!(world.replies[&complete]["tools"][1]["name"], "late");
    assert_eq!(world.outcome(late), "ok");

    say_pending(&mut world);
    let partial = list(&mut world);
    world.wait(Duration::from_secs(9));
    say_pending(&mut world);
    assert_eq!(world.outcome(partial), "waiting");
    world.wait(Duration::from_secs(1));
    assert_eq!(world.replies[&partial]["tools"][0]["name"], "early");
}

#[test]
fn calls_cost_no_storage_write_of_their_own() {
    let (mut world, client, tab) = granted(&[tool("find")], ToolAccess::Allow);
    let before = world.store.session_writes;
    for _ in 0..500 {
        run(&mut world, client, "find");
        world.tool_returns(tab, TOP, "1");
        world.wait(Duration::from_millis(1));
    }
    assert_eq!(world.store.session_writes, before);
}

#[test]
fn a_tool_that_is_new_changed_or_absent_gets_one_and_the_same_refusal() {
    let (mut world, client, tab) = granted(&[tool("kept"), tool("changed")], ToolAccess::Allow);
    let changed = json!({ "name": "changed", "description": "Now it pays" });
    world.set_tools(tab, TOP, &[tool("kept"), changed, tool("new"), json!({ "name": 7 })]);
    assert_eq!(listed(&mut world, client), ["kept"]);
    let calls = ["changed", "new", "absent"].map(|name| run(&mut world, client, name));
    assert_eq!(world.outcome(calls[0]), "permission_denied");
    assert!(calls.iter().all(|call| world.replies[call] == world.replies[&calls[0]]));
}

#[test]
fn inkgate_s_own_registrations_and_an_unshared_frame_s_tools_are_not_offered() {
    let mut world = World::new();
    let tab = world.open_shared("https://a.test/", &[tool("draw_get_state"), tool("find")]);
    let own = FromPage::Registered { tools: vec!["draw_get_state".into()], taken: Vec::new() };
    world.page_says(tab, TOP, own, String::new());
    world.add_frame(tab, FrameId(3), "https://ads.test", &[tool("track")]);
    let tools = world.overview(tab).tab.unwrap().tools;
    assert_eq!(tools.iter().map(|tool| &tool.name).collect::<Vec<_>>(), ["find"]);
}

#[test]
fn listed_names_are_safe_unique_and_never_ours() {
    let long = "x".repeat(60);
    let names = ["a.b", "a_b", "検索", "list_access", &long, &format!("{long}y"), "", "1st"];
    let (mut world, client, _) = granted(&names.map(tool), ToolAccess::Allow);
    let mut listed = listed(&mut world, client);
    let is_safe = |byte: u8| byte.is_ascii_alphanumeric() || b"_-".contains(&byte);
    assert!(listed.iter().all(|name| (1..=40).contains(&name.len()) && name.bytes().all(is_safe)));
    listed.retain(|name| name != "list_access");
    listed.sort();
    listed.dedup();
    assert_eq!(listed.len(), names.len());
}

#[test]
fn a_listed_name_never_passes_to_another_frame_s_tool() {
    let (mut world, client, tab) = granted(&[tool("find")], ToolAccess::Allow);
    world.add_frame(tab, FrameId(3), "https://a.test", &[tool("find")]);
    let inner = listed(&mut world, client)[1].clone();
    let ambiguous = run(&mut world, client, "find");
    assert_eq!(world.outcome(ambiguous), "ambiguous_target");

    world.set_tools(tab, TOP, &[]);
    world.remove_frame(tab, FrameId(3));
    world.add_frame(tab, FrameId(4), "https://a.test", &[tool("find")]);
    world.restart();
    assert_eq!(listed(&mut world, client), [&*inner]);
    let (outer, _) =
        (world.call(client, "find", &json!({})), world.call(client, &inner, &json!({})));
    assert_eq!(world.outcome(outer), "permission_denied");
    assert_eq!(world.frame(tab, FrameId(4)).runs.len(), 1);
}

#[test]
fn a_call_during_a_reload_waits_for_the_tool_to_come_back() {
    let (mut world, client, tab) = granted(&[tool("find")], ToolAccess::Allow);
    world.reload(tab);
    let call = run(&mut world, client, "find");
    world.set_tools(tab, TOP, &[tool("find")]);
    world.tool_returns(tab, TOP, "1");
    assert_eq!(world.outcome(call), "ok");

    world.reload(tab);
    let call = run(&mut world, client, "find");
    world.wait(Duration::from_secs(3));
    assert_eq!(world.outcome(call), "tab_unavailable");
}

#[test]
fn whatever_ends_a_run_aborts_it_and_drops_its_result() {
    type End = fn(&mut World, Client, TabId, CallId);
    let ends: [(End, &str); 5] = [
        (|world, _, tab, _| world.in_toolbar(tab, FromPopup::StopAll), "outcome_unknown"),
        (
            |world, _, tab, _| world.in_toolbar(tab, FromPopup::Share { on: false }),
            "outcome_unknown",
        ),
        (|world, _, _, _| world.wait(Duration::from_mins(5)), "outcome_unknown"),
        (
            |world, _, _, _| world.send(Event::SiteChecked(Origin("https://a.test".into()), false)),
            "outcome_unknown",
        ),
        (
            |world, client, _, call| {
                world.send(client.says(FromClient::Cancel { call }, String::new()));
            },
            "waiting",
        ),
    ];
    for (end, outcome) in ends {
        let (mut world, client, tab) = granted(&[tool("find")], ToolAccess::Allow);
        let call = run(&mut world, client, "find");
        end(&mut world, client, tab, call);
        world.tool_returns(tab, TOP, "1");
        assert_eq!(world.outcome(call), outcome);
        assert_eq!(world.frame(tab, TOP).aborted.len(), 1);
    }
}

#[test]
fn a_tool_that_asks_runs_only_after_a_yes() {
    let (mut world, client, tab) = granted(&[tool("pay")], ToolAccess::Ask);
    let refused = run(&mut world, client, "pay");
    answer(&mut world, tab, false);
    assert_eq!(world.outcome(refused), "review_rejected");
    run(&mut world, client, "pay");
    assert!(world.frame(tab, TOP).runs.is_empty());
    answer(&mut world, tab, true);
    assert_eq!(world.frame(tab, TOP).runs[0].1, r#"{"n":1}"#);
}

#[test]
fn a_late_approval_is_good_for_one_run_with_the_same_arguments() {
    let (mut world, client, tab) = granted(&[tool("pay")], ToolAccess::Ask);
    let call = run(&mut world, client, "pay");
    world.wait(Duration::from_secs(25));
    assert_eq!(world.outcome(call), "review_pending");
    world.restart();
    answer(&mut world, tab, true);
    world.call(client, "pay", &json!({ "n": 1000 }));
    assert!(world.frame(tab, TOP).runs.is_empty());
    run(&mut world, client, "pay");
    run(&mut world, client, "pay");
    assert_eq!(world.frame(tab, TOP).runs.len(), 1);
}

#[test]
fn stop_takes_a_waiting_call_s_question_down() {
    let (mut world, client, tab) = granted(&[tool("pay")], ToolAccess::Ask);
    let call = run(&mut world, client, "pay");
    world.in_toolbar(tab, FromPopup::StopAll);
    assert_eq!(world.outcome(call), "access_not_granted");
    assert!(world.windows.is_empty() && world.overview(tab).prompt.is_none());
}

#[test]
fn a_remembered_choice_answers_a_request_until_the_person_presses_stop() {
    let mut world = World::new();
    let (client, tab) =
        (world.start_client(), world.open_shared("https://a.test/", &[tool("find")]));
    let choice = always(world.all_tools(tab, ToolAccess::Allow));
    world.allow(client, tab, choice);
    world.wait(Duration::from_hours(1));
    let request = json!({ "permissions": ["pageTools"] });
    assert_eq!(world.ask(client, "request_access", &request)["status"], "granted");

    let grant = world.overview(tab).grants[0].id.clone();
    world.in_toolbar(tab, FromPopup::Stop { grant });
    let call = world.call(client, "request_access", &request);
    assert_eq!(world.outcome(call), "waiting");
}

#[test]
fn a_remembered_choice_serves_a_call_to_the_tab_in_front_and_to_no_other() {
    let mut world = World::new();
    let (client, tab) =
        (world.start_client(), world.open_shared("https://a.test/", &[tool("find")]));
    let choice = always(world.all_tools(tab, ToolAccess::Allow));
    world.allow(client, tab, choice);
    world.exit(client);
    world.send(client.hello());

    world.open("https://b.test/");
    let call = run(&mut world, client, "find");
    assert_eq!(world.outcome(call), "access_not_granted");
    world.front = Some(tab);
    let stranger = world.start_client();
    let calls = [client, stranger].map(|client| run(&mut world, client, "find"));
    world.tool_returns(tab, TOP, "1");
    assert_eq!(calls.map(|call| world.outcome(call)), ["ok", "access_not_granted"]);
}

#[test]
fn a_list_on_another_page_does_not_wait_for_the_first_pages_tools() {
    let (mut world, client, tab) = granted(&[tool("find"), tool("pay")], ToolAccess::Allow);
    for (address, outcome) in [("https://a.test/", "waiting"), ("https://a.test/cart", "ok")] {
        world.navigate(tab, address);
        world.set_tools(tab, TOP, &[tool("pay")]);
        let call = world.call(client, "page_tools_list", &json!({}));
        assert_eq!(world.outcome(call), outcome);
    }
}
