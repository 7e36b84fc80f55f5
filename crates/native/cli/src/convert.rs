//! `inkgate convert`: the board's import and export, with no browser.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow, ensure};
use clap::builder::PossibleValuesParser;
use inkgate_document::{Project, limits};
use inkgate_interchange::{
    BoardFormat, Export, ExportFormat, Exported, MAX_FILE_BYTES, Source, import_deck,
    import_with_charts, name_of_file,
};
use inkgate_render::Fonts;

use crate::charts;
use crate::disk::{self, Expected};
use crate::system_fonts::SystemFonts;

/// In place of a file: standard input or output.
const STREAM: &str = "-";
const INPUT_FORMATS: [&str; 17] = [
    "inkgate",
    "drawio",
    "excalidraw",
    "excalidrawlib",
    "svg",
    "mmd",
    "mermaid",
    "png",
    "jpg",
    "jpeg",
    "webp",
    "txt",
    "log",
    "ans",
    "ansi",
    "md",
    "markdown",
];

#[derive(clap::Args)]
pub(crate) struct Options {
    /// A project, or an SVG, draw.io, Excalidraw, Mermaid, PNG, JPEG, WebP, text, ANSI or Markdown file; - for standard input
    #[arg(value_name = "IN")]
    input: PathBuf,
    #[arg(short, long, value_name = "OUT", help = output_help())]
    output: PathBuf,
    /// What IN is [default: what its extension or its first bytes say]
    #[arg(long, value_name = "FORMAT", value_parser = INPUT_FORMATS, ignore_case = true)]
    from: Option<String>,
    /// What to write [default: what the extension of OUT says]
    #[arg(long, value_name = "FORMAT", value_parser = PossibleValuesParser::new(ExportFormat::extensions()), ignore_case = true)]
    to: Option<String>,
    /// The page to export, from 1 [default: the first]
    #[arg(long, value_name = "N")]
    page: Option<usize>,
    /// A PNG's pixels for each pixel of the page
    #[arg(long, default_value_t = Export::DEFAULT_SCALE)]
    scale: f64,
    /// Put no white paper behind a PNG or an SVG
    #[arg(long)]
    transparent: bool,
    /// Put the objects inside a PNG or an SVG, also if it does not show all that they hold
    #[arg(long)]
    editable: bool,
    /// Write a PNG or an SVG without the objects inside
    #[arg(long, conflicts_with = "editable")]
    flat: bool,
}

fn output_help() -> String {
    format!("The file to write: {}; - for standard output", ExportFormat::extensions_in_words())
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let Options { input, output, from, to, .. } = options;
    let output_name = name(output, to.as_deref());
    let format = ExportFormat::of_file(&output_name);
    if format.is_none() && BoardFormat::of_file(&output_name).is_none() {
        ensure!(output != STREAM, "standard output has no extension; add --to, such as --to svg");
        return Err(anyhow!(
            "{} must end in {}",
            output.display(),
            ExportFormat::extensions_in_words()
        ));
    }
    ensure!(options.scale > 0.0 && options.scale.is_finite(), "--scale must be a number above 0");
    ensure!(
        !is_same_path(input, output),
        "{} is the input, and would be overwritten; name another file",
        output.display()
    );

    let system = SystemFonts::default();
    let fonts = Fonts::bundled(system.clone())?;
    let imported = read(input)
        .and_then(|file| {
            let name = name(input, from.as_deref());
            match str::from_utf8(&file) {
                Ok(text) if Source::of_text(&name, text) == Source::Deck => {
                    let pictures = |address: &str| picture_beside(input, address);
                    import_deck(name_of_file(&name), text, &fonts, Some(charts::render), &pictures)
                }
                _ => import_with_charts(&name, &file, &fonts, Some(charts::render)),
            }
            .map_err(in_one_line)
        })
        .with_context(|| format!("{} could not be opened", describe(input, "input")))?;
    let exported = export(&imported.project, format, options, &fonts)
        .and_then(|exported| write(output, &exported.file).map(|()| exported))
        .with_context(|| format!("{} could not be written", describe(output, "output")))?;
    for note in imported.notes.into_iter().chain(exported.notes).chain(system.note()) {
        eprintln!("inkgate: {note}");
    }
    Ok(())
}

