//! Excalidraw scenes. Labels stay in their shapes and arrows stay bound, wherever that keeps the look.

mod container;
mod file;
mod frames;
mod heads;
mod image;
mod library;
mod line;
mod lz_string;
mod text;
mod write;

use inkgate_color::Color;
use inkgate_document::{
    Canvas, Dash, Geometry, Groups, Id, Object, Paint, Shape, Style, Transform, limits,
};
use kurbo::Point;
use rustc_hash::FxHashMap;
use serde::de::Error as _;

pub(crate) use self::container::{is_obsidian_note, scene_in_png, scene_in_svg};
use self::file::{Element, File, Files};
use self::image::Pictures;
pub(crate) use self::write::write;
use crate::ImportError;
use crate::sketch::Sketch;

/// The paper of a sticky note that names none.
const STICKY_YELLOW: u32 = 0xffdf6b;
/// Where a scene that lies off the canvas is put.
const CORNER: Point = Point::new(80.0, 80.0);

/// Reads a scene, a library, or a note of Obsidian's that holds a scene.
pub(crate) fn read(source: &str, sketch: &mut Sketch<'_>) -> Result<(), ImportError> {
    let is_note = source.trim_start().starts_with("---");
    let json = if is_note { container::scene_in_note(source, sketch)? } else { source.into() };
    let file: File = serde_json::from_str(&json)?;
    match (&file.elements, &file.library_items, &file.library) {
        (Some(elements), ..) => add_elements(elements, file.files.as_ref(), sketch),
        (_, Some(items), _) => library::add(items.iter().map(|it| &*it.elements), sketch),
        (.., Some(items)) => library::add(items.iter().map(Vec::as_slice), sketch),
        _ => return Err(serde_json::Error::missing_field("elements").into()),
    }
    let canvas = file.app_state.and_then(|state| color(state.view_background_color.as_deref()));
    sketch.add_background(canvas);
    move_onto_canvas(sketch);
    Ok(())
}

fn add_elements(elements: &[Element], files: Option<&Files>, sketch: &mut Sketch<'_>) {
    let elements: Vec<_> = elements.iter().filter(|element| !element.is_deleted).collect();
    let mut reader = Reader {
        sketch,
        files,
        places: FxHashMap::default(),
        groups: FxHashMap::default(),
        pictures: Pictures::of(&elements),
        effort: 0,
    };
    let containers: FxHashMap<_, _> =
        elements.iter().map(|element| (element.id.as_str(), *element)).collect();
    let labels = elements.iter().filter(|element| element.kind == "text").filter_map(|label| {
        let container = containers.get(label.container_id.as_deref()?)?;
        (container.kind != "text").then_some((container.id.as_str(), *label))
    });
    let labels: FxHashMap<_, _> = labels.collect();

    let mut arrows = Vec::new();
    for element in elements {
        let holder = element.container_id.as_deref().and_then(|container| labels.get(container));
        if holder.is_some_and(|label| std::ptr::eq(*label, element)) {
            continue;
        }
        let place = reader.sketch.objects.len();
        reader.element(element, labels.get(element.id.as_str()).copied());
        if reader.sketch.objects.len() > place {
            reader.places.insert(&element.id, place);
            arrows.extend((element.kind == "arrow").then_some((place, element)));
        }
    }
    for (place, arrow) in arrows {
        reader.bind(place, arrow);
    }
}

/// A scene has no edges, so it can lie anywhere.
fn move_onto_canvas(sketch: &mut Sketch<'_>) {
    if let Some(bounds) = sketch.bounds().filter(|&it| !Canvas::default().frame().contains_rect(it))
    {
        let by = (CORNER - bounds.origin()).round();
        sketch.objects.iter_mut().for_each(|object| object.translate(by));
    }
}

struct Reader<'a, 'fonts> {
    sketch: &'a mut Sketch<'fonts>,
    files: Option<&'a Files>,
    /// Where each element's object is among the sketch's.
    places: FxHashMap<&'a str, usize>,
    groups: FxHashMap<&'a str, Id>,
    pictures: Pictures<'a>,
    /// Of the objects that arrows are bound to, once for each end.
    effort: usize,
}

