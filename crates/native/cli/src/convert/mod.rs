//! `inkgate convert`: the board's import and export, with no browser.

mod system_fonts;

use std::fmt::Display;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use inkgate_document::{Keep, Project};
use inkgate_interchange::{Export, ExportFormat, Exported, MAX_FILE_BYTES, import};
use inkgate_render::Fonts;

use self::system_fonts::SystemFonts;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// A project, or an SVG, Excalidraw, PNG, JPEG, WebP, text, ANSI or Markdown file
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write: .inkgate, .png, .svg, .txt or .ansi
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The page to export, from 1 [default: the first]
    #[arg(long, value_name = "N")]
    page: Option<usize>,
    /// A PNG's pixels for each pixel of the page
    #[arg(long, default_value_t = 2.0)]
    scale: f64,
    /// Put no white paper behind a PNG or an SVG
    #[arg(long)]
    transparent: bool,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let Options { input, output, .. } = options;
    let format = ExportFormat::of_file(&name(output));
    if format.is_none() && !name(output).to_ascii_lowercase().ends_with(".inkgate") {
        bail!("{} must end in .inkgate, .png, .svg, .txt or .ansi", output.display());
    }
    ensure!(options.scale > 0.0 && options.scale.is_finite(), "--scale must be a number above 0");
    let is_input = fs::canonicalize(output)
        .is_ok_and(|path| fs::canonicalize(input).is_ok_and(|it| it == path));
    ensure!(
        !is_input,
        "{} is the input, and would be overwritten; name another file",
        output.display()
    );

    let system = SystemFonts::default();
    let fonts = Fonts::bundled(system.clone())?;
    let imported = read(input)
        .and_then(|file| import(&name(input), &file, &fonts).map_err(in_one_line))
        .with_context(|| format!("{} could not be opened", input.display()))?;
    let exported = export(&imported.project, format, options, &fonts)
        .and_then(|exported| Ok(fs::write(output, &exported.file).map(|()| exported)?))
        .with_context(|| format!("{} could not be written", output.display()))?;
    let missing = system.note().filter(|_| format == Some(ExportFormat::Png));
    for note in imported.notes.into_iter().chain(exported.notes).chain(missing) {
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
        return Ok(Exported { file: project.to_file(Keep::ALL).into_bytes(), notes: Vec::new() });
    };
    let (number, count) = (options.page.unwrap_or(1), project.pages().len());
    let page = number.checked_sub(1).and_then(|index| project.pages().get(index));
    let page = page.with_context(|| format!("there is no page {number}; the last is {count}"))?;
    let export = Export {
        scale: options.scale,
        transparent: options.transparent,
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

/// One byte past the limit is enough for the importer to refuse the file.
fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
