//! A diagram with everything in its place, in the units of the medium that it was measured for.

use inkgate_document::{Align, Head};
use kurbo::{Point, Rect, Size, Vec2};

use crate::declaration::{Declaration, Role};
use crate::mermaid::Kind;
use crate::{Direction, Label, Symbol, Tips};

/// The role of the block that is the title.
const TITLE: &str = "title";

/// What a diagram is drawn in: pixels or cells. Every size is a whole number of its units, and is
/// measured between the middles of lines.
pub trait Medium {
    /// The room between things.
    fn spacing(&self) -> Spacing;
    /// The size of a block. For a zone, the room that its title takes at the top.
    fn block(&self, symbol: Symbol, label: &Label) -> Size;
    /// The size of the text on a line, or beside it.
    fn caption(&self, label: &Label, is_beside: bool) -> Size;
    /// The room for the start (0) or the end (1) of a line with this label and `head`.
    fn end(&self, label: &Label, end: usize, head: Option<Head>) -> EndRoom;
}

/// The room that a line's end takes, each across and down. It is zero if [`Spacing`] has enough.
#[derive(Clone, Copy, Debug, Default)]
pub struct EndRoom {
    /// Between it and the next line on the same side of its block.
    pub beside: Size,
    /// Between its block and the line's first turn.
    pub along: Size,
}

/// Distances, each across and down.
#[derive(Clone, Copy, Debug)]
pub struct Spacing {
    /// Between blocks that stand side by side.
    pub beside: Size,
    /// Between one row of blocks and the next.
    pub row: Size,
    /// Between a block and a line that passes or turns. An arrowhead fits in it.
    pub clearance: Size,
    /// Between a line and a line or a text beside it.
    pub line: Size,
    /// Between a zone's border and what it holds.
    pub padding: Size,
    /// Between a block's corner and a line that meets it.
    pub corner: Size,
}

/// A diagram with everything in its place. Its top left corner is the origin.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// Its blocks.
    pub blocks: Vec<Block>,
    /// In front of the blocks.
    pub wires: Vec<Wire>,
    /// Its width and height.
    pub size: Size,
    pub(crate) kind: Kind,
    pub(crate) flow: Direction,
}

/// Anything in a diagram that is no connector.
#[derive(Clone, Debug)]
pub struct Block {
    /// The same when the diagram is drawn again.
    pub key: Key,
    /// What it is.
    pub symbol: Symbol,
    /// Its text and look.
    pub label: Label,
    /// Its place.
    pub frame: Rect,
    /// Where along a zone's top its title is clear of lines.
    pub align: Align,
    /// The block of the zone that it lies in.
    pub zone: Option<usize>,
    /// The block that it is one piece with.
    pub group: Option<usize>,
    pub(crate) declaration: Declaration,
}

/// Names a part of a diagram.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    /// A node, a group or a participant, by its author's id.
    Given(String),
    /// Anything else, by what it belongs to.
    Made(String),
}

/// A connector.
#[derive(Clone, Debug)]
pub struct Wire {
    /// The blocks at its two ends.
    pub ends: [usize; 2],
    /// Its start, its corners and its end. It runs only across and down.
    pub points: Vec<Point>,
    /// Its text and look.
    pub label: Label,
    /// The point of the line at which its text stands.
    pub text_at: Point,
    /// Whether the text stands above that point, or right of an upright line, and not on it.
    pub text_beside: bool,
    /// Its arrowheads.
    pub tips: Tips,
    pub(crate) declaration: Declaration,
}

impl Block {
    pub(crate) fn new(
        key: Key,
        symbol: Symbol,
        label: Label,
        frame: Rect,
        declaration: Declaration,
    ) -> Self {
        Self { key, symbol, label, frame, align: Align::Left, zone: None, group: None, declaration }
    }
}

impl Plan {
    /// The indices of the blocks, from the back to the front.
    pub fn stacking(&self) -> Vec<usize> {
        let mut order: Vec<_> = (0..self.blocks.len()).collect();
        order.sort_by_key(|index| match &self.blocks[*index] {
            Block { symbol: Symbol::Zone | Symbol::Fragment, frame, .. } => {
                (0, -frame.area() as i64)
            }
            Block { symbol: Symbol::Lifeline | Symbol::Activation, .. } => (1, 0),
            _ => (2, 0),
        });
        order
    }

    /// Moves everything that lies within `bounds` so that they start at the origin.
    pub(crate) fn frame(&mut self, bounds: Rect) {
        let shift = -bounds.origin().to_vec2();
        self.size = bounds.size();
        for block in &mut self.blocks {
            block.frame = block.frame + shift;
        }
        for wire in &mut self.wires {
            wire.points.iter_mut().chain([&mut wire.text_at]).for_each(|point| *point += shift);
        }
    }

    /// The diagram's title on one line, if it has one.
    pub fn title(&self) -> Option<String> {
        let is_title = |block: &&Block| matches!(&block.key, Key::Made(role) if role == TITLE);
        let words = self.blocks.last().filter(is_title)?.label.text.split_whitespace();
        Some(Vec::from_iter(words).join(" "))
    }

    /// Puts a title of this size over the middle.
    pub(crate) fn head(&mut self, title: Label, size: Size, gap: f64) {
        let corner = Vec2::new(half(self.size.width - size.width), -size.height - gap);
        let frame = size.to_rect() + corner;
        let (key, declaration) = (Key::Made(TITLE.into()), Declaration::new(Role::Title, None));
        self.blocks.push(Block::new(key, Symbol::Text, title, frame, declaration));
        self.frame(frame.union(self.size.to_rect()));
    }
}

/// Half of a whole number, as a whole number.
pub(crate) fn half(length: f64) -> f64 {
    (length / 2.0).floor()
}

/// A box of this size, as nearly centred as whole numbers allow.
pub(crate) fn centred(middle: Point, size: Size) -> Rect {
    Rect::from_origin_size((middle.x - half(size.width), middle.y - half(size.height)), size)
}

/// The box around each straight piece of a line.
pub(crate) fn pieces(points: &[Point]) -> impl Iterator<Item = Rect> {
    points.array_windows().map(|&[from, to]| Rect::from_points(from, to))
}

/// `points` without those at which a line that runs only across and down does not turn.
pub(crate) fn corners(points: impl IntoIterator<Item = Point>) -> Vec<Point> {
    let mut corners: Vec<Point> = Vec::new();
    for next in points {
        if let [.., before, last] = corners[..]
            && (last - before).cross(next - last) == 0.0
        {
            corners.pop();
        }
        if corners.last() != Some(&next) {
            corners.push(next);
        }
    }
    corners
}
