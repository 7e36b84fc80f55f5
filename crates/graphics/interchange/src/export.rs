//! A page as a picture, as text or as another editor's file. Hidden objects and the reference image are never in one.

use std::borrow::Cow;

use inkgate_cells::{CellPoint, CellRect, Grid, TextFormat, TooSparse};
use inkgate_diagram::{DiagramError, LeftOut, MermaidExport, Present};
use inkgate_document::{AssetId, Id, Object, Page, Project};
use inkgate_render::{Fonts, Frame, ImageError, Picture, PictureOptions, Scene};
use inkgate_typeset::{Format, TypesetError, render_with_dictionary};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::board_file::{png, svg, write_source};
use crate::import::extension;
use crate::notes::Notes;
use crate::portable::{Portable, RowsAs};
use crate::unshown::{self, Unshown};
use crate::{BoardFormat, CannotHold, drawio, excalidraw};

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
    /// The cells' characters, or with no cells, a diagram in characters.
    Text,
    /// The cells' characters, with escapes for their styles.
    Ansi,
    /// A draw.io diagram.
    Drawio,
    /// An Excalidraw scene.
    Excalidraw,
    /// The Mermaid of one diagram.
    Mermaid,
}

impl ExportFormat {
    /// Each format by its extensions.
    const BY_EXTENSION: [(&str, Self); 9] = [
        ("png", Self::Png),
        ("svg", Self::Svg),
        ("drawio", Self::Drawio),
        ("excalidraw", Self::Excalidraw),
        ("mmd", Self::Mermaid),
        ("mermaid", Self::Mermaid),
        ("txt", Self::Text),
        ("ansi", Self::Ansi),
        ("ans", Self::Ansi),
    ];

