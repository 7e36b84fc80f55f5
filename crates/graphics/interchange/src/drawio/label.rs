//! A cell's label: as its object's own text if that looks the same, and otherwise as texts.

use inkgate_color::Color;
use inkgate_document::{
    ASCENT, Align, FontFamily, Geometry, Measure, Object, Paint, Shape, Text, TextBlock, TextPart,
    VerticalAlign, limits,
};
use kurbo::{Affine, Insets, Line, Point, Rect, Shape as _, Size, Vec2};

use super::cell::{Cell, Kind};
use super::html::{self, Block, Font};
use super::style::{BLACK, Style};
use super::{filled, stroked};
use crate::sketch::Sketch;

/// Labels were fitted in Helvetica, which takes the room of our face at this share of the size.
const NARROWER: f64 = 0.94;
/// How far a label may move to become a shape's own text, and a connector's, in pixels.
const SHAPE_SHIFT: f64 = 8.0;
const CONNECTOR_SHIFT: f64 = 24.0;
/// A rule with the room above and below it.
const RULE_HEIGHT: f64 = 10.0;

/// A label, laid out upright.
pub(super) struct Label {
    /// Its texts and rules, from the top down.
    parts: Vec<Object>,
    frame: Rect,
    align: Align,
    vertical_align: VerticalAlign,
    wraps: bool,
    /// Whether it is placed near an end of its edge, as a multiplicity is.
    is_of_an_end: bool,
    /// In degrees, about `pivot`.
    rotation: f64,
    pivot: Point,
    background: Option<Color>,
}

impl Label {
    /// The label of `cell` in `area`, which turns about `pivot`. `None` if it has no words.
    pub(super) fn new(
        cell: &Cell<'_>,
        area: Rect,
        pivot: Point,
        sketch: &mut Sketch<'_>,
    ) -> Option<Self> {
        let style = &cell.style;
        let font = font(style).filter(|_| !cell.label.is_empty())?;
        let blocks = blocks(cell, sketch);
        let (mut area, mut rotation) = (area, style.rotation());
        if style.is_off("horizontal") {
            area = Affine::rotate_about(90_f64.to_radians(), pivot).transform_rect_bbox(area);
            rotation -= 90.0;
        }
        let vertical_align = match style.get("verticalAlign") {
            Some("top") => VerticalAlign::Top,
            Some("bottom") => VerticalAlign::Bottom,
            _ => VerticalAlign::Middle,
        };
        let mut label = Self {
            parts: Vec::new(),
            frame: area,
            align: font.align,
            vertical_align,
            wraps: style.get("whiteSpace") == Some("wrap") && area.width() > 1.0,
            is_of_an_end: cell.kind == Kind::Vertex && cell.geometry.frame.x0.abs() >= 0.7,
            rotation,
            pivot,
            background: style.given_color("labelBackgroundColor"),
        };
        label.lay_out(blocks, style, sketch.fonts);
        label.parts.iter().any(|part| part.text().is_some()).then_some(label)
    }

    fn lay_out(&mut self, blocks: Vec<Block>, style: &Style<'_>, fonts: &dyn Measure) {
        let fills = matches!(style.get("overflow"), Some("fill" | "width"));
        let (whole, area) = (self.frame, self.frame - spacing(style, self.vertical_align));
        let text = |block| match block {
            Block::Rule => None,
            Block::Lines(words, font) => {
                let width = self.wraps.then_some(area.width());
                Some(text(words, &Font { size: font_size(&font, style), ..font }, width, fonts))
            }
        };
        let sized = |it: Option<Object>| {
            (it.as_ref().map_or(Size::new(0.0, RULE_HEIGHT), |it| it.frame(fonts).size()), it)
        };
        let texts: Vec<_> = blocks.into_iter().map(text).map(sized).collect();
        let widest = texts.iter().map(|(size, _)| size.width).fold(0.0, f64::max);
        let size = Size::new(
            if fills { area.width() } else { widest },
            texts.iter().map(|(size, _)| size.height).sum(),
        );
        let down = match self.vertical_align {
            VerticalAlign::Top => 0.0,
            VerticalAlign::Middle => 0.5,
            VerticalAlign::Bottom => 1.0,
        };
        let left = area.x0 + self.align.fraction() * (area.width() - size.width);
        let mut top = area.y0 + down * (area.height() - size.height);
        self.frame = Rect::from_origin_size((left, top), size);
        for (Size { height, .. }, part) in texts {
            let mut part = part.unwrap_or_else(|| {
                let (Rect { x0, x1, .. }, y) =
                    (if fills { whole } else { self.frame }, top + height / 2.0);
                stroked(
                    Line::new((x0, y), (x1, y)).to_path(1.0),
                    inkgate_document::Style { stroke_width: 1.0, ..Default::default() },
                )
            });
            if let Geometry::Text(text) = &mut part.geometry {
                (text.x, text.y) =
                    (left + text.align.fraction() * size.width, top + ASCENT * text.font_size);
            }
            part.opacity = style.opacity("textOpacity");
            self.parts
                .extend(part.text().is_none_or(|words| !words.trim().is_empty()).then_some(part));
            top += height;
        }
    }

