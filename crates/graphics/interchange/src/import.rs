//! Telling what a file is, and reading it.

use inkgate_cells::CellPoint;
use inkgate_deck::{DeckError, is_marp};
use inkgate_diagram::{
    ChartRenderer, ChartSource, Diagram, DiagramError, Pixels, id_of_file, is_mermaid,
};
use inkgate_document::{Canvas, EditError, FileError, Geometry, Image, Project};
use inkgate_render::{Fonts, ImageError};
use inkgate_typeset::{Format, TypesetError, render_with_dictionary};
use kurbo::Size;
use serde::{Deserialize, Serialize};

use crate::board_file::{self, read_source};
use crate::embedded::Embedded;
use crate::inflate::MAX_INFLATED_BYTES;
use crate::sketch::Sketch;
use crate::unsupported::{self, root_element};
use crate::{
    BACKUP_EXTENSION, BoardFormat, WhyImported, drawio, excalidraw, import_deck, lay_out_chart,
    read_picture, svg,
};

/// The largest file that is read, in bytes.
pub const MAX_FILE_BYTES: usize = 500_000_000;

/// A file with one of these is meant as text, whatever it holds.
const TEXT_EXTENSIONS: [&str; 6] = ["txt", "md", "markdown", "ans", "ansi", "log"];

/// A file, as a project.
#[derive(Debug)]
pub struct Imported {
    /// What the file was.
    pub source: Source,
    /// What it holds. An import makes one freeform page, or a slide for each of several pages.
    pub project: Project,
    /// What could not be kept as it was, a sentence each.
    pub notes: Vec<String>,
    /// How to save over the file, if this is the very board that was written to it.
    pub format: Result<BoardFormat, WhyImported>,
}

/// The kinds of file that are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    /// An `.inkgate` file.
    Project,
    /// What Export all writes. It is restored, and never imported.
    Backup,
    /// A draw.io diagram, or shapes copied there.
    Drawio,
    /// An Excalidraw scene or library, or shapes copied there.
    Excalidraw,
    /// SVG.
    Svg,
    /// A Mermaid diagram.
    Mermaid,
    /// Markdown with `marp: true` in its front matter.
    Deck,
    /// PNG, JPEG or WebP.
    Picture,
    /// Plain text, terminal output or Markdown.
    Text,
}

