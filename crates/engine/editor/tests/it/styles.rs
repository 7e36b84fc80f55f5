use inkgate_color::Color;
use inkgate_document::{Align, Dash, Paint, Project};
use inkgate_editor::{Property, Setting};

use crate::person::{Person, board};

fn blue() -> Paint {
    Paint(Some(Color::from_rgba([0, 0, 255, 255])))
}

#[test]
fn a_choice_styles_the_selection_and_what_is_drawn_next() {
    let mut person = Person::new();
    let first = person.rect(100, 100);
    person.set(&Property::Fill(blue()));
    person.set(&Property::Opacity(50));
    let [second, arrow] = [person.rect(300, 100), person.draw("A", (100, 400), (300, 400))];
    for id in [&first, &second] {
        assert_eq!((&person.get(id).style.fill, person.get(id).opacity), (&blue(), 0.5));
    }
    assert_eq!(person.get(&arrow).style.fill, Paint::NONE);
}

#[test]
fn the_panel_shows_a_value_only_where_the_selection_agrees() {
    let mut person = Person::new();
    person.rect(100, 100);
    person.rect(300, 100);
    person.set(&Property::Dash(Dash::Dotted));
    person.keys("Ctrl+A");
    let properties = person.editor.properties(&person.board);
    assert_eq!(properties.shared(&Property::Dash(Dash::Solid)), None);
    assert_eq!(properties.shared(&Property::Opacity(0)), Some(&Property::Opacity(100)));
    assert!(!properties.has(&Property::FontSize(0.0)));
}

#[test]
fn one_pull_of_a_slider_is_one_undo_step() {
    let mut person = Person::new();
    let id = person.rect(100, 100);
    for stops in [[90, 80], [70, 60]] {
        for percent in stops {
            person.editor.slide_property(&mut person.board, &Property::Opacity(percent));
        }
        person.editor.end_slide();
    }
    assert_eq!(person.keys("Ctrl+Z").get(&id).opacity, 0.8);
}

#[test]
fn the_highlighter_has_a_style_of_its_own() {
    let mut person = Person::new();
    person.keys("P").set(&Property::Stroke(blue()));
    let [mark, line] = ["Shift+P", "P"].map(|tool| person.draw(tool, (100, 100), (300, 100)));
    let (mark, line) = (person.get(&mark), person.get(&line));
    assert!(mark.opacity < 0.5 && mark.style.stroke_width > 10.0 && mark.style.stroke != blue());
    assert_eq!((line.opacity, &line.style.stroke), (1.0, &blue()));
}

#[test]
fn realigning_text_leaves_it_in_place() {
    let mut person = Person::new();
    person.double_click((300, 300)).write("a long line\nshort").keys("Escape");
    let before = person.place(&person.front().id);
    person.set(&Property::Align(Align::Right));
    assert_eq!(person.place(&person.front().id), before);
}

#[test]
fn a_style_is_copied_to_another_kind_of_object() {
    let mut person = Person::new();
    let arrow = person.draw("A", (100, 400), (300, 400));
    person.rect(100, 100);
    person.set(&Property::Stroke(blue()));
    person.keys("Ctrl+Alt+C").click((150, 400)).keys("Ctrl+Alt+V");
    assert_eq!(person.get(&arrow).style.stroke, blue());
}

#[test]
fn the_pen_over_a_page_shows_on_white_and_on_black() {
    let mut person = Person::at(board(Project::freeform("Test")), Setting::OverPage);
    let ink = person.drag((100, 100), (200, 200)).front().style.stroke.0.clone().unwrap();
    for page in [Color::PAPER, Color::from_rgba([0, 0, 0, 255])] {
        assert!(ink.contrast(&page) >= 4.0);
    }
}

#[test]
fn a_shape_goes_back_to_its_own_size_with_its_text() {
    for tool in ["R", "O", "D"] {
        let mut person = Person::new();
        person
            .keys(tool)
            .click((400, 300))
            .keys("Enter")
            .write("Authentication server")
            .keys("Escape");
        let before = person.front().clone();
        person.set(&Property::FontSize(36.0));
        assert!(person.bounds(&before.id).width() > before.bounds(person.board.fonts()).width());
        person.set(&Property::FontSize(20.0));
        assert_eq!(person.front(), &before);
        person.keys("Ctrl+Z").set(&Property::FontSize(20.0));
        assert_eq!(person.front(), &before, "after an undo");
        assert_eq!(person.keys("Ctrl+> Ctrl+> Ctrl+< Ctrl+<").front(), &before);
    }
}

#[test]
fn a_size_that_the_person_gave_a_grown_shape_is_kept() {
    let mut person = Person::new();
    let id = person.rect(100, 100);
    person.keys("Enter").write("Gateway").keys("Escape").set(&Property::FontSize(36.0));
    let resized = person.keys("Alt+Shift+ArrowRight").place(&id);
    person.set(&Property::FontSize(20.0));
    assert_eq!(person.place(&id), resized);
}
