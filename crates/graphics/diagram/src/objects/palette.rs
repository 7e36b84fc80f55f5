//! The object for each kind of block and line, and the colours that its author left open.

use inkgate_color::Color;
use inkgate_document::{
    Commands, Connector, Dash, Form, Geometry, Object, Paint, Path, Route, Shape, Style,
    VerticalAlign,
};
use kurbo::{Line, Point, Rect, Shape as _};

use crate::{Label, Look, Symbol};

/// A block's outline and text, a block's fill, a zone's border and a zone's fill.
#[derive(Clone, Copy)]
pub(crate) struct Hue([u32; 4]);

const BLUE: Hue = Hue([0x1e40af, 0xdbeafe, 0x93b4f0, 0xf5f9ff]);
const GREEN: Hue = Hue([0x166534, 0xdcfce7, 0x86cfa0, 0xf5fdf7]);
const VIOLET: Hue = Hue([0x5b21b6, 0xede9fe, 0xbba8f2, 0xfaf8ff]);
const AMBER: Hue = Hue([0x854d0e, 0xfef3c7, 0xe6c36a, 0xfffcf2]);
const TEAL: Hue = Hue([0x115e59, 0xccfbf1, 0x7accc0, 0xf3fdfb]);
const ROSE: Hue = Hue([0x9f1239, 0xffe4e6, 0xf0a3b0, 0xfff8f8]);
const SLATE: Hue = Hue([0x334155, 0xf1f5f9, 0xa8b3c2, 0xf8fafc]);
/// Zones take these in turn, and so do the blocks in them.
const ZONES: [Hue; 6] = [BLUE, GREEN, VIOLET, AMBER, TEAL, ROSE];
const LINE: u32 = 0x64748b;
const LINE_WIDTH: f64 = 1.5;
const BOX_RADIUS: f64 = 4.0;
const ROUNDED_RADIUS: f64 = 12.0;
const SMALL_TEXT: f64 = 14.0;

impl Hue {
    /// For the blocks that are in no zone, where others are.
    pub(super) const OUTSIDE: Self = SLATE;

    pub(super) fn of_zone(number: usize) -> Self {
        ZONES[number % ZONES.len()]
    }
}

/// A block with no id. With no `hue` from its surroundings, its symbol chooses one.
pub(crate) fn block(symbol: Symbol, label: &Label, frame: Rect, hue: Option<Hue>) -> Object {
    let Hue([ink, fill, border, wash]) = match (symbol, hue) {
        (Symbol::Form(Form::Note), _) | (Symbol::Diamond, None) => AMBER,
        (Symbol::Fragment | Symbol::Tag | Symbol::Lifeline | Symbol::Text | Symbol::Bar, _) => {
            SLATE
        }
        _ if symbol.is_dot() => SLATE,
        (_, Some(hue)) => hue,
        (Symbol::Form(Form::Cylinder), None) => GREEN,
        (Symbol::Stadium | Symbol::Circle, None) => VIOLET,
        _ => BLUE,
    };
    let mut style = Style {
        stroke: paint(ink),
        fill: paint(fill),
        stroke_width: LINE_WIDTH,
        ..Style::default()
    };
    let mut shape = Shape::new(frame);
    if symbol.is_backdrop() || matches!(symbol, Symbol::Tag | Symbol::Form(Form::Note)) {
        (shape.font_size, style.stroke_width) = (Some(SMALL_TEXT), 1.0);
    }
    if matches!(symbol, Symbol::Zone | Symbol::Fragment | Symbol::Tag) {
        (style.stroke, style.text_color, style.bold) =
            (paint(border), Some(Color::from_rgb(ink)), true);
    }
    match symbol {
        Symbol::Box => shape.radius = BOX_RADIUS,
        Symbol::Table => {
            (shape.radius, shape.rows, style.bold) = (BOX_RADIUS, label.rows.clone(), true);
            // The header is tinted by itself.
            if !label.rows.is_empty() {
                style.fill = paint(wash);
            }
        }
        Symbol::Rounded => shape.radius = ROUNDED_RADIUS,
        Symbol::Stadium => shape.radius = (frame.height() / 2.0).min(28.0),
        Symbol::Form(form) => shape.form = Some(form),
        Symbol::Text => (style.stroke, style.fill) = (Paint::NONE, Paint::NONE),
        Symbol::Start | Symbol::Junction | Symbol::Bar => style.fill = paint(ink),
        Symbol::End => {
            (style.fill, style.stroke, style.stroke_width) = (paint(ink), paint(border), 6.0);
        }
        Symbol::Zone => {
            (shape.vertical_align, shape.radius, style.fill) =
                (VerticalAlign::Top, 12.0, paint(wash));
            shape.zone = true;
        }
        Symbol::Fragment => (shape.vertical_align, style.fill) = (VerticalAlign::Top, Paint::NONE),
        Symbol::Lifeline => {
            (style.stroke, style.fill, style.dash) = (paint(border), Paint::NONE, Dash::Dashed);
        }
        Symbol::Circle | Symbol::Diamond | Symbol::Choice | Symbol::Activation | Symbol::Tag => {}
    }
    if !symbol.is_dot() && symbol != Symbol::Bar {
        shape.text.clone_from(&label.text);
    }
    shape.font_size = label.look.font_size.or(shape.font_size);
    restyle(&mut style, &label.look);
    let geometry = match symbol {
        Symbol::Circle | Symbol::Start | Symbol::End | Symbol::Junction => Geometry::Ellipse(shape),
        Symbol::Diamond | Symbol::Choice => Geometry::Diamond(shape),
        Symbol::Lifeline => {
            let commands = Commands(Line::new(frame.origin(), (frame.x1, frame.y1)).to_path(1.0));
            Geometry::Path(Path { commands, ..Path::default() })
        }
        _ => Geometry::Rect(shape),
    };
    Object { style, ..Object::new("", geometry) }
}

