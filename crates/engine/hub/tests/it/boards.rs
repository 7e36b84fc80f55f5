//! Which project a board shows, who may save it, and which frames count.

use std::time::Duration;

use inkgate_hub::{Badge, Event, FrameId};
use inkgate_protocol::board::{
    FromBoard, NewProject, ProjectKind, Question, SaveFailure, SourcePart, Storage,
};
use inkgate_protocol::client::{FromClient, LinkId};
use inkgate_protocol::popup::FromPopup;
use inkgate_protocol::{CallId, Frame};

use crate::world::{Client, OWN, World, creating, location};

const PAGE: &str = "https://a.test/page";

#[test]
fn a_board_follows_its_page_s_address_and_comes_back() {
    let mut world = World::new();
    let tab = world.open_with_board(PAGE);
    world.board_saves(tab, None, "on the page");
    world.route(tab, "/inbox");
    assert_eq!(world.board(tab).text, "");
    world.navigate(tab, "https://a.test/page?utm=1#top");
    assert_eq!(world.board(tab).text, "on the page");
    assert_eq!(world.store.database.addresses.keys().collect::<Vec<_>>(), [PAGE]);
}

#[test]
fn each_item_has_a_board_of_its_own_on_all_its_sections() {
    let mut world = World::new();
    let tab = world.open_with_board("https://a.test/item?id=1&token=hush#/section/pets");
    let project = world.board(tab).project.clone();
    world.route(tab, "/item?id=1#/section/addPet");
    assert_eq!(world.board(tab).project, project);
    world.board_saves(tab, None, "first");
    for (route, text) in [("/item?id=2", ""), ("/item?sort=up&id=1#/", "first"), ("/item", "")] {
        world.route(tab, route);
        assert_eq!(world.board(tab).text, text, "{route}");
    }
    let addresses: Vec<_> = world.store.database.addresses.keys().collect();
    assert_eq!(addresses, ["https://a.test/item?id=1"]);
}

#[test]
fn a_board_that_an_earlier_release_bound_is_found_and_keeps_to_its_route() {
    for (bound, users, teams) in [("", "#/section/users", "old"), ("#/users", "#/users", "")] {
        let mut world = World::new();
        let tab = world.open_with_board("https://a.test/elsewhere");
        world.board_saves(tab, None, "old");
        let old = world.board(tab).project.clone().unwrap();
        world.store.database.addresses = [(format!("{PAGE}{bound}"), old.clone())].into();
        world.close(tab);
        let tab = world.open_with_board(&format!("{PAGE}?id=1{users}"));
        assert_eq!(world.board(tab).text, "old");
        world.route(tab, "/page?id=1#/section/teams");
        assert_eq!(world.board(tab).text, teams);
        world.route(tab, "/page?id=1#/teams");
        assert_eq!(world.board(tab).text, "");

        world.route(tab, &format!("/page?id=1{users}"));
        let start = NewProject::Blank(ProjectKind::Freeform);
        world.board_says(tab, FromBoard::New { start }, "");
        world.board_saves(tab, None, "new");
        for (item, text) in [(2, "old"), (1, "new")] {
            world.route(tab, &format!("/page?id={item}{users}"));
            assert_eq!(world.board(tab).text, text, "{bound} {item}");
        }
    }
}

#[test]
fn a_fragment_leaves_a_granted_board_in_place_and_offers_no_other() {
    let mut world = World::new();
    let (client, tab) = (world.start_client(), world.open_with_board(PAGE));
    world.allow(client, tab, creating());
    world.route(tab, "/page?utm_source=mail#/section/addPet");
    assert_eq!(world.board(tab).offer, None);
    assert_eq!(world.read(client, tab), "ok");
}

#[test]
fn under_a_grant_the_project_stays_and_the_other_is_offered() {
    let mut world = World::new();
    let (client, tab) = (world.start_client(), world.open_with_board(PAGE));
    let project = world.board(tab).project.clone();
    world.allow(client, tab, creating());
    world.navigate(tab, "https://a.test/other");
    assert!(world.board(tab).project == project && world.board(tab).offer.is_some());
    world.route(tab, "/page");
    assert_eq!(world.board(tab).offer, None);

    world.route(tab, "/other");
    let offer = world.board(tab).offer.clone().unwrap();
    world.board_says(tab, FromBoard::Open { project: offer, take_over: false }, "");
    assert_eq!(world.read(client, tab), "access_not_granted");
}

#[test]
fn a_tab_whose_address_is_hidden_keeps_its_grants_only_while_its_document_lives() {
    let mut world = World::new();
    let (client, tab) = (world.start_client(), world.open_with_board(PAGE));
    world.allow(client, tab, creating());
    world.tab(tab).hidden = true;
    world.send(Event::TabUpdated(world.info(tab)));
    world.restart();
    world.wait(Duration::from_mins(1));
    assert_eq!(world.read(client, tab), "ok");
    world.reload(tab);
    assert_eq!(world.read(client, tab), "access_not_granted");
}

#[test]
fn a_project_has_one_writer_even_before_its_first_save() {
    let mut world = World::new();
    let (client, first) = (world.start_client(), world.open_with_board(PAGE));
    world.allow(client, first, creating());
    let second = world.open_with_board(PAGE);
    let project = world.board(first).project.clone().unwrap();
    assert_eq!(world.board(second).project, Some(project.clone()));
    assert_eq!(world.board(second).storage, Some(Storage::OtherTab));

    world.board_saves(first, None, "before");
    world.board_says(second, FromBoard::Open { project, take_over: true }, "");
    assert_eq!(world.board(second).text, "before");
    assert_eq!(world.board(first).storage, Some(Storage::OtherTab));
    assert_eq!(world.read(client, first), "access_not_granted");
    for _ in 0..2 {
        world.board_saves(first, None, "stale");
        assert_eq!(world.board(first).saved, Some(Err(SaveFailure::Refused)));
        world.restart();
    }
}

