use std::fs;
use std::os::unix::fs::symlink;

use serde_json::{Value, json};

use crate::rig::{Browser, Client, Home, ok};

/// A chain whose home has a folder `work`, and a file `secret.txt` outside it.
struct Files {
    home: Home,
    browser: Browser,
    client: Client,
}

impl Files {
    fn new(folder: &str, arguments: &[&str], capabilities: &Value) -> Self {
        let home = Home::set_up();
        fs::create_dir_all(home.join("work/.out")).unwrap();
        fs::write(home.join("work/.out/a.txt"), "inside").unwrap();
        fs::write(home.join("secret.txt"), "secret").unwrap();
        let mut browser = Browser::start(&home);
        let mut command = home.command(&[&["mcp"], arguments].concat());
        let client = Client::with(command.current_dir(home.join(folder)), capabilities);
        browser.welcome(json!({}));
        Self { home, browser, client }
    }

    fn in_work() -> Self {
        Self::new("work", &[], &json!({}))
    }

    /// Starts a write of `path`, and lets it pass the check of the grant.
    fn write(&mut self, path: &str) -> &mut Self {
        self.client.call("canvas_write", &json!({ "at": [0, 0], "sourceRef": path }));
        assert_eq!(self.browser.answer(&ok()).arguments, json!({ "at": [0, 0], "content": "" }));
        self
    }

    /// The text that reaches the browser.
    fn text(&mut self) -> Value {
        let mut call = self.browser.answer(&ok());
        assert_eq!((self.client.envelope(), call.arguments.get("sourceRef")), (ok(), None));
        call.arguments["content"].take()
    }

    fn refusal(&mut self) -> String {
        let error = self.client.envelope()["error"].take();
        assert_eq!(error["code"], "invalid_input");
        error["message"].as_str().unwrap().to_owned()
    }
}

#[test]
fn a_file_in_the_working_folder_is_sent_as_the_text() {
    let mut files = Files::in_work();
    assert_eq!(files.write(".out/a.txt").text(), "inside");
    let absolute = files.home.join("work/.out/a.txt");
    assert_eq!(files.write(absolute.to_str().unwrap()).text(), "inside");
}

#[test]
fn a_file_to_render_is_sent_as_the_source() {
    let mut files = Files::in_work();
    let input = json!({ "at": [0, 0], "format": "markdown", "sourceRef": ".out/a.txt" });
    files.client.call("canvas_render", &input);
    files.browser.answer(&ok());
    let sent = files.browser.answer(&ok()).arguments;
    assert_eq!(sent, json!({ "at": [0, 0], "format": "markdown", "source": "inside" }));
}

#[test]
fn a_file_to_upload_is_sent_as_bytes_and_only_from_inside() {
    let mut files = Files::in_work();
    fs::write(files.home.join("work/a.png"), [0x89, 0, 0xff]).unwrap();
    let upload = |files: &mut Files, path| {
        let step = json!({ "action": "upload", "target": "e1", "sourceRef": path });
        files.client.call("page_act", &json!({ "steps": [step], "requestId": "a", "tabId": 7 }));
        assert_eq!(files.browser.answer(&ok()).arguments, json!({ "steps": [], "tabId": 7 }));
    };
    upload(&mut files, "a.png");
    let file = json!({ "name": "a.png", "mediaType": "image/png", "base64": "iQD/" });
    assert_eq!(files.browser.answer(&ok()).arguments["steps"][0]["file"], file);
    assert_eq!(files.client.envelope(), ok());
    upload(&mut files, "../secret.txt");
    assert!(files.refusal().contains("there is no file"));
}

#[test]
fn a_byte_order_mark_changes_nothing() {
    let mut files = Files::in_work();
    let marked = || "\u{feff}認証 🎉".encode_utf16();
    for bytes in [
        "\u{feff}認証 🎉".into(),
        marked().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
        marked().flat_map(u16::to_be_bytes).collect(),
    ] {
        fs::write(files.home.join("work/marked.txt"), bytes).unwrap();
        assert_eq!(files.write("marked.txt").text(), "認証 🎉");
    }
}

#[test]
fn a_file_outside_is_refused_just_as_one_that_is_not_there() {
    let mut files = Files::in_work();
    symlink(files.home.join("secret.txt"), files.home.join("work/link")).unwrap();
    fs::create_dir(files.home.join("work-too")).unwrap();
    fs::write(files.home.join("work-too/a.txt"), "beside").unwrap();
    let absent = files.write("absent").refusal();
    for path in [
        "../secret.txt",
        "link",
        "../work-too/a.txt",
        files.home.join("secret.txt").to_str().unwrap(),
    ] {
        assert_eq!(files.write(path).refusal(), absent.replace("absent", path));
    }
}

