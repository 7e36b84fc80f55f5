//! A page as the objects that other editors have too: shapes, texts, paths, pictures and connectors.
//!
//! They hold only what a picture shows. Ids and names can have words that were replaced, and
//! anchors those of a web page, so each object is made anew without them.

use inkgate_cells::{CELL_HEIGHT, Grid, TextFormat, TooSparse};
use inkgate_color::Color;
use inkgate_document::{
    ASCENT, Align, Caption, Commands, Connector, End, FontFamily, Geometry, Groups, Highlight, Id,
    Image, LINE_HEIGHT, Object, Paint, Path, Route, Shape, Style, Text, Transform, VerticalAlign,
};
use inkgate_render::Fonts;
use kurbo::{Affine, BezPath, Line, PathEl, Point, Rect};
use rustc_hash::FxHashMap;

use crate::nesting::parent_zones;
use crate::notes::Notes;

/// The paper of a marker's note.
const NOTE_YELLOW: u32 = 0xfff3bf;

/// What becomes of a shape's rows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RowsAs {
    /// They stay rows, unless the shape is turned, scaled down or a zone.
    Rows,
    /// Texts and lines in a group with the shape.
    Texts,
}

/// Objects whose transform is at most a rotation.
pub(crate) struct Portable<'a> {
    pub(crate) fonts: &'a Fonts,
    /// From the back to the front.
    pub(crate) objects: Vec<Object>,
    /// For each of those, the index of the zone that is its parent.
    pub(crate) parents: Vec<Option<usize>>,
    places: FxHashMap<Id, usize>,
}

impl<'a> Portable<'a> {
    pub(crate) fn new(
        originals: &[&Object],
        cells: &Grid,
        rows: RowsAs,
        fonts: &'a Fonts,
        notes: &mut Notes,
    ) -> Result<Self, TooSparse> {
        let number = |number: usize| Id::from(format!("object-{number}"));
        let ids: FxHashMap<_, _> =
            originals.iter().zip(1..).map(|(it, at)| (&it.id, number(at))).collect();
        let (mut objects, mut groups) =
            (Vec::from_iter(cells_as_text(cells, notes)?), FxHashMap::default());
        for &original in originals {
            if matches!(&original.geometry, Geometry::Text(text) if !text.spans.is_empty()) {
                notes.add("Texts whose parts differ in style got one style");
            }
            let (id, parts) = (&ids[&original.id], parts(original, rows, fonts, notes));
            let rename = |path| {
                let next = groups.len() + 1;
                Id::clone(groups.entry(path).or_insert_with(|| format!("group-{next}").into()))
            };
            let own = (parts.len() > 1).then(|| format!("{id}-parts").into());
            let path: Groups = original.groups.paths().map(rename).chain(own).collect();
            let placement = original.placement(fonts);
            for (index, part) in parts.into_iter().enumerate() {
                let mut part = placed(part, placement, original.transform, fonts);
                part.id = if index == 0 { id.clone() } else { format!("{id}-{index}").into() };
                (part.groups, part.locked) = (path.clone(), original.locked);
                part.opacity *= original.opacity;
                if let Geometry::Connector(connector) = &mut part.geometry {
                    for (end, place) in connector.ends_mut() {
                        let id = end.bound().and_then(|id| ids.get(id)).cloned();
                        *end = id.map_or(place.into(), |id| End::Bound { id });
                    }
                }
                objects.push(part);
            }
        }
        let places = objects.iter().map(|object| object.id.clone()).zip(0..).collect();
        let parents = parent_zones(&objects, &places, fonts);
        Ok(Self { fonts, objects, parents, places })
    }

    /// The object that an end of a connector is bound to.
    pub(crate) fn target(&self, end: &End) -> Option<&Object> {
        Some(&self.objects[*self.places.get(end.bound()?)?])
    }

    /// Where `point` of the page is in an object's box, from 0 to 1 across and down.
    pub(crate) fn share(&self, object: &Object, point: Point) -> [f64; 2] {
        let (frame, point) =
            (object.frame(self.fonts), object.placement(self.fonts).inverse() * point);
        let (x, y) = crate::sketch::aim_at(point, frame);
        [x + 0.5, y + 0.5]
    }
}

/// The two ends of a connector, and between them its corners or the points that its curve is drawn to.
pub(crate) fn corners(connector: &Connector) -> Vec<Point> {
    let elements = connector.course.0.elements();
    let mut points: Vec<Point> = Vec::new();
    for (index, element) in elements.iter().enumerate() {
        let is_end = index == 0 || index + 1 == elements.len();
        match *element {
            PathEl::QuadTo(corner, _) => points.push(corner),
            PathEl::CurveTo(one, two, _) => points.extend([one, two]),
            _ => {}
        }
        points.extend(element.end_point().filter(|_| is_end || connector.route == Route::Straight));
    }
    points.dedup();
    points.resize(points.len().max(2), points.first().copied().unwrap_or_default());
    points
}

