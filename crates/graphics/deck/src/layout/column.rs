//! Blocks, one under the other, at one size.

use std::rc::Rc;

use hl_lite::Kind;
use inkgate_color::Color;
use inkgate_document::{Align, Dash, FontFamily, Geometry, Groups, Object, Shape, TextBlock};
use kurbo::{Point, Rect, Size, Vec2};

use super::pen::{Lettering, Pen, filled, line, outlined, panel};
use super::{palette, table};
use crate::content::{Block, Content, Marker, Picture, Quote};
use crate::figure::Figure;
use crate::words::{Role, Words};

/// Sizes, as shares of the body's.
const NESTED: f64 = 0.86;
const CODE: f64 = 0.8;
const SUBHEADING: f64 = 1.08;
const PICTURE_NAME: f64 = 0.7;
/// Code and tables get no smaller, unless a table's words would be cut.
pub(super) const SMALLEST_DETAIL: f64 = 12.0;
/// What wrapping code costs a layout.
const WRAPPED_CODE: f64 = 0.6;
/// Between a diagram and the edge of the white card that it has on dark paper.
const CARD_PADDING: f64 = 12.0;
/// Between two columns.
pub(super) const GUTTER: f64 = 36.0;
const MOST_SIDE_BY_SIDE: usize = 4;

/// Where a column goes, and how large its parts are.
#[derive(Clone, Copy)]
pub(super) struct Measures {
    pub(super) left: f64,
    pub(super) width: f64,
    /// The size of the body's letters.
    pub(super) em: f64,
    /// The most that each figure may take, without its card.
    pub(super) figure_height: f64,
}

pub(super) struct Column {
    pub(super) objects: Vec<Object>,
    /// Their objects are made only for the layout that is chosen.
    pub(super) figures: Vec<PlacedFigure>,
    /// How many of those stand one under the other.
    pub(super) figure_rows: usize,
    pub(super) bottom: f64,
    /// How large code and tables are, as a share of what would suit the body.
    pub(super) detail: f64,
    /// The lines at which code starts that wraps.
    pub(super) wrapped: Vec<usize>,
    /// The lines of tables that are too small to present, with the size of their letters.
    pub(super) cramped: Vec<(usize, f64)>,
}

pub(super) struct PlacedFigure {
    pub(super) figure: Rc<Figure>,
    pub(super) frame: Rect,
    pub(super) line: usize,
}

impl PlacedFigure {
    pub(super) fn scale(&self) -> f64 {
        self.figure.scale_in(self.frame.size())
    }
}

impl Column {
    pub(super) fn new(blocks: &[Block], top: f64, measures: Measures, pen: Pen<'_>) -> Self {
        let mut column = Self::empty(top);
        let set = |block: &Block| block.context.column.map(|column| column.set);
        let mut previous = None;
        for run in blocks.chunk_by(|one, next| set(one) == set(next)) {
            column.bottom += previous.map_or(0.0, |previous| gap(previous, &run[0]) * measures.em);
            let parts =
                Vec::from_iter(run.chunk_by(|one, next| one.context.column == next.context.column));
            for (index, row) in parts.chunks(MOST_SIDE_BY_SIDE).enumerate() {
                column.bottom += if index > 0 { measures.em } else { 0.0 };
                column.side_by_side(row, measures, pen);
            }
            previous = run.last();
        }
        column
    }

    fn empty(top: f64) -> Self {
        let (objects, figures, wrapped, cramped) = Default::default();
        Self { objects, figures, figure_rows: 0, bottom: top, detail: 1.0, wrapped, cramped }
    }

    /// Gives each part an equal share of the width. A figure may be as tall as the text beside it.
    fn side_by_side(&mut self, parts: &[&[Block]], measures: Measures, pen: Pen<'_>) {
        let (top, pitch) = (self.bottom, (measures.width + GUTTER) / parts.len() as f64);
        let set = |index: usize, figure_height: f64| {
            let (left, width) = ((measures.left + index as f64 * pitch).round(), pitch - GUTTER);
            let mut part = Self::empty(top);
            part.flow(parts[index], Measures { left, width, figure_height, ..measures }, pen);
            part
        };
        let texts = Vec::from_iter((0..parts.len()).map(|index| set(index, 0.0)));
        let rows = texts.iter().map(|text| text.figures.len()).max().unwrap_or(0);
        let lowest = texts.iter().map(|text| text.bottom).fold(top, f64::max);
        let bottom = lowest + rows as f64 * measures.figure_height;
        for (index, text) in texts.into_iter().enumerate() {
            let part = match text.figures.len() {
                0 => text,
                count => set(index, (bottom - text.bottom) / count as f64),
            };
            (self.bottom, self.detail) =
                (self.bottom.max(part.bottom), self.detail.min(part.detail));
            self.objects.extend(part.objects);
            self.figures.extend(part.figures);
            self.wrapped.extend(part.wrapped);
            self.cramped.extend(part.cramped);
        }
        self.figure_rows += rows;
    }

