use inkgate_protocol::client::{FromClient, FromHost};
use serde_json::{Value, json};

use crate::rig::{Browser, Client, Home, chain, ok};

fn listed(client: &mut Client) -> Vec<Value> {
    client.ask("tools/list", &json!({}));
    client.hear()["result"]["tools"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["name"].clone())
        .collect()
}

/// A client with two browsers, of which the second is in front.
fn two_browsers(mut first: Value, mut second: Value) -> (Home, [Browser; 2], Client) {
    let home = Home::set_up();
    let mut browsers = [Browser::start(&home), Browser::start(&home)];
    let client = Client::start(&home);
    (first["focusedAt"], second["focusedAt"]) = (1.into(), 2.into());
    browsers[0].welcome(first);
    browsers[1].welcome(second);
    (home, browsers, client)
}

#[test]
fn without_a_browser_it_lists_and_describes_and_says_what_to_do() {
    let home = Home::new();
    let mut client = Client::start(&home);
    assert!(listed(&mut client).contains(&json!("draw_apply_batch")));
    assert_eq!(client.call("draw_describe", &json!({})).envelope()["protocolVersion"], 1);
    let error = client.call("draw_get_state", &json!({})).envelope()["error"].take();
    assert_eq!(error["code"], "browser_unavailable");
    assert!(error["message"].as_str().unwrap().contains("inkgate doctor"));
    assert!(client.server.hang_up());
}

#[test]
fn a_browser_that_starts_later_is_greeted_with_the_client_s_name_and_launcher() {
    let home = Home::set_up();
    let mut client = Client::start(&home);
    listed(&mut client);
    let (_, FromClient::Hello { name, launcher, .. }) = Browser::start(&home).welcome(json!({}))
    else {
        panic!("no hello")
    };
    assert_eq!(name, "Tester");
    let program = std::env::current_exe().unwrap();
    assert!(launcher.unwrap().ends_with(program.file_name().unwrap().to_str().unwrap()));
}

#[test]
fn a_server_behind_shells_names_the_same_launcher_and_its_own_folder() {
    let home = Home::set_up();
    std::fs::create_dir(home.join("work")).unwrap();
    let mut browser = Browser::start(&home);
    let mut wrapped = std::process::Command::new("/bin/sh");
    // A command after the server keeps each shell alive as its parent.
    let script = r#"/bin/sh -c '"$0" mcp; exit' "$0"; exit"#;
    wrapped.args(["-c", script, env!("CARGO_BIN_EXE_inkgate")]);
    wrapped.env_clear().env("HOME", home.join("")).current_dir(home.join("work"));
    let [direct, wrapped] = [home.command(&["mcp"]), wrapped].map(|mut command| {
        let client = Client::with(&mut command, &json!({}));
        let (_, FromClient::Hello { launcher, folder, .. }) = browser.welcome(json!({})) else {
            panic!("no hello")
        };
        (launcher, folder, client)
    });
    assert_eq!(direct.0, wrapped.0);
    assert_eq!((direct.1, wrapped.1.as_deref()), (None, home.join("work").to_str()));
}

#[test]
fn the_browser_hears_of_a_cancelled_call_and_of_the_client_s_exit() {
    let (_home, mut browser, mut client) = chain();
    client.call("page_tool_call", &json!({ "name": "slow" }));
    let call = browser.take_call();
    client.send(
        json!({ "method": "notifications/cancelled", "params": { "requestId": client.last_id } }),
    );
    assert_eq!(
        browser.hear().message,
        FromHost::Message(call.link, FromClient::Cancel { call: call.id })
    );
    assert!(client.server.hang_up());
    assert_eq!(browser.hear().message, FromHost::Closed(call.link));
}

#[test]
fn after_a_restart_a_read_is_asked_again_under_the_same_secret() {
    let home = Home::set_up();
    let (mut browser, mut client) = (Browser::start(&home), Client::start(&home));
    let (_, hello) = browser.welcome(json!({}));
    client.call("draw_get_state", &json!({}));
    browser.take_call();
    drop(browser);
    let mut browser = Browser::start(&home);
    assert_eq!(browser.welcome(json!({})).1, hello);
    browser.answer(&ok());
    assert_eq!(client.envelope(), ok());
}

#[test]
fn after_a_restart_an_edit_with_a_request_id_is_settled_by_success_alone() {
    let refusal = json!({ "ok": false, "error": { "code": "access_not_granted" } });
    for (second_answer, code) in [(ok(), Value::Null), (refusal, json!("outcome_unknown"))] {
        let (home, mut browser, mut client) = chain();
        client.call("draw_apply_batch", &json!({ "requestId": "once" }));
        let first = browser.take_call();
        drop(browser);
        let mut browser = Browser::start(&home);
        browser.welcome(json!({}));
        assert_eq!(browser.answer(&second_answer).arguments, first.arguments);
        assert_eq!(client.envelope()["error"]["code"], code);
    }
}

