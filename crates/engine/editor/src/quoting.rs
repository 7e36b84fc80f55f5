//! Marking the words that the person has selected on the web page.

use inkgate_board::Board;
use inkgate_document::{Area, Commands, Geometry, Marker, Path};
use kurbo::{Line, Point, Shape};

use crate::{Editor, Tool};

impl Editor {
    /// Draws over the words on these lines if the highlighter is in hand. Otherwise it places the
    /// next marker at their corner, and starts its note, or moves there the mark that is being tied again.
    pub fn mark_words(&mut self, board: &mut Board, lines: &[Area]) {
        let Some(first) = lines.first().map(|line| line.rect()) else { return };
        if self.tool != Tool::Highlighter {
            let clear = 0.75 * Marker::RADIUS;
            let corner = Point::new(first.x1 + clear, first.y0 - clear);
            return match self.tying.take() {
                Some(id) => self.tie_at(board, &id, corner),
                None => self.mark_at(board, corner),
            };
        }
        let ends = [first.x0, first.x1].map(|x| Point::new(x, first.center().y));
        let id = board.new_id();
        self.edit(board, |context, draft| {
            if let Some(mut stroke) = context.make(Tool::Highlighter, id, ends[0], ends[1]) {
                let commands = Commands(Line::new(ends[0], ends[1]).to_path(1.0));
                stroke.geometry = Geometry::Path(Path { commands, ..Path::default() });
                draft.insert(context.page(), stroke);
            }
        });
    }
}
