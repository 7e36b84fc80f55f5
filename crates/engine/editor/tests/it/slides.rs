use inkgate_document::{
    Asset, Connector, End, Geometry, Image, ImageFormat, Object, Project, Shape,
};
use inkgate_editor::{Setting, SlideCommand};
use kurbo::{Point, Rect};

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

fn picture(width: u32, height: u32) -> (Object, Asset) {
    let asset = Asset { format: ImageFormat::Png, width, height, data: [0].into() };
    let (width, height) = (width.into(), height.into());
    let image = Image { x: 0.0, y: 0.0, width, height, asset: asset.id() };
    (Object::new("picture", Geometry::Image(image)), asset)
}

#[test]
fn a_picture_lands_inside_the_slide_and_shrinks_only_if_it_must() {
    for (size, expected) in [((1280, 800), (700.8, 438.0)), ((300, 200), (300.0, 200.0))] {
        for corner in [Point::new(1.0, 1.0), Point::new(1279.0, 799.0)] {
            let (mut person, (object, asset)) = (speaker(), picture(size.0, size.1));
            person.editor.insert(&mut person.board, vec![object], vec![asset], Some(corner));
            let page = person.board.page();
            let bounds = page.objects().next().unwrap().bounds(person.board.fonts());
            assert!(page.settings().canvas.frame().inset(0.01).contains_rect(bounds), "{bounds}");
            assert!((bounds.size() - expected.into()).to_vec2().length() < 0.01, "{bounds}");
        }
    }
}

#[test]
fn a_diagram_that_is_too_tall_shrinks_with_its_words_and_stays_bound() {
    let shape = |id: &str, y: f64| {
        let text = "Authentication server".to_owned();
        let shape = Shape { text, ..Shape::new(Rect::new(0.0, y, 190.0, y + 50.0)) };
        Object::new(id, Geometry::Rect(shape))
    };
    let [from, to] = ["top", "bottom"].map(|id| End::Bound { id: id.into() });
    let arrow = Object::new("arrow", Geometry::Connector(Connector::new(from, to).into()));
    let mut person = speaker();
    let objects = vec![shape("top", 0.0), shape("bottom", 826.0), arrow];
    person.editor.insert(&mut person.board, objects, Vec::new(), None);
    let (page, fonts) = (person.board.page(), person.board.fonts());
    let objects = Vec::from_iter(page.objects());
    let slide = page.settings().canvas.frame().inset(0.01);
    assert!(objects.iter().all(|object| slide.contains_rect(object.bounds(fonts))));
    assert_eq!(objects[0].bounds(fonts).size().round(), (95.0, 25.0).into());
    assert_eq!(objects[2].bindings().count(), 2);
}
