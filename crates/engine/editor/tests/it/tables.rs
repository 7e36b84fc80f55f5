use inkgate_document::{Arrowheads, Head, TextPart};
use inkgate_editor::{Command, Property};

use crate::person::Person;

impl Person {
    fn part(&self) -> TextPart {
        self.editor.text_field(&self.board).unwrap().part
    }

    fn tab(&mut self) -> &mut Self {
        self.editor.type_in_next(&self.board);
        self
    }
}

#[test]
fn tab_leads_from_a_header_to_its_rows_in_one_undo_step() {
    let mut person = Person::new();
    let id = person.rect(100, 100);
    let before = person.get(&id).clone();
    person.keys("Enter").write("BED").tab().write("int\tid\nstring\tcrop\ndate\tsown\ndate\tcut");
    assert!(!person.editor.text_field(&person.board).unwrap().has_next, "Tab starts a column");
    let shown = person.preview().live[0].object.clone();
    assert_eq!(shown.texts().map(str::trim).collect::<Vec<_>>(), ["BED", ""]);
    assert_eq!(shown.caption(person.board.fonts()), person.get(&id).caption(person.board.fonts()));
    person.keys("Escape");
    assert_eq!(person.get(&id).table(person.board.fonts()).unwrap().cells.len(), 8);
    assert!(person.bounds(&id).height() > before.bounds(person.board.fonts()).height());
    assert_eq!(person.keys("Ctrl+Z").get(&id), &before);
}

#[test]
fn a_double_click_edits_the_header_or_the_rows_under_it() {
    let mut person = Person::new();
    let id = person.rect(100, 100);
    person.editor.run(&mut person.board, Command::EditRows);
    person.write("id\nname").tab().keys("Escape Enter").write("BED").keys("Escape Escape");
    let frame = person.bounds(&id);
    let at = |y: f64| (frame.center().x as i32, y as i32);
    assert_eq!(person.double_click(at(frame.y1 - 12.0)).part(), TextPart::Rows);
    assert_eq!(person.keys("Escape").double_click(at(frame.y0 + 16.0)).part(), TextPart::Main);
}

#[test]
fn a_connector_has_a_text_at_each_end() {
    let mut person = Person::new();
    let id = person.draw("A", (100, 100), (500, 100));
    person.keys("Enter").write("holds").tab().write("1").tab().write("many");
    assert_eq!(person.tab().part(), TextPart::Main);
    person.keys("Escape");
    assert_eq!(person.get(&id).texts().collect::<Vec<_>>(), ["holds", "1", "many"]);
    assert_eq!(person.double_click((100, 100)).part(), TextPart::From);
    let label = person.get(&id).part_slot(TextPart::To, person.board.fonts()).unwrap().frame;
    let on_label = (label.center().x as i32, label.center().y as i32);
    assert_eq!(person.keys("Escape Escape").double_click(on_label).part(), TextPart::To);
}

#[test]
fn each_end_has_a_choice_of_head() {
    let mut person = Person::new();
    let id = person.draw("A", (100, 100), (500, 100));
    let mut choose = |property| {
        person.editor.set_property(&mut person.board, &property);
        person.connector(&id).heads()
    };
    let [one, many] = [Head::ExactlyOne, Head::ZeroOrMany].map(Some);
    assert_eq!(choose(Property::StartHead(one)), [one, Some(Head::Open)]);
    assert_eq!(choose(Property::EndHead(many)), [one, many]);
    assert_eq!(choose(Property::Arrowheads(Arrowheads::Start)), [one, None]);
    assert_eq!(choose(Property::Arrowheads(Arrowheads::None)), [None, None]);
    let line = person.draw("L", (100, 300), (500, 300));
    assert_eq!(person.connector(&line).heads(), [None, None]);
}

#[test]
fn a_late_letter_in_the_header_leaves_the_rows_alone() {
    let mut person = Person::new();
    let id = person.rect(100, 100);
    person.keys("Enter").write("User").tab().write("id").keys("Escape Enter").tab();
    person.editor.type_text(&mut person.board, TextPart::Main, "Users");
    assert_eq!(person.get(&id).texts().collect::<Vec<_>>(), ["Users", "id"]);
}

#[test]
fn rows_with_no_words_make_no_table() {
    let mut person = Person::new();
    let id = person.rect(100, 100);
    let before = person.keys("Enter").write("User").keys("Escape").get(&id).clone();
    person.keys("Enter").tab().write("\t\n\n\n\n\n ").keys("Escape");
    assert_eq!(person.get(&id), &before);
}