    /// Whether it lies on a shape with this frame.
    pub(super) fn is_inside(&self, frame: Rect) -> bool {
        frame.contains(self.frame.center())
    }

    /// Makes it the text of `shape`, if that neither moves it nor grows the shape.
    pub(super) fn put_in_shape(
        &self,
        shape: &mut Object,
        shrinks: &[f64],
        fonts: &dyn Measure,
    ) -> bool {
        let Some((part, text)) = self.only_text(shape.transform.rotation) else { return false };
        let own = |shrink: f64| {
            let mut own = with_lettering(shape, part);
            let inside = own.geometry.as_shape_mut()?;
            (inside.text, inside.font_size) = (text.text.clone(), Some(text.font_size * shrink));
            inside.align = Some(text.align).filter(|align| *align != Align::Center);
            inside.vertical_align = self.vertical_align;
            let shift =
                self.anchor(own.caption(fonts)?.frame).distance(self.anchor(part.frame(fonts)));
            (shift <= SHAPE_SHIFT && fits(&own, self.wraps, fonts)).then_some(own)
        };
        shrinks.iter().copied().find_map(own).map(|own| *shape = own).is_some()
    }

    /// Makes it the text of `line` or of one of its ends, if that is free and near its place.
    pub(super) fn put_on_connector(&self, line: &mut Object, fonts: &dyn Measure) -> bool {
        let (Some((part, text)), Some(connector)) =
            (self.only_text(0.0), line.geometry.as_connector())
        else {
            return false;
        };
        let (place, course) = (part.frame(fonts), &connector.course);
        let at = course.fraction_at(place.center());
        let is_short = course.0.perimeter(1.0) < 2.0 * place.width();
        let own = |(slot, is_beside): (TextPart, bool)| {
            let is_first = line.texts().next().is_none();
            let mut own = if is_first || slot == TextPart::Main {
                with_lettering(line, part)
            } else {
                line.clone()
            };
            own.text_part_mut(slot).filter(|it| it.is_empty())?.clone_from(&text.text);
            let Geometry::Connector(connector) = &mut own.geometry else { return None };
            connector.font_size.get_or_insert(text.font_size);
            if slot == TextPart::Main {
                (connector.font_size, connector.text_at, connector.text_beside) =
                    (Some(text.font_size), Some(at), is_beside);
            }
            let frame = own.part_slot(slot, fonts)?.frame;
            // A connector wraps a long line, which draw.io does not.
            let keeps_lines = frame.height() < place.height() + text.font_size / 2.0;
            let shift = frame.center().distance(place.center());
            // A label that stood clear of a short line would hide most of it.
            let most = if is_short && !is_beside { place.height() / 2.0 } else { CONNECTOR_SHIFT };
            (keeps_lines && shift <= most).then_some((shift, own))
        };
        let is_at_end = self.is_of_an_end && text.text.len() <= limits::NAME_LENGTH;
        let end = is_at_end.then(|| own((TextPart::ENDS[usize::from(at > 0.5)], true))).flatten();
        let along = || {
            [false, true]
                .into_iter()
                .filter_map(|it| own((TextPart::Main, it)))
                .min_by(|a, b| a.0.total_cmp(&b.0))
        };
        end.or_else(along).map(|(_, own)| *line = own).is_some()
    }

    /// Its texts in their places, in front of its background.
    pub(super) fn into_objects(self, fonts: &dyn Measure) -> impl Iterator<Item = Object> {
        let backing = Geometry::Rect(Shape::new(self.frame.inflate(1.0, 0.0)));
        let backing = self.background.map(|color| filled(backing, color));
        let turned = move |part| super::turned(part, self.rotation, self.pivot, fonts);
        backing.into_iter().chain(self.parts).map(turned)
    }

    fn only_text(&self, rotation: f64) -> Option<(&Object, &Text)> {
        match &self.parts[..] {
            [part @ Object { geometry: Geometry::Text(text), .. }] if self.rotation == rotation => {
                Some((part, text))
            }
            _ => None,
        }
    }

    /// The point of a box of text that its alignment keeps in place.
    fn anchor(&self, frame: Rect) -> Point {
        let y = match self.vertical_align {
            VerticalAlign::Top => frame.y0,
            VerticalAlign::Middle => frame.center().y,
            VerticalAlign::Bottom => frame.y1,
        };
        Point::new(frame.x0 + self.align.fraction() * frame.width(), y)
    }
}

