//! The source inside a PNG: a chunk of its own before the last, which no viewer shows.

use std::io::Read;
use std::ops::Range;

use flate2::read::{ZlibDecoder, ZlibEncoder};
use flate2::{Compression, Crc};
use xxhash_rust::xxh3::xxh3_64;

use super::WhyImported;
use crate::MAX_FILE_BYTES;

/// The letters' cases make it optional, private, and one that an editor must not copy.
const KIND: &[u8] = b"inKG";
const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
const LENGTH_BYTES: usize = 4;
/// A chunk's length and kind.
const HEAD_BYTES: usize = 8;
const CRC_BYTES: usize = 4;

/// The chunk holds a checksum of the picture, and then the source, compressed.
pub(crate) fn embed(mut picture: Vec<u8>, source: &str) -> Vec<u8> {
    let mut chunk = [KIND, &xxh3_64(&picture).to_be_bytes()].concat();
    // Nothing can fail between two places in memory.
    let _ = ZlibEncoder::new(source.as_bytes(), Compression::new(2)).read_to_end(&mut chunk);
    let mut crc = Crc::new();
    crc.update(&chunk);
    let length = (chunk.len() - KIND.len()) as u32;
    let last_chunk = picture.split_off(picture.len() - HEAD_BYTES - CRC_BYTES);
    [&picture, &length.to_be_bytes()[..], &chunk, &crc.sum().to_be_bytes(), &last_chunk].concat()
}

pub(crate) fn extract(file: &[u8]) -> Result<String, WhyImported> {
    let chunk = find(file, KIND).ok_or(WhyImported::NoSource)?;
    let (checksum, compressed) = file[chunk.start + HEAD_BYTES..chunk.end - CRC_BYTES]
        .split_first_chunk()
        .ok_or(WhyImported::Changed)?;
    let mut source = String::new();
    let mut reader = ZlibDecoder::new(compressed).take(MAX_FILE_BYTES as u64);
    let is_sound = u64::from_be_bytes(*checksum) == xxh3_64(&without_source(file))
        && reader.read_to_string(&mut source).is_ok();
    if is_sound { Ok(source) } else { Err(WhyImported::Changed) }
}

/// The picture alone. Any other file stays as it is.
pub(crate) fn without_source(file: &[u8]) -> Vec<u8> {
    let chunk = find(file, KIND).unwrap_or_default();
    [&file[..chunk.start], &file[chunk.end..]].concat()
}

/// Whether it is a PNG with text or EXIF data, before or after its pixels.
pub(crate) fn has_metadata(file: &[u8]) -> bool {
    [b"tEXt", b"zTXt", b"iTXt", b"eXIf"].iter().any(|kind| find(file, *kind).is_some())
}

/// The kind and the data of each chunk. Any other file has none.
pub(crate) fn chunks(file: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    places(file)
        .map(|chunk| file[chunk.start + LENGTH_BYTES..chunk.end - CRC_BYTES].split_at(KIND.len()))
}

fn find(file: &[u8], kind: &[u8]) -> Option<Range<usize>> {
    places(file).find(|chunk| file[chunk.start + LENGTH_BYTES..].starts_with(kind))
}

fn places(file: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut rest = file.strip_prefix(SIGNATURE).unwrap_or_default();
    std::iter::from_fn(move || {
        let length = u32::from_be_bytes(*rest.first_chunk()?) as usize;
        let (start, size) = (file.len() - rest.len(), length.checked_add(HEAD_BYTES + CRC_BYTES)?);
        rest = rest.get(size..)?;
        Some(start..start + size)
    })
}
