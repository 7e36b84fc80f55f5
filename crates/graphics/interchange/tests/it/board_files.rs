use image::ImageFormat;
use inkgate_cells::{CellPoint, GridBuilder};
use inkgate_diagram::{Diagram, Pixels, Site};
use inkgate_document::{
    Connector, Draft, End, Geometry, Id, Image, Keep, Marker, Object, PageId, PageSettings,
    Project, Reply, Route, Shape, TextPart,
};
use inkgate_interchange::{
    BoardFormat, CannotHold, Export, ExportFormat, WhyImported, import_picture, read_picture,
};
use kurbo::{Rect, Vec2};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::support::{export, flag, flag_file, fonts, objects, open, words};

const SVG: BoardFormat = BoardFormat::Svg { transparent: false };
const PNG: BoardFormat = BoardFormat::Png { scale: 0.1, transparent: true };
const FORMATS: [(&str, BoardFormat); 3] =
    [("a.inkgate", BoardFormat::Project), ("a.svg", SVG), ("a.png", PNG)];
const SHOP: &str = "flowchart LR\nweb[Storefront] -->|HTTPS| api[Gateway] --> db[(Orders)]";

fn edited(mut project: Project, change: impl FnOnce(&mut Draft<'_>, &PageId)) -> Project {
    let fonts = fonts();
    let mut draft = Draft::new(&project, &fonts);
    change(&mut draft, project.first_page().id());
    project.apply(draft.finish()).unwrap();
    project
}

fn with(project: Project, object: Object) -> Project {
    edited(project, |draft, page| draft.insert(page, object))
}

fn shape(id: &str, text: &str, x: f64, y: f64) -> Object {
    let frame = Rect::new(x, y, x + 100.0, y + 50.0);
    Object::new(id, Geometry::Rect(Shape { text: text.into(), ..Shape::new(frame) }))
}

fn with_flag(project: Project, id: &str, x: f64) -> Project {
    edited(project, |draft, page| {
        let asset = draft.add_asset(read_picture(&flag_file(ImageFormat::Png)).unwrap());
        let image = Image { x, y: -100.0, width: 40.0, height: 20.0, asset };
        draft.insert(page, Object::new(id, Geometry::Image(image)));
    })
}

fn shop() -> Project {
    let fonts = fonts();
    let plan = Diagram::from_mermaid(SHOP).unwrap().lay_out(&Pixels(&fonts)).finish().unwrap();
    edited(Project::freeform("a"), |draft, page| {
        for (object, drawn) in plan.draw(Site::default(), &fonts).created {
            draft.insert(page, Object { drawn: Some(drawn.into()), ..object });
        }
    })
}

fn id_of(project: &Project, text: &str) -> Id {
    project.first_page().objects().find(|it| it.text() == Some(text)).unwrap().id.clone()
}

fn write(format: BoardFormat, project: &Project) -> Vec<u8> {
    format.write(project, &fonts()).unwrap()
}

fn text(format: BoardFormat, project: &Project) -> String {
    String::from_utf8(write(format, project)).unwrap()
}

#[derive(Clone, Debug)]
enum Action {
    Shape(f64, f64, String),
    Note(f64, String),
    Flag(f64),
    Write(i64, String),
    Connect(Index, Index),
    Move(Index, f64, f64),
    Retype(Index, String),
    Remove(Index),
}

fn actions() -> impl Strategy<Value = Vec<Action>> {
    let (place, pick) = (|| -500.0..500.0, any::<Index>);
    let words = || r##"([aé認🎉א<>&"\\ \r\n\t\x00\u{85}\u{2028}\u{ffff}]|\]\]>|</metadata>|"data":"#0"){0,8}"##;
    let action = prop_oneof![
        (place(), place(), words()).prop_map(|(x, y, text)| Action::Shape(x, y, text)),
        (place(), words()).prop_map(|(x, text)| Action::Note(x, text)),
        place().prop_map(Action::Flag),
        (-9..9_i64, "[a<&認─ ]{1,5}").prop_map(|(y, text)| Action::Write(y, text)),
        (pick(), pick()).prop_map(|(from, to)| Action::Connect(from, to)),
        (pick(), place(), place()).prop_map(|(which, x, y)| Action::Move(which, x, y)),
        (pick(), words()).prop_map(|(which, text)| Action::Retype(which, text)),
        pick().prop_map(Action::Remove),
    ];
    prop::collection::vec(action, 0..10)
}

fn perform(project: Project, action: &Action) -> Project {
    let shapes = project.first_page().objects().filter(|it| it.geometry.is_bindable());
    let mut ids = Vec::from_iter(shapes.map(|it| it.id.clone()));
    ids.resize(ids.len().max(1), Id::default());
    let id = &format!("o{}", project.next_serial());
    if let Action::Flag(x) = action {
        return with_flag(project, id, *x);
    }
    edited(project, |draft, page| match action {
        Action::Shape(x, y, text) => draft.insert(page, shape(id, text, *x, *y)),
        Action::Note(x, note) => {
            let marker = Marker { x: *x, note: note.clone(), number: 1, ..Marker::default() };
            draft.insert(page, Object::new(id, Geometry::Marker(marker)));
        }
        Action::Write(y, text) => {
            let mut cells = GridBuilder::default();
            cells.text(CellPoint::new(0, *y), text, &Default::default());
            draft.cells(page, cells.finish().to_patch());
        }
        Action::Connect(from, to) => {
            let [from, to] = [from, to].map(|end| End::Bound { id: end.get(&ids).clone() });
            let line = Connector { route: Route::Elbow, ..Connector::new(from, to) };
            draft.insert(page, Object::new(id, Geometry::Connector(line.into())));
        }
        Action::Move(which, x, y) => {
            draft.update(which.get(&ids), |it| it.translate(Vec2::new(*x, *y)));
        }
        Action::Retype(which, new) => draft.update(which.get(&ids), |it| {
            it.text_mut().into_iter().for_each(|text| text.clone_from(new));
        }),
        Action::Remove(which) => draft.remove(which.get(&ids)),
        Action::Flag(_) => {}
    })
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(32))]

    #[test]
    fn writing_then_opening_gives_the_same_board_and_the_same_bytes(actions in actions()) {
        let mut project = actions.iter().fold(shop(), perform);
        project.drop_unused_assets(std::iter::empty());
        for (name, format) in FORMATS {
            let file = write(format, &project);
            let opened = open(name, &file);
            prop_assert_eq!((opened.format, &opened.project), (Ok(format), &project));
            prop_assert!(write(format, &opened.project) == file, "{name}");
        }
        prop_assert!(resvg::usvg::roxmltree::Document::parse(&text(SVG, &project)).is_ok());
    }
}

