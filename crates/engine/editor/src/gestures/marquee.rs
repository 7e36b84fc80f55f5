//! Selecting what lies inside a rectangle.

use inkgate_board::Board;
use kurbo::Rect;

use super::click::Click;
use super::{Drag, Gesture, Plan};
use crate::context::{EditorContext, is_pickable};
use crate::preview::MOST_OUTLINES;
use crate::{Cursor, Editor, Ink};

pub(super) struct Marquee(pub(super) Click);

impl Gesture for Marquee {
    fn plan(&self, context: EditorContext<'_>, drag: &Drag, plan: &mut Plan<'_>) {
        if !drag.has_moved {
            return self.0.plan(context, drag, plan);
        }
        let area = Rect::from_points(drag.from, drag.to);
        let inside = (context.near(area).map(|placed| &*placed.object)).filter(|object| {
            is_pickable(object) && area.contains_rect(object.bounds(context.fonts()))
        });
        // Until the release, a number too large to be outlined need not be counted out.
        let inside =
            inside.take(if context.is_previewing() { MOST_OUTLINES + 1 } else { usize::MAX });
        let mut selection = match drag.modifiers.control {
            true => inside.map(|object| object.id.clone()).collect(),
            false => context.with_groups(inside),
        };
        if drag.modifiers.shift {
            selection.extend(context.selection().iter().cloned());
        }
        plan.selection = Some(selection);
        plan.decorations.draw(Ink::Marquee, &area);
    }

    fn finish(&self, editor: &mut Editor, board: &mut Board, drag: &Drag) {
        self.0.finish(editor, board, drag);
        let (context, area) = (editor.context(board), Rect::from_points(drag.from, drag.to));
        if drag.has_moved && context.selection().is_empty() && context.has_cells_in(area) {
            editor.point_to_cell_mode();
        }
    }

    fn cursor(&self, _: &Drag) -> Cursor {
        Cursor::Default
    }
}
