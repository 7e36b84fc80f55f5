use inkgate_diagram::{Diagram, Pixels, Present};
use inkgate_document::{
    Asset, Draft, FontFamily, Geometry, Image, ImageFormat, Object, Project, TextPart,
};
use inkgate_editor::{Editor, Setting};
use inkgate_render::{Fonts, Placeholders};
use kurbo::Point;

use crate::person::{Person, board};

fn paste(from: &Person, into: &mut Person) {
    let text = from.editor.copy(&from.board).unwrap();
    assert!(Editor::can_paste(&text));
    into.editor.paste(&mut into.board, &text);
}

#[test]
fn pasted_objects_land_under_the_pointer_and_are_bound_to_each_other() {
    let (mut source, mut target) = (Person::new(), Person::new());
    source.rect(100, 100);
    source.keys("Ctrl+ArrowRight Ctrl+A");
    paste(&source, target.to((600, 500)));
    let [from, to, arrow] = target.selected()[..] else { panic!() };
    assert_eq!(target.place(from), [460, 470, 560, 530]);
    assert_eq!(target.get(arrow).bindings().collect::<Vec<_>>(), [from, to]);
    assert!(target.keys("Ctrl+Z").ids().is_empty());
}

#[test]
fn a_picture_is_copied_with_its_file_and_resized_in_proportion() {
    let (mut source, mut target) = (Person::new(), Person::new());
    let asset = Asset { format: ImageFormat::Png, width: 2, height: 1, data: [1, 2, 3].into() };
    let image = Image { x: 0.0, y: 0.0, width: 200.0, height: 100.0, asset: asset.id() };
    let (objects, at) =
        (vec![Object::new("image", Geometry::Image(image))], Point::new(300.0, 300.0));
    source.editor.insert(&mut source.board, objects, vec![asset.clone()], Some(at));
    paste(&source, target.to((300, 300)));
    assert_eq!(target.board.project().asset(&asset.id()), Some(&asset));
    target.drag((405, 355), (605, 360));
    assert_eq!(target.place(&target.front().id), [200, 250, 600, 450]);
    target.hold("Shift").drag((605, 455), (805, 460));
    assert_eq!(target.place(&target.front().id), [200, 250, 800, 550]);
}

#[test]
fn a_damaged_clipping_is_named_and_changes_nothing() {
    let mut person = Person::new();
    person.rect(100, 100);
    let text = person.editor.copy(&person.board).unwrap();
    person.editor.paste(&mut person.board, &text[..text.len() / 2]);
    assert!(person.editor.take_complaint().unwrap().contains("damaged"));
    assert_eq!(person.ids().len(), 1);
}

#[test]
fn words_from_any_system_paste_as_the_same_text() {
    let mut person = Person::new();
    for words in ["one\r\ntwo\r\n", "one\rtwo\r", "\u{feff}one\ntwo"] {
        person.editor.insert_text(&mut person.board, words);
        assert_eq!(person.front().text(), Some("one\ntwo"), "{words:?}");
    }
}

#[test]
fn alt_drags_a_copy_and_leaves_the_original() {
    let mut person = Person::new();
    let original = person.rect(100, 100);
    let copy = person.hold("Alt").drag((150, 130), (450, 330)).selected()[0].clone();
    assert_eq!([&original, &copy].map(|id| person.place(id)[0]), [100, 400]);
}

#[test]
fn a_duplicated_marker_takes_the_next_number() {
    let mut person = Person::new();
    person.keys("M").click((100, 100)).keys("Ctrl+A Ctrl+D");
    assert!(matches!(&person.front().geometry, Geometry::Marker(marker) if marker.number == 2));
}

const DIAGRAMS: [&str; 4] = [
    "┌─────┐\n│ API │\n└─────┘",
    "+-----+\n| API |\n+-----+",
    "src\n├── lib.rs\n└── main.rs",
    "NAME     READY\napi      1/1",
];

#[test]
fn a_text_diagram_pastes_as_cells_and_never_over_others() {
    for diagram in DIAGRAMS {
        let mut person = Person::new();
        for text in [diagram.to_owned(), format!("\u{feff}{}\r\n", diagram.replace('\n', "\r\n"))] {
            person.editor.insert_text(&mut person.board, &text);
        }
        assert_eq!(person.text(), format!("{diagram}\n\n{diagram}"));
        assert!(person.ids().is_empty() && person.editor.take_notice().is_some());
    }
}

#[test]
fn a_text_diagram_keeps_its_columns_where_cells_have_no_place() {
    let long = DIAGRAMS[0].to_owned() + &"\n   │".repeat(30);
    let places =
        [(Project::slides("A"), Setting::OwnTab), (Project::freeform("A"), Setting::OverPage)];
    for (project, setting) in places {
        let mut person = Person::at(board(project), setting);
        person.editor.insert_text(&mut person.board, &long);
        assert_eq!(person.front().style.font, FontFamily::Mono);
    }
}

#[test]
fn prose_and_lists_paste_as_text() {
    for words in ["One.  Two.\nThree.  Four.", "- a\n    - b\n    - c", "a | b\nc -- d", "A ──► B"]
    {
        let mut person = Person::new();
        person.editor.insert_text(&mut person.board, words);
        assert_eq!(person.front().text(), Some(words));
    }
}

#[test]
fn a_dropped_diagram_stays_one_and_each_drop_is_its_own() {
    let fonts = Fonts::bundled(Placeholders).unwrap();
    for mermaid in
        ["sequenceDiagram\nAl->>Bo: hi\nBo-->>Al: bye", "classDiagram\nPet <|-- Dog\nPet : +name"]
    {
        let plan =
            Diagram::from_mermaid(mermaid).unwrap().lay_out(&Pixels(&fonts)).finish().unwrap();
        let objects = plan.recorded_objects("pets", &fonts);
        let expected = Present::all(objects.iter())[0].to_mermaid();
        let mut file = Project::freeform("Pets");
        let mut draft = Draft::new(&file, &fonts);
        objects.into_iter().for_each(|object| draft.insert(file.first_page().id(), object));
        file.apply(draft.finish()).unwrap();

        let mut person = Person::new();
        for x in [300.0, 900.0] {
            person.editor.insert_page(&mut person.board, &file, Some(Point::new(x, 300.0)));
        }
        let diagrams = Present::all(person.board.objects());
        assert_eq!(diagrams.len(), 2);
        for diagram in diagrams {
            assert_eq!((&*diagram.id, &diagram.to_mermaid()), ("pets", &expected));
            for member in diagram.members() {
                let record = member.drawn.as_ref().unwrap();
                assert!(record.had_text(TextPart::Main, member.text()));
                assert!(record.object.bindings().eq(member.bindings()));
            }
        }
    }
}
