//! A vertex as objects: its body, what is drawn on that, and its label.

use inkgate_color::Color;
use inkgate_document::{Dash, Form, Geometry, Image, Object, Paint, Shape};
use kurbo::{Affine, BezPath, Insets, Line, Point, Rect, Shape as _, Size};

use super::cell::Cell;
use super::label::{self, Label};
use super::shapes::{self, Body, Figure};
use super::style::Style;
use super::{LACKING, LINKED, Picture, Reader, filled, painted, path, stencil, stroked, turned};
use crate::ImportError;
use crate::picture::{mirrored_or_noted, read_data_url};
use crate::sketch::SHRINKS;

/// The outline of a box that stands for a shape with no colours of its own.
const GREY: u32 = 0x808080;
/// A shape up to this size is an icon, whose box gets its name.
const ICON_SIDE: f64 = 130.0;

/// A vertex without its label, before its rotation.
struct Drawing {
    /// Edges are bound to the first.
    parts: Vec<Object>,
    /// Which of them the label lies on.
    holder: usize,
    label_area: Rect,
    /// What the shape is called, if a box stands for it.
    lacking: Option<String>,
}

impl Drawing {
    fn of(parts: Vec<Object>, label_area: Rect) -> Self {
        Self { parts, holder: 0, label_area, lacking: None }
    }
}

