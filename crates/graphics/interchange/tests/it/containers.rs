//! Diagrams inside pictures, notes and libraries.

use std::io::Read;

use flate2::read::ZlibEncoder;
use flate2::{Compression, Crc};
use inkgate_document::Geometry;
use inkgate_interchange::Source;
use inkgate_render::escape_xml;
use serde_json::json;

use crate::drawio::{TWO_BOXES, links, model, percent_encoded, vertex};
use crate::support::{flag_file, fonts, objects, open, refusal, words};

const SCENE: &str = r#"{"type":"excalidraw","elements":[{"type":"text","text":"Größe 認証 🌱"}]}"#;

fn png_with(kind: &str, keyword: &str, data: &[u8]) -> Vec<u8> {
    let mut picture = flag_file(image::ImageFormat::Png);
    let (chunk, mut crc) =
        ([kind.as_bytes(), keyword.as_bytes(), b"\0", data].concat(), Crc::new());
    crc.update(&chunk);
    let end = picture.split_off(picture.len() - 12);
    [&picture, &(chunk.len() as u32 - 4).to_be_bytes()[..], &chunk, &crc.sum().to_be_bytes(), &end]
        .concat()
}

fn svg_with(content: &str) -> String {
    format!(
        r#"<?xml version="1.0"?><!-- Made by draw.io --><svg xmlns="http://www.w3.org/2000/svg" width="90" height="30" content="{}"><text y="20">Picture</text></svg>"#,
        escape_xml(content)
    )
}

fn zlib(text: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    ZlibEncoder::new(text.as_bytes(), Compression::fast()).read_to_end(&mut bytes).unwrap();
    bytes
}

fn note(language: &str, data: &str) -> String {
    format!(
        "---\n\nexcalidraw-plugin: parsed\n\n---\n==⚠  Switch view ⚠==\n\n# Excalidraw Data\n\n## Text Elements\n# Drawing ^a\n\n%%\n## Drawing\n```{language}\n{data}\n```\n%%"
    )
}

#[test]
fn a_picture_from_draw_io_opens_as_its_diagram() {
    let encoded = percent_encoded(TWO_BOXES);
    for (name, file) in [
        ("a.svg", svg_with(TWO_BOXES).into_bytes()),
        ("a.drawio.svg", svg_with(&encoded).into_bytes()),
        ("a.png", png_with("tEXt", "mxfile", encoded.as_bytes())),
        (
            "a.png",
            png_with(
                "zTXt",
                "mxGraphModel",
                &[vec![0], zlib(&encoded.replace("%20", "+"))].concat(),
            ),
        ),
    ] {
        let imported = open(name, file);
        assert_eq!(links(&imported), [["Orchard", "Market"]], "{name}");
        assert!(imported.format.is_err() && imported.notes.is_empty());
    }
}

#[test]
fn a_picture_that_shows_more_than_its_diagram_could_stays_a_picture_unless_its_name_asks() {
    let file =
        svg_with(&model(&vertex("Router", "1", "shape=mxgraph.cisco.router", [0, 0, 90, 30])));
    let picture = open("a.svg", &file);
    assert!(
        words(&picture) == ["Picture"] && picture.notes[0].contains("name the file .drawio.svg")
    );
    assert_eq!(words(&open("A.DRAWIO.SVG", &file)), ["Router"]);
}

#[test]
fn a_picture_with_a_damaged_diagram_opens_as_a_picture_and_says_so() {
    for imported in [
        open("a.drawio.svg", svg_with("<mxfile><diagram>")),
        open(
            "a.png",
            png_with(
                "tEXt",
                "application/vnd.excalidraw+json",
                br#"{"encoded":"x","compressed":true}"#,
            ),
        ),
    ] {
        assert!(objects(&imported).len() == 1 && imported.notes[0].contains("is damaged"));
    }
}

