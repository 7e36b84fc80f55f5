//! Reloads and updates of the extension.

use std::time::Duration;

use inkgate_access::TabId;
use inkgate_hub::{Event, FrameId};
use inkgate_protocol::popup::FromPopup;

use crate::world::{OWN, World, creating};

const MOMENT: Duration = Duration::from_secs(1);

fn board_tabs(world: &World) -> Vec<TabId> {
    world.tabs.iter().filter(|(_, tab)| tab.location.origin.0 == OWN).map(|(id, _)| *id).collect()
}

/// A world with two board tabs, each with a save of its own.
fn with_board_tabs() -> World {
    let mut world = World::new();
    let page = world.open("https://a.test/");
    for lines in ["first\n", "second\n"] {
        world.in_toolbar(page, FromPopup::OpenBoard);
        world.board_saves(world.front.unwrap(), None, lines);
    }
    world
}

#[test]
fn a_page_s_board_comes_back_with_its_project_and_no_grant() {
    let mut world = World::new();
    let (client, tab) = (world.start_client(), world.open_with_board("https://a.test/"));
    world.allow(client, tab, creating());
    world.board_saves(tab, None, "drawn\n");
    world.reload_extension();
    world.wait(MOMENT);
    assert_eq!(world.board(tab).text, "drawn\n");
    assert_eq!(world.read(client, tab), "access_not_granted");
}

#[test]
fn board_tabs_come_back_once_and_only_if_they_were_open() {
    let mut world = with_board_tabs();
    world.close(board_tabs(&world)[0]);
    for _ in 0..2 {
        // The second reload comes before the first has been dealt with.
        world.reload_extension();
        world.reload_extension();
        world.wait(MOMENT);
        let [tab] = board_tabs(&world)[..] else { panic!("not one tab") };
        assert_eq!(world.board(tab).text, "second\n");
    }
    world.restart();
    world.wait(MOMENT);
    assert_eq!(board_tabs(&world).len(), 1);
}

#[test]
fn a_browser_that_starts_is_left_to_restore_its_own_tabs() {
    let mut world = with_board_tabs();
    world.reload_extension();
    world.send(Event::Started);
    world.wait(MOMENT);
    world.reload_extension();
    world.wait(MOMENT);
    assert_eq!(board_tabs(&world), []);
}

#[test]
fn nothing_is_kept_of_a_private_board_tab() {
    let mut world = World::new();
    let tab = world.open(&format!("{OWN}/board.html#/secret"));
    world.tab(tab).private = true;
    world.set_tools(tab, FrameId::TOP, &[]);
    world.wait(MOMENT);
    assert!(world.tab(tab).board.is_some());
    assert_eq!(world.store.kept.board_tabs, None);
}

#[test]
fn a_private_board_is_replaced_only_if_it_can_hand_its_drawing_over() {
    for hands_over in [true, false] {
        let mut world = World::new();
        let tab = world.open("https://a.test/");
        world.tab(tab).private = true;
        world.reload_extension();
        world.stopped_boards.insert(tab, hands_over);
        world.wait(MOMENT);
        assert_eq!(world.tab(tab).board.is_some(), hands_over);
    }
}

#[test]
fn an_update_waits_for_boards_saves_and_grants_also_across_a_restart() {
    let mut world = World::new();
    let (client, shared) =
        (world.start_client(), world.open_shared("https://b.test/", &[crate::world::tool("find")]));
    world.allow_tools(client, shared, inkgate_access::ToolAccess::Allow);
    world.send(Event::UpdateAvailable);
    let tab = world.open_with_board("https://a.test/");
    world.close(shared);
    world.restart();
    world.wait(MOMENT);
    world.store.held = true;
    world.board_saves(tab, None, "last\n");
    world.close(tab);
    assert_eq!(world.updates, 0);
    world.release_store();
    assert_eq!((world.updates, world.store.holds("last")), (1, true));
}
