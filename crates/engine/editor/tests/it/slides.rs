use inkgate_document::Project;
use inkgate_editor::{Setting, SlideCommand};

use crate::person::{Person, VIEWPORT, board};

/// Someone with three slides, on the last.
fn speaker() -> Person {
    let mut person = Person::at(board(Project::slides("Talk")), Setting::OwnTab);
    person.slide(SlideCommand::AddAfter).slide(SlideCommand::AddAfter);
    person
}

impl Person {
    fn slide(&mut self, command: SlideCommand) -> &mut Self {
        let active = self.board.focus().page().clone();
        self.editor.run_on_slide(&mut self.board, &active, command);
        self
    }

    /// The names in order, the active one in brackets.
    fn outline(&self) -> String {
        let names = self.board.project().pages().iter().map(|page| match &page.settings().name {
            name if page.id() == self.board.focus().page() => format!("[{name}]"),
            name => name.clone(),
        });
        names.collect::<Vec<_>>().join(", ")
    }
}

#[test]
fn a_copy_has_the_objects_of_its_slide_and_comes_after_it() {
    let mut person = speaker();
    person.rect(400, 300);
    person.slide(SlideCommand::MoveTo(0)).slide(SlideCommand::Rename(" Cover ".into()));
    person.slide(SlideCommand::Rename(" ".into())).slide(SlideCommand::Duplicate);
    assert_eq!(person.outline(), "Cover, [Cover copy], Slide 1, Slide 2");
    assert_eq!(person.board.project().object_count(), 2);
}

#[test]
fn deleting_goes_to_a_neighbour_spares_the_last_slide_and_is_undone() {
    let mut person = speaker();
    assert_eq!(person.slide(SlideCommand::Delete).outline(), "Slide 1, [Slide 2]");
    assert_eq!(
        person.slide(SlideCommand::Delete).slide(SlideCommand::Delete).outline(),
        "[Slide 1]"
    );
    assert_eq!(person.keys("Ctrl+Z").outline(), "Slide 1, [Slide 2]");
}

#[test]
fn presenting_fills_the_view_and_stops_at_both_ends() {
    let mut person = speaker();
    person.editor.present(&mut person.board, true);
    person.editor.turn_slides(&mut person.board, 1);
    assert_eq!(person.outline(), "Slide 1, Slide 2, [Slide 3]");
    person.editor.turn_slides(&mut person.board, isize::MIN);
    assert_eq!(person.outline(), "[Slide 1], Slide 2, Slide 3");
    let slide = person.editor.camera().transform() * person.board.page().settings().canvas.frame();
    assert!(slide.width() > 0.99 * VIEWPORT.width && slide.width() <= VIEWPORT.width);
}
