//! Mermaid fences, as box drawings.

use std::sync::Arc;

use inkgate_cells::{Attributes, CellPoint, CellRect, LineKind, Pen, Style, Wiring, text_width};
use inkgate_diagram::{
    Block, Diagram, DiagramError, EndRoom, Label, Look, Medium, Plan, Spacing, Symbol, Wire,
};
use inkgate_document::{Dash, Form, Head};
use kurbo::{Point, Rect, Size};

use super::column::Column;
use super::fit::fit;
use super::notation::{RowLine, end_text, head_character, row_lines};
use super::prose::Prose;
use super::theme::{MUTED, RULE, colored};
use crate::Dictionary;
use crate::TypesetError;

/// The nodes and edges that all of a document's diagrams may have, which bounds its time.
pub(super) const MAX_PARTS: usize = 2_000;
/// What a diagram counts for that is not drawn, since reading it took time too.
const REFUSED_PARTS: usize = 10;
/// The cells in the lines and boxes of one diagram.
const MAX_CELLS: usize = 500_000;
/// A word up to this long is never broken.
const MAX_WORD: usize = 48;

/// Measures a diagram in cells.
#[derive(Clone, Copy)]
pub(super) struct Cells<'a> {
    /// Labels wrap at this many columns.
    pub(super) label_width: usize,
    /// Whether things stand only one column apart.
    pub(super) is_tight: bool,
    pub(super) dictionary: Dictionary<'a>,
}

/// A diagram that is laid out.
pub(super) struct Picture<'a> {
    plan: Plan,
    medium: Cells<'a>,
}

#[derive(Default)]
struct CellCanvas {
    wiring: Wiring,
    texts: Vec<(CellPoint, String, Arc<Style>)>,
}

impl Cells<'_> {
    fn lines(self, text: &str) -> Vec<String> {
        let mut prose = Prose::default();
        prose.push(text, &Arc::default());
        let prose = prose.with_word_breaks(self.dictionary);
        // An author who breaks lines has said where they should end.
        let width = if text.contains('\n') { self.label_width * 3 / 2 } else { self.label_width };
        let lines = prose.wrap(width.max(prose.width_range().0.min(MAX_WORD)));
        lines.iter().map(|line| prose.text_of(line).to_owned()).collect()
    }

    fn rows(self, label: &Label) -> Vec<RowLine> {
        row_lines(&label.rows, 2 * self.label_width, |text, label_width| {
            Self { label_width, ..self }.lines(text)
        })
    }

    /// From the middle of a text's first cell to that of its last.
    fn extent(self, text: &str) -> Size {
        let lines = self.lines(text);
        let width = lines.iter().map(|line| text_width(line)).max().unwrap_or(0);
        Size::new(width.max(1) as f64 - 1.0, lines.len().max(1) as f64 - 1.0)
    }
}

impl Medium for Cells<'_> {
    fn spacing(&self) -> Spacing {
        let apart = Size::new(if self.is_tight { 2.0 } else { 3.0 }, 2.0);
        Spacing {
            beside: apart,
            row: Size::new(5.0, 3.0),
            clearance: apart,
            line: Size::new(2.0, 1.0),
            padding: apart,
            corner: Size::new(2.0, 1.0),
        }
    }

    fn block(&self, symbol: Symbol, label: &Label) -> Size {
        match symbol {
            _ if symbol.is_dot() => Size::ZERO,
            Symbol::Bar | Symbol::Activation => Size::ZERO,
            Symbol::Zone if label.text.is_empty() => Size::ZERO,
            // A title lies in the border.
            Symbol::Zone | Symbol::Tag => Size::new(text_width(&title(label)) as f64 + 3.0, 0.0),
            Symbol::Text => self.extent(&label.text),
            Symbol::Table if !label.rows.is_empty() => {
                let (header, rows) = (self.extent(&label.text), self.rows(label));
                let width = rows.iter().map(RowLine::width).max().unwrap_or(0) as f64 - 1.0;
                Size::new(header.width.max(width) + 4.0, header.height + rows.len() as f64 + 3.0)
            }
            _ => self.extent(&label.text) + Size::new(4.0, 2.0),
        }
    }

    fn caption(&self, label: &Label, _: bool) -> Size {
        self.extent(&label.text) + Size::new(2.0, 0.0)
    }

    fn end(&self, label: &Label, end: usize, head: Option<Head>) -> EndRoom {
        match text_width(&end_text(label, end, head)) as f64 {
            0.0 => EndRoom::default(),
            width => {
                EndRoom { beside: Size::new(width + 3.0, 2.0), along: Size::new(width + 3.0, 2.0) }
            }
        }
    }
}