/// The symbol that an object has the shape of.
pub(crate) fn symbol(object: &Object) -> Symbol {
    match &object.geometry {
        Geometry::Rect(Shape { form: Some(form), .. }) => Symbol::Form(*form),
        Geometry::Rect(shape) if !shape.rows.is_empty() => Symbol::Table,
        Geometry::Rect(shape) if shape.radius <= BOX_RADIUS => Symbol::Box,
        Geometry::Rect(shape) if shape.radius <= ROUNDED_RADIUS => Symbol::Rounded,
        Geometry::Rect(_) => Symbol::Stadium,
        Geometry::Ellipse(_) => Symbol::Circle,
        Geometry::Diamond(_) => Symbol::Diamond,
        _ => Symbol::Text,
    }
}

/// A connector with no id and no ends.
pub(super) fn wire(label: &Label, text_beside: bool) -> Object {
    let connector = Connector {
        route: Route::Elbow,
        text_beside,
        text: label.text.clone(),
        from_text: label.ends[0].clone(),
        to_text: label.ends[1].clone(),
        font_size: label.look.font_size.or(Some(SMALL_TEXT)),
        ..Connector::new(Point::ZERO.into(), Point::ZERO.into())
    };
    let mut style = Style { stroke: paint(LINE), stroke_width: LINE_WIDTH, ..Style::default() };
    restyle(&mut style, &Look { fill: None, ..label.look.clone() });
    style.text_color = label.look.text.clone().or(Some(Color::from_rgb(SLATE.0[0])));
    Object { style, ..Object::new("", Geometry::Connector(connector.into())) }
}

/// What a connector needs to be read on `backdrop`: nothing, unless that is dark.
pub(crate) fn wire_on(backdrop: &Color) -> Look {
    let usual = Color::from_rgb(SLATE.0[0]);
    let legible = Some(usual.clone().legible_on(backdrop)).filter(|it| *it != usual);
    Look { stroke: legible.clone().map(|it| Paint(Some(it))), text: legible, ..Look::default() }
}

fn restyle(style: &mut Style, look: &Look) {
    let chosen = look.fill.clone().and_then(|fill| fill.0);
    // The palette's outline and text suit the palette's fill, and may clash with the author's.
    if let Some(fill) = chosen.as_ref().filter(|fill| fill.rgba()[3] > 0) {
        let [red, green, blue, _] = fill.rgba().map(|channel| channel / 5 * 3);
        style.stroke = Paint(Some(Color::from_rgba([red, green, blue, u8::MAX])));
    }
    style.fill = look.fill.clone().unwrap_or(style.fill.clone());
    style.stroke = look.stroke.clone().unwrap_or(style.stroke.clone());
    if chosen.is_some() || look.stroke.is_some() {
        style.text_color =
            Some(Color::INK.legible_on(style.fill.0.as_ref().unwrap_or(&Color::PAPER)));
    }
    style.text_color = look.text.clone().or(style.text_color.take());
    style.stroke_width = look.width.unwrap_or(style.stroke_width);
    style.dash = look.dash.unwrap_or(style.dash);
    style.bold = look.bold.unwrap_or(style.bold);
    style.italic = look.italic.unwrap_or(style.italic);
}

fn paint(rgb: u32) -> Paint {
    Paint(Some(Color::from_rgb(rgb)))
}
