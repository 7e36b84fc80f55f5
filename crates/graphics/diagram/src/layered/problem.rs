//! One layout to be made, and its result.

use inkgate_document::Align;
use kurbo::{Affine, Axis, Insets, Point, Rect, Size};

use crate::earlier::Line;
use crate::{Direction, Packing, Spacing};

/// Parts and links, with the sizes that they have on the page.
pub(super) struct Problem {
    pub(super) direction: Direction,
    pub(super) spacing: Spacing,
    /// A zone comes before its members.
    pub(super) parts: Vec<Part>,
    pub(super) links: Vec<Link>,
    /// Absent for a fresh layout.
    pub(super) keeping: Option<Keeping>,
    pub(super) packing: Option<Packing>,
}

/// Where new things go in a layout that keeps the old ones in place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keeping {
    /// Into the nearest gap that has room for them.
    InGaps,
    /// Next to what they are linked to, even if others must make way.
    NearLinks,
}

pub(super) struct Part {
    pub(super) kind: Kind,
    /// For an open zone, the size of its title.
    pub(super) size: Size,
    /// Between the lines on one of its sides, if their ends need more than lines do.
    pub(super) ports: Size,
    /// Whether any of those ends has a label.
    pub(super) has_end_labels: bool,
    pub(super) zone: Option<usize>,
    /// Where it was last drawn, turned to flow down.
    pub(super) earlier: Option<Rect>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// Lines meet it anywhere on a side.
    Flat,
    /// Lines meet it best at the middle of a side.
    Pointed,
    /// Lines meet it only there.
    Dot,
    /// A zone that was laid out on its own, since no line crosses its border.
    Packed,
    /// A zone whose members are parts too.
    Open,
}

pub(super) struct Link {
    pub(super) ends: [usize; 2],
    pub(super) caption: Option<Size>,
    pub(super) length: usize,
    /// How it last ran, turned to flow down.
    pub(super) earlier: Option<Line>,
}

pub(super) struct Solution {
    /// Of each part.
    pub(super) frames: Vec<Rect>,
    pub(super) aligns: Vec<Align>,
    /// Of each link.
    pub(super) routes: Vec<Route>,
    pub(super) bounds: Rect,
}

#[derive(Clone, Default)]
pub(super) struct Route {
    pub(super) points: Vec<Point>,
    pub(super) text_at: Point,
    pub(super) text_beside: bool,
}

impl Problem {
    /// The part itself, then each zone around it, from the inside out.
    pub(super) fn lineage(&self, part: usize) -> impl Iterator<Item = usize> + Clone {
        std::iter::successors(Some(part), |part| self.parts[*part].zone)
    }

    pub(super) fn lies_in(&self, part: usize, zone: usize) -> bool {
        self.lineage(part).any(|around| around == zone)
    }

    pub(super) fn is_open(&self, part: usize) -> bool {
        self.parts[part].kind == Kind::Open
    }

    /// Whether a link leaves a block and comes back to it.
    pub(super) fn is_loop(&self, link: &Link) -> bool {
        link.ends[0] == link.ends[1] && !self.is_open(link.ends[0])
    }
}

/// The layout itself always flows down. These turn sizes to that, and places back to the page.
impl Direction {
    pub(super) fn axis(self) -> Axis {
        match self {
            Self::Down | Self::Up => Axis::Vertical,
            Self::Right | Self::Left => Axis::Horizontal,
        }
    }

    pub(super) fn upright(self, size: Size) -> Size {
        Size::new(size.get_coord(self.axis().cross()), size.get_coord(self.axis()))
    }

    pub(super) fn upright_insets(self, Insets { x0, y0, x1, y1 }: Insets) -> Insets {
        match self {
            Self::Down => Insets::new(x0, y0, x1, y1),
            Self::Up => Insets::new(x0, y1, x1, y0),
            Self::Right => Insets::new(y0, x0, y1, x1),
            Self::Left => Insets::new(y0, x1, y1, x0),
        }
    }

    pub(super) fn upright_spacing(self, spacing: Spacing) -> Spacing {
        let Spacing { beside, row, clearance, line, padding, corner } = spacing;
        let [beside, row, clearance, line, padding, corner] =
            [beside, row, clearance, line, padding, corner].map(|size| self.upright(size));
        Spacing { beside, row, clearance, line, padding, corner }
    }

    pub(super) fn to_page(self) -> Affine {
        Affine::new(match self {
            Self::Down => [1.0, 0.0, 0.0, 1.0, 0.0, 0.0],
            Self::Up => [1.0, 0.0, 0.0, -1.0, 0.0, 0.0],
            Self::Right => [0.0, 1.0, 1.0, 0.0, 0.0, 0.0],
            Self::Left => [0.0, 1.0, -1.0, 0.0, 0.0, 0.0],
        })
    }
}
