use inkgate_document::{Project, limits};
use inkgate_editor::{Setting, SlideCommand};
use kurbo::Size;

use crate::person::{Person, board};

/// Opens the project again, by way of what the browser stores.
fn reopened(person: &Person) -> Person {
    let view = serde_json::to_string(&person.editor.saved_view(&person.board)).unwrap();
    let mut next = Person::at(board(person.board.project().clone()), Setting::OwnTab);
    next.editor.restore_view(&mut next.board, &serde_json::from_str(&view).unwrap());
    next
}

#[test]
fn a_project_opens_in_the_view_that_was_left_time_after_time() {
    let mut person = Person::new();
    person.rect(100, 100);
    person.keys("PageDown PageDown PageDown Ctrl+=").rect(500, 300);
    assert_eq!(reopened(&reopened(&person)).editor.camera(), person.editor.camera());
}

#[test]
fn a_view_that_shows_nothing_gives_way_to_the_whole_drawing() {
    let mut person = Person::new();
    let ids = [person.rect(100, 100), person.keys("PageDown PageDown").rect(100, 100)];
    let view = reopened(person.keys("PageDown PageDown")).editor.camera().visible();
    assert!(ids.iter().all(|id| view.contains_rect(person.bounds(id))));
}

#[test]
fn slides_open_on_the_one_that_was_left_and_clear_of_the_panel_and_the_bars() {
    let mut person = Person::at(board(Project::slides("Talk")), Setting::OwnTab);
    let first = person.board.focus().page().clone();
    person.editor.run_on_slide(&mut person.board, &first, SlideCommand::AddAfter);
    let mut person = reopened(person.keys("Ctrl+="));
    assert_ne!(*person.board.focus().page(), first);
    for (width, height, lowest) in [(800.0, 500.0, 290.0), (1024.0, 768.0, 660.0)] {
        person.editor.resize(&person.board, Size::new(width, height));
        let slide =
            person.editor.camera().transform() * person.board.page().settings().canvas.frame();
        assert!(slide.x0 > 224.0 && slide.y1 < lowest, "{slide}");
    }
}

#[test]
fn a_refusal_names_no_id() {
    let mut person = Person::at(board(Project::slides("Talk")), Setting::OwnTab);
    let page = person.board.focus().page().clone();
    let mut cells = inkgate_cells::GridBuilder::default();
    cells.text(inkgate_cells::CellPoint::new(-1, 0), "off", &Default::default());
    let mut draft = person.board.draft();
    draft.cells(&page, cells.finish().into());
    let edit = draft.finish();
    let refusal = person.board.commit(edit).unwrap_err();
    assert!(refusal.to_string().contains(&page.to_string()), "a client is told which slide");
    assert_eq!(refusal.reason(), "the cells do not fit on the slide");
    person.editor.insert_text(&mut person.board, &"word ".repeat(limits::TEXT_LENGTH / 4));
    let expected =
        format!("Nothing changed: the text is longer than {} characters.", limits::TEXT_LENGTH);
    assert_eq!(person.editor.take_complaint(), Some(expected));
}