#[test]
fn what_is_not_text_is_refused_with_the_cause() {
    let mut files = Files::in_work();
    fs::write(files.home.join("work/latin.txt"), b"caf\xe9").unwrap();
    fs::File::create(files.home.join("work/huge.txt")).unwrap().set_len((16 << 20) + 1).unwrap();
    assert!(files.write(".out").refusal().contains("not a regular file"));
    assert!(files.write("latin.txt").refusal().contains("not valid UTF-8"));
    assert!(files.write("huge.txt").refusal().contains("larger than 16 MiB"));
}

#[test]
#[ignore = "slow"]
fn a_file_of_sixteen_mebibytes_is_sent_although_its_json_is_longer() {
    let mut files = Files::in_work();
    let log = "\x1b[Kprogress 50%\r".repeat(1 << 20);
    assert_eq!(log.len(), 16 << 20);
    fs::write(files.home.join("work/build.log"), &log).unwrap();
    assert!(files.write("build.log").text() == log);

    files.client.call("canvas_write", &json!({ "at": [0, 0], "content": log }));
    assert_eq!(files.client.envelope()["error"]["code"], "limit_exceeded");
}

#[test]
fn without_the_grant_nothing_is_said_of_the_file() {
    let mut files = Files::in_work();
    let denied =
        json!({ "ok": false, "error": { "code": "access_not_granted", "message": "Ask." } });
    files.client.call("canvas_render", &json!({ "at": [0, 0], "sourceRef": "absent" }));
    files.browser.answer(&denied);
    assert_eq!(files.client.envelope(), denied);
}

#[test]
fn a_file_and_inline_text_exclude_each_other() {
    let mut files = Files::in_work();
    files
        .client
        .call("canvas_render", &json!({ "at": [0, 0], "source": "x", "sourceRef": ".out/a.txt" }));
    assert!(files.refusal().contains("not both"));
}

#[test]
fn the_home_folder_and_those_above_it_are_never_open_by_default() {
    for folder in ["", "..", "/"] {
        let mut files = Files::new(folder, &[], &json!({}));
        let secret = files.home.join("secret.txt");
        assert!(files.write(secret.to_str().unwrap()).refusal().contains("--root"));
    }
}

#[test]
fn a_file_in_no_root_is_refused_with_the_way_to_add_one() {
    assert!(Files::in_work().write("../secret.txt").refusal().contains("`--root DIR`"));
}

#[test]
fn the_check_of_the_grant_and_the_write_name_the_same_conversation() {
    let Files { home: _home, mut browser, mut client } = Files::in_work();
    let input = json!({ "at": [0, 0], "sourceRef": ".out/a.txt" });
    let meta = json!({ "threadId": "chat 1" });
    client.ask("tools/call", &json!({ "name": "canvas_write", "arguments": input, "_meta": meta }));
    for _ in 0..2 {
        assert_eq!(browser.answer(&ok()).conversation.as_deref(), Some("chat 1"));
    }
    assert_eq!(client.envelope(), ok());
    client.call("list_access", &json!({}));
    assert_eq!(browser.take_call().conversation, None);
}

#[test]
fn a_root_replaces_the_working_folder() {
    let mut files = Files::new("work", &["--root", ".out"], &json!({}));
    fs::write(files.home.join("work/b.txt"), "beside").unwrap();
    assert_eq!(files.write("a.txt").text(), "inside");
    assert!(files.write("../b.txt").refusal().contains("no file"));
}

#[test]
fn the_client_s_own_roots_are_open() {
    let mut files = Files::new("/", &[], &json!({ "roots": {} }));
    let request = files.write("a.txt").client.hear();
    assert_eq!(request["method"], "roots/list");
    let uri = format!("file://{}/%2Eout", files.home.join("work").display());
    files.client.send(json!({ "id": request["id"], "result": { "roots": [{ "uri": uri }] } }));
    assert_eq!(files.text(), "inside");
}

#[test]
fn without_initialize_the_client_is_asked_for_its_roots_and_calls_again() {
    let home = Home::set_up();
    fs::create_dir(home.join("added")).unwrap();
    fs::write(home.join("added/a.txt"), "inside").unwrap();
    let mut browser = Browser::start(&home);
    let mut client = Client::silent(&mut home.command(&["mcp"]));
    let mut params = json!({
        "name": "canvas_write",
        "arguments": { "at": [0, 0], "sourceRef": "a.txt" },
        "_meta": {
            "io.modelcontextprotocol/protocolVersion": "2026-07-28",
            "io.modelcontextprotocol/clientCapabilities": { "roots": {} },
        },
    });
    client.ask("tools/call", &params);
    browser.welcome(json!({}));
    browser.answer(&ok());
    let question = client.hear()["result"].take();
    assert_eq!(question["resultType"], "input_required");
    assert_eq!(question["inputRequests"]["roots"]["method"], "roots/list");

    let uri = format!("file://{}", home.join("added").display());
    params["inputResponses"] = json!({ "roots": { "roots": [{ "uri": uri }] } });
    client.ask("tools/call", &params);
    browser.answer(&ok());
    assert_eq!(Files { home, browser, client }.text(), "inside");
}
