//! What painting a part of an SVG would take, worked out before it is tried. The renderer makes
//! whatever layers, tiles and dashes a file asks for.

use std::iter::successors;

use inkgate_document::limits;
use kurbo::{Shape as _, Size};
use resvg::usvg::filtra_types::Primitive;
use resvg::usvg::{self, Group, ImageKind, Node, Paint, Transform};

use super::path::outline;
use super::rect;

// Effort is counted in the pixels of layers, which cost both time and memory.
const FOR_A_FILE: f64 = 1e9;
const FOR_A_PART: f64 = 2e8;
const NODE: f64 = 500.0;
const SEGMENT: f64 = 50.0;
const DASH: f64 = 2_000.0;
/// Filling a pixel is this much of making one.
const FILL: f64 = 0.125;
/// A filter works on up to five times the picture's width and height.
const FILTER_REACH: f64 = 25.0;
const TURBULENCE: f64 = 16.0;

/// What is left to spend.
pub(crate) struct Effort(f64);

/// What nodes are painted on.
#[derive(Clone, Copy)]
struct Layer {
    /// Its pixels for each unit of their length, at most.
    scale: f64,
    pixels: f64,
}

impl Default for Effort {
    fn default() -> Self {
        Self(FOR_A_FILE)
    }
}

impl Effort {
    /// Whether these nodes may be painted, as one picture of `size`.
    pub(super) fn allows(&mut self, nodes: &[Node], transform: Transform, size: Size) -> bool {
        let share = self.0.min(FOR_A_PART);
        let mut part = Self(share);
        let outcome = part.nodes(nodes, Layer { scale: 1.0, pixels: size.area() }.under(transform));
        // Finding that a part is too much can take as long as the share allows.
        self.0 -= share - part.0.max(0.0);
        outcome.is_some()
    }

    fn spend(&mut self, pixels: f64) -> Option<()> {
        self.0 -= pixels;
        (self.0 >= 0.0).then_some(())
    }

    fn nodes(&mut self, nodes: &[Node], layer: Layer) -> Option<()> {
        nodes.iter().try_for_each(|node| {
            self.spend(NODE)?;
            match node {
                Node::Group(group) => self.group(group, layer),
                Node::Text(text) => self.group(text.flattened(), layer),
                Node::Path(path) => self.path(path, layer),
                Node::Image(image) => match image.kind() {
                    ImageKind::SVG(tree) => self.group(tree.root(), layer),
                    _ => {
                        let pixels =
                            f64::from(image.size().width()) * f64::from(image.size().height());
                        self.spend(Some(pixels).filter(|it| *it <= limits::IMAGE_PIXELS as f64)?)
                    }
                },
            }
        })
    }

    fn group(&mut self, group: &Group, outside: Layer) -> Option<()> {
        let mut layer = outside.under(group.transform());
        if group.should_isolate() {
            layer.pixels *= if group.filters().is_empty() { 1.0 } else { FILTER_REACH };
            layer.pixels = layer.covered_by(group.layer_bounding_box().map(|it| it.to_rect()));
            self.spend(layer.pixels)?;
        }
        for clip in successors(group.clip_path(), |clip| clip.clip_path()) {
            self.sheet(clip.root(), layer.under(clip.transform()))?;
        }
        for mask in successors(group.mask(), |mask| mask.mask()) {
            self.sheet(mask.root(), layer)?;
        }
        for step in group.filters().iter().flat_map(|filter| filter.nodes()) {
            match &step.primitive {
                Primitive::Image(root) => self.sheet(root, layer),
                Primitive::ConvolveMatrix(it) => self.spend(layer.pixels * it.kernel.len() as f64),
                Primitive::Turbulence(_) => self.spend(layer.pixels * TURBULENCE),
                _ => self.spend(layer.pixels * step.inputs.len().max(1) as f64),
            }?;
        }
        self.nodes(group.children(), layer)
    }

    fn path(&mut self, path: &usvg::Path, layer: Layer) -> Option<()> {
        let filled = FILL * layer.covered_by(path.stroke_bounding_box());
        self.spend(filled + SEGMENT * path.data().len() as f64)?;
        if let Some(lengths) = path.stroke().and_then(usvg::Stroke::dasharray) {
            let step = f64::from(lengths.iter().sum::<f32>()) / lengths.len() as f64;
            self.spend(DASH * outline(path.data()).perimeter(1.0) / (2.0 * step))?;
        }
        let paints = [path.fill().map(usvg::Fill::paint), path.stroke().map(usvg::Stroke::paint)];
        for paint in paints {
            if let Some(Paint::Pattern(pattern)) = paint {
                let Layer { scale, .. } = layer.under(pattern.transform());
                let pixels = (rect(pattern.rect().to_rect()).size() * scale).ceil().area();
                self.sheet(pattern.root(), Layer { scale, pixels })?;
            }
        }
        Some(())
    }

    /// A group that is painted on a layer of its own.
    fn sheet(&mut self, root: &Group, layer: Layer) -> Option<()> {
        self.spend(layer.pixels)?;
        self.group(root, layer)
    }
}

impl Layer {
    fn under(self, Transform { sx, ky, kx, sy, .. }: Transform) -> Self {
        Self { scale: self.scale * f64::from(sx.hypot(ky).max(kx.hypot(sy))), ..self }
    }

    fn covered_by(self, bounds: Option<usvg::Rect>) -> f64 {
        bounds.map_or(0.0, |it| (rect(it).size() * self.scale).ceil().area().min(self.pixels))
    }
}
