use std::cell::RefCell;
use std::rc::Rc;

use inkgate_document::{Measure, Object};
use inkgate_render::{Face, Fallback, Fonts, Placeholders, Rgba, Snippet, Sprite};
use kurbo::Rect;
use serde_json::json;

use crate::support::{differences, fonts, inked, object, pixels, scene};

#[test]
fn y_is_the_first_baseline_and_each_next_is_lower_by_six_fifths_of_the_size() {
    let text = [object(
        "text",
        &json!({ "x": 10, "y": 60, "text": "HE\nHE", "fontSize": 50 }),
        &json!({}),
    )];
    let fonts = fonts();
    let bottom = |top, bottom| {
        let band = pixels(&scene(&fonts, &text), Rect::new(0.0, top, 200.0, bottom), 1.0);
        top + inked(&band, 128).unwrap().y1
    };
    assert_eq!([bottom(0.0, 70.0), bottom(70.0, 200.0)], [60.0, 120.0]);
}

#[test]
fn lines_start_centre_or_end_at_x() {
    for (align, fraction) in [("left", 0.0), ("center", 0.5), ("right", 1.0)] {
        let text = [object(
            "text",
            &json!({ "x": 100, "y": 30, "text": "HHHH", "align": align }),
            &json!({}),
        )];
        let ink =
            inked(&pixels(&scene(&fonts(), &text), Rect::new(0.0, 0.0, 200.0, 50.0), 1.0), 64)
                .unwrap();
        assert!((ink.x0 + fraction * ink.width() - 100.0).abs() <= 2.0, "{align}: {ink:?}");
    }
}

#[test]
fn a_long_label_stays_inside_its_shape_in_any_script() {
    let labels = [
        "認証サービスは、すべての利用者の要求を検証します。",
        "Donaudampfschifffahrtsgesellschaft and friends",
        "🚀🚀🚀🚀🚀🚀🚀🚀🚀",
    ];
    for (kind, text) in
        ["rect", "ellipse", "diamond"].into_iter().flat_map(|kind| labels.map(|text| (kind, text)))
    {
        let geometry = json!({ "x": 50, "y": 50, "width": 120, "height": 30, "text": text });
        let (fonts, shape) =
            (fonts(), [object(kind, &geometry, &json!({ "style": { "stroke": "none" } }))]);
        let ink =
            inked(&pixels(&scene(&fonts, &shape), Rect::new(0.0, 0.0, 700.0, 600.0), 1.0), 32)
                .unwrap();
        assert!(shape[0].bounds(&fonts).contains_rect(ink), "{text} in a {kind}: {ink:?}");
        assert!(ink.height() > 20.0, "{text} in a {kind} did not wrap");
    }
}

#[test]
fn text_wrapped_to_its_own_width_keeps_its_lines() {
    let (fonts, text) = (
        fonts(),
        object(
            "text",
            &json!({ "x": 0, "y": 0, "text": "AVATAR, To a Wave", "fontSize": 13.7 }),
            &json!({}),
        ),
    );
    let mut block = text.caption(&fonts).unwrap().block;
    let size = fonts.measure(&block);
    block.max_width = Some(size.width);
    assert_eq!(fonts.measure(&block), size);
}

#[test]
fn every_kind_of_line_end_starts_a_line_and_no_control_is_drawn() {
    let (fonts, text) = (
        fonts(),
        object("text", &json!({ "x": 0, "y": 0, "text": "a\r\nb\rc\u{2028}\td\u{7}" }), &json!({})),
    );
    let mut lines = Vec::new();
    fonts.lines(&text.caption(&fonts).unwrap().block, |line| lines.push(line.to_owned()));
    assert_eq!(lines, ["a", "b", "c", "    d"]);
}

/// Notes what it is asked to measure.
#[derive(Clone, Default)]
struct Asked(Rc<RefCell<Vec<(String, bool)>>>);

impl Fallback for Asked {
    fn advance(&self, snippet: &Snippet) -> f32 {
        self.0.borrow_mut().push((snippet.text.to_string(), snippet.right_to_left));
        Placeholders.advance(snippet)
    }

    fn draw(&self, _: &Snippet, _: f32, _: Rgba, _: &mut Sprite) {}

    fn word_boundaries(&self, paragraph: &str) -> Vec<usize> {
        paragraph.match_indices("ระบบ").map(|(start, _)| start).collect()
    }
}

#[test]
fn the_fallback_gets_just_what_the_bundled_faces_lack_in_pieces_that_shape_whole() {
    let asked = Asked::default();
    Fonts::bundled(asked.clone()).unwrap().width("Ünï Жук → 認証 👩‍👩‍👧 ⚡ नमस्ते مرحبا بك", Face::Sans);
    let expected = [
        ("認", false),
        ("証", false),
        ("👩‍👩‍👧", false),
        ("⚡", false),
        ("नमस्ते", false),
        ("بك", true),
        ("مرحبا", true),
    ];
    assert_eq!(
        *asked.0.borrow(),
        expected.map(|(text, right_to_left)| (text.to_owned(), right_to_left))
    );
}

