//! Starting text, or placing a marker and starting its note.

use inkgate_board::Board;

use super::{Drag, Gesture, Plan};
use crate::context::EditorContext;
use crate::{Cursor, Editor, Tool};

pub(super) struct Write(pub(super) Tool);

impl Gesture for Write {
    fn plan(&self, _: EditorContext<'_>, _: &Drag, _: &mut Plan<'_>) {}

    fn finish(&self, editor: &mut Editor, board: &mut Board, drag: &Drag) {
        match self.0 {
            Tool::Marker if let Some(id) = editor.tying.take() => {
                editor.tie_at(board, &id, drag.to);
            }
            Tool::Marker => editor.mark_at(board, drag.to),
            _ => editor.write_at(board, drag.from),
        }
    }

    fn cursor(&self, _: &Drag) -> Cursor {
        if self.0 == Tool::Text { Cursor::Text } else { Cursor::Crosshair }
    }
}
