//! A page's tree of cells: layers, vertices and edges.

use std::borrow::Cow;

use inkgate_document::limits;
use kurbo::{Point, Rect, Vec2};
use resvg::usvg::roxmltree::Node;
use rustc_hash::FxHashMap;

use super::file::invalid;
use super::style::{Style, number};
use crate::ImportError;

/// Cells inside one another.
const MAX_DEPTH: usize = 100;
/// How many times its own size a page may gain from filling in placeholders.
const MAX_GROWTH: usize = 4;
/// In one label, where each may become an object.
const MAX_TAGS: usize = 20_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// A layer, or the root above the layers.
    Layer,
    Vertex,
    Edge,
}

pub(super) struct Cell<'a> {
    pub(super) kind: Kind,
    pub(super) label: Cow<'a, str>,
    pub(super) style: Style<'a>,
    pub(super) geometry: CellGeometry,
    /// It comes before its children.
    pub(super) parent: Option<usize>,
    /// The cells at an edge's start and end.
    pub(super) terminals: [Option<usize>; 2],
    pub(super) has_children: bool,
    pub(super) has_link: bool,
    /// A tooltip, or fields of the author's own.
    pub(super) has_data: bool,
    pub(super) is_visible: bool,
    /// The outermost collapsed container that it is in.
    pub(super) folded_into: Option<usize>,
    is_collapsed: bool,
}

/// In the coordinates of the cell's parent.
#[derive(Default)]
pub(super) struct CellGeometry {
    pub(super) frame: Rect,
    /// Whether the frame's corner is a share of the parent's size, or a place along an edge.
    pub(super) is_relative: bool,
    /// Of a relative cell, or else of the label.
    pub(super) offset: Vec2,
    /// Where an edge starts and ends, if not at a cell.
    pub(super) ends: [Option<Point>; 2],
    pub(super) waypoints: Vec<Point>,
}

/// An `mxCell`, and the element that has its id and its label: itself, or one around it.
#[derive(Clone, Copy)]
struct Element<'a> {
    cell: Node<'a, 'a>,
    owner: Node<'a, 'a>,
}

