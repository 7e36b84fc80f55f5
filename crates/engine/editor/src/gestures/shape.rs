//! Drawing a rectangle, a diamond or an ellipse.

use inkgate_document::Id;
use kurbo::{Rect, Size, Vec2};

use super::{Drag, FREE, Gesture, Plan};
use crate::desk::Desk;
use crate::{Overlay, Tool};

/// What a click makes, in pixels of the page.
pub(crate) const DEFAULT_SIZE: Size = Size::new(160.0, 80.0);

pub(super) struct Shape {
    pub(super) tool: Tool,
    pub(super) id: Id,
}

impl Gesture for Shape {
    fn plan(&self, desk: Desk<'_>, drag: &Drag, plan: &mut Plan<'_>) {
        let area = match drag.has_moved {
            true => dragged_out(desk, drag, &mut plan.overlay),
            false if desk.is_previewing() => return,
            false => {
                let tall = if self.tool == Tool::Diamond { 1.5 } else { 1.0 };
                let size = (DEFAULT_SIZE.width, DEFAULT_SIZE.height * tall);
                let area = Rect::from_center_size(desk.tidy_point(drag.from), size);
                area + desk.magnets(drag, area, |_| false).pull(area, FREE, &mut plan.overlay)
            }
        };
        let corner = (area.x1, area.y1).into();
        if let Some(shape) = desk.make(self.tool, self.id.clone(), area.origin(), corner) {
            plan.draft.insert(desk.page(), shape);
            plan.selection = Some(vec![self.id.clone()]);
        }
    }
}

/// Shift makes it square, and Alt draws from the centre.
fn dragged_out(desk: Desk<'_>, drag: &Drag, overlay: &mut Overlay) -> Rect {
    let magnets = desk.magnets(drag, Rect::from_points(drag.from, drag.to), |_| false);
    let from = magnets.place(desk.tidy_point(drag.from), FREE, overlay);
    let way = if drag.modifiers.shift {
        let Vec2 { x, y } = desk.tidy(drag.to - from);
        Vec2::new(x.signum(), y.signum()) * x.abs().max(y.abs())
    } else {
        magnets.place(desk.tidy_point(drag.to), FREE, overlay) - from
    };
    let area = Rect::from_points(if drag.modifiers.alt { from - way } else { from }, from + way);
    // A shape with no width could never be given one.
    area.with_size(area.size().max(Size::new(1.0, 1.0) * desk.pixel().min(1.0)))
}
