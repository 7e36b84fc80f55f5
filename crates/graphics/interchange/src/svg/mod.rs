//! SVG files. Shapes and words become objects that can be edited; a part whose look no object can
//! have, such as a gradient or a blur, becomes a picture of itself.

mod css;
mod dash;
mod effort;
mod growth;
mod html;
mod parse;
mod path;
mod snapshot;
mod text;

use std::sync::Arc;

use inkgate_color::Color;
use inkgate_document::{Asset, Geometry, Groups, Image, Object, Transform};
use kurbo::{Affine, Rect, Shape as _, Size};
use resvg::usvg::{self, BlendMode, Group, ImageKind, MaskType, Node};
use rustc_hash::FxHashMap;

pub(crate) use self::effort::Effort;
pub(crate) use self::parse::MAX_DEPTH;
pub(crate) use self::parse::is_mono;
use crate::sketch::Sketch;
use crate::{ImportError, read_picture};

/// How far a part may stick out of a clip, in pixels, and still count as inside it.
const CLIP_SLACK: f64 = 0.75;
/// The pixels of all the pictures that are made of one file's parts.
const SNAPSHOT_BUDGET: f64 = 64e6;
const UNREADABLE: &str = "Pictures that could not be read were left out";

pub(crate) fn read(source: &str, sketch: &mut Sketch<'_>) -> Result<(), ImportError> {
    let tree = parse::parse(source, sketch)?;
    let page = Size::new(tree.size().width().into(), tree.size().height().into()).to_rect();
    let place = Inherited { transform: Affine::IDENTITY, opacity: 1.0, clip: None };
    let pictures = FxHashMap::default();
    Reader { sketch, page, pixels_left: SNAPSHOT_BUDGET, pictures }.children(tree.root(), place);
    Ok(())
}

/// As [`read`], with flat colours in place of pictures, with what lies outside the edges, and with
/// no groups.
pub(crate) fn read_flat(source: &str, sketch: &mut Sketch<'_>) -> Result<(), ImportError> {
    let tree = parse::parse(source, sketch)?;
    let page = Rect::ZERO.inset(f64::INFINITY);
    let place = Inherited { transform: Affine::IDENTITY, opacity: 1.0, clip: None };
    let pictures = FxHashMap::default();
    Reader { sketch, page, pixels_left: 0.0, pictures }.children(tree.root(), place);
    sketch.objects.iter_mut().for_each(|object| object.groups = Groups::default());
    Ok(())
}

/// A whole file as one picture, for showing at about `size`.
pub(crate) fn read_as_picture(source: &str, size: Size, sketch: &mut Sketch<'_>) -> Option<Asset> {
    snapshot::of_tree(&parse::parse(source, sketch).ok()?, size, &mut sketch.effort)
}

struct Reader<'a, 'fonts> {
    sketch: &'a mut Sketch<'fonts>,
    page: Rect,
    pixels_left: f64,
    /// Each picture's file is read once, however often it is used.
    pictures: FxHashMap<Arc<Vec<u8>>, Option<Asset>>,
}

/// What a node inherits from the groups around it.
#[derive(Clone, Copy)]
struct Inherited {
    /// From its coordinates to the page's.
    transform: Affine,
    opacity: f64,
    /// The box on the page that it is cut to.
    clip: Option<Rect>,
}

impl Reader<'_, '_> {
    fn children(&mut self, group: &Group, place: Inherited) {
        for node in group.children() {
            self.node(node, place);
        }
    }

    fn node(&mut self, node: &Node, place: Inherited) {
        let Some(bounds) = bounds(node, place) else { return };
        if !bounds.overlaps(self.page) {
            return self.sketch.note("Parts that lie outside the picture's edges were left out");
        }
        if place.clip.is_some_and(|clip| !clip.overlaps(bounds)) {
            return;
        }
        let is_cut = place
            .clip
            .is_some_and(|clip| !clip.inflate(CLIP_SLACK, CLIP_SLACK).contains_rect(bounds));
        match node {
            Node::Group(group) => self.group(node, group, place),
            Node::Text(text) => self.text(text, place),
            Node::Path(path) if path.is_visible() => {
                if !((is_cut || path::is_shaded(path)) && self.snapshot(node, place)) {
                    self.path(path, place);
                }
            }
            Node::Image(image) if image.is_visible() => {
                if (is_cut || !self.image(image, place)) && !self.snapshot(node, place) {
                    self.sketch.note(UNREADABLE);
                }
            }
            Node::Path(_) | Node::Image(_) => {}
        }
    }

    fn group(&mut self, node: &Node, group: &Group, outside: Inherited) {
        let transform = outside.transform * affine(group.transform());
        let boxes = [
            group.clip_path().map(|clip| {
                let is_simple = clip.clip_path().is_none();
                lone_box(clip.root(), transform * affine(clip.transform()), |_| is_simple)
            }),
            group.mask().map(|mask| {
                lone_box(mask.root(), transform, |fill| {
                    let color = flat_color(fill.paint(), fill.opacity());
                    let shown = if mask.kind() == MaskType::Alpha { 3 } else { 0 };
                    path::is_flat(fill.paint())
                        && mask.mask().is_none()
                        && color.rgba()[shown..].iter().all(|&it| it == u8::MAX)
                })
            }),
        ];
        if boxes.contains(&Some(None)) || !group.filters().is_empty() {
            if !has_text(group) && self.snapshot(node, outside) {
                return;
            }
            self.sketch.note("Filters, masks and shaped clips were dropped where they covered words or were too many");
        }
        if group.blend_mode() != BlendMode::Normal {
            self.sketch.note("Blend modes were dropped");
        }
        let clip =
            boxes.into_iter().flatten().flatten().chain(outside.clip).reduce(|a, b| a.intersect(b));
        let opacity = outside.opacity * f64::from(group.opacity().get());
        let first = self.sketch.objects.len();
        self.children(group, Inherited { transform, opacity, clip });
        self.group_from(first);
    }