    fn flow(&mut self, blocks: &[Block], measures: Measures, pen: Pen<'_>) {
        let mut previous = None;
        for run in blocks.chunk_by(|one, next| one.context.quote == next.context.quote) {
            self.bottom += previous.map_or(0.0, |previous| gap(previous, &run[0]) * measures.em);
            match run[0].context.quote {
                Some(quote) => self.quote(run, quote, measures, pen),
                None => self.stack(run, measures, pen),
            }
            previous = run.last();
        }
    }

    pub(super) fn move_down(&mut self, by: f64) {
        let by = Vec2::new(0.0, by.round());
        self.objects.iter_mut().for_each(|object| object.translate(by));
        self.figures.iter_mut().for_each(|figure| figure.frame = figure.frame + by);
        self.bottom += by.y;
    }

    fn quote(&mut self, blocks: &[Block], quote: Quote, measures: Measures, pen: Pen<'_>) {
        let Measures { left, width, em, .. } = measures;
        let (top, first, color) = (self.bottom, self.objects.len(), pen.palette.quote(quote.alert));
        self.bottom += 0.6 * em;
        self.stack(blocks, Measures { left: left + em, width: width - 1.8 * em, ..measures }, pen);
        self.bottom += 0.6 * em;
        let frame = Rect::new(left, top, left + width, self.bottom).round();
        let backdrop = panel(frame, 0.0, pen.palette.tint(&color, 0.08));
        self.objects
            .splice(first..first, [backdrop, panel(Rect { x1: left + 5.0, ..frame }, 0.0, color)]);
        self.group(first, &blocks[0]);
    }

    fn stack(&mut self, blocks: &[Block], measures: Measures, pen: Pen<'_>) {
        let mut previous = None;
        for run in blocks.chunk_by(|one, next| next.continues(one)) {
            let (block, first) = (&run[0], self.objects.len());
            self.bottom += previous.map_or(0.0, |previous| gap(previous, block) * measures.em);
            self.bottom = self.bottom.round();
            let indent = (block.context.indent * measures.em).min(measures.width / 2.0).round();
            let em = measures.em * if block.context.depth > 1 { NESTED } else { 1.0 };
            let (left, width) = (measures.left + indent, measures.width - indent);
            if let Some(marker) = block.marker {
                self.marker(marker, block.context.depth, Point::new(left, self.bottom), em, pen);
            }
            self.content(run, Measures { left, width, em, ..measures }, pen);
            if block.context.depth > 0 || self.objects.len() > first + 1 {
                self.group(first, block);
            }
            previous = run.last();
        }
    }

    /// Puts the objects from `first` on into the group of the list, table or quote that `block` is in.
    fn group(&mut self, first: usize, block: &Block) {
        for object in &mut self.objects[first..] {
            object.groups =
                Groups::from_iter([format!("element-{}", block.context.element).into()]);
        }
    }

    /// `run` is one block, or the lines of some code, or the rows of a table.
    fn content(&mut self, run: &[Block], measures: Measures, pen: Pen<'_>) {
        let Measures { left, width, em, .. } = measures;
        let (at, colors) = (Point::new(left, self.bottom), pen.palette);
        match &run[0].content {
            Content::Heading(level, words) => {
                let size = if *level <= 3 { SUBHEADING * em } else { em };
                let look = Lettering::new(size, &colors.accent).bold();
                self.push_text(pen.text(words, look, at, width), pen);
            }
            Content::Paragraph(words) => {
                self.push_text(pen.text(words, Lettering::new(em, &colors.body), at, width), pen);
            }
            Content::Code(_) => self.code(run, measures, pen),
            Content::Row(head, _) => table::add(self, head, run, measures, pen),
            Content::Rule => {
                let ends = [at, Point::new(left + width, at.y)];
                self.objects.push(line(&ends, colors.tint(&colors.aside, 0.4), 1.0));
            }
            Content::Picture(picture) => self.stand_in(picture, measures, pen),
            Content::Figure(figure) => self.figure(figure, run[0].context.line, measures, pen),
            Content::Mermaid(_) => {}
        }
    }

    fn push_text(&mut self, text: Object, pen: Pen<'_>) {
        self.bottom = pen.bottom(&text);
        self.objects.extend((text.text() != Some("")).then_some(text));
    }

