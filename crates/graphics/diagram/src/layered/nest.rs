//! A zone whose border no edge crosses is laid out on its own, in its own direction if it has one,
//! and then stands among the rest as one block.

use kurbo::{Point, Rect, Size, Vec2};
use rustc_hash::FxHashMap;

use super::problem::{Keeping, Kind, Link, Part, Problem, Solution};
use super::{padding_under, solve};
use crate::declaration::Declaration;
use crate::error::Result;
use crate::graph::{Edge, Graph, Node};
use crate::pace::Pace;
use crate::plan::{centred, half};
use crate::{Block, Direction, Key, Label, Medium, Packing, Plan, Spacing, Symbol, Wire};

/// The nodes and edges of one layout: the whole graph's, or a packed zone's.
#[derive(Clone, Default)]
struct Stage {
    nodes: Vec<usize>,
    edges: Vec<usize>,
}

#[derive(Clone)]
pub(super) struct Nest {
    pub(super) graph: Graph,
    spacing: Spacing,
    /// Of each node.
    sizes: Vec<Size>,
    kinds: Vec<Kind>,
    ports: Vec<(Size, bool)>,
    /// Of each edge.
    captions: Vec<Option<Size>>,
}

fn kinds(graph: &Graph) -> Vec<Kind> {
    let kind = |symbol: Symbol| match symbol {
        Symbol::Zone => Kind::Packed,
        Symbol::Diamond | Symbol::Circle => Kind::Pointed,
        _ if symbol.is_dot() => Kind::Dot,
        _ => Kind::Flat,
    };
    let mut kinds: Vec<_> = graph.nodes.iter().map(|node| kind(node.symbol)).collect();
    for (end, other) in
        graph.edges.iter().flat_map(|edge| [(edge.from, edge.to), (edge.to, edge.from)])
    {
        let crossed = graph
            .lineage(end)
            .skip(1)
            .take_while(|zone| *zone == other || !graph.lies_in(other, *zone));
        crossed.for_each(|zone| kinds[zone] = Kind::Open);
    }
    // Beside open zones, a packed one would stretch one of their rows to its own height.
    if kinds.contains(&Kind::Open) {
        let mut is_free = vec![true; kinds.len()];
        graph.edges.iter().for_each(|edge| (is_free[edge.from], is_free[edge.to]) = (false, false));
        for zone in graph.nodes.iter().filter_map(|node| node.parent).filter(|zone| is_free[*zone])
        {
            if graph.nodes[zone].direction.is_none_or(|own| own == graph.direction) {
                kinds[zone] = Kind::Open;
            }
        }
    }
    kinds
}

impl Nest {
    pub(super) fn measure(graph: Graph, medium: &dyn Medium) -> Self {
        let sizes = graph.nodes.iter().map(|node| medium.block(node.symbol, &node.label)).collect();
        let caption = |edge: &Edge| medium.caption(&edge.label, edge.from == edge.to);
        let captions = graph
            .edges
            .iter()
            .map(|edge| (!edge.label.text.is_empty()).then(|| caption(edge)))
            .collect();
        let (mut spacing, mut ports) =
            (medium.spacing(), vec![(Size::ZERO, false); graph.nodes.len()]);
        let has_turned_zone = graph.nodes.iter().any(|node| node.direction.is_some());
        for Edge { from, to, label, tips, .. } in &graph.edges {
            for (end, node) in [*from, *to].into_iter().enumerate() {
                let room = medium.end(label, end, tips.heads()[end]);
                let (gap, has_labels) = &mut ports[node];
                (*gap, *has_labels) =
                    (gap.max(room.beside), *has_labels || !label.ends[end].is_empty());
                // Only lines that run with the flow have room for a label, and need it.
                let (along, whole) = (graph.direction.axis(), room.along);
                let across = medium.end(&Label::default(), end, tips.heads()[end]).along;
                let room = across.max(along.pack_size(whole.get_coord(along), 0.0));
                let room = if has_turned_zone { room.max(whole) } else { room };
                spacing.clearance = spacing.clearance.max(room);
                spacing.row = spacing.row.max(2.0 * room);
            }
        }
        Self { kinds: kinds(&graph), graph, spacing, sizes, ports, captions }
    }

    pub(super) async fn plan(mut self, keeping: Option<Keeping>, pace: &mut Pace) -> Result<Plan> {
        let count = self.graph.nodes.len();
        let mut outside_in: Vec<_> = (0..count).collect();
        outside_in.sort_by_cached_key(|node| self.graph.lineage(*node).count());
        // The last stage is the whole graph's.
        let mut stages = vec![Stage::default(); count + 1];
        let stage_of =
            |node| self.graph.lineage(node).skip(1).find(|it| self.kinds[*it] == Kind::Packed);
        outside_in
            .iter()
            .for_each(|node| stages[stage_of(*node).unwrap_or(count)].nodes.push(*node));
        for (index, edge) in self.graph.edges.iter().enumerate() {
            stages[stage_of(edge.from).unwrap_or(count)].edges.push(index);
        }
        let mut solved = Vec::new();
        for zone in outside_in.iter().rev().copied().chain([count]) {
            let stage = std::mem::take(&mut stages[zone]);
            if self.kinds.get(zone).is_none_or(|kind| *kind == Kind::Packed) {
                let problem = self.problem(zone, &stage, keeping);
                let solution =
                    if stage.nodes.is_empty() { None } else { Some(solve(&problem, pace).await?) };
                let (padding, inside) = (
                    self.spacing.padding,
                    solution.as_ref().map_or(Size::ZERO, |it| it.bounds.size()),
                );
                let mut drop = 0.0;
                if let Some(size) = self.sizes.get_mut(zone) {
                    let top = padding_under(*size, padding.height);
                    *size = size.max(inside + Size::new(2.0 * padding.width, top + padding.height));
                    drop = half(top - padding.height);
                    // What it holds has kept its place only if the zone comes to lie around that.
                    if let Some((solution, _)) = solution.as_ref().zip(problem.keeping) {
                        let middle = solution.bounds.center().floor() - Vec2::new(0.0, drop);
                        self.graph.earlier.frames[zone] = Some(centred(middle, *size));
                    }
                }
                solved.extend(solution.map(|solution| (zone, drop, stage, solution)));
            }
        }
        Ok(self.assemble(solved, keeping))
    }

