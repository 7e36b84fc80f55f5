use std::sync::Arc;

use image::RgbaImage;
use inkgate_cells::{CellPoint, CellRect, Grid, GridBuilder, MAX_COORDINATE, Style, text_width};
use kurbo::Rect;

use crate::support::{differences, fonts, inked, pixels, scene, svg_pixels};

fn grid(at: CellPoint, text: &str, style: Style) -> Grid {
    let (mut cells, style) = (GridBuilder::without_blanks(), Arc::new(style));
    for (row, line) in (0..).zip(text.lines()) {
        cells.text(at.offset(0, row), line, &style);
    }
    cells.finish()
}

fn picture(cells: &Grid, scale: f64) -> RgbaImage {
    let fonts = fonts();
    let scene = scene(&fonts, &[]).with_cells(cells, CellRect::EVERYTHING);
    pixels(&scene, scene.bounds().unwrap(), scale)
}

fn plain(text: &str, scale: f64) -> RgbaImage {
    picture(&grid(CellPoint::default(), text, Style::default()), scale)
}

/// How many separate patches of paper there are, which a gap in a wall would merge.
fn rooms(mut image: RgbaImage) -> usize {
    let mut rooms = 0;
    for start in (0..image.height()).flat_map(|y| (0..1000).map(move |x| (x, y))) {
        let mut open = vec![start];
        let mut area = 0;
        while let Some((x, y)) = open.pop() {
            if let Some(pixel) = image.get_pixel_mut_checked(x, y).filter(|pixel| pixel[0] > 170) {
                (pixel[0], area) = (0, area + 1);
                open.extend([
                    (x + 1, y),
                    (x.wrapping_sub(1), y),
                    (x, y + 1),
                    (x, y.wrapping_sub(1)),
                ]);
            }
        }
        rooms += usize::from(area > 0);
    }
    rooms
}

#[test]
fn box_characters_join_at_every_scale() {
    // The outside and four rooms; between double lines runs one corridor more.
    let tables = [
        ("┌─┬─┐\n├─┼─┤\n└─┴─┘", 5),
        ("╭─┰─╮\n┝━╋━┥\n╰─┸─╯", 5),
        ("╔═╦═╗\n╠═╬═╣\n╚═╩═╝", 6),
        ("╔═╤═╗\n╟─┼─╢\n╚═╧═╝", 6),
    ];
    for (table, expected) in tables {
        for scale in [1.0, 1.37, 2.0, 3.3] {
            assert_eq!(rooms(plain(table, scale)), expected, "at {scale}:\n{table}");
        }
    }
}

#[test]
fn full_blocks_leave_no_seam() {
    assert!(plain("███\n███", 1.37).pixels().all(|pixel| pixel.0 == [30, 30, 30, 255]));
}

#[test]
fn braille_dots_stand_where_their_bits_say() {
    let [first, last] = ["⠁", "⢀"].map(|dot| inked(&plain(dot, 4.0), 128).unwrap());
    assert!(Rect::new(0.0, 0.0, 18.0, 18.0).contains_rect(first));
    assert!(Rect::new(18.0, 54.0, 36.0, 72.0).contains_rect(last));
}

#[test]
fn wide_characters_take_exactly_two_columns() {
    let image = plain("認🚀é│\nabcde│", 1.0);
    let bar =
        |row: u32| inked(&image::imageops::crop_imm(&image, 45, row * 18, 9, 18).to_image(), 128);
    assert_eq!((image.width(), bar(0)), (54, bar(1)));
}

#[test]
fn cells_at_the_edge_of_the_grid_look_as_they_do_at_its_origin() {
    let text = "┌─認┐\n│ab│";
    for at in [
        CellPoint::new(MAX_COORDINATE - 9, -MAX_COORDINATE),
        CellPoint::new(-MAX_COORDINATE, MAX_COORDINATE - 1),
    ] {
        assert_eq!(picture(&grid(at, text, Style::default()), 1.5), plain(text, 1.5));
    }
}

