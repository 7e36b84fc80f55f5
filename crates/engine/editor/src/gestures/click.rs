//! What a press of the select tool means if the pointer stays where it is.

use inkgate_board::Board;
use inkgate_document::Id;

use super::{Drag, Plan};
use crate::Editor;
use crate::context::EditorContext;

/// What was under a press, and how it stood to the selection then.
pub(super) struct Click {
    object: Option<Id>,
    /// That object, with its outermost group that the person has not gone inside.
    pub(super) unit: Vec<Id>,
    pub(super) was_selected: bool,
}

impl Click {
    pub(super) fn at(context: EditorContext<'_>, drag: &Drag) -> Self {
        let Some((object, _)) = context.pick(drag.from) else {
            return Self { object: None, unit: Vec::new(), was_selected: false };
        };
        let unit = match drag.modifiers.control {
            true => vec![object.id.clone()],
            false => context.with_groups([object]),
        };
        let was_selected = context.selection().contains(&object.id);
        Self { object: Some(object.id.clone()), unit, was_selected }
    }

    /// Selects what was clicked. Shift adds it or takes it away.
    pub(super) fn plan(&self, context: EditorContext<'_>, drag: &Drag, plan: &mut Plan<'_>) {
        let mut selection = context.selection().clone();
        if !drag.modifiers.shift {
            selection.clear();
        }
        if drag.modifiers.shift && self.was_selected {
            for id in &self.unit {
                selection.remove(id);
            }
        } else {
            selection.extend(self.unit.iter().cloned());
        }
        plan.selection = Some(selection.into_iter().collect());
    }

    /// A double click goes inside a group, edits an object's text, or starts new text.
    pub(super) fn finish(&self, editor: &mut Editor, board: &mut Board, drag: &Drag) {
        if !drag.is_double || drag.has_moved || drag.modifiers.shift {
            return;
        }
        match &self.object {
            Some(member) if self.unit.len() > 1 => editor.enter_group(board, Some(member)),
            _ => editor.write_at(board, drag.from),
        }
    }
}
