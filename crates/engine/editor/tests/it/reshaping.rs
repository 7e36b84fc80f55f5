use inkgate_document::Geometry;
use inkgate_editor::Ink;
use kurbo::Point;

use crate::person::Person;

#[test]
fn a_drag_moves_the_selection_and_shift_keeps_it_level() {
    let mut person = Person::new();
    let id = person.rect(100, 100);
    assert_eq!(person.drag((150, 130), (250, 160)).place(&id), [200, 130, 300, 190]);
    assert_eq!(person.hold("Shift").drag((250, 160), (450, 190)).place(&id), [400, 130, 500, 190]);
}

#[test]
fn a_wobble_in_a_click_moves_nothing() {
    let mut person = Person::new();
    let id = person.rect(100, 100);
    assert_eq!(person.drag((150, 130), (152, 131)).place(&id), [100, 100, 200, 160]);
}

#[test]
fn a_moved_object_snaps_to_its_neighbour_unless_control_is_held() {
    let mut person = Person::new();
    person.rect(100, 100);
    let id = person.rect(400, 300);
    person.press((450, 330)).to((450, 134));
    assert!(person.shows(Ink::Guide));
    assert!(!person.hold("Ctrl").shows(Ink::Guide));
    assert_eq!(person.hold("").release().place(&id), [400, 100, 500, 160]);
    person.keys("Alt+S").drag((450, 130), (550, 134));
    assert_eq!(person.place(&id), [500, 104, 600, 164]);
}

#[test]
fn held_arrow_keys_are_one_undo_step() {
    let mut person = Person::new();
    let id = person.rect(100, 100);
    person.keys("ArrowRight ArrowRight Shift+ArrowDown");
    assert_eq!(person.place(&id), [102, 110, 202, 170]);
    assert_eq!(person.keys("Ctrl+Z").place(&id), [100, 100, 200, 160]);
}

#[test]
fn a_handle_resizes_from_the_opposite_side() {
    let mut person = Person::new();
    let id = person.rect(100, 100);
    assert_eq!(person.drag((205, 165), (305, 205)).place(&id), [100, 100, 300, 200]);
    assert_eq!(person.drag((95, 150), (55, 400)).place(&id), [60, 100, 300, 200]);
    assert_eq!(person.drag((305, 150), (25, 150)).place(&id), [20, 100, 60, 200]);
    assert_eq!(person.get(&id).style.stroke_width, 2.0);
}

#[test]
fn shift_keeps_the_proportions_and_alt_the_centre() {
    let mut person = Person::new();
    let id = person.rect(300, 300);
    person.press((405, 365)).to((455, 365)).hold("Shift+Alt").release();
    assert_eq!(person.place(&id), [250, 270, 450, 390]);
}

#[test]
fn a_turned_shape_resizes_along_its_own_sides() {
    let mut person = Person::new();
    let id = person.rect(300, 300);
    person.press((350, 275)).to((500, 332)).release();
    assert_eq!(person.get(&id).transform.rotation, 90.0);
    assert_eq!(person.place(&id), [320, 280, 380, 380]);
    assert_eq!(person.drag((350, 385), (350, 485)).place(&id), [320, 280, 380, 480]);
}

#[test]
fn several_objects_scale_together_with_their_text() {
    let mut person = Person::new();
    let one = person.rect(100, 100);
    person.keys("Enter").write("A").keys("Escape");
    let two = person.rect(300, 100);
    person.keys("Ctrl+A").drag((405, 165), (705, 170));
    assert_eq!(
        [&one, &two].map(|id| person.place(id)),
        [[100, 100, 300, 220], [500, 100, 700, 220]]
    );
    assert_eq!(person.get(&one).geometry.as_shape().unwrap().font_size, Some(40.0));
}

#[test]
fn several_objects_turn_about_their_common_centre() {
    let mut person = Person::new();
    let [left, _] = [200, 400].map(|x| person.rect(x, 300));
    person.keys("Ctrl+A").drag((350, 275), (600, 330));
    assert_eq!(person.place(&left), [320, 180, 380, 280]);
}

#[test]
fn a_shape_cannot_be_made_too_small_for_its_text() {
    let mut person = Person::new();
    let id = person.draw("R", (100, 100), (400, 200));
    person.keys("Enter").write("several words that need room").keys("Escape");
    person.drag((405, 205), (205, 115));
    let (shape, fonts) = (person.get(&id), person.board.fonts());
    assert!(shape.frame(fonts).contains_rect(shape.caption(fonts).unwrap().frame));
    assert_eq!(person.place(&id)[..3], [100, 100, 200]);
}

#[test]
fn text_scales_by_a_corner_and_wraps_by_a_side() {
    let mut person = Person::new();
    person.double_click((100, 100)).write("two words").keys("Escape");
    let id = person.front().id.clone();
    let [left, top, right, bottom] = person.place(&id);
    person.drag((right + 5, bottom + 5), (right + 5, bottom + 29));
    assert!(matches!(&person.get(&id).geometry, Geometry::Text(text) if text.font_size == 40.0));
    let [_, _, right, bottom] = person.place(&id);
    person.drag((right + 5, top + 20), (right - 40, top + 20));
    let wrapped = person.place(&id);
    assert_eq!([wrapped[0], wrapped[1], wrapped[3]], [left, top, bottom + 48]);
}

#[test]
fn flipping_mirrors_a_stroke_in_its_place() {
    let mut person = Person::new();
    let id = person.draw("P", (100, 100), (200, 160));
    person.keys("Ctrl+A Shift+H");
    let start = person.get(&id).outline(person.board.fonts()).elements()[0].end_point();
    assert_eq!((start, person.place(&id)), (Some(Point::new(200.0, 100.0)), [100, 100, 200, 160]));
}

#[test]
fn keys_resize_and_turn() {
    let mut person = Person::new();
    let id = person.rect(100, 100);
    person.keys("Alt+Shift+ArrowRight Alt+Shift+ArrowUp");
    assert_eq!(person.place(&id), [100, 100, 210, 150]);
    assert_eq!(person.keys("<").get(&id).transform.rotation, 345.0);
}

#[test]
fn a_huge_selection_shows_only_its_frame_until_it_is_let_go() {
    let mut person = Person::new();
    let id = person.rect(100, 100);
    let copies = vec![person.get(&id).clone(); 6_000];
    person.editor.insert(&mut person.board, copies, Vec::new(), None);
    person.keys("Ctrl+A").press((150, 130)).to((250, 130));
    assert!(person.preview().live.is_empty() && person.shows(Ink::Marquee));
    assert_eq!(person.release().place(&id), [200, 100, 300, 160]);
}

#[test]
fn shift_keeps_the_proportions_of_several_objects() {
    let mut person = Person::new();
    let [_, right] = [100, 300].map(|x| person.rect(x, 100));
    person.keys("Ctrl+A").hold("Shift").drag((405, 165), (705, 170));
    assert_eq!(person.place(&right), [500, 100, 700, 220]);
}

#[test]
fn a_key_that_cannot_shrink_a_shape_does_not_move_it() {
    let mut person = Person::new();
    let id = person.rect(100, 100);
    let fitted = person.keys("Enter").write("Authentication\nb\nc").keys("Escape").place(&id);
    assert_eq!(person.keys("Alt+Shift+ArrowLeft Alt+Shift+ArrowUp").place(&id), fitted);
}
