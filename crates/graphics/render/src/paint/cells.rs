//! The look of cells.

use inkgate_cells::{CELL_HEIGHT, CELL_WIDTH, Cell, CellPoint, CellRect, Grid, Run, Style};
use inkgate_color::Color;
use inkgate_document::Align;
use kurbo::{Affine, Point, Rect};

use super::bidi::{MAX_PHRASE, reorder};
use super::object::at_least_a_pixel;
use super::{LEGIBLE_SIZE, Painter, boxes};
use crate::mark::fade;
use crate::{Face, Lettering, Mark, Rgba, Usage, View};

/// The size at which the glyphs of the fixed-width face, 1233/2048 em wide, fill a column.
const FONT_SIZE: f64 = CELL_WIDTH * 2048.0 / 1233.0;
/// From the top of a row.
const BASELINE: f64 = 14.0;
/// Gaps of up to this many columns get backing too, so that a sentence lies on one strip.
const BRIDGED_GAP: i64 = 3;

impl Painter<'_, '_> {
    /// Paints the cells that lie wholly in `within`.
    pub fn cells(&mut self, grid: &Grid, within: CellRect) {
        let is_legible = !self.is_under(FONT_SIZE * self.view.transform.scale, LEGIBLE_SIZE);
        let Some(area) = cells_shown(&self.view).intersection(within) else { return };
        let around = Self::cells_near(&self.view).intersection(within).filter(|_| is_legible);
        let reordered = around.and_then(|around| reorder(grid, around));
        let grid = reordered.as_ref().map_or(grid, |it| &it.cells);
        self.surface.fills = Usage::Fill;
        // All backgrounds first: an italic or a descender reaches into its neighbours.
        for run in grid.runs_within(area) {
            if let (_, Some(background)) = run.style.paint() {
                self.block(self.cell_box(run.rect()), background.rgba());
            }
        }
        // Box characters and underlines are filled.
        self.surface.fills = Usage::Text;
        for run in grid.runs_within(area) {
            let color = run.style.paint().0.rgba();
            if is_legible {
                self.run(run, color);
            } else if !run.text.trim().is_empty() {
                let row = self.view.cells_to_surface(run.rect());
                let bar = at_least_a_pixel(row.inflate(0.0, -row.height() / 4.0));
                self.block(bar, fade(color, 0.35));
            }
        }
        let words = reordered.iter().flat_map(|it| &it.words);
        for word in words.filter(|word| word.columns.intersection(area).is_some()) {
            self.centred(&word.text, word.columns, &word.style, word.style.paint().0.rgba());
        }
    }

    /// Lays paper under cells, for a board that has none: their colours were chosen for it, and the
    /// page behind may be dark.
    pub fn cell_backing(&mut self, grid: &Grid) {
        let mut runs = grid.runs_within(cells_shown(&self.view)).map(|run| run.rect()).peekable();
        while let Some(mut strip) = runs.next() {
            while let Some(next) =
                runs.next_if(|next| next.y == strip.y && next.x - strip.right() <= BRIDGED_GAP)
            {
                strip = strip.union(next);
            }
            self.block(self.cell_box(strip), fade(Color::PAPER.rgba(), 0.92));
        }
    }

    /// The cells that the look of a view depends on.
    pub fn cells_near(view: &View) -> CellRect {
        widen(cells_shown(view), MAX_PHRASE, 0)
    }

    /// The box of some cells, in whole pixels so that neighbours meet with no seam.
    fn cell_box(&self, cells: CellRect) -> Rect {
        let Rect { x0, y0, x1, y1 } = self.view.cells_to_surface(cells);
        // Unlike `round`, this treats both sides of zero alike, so tiles agree at their edges.
        let [x0, y0, x1, y1] = [x0, y0, x1, y1].map(|edge| (edge + 0.501).floor());
        Rect::new(x0, y0, x1, y1)
    }

