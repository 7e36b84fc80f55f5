use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::read::DeflateEncoder;
use inkgate_document::{Connector, Draft, Geometry, Head, Object};
use inkgate_interchange::{ExportFormat, Imported, Source};
use kurbo::{PathEl, Point, Rect};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use proptest::array::{uniform3, uniform4};
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{export, flag_file, fonts, look, objects, open, refusal, words};

pub(crate) const TWO_BOXES: &str = include_str!("../fixtures/two-boxes.drawio");

pub(crate) fn model(cells: &str) -> String {
    format!(
        r#"<mxGraphModel><root><mxCell id="0"/><mxCell id="1" parent="0"/>{cells}</root></mxGraphModel>"#
    )
}

/// Its label is its id.
pub(crate) fn vertex(
    id: &str,
    parent: &str,
    style: &str,
    [x, y, width, height]: [i32; 4],
) -> String {
    let id = inkgate_render::escape_xml(id);
    format!(
        r#"<mxCell id="{id}" value="{id}" style="{style}" vertex="1" parent="{parent}"><mxGeometry x="{x}" y="{y}" width="{width}" height="{height}" as="geometry"/></mxCell>"#
    )
}

pub(crate) fn edge(from: &str, to: &str, style: &str, waypoints: &[(i32, i32)]) -> String {
    let points: String =
        waypoints.iter().map(|(x, y)| format!(r#"<mxPoint x="{x}" y="{y}"/>"#)).collect();
    format!(
        r#"<mxCell id="edge" style="{style}" edge="1" parent="1" source="{from}" target="{to}"><mxGeometry relative="1" as="geometry"><Array as="points">{points}</Array></mxGeometry></mxCell>"#
    )
}

pub(crate) fn page(cells: &[String]) -> Imported {
    open("a.drawio", model(&cells.concat()))
}

pub(crate) fn percent_encoded(xml: &str) -> String {
    utf8_percent_encode(xml, NON_ALPHANUMERIC).to_string()
}

fn deflated(bytes: impl Read) -> String {
    let mut deflated = Vec::new();
    DeflateEncoder::new(bytes, Compression::fast()).read_to_end(&mut deflated).unwrap();
    BASE64_STANDARD.encode(deflated)
}

fn labelled<'a>(imported: &'a Imported, text: &str) -> &'a Object {
    objects(imported).into_iter().find(|it| it.text() == Some(text)).unwrap()
}

pub(crate) fn connector(imported: &Imported) -> &Connector {
    objects(imported).into_iter().find_map(|it| it.geometry.as_connector()).unwrap()
}

/// The words of the objects at the two ends of each connector.
pub(crate) fn links(imported: &Imported) -> Vec<Vec<&str>> {
    let text = |id| imported.project.get(id).unwrap().object.text().unwrap_or_default();
    let lines = objects(imported).into_iter().filter(|it| it.geometry.as_connector().is_some());
    lines.map(|line| line.bindings().map(text).collect()).collect()
}

/// The ends and the corners of the line from a box at the origin to another.
fn way(to: [i32; 2], style: &str, waypoints: &[(i32, i32)]) -> Vec<(f64, f64)> {
    let imported = page(&[
        vertex("a", "1", "", [0, 0, 100, 60]),
        vertex("b", "1", "", [to[0], to[1], 100, 60]),
        edge("a", "b", style, waypoints),
    ]);
    let origin = labelled(&imported, "a").frame(&fonts()).origin();
    let course = connector(&imported).course.0.elements();
    let corners = course
        .iter()
        .filter_map(|it| if let PathEl::QuadTo(corner, _) = it { Some(*corner) } else { None });
    let points =
        course[0].end_point().into_iter().chain(corners).chain(course.last().unwrap().end_point());
    points.map(|point| (point - origin).round().into()).collect()
}

#[test]
fn two_boxes_hold_their_labels_and_the_arrow_follows_them() {
    let mut imported = open("two-boxes.drawio", TWO_BOXES);
    assert_eq!((links(&imported), imported.notes.len()), (vec![vec!["Orchard", "Market"]], 0));
    assert!(imported.project.first_page().cells().is_empty());
    let end = |it: &Imported| connector(it).course.at(1.0).0;
    let (fonts, before, market) =
        (fonts(), end(&imported), labelled(&imported, "Market").id.clone());
    let mut draft = Draft::new(&imported.project, &fonts);
    draft.update(&market, |shape| shape.translate((50.0, 0.0).into()));
    imported.project.apply(draft.finish()).unwrap();
    assert_eq!((end(&imported) - before).round(), (50.0, 0.0).into());
}