#[test]
fn a_file_opens_the_same_however_its_text_was_saved() {
    let project = with_flag(shop(), "flag", 0.0);
    for (name, format) in &FORMATS[..2] {
        let file = text(*format, &project);
        let utf_16 = format!("\u{feff}{file}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let ends = ["\r\n", "\r", " \n\n"].map(|end| file.replace('\n', end));
        let texts = [format!("\u{feff}{file}"), file.trim_end().to_owned()].into_iter().chain(ends);
        for variant in texts.map(String::into_bytes).chain([utf_16]) {
            let opened = open(name, variant);
            assert_eq!((opened.format, &opened.project), (Ok(*format), &project));
        }
    }
}

#[test]
fn an_empty_board_is_a_file_too() {
    for (name, format) in FORMATS {
        assert_eq!(open(name, write(format, &Project::slides("b"))).project, Project::slides("b"));
    }
}

#[test]
fn moving_the_outermost_box_changes_only_its_own_lines() {
    let before = with_flag(shop(), "flag", 300.0);
    let id = id_of(&before, "Storefront");
    let moved = |it: &mut Object| it.translate(Vec2::new(-80.0, 90.0));
    let after = edited(before.clone(), |draft, _| draft.update(&id, moved));
    let changed = |format| {
        let before = text(format, &before);
        text(format, &after).lines().filter(|line| !before.lines().any(|it| it == *line)).count()
    };
    // The box and its arrow. An SVG has both twice, and its size, its paper and its checksum.
    assert_eq!([BoardFormat::Project, SVG].map(changed), [2, 7]);
}

#[test]
fn no_file_has_words_that_were_replaced() {
    let id = id_of(&shop(), "Gateway");
    let retype = |it: &mut Object| *it.text_mut().unwrap() = "Door".into();
    let project = edited(shop(), |draft, _| draft.update(&id, retype));
    for (name, format) in FORMATS {
        let opened = open(name, write(format, &project)).project;
        assert!(!format!("{opened:?}").contains("Gateway"));
        assert!(
            opened
                .get(&id)
                .unwrap()
                .object
                .drawn
                .as_ref()
                .unwrap()
                .had_text(TextPart::Main, Some("Gateway"))
        );
    }
}

#[test]
fn an_svg_holds_an_image_once_and_only_the_letters_that_it_uses() {
    let file = text(SVG, &with_flag(with_flag(shop(), "one", 0.0), "two", 50.0));
    assert_eq!(file.matches("iVBORw0KGgo").count(), 1);
    assert!(file.len() < 16_000, "{}", file.len());
}

#[test]
fn a_picture_that_another_program_changed_opens_as_an_import() {
    let file = text(SVG, &shop());
    let (start, end) = (file.find("<metadata").unwrap(), file.find("</svg>").unwrap());
    for (changed, why) in [
        (file.replacen(">Gateway<", ">Door<", 1), WhyImported::Changed),
        (file.replacen("\"Gateway\"", "\"Door\"", 1), WhyImported::Changed),
        (file.replace("</svg>", "<circle r=\"9\"/></svg>"), WhyImported::Changed),
        (file.replace('\n', ""), WhyImported::Changed),
        (format!("{}{}", &file[..start], &file[end..]), WhyImported::Stripped),
    ] {
        let opened = open("a.svg", &changed);
        assert_eq!(opened.format, Err(why));
        assert!(opened.notes[0].contains(&why.to_string()));
        assert_eq!(words(&opened).contains(&"Door"), changed.contains(">Door<"));
    }

    // Other pixels, under the same source.
    let (file, flag) = (write(PNG, &shop()), flag_file(ImageFormat::Png));
    let source = file.windows(4).position(|kind| kind == b"inKG").unwrap() - 4;
    let opened = open("a.png", [&flag[..flag.len() - 12], &file[source..]].concat());
    assert_eq!(opened.format, Err(WhyImported::Changed));
    let image = objects(&opened)[0].geometry.asset().unwrap();
    assert_eq!(*opened.project.asset(image).unwrap().data, flag);
    assert_eq!(open("a.png", flag).format, Err(WhyImported::NoSource));
}

#[test]
fn a_board_under_the_name_of_another_format_is_not_saved_over() {
    let opened = open("a.jpg", write(PNG, &shop()));
    assert_eq!((opened.format, opened.project), (Err(WhyImported::OtherFormat), shop()));
}

#[test]
fn a_board_that_is_used_as_an_image_leaves_its_source_behind() {
    let opened = import_picture(&write(PNG, &shop()), &fonts()).unwrap();
    let asset = opened.project.asset(objects(&opened)[0].geometry.asset().unwrap()).unwrap();
    assert_eq!(open("a.png", &asset.data).format, Err(WhyImported::NoSource));
}

#[test]
fn a_picture_refuses_a_board_that_it_cannot_hold() {
    let hidden = with(shop(), Object { visible: false, ..shape("secret", "", 0.0, 0.0) });
    let pages = edited(shop(), |draft, _| {
        let settings = PageSettings::freeform("Copy");
        draft.duplicate_page(shop().first_page(), settings, |_| false, Id::default);
    });
    let notes = include_str!("../../../../model/document/tests/fixtures/format-2-notes.inkgate");
    let keep = Keep { page_words: true, ..Keep::VISIBLE };
    let notes = Project::from_file(&Project::from_file(notes).unwrap().to_file(keep)).unwrap();
    for (project, why) in
        [(hidden, CannotHold::Hidden), (pages, CannotHold::Pages), (notes, CannotHold::PageWords)]
    {
        assert_eq!(FORMATS.map(|(_, format)| format.check(&project)), [Ok(()), Err(why), Err(why)]);
        assert!(SVG.write(&project, &fonts()).is_err());
        let export = Export { editable: Some(true), ..Export::of(&project, project.first_page()) };
        let shared = open("a.svg", export.write(ExportFormat::Svg, &fonts()).unwrap().file);
        assert_eq!((shared.format, shared.project.unseen()), (Ok(SVG), Keep::VISIBLE));
    }
}

#[test]
fn an_export_opens_as_its_objects_and_is_named_after_its_file() {
    let mut project = shop();
    project.adopt_name("Inbox of someone");
    for (name, format) in [("a.svg", ExportFormat::Svg), ("a.png", ExportFormat::Png)] {
        assert_eq!(open(name, export(&project, format)).project, shop());
    }
}

#[test]
fn an_exported_selection_does_not_name_what_it_was_bound_to() {
    let project = shop();
    let chosen = ["Storefront", "HTTPS"].map(|text| id_of(&project, text));
    let export =
        Export { selection: Some((&chosen, None)), ..Export::of(&project, project.first_page()) };
    let file = String::from_utf8(export.write(ExportFormat::Svg, &fonts()).unwrap().file).unwrap();
    assert!(!file.contains(&format!("\"{}\"", id_of(&project, "Gateway"))));
    assert_eq!(words(&open("a.svg", file)), ["Storefront", "HTTPS"]);
}

#[test]
fn an_exported_png_keeps_what_it_does_not_show_to_itself_unless_asked() {
    let mut cover = shape("cover", "", 40.0, -110.0);
    cover.style.fill = cover.style.stroke.clone();
    let thread = vec![Reply { client: None, text: "Later".into() }];
    let marker = Object::new("note", Geometry::Marker(Marker { thread, ..Marker::default() }));
    let blank = || Project::freeform("a");
    for project in [
        with(with(blank(), shape("secret", "hunter2", 0.0, -100.0)), cover.clone()),
        with(with_flag(blank(), "screenshot", 10.0), cover),
        with(blank(), Object { opacity: 0.0, ..shape("secret", "hunter2", 0.0, 0.0) }),
        with(blank(), marker),
        with(Project::slides("a"), shape("secret", "hunter2", 5000.0, 0.0)),
    ] {
        let export = Export { scale: 0.1, ..Export::of(&project, project.first_page()) };
        let flat = export.write(ExportFormat::Png, &fonts()).unwrap();
        assert_eq!(open("a.png", flat.file).format, Err(WhyImported::NoSource));
        assert!(flat.notes.last().unwrap().contains("would give away"));
        let asked = Export { editable: Some(true), ..export }.write(ExportFormat::Png, &fonts());
        assert_eq!(open("a.png", asked.unwrap().file).project, project);
    }
}

#[test]
fn an_exported_png_keeps_an_images_metadata_and_detail_to_itself() {
    let mut photo = Vec::new();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new(&mut photo);
    image::ImageEncoder::set_exif_metadata(&mut encoder, b"II*\0\x08\0\0\0\0\0GPS".into()).unwrap();
    flag().write_with_encoder(encoder).unwrap();
    let mut screenshot = Vec::new();
    let mut encoder = image::codecs::png::PngEncoder::new(&mut screenshot);
    image::ImageEncoder::set_exif_metadata(&mut encoder, b"II*\0\x08\0\0\0\0\0GPS".into()).unwrap();
    flag().write_with_encoder(encoder).unwrap();
    for (file, width, is_editable) in [
        (flag_file(ImageFormat::Jpeg), 40.0, true),
        (flag_file(ImageFormat::Png), 20.0, true),
        (flag_file(ImageFormat::Png), 8.0, false),
        (photo, 40.0, false),
        (screenshot, 40.0, false),
    ] {
        let project = edited(Project::freeform("a"), |draft, page| {
            let asset = draft.add_asset(read_picture(&file).unwrap());
            let image = Image { x: 0.0, y: 0.0, width, height: width / 2.0, asset };
            draft.insert(page, Object::new("image", Geometry::Image(image)));
        });
        assert_eq!(open("a.png", export(&project, ExportFormat::Png)).format.is_ok(), is_editable);
        assert!(open("a.svg", export(&project, ExportFormat::Svg)).format.is_ok());
    }
}

#[test]
fn a_board_keeps_its_own_name_or_takes_that_of_its_file_or_its_diagram() {
    let name = |file: &str, text: &str| open(file, text).project.name().to_owned();
    let saved = |name| Project::freeform(name).to_file(Keep::ALL);
    let titled = format!("---\ntitle: Our shop\n---\n{SHOP}");
    assert_eq!(name("plan.v2.inkgate", &saved("Mine")), "Mine");
    assert_eq!(name("plan.v2.inkgate", &saved("Untitled")), "plan.v2");
    assert_eq!([name("flow.mmd", &titled), name("", &titled)], ["flow", "Our shop"]);
    assert_eq!(name("", SHOP), "Untitled");
}

#[test]
fn the_first_pictures_with_a_source_open_whole() {
    let project = open("board.inkgate", include_str!("../fixtures/board.inkgate")).project;
    for (now, drawn) in [("Mine", "Zone"), ("Store", "Store")] {
        let object = &project.get(&id_of(&project, now)).unwrap().object;
        let record = object.drawn.as_ref().unwrap();
        assert!(record.had_text(TextPart::Main, Some(drawn)));
        assert_eq!(record.object.style == object.style, now == drawn);
    }
    for (name, picture) in [
        ("board.svg", &include_bytes!("../fixtures/board.svg")[..]),
        ("board.png", include_bytes!("../fixtures/board.png")),
    ] {
        assert_eq!(open(name, picture).project, project);
    }
}