#[test]
fn svg_has_the_words_as_escaped_text_and_only_the_faces_that_they_use() {
    let words = "</text><script>\"a\" & 認証";
    let shape = [object(
        "rect",
        &json!({ "x": 0, "y": 0, "width": 400, "height": 50, "text": words }),
        &json!({}),
    )];
    let svg = scene(&fonts(), &shape).svg(Rect::new(0.0, 0.0, 400.0, 50.0).into(), false);
    let document = resvg::usvg::roxmltree::Document::parse(&svg).unwrap();
    let texts: Vec<_> =
        document.descendants().filter(|it| it.has_tag_name("text")).map(|it| it.text()).collect();
    assert_eq!(texts, [Some(words)]);
    assert_eq!(svg.matches("@font-face").count(), 1);
}

fn lines_of(object: &Object, fonts: &Fonts) -> Vec<String> {
    let mut lines = Vec::new();
    fonts.lines(&object.caption(fonts).unwrap().block, |line| lines.push(line.to_owned()));
    lines
}

#[test]
fn a_shape_widens_before_it_cuts_a_word() {
    for kind in ["rect", "ellipse", "diamond"] {
        for word in ["Decision", "Approved?", "Authentication", "watering_schedule"] {
            let text = format!("Planner\n{word}");
            let geometry = json!({ "x": 0, "y": 0, "width": 100, "height": 70, "text": text });
            assert_eq!(lines_of(&object(kind, &geometry, &json!({})), &fonts()), ["Planner", word]);
        }
    }
}

#[test]
fn a_shape_keeps_its_width_for_words_that_fit_and_for_a_token() {
    for text in ["one two three four five six".to_owned(), "0123456789abcdef".repeat(4)] {
        let geometry = json!({ "x": 0, "y": 0, "width": 100, "height": 70, "text": text });
        assert_eq!(object("rect", &geometry, &json!({})).bounds(&fonts()).width(), 100.0);
    }
}

#[test]
fn thai_breaks_where_the_fallback_says_that_words_end() {
    let fonts = Fonts::bundled(Asked::default()).unwrap();
    let geometry = json!({ "x": 0, "y": 0, "text": "ระบบระบบระบบ", "maxWidth": 50 });
    assert_eq!(lines_of(&object("text", &geometry, &json!({})), &fonts), ["ระบบ"; 3]);
}

#[test]
fn spaces_and_signs_in_right_to_left_text_are_the_bundled_faces_own_in_reading_order() {
    let picture = |text: &str| {
        let text = [object("text", &json!({ "x": 5, "y": 20, "text": text }), &json!({}))];
        pixels(&scene(&fonts(), &text), Rect::new(0.0, 0.0, 200.0, 30.0), 1.0)
    };
    // The override sets each character to the right of the one before.
    for (logical, visual) in [("א API ב", "ב API א"), ("א (v2) ב 123!", "!123 ב (v2) א")] {
        assert_eq!(differences(&picture(logical), &picture(&format!("\u{202d}{visual}"))), 0);
    }
}

#[test]
fn a_wrapped_line_has_the_direction_of_its_paragraph() {
    let geometry = json!({ "x": 0, "y": 20, "text": "אבגדהוז API חד", "maxWidth": 60 });
    let text = [object("text", &geometry, &json!({}))];
    let svg = scene(&fonts(), &text).svg(Rect::new(0.0, 0.0, 99.0, 50.0).into(), false);
    assert_eq!([svg.matches("<text").count(), svg.matches(r#"direction="rtl""#).count()], [2, 2]);
}

#[test]
fn a_span_is_measured_and_painted_as_a_text_of_its_own_style_would_be() {
    let fonts = fonts();
    let text = |words: &str, x: f64, spans: serde_json::Value, style: serde_json::Value| {
        let geometry = json!({ "x": x, "y": 40, "text": words, "fontSize": 30, "spans": spans });
        object("text", &geometry, &json!({ "style": style }))
    };
    let span = json!([{ "start": 4, "end": 99, "bold": true, "color": "red" }]);
    let whole = [text("für Wichtiges", 0.0, span, json!({}))];
    let first = text("für ", 0.0, json!([]), json!({}));
    let red = json!({ "bold": true, "fill": "red" });
    let second = text("Wichtiges", first.bounds(&fonts).x1, json!([]), red);
    assert!((whole[0].bounds(&fonts).x1 - second.bounds(&fonts).x1).abs() < 0.01);
    let look = |objects| pixels(&scene(&fonts, objects), Rect::new(0.0, 0.0, 250.0, 60.0), 1.0);
    let parts = [first, second];
    assert!(look(&whole) == look(&parts));
}
