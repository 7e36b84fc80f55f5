//! Drawing a diagram again from Mermaid that may have been read back from the board.
//!
//! Such Mermaid names what was joined to the diagram, which must not be drawn a second time. It
//! may also have other ids and another order than the text first had, which must move nothing.

use std::hash::Hash;

use inkgate_document::{Id, Object};
use rustc_hash::FxHashMap;

use super::graph::{self, Read, key_of};
use super::{Present, words};
use crate::graph::{Edge, Graph};
use crate::mermaid::{self, Kind};
use crate::{Body, Diagram};

/// An object that a diagram's text names, and that the diagram did not draw. It stays its maker's:
/// the diagram neither moves nor deletes it.
#[derive(Clone, Debug)]
pub struct Addition {
    /// The object.
    pub id: Id,
    /// Its id in the text, unless it is a connector.
    pub key: Option<String>,
    /// What the text calls it, if that is new.
    pub text: Option<String>,
}

impl Diagram {
    /// Prepares this diagram to take the place of `present`, and returns the additions in it.
    pub fn succeed(&mut self, present: &Present<'_>) -> Vec<Addition> {
        let (Body::Graph(graph), (kind, flow)) = (&mut self.body, present.header()) else {
            return Vec::new();
        };
        let Some(old) = (kind != Kind::Sequence).then(|| graph::read(present, flow)).flatten()
        else {
            return Vec::new();
        };
        let written = mermaid::write_graph(&old.graph, kind);
        graph.rename(&written.aliases);
        if let (Some(mut written), reversed) = (written.read(), &written.reversed) {
            restore_ways(graph, &mut written, reversed);
            if !graph.is_from_lists && (kind == Kind::Mindmap || old.graph.has_notation()) {
                restore_unsaid(graph, &written, &old.graph);
            }
            restore_order(graph, &written, &old.graph);
        }
        let mut additions = take_connectors(graph, &old);
        additions.extend(take_shapes(graph, present));
        additions
    }
}

/// Takes out each edge that an added connector stands for.
fn take_connectors(graph: &mut Graph, Read { graph: old, added }: &Read<'_>) -> Vec<Addition> {
    let mut spare = FxHashMap::<_, Vec<usize>>::default();
    for (index, edge) in graph.edges.iter().enumerate().filter(|(_, edge)| !edge.is_hidden) {
        spare.entry(graph.ends(edge)).or_default().push(index);
    }
    let mut take = |edge: &Edge, fits: &dyn Fn(&str) -> bool| {
        let candidates = spare.get_mut(&old.ends(edge))?;
        let found = candidates.iter().position(|it| fits(&graph.edges[*it].label.text))?;
        Some(candidates.remove(found))
    };
    let (own, more) = old.edges.split_at(old.edges.len() - added.len());
    let own = own.iter().filter(|edge| !edge.is_hidden).map(|edge| (edge, None));
    let mut left: Vec<_> = own.chain(more.iter().zip(added.iter().map(Some))).collect();
    let (mut additions, mut is_taken) = (Vec::new(), vec![false; graph.edges.len()]);
    for is_exact in [true, false] {
        left.retain(|(edge, connector)| {
            let had = &edge.label.text;
            // Other words are another connector: the person's are never overwritten by a guess.
            let is_open = connector.is_none() || had.is_empty();
            let found =
                take(edge, &|text| text == had || (!is_exact && (is_open || text.is_empty())));
            if let Some((index, connector)) = found.zip(*connector) {
                let text =
                    Some(&graph.edges[index].label.text).filter(|it| !it.is_empty() && *it != had);
                additions.push(Addition {
                    id: connector.id.clone(),
                    key: None,
                    text: text.cloned(),
                });
                is_taken[index] = true;
            }
            found.is_none()
        });
    }
    let mut is_taken = is_taken.into_iter();
    graph.edges.retain(|_| is_taken.next() == Some(false));
    additions
}

/// Finds the nodes that are added shapes, and takes out those that no edge needs.
fn take_shapes(graph: &mut Graph, present: &Present<'_>) -> Vec<Addition> {
    let named = |&(_, shape): &(usize, &Object)| {
        let key = key_of(shape);
        let node = graph.find(&key)?;
        let text =
            Some(&graph.nodes[node].label.text).filter(|it| **it != key && **it != words(shape));
        Some((node, Addition { id: shape.id.clone(), text: text.cloned(), key: Some(key) }))
    };
    let mut found: Vec<_> = present.others.shapes.values().filter_map(named).collect();
    found.sort_by_key(|(node, _)| *node);
    let mut is_kept = vec![true; graph.nodes.len()];
    found.iter().for_each(|(node, _)| is_kept[*node] = false);
    let ends = graph.edges.iter().flat_map(|edge| [edge.from, edge.to]);
    ends.chain(graph.nodes.iter().filter_map(|node| node.parent)).for_each(|it| is_kept[it] = true);
    let kept: Vec<_> = (0..is_kept.len()).filter(|node| is_kept[*node]).collect();
    if !kept.is_empty() {
        graph.keep_nodes(&kept);
    }
    found.into_iter().map(|(_, addition)| addition).collect()
}

