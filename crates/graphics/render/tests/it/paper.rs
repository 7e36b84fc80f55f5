use inkgate_color::Color;
use inkgate_document::AssetId;
use inkgate_render::{Mark, Painter, Paper, Rgba, Surface, Usage, View, ink_bounds};
use kurbo::{Affine, Rect, TranslateScale};
use proptest::prelude::*;
use serde_json::json;

use crate::support::{fonts, object};

const YELLOW: Rgba = [255, 212, 59, 255];

fn on_dark(color: &Color, usage: Usage) -> Color {
    Color::from_rgba(Paper::Dark.shade(color.rgba(), usage))
}

fn colors() -> impl Strategy<Value = Color> {
    (0..=0xff_ffff_u32).prop_map(Color::from_rgb)
}

#[test]
fn white_becomes_the_paper_and_ink_nearly_white() {
    assert_eq!(on_dark(&Color::PAPER, Usage::Fill).as_str(), "#181818");
    assert!(on_dark(&Color::INK, Usage::Text).rgba().iter().all(|channel| *channel > 240));
    assert_eq!(Paper::Dark.shade([0, 0, 0, 40], Usage::Line), [255, 255, 255, 40]);
}

#[test]
fn a_yellow_arrow_stays_yellow_with_its_head_and_a_yellow_box_darkens_under_its_text() {
    #[derive(Default)]
    struct Fills(Vec<Rgba>);
    impl Surface for Fills {
        fn draw(&mut self, _: Affine, mark: &Mark<'_>) {
            if let Mark::Shape { fill: Some(color), .. } = mark {
                self.0.push(*color);
            }
        }
    }
    let style = json!({ "style": { "stroke": "#ffd43b", "fill": "#ffd43b" } });
    let line =
        json!({ "from": { "x": 0, "y": 9 }, "to": { "x": 99, "y": 9 }, "toHead": "triangle" });
    let square = json!({ "x": 0, "y": 0, "width": 50, "height": 50 });
    let (fonts, mut fills) = (fonts(), Fills::default());
    let view = View::new(TranslateScale::scale(1.0), Rect::new(0.0, 0.0, 200.0, 200.0));
    let mut painter = Painter::new(&mut fills, &fonts, &|_: &AssetId| None, view).on(Paper::Dark);
    for object in [object("connector", &line, &style), object("rect", &square, &style)] {
        painter.object(&object, ink_bounds(&object, &fonts));
    }
    let [head, [red, green, blue, _]] = fills.0[..] else { panic!("{:?}", fills.0) };
    assert_eq!(head, YELLOW);
    assert!(100 > red && red > green && green > blue);
}

proptest! {
    #[test]
    fn ink_and_white_text_can_still_be_read_on_their_fill(fill in colors()) {
        let text = Color::INK.legible_on(&fill);
        let contrast = on_dark(&text, Usage::Text).contrast(&on_dark(&fill, Usage::Fill));
        prop_assert!(contrast > 0.82 * text.contrast(&fill), "{contrast}");
    }

    #[test]
    fn nothing_fades_into_dark_paper(color in colors()) {
        for usage in [Usage::Fill, Usage::Line, Usage::Text] {
            let contrast = on_dark(&color, usage).contrast(&Color::from_rgb(0x18_1818));
            prop_assert!(contrast > 0.82 * color.contrast(&Color::PAPER), "{contrast}");
        }
    }

    #[test]
    fn channels_keep_their_order_and_so_a_colour_its_hue(color in colors()) {
        let (old, new) = (color.rgba(), on_dark(&color, Usage::Fill).rgba());
        for (one, other) in [(0, 1), (1, 2), (2, 0), (1, 0), (2, 1), (0, 2)] {
            prop_assert!(old[one] > old[other] || new[one] <= new[other]);
        }
    }
}