impl<'a> Reader<'a, '_> {
    /// Edges are bound to the first of the objects. It is there even if it shows nothing, as long
    /// as the vertex `is_terminal`.
    pub(super) fn vertex(
        &mut self,
        cell: &Cell<'a>,
        frame: Rect,
        is_terminal: bool,
    ) -> Result<Vec<Object>, ImportError> {
        let (style, fonts) = (&cell.style, self.sketch.fonts);
        let Drawing { parts, holder, label_area, lacking } = self.drawing(cell, frame)?;
        let turn = |part: Object| Object {
            opacity: style.opacity("opacity"),
            ..turned(part, style.rotation(), frame.center(), fonts)
        };
        let mut parts: Vec<_> = parts.into_iter().map(turn).collect();
        let label =
            Label::new(cell, label::area(cell, frame, label_area), frame.center(), self.sketch);
        if let Some(name) = lacking {
            let is_icon = frame.size().max_side() <= ICON_SIDE && !cell.has_children;
            if is_icon && label.as_ref().is_none_or(|label| !label.is_inside(frame)) {
                self.write_name(&mut parts[0], &name);
            }
            parts[0].label = name;
        }
        if let Some(label) = label {
            // A title must not be smaller than what stands under it.
            let shrinks = if holder == 0 { &SHRINKS } else { &SHRINKS[..2] };
            // An object's text fades with it.
            let can_hold = parts[holder].opacity >= style.opacity("textOpacity")
                && (is_terminal || shows(&parts[holder]));
            if !(can_hold && label.put_in_shape(&mut parts[holder], shrinks, fonts)) {
                parts.extend(label.into_objects(fonts));
            }
        }
        let is_kept = |(index, part): &(usize, Object)| shows(part) || (is_terminal && *index == 0);
        Ok(parts.into_iter().enumerate().filter(is_kept).map(|(_, part)| part).collect())
    }

    fn drawing(&mut self, cell: &Cell<'a>, frame: Rect) -> Result<Drawing, ImportError> {
        let style = &cell.style;
        let (size, placement) = style.orient(frame);
        let dot = |frame| painted(Geometry::Ellipse(Shape::new(frame)), style.paint());
        let mut drawing = match style.shape() {
            "swimlane" | "table" => self.swimlane(cell, frame),
            "partialRectangle" | "tableRow" => partial_rectangle(style, frame),
            "umlLifeline" => lifeline(style, frame),
            "image" => self.image(style, frame),
            "waypoint" => {
                let dot = Geometry::Ellipse(Shape::new(Rect::from_center_size(
                    frame.center(),
                    (6.0, 6.0),
                )));
                Drawing::of(vec![filled(dot, style.paint().stroke.0.unwrap_or(Color::INK))], frame)
            }
            "startState" => Drawing::of(vec![dot(frame.inset(-4.0).abs())], frame),
            "folder" => folder(style, frame),
            // An unseen point at which edges meet.
            _ if style.get("perimeter") == Some("centerPerimeter") && !shows(&dot(frame)) => {
                Drawing::of(vec![dot(Rect::from_center_size(frame.center(), Size::ZERO))], frame)
            }
            "endState" => {
                let ring = Object {
                    style: inkgate_document::Style { fill: Paint::NONE, ..style.paint() },
                    ..dot(frame)
                };
                Drawing::of(vec![ring, dot(frame.inset(-4.0).abs())], frame)
            }
            name => {
                let figure = match stencil::read(name, size, self.inflater)? {
                    Some(outline) => Some(Figure {
                        body: Body::Path(outline),
                        detail: BezPath::new(),
                        margins: Insets::ZERO,
                    }),
                    None => shapes::figure(style, size),
                };
                match figure {
                    Some(figure) => self.figure(figure, style, size, placement),
                    None => self.stand_in(style, frame, LACKING),
                }
            }
        };
        if matches!(style.shape(), "" | "label")
            && style.get("image").is_some_and(|it| !it.is_empty())
        {
            drawing.parts.extend(self.image(style, icon_frame(style, frame)).parts);
        }
        if shapes::symbol(style).is_some_and(|it| shapes::detail(it).is_empty())
            && drawing.lacking.is_none()
        {
            self.sketch.note("Some symbols inside BPMN shapes were left out");
        }
        Ok(drawing)
    }

    fn figure(&self, figure: Figure, style: &Style<'_>, size: Size, placement: Affine) -> Drawing {
        let Figure { body, detail, margins } = figure;
        let frame = placement.transform_rect_bbox(size.to_rect());
        let is_turned = !matches!(style.get("direction"), None | Some("east"));
        let body = match body {
            Body::Path(outline) => path(placement * outline),
            // A board's forms face one way.
            Body::Form(form) if is_turned && form != Form::Note => {
                let upright = Object::new("", body.in_frame(size.to_rect()));
                path(placement * upright.outline(self.sketch.fonts))
            }
            own => own.in_frame(frame),
        };
        let mut body = painted(body, style.paint());
        match (style.shape(), style.get("outline")) {
            ("umlFrame", _) => body.style.fill = Paint(style.given_color("swimlaneFillColor")),
            (_, Some("end")) => body.style.stroke_width *= 3.0,
            _ => {}
        }
        let detail = (!detail.is_empty()).then(|| stroked(placement * detail, style.paint()));
        let area = placement.transform_rect_bbox((size.to_rect() - margins).abs());
        Drawing::of([body].into_iter().chain(detail).collect(), area)
    }

    /// A container with a title bar. A table also has the lines between its rows and columns.
    fn swimlane(&self, cell: &Cell<'a>, frame: Rect) -> Drawing {
        let style = &cell.style;
        let thickness = style.number("startSize").unwrap_or(40.0).max(0.0);
        let bar = title_bar(style, frame, thickness);
        let radius = if style.is_on("rounded") {
            shapes::radius(style, bar.size() * 3.0).min(thickness / 2.0)
        } else {
            0.0
        };
        let rect = |frame| painted(Body::Rect(radius).in_frame(frame), style.paint());
        let mut body = rect(frame);
        if thickness > 0.0 || style.shape() != "table" {
            body.style.fill = Paint(style.given_color("swimlaneFillColor"));
        }
        if thickness == 0.0 {
            return Drawing::of(vec![body], frame);
        }
        let mut title = rect(bar);
        if radius > 0.0 {
            // The bar is round only at the corners that it shares with the body.
            let corners = |it: Rect| {
                [(it.x0, it.y0), (it.x1, it.y0), (it.x1, it.y1), (it.x0, it.y1)].map(Point::from)
            };
            let [a, b, c, d] = [0, 1, 2, 3].map(|it| {
                if corners(bar)[it].distance(corners(frame)[it]) < 0.5 { radius } else { 0.0 }
            });
            title.geometry = path(bar.to_rounded_rect((a, b, c, d)).to_path(0.1));
        }
        if style.is_off("swimlaneLine") && title.style.fill == Paint::NONE {
            title.style.stroke = Paint::NONE;
        }
        Drawing { holder: 1, ..Drawing::of(vec![body, title], bar) }
    }

    fn image(&mut self, style: &Style<'a>, frame: Rect) -> Drawing {
        let url = style.get("image").unwrap_or_default();
        let (size, placement) = style.orient(frame);
        let [across, down] =
            ["imageFlipH", "imageFlipV"].map(|key| if style.is_on(key) { -1.0 } else { 1.0 });
        let placement = placement * Affine::scale_non_uniform(across, down);
        // Any mix of flips and a direction is a turn, of the picture or of its mirror image.
        let is_mirrored = placement.determinant() < 0.0;
        let [_, _, down_x, down_y, ..] = placement.as_coeffs();
        let rotation = f64::atan2(-down_x, down_y).to_degrees().round().rem_euclid(360.0) + 0.0;

        let Self { pictures, sketch, .. } = self;
        let picture = pictures.entry((url, is_mirrored)).or_insert_with(|| {
            let asset = read_data_url(url, size, sketch)?;
            let asset = if is_mirrored { mirrored_or_noted(asset, sketch) } else { asset };
            let size = Size::new(asset.width.into(), asset.height.into());
            Some(Picture { size, asset: sketch.add_asset(asset) })
        });
        let Some(Picture { size: natural, asset }) = picture.clone() else {
            return self.stand_in(style, frame, LINKED);
        };
        let fitted = natural * (size.width / natural.width).min(size.height / natural.height);
        let size = if style.is_off("imageAspect") { size } else { fitted };
        let shown = Rect::from_center_size(frame.center(), size);
        let image =
            Image { x: shown.x0, y: shown.y0, width: shown.width(), height: shown.height(), asset };
        let mut object = Object::new("", Geometry::Image(image));
        object.transform.rotation = rotation;
        Drawing::of(vec![object], frame)
    }

    /// A box in the colours of a shape that a board lacks.
    fn stand_in(&mut self, style: &Style<'_>, frame: Rect, note: &'static str) -> Drawing {
        self.sketch.note(note);
        let mut paint = style.paint();
        let is_unseen =
            |paint: &Paint| paint.0.as_ref().is_none_or(|it| it.contrast(&Color::PAPER) < 1.1);
        if note == LINKED || (is_unseen(&paint.stroke) && is_unseen(&paint.fill)) {
            (paint.stroke, paint.stroke_width) = (Paint(Some(Color::from_rgb(GREY))), 1.0);
        }
        let radius = shapes::radius(style, frame.size()).max(2.0);
        let body = painted(Body::Rect(radius).in_frame(frame), paint);
        Drawing { lacking: Some(name(style)), ..Drawing::of(vec![body], frame) }
    }

    /// Puts `name` in a box in small letters, if it fits.
    fn write_name(&self, shape: &mut Object, name: &str) {
        let named = |size| {
            let mut named = shape.clone();
            let inside = named.geometry.as_shape_mut()?;
            (inside.text, inside.font_size) = (name.to_owned(), Some(size));
            label::fits(&named, true, self.sketch.fonts).then_some(named)
        };
        if let Some(named) = [10.0, 9.0, 8.0, 7.0].into_iter().find_map(named) {
            *shape = named;
        }
    }
}

