//! Other extensions as MCP clients.

use inkgate_access::ToolAccess;
use inkgate_hub::{Badge, Event, PortId};
use inkgate_protocol::popup::{Decision, FromPopup};
use serde_json::{Value, json};

use crate::world::{Client, World, creating, tool};

fn connect(world: &mut World, port: u32, extension: &str) -> PortId {
    world.send(Event::SidebarConnected(PortId(port), extension.to_owned()));
    PortId(port)
}

/// Sends a request, and returns the answer if it comes at once.
fn send(world: &mut World, port: PortId, method: &str, params: &Value) -> Value {
    let message = json!({ "jsonrpc": "2.0", "id": "x", "method": method, "params": params });
    world.sidebar_inbox.clear();
    world.send(Event::Sidebar(port, message.to_string()));
    world.sidebar_inbox.pop().unwrap_or_default()
}

fn initialized(world: &mut World, port: u32, extension: &str) -> PortId {
    let port = connect(world, port, extension);
    let params = json!({ "protocolVersion": "2025-06-18", "clientInfo": { "name": "Sidebar" } });
    assert_eq!(send(world, port, "initialize", &params)["result"]["protocolVersion"], "2025-06-18");
    port
}

fn call(world: &mut World, port: PortId, name: &str, arguments: &Value) -> Value {
    let answer = send(world, port, "tools/call", &json!({ "name": name, "arguments": arguments }));
    serde_json::from_str(answer["result"]["content"][0]["text"].as_str().unwrap_or("null")).unwrap()
}

#[test]
fn an_extension_without_a_grant_hears_the_same_whatever_is_open() {
    let transcript = |world: &mut World| {
        let port = initialized(world, 900, "stranger");
        let calls = ["list_access", "page_tools_list", "draw_get_state", "draw_describe", "find"];
        (
            send(world, port, "tools/list", &json!({})),
            calls.map(|name| send(world, port, "tools/call", &json!({ "name": name }))),
        )
    };
    let mut busy = World::new();
    let tab = busy.open_shared("https://a.test/", &[tool("find")]);
    let namesake = Client::Sidebar(initialized(&mut busy, 901, "trusted"));
    busy.allow_tools(namesake, tab, ToolAccess::Allow);
    assert_eq!(transcript(&mut busy), transcript(&mut World::new()));
}

#[test]
fn a_grant_lasts_through_a_restart_and_until_the_last_port_closes() {
    let mut world = World::new();
    let (tab, port) =
        (world.open_with_board("https://a.test/"), initialized(&mut world, 900, "side"));
    world.allow(Client::Sidebar(port), tab, creating());
    world.restart();
    let (first, second) = (connect(&mut world, 901, "side"), connect(&mut world, 902, "side"));
    world.wait(inkgate_access::GRACE * 2);
    world.send(Event::Closed(first));
    assert_eq!(call(&mut world, second, "list_access", &json!({}))["grants"][0]["tabId"], tab.0);
    world.send(Event::Closed(second));
    assert_eq!(world.badge, Badge::Idle);
}

#[test]
fn a_chat_that_a_sidebar_names_has_its_own_grant() {
    let mut world = World::new();
    let (tab, port) =
        (world.open_with_board("https://a.test/"), initialized(&mut world, 900, "side"));
    let in_chat = |world: &mut World, chat: &str, name: &str, arguments: Value| {
        let params = json!({ "name": name, "arguments": arguments, "_meta": { "threadId": chat } });
        send(world, port, "tools/call", &params)["result"]["content"][0]["text"].to_string()
    };
    in_chat(&mut world, "first", "request_access", json!({ "permissions": ["create"] }));
    let overview = world.overview(tab);
    let (client, epoch) = (overview.request().unwrap().client.clone(), overview.tab.unwrap().epoch);
    let allow = Decision::Allow { tab, epoch, client, consent: creating().into() };
    world.in_toolbar(tab, FromPopup::Decide(allow));
    let lists = ["first", "second"].map(|chat| in_chat(&mut world, chat, "list_access", json!({})));
    assert_eq!(lists.map(|list| list.contains("a.test")), [true, false]);
}

#[test]
fn reconnecting_does_not_raise_another_prompt() {
    let mut world = World::new();
    for port in 900..920 {
        let port = initialized(&mut world, port, "pest");
        call(
            &mut world,
            port,
            "request_access",
            &json!({ "permissions": ["create"], "open": "freeform" }),
        );
        world.send(Event::Closed(port));
    }
    assert_eq!(world.tabs.len(), 1);
}

