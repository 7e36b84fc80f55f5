//! Where a graph's parts were when it was last drawn.

use kurbo::{Affine, Point, Rect};

use crate::graph::Graph;
use crate::{Plan, Wire};

/// Places are measured from the diagram's top left corner. A part that is new has none.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Earlier {
    /// Of each node.
    pub(crate) frames: Vec<Option<Rect>>,
    /// Of each edge, except for loops and invisible ones.
    pub(crate) lines: Vec<Option<Line>>,
    pub(crate) change: Change,
}

/// How a graph differs from the one that was drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Change {
    /// It has the same nodes and edges.
    None,
    Small,
    /// It is mostly another graph, or runs another way.
    #[default]
    Large,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Line {
    pub(crate) points: Vec<Point>,
    pub(crate) text_at: Point,
}

impl Earlier {
    /// What drawing `graph` as `plan` would leave behind.
    pub(crate) fn after(graph: &Graph, plan: &Plan) -> Self {
        let line = |wire: &Wire| {
            (!wire.text_beside).then(|| Line { points: wire.points.clone(), text_at: wire.text_at })
        };
        let mut wires = plan.wires.iter();
        let lines =
            graph.edges.iter().map(|edge| if edge.is_hidden { None } else { line(wires.next()?) });
        let frames = plan.blocks.iter().map(|block| Some(block.frame)).collect();
        Self { frames, lines: lines.collect(), change: Change::None }
    }

    pub(crate) fn frame(&self, node: usize) -> Option<Rect> {
        *self.frames.get(node)?
    }

    pub(crate) fn line(&self, edge: usize) -> Option<&Line> {
        self.lines.get(edge)?.as_ref()
    }

    pub(crate) fn transformed(&self, by: Affine) -> Self {
        let frames = self.frames.iter().map(|it| it.map(|it| by.transform_rect_bbox(it)));
        let lines = self.lines.iter().map(|it| it.as_ref().map(|it| it.transformed(by)));
        Self { frames: frames.collect(), lines: lines.collect(), change: self.change }
    }
}

impl Line {
    pub(crate) fn transformed(&self, by: Affine) -> Self {
        Self { points: self.points.iter().map(|it| by * *it).collect(), text_at: by * self.text_at }
    }
}
