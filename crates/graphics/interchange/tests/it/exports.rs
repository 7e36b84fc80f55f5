use inkgate_cells::CellRect;
use inkgate_document::{Draft, Geometry, Image, Object, Project, Reference, Shape};
use inkgate_interchange::{Export, ExportError, ExportFormat, read_picture};
use kurbo::Rect;

use crate::support::{export, flag_file, fonts, open};

fn labelled(text: &str, x: f64) -> Object {
    let shape = Shape { text: text.into(), ..Shape::new(Rect::new(x, 0.0, x + 100.0, 50.0)) };
    Object::new(text, Geometry::Rect(shape))
}

fn with(mut project: Project, objects: &[Object]) -> Project {
    let fonts = fonts();
    let mut draft = Draft::new(&project, &fonts);
    objects.iter().for_each(|object| draft.insert(project.first_page().id(), object.clone()));
    project.apply(draft.finish()).unwrap();
    project
}

#[test]
fn hidden_objects_and_the_reference_image_leave_no_trace() {
    let plain = with(Project::freeform("A"), &[labelled("shown", 0.0)]);
    let mut private =
        with(plain.clone(), &[Object { visible: false, ..labelled("secret", 500.0) }]);
    let fonts = fonts();
    let mut draft = Draft::new(&private, &fonts);
    let asset = draft.add_asset(read_picture(&flag_file(image::ImageFormat::Png)).unwrap());
    let image = Image { x: 0.0, y: 0.0, width: 900.0, height: 900.0, asset };
    draft.update_page(private.first_page(), |page| {
        page.reference = Some(Reference { image, opacity: 1.0 });
    });
    private.apply(draft.finish()).unwrap();
    for format in [ExportFormat::Png, ExportFormat::Svg] {
        assert_eq!(export(&private, format), export(&plain, format));
    }
}

#[test]
fn a_selection_exports_as_if_nothing_else_were_there() {
    let both = with(Project::freeform("A"), &[labelled("one", 0.0), labelled("two", 50.0)]);
    let selection =
        Export { selection: Some((&["two".into()], None)), ..Export::of(&both, both.first_page()) };
    let alone = with(Project::freeform("A"), &[labelled("two", 50.0)]);
    assert_eq!(
        selection.write(ExportFormat::Svg, &fonts()).unwrap().file,
        export(&alone, ExportFormat::Svg)
    );
}

#[test]
fn a_slide_exports_at_its_own_size_and_says_what_it_cut() {
    let slides = with(Project::slides("A"), &[labelled("in", 0.0), labelled("out", 5000.0)]);
    let flat = Export { editable: Some(false), ..Export::of(&slides, slides.first_page()) };
    let exported = flat.write(ExportFormat::Png, &fonts()).unwrap();
    let image = image::load_from_memory(&exported.file).unwrap();
    assert_eq!((image.width(), image.height()), (1800, 972));
    assert_eq!(exported.notes, ["What lies outside the slide was cut off."]);
}

#[test]
fn text_of_a_page_with_no_cells_is_refused_and_not_empty() {
    let shapes = with(Project::freeform("A"), &[labelled("words", 0.0)]);
    let outcome = Export::of(&shapes, shapes.first_page()).write(ExportFormat::Text, &fonts());
    assert!(matches!(outcome, Err(ExportError::NoCells)));
}

#[test]
fn a_selection_exports_the_wide_cells_on_its_edges() {
    let project = open("a.txt", "世a界\n世b界").project;
    let all = project.first_page().cells().bounds().unwrap();
    let selection = Some((&[][..], Some(CellRect { x: all.x + 1, width: 3, ..all })));
    let selected = Export { selection, ..Export::of(&project, project.first_page()) };
    for format in [ExportFormat::Text, ExportFormat::Svg] {
        assert_eq!(selected.write(format, &fonts()).unwrap().file, export(&project, format));
    }
}
