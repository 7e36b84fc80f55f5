use inkgate_cells::{CellPoint, GridBuilder};
use inkgate_document::{Canvas, Project};
use inkgate_editor::{
    Button, Camera, Command, Device, Input, Key, Modifiers, Pointer, Setting, Tool,
};
use kurbo::{Point, Size, Vec2};

use crate::person::{Person, VIEWPORT, board};

#[test]
fn a_board_opens_with_its_canvas_in_view_and_over_a_page_at_full_size() {
    let open = |setting| Person::at(board(Project::freeform("Test")), setting);
    let mut own = open(Setting::OwnTab);
    for viewport in [VIEWPORT, Size::new(400.0, 700.0)] {
        own.editor.resize(&own.board, viewport);
        assert!(own.editor.camera().visible().contains_rect(Canvas::default().frame()));
    }
    assert_eq!(*open(Setting::OverPage).editor.camera(), Camera::new(VIEWPORT));
}

#[test]
fn the_hand_the_space_bar_and_the_middle_button_pan() {
    let mut person = Person::new();
    person.keys("H").drag((100, 100), (110, 100)).keys("R");
    person.input(Input::Space(true)).drag((100, 100), (120, 100)).input(Input::Space(false));
    person.input_with(|pointer| Input::Press(pointer, Button::Middle)).to((160, 100)).release();
    assert_eq!(person.editor.camera().visible().origin(), Point::new(-70.0, 0.0));
    assert!(person.ids().is_empty());
}

#[test]
fn zooming_keeps_the_point_under_the_pointer_and_drawing_follows() {
    let mut person = Person::new();
    let (at, modifiers) =
        (Point::new(300.0, 200.0), Modifiers { control: true, ..Default::default() });
    for _ in 0..5 {
        person.input(Input::Wheel { at, by: Vec2::new(0.0, -100.0), modifiers });
    }
    assert!(person.editor.camera().zoom() > 2.0);
    let id = person.draw("R", (300, 200), (600, 500));
    assert_eq!(person.place(&id)[..2], [300, 200]);
}

#[test]
fn a_second_finger_turns_a_stroke_into_a_pinch() {
    let mut person = Person::new();
    person.keys("P").using(Device::Touch).press((380, 400)).to((400, 400));
    let finger = |x| Pointer { id: 9, at: Point::new(x, 400.0), ..person.pointer };
    let (down, spread) = (finger(600.0), finger(700.0));
    person.input(Input::Press(down, Button::Primary)).input(Input::Move(spread)).to((300, 400));
    person.release().input(Input::Release(spread));
    let camera = person.editor.camera();
    assert!((camera.zoom() - 2.0).abs() < 1e-9);
    assert_eq!(camera.to_page(Point::new(500.0, 400.0)).round(), Point::new(500.0, 400.0));
    assert!(person.ids().is_empty());
}

#[test]
fn zoom_to_fit_finds_a_drawing_that_is_out_of_view() {
    let mut person = Person::new();
    let id = person.rect(100, 100);
    person.keys("PageDown PageDown");
    assert!(person.editor.is_lost(&person.board));
    person.editor.run(&mut person.board, Command::ZoomToFit);
    assert!(person.editor.camera().visible().contains_rect(person.bounds(&id)));
    assert!(!person.editor.is_lost(&person.board));
}

#[test]
fn a_board_that_follows_a_file_refuses_the_drawing_tools() {
    let mut person = Person::at(board(Project::freeform("Test")).into_read_only(), Setting::OwnTab);
    assert_eq!(person.keys("R").editor.tool(), Tool::Select);
    assert!(person.editor.take_complaint().unwrap().contains("cannot be edited"));
    person.double_click((100, 100));
    assert_eq!(person.editor.text_field(&person.board), None);
}

#[test]
fn shortcuts_work_on_other_layouts() {
    let command = |name: &str, code: &str, shift, control, alt| {
        let modifiers = Modifiers { shift, control, alt };
        Command::of(&Key { name: name.into(), code: code.into(), modifiers, composing: false })
    };
    assert_eq!(command("я", "KeyZ", false, true, false), Some(Command::Undo), "Russian");
    assert_eq!(command("z", "KeyY", false, true, false), Some(Command::Undo), "German");
    assert_eq!(command("-", "Digit6", false, true, false), Some(Command::ZoomOut), "French");
    assert_eq!(command("ß", "KeyS", false, false, true), Some(Command::ToggleSnapping), "a Mac");
    assert_eq!(command("!", "Digit1", true, false, false), Some(Command::ZoomToFit));
}

#[test]
fn the_view_follows_the_end_of_a_log_unless_the_person_has_scrolled_away() {
    let shows_end = |person: &mut Person, row: i64| {
        let mut cells = GridBuilder::default();
        cells.text(CellPoint::new(0, row), "last line", &Default::default());
        person.board.show_source(0, cells.finish(), true).unwrap();
        person.editor.sync(&mut person.board);
        person.editor.camera().visible().contains_rect(CellPoint::new(0, row).rect().frame())
    };
    let scroll = |person: &mut Person, by| {
        let (at, by) = (Point::ZERO, Vec2::new(0.0, by));
        person.input(Input::Wheel { at, by, modifiers: Modifiers::default() });
    };
    let mut person = Person::at(board(Project::freeform("Test")), Setting::OwnTab);
    let top = *person.editor.camera();
    assert!(shows_end(&mut person, 5_000) && shows_end(&mut person, 9_000));
    scroll(&mut person, -2_000.0);
    assert!(!shows_end(&mut person, 9_001));
    scroll(&mut person, 2_000.0);
    assert!(shows_end(&mut person, 9_500) && shows_end(&mut person, 2));
    assert_eq!(*person.editor.camera(), top);
}
