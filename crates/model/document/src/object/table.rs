//! A rectangle with a header and rows, as an entity or a class is drawn.

use kurbo::{Point, Rect, Size, Vec2};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

use super::{Align, Caption, Geometry, LINE_HEIGHT, Measure, Object, Shape, Text, TextBlock};

/// Between the outline or a divider, and text.
const PADDING: Size = Size::new(10.0, 7.0);
/// The size of the rows' text, as a share of the header's.
const ROW_SCALE: f64 = 0.875;
/// Between two columns, in font sizes.
const COLUMN_GAP: f64 = 1.0;

/// The rows under a header, one to a line. A tab starts the next column, and `---` is a divider.
/// A row that starts with `{static}` is underlined, and one with `{abstract}` is italic.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(from = "Vec<String>")]
#[schemars(with = "Vec<String>")]
pub struct Rows(pub String);

/// One of [`Rows`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Row<'a> {
    /// A line across the shape.
    Divider,
    /// Words.
    Text {
        /// Its columns, with tabs between them.
        text: &'a str,
        /// Whether it is underlined.
        is_static: bool,
        /// Whether it is italic.
        is_abstract: bool,
    },
}

impl Rows {
    /// The row that is a divider.
    pub const DIVIDER: &str = "---";
    /// Starts a row that is underlined.
    pub const STATIC: &str = "{static}";
    /// Starts a row that is italic.
    pub const ABSTRACT: &str = "{abstract}";
    /// From one baseline to the next, in font sizes.
    pub const LINE_HEIGHT: f64 = 1.5;

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each row, from the top.
    pub fn iter(&self) -> impl Iterator<Item = Row<'_>> {
        self.lines().map(Row::read)
    }

    fn lines(&self) -> impl Iterator<Item = &str> {
        self.0.split('\n').filter(|_| !self.is_empty())
    }
}

impl From<Vec<String>> for Rows {
    fn from(rows: Vec<String>) -> Self {
        Self(rows.join("\n"))
    }
}

impl Serialize for Rows {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.lines())
    }
}

impl<'a> Row<'a> {
    fn read(mut text: &'a str) -> Self {
        if text.trim() == Rows::DIVIDER {
            return Self::Divider;
        }
        let (mut is_static, mut is_abstract) = (false, false);
        loop {
            if let Some(rest) = text.strip_prefix(Rows::STATIC) {
                (text, is_static) = (rest.trim_start_matches(' '), true);
            } else if let Some(rest) = text.strip_prefix(Rows::ABSTRACT) {
                (text, is_abstract) = (rest.trim_start_matches(' '), true);
            } else {
                return Self::Text { text, is_static, is_abstract };
            }
        }
    }
}

/// Where the parts of a rectangle with rows stand, before the object's transform.
#[derive(Clone, Debug)]
pub struct Table<'a> {
    /// The band behind the header.
    pub header: Rect,
    /// The text of each column of each row, and whether it is underlined.
    pub cells: Vec<(Caption<'a>, bool)>,
    /// The `y` of each line across the shape. The first is under the header.
    pub dividers: Vec<f64>,
    /// The smallest that the shape can be.
    pub size: Size,
}

impl Object {
    /// The layout of its header and rows, if it has rows.
    pub fn table(&self, fonts: &dyn Measure) -> Option<Table<'_>> {
        let shape = self.shape_with_rows()?;
        let (header, plain) = (self.header_band(shape, fonts), self.rows_block(shape));
        let (mut cells, mut widths, mut dividers) = (Vec::new(), Vec::new(), vec![header.y1]);
        let pitch = Rows::LINE_HEIGHT * plain.size;
        let mut top = header.y1 + PADDING.height / 2.0;
        for row in shape.rows.iter() {
            let Row::Text { text, is_static, is_abstract } = row else {
                dividers.push(top + PADDING.height / 2.0);
                top += PADDING.height;
                continue;
            };
            for (column, text) in text.split('\t').map(str::trim_end).enumerate() {
                let block = TextBlock { text, italic: is_abstract, ..plain };
                let size = fonts.measure(&block);
                widths.resize(widths.len().max(column + 1), 0.0);
                widths[column] = size.width.max(widths[column]);
                let frame =
                    Rect::from_origin_size((shape.x, top + (pitch - size.height) / 2.0), size);
                cells.extend((!text.is_empty()).then_some((column, block, frame, is_static)));
            }
            top += pitch;
        }
        // A column with nothing in it takes no room.
        let gap = COLUMN_GAP * plain.size;
        let (mut lefts, mut left) = (Vec::new(), PADDING.width);
        for width in widths {
            lefts.push(left);
            left += if width > 0.0 { width + gap } else { 0.0 };
        }
        let place = |(column, block, frame, is_static): (usize, _, Rect, _)| {
            (Caption::new(block, Align::Left, frame + Vec2::new(lefts[column], 0.0)), is_static)
        };
        let title = self.header_slot(shape, fonts).frame.width() + 2.0 * PADDING.width;
        let size =
            Size::new(title.max(left - gap + PADDING.width), top + PADDING.height / 2.0 - shape.y);
        // Rounding in the shape's own coordinates must not add a pixel when it moves.
        let size = (size - Size::new(0.001, 0.001)).ceil();
        Some(Table { header, cells: cells.into_iter().map(place).collect(), dividers, size })
    }

    /// A plain rectangle, which is the only shape that can have rows.
    pub(super) fn shape_for_rows(&self) -> Option<&Shape> {
        match &self.geometry {
            Geometry::Rect(shape) if shape.form.is_none() => Some(shape),
            _ => None,
        }
    }

    pub(super) fn shape_with_rows(&self) -> Option<&Shape> {
        self.shape_for_rows().filter(|shape| !shape.rows.is_empty())
    }

    /// Where the text of a shape with rows stands. It never wraps: the shape widens.
    pub(super) fn header_slot<'a>(&self, shape: &'a Shape, fonts: &dyn Measure) -> Caption<'a> {
        let block = self.block(&shape.text, shape.font_size.unwrap_or(Text::default_size()));
        let (size, align) = (fonts.measure(&block), shape.align.unwrap_or(Align::Center));
        let spare = shape.width - 2.0 * PADDING.width - size.width;
        let corner = (shape.x + PADDING.width + align.fraction() * spare, shape.y + PADDING.height);
        Caption::new(block, align, Rect::from_origin_size(corner, size))
    }

    /// Where the rows stand as one text, with their tabs and dividers as they are typed.
    pub(super) fn rows_slot<'a>(&self, shape: &'a Shape, fonts: &dyn Measure) -> Caption<'a> {
        let block = self.rows_block(shape);
        let top = self.header_band(shape, fonts).y1 + PADDING.height / 2.0;
        let height = fonts.measure(&block).height * Rows::LINE_HEIGHT / LINE_HEIGHT;
        let size = Size::new((shape.width - 2.0 * PADDING.width).max(0.0), height);
        let corner = Point::new(shape.x + PADDING.width, top);
        Caption::new(block, Align::Left, Rect::from_origin_size(corner, size))
    }

    fn header_band(&self, shape: &Shape, fonts: &dyn Measure) -> Rect {
        let bottom = self.header_slot(shape, fonts).frame.y1 + PADDING.height;
        Rect { y1: bottom, ..shape.frame() }
    }

    /// Bold and italic are for the header alone.
    fn rows_block<'a>(&self, shape: &'a Shape) -> TextBlock<'a> {
        let size = ROW_SCALE * shape.font_size.unwrap_or(Text::default_size());
        TextBlock { bold: false, italic: false, ..self.block(&shape.rows.0, size) }
    }
}