/// The words and rules that a cell shows.
pub(super) fn blocks(cell: &Cell<'_>, sketch: &mut Sketch<'_>) -> Vec<Block> {
    let style = &cell.style;
    match font(style).filter(|_| !style.is_on("noLabel") && !cell.label.is_empty()) {
        Some(font) if style.is_on("html") => html::read(&cell.label, &font, sketch),
        Some(font) => vec![Block::Lines(cell.label.replace('\r', ""), font)],
        None => Vec::new(),
    }
}

/// The size at which our face takes the room that `font` did.
pub(super) fn font_size(font: &Font, style: &Style<'_>) -> f64 {
    let is_ours = style.get("fontFamily").is_some_and(|it| it.starts_with(super::FONT));
    font.size * if is_ours || font.family == FontFamily::Mono { 1.0 } else { NARROWER }
}

/// Whether a shape holds its text as it is, with no word cut, and with no line cut unless it `wraps`.
pub(super) fn fits(shape: &Object, wraps: bool, fonts: &dyn Measure) -> bool {
    let Some(block) = shape.caption(fonts).map(|caption| caption.block) else { return true };
    let unbroken = if wraps {
        longest_word(&block, fonts)
    } else {
        fonts.measure(&TextBlock { max_width: None, ..block }).width
    };
    let mut grown = shape.clone();
    grown.fit_text(fonts);
    Some(unbroken) <= block.max_width && grown == *shape
}

/// Where the label of a vertex goes: in `inside`, or beside its frame.
pub(super) fn area(cell: &Cell<'_>, frame: Rect, inside: Rect) -> Rect {
    let step = |key| match cell.style.get(key) {
        Some("left" | "top") => -1.0,
        Some("right" | "bottom") => 1.0,
        _ => 0.0,
    };
    let beside = Vec2::new(
        step("labelPosition") * frame.width(),
        step("verticalLabelPosition") * frame.height(),
    );
    let offset = if cell.geometry.is_relative { Vec2::ZERO } else { cell.geometry.offset };
    (if beside == Vec2::ZERO { inside } else { frame + beside }) + offset
}

fn font(style: &Style<'_>) -> Option<Font> {
    let bits = style.font_bits();
    let mut font = Font {
        size: style.number("fontSize").unwrap_or(12.0),
        family: FontFamily::Sans,
        bold: bits & 1 != 0,
        italic: bits & 2 != 0,
        color: style.color("fontColor", BLACK)?,
        align: Align::Center,
    };
    for (key, property) in [("align", "text-align"), ("fontFamily", "font-family")] {
        font.set(property, style.get(key).unwrap_or("inherit"), font.size);
    }
    Some(font)
}

fn spacing(style: &Style<'_>, vertical_align: VerticalAlign) -> Insets {
    let all = style.number("spacing").unwrap_or(2.0);
    let [left, top, right, bottom] = ["spacingLeft", "spacingTop", "spacingRight", "spacingBottom"]
        .map(|key| all + style.number(key).unwrap_or(0.0));
    // draw.io adds to the side that a label stands at.
    match vertical_align {
        VerticalAlign::Top => Insets::new(left, top + 5.0, right, bottom),
        VerticalAlign::Middle => Insets::new(left, top, right, bottom),
        VerticalAlign::Bottom => Insets::new(left, top, right, bottom + 1.0),
    }
}

/// A text at the origin, which wraps at `width` but never inside a word.
fn text(words: String, font: &Font, width: Option<f64>, fonts: &dyn Measure) -> Object {
    let font_size = font.size.clamp(1.0, limits::PEN_SIZE);
    let text = Text { align: font.align, ..Text::new(Point::ZERO, words, font_size) };
    let mut object = filled(Geometry::Text(text), font.color.clone());
    (object.style.font, object.style.bold, object.style.italic) =
        (font.family, font.bold, font.italic);
    let longest =
        width.and_then(|_| object.caption(fonts)).map(|it| longest_word(&it.block, fonts));
    if let Geometry::Text(text) = &mut object.geometry {
        text.max_width = width.zip(longest).map(|(width, word)| width.max(word).max(1.0).ceil());
    }
    object
}

/// Scripts that have no spaces break between their letters, so only words with no wide letter count.
fn longest_word(block: &TextBlock<'_>, fonts: &dyn Measure) -> f64 {
    let words =
        block.text.split_whitespace().filter(|word| word.chars().all(|it| it.len_utf8() < 3));
    let width = |text| fonts.measure(&TextBlock { text, max_width: None, ..*block }).width;
    words.map(width).fold(0.0, f64::max)
}

/// `owner` with the font and colour of `part`.
fn with_lettering(owner: &Object, part: &Object) -> Object {
    let mut owner = owner.clone();
    let inkgate_document::Style { font, bold, italic, fill: Paint(color), .. } = part.style.clone();
    owner.style = inkgate_document::Style { font, bold, italic, text_color: color, ..owner.style };
    owner
}
