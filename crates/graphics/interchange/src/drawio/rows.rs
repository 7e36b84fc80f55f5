//! A class, a list or an entity's table as one shape with a header and rows, where that can show it.

use inkgate_color::Color;
use inkgate_document::{
    Align, Geometry, Measure, Object, Paint, Row, Rows, Shape, Text, TextPart, limits,
};
use kurbo::Rect;

use super::cell::{Cell, Kind};
use super::html::{Block, Font};
use super::style::{BLACK, Style, WHITE};
use super::{Reader, label, painted, shapes};
use crate::sketch::{SHRINKS, Sketch};

/// Bits of `fontStyle`.
pub(super) const UNDERLINED: u8 = 4;
const STRUCK: u8 = 8;
/// A colour whose channels differ by no more than this is a grey.
const GREY_SPREAD: u8 = 12;

/// A shape with rows, and the cells that went into it.
pub(super) struct Table {
    pub(super) object: Object,
    /// Each cell's index, and the `y` on the page of the middle of its row.
    pub(super) parts: Vec<(usize, f64)>,
}

/// The rows that have been read so far.
struct Content<'fonts> {
    /// Takes the notes on labels, since those are read again if they do not make a table.
    trial: Sketch<'fonts>,
    rows: Vec<String>,
    /// Each cell's index, and that of its first row.
    parts: Vec<(usize, usize)>,
    /// That of the first words, which all others must match.
    font: Option<Font>,
    has_bold: bool,
}