#[test]
fn a_page_s_tool_is_never_repeated() {
    let (_home, mut browser, mut client) = chain();
    client.call("page_tool_call", &json!({ "name": "pay" }));
    browser.take_call();
    drop(browser);
    assert_eq!(client.envelope()["error"]["code"], "outcome_unknown");
}

#[test]
fn a_change_of_page_tools_is_announced_and_listed() {
    let home = Home::set_up();
    let (mut browser, mut client) = (Browser::start(&home), Client::start(&home));
    let tool = json!({ "name": "add_todo", "inputSchema": { "type": "object", "properties": {} } });
    let (link, _) = browser.welcome(json!({ "pageTools": [tool] }));
    assert_eq!(client.hear()["method"], "notifications/tools/list_changed");
    assert!(listed(&mut client).contains(&json!("add_todo")));
    browser.grant(link, json!({}));
    assert_eq!(client.hear()["method"], "notifications/tools/list_changed");
    assert!(!listed(&mut client).contains(&json!("add_todo")));
    // The browser says why a tool has gone, in a result that the model sees.
    client.call("add_todo", &json!({}));
    assert_eq!(browser.take_call().tool, "add_todo");
}

#[test]
fn a_bad_request_gets_the_protocol_s_error_under_its_own_id() {
    let home = Home::new();
    let mut client = Client::start(&home);
    for (method, params, code) in [
        ("tools/call", json!({ "name": "never_offered" }), -32602),
        ("tools/call", json!({}), -32602),
        ("tools/call", json!({ "name": "list_access", "arguments": 5 }), -32602),
        ("tools/call", json!(5), -32600),
        ("tools/list", json!({ "cursor": "made up" }), -32602),
        ("resources/list", json!({}), -32601),
    ] {
        client.ask(method, &params);
        let answer = client.hear();
        assert_eq!(answer["id"], client.last_id, "{params}");
        assert_eq!(answer["error"]["code"], code, "{params}");
    }
    client.send_line("[]");
    assert_eq!(client.hear()["error"]["code"], -32600);
}

#[test]
fn a_batch_is_answered_in_one_line_without_waiting_for_what_was_cancelled() {
    let (_home, mut browser, mut client) = chain();
    let call = |id: u8, name: &str| json!({ "jsonrpc": "2.0", "id": id, "method": "tools/call", "params": { "name": name } });
    let notice = json!({ "jsonrpc": "2.0", "method": "notifications/roots/list_changed" });
    client.send_line(&json!([notice]).to_string());
    client.send_line(&json!([call(7, "draw_describe"), 5, notice]).to_string());
    let answers = client.hear();
    assert_eq!(answers.as_array().unwrap().len(), 2);
    assert_eq!((&answers[0]["error"]["code"], &answers[1]["id"]), (&json!(-32600), &json!(7)));

    client.send_line(&json!([call(8, "draw_describe"), call(9, "draw_get_state")]).to_string());
    browser.take_call();
    client.send(json!({ "method": "notifications/cancelled", "params": { "requestId": 9 } }));
    let answers = client.hear();
    assert_eq!((answers.as_array().unwrap().len(), &answers[0]["id"]), (1, &json!(8)));
}

#[test]
fn without_initialize_it_promises_no_notices_and_names_itself_in_each_result() {
    let home = Home::new();
    let mut client = Client::silent(&mut home.command(&["mcp"]));
    let meta = json!({
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientCapabilities": {},
    });
    let results = ["server/discover", "tools/list", "tools/call"].map(|method| {
        client.ask(method, &json!({ "_meta": meta, "name": "draw_describe" }));
        client.hear()["result"].take()
    });
    assert_eq!(results[0]["capabilities"]["tools"], json!({}));
    for result in results {
        assert_eq!(result["resultType"], "complete");
        assert_eq!(result["_meta"]["io.modelcontextprotocol/serverInfo"]["name"], "inkgate");
    }
}

#[test]
fn half_an_emoji_in_a_request_is_mended_and_the_call_answered() {
    let (_home, mut browser, mut client) = chain();
    let params =
        r#"{"name":"canvas_write","arguments":{"content":"a\ud83d \\ud83d \ud83c\udf89\udf89"}}"#;
    client.send_line(&format!(
        r#"{{"jsonrpc":"2.0","id":9,"method":"tools/call","params":{params}}}"#
    ));
    assert_eq!(browser.answer(&ok()).arguments["content"], "a\u{fffd} \\ud83d 🎉\u{fffd}");
    assert_eq!(client.envelope(), ok());
}

