//! The rules on paths, which are the same for both tools.

use std::fs;
use std::os::unix::fs::symlink;

use serde_json::json;

use super::{Repository, assert_ok, assert_refused};
use crate::rig::Client;

#[track_caller]
fn assert_barred(client: &mut Client, file: &str, words: &str) {
    assert_refused(&client.open(file), "invalid_input", words);
    assert_refused(&client.export(file, true), "invalid_input", words);
}

#[test]
fn a_path_must_lie_under_the_roots_once_links_are_resolved() {
    let repository = Repository::new();
    let outside = repository.home.join("outside.svg");
    fs::write(&outside, "outside").unwrap();
    symlink(&outside, repository.path("file.svg")).unwrap();
    symlink("../unborn.svg", repository.path("dangling.svg")).unwrap();
    symlink("..", repository.path("up")).unwrap();
    let mut client = repository.editing("a.svg");
    let ways = [
        "../outside.svg",
        "../new.svg",
        "../work-2/a.svg",
        "file.svg",
        "dangling.svg",
        "up/new.svg",
        "no/../../a.svg",
    ];
    for file in ways.into_iter().chain(outside.to_str()) {
        assert_barred(&mut client, file, "--root");
    }
    assert_eq!(fs::read_to_string(outside).unwrap(), "outside");
    assert_eq!(fs::read_dir(repository.home.join("")).unwrap().count(), 2);
}

#[test]
fn a_link_that_appears_after_opening_is_not_followed() {
    let repository = Repository::new();
    let mut client = repository.editing("docs/a.svg");
    symlink("..", repository.path("docs")).unwrap();
    assert_refused(&client.create("a"), "invalid_input", "link");
    assert!(!repository.home.join("a.svg").exists());
}

#[test]
fn a_link_inside_the_roots_is_followed_and_stays_a_link() {
    let repository = Repository::new();
    symlink("real.svg", repository.path("link.svg")).unwrap();
    assert_ok(&repository.editing("link.svg").create("a"));
    assert!(repository.path("link.svg").is_symlink());
    assert_eq!(repository.ids("real.svg"), ["a"]);
}

#[test]
fn nothing_is_written_inside_a_dot_folder() {
    let repository = Repository::new();
    fs::create_dir(repository.path(".git")).unwrap();
    symlink(".git", repository.path("plain")).unwrap();
    let mut client = repository.editing("a.svg");
    for file in [".git/a.svg", "docs/.new/deep/a.svg", "plain/a.svg", ".a.svg"] {
        assert_barred(&mut client, file, "dot");
    }
    assert_eq!(repository.names(), [".git", "plain"]);
}

#[test]
fn no_dot_file_is_read_into_a_file() {
    let repository = Repository::new();
    fs::create_dir(repository.path(".git")).unwrap();
    [".env", ".git/config", "plain.txt"].iter().for_each(|file| repository.write(file, "words"));
    symlink(".env", repository.path("link.txt")).unwrap();
    let mut client = repository.editing("a.inkgate");
    let mut write =
        |file| client.result("canvas_write", &json!({ "at": [0, 0], "sourceRef": file }));
    for file in [".env", ".git/config", "link.txt", ".missing"] {
        assert_refused(&write(file), "invalid_input", "dot");
    }
    assert_ok(&write("plain.txt"));
    assert_refused(&client.open(".env"), "invalid_input", "dot");
}

#[test]
fn a_root_may_lie_in_a_dot_folder() {
    let repository = Repository::new();
    fs::create_dir_all(repository.path(".trees/one")).unwrap();
    let mut client = Client::with(&mut repository.command(&["--root", ".trees/one"]), &json!({}));
    client.open("a.svg");
    assert_ok(&client.create("a"));
    assert_eq!(repository.ids(".trees/one/a.svg"), ["a"]);
}

#[test]
fn a_relative_path_goes_to_the_root_that_has_the_file_or_its_folder() {
    let repository = Repository::new();
    ["one", "two/docs"].iter().for_each(|it| fs::create_dir_all(repository.path(it)).unwrap());
    repository.write("two/a.svg", "");
    let mut client =
        Client::with(&mut repository.command(&["--root", "one", "--root", "two"]), &json!({}));
    for (file, root) in [("a.svg", "two"), ("docs/b.svg", "two"), ("c.svg", "one")] {
        assert_eq!(client.open(file)["file"], json!(repository.path(root).join(file)));
    }
}

#[test]
fn nothing_is_written_with_another_extension() {
    let repository = Repository::new();
    symlink("build.rs", repository.path("link.svg")).unwrap();
    let mut client = repository.editing("a.svg");
    for file in ["run.sh", "Makefile", "a.svg.html", "link.svg"] {
        assert_barred(&mut client, file, "must end in");
    }
    assert_eq!(repository.names(), ["link.svg"]);
}

#[test]
fn what_only_a_shell_would_understand_is_refused() {
    let repository = Repository::new();
    let mut client = repository.editing("a.svg");
    for file in ["~/a.svg", "file:///a.svg"] {
        assert_barred(&mut client, file, "plain path");
    }
}

#[test]
fn a_folder_is_no_file() {
    let repository = Repository::new();
    fs::create_dir(repository.path("folder.svg")).unwrap();
    let mut client = repository.editing("a.svg");
    assert_refused(&client.open("folder.svg"), "invalid_input", "regular file");
    assert_refused(&client.export("folder.svg", true), "storage_failed", "regular file");
}

#[test]
fn inkgates_own_folder_is_out_of_reach_whatever_the_roots() {
    let repository = Repository::new();
    fs::create_dir_all(repository.path("own/copies")).unwrap();
    repository.write("own/copies/flow.mmd", "graph TD\nsecret");
    let mut command = repository.command(&["--root", ".", "--root", "own/copies"]);
    let mut client = Client::with(command.env("INKGATE_HOME", repository.path("own")), &json!({}));
    assert_ok(&client.open("a.svg"));
    for file in ["own/copies/flow.mmd", "own/new.svg"] {
        assert_barred(&mut client, file, "no place");
    }
    let drawn = client.result("draw_diagram", &json!({ "sourceRef": "own/copies/flow.mmd" }));
    assert_refused(&drawn, "invalid_input", "there is no file");
}

#[test]
fn a_server_in_the_home_folder_has_no_root() {
    assert_barred(&mut Client::start(&Repository::new().home), "a.svg", "--root");
}
