//! Reading what a file has gained since the last look, or its end if it is another file by now.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;
use std::time::SystemTime;

use anyhow::{Result, ensure};
use encoding_rs::{Decoder, Encoding, UTF_8};
use inkgate_protocol::MAX_MESSAGE_BYTES;
use inkgate_protocol::board::SourcePart;

/// The most of a file that is held, here and in the browser.
const MAX_BYTES: u64 = MAX_MESSAGE_BYTES as u64;
/// How much is read of a longer one: some 20,000 lines.
const END_BYTES: u64 = 2 << 20;
/// When the file grows, so much of the end of the earlier text is compared at once, to tell a log
/// that was added to from a file that was rewritten. Each look compares as much again of the rest.
const PIECE_BYTES: usize = 16 << 10;
/// A log may have a stray byte. A file with more than one in so many is in another encoding.
const BYTES_PER_FAULT: usize = 1_000;

/// A file, and the part of it that is shown.
pub(super) struct Tail<'a> {
    path: &'a Path,
    stamp: Option<(SystemTime, u64)>,
    shown: Shown,
    /// Where the next piece of the earlier text starts. The pieces go round.
    next_piece: usize,
    /// How much of that text has not been compared since the file last grew.
    unchecked: usize,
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
        Ok(Self { path, stamp, shown, next_piece: 0, unchecked: 0 })
    }

    /// All the text that is shown.
    pub(super) fn text(&self) -> (SourcePart, String) {
        let part = if self.shown.start == 0 { SourcePart::Whole } else { SourcePart::End };
        (part, self.shown.text.clone())
    }

    /// What has changed. An error comes once for each change of the file.
    pub(super) fn look(&mut self) -> Result<Option<(SourcePart, String)>> {
        let Some(stamp @ (_, length)) = stamp(self.path) else { return Ok(None) };
        let has_changed = self.stamp.replace(stamp) != Some(stamp);
        let unchecked = std::mem::take(&mut self.unchecked);
        if !has_changed && unchecked == 0 {
            return Ok(None);
        }
        let (mut file, shown) = (open(self.path)?, &mut self.shown);
        let held = shown.bytes.len();
        let end = shown.start + held as u64;
        let is_rewritten = has_changed && length <= end;
        let recent = if is_rewritten { 0 } else { held.saturating_sub(PIECE_BYTES) };
        let piece = self.next_piece..held.min(self.next_piece + PIECE_BYTES);
        let fits = (end..=shown.start + MAX_BYTES).contains(&length);
        if fits && shown.is_in(&mut file, recent..held)? && shown.is_in(&mut file, piece.clone())? {
            self.unchecked = if has_changed { held } else { unchecked.saturating_sub(piece.len()) };
            self.next_piece = if piece.end < held { piece.end } else { 0 };
            let added = shown.add(&read(&mut file, end, length)?);
            return Ok((!added.is_empty()).then(|| (SourcePart::Appended, added.to_owned())));
        }
        (self.shown, self.next_piece) = (Shown::read(&mut file)?, 0);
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

    /// Whether the file still has this part of the bytes.
    fn is_in(&self, file: &mut File, part: Range<usize>) -> Result<bool> {
        let now = read(file, self.start + part.start as u64, self.start + part.end as u64)?;
        Ok(now == self.bytes[part])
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_grew_is_compared_a_piece_at_each_look() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut bytes = vec![b'a'; 20 * PIECE_BYTES];
        fs::write(&file, &bytes).unwrap();
        let mut tail = Tail::open(file.path()).unwrap();
        bytes[10 * PIECE_BYTES] = b'b';
        bytes.push(b'c');
        fs::write(&file, &bytes).unwrap();
        assert_eq!(tail.look().unwrap(), Some((SourcePart::Appended, "c".to_owned())));
        assert!((1..10).all(|_| tail.look().unwrap().is_none()));
        assert!(tail.look().unwrap().is_some_and(|(_, text)| text.as_bytes() == bytes));
    }
}
