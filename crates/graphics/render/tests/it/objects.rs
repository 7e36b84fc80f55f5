use std::io::Cursor;

use inkgate_document::{Asset, AssetId, ImageFormat, Object};
use inkgate_render::{ImageError, PictureOptions, Scene, decode_image, ink_bounds};
use kurbo::Rect;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::json;

use crate::support::{differences, fonts, inked, object, pixels, scene, svg_pixels};

const FRAME: Rect = Rect::new(-60.0, -60.0, 160.0, 160.0);

fn objects() -> impl Strategy<Value = Object> {
    let kinds = select(
        &["rect", "round", "ellipse", "diamond", "text", "connector", "path", "pen", "marker"][..],
    );
    let place = [10.0..40.0, 10.0..40.0, 2.0..70.0, 2.0..70.0];
    let style = (
        select(&["none", "gold", "#00f8"][..]),
        1.0..9.0,
        select(&["solid", "solid", "dashed"][..]),
        any::<[bool; 2]>(),
    );
    let turn = (select(&[0.0, 0.0, 30.0, 180.0][..]), 0.7..1.3);
    (kinds, place, style, turn).prop_map(|(kind, [x, y, width, height], (fill, line, dash, [bold, mono]), (rotation, scale))| {
        let (right, bottom): (f64, f64) = (x + width, y + height);
        let commands = json!([["M", x, y], ["Q", right, y, right, bottom], ["L", x, bottom], ["L", right, y]]);
        let (kind, geometry) = match kind {
            "round" => ("rect", json!({ "x": x, "y": y, "width": width, "height": height, "radius": 12 })),
            "text" => (kind, json!({ "x": x, "y": y, "text": "Wig\nÅy", "fontSize": 10.0 + height / 2.0 })),
            "connector" => (kind, json!({ "from": { "x": x, "y": y }, "to": { "x": right, "y": bottom } })),
            "path" => (kind, json!({ "commands": commands })),
            "pen" => ("path", json!({ "commands": commands, "pressure": [0.1, 1, 0.4, 0.9] })),
            "marker" => (kind, json!({ "x": x, "y": y, "number": 12, "note": "Here" })),
            _ => (kind, json!({ "x": x, "y": y, "width": width, "height": height })),
        };
        let font = if mono { "mono" } else { "sans" };
        let style = json!({ "fill": fill, "strokeWidth": line, "dash": dash, "bold": bold, "font": font });
        object(kind, &geometry, &json!({ "style": style, "transform": { "rotation": rotation, "scale": scale } }))
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 80, ..Default::default() })]

    #[test]
    fn png_and_svg_agree_and_keep_within_the_ink_bounds(object in objects()) {
        let (fonts, objects) = (fonts(), [object]);
        let scene = scene(&fonts, &objects);
        let png = pixels(&scene, FRAME, 1.0);
        prop_assert!(differences(&png, &svg_pixels(&scene, FRAME.into())) <= 3);
        let ink = inked(&png, 1).unwrap() + FRAME.origin().to_vec2();
        prop_assert!(ink_bounds(&objects[0], &fonts).inflate(1.0, 1.0).expand().contains_rect(ink));
    }
}

#[test]
fn every_head_looks_different_and_keeps_within_the_ink_bounds() {
    let heads = "open triangle dot cross hollowTriangle diamond hollowDiamond hollowDot one many \
        exactlyOne zeroOrOne oneOrMany zeroOrMany";
    let (fonts, mut seen) = (fonts(), Vec::new());
    for head in heads.split(' ') {
        let (from, to) = (json!({ "x": 0, "y": 50 }), json!({ "x": 100, "y": 50 }));
        let geometry = json!({ "from": from, "to": to, "fromHead": head, "toText": "0..*" });
        let objects = [object("connector", &geometry, &json!({}))];
        let png = pixels(&scene(&fonts, &objects), FRAME, 1.0);
        let ink = inked(&png, 1).unwrap() + FRAME.origin().to_vec2();
        assert!(ink.y0 < 35.0, "the label is drawn");
        assert!(ink_bounds(&objects[0], &fonts).inflate(1.0, 1.0).expand().contains_rect(ink));
        assert!(seen.iter().all(|other| differences(other, &png) > 5), "{head}");
        seen.push(png);
    }
}

#[test]
fn the_line_does_not_show_inside_a_hollow_head() {
    for (head, x) in
        [("hollowTriangle", 10.0), ("hollowDiamond", 9.0), ("hollowDot", 6.0), ("zeroOrMany", 17.0)]
    {
        let (from, to) = (json!({ "x": 0, "y": 0 }), json!({ "x": 100, "y": 0 }));
        let objects =
            [object("connector", &json!({ "from": from, "to": to, "fromHead": head }), &json!({}))];
        let inside = pixels(&scene(&fonts(), &objects), Rect::new(x, -1.0, x + 1.0, 1.0), 1.0);
        assert_eq!(inked(&inside, 30), None, "{head}");
    }
}

#[test]
fn rows_are_drawn_as_text_without_their_marks() {
    let rows = ["int\tid", "---", "{abstract} grow<T>()"];
    let geometry =
        json!({ "x": 0, "y": 0, "width": 9, "height": 9, "text": "Plant", "rows": rows });
    let (fonts, objects) = (fonts(), [object("rect", &geometry, &json!({}))]);
    let scene = scene(&fonts, &objects);
    let svg = scene.svg(FRAME.into(), false);
    assert!([">Plant<", ">int<", ">id<", ">grow&lt;T"].iter().all(|it| svg.contains(it)), "{svg}");
    assert!(!svg.contains("abstract") && !svg.contains(">---"));
}

