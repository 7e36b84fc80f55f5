//! A page as an uncompressed draw.io file.

use std::fmt::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use inkgate_color::Color;
use inkgate_document::{
    Align, Caption, Connector, Dash, FontFamily, Form, Geometry, Object, Paint, Project, Route,
    Row, Shape, Table, TextPart, VerticalAlign,
};
use inkgate_render::escape_xml;
use kurbo::{Point, Rect, Vec2};
use rustc_hash::FxHashMap;

use super::edge::PINS;
use super::{FONT, heads, rows, shapes, stencil};
use crate::portable::{Portable, corners};

/// The id of the one layer.
const LAYER: &str = "1";

/// How much of the outline's colour a header has.
const HEADER_TINT: f64 = 0.12;
/// What makes a cell a row of a list, with edges at its sides.
const ROW: &str = "rotatable=0;points=[[0,0.5],[1,0.5]];portConstraint=eastwest;";

/// The indices of the objects in each zone, and of those in none.
type Children = FxHashMap<Option<usize>, Vec<usize>>;

struct Writer<'a> {
    page: &'a Portable<'a>,
    project: &'a Project,
    xml: String,
}

pub(crate) fn write(page: &Portable<'_>, name: &str, project: &Project) -> String {
    let mut writer = Writer { page, project, xml: String::new() };
    let mut children = Children::default();
    for (index, parent) in page.parents.iter().enumerate() {
        children.entry(*parent).or_default().push(index);
    }
    writer.objects(&children);
    format!(
        "<mxfile host=\"Inkgate\">\n<diagram id=\"page\" name=\"{}\">\n<mxGraphModel page=\"0\">\n<root>\n\
         <mxCell id=\"0\"/>\n<mxCell id=\"{LAYER}\" parent=\"0\"/>\n{}</root>\n</mxGraphModel>\n</diagram>\n</mxfile>\n",
        attribute(name),
        writer.xml
    )
}