impl<'a> Picture<'a> {
    /// Lays `mermaid` out for a column of this `width`, and takes its parts from `allowance`.
    pub(super) fn new(
        mermaid: &str,
        width: usize,
        allowance: &mut usize,
        dictionary: Dictionary<'a>,
    ) -> Result<Self, DiagramError> {
        let left = std::mem::replace(allowance, allowance.saturating_sub(REFUSED_PARTS));
        let fits = |parts| {
            let what = "nodes and edges in one document's cells";
            DiagramError::check(MAX_PARTS - left + parts, MAX_PARTS, what)
        };
        fits(1)?;
        let diagram = Diagram::from_mermaid(mermaid)?;
        fits(diagram.parts())?;
        *allowance = left - diagram.parts();
        let (plan, medium) = fit(&diagram, width, dictionary)?;
        let pieces = plan.wires.iter().flat_map(|wire| wire.points.array_windows());
        let frames =
            plan.blocks.iter().map(|block| 2.0 * (block.frame.width() + block.frame.height()));
        let cells: f64 = pieces.map(|[from, to]| from.distance(*to)).chain(frames).sum();
        DiagramError::check(cells as usize, MAX_CELLS, "cells of lines")?;
        Ok(Self { plan, medium })
    }

    /// How many columns it takes.
    pub(super) fn width(&self) -> usize {
        self.plan.size.width as usize + 1
    }

    pub(super) fn typeset(&self, column: &mut Column) -> Result<(), TypesetError> {
        let (plan, mut canvas) = (&self.plan, CellCanvas::default());
        plan.stacking().into_iter().for_each(|index| canvas.outline(&plan.blocks[index]));
        plan.wires.iter().for_each(|wire| canvas.wire(wire));
        plan.blocks.iter().for_each(|block| canvas.inscribe(block, self.medium));
        plan.wires.iter().for_each(|wire| canvas.caption(wire, self.medium));
        let CellCanvas { wiring, mut texts } = canvas;
        texts.extend(wiring.characters().map(|(at, line, style)| (at, line.into(), style.clone())));
        texts.sort_by_key(|(at, ..)| *at);
        let [first, last] =
            [texts.first(), texts.last()].map(|text| text.map_or(0, |(at, ..)| at.y));
        let left = texts.iter().map(|(at, ..)| at.x).min().unwrap_or(0);
        let (mut texts, plain) = (texts.iter().peekable(), Arc::default());
        (first..=last).try_for_each(|y| {
            column.row(|sheet| {
                let origin = sheet.column() - left;
                while let Some((at, text, style)) = texts.next_if(|(at, ..)| at.y == y) {
                    // The sort keeps a text or a head before the line that it lies on.
                    if origin + at.x >= sheet.column() {
                        sheet.blanks(origin + at.x - sheet.column(), &plain);
                        sheet.text(text, style);
                    }
                }
            })
        })
    }
}

impl CellCanvas {
    fn outline(&mut self, Block { symbol, label, frame, group, .. }: &Block) {
        let (first, last) = (cell(frame.origin()), cell(Point::new(frame.x1, frame.y1)));
        let corners =
            [first, CellPoint::new(last.x, first.y), last, CellPoint::new(first.x, last.y), first];
        let mut pen = pen(&label.look);
        pen.kind = match symbol {
            Symbol::Text | Symbol::Tag => return,
            _ if symbol.is_dot() => return,
            Symbol::Bar | Symbol::Activation => LineKind::Heavy,
            Symbol::Rounded
            | Symbol::Stadium
            | Symbol::Circle
            | Symbol::Form(Form::Cylinder | Form::Person) => LineKind::Rounded,
            Symbol::Diamond | Symbol::Form(Form::Hexagon) => LineKind::Double,
            _ => LineKind::Light,
        };
        match symbol {
            Symbol::Zone | Symbol::Fragment | Symbol::Lifeline => pen.style = colored(RULE),
            Symbol::Form(Form::Note) => (pen.is_dashed, pen.style) = (true, colored(MUTED)),
            _ => {}
        }
        // A note hides the lifelines behind it, and a participant is joined to its own.
        if !symbol.is_backdrop() && group.is_none() {
            self.wiring.clear(CellRect::spanning(first, last));
        }
        self.wiring.line(&corners, &pen);
    }

    fn wire(&mut self, wire: &Wire) {
        let (mut corners, pen) =
            (Vec::from_iter(wire.points.iter().copied().map(cell)), pen(&wire.label.look));
        for (end, head) in wire.tips.heads().into_iter().enumerate().rev() {
            if let [.., before, last] = &mut corners[..]
                && let Some((short, arrow)) = Wiring::head(*before, *last)
            {
                // The labels of a loop stand outside it.
                let other = cell(wire.points[(wire.points.len() - 1) * (1 - end)]);
                let flips = wire.ends[0] == wire.ends[1] && (other.x > last.x || other.y < last.y);
                self.end_label(end_text(&wire.label, end, head), [*last, short], flips);
                if let Some(head) = head.and_then(|head| head_character(head, arrow)) {
                    *last = short;
                    self.texts.push((short, head.into(), pen.style.clone()));
                }
            }
            corners.reverse();
        }
        self.wiring.line(&corners, &pen);
    }

