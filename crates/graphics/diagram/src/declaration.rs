//! What a diagram says of one of its parts, apart from its words.
//!
//! Each object's record holds one, and the object holds the words. So the diagram can be read back
//! from whichever objects are left, as they are now.

use std::collections::BTreeMap;

use inkgate_document::{Declared, Drawn};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::graph::Graph;
use crate::mermaid::Kind;
use crate::sequence::Side;
use crate::{Direction, Symbol};

/// Between the ranks of a new diagram. Parts that are added later then leave the others' alone.
const RANK_GAP: u32 = 10;

/// It is stored with every object of a diagram, so defaults are left out.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Declaration {
    /// The diagram's id.
    pub(crate) diagram: String,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) kind: Kind,
    /// The diagram's direction.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) flow: Direction,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) role: Role,
    /// The author's id of a node, a zone or a participant.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) id: Option<String>,
    /// Its place among the diagram's statements.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) rank: Option<u32>,
    /// The place of the statement that ends it.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) until: Option<u32>,
    /// A node's zone, a participant's team, or the participant that it is a piece of.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) within: Option<Reference>,
    /// The two ends of a note, or of a line whose bindings do not say them.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) ends: Option<[Reference; 2]>,
    /// Unless the object's shape says it.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) symbol: Option<Symbol>,
    /// The look that its author chose.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) css: String,
    /// A zone's own direction.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) direction: Option<Direction>,
    /// How many rows an edge spans at least, if more than one.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) length: Option<usize>,
    /// The invisible edges from a node, which have no objects: each one's rank, end and length.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) hidden: Vec<(u32, Reference, usize)>,
}

/// What an object stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Role {
    /// A node, a zone, an edge, a participant or a message.
    #[default]
    Plain,
    Title,
    /// The box around some participants.
    Team(Reference),
    Lifeline,
    /// A participant's name at the end of its lifeline.
    Foot,
    Activation,
    /// An activation that the message before it starts.
    Activated,
    /// A message with which its receiver first appears.
    Creation,
    Note(Side),
    /// One branch of a loop or the like. The branches of one have the same `until`.
    Branch,
    /// The caption of the branch with the same rank.
    Heading,
}

/// Stands for another part's id, which may be words of an object that is hidden by now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Reference(u64);

impl Reference {
    /// Small enough for JavaScript to read exactly.
    pub(crate) fn to(id: &str) -> Self {
        Self(xxh3_64(id.as_bytes()) >> 16)
    }

    pub(crate) fn to_team(team: usize) -> Self {
        Self(team as u64)
    }
}

impl Declaration {
    pub(crate) fn new(role: Role, rank: Option<u32>) -> Self {
        Self { role, rank, ..Self::default() }
    }

    /// `None` for a record from before there were any.
    pub(crate) fn of(record: &Drawn) -> Option<Self> {
        record.declared.as_ref()?.read()
    }

    pub(crate) fn stored(&self) -> Option<Declared> {
        Declared::new(self)
    }

    /// Those of a graph's nodes, and of its edges.
    pub(crate) fn of_graph(Graph { nodes, edges, .. }: &Graph) -> [Vec<Self>; 2] {
        let to = |node: usize| Reference::to(&nodes[node].key);
        let declared = nodes.iter().zip(0..).map(|(node, rank)| Self {
            within: node.parent.map(to),
            direction: node.direction,
            ..Self::new(Role::Plain, Some(rank))
        });
        let (mut of_nodes, mut of_edges): (Vec<_>, _) = (declared.collect(), Vec::new());
        for (edge, rank) in edges.iter().zip(nodes.len() as u32..) {
            if edge.is_hidden {
                of_nodes[edge.from].hidden.push((rank, to(edge.to), edge.length));
            }
            of_edges.push(Self {
                ends: Some([edge.from, edge.to].map(to)),
                length: Some(edge.length).filter(|length| *length > 1),
                ..Self::new(Role::Plain, Some(rank))
            });
        }
        [of_nodes, of_edges]
    }

    fn ranks(&mut self) -> impl Iterator<Item = &mut u32> {
        let hidden = self.hidden.iter_mut().map(|(rank, ..)| rank);
        self.rank.iter_mut().chain(&mut self.until).chain(hidden)
    }
}

/// Gives the parts ranks in the order of those that they have, and as far as possible the ones
/// that they had `earlier`, so that a small change to a diagram is a small change to its file.
pub(crate) fn keep_ranks(
    declarations: &mut [Declaration],
    earlier: impl Iterator<Item = Option<Declaration>>,
) {
    let mut kept = BTreeMap::new();
    for (declaration, mut earlier) in declarations.iter_mut().zip(earlier) {
        let mut earlier = earlier.iter_mut().flat_map(Declaration::ranks);
        for rank in declaration.ranks() {
            let old = earlier.next().map_or(0, |rank| *rank);
            kept.entry(*rank).and_modify(|kept| *kept = old.max(*kept)).or_insert(old);
        }
    }
    let (highest, mut last) = (kept.values().copied().max().unwrap_or(0), 0_u32);
    for rank in kept.values_mut() {
        if *rank <= last {
            *rank = last.saturating_add(if last < highest { 1 } else { RANK_GAP });
        }
        last = *rank;
    }
    declarations.iter_mut().flat_map(Declaration::ranks).for_each(|rank| *rank = kept[rank]);
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
