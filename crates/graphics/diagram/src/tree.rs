//! Lays a mindmap out: its root in the middle, and its branches to the right and the left.

use kurbo::{Point, Rect, Size, Vec2};

use crate::declaration::Declaration;
use crate::graph::Graph;
use crate::plan::{corners, half};
use crate::{Block, Direction, Key, Medium, Plan, Spacing, Symbol, Wire};

/// A root with fewer branches than this has them all on its right.
const LEAST_FOR_BOTH_SIDES: usize = 3;

/// The nodes of a graph that is made of trees.
pub(crate) struct Forest {
    pub(crate) roots: Vec<usize>,
    /// Of each node, in the order of the edges.
    pub(crate) children: Vec<Vec<usize>>,
    /// Every node, each after its parent.
    order: Vec<usize>,
}

/// A node with all that hangs from it on one side.
#[derive(Clone, Default)]
struct Branch {
    height: f64,
    /// From its top to the middle of its node.
    middle: f64,
    /// From the middle of its parent to that of its node.
    drop: f64,
}

impl Forest {
    /// `None` if a node has two parents or is its own ancestor, or if there are zones or words on
    /// lines, which a tree has no room for.
    pub(crate) fn of(Graph { nodes, edges, .. }: &Graph) -> Option<Self> {
        let (mut children, mut has_parent) =
            (vec![Vec::new(); nodes.len()], vec![false; nodes.len()]);
        for edge in edges {
            let has_words =
                edge.label.ends.iter().chain([&edge.label.text]).any(|it| !it.is_empty());
            if has_words || std::mem::replace(&mut has_parent[edge.to], true) {
                return None;
            }
            children[edge.from].push(edge.to);
        }
        let roots: Vec<_> = (0..nodes.len()).filter(|node| !has_parent[*node]).collect();
        let (mut order, mut next) = (roots.clone(), 0);
        while let Some(&node) = order.get(next) {
            order.extend(&children[node]);
            next += 1;
        }
        let has_zones = nodes.iter().any(|node| node.symbol == Symbol::Zone);
        (order.len() == nodes.len() && !has_zones).then_some(Self { roots, children, order })
    }

    pub(crate) fn lay_out(&self, graph: Graph, medium: &dyn Medium) -> Plan {
        let spacing = medium.spacing();
        let sizes: Vec<_> =
            graph.nodes.iter().map(|it| medium.block(it.symbol, &it.label)).collect();
        let mut branches = vec![Branch::default(); sizes.len()];
        for &node in self.order.iter().rev() {
            branches[node] = stack(sizes[node], &self.children[node], &mut branches, spacing);
        }
        let (mut frames, mut is_left) = (vec![Rect::ZERO; sizes.len()], vec![false; sizes.len()]);
        let mut top = 0.0;
        for &root in &self.roots {
            let sides = self.sides(root, &graph, &branches);
            sides[0].iter().for_each(|child| is_left[*child] = true);
            let [left, right] = sides.map(|side| stack(sizes[root], &side, &mut branches, spacing));
            let middle = top + left.middle.max(right.middle);
            frames[root] =
                Rect::from_origin_size((0.0, middle - half(sizes[root].height)), sizes[root]);
            top = middle
                + (left.height - left.middle).max(right.height - right.middle)
                + spacing.row.height;
        }
        for &parent in &self.order {
            for &child in &self.children[parent] {
                is_left[child] |= is_left[parent];
                let (frame, size) = (frames[parent], sizes[child]);
                let x = match is_left[child] {
                    true => frame.x0 - spacing.row.width - size.width,
                    false => frame.x1 + spacing.row.width,
                };
                let y = side(frame, false).y + branches[child].drop - half(size.height);
                frames[child] = Rect::from_origin_size((x, y), size);
            }
        }
        plan(graph, &frames, &is_left)
    }

    /// The branches on a root's left, and on its right. Each stays on the side that it was on.
    fn sides(&self, root: usize, graph: &Graph, branches: &[Branch]) -> [Vec<usize>; 2] {
        let children = &self.children[root];
        let total: f64 = children.iter().map(|child| branches[*child].height).sum();
        let was_left = |child: usize| {
            Some(graph.earlier.frame(child)?.center().x < graph.earlier.frame(root)?.center().x)
        };
        let mut above = 0.0;
        let (left, right) = children.iter().partition(|&&child| {
            let height = branches[child].height;
            above += height;
            match graph.direction {
                Direction::Right => false,
                Direction::Left => true,
                _ => was_left(child).unwrap_or(
                    children.len() >= LEAST_FOR_BOTH_SIDES && 2.0 * above - height > total,
                ),
            }
        });
        [left, right]
    }
}

/// Puts `children` under one another, and a node of this `size` level with the middle of them.
fn stack(size: Size, children: &[usize], branches: &mut [Branch], spacing: Spacing) -> Branch {
    let (mut middles, mut bottom) = (Vec::new(), -spacing.line.height);
    for &child in children {
        middles.push(bottom + spacing.line.height + branches[child].middle);
        bottom += spacing.line.height + branches[child].height;
    }
    let between =
        middles.first().zip(middles.last()).map_or(0.0, |(first, last)| half(first + last));
    // A line that is nearly straight looks like a mistake.
    let level = middles.iter().find(|it| (**it - between).abs() <= spacing.line.height);
    let middle = level.copied().unwrap_or(between);
    children.iter().zip(&middles).for_each(|(child, at)| branches[*child].drop = at - middle);
    let top = (middle - half(size.height)).min(0.0);
    let bottom = bottom.max(middle - half(size.height) + size.height);
    Branch { height: bottom - top, middle: middle - top, drop: 0.0 }
}

/// The middle of a frame's left or right side.
fn side(frame: Rect, is_left: bool) -> Point {
    Point::new(if is_left { frame.x0 } else { frame.x1 }, frame.y0 + half(frame.height()))
}

fn plan(graph: Graph, frames: &[Rect], is_left: &[bool]) -> Plan {
    let [of_nodes, of_edges] = Declaration::of_graph(&graph);
    let mut plan = Plan { flow: graph.direction, ..Plan::default() };
    for ((node, declaration), frame) in graph.nodes.into_iter().zip(of_nodes).zip(frames) {
        plan.blocks.push(Block::new(
            Key::Given(node.key),
            node.symbol,
            node.label,
            *frame,
            declaration,
        ));
    }
    for (edge, declaration) in graph.edges.into_iter().zip(of_edges) {
        let is_left = is_left[edge.to];
        let (start, end) = (side(frames[edge.from], is_left), side(frames[edge.to], !is_left));
        let trunk = start + Vec2::new(half(end.x - start.x), 0.0);
        plan.wires.push(Wire {
            ends: [edge.from, edge.to],
            points: corners([start, trunk, Point::new(trunk.x, end.y), end]),
            label: edge.label,
            text_at: trunk,
            text_beside: false,
            tips: edge.tips,
            declaration,
        });
    }
    plan.frame(frames.iter().fold(frames[0], |all, frame| all.union(*frame)));
    plan
}
