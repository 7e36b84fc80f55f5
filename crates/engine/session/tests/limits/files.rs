//! The limits of files, and small files that ask for much.

use base64::prelude::{BASE64_STANDARD, Engine};
use inkgate_document::Project;
use inkgate_interchange::{Export, ExportFormat, Imported, import};
use inkgate_render::{Fonts, Placeholders};
use serde_json::{Value, json};

use crate::rig::with;
use crate::within;

const SETTINGS: &str = r#""settings":{"name":"","canvas":{"width":9,"height":9}}"#;

thread_local! {
    static FONTS: Fonts = Fonts::bundled(Placeholders).unwrap();
}

fn open(name: &str, file: impl AsRef<[u8]>) -> Result<Imported, String> {
    FONTS.with(|fonts| import(name, file.as_ref(), fonts)).map_err(|error| error.to_string())
}

/// What the person is told of a file: why it did not open, or what was left out.
#[track_caller]
fn says(outcome: Result<Imported, String>, cause: &str) {
    let words = outcome.map_or_else(|error| error, |imported| imported.notes.join(" "));
    assert!(words.contains(cause), "{words}");
}

/// Makes a small picture of the first page, and an SVG that is as short as the project.
pub(crate) fn export_all(project: &Project) {
    let export = Export::of(project, project.first_page());
    FONTS.with(|fonts| {
        export.preview(64, fonts).unwrap();
        assert!(export.write(ExportFormat::Svg, fonts).unwrap().file.len() < 2_000_000);
        assert!(export.write(ExportFormat::Text, fonts).is_err(), "no cells, or far apart");
    });
}

/// A black PNG, which is a few bytes for each thousand pixels.
fn png(width: u32, height: u32) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_depth(png::BitDepth::One);
    encoder.set_compression(png::Compression::High);
    let rows = vec![0; (width.div_ceil(8) * height) as usize];
    encoder.write_header().unwrap().write_image_data(&rows).unwrap();
    file
}

/// The header of a PNG of this size, and no pixels.
fn boast(width: u32, height: u32) -> Vec<u8> {
    let mut file = Vec::new();
    let mut writer = png::Encoder::new(&mut file, width, height).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0; 8]).unwrap();
    drop(writer);
    file
}

fn data_url(png: &[u8]) -> String {
    format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png))
}

fn svg(body: &str) -> Result<Imported, String> {
    let head = r#"<svg xmlns="http://www.w3.org/2000/svg" width="400" height="400">"#;
    open("a.svg", format!("{head}{body}</svg>"))
}

fn scene(picture: &[u8], elements: impl Iterator<Item = Value>) -> Result<Imported, String> {
    let files = json!({ "it": { "dataURL": data_url(picture) } });
    open(
        "a.excalidraw",
        json!({ "files": files, "elements": elements.collect::<Value>() }).to_string(),
    )
}

fn picture_element(mirror: i32) -> Value {
    json!({ "type": "image", "fileId": "it", "width": 9, "height": 9, "scale": [mirror, 1] })
}

#[test]
fn a_picture_that_claims_to_be_enormous_is_never_decoded_wherever_it_is() {
    within(10, || {
        for file in [boast(10_001, 10_000), boast(60_000, 60_000)] {
            says(open("a.png", &file), "100 megapixels");
            says(scene(&file, [picture_element(1)].into_iter()), "could not be read");
            for transform in ["", "skewX(20)"] {
                let url = data_url(&file);
                let image = format!(
                    r#"<image width="9" height="9" transform="{transform}" href="{url}"/>"#
                );
                says(svg(&image), "could not be read");
            }
            let data = BASE64_STANDARD.encode(&file);
            let project =
                include_str!("../../../../model/document/tests/fixtures/format-1.inkgate");
            let mut project: Value = serde_json::from_str(project).unwrap();
            project["assets"]["logo"]["data"] = data.into();
            export_all(&open("a.inkgate", project.to_string()).unwrap().project);
        }
    });
}

#[test]
#[ignore = "slow unoptimised"]
fn a_picture_has_a_hundred_megapixels_and_fifty_megabytes() {
    within(700, || {
        export_all(&open("a.png", png(10_000, 10_000)).unwrap().project);
        let padded = |bytes| {
            let mut file = png(1, 1);
            file.resize(bytes, 0);
            open("a.png", file)
        };
        padded(50_000_000).unwrap();
        says(padded(50_000_001), "50 MB");
        says(padded(500_000_000), "50 MB");
        says(padded(500_000_001), "500 MB");
    });
}

