use inkgate_document::{Arrowheads, Geometry, Id, Route};
use inkgate_editor::{Ink, Property, Tool};
use kurbo::Shape;

use crate::person::Person;

/// Two boxes, and an arrow from the first to the second.
fn linked() -> (Person, [Id; 3]) {
    let mut person = Person::new();
    let [from, to] = [100, 500].map(|x| person.rect(x, 100));
    let arrow = person.draw("A", (150, 130), (550, 130));
    (person, [from, to, arrow])
}

fn ends<'a>(person: &'a Person, id: &Id) -> [Option<&'a Id>; 2] {
    let connector = person.connector(id);
    [connector.from.bound(), connector.to.bound()]
}

#[test]
fn an_arrow_binds_to_the_shapes_at_its_ends_and_stops_at_their_outlines() {
    let (person, [from, to, arrow]) = linked();
    assert_eq!(ends(&person, &arrow), [Some(&from), Some(&to)]);
    assert_eq!(person.place(&arrow), [204, 130, 496, 130]);
}

#[test]
fn an_arrow_between_boxes_that_are_nearly_in_line_runs_level() {
    let (mut person, [.., arrow]) = linked();
    let [_, top, _, bottom] = person.click((550, 110)).keys("ArrowDown ArrowDown").place(&arrow);
    assert_eq!(top, bottom);
}

#[test]
fn the_shape_that_an_end_will_take_lights_up() {
    let (mut person, _) = linked();
    assert!(!person.keys("A").to((300, 400)).shows(Ink::Target));
    assert!(person.to((150, 130)).shows(Ink::Target));
}

#[test]
fn a_bound_arrow_follows_while_its_shape_is_dragged() {
    let (mut person, [_, to, arrow]) = linked();
    person.click((550, 110)).press((550, 110)).to((550, 510));
    let preview = person.preview();
    assert!(preview.lifted.contains(&to) && preview.lifted.contains(&arrow));
    let live = &preview.live.iter().find(|placed| placed.object.id == arrow).unwrap().object;
    assert!(live.geometry.as_connector().unwrap().course.0.bounding_box().y1 > 480.0);
    assert_eq!(person.release().get(&arrow), &**live);
}

#[test]
fn a_line_is_not_bound_and_neither_is_an_arrow_with_control() {
    let (mut person, _) = linked();
    let line = person.draw("L", (150, 110), (550, 110));
    let arrow = person.hold("Ctrl").draw("A", (150, 150), (550, 150));
    assert_eq!([ends(&person, &line), ends(&person, &arrow)], [[None; 2]; 2]);
    assert_eq!(person.connector(&line).arrowheads, Arrowheads::None);
}

#[test]
fn an_arrow_inside_a_zone_is_not_bound_to_the_zone() {
    let mut person = Person::new();
    let inner = person.rect(400, 300);
    person.draw("R", (100, 100), (700, 600));
    let arrow = person.draw("A", (200, 200), (450, 330));
    assert_eq!(ends(&person, &arrow), [None, Some(&inner)]);
}

#[test]
fn a_second_arrow_between_two_shapes_runs_beside_the_first() {
    let (mut person, [_, _, there]) = linked();
    let back = person.draw("A", (550, 130), (150, 130));
    assert!((person.place(&back)[1] - person.place(&there)[1]).abs() > 10);
}

#[test]
fn an_end_is_dragged_to_another_shape_or_off_it() {
    let (mut person, [from, _, arrow]) = linked();
    let third = person.rect(500, 400);
    person.click((300, 130)).drag((496, 130), (550, 430));
    assert_eq!(ends(&person, &arrow), [Some(&from), Some(&third)]);
    let [.., x, y] = person.place(&arrow);
    assert_eq!(ends(person.drag((x, y), (900, 700)), &arrow), [Some(&from), None]);
}

