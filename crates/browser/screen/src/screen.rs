//! One frame after another, each within its time.

use std::rc::Rc;

use inkgate_cells::{CELL_HEIGHT, CELL_WIDTH};
use inkgate_document::Id;
use inkgate_render::{Fonts, Index, Indexed, Painter, Paper, Stale, View, ink_bounds};
use kurbo::{Rect, TranslateScale};
use rustc_hash::FxHashSet;
use wasm_bindgen::JsValue;
use web_sys::{HtmlCanvasElement, Performance};

use crate::bitmaps::Bitmaps;
use crate::canvas::Canvas;
use crate::layer::{Layer, TileIndex};
use crate::shot::Artwork;
use crate::{Shot, window};

/// Milliseconds for tiles while the view moves, where a late frame shows more than a late tile.
const MOVING_BUDGET: f64 = 7.0;
/// Milliseconds for tiles while it rests, where the person is waiting for the picture.
const RESTING_BUDGET: f64 = 100.0;
/// The browser rasterises after we return, so the clock misses about this many milliseconds a mark.
const DEFERRED_COST: f64 = 0.001;
/// With more objects than this around a gesture, its own are painted on top, and not at their rank.
const MAX_INTERLEAVED: usize = 300;

/// Keeps a canvas showing a page.
pub struct Screen {
    canvas: Canvas,
    fonts: Rc<Fonts>,
    bitmaps: Rc<Bitmaps>,
    clock: Performance,
    layer: Option<Layer>,
    /// The last layer that filled the view. It stands in, stretched, for tiles that are not ready.
    backdrop: Option<Layer>,
    spare: Vec<Canvas>,
    shown: Option<Shown>,
    lifted: FxHashSet<Id>,
}

/// What the canvas has on it.
#[derive(Clone, Copy, PartialEq)]
struct Shown {
    page_to_surface: kurbo::Affine,
    clip: Rect,
    /// Whether a web page shows through, and the paper.
    ground: (bool, Paper),
    has_live: bool,
    is_complete: bool,
}

impl Screen {
    /// Takes over a canvas. `wake` asks for a frame, when a picture has finished loading.
    pub fn new(
        canvas: HtmlCanvasElement,
        fonts: Rc<Fonts>,
        wake: impl Fn() + 'static,
    ) -> Result<Self, JsValue> {
        Ok(Self {
            canvas: Canvas::of(canvas)?,
            fonts,
            bitmaps: Bitmaps::new(wake),
            clock: window()?.performance().ok_or("there is no clock")?,
            layer: None,
            backdrop: None,
            spare: Vec::new(),
            shown: None,
            lifted: FxHashSet::default(),
        })
    }

    /// Paints one frame, and returns whether it wants another. `index` is in step with the shot's
    /// page. A frame in which nothing has changed leaves the canvas alone.
    pub fn paint(&mut self, shot: Shot<'_>, index: &mut Index) -> Result<bool, JsValue> {
        let view = self.fit(shot);
        let stale = self.take_stale(shot, index);
        let side = if shot.pixel_ratio > 1.5 { 512 } else { 256 };
        let mut layer = self.take_layer(&view, side, &stale);
        let (fonts, bitmaps) = (Rc::clone(&self.fonts), Rc::clone(&self.bitmaps));
        let artwork =
            Artwork { shot, cells: shot.page.cells(), index, fonts: &fonts, bitmaps: &bitmaps };

        let (visible, near) = (layer.places(&view, 0), layer.places(&view, 1));
        let outdated: Vec<_> =
            visible.iter().copied().filter(|&place| !layer.is_fresh(place)).collect();
        let page_to_surface = view.page_to_surface();
        let is_moving = self.shown.is_some_and(|shown| shown.page_to_surface != page_to_surface);
        let budget = if is_moving { MOVING_BUDGET } else { RESTING_BUDGET };
        layer.keep_only(&layer.places(&view, 2), &mut self.spare);
        let is_complete = self.refresh(&mut layer, &visible, &artwork, budget)?;
        // Tiles just outside the view are made ready for a pan, in frames with time to spare.
        let is_ready = outdated.is_empty()
            && self.refresh(&mut layer, &near, &artwork, MOVING_BUDGET / 2.0)?;

        let ground = (shot.over_page, shot.paper);
        let has_live = !shot.live.is_empty() || !shot.live_cells.is_empty();
        let shown = Shown { page_to_surface, clip: view.clip, ground, has_live, is_complete };
        if self.shown.replace(shown) != Some(shown) || has_live {
            self.canvas.clear(view.clip)?;
            self.compose(&layer, &visible, &view)?;
            self.paint_live_cells(&artwork, view)?;
            self.paint_live(&artwork, view)?;
        } else {
            for &place in &outdated {
                self.canvas.clear(layer.area(place, &view).round())?;
            }
            self.compose(&layer, &outdated, &view)?;
        }
        if let Some(mut backdrop) = self.backdrop.take_if(|_| is_complete) {
            backdrop.keep_only(&[], &mut self.spare);
        }
        self.spare.truncate(visible.len());
        self.layer = Some(layer);
        Ok(!is_ready)
    }