fn export(
    project: &Project,
    format: Option<ExportFormat>,
    options: &Options,
    fonts: &Fonts,
) -> Result<Exported> {
    let Some(format) = format else {
        ensure!(options.page.is_none(), "a project file holds every page; leave out --page");
        let file = BoardFormat::Project.write(project, fonts)?;
        return Ok(Exported { file, notes: Vec::new() });
    };
    let (number, count) = (options.page.unwrap_or(1), project.pages().len());
    let page = number.checked_sub(1).and_then(|index| project.pages().get(index));
    let page = page.with_context(|| format!("there is no page {number}; the last is {count}"))?;
    let export = Export {
        scale: options.scale,
        transparent: options.transparent,
        editable: (options.editable || options.flat).then_some(options.editable),
        ..Export::of(project, page)
    };
    let mut exported = export.write(format, fonts).map_err(in_one_line)?;
    if options.page.is_none() && count > 1 {
        exported.notes.push(format!("This is the first of {count} pages; --page chooses another."));
    }
    Ok(exported)
}

/// These errors end with their cause, which a chain of causes would say again.
fn in_one_line(error: impl Display) -> Error {
    anyhow!("{error}")
}

/// A hard link is another path: writing replaces it, and the input keeps its bytes.
fn is_same_path(input: &Path, output: &Path) -> bool {
    let real = |path: &Path| disk::real_path(path).ok().filter(|_| path != STREAM);
    real(output).is_some_and(|output| real(input) == Some(output))
}

/// One byte past the limit is enough for the importer to refuse the file.
fn read(path: &Path) -> Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if path == STREAM { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A deck may be a stranger's, so it reaches only the files in and under its own folder.
fn picture_beside(deck: &Path, address: &str) -> Option<Vec<u8>> {
    // Only to resolve `\\host\share` would make Windows contact that host.
    if !is_relative(address) {
        return None;
    }
    let deck = deck.canonicalize().ok().filter(|_| deck != STREAM)?;
    let folder = deck.parent()?;
    let picture = folder.join(address).canonicalize().ok()?;
    let file = picture.metadata().ok()?;
    let may_be_picture = file.is_file() && file.len() <= limits::IMAGE_BYTES as u64;
    (picture.starts_with(folder) && may_be_picture).then(|| read(&picture).ok())?
}

/// Whether a path has no root, host or drive on any system.
fn is_relative(path: &str) -> bool {
    !matches!(path.as_bytes(), [b'/' | b'\\', ..] | [_, b':', ..])
}

fn write(path: &Path, file: &[u8]) -> Result<()> {
    if path == STREAM {
        let mut stdout = io::stdout();
        return Ok(stdout.write_all(file).and_then(|()| stdout.flush())?);
    }
    disk::write(&disk::real_path(path)?, file, Expected::Anything).map(drop).map_err(in_one_line)
}

/// The file's name, with the extension of `format` if one is given. A stream has none.
fn name(path: &Path, format: Option<&str>) -> String {
    let name = path.file_name().filter(|_| path != STREAM).unwrap_or_default().to_string_lossy();
    format.map_or_else(|| name.to_string(), |format| format!("{}.{format}", name_of_file(&name)))
}

fn describe(path: &Path, stream: &str) -> String {
    if path == STREAM { format!("standard {stream}") } else { path.display().to_string() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_with_a_root_a_host_or_a_drive_is_not_relative() {
        let hosts = [r"\\host\share\a", "//host/share/a", r"/\host\a", r"\\?\UNC\host\a"];
        for path in hosts.into_iter().chain([r"\\.\pipe\a", r"\a", "/a", r"C:\a", "c:a"]) {
            assert!(!is_relative(path), "{path}");
        }
        assert!(["a.png", "./a.png", r"art\a.png"].into_iter().all(is_relative));
    }

    #[test]
    fn a_picture_is_read_only_by_a_relative_path_inside_the_decks_folder() {
        let root = tempfile::tempdir().unwrap();
        let path = |name: &str| root.path().join(name);
        std::fs::create_dir(path("talk")).unwrap();
        for name in ["talk/talk.md", "talk/in.png", "out.png"] {
            std::fs::write(path(name), name).unwrap();
        }
        let read = |address: &str| picture_beside(&path("talk/talk.md"), address);
        assert_eq!(read("./in.png").unwrap(), b"talk/in.png");
        assert_eq!([read("../out.png"), read(path("talk/in.png").to_str().unwrap())], [None, None]);
    }
}
