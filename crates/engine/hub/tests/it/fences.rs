//! What the person is asked about a fence: popups outside it, and hidden parts that are missing.

use inkgate_access::{Consent, Fence, PagePart, TabId};
use inkgate_hub::Badge;
use inkgate_protocol::automation::FromAutomation;
use inkgate_protocol::fence::FenceStop;
use inkgate_protocol::popup::FromPopup;
use serde_json::{Value, json};

use crate::steps::{act, acting};
use crate::world::{Client, World};

fn fenced() -> (World, Client, TabId) {
    let mut world = World::new();
    let (client, tab) = (world.start_client(), world.open("https://a.test/"));
    let part = |id: &str| vec![PagePart { id: id.into(), ..PagePart::default() }];
    let mut choice = acting(false);
    choice.fence = Fence { only_picked: true, picked: part("form"), hidden: part("cost") };
    world.allow(client, tab, choice);
    (world, client, tab)
}

fn popup(id: &str) -> Value {
    let area = json!({ "x": 0, "y": 0, "width": 9, "height": 9 });
    let fingerprint =
        json!({ "selector": id, "tag": "div", "text": "", "named": true, "twins": 0 });
    let element = json!({ "fingerprint": fingerprint, "role": "dialog", "control": false, "box": area, "grip": area });
    json!({ "id": id, "element": element })
}

fn stop_a_step(world: &mut World, client: Client, tab: TabId, why: FenceStop, body: &Value) {
    let request_id = world.next_call().0.to_string();
    act(world, client, &request_id, &["e1"]);
    world.fence_stops(tab, why, body);
}

/// Nothing at this address is like the hidden part.
fn miss(world: &mut World, tab: TabId, address: &str) {
    let sightings = json!([{ "part": "cost", "isOutOfSight": false, "candidates": [] }]);
    world.script_says(tab, FromAutomation::Sighted { address: address.into() }, &sightings);
}

/// The picked parts in the form that is put to the person.
fn asked_parts(world: &mut World, tab: TabId) -> Option<Vec<String>> {
    let overview = world.overview(tab);
    let picked = &overview.request()?.consent.choice.fence.picked;
    Some(picked.iter().map(|part| part.id.to_string()).collect())
}

fn deny(world: &mut World, client: Client, tab: TabId) {
    let client = world.id_of(client, tab);
    world.in_toolbar(tab, FromPopup::Deny { client });
}

/// Has another client put a request to the person.
fn other_question(world: &mut World) -> Client {
    let other = world.start_client();
    world.call(other, "request_access", &json!({ "permissions": ["pageRead"] }));
    other
}

#[test]
fn popups_are_asked_about_once_the_question_before_them_is_answered() {
    for restarts in [false, true] {
        let (mut world, client, tab) = fenced();
        let other = other_question(&mut world);
        for id in ["menu", "dialog", "menu"] {
            stop_a_step(&mut world, client, tab, FenceStop::PopupOutside, &popup(id));
        }
        restarts.then(|| world.restart());
        assert_eq!(asked_parts(&mut world, tab).unwrap(), [""; 0]);
        deny(&mut world, other, tab);
        assert_eq!(asked_parts(&mut world, tab).unwrap(), ["form", "menu", "dialog"]);
        assert_eq!(world.badge, Badge::LiveAndAsking(1));
        deny(&mut world, client, tab);
        assert_eq!(asked_parts(&mut world, tab), None);
    }
}

#[test]
fn a_waiting_question_ends_with_its_document_and_with_its_grant() {
    let endings: [fn(&mut World, TabId); 2] =
        [World::reload, |world, tab| world.in_toolbar(tab, FromPopup::StopAll)];
    for end in endings {
        let (mut world, client, tab) = fenced();
        let other = other_question(&mut world);
        stop_a_step(&mut world, client, tab, FenceStop::PopupOutside, &popup("menu"));
        end(&mut world, tab);
        deny(&mut world, other, tab);
        assert_eq!(asked_parts(&mut world, tab), None);
    }
}

#[test]
fn a_lost_part_waits_its_turn_too_and_is_asked_about_once() {
    let (mut world, client, tab) = fenced();
    let other = other_question(&mut world);
    miss(&mut world, tab, "https://a.test/");
    for (asker, next) in [(other, Some(vec!["form".to_owned()])), (client, None)] {
        stop_a_step(&mut world, client, tab, FenceStop::HiddenPartLost, &Value::Null);
        deny(&mut world, asker, tab);
        assert_eq!(asked_parts(&mut world, tab), next);
    }
}

#[test]
fn going_on_without_a_hidden_part_holds_for_that_address_alone_and_keeps_it_hidden() {
    let (mut world, client, tab) = fenced();
    for address in ["https://a.test/help", "https://a.test/help?tab=billing"] {
        miss(&mut world, tab, address);
        assert!(world.tab(tab).script.absent.is_empty());
        stop_a_step(&mut world, client, tab, FenceStop::HiddenPartLost, &Value::Null);
        let overview = world.overview(tab);
        let consent = overview.request().unwrap().consent.clone();
        let absence = overview.tab.unwrap().parts.absence(&consent.choice.fence);
        world.allow(client, tab, Consent { absence, ..consent });
    }
    world.restart();
    world.reload(tab);
    miss(&mut world, tab, "https://a.test/help");
    assert_eq!(world.tab(tab).script.absent, ["cost"]);
    assert_eq!(world.overview(tab).grants[0].choice.fence.hidden.len(), 1);
}
