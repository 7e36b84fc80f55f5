use inkgate_document::{Geometry, Path};
use inkgate_editor::{Button, Device, Input, Tool};
use kurbo::{PathEl, Point};

use crate::person::Person;

fn path(person: &Person) -> &Path {
    let Geometry::Path(path) = &person.front().geometry else { panic!("not a path") };
    path
}

#[test]
fn a_drag_draws_a_shape_selects_it_and_hands_back_the_select_tool() {
    let mut person = Person::new();
    let id = person.draw("O", (300, 260), (100, 100));
    assert!(matches!(person.get(&id).geometry, Geometry::Ellipse(_)));
    assert_eq!(person.place(&id), [100, 100, 300, 260]);
    assert_eq!((person.selected(), person.editor.tool()), (vec![&id], Tool::Select));
}

#[test]
fn nothing_is_edited_until_the_gesture_ends() {
    let mut person = Person::new();
    person.keys("R").press((100, 100)).to((200, 200));
    let live = person.preview().live;
    assert!(person.ids().is_empty() && !person.board.can_undo());
    assert_eq!(person.release().front(), &*live[0].object);
}

#[test]
fn escape_and_a_cancelled_pointer_drop_the_gesture() {
    let mut person = Person::new();
    person.keys("R").press((100, 100)).to((200, 200)).keys("Escape").release();
    person.press((100, 100)).to((200, 200)).input_with(Input::Cancel).release();
    assert!(person.ids().is_empty());
    assert_eq!(person.editor.tool(), Tool::Rectangle);
}

#[test]
fn shift_draws_a_square_and_alt_from_the_centre() {
    let mut person = Person::new();
    person.keys("R").press((400, 400)).to((500, 440)).hold("Shift+Alt").release();
    assert_eq!(person.place(&person.front().id), [300, 300, 500, 500]);
}

#[test]
fn a_click_or_enter_makes_a_shape_of_a_standard_size() {
    let mut person = Person::new();
    person.keys("R").click((200, 100));
    assert_eq!(person.place(&person.front().id), [120, 60, 280, 140]);
    person.keys("R Enter");
    assert_eq!(person.place(&person.front().id), [560, 360, 720, 440]);
}

#[test]
fn a_kept_tool_draws_again() {
    let mut person = Person::new();
    person.keys("Q D").drag((100, 100), (200, 200)).drag((300, 300), (400, 400));
    assert_eq!((person.ids().len(), person.editor.tool()), (2, Tool::Diamond));
}

#[test]
fn a_pen_stroke_has_no_corner_and_ends_under_the_pointer() {
    let mut person = Person::new();
    person.keys("P").press((100, 100));
    for step in 1..=20 {
        person.to((100 + step * 10, 100 + step % 2 * 30));
    }
    let elements = path(person.release()).commands.0.elements().to_vec();
    assert_eq!(elements[0], PathEl::MoveTo(Point::new(100.0, 100.0)));
    assert_eq!(elements.last().unwrap().end_point(), Some(Point::new(300.0, 100.0)));
    for pair in elements[1..].windows(2) {
        let [PathEl::QuadTo(before, joint), PathEl::QuadTo(after, _)] = pair else { panic!() };
        assert!((*joint - *before).normalize().dot((*after - *joint).normalize()) > 0.999);
    }
    assert!(path(&person).pressure.is_empty());
    assert_eq!(person.editor.tool(), Tool::Pen);
}

#[test]
fn a_stylus_records_its_pressure() {
    let mut person = Person::new();
    person.using(Device::Stylus).pointer.pressure = 0.1;
    person.keys("P").press((100, 100));
    for step in 1..=9_u8 {
        person.pointer.pressure = 0.1 * f32::from(step);
        person.to((100 + i32::from(step) * 20, 100));
    }
    person.pointer.pressure = 0.0;
    let Path { commands, pressure, .. } = path(person.release());
    assert_eq!(pressure.len(), commands.0.elements().len());
    assert!(pressure.is_sorted() && pressure[0] < 0.2 && *pressure.last().unwrap() > 0.7);
}

#[test]
fn a_tap_of_the_pen_leaves_a_dot_that_can_be_erased() {
    let mut person = Person::new();
    assert_eq!(person.keys("P").click((50, 50)).ids().len(), 1);
    assert!(person.keys("E").click((52, 50)).ids().is_empty());
}

#[test]
fn a_quick_sweep_of_the_eraser_takes_what_it_crossed_in_one_step() {
    let mut person = Person::new();
    let [_, locked, _] = [100, 300, 500].map(|x| person.rect(x, 100));
    let around = person.draw("R", (20, 20), (900, 400));
    person.editor.set_locked(&mut person.board, &locked, true);
    person.keys("E").press((50, 130)).to((800, 130));
    assert_eq!((person.preview().lifted.len(), person.ids().len()), (2, 4));
    assert_eq!(person.release().ids(), [&locked, &around]);
    assert_eq!(person.keys("Ctrl+Z").ids().len(), 4);
}

#[test]
fn the_other_end_of_a_stylus_erases() {
    let mut person = Person::new();
    person.rect(100, 100);
    person.keys("P").using(Device::Stylus).to((100, 130));
    person.input_with(|pointer| Input::Press(pointer, Button::Eraser)).release();
    assert!(person.ids().is_empty());
}

#[test]
fn a_resting_hand_does_not_draw_once_a_stylus_has() {
    let mut person = Person::new();
    person.keys("P").using(Device::Stylus).press((100, 100)).to((150, 150));
    person.using(Device::Touch).drag((600, 600), (650, 600));
    person.using(Device::Stylus).to((200, 200)).release();
    assert_eq!(person.place(&person.front().id), [100, 100, 200, 200]);
    assert_eq!(person.using(Device::Touch).drag((600, 600), (650, 600)).ids().len(), 1);
}

#[test]
fn five_labelled_boxes_with_arrows_take_one_click_and_fifteen_keys() {
    let mut person = Person::new();
    person.keys("R").click((150, 400)).keys("Enter").write("One").keys("Escape");
    for label in ["Two", "Three", "Four", "Five"] {
        person.keys("Ctrl+ArrowRight Enter").write(label).keys("Escape");
    }
    let text = |id| person.get(id).text().unwrap();
    let arrows = person.board.page().objects().filter(|it| it.geometry.as_connector().is_some());
    let links: Vec<_> = arrows.map(|it| it.bindings().map(text).collect::<String>()).collect();
    assert_eq!(links, ["OneTwo", "TwoThree", "ThreeFour", "FourFive"]);
}

#[test]
fn a_second_connected_shape_goes_beside_the_first() {
    let mut person = Person::new();
    let root = person.rect(100, 300);
    let first = person.keys("Ctrl+ArrowRight").selected()[0].clone();
    assert_eq!(person.keys("Alt+ArrowLeft").selected(), [&root]);
    let second = person.keys("Ctrl+ArrowRight").selected()[0].clone();
    assert_eq!(person.place(&first), [280, 300, 380, 360]);
    assert_eq!(person.place(&second), [280, 400, 380, 460]);
}
