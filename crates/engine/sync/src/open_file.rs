//! One file, from the board's opening it to its closing.

use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use inkgate_diagram::ChartRenderer;
use inkgate_document::Project;
use inkgate_interchange::BoardFormat;
use inkgate_protocol::Frame;
use inkgate_protocol::file::{FromFile, Problem, Target, ToFile, Write};
use inkgate_render::Fonts;
use smol_str::SmolStr;

use crate::content::{self, Content};
use crate::{Disk, Record, Start};

/// Editors and git leave a file missing or half written for a moment, which is nobody's concern.
const LOOKS_BEFORE_TELLING: u32 = 3;

/// The file of one project.
pub struct OpenFile<D> {
    disk: D,
    fonts: Rc<Fonts>,
    charts: Option<ChartRenderer>,
    random_id: fn() -> SmolStr,
    /// `None` while no board has the file.
    record: Option<Record>,
    is_claimed: bool,
    /// What the board has been told that the file holds, with its own writes since.
    known: Option<Known>,
    /// The last content that was no board, and why, so that it is not parsed at each look.
    refused: Option<(Vec<u8>, Problem)>,
    failed_looks: u32,
    /// The last failure that the board was told of.
    told: Option<FromFile>,
    outbox: Vec<Frame<FromFile>>,
}

struct Known {
    read: SmolStr,
    bytes: Option<Vec<u8>>,
    project: Project,
    format: BoardFormat,
    /// A write that has not succeeded yet.
    pending: Option<(SmolStr, Project, Vec<u8>)>,
}

impl<D: Disk> OpenFile<D> {
    /// A file that no board has opened yet.
    pub fn new(
        disk: D,
        fonts: Rc<Fonts>,
        charts: Option<ChartRenderer>,
        random_id: fn() -> SmolStr,
    ) -> Self {
        let (record, is_claimed, known, refused, failed_looks, told, outbox) = Default::default();
        Self {
            disk,
            fonts,
            charts,
            random_id,
            record,
            is_claimed,
            known,
            refused,
            failed_looks,
            told,
            outbox,
        }
    }

    /// The path to watch, while a board has the file.
    pub fn path(&self) -> Option<&Path> {
        Some(&self.record.as_ref()?.path)
    }

    /// Whether it wants to [look](Self::look) again even if the file has not changed.
    pub fn is_failing(&self) -> bool {
        self.failed_looks > 0 || self.told.is_some()
    }

    /// The frames to send.
    pub fn take_outbox(&mut self) -> Vec<Frame<FromFile>> {
        std::mem::take(&mut self.outbox)
    }

    /// Takes a frame from the background.
    pub fn receive(&mut self, Frame { message, body }: Frame<ToFile>) {
        match message {
            ToFile::Open => self.open(),
            ToFile::Write(Write { id, target: Target::Over(read) }) => {
                if let Err(why) = self.prepare(id, &read, &body) {
                    self.fail(FromFile::NotWritten(why));
                }
                self.look();
            }
            ToFile::Write(Write { id, target }) => {
                if let Err(why) = self.create(id, &target, &body) {
                    self.outbox.push(FromFile::NotCreated(why).into());
                }
                self.open();
            }
            ToFile::Close => {
                self.disk.release();
                (self.record, self.is_claimed, self.known, self.refused) = Default::default();
            }
        }
    }

    fn open(&mut self) {
        (self.known, self.told) = (None, None);
        self.record = self.record.take().or_else(|| self.disk.record());
        match self.record {
            Some(_) => self.look(),
            None => self.fail(FromFile::Unavailable { path: None, problem: Problem::Unknown }),
        }
    }

    /// Tells the board if the file has changed, and otherwise makes the write that waits.
    pub fn look(&mut self) {
        let Some(record) = self.record.clone() else { return };
        match self.read(&record) {
            Ok(()) => {
                self.failed_looks = 0;
                self.write_pending(record);
            }
            Err(problem) => {
                self.failed_looks = self.failed_looks.saturating_add(1);
                if self.known.is_none() || self.failed_looks >= LOOKS_BEFORE_TELLING {
                    self.known = None;
                    let path = Some(record.path.display().to_string());
                    self.fail(FromFile::Unavailable { path, problem });
                }
            }
        }
    }

    fn fail(&mut self, failure: FromFile) {
        if self.told.as_ref() != Some(&failure) {
            self.outbox.push(self.told.insert(failure).clone().into());
        }
    }

    fn read(&mut self, record: &Record) -> Result<(), Problem> {
        self.is_claimed = self.is_claimed || self.disk.claim(&record.path).map_err(unreadable)?;
        if !self.is_claimed {
            return Err(Problem::OtherBrowser);
        }
        let bytes = self.disk.read(&record.path).map_err(unreadable)?;
        if self.known.as_ref().is_some_and(|known| known.bytes == bytes) {
            return Ok(());
        }
        let start = record.start.as_ref().filter(|_| bytes.as_ref().is_none_or(Vec::is_empty));
        let Content { project, text, format, .. } = match (start, &bytes) {
            (Some(start), _) => self.start(&record.path, start)?,
            (None, Some(bytes)) => self.parse(&record.path, bytes)?,
            (None, None) => return Err(Problem::Missing),
        };
        let format = format.map_err(|why| Problem::Unreadable(why.to_string()))?;
        let (read, exists) = ((self.random_id)(), start.is_none());
        if exists && record.start.is_some() {
            self.keep(Record { start: None, ..record.clone() });
        }
        let (path, last_write) = (record.path.display().to_string(), record.last_write.clone());
        let message = FromFile::Read { id: read.clone(), path, exists, last_write };
        self.outbox.push(Frame { message, body: text });
        self.known = Some(Known { read, bytes, project, format, pending: None });
        (self.refused, self.told) = (None, None);
        Ok(())
    }