impl<'a> Reader<'a, '_> {
    fn element(&mut self, element: &'a Element, label: Option<&'a Element>) {
        if element.link.is_some() {
            self.sketch.note("Links were dropped");
        }
        let shape = Shape::new(element.frame());
        let geometry = match element.kind.as_str() {
            "rectangle" => Geometry::Rect(Shape { radius: element.corner_radius(), ..shape }),
            "stickynote" => Geometry::Rect(Shape { radius: 2.0, ..shape }),
            "ellipse" => Geometry::Ellipse(shape),
            "diamond" => Geometry::Diamond(shape),
            "arrow" => self.arrow(element),
            "line" | "draw" => self.line(element),
            "freedraw" => line::pen_stroke(element),
            "text" => return self.text(element, None),
            "frame" | "magicframe" => return self.frame(element),
            "image" => match self.image(element) {
                Ok(image) => Geometry::Image(image),
                Err(note) => return self.sketch.note(note),
            },
            "embeddable" | "iframe" => {
                self.sketch.note("Embedded pages became boxes with their addresses");
                Geometry::Rect(Shape { text: element.link.clone().unwrap_or_default(), ..shape })
            }
            _ if label.is_some() || !element.text.is_empty() => {
                self.sketch.note("Elements of an unknown type became boxes with their words");
                Geometry::Rect(shape)
            }
            _ => return self.sketch.note("Elements of an unknown type were left out"),
        };
        let object = self.object(element, geometry);
        match (label, element.label()) {
            (Some(label), _) => self.add_labelled(object, element, label),
            (None, Some(Ok(label))) => {
                self.sketch.add(text::with_words(object, &label, &label.text, 1.0));
            }
            (None, Some(Err(_))) => {
                self.sketch.note("Labels that could not be read were left out");
                self.sketch.add(object);
            }
            (None, None) if !element.text.is_empty() => {
                self.sketch.add(text::with_words(object, element, &element.text, 1.0));
            }
            (None, None) => self.sketch.add(object),
        }
    }

    fn object(&mut self, element: &'a Element, geometry: Geometry) -> Object {
        let is_turned_already = matches!(geometry, Geometry::Path(_) | Geometry::Connector(_));
        let rotation = if is_turned_already { 0.0 } else { element.angle.to_degrees() };
        let style = self.style(element, &geometry);
        Object {
            style,
            locked: element.locked,
            opacity: (element.opacity.unwrap_or(100.0) / 100.0).clamp(0.0, 1.0),
            transform: Transform { rotation, ..Transform::default() },
            groups: self.groups(element),
            ..self.sketch.object(geometry)
        }
    }

    fn groups(&mut self, element: &'a Element) -> Groups {
        element.group_ids.iter().rev().map(|group| self.group(group)).collect()
    }

    /// For the parts of an element that becomes several objects.
    fn own_group(&mut self, element: &'a Element) -> Groups {
        self.groups(element).with_inner(self.group(&element.id))
    }

    fn group(&mut self, name: &'a str) -> Id {
        let next = self.groups.len();
        self.groups.entry(name).or_insert_with(|| format!("group-{next}").into()).clone()
    }

    fn style(&mut self, element: &Element, geometry: &Geometry) -> Style {
        if element.kind == "stickynote" {
            let paper = color(element.background_color.as_deref());
            let fill = Paint(paper.or(Some(Color::from_rgb(STICKY_YELLOW))));
            return Style { fill, stroke: Paint::NONE, ..Style::default() };
        }
        let has_outline = !matches!(geometry, Geometry::Text(_) | Geometry::Image(_));
        if has_outline && element.roughness > 0.0 && element.kind != "freedraw" {
            self.sketch.note("Sketchy outlines became clean ones");
        }
        let has_inside = geometry.as_shape().is_some() || (has_outline && line::is_loop(element));
        let mut fill = color(element.background_color.as_deref()).filter(|_| has_inside);
        if let (Some(solid), Some(hatching @ ("hachure" | "cross-hatch" | "zigzag"))) =
            (&fill, element.fill_style.as_deref())
        {
            self.sketch.note("Hatched fills became tints");
            let [red, green, blue, alpha] = solid.rgba();
            let alpha = if hatching == "hachure" { alpha / 3 } else { alpha / 2 };
            fill = Some(Color::from_rgba([red, green, blue, alpha]));
        }
        let dash = match element.stroke_style.as_deref() {
            Some("dashed") => Dash::Dashed,
            Some("dotted") => Dash::Dotted,
            _ => Dash::Solid,
        };
        let nib = if element.kind == "freedraw" { line::PEN_WIDTH } else { 1.0 };
        let stroke_width = element.stroke_width.unwrap_or(2.0) * nib;
        Style {
            stroke: Paint(ink(element)),
            fill: Paint(fill),
            stroke_width,
            dash,
            ..Style::default()
        }
    }

    /// A frame is a zone with a grey outline, and its name above it.
    fn frame(&mut self, element: &'a Element) {
        let grey = Paint(Some(Color::from_rgb(0x999999)));
        let name: String =
            element.name.as_deref().unwrap_or("Frame").chars().take(limits::NAME_LENGTH).collect();
        let outline = Shape { radius: 8.0, zone: true, ..Shape::new(element.frame()) };
        let title = text::at(&name, (element.x, element.y - 7.0).into(), 14.0);
        for geometry in [Geometry::Rect(outline), Geometry::Text(title)] {
            let style = Style { stroke: grey.clone(), ..Style::default() };
            let groups = self.own_group(element);
            self.sketch.add(Object {
                style,
                groups,
                label: name.clone(),
                ..self.sketch.object(geometry)
            });
        }
    }
}

/// The colour of an element's outline or letters.
fn ink(element: &Element) -> Option<Color> {
    element.stroke_color.as_deref().map_or(Some(Color::INK), |css| color(Some(css)))
}

fn color(css: Option<&str>) -> Option<Color> {
    css?.parse().ok().filter(|color: &Color| color.rgba()[3] > 0)
}
