use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::json;

use crate::rig::{Client, Home};

#[test]
fn a_line_that_is_too_long_is_answered_under_its_id_without_being_held() {
    let home = Home::new();
    let mut client = Client::start(&home);
    #[cfg(target_os = "linux")]
    let peak_megabytes = |client: &Client| {
        let status = std::fs::read_to_string(format!("/proc/{}/status", client.server.0.id()));
        let status = status.unwrap();
        let line = status.lines().find(|line| line.starts_with("VmHWM")).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<usize>().unwrap() >> 10
    };
    #[cfg(target_os = "linux")]
    let before = peak_megabytes(&client);
    // The official SDK writes the id last.
    let filler = r#"\"}], \"id\": 1 \\"#.repeat(3 << 20);
    let params =
        format!(r#"{{"name":"canvas_write","arguments":{{"id":2,"content":"{filler}"}}}}"#);
    client.send_line(&format!(r#"{{"method":"tools/call","params":{params},"id":"long"}}"#));
    let answer = client.hear();
    assert_eq!((&answer["id"], &answer["result"]["isError"]), (&json!("long"), &json!(true)));
    assert!(answer["result"]["content"][0]["text"].as_str().unwrap().contains("limit_exceeded"));
    #[cfg(target_os = "linux")]
    assert!(peak_megabytes(&client) < before + (filler.len() >> 20) * 3 / 4);

    let filler = "x".repeat(18 << 20);
    let ping = format!(r#"{{"method":"ping","params":{{"filler":"{filler}"}},"id":7}}"#);
    client.send_line(&format!(r#"[{{"method":"notifications/initialized"}}, {ping}]"#));
    let answers = client.hear();
    assert_eq!((answers.as_array().unwrap().len(), &answers[0]["id"]), (1, &json!(7)));
    assert_eq!(answers[0]["error"]["code"], -32600);
    assert_eq!(client.call("draw_describe", &json!({})).envelope()["ok"], true);
}

#[test]
fn it_ends_with_its_input_even_if_nobody_reads_its_output() {
    let home = Home::new();
    let mut clients = [Client::start(&home), Client::silent(&mut home.command(&["mcp"]))];
    for client in &mut clients {
        // Each answer repeats its id, and together they are more than a pipe holds.
        for index in 0..8 {
            client.send(json!({ "id": format!("{index}").repeat(30_000), "method": "ping" }));
            client.send_line("[]");
        }
        client.server.0.stdin.take();
    }
    let deadline = Instant::now() + Duration::from_secs(60);
    for mut client in clients {
        while client.server.0.try_wait().unwrap().is_none() {
            assert!(Instant::now() < deadline);
            sleep(Duration::from_millis(50));
        }
    }
}

#[test]
fn what_was_asked_before_the_input_closed_is_still_answered() {
    let home = Home::new();
    let mut client = Client::start(&home);
    client.call("draw_describe", &json!({}));
    client.server.0.stdin.take();
    assert_eq!(client.envelope()["ok"], true);
    assert!(client.server.hang_up());
}
