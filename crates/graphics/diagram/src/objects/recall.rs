//! Reading where a graph's parts were from the records of its objects.

use inkgate_document::{Commands, Drawn, End};
use kurbo::{BezPath, Point, Rect, Vec2};
use rustc_hash::FxHashMap;

use super::names::{given, key, wire};
use super::stamp::part;
use crate::declaration::{Declaration, Reference, Role};
use crate::earlier::{Change, Earlier, Line};
use crate::plan::corners;
use crate::{Body, Diagram};

impl Diagram {
    /// Notes how the diagram was last drawn, so that the new layout can stay close to that.
    pub fn recall<'a>(&mut self, earlier: impl Iterator<Item = &'a Drawn>) {
        let Body::Graph(graph) = &mut self.body else { return };
        let mut left: FxHashMap<_, _> = earlier.map(|record| (part(record), record)).collect();
        let keys: Vec<_> = graph.nodes.iter().map(|node| key(&given(&node.key), 0)).collect();
        let (mut frames, mut is_turned) = (Vec::new(), false);
        for (node, key) in graph.nodes.iter().zip(&keys) {
            let zone = node.parent.map(|zone| Reference::to(&graph.nodes[zone].key));
            let record = left.remove(&**key).filter(|record| {
                let declared = Declaration::of(record);
                let directions = declared.as_ref().map(|it| (it.flow, it.direction));
                is_turned |= directions != Some((graph.direction, node.direction));
                declared.is_none_or(|it| it.within == zone)
            });
            frames.push(record.and_then(frame));
        }
        let (mut lines, mut counts) = (vec![None; graph.edges.len()], FxHashMap::default());
        let mut is_same = frames.iter().all(Option::is_some);
        for (edge, slot) in graph.edges.iter().zip(&mut lines).filter(|(it, _)| !it.is_hidden) {
            let mut take = |words: &str| {
                let description = wire(&keys[edge.from], &keys[edge.to], words);
                let count =
                    counts.entry(description.clone()).and_modify(|it| *it += 1).or_insert(0);
                left.remove(&*key(&description, *count))
            };
            // A loop is known by its words too, unless it runs through a zone.
            let is_worded = edge.from == edge.to && !edge.label.text.is_empty();
            let record = is_worded.then(|| take(&edge.label.text)).flatten().or_else(|| take(""));
            is_same &= record.is_some();
            *slot = record.and_then(|record| line(record, frames[edge.from]?, frames[edge.to]?));
        }
        left.retain(|_, record| Declaration::of(record).is_none_or(|it| it.role != Role::Title));
        let known = frames.iter().flatten().count();
        let lost = left.values().filter_map(|record| frame(record)).count();
        let change = if is_turned || 2 * known <= frames.len() + lost {
            Change::Large
        } else if is_same && left.is_empty() {
            Change::None
        } else {
            Change::Small
        };
        graph.earlier = Earlier { frames, lines, change };
    }
}

fn frame(record: &Drawn) -> Option<Rect> {
    Some((record.object.geometry.as_shape()?.frame() - Vec2::from(record.origin)).round())
}

/// A record has a connector's corners. Its bound ends are the nearest points of the two frames.
fn line(record: &Drawn, from: Rect, to: Rect) -> Option<Line> {
    let connector = record.object.geometry.as_connector().filter(|it| !it.text_beside)?;
    let place = |it: Point| (it - Vec2::from(record.origin)).round();
    let end = |end: &End, frame: Rect, Point { x, y }| match *end {
        End::Bound { .. } => {
            Point::new(x.max(frame.x0).min(frame.x1), y.max(frame.y0).min(frame.y1))
        }
        End::Free { x, y } => place(Point::new(x, y)),
    };
    let via: Vec<_> = connector.via.iter().map(|it| place((*it).into())).collect();
    let first = end(&connector.from, from, *via.first()?);
    let last = end(&connector.to, to, *via.last()?);
    let points = corners([&[first][..], &via, &[last]].concat());
    let mut path = BezPath::new();
    path.move_to(points[0]);
    points[1..].iter().for_each(|point| path.line_to(*point));
    let (text_at, _) = Commands(path).at(connector.text_at.unwrap_or(0.5));
    Some(Line { points, text_at })
}