#[test]
fn a_picture_from_excalidraw_opens_as_its_scene() {
    let imported = open("scene.svg", include_str!("../fixtures/embedded-scene.excalidraw.svg"));
    let [shape] = objects(&imported)[..] else { panic!() };
    assert!(matches!(shape.geometry, Geometry::Rect(_)) && shape.text() == Some("Orchard"));

    let encoded: String = zlib(SCENE).into_iter().map(char::from).collect();
    let envelope =
        json!({ "encoding": "bstring", "compressed": true, "encoded": encoded }).to_string();
    let latin1: Vec<_> = envelope.chars().map(|it| it as u8).collect();
    let imported = open("a.png", png_with("tEXt", "application/vnd.excalidraw+json", &latin1));
    assert_eq!((imported.source, words(&imported)), (Source::Excalidraw, vec!["Größe 認証 🌱"]));
}

#[test]
fn a_note_of_obsidians_opens_as_its_scene() {
    let mut compressed = lz_str::compress_to_base64(SCENE);
    compressed.insert_str(20, "\n\n");
    for note in [note("json", SCENE), note("compressed-json", &compressed)] {
        for file in [note.clone(), format!("\u{feff}{}", note.replace('\n', "\r\n"))] {
            let imported = open("a.excalidraw.md", file);
            assert_eq!((words(&imported), imported.notes.len()), (vec!["Größe 認証 🌱"], 0));
        }
        let with_prose =
            open("a.md", note.replace("# Excalidraw Data", "Prose\n# Excalidraw Data"));
        assert!(with_prose.notes[0].starts_with("The Markdown beside the drawing"));
    }
    assert!(
        refusal("a.md", note("compressed-json", &compressed[..40])).contains("missing or damaged")
    );
    assert_eq!(open("a.md", "---\ntitle: a\n---\nexcalidraw-plugin: b").source, Source::Text);
}

#[test]
fn a_note_that_would_fill_the_memory_is_refused() {
    // One letter, and then each time the newest entry, which is one letter longer than the last.
    let codes =
        [(0, 2), (97, 8)].into_iter().chain((4..20_000_u32).map(|code| (code, code.ilog2() + 1)));
    let bits: Vec<_> =
        codes.flat_map(|(code, count)| (0..count).map(move |it| code >> it & 1)).collect();
    let digit = |bits: &[u32]| {
        base64::alphabet::STANDARD
            .as_str()
            .chars()
            .nth(bits.iter().fold(0, |all, bit| 2 * all + *bit as usize))
    };
    let data: String = bits.chunks_exact(6).filter_map(digit).collect();
    assert!(refusal("a.md", note("compressed-json", &data)).contains("limit of 100 MB"));
}

#[test]
fn a_library_opens_as_its_items_side_by_side() {
    let one = open("library.excalidrawlib", include_str!("../fixtures/library.excalidrawlib"));
    assert!(matches!(objects(&one)[..], [only] if matches!(only.geometry, Geometry::Ellipse(_))));

    let item = json!([
        { "id": "a", "type": "rectangle", "width": 400, "height": 50 },
        { "type": "arrow", "x": 200, "y": 54, "points": [[0, 0], [0, 40]], "startBinding": { "elementId": "a" } },
    ]);
    let imported = open(
        "a.json",
        json!({ "type": "excalidrawlib", "library": [item, item, item, item] }).to_string(),
    );
    let all = objects(&imported);
    let items = all.as_chunks::<2>().0;
    assert_eq!(items.len(), 4);
    for (index, [shape, arrow]) in items.iter().enumerate() {
        assert!(arrow.bindings().eq([&shape.id]) && arrow.groups.first() == shape.groups.first());
        let is_apart = |[other, _]: &[&inkgate_document::Object; 2]| {
            other.groups.first() != shape.groups.first()
                && !other.bounds(&fonts()).overlaps(shape.bounds(&fonts()))
        };
        assert!(items[..index].iter().all(is_apart));
    }
}

#[test]
fn a_picture_of_one_of_several_pages_stays_a_picture_unless_its_name_asks() {
    let page =
        |name| format!("<diagram>{}</diagram>", model(&vertex(name, "1", "", [0, 0, 90, 30])));
    let file = svg_with(&format!("<mxfile>{}{}</mxfile>", page("One"), page("Two")));
    assert_eq!(words(&open("a.svg", &file)), ["Picture"]);
    assert_eq!(open("a.drawio.svg", &file).project.pages().len(), 2);
}
