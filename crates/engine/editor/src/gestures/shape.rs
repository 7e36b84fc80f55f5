//! Drawing a rectangle, a diamond or an ellipse.

use inkgate_document::Id;
use kurbo::{Rect, Size, Vec2};

use super::{Drag, FREE, Gesture, Plan};
use crate::context::EditorContext;
use crate::{Decorations, Tool};

/// What a click makes, in pixels of the page.
pub(crate) const DEFAULT_SIZE: Size = Size::new(160.0, 80.0);

pub(super) struct Shape {
    pub(super) tool: Tool,
    pub(super) id: Id,
}

impl Gesture for Shape {
    fn plan(&self, context: EditorContext<'_>, drag: &Drag, plan: &mut Plan<'_>) {
        let area = match drag.has_moved {
            true => dragged_out(context, drag, &mut plan.decorations),
            false if context.is_previewing() => return,
            false => {
                let tall = if self.tool == Tool::Diamond { 1.5 } else { 1.0 };
                let size = (DEFAULT_SIZE.width, DEFAULT_SIZE.height * tall);
                let area = Rect::from_center_size(context.tidy_point(drag.from), size);
                area + context.targets(drag, area, |_| false).pull(
                    area,
                    FREE,
                    &mut plan.decorations,
                )
            }
        };
        let corner = (area.x1, area.y1).into();
        if let Some(shape) = context.make(self.tool, self.id.clone(), area.origin(), corner) {
            plan.draft.insert(context.page(), shape);
            plan.selection = Some(vec![self.id.clone()]);
        }
    }
}

/// Shift makes it square, and Alt draws from the centre.
fn dragged_out(context: EditorContext<'_>, drag: &Drag, decorations: &mut Decorations) -> Rect {
    let targets = context.targets(drag, Rect::from_points(drag.from, drag.to), |_| false);
    let from = targets.place(context.tidy_point(drag.from), FREE, decorations);
    let way = if drag.modifiers.shift {
        let Vec2 { x, y } = context.tidy(drag.to - from);
        Vec2::new(x.signum(), y.signum()) * x.abs().max(y.abs())
    } else {
        targets.place(context.tidy_point(drag.to), FREE, decorations) - from
    };
    let area = Rect::from_points(if drag.modifiers.alt { from - way } else { from }, from + way);
    // A shape with no width could never be given one.
    area.with_size(area.size().max(Size::new(1.0, 1.0) * context.pixel().min(1.0)))
}