#[test]
fn an_unreadable_project_is_not_overwritten_by_an_empty_board() {
    let mut world = World::new();
    let tab = world.open_with_board(PAGE);
    world.board_saves(tab, None, "precious");
    world.store.held = true;
    world.reload(tab);
    while let Some((job, _)) = world.store.jobs.pop_front() {
        world.send(Event::Done(job, Err("I/O error".into())));
    }
    world.release_store();
    world.board_saves(tab, None, "new");
    assert_eq!(world.board(tab).storage, Some(Storage::Private));
    assert!(!world.store.holds("new"));
}

#[test]
fn only_a_board_in_its_own_tab_deletes_a_project() {
    let mut world = World::new();
    let page = world.open_with_board(PAGE);
    world.board_saves(page, None, "doomed");
    let project = world.board(page).project.clone().unwrap();
    let delete = || FromBoard::Ask { id: CallId(1), question: Question::Delete(project.clone()) };
    world.board_says(page, delete(), "");
    assert!(world.store.holds("doomed"));

    world.in_toolbar(page, FromPopup::OpenBoard);
    world.board_says(world.front.unwrap(), delete(), "");
    assert!(!world.store.holds("doomed"));
    assert_ne!(world.board(page).project, Some(project));
}

#[test]
fn a_frame_counts_only_with_the_ticket_of_its_own_tab_and_document() {
    let mut world = World::new();
    let (client, tab) = (world.start_client(), world.open_with_board(PAGE));
    let other = world.open_with_board("https://b.test/");
    let stale = world.board(tab).ticket.clone();
    let outlived = world.framed_popup(tab, stale.clone());
    world.reload(tab);
    let decision = FromPopup::Decide(world.decision(client, tab, creating()));
    world.send(Event::Popup(outlived, decision.clone()));

    for ticket in [None, Some(String::new()), stale, world.board(other).ticket.clone()] {
        let popup = world.framed_popup(tab, ticket.clone());
        world.send(Event::Popup(popup, decision.clone()));
        let board =
            world.connect("board", Some((tab, FrameId(7))), location(&format!("{OWN}/frame.html")));
        world.send(Event::Board(board, Frame::from(FromBoard::Hello { ticket, load: None })));
        assert!(world.refused.ends_with(&[popup, board]) && !world.overviews.contains_key(&popup));
    }
    assert_eq!(world.read(client, tab), "access_not_granted");
}

#[test]
fn a_content_script_cannot_pass_for_a_popup() {
    let mut world = World::new();
    let tab = world.open("https://a.test/popup.html");
    let port =
        world.connect("popup", Some((tab, FrameId::TOP)), location("https://a.test/popup.html"));
    world.send(Event::Popup(port, FromPopup::Hello { ticket: None, tab: Some(tab) }));
    assert!(world.refused == [port] && world.overviews.is_empty());
}

#[test]
fn a_view_follows_its_file_across_a_restart_until_its_tab_closes() {
    let mut world = World::new();
    let process = Client::Local(LinkId(900));
    let view = |text: &str| {
        process.says(
            FromClient::View {
                secret: "secret".into(),
                name: "notes.md".into(),
                part: SourcePart::Whole,
            },
            text.into(),
        )
    };
    world.send(view("first"));
    let tab = world.front.unwrap();
    assert_eq!(
        (world.board(tab).storage, world.board(tab).text.clone()),
        (Some(Storage::Source), "first".into())
    );
    world.wait(Duration::from_secs(1));
    world.restart();
    world.send(view("second"));
    assert_eq!((world.tabs.len(), &*world.board(tab).text), (1, "second"));
    world.close(tab);
    assert_eq!(world.closed_views, [process.link()]);
}

#[test]
fn a_tab_that_left_or_closed_unheard_loses_its_grants_at_the_next_start() {
    let mut world = World::new();
    let client = world.start_client();
    let [left, closed] = [PAGE, "https://b.test/"].map(|address| world.open_with_board(address));
    for tab in [left, closed] {
        world.allow(client, tab, creating());
    }
    world.tabs.remove(&closed);
    let tab = world.tab(left);
    (tab.location, tab.board) = (location("https://elsewhere.test/"), None);
    tab.frames.clear();
    tab.hidden = true;
    world.restart();
    world.wait(Duration::from_secs(3));
    assert_eq!(world.badge, Badge::Idle);
}

#[test]
fn a_board_that_is_busy_with_its_file_gets_what_came_meanwhile_in_one_piece() {
    let mut world = World::new();
    let view = |part, text: &str| {
        let message = FromClient::View { secret: "secret".into(), name: "a.log".into(), part };
        Client::Local(LinkId(900)).says(message, text.into())
    };
    world.send(view(SourcePart::Whole, "1"));
    let tab = world.front.unwrap();
    let mut then = |parts: &[(SourcePart, &str)]| {
        let before = world.board(tab).text.clone();
        parts.iter().for_each(|(part, text)| world.send(view(*part, text)));
        assert_eq!(world.board(tab).text, before);
        let port = world.board(tab).port;
        world.send(Event::Board(port, FromBoard::SourceShown.into()));
        world.board(tab).text.clone()
    };
    assert_eq!(then(&[(SourcePart::Appended, "2"), (SourcePart::Appended, "3")]), "123");
    assert_eq!(then(&[(SourcePart::End, "567"), (SourcePart::Appended, "8")]), "5678");
}
