//! The host's thread for the copies, so that no client's call waits for a copy to be written.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use inkgate_access::ProjectId;
use inkgate_protocol::client::FromHost;
use inkgate_protocol::copies::{Copies, CopiesQuestion, CopyId, CopySummary, Stamp, ToCopies};
use inkgate_protocol::{Frame, to_json};

use super::archive::Archive;
use super::journals::Journals;
use super::now;
use super::profile::{CopyFile, Profile, Restored};

const RETRY_EVERY: Duration = Duration::from_secs(5);
const TIDY_EVERY: Duration = Duration::from_mins(5);
const PART_BYTES: u64 = 2 << 20;
const GONE: &str = "its copy is no longer there";

/// The way to the thread. A write that the end of the host cuts short leaves the earlier copy, and
/// the browser sends the project again when it next starts.
pub(crate) struct Keeper(mpsc::Sender<Frame<ToCopies>>);

impl Keeper {
    pub(crate) fn start(
        root: PathBuf,
        to_browser: tokio::sync::mpsc::Sender<Frame<FromHost>>,
    ) -> Result<Self> {
        let (sender, frames) = mpsc::channel();
        thread::Builder::new().name("copies".to_owned()).spawn(move || {
            // Drawing comes first. Only Linux gives each thread a priority of its own.
            #[cfg(target_os = "linux")]
            let _ = rustix::process::nice(10);
            let mut state = State { root, ..State::default() };
            loop {
                match frames.recv_timeout(RETRY_EVERY) {
                    Ok(frame) => drop(to_browser.blocking_send(answer(state.handle(frame)))),
                    Err(RecvTimeoutError::Timeout) => state.tidy(),
                    Err(RecvTimeoutError::Disconnected) => return,
                }
            }
        })?;
        Ok(Self(sender))
    }

    pub(crate) fn send(&self, frame: Frame<ToCopies>) -> Result<()> {
        self.0.send(frame).map_err(|_| anyhow!("the thread for the copies has ended"))
    }
}

fn answer(outcome: Result<String>) -> Frame<FromHost> {
    let error = outcome.as_ref().err().map(|error| format!("{error:#}"));
    Frame { message: FromHost::Copies { error }, body: outcome.unwrap_or_default() }
}

#[derive(Default)]
struct State {
    root: PathBuf,
    profile: Option<Profile>,
    /// What the browser has stored, as far as it has said.
    stored: BTreeMap<ProjectId, Stamp>,
    journals: Journals,
    /// The copy that a board is reading. It stays open, since another browser may replace it.
    reading: Option<(CopyId, File)>,
    /// The copies as a board was last told of them.
    listed: Vec<CopyFile>,
    tidied_at: Option<Instant>,
}

impl State {
    fn handle(&mut self, Frame { message, body }: Frame<ToCopies>) -> Result<String> {
        match (message, &mut self.profile) {
            (ToCopies::Hello { profile, browser }, _) => {
                return self.hello(&profile, browser, &body);
            }
            (ToCopies::Ask(question), _) => return self.answer(question),
            (ToCopies::Journal { project, is_first, stamp, sequence }, Some(profile)) => {
                self.stored.extend(stamp.clone().map(|stamp| (project.clone(), stamp)));
                self.journals.take(
                    profile,
                    &project,
                    is_first,
                    body,
                    stamp.map(|it| (it, sequence)),
                )?;
            }
            (ToCopies::Deleted(project), Some(profile)) => {
                self.journals.retry(profile);
                self.journals.forget(&project);
                profile.move_to_bin(&project)?;
                self.stored.remove(&project);
            }
            (_, None) => {}
        }
        Ok(String::new())
    }

    fn hello(&mut self, id: &str, browser: String, stamps: &str) -> Result<String> {
        self.stored = serde_json::from_str(stamps)?;
        let profile = self.profile.insert(Profile::open(&self.root, id)?);
        profile.record.browser = browser;
        profile.note_in_use();
        let outdated = self.stored.iter().filter(|(id, it)| profile.stamp(id).as_ref() != Some(it));
        Ok(to_json(&outdated.map(|(id, _)| id).collect::<Vec<_>>()))
    }