/// The cells of an `mxGraphModel`, from the back to the front.
pub(super) fn read<'a>(model: Node<'a, 'a>) -> Result<Vec<Cell<'a>>, ImportError> {
    let elements = model.descendants().filter(|node| node.has_tag_name("mxCell"));
    let elements: Vec<_> = elements.map(Element::new).take(limits::OBJECTS + 1).collect();
    if elements.len() > limits::OBJECTS {
        return Err(crate::sketch::too_many_objects());
    }
    // Of cells with the same id the first counts.
    let ids = elements
        .iter()
        .enumerate()
        .rev()
        .filter_map(|(at, it)| Some((it.owner.attribute("id")?, at)));
    let by_id: FxHashMap<_, usize> = ids.collect();
    let find = |element: &Element<'_>, name| by_id.get(element.cell.attribute(name)?).copied();

    // The last list is of the cells that have no parent.
    let mut children = vec![Vec::new(); elements.len() + 1];
    for (index, element) in elements.iter().enumerate() {
        let parent = find(element, "parent").filter(|parent| *parent != index);
        children[parent.unwrap_or(elements.len())].push(index);
    }
    let mut waiting: Vec<_> =
        children[elements.len()].iter().rev().map(|&it| (it, None, 0)).collect();
    let (mut cells, mut places) = (Vec::<Cell<'a>>::new(), vec![0; elements.len()]);
    while let Some((index, parent, depth)) = waiting.pop() {
        if depth > MAX_DEPTH {
            return Err(invalid(format_args!("its cells nest more than {MAX_DEPTH} deep")));
        }
        places[index] = cells.len();
        let inner = children[index].iter().rev().map(|&it| (it, Some(cells.len()), depth + 1));
        waiting.extend(inner);
        let cell = elements[index].to_cell(parent.map(|parent| (parent, &cells[parent])));
        cells.push(Cell { has_children: !children[index].is_empty(), ..cell });
    }
    if cells.len() < elements.len() {
        return Err(invalid("some of its cells lie inside each other"));
    }
    let mut values = FxHashMap::default();
    for (element, &place) in elements.iter().zip(&places).filter(|(it, _)| it.owner != it.cell) {
        values.extend(element.owner.attributes().map(|it| ((place, it.name()), it.value())));
    }
    let mut spare = MAX_GROWTH * model.range().len();
    for (element, &place) in elements.iter().zip(&places) {
        if element.has_placeholders() {
            // A cell has the values of the cells around it too.
            let lineage = || std::iter::successors(Some(place), |it| cells[*it].parent);
            let value = |name: &str| lineage().find_map(|it| values.get(&(it, name)).copied());
            cells[place].label = fill_in(&cells[place].label, value, &mut spare)?.into();
        }
        if cells[place].label.matches('<').count() > MAX_TAGS {
            return Err(invalid(format_args!("a label has more than {MAX_TAGS} tags")));
        }
        cells[place].terminals = ["source", "target"].map(|end| Some(places[find(element, end)?]));
    }
    Ok(cells)
}

impl<'a> Element<'a> {
    fn new(cell: Node<'a, 'a>) -> Self {
        let is_wrapper = |it: &Node<'_, '_>| it.has_attribute("id") && !cell.has_attribute("id");
        Self { cell, owner: cell.parent_element().filter(is_wrapper).unwrap_or(cell) }
    }

    fn to_cell(self, parent: Option<(usize, &Cell<'a>)>) -> Cell<'a> {
        let is = |name| matches!(self.cell.attribute(name), Some("1" | "true"));
        let kind = match (is("edge"), is("vertex")) {
            (true, _) => Kind::Edge,
            (_, true) => Kind::Vertex,
            _ => Kind::Layer,
        };
        let style = self.cell.attribute("style").unwrap_or_default();
        let geometry = self.cell.children().find(|node| node.has_tag_name("mxGeometry"));
        let folded_into = parent.and_then(|(place, parent)| {
            parent.folded_into.or(parent.is_collapsed.then_some(place))
        });
        Cell {
            kind,
            label: self
                .owner
                .attribute("label")
                .or(self.cell.attribute("value"))
                .unwrap_or_default()
                .into(),
            style: Style::new(style, kind, parent.map(|(_, parent)| &parent.style)),
            geometry: geometry.map(CellGeometry::read).unwrap_or_default(),
            parent: parent.map(|(place, _)| place),
            terminals: [None; 2],
            has_children: false,
            has_link: self.owner.has_attribute("link"),
            has_data: self.owner != self.cell
                && (self.owner.attributes())
                    .any(|it| !matches!(it.name(), "id" | "label" | "link" | "placeholders")),
            is_visible: self.cell.attribute("visible") != Some("0")
                && parent.is_none_or(|(_, parent)| parent.is_visible && !parent.is_collapsed),
            folded_into,
            is_collapsed: is("collapsed"),
        }
    }

    fn has_placeholders(self) -> bool {
        self.owner.attribute("placeholders") == Some("1")
    }
}

/// `label` with each `%name%` replaced by its value. Filling in may add `spare` bytes.
fn fill_in<'a>(
    label: &str,
    value: impl Fn(&str) -> Option<&'a str>,
    spare: &mut usize,
) -> Result<String, ImportError> {
    let (mut filled, mut rest) = (String::new(), label);
    while let Some((before, after)) = rest.split_once('%') {
        let known = after.split_once('%').and_then(|(name, rest)| Some((value(name)?, rest)));
        let (value, later) = known.unwrap_or(("%", after));
        *spare = spare
            .checked_sub(value.len())
            .ok_or_else(|| invalid("its placeholders repeat their values too many times"))?;
        filled.extend([before, value]);
        rest = later;
    }
    Ok(filled + rest)
}

impl CellGeometry {
    fn read(node: Node<'_, '_>) -> Self {
        let length =
            |node: Node<'_, '_>, name| node.attribute(name).and_then(number).unwrap_or(0.0);
        let point = |node| Point::new(length(node, "x"), length(node, "y"));
        let part = |name| node.children().find(|child| child.attribute("as") == Some(name));
        let waypoints = part("points").into_iter().flat_map(|list| list.children());
        Self {
            frame: Rect::from_origin_size(
                point(node),
                (length(node, "width"), length(node, "height")),
            ),
            is_relative: matches!(node.attribute("relative"), Some("1" | "true")),
            offset: part("offset").map(point).unwrap_or_default().to_vec2(),
            ends: ["sourcePoint", "targetPoint"].map(|name| part(name).map(point)),
            waypoints: waypoints.filter(Node::is_element).map(point).collect(),
        }
    }
}
