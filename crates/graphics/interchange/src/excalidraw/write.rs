//! A page as an Excalidraw scene.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use inkgate_color::Color;
use inkgate_document::{
    Align, Caption, Connector, Dash, FontFamily, Form, Geometry, Id, LINE_HEIGHT, Object, Paint,
    Path, Project, Route, Shape, TextPart, VerticalAlign,
};
use kurbo::{BezPath, ParamCurve, PathEl, Point, Rect};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::frames::Frames;
use super::heads;
use super::line::PEN_WIDTH;
use crate::notes::Notes;
use crate::portable::{self, Portable, corners};

/// How far the points of a line may stray from the curve that they stand for, in pixels.
const TOLERANCE: f64 = 0.2;
/// Excalidraw's numbers for Helvetica and Cascadia.
const SANS: u8 = 2;
const MONO: u8 = 3;

struct Writer<'a> {
    page: &'a Portable<'a>,
    project: &'a Project,
    notes: &'a mut Notes,
    /// The connectors at each object.
    arrows: FxHashMap<&'a Id, Vec<&'a Id>>,
    /// The frame around the object that is being written.
    frame: Option<&'a Id>,
    elements: Vec<Value>,
    files: BTreeMap<String, Value>,
}

pub(crate) fn write(page: &Portable<'_>, project: &Project, notes: &mut Notes) -> String {
    let mut arrows = FxHashMap::<_, Vec<_>>::default();
    for (connector, target) in
        page.objects.iter().flat_map(|it| it.bindings().map(move |end| (&it.id, end)))
    {
        let at_target = arrows.entry(target).or_default();
        // A loop is listed once.
        at_target.extend((at_target.last() != Some(&connector)).then_some(connector));
    }
    let (frame, elements, files) = Default::default();
    let mut writer = Writer { page, project, notes, arrows, frame, elements, files };
    let frames = Frames::new(page);
    for (index, object) in page.objects.iter().enumerate().filter(|(_, it)| !frames.is_name(it)) {
        let object = Object { groups: frames.groups(index), ..object.clone() };
        writer.frame = frames.around(index);
        if frames.is_frame(index) {
            let name = json!({ "name": frames.name(index) });
            writer.add(&object, "frame", object.frame(page.fonts), name);
        } else {
            writer.object(&object);
        }
    }
    let elements: Vec<_> = writer.elements.iter().map(Value::to_string).collect();
    format!(
        "{{\"type\":\"excalidraw\",\"version\":2,\"source\":\"Inkgate\",\"elements\":[\n{}\n],\n\
         \"appState\":{{\"viewBackgroundColor\":\"#ffffff\"}},\n\"files\":{}}}\n",
        elements.join(",\n"),
        json!(writer.files)
    )
}