/// Turns back the edges that were `reversed` to be `written`, there and where `graph` still has them.
fn restore_ways(graph: &mut Graph, written: &mut Graph, reversed: &[usize]) {
    let places: FxHashMap<_, _> = edge_names(graph).into_iter().zip(0_usize..).collect();
    // Text that has such edges of its own is not what was written.
    let is_written = !graph.is_from_lists && !graph.edges.iter().any(Edge::points_back);
    let names = edge_names(written);
    for (index, name) in reversed.iter().filter_map(|it| Some((*it, names.get(*it)?))) {
        written.edges[index].reverse();
        if let Some(&place) = places.get(name).filter(|_| is_written) {
            graph.edges[place].reverse();
        }
    }
}

/// Mermaid cannot say all that rows and the ends of lines can. What is still as it was `written`
/// gets its `old` value back.
fn restore_unsaid(graph: &mut Graph, written: &Graph, old: &Graph) {
    macro_rules! restore {
        ($new:ident, $written:ident, $old:ident: $($($field:ident).+),+) => {$(
            if $new.$($field).+ == $written.$($field).+ {
                $new.$($field).+.clone_from(&$old.$($field).+);
            }
        )+};
    }
    for new in &mut graph.nodes {
        if let [Some(written), Some(old)] =
            [written, old].map(|it| Some(&it.nodes[it.find(&new.key)?]))
        {
            // Rows that a flowchart has as lines of the text are rows only while that is unchanged.
            if written.label.rows.is_empty()
                && !old.label.rows.is_empty()
                && new.label.text != written.label.text
            {
                continue;
            }
            restore!(new, written, old: symbol, label.text, label.rows, label.look);
        }
    }
    let [written, old] =
        [written, old].map(|it| FxHashMap::from_iter(edge_names(it).into_iter().zip(&it.edges)));
    let pairs =
        edge_names(graph).into_iter().map(|name| Some((*written.get(&name)?, *old.get(&name)?)));
    for (pair, new) in Vec::from_iter(pairs).into_iter().zip(&mut graph.edges) {
        let Some((written, old)) = pair else { continue };
        if written.label.ends == old.label.ends || new.label.text == written.label.text {
            restore!(new, written, old: label.text, label.ends);
        }
        restore!(new, written, old: tips, label.look);
    }
}

/// Each edge's ends, and how many edges before it have the same.
fn edge_names(graph: &Graph) -> Vec<([String; 2], usize)> {
    let mut counts = FxHashMap::default();
    let name = |edge| {
        let ends = graph.ends(edge);
        (ends.map(str::to_owned), *counts.entry(ends).and_modify(|it| *it += 1).or_insert(0))
    };
    graph.edges.iter().map(name).collect()
}

/// The layout goes by the order of nodes and edges. What is in the order that it was `written` in
/// gets the `old` one back.
fn restore_order(graph: &mut Graph, written: &Graph, old: &Graph) {
    let graphs = [&*graph, written, old];
    let nodes = restored(graphs.map(|it| it.nodes.iter().map(|node| &node.key).collect()));
    let edges = restored(graphs.map(edge_names));
    graph.edges = edges.into_iter().map(|index| graph.edges[index].clone()).collect();
    graph.keep_nodes(&nodes);
}

/// The indices of the `new` items, in the order to use. Those that are not old keep their places.
fn restored<Key: Eq + Hash>([new, written, old]: [Vec<Key>; 3]) -> Vec<usize> {
    let [written, old] = [written, old].map(|keys| FxHashMap::from_iter(keys.into_iter().zip(0..)));
    let places = |(index, key)| Some((index, *written.get(key)?, *old.get(key)?));
    let mut known: Vec<(usize, usize, usize)> = new.iter().enumerate().filter_map(places).collect();
    let mut order: Vec<_> = (0..new.len()).collect();
    if known.is_sorted_by_key(|(_, written, _)| written) {
        let slots: Vec<_> = known.iter().map(|(index, ..)| *index).collect();
        known.sort_by_key(|(.., old)| *old);
        slots.into_iter().zip(known).for_each(|(slot, (index, ..))| order[slot] = index);
    }
    order
}