fn shows(object: &Object) -> bool {
    object.style.fill.0.is_some()
        || object.style.stroke.0.is_some()
        || object.text().is_some_and(|it| !it.is_empty())
}

/// The last word of a shape's name or of its picture's address: "lambda function".
fn name(style: &Style<'_>) -> String {
    let file =
        style.get("image").filter(|url| style.shape() == "image" && !url.starts_with("data:"));
    let stem = file.and_then(|url| url.rsplit('/').next()?.split(['.', '?']).next());
    let icon = ["resIcon", "prIcon"].iter().find_map(|key| style.get(key)).unwrap_or(style.shape());
    let name = stem.or(icon.rsplit('.').next()).unwrap_or_default();
    name.chars().take_while(|it| *it != '(').take(60).collect::<String>().replace(['_', '-'], " ")
}

fn title_bar(style: &Style<'_>, frame: Rect, thickness: f64) -> Rect {
    let (size, placement) = style.orient(frame);
    let bar = if style.is_off("horizontal") {
        (thickness.min(size.width), size.height)
    } else {
        (size.width, thickness.min(size.height))
    };
    placement.transform_rect_bbox(Size::from(bar).to_rect())
}

/// Edges end at the part under the tab.
fn folder(style: &Style<'_>, frame: Rect) -> Drawing {
    let (size, placement) = style.orient(frame);
    let side = |key, default: f64, most| style.number(key).unwrap_or(default).max(0.0).min(most);
    let (width, height) =
        (side("tabWidth", 60.0, size.width), side("tabHeight", 20.0, size.height));
    let left = if style.get("tabPosition") == Some("left") { 0.0 } else { size.width - width };
    let parts = [Rect { y0: height, ..size.to_rect() }, Rect::new(left, 0.0, left + width, height)];
    let rect = |part| {
        painted(Body::Rect(0.0).in_frame(placement.transform_rect_bbox(part)), style.paint())
    };
    Drawing::of(parts.map(rect).into(), frame)
}