impl Writer<'_> {
    fn object(&mut self, object: &Object) {
        let fonts = self.page.fonts;
        // Excalidraw drops an element of no size, and with it its arrows' bindings.
        let frame = object.frame(fonts);
        let frame = frame.with_size(frame.size().max((1.0, 1.0).into()));
        match &object.geometry {
            Geometry::Text(_) => return self.text(object, None),
            Geometry::Connector(connector) => self.arrow(object, connector),
            Geometry::Path(path) if !self.arrows.contains_key(&object.id) => {
                self.path(object, path);
            }
            Geometry::Path(_) | Geometry::Rect(Shape { form: Some(_), .. }) => {
                return self.in_unseen_box(object);
            }
            Geometry::Image(image) => {
                let Some(asset) = self.project.asset(&image.asset) else { return };
                let (id, kind) = (image.asset.to_string(), asset.format.mime_type());
                self.files.entry(id.clone()).or_insert_with(|| {
                    let url = format!("data:{kind};base64,{}", BASE64_STANDARD.encode(&asset.data));
                    json!({ "id": id, "mimeType": kind, "dataURL": url, "created": 0 })
                });
                self.add(
                    object,
                    "image",
                    frame,
                    json!({ "fileId": id, "status": "saved", "scale": [1, 1] }),
                );
            }
            Geometry::Ellipse(_) => self.add(object, "ellipse", frame, json!({})),
            Geometry::Diamond(_) => self.add(object, "diamond", frame, json!({})),
            other => {
                let radius = other.as_shape().map(|shape| shape.radius).filter(|it| *it > 0.0);
                let roundness = radius.map(|radius| json!({ "type": 3, "value": radius }));
                self.add(object, "rectangle", frame, json!({ "roundness": roundness }));
            }
        }
        self.text(object, Some(&object.id));
    }

    /// An element with the fields that all have, and `own` over them.
    fn add(&mut self, object: &Object, kind: &str, frame: Rect, own: Value) {
        let arrows = self.arrows.get(&object.id).into_iter().flatten();
        let has_label = kind != "text" && object.text().is_some_and(|text| !text.is_empty());
        let label = has_label.then(|| json!({ "type": "text", "id": label_id(&object.id) }));
        let bound: Vec<_> =
            arrows.map(|id| json!({ "type": "arrow", "id": id })).chain(label).collect();
        let mut element = json!({
            "id": object.id, "type": kind,
            "x": frame.x0, "y": frame.y0, "width": frame.width(), "height": frame.height(),
            "angle": object.transform.rotation.rem_euclid(360.0).to_radians(),
            "strokeColor": css(object.style.stroke.0.as_ref()),
            "backgroundColor": css(object.style.fill.0.as_ref()),
            "fillStyle": "solid", "strokeWidth": object.style.stroke_width, "roughness": 0,
            "strokeStyle": match object.style.dash {
                Dash::Solid => "solid",
                Dash::Dashed => "dashed",
                Dash::Dotted => "dotted",
            },
            "opacity": (100.0 * object.opacity).round(), "locked": object.locked,
            "groupIds": Vec::from_iter(object.groups.iter().rev()), "boundElements": bound,
            "roundness": null, "frameId": self.frame, "link": null, "isDeleted": false,
            "seed": self.elements.len() + 1, "version": 1, "versionNonce": 0, "updated": 0,
        });
        if let (Value::Object(element), Value::Object(own)) = (&mut element, own) {
            element.extend(own);
        }
        self.elements.push(element);
    }

    /// The text of `object`, if it has one: free, or as the label of `container`.
    fn text(&mut self, object: &Object, container: Option<&Id>) {
        let fonts = self.page.fonts;
        let Some(Caption { block, align, frame, .. }) = object.caption(fonts) else { return };
        if block.bold || block.italic {
            self.notes.add("Bold and italic texts became regular ones");
        }
        let mut lines = Vec::new();
        fonts.lines(&block, |line| lines.push(line.to_owned()));
        // A label is placed in the whole box, where a person has its head.
        let vertical_align = object.geometry.as_shape().map(|shape| match shape.form {
            Some(Form::Person) => VerticalAlign::Bottom,
            _ => shape.vertical_align,
        });
        let mut own = json!({
            "text": lines.join("\n"), "originalText": block.text, "containerId": container,
            "autoResize": container.is_some() || block.max_width.is_none(),
            "strokeColor": css(Some(&object.text_color())), "backgroundColor": css(None),
            "fontSize": block.size, "lineHeight": LINE_HEIGHT,
            "fontFamily": if block.family == FontFamily::Mono { MONO } else { SANS },
            "textAlign": match align {
                Align::Left => "left",
                Align::Center => "center",
                Align::Right => "right",
            },
            "verticalAlign": match vertical_align {
                Some(VerticalAlign::Bottom) => "bottom",
                Some(VerticalAlign::Top) => "top",
                _ if container.is_none() => "top",
                _ => "middle",
            },
        });
        if let Some(container) = container {
            (own["id"], own["boundElements"]) = (label_id(container).into(), json!([]));
        }
        let frame = Rect::from_center_size(object.placement(fonts) * frame.center(), frame.size());
        self.add(object, "text", frame, own);
    }

    /// Lines take no label and no arrow, so a box that does not show takes those for them.
    fn in_unseen_box(&mut self, object: &Object) {
        let fonts = self.page.fonts;
        let groups = object.groups.with_inner(format!("{}-group", object.id).into());
        let mut holder = Object { groups, ..object.clone() };
        let mut lines = Object {
            id: format!("{}-outline", object.id).into(),
            transform: Default::default(),
            ..holder.clone()
        };
        lines.clear_texts();
        match &object.geometry {
            Geometry::Path(path) => self.path(&lines, path),
            // A form has its details first, and here the later hides the earlier.
            _ => self.lines(
                &lines,
                polylines(&(object.placement(fonts) * object.outline(fonts))).into_iter().rev(),
            ),
        }
        (holder.style.fill, holder.style.stroke) = (Paint::NONE, Paint::NONE);
        self.add(&holder, "rectangle", object.frame(fonts), json!({}));
        self.text(&holder, Some(&holder.id));
    }

    fn path(&mut self, object: &Object, path: &Path) {
        if path.pressure.is_empty() && path.commands.0.elements().len() > 1 {
            let lines = polylines(&path.commands.0);
            if lines.len() > 1 && object.style.fill.0.is_some() {
                self.notes.add("Filled paths of several parts lost any holes");
            }
            return self.lines(object, lines.into_iter());
        }
        let ends = path.commands.0.elements().iter().filter_map(PathEl::end_point);
        let own = json!({
            "pressures": path.pressure, "simulatePressure": path.pressure.is_empty(),
            "strokeWidth": object.style.stroke_width / PEN_WIDTH,
        });
        self.add_linear(object, "freedraw", &ends.collect::<Vec<_>>(), own);
    }

    fn lines(&mut self, object: &Object, lines: impl ExactSizeIterator<Item = Vec<Point>>) {
        let own_group = (lines.len() > 1).then(|| format!("{}-lines", object.id).into());
        let groups: Vec<Id> =
            own_group.into_iter().chain(object.groups.iter().rev().cloned()).collect();
        for (index, points) in lines.enumerate() {
            let own = json!({ "id": format!("{}-line-{index}", object.id), "groupIds": groups });
            self.add_linear(object, "line", &points, own);
        }
    }

    fn arrow(&mut self, object: &Object, connector: &Connector) {
        let (fonts, course) = (self.page.fonts, &connector.course.0);
        let mut points = corners(connector);
        if connector.route == Route::Curved && course.segments().next().is_some() {
            // Excalidraw's curve runs through its points.
            points.truncate(1);
            points.extend(
                course.segments().flat_map(|it| [0.25, 0.5, 0.75, 1.0].map(|at| it.eval(at))),
            );
        }
        let mut own = json!({
            "elbowed": connector.route == Route::Elbow, "backgroundColor": css(None),
            "roundness": (connector.route == Route::Curved).then(|| json!({ "type": 2 })),
        });
        let ends = [
            ("start", &connector.from, points[0]),
            ("end", &connector.to, points[points.len() - 1]),
        ];
        for ((name, end, tip), head) in ends.into_iter().zip(connector.heads()) {
            let head = head.map(heads::name_of);
            if let Some((_, Some(note))) = head {
                self.notes.add(note);
                own["customData"] = json!(heads::ExactHeads { inkgate_heads: connector.heads() });
            }
            own[format!("{name}Arrowhead")] = json!(head.map(|(name, _)| name));
            // Older versions follow `focus` and `gap`, and newer ones `fixedPoint` and `mode`.
            own[format!("{name}Binding")] = json!(self.page.target(end).map(|target| json!({
                "elementId": target.id, "focus": 0, "gap": 4,
                "fixedPoint": self.page.share(target, tip), "mode": "orbit",
            })));
        }
        self.add_linear(object, "arrow", &points, own);
        for (part, caption) in object.captions(fonts).filter(|(part, _)| *part != TextPart::Main) {
            let id = format!("{}-end-{}", object.id, u8::from(part == TextPart::To)).into();
            let text = portable::text(&caption, object.text_color());
            self.text(&Object { id, groups: object.groups.clone(), ..text }, None);
        }
    }

    /// An element whose place is its first point.
    fn add_linear(&mut self, object: &Object, kind: &str, points: &[Point], mut own: Value) {
        let Some(&first) = points.first() else { return };
        let bounds =
            points.iter().fold(Rect::from_points(first, first), |all, it| all.union_pt(*it));
        own["points"] =
            points.iter().map(|point| json!([point.x - first.x, point.y - first.y])).collect();
        self.add(object, kind, Rect::from_origin_size(first, bounds.size()), own);
    }
}

/// The points along each part of a path. A closed one ends where it starts.
fn polylines(path: &BezPath) -> Vec<Vec<Point>> {
    let mut lines = Vec::<Vec<Point>>::new();
    // A path across millions of pixels would have as many points.
    let tolerance = TOLERANCE.max(path.control_box().size().max_side() / 10_000.0);
    kurbo::flatten(path, tolerance, |element| match (element, lines.last_mut()) {
        (PathEl::MoveTo(start), _) => lines.push(vec![start]),
        (PathEl::LineTo(next), Some(line)) => line.push(next),
        (_, Some(line)) => line.push(line[0]),
        (_, None) => {}
    });
    lines.retain(|line| line.len() > 1);
    lines
}

fn label_id(container: &Id) -> String {
    format!("{container}-label")
}

fn css(color: Option<&Color>) -> String {
    color.map_or("transparent".to_owned(), |color| Color::from_rgba(color.rgba()).to_string())
}
