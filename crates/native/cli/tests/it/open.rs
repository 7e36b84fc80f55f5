use std::fs;
use std::os::unix::fs::symlink;
use std::process::Stdio;

use inkgate_access::ProjectId;
use inkgate_document::{Keep, Project};
use inkgate_protocol::Frame;
use inkgate_protocol::client::{FromClient, FromHost, ToClient, ToHost};
use inkgate_protocol::file::{FromFile, Problem, Target, ToFile, Write, project_id};
use serde_json::json;

use crate::rig::{Browser, Client, Home, Process};

/// Runs `inkgate open`, and returns the project that the browser is asked to show.
fn open(home: &Home, browser: &mut Browser, file: &str) -> ProjectId {
    let mut command = Process::start(home.command(&["open", file]).stderr(Stdio::null()));
    browser.welcome(json!({}));
    let mut shown = None;
    while let FromHost::Message(link, FromClient::ShowFile { call, project, may_open }) =
        browser.hear().message
    {
        browser.tell(link, ToClient::Reply { call }, &may_open.to_string());
        shown = Some(project);
    }
    assert!(command.hang_up());
    shown.unwrap()
}

fn tell(browser: &mut Browser, project: &ProjectId, message: ToFile, body: &str) {
    browser.send(ToHost::File(project.clone(), message), body);
}

fn hear(browser: &mut Browser) -> (FromFile, String) {
    let Frame { message: FromHost::File(_, message), body } = browser.hear() else {
        panic!("not of a file")
    };
    (message, body)
}

fn load(browser: &mut Browser, project: &ProjectId) -> (FromFile, String) {
    tell(browser, project, ToFile::Open, "");
    hear(browser)
}

fn write(browser: &mut Browser, project: &ProjectId, read: FromFile, name: &str) {
    let FromFile::Read { id, .. } = read else { panic!("{read:?}") };
    let write = ToFile::Write(Write { id: name.into(), target: Target::Over(id) });
    tell(browser, project, write, &named(name));
}

fn named(name: &str) -> String {
    Project::freeform(name).to_file(Keep::ALL)
}

fn problem((message, _): (FromFile, String)) -> Problem {
    let FromFile::Unavailable { problem, .. } = message else { panic!("{message:?}") };
    problem
}

#[test]
fn what_cannot_be_opened_is_refused_with_the_cause_and_leaves_nothing() {
    let home = Home::set_up();
    fs::write(home.join("merged.inkgate"), "{\n<<<<<<< HEAD\n").unwrap();
    fs::write(home.join("merged.txt"), "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other\n").unwrap();
    for (file, cause) in [
        ("merged.txt", "it has conflict markers"),
        ("docs/new.svg", "no browser with Inkgate is running"),
        ("new.jpg", "must end in .inkgate, .svg or .png"),
        ("merged.inkgate", "it has conflict markers"),
        (".", "not a regular file"),
    ] {
        let printed = home.run(&["open", file]).unwrap_err();
        assert!(printed.contains(cause), "{printed}");
    }
    assert!(!home.join("docs").exists());
}

#[test]
fn the_host_follows_a_file_after_the_command_has_ended_and_writes_to_the_last() {
    let home = Home::set_up();
    let (mut browser, file) = (Browser::start(&home), home.join("plan.inkgate"));
    fs::write(&file, named("first")).unwrap();
    symlink(&file, home.join("link.inkgate")).unwrap();
    let project = open(&home, &mut browser, "plan.inkgate");
    assert_eq!(open(&home, &mut browser, "link.inkgate"), project);
    assert_eq!(load(&mut browser, &project).1, named("first"));
    assert_eq!(problem(load(&mut Browser::start(&home), &project)), Problem::OtherBrowser);

    fs::write(home.join("next"), named("other")).unwrap();
    fs::rename(home.join("next"), &file).unwrap();
    let (read, body) = hear(&mut browser);
    assert_eq!(body, named("other"));
    write(&mut browser, &project, read, "last");
    assert!(browser.host.hang_up());
    assert_eq!(fs::read_to_string(file).unwrap(), named("last"));
}

