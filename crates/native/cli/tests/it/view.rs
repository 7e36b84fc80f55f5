use std::fs::{self, File};
use std::io::Write;
use std::os::unix::fs::FileExt;
use std::path::Path;

use inkgate_protocol::board::SourcePart::{self, Appended, End, Whole};
use inkgate_protocol::client::{FromClient, FromHost};
use serde_json::json;

use crate::rig::{Browser, Home, Process};

fn view(home: &Home) -> (Browser, Process) {
    let mut browser = Browser::start(home);
    let viewer = Process::start(&mut home.command(&["view", "log"]));
    browser.welcome(json!({}));
    (browser, viewer)
}

fn next(browser: &mut Browser) -> (SourcePart, String) {
    let frame = browser.hear();
    let FromHost::Message(_, FromClient::View { part, .. }) = frame.message else { panic!() };
    (part, frame.body)
}

fn append(path: &Path, bytes: &[u8]) {
    File::options().append(true).open(path).unwrap().write_all(bytes).unwrap();
}

#[test]
fn only_new_text_is_sent_until_the_file_is_cut_short_or_rotated() {
    let home = Home::set_up();
    let log = home.join("log");
    fs::write(&log, "\u{feff}one\n").unwrap();
    let (mut browser, _viewer) = view(&home);
    assert_eq!(next(&mut browser), (Whole, "one\n".into()));
    let (start, rest) = "two 世界\n".as_bytes().split_at(5);
    append(&log, start);
    assert_eq!(next(&mut browser), (Appended, "two ".into()));
    append(&log, rest);
    assert_eq!(next(&mut browser), (Appended, "世界\n".into()));
    append(&log, b"stray \xff\n");
    assert_eq!(next(&mut browser), (Appended, "stray \u{fffd}\n".into()));

    File::options().write(true).open(&log).unwrap().set_len(0).unwrap();
    assert_eq!(next(&mut browser), (Whole, String::new()));
    append(&log, b"anew\n");
    assert_eq!(next(&mut browser), (Appended, "anew\n".into()));
    fs::write(home.join("next"), "another, and longer\n").unwrap();
    fs::rename(&log, home.join("log.1")).unwrap();
    fs::rename(home.join("next"), &log).unwrap();
    assert_eq!(next(&mut browser), (Whole, "another, and longer\n".into()));
}

#[test]
fn a_change_far_from_the_end_shows_even_if_the_file_grew_too() {
    let home = Home::set_up();
    let log = home.join("log");
    fs::write(&log, "line\n".repeat(20_000)).unwrap();
    let (mut browser, _viewer) = view(&home);
    next(&mut browser);
    let text = "LINE\n".to_owned() + &"line\n".repeat(20_000);
    File::options().write(true).open(&log).unwrap().write_all(text.as_bytes()).unwrap();
    let mut shown = String::new();
    while shown != text {
        match next(&mut browser) {
            (Appended, added) => shown += &added,
            (_, whole) => shown = whole,
        }
    }
}

#[test]
fn of_a_huge_log_only_the_last_lines_are_read() {
    let utf_16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let encodings: [fn(&str) -> Vec<u8>; 2] = [|text| text.into(), utf_16];
    for encode in encodings {
        let home = Home::set_up();
        let file = File::create(home.join("log")).unwrap();
        file.write_all_at(&encode("\u{feff}"), 0).unwrap();
        file.write_all_at(&encode(&"行 line\n".repeat(300_000)), 1 << 30).unwrap();
        let (mut browser, _viewer) = view(&home);
        let (part, text) = next(&mut browser);
        assert!(part == End && text.len() > 1 << 20 && text.lines().all(|it| it == "行 line"));
    }
}

#[test]
fn a_file_in_another_encoding_is_refused() {
    let home = Home::new();
    fs::write(home.join("log"), b"caf\xe9 au lait\n").unwrap();
    assert!(home.run(&["view", "log"]).unwrap_err().contains("save it as UTF-8"));
}
