//! The page at one scale, in tiles.

use inkgate_cells::CellPoint;
use inkgate_render::{Stale, View};
use kurbo::{Rect, TranslateScale, Vec2};
use rustc_hash::FxHashMap;
use wasm_bindgen::JsValue;

use crate::canvas::Canvas;
use crate::shot::Artwork;

/// A tile's column and row. Tile (0, 0) has its corner at the layer's anchor.
pub(crate) type TileIndex = (i64, i64);

pub(crate) struct Layer {
    anchor: CellPoint,
    scale: f64,
    /// Of a tile, in the device's pixels.
    side: u32,
    tiles: FxHashMap<TileIndex, Tile>,
}

struct Tile {
    /// A tile with nothing on it needs none.
    canvas: Option<Canvas>,
    /// The pixels that are out of date.
    stale: Option<Rect>,
}

impl Layer {
    pub(crate) fn new(view: &View, side: u32) -> Self {
        Self { anchor: view.anchor, scale: view.transform.scale, side, tiles: FxHashMap::default() }
    }

    /// Whether its tiles can be shown in `view` pixel for pixel.
    pub(crate) fn suits(&self, view: &View, side: u32) -> bool {
        (self.anchor, self.scale, self.side) == (view.anchor, view.transform.scale, side)
    }

    /// The tiles under the view's clip and `margin` more all round, from the middle outwards.
    pub(crate) fn places(&self, view: &View, margin: i64) -> Vec<TileIndex> {
        let area = (view.clip - view.transform.translation)
            .scale_from_origin(f64::from(self.side).recip());
        let Rect { x0, y0, x1, y1 } = area.expand();
        let columns = x0 as i64 - margin..x1 as i64 + margin;
        let rows = y0 as i64 - margin..y1 as i64 + margin;
        let mut places: Vec<_> = rows.flat_map(|y| columns.clone().map(move |x| (x, y))).collect();
        let distance =
            |&(x, y): &TileIndex| area.center().distance((x as f64 + 0.5, y as f64 + 0.5).into());
        places.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        places
    }

    pub(crate) fn has(&self, place: TileIndex) -> bool {
        self.tiles.contains_key(&place)
    }

    pub(crate) fn is_fresh(&self, place: TileIndex) -> bool {
        self.tiles.get(&place).is_some_and(|tile| tile.stale.is_none())
    }

    pub(crate) fn spoil(&mut self, stale: &Stale) {
        if *stale == Stale::Parts(Vec::new()) {
            return;
        }
        let mut tiles = std::mem::take(&mut self.tiles);
        for (&place, tile) in &mut tiles {
            let view = self.view_of(place);
            tile.stale = match stale {
                Stale::Everything => Some(view.clip),
                // Smoothed edges and specks reach a little past an object's bounds.
                Stale::Parts(parts) => parts
                    .iter()
                    .map(|&part| {
                        view.frame_to_surface(part).inflate(2.0, 2.0).expand().intersect(view.clip)
                    })
                    .filter(|part| !part.is_zero_area())
                    .chain(tile.stale)
                    .reduce(|all, part| all.union(part)),
            };
        }
        self.tiles = tiles;
    }

    /// Brings a tile up to date, and returns how many marks that took.
    pub(crate) fn refresh(
        &mut self,
        place: TileIndex,
        artwork: &Artwork<'_>,
        spare: &mut Vec<Canvas>,
    ) -> Result<usize, JsValue> {
        let mut view = self.view_of(place);
        let tile = self.tiles.entry(place).or_insert(Tile { canvas: None, stale: Some(view.clip) });
        let Some(stale) = tile.stale.take() else { return Ok(0) };
        if tile.canvas.is_some() {
            view.clip = stale;
        }
        let objects: Vec<_> = artwork.resting(&view).collect();
        let canvas = match &mut tile.canvas {
            Some(canvas) => canvas,
            None if objects.is_empty() && !artwork.has_ground(&view) => return Ok(0),
            none => {
                let fitting = spare.pop().filter(|canvas| canvas.size() == view.clip.size());
                none.insert(fitting.map_or_else(|| Canvas::detached(self.side), Ok)?)
            }
        };
        artwork.repaint(canvas, view, objects)
    }

    /// The pixels of `view` that a tile covers.
    pub(crate) fn area(&self, place: TileIndex, view: &View) -> Rect {
        let tile = self.view_of(place);
        view.transform
            * (tile.clip - tile.transform.translation).scale_from_origin(self.scale.recip())
    }

    /// Draws one tile where `view` has it.
    pub(crate) fn show(
        &self,
        place: TileIndex,
        view: &View,
        target: &mut Canvas,
    ) -> Result<(), JsValue> {
        match self.tiles.get(&place).and_then(|tile| tile.canvas.as_ref()) {
            Some(canvas) => target.copy(canvas, self.area(place, view).round()),
            None => Ok(()),
        }
    }

    /// Draws every tile that touches the view's clip, stretched to the view's scale.
    pub(crate) fn show_stretched(&self, view: &View, target: &mut Canvas) -> Result<(), JsValue> {
        let places = self.tiles.keys().filter(|&&place| self.area(place, view).overlaps(view.clip));
        places
            .filter(|_| self.anchor == view.anchor)
            .try_for_each(|&place| self.show(place, view, target))
    }

    /// Gives up every tile but `kept`, and hands their canvases to `spare`.
    pub(crate) fn keep_only(&mut self, kept: &[TileIndex], spare: &mut Vec<Canvas>) {
        let dropped = self.tiles.extract_if(|place, _| !kept.contains(place));
        spare.extend(dropped.filter_map(|(_, tile)| tile.canvas));
    }

    fn view_of(&self, (x, y): TileIndex) -> View {
        let side = f64::from(self.side);
        let transform = TranslateScale::new(-side * Vec2::new(x as f64, y as f64), self.scale);
        View { anchor: self.anchor, transform, clip: Rect::new(0.0, 0.0, side, side) }
    }
}
