//! Moving the selection, or with Alt a copy of it.

use inkgate_board::Board;
use inkgate_document::Id;
use kurbo::{Affine, Vec2};

use super::click::Click;
use super::{Drag, FREE, Gesture, Plan};
use crate::context::EditorContext;
use crate::hit::Contact;
use crate::{Cursor, Editor};

pub(super) struct Carry(pub(super) Click);

impl Gesture for Carry {
    fn grasp(&self, context: EditorContext<'_>, drag: &Drag) -> Option<Vec<Id>> {
        let is_on_ink = context.pick(drag.from).is_some_and(|(_, met)| met != Contact::Hollow);
        let holds_selection =
            self.0.was_selected || (!is_on_ink && context.is_in_selection(drag.from));
        let kept = context.selection().iter().filter(|_| drag.modifiers.shift);
        (!holds_selection).then(|| kept.chain(&self.0.unit).cloned().collect())
    }

    fn plan(&self, context: EditorContext<'_>, drag: &Drag, plan: &mut Plan<'_>) {
        if !drag.has_moved {
            return self.0.plan(context, drag, plan);
        }
        let Some(frame) = context.frame() else { return };
        let way = context.tidy(drag.to - drag.from);
        let free = match drag.modifiers.shift {
            true if way.x.abs() > way.y.abs() => Vec2::new(1.0, 0.0),
            true => Vec2::new(0.0, 1.0),
            false => FREE,
        };
        let way = Vec2::new(way.x * free.x, way.y * free.y);
        let (moved, copies) = (frame.bounds() + way, drag.modifiers.alt);
        let targets = context.targets(drag, moved, |id| !copies && context.is_carried(id));
        let by = way + targets.pull(moved, free, &mut plan.decorations);
        if context.shows_frame_alone(Affine::translate(by), &mut plan.decorations) {
            return;
        }
        if copies {
            plan.selection = Some(context.duplicate(&mut plan.draft, by));
        } else {
            context.carry(&mut plan.draft, by);
        }
    }

    fn finish(&self, editor: &mut Editor, board: &mut Board, drag: &Drag) {
        self.0.finish(editor, board, drag);
    }

    fn cursor(&self, drag: &Drag) -> Cursor {
        if drag.modifiers.alt { Cursor::Copy } else { Cursor::Move }
    }
}
