//! What a drag does. Each kind is a file.

mod bend;
mod carry;
mod click;
mod connect;
mod erase;
mod marquee;
mod pen;
mod resize;
mod shape;
mod turn;
mod write;

use inkgate_board::Board;
use inkgate_cells::Patch;
use inkgate_document::{Draft, Id};
use kurbo::{Affine, Point, Vec2};

pub(crate) use shape::DEFAULT_SIZE;

use crate::context::EditorContext;
use crate::frame::Handle;
use crate::hit::Contact;
use crate::{Cursor, Decorations, Editor, Ink, Modifiers, Tool};

/// The most objects that follow the pointer as they are moved, resized or turned.
const MOST_LIVE: usize = 5_000;
/// Both axes, for snapping.
const FREE: Vec2 = Vec2::new(1.0, 1.0);

/// The pointer's way since it was pressed, on the page.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Drag {
    pub(crate) from: Point,
    pub(crate) to: Point,
    pub(crate) modifiers: Modifiers,
    /// A stylus's, from 0 to 1.
    pub(crate) pressure: Option<f32>,
    /// Whether it ever went further than a click wobbles.
    pub(crate) has_moved: bool,
    /// Whether it is the second click of two.
    pub(crate) is_double: bool,
}

impl Drag {
    /// A press that has not moved.
    pub(crate) fn click(at: Point) -> Self {
        let modifiers = Modifiers::default();
        Self { from: at, to: at, modifiers, pressure: None, has_moved: false, is_double: false }
    }
}

/// What would happen if the gesture ended now.
pub(crate) struct Plan<'a> {
    pub(crate) draft: Draft<'a>,
    pub(crate) decorations: Decorations,
    /// What would be selected, if that changes.
    pub(crate) selection: Option<Vec<Id>>,
    /// How the cells would change. This is only shown: [`Gesture::finish`] makes the change.
    pub(crate) cells: Patch,
}

/// One use of a tool. It keeps ids and points, never objects, which a client may change under it.
pub(crate) trait Gesture {
    /// Says what the gesture does to the board as it is now.
    fn plan(&self, context: EditorContext<'_>, drag: &Drag, plan: &mut Plan<'_>);

    /// Sees every position of the pointer, for a gesture that cares about the way between.
    fn pointer_moved(&mut self, _context: EditorContext<'_>, _drag: &Drag) {}

    /// What the press selects at once, if that changes.
    fn grasp(&self, _context: EditorContext<'_>, _drag: &Drag) -> Option<Vec<Id>> {
        None
    }

    /// The pointer came up. Returns whether that ends the gesture.
    fn release(&mut self, _context: EditorContext<'_>, _drag: &Drag) -> bool {
        true
    }

    /// Enter or Escape was pressed between clicks. Returns whether there is something to keep.
    fn cut_short(&mut self, _drag: &mut Drag) -> bool {
        false
    }

    /// Runs once the plan is carried out.
    fn finish(&self, _editor: &mut Editor, _board: &mut Board, _drag: &Drag) {}

    fn cursor(&self, _drag: &Drag) -> Cursor {
        Cursor::Crosshair
    }
}

impl<'a> EditorContext<'a> {
    pub(crate) fn plan(self, gesture: &dyn Gesture, drag: &Drag) -> Plan<'a> {
        let decorations = Decorations::new(&self.editor.camera);
        let mut plan = Plan {
            draft: self.board.draft(),
            decorations,
            selection: None,
            cells: Patch::default(),
        };
        gesture.plan(self, drag, &mut plan);
        self.steer(&mut plan.draft);
        plan
    }

    /// The gesture that a press with `tool` begins.
    pub(crate) fn gesture(self, tool: Tool, drag: &Drag) -> Box<dyn Gesture> {
        let id = self.board.new_id();
        match tool {
            Tool::Select | Tool::Hand => self.selecting(drag),
            Tool::Rectangle | Tool::Diamond | Tool::Ellipse => Box::new(shape::Shape { tool, id }),
            Tool::Arrow | Tool::Line => Box::new(connect::Connect::new(tool, id, drag)),
            Tool::Pen | Tool::Highlighter => Box::new(pen::Pen::new(tool, id)),
            Tool::Text | Tool::Marker => Box::new(write::Write(tool)),
            Tool::Cells => self.cell_gesture(drag),
            Tool::Eraser => Box::<erase::Erase>::default(),
        }
    }

    /// Whether the plan that is being made is only to be shown.
    fn is_previewing(self) -> bool {
        self.editor.pointing.is_pressed()
    }

    /// A selection too large to be reshaped in every frame shows its frame alone until the release.
    /// Returns whether that is so.
    fn shows_frame_alone(self, change: Affine, decorations: &mut Decorations) -> bool {
        let is_unwieldy =
            self.is_previewing() && self.selection().len().max(self.held().len()) > MOST_LIVE;
        let frame = self.frame().filter(|_| is_unwieldy);
        frame.inspect(|frame| decorations.draw(Ink::Marquee, &(change * frame.outline()))).is_some()
    }

    /// Whether a drag from this point moves something. The empty inside of a shape is left for
    /// the marquee, unless the shape has text or is selected.
    pub(crate) fn is_graspable(self, at: Point) -> bool {
        let on_object = self.pick(at).is_some_and(|(object, contact)| {
            contact != Contact::Hollow || object.texts().next().is_some()
        });
        !self.board.is_read_only() && (on_object || self.is_in_selection(at))
    }

    pub(crate) fn is_in_selection(self, at: Point) -> bool {
        let frame = self.frame().filter(|_| self.has_handles());
        frame.is_some_and(|frame| frame.with_margin(self.pixel()).contains(at))
    }

    fn selecting(self, drag: &Drag) -> Box<dyn Gesture> {
        let click = click::Click::at(self, drag);
        let digs = drag.modifiers.control && !self.is_in_selection(drag.from);
        match (self.handle_at(drag.from), self.frame()) {
            (Some(Handle::Point(joint)), _) => Box::new(bend::Bend(joint)),
            (Some(Handle::Turn), _) => Box::new(turn::Turn),
            (Some(Handle::Edge(side)), Some(frame)) => Box::new(resize::Resize {
                side,
                cursor: Handle::Edge(side).cursor(frame.angle),
                click,
            }),
            _ if self.is_graspable(drag.from) && !digs => Box::new(carry::Carry(click)),
            _ => Box::new(marquee::Marquee(click)),
        }
    }
}

/// `to`, or with Shift the nearest point at a multiple of 15° from `from`.
fn steadied(from: Point, to: Point, modifiers: Modifiers) -> Point {
    if !modifiers.shift {
        return to;
    }
    let step = 15.0_f64.to_radians();
    let heading = Vec2::from_angle(((to - from).atan2() / step).round() * step);
    from + (heading * heading.dot(to - from) * 100.0).round() / 100.0
}