impl Writer<'_> {
    /// Writes each object after its groups, and before what it holds.
    fn objects(&mut self, children: &Children) {
        let page = self.page;
        // Each run of objects is inside so many groups of its own, and has a parent with a corner.
        let loose = children.get(&None).map_or(&[][..], Vec::as_slice);
        let mut runs = vec![(loose, 0, LAYER.to_owned(), Vec2::ZERO)];
        while let Some((objects, depth, parent, origin)) = runs.pop() {
            // Nothing can lie between the members of a group there, so each unbroken run is one.
            let group = |index: &usize| page.objects[*index].groups.get(depth);
            let mut chunks =
                objects.chunk_by(|one, next| group(one).is_some() && group(one) == group(next));
            let Some(run @ &[index, ..]) = chunks.next() else { continue };
            runs.push((&objects[run.len()..], depth, parent.clone(), origin));
            let first = &page.objects[index];
            if run.len() > 1 {
                let boxes = run.iter().map(|index| page.objects[*index].bounds(page.fonts));
                let frame = boxes.fold(first.bounds(page.fonts), |all, it| all.union(it));
                let id = format!("{}-group-{depth}", first.id);
                let attributes = format!(r#"vertex="1" connectable="0" parent="{parent}""#);
                self.cell(&id, "", "group", &attributes, &rect(frame - origin));
                runs.push((run, depth + 1, id, frame.origin().to_vec2()));
            } else if let Geometry::Connector(connector) = &first.geometry {
                self.edge(first, connector, &parent, origin);
            } else if let Some(table) = first.table(page.fonts) {
                self.list(first, &table, &parent, origin);
            } else {
                self.vertex(first, &parent, origin);
                let corner = first.frame(page.fonts).origin().to_vec2();
                let held = children.get(&Some(index));
                runs.extend(held.map(|held| (&held[..], 0, first.id.to_string(), corner)));
            }
        }
    }

    /// Labels are plain text, which draw.io never reads as HTML.
    fn cell(&mut self, id: &str, label: &str, style: &str, attributes: &str, geometry: &str) {
        let label = attribute(label);
        let _ = writeln!(
            self.xml,
            r#"<mxCell id="{id}" value="{label}" style="{style}" {attributes}>{geometry}</mxCell>"#
        );
    }

    fn vertex(&mut self, object: &Object, parent: &str, origin: Vec2) {
        let fonts = self.page.fonts;
        let mut frame = object.frame(fonts);
        // A shape of no size cannot be scaled.
        frame = Rect::from_center_size(frame.center(), frame.size().max((1.0, 1.0).into()));
        let outline = || format!("shape={};", stencil::write(&object.outline(fonts), frame));
        let mut style = match &object.geometry {
            Geometry::Text(text) => {
                let wrap = if text.max_width.is_some() { "whiteSpace=wrap;" } else { "" };
                // Another face may need a little more room for the same lines.
                let spare = 0.05 * frame.width();
                frame.x0 -= text.align.fraction() * spare;
                frame.x1 += (1.0 - text.align.fraction()) * spare;
                format!("text;verticalAlign=middle;spacing=0;{wrap}")
            }
            Geometry::Image(image) => {
                self.project.asset(&image.asset).map_or_else(String::new, |asset| {
                    let (kind, data) =
                        (asset.format.mime_type(), BASE64_STANDARD.encode(&asset.data));
                    format!("shape=image;imageAspect=0;image=data:{kind},{data};")
                })
            }
            Geometry::Rect(Shape { form: Some(form), .. }) => {
                shapes::style_of(*form).map_or_else(outline, |it| format!("{it};"))
            }
            Geometry::Rect(Shape { radius, .. }) if *radius > 0.0 => {
                format!("rounded=1;absoluteArcSize=1;arcSize={};", round(2.0 * radius))
            }
            Geometry::Rect(_) => String::new(),
            Geometry::Ellipse(_) => "ellipse;".to_owned(),
            Geometry::Diamond(_) => "rhombus;".to_owned(),
            _ => outline(),
        };
        if !matches!(object.geometry, Geometry::Text(_) | Geometry::Image(_)) {
            style += &paint(object);
        }
        if let Some(shape) = object.geometry.as_shape() {
            style += match shape.vertical_align {
                VerticalAlign::Top => "whiteSpace=wrap;spacing=6;verticalAlign=top;spacingTop=-5;",
                VerticalAlign::Middle if shape.form == Some(Form::Person) => {
                    "whiteSpace=wrap;spacingTop=21;"
                }
                VerticalAlign::Middle if shape.align.is_some() => "whiteSpace=wrap;spacing=6;",
                VerticalAlign::Middle => "whiteSpace=wrap;",
                VerticalAlign::Bottom => "whiteSpace=wrap;spacing=6;verticalAlign=bottom;",
            };
        }
        if object.is_zone() {
            style += "container=1;collapsible=0;recursiveResize=0;";
        }
        style += &common(object, object.caption(fonts));
        let attributes = child_of(parent);
        self.cell(object.id.as_str(), &label(object), &style, &attributes, &rect(frame - origin));
    }

    /// A shape with rows, as draw.io builds a class: a title bar over a stack of cells.
    fn list(&mut self, object: &Object, table: &Table<'_>, parent: &str, origin: Vec2) {
        let (fonts, id) = (self.page.fonts, object.id.as_str());
        let Some(shape) = object.geometry.as_shape() else { return };
        let (frame, bands) = (shape.frame(), rows::bands(object, fonts));
        let (mut bar, body) = (object.clone(), object.style.fill.0.as_ref());
        let ink = object.style.stroke.0.clone().unwrap_or_else(|| object.text_color());
        bar.style.fill = Paint(body.map(|body| {
            let [red, green, blue, _] = ink.over(body, HEADER_TINT).rgba();
            Color::from_rgba([red, green, blue, body.rgba()[3]])
        }));
        let style = format!(
            "swimlane;childLayout=stackLayout;horizontalStack=0;resizeParent=1;resizeParentMax=1;\
             collapsible=0;startSize={};marginTop={};swimlaneFillColor={};rounded={};\
             absoluteArcSize=1;arcSize={};{}{}",
            round(table.header.height()),
            round(bands.first().map_or(0.0, |band| band.y0 - table.header.y1)),
            body.map_or("none".to_owned(), opaque),
            u8::from(shape.radius > 0.0),
            round(2.0 * shape.radius),
            paint(&bar),
            common(object, object.text_slot(fonts)),
        );
        self.cell(id, &shape.text, &style, &child_of(parent), &rect(frame - origin));

        let mut captions = table.cells.iter();
        for (number, (row, band)) in shape.rows.iter().zip(bands).enumerate() {
            let (row_id, place) = (format!("{id}-row-{number}"), band - frame.origin().to_vec2());
            let Row::Text { text, .. } = row else {
                let style = format!("line;strokeWidth=1;strokeColor=inherit;fillColor=none;{ROW}");
                self.cell(&row_id, "", &style, &child_of(id), &rect(place));
                continue;
            };
            // The first column is the row's own label. An empty one takes no room.
            let mut left = 0.0;
            for (column, words) in text.split('\t').map(str::trim_end).enumerate() {
                let cell = if words.is_empty() { None } else { captions.next() };
                let lettering = cell.map_or_else(String::new, |&(caption, is_underlined)| {
                    left = caption.frame.x0 - frame.x0;
                    lettered(object, Some(caption), is_underlined)
                });
                let style = format!("text;verticalAlign=middle;spacing=0;{lettering}");
                if column == 0 {
                    let style = format!("{style}spacingLeft={};{ROW}", round(left));
                    self.cell(&row_id, words, &style, &child_of(id), &rect(place));
                } else {
                    let width = cell.map_or(0.0, |(caption, _)| caption.frame.width());
                    let place = Rect::from_origin_size((left, 0.0), (width, band.height()));
                    let (id, style) =
                        (format!("{row_id}-{column}"), style + "part=1;connectable=0;");
                    self.cell(&id, words, &style, &child_of(&row_id), &rect(place));
                }
            }
        }
    }

    fn edge(&mut self, object: &Object, connector: &Connector, parent: &str, origin: Vec2) {
        let (fonts, mut points) = (self.page.fonts, corners(connector));
        if let (Route::Elbow, &[from, to]) = (connector.route, &points[..]) {
            // With no waypoint, draw.io would choose the sides and the way itself.
            points.insert(1, from.midpoint(to));
        }
        let mut style = match connector.route {
            Route::Straight => "edgeStyle=none;rounded=0;",
            Route::Elbow => "edgeStyle=orthogonalEdgeStyle;rounded=1;",
            Route::Curved => "edgeStyle=none;curved=1;",
        }
        .to_owned();
        let (mut attributes, mut inside) =
            (format!(r#"edge="1" parent="{parent}""#), String::new());
        let ends = [
            ("source", &connector.from, points[0]),
            ("target", &connector.to, points[points.len() - 1]),
        ];
        for (index, (name, end, tip)) in ends.into_iter().enumerate() {
            let ([key, fill], (head, is_filled)) =
                (heads::KEYS[index], heads::name_of(connector.heads()[index]));
            let _ = write!(style, "{key}={head};{fill}={};", u8::from(is_filled));
            inside += &point(tip - origin, &format!("{name}Point"));
            let Some(target) = self.page.target(end) else { continue };
            let _ = write!(attributes, r#" {name}="{}""#, target.id);
            if connector.route != Route::Straight || connector.aim[index] != (0.0, 0.0) {
                let ([x, y], [x_key, y_key, .., on_outline]) = (self.pin(target, tip), PINS[index]);
                let _ = write!(style, "{x_key}={x:.4};{y_key}={y:.4};{on_outline}=0;");
            }
        }
        let waypoints: String =
            points[1..points.len() - 1].iter().map(|it| point(*it - origin, "")).collect();
        if !waypoints.is_empty() {
            let _ = write!(inside, r#"<Array as="points">{waypoints}</Array>"#);
        }
        let along = |fraction: f64, caption: Option<Caption<'_>>, inside: &str| {
            let offset = caption.map(|it| it.frame.center() - connector.course.at(fraction).0);
            let offset = offset.map(|it| point(it.to_point(), "offset")).unwrap_or_default();
            format!(
                r#"<mxGeometry x="{:.4}" relative="1" as="geometry">{inside}{offset}</mxGeometry>"#,
                2.0 * fraction - 1.0
            )
        };
        let (id, caption) = (object.id.as_str(), object.caption(fonts));
        let mut lines = Vec::new();
        caption.iter().for_each(|it| fonts.lines(&it.block, |line| lines.push(line.to_owned())));
        let geometry = along(connector.text_at.unwrap_or(0.5), caption, &inside);
        self.cell(
            id,
            &lines.join("\n"),
            &(style + &paint(object) + &common(object, caption)),
            &attributes,
            &geometry,
        );
        for (part, caption) in object.captions(fonts).filter(|(part, _)| *part != TextPart::Main) {
            let fraction = f64::from(u8::from(part == TextPart::To));
            let style = format!(
                "edgeLabel;verticalAlign=middle;labelBackgroundColor=none;{}",
                common(object, Some(caption))
            );
            let attributes = format!(r#"vertex="1" connectable="0" parent="{id}""#);
            self.cell(
                &format!("{id}-end-{fraction}"),
                caption.block.text,
                &style,
                &attributes,
                &along(fraction, Some(caption), ""),
            );
        }
    }

    /// A pin is flipped with its shape.
    fn pin(&self, target: &Object, tip: Point) -> [f64; 2] {
        let [x, y] = self.page.share(target, tip);
        match target.geometry.as_shape().and_then(|shape| shape.form) {
            Some(Form::LeanLeft) => [1.0 - x, y],
            Some(Form::Funnel) => [x, 1.0 - y],
            _ => [x, y],
        }
    }
}

/// draw.io would close up the spaces that align fixed-width text.
fn label(object: &Object) -> String {
    let text = object.text().unwrap_or_default();
    let is_aligned = object.style.font == FontFamily::Mono && object.geometry.as_shape().is_none();
    if is_aligned { text.replace(' ', "\u{a0}") } else { text.to_owned() }
}

fn paint(object: &Object) -> String {
    let style = &object.style;
    let mut keys = format!("strokeWidth={};", round(style.stroke_width));
    for (part, paint) in [("stroke", &style.stroke), ("fill", &style.fill)] {
        let _ = write!(keys, "{part}Color={};", paint.0.as_ref().map_or("none".to_owned(), opaque));
        if let Some(alpha) = paint.0.as_ref().map(|it| it.rgba()[3]).filter(|it| *it < u8::MAX) {
            let _ = write!(keys, "{part}Opacity={};", round(f64::from(alpha) / 2.55));
        }
    }
    keys + match style.dash {
        Dash::Solid => "",
        Dash::Dashed => "dashed=1;",
        Dash::Dotted => "dashed=1;dashPattern=1 2;",
    }
}

/// The keys that any cell can have.
fn common(object: &Object, caption: Option<Caption<'_>>) -> String {
    lettered(object, caption, false)
}

/// The same, for words that may be underlined.
fn lettered(object: &Object, caption: Option<Caption<'_>>, is_underlined: bool) -> String {
    let mut keys = caption.map_or_else(String::new, |Caption { block, align, .. }| {
        let family = match block.family {
            FontFamily::Sans => &format!("{FONT},Helvetica,sans-serif"),
            FontFamily::Mono => "DejaVu Sans Mono,monospace",
        };
        let align = match align {
            Align::Left => "left",
            Align::Center => "center",
            Align::Right => "right",
        };
        let (size, color) = (round(block.size), opaque(&object.text_color()));
        let bits = u8::from(block.bold)
            + 2 * u8::from(block.italic)
            + rows::UNDERLINED * u8::from(is_underlined);
        format!(
            "align={align};fontFamily={family};fontSize={size};fontColor={color};fontStyle={bits};"
        )
    });
    if object.opacity < 1.0 {
        let _ = write!(keys, "opacity={0};textOpacity={0};", round(100.0 * object.opacity));
    }
    if object.transform.rotation != 0.0 {
        let _ = write!(keys, "rotation={};", round(object.transform.rotation));
    }
    keys + if object.locked { "locked=1;" } else { "" }
}

fn child_of(parent: &str) -> String {
    format!(r#"vertex="1" parent="{parent}""#)
}

fn opaque(color: &Color) -> String {
    let [red, green, blue, _] = color.rgba();
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn rect(frame: Rect) -> String {
    let [x, y, width, height] = [frame.x0, frame.y0, frame.width(), frame.height()].map(round);
    format!(r#"<mxGeometry x="{x}" y="{y}" width="{width}" height="{height}" as="geometry"/>"#)
}

fn point(point: Point, role: &str) -> String {
    let role = if role.is_empty() { String::new() } else { format!(r#" as="{role}""#) };
    format!(r#"<mxPoint x="{}" y="{}"{role}/>"#, round(point.x), round(point.y))
}

fn round(number: f64) -> f64 {
    (number * 100.0).round() / 100.0 + 0.0
}

/// XML has no way to write most control characters, and reads a bare newline in a value as a space.
fn attribute(text: &str) -> String {
    escape_xml(text).replace('\n', "&#10;").replace('\t', " ").replace(char::is_control, "")
}