#[test]
#[ignore = "slow unoptimised"]
fn a_large_picture_that_is_used_a_thousand_times_is_read_once() {
    within(500, || {
        let file = png(10_000, 10_000);
        let plain = scene(&file, (0..1_000).map(|_| picture_element(1))).unwrap();
        assert_eq!(plain.project.object_count(), 1_000);
        let sized = |step: i32| {
            with(
                with(picture_element(1), "width", 4 << (step % 12)),
                "height",
                4 << (step / 12 % 12),
            )
        };
        let varied = scene(&png(5_000, 4_000), (0..5_000).map(sized)).unwrap().project;
        FONTS.with(|fonts| Export::of(&varied, varied.first_page()).preview(256, fonts)).unwrap();
        says(scene(&file, (0..1_000).map(|_| picture_element(-1))), "200 megapixels");
        let image = format!(
            r#"<image id="a" width="9" height="9" href="{}"/>"#,
            data_url(&png(8_000, 8_000))
        );
        let used = svg(&(image + &r##"<use href="#a"/>"##.repeat(300))).unwrap();
        assert_eq!(used.project.object_count(), 301);
    });
}

#[test]
fn svg_references_cannot_multiply_a_file() {
    within(10, || {
        let long = format!("M0 0{}", "h1v1".repeat(2_000));
        for (element, reference) in [
            ("g", r##"<use href="#n?"/>"##),
            ("pattern", r#"<rect width="9" height="9" fill="url(#n?)"/>"#),
            ("mask", r#"<rect width="9" height="9" style="mask: url('#n?')"/>"#),
            ("marker", r#"<path d="M0 0h1v1h1v1h1v1" marker-mid="url(#n?)"/>"#),
        ] {
            let level = |n: i32| reference.replace('?', &n.to_string()).repeat(10);
            let levels =
                (1..5).map(|n| format!(r#"<{element} id="n{n}">{}</{element}>"#, level(n - 1)));
            let first = format!(r#"<{element} id="n0"><path d="{long}"/></{element}>"#);
            says(svg(&(first + &levels.collect::<String>() + &level(4))), "repeat its parts");
        }
        let (value, uses) = ("x".repeat(50_000), "&a;".repeat(10_000));
        let file =
            format!(r#"<!DOCTYPE svg [<!ENTITY a "{value}">]><svg><text>{uses}</text></svg>"#);
        says(open("a.svg", file), "repeat its parts");
    });
}

#[test]
fn an_svg_part_that_is_too_much_to_paint_gets_flat_colours() {
    within(30, || {
        let square = |attributes: &str| format!(r#"<rect width="400" height="400" {attributes}/>"#);
        let tile = r#"<pattern id="a" width="50000" height="50000" patternUnits="userSpaceOnUse"><rect width="9" height="9"/></pattern>"#;
        says(svg(&(square(r#"fill="url(#a)""#) + tile)), "flat colours");
        let blurs = r#"<feGaussianBlur stdDeviation="9"/>"#.repeat(2_000);
        says(
            svg(&format!(r#"<filter id="a">{blurs}</filter>{}"#, square(r#"filter="url(#a)""#))),
            "Filters",
        );
        let shade =
            r#"<linearGradient id="a"><stop/><stop offset="1" stop-color="red"/></linearGradient>"#;
        let dashes = r#"stroke-width="9" stroke-dasharray="0.001" stroke-linecap="round""#;
        says(svg(&(square(&format!(r#"stroke="url(#a)" {dashes}"#)) + shade)), "flat colours");
        export_all(&svg(&square(&format!(r#"stroke="red" {dashes}"#))).unwrap().project);
    });
}

#[test]
#[ignore = "slow unoptimised"]
fn long_labels_and_many_arrows_cost_what_their_file_does() {
    within(500, || {
        let words = "<b>a</b> ".repeat(50_000);
        svg(&format!(r#"<foreignObject width="9" height="9"><div>{words}</div></foreignObject>"#))
            .unwrap();

        let points: Value = (0..90_000).map(|it| json!([it / 100, it % 100])).collect();
        let stroke = json!({ "type": "freedraw", "id": "pen", "points": points });
        let arrow = json!({ "type": "arrow", "width": 9, "endBinding": { "elementId": "pen" } });
        says(scene(&[], [stroke].into_iter().chain(vec![arrow; 20_000])), "no longer follow");
    });
}

#[test]
fn a_project_file_past_a_limit_is_refused_with_it() {
    within(40, || {
        let pages = |count: usize| {
            let pages =
                Vec::from_iter((0..count).map(|id| format!(r#"{{"id":"{id}",{SETTINGS}}}"#)));
            open(
                "a.inkgate",
                format!(r#"{{"formatVersion":1,"name":"","pages":[{}]}}"#, pages.join(",")),
            )
        };
        assert_eq!(pages(1_000).unwrap().project.pages().len(), 1_000);
        says(pages(1_001), "1000 pages");
        says(pages(20_000), "1000 pages");
    });
}

#[test]
fn deep_files_never_overflow_the_stack() {
    within(80, || {
        let nested = |open: &str, inside: &str, close: &str, depth| {
            open.repeat(depth) + inside + &close.repeat(depth)
        };
        for depth in [60, 120, 50_000] {
            let label = nested(r#"{"type":"ellipse","label":"#, "null", "}", depth);
            let file = open("a.excalidraw", format!(r#"{{"elements":[{label}]}}"#));
            assert_eq!(file.unwrap().project.object_count(), 1);

            let marker =
                r#"{"id":"a","type":"marker","geometry":{"x":0,"y":0,"number":1},"drawn":"#;
            let drawn = format!(r#"{marker}{{"seal":0,"key":"","origin":[0,0],"object":"#);
            let object = nested(&drawn, &format!("{marker}null}}"), "}}", depth);
            let page = format!(r#"{{"id":"a",{SETTINGS},"objects":[{object}]}}"#);
            let file =
                open("a.inkgate", format!(r#"{{"formatVersion":1,"name":"","pages":[{page}]}}"#));
            assert!(file.is_ok() == (depth == 60), "{:?}", file.err());
        }
        let square = r#"<rect width="9" height="9" fill="url(#a)"/>"#;
        let shade =
            r#"<linearGradient id="a"><stop/><stop offset="1" stop-color="red"/></linearGradient>"#;
        let groups = |depth| {
            let groups = nested(r#"<g opacity="0.9">"#, square, "</g>", depth);
            svg(&format!(r#"{shade}<g filter="blur(1px)">{groups}</g>"#))
        };
        assert_eq!(groups(197).unwrap().project.object_count(), 1);
        says(groups(200), "200 deep");
        says(groups(20_000), "200 deep");
    });
}
