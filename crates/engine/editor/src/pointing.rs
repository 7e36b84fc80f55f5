//! From pointers to gestures, panning and zooming.

use inkgate_board::Board;
use kurbo::{Point, Vec2};

use crate::gestures::{Drag, Gesture};
use crate::{Button, Device, Editor, Input, Modifiers, Pointer, Tool};

/// The most milliseconds between the presses of a double click.
const DOUBLE_CLICK: f64 = 400.0;
/// The most that one wheel event zooms. A notch is a jump, and a pinch is many small steps.
const LARGEST_WHEEL_STEP: f64 = 20.0;

/// What the pointers are doing.
#[derive(Default)]
pub(crate) struct Pointing {
    pub(crate) active: Option<Active>,
    /// The pointer that was heard from last.
    pub(crate) last: Option<Pointer>,
    /// The pointers that move the camera. Two of them pinch.
    pub(crate) panning: Vec<Pointer>,
    pub(crate) is_space_down: bool,
    last_click: Option<Pointer>,
    /// Once a stylus has drawn, a touch is a resting hand or wants to pan.
    has_stylus: bool,
}

/// A gesture that is under way.
pub(crate) struct Active {
    pub(crate) gesture: Box<dyn Gesture>,
    pub(crate) drag: Drag,
    /// The press that holds it, or `None` between the clicks of a gesture that has several.
    press: Option<Pointer>,
}

impl Pointing {
    pub(crate) fn device(&self) -> Device {
        self.last.map(|pointer| pointer.device).unwrap_or_default()
    }

    pub(crate) fn is_pressed(&self) -> bool {
        self.press().is_some()
    }

    fn press(&self) -> Option<Pointer> {
        self.active.as_ref()?.press
    }
}

impl Pointer {
    /// Whether it is where `other` was, as far as a hand can keep still.
    fn stays_at(&self, other: &Self) -> bool {
        self.at.distance(other.at) <= if self.device == Device::Mouse { 4.0 } else { 9.0 }
    }
}

impl Editor {
    /// Takes one event.
    pub fn input(&mut self, board: &mut Board, input: Input) {
        self.sync(board);
        match input {
            Input::Press(pointer, button) => self.press(board, pointer, button),
            Input::Move(pointer) => self.point(board, pointer),
            Input::Release(pointer) => self.release(board, pointer),
            Input::Cancel(pointer) => {
                self.pointing.panning.retain(|other| other.id != pointer.id);
                self.pointing.active.take_if(|it| it.press.is_some_and(|it| it.id == pointer.id));
            }
            Input::Wheel { at, by, modifiers } => self.wheel(board, at, by, modifiers),
            Input::Modifiers(modifiers) => {
                if let Some(last) = &mut self.pointing.last {
                    last.modifiers = modifiers;
                }
                if let Some(active) = &mut self.pointing.active {
                    active.drag.modifiers = modifiers;
                }
            }
            Input::Space(is_down) => self.pointing.is_space_down = is_down,
        }
    }

    fn press(&mut self, board: &mut Board, pointer: Pointer, button: Button) {
        let pointing = &mut self.pointing;
        let is_touch = pointer.device == Device::Touch;
        pointing.has_stylus |= pointer.device == Device::Stylus;
        // A release can get lost, as when the window loses the focus.
        pointing.panning.retain(|other| other.id != pointer.id && other.device == pointer.device);
        match pointing.press().filter(|first| first.id != pointer.id) {
            Some(first) if is_touch && first.device == Device::Touch => {
                pointing.active = None;
                return pointing.panning.extend([pointing.last.unwrap_or(first), pointer]);
            }
            Some(_) if pointer.device != Device::Stylus => return,
            _ => drop(pointing.active.take_if(|active| active.press.is_some())),
        }
        let rests = is_touch && pointing.has_stylus && self.tool.edits();
        let pans = button == Button::Middle || pointing.is_space_down || self.tool == Tool::Hand;
        if pans || rests || !pointing.panning.is_empty() {
            return pointing.panning.push(pointer);
        }
        pointing.last = Some(pointer);
        if let Some(active) = &mut pointing.active {
            active.press = Some(pointer);
            return self.pointer_moved(board, pointer);
        }
        self.begin(board, pointer, if button == Button::Eraser { Tool::Eraser } else { self.tool });
    }

