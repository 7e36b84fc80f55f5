//! Pictures of the parts that no object can look like.

use inkgate_document::{Asset, ImageFormat};
use inkgate_render::encode_png;
use kurbo::{Affine, Size};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Node, Tree};

use super::{Effort, Inherited, Reader, bounds};

/// The most pixels on a picture's longer side.
const MAX_SIDE: f64 = 2048.0;
/// The fewest, across the whole drawing, since icons are usually enlarged.
const MIN_DRAWING_SIDE: f64 = 768.0;

impl Reader<'_, '_> {
    /// Adds a picture of a node, unless the file has had its share of pixels or of effort.
    pub(super) fn snapshot(&mut self, node: &Node, place: Inherited) -> bool {
        let (Some(bounds), Some(layer)) = (bounds(node, place), node.abs_layer_bounding_box())
        else {
            return false;
        };
        let frame = bounds.intersect(place.clip.unwrap_or(self.page)).intersect(self.page);
        let size = resolution(frame.size(), self.page.size());
        if frame.is_zero_area() || size.area() > self.pixels_left {
            return frame.is_zero_area();
        }
        let to_pixels = stretch(frame.size(), size).pre_translate(-frame.origin().to_vec2());
        // The renderer shifts a lone node by its layer's corner, which is undone here.
        let transform = transform(to_pixels * place.transform).pre_translate(layer.x(), layer.y());
        if !self.sketch.effort.allows(std::slice::from_ref(node), transform, size) {
            return false;
        }
        self.pixels_left -= size.area();
        let Some(asset) =
            picture(size, |pixmap| resvg::render_node(node, transform, &mut pixmap.as_mut()))
        else {
            return false;
        };
        self.sketch.note("Parts with a gradient, pattern, filter, mask or clip became pictures");
        self.add_picture(asset, frame, 0.0, place.opacity);
        true
    }
}

pub(super) fn of_tree(tree: &Tree, shown: Size, effort: &mut Effort) -> Option<Asset> {
    let size = resolution(shown, shown);
    let own = Size::new(tree.size().width().into(), tree.size().height().into());
    let transform = transform(stretch(own, size));
    if !effort.allows(tree.root().children(), transform, size) {
        return None;
    }
    picture(size, |pixmap| {
        resvg::render(tree, transform, &mut pixmap.as_mut());
        Some(())
    })
}

/// The pixels for a part of a drawing: enough for a dense screen.
fn resolution(part: Size, drawing: Size) -> Size {
    let scale = (MIN_DRAWING_SIDE / drawing.max_side()).max(2.0);
    (part * scale.min(MAX_SIDE / part.max_side())).ceil()
}

fn picture(size: Size, draw: impl FnOnce(&mut Pixmap) -> Option<()>) -> Option<Asset> {
    let (width, height) = (size.width as u32, size.height as u32);
    let mut pixmap = Pixmap::new(width, height)?;
    draw(&mut pixmap)?;
    Some(Asset { format: ImageFormat::Png, width, height, data: encode_png(pixmap).ok()?.into() })
}

fn stretch(from: Size, to: Size) -> Affine {
    Affine::scale_non_uniform(to.width / from.width, to.height / from.height)
}

fn transform(affine: Affine) -> Transform {
    let [a, b, c, d, e, f] = affine.as_coeffs().map(|coefficient| coefficient as f32);
    Transform::from_row(a, b, c, d, e, f)
}