    /// The extensions of the files that can be written, a project's among them, with no dots.
    pub fn extensions() -> impl Iterator<Item = &'static str> {
        ["inkgate"].into_iter().chain(Self::BY_EXTENSION.map(|(extension, _)| extension))
    }

    /// The usual ones of those, as a list in a sentence.
    pub fn extensions_in_words() -> String {
        let is_usual =
            |name: &&str| Self::of_extension(name).is_none_or(|it| it.extension() == *name);
        let mut names = Vec::from_iter(Self::extensions().filter(is_usual));
        let last = names.pop().unwrap_or_default();
        format!(".{} or .{last}", names.join(", ."))
    }

    /// The format that a file's name asks for.
    pub fn of_file(name: &str) -> Option<Self> {
        Self::of_extension(&extension(name))
    }

    fn of_extension(extension: &str) -> Option<Self> {
        Self::BY_EXTENSION.into_iter().find_map(|(it, format)| (it == extension).then_some(format))
    }

    /// The usual extension, with no dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Svg => "svg",
            Self::Text => "txt",
            Self::Ansi => "ansi",
            Self::Drawio => "drawio",
            Self::Excalidraw => "excalidraw",
            Self::Mermaid => "mmd",
        }
    }

    /// The media type.
    pub fn mime_type(self) -> &'static str {
        match self {
            Self::Png => "image/png",
            Self::Svg => "image/svg+xml",
            Self::Text => "text/plain",
            Self::Ansi | Self::Drawio | Self::Excalidraw | Self::Mermaid => {
                "application/octet-stream"
            }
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
    /// Whether a picture has its objects inside, and so opens again as a board. By default it does,
    /// unless they would give away something that it does not show.
    pub editable: Option<bool>,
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
    /// Mermaid was asked for, and the objects make no diagram.
    #[error(transparent)]
    Mermaid(#[from] DiagramError),
    /// The cells lie too far apart to be written as lines.
    #[error(transparent)]
    TooSparse(#[from] TooSparse),
    /// A diagram could not be set in cells.
    #[error(transparent)]
    Typeset(#[from] TypesetError),
    /// The picture could not be made.
    #[error(transparent)]
    Picture(#[from] ImageError),
    /// A whole board was to be written, and would lose something.
    #[error(transparent)]
    CannotHold(#[from] CannotHold),
}

impl<'a> Export<'a> {
    /// A PNG's pixels for each of the page's, unless something else is asked for.
    pub const DEFAULT_SCALE: f64 = 2.0;

    /// The whole page, on paper, twice life size.
    pub fn of(project: &'a Project, page: &'a Page) -> Self {
        let scale = Self::DEFAULT_SCALE;
        Self { project, page, selection: None, scale, transparent: false, editable: None }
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
        !self.grid().is_empty()
    }

    /// How a picture will look, at most `max_side` pixels long.
    pub fn preview(&self, max_side: u32, fonts: &Fonts) -> Result<Picture, ImageError> {
        let options =
            PictureOptions { transparent: self.transparent, ..PictureOptions::within(max_side) };
        self.with_scene(fonts, |scene| scene.png(self.frame(scene), options))
    }

    /// Whether a picture shows all that its objects hold, so that it is safe to put them inside.
    pub fn shows_all(&self, fonts: &Fonts) -> bool {
        self.unshown(fonts).is_none()
    }

    /// Whether a picture of the slide lacks something that reaches past its edge.
    pub fn is_cut_off(&self, fonts: &Fonts) -> bool {
        self.slide().is_some() && self.with_scene(fonts, |scene| self.cut_off(scene).is_some())
    }

    /// Makes the file.
    pub fn write(&self, format: ExportFormat, fonts: &Fonts) -> Result<Exported, ExportError> {
        match format {
            ExportFormat::Png => self.write_png(fonts),
            ExportFormat::Svg => Ok(self.write_svg(fonts)),
            ExportFormat::Text => self.text(TextFormat::Unicode, fonts),
            ExportFormat::Ansi => self.text(TextFormat::Ansi, fonts),
            ExportFormat::Drawio => self.write_portable(RowsAs::Rows, fonts, |page, _| {
                drawio::write(page, &self.page.settings().name, self.project)
            }),
            ExportFormat::Excalidraw => self.write_portable(RowsAs::Texts, fonts, |page, notes| {
                excalidraw::write(page, self.project, notes)
            }),
            ExportFormat::Mermaid => self.write_mermaid(fonts),
        }
    }

    fn write_portable(
        &self,
        rows: RowsAs,
        fonts: &Fonts,
        write: impl FnOnce(&Portable<'_>, &mut Notes) -> String,
    ) -> Result<Exported, ExportError> {
        let mut notes = Notes::default();
        let objects = self.shown_objects(fonts, &mut notes);
        let page = Portable::new(&objects, &self.grid(), rows, fonts, &mut notes)?;
        let file = write(&page, &mut notes).into_bytes();
        Ok(Exported { file, notes: notes.sentences().collect() })
    }

    fn write_mermaid(&self, fonts: &Fonts) -> Result<Exported, ExportError> {
        let mut notes = Notes::default();
        let objects = self.shown_objects(fonts, &mut notes);
        let MermaidExport { text, left_out, other_heads } = MermaidExport::of(&objects, fonts)?;
        for kind in left_out {
            notes.add(match kind {
                LeftOut::LooseArrow => "Arrows and lines with a loose end were left out",
                LeftOut::Picture => "Pictures were left out",
                LeftOut::Stroke => "Strokes were left out",
                LeftOut::Mark => "Notes and highlights were left out",
                LeftOut::BlankShape => "Shapes with no words and no arrow were left out",
                LeftOut::Outside => "Objects that are no part of the largest diagram were left out",
            });
        }
        for _ in 0..other_heads {
            notes.add("The heads of class and ER diagrams became those of a flowchart");
        }
        let cells = self.has_cells().then(|| "The cells were left out.".to_owned());
        let notes = notes.sentences().chain(cells).collect();
        Ok(Exported { file: (text + "\n").into_bytes(), notes })
    }

    /// The objects of which a picture would show something.
    fn shown_objects(&self, fonts: &Fonts, notes: &mut Notes) -> Vec<&'a Object> {
        let slide = self.slide().map(|slide| slide.rect());
        let resolved =
            self.page.markers().filter_map(|it| it.geometry.as_marker()).filter(|it| it.resolved);
        let put_away: FxHashSet<_> = resolved.flat_map(|marker| &marker.drawing).collect();
        let is_shown = |object: &&Object| {
            let is_outside = slide.is_some_and(|slide| !slide.overlaps(object.bounds(fonts)));
            if is_outside {
                notes.add("Objects outside the slide were left out");
            }
            !is_outside && !put_away.contains(&object.id)
        };
        self.objects().filter(is_shown).collect()
    }

    fn write_png(&self, fonts: &Fonts) -> Result<Exported, ExportError> {
        let (is_editable, why_not) = self.is_editable(|| self.unshown(fonts));
        let mut file = self.png(fonts)?;
        if is_editable {
            let format = BoardFormat::Png { scale: self.scale, transparent: self.transparent };
            file = png::embed(file, &self.source(format, ""));
        }
        let lacks = self.with_scene(fonts, |scene| [self.reduced(scene), self.cut_off(scene)]);
        Ok(Exported { file, notes: lacks.into_iter().chain([why_not]).flatten().collect() })
    }

    fn write_svg(&self, fonts: &Fonts) -> Exported {
        let unshown = || self.unshown(fonts).filter(|it| !it.is_in_any_svg());
        let (is_editable, why_not) = self.is_editable(unshown);
        let mut file = self.svg(fonts);
        if is_editable {
            let format = BoardFormat::Svg { transparent: self.transparent };
            file = svg::embed(&file, &self.source(format, ""));
        }
        let cut_off = self.slide().and_then(|_| self.with_scene(fonts, |it| self.cut_off(it)));
        Exported { file: file.into_bytes(), notes: cut_off.into_iter().chain(why_not).collect() }
    }

    /// With a note, if it is not and nobody chose that.
    fn is_editable(&self, unshown: impl FnOnce() -> Option<Unshown>) -> (bool, Option<String>) {
        let what = self.editable.map_or_else(unshown, |_| None).map(Unshown::what);
        let note = what.map(|what| {
            format!("It will open as an import, since its objects would give away {what}.")
        });
        (self.editable.unwrap_or(note.is_none()), note)
    }

    pub(crate) fn unshown(&self, fonts: &Fonts) -> Option<Unshown> {
        let cut_off = self.is_cut_off(fonts).then_some(Unshown::CutOff);
        let objects = Vec::from_iter(self.objects());
        let in_images = || {
            let side = self.with_scene(fonts, |scene| self.frame(scene).size().max_side());
            unshown::in_images(&objects, self.project, self.scale.min(f64::from(MAX_SIDE) / side))
        };
        let in_objects = || unshown::find(&objects, &self.grid(), fonts);
        cut_off.or_else(in_objects).or_else(in_images)
    }

    /// What a picture has inside. A shared one is not told the project's `name`, which may be the
    /// title of a private page.
    pub(crate) fn source(&self, format: BoardFormat, name: &str) -> String {
        let (grid, is_chosen) = (self.grid(), self.is_chosen());
        write_source(format, &self.project.to_picture_source(name, self.page, &grid, &is_chosen))
    }

    pub(crate) fn svg(&self, fonts: &Fonts) -> String {
        self.with_scene(fonts, |scene| scene.svg(self.frame(scene), self.transparent))
    }

    pub(crate) fn png(&self, fonts: &Fonts) -> Result<Vec<u8>, ImageError> {
        let (max_scale, transparent) = (self.scale, self.transparent);
        let options = PictureOptions { max_side: MAX_SIDE, max_scale, transparent };
        Ok(self.with_scene(fonts, |scene| scene.png(self.frame(scene), options))?.png)
    }

    fn with_scene<T>(&self, fonts: &Fonts, draw: impl FnOnce(&Scene<'_>) -> T) -> T {
        let assets = |id: &AssetId| self.project.asset(id);
        let grid = self.grid();
        draw(&Scene::new(fonts, &assets, self.objects()).with_cells(&grid, CellRect::EVERYTHING))
    }

    fn is_chosen(&self) -> impl Fn(&Object) -> bool {
        let chosen: Option<FxHashSet<_>> = self.selection.map(|(ids, _)| ids.iter().collect());
        move |object| chosen.as_ref().is_none_or(|ids| ids.contains(&object.id))
    }

    fn objects(&self) -> impl Iterator<Item = &'a Object> {
        let is_chosen = self.is_chosen();
        self.page.objects().map(AsRef::as_ref).filter(move |it| it.visible && is_chosen(it))
    }

    /// A wide cell on the edge of a selection belongs to it, as it does when that is copied.
    fn grid(&self) -> Cow<'a, Grid> {
        let all = self.page.cells();
        self.selection.map_or(Cow::Borrowed(all), |(_, cells)| {
            Cow::Owned(cells.into_iter().flat_map(|rect| all.runs_touching(rect)).collect())
        })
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

    fn reduced(&self, scene: &Scene<'_>) -> Option<String> {
        let side = self.frame(scene).size().max_side() * self.scale.min(1.0);
        (side > MAX_SIDE.into()).then(|| {
            format!("The picture was reduced to {MAX_SIDE} pixels; SVG keeps every detail.")
        })
    }

    /// The diagram as a fence in Markdown draws it.
    fn diagram_text(&self, format: TextFormat, fonts: &Fonts) -> Result<Exported, ExportError> {
        let Exported { file, mut notes } = self.write_mermaid(fonts)?;
        let fence = format!("```mermaid\n{}```", String::from_utf8_lossy(&file));
        let origin = CellPoint::default();
        let typeset = render_with_dictionary(&fence, Format::Markdown, origin, None, Some(fonts))?;
        notes.extend(typeset.diagnostics.iter().map(|it| it.message.to_owned()));
        Ok(Exported { file: typeset.cells.to_text(format, "")?.into_bytes(), notes })
    }

    fn text(&self, format: TextFormat, fonts: &Fonts) -> Result<Exported, ExportError> {
        if !self.has_cells() && !Present::all(self.objects()).is_empty() {
            return self.diagram_text(format, fonts);
        }
        let cells = Some(self.grid()).filter(|it| !it.is_empty()).ok_or(ExportError::NoCells)?;
        let text = cells.to_text(format, "")?;
        let notes = match self.objects().count() {
            0 => Vec::new(),
            count => vec![format!("Text holds only cells, so objects were left out ({count}).")],
        };
        Ok(Exported { file: text.into_bytes(), notes })
    }
}