    /// Paints the shot's live objects and nothing else, for a few that move in every frame.
    pub fn paint_only_live(&mut self, shot: Shot<'_>, index: &Index) -> Result<(), JsValue> {
        let view = self.fit(shot);
        let (fonts, bitmaps) = (&self.fonts, &self.bitmaps);
        let live = shot.live.iter().filter_map(|placed| index.get(&placed.object.id));
        self.canvas.clear(view.clip)?;
        let artwork = Artwork { shot, cells: shot.page.cells(), index, fonts, bitmaps };
        artwork.overpaint(&mut self.canvas, view, live.collect());
        Ok(())
    }

    /// Sizes the canvas, and gives the view in the device's pixels.
    fn fit(&mut self, shot: Shot<'_>) -> View {
        let size = (shot.size * shot.pixel_ratio).round();
        if self.canvas.size() != size {
            self.canvas.resize(size.width as u32, size.height as u32);
        }
        let mut view =
            View::new(TranslateScale::scale(shot.pixel_ratio) * shot.camera, size.to_rect());
        // Tiles stay sharp only on whole pixels.
        view.transform.translation = view.transform.translation.round();
        view
    }

    fn take_stale(&mut self, shot: Shot<'_>, index: &mut Index) -> Stale {
        let mut stale = index.take_stale();
        if self.lifted != *shot.lifted {
            for entry in
                self.lifted.symmetric_difference(shot.lifted).filter_map(|id| index.get(id))
            {
                stale.add(entry.bounds.into());
            }
            self.lifted.clone_from(shot.lifted);
        }
        let changed_ground =
            self.shown.is_some_and(|shown| shown.ground != (shot.over_page, shot.paper));
        if self.bitmaps.take_arrived() || changed_ground { Stale::Everything } else { stale }
    }

    /// The layer for this view, with what is stale marked in it.
    fn take_layer(&mut self, view: &View, side: u32, stale: &Stale) -> Layer {
        if let Some(mut layer) = self.layer.take_if(|layer| layer.suits(view, side)) {
            layer.spoil(stale);
            return layer;
        }
        match (self.layer.take(), &self.backdrop) {
            (Some(mut unfinished), Some(_)) => unfinished.keep_only(&[], &mut self.spare),
            (finished, _) => self.backdrop = finished,
        }
        Layer::new(view, side)
    }

    /// Brings tiles up to date until `budget` milliseconds are spent. Returns whether all are.
    fn refresh(
        &mut self,
        layer: &mut Layer,
        places: &[TileIndex],
        artwork: &Artwork<'_>,
        budget: f64,
    ) -> Result<bool, JsValue> {
        let mut deadline = self.clock.now() + budget;
        for &place in places {
            if !layer.is_fresh(place) {
                if self.clock.now() > deadline {
                    return Ok(false);
                }
                deadline -= DEFERRED_COST * layer.refresh(place, artwork, &mut self.spare)? as f64;
            }
        }
        Ok(true)
    }

    fn compose(&mut self, layer: &Layer, places: &[TileIndex], view: &View) -> Result<(), JsValue> {
        for &place in places {
            match &self.backdrop {
                Some(backdrop) if !layer.has(place) => {
                    let hole = View { clip: layer.area(place, view).round(), ..*view };
                    self.canvas
                        .clipped(hole.clip, |canvas| backdrop.show_stretched(&hole, canvas))??;
                }
                _ => layer.show(place, view, &mut self.canvas)?,
            }
        }
        Ok(())
    }

    fn paint_live_cells(&mut self, artwork: &Artwork<'_>, view: View) -> Result<(), JsValue> {
        let Some(changed) = artwork.shot.live_cells.bounds() else { return Ok(()) };
        // The other half of a wide cell goes too, and glyphs lean over the edges of their cells.
        let bounds = changed.frame().inflate(2.0 * CELL_WIDTH, CELL_HEIGHT);
        let area = view.page_to_surface().transform_rect_bbox(bounds).expand();
        let view = View { clip: area.intersect(view.clip), ..view };
        let mut cells = artwork.cells.crop(Painter::cells_near(&view));
        cells.apply(artwork.shot.live_cells);
        let objects = artwork.resting(&view).collect();
        Artwork { cells: &cells, ..*artwork }.repaint(&mut self.canvas, view, objects).map(drop)
    }

    fn paint_live(&mut self, artwork: &Artwork<'_>, view: View) -> Result<(), JsValue> {
        let live = artwork.shot.live.iter().map(|placed| Indexed {
            placed: placed.clone(),
            bounds: ink_bounds(&placed.object, artwork.fonts),
        });
        let live: Vec<_> = live.collect();
        let Some(bounds) =
            live.iter().map(|entry| entry.bounds).reduce(|all, next| all.union(next))
        else {
            return Ok(());
        };
        let area = view.page_to_surface().transform_rect_bbox(bounds).inflate(2.0, 2.0).expand();
        let view = View { clip: area.intersect(view.clip), ..view };
        let mut around: Vec<_> = artwork.resting(&view).take(MAX_INTERLEAVED).collect();
        let lowest = live.iter().map(|entry| &entry.placed.rank).min();
        if around.len() < MAX_INTERLEAVED
            && around.iter().any(|entry| Some(&entry.placed.rank) > lowest)
        {
            around.extend(&live);
            artwork.repaint(&mut self.canvas, view, around)?;
        } else {
            artwork.overpaint(&mut self.canvas, view, live.iter().collect());
        }
        Ok(())
    }
}
