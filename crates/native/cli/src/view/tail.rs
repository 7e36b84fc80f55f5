//! Reading what a file has gained since the last look, or its end if it is another file by now.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Result, ensure};
use encoding_rs::{Decoder, Encoding, UTF_8};
use inkgate_protocol::MAX_MESSAGE_BYTES;
use inkgate_protocol::board::SourcePart;

/// The most of a file that is held, here and in the browser.
const MAX_BYTES: u64 = MAX_MESSAGE_BYTES as u64;
/// How much is read of a longer one: some 20,000 lines.
const END_BYTES: u64 = 2 << 20;
/// When the file grows, so much of the earlier text is compared at once, to tell a log that was
/// added to from a file that was rewritten.
const RECENT_BYTES: usize = 16 << 10;
/// All of it is compared at most this often.
const COMPARE_ALL_EVERY: Duration = Duration::from_secs(1);
/// A log may have a stray byte. A file with more than one in so many is in another encoding.
const BYTES_PER_FAULT: usize = 1_000;

/// A file, and the part of it that is shown.
pub(super) struct Tail<'a> {
    path: &'a Path,
    stamp: Option<(SystemTime, u64)>,
    shown: Shown,
    /// Since when the file has grown without all of the earlier text being compared.
    unchecked_since: Option<Instant>,
}

/// The bytes of a file from some place on, and their text.
struct Shown {
    start: u64,
    bytes: Vec<u8>,
    /// It holds back a character that is not complete yet.
    decoder: Decoder,
    text: String,
    is_malformed: bool,
}

impl<'a> Tail<'a> {
    pub(super) fn open(path: &'a Path) -> Result<Self> {
        let stamp = stamp(path);
        let shown = Shown::read(&mut open(path)?)?;
        let faults = || shown.text.matches(char::REPLACEMENT_CHARACTER).count();
        ensure!(
            !shown.is_malformed || faults() * BYTES_PER_FAULT <= shown.bytes.len(),
            "it is not valid {}; save it as UTF-8",
            shown.decoder.encoding().name()
        );
        Ok(Self { path, stamp, shown, unchecked_since: None })
    }

    /// All the text that is shown.
    pub(super) fn text(&self) -> (SourcePart, String) {
        let part = if self.shown.start == 0 { SourcePart::Whole } else { SourcePart::End };
        (part, self.shown.text.clone())
    }

    /// What has changed. An error comes once for each change of the file.
    pub(super) fn look(&mut self) -> Result<Option<(SourcePart, String)>> {
        let Some(stamp @ (_, length)) = stamp(self.path) else { return Ok(None) };
        let is_check_due = self.unchecked_since.take_if(|it| it.elapsed() >= COMPARE_ALL_EVERY);
        if self.stamp.replace(stamp) == Some(stamp) && is_check_due.is_none() {
            return Ok(None);
        }
        let (mut file, shown) = (open(self.path)?, &mut self.shown);
        let held = shown.bytes.len();
        let end = shown.start + held as u64;
        let compares_all = is_check_due.is_some() || length <= end;
        let from = if compares_all { 0 } else { held.saturating_sub(RECENT_BYTES) };
        let fits = (end..=shown.start + MAX_BYTES).contains(&length);
        if fits && read(&mut file, shown.start + from as u64, end)? == shown.bytes[from..] {
            if from > 0 {
                self.unchecked_since.get_or_insert_with(Instant::now);
            }
            let added = shown.add(&read(&mut file, end, length)?);
            return Ok((!added.is_empty()).then(|| (SourcePart::Appended, added.to_owned())));
        }
        (self.shown, self.unchecked_since) = (Shown::read(&mut file)?, None);
        Ok(Some(self.text()))
    }
}

impl Shown {
    /// All of the file, or else its last lines.
    fn read(file: &mut File) -> Result<Self> {
        let length = file.metadata()?.len();
        // An even place, for the sake of UTF-16.
        let start = if length <= MAX_BYTES { 0 } else { (length - END_BYTES) & !1 };
        let decoder = match start {
            0 => UTF_8.new_decoder(),
            _ => {
                let marked = Encoding::for_bom(&read(file, 0, 3)?);
                marked.map_or(UTF_8, |(encoding, _)| encoding).new_decoder_without_bom_handling()
            }
        };
        let (bytes, text, is_malformed) = Default::default();
        let mut shown = Self { start, bytes, decoder, text, is_malformed };
        shown.add(&read(file, start, length)?);
        if start > 0 {
            // The first line is cut, perhaps inside a character or an escape sequence.
            let second_line = shown.text.find(['\n', '\r']).map_or(0, |end| end + 1);
            if second_line < shown.text.len() / 2 {
                shown.text.drain(..second_line);
            }
        }
        Ok(shown)
    }

    /// Gives the text that these bytes add.
    fn add(&mut self, bytes: &[u8]) -> &str {
        let known = self.text.len();
        self.bytes.extend(bytes);
        // The decoder touches all the room that it is given, so it does not get the whole text's.
        let room = self.decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default();
        let mut added = String::with_capacity(room);
        self.is_malformed |= self.decoder.decode_to_string(bytes, &mut added, false).2;
        self.text += &added;
        &self.text[known..]
    }
}

fn open(path: &Path) -> Result<File> {
    // Asked before opening, since opening a named pipe waits for a writer.
    ensure!(fs::metadata(path)?.is_file(), "it is not a regular file");
    Ok(File::open(path)?)
}

/// The bytes between two places, or fewer if the file has shrunk meanwhile.
fn read(file: &mut File, start: u64, end: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity((end - start) as usize);
    file.seek(SeekFrom::Start(start))?;
    file.take(end - start).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
