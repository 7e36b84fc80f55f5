use inkgate_document::Geometry;
use inkgate_editor::Key;

use crate::person::{Person, key};

#[test]
fn typing_is_stored_as_it_goes_and_undone_as_one() {
    let mut person = Person::new();
    person.keys("T").click((100, 100)).write("Hello");
    assert_eq!(person.front().text(), Some("Hello"));
    assert_eq!(person.preview().live[0].object.text(), Some(""));
    assert!(person.keys("Escape Ctrl+Z").ids().is_empty());
}

#[test]
fn text_that_is_left_empty_leaves_nothing() {
    let mut person = Person::new();
    person.double_click((100, 100)).keys("Escape");
    assert!(!person.board.can_undo());
    person.double_click((100, 100)).write("a").write(" ").click((500, 500));
    assert!(person.ids().is_empty());
}

#[test]
fn a_label_is_never_clipped_in_any_shape_or_script() {
    let labels = [
        "認証サービスとユーザー管理データベース",
        "Supercalifragilistic expialidocious",
        "a\nb\nc\nd",
    ];
    for (tool, label) in ["R", "O", "D"].into_iter().flat_map(|tool| labels.map(|it| (tool, it))) {
        let mut person = Person::new();
        let id = person.draw(tool, (100, 100), (190, 140));
        person.keys("Enter").write(label).keys("Escape");
        let (shape, fonts) = (person.get(&id), person.board.fonts());
        let (outline, text) = (shape.outline(fonts), shape.caption(fonts).unwrap().frame);
        for corner in
            [(text.x0, text.y0), (text.x1, text.y0), (text.x0, text.y1), (text.x1, text.y1)]
        {
            assert!(kurbo::Shape::contains(&outline, corner.into()), "{label} in {tool}");
        }
    }
}

#[test]
fn a_label_moves_with_its_shape() {
    let mut person = Person::new();
    let id = person.rect(100, 100);
    person.double_click((150, 130)).write("API").keys("Escape Escape").drag((115, 115), (415, 315));
    let label = person.get(&id).caption(person.board.fonts()).unwrap().frame;
    assert_eq!(label.center().round(), (450.0, 330.0).into());
}

#[test]
fn a_shape_shrinks_back_when_the_words_go() {
    let mut person = Person::new();
    let id = person.rect(100, 100);
    assert!(person.keys("Enter").write("1\n2\n3\n4\n5").place(&id)[3] > 200);
    assert_eq!(person.write("1").place(&id), [100, 100, 200, 160]);
}

#[test]
fn a_double_click_writes_on_a_connector_and_beside_a_zones_label() {
    let mut person = Person::new();
    let zone = person.draw("R", (100, 100), (900, 700));
    let arrow = person.draw("A", (200, 600), (400, 600));
    person.double_click((300, 600)).write("calls").keys("Escape");
    person.double_click((150, 150)).write("Title").keys("Escape");
    let texts = [&zone, &arrow, &person.front().id].map(|id| person.get(id).text().unwrap());
    assert_eq!(texts, ["", "calls", "Title"]);
}

#[test]
fn markers_count_up_and_each_is_one_step_with_its_note() {
    let mut person = Person::new();
    person.keys("M").click((100, 100)).write("First").click((100, 300)).write("Second");
    let Geometry::Marker(marker) = &person.front().geometry else { panic!() };
    assert_eq!((marker.number, &*marker.note), (2, "Second"));
    assert_eq!(person.keys("Ctrl+Z").front().text(), Some("First"));
}

#[test]
fn the_enter_that_confirms_a_word_does_not_end_a_note() {
    let mut person = Person::new();
    person.keys("M").click((100, 100));
    let note = person.editor.text_field(&person.board).unwrap();
    for chord in ["Enter", "Escape"] {
        assert!(note.ends_on(&key(chord)));
        assert!(!note.ends_on(&Key { composing: true, ..key(chord) }));
    }
    assert!(!note.ends_on(&key("Shift+Enter")));
}

#[test]
fn a_standard_shape_keeps_a_word_whole_and_stays_in_its_column() {
    for tool in ["R", "O", "D"] {
        for word in ["Decision", "Approved?", "Authentication", "Internationalization"] {
            let mut person = Person::new();
            let shape =
                person.keys(tool).click((400, 300)).keys("Enter").write(word).front().clone();
            let words = shape.caption(person.board.fonts()).unwrap().frame;
            assert_eq!(
                (words.height().round(), words.center().x.round()),
                (24.0, 400.0),
                "{word} in {tool}"
            );
        }
    }
}

#[test]
fn a_shape_shrinks_back_when_the_words_go_later() {
    let mut person = Person::new();
    let id = person.rect(100, 100);
    person.keys("Enter").write("Authentication\n2\n3\n4").keys("Escape Shift+ArrowDown Enter");
    assert_eq!(person.write("1").place(&id), [100, 110, 200, 170]);
}

#[test]
fn a_turned_shape_grows_from_its_own_top() {
    let mut person = Person::new();
    let id = person.rect(300, 300);
    let [_, top, right, bottom] = person.keys("> > > > > >").place(&id);
    assert_eq!(person.keys("Enter").write("1\n2\n3\n4\n5").place(&id)[1..], [top, right, bottom]);
}
