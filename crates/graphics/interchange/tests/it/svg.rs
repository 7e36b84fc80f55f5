use inkgate_document::{Align, Geometry};
use inkgate_interchange::{Export, ExportFormat, Imported};
use kurbo::Rect;

use crate::support::{flag_file, fonts, look, objects, open, refusal, words};

fn document(body: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="200" height="200" viewBox="0 0 100 100">{body}</svg>"#
    )
}

fn svg(body: &str) -> Imported {
    open("a.svg", document(body))
}

#[test]
fn shapes_keep_their_place_and_style_through_groups_and_style_sheets() {
    let imported = svg(r#"<style>.a { fill: light-dark(rgb(255, 0, 0), black) }</style>
        <g transform="translate(10 5)" opacity="0.5"><rect class="a" width="20" height="10" stroke="blue"/></g>"#);
    let [rect] = objects(&imported)[..] else { panic!() };
    assert_eq!(rect.geometry.as_shape().unwrap().frame(), Rect::new(20.0, 10.0, 60.0, 30.0));
    assert_eq!((rect.opacity, rect.style.stroke_width), (0.5, 2.0));
    assert_eq!(rect.style.fill.0.as_ref().unwrap().as_str(), "#ff0000");
    assert!(imported.notes.is_empty());
}

#[test]
fn words_stay_text_in_any_script_and_lines_stay_together() {
    let imported = svg(
        r#"<text x="50" y="20" font-size="10" text-anchor="middle">認証<tspan x="50" dy="1.2em">a &amp; b</tspan></text>
        <text y="80">サービス</text>"#,
    );
    assert_eq!(words(&imported), ["認証\na & b", "サービス"]);
    let Geometry::Text(text) = &objects(&imported)[0].geometry else { panic!() };
    assert_eq!((text.x, text.y, text.font_size, text.align), (100.0, 40.0, 20.0, Align::Center));
}

#[test]
fn turned_text_keeps_its_anchor() {
    let imported = svg(r#"<text transform="translate(30 90) rotate(-90)">Axis</text>"#);
    let (fonts, object) = (fonts(), objects(&imported)[0]);
    let anchor = object.placement(&fonts) * object.caption(&fonts).unwrap().anchor;
    assert!(object.transform.rotation == -90.0 && anchor.distance((60.0, 180.0).into()) < 0.01);
}

#[test]
fn an_html_label_is_read_in_place_of_its_fallback() {
    let imported = svg(
        r#"<switch><foreignObject width="100%" height="100%"><div xmlns="http://www.w3.org/1999/xhtml"
        style="display: flex; align-items: unsafe center; justify-content: unsafe center; width: 60px; height: 1px; padding-top: 50px; margin-left: 20px">
        <div style="font-size: 12px; text-align: center; color: #f00">Order &lt;service&gt;<br/>v2</div></div></foreignObject>
        <text y="9">Order…</text></switch>
        <switch><g requiredFeatures="http://www.w3.org/TR/SVG11/feature#Extensibility"/><text y="9">Text is not SVG</text></switch>"#,
    );
    assert_eq!(words(&imported), ["Order\n<service>\nv2"]);
    let label = objects(&imported)[0];
    assert!(label.bounds(&fonts()).center().distance((100.0, 101.0).into()) < 2.0);
    assert_eq!(label.text_color().as_str(), "#ff0000");
}

#[test]
fn a_gradient_keeps_its_look_as_a_picture_and_is_named() {
    let imported = svg(
        r#"<linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></linearGradient>
        <g transform="translate(20 20)"><rect x="10" width="50" height="10" fill="url(#g)"/></g>"#,
    );
    assert_eq!(objects(&imported)[0].bounds(&fonts()), Rect::new(60.0, 40.0, 160.0, 60.0));
    let look = look(&imported.project);
    assert!(
        look[(2, 9)][0] > 240
            && look[(2, 9)][2] < 20
            && look[(97, 9)][2] > 240
            && look[(97, 9)][0] < 20
    );
    assert_eq!(
        imported.notes,
        ["Parts with a gradient, pattern, filter, mask or clip became pictures (1)."]
    );
}

#[test]
fn a_clip_makes_a_picture_only_of_what_it_cuts() {
    let imported = svg(r#"<clipPath id="c"><rect width="50" height="50"/></clipPath>
        <g clip-path="url(#c)"><circle cx="20" cy="20" r="9"/><circle cx="50" cy="20" r="9"/><circle cx="80" cy="20" r="9"/></g>"#);
    let [whole, cut] = objects(&imported)[..] else { panic!() };
    assert!(matches!((&whole.geometry, &cut.geometry), (Geometry::Path(_), Geometry::Image(_))));
    assert_eq!(cut.bounds(&fonts()).x1, 100.0);
}

#[test]
fn a_wide_line_keeps_its_square_ends() {
    let imported = svg(r#"<path d="M10 10H60" stroke="black" stroke-width="10" fill="none"/>"#);
    assert!(look(&imported.project).pixels().all(|pixel| pixel.0 == [0, 0, 0, 255]));
}

#[test]
fn a_linked_file_is_named_and_never_read() {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("linked.png");
    std::fs::write(&path, flag_file(image::ImageFormat::Png)).unwrap();
    let message = refusal(
        "a.svg",
        document(&format!(r#"<image width="9" height="9" href="{}"/>"#, path.display())),
    );
    assert!(
        message.starts_with("it has nothing to draw. Pictures that the file links to"),
        "{message}"
    );
}

#[test]
fn endless_nesting_is_refused() {
    for (tag, cause) in [("g", "nest more than 200 deep"), ("foreignObject", "nothing to draw")] {
        let nested = format!("<{tag}>").repeat(50_000) + &format!("</{tag}>").repeat(50_000);
        let message = refusal("a.svg", document(&nested));
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn our_own_flat_export_opens_with_its_words_and_its_look() {
    let original = svg(
        r#"<rect width="90" height="40" rx="5" fill="gold"/><text x="5" y="15" font-size="10">One<tspan x="5" dy="12">Two</tspan></text>"#,
    );
    let whole = Export::of(&original.project, original.project.first_page());
    let flat = Export { editable: Some(false), ..whole }.write(ExportFormat::Svg, &fonts());
    let again = open("b.svg", flat.unwrap().file);
    assert_eq!(words(&again), ["One\nTwo"]);
    let (before, after) = (look(&original.project), look(&again.project));
    assert!(
        before
            .enumerate_pixels()
            .all(|(x, y, pixel)| pixel[0].abs_diff(after[(x + 16, y + 16)][0]) < 16)
    );
}
