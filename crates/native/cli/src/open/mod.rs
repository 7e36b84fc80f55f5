//! `inkgate open`: a board in the browser that is saved to a file.
//!
//! The command only lists the file for the hosts, and asks a browser for a tab. From then on that
//! browser's host reads and writes it.

mod records;
mod watching;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Error, Result, ensure};
use inkgate_access::ProjectId;
use inkgate_interchange::{BoardFormat, MAX_FILE_BYTES, WhyImported};
use inkgate_protocol::client::FromClient;
use inkgate_render::Fonts;
use inkgate_sync::{Start, file_name, project_file_names};
use tokio::time::timeout;

use self::records::Records;
pub(crate) use self::watching::WatchedFiles;
use crate::browsers::{self, Browser, Browsers};
use crate::disk;
use crate::home::Home;
use crate::system_fonts::SystemFonts;

/// An extension that is older than this binary does not answer at all.
const ANSWER_TIME: Duration = Duration::from_secs(10);

/// A file that a browser shows.
pub(crate) struct Shown {
    pub(crate) browser: String,
    /// Where its edits go, which is another file for an import.
    pub(crate) saved_as: PathBuf,
    /// Why it is an import, and what that could not keep, a sentence each.
    pub(crate) notes: Vec<String>,
}

pub(crate) async fn run(home: &Home, file: &Path) -> Result<()> {
    let browsers = Browsers::start(home.sockets(), FromClient::Probe);
    let shown = async { show(home, &browsers, &disk::real_path(file)?).await }.await;
    let Shown { browser, saved_as, notes } =
        shown.with_context(|| format!("{} could not be opened", file.display()))?;
    for note in notes {
        eprintln!("inkgate: {note}");
    }
    println!(
        "Opened in {browser}. Edits are saved to {} while its tab is open.",
        saved_as.display()
    );
    Ok(())
}

/// Shows the file at a real path in the browser that has it already, or else in the one used last.
pub(crate) async fn show(home: &Home, browsers: &Arc<Browsers>, file: &Path) -> Result<Shown> {
    let (start, notes) = inspect(file)?;
    let browsers = browsers.settled().await;
    let in_front = browsers::in_front(&browsers).context(
        "no browser with Inkgate is running. Start one, or run `inkgate doctor` if one is",
    )?;
    let records = Records::of(home);
    let saved_as = match &start {
        Some(import @ Start::Import(_)) => project_file_names(file)
            .find(|path| records.is_free(path, Some(import)))
            .unwrap_or_default(),
        _ => file.to_owned(),
    };
    disk::create_folders(&saved_as)?;
    let shown = |browser: &Browser| {
        let (browser, saved_as) = (browser.identity.name.clone(), saved_as.clone());
        Shown { browser, saved_as, notes }
    };
    if let Some((project, _)) = records.find(&saved_as) {
        for browser in &browsers {
            if ask(browser, &project, false).await? {
                return Ok(shown(browser));
            }
        }
    }
    ask(in_front, &records.enter(&saved_as, start)?, true).await?;
    Ok(shown(in_front))
}

/// What the board starts as, unless the file is a board already, and the notes on an import.
fn inspect(file: &Path) -> Result<(Option<Start>, Vec<String>)> {
    let name = file_name(file);
    let Some(bytes) = disk::read(file, MAX_FILE_BYTES)?.filter(|bytes| !bytes.is_empty()) else {
        ensure!(
            BoardFormat::of_file(&name).is_some(),
            "it is missing or empty, and a new file must end in .inkgate, .svg or .png"
        );
        return Ok((Some(Start::Blank), Vec::new()));
    };
    let fonts = Fonts::bundled(SystemFonts::default())?;
    let content = inkgate_sync::read(file, &bytes, &fonts, Some(crate::charts::render))
        .map_err(Error::msg)?;
    let note = match content.format {
        Ok(_) => return Ok((None, content.notes)),
        Err(WhyImported::OtherFormat) => format!("{name} opens as an import and stays as it is."),
        Err(why) => format!("{name} opens as an import and stays as it is, since {why}."),
    };
    Ok((Some(Start::Import(file.to_owned())), [note].into_iter().chain(content.notes).collect()))
}

async fn ask(browser: &Browser, project: &ProjectId, may_open: bool) -> Result<bool> {
    let message = |call| FromClient::ShowFile { call, project: project.clone(), may_open }.into();
    let answer = timeout(ANSWER_TIME, browser.connection.ask(message)).await.ok().flatten();
    let name = &browser.identity.name;
    let answer = answer.with_context(|| {
        format!("{name} did not answer. Run `inkgate setup`, and reload the extension")
    })?;
    Ok(answer.parse()?)
}
