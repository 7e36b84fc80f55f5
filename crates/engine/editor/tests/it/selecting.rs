use inkgate_editor::{Cursor, Ink};
use kurbo::Point;

use crate::person::Person;

#[test]
fn a_click_takes_the_front_object_and_shift_adds_or_takes_away() {
    let mut person = Person::new();
    let [_, front, other] = [100, 100, 400].map(|x| person.rect(x, 100));
    assert_eq!(person.click((100, 130)).selected(), [&front]);
    assert_eq!(person.hold("Shift").click((400, 130)).selected(), [&front, &other]);
    assert_eq!(person.click((150, 130)).selected(), [&other]);
    assert!(person.hold("").click((900, 600)).selected().is_empty());
}

#[test]
fn a_hollow_zone_in_front_does_not_hide_what_is_in_it() {
    let mut person = Person::new();
    let inner = person.rect(300, 300);
    let zone = person.draw("R", (100, 100), (700, 600));
    assert_eq!(person.keys("Escape").click((350, 330)).selected(), [&inner]);
    assert_eq!(person.click((150, 150)).selected(), [&zone]);
    assert_eq!(person.keys("Escape").drag((250, 250), (450, 400)).selected(), [&inner]);
    assert_eq!(person.place(&zone), [100, 100, 700, 600]);
}

#[test]
fn a_marquee_takes_what_lies_wholly_inside() {
    let mut person = Person::new();
    let [one, two, _] = [100, 250, 400].map(|x| person.rect(x, 100));
    person.keys("Escape").press((50, 50)).to((450, 200));
    assert!(person.shows(Ink::Marquee) && person.shows(Ink::Outline));
    assert_eq!(person.release().selected(), [&one, &two]);
}

#[test]
fn a_group_is_picked_whole_until_the_person_goes_inside() {
    let mut person = Person::new();
    let [one, two] = [100, 400].map(|x| person.rect(x, 100));
    person.keys("Ctrl+A Ctrl+G Escape");
    assert_eq!(person.click((150, 130)).selected(), [&one, &two]);
    assert_eq!(person.double_click((150, 130)).selected(), [&one]);
    assert_eq!(person.click((450, 130)).selected(), [&two]);
    assert_eq!(person.keys("Escape Escape").hold("Ctrl").click((150, 130)).selected(), [&one]);
    person.hold("").keys("Ctrl+A Ctrl+Shift+G Escape");
    assert_eq!(person.click((150, 130)).selected(), [&one]);
}

#[test]
fn a_locked_object_is_found_only_by_the_context_menu_and_cannot_be_changed() {
    let mut person = Person::new();
    let id = person.rect(100, 100);
    person.keys("Ctrl+Shift+L ArrowRight Shift+H Delete Escape");
    assert!(
        person.click((100, 130)).drag((50, 50), (300, 300)).keys("Ctrl+A").selected().is_empty()
    );
    person.editor.choose_at(&mut person.board, Point::new(100.0, 130.0));
    assert_eq!((person.selected(), person.place(&id)), (vec![&id], [100, 100, 200, 160]));
    assert!(person.keys("Ctrl+Shift+L Delete").ids().is_empty());
}

#[test]
fn a_hidden_object_takes_no_click() {
    let mut person = Person::new();
    person.rect(100, 100);
    person.keys("Ctrl+Shift+H Escape");
    assert!(person.click((100, 130)).keys("Ctrl+A").selected().is_empty());
}

#[test]
fn a_turned_object_is_hit_where_it_is_drawn() {
    let mut person = Person::new();
    let id = person.draw("R", (300, 390), (700, 410));
    person.keys("> > > > > > Escape");
    assert!(person.click((320, 400)).selected().is_empty());
    assert_eq!(person.click((500, 220)).selected(), [&id]);
}

#[test]
fn the_pointer_shows_what_a_drag_would_do() {
    let mut person = Person::new();
    person.rect(100, 100);
    let places = [(150, 130), (205, 130), (205, 165), (205, 95), (150, 75), (600, 600)];
    let expected = [
        Cursor::Move,
        Cursor::ResizeAcross,
        Cursor::ResizeFalling,
        Cursor::ResizeRising,
        Cursor::Grab,
        Cursor::Default,
    ];
    assert_eq!(places.map(|at| person.to(at).preview().cursor), expected);
}

#[test]
fn undo_selects_what_it_brings_back() {
    let mut person = Person::new();
    let id = person.rect(100, 100);
    assert_eq!(person.keys("Delete Ctrl+Z").selected(), [&id]);
}

#[test]
fn of_two_neighbours_a_click_takes_the_one_that_it_is_in() {
    for gap in [0, 4] {
        let mut person = Person::new();
        let [left, right] = [100, 200 + gap].map(|x| person.hold("Ctrl").rect(x, 100));
        assert_eq!(person.hold("").keys("Escape").click((197, 130)).selected(), [&left]);
        assert_eq!(person.keys("Escape").click((203 + gap, 130)).selected(), [&right]);
    }
}
