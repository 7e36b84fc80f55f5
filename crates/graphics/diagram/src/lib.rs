//! Mermaid and plain graphs, laid out with no coordinates given.
//!
//! A [`Diagram`] is read, then measured for a [`Medium`] and laid out as a [`Plan`]. The same
//! layout so serves pixels and cells. [`Plan::draw`] turns a plan into ordinary objects, and
//! [`Present`] reads those back as Mermaid.

pub mod limits;

mod cards;
mod chart;
mod declaration;
mod earlier;
mod error;
mod graph;
mod layered;
mod look;
mod mermaid;
mod objects;
mod outline;
mod pace;
mod plan;
mod present;
mod sequence;
mod timeline;
mod tree;

pub use cards::{Card, CardColors, CardGraph, CardLink};
pub use chart::{Chart, ChartBody, ChartRenderer, ChartRequest, ChartSource, RenderedChart};
pub use error::{DiagramError, ErrorLocation};
pub use graph::{Direction, Packing};
pub use look::{Label, Look, Symbol, Tips};
pub use mermaid::is_mermaid;
pub use objects::{
    DiagramId, Drawing, FreePlace, Member, Pixels, Site, Stamp, id_of_file, records_of_copies,
};
pub use outline::{EdgeOutline, GroupOutline, NodeOutline};
pub use pace::Work;
pub use plan::{Block, EndRoom, Key, Medium, Plan, Spacing, Wire};
pub use present::{Addition, LeftOut, MermaidExport, Present};

use graph::Graph;
use kurbo::Size;
use mermaid::Kind;
use sequence::Sequence;
use tree::Forest;

/// A valid diagram that has no places yet.
#[derive(Clone, Debug)]
pub struct Diagram {
    title: Option<Label>,
    kind: Kind,
    body: Body,
}

#[derive(Clone, Debug)]
enum Body {
    Graph(Graph),
    Sequence(Sequence),
}

impl Diagram {
    /// Reads a flowchart, a mindmap, or a sequence, state, class or ER diagram.
    pub fn from_mermaid(text: &str) -> Result<Self, DiagramError> {
        mermaid::read(text)
    }

    /// Checks lists of nodes, edges and groups.
    pub fn from_outline(
        nodes: &[NodeOutline],
        edges: &[EdgeOutline],
        groups: &[GroupOutline],
    ) -> Result<Self, DiagramError> {
        let body = Body::Graph(outline::graph(nodes, edges, groups)?);
        Ok(Self { title: None, kind: Kind::Flowchart, body })
    }

    /// Overrides the direction of a graph. A sequence always runs down.
    pub fn turn(&mut self, direction: Direction) {
        if let Body::Graph(graph) = &mut self.body {
            graph.direction = direction;
        }
    }

    /// Makes a graph, and each of its zones, flow down if it flows sideways. Says whether any did.
    pub fn turn_upright(&mut self) -> bool {
        let Body::Graph(graph) = &mut self.body else { return false };
        let zones = graph.nodes.iter_mut().filter_map(|node| node.direction.as_mut());
        let mut has_turned = false;
        for direction in zones.chain([&mut graph.direction]) {
            if matches!(direction, Direction::Left | Direction::Right) {
                (*direction, has_turned) = (Direction::Down, true);
            }
        }
        has_turned
    }

    /// Turns a graph upright and keeps it narrow. A sequence stays as it is.
    pub fn pack(&mut self, packing: Packing) {
        self.turn_upright();
        if let Body::Graph(graph) = &mut self.body {
            graph.packing = Some(packing);
        }
    }

    /// How many nodes, edges, participants and messages it has.
    pub fn parts(&self) -> usize {
        match &self.body {
            Body::Graph(graph) => graph.nodes.len() + graph.edges.len(),
            Body::Sequence(sequence) => sequence.participants.len() + sequence.events.len(),
        }
    }

    /// Measures the diagram now, and returns the work of laying it out.
    pub fn lay_out(self, medium: &dyn Medium) -> Work<Result<Plan, DiagramError>> {
        let title = self.title.filter(|title| !title.text.is_empty()).map(|mut title| {
            (title.look.bold, title.look.font_size) = (Some(true), Some(20.0));
            (medium.block(Symbol::Text, &title), title)
        });
        let gap = medium.spacing().padding.height;
        let head = title.as_ref().map_or(Size::ZERO, |(size, _)| *size + Size::new(0.0, gap));
        let headed = move |mut plan: Plan| {
            plan.kind = self.kind;
            if let Some((size, title)) = title {
                plan.head(title, size, gap);
            }
            plan
        };
        match self.body {
            Body::Graph(graph) => {
                if let Some(forest) = (self.kind == Kind::Mindmap && graph.packing.is_none())
                    .then(|| Forest::of(&graph))
                    .flatten()
                {
                    return Work::new(std::future::ready(Ok(headed(
                        forest.lay_out(graph, medium),
                    ))));
                }
                let layout = layered::lay_out(graph, head, medium);
                Work::new(async { layout.await.map(headed) })
            }
            Body::Sequence(sequence) => {
                Work::new(std::future::ready(Ok(headed(timeline::lay_out(&sequence, medium)))))
            }
        }
    }
}