    fn start(&mut self, path: &Path, start: &Start) -> Result<Content, Problem> {
        let Start::Import(source) = start else { return Ok(Content::blank(path)) };
        let bytes = self.disk.read(source).map_err(unreadable)?.ok_or(Problem::Missing)?;
        let imported =
            content::read(source, &bytes, &self.fonts, self.charts).map_err(Problem::Unreadable)?;
        Ok(Content { format: Ok(BoardFormat::Project), ..imported })
    }

    fn parse(&mut self, path: &Path, bytes: &[u8]) -> Result<Content, Problem> {
        if let Some((_, problem)) = self.refused.as_ref().filter(|(refused, _)| refused == bytes) {
            return Err(problem.clone());
        }
        let content = content::read(path, bytes, &self.fonts, self.charts);
        let board = content.and_then(|it| it.format.map_err(|why| why.to_string()).map(|_| it));
        board.map_err(|why| {
            self.refused.insert((bytes.to_vec(), Problem::Unreadable(why))).1.clone()
        })
    }

    fn prepare(&mut self, id: SmolStr, read: &str, body: &str) -> Result<(), String> {
        let Some(known) = self.known.as_mut().filter(|known| known.read == read) else {
            return Ok(());
        };
        // The board waits to hear of each write, also of one that fails as the last did.
        (known.pending, self.told) = (None, None);
        let project = Project::from_file(body).map_err(|error| error.to_string())?;
        // Another version of Inkgate, or a formatter, may spell the same board differently.
        let bytes = match &known.bytes {
            Some(bytes) if project == known.project => bytes.clone(),
            old => content::write(&project, known.format, old.as_deref(), &self.fonts)?,
        };
        known.pending = Some((id, project, bytes));
        Ok(())
    }

    fn write_pending(&mut self, record: Record) {
        let Some(known) = &mut self.known else { return };
        let Some((id, project, bytes)) = known.pending.take() else { return };
        let is_written = match known.bytes.as_deref() {
            Some(old) if old == bytes => Ok(true),
            old => self.disk.write(&record.path, &bytes, old),
        };
        match is_written {
            Ok(true) => {
                (known.bytes, known.project, self.told) = (Some(bytes), project, None);
                self.keep(Record { start: None, last_write: Some(id.clone()), ..record });
                self.outbox.push(FromFile::Written(id).into());
            }
            Ok(false) => (known.pending, self.failed_looks) = (Some((id, project, bytes)), 1),
            Err(error) => {
                known.pending = Some((id, project, bytes));
                self.fail(FromFile::NotWritten(reason(&error)));
            }
        }
    }

    fn create(&mut self, id: SmolStr, target: &Target, body: &str) -> Result<(), String> {
        let old = self.record.clone().ok_or("Inkgate does not know where it goes")?;
        let project = Project::from_file(body).map_err(|error| error.to_string())?;
        let path = match target {
            Target::NewProjectFile => self.claim_new_name(&old.path)?,
            _ => old.path.clone(),
        };
        let format = Content::blank(&path).format.map_err(|why| why.to_string())?;
        let bytes = content::write(&project, format, None, &self.fonts)?;
        if !self.disk.write(&path, &bytes, None).map_err(|error| reason(&error))? {
            return Err("there is a file of that name by now".to_owned());
        }
        let record = Record { path, start: None, last_write: Some(id) };
        // With the old path in its record, the board would go back to that file at a restart.
        self.disk.keep(&record).map_err(|error| reason(&error))?;
        self.is_claimed |= record.path != old.path;
        self.record = Some(record);
        Ok(())
    }

    /// Claims a free name beside `old`. Unless the file is then made, the next look claims `old` again.
    fn claim_new_name(&mut self, old: &Path) -> Result<PathBuf, String> {
        let path =
            content::project_file_names(old).find(|it| self.disk.is_free(it)).unwrap_or_default();
        self.disk.release();
        self.is_claimed = false;
        let is_ours = self.disk.claim(&path).map_err(|error| reason(&error))?;
        is_ours.then_some(path).ok_or_else(|| "another board has just taken its name".to_owned())
    }

    /// If this fails, the next host knows less, and its board keeps both sides of more changes.
    fn keep(&mut self, record: Record) {
        self.disk.keep(&record).ok();
        self.record = Some(record);
    }
}

#[expect(clippy::needless_pass_by_value, reason = "it is for `map_err`")]
fn unreadable(error: io::Error) -> Problem {
    match error.kind() {
        io::ErrorKind::NotFound => Problem::Missing,
        _ => Problem::Unreadable(reason(&error)),
    }
}

fn reason(error: &io::Error) -> String {
    match (error.raw_os_error(), error.kind()) {
        (_, io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded) => {
            "the disk is full".to_owned()
        }
        (_, io::ErrorKind::ReadOnlyFilesystem) => "its disk is read-only".to_owned(),
        (Some(_), io::ErrorKind::PermissionDenied) => "you do not have the permission".to_owned(),
        _ => error.to_string(),
    }
}
