use inkgate_cells::{CellPoint, CellRect, GridBuilder};
use inkgate_document::{Id, Object, Project};
use inkgate_editor::{Ink, Setting, SlideCommand};
use kurbo::{Rect, Shape};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::person::{Person, board};

impl Person {
    fn find(&mut self, words: &str) -> (usize, usize) {
        self.editor.find(&mut self.board, words, &[]);
        self.step_search(0)
    }

    fn step_search(&mut self, by: isize) -> (usize, usize) {
        self.editor.step_search(&mut self.board, by, &[]);
        let progress = self.editor.search_progress(&self.board);
        (progress.current, progress.count)
    }

    /// In the viewport, without the margin around it.
    fn current_match(&mut self) -> Rect {
        self.preview().decorations.path(Ink::Current).bounding_box().inset(-2.0)
    }

    fn put_cells(&mut self, x: i64, y: i64, text: &str) {
        let (page, mut cells) = (self.board.focus().page().clone(), GridBuilder::default());
        cells.text(CellPoint::new(x, y), text, &Default::default());
        self.meanwhile(|draft| draft.cells(&page, cells.finish().into()));
    }

    fn put_object(&mut self, mut json: Value) -> Id {
        json["id"] = self.board.new_id().to_string().into();
        let object: Object = serde_json::from_str(&json.to_string()).unwrap();
        let (page, id) = (self.board.focus().page().clone(), object.id.clone());
        self.meanwhile(|draft| draft.insert(&page, object));
        id
    }

    fn put_text(&mut self, x: i32, y: i32, text: &str) -> Id {
        self.put_object(json!({ "type": "text", "geometry": { "x": x, "y": y, "text": text } }))
    }
}

#[test]
fn the_last_of_many_matches_in_one_long_line_is_marked_at_its_end() {
    let mut person = Person::new();
    let id = person.put_text(0, 300, "and then some rye ".repeat(900).trim_end());
    let (current, count) = person.find("rye");
    assert_eq!(person.step_search(-current.cast_signed()), (900, count));
    let text = person.editor.camera().transform() * person.bounds(&id);
    let found = person.current_match();
    assert!((found.x1 - text.x1).abs() < 5.0 && found.width() < 50.0, "{found} in {text}");
}

#[test]
fn every_kind_of_text_is_found_from_the_top_and_what_is_hidden_is_not() {
    let mut person = Person::new();
    let frame = |y| json!({ "x": 300, "y": y, "width": 200, "height": 60 });
    let with = |mut geometry: Value, field: &str, value: Value| {
        geometry[field] = value;
        geometry
    };
    let line = json!({ "from": { "x": 300, "y": 350 }, "to": { "x": 600, "y": 350 } });
    let marker = |y| json!({ "x": 300, "y": y, "number": 1 });
    let reply = json!([{ "text": "the order is fixed" }]);
    let objects = [
        json!({ "type": "ellipse", "geometry": with(frame(100), "text", json!("Orders")) }),
        json!({ "type": "rect", "geometry": with(frame(200), "rows", json!(["int\torder_id"])) }),
        json!({ "type": "connector", "geometry": with(line, "toText", json!("ORDER")) }),
        json!({ "type": "rect", "geometry": frame(400), "label": "order form" }),
        json!({ "type": "marker", "geometry": with(marker(520), "note", json!("Reorder")) }),
        json!({ "type": "marker", "geometry": with(marker(600), "thread", reply) }),
    ];
    let ids = objects.map(|object| person.put_object(object));
    person.put_object(
        json!({ "type": "rect", "geometry": frame(0), "label": "order", "visible": false }),
    );
    person.put_cells(40, 37, "│ order │");
    for (index, id) in (0..).zip(&ids) {
        assert_eq!(person.find("order"), (1, 7));
        person.step_search(index);
        person.editor.end_search(&mut person.board);
        assert_eq!(person.selected(), [id]);
    }
    assert!(!person.shows(Ink::Found));
    person.find("order");
    assert_eq!([person.step_search(-1), person.step_search(1)], [(7, 7), (1, 7)]);
}

#[test]
fn the_words_themselves_are_marked_in_text_and_in_wide_cells() {
    let mut person = Person::new();
    let id = person.put_text(300, 200, "first line\nthen the needle");
    person.find("needle");
    let (found, text) = (person.current_match(), person.bounds(&id));
    assert!((found.x1 - text.x1).abs() < 0.5 && (found.y1 - text.y1).abs() < 0.5, "{found}");
    assert!(found.x0 > text.center().x && found.y0 >= text.center().y - 0.5, "{found}");
    assert_eq!(person.find("LINE  then"), (1, 1));
    person.put_cells(40, 20, "a 認証");
    person.put_cells(48, 20, "API");
    person.find("証 ap");
    assert_eq!(person.current_match(), CellRect::new(44, 20, 6, 1).frame());
}

#[test]
fn the_view_moves_only_for_a_match_that_cannot_be_read_where_it_is() {
    let mut person = Person::new();
    person.put_text(300, 200, "near");
    person.put_text(9_000, 9_000, "far");
    let first = *person.editor.camera();
    assert_eq!(
        [person.find("near"), person.find("nothing"), person.find(" ")].map(|it| it.1),
        [1, 0, 0]
    );
    assert_eq!(*person.editor.camera(), first);
    let panel = Rect::new(0.0, 0.0, 400.0, 300.0);
    person.editor.find(&mut person.board, "near", &[panel]);
    assert!(!person.current_match().overlaps(panel));
    person.keys("Shift+1").find("far");
    assert!(person.current_match().height() >= 18.0);
}

#[test]
fn a_search_starts_on_this_slide_turns_to_the_others_and_follows_edits() {
    let mut person = Person::at(board(Project::slides("Talk")), Setting::OwnTab);
    let first = person.board.focus().page().clone();
    person.put_cells(2, 2, "Plan");
    person.editor.run_on_slide(&mut person.board, &first, SlideCommand::AddAfter);
    let id = person.put_text(100, 100, "The plan");
    assert_eq!(person.find("plan"), (2, 2));
    assert_eq!(person.step_search(1), (1, 2));
    assert_eq!(*person.board.focus().page(), first);
    assert_eq!(person.meanwhile(|draft| draft.remove(&id)).step_search(1), (1, 1));
}

#[test]
fn a_search_stops_at_a_thousand_matches_and_says_so() {
    let mut person = Person::new();
    person.put_cells(0, 0, &"a".repeat(1_200));
    assert_eq!(person.find("a").1, 1_000);
    assert!(person.editor.search_progress(&person.board).is_cut);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn any_part_of_a_text_is_found_inside_its_object(
        text in "[a-cA-CİΣςé認א🚀 \t\n]{1,30}",
        (skipped, taken) in (0..30_usize, 1..8_usize),
    ) {
        let part: String = text.chars().skip(skipped % text.chars().count()).take(taken).collect();
        let mut person = Person::new();
        let geometry = json!({ "x": 300, "y": 100, "text": text, "maxWidth": 60 });
        let id = person.put_object(json!({ "type": "text", "geometry": geometry }));
        prop_assert_eq!(person.find(&part).1 > 0, !part.trim().is_empty());
        if !part.trim().is_empty() {
            let found = person.editor.camera().transform().inverse() * person.current_match();
            prop_assert!(person.bounds(&id).inflate(1.0, 1.0).contains_rect(found), "{found}");
        }
    }
}