    fn tidy(&mut self) {
        if let Some(profile) = &mut self.profile {
            self.journals.retry(profile);
        }
        if self.tidied_at.is_none_or(|at| at.elapsed() > TIDY_EVERY) {
            self.profile.iter().for_each(Profile::note_in_use);
            // Reading the bins deletes what has had its time there.
            Archive::read(&self.root);
            self.tidied_at = Some(Instant::now());
        }
    }

    fn answer(&mut self, question: CopiesQuestion) -> Result<String> {
        let profile = self.profile.as_mut().context("the browser has not named its profile")?;
        match question {
            CopiesQuestion::Offer | CopiesQuestion::List => {
                profile.note_in_use();
                let archive = Archive::read(&self.root);
                let missing = archive.offered_to(&profile.id, &self.stored);
                let is_new =
                    |it: &&CopyFile| !profile.record.answered.contains(offer_of(it, profile));
                let summaries =
                    |copies: &[&CopyFile]| copies.iter().map(|it| it.summary.clone()).collect();
                let copies = Copies {
                    is_offered: missing.iter().any(is_new),
                    missing: summaries(&missing),
                    bin: summaries(&archive.bin(&profile.id)),
                    problem: self.journals.problem(),
                };
                self.listed = archive.copies;
                return Ok(to_json(&copies));
            }
            CopiesQuestion::OfferAnswered => {
                let archive = Archive::read(&self.root);
                let missing = archive.offered_to(&profile.id, &self.stored);
                let offers: Vec<_> =
                    missing.iter().map(|it| offer_of(it, profile).to_owned()).collect();
                profile.record.answered.extend(offers);
                profile.write_record()?;
            }
            CopiesQuestion::Read { copy, offset } => return self.read(copy, offset),
            CopiesQuestion::Restored { copy, project } => {
                let file = find(&mut self.listed, &self.root, &copy.id)?;
                self.stored.extend(project.clone().map(|project| (project, copy.stamp.clone())));
                note_restored(profile, file, copy, project)?;
            }
            CopiesQuestion::EmptyBin => profile.empty_bin()?,
        }
        Ok(String::new())
    }

    fn read(&mut self, copy: CopyId, offset: u64) -> Result<String> {
        let mut file = match self.reading.take().filter(|(id, _)| *id == copy && offset > 0) {
            Some((_, file)) => file,
            None => File::open(&find(&mut self.listed, &self.root, &copy)?.path).context(GONE)?,
        };
        let mut bytes = Vec::new();
        file.seek(SeekFrom::Start(offset))?;
        file.by_ref().take(PART_BYTES).read_to_end(&mut bytes)?;
        // A character that the part cuts is left for the next.
        let text = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        ensure!(bytes.is_empty() || !text.is_empty(), "its copy is damaged");
        self.reading = (!text.is_empty()).then_some((copy, file));
        Ok(text.to_owned())
    }
}

/// An id is only ever looked up, and never made into a path.
fn find<'a>(listed: &'a mut Vec<CopyFile>, root: &Path, id: &CopyId) -> Result<&'a CopyFile> {
    // The board may have its list from an earlier host.
    if listed.iter().all(|copy| copy.summary.id != *id) {
        *listed = Archive::read(root).copies;
    }
    listed.iter().find(|copy| copy.summary.id == *id).context(GONE)
}

/// Another profile is offered once, however much is drawn there later. A project that this profile
/// has lost is news each time.
fn offer_of<'a>(copy: &'a CopyFile, profile: &Profile) -> &'a str {
    if copy.profile == profile.id { &copy.project.0 } else { &copy.profile }
}

/// The new project has its copy before the old one goes, or stops being offered.
fn note_restored(
    profile: &mut Profile,
    file: &CopyFile,
    CopySummary { id, stamp, .. }: CopySummary,
    project: Option<ProjectId>,
) -> Result<()> {
    // A restore does not keep a date in the future.
    if let Some(project) = project.as_ref().filter(|_| stamp.changed_at <= now()) {
        profile.adopt(file, project)?;
    }
    if file.profile == profile.id {
        return Ok(fs::remove_file(&file.path)?);
    }
    profile.record.restored.push(Restored {
        copy: id,
        changed_at: stamp.changed_at,
        project,
        restored_at: now(),
    });
    profile.write_record()
}