    /// Writes beside the end of a line at `tip`, which has come from the cell `next` to that: above
    /// the line or right of it, unless it `flips`.
    fn end_label(&mut self, text: String, [tip, next]: [CellPoint; 2], flips: bool) {
        let (width, down) = (text_width(&text) as i64, if flips { 1 } else { -1 });
        let at = match next.x - tip.x {
            0 => next.offset(if flips { -1 - width } else { 2 }, 0),
            1.. => next.offset(1, down),
            _ => next.offset(-width, down),
        };
        self.texts.extend((!text.is_empty()).then(|| (at, text, colored(MUTED))));
    }

    /// A header, and the rows under it.
    fn table(&mut self, label: &Label, frame: Rect, medium: Cells<'_>) {
        let (header, look) = (medium.lines(&label.text), &label.look);
        let y1 = frame.y0 + header.len().max(1) as f64 + 1.0;
        let rows = medium.rows(label);
        let bold = Look { bold: look.bold.or(Some(true)), ..look.clone() };
        self.write(&header, if rows.is_empty() { frame } else { Rect { y1, ..frame } }, &bold);
        let first = (!rows.is_empty()).then_some(RowLine::Divider);
        for (row, line) in (0..).zip(first.into_iter().chain(rows)) {
            let ends = [frame.x0, frame.x1].map(|x| cell(Point::new(x, y1)).offset(0, row));
            match line {
                RowLine::Divider => self.wiring.line(&ends, &pen(&Look::default())),
                RowLine::Text { text, is_italic: italic, is_underlined: underline } => {
                    let attributes = Attributes { italic, underline, ..Attributes::default() };
                    let style = Arc::new(Style { attributes, ..Style::default() });
                    self.texts.push((ends[0].offset(2, 0), text, style));
                }
            }
        }
    }

    fn inscribe(&mut self, Block { symbol, label, frame, align, .. }: &Block, medium: Cells<'_>) {
        let middle = Point::new(
            (frame.x0 + frame.width() / 2.0).floor(),
            (frame.y0 + frame.height() / 2.0).floor(),
        );
        let mut mark =
            |mark: &str| self.texts.push((cell(middle), mark.to_owned(), Arc::default()));
        match symbol {
            Symbol::Start => mark("●"),
            Symbol::End => mark("○"),
            Symbol::Choice => mark("◇"),
            Symbol::Junction => mark("•"),
            Symbol::Table => self.table(label, *frame, medium),
            _ if label.text.is_empty() || *symbol == Symbol::Bar => {}
            Symbol::Zone | Symbol::Tag => {
                let room = medium.block(*symbol, label).width;
                let x = frame.x0 + (align.fraction() * (frame.width() - room)).floor() + 2.0;
                self.write(
                    &[title(label)],
                    Rect::new(x, frame.y0, x + room - 4.0, frame.y0),
                    &Look { bold: Some(true), ..Look::default() },
                );
            }
            _ => self.write(&medium.lines(&label.text), *frame, &label.look),
        }
    }

    fn caption(
        &mut self,
        Wire { label, text_at, text_beside, points, .. }: &Wire,
        medium: Cells<'_>,
    ) {
        if label.text.is_empty() {
            return;
        }
        let size = medium.caption(label, *text_beside);
        let mut corner = *text_at - (size / 2.0).floor().to_vec2();
        let is_upright =
            points.array_windows().any(|[from, to]| from.x == text_at.x && to.x == text_at.x);
        match (text_beside, is_upright) {
            (true, true) => corner.x = text_at.x + 1.0,
            (true, false) => corner.y = text_at.y - size.height - 1.0,
            (false, _) => {}
        }
        let frame = Rect::from_origin_size(corner, size);
        self.wiring.clear(CellRect::spanning(cell(corner), cell(Point::new(frame.x1, frame.y1))));
        self.write(&medium.lines(&label.text), frame, &label.look);
    }

    /// Centres lines in a frame.
    fn write(&mut self, lines: &[String], frame: Rect, look: &Look) {
        let attributes = Attributes {
            bold: look.bold == Some(true),
            italic: look.italic == Some(true),
            ..Attributes::default()
        };
        let style = Arc::new(Style { attributes, ..Style::default() });
        let top = frame.y0 + ((frame.height() + 1.0 - lines.len() as f64) / 2.0).floor();
        for (row, line) in (0..).zip(lines) {
            let left = frame.x0 + ((frame.width() + 1.0 - text_width(line) as f64) / 2.0).floor();
            self.texts.push((
                cell(Point::new(left, top)).offset(0, row),
                line.clone(),
                style.clone(),
            ));
        }
    }
}

/// A title on one line, with a space at each end that parts it from the border.
fn title(label: &Label) -> String {
    format!(" {} ", label.text.replace('\n', " "))
}

fn pen(look: &Look) -> Pen {
    let kind = if look.width.is_some_and(|width| width >= Look::THICK) {
        LineKind::Heavy
    } else {
        LineKind::Light
    };
    Pen {
        kind,
        is_dashed: look.dash.is_some_and(|dash| dash != Dash::Solid),
        style: Arc::default(),
    }
}

fn cell(point: Point) -> CellPoint {
    CellPoint::new(point.x as i64, point.y as i64)
}
