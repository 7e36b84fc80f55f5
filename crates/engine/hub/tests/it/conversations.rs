//! A client that names its chats.

use inkgate_hub::Badge;
use inkgate_protocol::CallId;
use inkgate_protocol::client::FromClient;
use inkgate_protocol::popup::{Decision, FromPopup};
use serde_json::{Value, json};

use crate::world::{Client, World, always, creating};

fn call(world: &mut World, client: Client, chat: &str, tool: &str, input: &Value) -> CallId {
    let (call, conversation) = (world.next_call(), Some(chat.to_owned()));
    let message = FromClient::Call { call, tool: tool.to_owned(), conversation };
    world.send(client.says(message, input.to_string()));
    call
}

fn reads(world: &mut World, client: Client, chat: &str) -> bool {
    let call = call(world, client, chat, "draw_get_state", &json!({}));
    world.outcome(call) == "waiting"
}

fn request(world: &mut World, client: Client, chat: &str) -> CallId {
    call(world, client, chat, "request_access", &json!({ "permissions": ["create"] }))
}

#[test]
fn a_chats_grant_is_its_own_through_a_restart_of_the_background_and_ends_with_the_process() {
    let mut world = World::new();
    let (client, tab) = (world.start_client(), world.open_with_board("https://a.test/"));
    request(&mut world, client, "first");
    let overview = world.overview(tab);
    let (asking, epoch) = (overview.request().unwrap().client.clone(), overview.tab.unwrap().epoch);
    let allow = Decision::Allow { tab, epoch, client: asking, consent: creating().into() };
    world.in_toolbar(tab, FromPopup::Decide(allow));
    world.restart();
    assert_eq!(["second", "first"].map(|chat| reads(&mut world, client, chat)), [false, true]);
    assert_eq!(world.read(client, tab), "access_not_granted");
    assert_eq!(world.holdings[&client.link()].canvases.len(), 1);
    assert_eq!(world.overview(tab).grants[0].client_name, format!("{}, chat 1", client.name()));
    world.exit(client);
    assert_eq!(world.badge, Badge::Idle);
}

#[test]
fn a_grant_from_before_any_chat_covers_them_all() {
    let mut world = World::new();
    let (client, tab) = (world.start_client(), world.open_with_board("https://a.test/"));
    world.allow(client, tab, creating());
    assert!(["first", "second"].iter().all(|chat| reads(&mut world, client, chat)));
    assert!(world.overview(tab).clients.iter().all(|it| it.id.conversation().is_none()));
}

#[test]
fn new_chats_get_around_neither_a_denial_nor_the_limit_on_requests() {
    let mut world = World::new();
    let (client, tab) = (world.start_client(), world.open_with_board("https://a.test/"));
    let calls = ["1", "2", "3", "4", "5"].map(|chat| request(&mut world, client, chat));
    assert_eq!(world.outcome(calls[4]), "limit_exceeded");
    let asking = world.overview(tab).request().unwrap().client.clone();
    world.in_toolbar(tab, FromPopup::Deny { client: asking });
    let next = request(&mut world, client, "6");
    assert_eq!(world.outcome(next), "denied");
}

#[test]
fn invented_chats_get_only_so_many_grants_from_memory() {
    let mut world = World::new();
    let (client, tab) = (world.start_client(), world.open_with_board("https://a.test/"));
    world.board_saves(tab, None, "a line");
    world.allow(client, tab, always(creating()));
    world.exit(client);
    world.send(client.hello());
    let served = (0..70).filter(|chat| reads(&mut world, client, &chat.to_string())).count();
    assert_eq!((served, world.badge), (64, Badge::Live(64)));
}

#[test]
fn a_chat_stays_on_offer_while_another_calls() {
    let mut world = World::new();
    let (client, tab) = (world.start_client(), world.open_with_board("https://a.test/"));
    reads(&mut world, client, "first");
    let first = world.overview(tab).clients.pop().unwrap().id;
    reads(&mut world, client, "second");
    assert!(world.overview(tab).clients.iter().any(|it| it.id == first));
}
