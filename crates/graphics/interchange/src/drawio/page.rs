//! A page's cells as objects: their places on the page, their order and their groups.

use inkgate_document::{Connector, Groups, Object, limits};
use kurbo::{Affine, BezPath, Line, Point, Rect, Vec2};

use super::cell::{Cell, Kind};
use super::edge::{Target, label_point};
use super::file::invalid;
use super::label::Label;
use super::rows::{Table, UNDERLINED};
use super::{Reader, stroked};
use crate::ImportError;

/// What has been made of a cell.
#[derive(Default)]
struct Placed {
    /// A vertex's box on the page. An edge and a layer have their parent's corner.
    frame: Rect,
    objects: Vec<Object>,
    is_terminal: bool,
    /// The cell whose shape has this one as a row, and the `y` of the middle of that row.
    row: Option<(usize, f64)>,
}

impl<'a> Reader<'a, '_> {
    pub(super) fn page(&mut self, cells: &'a [Cell<'a>]) -> Result<(), ImportError> {
        let mut placed: Vec<_> = cells.iter().map(|_| Placed::default()).collect();
        for terminal in cells.iter().flat_map(|cell| terminals(cell, cells)).flatten() {
            placed[terminal].is_terminal = true;
        }
        let (mut count, mut effort) = (0, 0);
        for index in order(cells) {
            // Each edge reads the outlines at its ends again, and each label its edge.
            let edge = cells[index].parent.filter(|parent| cells[*parent].kind == Kind::Edge);
            let named = terminals(&cells[index], cells).into_iter().chain([edge]).flatten();
            effort += named.filter_map(|it| body(it, &placed)).map(Object::effort).sum::<usize>();
            if effort > limits::EFFORT {
                return Err(invalid(
                    "too many of its edges and labels are tied to very long outlines or texts",
                ));
            }
            self.place(index, cells, &mut placed)?;
            count += placed[index].objects.len();
            self.sketch.check_room(count)?;
        }
        self.add(cells, placed);
        Ok(())
    }

    fn place(
        &mut self,
        index: usize,
        cells: &'a [Cell<'a>],
        placed: &mut [Placed],
    ) -> Result<(), ImportError> {
        let cell = &cells[index];
        let origin = cell.parent.map_or(Point::ZERO, |parent| placed[parent].frame.origin());
        placed[index].frame = Rect::from_points(origin, origin);
        self.note_effects(cell, placed[index].row.is_some());
        let mut objects = match cell.kind {
            Kind::Layer => Vec::new(),
            Kind::Edge => self.labelled_edge(cell, cells, placed, origin.to_vec2()),
            Kind::Vertex => {
                let frame = frame(cell, cells, placed);
                placed[index].frame = frame;
                if placed[index].row.is_some() || self.put_on_edge(cell, index, placed) {
                    return Ok(());
                }
                let mut objects =
                    if let Some(Table { object, parts }) = self.table(index, cells, frame) {
                        parts.into_iter().for_each(|(part, y)| placed[part].row = Some((index, y)));
                        vec![object]
                    } else {
                        self.vertex(cell, frame, placed[index].is_terminal)?
                    };
                objects.extend(table_lines(cell, cells, frame));
                objects
            }
        };
        for (part, object) in objects.iter_mut().enumerate() {
            object.id = format!("cell-{index}-{part}").into();
        }
        placed[index].objects = objects;
        Ok(())
    }

    fn labelled_edge(
        &mut self,
        cell: &Cell<'_>,
        cells: &[Cell<'_>],
        placed: &[Placed],
        origin: Vec2,
    ) -> Vec<Object> {
        let ends = terminals(cell, cells);
        let target = |end: usize| {
            let bound = ends[end].and_then(|terminal| {
                let (Placed { frame, row, .. }, style) =
                    (&placed[terminal], &cells[terminal].style);
                let body = body(terminal, placed)?;
                Some(match (body.geometry.as_connector(), *row) {
                    (Some(line), _) => Target::Point(line.course.at(0.5).0),
                    (None, Some((_, y))) => Target::Row { body, frame: *frame, y },
                    (None, None) => Target::Vertex { body, frame: *frame, style },
                })
            });
            bound.or(cell.geometry.ends[end].map(|point| Target::Point(point + origin)))
        };
        let (Some(from), Some(to)) = (target(0), target(1)) else {
            self.sketch.note("Edges that lack an end were left out");
            return Vec::new();
        };
        let fonts = self.sketch.fonts;
        let mut line = self.edge(cell, [from, to], origin);
        let at = line
            .geometry
            .as_connector()
            .map(|it| label_point(it, &cell.geometry))
            .unwrap_or_default();
        let label = Label::new(cell, Rect::from_points(at, at), at, self.sketch);
        let apart = label.filter(|label| !label.put_on_connector(&mut line, fonts));
        [line].into_iter().chain(apart.into_iter().flat_map(|it| it.into_objects(fonts))).collect()
    }

    /// Draws a vertex that is only a label of its edge, and says whether it was one.
    fn put_on_edge(&mut self, cell: &Cell<'_>, index: usize, placed: &mut [Placed]) -> bool {
        let (frame, fonts) = (placed[index].frame, self.sketch.fonts);
        let is_label = frame.area() == 0.0 && !placed[index].is_terminal;
        let Some(edge) = cell.parent.filter(|it| is_label && connector(&placed[*it]).is_some())
        else {
            return false;
        };
        if let Some(label) = Label::new(cell, frame, frame.center(), self.sketch)
            && !label.put_on_connector(&mut placed[edge].objects[0], fonts)
        {
            let named =
                |(part, object)| Object { id: format!("cell-{index}-{part}").into(), ..object };
            placed[index].objects = label.into_objects(fonts).enumerate().map(named).collect();
        }
        true
    }

    fn note_effects(&mut self, cell: &Cell<'_>, is_row: bool) {
        let style = &cell.style;
        let effects = [
            (cell.has_link, "Links were dropped"),
            (cell.has_data, "Tooltips and custom data were dropped"),
            (style.is_on("sketch") || style.is_on("comic"), "Sketchy outlines became clean ones"),
            (
                cell.kind == Kind::Vertex && style.given_color("gradientColor").is_some(),
                "Gradients became flat colours",
            ),
            (
                style.font_bits() >= UNDERLINED && !cell.label.is_empty() && !is_row,
                "Lines under and through words were left out",
            ),
            (
                cell.kind == Kind::Edge && style.get("jumpStyle").is_some_and(|it| it != "none"),
                "Edges that jump over others cross them plainly",
            ),
            (style.is_on("shadow"), "Shadows were left out"),
            (
                cell.kind != Kind::Layer && !cell.is_visible,
                "Shapes and edges on hidden layers or in collapsed containers are hidden objects",
            ),
        ];
        effects.into_iter().filter(|(has, _)| *has).for_each(|(_, note)| self.sketch.note(note));
    }

    /// Adds the objects from the back to the front. Each cell is a group of its objects and its
    /// parts, and a container is a zone.
    fn add(&mut self, cells: &[Cell<'_>], placed: Vec<Placed>) {
        let mut paths = Vec::<Groups>::new();
        for (index, (cell, mut placed)) in cells.iter().zip(placed).enumerate() {
            let parent = cell.parent.filter(|parent| is_part_of(cell, &cells[*parent]));
            let around = parent.map(|parent| paths[parent].clone()).unwrap_or_default();
            paths.push(around.with_inner(format!("group-{index}").into()));
            let body = placed.objects.first_mut().and_then(|it| it.geometry.as_shape_mut());
            body.into_iter().for_each(|shape| shape.zone = is_container(cell));
            let visible = cell.is_visible
                && terminals(cell, cells).into_iter().flatten().all(|end| cells[end].is_visible);
            for object in placed.objects {
                let locked = cell.style.is_on("locked");
                self.sketch.add(Object { groups: paths[index].clone(), visible, locked, ..object });
            }
        }
    }
}

/// An edge needs its shapes, a label its edge, and an edge that ends on one of those needs that.
fn order(cells: &[Cell<'_>]) -> Vec<usize> {
    let inherited = |own: &dyn Fn(&Cell<'_>) -> bool| {
        let mut flags = Vec::new();
        for cell in cells {
            flags.push(own(cell) || cell.parent.is_some_and(|parent| flags[parent]));
        }
        flags
    };
    let is_on_edge = inherited(&|cell| cell.kind == Kind::Edge);
    let is_last =
        inherited(&|cell| terminals(cell, cells).into_iter().flatten().any(|end| is_on_edge[end]));
    let mut order: Vec<_> = (0..cells.len()).collect();
    order.sort_by_key(|&index| (is_last[index], is_on_edge[index]));
    order
}

/// The cells at an edge's ends. A collapsed container stands for what is in it.
fn terminals(cell: &Cell<'_>, cells: &[Cell<'_>]) -> [Option<usize>; 2] {
    let shown = |end: usize| cells[end].folded_into.filter(|_| cell.is_visible).unwrap_or(end);
    cell.terminals.map(|end| end.filter(|_| cell.kind == Kind::Edge).map(shown))
}

/// The object that an edge to the cell at `index` is bound to.
fn body(index: usize, placed: &[Placed]) -> Option<&Object> {
    placed[placed[index].row.map_or(index, |(table, _)| table)].objects.first()
}

fn connector(placed: &Placed) -> Option<&Connector> {
    placed.objects.first()?.geometry.as_connector()
}

fn frame(cell: &Cell<'_>, cells: &[Cell<'_>], placed: &[Placed]) -> Rect {
    let geometry = &cell.geometry;
    let Some(parent) = cell.parent else { return geometry.frame };
    let around = placed[parent].frame;
    match connector(&placed[parent]) {
        _ if !geometry.is_relative => geometry.frame + around.origin().to_vec2(),
        Some(line) => geometry.frame.with_origin(label_point(line, geometry)),
        None => {
            let share =
                Vec2::new(geometry.frame.x0 * around.width(), geometry.frame.y0 * around.height());
            let upright = geometry.frame.with_origin(around.origin() + share + geometry.offset);
            let turn =
                Affine::rotate_about(cells[parent].style.rotation().to_radians(), around.center());
            Rect::from_center_size(turn * upright.center(), upright.size())
        }
    }
}