#[test]
fn an_import_is_saved_under_a_name_that_is_free() {
    let home = Home::set_up();
    let mut browser = Browser::start(&home);
    let foreign =
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="9"/></svg>"#;
    for name in ["logo.svg", "logo.inkgate"] {
        fs::write(home.join(name), foreign).unwrap();
    }
    let project = open(&home, &mut browser, "logo.svg");
    assert_eq!(open(&home, &mut browser, "logo.svg"), project);
    let (read, _) = load(&mut browser, &project);
    write(&mut browser, &project, read, "edited");
    assert_eq!(hear(&mut browser).0, FromFile::Written("edited".into()));
    let files = ["logo.svg", "logo.inkgate", "logo-2.inkgate"]
        .map(|it| fs::read_to_string(home.join(it)).unwrap());
    assert_eq!(files, [foreign, foreign, &named("edited")]);
}

#[test]
fn a_file_keeps_its_board_while_it_is_missing_or_empty() {
    let home = Home::set_up();
    let (mut browser, file) = (Browser::start(&home), home.join("plan.inkgate"));
    fs::write(&file, named("first")).unwrap();
    let project = open(&home, &mut browser, "plan.inkgate");
    fs::remove_file(&file).unwrap();
    fs::write(home.join("plan.txt"), "words").unwrap();
    assert_ne!(open(&home, &mut browser, "plan.txt"), project);
    assert_eq!(open(&home, &mut browser, "plan.inkgate"), project);
    assert_eq!(problem(load(&mut browser, &project)), Problem::Missing);

    tell(&mut browser, &project, ToFile::Close, "");
    assert!(browser.host.hang_up());
    let mut browser = Browser::start(&home);
    fs::write(&file, "").unwrap();
    assert_eq!(open(&home, &mut browser, "plan.inkgate"), project);
    assert_eq!(load(&mut browser, &project).1, named("plan"));
}

#[test]
fn a_picture_goes_over_to_a_name_that_no_file_and_no_board_has() {
    let home = Home::set_up();
    let mut browser = Browser::start(&home);
    let [picture, other] = ["plan.svg", "plan.inkgate"].map(|it| open(&home, &mut browser, it));
    fs::create_dir(home.join("plan-2.inkgate")).unwrap();
    load(&mut browser, &picture);
    let save_as = ToFile::Write(Write { id: "moved".into(), target: Target::NewProjectFile });
    tell(&mut browser, &picture, save_as, &named("moved"));
    assert_eq!(hear(&mut browser).1, named("moved"));
    assert_eq!(fs::read_to_string(home.join("plan-3.inkgate")).unwrap(), named("moved"));
    assert_eq!(load(&mut browser, &other).1, named("plan"));
    assert_eq!(problem(load(&mut Browser::start(&home), &picture)), Problem::OtherBrowser);
}

#[test]
fn a_browser_reaches_no_path_but_the_one_that_was_opened() {
    let home = Home::set_up();
    let mut browser = Browser::start(&home);
    fs::write(home.join("other.inkgate"), named("other")).unwrap();
    let project = open(&home, &mut browser, "new.inkgate");
    for unlisted in [project_id(1), ProjectId("../../other.inkgate".into())] {
        assert_eq!(problem(load(&mut browser, &unlisted)), Problem::Unknown);
    }
    symlink(home.join("other.inkgate"), home.join("new.inkgate")).unwrap();
    assert_eq!(
        problem(load(&mut browser, &project)),
        Problem::Unreadable("a link has taken its place".into())
    );
}

#[test]
fn a_client_shows_only_a_file_under_its_roots_and_then_needs_a_grant_until_the_tab_closes() {
    let home = Home::set_up();
    fs::create_dir(home.join("repo")).unwrap();
    let mut browser = Browser::start(&home);
    let mut client = Client::with(&mut home.command(&["mcp", "--root", "repo"]), &json!({}));
    browser.welcome(json!({}));
    let outside = json!({ "file": "../plan.svg", "show": true });
    assert_eq!(client.call("file_open", &outside).envelope()["ok"], false);

    client.call("file_open", &json!({ "file": "plan.svg", "show": true }));
    let FromHost::Message(link, FromClient::ShowFile { call, project, .. }) =
        browser.hear().message
    else {
        panic!("not shown")
    };
    browser.tell(link, ToClient::Reply { call }, "true");
    let canvas = json!({ "canvasId": client.envelope()["canvasId"] });
    let FromFile::Read { path, .. } = load(&mut browser, &project).0 else { panic!("not read") };
    assert_eq!(home.join("repo/plan.svg").to_str(), Some(&*path));
    let mut state = || client.call("draw_get_state", &canvas).envelope();
    assert_eq!(state()["error"]["code"], "access_not_granted");
    tell(&mut browser, &project, ToFile::Close, "");
    assert!((0..10_000).any(|_| state()["ok"] == true));
}
