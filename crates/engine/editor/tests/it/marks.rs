//! Editing marks that have followed their elements.

use inkgate_anchor::{Candidate, Element, Tracker};
use inkgate_document::{Area, Id};
use kurbo::Point;

use crate::person::Person;

fn element(y: f64) -> Element {
    let frame = Area { x: 100.0, y, width: 100.0, height: 60.0 };
    Element { frame, grip: frame, ..Element::default() }
}

/// A rectangle that was drawn at (100, 100), and whose element has since moved down by 300.
fn displaced() -> (Person, Id) {
    let (mut person, mut tracker) = (Person::new(), Tracker::default());
    let id = person.rect(100, 100);
    let placement = person.board.take_placement().unwrap();
    person.board.pin(&placement, &[element(100.0)]);
    let key = tracker.watch(person.board.page().anchored()).unwrap()[0].key;
    tracker.hear(key, &[Candidate { element: element(400.0), ..Candidate::default() }]);
    person.board.follow_elements(&tracker);
    person.keys("Escape");
    (person, id)
}

/// Where an object's corner is shown, and where it is stored.
fn corners(person: &Person, id: &Id) -> [(f64, f64); 2] {
    [person.board.view().get(id), person.board.project().get(id)]
        .map(|placed| placed.unwrap().object.bounds(person.board.fonts()).origin().into())
}

#[test]
fn a_mark_is_picked_and_dragged_where_it_is_shown() {
    let (mut person, id) = displaced();
    assert!(person.click((150, 100)).selected().is_empty());
    assert_eq!(person.click((150, 400)).selected(), [&id]);
    let live = person.press((125, 430)).to((175, 450)).preview().live;
    assert_eq!(live[0].object.bounds(person.board.fonts()).origin(), Point::new(150.0, 420.0));
    assert_eq!(corners(person.release(), &id), [(150.0, 420.0), (150.0, 120.0)]);
    assert_eq!(corners(person.keys("Ctrl+Z"), &id), [(100.0, 400.0), (100.0, 100.0)]);
}

#[test]
fn a_shape_snaps_to_where_a_mark_is_shown() {
    let (mut person, _) = displaced();
    let other = person.rect(600, 600);
    person.drag((625, 630), (625, 433));
    assert_eq!(corners(&person, &other), [(600.0, 400.0); 2]);
}

#[test]
fn an_arrow_to_a_mark_is_stored_leading_to_its_stored_place() {
    let (mut person, id) = displaced();
    let arrow = person.draw("A", (600, 430), (150, 430));
    assert_eq!(person.connector(&arrow).to.bound(), Some(&id));
    let [shown, stored] = corners(&person, &arrow);
    assert!(shown.1 == 430.0 && stored.1 < 200.0, "{shown:?} {stored:?}");
}

#[test]
fn a_copy_of_a_mark_is_stored_where_it_is_shown() {
    let (mut person, id) = displaced();
    person.click((150, 400)).hold("Alt").drag((125, 430), (425, 430));
    let copy = person.selected()[0].clone();
    assert_eq!(corners(&person, &copy), [(400.0, 400.0); 2]);
    assert_eq!(corners(&person, &id), [(100.0, 400.0), (100.0, 100.0)]);
}
