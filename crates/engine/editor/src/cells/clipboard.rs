//! Copying cells as text, and pasting text as cells.

use inkgate_board::Board;
use inkgate_cells::{CellPoint, CellRect, Grid, Style, TextFormat, TooSparse};
use inkgate_typeset::{Format, TypesetError};
use kurbo::Point;

use super::overwriting::overwriting;
use crate::Editor;

impl Editor {
    /// The selected cells as text, or with no selection all of the page's. Each line starts with
    /// `prefix`. Pasting that text back keeps the styles.
    pub fn copy_cells(
        &mut self,
        board: &Board,
        format: TextFormat,
        prefix: &str,
    ) -> Result<String, TooSparse> {
        let rect = board.focus().cells().unwrap_or(CellRect::EVERYTHING);
        let cells: Grid = board.page().cells().runs_touching(rect).collect();
        let text = cells.to_text(format, prefix)?;
        let is_exact = format == TextFormat::Unicode && prefix.is_empty();
        self.cells.copied = is_exact.then(|| (text.clone(), cells));
        Ok(text)
    }

    /// Writes text or terminal output at the cursor or in place of the selection, spaces included,
    /// and selects it if it has several rows.
    pub fn paste_cells(&mut self, board: &mut Board, text: &str) {
        self.sync(board);
        let selection = board.focus().cells();
        let at = selection.map_or(self.cells.cursor, CellRect::origin);
        let (cells, footprint) = match self.pasted(text, at) {
            Ok((cells, Some(footprint))) => (cells, footprint),
            Ok((_, None)) => return,
            Err(why) => return self.complaint = Some(format!("Nothing was pasted: {why}.")),
        };
        let block = cells.bounds().filter(|bounds| bounds.height > 1);
        let lines = if footprint.height > 1 { lines_from(at.x, &cells) } else { vec![footprint] };
        let patch = overwriting(board.page().cells(), selection.into_iter().chain(lines), cells);
        if !self.commit_cells(board, None, patch) {
            return;
        }
        if let Some(block) = block {
            return self.select_rect(board, block);
        }
        if selection.is_some() {
            self.place_cursor(board, at);
        }
        self.cells.cursor = CellPoint::new(footprint.right(), footprint.bottom() - 1);
        self.reveal_cursor();
    }

    /// Writes the cells of a file, with their corner at `at` in the viewport or else under the
    /// pointer. On a slide they move as far as they must to fit.
    pub fn insert_cells(&mut self, board: &mut Board, cells: &Grid, at: Option<Point>) {
        let Some(bounds) = cells.bounds() else { return };
        let mut corner = CellPoint::at_pixel(self.camera.to_page(at.unwrap_or(self.aim())));
        if let Some(slide) = board.page().settings().slide_rect() {
            corner.x = corner.x.min(slide.width - bounds.width).max(0);
            corner.y = corner.y.min(slide.height - bounds.height).max(0);
        }
        let moved = cells.translate(corner.x - bounds.x, corner.y - bounds.y);
        self.commit_cells(board, None, moved.into());
    }

    /// The cells of `text`, and the rectangle from `at` to its end.
    fn pasted(&self, text: &str, at: CellPoint) -> Result<(Grid, Option<CellRect>), TypesetError> {
        // On Windows the clipboard hands line feeds back as CRLF.
        if let Some((_, cells)) =
            self.cells.copied.as_ref().filter(|it| it.0.lines().eq(text.lines()))
            && let Some(bounds) = cells.bounds()
        {
            let footprint = CellRect { x: at.x, y: at.y, ..bounds };
            return Ok((cells.translate(at.x - bounds.x, at.y - bounds.y), Some(footprint)));
        }
        let typeset = match Format::of_file("", text) {
            Format::Raw => inkgate_typeset::write(text, at, Style::clone(&self.cells.brush)),
            format => inkgate_typeset::render(text, format, at, None),
        };
        typeset.map(|typeset| (typeset.cells, typeset.footprint))
    }
}

/// Each row of `cells`, from the column `left` to the end of its last cell.
fn lines_from(left: i64, cells: &Grid) -> Vec<CellRect> {
    let mut lines = Vec::<CellRect>::new();
    for run in cells.runs() {
        lines.pop_if(|line| line.y == run.y);
        lines.push(CellRect::new(left, run.y, run.right() - left, 1));
    }
    lines
}
