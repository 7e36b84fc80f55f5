//! The host's files. Each has a thread, so a slow disk or a large picture holds up no client.

use std::collections::HashMap;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, SystemTime};
use std::{fs, io};

use inkgate_access::ProjectId;
use inkgate_interchange::MAX_FILE_BYTES;
use inkgate_protocol::Frame;
use inkgate_protocol::client::FromHost;
use inkgate_protocol::file::ToFile;
use inkgate_render::Fonts;
use inkgate_sync::{Disk, OpenFile, Record};
use uuid::Uuid;

use super::records::Records;
use crate::disk::{self, Claim, Version, WriteError};
use crate::home::Home;
use crate::host::ToBrowser;
use crate::system_fonts::SystemFonts;

/// Looking at the path, and not watching the file, also follows editors that save by renaming,
/// folders that git removes and makes again, and network drives.
const LOOK_EVERY: Duration = Duration::from_millis(100);
/// A failing file is read, and its write tried, at one of so many looks.
const RETRY_EVERY: u32 = 5;
/// A file system's clock may be this coarse, so a file that is younger can change under one time.
const CLOCK_STEP: Duration = Duration::from_secs(2);

pub(crate) struct WatchedFiles {
    home: Home,
    to_browser: ToBrowser,
    threads: HashMap<ProjectId, (Sender<Frame<ToFile>>, JoinHandle<()>)>,
}

impl WatchedFiles {
    pub(crate) fn new(home: Home, to_browser: ToBrowser) -> Self {
        Self { home, to_browser, threads: HashMap::new() }
    }

    pub(crate) fn deliver(&mut self, project: ProjectId, frame: Frame<ToFile>) {
        let (queue, _) = self.threads.entry(project).or_insert_with_key(|project| {
            let disk = RealDisk { home: self.home.clone(), project: project.clone(), claim: None };
            let ((queue, frames), to_browser) = (mpsc::channel(), self.to_browser.clone());
            (queue, thread::spawn(move || watch(disk, &frames, &to_browser)))
        });
        // It fails only if the thread has panicked.
        let _ = queue.send(frame);
    }
}

/// The last edits before the browser closed still reach their files.
impl Drop for WatchedFiles {
    fn drop(&mut self) {
        for (queue, thread) in std::mem::take(&mut self.threads).into_values() {
            drop(queue);
            let _ = thread.join();
        }
    }
}

fn watch(disk: RealDisk, frames: &Receiver<Frame<ToFile>>, to_browser: &ToBrowser) {
    let project = disk.project.clone();
    let Ok(fonts) = Fonts::bundled(SystemFonts::default()) else { return };
    let random_id = || Uuid::new_v4().simple().to_string().into();
    let mut file = OpenFile::new(disk, fonts.into(), Some(crate::charts::render), random_id);
    let (mut seen, mut looks) = (None, 0_u32);
    loop {
        match frames.recv_timeout(if file.path().is_some() { LOOK_EVERY } else { Duration::MAX }) {
            Ok(frame) => file.receive(frame),
            Err(RecvTimeoutError::Disconnected) => return,
            Err(RecvTimeoutError::Timeout) => {
                let now = file.path().and_then(stamp);
                let is_young =
                    now.is_some_and(|(at, _)| at.elapsed().is_ok_and(|it| it < CLOCK_STEP));
                looks = (looks + 1) % RETRY_EVERY;
                if now != seen || (looks == 0 && (is_young || file.is_failing())) {
                    seen = now;
                    file.look();
                }
            }
        }
        for Frame { message, body } in file.take_outbox() {
            let message = FromHost::File(project.clone(), message);
            // The browser may have gone, and there may be writes left to make.
            let _ = to_browser.blocking_send(Frame { message, body });
        }
    }
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

struct RealDisk {
    home: Home,
    project: ProjectId,
    claim: Option<Claim>,
}

impl Disk for RealDisk {
    fn record(&mut self) -> Option<Record> {
        Records::of(&self.home).get(&self.project)
    }

    fn keep(&mut self, record: &Record) -> io::Result<()> {
        Records::of(&self.home).keep(&self.project, record)
    }

    fn is_free(&mut self, path: &Path) -> bool {
        Records::of(&self.home).is_free(path, None)
    }

    fn claim(&mut self, path: &Path) -> io::Result<bool> {
        self.claim = Claim::take(&self.home, unlinked(path)?)?;
        Ok(self.claim.is_some())
    }

    fn release(&mut self) {
        self.claim = None;
    }

    fn read(&mut self, path: &Path) -> io::Result<Option<Vec<u8>>> {
        disk::read(unlinked(path)?, MAX_FILE_BYTES)
    }

    fn write(&mut self, path: &Path, bytes: &[u8], expected: Option<&[u8]>) -> io::Result<bool> {
        if expected.is_none() {
            disk::create_folders(unlinked(path)?)?;
        }
        match disk::write(unlinked(path)?, bytes, expected.map(Version::of).into()) {
            Ok(_) => Ok(true),
            Err(WriteError::Changed) => Ok(false),
            Err(error @ WriteError::Unsynced(_)) => Err(io::Error::other(error)),
            Err(WriteError::Io(error)) => Err(error),
        }
    }
}

/// A link that has come since the file was opened could lead out of a client's roots.
fn unlinked(path: &Path) -> io::Result<&Path> {
    match disk::real_path(path)? == path {
        true => Ok(path),
        false => Err(io::Error::other("a link has taken its place")),
    }
}
