//! Copying cells as text, and pasting text as cells.

use inkgate_board::Board;
use inkgate_cells::{CellPoint, CellRect, Grid, Style, TextFormat, TooSparse};
use inkgate_typeset::{Format, TypesetError};
use kurbo::Point;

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

    /// Writes text or terminal output at the cursor, and selects it if it has several rows.
    pub fn paste_cells(&mut self, board: &mut Board, text: &str) {
        self.sync(board);
        let at = board.focus().cells().map_or(self.cells.cursor, CellRect::origin);
        self.place_cursor(board, at);
        let cells = match self.pasted(text) {
            Ok(cells) => cells,
            Err(why) => return self.complaint = Some(format!("Nothing was pasted: {why}.")),
        };
        let Some(bounds) = cells.bounds() else { return };
        if !self.commit_cells(board, None, cells.into()) {
            return;
        }
        if bounds.height > 1 {
            self.select_rect(board, bounds);
        } else {
            self.cells.cursor = bounds.origin().offset(bounds.width, 0);
        }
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

    fn pasted(&self, text: &str) -> Result<Grid, TypesetError> {
        let at = self.cells.cursor;
        // On Windows the clipboard hands line feeds back as CRLF.
        if let Some((_, cells)) =
            self.cells.copied.as_ref().filter(|it| it.0.lines().eq(text.lines()))
            && let Some(bounds) = cells.bounds()
        {
            return Ok(cells.translate(at.x - bounds.x, at.y - bounds.y));
        }
        let typeset = match Format::of_file("", text) {
            Format::Raw => inkgate_typeset::write(text, at, Style::clone(&self.cells.brush)),
            format => inkgate_typeset::render(text, format, at, None),
        };
        Ok(typeset?.cells)
    }
}