    fn begin(&mut self, board: &mut Board, pointer: Pointer, tool: Tool) {
        self.stop_typing(board);
        let is_double = (self.pointing.last_click.take())
            .is_some_and(|last| pointer.time - last.time < DOUBLE_CLICK && pointer.stays_at(&last));
        let modifiers = pointer.modifiers;
        let drag = Drag { modifiers, is_double, ..Drag::click(self.camera.to_page(pointer.at)) };
        let gesture = self.context(board).gesture(tool, &drag);
        if let Some(grasped) = gesture.grasp(self.context(board), &drag) {
            self.select(board, grasped);
        }
        self.pointing.active = Some(Active { gesture, drag, press: Some(pointer) });
        self.pointer_moved(board, pointer);
    }

    fn point(&mut self, board: &Board, pointer: Pointer) {
        let panning = &mut self.pointing.panning;
        if let Some(moved) = panning.iter().position(|other| other.id == pointer.id) {
            let (centre, spread) = grip(panning);
            panning[moved] = pointer;
            let (new_centre, new_spread) = grip(panning);
            self.camera.pan(new_centre - centre);
            if spread > 0.0 && new_spread > 0.0 {
                self.camera.zoom_about(new_centre, self.camera.zoom() * new_spread / spread);
            }
        } else if self.pointing.press().is_none_or(|press| press.id == pointer.id) {
            self.pointing.last = Some(pointer);
            self.pointer_moved(board, pointer);
        }
    }

    pub(crate) fn pointer_moved(&mut self, board: &Board, pointer: Pointer) {
        let Some(mut active) = self.pointing.active.take() else { return };
        let drag = &mut active.drag;
        (drag.to, drag.modifiers) = (self.camera.to_page(pointer.at), pointer.modifiers);
        // A stylus reports no pressure as it lifts.
        if pointer.device == Device::Stylus && pointer.pressure > 0.0 {
            drag.pressure = Some(pointer.pressure);
        }
        let start = Pointer { at: self.camera.transform() * drag.from, ..pointer };
        drag.has_moved |= !pointer.stays_at(&start);
        active.gesture.pointer_moved(self.context(board), drag);
        self.pointing.active = Some(active);
    }

    fn release(&mut self, board: &mut Board, pointer: Pointer) {
        self.pointing.panning.retain(|other| other.id != pointer.id);
        let Some(press) = self.pointing.press().filter(|press| press.id == pointer.id) else {
            return;
        };
        self.point(board, pointer);
        let Some(mut active) = self.pointing.active.take() else { return };
        if active.gesture.release(self.context(board), &active.drag) {
            let is_click = !active.drag.has_moved && !active.drag.is_double;
            self.pointing.last_click = is_click.then_some(press);
            self.complete(board, &*active.gesture, &active.drag);
        } else {
            self.pointing.active = Some(Active { press: None, ..active });
        }
    }

    /// Ends the gesture that is under way, if there is one, and keeps only the points of it that
    /// were clicked.
    pub(crate) fn interrupt(&mut self, board: &mut Board) -> bool {
        let Some(Active { mut gesture, mut drag, press }) = self.pointing.active.take() else {
            return false;
        };
        if press.is_none() && gesture.cut_short(&mut drag) {
            self.complete(board, &*gesture, &drag);
        }
        true
    }

    /// Carries out a gesture's plan.
    pub(crate) fn complete(&mut self, board: &mut Board, gesture: &dyn Gesture, drag: &Drag) {
        let plan = self.context(board).plan(gesture, drag);
        let (selection, edit) = (plan.selection, plan.draft.finish());
        self.commit(board, edit);
        if let Some(selection) = selection.filter(|_| !self.keeps_tool || !self.tool.edits()) {
            self.select(board, selection);
        }
        gesture.finish(self, board, drag);
        if self.tool.is_used_once() && !self.keeps_tool {
            self.tool = Tool::Select;
        }
    }

    fn wheel(&mut self, board: &Board, at: Point, by: Vec2, modifiers: Modifiers) {
        if modifiers.control {
            let step = by.y.clamp(-LARGEST_WHEEL_STEP, LARGEST_WHEEL_STEP);
            self.camera.zoom_about(at, self.camera.zoom() * (-step / 100.0).exp());
        } else if modifiers.shift && by.x == 0.0 {
            self.camera.pan(Vec2::new(-by.y, 0.0));
        } else {
            self.camera.pan(-by);
        }
        if let Some(last) = self.pointing.last {
            self.pointer_moved(board, last);
        }
    }
}

/// The middle of the first two pointers, and the distance between them.
fn grip(pointers: &[Pointer]) -> (Point, f64) {
    match pointers {
        [one, other, ..] => (one.at.midpoint(other.at), one.at.distance(other.at)),
        _ => (pointers.first().map_or(Point::ZERO, |only| only.at), 0.0),
    }
}