#[test]
fn nothing_outside_the_given_rectangle_shows_or_moves_the_frame() {
    let (fonts, within) = (fonts(), CellRect::new(2, 0, 3, 1));
    let picture = |text| {
        let cells = grid(CellPoint::default(), text, Style::default());
        let scene = scene(&fonts, &[]).with_cells(&cells, within);
        (scene.bounds(), pixels(&scene, CellRect::new(0, 0, 9, 2), 1.0))
    };
    assert_eq!(picture("XXab認X\nsecret"), picture("  ab"));
}

#[test]
fn named_colours_and_attributes_are_the_same_in_png_and_svg() {
    let style =
        r#"{ "color": "red", "bgColor": "gold", "attrs": { "bold": true, "underline": true } }"#;
    let cells =
        grid(CellPoint::default(), "[main] ok →\n╭─╮▚░", serde_json::from_str(style).unwrap());
    let fonts = fonts();
    let scene = scene(&fonts, &[]).with_cells(&cells, CellRect::EVERYTHING);
    let (png, svg) = (picture(&cells, 1.0), svg_pixels(&scene, scene.bounds().unwrap()));
    assert_eq!(differences(&png, &svg), 0);
    assert_eq!([svg[(0, 0)].0, svg[(13, 26)].0], [[255, 215, 0, 255], [255, 0, 0, 255]]);
}

/// The words of the SVG from left to right, each with the column at which it starts.
fn words_seen(text: &str, frame: CellRect) -> Vec<(i64, String)> {
    let (fonts, cells) = (fonts(), grid(CellPoint::default(), text, Style::default()));
    let scene = scene(&fonts, &[]).with_cells(&cells, CellRect::EVERYTHING);
    let svg = scene.svg(frame.into(), false);
    let document = resvg::usvg::roxmltree::Document::parse(&svg).unwrap();
    let texts = document.descendants().filter(|it| it.has_tag_name("text")).map(|it| {
        let (word, x) = (it.text().unwrap(), it.attribute("x").unwrap().parse::<f64>().unwrap());
        let half =
            if it.has_attribute("text-anchor") { text_width(word) as f64 / 2.0 } else { 0.0 };
        ((x / 9.0 - half).round() as i64, word.to_owned())
    });
    let mut words = Vec::from_iter(texts);
    words.sort();
    words
}

#[test]
fn right_to_left_phrases_are_painted_as_whole_words_in_reading_order() {
    let rows: [(&str, &[(i64, &str)]); 6] = [
        ("שלום עולם", &[(0, "עולם"), (5, "שלום")]),
        ("مرحبا بالعالم!", &[(0, "!"), (1, "بالعالم"), (9, "مرحبا")]),
        ("שרת (API) חדש", &[(0, "חדש"), (4, "(API)"), (10, "שרת")]),
        ("say אב גד now", &[(0, "say"), (4, "גד"), (7, "אב"), (10, "now")]),
        ("1. אב גד", &[(0, "1."), (3, "גד"), (6, "אב")]),
        ("אב │ גד  הו", &[(0, "אב"), (5, "גד"), (9, "הו")]),
    ];
    for (row, expected) in rows {
        let seen = words_seen(row, CellRect::new(0, 0, 20, 1));
        assert_eq!(Vec::from_iter(seen.iter().map(|(x, word)| (*x, &**word))), expected, "{row}");
    }
}

#[test]
fn a_part_of_a_right_to_left_row_looks_as_it_does_in_the_whole() {
    for count in [30, 200] {
        let row: String = (0..count).map(|number| format!("אב {number} ")).collect();
        let whole = words_seen(&row, CellRect::new(0, 0, 1_400, 1));
        for left in (0..text_width(&row) as i64).step_by(37) {
            let is_inside = |(x, _): &&(i64, String)| (left..left + 20).contains(x);
            let part = words_seen(&row, CellRect::new(left, 0, 20, 1));
            assert!(part.iter().filter(is_inside).eq(whole.iter().filter(is_inside)), "at {left}");
        }
    }
}

#[test]
fn cells_with_no_colour_are_light_on_a_dark_background() {
    let style = serde_json::from_str(r#"{ "bgColor": "navy" }"#).unwrap();
    assert_eq!(picture(&grid(CellPoint::default(), "█", style), 1.0)[(4, 9)].0, [255; 4]);
}
