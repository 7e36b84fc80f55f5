//! Resizing the selection by a side or a corner.

use inkgate_board::Board;
use inkgate_document::{Geometry, Object};
use kurbo::{Affine, Vec2};

use super::click::Click;
use super::{Drag, Gesture, Plan};
use crate::context::EditorContext;
use crate::frame::Frame;
use crate::reshape::Stretch;
use crate::{Cursor, Editor};

pub(super) struct Resize {
    /// -1, 0 or 1 on each of the frame's axes.
    pub(super) side: Vec2,
    pub(super) cursor: Cursor,
    pub(super) click: Click,
}

impl Gesture for Resize {
    fn plan(&self, context: EditorContext<'_>, drag: &Drag, plan: &mut Plan<'_>) {
        let Some(frame) = context.frame().filter(|_| drag.has_moved) else { return };
        let keeps_ratio = self.keeps_ratio(context, drag);
        let held = frame.edge(self.side);
        let mut to = held
            + (Affine::rotate(-frame.angle) * context.tidy(drag.to - drag.from).to_point())
                .to_vec2();
        if frame.angle == 0.0 && !keeps_ratio {
            let targets = context.targets(drag, frame.rect, |id| context.selection().contains(id));
            to = targets.place(to, self.side, &mut plan.decorations);
        }
        let anchor = if drag.modifiers.alt { frame.rect.center() } else { frame.edge(-self.side) };
        let mut factor = Vec2::new(ratio(to.x, held.x, anchor.x), ratio(to.y, held.y, anchor.y));
        if let Some(text) = context.only().filter(|object| is_text(object) && self.side.y == 0.0) {
            return plan.draft.replace(self.rewrapped(context, text, frame, factor.x));
        }
        if keeps_ratio {
            let (across, down) =
                (factor.x.abs() * self.side.x.abs(), factor.y.abs() * self.side.y.abs());
            factor = Vec2::new(factor.x.signum(), factor.y.signum()) * across.max(down);
        }
        let scales_text = keeps_ratio && context.selection().len() > 1;
        let mut stretch = Stretch { frame, anchor, factor, scales_text };
        if let Some(shape) = context.only() {
            stretch = stretch.with_room_for_text(shape, context.fonts());
            // Text that rewraps as a side is dragged makes the shape grow downwards.
            if self.side.y == 0.0 && !drag.modifiers.alt && !keeps_ratio {
                stretch.anchor.y = frame.rect.y0;
            }
        }
        if !context.shows_frame_alone(stretch.on_page(), &mut plan.decorations) {
            context.stretch(&mut plan.draft, stretch);
        }
    }

    fn finish(&self, editor: &mut Editor, board: &mut Board, drag: &Drag) {
        self.click.finish(editor, board, drag);
    }

    fn cursor(&self, _: &Drag) -> Cursor {
        self.cursor
    }
}

impl Resize {
    /// By a corner, a picture or a set of objects keeps its proportions. With Shift anything does.
    fn keeps_ratio(&self, context: EditorContext<'_>, drag: &Drag) -> bool {
        let is_corner = self.side.x != 0.0 && self.side.y != 0.0;
        let prefers = context.only().is_none_or(|object| object.geometry.asset().is_some());
        drag.modifiers.shift || (prefers && is_corner) || context.is_rigid()
    }

    /// The text with a new wrapping width, and its top and its other side where they were.
    fn rewrapped(
        &self,
        context: EditorContext<'_>,
        text: &Object,
        frame: Frame,
        factor: f64,
    ) -> Object {
        let mut wrapped = text.clone();
        let width = text.frame(context.fonts()).width() * factor;
        if let Geometry::Text(text) = &mut wrapped.geometry {
            text.max_width = Some(width.max(text.font_size).max(1.0));
        }
        let corner = |frame: Frame| frame.turn() * frame.edge(Vec2::new(-self.side.x, -1.0));
        wrapped.translate(corner(frame) - corner(Frame::of(&wrapped, context.fonts())));
        wrapped
    }
}

/// How many times further from `anchor` the handle now is. Nothing is squashed flat, since it could
/// not be stretched again.
fn ratio(to: f64, from: f64, anchor: f64) -> f64 {
    match from - anchor {
        0.0 => 1.0,
        span => ((to - anchor) / span)
            .abs()
            .max(0.5 / span.abs().max(0.5))
            .copysign((to - anchor) / span),
    }
}

fn is_text(object: &Object) -> bool {
    matches!(object.geometry, Geometry::Text(_))
}