/// `caption` as an object of its own.
pub(crate) fn text(caption: &Caption<'_>, color: Color) -> Object {
    let Caption { block, align, anchor: Point { x, y }, .. } = *caption;
    let text = Text {
        x,
        y,
        text: block.text.to_owned(),
        font_size: block.size,
        align,
        max_width: block.max_width,
        spans: block.spans.to_vec(),
    };
    let style = Style {
        fill: Paint(Some(color)),
        stroke: Paint::NONE,
        font: block.family,
        bold: block.bold,
        italic: block.italic,
        ..Style::default()
    };
    Object { style, ..Object::new("", Geometry::Text(text)) }
}

/// What stands for an object, before its transform. Connectors are bound to the first.
fn parts(object: &Object, rows: RowsAs, fonts: &Fonts, notes: &mut Notes) -> Vec<Object> {
    let style = Style { text_color: Some(object.text_color()), ..object.style.clone() };
    let styled = |geometry, style| Object { style, ..Object::new("", geometry) };
    let path = |path| Geometry::Path(Path { commands: Commands(path), ..Path::default() });
    let Transform { scale, rotation, .. } = object.transform;
    let keeps_rows = rows == RowsAs::Rows && rotation == 0.0 && scale >= 1.0 && !object.is_zone();
    match (&object.geometry, object.table(fonts).filter(|_| !keeps_rows)) {
        (Geometry::Marker(_), _) => {
            notes.add("Markers became boxes with their notes, and lost their numbers and replies");
            let Some(note) = object.caption(fonts) else { return Vec::new() };
            let (text, font_size) = (note.block.text.to_owned(), Some(note.block.size));
            let shape = Shape {
                text,
                font_size,
                align: Some(Align::Left),
                ..Shape::new(note.frame.inset(8.0))
            };
            let fill = Paint(Some(Color::from_rgb(NOTE_YELLOW)));
            vec![styled(
                Geometry::Rect(shape),
                Style { fill, stroke_width: 1.0, ..Style::default() },
            )]
        }
        (Geometry::Highlight(_), _) => {
            let fill = Paint(style.fill.0.or(style.stroke.0));
            let band = styled(
                path(object.outline(fonts)),
                Style { fill, stroke: Paint::NONE, ..Style::default() },
            );
            vec![Object { opacity: Highlight::TINT, ..band }]
        }
        (Geometry::Rect(shape), Some(table)) => {
            let header = Shape {
                rows: Default::default(),
                vertical_align: VerticalAlign::Top,
                ..shape.clone()
            };
            let across = |y: &f64| Line::new((shape.x, *y), (shape.x + shape.width, *y)).into();
            let dividers = path(BezPath::from_path_segments(table.dividers.iter().map(across)));
            let frame = [
                styled(Geometry::Rect(header), style.clone()),
                styled(dividers, Style { fill: Paint::NONE, ..style }),
            ];
            frame
                .into_iter()
                .chain(table.cells.iter().map(|(cell, _)| text(cell, object.text_color())))
                .collect()
        }
        (geometry, _) => vec![styled(geometry.clone(), style)],
    }
}

/// `part` with `placement`, which is the matrix of `transform`, folded into it.
fn placed(mut part: Object, placement: Affine, transform: Transform, fonts: &Fonts) -> Object {
    let Transform { scale, rotation, .. } = transform;
    let centre = placement * part.frame(fonts).center();
    part.style.stroke_width *= scale;
    match &mut part.geometry {
        Geometry::Path(path) => path.commands.0.apply_affine(placement),
        Geometry::Connector(connector) => connector.apply(placement),
        Geometry::Text(text) => {
            (text.font_size, text.max_width) =
                (text.font_size * scale, text.max_width.map(|it| it * scale));
        }
        Geometry::Image(Image { width, height, .. }) => {
            (*width, *height) = (*width * scale, *height * scale);
        }
        other => {
            if let Some(Shape { width, height, radius, font_size, .. }) = other.as_shape_mut() {
                let size = font_size.get_or_insert(Text::default_size());
                [width, height, radius, size].into_iter().for_each(|length| *length *= scale);
            }
        }
    }
    if !matches!(part.geometry, Geometry::Path(_) | Geometry::Connector(_)) {
        part.translate(centre - part.frame(fonts).center());
        part.transform.rotation = rotation;
    }
    part
}

fn cells_as_text(cells: &Grid, notes: &mut Notes) -> Result<Option<Object>, TooSparse> {
    let Some(Rect { x0, y0, .. }) = cells.bounds().map(|bounds| bounds.frame()) else {
        return Ok(None);
    };
    notes.add("The cells became a text, without their colours");
    let (text, font_size) =
        (cells.to_text(TextFormat::Unicode, "")?.trim_end().to_owned(), CELL_HEIGHT / LINE_HEIGHT);
    let text = Text::new(Point::new(x0, y0 + ASCENT * font_size), text, font_size);
    let style = Style { font: FontFamily::Mono, ..Style::default() };
    Ok(Some(Object { style, ..Object::new("cells", Geometry::Text(text)) }))
}
