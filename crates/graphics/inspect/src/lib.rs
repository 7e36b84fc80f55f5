//! What a look at the picture would show to be wrong, for a client that cannot look.
//!
//! It judges only the objects that it is given, so its caller decides what a warning may reveal.

mod convex;
mod figure;
mod legibility;
mod pair;
mod warning;

use inkgate_document::{Canvas, Measure, Object};
use kurbo::Rect;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use crate::figure::Figure;
pub use crate::warning::{Warning, WarningKind};

/// More warnings than this help nobody: mending the first ones changes the rest.
pub const MAX_WARNINGS: usize = 20;
/// How many neighbours an object of a large edit is compared with, so that a pile of thousands
/// costs no more than a row of them.
const MAX_NEIGHBOURS: usize = 48;
/// The comparisons that a smaller edit shares out among its objects.
const COMPARISONS: usize = 200_000;
/// How many of a shape's neighbours are looked at to tell whether it holds any.
const MAX_CONTENTS: usize = 256;
/// How many ids one warning names.
const MAX_IDS: usize = 10;

/// A visible object on the page that is inspected.
#[derive(Clone, Copy, Debug)]
pub struct Sighted<'a> {
    /// The object.
    pub object: &'a Object,
    /// The box around all that is painted of it.
    pub bounds: Rect,
    /// What the edit did to it.
    pub part: Part,
}

/// An object's part in an edit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    /// None. Only what an edited object does to it is reported.
    Bystander,
    /// It was changed, and had these bounds before.
    Changed(Rect),
    /// It is new.
    Created,
}

/// What is wrong with the edited objects among `objects`, which go from the back to the front.
pub fn inspect(objects: &[Sighted<'_>], canvas: Canvas, fonts: &dyn Measure) -> Vec<Warning> {
    let figures: Vec<_> = objects.iter().map(|sighted| Figure::new(*sighted, fonts)).collect();
    let corners = |rect: Rect| ([rect.x0, rect.y0], [rect.x1, rect.y1]);
    let leaves = objects.iter().enumerate().map(|(index, sighted)| {
        let (low, high) = corners(sighted.bounds);
        GeomWithData::new(Rectangle::from_corners(low, high), index)
    });
    let tree = RTree::bulk_load(leaves.collect());
    let edited = || figures.iter().enumerate().filter(|(_, figure)| figure.is_edited());
    let most = (COMPARISONS / edited().count().max(1)).max(MAX_NEIGHBOURS);
    let around = |index: usize, most: usize| {
        let (low, high) = corners(objects[index].bounds);
        let near = tree.locate_in_envelope_intersecting(AABB::from_corners(low, high));
        let mut near: Vec<_> =
            near.map(|it| it.data).filter(|it| *it != index).take(most).collect();
        near.sort_unstable();
        near
    };
    let is_container = |index: usize| {
        figures[index].has_title()
            || around(index, most.min(MAX_CONTENTS))
                .iter()
                .any(|it| figures[index].encloses(&figures[*it]))
    };
    let mut warnings = Vec::from_iter(far_off(objects, canvas));
    for (index, figure) in edited() {
        let near = around(index, most);
        let behind = near.iter().take_while(|other| **other < index).map(|other| &figures[*other]);
        warnings.extend(legibility::faint_text(figure, behind));
        for other in near.into_iter().filter(|it| *it > index || !figures[*it].is_edited()) {
            let (back, front) = (index.min(other), index.max(other));
            let is_container = |is_front| is_container(if is_front { front } else { back });
            warnings.extend(pair::clash(&figures[back], &figures[front], is_container));
            if other > index && !figures[other].is_edited() {
                warnings.extend(legibility::faint_on(&figures[other], figure));
            }
        }
        if warnings.len() >= MAX_WARNINGS {
            break;
        }
    }
    warnings.truncate(MAX_WARNINGS);
    warnings
}

/// Whether a whole canvas would fit between the canvas and `bounds`.
pub fn is_far_off(bounds: Rect, canvas: Canvas) -> bool {
    !canvas.frame().inflate(canvas.width, canvas.height).overlaps(bounds)
}

fn far_off(objects: &[Sighted<'_>], canvas: Canvas) -> Option<Warning> {
    // Whoever draws on a web page's elements goes by that page, which may be far longer.
    if objects
        .iter()
        .any(|it| matches!(it.part, Part::Created) && it.object.element_anchor().is_some())
    {
        return None;
    }
    let has_left = |sighted: &&Sighted<'_>| match sighted.part {
        Part::Bystander => false,
        Part::Changed(before) if is_far_off(before, canvas) => false,
        Part::Changed(_) | Part::Created => is_far_off(sighted.bounds, canvas),
    };
    let strays = objects.iter().filter(has_left).map(|sighted| sighted.object.id.clone());
    let ids: Vec<_> = strays.take(MAX_IDS).collect();
    let Canvas { width, height } = canvas;
    let message = format!(
        "\"{}\" lies far outside the canvas, which runs from 0, 0 to {width}, {height}.",
        ids.first()?
    );
    Some(Warning { kind: WarningKind::OffCanvas, ids, message })
}
