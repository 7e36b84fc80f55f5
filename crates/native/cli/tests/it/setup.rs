use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use serde_json::{Value, json};

use crate::rig::{Browser, Home, Process};

const STORE_ID: &str = "abcdefghijklmnopabcdefghijklmnop";
const IN_PROFILE: &str = "profile/NativeMessagingHosts/inkgate.host.json";

fn read(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

/// The line of the doctor's report that names the broken link.
fn diagnosis(home: &Home) -> String {
    let report = home.run(&["doctor"]).unwrap_err();
    assert!(report.contains("Fix: "));
    report.lines().find_map(|line| line.strip_prefix("BROKEN")).unwrap().trim().to_owned()
}

#[test]
fn a_further_extension_id_is_checked_and_outlasts_the_next_setup() {
    let home = Home::new();
    assert!(home.run(&["setup", "--extension-id", "*"]).unwrap_err().contains("32 letters"));
    home.run(&["setup", "--profile", "profile", "--extension-id", STORE_ID]).unwrap();
    home.run(&["setup"]).unwrap();
    let origins = read(&home.join(IN_PROFILE))["allowed_origins"].take();
    assert_eq!(origins[1], format!("chrome-extension://{STORE_ID}/"));
}

#[test]
fn removing_leaves_no_file_of_ours_and_every_other() {
    let home = Home::set_up();
    home.run(&["setup", "--profile", "profile"]).unwrap();
    fs::write(home.join("profile/NativeMessagingHosts/other.json"), "{}").unwrap();
    home.run(&["setup", "--remove"]).unwrap();
    let entries = walkdir::WalkDir::new(home.join("")).into_iter().map(Result::unwrap);
    let files: Vec<_> =
        entries.filter(|it| it.file_type().is_file()).map(|it| it.into_path()).collect();
    assert_eq!(files, [home.join("profile/NativeMessagingHosts/other.json")]);
    assert!(!home.join(".mozilla").exists() && !home.join(".inkgate").exists());
    home.run(&["setup", "--remove"]).unwrap();
}

#[test]
fn removing_one_profile_keeps_the_rest() {
    let home = Home::set_up();
    home.run(&["setup", "--profile", "profile"]).unwrap();
    home.run(&["setup", "--profile", "profile", "--remove"]).unwrap();
    assert!(!home.join(IN_PROFILE).exists());
    assert!(diagnosis(&home).starts_with("Browser"));
}

#[test]
fn the_lines_to_paste_carry_a_home_of_any_name() {
    let home = Home::new();
    let folder = home.join("it's $(mine)");
    let printed = home.command(&["setup"]).env("INKGATE_HOME", &folder).output().unwrap().stdout;
    let printed = String::from_utf8(printed).unwrap();
    let line = |start| printed.lines().map(str::trim).find(|line| line.starts_with(start)).unwrap();
    for command in ["claude mcp add", "codex mcp add", "gemini mcp add"] {
        let words = shlex::split(line(command)).unwrap();
        assert!(words.contains(&format!("INKGATE_HOME={}", folder.display())), "{command}");
    }
    let servers: Value = serde_json::from_str(line(r#"{"mcpServers""#)).unwrap();
    assert_eq!(servers["mcpServers"]["inkgate"]["env"], json!({ "INKGATE_HOME": folder }));
    let code: Value = serde_json::from_str(line(r#"{"servers""#)).unwrap();
    assert_eq!(code["servers"]["inkgate"]["type"], "stdio");
}

#[test]
fn the_approvals_name_every_tool_but_those_that_reach_files() {
    let printed = Home::new().run(&["setup"]).unwrap();
    for start in [r#"{"permissions""#, "toolName ="] {
        let line = printed.lines().find(|line| line.trim().starts_with(start)).unwrap();
        for name in inkgate_catalogue::Tool::ALL.iter().map(|tool| tool.name()) {
            assert_eq!(line.contains(&format!("{name}\"")), !name.starts_with("file_"), "{name}");
        }
    }
    assert!(!printed.contains("file_open.") && !printed.contains("file_export."));
}

#[test]
#[cfg(target_os = "linux")]
fn chromium_s_own_variable_outranks_the_common_one() {
    let home = Home::new();
    let folders = [("CHROME_CONFIG_HOME", home.join("own")), ("XDG_CONFIG_HOME", home.join("all"))];
    assert!(home.command(&["setup"]).envs(folders).output().unwrap().status.success());
    assert!(home.join("own/chromium/NativeMessagingHosts/inkgate.host.json").exists());
}

#[test]
fn a_home_too_deep_for_a_socket_is_refused_before_anything_is_registered() {
    let home = Home::new();
    let output = home
        .command(&["setup"])
        .env("INKGATE_HOME", home.join("deep/".repeat(30)))
        .output()
        .unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("INKGATE_HOME"));
    assert!(!output.status.success() && !home.join(".mozilla").exists());
}

#[test]
fn the_doctor_names_the_first_broken_link() {
    let home = Home::new();
    assert_eq!(diagnosis(&home), "Registration: setup has not run");
    home.run(&["setup", "--profile", "profile"]).unwrap();
    assert_eq!(diagnosis(&home), "Browser: no browser has started the host");

    let host = home.join(".inkgate/host/inkgate-host");
    fs::set_permissions(&host, fs::Permissions::from_mode(0o644)).unwrap();
    assert!(diagnosis(&home).starts_with("Native host: cannot start"));

    let mut manifest = read(&home.join(IN_PROFILE));
    manifest["path"] = "/elsewhere".into();
    fs::write(home.join(IN_PROFILE), manifest.to_string()).unwrap();
    assert!(diagnosis(&home).contains(r#"has "/elsewhere" as its path"#));
}

#[test]
fn the_doctor_is_content_once_a_browser_answers() {
    let home = Home::set_up();
    let mut browser = Browser::start(&home);
    let mut doctor = Process::start(&mut home.command(&["doctor"]));
    // The server that the doctor tries out never gets as far as greeting a browser.
    browser.welcome(json!({}));
    assert!(doctor.hang_up());
}
