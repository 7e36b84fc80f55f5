//! Rectangles of a capture's pixels.

use inkgate_document::Area;

/// Whole pixels, from `left` and `top` up to `right` and `bottom`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the four edges")]
pub struct Pixels {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Pixels {
    fn of(area: Area, scale: f64, start: fn(f64) -> f64, end: fn(f64) -> f64) -> Self {
        Self {
            left: start(area.x * scale) as i32,
            top: start(area.y * scale) as i32,
            right: end((area.x + area.width) * scale) as i32,
            bottom: end((area.y + area.height) * scale) as i32,
        }
    }

    /// Every pixel that `area` touches.
    pub(super) fn around(area: Area, scale: f64) -> Self {
        Self::of(area, scale, f64::floor, f64::ceil)
    }

    /// Every pixel that `area` fills.
    pub(super) fn inside(area: Area, scale: f64) -> Self {
        Self::of(area, scale, f64::ceil, f64::floor)
    }

    pub(super) fn nearest(area: Area, scale: f64) -> Self {
        Self::of(area, scale, f64::round, f64::round)
    }

    /// How many across.
    pub fn width(self) -> i32 {
        self.right - self.left
    }

    /// How many down.
    pub fn height(self) -> i32 {
        self.bottom - self.top
    }

    pub(super) fn is_empty(self) -> bool {
        self.right <= self.left || self.bottom <= self.top
    }

    pub(super) fn within(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    pub(super) fn moved(self, across: i32, down: i32) -> Self {
        let Self { left, top, right, bottom } = self;
        Self { left: left + across, top: top + down, right: right + across, bottom: bottom + down }
    }

    /// What is left of it around `hole`.
    pub(super) fn without(self, hole: Self) -> Vec<Self> {
        let hole = hole.within(self);
        if hole.is_empty() {
            return vec![self];
        }
        let around = [
            Self { bottom: hole.top, ..self },
            Self { top: hole.bottom, ..self },
            Self { left: self.left, right: hole.left, ..hole },
            Self { left: hole.right, right: self.right, ..hole },
        ];
        around.into_iter().filter(|it| !it.is_empty()).collect()
    }
}
