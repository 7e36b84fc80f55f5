//! A board that shows a file.

use inkgate_cells::{CellRect, Grid};
use inkgate_document::EditError;

use crate::Board;

impl Board {
    /// Shows `cells` in place of the page's own, even on a read-only board.
    ///
    /// The file is the truth, so this is neither stored nor undoable. Clients see a new revision.
    pub fn show_source(&mut self, cells: Grid) -> Result<(), EditError> {
        let page = self.page();
        if *page.cells() == cells {
            return Ok(());
        }
        let mut draft = self.stored_draft();
        draft.cells(page.id(), page.cells().erasing(CellRect::EVERYTHING).and_write(cells));
        let applied = self.project.apply(draft.finish())?;
        self.invalidate(&applied);
        self.metadata.count(&applied, None);
        Ok(())
    }
}
