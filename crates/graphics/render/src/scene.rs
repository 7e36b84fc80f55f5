//! Whole pictures.

use base64::prelude::{BASE64_STANDARD, Engine};
use inkgate_cells::{CellRect, Grid};
use inkgate_color::Color;
use inkgate_document::{Area, Asset, Image, Object, Reference};
use kurbo::{Affine, Rect, Size};
use tiny_skia::{IntSize, Pixmap};

use crate::painting::turn;
use crate::raster::Raster;
use crate::svg::Svg;
use crate::{Assets, Fonts, Frame, ImageError, Mark, Painter, Painting, Surface, ink_bounds};

/// All that a picture can show. It has no way to reach the project that its parts came from, so
/// whoever builds it decides alone what is seen.
pub struct Scene<'a> {
    fonts: &'a Fonts,
    assets: Assets<'a>,
    objects: Vec<(&'a Object, Rect)>,
    cells: Option<(&'a Grid, CellRect)>,
    reference: Option<&'a Reference>,
}

/// The size and background of a PNG.
#[derive(Clone, Copy, Debug)]
pub struct PictureOptions {
    /// The most pixels on the longer side.
    pub max_side: u32,
    /// The most pixels for each pixel of the page, so that a small drawing is not blown up.
    pub max_scale: f64,
    /// Whether there is no paper behind the artwork.
    pub transparent: bool,
}

impl PictureOptions {
    /// On paper, at most `max_side` pixels long, and at most twice life size.
    pub fn within(max_side: u32) -> Self {
        Self { max_side, max_scale: 2.0, transparent: false }
    }
}

/// A PNG file.
#[derive(Clone, Debug)]
pub struct Picture {
    /// The file.
    pub png: Vec<u8>,
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
}

impl Picture {
    /// The file as a `data:` URL.
    pub fn data_url(&self) -> String {
        let mut url = String::from("data:image/png;base64,");
        BASE64_STANDARD.encode_string(&self.png, &mut url);
        url
    }
}

impl<'a> Scene<'a> {
    /// A scene of these objects, from the back to the front. Hidden ones are left out.
    pub fn new(
        fonts: &'a Fonts,
        assets: Assets<'a>,
        objects: impl IntoIterator<Item = &'a Object>,
    ) -> Self {
        let visible = objects.into_iter().filter(|object| object.visible);
        let objects = visible.map(|object| (object, ink_bounds(object, fonts))).collect();
        Self { fonts, assets, objects, cells: None, reference: None }
    }

    /// Adds, under the objects, the cells that lie wholly in `within`.
    #[must_use]
    pub fn with_cells(self, grid: &'a Grid, within: CellRect) -> Self {
        Self { cells: Some((grid, within)), ..self }
    }

    /// Adds a reference image under everything.
    #[must_use]
    pub fn with_reference(self, reference: Option<&'a Reference>) -> Self {
        Self { reference, ..self }
    }

    /// The smallest frame around all that it shows, in whole pixels, unless it shows nothing.
    pub fn bounds(&self) -> Option<Frame> {
        let runs = self.cells.into_iter().flat_map(|(grid, within)| grid.runs_within(within));
        let cells = runs.map(|run| run.rect()).reduce(CellRect::union).map(Frame::from);
        let reference = self.reference.map(|reference| reference.image.frame());
        let rest = self.objects.iter().map(|(_, bounds)| *bounds).chain(reference);
        match rest.reduce(|all, next| all.union(next)) {
            Some(rest) => {
                Some(cells.map_or(rest, |cells| rest.union(cells.rect())).expand().into())
            }
            None => cells,
        }
    }

    /// A PNG of the part of the scene that is in `frame`.
    pub fn png(&self, frame: Frame, options: PictureOptions) -> Result<Picture, ImageError> {
        self.begin(frame, options)?.finish(self.fonts)
    }

    /// The same picture, after its first turn. Most need no other.
    pub fn begin(&self, frame: Frame, options: PictureOptions) -> Result<Painting, ImageError> {
        let max_side = f64::from(options.max_side.max(1));
        let scale = options.max_scale.min(max_side / frame.size().max_side());
        let size = (frame.size() * scale)
            .round()
            .clamp(Size::new(1.0, 1.0), Size::new(max_side, max_side));
        let (width, height) = (size.width as u32, size.height as u32);
        // Paper is opaque white, and nothing is transparent black: one byte, repeated, makes either.
        let blank = if options.transparent { 0 } else { u8::MAX };
        let pixels = vec![blank; width as usize * height as usize * 4];
        let pixmap =
            IntSize::from_wh(width, height).and_then(|size| Pixmap::from_vec(pixels, size));
        let mut raster =
            Raster::new(pixmap.ok_or(ImageError::TooLarge(width, height))?, self.fonts);
        let view = frame.view(scale, size);
        let (now, later) = self.objects.split_at(turn(self.objects.iter().copied(), view));
        self.paint(Painter::new(&mut raster, self.fonts, self.assets, view), now);
        let pictures = later.iter().filter_map(|(object, _)| object.geometry.asset());
        Ok(Painting {
            pixmap: raster.pixmap,
            sizes: raster.sizes,
            view,
            waiting: later.iter().map(|&(object, bounds)| (object.clone(), bounds)).collect(),
            assets: pictures
                .filter_map(|id| Some((id.clone(), (self.assets)(id)?.clone())))
                .collect(),
            shows_a_web_page: self.shows_a_web_page(),
        })
    }

    /// Begins a PNG of a capture of a web page's `view`, with this scene's objects and cells on it.
    pub fn begin_over(
        self,
        capture: &Asset,
        view: Area,
        max_side: u32,
    ) -> Result<Painting, ImageError> {
        let (Area { x, y, width, height }, id) = (view, capture.id());
        let image = Image { x, y, width, height, asset: id.clone() };
        let assets = |wanted: &_| if *wanted == id { Some(capture) } else { (self.assets)(wanted) };
        let objects = self.objects.iter().copied().filter(|(it, _)| it.is_present()).collect();
        let reference = Some(&Reference { image, opacity: 1.0 });
        let scene =
            Scene { fonts: self.fonts, assets: &assets, objects, cells: self.cells, reference };
        let max_scale = f64::from(capture.width) / width;
        scene.begin(view.rect().into(), PictureOptions { max_side, max_scale, transparent: false })
    }

    fn shows_a_web_page(&self) -> bool {
        let images = self.objects.iter().filter_map(|(object, _)| object.geometry.asset());
        let ids = images.chain(self.reference.map(|reference| &reference.image.asset));
        ids.filter_map(self.assets).any(Asset::shows_a_web_page)
    }

    /// An SVG of the part of the scene that is in `frame`, at life size, with one object to a line.
    pub fn svg(&self, frame: Frame, transparent: bool) -> String {
        let (mut svg, view) = (Svg::new(self.fonts), frame.steady_view());
        if !transparent {
            svg.draw(Affine::IDENTITY, &Mark::Block(view.clip, Color::PAPER.rgba()));
        }
        self.paint(Painter::new(&mut svg, self.fonts, self.assets, view).in_full_detail(), &[]);
        for &(object, bounds) in &self.objects {
            svg.on_one_line(|svg| {
                let painter = Painter::new(svg, self.fonts, self.assets, view);
                painter.in_full_detail().object(object, bounds);
            });
        }
        svg.finish(view.clip)
    }

    fn paint(&self, mut painter: Painter<'_, '_>, objects: &[(&Object, Rect)]) {
        if let Some(reference) = self.reference {
            painter.reference(reference);
        }
        if let Some((grid, within)) = self.cells {
            painter.cells(grid, within);
        }
        for &(object, bounds) in objects {
            painter.object(object, bounds);
        }
    }
}
