//! Checks that matter only when a part of the extension is late, confused or lied to.

use std::time::Duration;

use inkgate_access::{TabId, ToolAccess};
use inkgate_hub::{Badge, FrameId, TabStatus};
use serde_json::json;

use crate::world::{Client, World, tool};

const SITE: &str = "https://a.test";

fn with_tool(access: ToolAccess) -> (World, Client, TabId) {
    let mut world = World::new();
    let (client, tab) =
        (world.start_client(), world.open_shared("https://a.test/", &[tool("pay")]));
    world.allow_tools(client, tab, access);
    (world, client, tab)
}

#[test]
fn a_tab_that_loads_out_of_sight_offers_nothing_and_soon_counts_as_gone() {
    let (mut world, client, tab) = with_tool(ToolAccess::Allow);
    world.go_out_of_sight(tab, TabStatus::Loading);
    world.tab(tab).hidden = true;
    world.add_frame(tab, FrameId(3), SITE, &[tool("pay")]);
    world.call(client, "page_tool_call", &json!({ "name": "pay" }));
    assert!(world.frame(tab, FrameId(3)).runs.is_empty() && world.badge == Badge::Live(1));
    world.wait(Duration::from_secs(3));
    assert_eq!(world.badge, Badge::Idle);
}
