//! A graph as lists of nodes, edges and groups.

use inkgate_color::Color;
use inkgate_document::{Arrowheads, Dash, Form, Head, Paint};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::error::Result;
use crate::graph::{Edge, Graph};
use crate::{DiagramError, ErrorLocation, Label, Symbol, Tips};

/// A box.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NodeOutline {
    id: String,
    /// Its id if absent.
    #[serde(alias = "text")]
    label: Option<String>,
    shape: Option<NodeShape>,
    /// Under the label, as a rect has them.
    #[serde(default)]
    rows: Vec<String>,
    /// The id of the group that it lies in.
    group: Option<String>,
    /// Its fill.
    color: Option<Color>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
enum NodeShape {
    Rect,
    #[serde(alias = "stadium")]
    Pill,
    #[serde(alias = "circle")]
    Ellipse,
    Diamond,
    #[serde(alias = "database")]
    Cylinder,
    Hexagon,
    Person,
}

/// An arrow between nodes or groups.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct EdgeOutline {
    from: String,
    to: String,
    #[serde(alias = "text")]
    label: Option<String>,
    dash: Option<Dash>,
    arrowheads: Option<Arrowheads>,
    #[schemars(with = "Option<String>")]
    from_head: Option<Head>,
    #[schemars(with = "Option<String>")]
    to_head: Option<Head>,
    from_text: Option<String>,
    to_text: Option<String>,
}

/// A titled zone around nodes.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GroupOutline {
    id: String,
    /// Its id if absent.
    #[serde(alias = "text")]
    label: Option<String>,
    /// The ids of the nodes and groups in it.
    #[serde(default)]
    nodes: Vec<String>,
    /// Its fill.
    color: Option<Color>,
}

impl NodeShape {
    fn symbol(self) -> Symbol {
        match self {
            Self::Rect => Symbol::Box,
            Self::Pill => Symbol::Stadium,
            Self::Ellipse => Symbol::Circle,
            Self::Diamond => Symbol::Diamond,
            Self::Cylinder => Symbol::Form(Form::Cylinder),
            Self::Hexagon => Symbol::Form(Form::Hexagon),
            Self::Person => Symbol::Form(Form::Person),
        }
    }
}

pub(crate) fn graph(
    nodes: &[NodeOutline],
    edges: &[EdgeOutline],
    groups: &[GroupOutline],
) -> Result<Graph> {
    let mut graph = Graph::default();
    graph.is_from_lists = true;
    let has_rows = nodes.iter().any(|node| !node.rows.is_empty());
    let at = |path: String| move |error: DiagramError| error.at(ErrorLocation::Field(path));
    for (index, NodeOutline { id, label, shape, rows, color, .. }) in nodes.iter().enumerate() {
        let symbol = match shape.map_or(Symbol::Box, NodeShape::symbol) {
            Symbol::Box if has_rows => Symbol::Table,
            other => other,
        };
        declare(&mut graph, id, symbol, label.as_deref(), color.clone())
            .map_err(at(format!("/nodes/{index}")))?;
        let add = |row: &String| match symbol {
            Symbol::Table => graph.nodes[index].label.add_row(row),
            _ => Err(DiagramError::invalid("only a rect has rows")),
        };
        rows.iter().try_for_each(add).map_err(at(format!("/nodes/{index}/rows")))?;
    }
    for (index, GroupOutline { id, label, color, .. }) in groups.iter().enumerate() {
        declare(&mut graph, id, Symbol::Zone, label.as_deref(), color.clone())
            .map_err(at(format!("/groups/{index}")))?;
    }
    for (index, group) in groups.iter().enumerate() {
        for (place, member) in group.nodes.iter().enumerate() {
            join(&mut graph, &group.id, member)
                .map_err(at(format!("/groups/{index}/nodes/{place}")))?;
        }
    }
    for (index, node) in nodes.iter().enumerate() {
        if let Some(group) = &node.group {
            join(&mut graph, group, &node.id).map_err(at(format!("/nodes/{index}/group")))?;
        }
    }
    for (index, edge) in edges.iter().enumerate() {
        let from = find(&graph, &edge.from).map_err(at(format!("/edges/{index}/from")))?;
        let to = find(&graph, &edge.to).map_err(at(format!("/edges/{index}/to")))?;
        // An edge that names one head has no arrow at its other end, unless it asks for one.
        let usual = edge.from_head.map_or(Arrowheads::End, |_| Arrowheads::None);
        let [start, end] = Tips { at: edge.arrowheads.unwrap_or(usual), ..Tips::ARROW }.heads();
        let tips = Tips::new([edge.from_head.or(start), edge.to_head.or(end)]);
        let connected =
            Label::plain(edge.label.as_deref().unwrap_or_default()).and_then(|mut label| {
                label.look.dash = edge.dash;
                label.set_end(0, edge.from_text.as_deref().unwrap_or_default())?;
                label.set_end(1, edge.to_text.as_deref().unwrap_or_default())?;
                graph.connect(Edge::new(from, to, label, tips))
            });
        connected.map_err(at(format!("/edges/{index}")))?;
    }
    graph.checked()
}

fn declare(
    graph: &mut Graph,
    id: &str,
    symbol: Symbol,
    text: Option<&str>,
    fill: Option<Color>,
) -> Result<()> {
    if graph.find(id).is_some() {
        return Err(DiagramError::invalid(format_args!(
            "two nodes or groups have the id \"{id:.60}\""
        )));
    }
    let node = graph.node(id, symbol)?;
    graph.nodes[node].label = Label::plain(text.unwrap_or(id))?;
    graph.nodes[node].label.look.fill = fill.map(|fill| Paint(Some(fill)));
    Ok(())
}

fn find(graph: &Graph, id: &str) -> Result<usize> {
    graph.find(id).ok_or_else(|| {
        DiagramError::invalid(format_args!("no node or group has the id \"{id:.60}\""))
    })
}

fn join(graph: &mut Graph, group: &str, member: &str) -> Result<()> {
    // Naming a group on its nodes is enough to make it.
    let (zone, node) = (graph.node(group, Symbol::Zone)?, find(graph, member)?);
    if graph.nodes[zone].symbol != Symbol::Zone {
        return Err(DiagramError::invalid(format_args!("\"{group:.60}\" is a node, not a group")));
    }
    if graph.nodes[node].parent != Some(zone) && !graph.adopt(zone, node) {
        let cause = format_args!("\"{member:.60}\" is in another group, or holds this one");
        return Err(DiagramError::invalid(cause));
    }
    Ok(())
}