#[test]
fn granted_page_tools_are_announced_and_listed() {
    let mut world = World::new();
    let tab = world.open_shared("https://a.test/", &[tool("find")]);
    let port = initialized(&mut world, 900, "side");
    world.allow_tools(Client::Sidebar(port), tab, ToolAccess::Allow);
    assert_eq!(world.sidebar_inbox[0]["method"], "notifications/tools/list_changed");
    let list = send(&mut world, port, "tools/list", &json!({}));
    assert_eq!(list["result"]["tools"].as_array().unwrap().last().unwrap()["name"], "find");
}

#[test]
fn no_description_is_longer_than_providers_take_and_none_loses_its_end() {
    let mut world = World::new();
    let mut wordy = tool("find");
    wordy["description"] = format!("{}The end.", "é".repeat(2000)).into();
    let tab = world.open_shared("https://a.test/", &[wordy]);
    let port = initialized(&mut world, 900, "side");
    world.allow_tools(Client::Sidebar(port), tab, ToolAccess::Allow);
    let list = send(&mut world, port, "tools/list", &json!({}));
    let tools = list["result"]["tools"].as_array().unwrap();
    for tool in tools {
        assert!(tool["description"].as_str().unwrap().len() <= 1024, "{}", tool["name"]);
    }
    let rest = tools.last().unwrap()["inputSchema"]["description"].as_str().unwrap();
    assert!(rest.ends_with("The end."));
}

#[test]
fn a_long_list_of_page_tools_comes_in_pages_unless_the_call_sets_a_limit() {
    let mut world = World::new();
    let tools = ["a", "b", "c", "d"].map(|name| {
        let mut wordy = tool(name);
        wordy["description"] = "x".repeat(9_000).into();
        wordy
    });
    let tab = world.open_shared("https://a.test/", &tools);
    let port = initialized(&mut world, 900, "side");
    world.allow_tools(Client::Sidebar(port), tab, ToolAccess::Allow);
    let mut page = |input: Value| {
        let reply = call(&mut world, port, "page_tools_list", &input);
        let names =
            reply["tools"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap());
        (names.collect::<String>(), reply["nextOffset"].as_u64())
    };
    assert_eq!(page(json!({})), ("abc".to_owned(), Some(3)));
    assert_eq!(page(json!({ "offset": 3 })), ("d".to_owned(), None));
    assert_eq!(page(json!({ "limit": 4 })), ("abcd".to_owned(), None));
}

#[test]
fn a_bad_request_gets_a_json_rpc_error_under_its_own_id() {
    let mut world = World::new();
    let port = connect(&mut world, 900, "side");
    for (method, params, code) in [
        ("resources/list", json!({}), -32601),
        ("tools/call", json!({}), -32602),
        ("tools/call", json!({ "name": 5 }), -32602),
        ("tools/call", json!({ "name": "never_offered" }), -32602),
        ("tools/list", json!({ "cursor": "made up" }), -32602),
    ] {
        let answer = send(&mut world, port, method, &params);
        assert_eq!((&answer["id"], &answer["error"]["code"]), (&json!("x"), &json!(code)));
    }
}

#[test]
fn a_bad_notification_gets_no_answer_and_an_unreadable_request_one_without_an_id() {
    let mut world = World::new();
    let port = connect(&mut world, 900, "side");
    let notification = json!({ "method": "notifications/cancelled", "params": 5 });
    for message in [notification, json!([{ "id": 1, "method": "ping" }])] {
        world.send(Event::Sidebar(port, message.to_string()));
    }
    let [answer] = &world.sidebar_inbox[..] else { panic!("{:?}", world.sidebar_inbox) };
    assert_eq!((answer.get("id"), &answer["error"]["code"]), (None, &json!(-32600)));
}

#[test]
fn a_tool_whose_grant_has_ended_is_refused_in_words_that_a_model_sees() {
    let mut world = World::new();
    let tab = world.open_shared("https://a.test/", &[tool("find")]);
    let port = initialized(&mut world, 900, "side");
    world.allow_tools(Client::Sidebar(port), tab, ToolAccess::Allow);
    world.send(Event::TabClosed(tab));
    assert_eq!(call(&mut world, port, "find", &json!({}))["error"]["code"], "access_not_granted");
}