/// A table draws the lines above its rows and left of its cells, unless they are its own border.
fn table_lines(cell: &Cell<'_>, cells: &[Cell<'_>], frame: Rect) -> Option<Object> {
    let parent = &cells[cell.parent?];
    let is_table = |cell: &&Cell<'_>| cell.style.shape() == "table";
    let (table, key, line, offset) = match Some(parent).filter(is_table) {
        Some(table) => (
            table,
            "rowLines",
            Line::new(frame.origin(), (frame.x1, frame.y0)),
            cell.geometry.frame.y0,
        ),
        None => {
            let table = Some(&cells[parent.parent?]).filter(is_table)?;
            (
                table,
                "columnLines",
                Line::new(frame.origin(), (frame.x0, frame.y1)),
                cell.geometry.frame.x0,
            )
        }
    };
    let lines = BezPath::from_path_segments([line.into()].into_iter());
    (offset > 0.0 && !table.style.is_off(key)).then(|| stroked(lines, table.style.paint()))
}

/// What lies loose in a container can be moved alone. The rows of a list or a table, the lanes of
/// a pool and the members of a group cannot.
fn is_part_of(cell: &Cell<'_>, parent: &Cell<'_>) -> bool {
    match parent.kind {
        Kind::Layer => false,
        Kind::Edge => true,
        Kind::Vertex if cell.kind == Kind::Edge => parent.style.get("group").is_some(),
        Kind::Vertex => !is_container(parent) || cell.geometry.is_relative,
    }
}

fn is_container(Cell { style, .. }: &Cell<'_>) -> bool {
    (style.is_on("container") || style.shape() == "swimlane")
        && !matches!(style.shape(), "tableRow" | "umlLifeline")
        && style.get("childLayout").is_none()
        && style.get("group").is_none()
}
