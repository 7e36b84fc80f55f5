//! The LZW variant of the JavaScript library lz-string, in its base64 form.
//!
//! Its output can grow with the square of its input, and the `lz-str` crate takes no limit.

use std::ops::Range;

use crate::ImportError;
use crate::inflate::MAX_INFLATED_BYTES;

/// The codes before the dictionary's: a new unit of 8 bits, one of 16, and the end.
const RESERVED: usize = 3;

pub(super) fn decompress(base64: &str) -> Result<String, ImportError> {
    let alphabet = base64::alphabet::STANDARD.as_str();
    let digits = base64.chars().filter_map(|digit| alphabet.find(digit));
    let mut bits = digits.flat_map(|digit| (0..6).rev().map(move |place| digit >> place & 1));
    let mut read = |count: u32| {
        let number = (0..count).try_fold(0, |sum, place| Some(sum | bits.next()? << place));
        number.ok_or(ImportError::DamagedScene)
    };
    let mut output = Vec::<u16>::new();
    // Each entry is a stretch of the output.
    let mut dictionary = Vec::<Range<usize>>::new();
    let mut previous = None::<Range<usize>>;
    loop {
        let start = output.len();
        // The stretch before this one, with the first unit of this one.
        let pending = previous.map(|previous| previous.start..previous.end + 1);
        match read((RESERVED + dictionary.len()).ilog2() + 1)? {
            code @ (0 | 1) => {
                output.push(read(8 << code)? as u16);
                dictionary.push(start..start + 1);
            }
            2 => return Ok(String::from_utf16_lossy(&output)),
            code => {
                let entry = dictionary.iter().chain(&pending).nth(code - RESERVED);
                let entry = entry.ok_or(ImportError::DamagedScene)?.clone();
                if start + entry.len() > MAX_INFLATED_BYTES {
                    return Err(ImportError::InflatesTooFar);
                }
                // The pending entry ends with a unit that is only now written.
                output.extend_from_within(entry.start..entry.end - 1);
                output.push(output[entry.end - 1]);
            }
        }
        dictionary.extend(pending);
        previous = Some(start..output.len());
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #[test]
        fn it_reads_what_the_library_writes(text in "[ab]{0,200}\\PC{0,40}[a-z{}\"]{0,600}") {
            prop_assert_eq!(super::decompress(&lz_str::compress_to_base64(&text)).unwrap(), text);
        }
    }
}