#[test]
fn a_hidden_object_is_neither_drawn_nor_framed() {
    let geometry = json!({ "x": 0, "y": 0, "width": 50, "height": 50, "text": "secret" });
    let (fonts, hidden) = (fonts(), [object("rect", &geometry, &json!({ "visible": false }))]);
    let scene = scene(&fonts, &hidden);
    assert_eq!((scene.bounds(), inked(&pixels(&scene, FRAME, 1.0), 1)), (None, None));
    assert!(!scene.svg(FRAME.into(), false).contains("secret"));
}

#[test]
fn a_pen_stroke_is_as_wide_as_its_pressure_and_solid_where_it_doubles_back() {
    let commands =
        json!([["M", 0, 50], ["L", 50, 50], ["L", 100, 50], ["L", 90, 51], ["L", 100, 52]]);
    let geometry = json!({ "commands": commands, "pressure": [0.5, 0.5, 1, 1, 1] });
    let (fonts, stroke) =
        (fonts(), [object("path", &geometry, &json!({ "style": { "strokeWidth": 20 } }))]);
    let column = |x: f64| pixels(&scene(&fonts, &stroke), Rect::new(x, 0.0, x + 1.0, 100.0), 1.0);
    assert_eq!(inked(&column(20.0), 128).unwrap().height(), 20.0);
    assert!(column(95.0).pixels().skip(35).take(32).all(|pixel| pixel[0] == 30));
}

#[test]
fn a_connector_leaves_a_gap_for_its_text_and_hides_nothing_behind_it() {
    let zone = object(
        "rect",
        &json!({ "x": -9, "y": -9, "width": 200, "height": 200 }),
        &json!({ "style": { "fill": "gold" } }),
    );
    let geometry =
        json!({ "from": { "x": 50, "y": 0 }, "to": { "x": 50, "y": 100 }, "text": "I    I" });
    let objects = [zone, object("connector", &geometry, &json!({}))];
    let png = pixels(&scene(&fonts(), &objects), Rect::new(0.0, 0.0, 100.0, 100.0), 1.0);
    assert_eq!([png[(50, 20)].0, png[(50, 50)].0], [[30, 30, 30, 255], [255, 215, 0, 255]]);
}

#[test]
fn an_object_far_smaller_than_a_pixel_still_shows() {
    let dot = [object("rect", &json!({ "x": 5e6, "y": 5e6, "width": 9, "height": 9 }), &json!({}))];
    let png = pixels(&scene(&fonts(), &dot), Rect::new(0.0, 0.0, 1e7, 1e7), 1e-5);
    assert!(inked(&png, 5).is_some());
}

#[test]
fn a_tiny_dash_on_a_huge_path_is_drawn_unbroken() {
    let geometry = json!({ "commands": [["M", -1e7, 50], ["L", 1e7, 50]] });
    let (fonts, line) = (
        fonts(),
        [object("path", &geometry, &json!({ "style": { "dash": "dotted", "strokeWidth": 2 } }))],
    );
    let scene = scene(&fonts, &line);
    assert_eq!(inked(&pixels(&scene, FRAME, 1.0), 64).unwrap().width(), FRAME.width());
    assert!(!scene.svg(FRAME.into(), false).contains("dasharray"));
}

#[test]
fn the_largest_font_at_the_largest_scale_fits_the_asked_size() {
    let geometry = json!({ "x": 0, "y": 0, "text": "W認", "fontSize": 10_000 });
    let (fonts, text) =
        (fonts(), [object("text", &geometry, &json!({ "transform": { "scale": 10_000 } }))]);
    let scene = scene(&fonts, &text);
    let picture = scene.png(scene.bounds().unwrap(), PictureOptions::within(200)).unwrap();
    assert_eq!(picture.width, 200);
    assert!(
        inked(&image::load_from_memory(&picture.png).unwrap().into_rgba8(), 128).unwrap().width()
            > 120.0
    );
    // From this near, the view is inside one stem of the W.
    assert_eq!(pixels(&scene, FRAME, 2.0).width(), 440);
}

#[test]
fn a_picture_is_stretched_to_its_box_in_png_and_svg_alike() {
    let halves = image::RgbImage::from_fn(400, 40, |x, _| {
        if x < 200 { [255, 0, 0] } else { [0, 0, 255] }.into()
    });
    let mut file = Cursor::new(Vec::new());
    halves.write_to(&mut file, image::ImageFormat::Png).unwrap();
    let asset =
        Asset { format: ImageFormat::Png, width: 400, height: 40, data: file.into_inner().into() };
    let geometry = json!({ "x": 0, "y": 0, "width": 100, "height": 100, "asset": "a" });
    let (fonts, image) =
        (fonts(), object("image", &geometry, &json!({ "transform": { "rotation": 90 } })));
    let assets = |_: &AssetId| Some(&asset);
    let scene = Scene::new(&fonts, &assets, [&image]);
    let png = pixels(&scene, FRAME, 1.0);
    assert_eq!([png[(110, 80)].0, png[(110, 140)].0], [[255, 0, 0, 255], [0, 0, 255, 255]]);
    assert_eq!(differences(&png, &svg_pixels(&scene, FRAME.into())), 0);
}

#[test]
fn a_picture_that_claims_to_be_enormous_is_refused_by_its_header() {
    let mut file = Vec::new();
    let mut writer = png::Encoder::new(&mut file, 60_000, 60_000).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0; 8]).unwrap();
    drop(writer);
    assert!(matches!(decode_image(&file), Err(ImageError::TooLarge(60_000, 60_000))));
}
