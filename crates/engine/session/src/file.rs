//! A board's end of the link to the file that it is saved to.

use inkgate_board::Board;
use inkgate_document::{Conflicts, Keep, Project};
use inkgate_interchange::BoardFormat;
use inkgate_protocol::board::FromBoard;
use inkgate_protocol::file::{FromFile, MAX_BODY_BYTES, Problem, Target, Write};
use inkgate_protocol::{ErrorCode, Frame, ToolError, ToolResult};
use smol_str::SmolStr;

use crate::Session;

/// A heavier project takes long enough to write out that the person's edits wait for a quiet moment.
const LIGHT_PROJECT: u64 = 1 << 20;

/// What the person should know of the file that a board is saved to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FileStatus {
    /// `None` until the host has told it.
    pub path: Option<String>,
    /// How far it is.
    pub state: FileProgress,
    /// Whether the board has edits that the file lacks.
    pub is_behind: bool,
}

/// Where the saving of a board to its file stands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum FileProgress {
    /// The file has not been read yet.
    #[default]
    Opening,
    /// The first edit will make it.
    New,
    /// Edits go to it as they are made.
    Open,
    /// They do not.
    Stopped(Problem),
}

impl FileStatus {
    /// The last part of its path.
    pub fn name(&self) -> Option<&str> {
        self.path.as_deref()?.rsplit(['/', '\\']).next()
    }

    /// Whether it is an SVG or a PNG.
    pub fn is_picture(&self) -> bool {
        self.format().is_some_and(|format| format != BoardFormat::Project)
    }

    fn format(&self) -> Option<BoardFormat> {
        BoardFormat::of_file(self.name()?)
    }
}

pub(crate) struct FileLink {
    /// But for `is_behind`, which the board knows.
    status: FileStatus,
    /// The read that writes go on from, while there may be any.
    read: Option<SmolStr>,
    held: Vec<Held>,
    random_id: fn() -> SmolStr,
}

/// The reply to a client's edit, which waits for the file to have that.
struct Held {
    reply: Frame<FromBoard>,
    /// The writes that were sent after the edit. Any of them will do.
    writes: Vec<SmolStr>,
    is_written: bool,
}

impl FileLink {
    pub(crate) fn new(random_id: fn() -> SmolStr) -> Self {
        Self { status: FileStatus::default(), read: None, held: Vec::new(), random_id }
    }

    pub(crate) fn status(&self, board: &Board) -> FileStatus {
        FileStatus { is_behind: board.is_ahead_of_file(), ..self.status.clone() }
    }

    fn problem(&self) -> Option<&Problem> {
        if let FileProgress::Stopped(problem) = &self.status.state { Some(problem) } else { None }
    }

    /// A new background has a new host, and has ended the calls.
    pub(crate) fn reconnect(&mut self) {
        (self.read, self.held) = Default::default();
    }

    /// Takes a message of the host's. Returns what the person has to be told.
    pub(crate) fn receive(
        &mut self,
        board: &mut Board,
        message: FromFile,
        body: &str,
    ) -> Option<String> {
        match message {
            FromFile::Read { id, path, exists, last_write } => {
                self.status.path = Some(path);
                if let Some(write) = &last_write {
                    self.mark_written(write);
                }
                let content = Project::from_file(body).map_err(|error| error.to_string());
                let merged = content.and_then(|content| {
                    let merged = board.merge_file(&content, last_write.as_ref());
                    merged.map_err(|why| format!("its changes do not fit with the board's: {why}"))
                });
                (self.read, self.status.state) = match &merged {
                    Ok(_) if exists => (Some(id), FileProgress::Open),
                    Ok(_) => (Some(id), FileProgress::New),
                    Err(why) => (None, FileProgress::Stopped(Problem::Unreadable(why.clone()))),
                };
                return tell_of(merged.ok()?, self.status.name()?);
            }
            FromFile::Written(write) => {
                board.write_made(&write);
                self.mark_written(&write);
                if self.read.is_some() {
                    self.status.state = FileProgress::Open;
                }
            }
            FromFile::NotWritten(why) => self.stop(Problem::Unwritable(why)),
            FromFile::NotCreated(why) => {
                return Some(format!("The file could not be made: {why}."));
            }
            FromFile::Unavailable { path, problem } => {
                (self.read, self.status.path) = (None, path.or(self.status.path.take()));
                self.stop(problem);
            }
        }
        None
    }

    fn mark_written(&mut self, write: &SmolStr) {
        for held in &mut self.held {
            held.is_written |= held.writes.contains(write);
        }
    }

    fn stop(&mut self, problem: Problem) {
        self.status.state = FileProgress::Stopped(problem);
    }

    /// Whether a write waits for a quiet moment, or for the one before it.
    pub(crate) fn has_write_to_send(&self, board: &Board) -> bool {
        self.read.is_some()
            && board.has_unsent_edit()
            && !matches!(self.problem(), Some(Problem::CannotHold(_)))
    }

