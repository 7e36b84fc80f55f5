//! Nodes, the zones that they lie in, and the edges between them.

use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::earlier::Earlier;
use crate::error::Result;
use crate::{DiagramError, Label, Symbol, Tips, limits};

/// The way that edges run.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[schemars(inline)]
#[expect(missing_docs, reason = "docs here would turn the schema from a list into a union")]
pub enum Direction {
    #[default]
    #[serde(rename = "TB", alias = "TD", alias = "down")]
    Down,
    #[serde(rename = "LR", alias = "right")]
    Right,
    #[serde(rename = "BT", alias = "up")]
    Up,
    #[serde(rename = "RL", alias = "left")]
    Left,
}

/// How a graph that flows down or up is kept narrow, at the cost of longer lines with more bends.
#[derive(Clone, Copy, Debug)]
pub struct Packing {
    /// Lines bend, and blocks stand out of line, before the whole gets wider than this.
    pub width: f64,
    /// The blocks of one row that take more than this wrap to further rows. If it is less than
    /// `width`, zones and unconnected pieces also go one under the other.
    pub row_width: f64,
}

/// A node, or a zone if that is its symbol.
#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub(crate) key: String,
    pub(crate) label: Label,
    pub(crate) symbol: Symbol,
    /// The zone that it lies in.
    pub(crate) parent: Option<usize>,
    /// A zone's own direction.
    pub(crate) direction: Option<Direction>,
}

#[derive(Clone, Debug)]
pub(crate) struct Edge {
    pub(crate) from: usize,
    pub(crate) to: usize,
    pub(crate) label: Label,
    pub(crate) tips: Tips,
    /// How many rows it spans at least.
    pub(crate) length: usize,
    /// It shapes the layout, and is not drawn.
    pub(crate) is_hidden: bool,
}

impl Edge {
    pub(crate) fn new(from: usize, to: usize, label: Label, tips: Tips) -> Self {
        Self { from, to, label, tips, length: 1, is_hidden: false }
    }

    /// Whether its only head is at its start.
    pub(crate) fn points_back(&self) -> bool {
        matches!(self.tips.heads(), [Some(_), None])
    }

    /// Makes it run the other way, and look the same.
    pub(crate) fn reverse(&mut self) {
        let [from, to] = self.tips.heads();
        (self.from, self.to, self.tips) = (self.to, self.from, Tips::new([to, from]));
        self.label.ends.reverse();
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Graph {
    pub(crate) direction: Direction,
    pub(crate) nodes: Vec<Node>,
    pub(crate) edges: Vec<Edge>,
    pub(crate) earlier: Earlier,
    /// Whether it came as lists, which can say more than Mermaid.
    pub(crate) is_from_lists: bool,
    pub(crate) packing: Option<Packing>,
    by_key: FxHashMap<String, usize>,
    /// One label of Mermaid can be on thousands of edges.
    edge_label_bytes: usize,
}

impl Graph {
    pub(crate) fn find(&self, key: &str) -> Option<usize> {
        self.by_key.get(key).copied()
    }

    /// The node with this key. A new one is a `symbol` that shows its key.
    pub(crate) fn node(&mut self, key: &str, symbol: Symbol) -> Result<usize> {
        if let Some(index) = self.find(key) {
            return Ok(index);
        }
        let index = self.nodes.len();
        DiagramError::check(index + 1, limits::NODES, "nodes and groups")?;
        let label = Label::plain(key)?;
        self.nodes.push(Node { key: key.to_owned(), label, symbol, parent: None, direction: None });
        self.by_key.insert(key.to_owned(), index);
        Ok(index)
    }

    pub(crate) fn connect(&mut self, edge: Edge) -> Result<()> {
        self.edge_label_bytes += edge.label.text.len();
        DiagramError::check(
            self.edge_label_bytes,
            limits::SOURCE_BYTES,
            "bytes in the labels of its edges",
        )?;
        self.edges.push(edge);
        DiagramError::check(self.edges.len(), limits::EDGES, "edges")
    }

    /// Puts a node in a zone, unless it has one or would then lie inside itself.
    pub(crate) fn adopt(&mut self, zone: usize, node: usize) -> bool {
        let is_free = self.nodes[node].parent.is_none() && !self.lies_in(zone, node);
        if is_free {
            self.nodes[node].parent = Some(zone);
        }
        is_free
    }

    /// The node itself, then each zone around it, from the inside out.
    pub(crate) fn lineage(&self, node: usize) -> impl Iterator<Item = usize> + Clone {
        std::iter::successors(Some(node), |node| self.nodes[*node].parent)
    }

    /// Whether `node` is `zone` or anywhere inside it.
    pub(crate) fn lies_in(&self, node: usize, zone: usize) -> bool {
        self.lineage(node).any(|around| around == zone)
    }

    /// Whether it has anything of class and ER diagrams: rows, their heads, or labels at an end.
    pub(crate) fn has_notation(&self) -> bool {
        self.nodes.iter().any(|node| node.symbol == Symbol::Table)
            || self.edges.iter().any(|Edge { label, tips, .. }| {
                tips.start.is_some() || tips.head.is_notation() || label.ends != [""; 2]
            })
    }

    /// The ids at an edge's two ends.
    pub(crate) fn ends(&self, edge: &Edge) -> [&str; 2] {
        [edge.from, edge.to].map(|end| &*self.nodes[end].key)
    }

    /// Gives each node that has the first id of a pair the second, unless two would then share one.
    pub(crate) fn rename(&mut self, pairs: &[(String, String)]) {
        let mut keys: Vec<_> = self.nodes.iter().map(|node| &node.key).collect();
        for (node, key) in pairs.iter().filter_map(|(old, new)| Some((self.find(old)?, new))) {
            keys[node] = key;
        }
        let by_key: FxHashMap<_, _> = keys.into_iter().cloned().zip(0..).collect();
        if by_key.len() == self.nodes.len() {
            by_key
                .iter()
                .for_each(|(key, node): (_, &usize)| self.nodes[*node].key.clone_from(key));
            self.by_key = by_key;
        }
    }

    /// Keeps these nodes, in this order. They must include each zone in use and each edge's ends.
    pub(crate) fn keep_nodes(&mut self, kept: &[usize]) {
        let mut places = vec![0; self.nodes.len()];
        kept.iter().enumerate().for_each(|(place, node)| places[*node] = place);
        let moved = |node: &Node| Node { parent: node.parent.map(|it| places[it]), ..node.clone() };
        self.nodes = kept.iter().map(|node| moved(&self.nodes[*node])).collect();
        self.by_key = self.nodes.iter().map(|node| node.key.clone()).zip(0..).collect();
        for edge in &mut self.edges {
            (edge.from, edge.to) = (places[edge.from], places[edge.to]);
        }
    }

    /// The graph, if it is fit to be laid out.
    pub(crate) fn checked(self) -> Result<Self> {
        if self.nodes.is_empty() {
            return Err(DiagramError::invalid("the diagram has no nodes"));
        }
        for node in 0..self.nodes.len() {
            let depth = self.lineage(node).skip(1).take(limits::DEPTH + 1).count();
            DiagramError::check(depth, limits::DEPTH, "groups inside one another")?;
        }
        Ok(self)
    }
}