impl Reader<'_, '_> {
    /// `None` unless the cell at `index` has a header over plain rows, which fit in its `frame`.
    pub(super) fn table(&mut self, index: usize, cells: &[Cell<'_>], frame: Rect) -> Option<Table> {
        let (cell, fonts) = (&cells[index], self.sketch.fonts);
        let is_list = is_list(cell);
        if !(is_list || is_ruled_box(cell)) || !is_upright(&cell.style) {
            return None;
        }
        let (rows, parts, font, has_bold) = Default::default();
        let mut content = Content { trial: Sketch::new("", fonts), rows, parts, font, has_bold };
        let mut blocks = label::blocks(cell, &mut content.trial).into_iter();
        let header: Vec<_> = blocks.by_ref().map_while(Block::into_lines).collect();
        if is_list {
            blocks.next().is_none().then_some(())?;
            children(index, cells).try_for_each(|row| content.add_row(row, &cell.style, cells))?;
        } else {
            blocks.try_for_each(|block| content.add_block(block, &cell.style))?;
        }
        let object = content.shape(cell, &header, frame)?;

        let middles: Vec<_> = bands(&object, fonts).iter().map(|band| band.center().y).collect();
        let middle = |&(part, row): &(usize, usize)| Some((part, *middles.get(row)?));
        let parts: Vec<_> = content.parts.iter().map(middle).collect::<Option<_>>()?;
        self.sketch.take_notes(content.trial);
        if content.has_bold {
            self.sketch.note("Bold words in the rows of classes and tables became regular ones");
        }
        Some(Table { object, parts })
    }
}

impl Content<'_> {
    /// Adds a child of a list or a table, whose own children are its columns.
    fn add_row(&mut self, index: usize, table: &Style<'_>, cells: &[Cell<'_>]) -> Option<()> {
        let (row, style) = (&cells[index], &cells[index].style);
        if style.shape() == "line" {
            self.parts.push((index, self.rows.len()));
            self.rows.push(Rows::DIVIDER.to_owned());
            return (row.label.is_empty() && !row.has_children).then_some(());
        }
        let parts: Vec<_> = children(index, cells).collect();
        let is_column = |part: &usize| is_plain(&cells[*part]) && !cells[*part].has_children;
        (is_plain(row) && parts.iter().all(is_column)).then_some(())?;

        let has_line = |side| !style.shape().is_empty() && !style.is_off(side);
        let is_ruled = table.shape() == "table" && !table.is_off("rowLines");
        if is_ruled || has_line("top") {
            self.divide();
        }
        self.parts.extend([index].iter().chain(&parts).map(|part| (*part, self.rows.len())));
        let own = (style.shape() != "tableRow" || !row.label.is_empty())
            .then(|| (style.number("spacingLeft").unwrap_or(0.0), row));
        let others = parts.iter().map(|part| (cells[*part].geometry.frame.x0, &cells[*part]));
        let mut columns: Vec<_> = own.into_iter().chain(others).collect();
        columns.sort_by(|one, other| one.0.total_cmp(&other.0));
        if let [(_, only)] = columns[..] {
            let (blocks, count) = (label::blocks(only, &mut self.trial), self.rows.len());
            blocks.into_iter().try_for_each(|block| self.add_block(block, &only.style))?;
            self.rows.resize(self.rows.len().max(count + 1), String::new());
        } else {
            self.add_columns(columns.into_iter().map(|(_, cell)| cell))?;
        }
        let bottom = cells[row.parent?].geometry.frame.height();
        if has_line("bottom") && row.geometry.frame.y1 < bottom - 1.0 {
            self.divide();
        }
        Some(())
    }

    /// Adds a row for each line.
    fn add_block(&mut self, block: Block, style: &Style<'_>) -> Option<()> {
        let Some((text, font)) = block.into_lines() else {
            self.rows.push(Rows::DIVIDER.to_owned());
            return Some(());
        };
        self.check(&text, &font, font.align)?;
        let marks = marks(style, &font);
        let marked =
            |line: &str| if line.is_empty() { String::new() } else { [&marks, line].concat() };
        self.rows.extend(text.split('\n').map(marked));
        Some(())
    }

    fn add_columns<'a>(&mut self, columns: impl Iterator<Item = &'a Cell<'a>>) -> Option<()> {
        let (mut texts, mut row_marks) = (Vec::new(), String::new());
        for cell in columns {
            match &label::blocks(cell, &mut self.trial)[..] {
                [] => texts.push(String::new()),
                [Block::Lines(text, font)] if !text.contains('\n') => {
                    // An entity's keys are centred in a narrow first column.
                    self.check(
                        text,
                        font,
                        if texts.is_empty() { Align::Left } else { font.align },
                    )?;
                    row_marks = marks(&cell.style, font);
                    texts.push(text.clone());
                }
                _ => return None,
            }
        }
        self.rows.push(row_marks + texts.join("\t").trim_end());
        Some(())
    }

    /// `None` if a row would not show these words as they are.
    fn check(&mut self, text: &str, font: &Font, align: Align) -> Option<()> {
        if text.trim().is_empty() {
            return Some(());
        }
        self.has_bold |= font.bold;
        let first = self.font.get_or_insert_with(|| font.clone());
        let is_alike =
            (first.size, first.family, &first.color) == (font.size, font.family, &font.color);
        let is_syntax = |line: &str| {
            line.trim() == Rows::DIVIDER
                || line.contains('\t')
                || [Rows::STATIC, Rows::ABSTRACT].iter().any(|mark| line.starts_with(mark))
        };
        (is_alike && align == Align::Left && !text.lines().any(is_syntax)).then_some(())
    }

    /// Adds a divider, unless a line is there already.
    fn divide(&mut self) {
        if self.rows.last().is_some_and(|row| row != Rows::DIVIDER) {
            self.rows.push(Rows::DIVIDER.to_owned());
        }
    }

    fn shape(&self, cell: &Cell<'_>, header: &[(String, Font)], frame: Rect) -> Option<Object> {
        let (style, fonts, font) = (&cell.style, self.trial.fonts, self.font.as_ref()?);
        // A stereotype stands above the name.
        let title = header.last().map_or(font, |(_, font)| font);
        let rows = Rows::from(self.rows.clone());
        let is_alike = (title.family, &title.color) == (font.family, &font.color);
        (is_alike && rows.0.len() <= limits::TEXT_LENGTH).then_some(())?;

        let bar = style.number("startSize").map(|height| frame.with_size((frame.width(), height)));
        let shape = Shape {
            text: Vec::from_iter(header.iter().map(|(text, _)| text.as_str())).join("\n"),
            rows,
            align: Some(title.align).filter(|align| *align != Align::Center),
            radius: shapes::radius(style, bar.map_or(frame.size(), |bar| bar.size() * 3.0)),
            ..Shape::new(frame)
        };
        let look = inkgate_document::Style {
            fill: fill(style),
            font: font.family,
            bold: title.bold,
            italic: title.italic,
            text_color: Some(font.color.clone()),
            ..style.paint()
        };
        let object =
            Object { opacity: style.opacity("opacity"), ..painted(Geometry::Rect(shape), look) };

        // The rows keep their size, and the header's follows from that.
        let row_scale = object.part_slot(TextPart::Rows, fonts)?.block.size / Text::default_size();
        let size = label::font_size(font, style) / row_scale;
        let size = if (size - title.size).abs() < 0.02 { title.size } else { size };
        SHRINKS.into_iter().find_map(|shrink| {
            let mut sized = object.clone();
            sized.geometry.as_shape_mut()?.font_size =
                Some((size * shrink).clamp(1.0, limits::PEN_SIZE));
            let needed = sized.table(fonts)?.size;
            (needed.width <= frame.width() && needed.height <= frame.height()).then_some(sized)
        })
    }
}

