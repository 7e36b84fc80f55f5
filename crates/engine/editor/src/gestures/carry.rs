//! Moving the selection, or with Alt a copy of it.

use inkgate_board::Board;
use inkgate_document::Id;
use kurbo::{Affine, Vec2};

use super::click::Click;
use super::{Drag, FREE, Gesture, Plan};
use crate::desk::Desk;
use crate::hit::Contact;
use crate::{Cursor, Editor};

pub(super) struct Carry(pub(super) Click);

impl Gesture for Carry {
    fn grasp(&self, desk: Desk<'_>, drag: &Drag) -> Option<Vec<Id>> {
        let is_on_ink = desk.pick(drag.from).is_some_and(|(_, met)| met != Contact::Hollow);
        let holds_selection =
            self.0.was_selected || (!is_on_ink && desk.is_in_selection(drag.from));
        let kept = desk.selection().iter().filter(|_| drag.modifiers.shift);
        (!holds_selection).then(|| kept.chain(&self.0.unit).cloned().collect())
    }

    fn plan(&self, desk: Desk<'_>, drag: &Drag, plan: &mut Plan<'_>) {
        if !drag.has_moved {
            return self.0.plan(desk, drag, plan);
        }
        let Some(frame) = desk.frame() else { return };
        let way = desk.tidy(drag.to - drag.from);
        let free = match drag.modifiers.shift {
            true if way.x.abs() > way.y.abs() => Vec2::new(1.0, 0.0),
            true => Vec2::new(0.0, 1.0),
            false => FREE,
        };
        let way = Vec2::new(way.x * free.x, way.y * free.y);
        let (moved, copies) = (frame.bounds() + way, drag.modifiers.alt);
        let magnets = desk.magnets(drag, moved, |id| !copies && desk.selection().contains(id));
        let by = way + magnets.pull(moved, free, &mut plan.overlay);
        if desk.shows_frame_alone(Affine::translate(by), &mut plan.overlay) {
            return;
        }
        if copies {
            plan.selection = Some(desk.duplicate(&mut plan.draft, by));
        } else {
            desk.carry(&mut plan.draft, by);
        }
    }

    fn finish(&self, editor: &mut Editor, board: &mut Board, drag: &Drag) {
        self.0.finish(editor, board, drag);
    }

    fn cursor(&self, drag: &Drag) -> Cursor {
        if drag.modifiers.alt { Cursor::Copy } else { Cursor::Move }
    }
}
