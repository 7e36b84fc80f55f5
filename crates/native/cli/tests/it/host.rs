use std::fs;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;

use inkgate_protocol::board::SourcePart;
use inkgate_protocol::client::{FromClient, FromHost, ToClient};
use inkgate_protocol::{CallId, Frame};
use serde_json::json;

use crate::rig::{Browser, Client, Home, chain, ok};

fn sockets(home: &Home) -> Vec<PathBuf> {
    fs::read_dir(home.join(".inkgate/sockets")).unwrap().map(|it| it.unwrap().path()).collect()
}

fn connect_and_send(home: &Home, frame: &str) -> UnixStream {
    let mut stream = UnixStream::connect(&sockets(home)[0]).unwrap();
    stream.write_all(&[&(frame.len() as u32).to_ne_bytes(), frame.as_bytes()].concat()).unwrap();
    stream
}

#[test]
fn the_socket_is_closed_to_other_users_and_goes_with_the_browser() {
    let home = Home::set_up();
    let mut browser = Browser::start(&home);
    let mode = fs::metadata(home.join(".inkgate/sockets")).unwrap().permissions().mode();
    assert_eq!((mode & 0o777, sockets(&home).len()), (0o700, 1));
    assert!(browser.host.hang_up());
    assert!(sockets(&home).is_empty());
}

#[test]
fn the_socket_of_a_killed_host_is_cleared_away() {
    let home = Home::set_up();
    drop(Browser::start(&home));
    assert_eq!(sockets(&home).len(), 1);
    let envelope = Client::start(&home).call("list_access", &json!({})).envelope();
    assert_eq!(envelope["error"]["code"], "browser_unavailable");
    assert!(sockets(&home).is_empty());
}

#[test]
fn text_that_json_spells_at_its_longest_still_fits_the_browser_s_messages() {
    let home = Home::set_up();
    let mut browser = Browser::start(&home);
    let message = FromClient::View {
        secret: "s".to_owned(),
        name: "log".to_owned(),
        part: SourcePart::Whole,
    };
    let body = "\u{1b}".repeat(500_000) + "認証";
    let _stream = connect_and_send(&home, &Frame { message, body: body.clone() }.encode());
    assert!(browser.hear().body == body);
}

#[test]
fn a_connection_that_talks_nonsense_is_dropped_alone() {
    let (home, mut browser, mut client) = chain();
    let _stream = connect_and_send(&home, "GET / HTTP/1.1");
    assert!(matches!(browser.hear().message, FromHost::Closed(_)));
    client.call("list_access", &json!({}));
    browser.answer(&ok());
    assert_eq!(client.envelope(), ok());
}

#[test]
fn a_client_that_reads_nothing_holds_up_no_other() {
    let (home, mut browser, mut client) = chain();
    let _deaf = connect_and_send(&home, &Frame::from(FromClient::Probe).encode());
    let (link, _) = browser.welcome(json!({}));
    browser.tell(link, ToClient::Reply { call: CallId(1) }, &"x".repeat(2 << 20));
    client.call("list_access", &json!({}));
    browser.answer(&ok());
    assert_eq!(client.envelope(), ok());
}
