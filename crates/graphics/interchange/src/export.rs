//! A page as a picture or as text. Hidden objects and the reference image are never in one.

use inkgate_cells::{CellRect, TextFormat, TooSparse};
use inkgate_document::{AssetId, Id, Object, Page, Project};
use inkgate_render::{Fonts, Frame, ImageError, Picture, PictureOptions, Scene};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::import::extension;

/// Around the artwork of a freeform page, in its pixels.
const MARGIN: f64 = 16.0;
/// The longer side of a PNG at most, in pixels.
const MAX_SIDE: u32 = 8192;

/// What a page can be exported as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ExportFormat {
    /// Pixels.
    Png,
    /// Shapes and real text.
    Svg,
    /// The cells' characters.
    Text,
    /// The cells' characters, with escapes for their styles.
    Ansi,
}

impl ExportFormat {
    /// The format that a file's name asks for.
    pub fn of_file(name: &str) -> Option<Self> {
        match extension(name).as_str() {
            "png" => Some(Self::Png),
            "svg" => Some(Self::Svg),
            "txt" => Some(Self::Text),
            "ans" | "ansi" => Some(Self::Ansi),
            _ => None,
        }
    }

    /// The usual extension, with no dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Svg => "svg",
            Self::Text => "txt",
            Self::Ansi => "ansi",
        }
    }

    /// The media type.
    pub fn mime_type(self) -> &'static str {
        match self {
            Self::Png => "image/png",
            Self::Svg => "image/svg+xml",
            Self::Text => "text/plain",
            Self::Ansi => "application/octet-stream",
        }
    }
}

/// What to export, and how.
#[derive(Clone, Copy, Debug)]
pub struct Export<'a> {
    /// The project, for its pictures.
    pub project: &'a Project,
    /// One of its pages.
    pub page: &'a Page,
    /// Just these objects and cells, and not the whole page.
    pub selection: Option<(&'a [Id], Option<CellRect>)>,
    /// A PNG's pixels for each of the page's.
    pub scale: f64,
    /// Whether a picture has no paper behind it.
    pub transparent: bool,
}

/// An exported file.
#[derive(Debug)]
pub struct Exported {
    /// Its bytes.
    pub file: Vec<u8>,
    /// What it lacks of the page, a sentence each.
    pub notes: Vec<String>,
}

/// Why there is no export.
#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    /// Text was asked for, and there is none.
    #[error("there are no cells to write as text; export PNG or SVG for shapes and their words")]
    NoCells,
    /// The cells lie too far apart to be written as lines.
    #[error(transparent)]
    TooSparse(#[from] TooSparse),
    /// The picture could not be made.
    #[error(transparent)]
    Picture(#[from] ImageError),
}

impl<'a> Export<'a> {
    /// The whole page, on paper, twice life size.
    pub fn of(project: &'a Project, page: &'a Page) -> Self {
        Self { project, page, selection: None, scale: 2.0, transparent: false }
    }

    /// What to call the file: the project's name, and the page's if there are several.
    pub fn title(&self) -> String {
        match self.project.pages() {
            [_] => self.project.name().to_owned(),
            _ => format!("{} - {}", self.project.name(), self.page.settings().name),
        }
    }

    /// Whether there is anything to write as text.
    pub fn has_cells(&self) -> bool {
        self.cells().is_some_and(|within| self.page.cells().runs_within(within).next().is_some())
    }

    /// How a picture will look, at most `max_side` pixels long.
    pub fn preview(&self, max_side: u32, fonts: &Fonts) -> Result<Picture, ImageError> {
        let options =
            PictureOptions { transparent: self.transparent, ..PictureOptions::within(max_side) };
        self.with_scene(fonts, |scene| scene.png(self.frame(scene), options))
    }

    /// Makes the file.
    pub fn write(&self, format: ExportFormat, fonts: &Fonts) -> Result<Exported, ExportError> {
        match format {
            ExportFormat::Png => self.with_scene(fonts, |scene| self.png(scene)),
            ExportFormat::Svg => Ok(self.with_scene(fonts, |scene| Exported {
                file: scene.svg(self.frame(scene), self.transparent).into_bytes(),
                notes: self.cut_off(scene).into_iter().collect(),
            })),
            ExportFormat::Text => self.text(TextFormat::Unicode),
            ExportFormat::Ansi => self.text(TextFormat::Ansi),
        }
    }

    fn with_scene<T>(&self, fonts: &Fonts, draw: impl FnOnce(&Scene<'_>) -> T) -> T {
        let assets = |id: &AssetId| self.project.asset(id);
        let scene = Scene::new(fonts, &assets, self.objects());
        draw(&match self.cells() {
            Some(within) => scene.with_cells(self.page.cells(), within),
            None => scene,
        })
    }

    fn objects(&self) -> impl Iterator<Item = &'a Object> {
        let chosen: Option<FxHashSet<_>> = self.selection.map(|(ids, _)| ids.iter().collect());
        let objects = self.page.objects().map(AsRef::as_ref).filter(|object| object.visible);
        objects.filter(move |object| chosen.as_ref().is_none_or(|ids| ids.contains(&object.id)))
    }

    fn cells(&self) -> Option<CellRect> {
        self.selection.map_or(Some(CellRect::EVERYTHING), |(_, cells)| cells)
    }

    /// The edges of the slide, if all of one is exported.
    fn slide(&self) -> Option<Frame> {
        self.page.settings().slide_rect().filter(|_| self.selection.is_none()).map(Frame::from)
    }

    fn frame(&self, scene: &Scene<'_>) -> Frame {
        let artwork = || scene.bounds().map(|bounds| bounds.padded(MARGIN));
        self.slide().or_else(artwork).unwrap_or(self.page.settings().canvas.frame().into())
    }

    fn cut_off(&self, scene: &Scene<'_>) -> Option<String> {
        let fits = self.slide()?.padded(MARGIN).rect().contains_rect(scene.bounds()?.rect());
        (!fits).then(|| "What lies outside the slide was cut off.".to_owned())
    }

    fn png(&self, scene: &Scene<'_>) -> Result<Exported, ExportError> {
        let (frame, transparent) = (self.frame(scene), self.transparent);
        let options = PictureOptions { max_side: MAX_SIDE, max_scale: self.scale, transparent };
        let is_reduced = frame.size().max_side() * self.scale.min(1.0) > MAX_SIDE.into();
        let reduced = is_reduced.then(|| {
            format!("The picture was reduced to {MAX_SIDE} pixels; SVG keeps every detail.")
        });
        let notes = reduced.into_iter().chain(self.cut_off(scene)).collect();
        Ok(Exported { file: scene.png(frame, options)?.png, notes })
    }

    fn text(&self, format: TextFormat) -> Result<Exported, ExportError> {
        let cells = self.cells().map(|within| self.page.cells().crop(within));
        let cells = cells.filter(|cells| !cells.is_empty()).ok_or(ExportError::NoCells)?;
        let text = cells.to_text(format, "")?;
        let notes = match self.objects().count() {
            0 => Vec::new(),
            count => vec![format!("Text holds only cells, so objects were left out ({count}).")],
        };
        Ok(Exported { file: text.into_bytes(), notes })
    }
}