#[test]
fn arguments_too_deep_to_parse_get_an_error_and_not_silence() {
    let home = Home::new();
    let mut client = Client::start(&home);
    let params = format!(
        r#"{{"name":"draw_describe","arguments":{{"a":{}{}}}}}"#,
        "[".repeat(999),
        "]".repeat(999)
    );
    client.send_line("no JSON");
    client.send_line(&format!(
        r#"{{"jsonrpc":"2.0","id":9,"method":"tools/call","params":{params}}}"#
    ));
    assert_eq!(client.envelope()["error"]["code"], "limit_exceeded");
}

#[test]
fn a_request_for_access_goes_to_the_browser_in_front() {
    let (_home, [_behind, mut front], mut client) =
        two_browsers(json!({ "canvases": ["a"] }), json!({}));
    client.call("request_access", &json!({ "permissions": ["create"] }));
    assert_eq!(front.answer(&ok()).tool, "request_access");
    assert_eq!(client.envelope(), ok());
}

#[test]
fn boards_in_two_browsers_are_listed_together_and_told_apart_by_canvas_id() {
    let (_home, [mut first, mut second], mut client) =
        two_browsers(json!({ "canvases": ["a"] }), json!({ "canvases": ["b"] }));
    client.call("list_access", &json!({}));
    first.answer(&json!({ "ok": true, "grants": ["a"] }));
    second.answer(&json!({ "ok": true, "grants": ["b"] }));
    assert_eq!(client.envelope()["grants"].as_array().unwrap().len(), 2);

    client.call("canvas_manage", &json!({ "action": "list" }));
    first.answer(&json!({ "ok": true, "canvases": ["a"] }));
    second.answer(&json!({ "ok": true, "canvases": ["b"] }));
    assert_eq!(client.envelope()["canvases"].as_array().unwrap().len(), 2);

    assert_eq!(
        client.call("draw_get_state", &json!({})).envelope()["error"]["code"],
        "ambiguous_target"
    );
    client.call("draw_get_state", &json!({ "canvasId": "a" }));
    first.answer(&ok());
    assert_eq!(client.envelope(), ok());
}

#[test]
fn a_page_s_tool_runs_in_the_browser_that_has_it_even_if_tab_numbers_collide() {
    let (_home, [mut first, mut second], mut client) =
        two_browsers(json!({ "tabs": [7] }), json!({ "tabs": [7] }));
    client.call("page_tool_call", &json!({ "name": "pay", "tabId": 7 }));
    first.answer(&json!({ "ok": true, "tools": [{ "name": "pay" }] }));
    second.answer(&json!({ "ok": true, "tools": [{ "name": "search" }] }));
    assert_eq!(first.answer(&ok()).tool, "page_tool_call");
    assert_eq!(client.envelope(), ok());
}

#[test]
fn paging_counts_through_the_page_tools_of_all_browsers() {
    let (_home, mut browsers, mut client) = two_browsers(json!({}), json!({}));
    let (mut names, mut offset) = (Vec::new(), json!(0));
    while !offset.is_null() {
        client.call("page_tools_list", &json!({ "offset": offset }));
        for (browser, own) in browsers.iter_mut().zip([["a", "b"], ["c", "d"]]) {
            let tools = own.map(|name| json!({ "name": name, "description": "x".repeat(9_000) }));
            let asked = browser.answer(&json!({ "ok": true, "tools": tools })).arguments;
            assert!(asked["limit"].is_number() && asked["offset"].is_null());
        }
        let mut reply = client.envelope();
        let tools = reply["tools"].as_array().unwrap();
        assert!(tools.len() <= 3);
        names.extend(tools.iter().map(|tool| tool["name"].as_str().unwrap().to_owned()));
        offset = reply["nextOffset"].take();
    }
    names.sort();
    assert_eq!(names, ["a", "b", "c", "d"]);
}

#[test]
fn the_tools_to_ask_for_are_counted_in_all_browsers() {
    let (_home, mut browsers, mut client) = two_browsers(json!({}), json!({}));
    for counts in [[0, 3], [3, 0], [1, 2]] {
        client.call("page_tools_list", &json!({}));
        for (browser, count) in browsers.iter_mut().zip(counts) {
            browser.answer(&match count {
                0 => json!({ "ok": true, "tools": [] }),
                _ => json!({ "ok": true, "tools": [], "toAskFor": count, "message": "Ask." }),
            });
        }
        let reply = client.envelope();
        assert_eq!((&reply["toAskFor"], &reply["message"]), (&json!(3), &json!("Ask.")));
    }
}
