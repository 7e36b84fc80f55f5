//! `request_access` with a `url`.

use std::time::Duration;

use inkgate_access::{Parts, TabId};
use inkgate_hub::{Badge, TabStatus};
use inkgate_protocol::CallId;
use inkgate_protocol::popup::{Decision, FromPopup};
use serde_json::json;

use crate::world::{Client, World};

const URL: &str = "https://a.test/orders?page=2";

fn request(world: &mut World, client: Client) -> CallId {
    world.call(client, "request_access", &json!({ "permissions": ["pageAct"], "url": URL }))
}

/// Always allows the request that a window shows, and returns the tab that opens.
fn allow(world: &mut World) -> TabId {
    let about = *world.windows.values().next().unwrap();
    let overview = world.overview(about);
    let mut prompt = overview.request().unwrap().clone();
    assert_eq!(prompt.url.as_deref(), Some(URL));
    prompt.consent.remember = Parts::ALL;
    let (client, consent, epoch) = (prompt.client, prompt.consent, overview.tab.unwrap().epoch);
    world.in_toolbar(
        about,
        FromPopup::Decide(Decision::Allow { tab: about, epoch, client, consent }),
    );
    world.front.unwrap()
}

fn arrive(world: &mut World, tab: TabId, address: &str) {
    (world.tab(tab).hidden, world.tab(tab).status) = (false, TabStatus::Loaded);
    world.navigate(tab, address);
}

#[test]
fn the_page_opens_only_after_allow_and_each_time_asks_although_its_site_is_remembered() {
    let mut world = World::new();
    let client = world.start_client();
    for opened in 0..2 {
        request(&mut world, client);
        world.restart();
        assert_eq!(world.tabs.len(), opened);
        let call = request(&mut world, client);
        let tab = allow(&mut world);
        world.wait(Duration::from_secs(10));
        arrive(&mut world, tab, URL);
        let reply = &world.replies[&call];
        assert_eq!(
            (&reply["tabId"], &reply["permissions"]),
            (&json!(tab), &json!(["pageRead", "pageAct"]))
        );
    }
}

#[test]
fn a_page_that_leads_to_another_site_or_out_of_sight_gets_no_grant_and_is_asked_about_again() {
    for destination in [Some("https://login.test/"), None] {
        let mut world = World::new();
        let client = world.start_client();
        request(&mut world, client);
        let tab = allow(&mut world);
        match destination {
            Some(address) => arrive(&mut world, tab, address),
            None => world.wait(Duration::from_secs(15)),
        }
        assert_eq!(world.badge, Badge::Asking);
        assert_eq!(world.overview(tab).request().unwrap().url, None);
    }
}

#[test]
fn only_a_web_address_is_taken_and_only_for_the_page() {
    let mut world = World::new();
    let client = world.start_client();
    let long = format!("https://a.test/{}", "a".repeat(2000));
    for (url, permission) in
        [("a.test", "pageRead"), ("file:///etc/", "pageRead"), (&long, "pageRead"), (URL, "create")]
    {
        let input = json!({ "permissions": [permission], "url": url });
        assert_eq!(world.ask(client, "request_access", &input)["error"]["path"], "/url");
    }
}