    fn problem(&self, zone: usize, stage: &Stage, keeping: Option<Keeping>) -> Problem {
        let zones =
            (zone < self.kinds.len()).then(|| self.graph.lineage(zone)).into_iter().flatten();
        let own = zones
            .clone()
            .filter(|zone| self.kinds[*zone] == Kind::Packed)
            .find_map(|zone| self.graph.nodes[zone].direction);
        let direction = own.unwrap_or(self.graph.direction);
        let places: FxHashMap<_, _> = stage.nodes.iter().zip(0..).collect();
        let (earlier, upright) = (&self.graph.earlier, direction.to_page().inverse());
        let keeping = keeping.filter(|_| stage.nodes.iter().any(|it| earlier.frame(*it).is_some()));
        let part = |&node: &usize| Part {
            kind: self.kinds[node],
            size: self.size(node, direction),
            ports: self.ports[node].0,
            has_end_labels: self.ports[node].1,
            earlier: earlier.frame(node).map(|it| upright.transform_rect_bbox(it)),
            zone: self.graph.nodes[node].parent.and_then(|parent| places.get(&parent).copied()),
        };
        let link = |&index: &usize| {
            let edge = &self.graph.edges[index];
            Link {
                ends: [edge.from, edge.to].map(|end| places[&end]),
                caption: self.captions[index],
                length: edge.length,
                earlier: earlier.line(index).map(|it| it.transformed(upright)),
            }
        };
        let (parts, links) =
            (stage.nodes.iter().map(part).collect(), stage.edges.iter().map(link).collect());
        let borders = 2.0 * self.spacing.padding.width * zones.count() as f64;
        let packing = (self.graph.packing)
            .map(|it| Packing { width: it.width - borders, row_width: it.row_width - borders });
        Problem { direction, spacing: self.spacing, parts, links, keeping, packing }
    }

    /// A bar lies across the flow.
    fn size(&self, node: usize, direction: Direction) -> Size {
        let (size, along) = (self.sizes[node], direction.axis());
        match self.graph.nodes[node].symbol {
            Symbol::Bar => {
                along.pack_size(size.min_side(), 4.0 * self.spacing.line.get_coord(along.cross()))
            }
            _ => size,
        }
    }

    /// Moves each stage into its zone, from the outside in.
    fn assemble(
        self,
        solved: Vec<(usize, f64, Stage, Solution)>,
        keeping: Option<Keeping>,
    ) -> Plan {
        let [of_nodes, of_edges] = Declaration::of_graph(&self.graph);
        let Graph { nodes, edges, direction: flow, .. } = self.graph;
        let block = |(node, declaration): (Node, _)| Block {
            zone: node.parent,
            ..Block::new(Key::Given(node.key), node.symbol, node.label, Rect::ZERO, declaration)
        };
        let blocks = nodes.into_iter().zip(of_nodes).map(block).collect();
        let mut plan = Plan { blocks, flow, ..Plan::default() };
        let mut wires = vec![None; edges.len()];
        let bounds = solved.last().map_or(Rect::ZERO, |(.., solution)| solution.bounds);
        for (zone, drop, stage, solution) in solved.into_iter().rev() {
            let shift = plan.blocks.get(zone).map_or(Vec2::ZERO, |zone| {
                let middle = zone.frame.center().floor() + Vec2::new(0.0, drop);
                centred(middle, solution.bounds.size()).origin() - solution.bounds.origin()
            });
            for ((node, frame), align) in
                stage.nodes.iter().zip(solution.frames).zip(solution.aligns)
            {
                let block = &mut plan.blocks[*node];
                (block.frame, block.align) = (frame + shift, align);
            }
            for (index, route) in stage.edges.into_iter().zip(solution.routes) {
                let edge = &edges[index];
                wires[index] = (!edge.is_hidden).then(|| Wire {
                    ends: [edge.from, edge.to],
                    points: route.points.into_iter().map(|point| point + shift).collect(),
                    label: edge.label.clone(),
                    text_at: route.text_at + shift,
                    text_beside: route.text_beside,
                    tips: edge.tips,
                    declaration: of_edges[index].clone(),
                });
            }
        }
        plan.wires = wires.into_iter().flatten().collect();
        plan.frame(if keeping.is_some() { bounds.union_pt(Point::ZERO) } else { bounds });
        plan
    }
}
