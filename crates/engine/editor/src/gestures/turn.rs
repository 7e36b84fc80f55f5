//! Turning the selection about its centre.

use kurbo::Affine;

use super::{Drag, Gesture, Plan};
use crate::Cursor;
use crate::context::EditorContext;

/// Within this many degrees of a right angle, the right angle is what was meant.
const SQUARE_PULL: f64 = 2.0;

pub(super) struct Turn;

impl Gesture for Turn {
    fn plan(&self, context: EditorContext<'_>, drag: &Drag, plan: &mut Plan<'_>) {
        let Some(frame) = context.frame().filter(|_| drag.has_moved) else { return };
        let (centre, start) = (frame.rect.center(), frame.angle.to_degrees());
        let free = start + ((drag.to - centre).atan2() - (drag.from - centre).atan2()).to_degrees();
        let nearest = |step: f64| (free / step).round() * step;
        let end = match drag.modifiers.shift {
            true => nearest(15.0),
            false if (free - nearest(90.0)).abs() < SQUARE_PULL => nearest(90.0),
            false => nearest(0.5),
        };
        let turn = Affine::rotate_about((end - start).to_radians(), centre);
        if !context.shows_frame_alone(turn, &mut plan.decorations) {
            context.turn(&mut plan.draft, end - start);
        }
    }

    fn cursor(&self, _: &Drag) -> Cursor {
        Cursor::Grabbing
    }
}
