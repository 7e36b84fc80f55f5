//! The several texts of one object: its own, a rectangle's rows, and a connector's end labels.

use kurbo::{Point, Rect, Vec2};

use super::{
    ASCENT, Align, Caption, Connector, Geometry, Head, Measure, Object, Route, Text, TextBlock,
};

/// Between an end label and the line, its head, or the shape that it leaves.
const GAP: f64 = 4.0;
/// The size of an end label, as a share of the size of the connector's text.
const END_SCALE: f64 = 0.9;

/// One of an object's texts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum TextPart {
    /// The field `text`, or a marker's note.
    #[default]
    Main,
    /// A rectangle's rows.
    Rows,
    /// The label at a connector's start.
    From,
    /// The label at a connector's end.
    To,
}

impl TextPart {
    /// Every one.
    pub const ALL: [Self; 4] = [Self::Main, Self::Rows, Self::From, Self::To];
    /// Those of a connector's two ends.
    pub const ENDS: [Self; 2] = [Self::From, Self::To];
}

impl<'a> Caption<'a> {
    /// Lines that fill `frame`.
    pub(super) fn new(block: TextBlock<'a>, align: Align, frame: Rect) -> Self {
        let x = frame.x0 + align.fraction() * frame.width();
        Self { block, align, anchor: Point::new(x, frame.y0 + ASCENT * block.size), frame }
    }
}

impl Object {
    /// One of the texts that this object has or could have.
    pub fn text_part(&self, part: TextPart) -> Option<&str> {
        let connector = self.geometry.as_connector();
        match part {
            TextPart::Main => self.text(),
            TextPart::Rows => self.shape_for_rows().map(|shape| &*shape.rows.0),
            TextPart::From => connector.map(|connector| &*connector.from_text),
            TextPart::To => connector.map(|connector| &*connector.to_text),
        }
    }

    /// One of the texts that this object has or could have.
    pub fn text_part_mut(&mut self, part: TextPart) -> Option<&mut String> {
        if part == TextPart::Main {
            return self.text_mut();
        }
        match (part, &mut self.geometry) {
            (TextPart::Rows, Geometry::Rect(it)) => it.form.is_none().then_some(&mut it.rows.0),
            (TextPart::From, Geometry::Connector(connector)) => Some(&mut connector.from_text),
            (TextPart::To, Geometry::Connector(connector)) => Some(&mut connector.to_text),
            _ => None,
        }
    }

    /// Each of its texts that is not empty.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        TextPart::ALL.into_iter().filter_map(|it| self.text_part(it)).filter(|it| !it.is_empty())
    }

    /// Empties all of its texts.
    pub fn clear_texts(&mut self) {
        for part in TextPart::ALL {
            self.text_part_mut(part).map(std::mem::take);
        }
    }

    /// Where one of its texts goes, even while that is empty.
    pub fn part_slot(&self, part: TextPart, fonts: &dyn Measure) -> Option<Caption<'_>> {
        match part {
            TextPart::Main => self.text_slot(fonts),
            TextPart::Rows => Some(self.rows_slot(self.shape_for_rows()?, fonts)),
            TextPart::From => Some(self.end_slot(self.geometry.as_connector()?, 0, fonts)),
            TextPart::To => Some(self.end_slot(self.geometry.as_connector()?, 1, fonts)),
        }
    }

    /// Where each of its texts that is drawn stands.
    pub fn captions(&self, fonts: &dyn Measure) -> impl Iterator<Item = (TextPart, Caption<'_>)> {
        TextPart::ALL.into_iter().filter_map(move |part| {
            let caption = match part {
                TextPart::Main => self.caption(fonts),
                _ if self.text_part(part)?.is_empty() => None,
                _ => self.part_slot(part, fonts),
            };
            Some((part, caption?))
        })
    }

    /// Text in this object's style that does not wrap.
    pub(super) fn block<'a>(&self, text: &'a str, size: f64) -> TextBlock<'a> {
        let (family, bold, italic) = (self.style.font, self.style.bold, self.style.italic);
        TextBlock { text, size, family, bold, italic, max_width: None, spans: &[] }
    }

    /// An end label stands above the line or right of it, unless the line turns that way. Those of
    /// a loop stand outside it.
    fn end_slot<'a>(&self, line: &'a Connector, end: usize, fonts: &dyn Measure) -> Caption<'a> {
        let size = END_SCALE * line.font_size.unwrap_or(Text::default_size());
        let block = self.block([&line.from_text, &line.to_text][end], size);
        let size = fonts.measure(&block);
        let reach = |way: Vec2| (way.x.abs() * size.width + way.y.abs() * size.height) / 2.0;
        let head = Head::length(self.style.stroke_width);
        let (tip, along) = line.heading(end, head).unwrap_or((Point::ZERO, Vec2::new(1.0, 0.0)));
        let aside = along.turn_90();
        let is_usual = if aside.x.abs() > aside.y.abs() { aside.x > 0.0 } else { aside.y < 0.0 };
        let offset = reach(aside) + GAP + line.heads()[end].map_or(0.0, |_| head / 2.0);
        let aside = if is_usual { offset * aside } else { -offset * aside };
        let middle = tip + (reach(along) + GAP) * along;
        let [usual, other] = [aside, -aside].map(|it| Rect::from_center_size(middle + it, size));
        let is_crossed =
            |frame: Rect| line.route == Route::Elbow && line.pieces().any(|it| it.overlaps(frame));
        let inside = line.course.0.control_box().center();
        let flips = match line.from.bound().is_some() && line.from == line.to {
            true => usual.center().distance(inside) < other.center().distance(inside),
            false => is_crossed(usual) && !is_crossed(other),
        };
        let frame = if flips { other } else { usual };
        Caption::new(block, Align::Center, frame)
    }
}
