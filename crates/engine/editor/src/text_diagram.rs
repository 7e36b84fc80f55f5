//! Pasted text that makes sense only while its columns line up.

use inkgate_board::Board;
use inkgate_cells::{CellPoint, CellRect, Style};

use crate::{Editor, Setting, Tool};

/// Whether `text` is a drawing or a table made of characters, and not prose.
pub(crate) fn is_text_diagram(text: &str) -> bool {
    let is_drawn = |line: &&str| {
        line.contains(|character| matches!(character, '─'..='▟'))
            || line.starts_with('|')
            || ["+--", "--+", "   "].iter().any(|part| line.contains(part))
    };
    text.split(['\n', '\r']).map(str::trim).filter(is_drawn).nth(1).is_some()
}

impl Editor {
    /// Writes a diagram as cells around the pointer, or under the cells that are there. Returns
    /// whether the page had a place for it.
    pub(crate) fn insert_text_diagram(&mut self, board: &mut Board, text: &str) -> bool {
        // Over a web page only an object follows what it is put on.
        if self.setting == Setting::OverPage {
            return false;
        }
        let typeset = inkgate_typeset::write(text, CellPoint::default(), Style::default());
        let Ok(cells) = typeset.map(|typeset| typeset.cells) else { return false };
        let Some(bounds) = cells.bounds() else { return false };
        let middle = CellPoint::at_pixel(self.camera.to_page(self.aim()));
        let Some(place) = free_place(board, bounds, middle) else { return false };
        self.use_tool(board, Tool::Select);
        let moved = cells.translate(place.x - bounds.x, place.y - bounds.y);
        if self.commit_cells(board, None, moved.into()) {
            self.select(board, []);
            self.camera.reveal(place.frame());
            self.notice = Some("Pasted as text cells. Press C to edit or move them.".to_owned());
        }
        true
    }
}

/// Where a block as large as `size` covers no cell: around `middle`, or else further down.
fn free_place(board: &Board, size: CellRect, middle: CellPoint) -> Option<CellRect> {
    let room = board.page().settings().slide_rect().unwrap_or(CellRect::EVERYTHING);
    let x = (middle.x - size.width / 2).min(room.right() - size.width).max(room.x);
    let y = (middle.y - size.height / 2).min(room.bottom() - size.height).max(room.y);
    let mut place = CellRect { x, y, ..size };
    while let Some(lowest) = board.page().cells().runs_touching(place).last() {
        place.y = lowest.y + 2;
    }
    room.contains_rect(place).then_some(place)
}
