//! A board that shows a file.

use inkgate_cells::{CellRect, Grid};
use inkgate_document::EditError;

use crate::Board;

impl Board {
    /// Shows `cells` in place of the page's own from `first_row` on, even on a read-only board.
    /// The view follows the end of a log.
    ///
    /// The file is the truth, so this is neither stored nor undoable. Clients see a new revision.
    pub fn show_source(
        &mut self,
        first_row: i64,
        cells: Grid,
        is_log: bool,
    ) -> Result<(), EditError> {
        self.log_end = is_log.then(|| cells.bounds().map_or(first_row, CellRect::bottom));
        let page = self.page();
        if first_row == 0 && *page.cells() == cells {
            return Ok(());
        }
        let mut draft = self.stored_draft();
        let replaced = page.cells().erasing(CellRect::rows_from(first_row));
        draft.cells(page.id(), replaced.and_write(cells));
        let applied = self.project.apply(draft.finish())?;
        self.invalidate(&applied);
        self.metadata.count(&applied, None);
        Ok(())
    }

    /// The row below the last line, if the board shows a log.
    pub fn log_end(&self) -> Option<i64> {
        self.log_end
    }
}
