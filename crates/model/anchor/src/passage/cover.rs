//! Which words the person means by drawing around, under or over them.

use inkgate_document::{Area, Geometry, Measure, Object};
use kurbo::{BezPath, ParamCurveNearest, Point, Rect, Shape};

use super::fit::hugs;
use super::{Excerpt, Run};
use crate::{Element, Target};

/// A pen stroke that is no taller than this is a line under words or through them.
const FLAT: f64 = 10.0;
/// Signs that a circle catches beside a word.
const PUNCTUATION: [char; 8] = [',', '.', ';', ':', '、', '。', '،', '，'];

/// A mark that may be meant for some words.
#[derive(Clone, Debug, PartialEq)]
pub struct Cover {
    /// The part of the document in which its words would be.
    pub area: Rect,
    bounds: Rect,
    gesture: Gesture,
}

#[derive(Clone, Debug, PartialEq)]
enum Gesture {
    /// A rectangle or an ellipse.
    Outline(BezPath),
    /// A pen stroke that ends near its start.
    Loop,
    /// A flat pen stroke.
    Underline,
    /// A stroke of the highlighter, and half its width.
    Sweep(BezPath, f64),
    /// A highlight that was moved or pasted.
    Bands(BezPath),
}

impl Cover {
    /// `None` for a mark that points, and for handwriting.
    pub fn of(mark: &Object, fonts: &dyn Measure) -> Option<Self> {
        let (bounds, outline) = (mark.bounds(fonts), mark.placement(fonts) * mark.outline(fonts));
        let ends = || outline.elements().iter().filter_map(|element| element.end_point());
        let gap = ends().next()?.distance(ends().next_back()?);
        let gesture = match &mark.geometry {
            Geometry::Highlight(_) => Gesture::Bands(outline),
            Geometry::Rect(_) | Geometry::Ellipse(_) if mark.texts().next().is_none() => {
                Gesture::Outline(outline)
            }
            _ if mark.is_highlighter_stroke() => {
                Gesture::Sweep(outline, mark.style.stroke_width / 2.0)
            }
            Geometry::Path(_) if bounds.height() <= FLAT => Gesture::Underline,
            Geometry::Path(_) if gap <= bounds.size().max_side() / 2.0 => Gesture::Loop,
            _ => return None,
        };
        Some(Self { area: bounds.inflate(0.0, FLAT), bounds, gesture })
    }

    /// `block` with the one run that is meant, of the words that it has in [`Cover::area`]. `None`
    /// if the mark means no words, or all of one of the elements `under` it.
    pub fn choose(&self, block: &Element, under: &[Element]) -> Option<Element> {
        let excerpt = block.excerpt.as_deref()?;
        let is_over = matches!(self.gesture, Gesture::Sweep(..) | Gesture::Bands(_));
        let words = self.covered(excerpt)?;
        let run = joined(words)?;
        let quote = &excerpt.text[excerpt.range_of(&run)];
        let element = Target::around(self.bounds).choose(under);
        let is_whole = quote == excerpt.text.trim_matches(PUNCTUATION)
            || element.is_some_and(|it| it.fingerprint.text.trim_matches(PUNCTUATION) == quote);
        let is_inside = block.frame.rect().inflate(FLAT, FLAT).contains_rect(self.bounds);
        let is_meant = hugs(self.bounds, &run.lines)
            || (is_inside && matches!(self.gesture, Gesture::Outline(_) | Gesture::Loop));
        (is_meant && (is_over || !is_whole)).then(|| {
            let excerpt = Excerpt { text: excerpt.text.clone(), runs: vec![run], quote: None };
            Element { excerpt: Some(excerpt.into()), ..block.clone() }
        })
    }

    /// Words that follow each other. Where it catches parts of several lines, the nearest part.
    fn covered<'a>(&self, excerpt: &'a Excerpt) -> Option<&'a [Run]> {
        let is_covered = |run: &Run| run.lines.iter().any(|line| self.covers(line.rect()));
        let follows = |one: &Run, next: &Run| {
            is_covered(one) == is_covered(next) && next.start <= one.end + 1
        };
        let distance = |part: &&[Run]| {
            let lines = part.iter().flat_map(|run| &run.lines);
            let away = lines.map(|line| (line.rect().center().y - self.bounds.center().y).abs());
            away.fold(f64::INFINITY, f64::min)
        };
        let parts = excerpt.runs.chunk_by(follows).filter(|part| is_covered(&part[0]));
        let mut part = parts.min_by(|one, other| distance(one).total_cmp(&distance(other)))?;
        let is_sign = |run: &Run| excerpt.text[excerpt.range_of(run)].starts_with(PUNCTUATION);
        while let [first, rest @ ..] = part
            && is_sign(first)
        {
            part = rest;
        }
        while let [rest @ .., last] = part
            && is_sign(last)
        {
            part = rest;
        }
        Some(part)
    }

    fn covers(&self, word: Rect) -> bool {
        let middle = word.center();
        let is_across = (self.bounds.x0..=self.bounds.x1).contains(&middle.x);
        match &self.gesture {
            Gesture::Outline(outline) | Gesture::Bands(outline) => outline.contains(middle),
            Gesture::Loop => self.bounds.contains(middle),
            Gesture::Underline => {
                let below = (self.bounds.center().y - word.y0) / word.height();
                is_across && (0.3..1.3).contains(&below)
            }
            Gesture::Sweep(path, reach) => {
                // Its ends are round, so it only counts where it passes the word's middle.
                (is_across || word.height() > 2.0 * word.width())
                    && distance_to(path, middle) <= reach.max(word.size().min_side() / 2.0)
            }
        }
    }
}

fn distance_to(path: &BezPath, point: Point) -> f64 {
    let squares = path.segments().map(|segment| segment.nearest(point, 0.5).distance_sq);
    squares.fold(f64::INFINITY, f64::min).sqrt()
}

/// Words that follow each other as one run, with one box on each line.
fn joined(words: &[Run]) -> Option<Run> {
    let mut lines: Vec<Area> = Vec::new();
    for word in words.iter().flat_map(|word| &word.lines).map(|it| it.rect()) {
        match lines.last_mut() {
            Some(line) if (line.y..line.y + line.height).contains(&word.center().y) => {
                *line = line.rect().union(word).into();
            }
            _ => lines.push(word.into()),
        }
    }
    Some(Run { start: words.first()?.start, end: words.last()?.end, lines })
}
