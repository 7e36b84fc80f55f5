//! draw.io diagrams. Labels stay in their shapes wherever that keeps the look, and edges stay bound.

mod cell;
mod edge;
mod file;
mod heads;
mod html;
mod label;
mod page;
mod route;
mod rows;
mod shapes;
mod stencil;
mod style;
mod vertex;
mod write;

use inkgate_color::Color;
use inkgate_document::{AssetId, Commands, Geometry, Measure, Object, Paint, Path, Style};
use kurbo::{Affine, BezPath, Point, Size};
use rustc_hash::FxHashMap;

pub(crate) use self::write::write;
use crate::ImportError;
use crate::inflate::Inflater;
use crate::sketch::Sketch;

const LACKING: &str = "Shapes that a board lacks became labelled boxes";
const LINKED: &str =
    "Pictures that the file links to, or that could not be read, became labelled boxes";
/// The face that an export names first. A label in it needs no change of size.
const FONT: &str = "Inter";

pub(crate) fn read(text: &str, sketch: &mut Sketch<'_>) -> Result<(), ImportError> {
    file::for_each_page(text, |name, model, inflater| {
        let cells = cell::read(model)?;
        Reader { sketch, inflater, pictures: FxHashMap::default() }.page(&cells)?;
        sketch.add_background(model.attribute("background").and_then(style::color));
        sketch.end_page(name)
    })
}

/// Whether boxes stand for some of what was read.
pub(crate) fn lacks_shapes(sketch: &Sketch<'_>) -> bool {
    sketch.has_note(LACKING) || sketch.has_note(LINKED)
}

/// Reads one page.
struct Reader<'a, 'fonts> {
    sketch: &'a mut Sketch<'fonts>,
    inflater: &'a mut Inflater,
    /// Each picture, by its URL and whether it is mirrored.
    pictures: FxHashMap<(&'a str, bool), Option<Picture>>,
}

#[derive(Clone)]
struct Picture {
    /// In pixels.
    size: Size,
    asset: AssetId,
}

fn path(path: BezPath) -> Geometry {
    Geometry::Path(Path { commands: Commands(path), ..Path::default() })
}

/// Objects get their ids once a cell has all of them.
fn painted(geometry: Geometry, style: Style) -> Object {
    Object { style, ..Object::new("", geometry) }
}

fn filled(geometry: Geometry, color: Color) -> Object {
    painted(geometry, Style { fill: Paint(Some(color)), stroke: Paint::NONE, ..Style::default() })
}

fn stroked(lines: BezPath, style: Style) -> Object {
    painted(path(lines), Style { fill: Paint::NONE, ..style })
}

/// An object, turned further about `pivot`.
fn turned(mut object: Object, degrees: f64, pivot: Point, fonts: &dyn Measure) -> Object {
    if degrees != 0.0 {
        let centre = object.frame(fonts).center();
        object.translate(Affine::rotate_about(degrees.to_radians(), pivot) * centre - centre);
        object.transform.rotation += degrees;
    }
    object
}