    fn run(&mut self, run: Run<'_>, color: Rgba) {
        let attributes = run.style.attributes;
        let face = Face::new(true, attributes.bold);
        let fonts = self.fonts;
        // Such cells take exactly one column in the face, so a stretch of them is one line of text.
        let is_regular = |cell: &Cell<'_>| match cell.text.parse::<char>() {
            _ if cell.width != 1 => false,
            Ok(character) if character.is_ascii() => true,
            Ok(character) if boxes::is_geometric(character) => false,
            Ok(character) => fonts.face(face).has(character) && fonts.width(cell.text, face) > 0.5,
            Err(_) => false,
        };
        let (mut cells, mut rest) = (run.cells().peekable(), run.text);
        while let Some(cell) = cells.next() {
            let mut length = cell.text.len();
            if is_regular(&cell) {
                while let Some(next) = cells.next_if(is_regular) {
                    length += next.text.len();
                }
                let text = rest[..length].trim_end();
                if !text.is_empty() {
                    let line = lettering(text, run.style, color);
                    self.surface.draw(self.cell_transform(cell.rect()), &Mark::Text(line));
                }
            } else if let Some(character) =
                cell.text.parse().ok().filter(|&c| boxes::is_geometric(c))
            {
                boxes::paint(self, character, self.cell_box(cell.rect()), color);
            } else {
                self.centred(cell.text, cell.rect(), run.style, color);
            }
            rest = &rest[length..];
        }
        let is_link = run.style.link.is_some();
        for (shows, height) in [(attributes.underline || is_link, 16.0), (attributes.strike, 9.0)] {
            if shows {
                let row = self.cell_box(run.rect());
                let top = (row.y0 + row.height() * height / CELL_HEIGHT).floor();
                let thickness = self.view.transform.scale.round().max(1.0);
                self.block(Rect::new(row.x0, top, row.x1, top + thickness), color);
            }
        }
    }

    /// Paints text in the middle of its columns, made smaller if it is too wide for them.
    fn centred(&mut self, text: &str, columns: CellRect, style: &Style, color: Rgba) {
        let (line, room) = (lettering(text, style, color), columns.width as f64 * CELL_WIDTH);
        let size = FONT_SIZE.min(room / self.fonts.width(text, line.face));
        let anchor = Point::new(room / 2.0, BASELINE - 0.3 * (FONT_SIZE - size));
        let line = Lettering { size, anchor, align: Align::Center, ..line };
        self.surface.draw(self.cell_transform(columns), &Mark::Text(line));
    }

    /// From pixels measured from the corner of some cells to the surface's.
    fn cell_transform(&self, cells: CellRect) -> Affine {
        let corner = self.view.cells_to_surface(cells).origin();
        Affine::scale(self.view.transform.scale).then_translate(corner.to_vec2())
    }
}

/// Text that starts at the left edge of a cell.
fn lettering<'a>(text: &'a str, style: &Style, color: Rgba) -> Lettering<'a> {
    let (face, italic) = (Face::new(true, style.attributes.bold), style.attributes.italic);
    let anchor = Point::new(0.0, BASELINE);
    Lettering { text, face, italic, size: FONT_SIZE, anchor, align: Align::Left, color }
}

/// The cells that can show in a view.
fn cells_shown(view: &View) -> CellRect {
    // Two columns more, since a wide cell counts only if it lies wholly inside.
    widen(view.cells(), BRIDGED_GAP + 3, 1)
}

/// The cells whose look can depend on these.
pub(crate) fn reach(cells: CellRect) -> CellRect {
    widen(cells, MAX_PHRASE + BRIDGED_GAP + 1, 1)
}

fn widen(cells: CellRect, columns: i64, rows: i64) -> CellRect {
    let last = CellPoint::new(cells.right() - 1, cells.bottom() - 1);
    CellRect::spanning(cells.origin().offset(-columns, -rows), last.offset(columns, rows))
}
