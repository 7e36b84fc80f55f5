//! What the person does with a mouse, a finger or a stylus.

use kurbo::{Point, Vec2};

/// One event from a pointing device, or a change in the keys that alter its meaning.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    /// A button, a finger or a stylus went down.
    Press(Pointer, Button),
    /// It moved, pressed or not.
    Move(Pointer),
    /// It came up.
    Release(Pointer),
    /// The system took the pointer away, so what it began is not to be made.
    Cancel(Pointer),
    /// A wheel turned, or a touchpad was swiped or pinched.
    Wheel {
        /// Where, in the viewport.
        at: Point,
        /// How far it would scroll a page.
        by: Vec2,
        /// The keys held.
        modifiers: Modifiers,
    },
    /// A modifier key went down or up.
    Modifiers(Modifiers),
    /// The space bar went down, or up. While it is down, a drag pans.
    Space(bool),
}

/// The state of a pointing device.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pointer {
    /// Tells one finger from another.
    pub id: i32,
    /// Its kind.
    pub device: Device,
    /// Where it is, in the viewport.
    pub at: Point,
    /// From 0 to 1.
    pub pressure: f32,
    /// The keys held.
    pub modifiers: Modifiers,
    /// In milliseconds, from any fixed moment.
    pub time: f64,
}

/// A kind of pointing device.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    /// A mouse or a touchpad.
    #[default]
    Mouse,
    /// A finger.
    Touch,
    /// A stylus.
    Stylus,
}

/// What was pressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    /// The main button, a finger or a stylus's tip.
    Primary,
    /// The wheel.
    Middle,
    /// A stylus's other end.
    Eraser,
}

/// The keys that alter a gesture or a key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    /// Shift.
    pub shift: bool,
    /// Control, or Command on a Mac.
    pub control: bool,
    /// Alt, or Option on a Mac.
    pub alt: bool,
}