#[test]
fn the_middle_is_dragged_into_a_bend_that_goes_when_it_is_straightened() {
    let (mut person, [.., arrow]) = linked();
    assert_eq!(person.drag((350, 130), (340, 300)).connector(&arrow).via, [(340.0, 300.0)]);
    assert!(person.drag((340, 300), (340, 133)).connector(&arrow).via.is_empty());
    assert!(
        person
            .drag((350, 130), (340, 300))
            .double_click((340, 300))
            .connector(&arrow)
            .via
            .is_empty()
    );
}

#[test]
fn an_arrow_dragged_alone_comes_off_and_with_a_shape_stays_on() {
    let (mut person, [from, to, arrow]) = linked();
    person.keys("Ctrl+A").hold("Shift").click((550, 110));
    person.hold("").keys("Shift+ArrowDown");
    assert_eq!(ends(&person, &arrow), [Some(&from), Some(&to)]);
    person.keys("Escape").drag((280, 137), (280, 400));
    assert_eq!(ends(&person, &arrow), [None; 2]);
}

#[test]
fn clicks_draw_bends_until_enter_a_second_click_or_a_shape() {
    let (mut person, [_, to, _]) = linked();
    let bends = |person: &Person| person.connector(&person.front().id).via.clone();
    person.keys("L").click((100, 400)).click((200, 500)).click((300, 400)).to((900, 700));
    assert_eq!(bends(person.keys("Enter")), [(200.0, 500.0)]);
    assert_eq!(person.place(&person.front().id), [100, 400, 300, 500]);
    person.keys("L").click((100, 600)).click((200, 700)).double_click((300, 600));
    assert_eq!(bends(&person), [(200.0, 700.0)]);
    person.keys("A").click((800, 400)).click((800, 130)).click((550, 130));
    assert_eq!(ends(&person, &person.front().id), [None, Some(&to)]);
    assert_eq!(person.editor.tool(), Tool::Select);
}

#[test]
fn a_stretch_of_an_elbow_slides_sideways() {
    let (mut person, [_, to, arrow]) = linked();
    person.editor.set_property(&mut person.board, &Property::Route(Route::Elbow));
    person.drag((350, 130), (360, 300));
    assert_eq!(person.place(&arrow), [204, 130, 496, 300]);
    person.keys("Ctrl+Z");
    person.editor.choose(&mut person.board, [to]);
    person.drag((550, 130), (550, 430)).click((250, 130)).drag((350, 280), (420, 200));
    assert_eq!(person.connector(&arrow).via, [(420.0, 130.0), (420.0, 430.0)]);
    person.drag((312, 130), (312, 112));
    assert_eq!(person.place(&arrow), [204, 112, 496, 430]);
}

#[test]
fn a_single_click_leaves_no_line() {
    let mut person = Person::new();
    person.keys("A").click((100, 100)).to((300, 300)).keys("Escape").double_click((100, 100));
    assert!(person.ids().is_empty());
}

#[test]
fn a_double_click_that_wobbles_leaves_no_line() {
    assert!(Person::new().keys("A").click((100, 100)).click((102, 101)).ids().is_empty());
}

#[test]
fn shift_keeps_a_line_level() {
    let mut person = Person::new();
    let line = person.hold("Shift").draw("L", (100, 100), (400, 112));
    assert_eq!(person.place(&line), [100, 100, 400, 100]);
}

#[test]
fn a_laid_out_elbow_goes_around_a_box_that_a_drag_puts_in_its_way() {
    let (mut person, [from, to, arrow]) = linked();
    person.meanwhile(|draft| {
        draft.update(&arrow, |object| {
            let Geometry::Connector(connector) = &mut object.geometry else { panic!() };
            (connector.route, connector.via) = (Route::Elbow, vec![(350.0, 130.0)]);
        });
    });
    let between = person.rect(300, 300);
    person.click((550, 110)).drag((550, 110), (550, 510));
    assert_eq!(person.place(&to)[1], 500);
    assert_eq!(ends(&person, &arrow), [Some(&from), Some(&to)]);
    assert!(!person.connector(&arrow).crosses(&[person.bounds(&between)]));
}
