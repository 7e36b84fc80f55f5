//! Reading a backup as a stream, with one project in memory at a time.

use std::io::{self, BufRead, BufReader, Chain, Cursor, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use inkgate_document::Project;

use super::format::{BackedUp, BackupError, peek};
use crate::import::{ImportError, MAX_FILE_BYTES, Source};

/// A longer line is skipped. No project within the limits makes one, and it could not be held.
const MAX_LINE_BYTES: u64 = 2 * MAX_FILE_BYTES as u64;
const BUFFER_BYTES: usize = 1 << 20;

type Text<R> = BufReader<DecodeReaderBytes<Chain<Cursor<Vec<u8>>, R>, Vec<u8>>>;

/// The projects of a backup, and whatever is wrong with it, in the order of the file.
///
/// A project's own file reads as a backup of that one project.
pub struct BackupReader<R> {
    text: Text<R>,
    source: Source,
    is_finished: bool,
    position: u64,
    line_number: usize,
    /// The lines so far that are not blank.
    found: usize,
    /// How many the lines say that there should be.
    expected: usize,
}

impl<R: Read> BackupReader<R> {
    /// Starts to read the file with this name. The error fits after a colon.
    pub fn new(name: &str, mut file: R) -> io::Result<Self> {
        let mut head = Vec::new();
        file.by_ref().take(Source::HEAD_BYTES as u64).read_to_end(&mut head)?;
        let source = Source::of_head(name, &head);
        if !matches!(source, Source::Backup | Source::Project) {
            let cause = "it is neither a backup nor a project; use Open… for other files";
            return Err(io::Error::other(cause));
        }
        // Bytes that are not UTF-8 pass through, so that their line is refused and not altered.
        let text = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(Cursor::new(head).chain(file));
        let text = BufReader::with_capacity(BUFFER_BYTES, text);
        Ok(Self {
            text,
            source,
            is_finished: false,
            position: 0,
            line_number: 0,
            found: 0,
            expected: 0,
        })
    }

    /// How many bytes of text the lines so far have had.
    pub fn position(&self) -> u64 {
        self.position
    }

    /// Whether the file is a project's own, and so has no dates.
    pub fn is_project_file(&self) -> bool {
        self.source == Source::Project
    }

    fn read_project_file(&mut self) -> Result<BackedUp, BackupError> {
        let mut file = Vec::new();
        self.text.by_ref().take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut file)?;
        let project = match str::from_utf8(&file) {
            _ if file.len() > MAX_FILE_BYTES => Err(ImportError::TooLarge(MAX_FILE_BYTES)),
            Ok(text) => Project::from_file(text).map_err(ImportError::from),
            Err(_) => Err(ImportError::Encoding),
        };
        let project = project.map_err(|cause| BackupError::File(cause.to_string()))?;
        Ok(BackedUp { address: None, changed_at: None, project })
    }

    /// The next project's text: one line, unless an editor has indented the file.
    fn read_record(&mut self) -> io::Result<Option<Vec<u8>>> {
        let Some(mut record) = self.read_line()? else { return Ok(None) };
        let is_indented = record.trim_ascii() == b"{";
        while is_indented
            && (record.len() as u64) < MAX_LINE_BYTES
            && matches!(self.text.fill_buf()?.first(), Some(b' ' | b'\t' | b'}'))
        {
            record.extend(self.read_line()?.unwrap_or_default());
        }
        Ok(Some(record))
    }

    /// The next line that is not blank.
    fn read_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        loop {
            let mut line = Vec::new();
            if self.text.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? == 0 {
                return Ok(None);
            }
            if !line.ends_with(b"\n") {
                self.text.skip_until(b'\n')?;
            }
            self.position += line.len() as u64;
            self.line_number += 1;
            if !line.trim_ascii().is_empty() {
                return Ok(Some(line));
            }
        }
    }

    fn parse(&mut self, line: &[u8]) -> Result<BackedUp, BackupError> {
        let (text, is_utf8) = match str::from_utf8(line) {
            Ok(text) => (text, true),
            // A cut inside a character leaves a line that is cut short like any other.
            Err(error) => (
                line.utf8_chunks().next().map_or("", |chunk| chunk.valid()),
                error.error_len().is_none(),
            ),
        };
        // Joining files leaves the byte-order mark of each at the start of a line.
        let text = text.trim_start_matches('\u{feff}').trim_ascii();
        self.found += 1;
        self.expected = self.expected.max(peek(text, "projectCount").unwrap_or(0));
        let project = if line.len() as u64 >= MAX_LINE_BYTES {
            Err(ImportError::TooLarge(MAX_LINE_BYTES as usize).to_string())
        } else if is_utf8 {
            BackedUp::from_line(text)
        } else {
            Err("it is damaged, or was saved in an encoding other than UTF-8".to_owned())
        };
        let line = self.line_number;
        project.map_err(|cause| BackupError::Line { line, name: peek(text, "name"), cause })
    }

    fn check_count(&self) -> Option<BackupError> {
        let Self { found, expected, .. } = *self;
        match found {
            0 => Some(BackupError::File("it is empty".to_owned())),
            _ => (found < expected).then_some(BackupError::Incomplete { found, expected }),
        }
    }
}

impl<R: Read> Iterator for BackupReader<R> {
    type Item = Result<BackedUp, BackupError>;

    fn next(&mut self) -> Option<Self::Item> {
        if std::mem::replace(&mut self.is_finished, true) {
            return None;
        }
        if self.is_project_file() {
            return Some(self.read_project_file());
        }
        match self.read_record() {
            Ok(Some(line)) => {
                self.is_finished = false;
                Some(self.parse(&line))
            }
            Ok(None) => self.check_count().map(Err),
            Err(error) => Some(Err(error.into())),
        }
    }
}

impl From<io::Error> for BackupError {
    fn from(error: io::Error) -> Self {
        Self::File(error.to_string())
    }
}