/// The part of a shape that each of its rows takes, from one side to the other.
pub(super) fn bands(object: &Object, fonts: &dyn Measure) -> Vec<Rect> {
    let (Some(shape), Some(table), Some(slot)) =
        (object.geometry.as_shape(), object.table(fonts), object.part_slot(TextPart::Rows, fonts))
    else {
        return Vec::new();
    };
    let (mut dividers, mut top) = (table.dividers.into_iter().skip(1), slot.frame.y0);
    let band = |row| {
        let height = match row {
            Row::Divider => dividers.next().map_or(0.0, |y| 2.0 * (y - top)),
            Row::Text { .. } => Rows::LINE_HEIGHT * slot.block.size,
        };
        top += height;
        Rect { y0: top - height, y1: top, ..shape.frame() }
    };
    shape.rows.iter().map(band).collect()
}

/// The vertices whose parent is the cell at `index`.
fn children(index: usize, cells: &[Cell<'_>]) -> impl Iterator<Item = usize> {
    let inside = (index + 1..cells.len()).take_while(move |it| cells[*it].parent >= Some(index));
    inside.filter(move |it| cells[*it].parent == Some(index) && cells[*it].kind == Kind::Vertex)
}

/// Whether it stacks its children under a title bar.
fn is_list(Cell { style, .. }: &Cell<'_>) -> bool {
    let stacks = match (style.shape(), style.get("childLayout")) {
        ("swimlane", Some("stackLayout")) => !style.is_on("horizontalStack"),
        (shape, _) => shape == "table",
    };
    stacks && style.number("startSize").is_none_or(|height| height > 0.0)
}

/// Whether it is a box whose own label may have a header and rows, with rules between them.
fn is_ruled_box(cell: &Cell<'_>) -> bool {
    let style = &cell.style;
    style.shape().is_empty()
        && style.get("verticalAlign") == Some("top")
        && matches!(style.get("overflow"), Some("fill" | "width"))
        && style.get("image").is_none()
        && style.color("strokeColor", BLACK).is_some()
        && !cell.has_children
}

fn is_upright(style: &Style<'_>) -> bool {
    style.rotation() == 0.0
        && !style.is_off("horizontal")
        && !style.is_on("flipV")
        && matches!(style.get("direction"), None | Some("east"))
}

/// Whether it shows no more than words, and lines at its sides.
fn is_plain(cell: &Cell<'_>) -> bool {
    let style = &cell.style;
    let is_bare = match style.shape() {
        "" => style.color("strokeColor", BLACK).is_none(),
        shape => matches!(shape, "partialRectangle" | "tableRow"),
    };
    is_bare
        && style.color("fillColor", WHITE).is_none_or(|fill| fill.rgba() == Color::PAPER.rgba())
        && style.get("image").is_none()
        && style.rotation() == 0.0
        && style.font_bits() & STRUCK == 0
        && cell.is_visible
        && !cell.geometry.is_relative
}

fn marks(style: &Style<'_>, font: &Font) -> String {
    let marks =
        [(style.font_bits() & UNDERLINED != 0, Rows::STATIC), (font.italic, Rows::ABSTRACT)];
    marks.into_iter().filter(|(has, _)| *has).flat_map(|(_, mark)| [mark, " "]).collect()
}

/// A board tints a header with the colour of the outline. Where that is a grey, a header's own
/// colour fills the whole shape, unless the rows have another.
fn fill(style: &Style<'_>) -> Paint {
    let inkgate_document::Style { fill: header, stroke, .. } = style.paint();
    if style.shape().is_empty() {
        return header;
    }
    let is_grey = |paint: &Paint| {
        paint.0.as_ref().map(Color::rgba).is_none_or(|[red, green, blue, _]| {
            red.max(green).max(blue) - red.min(green).min(blue) <= GREY_SPREAD
        })
    };
    let body = style.faded(style.given_color("swimlaneFillColor"), "fillOpacity");
    if is_grey(&stroke) && is_grey(&body) && !is_grey(&header) { header } else { body }
}