/// A box that has only some of its sides.
fn partial_rectangle(style: &Style<'_>, frame: Rect) -> Drawing {
    let (size, placement) = style.orient(frame);
    let Size { width, height } = size;
    let corners = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height), (0.0, 0.0)];
    let sides = ["top", "right", "bottom", "left"].into_iter().zip(corners.array_windows());
    let lines = sides
        .filter(|(side, _)| !style.is_off(side))
        .map(|(_, &[from, to])| Line::new(from, to).into());
    let lines = placement * BezPath::from_path_segments(lines);
    let inside = inkgate_document::Style { stroke: Paint::NONE, ..style.paint() };
    let body = painted(Geometry::Rect(Shape::new(frame)), inside);
    let lines = (!lines.is_empty()).then(|| stroked(lines, style.paint()));
    let area = style
        .number("startSize")
        .filter(|it| *it > 0.0)
        .map_or(frame, |it| title_bar(style, frame, it));
    Drawing::of([body].into_iter().chain(lines).collect(), area)
}

/// Messages are bound to the line, which hangs from a box or from the figure of its participant.
fn lifeline(style: &Style<'_>, frame: Rect) -> Drawing {
    let head = title_bar(style, frame, style.number("size").unwrap_or(40.0).max(0.0));
    let x = frame.center().x;
    let dashed = inkgate_document::Style { dash: Dash::Dashed, ..style.paint() };
    let line = stroked(Line::new((x, head.y1), (x, frame.y1)).to_path(1.0), dashed);
    let participant = format!("shape={}", style.get("participant").unwrap_or_default());
    let figure =
        shapes::figure(&Style::new(&participant, super::cell::Kind::Vertex, None), head.size());
    let body = match figure.map(|figure| figure.body) {
        Some(Body::Path(outline)) => path(Affine::translate(head.origin().to_vec2()) * outline),
        Some(Body::Ellipse) => Body::Ellipse.in_frame(head),
        _ => Body::Rect(shapes::radius(style, head.size())).in_frame(head),
    };
    Drawing { holder: 1, ..Drawing::of(vec![line, painted(body, style.paint())], head) }
}

/// Where a box has its small picture.
fn icon_frame(style: &Style<'_>, frame: Rect) -> Rect {
    let [width, height] =
        ["imageWidth", "imageHeight"].map(|key| style.number(key).unwrap_or(24.0).abs());
    let room = frame.inset(-7.0);
    let share = |key, default| match style.get(key) {
        Some("left" | "top") => 0.0,
        Some("center" | "middle") => 0.5,
        Some("right" | "bottom") => 1.0,
        _ => default,
    };
    let x = room.x0 + share("imageAlign", 0.0) * (room.width() - width);
    let y = room.y0 + share("imageVerticalAlign", 0.5) * (room.height() - height);
    Rect::from_origin_size(Point::new(x, y), (width, height))
}