    /// `corner` is that of the item's words.
    fn marker(&mut self, marker: Marker, depth: usize, corner: Point, em: f64, pen: Pen<'_>) {
        let accent = || pen.palette.accent.clone();
        let around = |side: f64| {
            Rect::from_center_size(corner + em * Vec2::new(-0.75, 0.64), (side * em, side * em))
        };
        match marker {
            Marker::Bullet => {
                let dot = Geometry::Ellipse(Shape::new(around(0.32)));
                let is_filled = depth % 2 == 1;
                let dot =
                    if is_filled { filled(dot, accent()) } else { outlined(dot, accent(), 1.5) };
                self.objects.push(dot);
            }
            Marker::Number(number) => {
                let look = Lettering::new(em, &pen.palette.accent).bold().aligned(Align::Right);
                let (words, width) = (Words::new(&format!("{number}."), Role::Prose), 8.0 * em);
                let at = corner - Vec2::new(width + 0.45 * em, 0.0);
                self.objects.push(pen.text(&words, look, at, width));
            }
            Marker::Task { is_done } => {
                let frame = around(0.7);
                let square = Geometry::Rect(Shape { radius: 3.0, ..Shape::new(frame) });
                if is_done {
                    let tick = [(0.24, 0.52), (0.43, 0.71), (0.77, 0.31)];
                    let tick = tick.map(|it| frame.origin() + frame.width() * Vec2::from(it));
                    let tick = line(&tick, pen.palette.paper.clone(), 2.0);
                    self.objects.extend([filled(square, accent()), tick]);
                } else {
                    self.objects.push(outlined(square, accent(), 1.5));
                }
            }
        }
    }

    fn code(&mut self, lines: &[Block], Measures { left, width, em, .. }: Measures, pen: Pen<'_>) {
        let mut words = Words::default();
        for (index, line) in lines.iter().enumerate() {
            let Content::Code(line) = &line.content else { continue };
            words.push(if index > 0 { "\n" } else { "" }, Role::Token(Kind::Plain));
            words.append(line);
        }
        let (padding, text) = (Vec2::new(0.85 * em, 0.7 * em).round(), words.text());
        let (room, suited) = (width - 2.0 * padding.x, CODE * em);
        let unit = TextBlock { family: FontFamily::Mono, ..TextBlock::plain(&text, 1.0) };
        let unwrapped = room / pen.fonts.measure(&unit).width;
        let size = suited.min(unwrapped).max(SMALLEST_DETAIL);
        let wraps = size > unwrapped;
        self.wrapped.extend(wraps.then_some(lines[0].context.line));
        self.detail = self.detail.min(size / suited * if wraps { WRAPPED_CODE } else { 1.0 });

        let (corner, ink) = (Point::new(left, self.bottom), palette::token(Kind::Plain));
        let mut code = pen.text(&words, Lettering::new(size, &ink), corner + padding, room);
        code.style.font = FontFamily::Mono;
        self.bottom = (pen.bottom(&code) + padding.y).round();
        let frame = Rect::from_points(corner, (left + width, self.bottom));
        let lift = if pen.palette.is_dark { 0.07 } else { 0.0 };
        self.objects.push(panel(frame, 10.0, Color::PAPER.over(&palette::code_panel(), lift)));
        self.objects.extend((!words.is_blank()).then_some(code));
    }

    /// A frame with the name of a picture that is not at hand.
    fn stand_in(&mut self, picture: &Picture, measures: Measures, pen: Pen<'_>) {
        let Measures { left, width, em, .. } = measures;
        let frame = Rect::from_origin_size((left, self.bottom), (width, (2.2 * em).round()));
        let (text, font_size) =
            (format!("Picture: {}", picture.name), Some((PICTURE_NAME * em).round()));
        let shape = Shape { text, font_size, radius: 8.0, ..Shape::new(frame) };
        let mut object = outlined(Geometry::Rect(shape), pen.palette.aside.clone(), 1.0);
        object.style.dash = Dash::Dashed;
        object.fit_text(pen.fonts);
        self.bottom = pen.bottom(&object);
        self.objects.push(object);
    }

    fn figure(&mut self, figure: &Rc<Figure>, line: usize, measures: Measures, pen: Pen<'_>) {
        // A diagram's lines and words are dark.
        let has_card = pen.palette.is_dark && figure.letters.is_some();
        let padding = if has_card { CARD_PADDING } else { 0.0 };
        let room = Size::new(measures.width - 2.0 * padding, measures.figure_height);
        let size = figure.size() * figure.scale_in(room);
        let corner = (measures.left + (measures.width - size.width) / 2.0, self.bottom + padding);
        let frame = Rect::from_origin_size(corner, size);
        self.objects.extend(has_card.then(|| panel(frame.inset(padding), 10.0, Color::PAPER)));
        self.figures.push(PlacedFigure { figure: Rc::clone(figure), frame, line });
        self.bottom = frame.y1 + padding;
    }
}

/// The room between two blocks, in ems.
fn gap(above: &Block, below: &Block) -> f64 {
    let is_text = |block: &Block| matches!(block.content, Content::Paragraph(_));
    let (one, other) = (above.context, below.context);
    if below.is_heading() {
        0.95
    } else if above.is_heading() {
        0.45
    } else if !is_text(above) || !is_text(below) || one.quote != other.quote {
        0.85
    } else if other.depth > 1 || (other.depth == 1 && below.marker.is_none()) {
        0.35
    } else if other.depth == 1 || other.quote.is_some() {
        0.6
    } else {
        0.8
    }
}