/// Why a file was refused. Each message follows "NAME could not be opened: ".
#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    /// It is none of the kinds that are read.
    #[error(
        "it is not a project, or an SVG, draw.io, Excalidraw, Mermaid, PNG, JPEG, WebP or text file"
    )]
    UnknownKind,
    /// It has a structure that is not read.
    #[error(
        "it is {format}, which Inkgate does not read; export it as SVG or PNG{}",
        if *is_text { ", or name it .txt to see its source" } else { "" }
    )]
    Unsupported {
        /// What it is.
        format: String,
        /// Whether it could be shown as cells.
        is_text: bool,
    },
    /// Its compressed parts hold too much.
    #[error("its compressed parts hold more than the limit of {} MB", MAX_INFLATED_BYTES / 1_000_000)]
    InflatesTooFar,
    /// It is no valid draw.io file.
    #[error("it is not a valid draw.io file: {0}")]
    Drawio(String),
    /// It should have an Excalidraw scene inside.
    #[error("the Excalidraw scene inside it is missing or damaged")]
    DamagedScene,
    /// It holds many projects.
    #[error(
        "it is a backup, which holds many projects; restore it in the browser with Menu → Projects… → Restore…, and then save the project that you want to a file"
    )]
    Backup,
    /// A picture was expected.
    #[error("it is not a PNG, JPEG or WebP picture")]
    NoPicture,
    /// It is longer than the limit for its kind, in bytes.
    #[error("it is larger than the limit of {} MB", .0 / 1_000_000)]
    TooLarge(usize),
    /// Its bytes are not Unicode.
    #[error("it is not UTF-8 text; save it again as UTF-8")]
    Encoding,
    /// Reading it gave no object and no cell. The notes say why, if there is a reason.
    #[error("it has nothing to draw{}", .0.iter().map(|note| format!(". {}", note.trim_end_matches('.'))).collect::<String>())]
    Empty(Vec<String>),
    /// It is no valid project file.
    #[error(transparent)]
    Project(#[from] FileError),
    /// It is no valid Excalidraw file.
    #[error("it is not a valid Excalidraw file: {0}")]
    Excalidraw(#[from] serde_json::Error),
    /// It is no valid SVG.
    #[error("it is not valid SVG: {0}")]
    Svg(String),
    /// It is SVG past what is read.
    #[error("its elements are too many, or nest more than {} deep", svg::MAX_DEPTH)]
    SvgTooComplex,
    /// It is SVG that grows far beyond its own size when it is read.
    #[error("its references repeat its parts too many times")]
    SvgTooRepetitive,
    /// It is no Mermaid that is drawn.
    #[error(transparent)]
    Mermaid(#[from] DiagramError),
    /// It is or has a chart, and [`import`] was called in place of [`import_with_charts`].
    #[error("it is a chart, and no renderer for charts is loaded")]
    NoChartRenderer,
    /// It is Markdown that makes no deck.
    #[error(transparent)]
    Deck(#[from] DeckError),
    /// It is no valid picture.
    #[error(transparent)]
    Picture(#[from] ImageError),
    /// Its text could not be set in cells.
    #[error(transparent)]
    Text(#[from] TypesetError),
    /// What it holds is past a limit of projects.
    #[error(transparent)]
    Limit(#[from] EditError),
}

impl Source {
    /// The extensions that a file picker should offer.
    pub const EXTENSIONS: &str = ".inkgate,.inkgate-backup,.drawio,.dio,.xml,.excalidraw,.excalidrawlib,.svg,.mmd,.mermaid,.png,.jpg,.jpeg,.webp,.txt,.log,.ans,.ansi,.md,.markdown,.json";

    /// How much of a file [`Source::of_head`] looks at.
    pub const HEAD_BYTES: usize = 1 << 16;

    /// As [`Source::of_text`], from the first bytes of a file that may be too large to hold.
    pub fn of_head(name: &str, file: &[u8]) -> Self {
        Self::of_text(name, &encoding_rs::UTF_8.decode(&file[..file.len().min(Self::HEAD_BYTES)]).0)
    }

    /// What text is, by the extension of its file or, failing that, by how it starts. A backup and
    /// a project are told apart by how they start, whatever their names.
    pub fn of_text(name: &str, text: &str) -> Self {
        let start = text.trim_start();
        let head = &start[..start.floor_char_boundary(1024)];
        let is_project = head.starts_with('{') && head.contains("\"formatVersion\"");
        let root = root_element(&start[..start.floor_char_boundary(Self::HEAD_BYTES)]);
        match extension(name).as_str() {
            _ if starts_like_a_backup(start) => Self::Backup,
            "inkgate" => Self::Project,
            // A backup whose first bytes are damaged still has its projects under a key.
            BACKUP_EXTENSION if is_project && !head.contains("\"project\":") => Self::Project,
            BACKUP_EXTENSION => Self::Backup,
            "excalidraw" | "excalidrawlib" => Self::Excalidraw,
            "md" | "" if excalidraw::is_obsidian_note(text) => Self::Excalidraw,
            "md" | "markdown" | "" if is_marp(text) => Self::Deck,
            "svg" => Self::Svg,
            "mmd" | "mermaid" => Self::Mermaid,
            text if TEXT_EXTENSIONS.contains(&text) => Self::Text,
            _ if head.starts_with('{') && head.contains("\"excalidraw") => Self::Excalidraw,
            _ if is_project => Self::Project,
            _ if root == Some("svg") => Self::Svg,
            "drawio" | "dio" => Self::Drawio,
            _ if matches!(root, Some("mxfile" | "mxGraphModel")) => Self::Drawio,
            // draw.io copies shapes to the clipboard in this form.
            _ if head.starts_with("%3CmxGraphModel") => Self::Drawio,
            _ if is_mermaid(text) => Self::Mermaid,
            _ => Self::Text,
        }
    }
}

fn starts_like_a_backup(text: &str) -> bool {
    let head = &text[..text.floor_char_boundary(Source::HEAD_BYTES)];
    let Some(fields) = head.strip_prefix('{').map(str::trim_start) else { return false };
    // Format 1 has no number, and begins with the address.
    fields.starts_with("\"backupVersion\"")
        || (fields.starts_with("\"address\"") && fields.contains("\"formatVersion\""))
}

/// Reads any file but a chart. Pasted text has the empty name.
pub fn import(name: &str, file: &[u8], fonts: &Fonts) -> Result<Imported, ImportError> {
    import_with_charts(name, file, fonts, None)
}

/// Reads a file, and a chart too if there is a renderer for `charts`.
pub fn import_with_charts(
    name: &str,
    file: &[u8],
    fonts: &Fonts,
    charts: Option<ChartRenderer>,
) -> Result<Imported, ImportError> {
    use image::ImageFormat::{Jpeg, Png, WebP};
    if Source::of_head(name, file) == Source::Backup {
        return Err(ImportError::Backup);
    }
    if file.len() > MAX_FILE_BYTES {
        return Err(ImportError::TooLarge(MAX_FILE_BYTES));
    }
    let mut sketch = Sketch::new(name_of_file(name), fonts);
    if matches!(image::guess_format(file), Ok(Png | Jpeg | WebP))
        || matches!(extension(name).as_str(), "png" | "jpg" | "jpeg" | "webp")
    {
        let why = match board_file::png::extract(file) {
            Ok(inside) => return Ok(board(name, Source::Picture, read_source(&inside)?)),
            Err(why) if extension(name) == "png" => why,
            Err(_) => WhyImported::OtherFormat,
        };
        if let Some(source) = Embedded::in_png(file).and_then(|it| it.read(name, &mut sketch)) {
            return sketch.finish(source, why);
        }
        add_picture(&mut sketch, file)?;
        return sketch.finish(Source::Picture, why);
    }
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(file);
    let (source, mut why) = (Source::of_text(name, &text), WhyImported::OtherFormat);
    let is_guessed =
        !TEXT_EXTENSIONS.into_iter().chain(["mmd", "mermaid"]).any(|it| it == extension(name));
    let is_terminal_output = !is_malformed && text.contains("\x1b[");
    if is_guessed
        && !is_terminal_output
        && matches!(source, Source::Text | Source::Mermaid)
        && let Some(format) = unsupported::format_of(name, &text)
    {
        let is_text = !is_malformed && !text.contains('\0');
        return Err(ImportError::Unsupported { format, is_text });
    }
    match source {
        Source::Text if is_malformed && text.contains('\0') => {
            return Err(ImportError::UnknownKind);
        }
        _ if is_malformed => return Err(ImportError::Encoding),
        Source::Project => {
            return Ok(board(name, source, (BoardFormat::Project, Project::from_file(&text)?)));
        }
        Source::Backup => return Err(ImportError::Backup),
        Source::Deck => return import_deck(name_of_file(name), &text, fonts, charts, &|_| None),
        Source::Drawio => drawio::read(&text, &mut sketch)?,
        Source::Excalidraw => excalidraw::read(&text, &mut sketch)?,
        Source::Svg => {
            why = match board_file::svg::extract(&text) {
                Ok(inside) => return Ok(board(name, source, read_source(&inside)?)),
                Err(why) => why,
            };
            if let Some(source) = Embedded::in_svg(&text).and_then(|it| it.read(name, &mut sketch))
            {
                return sketch.finish(source, why);
            }
            svg::read(&text, &mut sketch)?;
        }
        Source::Mermaid => match ChartSource::of(&text)? {
            Some(chart) => {
                return read_chart(sketch, chart, charts.ok_or(ImportError::NoChartRenderer)?);
            }
            None => add_diagram(&mut sketch, &text)?,
        },
        Source::Text | Source::Picture => add_text(&mut sketch, name, &text)?,
    }
    sketch.finish(source, why)
}

/// Reads a PNG, JPEG or WebP file as one image, even if it has a board inside.
pub fn import_picture(file: &[u8], fonts: &Fonts) -> Result<Imported, ImportError> {
    let mut sketch = Sketch::new("", fonts);
    add_picture(&mut sketch, file)?;
    sketch.finish(Source::Picture, WhyImported::OtherFormat)
}

/// A board that was read whole from the file `name`.
fn board(name: &str, source: Source, (format, mut project): (BoardFormat, Project)) -> Imported {
    if project.is_untitled() {
        let stem = name_of_file(name);
        project.adopt_name(if stem.is_empty() { Project::UNTITLED } else { stem });
    }
    let format = Some(format).filter(|it| it.suits(name)).ok_or(WhyImported::OtherFormat);
    Imported { source, project, notes: Vec::new(), format }
}

fn add_picture(sketch: &mut Sketch<'_>, file: &[u8]) -> Result<(), ImportError> {
    let asset = read_picture(file)?;
    let (size, room) = (Size::new(asset.width.into(), asset.height.into()), Canvas::default());
    let Size { width, height } =
        size * (room.width / size.width).min(room.height / size.height).min(1.0);
    let asset = sketch.add_asset(asset);
    sketch.add(sketch.object(Geometry::Image(Image { x: 0.0, y: 0.0, width, height, asset })));
    Ok(())
}

fn add_diagram(sketch: &mut Sketch<'_>, mermaid: &str) -> Result<(), ImportError> {
    let plan = Diagram::from_mermaid(mermaid)?.lay_out(&Pixels(sketch.fonts)).finish()?;
    let id = name_diagram(sketch, plan.title());
    plan.recorded_objects(&id, sketch.fonts).into_iter().for_each(|object| sketch.add(object));
    Ok(())
}

fn read_chart(
    mut sketch: Sketch<'_>,
    source: ChartSource,
    render: ChartRenderer,
) -> Result<Imported, ImportError> {
    let chart = lay_out_chart(source, sketch.fonts, render)?;
    let id = name_diagram(&mut sketch, chart.title.clone());
    chart.recorded_objects(&id, sketch.fonts).into_iter().for_each(|object| sketch.add(object));
    let mut imported = sketch.finish(Source::Mermaid, WhyImported::OtherFormat)?;
    imported.notes.extend(chart.notes);
    Ok(imported)
}

/// Gives a diagram's id, which is the name of its file. Pasted text takes its name from its `title`.
fn name_diagram(sketch: &mut Sketch<'_>, title: Option<String>) -> String {
    let id = id_of_file(&sketch.name);
    if sketch.name.is_empty() {
        sketch.name = title.unwrap_or_default();
    }
    id
}

fn add_text(sketch: &mut Sketch<'_>, name: &str, text: &str) -> Result<(), ImportError> {
    let (format, origin) = (Format::of_file(name, text), CellPoint::default());
    let typeset = render_with_dictionary(text, format, origin, None, Some(sketch.fonts))?;
    for diagnostic in typeset.diagnostics {
        sketch.note_at_line(diagnostic.message, diagnostic.line);
    }
    sketch.cells = typeset.cells;
    Ok(())
}

/// What a board is called after its file: the name without the extension.
pub fn name_of_file(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

pub(crate) fn extension(name: &str) -> String {
    name.rsplit_once('.').map_or("", |(_, extension)| extension).to_ascii_lowercase()
}
