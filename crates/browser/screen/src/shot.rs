//! What one frame shows, and the painting of any part of it.

use std::rc::Rc;

use inkgate_cells::{CellRect, Grid, Patch};
use inkgate_color::Color;
use inkgate_document::{AssetId, Id, Page, Placed, Project};
use inkgate_render::{
    Figure, Fonts, Index, Indexed, Mark, Painter, Paper, Surface, View, is_right_to_left,
    light_areas,
};
use kurbo::{Affine, Size, TranslateScale};
use rustc_hash::FxHashSet;
use wasm_bindgen::JsValue;

use crate::bitmaps::Bitmaps;
use crate::canvas::Canvas;

/// What one frame shows.
#[derive(Clone, Copy)]
pub struct Shot<'a> {
    /// The project, for its pictures.
    pub project: &'a Project,
    /// The page in view.
    pub page: &'a Page,
    /// From the page to the canvas, in CSS pixels.
    pub camera: TranslateScale,
    /// The canvas's size, in CSS pixels.
    pub size: Size,
    /// The device's pixels in a CSS pixel.
    pub pixel_ratio: f64,
    /// Objects to leave out, because a gesture has picked them up.
    pub lifted: &'a FxHashSet<Id>,
    /// Objects as a gesture has them for now.
    pub live: &'a [Placed],
    /// How a gesture or an input method has changed the cells for now.
    pub live_cells: &'a Patch,
    /// Whether a web page shows through, and not paper.
    pub over_page: bool,
    /// What the colours are shaded for. The paper itself lies behind the canvas.
    pub paper: Paper,
}

/// A shot, with all that painting it takes.
pub(crate) struct Artwork<'a> {
    pub(crate) shot: Shot<'a>,
    pub(crate) cells: &'a Grid,
    pub(crate) index: &'a Index,
    pub(crate) fonts: &'a Fonts,
    pub(crate) bitmaps: &'a Rc<Bitmaps>,
}

impl<'a> Artwork<'a> {
    /// The objects in view that no gesture has picked up.
    pub(crate) fn resting(&self, view: &View) -> impl Iterator<Item = &'a Indexed> + use<'a> {
        let lifted = self.shot.lifted;
        self.index.touching(view.shown()).filter(|entry| !lifted.contains(&entry.placed.object.id))
    }

    /// Whether anything but objects can show in `view`.
    pub(crate) fn has_ground(&self, view: &View) -> bool {
        let page = self.shot.page;
        let reference = page.settings().reference.as_ref();
        reference.is_some_and(|reference| reference.image.frame().overlaps(view.shown()))
            || self.cells.runs_touching(Painter::cells_near(view)).next().is_some()
    }

    /// Paints the view's clip afresh: the reference image, the cells, then `objects`. Returns how
    /// many marks that took.
    pub(crate) fn repaint(
        &self,
        canvas: &mut Canvas,
        view: View,
        objects: Vec<&Indexed>,
    ) -> Result<usize, JsValue> {
        canvas.clear(view.clip)?;
        canvas.clipped(view.clip, |canvas| self.paint(canvas, view, true, objects))
    }

    /// Paints `objects` over what the canvas has.
    pub(crate) fn overpaint(&self, canvas: &mut Canvas, view: View, objects: Vec<&Indexed>) {
        self.paint(canvas, view, false, objects);
    }

    fn paint(
        &self,
        canvas: &mut Canvas,
        view: View,
        with_ground: bool,
        mut objects: Vec<&Indexed>,
    ) -> usize {
        objects.sort_unstable_by_key(|Indexed { placed, .. }| (&placed.rank, &placed.object.id));
        let Shot { page, paper, .. } = self.shot;
        let mut marks = self.paint_on(paper, canvas, view, with_ground, &objects);
        if paper == Paper::Light {
            return marks;
        }
        let reference = page.settings().reference.as_ref();
        let painted = objects.iter().map(|it| &*it.placed.object);
        let new = light_areas(reference.filter(|_| with_ground), painted, self.fonts);
        let old = if with_ground {
            Vec::new()
        } else {
            light_areas(reference, self.resting(&view).map(|it| &*it.placed.object), self.fonts)
        };
        let areas =
            old.into_iter().map(|it| (it, false)).chain(new.into_iter().map(|it| (it, true)));
        for ((placement, frame), needs_paper) in areas {
            let transform = view.page_to_surface() * placement;
            let clip = transform.transform_rect_bbox(frame).expand().intersect(view.clip);
            if clip.is_zero_area() {
                continue;
            }
            let repainted = canvas.clipped_to(transform, frame, |canvas| {
                if needs_paper {
                    canvas.block(clip, Color::PAPER.rgba()).ok();
                }
                self.paint_on(Paper::Light, canvas, View { clip, ..view }, with_ground, &objects)
            });
            marks += repainted.unwrap_or(0);
        }
        marks
    }

    /// `objects` are in order, from the back to the front.
    fn paint_on(
        &self,
        paper: Paper,
        canvas: &mut Canvas,
        view: View,
        with_ground: bool,
        objects: &[&Indexed],
    ) -> usize {
        let Shot { project, page, over_page, .. } = self.shot;
        let assets = |id: &AssetId| project.asset(id);
        let mut surface = CanvasSurface { canvas, bitmaps: self.bitmaps, marks: 0 };
        let mut painter = Painter::new(&mut surface, self.fonts, &assets, view).on(paper);
        if with_ground {
            if let Some(reference) = &page.settings().reference {
                painter.reference(reference);
            }
            if over_page {
                painter.cell_backing(self.cells);
            }
            painter.cells(self.cells, CellRect::EVERYTHING);
        }
        for Indexed { placed, bounds } in objects {
            painter.object(&placed.object, *bounds);
        }
        surface.marks
    }
}

struct CanvasSurface<'a> {
    canvas: &'a mut Canvas,
    bitmaps: &'a Rc<Bitmaps>,
    marks: usize,
}

impl Surface for CanvasSurface<'_> {
    fn draw(&mut self, transform: Affine, mark: &Mark<'_>) {
        self.marks += 1;
        // A mark that the browser refuses must not cost the person the rest of the picture.
        let _ = match *mark {
            Mark::Shape { figure, fill, stroke } => {
                self.canvas.shape(transform, figure, fill, stroke)
            }
            Mark::Block(rect, color) => self.canvas.block(rect, color),
            Mark::Text(line) => self.canvas.text(transform, &line, is_right_to_left(line.text)),
            Mark::Image { asset, frame, opacity } => match self.bitmaps.get(asset) {
                Some(bitmap) => self.canvas.image(transform, &bitmap, frame, opacity),
                None => {
                    let [red, green, blue, _] = Color::INK.rgba();
                    self.canvas.shape(
                        transform,
                        Figure::Rect(frame, 0.0),
                        Some([red, green, blue, 16]),
                        None,
                    )
                }
            },
        };
    }
}
