use image::codecs::jpeg::JpegEncoder;
use image::{ImageEncoder, ImageFormat};
use inkgate_document::Keep;
use inkgate_interchange::{ExportFormat, Source};

use crate::support::{export, flag, flag_file, look, open, refusal};

const SVG: &str = "<?xml version=\"1.0\"?>\n<svg xmlns=\"http://www.w3.org/2000/svg\">\n<text y=\"20\">Größe</text>\n</svg>\n";
const SCENE: &str = "{\n\"type\": \"excalidraw\",\n\"elements\": [{ \"type\": \"text\", \"text\": \"Größe\" }]\n}\n";

#[test]
fn a_file_as_people_save_it_reads_as_the_clean_one() {
    let project = open("a.svg", SVG).project.to_file(Keep::ALL);
    for (name, clean) in [
        ("a.svg", SVG),
        ("a.excalidraw", SCENE),
        ("a.drawio", crate::drawio::TWO_BOXES),
        ("a.inkgate", &project),
        ("a.md", "# Größe\n\n- b\n"),
        ("a.mmd", "graph LR\nA[Größe] --> B\n"),
    ] {
        let expected = open(name, clean).project;
        let utf16: Vec<u8> =
            format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for variant in [
            format!("\u{feff}{clean}").into_bytes(),
            clean.replace('\n', "\r\n").into_bytes(),
            format!("\n\n{clean}").into_bytes(),
            utf16,
        ] {
            assert_eq!(open(name, variant).project, expected, "{name}");
        }
        let shouted = open(&name.to_uppercase(), clean).project;
        assert_eq!(shouted.first_page(), expected.first_page(), "{name}");
    }
}

#[test]
fn pasted_text_is_known_by_how_it_starts() {
    let project = open("a.svg", SVG).project.to_file(Keep::ALL);
    let kinds = [SVG, SCENE, &project, "graph LR\na --> b", "I like <svg> and \"excalidraw\""]
        .map(|text| Source::of_text("", text));
    assert_eq!(
        kinds,
        [Source::Svg, Source::Excalidraw, Source::Project, Source::Mermaid, Source::Text]
    );
}

#[test]
fn a_refusal_names_its_cause() {
    let png = flag_file(ImageFormat::Png);
    let cases: [(&str, &[u8], &str); 10] = [
        ("a.inkgate", br#"{"formatVersion": 99}"#, "it has format 99"),
        ("a.inkgate", br#"{"formatVersion": 1, "#, "it is damaged"),
        ("a.svg", b"<svg>\n<g></svg>", "at 2:4"),
        ("a.svg", b"<svg xmlns='http://www.w3.org/2000/svg'/>", "nothing to draw"),
        ("a.excalidraw", b"{\n\"elements\": 3}", "at line 2"),
        ("a.mmd", b"graph TD\r\na -->", "line 2: a link needs a node"),
        ("a.txt", b"caf\xe9", "not UTF-8"),
        ("a.bin", b"\0\xff\xfe", "it is not a project, or"),
        ("a.png", b"GIF89a", "not a PNG, JPEG or WebP"),
        ("a.png", &png[..png.len() / 2], "could not be read"),
    ];
    for (name, file, cause) in cases {
        let message = refusal(name, file);
        assert!(message.contains(cause), "{name}: {message}");
    }
}

#[test]
fn a_structure_that_is_not_read_is_refused_by_name() {
    let cases = [
        ("a.puml", "Alice -> Bob", "a PlantUML diagram"),
        ("", "\n@startuml\nAlice -> Bob\n@enduml", "a PlantUML diagram"),
        ("", "// Made by a tool\nstrict digraph G {\na -> b\n}\n", "a Graphviz graph"),
        ("", "graph {\na -- b\n}", "a Graphviz graph"),
        ("A.TLDR", "{}", "a tldraw file"),
        ("a.xml", "<!-- b -->\n<!DOCTYPE map [<!ENTITY a 'b'>]>\n<map/>", "root element <map>"),
        ("a.model", "<bpmn:definitions></bpmn:definitions>", "root element <bpmn:definitions>"),
        ("a.xml", "<mxlibrary>[]</mxlibrary>", "a draw.io shape library"),
        ("a", "<!doctype HTML><p>a", "a web page"),
        ("a.json", "{\"nodes\": [", "JSON that is neither"),
        ("", "[{\"id\": 1}]", "JSON that is neither"),
        ("scan", "%PDF-1.4\n1 0 obj", "a PDF document"),
    ];
    for (name, file, format) in cases {
        let message = refusal(name, file);
        assert!(message.contains(format) && message.contains("name it .txt"), "{name}: {message}");
        assert_eq!(open("a.txt", file).source, Source::Text);
    }
    assert!(
        refusal("a.vsdx", b"PK\x03\x04\0\xff")
            .ends_with("Visio drawing, which Inkgate does not read; export it as SVG or PNG")
    );
}

#[test]
fn text_that_only_starts_like_a_structure_is_text() {
    for text in ["[main] ok", "<anna> hello\n<ben> hi", "{ a }", "graphs {\n}", "fn main() {\n}"] {
        assert_eq!(open("out", text).source, Source::Text, "{text}");
    }
    assert_eq!(open("", "graph TD;a{Ripe?}").source, Source::Mermaid);
}

#[test]
fn each_kind_of_picture_opens_whatever_it_is_called() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP] {
        let look = look(&open("picture.txt", flag_file(format)).project);
        assert!(
            look.dimensions() == (40, 20) && look[(5, 5)][0] > 240 && look[(35, 5)][2] > 240,
            "{format:?}"
        );
    }
}

#[test]
fn a_phone_photo_is_the_right_way_up() {
    // A big-endian TIFF directory with one entry: orientation 6, a quarter turn clockwise.
    let exif = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let mut file = Vec::new();
    let mut encoder = JpegEncoder::new(&mut file);
    encoder.set_exif_metadata(exif.to_vec()).unwrap();
    flag().write_with_encoder(encoder).unwrap();
    let look = look(&open("photo.jpg", file).project);
    assert!(look.dimensions() == (20, 40) && look[(5, 5)][0] > 240 && look[(5, 35)][2] > 240);
}

#[test]
fn terminal_output_keeps_its_colours_and_brackets_through_export() {
    let log = open("build.log", "[main] ok \x1b[38;2;1;2;3m認証\x1b[0m\n").project;
    assert_eq!(export(&log, ExportFormat::Text), "[main] ok 認証\n".as_bytes());
    assert_eq!(open("build.ansi", export(&log, ExportFormat::Ansi)).project, log);
}

#[test]
fn terminal_output_and_prose_are_text_whatever_they_start_with() {
    for text in ["<html lang=\"\x1b[31men\x1b[m\">", "Gantt\nask Bob for dates"] {
        assert_eq!(open("", text).source, inkgate_interchange::Source::Text, "{text}");
    }
}