    /// The next write, if one is due, and the replies whose wait is over.
    pub(crate) fn flush(&mut self, board: &mut Board, urgency: Urgency) -> Vec<Frame<FromBoard>> {
        let has_all = self.read.is_some() && !board.is_ahead_of_file();
        let written = self.held.extract_if(.., |held| has_all || held.is_written);
        let mut frames: Vec<_> = written.map(|held| held.reply).collect();
        frames.extend(self.next_write(board, urgency));
        if self.problem().is_some() {
            let message = "Your edit is on the board, but the board cannot be saved to its file at \
                the moment, and shows the person why. Tell them. Then send the same request again, \
                with its requestId, to learn whether the file has it.";
            let body = ToolError::new(ErrorCode::OutcomeUnknown, message).envelope();
            frames.extend(self.held.drain(..).map(|it| Frame { body: body.clone(), ..it.reply }));
        }
        frames
    }

    fn next_write(&mut self, board: &mut Board, urgency: Urgency) -> Option<Frame<FromBoard>> {
        let read = self.read.clone().filter(|_| board.has_unsent_edit())?;
        if let Some(Err(lack)) = self.status.format().map(|it| it.check(board.project())) {
            self.stop(Problem::CannotHold(lack.to_string()));
            return None;
        }
        let is_due = urgency != Urgency::Usual
            || !self.held.is_empty()
            || board.project().weight() <= LIGHT_PROJECT;
        let is_its_turn =
            urgency == Urgency::Leaving || !board.awaits_write() || self.problem().is_some();
        if !(is_due && is_its_turn) {
            return None;
        }
        if matches!(self.problem(), Some(Problem::CannotHold(_))) {
            self.status.state = FileProgress::Open;
        }
        self.write(board, Target::Over(read))
            .map_err(|why| self.stop(Problem::CannotHold(why)))
            .ok()
    }

    /// The host answers with a new read, whether it succeeds or not.
    fn create(&mut self, board: &mut Board, target: Target) -> Result<Frame<FromBoard>, String> {
        self.write(board, target).inspect(|_| self.read = None)
    }

    fn write(&mut self, board: &mut Board, target: Target) -> Result<Frame<FromBoard>, String> {
        let body = board.project().to_file(Keep::ALL);
        if body.len() > MAX_BODY_BYTES {
            return Err(format!("a file that is open can hold {} MiB", MAX_BODY_BYTES >> 20));
        }
        let write = Write { id: (self.random_id)(), target };
        board.write_sent(write.id.clone());
        for held in &mut self.held {
            held.writes.push(write.id.clone());
        }
        let project = board.identity().project.clone();
        Ok(Frame { message: FromBoard::WriteFile { project, write }, body })
    }

    /// Whether a client's edit, which `project` has on probation, can be expected to reach the file.
    pub(crate) fn admit(&self, project: &Project) -> ToolResult<()> {
        if self.problem().is_some() {
            // The cause may lie outside the client's grant.
            let message = "Nothing changed: the board cannot be saved to its file at the moment, \
                and shows the person why. Tell them.";
            return Err(ToolError::new(ErrorCode::StorageFailed, message));
        }
        let held = self.status.format().map_or(Ok(()), |format| format.check(project));
        held.map_err(|lack| {
            ToolError::new(ErrorCode::InvalidInput, format!("Nothing changed: {lack}."))
        })
    }

    /// Keeps the reply to an edit until the file has that.
    pub(crate) fn hold(&mut self, reply: Frame<FromBoard>) {
        self.held.push(Held { reply, writes: Vec::new(), is_written: false });
    }
}

/// How long the person's edits can wait for their write.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Urgency {
    Usual,
    Quiet,
    /// The board may not hear the answer to the write before.
    Leaving,
}

fn tell_of(Conflicts { doubled, undeleted, settings }: Conflicts, name: &str) -> Option<String> {
    let things =
        |count| if count == 1 { "one thing".to_owned() } else { format!("{count} things") };
    let outcomes = [
        (doubled > 0).then(|| {
            format!(" They disagree about {}, so both versions are on the board.", things(doubled))
        }),
        (undeleted > 0).then(|| {
            format!(
                " One deleted {} that the other changed, and the change is kept.",
                things(undeleted)
            )
        }),
        settings.then(|| {
            " They disagree about a name or a page's setting, and the board's is kept.".to_owned()
        }),
    ];
    let outcomes: String = outcomes.into_iter().flatten().collect();
    (!outcomes.is_empty()).then(|| format!("The board and “{name}” had both changed.{outcomes}"))
}

impl Session {
    /// The person wants the board's file, which has gone, made again.
    pub fn recreate_file(&mut self) {
        self.create_file(Target::Missing);
    }

    /// The person wants the board saved to a new `.inkgate` file beside its file, from now on.
    pub fn move_to_project_file(&mut self) {
        self.create_file(Target::NewProjectFile);
    }

    fn create_file(&mut self, target: Target) {
        // Clients' edits are refused while the person is offered this, so none is on probation.
        let Some(open) = self.open.as_mut().filter(|open| !open.is_staging()) else { return };
        match open.file.as_mut().map(|file| file.create(&mut open.board, target)) {
            Some(Ok(frame)) => open.outbox.push(frame),
            Some(Err(why)) => {
                self.messages.notice = Some(format!("The file could not be made: {why}."));
            }
            None => {}
        }
    }

    /// The board's tab may be about to close: sends the file all that it lacks. Returns whether the
    /// file is still not known to have that.
    pub fn hurry_file(&mut self) -> bool {
        let Some(open) = self.open.as_mut().filter(|open| open.file.is_some()) else {
            return false;
        };
        open.flush_file(Urgency::Leaving);
        open.board.is_ahead_of_file()
    }
}
