//! `inkgate projects`: the copies, with no browser.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use inkgate_access::{Time, one_line};
use inkgate_document::Keep;
use inkgate_interchange::{BACKUP_EXTENSION, BackedUp, BackupReader};

use super::archive::Archive;
use super::now;
use super::profile::CopyFile;
use crate::disk::{self, Expected, WriteError};
use crate::home::Home;

const LONGEST_FIELD: usize = 200;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// List the projects, last changed first, and then those in a bin
    List,
    /// Write one project to a file, or all of them to a backup
    Export {
        /// A project's id or name, as `list` shows it [default: all that are in no bin]
        project: Option<String>,
        /// The file to write: .inkgate for one project, or .inkgate-backup
        #[arg(short, long, value_name = "OUT")]
        output: PathBuf,
        /// Replace OUT if it exists
        #[arg(long)]
        overwrite: bool,
    },
}

pub(crate) fn run(home: &Home, command: &Command) -> Result<()> {
    let archive = Archive::read(&home.copies());
    let none = format!(
        "there are no copies in {}. After `inkgate setup`, each browser with Inkgate puts them there",
        home.copies().display()
    );
    match command {
        Command::List if archive.copies.is_empty() => eprintln!("inkgate: {none}"),
        Command::List => match io::stdout().write_all(table(&listed(&archive)).as_bytes()) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => {}
            outcome => outcome?,
        },
        Command::Export { project, output, overwrite } => {
            ensure!(!archive.copies.is_empty(), none);
            let copies = match project {
                Some(wanted) => vec![choose(&archive, wanted)?],
                None => archive.current(),
            };
            export(&copies, output, *overwrite)?;
        }
    }
    Ok(())
}

fn listed(archive: &Archive) -> Vec<&CopyFile> {
    let binned = archive.copies.iter().filter(|copy| copy.summary.deleted_at.is_some());
    archive.current().into_iter().chain(binned).collect()
}

fn table(copies: &[&CopyFile]) -> String {
    let row = |id: &str, browser: &str, changed: &str, name: &str| {
        format!("{id:20}  {browser:8}  {changed:12}  {name}\n")
    };
    let rows = copies.iter().map(|CopyFile { project, summary, .. }| {
        // A name begins as a page's title, and must not control the terminal.
        let mut name = one_line(&summary.stamp.name, LONGEST_FIELD);
        if let Some(address) = &summary.stamp.address {
            name += &format!("  <{}>", one_line(address, LONGEST_FIELD));
        }
        if let Some(deleted_at) = summary.deleted_at {
            name += &format!("  (in the bin, deleted {})", age(deleted_at));
        }
        row(&project.0, &summary.browser, &age(summary.stamp.changed_at), &name)
    });
    row("ID", "BROWSER", "CHANGED", "NAME") + &rows.collect::<String>()
}

fn age(time: Time) -> String {
    const HOUR: u64 = 60;
    const DAY: u64 = 24 * HOUR;
    match now().0.saturating_sub(time.0) / 60_000 {
        _ if time.0 == 0 => "unknown".to_owned(),
        0 => "just now".to_owned(),
        minutes if minutes < 2 * HOUR => format!("{minutes} min ago"),
        minutes if minutes < 2 * DAY => format!("{} hours ago", minutes / HOUR),
        minutes => format!("{} days ago", minutes / DAY),
    }
}

/// An id names any copy. A name means a deleted project only if no other has it.
fn choose<'a>(archive: &'a Archive, wanted: &str) -> Result<&'a CopyFile> {
    if let Some(copy) = archive.copies.iter().find(|copy| copy.project.0 == wanted) {
        return Ok(copy);
    }
    let mut named = listed(archive);
    named.retain(|copy| copy.summary.stamp.name == wanted);
    if named.iter().any(|copy| copy.summary.deleted_at.is_none()) {
        named.retain(|copy| copy.summary.deleted_at.is_none());
    }
    match named[..] {
        [] => bail!("no project has the id or name {wanted:?}; `inkgate projects list` shows them"),
        [copy] => Ok(copy),
        _ => bail!("several projects have that name; give an id:\n{}", table(&named).trim_end()),
    }
}

fn export(copies: &[&CopyFile], output: &Path, overwrite: bool) -> Result<()> {
    let extension = output.extension().unwrap_or_default().to_ascii_lowercase();
    let is_backup = extension == BACKUP_EXTENSION;
    let shown = output.display();
    ensure!(
        is_backup || extension == "inkgate",
        "{shown} must end in .inkgate or .{BACKUP_EXTENSION}"
    );
    ensure!(!copies.is_empty(), "every project is in a bin; name the one to export");
    ensure!(
        is_backup || copies.len() == 1,
        "an .inkgate file holds one project; name one, or write an .{BACKUP_EXTENSION} file"
    );
    let (mut text, mut exported) = (String::new(), 0);
    for copy in copies {
        match read(copy) {
            Ok(copy) if is_backup => text += &copy.to_line(copies.len()),
            Ok(copy) => text = copy.project.to_file(Keep::ALL),
            Err(error) => {
                eprintln!("inkgate: {} is left out: {error:#}", copy.path.display());
                continue;
            }
        }
        exported += 1;
    }
    ensure!(exported > 0, "no copy could be read, and nothing was written");
    let expected = if overwrite { Expected::Anything } else { Expected::Absent };
    disk::write(output, text.as_bytes(), expected).map_err(|error| match error {
        WriteError::Changed => anyhow!("{shown} exists; --overwrite replaces it"),
        WriteError::Unsynced(_) => anyhow!("{shown}: {error}"),
        WriteError::Io(error) => anyhow!("{shown} could not be written: {error}"),
    })?;
    println!("Exported {exported} project{} to {shown}", if exported == 1 { "" } else { "s" });
    ensure!(exported == copies.len(), "not every copy could be read");
    Ok(())
}

fn read(copy: &CopyFile) -> Result<BackedUp> {
    let name = copy.path.file_name().unwrap_or_default().to_string_lossy();
    Ok(BackupReader::new(&name, File::open(&copy.path)?)?.next().context("it is empty")??)
}