#[test]
fn every_encoding_of_a_page_gives_the_same_objects() {
    let xml = model(&vertex("Größe + 認証", "1", "", [0, 0, 200, 60]));
    let file = |page: &str| {
        format!("<?xml version=\"1.0\"?>\n<mxfile><diagram>\n{page}\n</diagram></mxfile>")
    };
    let encoded = percent_encoded(&xml);
    for (name, text) in [
        ("a.xml", file(&xml)),
        ("a.dio", file(&deflated(encoded.as_bytes()))),
        ("a.drawio.xml", file(&deflated(xml.as_bytes()))),
        ("", xml.clone()),
        ("", encoded),
    ] {
        let imported = open(name, text);
        assert_eq!((imported.source, words(&imported)), (Source::Drawio, vec!["Größe + 認証"]));
    }
}

#[test]
fn each_page_becomes_a_slide_that_holds_it() {
    let pages = [("Far", [-900, 5000, 3000, 40]), ("Near", [0, 0, 80, 40])].map(|(name, frame)| {
        format!(r#"<diagram name="{name}">{}</diagram>"#, model(&vertex(name, "1", "", frame)))
    });
    let project =
        open("a.drawio", format!("<mxfile>{}<diagram/></mxfile>", pages.concat())).project;
    let names: Vec<_> = project.pages().iter().map(|page| &*page.settings().name).collect();
    assert_eq!(names, ["Far", "Near", "Page 3"]);
    for page in &project.pages()[..2] {
        let (settings, shape) = (page.settings(), page.objects().next().unwrap());
        assert_eq!(shape.text(), Some(&*settings.name));
        assert!(settings.slide_rect().unwrap().frame().contains_rect(shape.bounds(&fonts())));
    }
}

#[test]
fn children_lie_in_their_containers_and_only_the_rows_of_a_list_move_with_it() {
    let imported = page(&[
        vertex("task", "lane", "", [20, 50, 80, 40]),
        vertex("lane", "1", "swimlane;startSize=30", [100, 100, 300, 200]),
        vertex("class", "1", "swimlane;startSize=30;childLayout=stackLayout", [500, 100, 140, 56]),
        vertex("field", "class", "fillColor=#fff2cc", [0, 30, 140, 26]),
        edge("task", "field", "", &[]),
    ]);
    let [lane, task, class, field] =
        ["lane", "task", "class", "field"].map(|it| labelled(&imported, it));
    assert_eq!(task.frame(&fonts()).origin() - lane.frame(&fonts()).origin(), (20.0, 50.0).into());
    assert!(
        task.groups.is_empty()
            && !class.groups.is_empty()
            && field.groups.first() == class.groups.first()
    );
    assert_eq!(words(&imported), ["lane", "task", "class", "field"]);
    assert_eq!(links(&imported), [["task", "field"]]);
}

#[test]
fn an_html_label_is_its_words() {
    for (html, expected) in [
        (
            "<div>One&nbsp;&amp; two</div><div><br></div><div>three<br></div>",
            vec!["One & two\n\nthree"],
        ),
        ("<ul>\n<li>a</li></ul><OL><li>b<li>c</OL>", vec!["• a\n1. b\n2. c"]),
        ("<table><tr><td>id<td>int<tr><td>name</table>", vec!["id  int\nname"]),
        ("a < b &lt;T&gt;<script>x<b>y</script><style>p{}</style>", vec!["a < b <T>"]),
        ("<b>Title</b><hr>body", vec!["Title", "body"]),
    ] {
        let cell =
            vertex(html, "1", "html=1;whiteSpace=wrap", [0, 0, 200, 100]).replace('\n', "&#10;");
        assert_eq!(words(&page(&[cell])), expected, "{html}");
    }
    assert_eq!(
        words(&page(&[vertex("<b>as typed</b>", "1", "", [0, 0, 200, 100])])),
        ["<b>as typed</b>"]
    );
}

#[test]
fn a_label_never_grows_its_shape_or_cuts_a_word() {
    let imported =
        page(&[vertex("Authentication", "1", "rhombus;whiteSpace=wrap", [0, 0, 60, 60])]);
    let [shape, label] = objects(&imported)[..] else { panic!() };
    let (frame, text) = (shape.frame(&fonts()), label.frame(&fonts()));
    assert!(
        frame.size() == (60.0, 60.0).into()
            && text.height() < 20.0
            && text.center().distance(frame.center()) < 1.0
    );
    assert!(!shape.groups.is_empty() && shape.groups.first() == label.groups.first());
}

#[test]
fn placeholders_take_the_values_of_their_cell_and_its_containers() {
    let wrapped = |attributes: &str, parent: &str| {
        format!(
            r#"<object {attributes}><mxCell vertex="1" parent="{parent}"><mxGeometry width="300" height="60" as="geometry"/></mxCell></object>"#
        )
    };
    let imported = page(&[
        wrapped(r#"id="a" state="new""#, "1"),
        wrapped(r#"id="b" placeholders="1" name="Shop" label="%name% is 5% %state%""#, "a"),
    ]);
    assert_eq!(words(&imported), ["Shop is 5% new"]);
}

#[test]
fn a_shape_that_a_board_lacks_is_a_labelled_box_and_is_counted() {
    let icon = "shape=mxgraph.aws4.lambda_function;verticalLabelPosition=bottom;verticalAlign=top";
    let flag = BASE64_STANDARD.encode(flag_file(image::ImageFormat::Png));
    let imported = page(&[
        vertex("Resize", "1", icon, [0, 0, 78, 78]),
        vertex("Router", "1", "shape=mxgraph.cisco.router", [200, 0, 78, 78]),
        vertex("Linked", "1", "image;image=img/lib/Key_Vault.svg", [400, 0, 78, 78]),
        vertex("Held", "1", &format!("image;image=data:image/png,{flag}"), [600, 0, 80, 80]),
        edge("Resize", "Router", "", &[]),
    ]);
    assert_eq!(
        words(&imported),
        ["lambda function", "Resize", "Router", "Key Vault", "Linked", "Held"]
    );
    assert_eq!(imported.notes[0], "Shapes that a board lacks became labelled boxes (2).");
    assert!(imported.notes[1].starts_with("Pictures that the file links to"));
    let image = objects(&imported).into_iter().find(|it| matches!(it.geometry, Geometry::Image(_)));
    assert_eq!(image.unwrap().frame(&fonts()).size(), (80.0, 40.0).into());
}

#[test]
fn a_picture_keeps_its_flips_and_its_direction() {
    let url =
        format!("data:image/png,{}", BASE64_STANDARD.encode(flag_file(image::ImageFormat::Png)));
    let shown = |style: &str| {
        let style = format!("image;noLabel=1;{style};image={url}");
        let imported = page(&[vertex("flag", "1", &style, [0, 0, 80, 80])]);
        assert_eq!(imported.notes, [""; 0]);
        image::DynamicImage::from(look(&imported.project))
    };
    let quarters = |picture: image::DynamicImage| {
        let (width, height, pixels) = (picture.width(), picture.height(), picture.into_rgb8());
        let colors =
            [(1, 1), (3, 1), (1, 3), (3, 3)].map(|(x, y)| pixels[(x * width / 4, y * height / 4)]);
        (width > height, colors)
    };
    let plain = shown("");
    for (style, expected) in [
        ("flipH=1", plain.fliph()),
        ("imageFlipH=1", plain.fliph()),
        ("flipV=1", plain.flipv()),
        ("flipH=1;flipV=1", plain.rotate180()),
        ("direction=south", plain.rotate90()),
        ("direction=south;flipV=1", plain.rotate90().flipv()),
        ("flipV=1;rotation=90", plain.flipv().rotate90()),
    ] {
        assert_eq!(quarters(shown(style)), quarters(expected), "{style}");
    }
}

#[test]
fn jumps_at_crossings_are_counted() {
    let boxes = vertex("a", "1", "", [0, 0, 80, 40]) + &vertex("b", "1", "", [200, 0, 80, 40]);
    let notes = |style| page(&[boxes.clone(), edge("a", "b", style, &[])]).notes;
    assert_eq!(notes("jumpStyle=arc"), ["Edges that jump over others cross them plainly (1)."]);
    assert_eq!(notes("jumpStyle=none"), [""; 0]);
}

#[test]
fn an_edge_takes_the_way_that_draw_io_gives_it() {
    const SQUARE: &str = "edgeStyle=orthogonalEdgeStyle";
    let pinned = format!("{SQUARE};exitX=0.25;exitY=1;entryX=0.5;entryY=1");
    assert_eq!(way([200, 0], SQUARE, &[]), [(104.0, 30.0), (196.0, 30.0)]);
    assert_eq!(way([200, 200], SQUARE, &[]), [(104.0, 30.0), (250.0, 30.0), (250.0, 196.0)]);
    assert_eq!(
        way([60, 160], SQUARE, &[]),
        [(50.0, 64.0), (50.0, 110.0), (110.0, 110.0), (110.0, 156.0)]
    );
    assert_eq!(
        way([200, 0], &pinned, &[]),
        [(25.0, 64.0), (25.0, 80.0), (250.0, 80.0), (250.0, 64.0)]
    );
    assert_eq!(
        way([200, 0], SQUARE, &[(70, -50), (220, -50)]),
        [(70.0, -4.0), (70.0, -50.0), (220.0, -50.0), (220.0, -4.0)]
    );
    assert_eq!(
        way([200, 100], "edgeStyle=elbowEdgeStyle", &[]),
        [(104.0, 30.0), (150.0, 30.0), (150.0, 130.0), (196.0, 130.0)]
    );
    assert_eq!(
        way([0, 100], "edgeStyle=entityRelationEdgeStyle", &[]),
        [(104.0, 30.0), (120.0, 30.0), (120.0, 130.0), (104.0, 130.0)]
    );
}

#[test]
fn an_edge_keeps_the_head_and_the_label_of_each_end() {
    let label = |text: &str, x: f64| {
        format!(
            r#"<mxCell id="{text}" value="{text}" style="edgeLabel;verticalAlign=bottom" vertex="1" parent="edge"><mxGeometry x="{x}" relative="1" as="geometry"/></mxCell>"#
        )
    };
    let imported = page(&[
        vertex("a", "1", "", [0, 0, 100, 60]),
        vertex("b", "1", "", [400, 0, 100, 60]),
        edge("a", "b", "startArrow=diamondThin;startFill=0;endArrow=ERzeroToMany", &[]),
        label("1", -1.0),
        label("has", 0.0),
        label("*", 0.9),
    ]);
    let line = connector(&imported);
    assert_eq!(line.heads(), [Some(Head::HollowDiamond), Some(Head::ZeroOrMany)]);
    assert_eq!([&line.from_text, &line.text, &line.to_text], ["1", "has", "*"]);
}

#[test]
fn a_long_label_of_an_edge_stays_on_one_line() {
    let long = "OpenStream(request = ProvideRequest(first_actuator, second_actuator))";
    let imported = page(&[
        vertex("a", "1", "", [0, 0, 100, 60]),
        vertex("b", "1", "", [900, 0, 100, 60]),
        edge("a", "b", "", &[]).replace("edge=", &format!(r#"value="{long}" edge="#)),
    ]);
    assert!(labelled(&imported, long).caption(&fonts()).unwrap().frame.height() < 20.0);
}

#[test]
fn what_draw_io_does_not_show_is_hidden_and_an_edge_ends_at_a_collapsed_container() {
    let imported = page(&[
        vertex("box", "1", "", [0, 0, 100, 60]).replace("vertex=", r#"collapsed="1" vertex="#),
        vertex("inner", "box", "", [0, 300, 100, 60]),
        vertex("b", "1", "", [400, 0, 100, 60]),
        edge("inner", "b", "", &[]),
    ]);
    assert!(!labelled(&imported, "inner").visible && imported.notes[0].contains("hidden objects"));
    assert_eq!(links(&imported), [["box", "b"]]);
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let file = |page: &str| format!("<mxfile><diagram/><diagram>{page}</diagram></mxfile>");
    let nested: String =
        (2..200).map(|it| vertex(&it.to_string(), &(it - 1).to_string(), "", [0; 4])).collect();
    let repeated = format!(
        r#"<object id="a" placeholders="1" a="{}" label="{}"><mxCell/></object>"#,
        "x".repeat(900),
        "%a%".repeat(900)
    );
    for (text, cause) in [
        ("<mxfile>\n<diagram></mxfile>".to_owned(), "at 2:10"),
        ("<!DOCTYPE a [<!ENTITY a 'b'>]><mxfile/>".to_owned(), "DTD"),
        ("<map/>".to_owned(), "its root element is <map>"),
        (file("not base64!"), "on page 2, it has neither XML nor sound compressed data"),
        (file(&deflated(std::io::repeat(b' ').take(101_000_000))), "more than the limit of 100 MB"),
        (file(&model("")), "nothing to draw"),
        (format!("<mxfile>{}</mxfile>", "<diagram/>".repeat(1001)), "pages"),
        (model(&nested), "nest more than 100 deep"),
        (
            model(&(vertex("a", "b", "", [0; 4]) + &vertex("b", "a", "", [0; 4]))),
            "inside each other",
        ),
        (model(&repeated), "placeholders"),
        (
            model(
                &(vertex("a", "1", "", [0; 4])
                    + &edge("a", "a", "", &[(0, 90); 20_000])
                    + &r#"<mxCell vertex="1" parent="edge"/>"#.repeat(300)),
            ),
            "very long",
        ),
        (model(&("<a>".repeat(50_000) + &"</a>".repeat(50_000))), "nothing to draw"),
    ] {
        let message = refusal("a.drawio", text);
        assert!(message.contains(cause), "{cause}: {message}");
    }
}

/// Styles that real files have, with numbers that they do not.
fn wild_style() -> impl Strategy<Value = String> {
    const WORDS: &str = "swimlane group text rhombus ellipse image line rounded=1 html=1 horizontal=0 flipV=1 \
        curved=1 whiteSpace=wrap direction=north labelPosition=left perimeter=centerPerimeter \
        edgeStyle=orthogonalEdgeStyle edgeStyle=elbowEdgeStyle shape=table shape=tableRow shape=step \
        shape=folder shape=module shape=callout shape=cube shape=umlLifeline shape=cylinder shape=endState \
        shape=doubleArrow shape=umlFrame shape=flexArrow shape=unknown childLayout=stackLayout exitY=1 entryY=0";
    const KEYS: &str =
        "size startSize arcSize rotation fontSize strokeWidth spacing opacity exitX entryX width";
    let words = |list: &'static str| select(Vec::from_iter(list.split(' ')));
    let pair =
        (words(KEYS), words("0 -9 0.5 40 1e300 NaN")).prop_map(|(key, it)| format!("{key}={it}"));
    let part = prop_oneof![words(WORDS).prop_map(str::to_owned), pair];
    proptest::collection::vec(part, 0..7).prop_map(|parts| parts.join(";"))
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn any_styles_and_sizes_open_and_export_to_files_that_open(
        styles in [wild_style(), wild_style(), wild_style(), wild_style()],
        frames in uniform3(uniform4(select(&[0, 0, -40, 1, 30, 120][..]))),
        waypoints in proptest::collection::vec((-50..150, -50..150), 0..3),
        to in select(&["a", "b", "label", "edge", "gone"][..]),
    ) {
        let imported = page(&[
            vertex("plain", "1", "", [0, 0, 90, 40]),
            vertex("a", "1", &styles[0], frames[0]),
            vertex("b", "a", &styles[1], frames[1]),
            edge("a", to, &styles[2], &waypoints),
            vertex("label", "edge", &styles[3], frames[2]).replace("as=\"geo", "relative=\"1\" as=\"geo"),
        ]);
        for format in [ExportFormat::Drawio, ExportFormat::Excalidraw] {
            let again = open(&format!("a.{}", format.extension()), export(&imported.project, format));
            prop_assert!(words(&again).contains(&"plain"));
        }
    }

    #[test]
    fn an_orthogonal_edge_runs_square_from_one_box_to_the_other(
        to in [-30..30_i32, -30..30].prop_map(|it| it.map(|step| 10 * step)).prop_filter("apart", |[x, y]| x.abs() > 130 || y.abs() > 90),
        exit in select(&["", "exitX=0;exitY=0.5", "exitX=1;exitY=0.25", "exitX=0.5;exitY=0"][..]),
        entry in select(&["", "entryX=0;entryY=0.5", "entryX=0.75;entryY=1"][..]),
    ) {
        let points = way(to, &format!("edgeStyle=orthogonalEdgeStyle;{exit};{entry}"), &[]);
        let boxes = [[0, 0], to].map(|[x, y]| Rect::from_origin_size((f64::from(x), f64::from(y)), (100.0, 60.0)));
        for &[from, to] in points.array_windows() {
            prop_assert!(from.0 == to.0 || from.1 == to.1, "{points:?}");
            prop_assert!(boxes.iter().all(|it| !it.overlaps(Rect::from_points(from, to))), "{points:?}");
        }
        for (frame, tip) in boxes.into_iter().zip([points[0], points[points.len() - 1]]) {
            prop_assert!(frame.inset(5.0).contains(Point::from(tip)), "{points:?}");
        }
    }
}

#[test]
fn a_label_with_endless_tags_is_refused_and_a_tooltip_is_counted() {
    let rules = model(&vertex(&"<hr>".repeat(20_001), "1", "html=1", [0, 0, 90, 30]));
    assert!(refusal("a.drawio", rules).contains("more than 20000 tags"));
    let cell = r#"<UserObject id="a" label="A" tooltip="More"><mxCell vertex="1" parent="1"><mxGeometry width="90" height="30" as="geometry"/></mxCell></UserObject>"#;
    assert_eq!(page(&[cell.into()]).notes, ["Tooltips and custom data were dropped (1)."]);
}