    /// Makes one group of the objects from `first` on, unless they are one object or one group.
    fn group_from(&mut self, first: usize) {
        let objects = &mut self.sketch.objects[first..];
        if let [one, .., last] = &*objects
            && one.groups.shared_depth(&last.groups) == 0
        {
            let group = [format!("group-{first}-{}", objects.len()).into()];
            objects.iter_mut().for_each(|it| it.groups = it.groups.spliced(0..0, &group));
        }
    }

    /// Adds a picture as it is, unless it is skewed, mirrored or in another format.
    fn image(&mut self, image: &usvg::Image, place: Inherited) -> bool {
        let size = Size::new(image.size().width().into(), image.size().height().into());
        let file = match image.kind() {
            ImageKind::PNG(file) | ImageKind::JPEG(file) | ImageKind::WEBP(file) => file,
            ImageKind::GIF(_) => return false,
            ImageKind::SVG(tree) => {
                self.children(tree.root(), place);
                return true;
            }
        };
        let [a, b, c, d, ..] = place.transform.as_coeffs();
        if place.transform.determinant() <= 0.0
            || (a * c + b * d).abs() > 1e-4 * place.transform.determinant()
        {
            return false;
        }
        let read = self.pictures.entry(file.clone()).or_insert_with(|| read_picture(file).ok());
        let Some(asset) = read.clone() else {
            self.sketch.note(UNREADABLE);
            return true;
        };
        let shown = (size.width * a.hypot(b), size.height * c.hypot(d));
        let frame = Rect::from_center_size(place.transform * size.to_rect().center(), shown);
        self.add_picture(asset, frame, b.atan2(a).to_degrees(), place.opacity);
        true
    }

    fn add_picture(&mut self, asset: Asset, frame: Rect, rotation: f64, opacity: f64) {
        let asset = self.sketch.add_asset(asset);
        let image =
            Image { x: frame.x0, y: frame.y0, width: frame.width(), height: frame.height(), asset };
        let transform = Transform { rotation, ..Transform::default() };
        self.sketch.add(Object {
            transform,
            opacity,
            ..self.sketch.object(Geometry::Image(image))
        });
    }
}

/// The box on the page around all that a node paints.
fn bounds(node: &Node, place: Inherited) -> Option<Rect> {
    let (transform, bounds) = match node {
        Node::Group(group) => (affine(group.transform()), group.layer_bounding_box()?.to_rect()),
        _ => (Affine::IDENTITY, node.stroke_bounding_box()?),
    };
    Some((place.transform * transform).transform_rect_bbox(rect(bounds)))
}

/// The box that a clip or a mask leaves, if that is all it does. Design tools wrap most things in one.
fn lone_box(
    group: &Group,
    transform: Affine,
    is_opaque: impl Fn(&usvg::Fill) -> bool,
) -> Option<Rect> {
    match group.children() {
        [Node::Group(inner)] if !inner.should_isolate() => {
            lone_box(inner, transform * affine(inner.transform()), is_opaque)
        }
        [Node::Path(path)] if path.fill().is_some_and(is_opaque) => {
            let outline = transform * path::outline(path.data());
            path::is_upright_box(&outline).then(|| outline.bounding_box())
        }
        _ => None,
    }
}

fn has_text(group: &Group) -> bool {
    group.children().iter().any(|node| match node {
        Node::Text(_) => true,
        Node::Group(group) => has_text(group),
        Node::Path(_) | Node::Image(_) => false,
    })
}

/// The one colour that stands best for a paint.
fn flat_color(paint: &usvg::Paint, opacity: usvg::Opacity) -> Color {
    let middle = |stops: &[usvg::Stop]| {
        stops.get(stops.len() / 2).map(|stop| (stop.color(), stop.opacity()))
    };
    let (color, own) = match paint {
        usvg::Paint::Color(color) => Some((*color, usvg::Opacity::ONE)),
        usvg::Paint::LinearGradient(gradient) => middle(gradient.stops()),
        usvg::Paint::RadialGradient(gradient) => middle(gradient.stops()),
        usvg::Paint::Pattern(_) => None,
    }
    .unwrap_or((usvg::Color::new_rgb(128, 128, 128), usvg::Opacity::ONE));
    Color::from_rgba([color.red, color.green, color.blue, (own * opacity).to_u8()])
}

fn affine(usvg::Transform { sx, ky, kx, sy, tx, ty }: usvg::Transform) -> Affine {
    Affine::new([sx, ky, kx, sy, tx, ty].map(f64::from))
}

fn rect(rect: usvg::Rect) -> Rect {
    Rect::new(rect.left().into(), rect.top().into(), rect.right().into(), rect.bottom().into())
}

/// A number without the noise that 32 bits left in it.
fn tidy(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0 + 0.0
}
