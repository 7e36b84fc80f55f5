//! The wrappings that a scene comes in: an exported picture's metadata, and Obsidian's notes.

use std::borrow::Cow;

use base64::prelude::{BASE64_STANDARD, Engine};
use encoding_rs::mem::decode_latin1;
use flate2::read::ZlibDecoder;
use serde::Deserialize;

use super::lz_string;
use crate::ImportError;
use crate::inflate::Inflater;
use crate::sketch::Sketch;

const DAMAGED: ImportError = ImportError::DamagedScene;

/// What a picture holds. The earliest have the scene itself in its place.
#[derive(Deserialize)]
struct Envelope {
    /// A character for each byte.
    encoded: Option<String>,
    #[serde(default)]
    compressed: bool,
}

pub(crate) fn scene_in_png(text: &[u8]) -> Result<String, ImportError> {
    open_envelope(&decode_latin1(text))
}

pub(crate) fn scene_in_svg(base64: &str, is_latin1: bool) -> Result<String, ImportError> {
    let base64: String = base64.split_whitespace().collect();
    let json = BASE64_STANDARD.decode(base64).or(Err(DAMAGED))?;
    open_envelope(&if is_latin1 { decode_latin1(&json) } else { String::from_utf8_lossy(&json) })
}

fn open_envelope(json: &str) -> Result<String, ImportError> {
    let Envelope { encoded, compressed } = serde_json::from_str(json)?;
    let Some(encoded) = encoded else { return Ok(json.to_owned()) };
    let bytes: Result<Vec<_>, _> = encoded.chars().map(u8::try_from).collect();
    let mut bytes = bytes.or(Err(DAMAGED))?;
    if compressed {
        bytes = Inflater::new().read(ZlibDecoder::new(&*bytes))?.ok_or(DAMAGED)?;
    }
    String::from_utf8(bytes).or(Err(DAMAGED))
}

/// Whether Markdown is a drawing of Obsidian's Excalidraw plug-in, as its front matter says.
pub(crate) fn is_obsidian_note(markdown: &str) -> bool {
    let mut lines = markdown.trim_start().lines().map(str::trim_end);
    lines.next() == Some("---")
        && lines.take_while(|line| *line != "---").any(|it| it.starts_with("excalidraw-plugin:"))
}

/// The scene in the fence under such a note's last heading "Drawing".
pub(super) fn scene_in_note<'a>(
    markdown: &'a str,
    sketch: &mut Sketch<'_>,
) -> Result<Cow<'a, str>, ImportError> {
    let body = markdown.lines().map(str::trim).filter(|line| !line.is_empty()).skip(1);
    let mut prose = body.skip_while(|line| *line != "---").skip(1).take_while(|line| {
        !["# Excalidraw Data", "# Text Elements", "# Drawing"].iter().any(|it| line.ends_with(it))
    });
    // The plug-in starts each note with a highlighted warning.
    if prose.any(|line| line != "%%" && !line.starts_with("==⚠")) {
        sketch.note("The Markdown beside the drawing was left out");
    }
    let fence = markdown.rmatch_indices("# Drawing").find_map(|(start, heading)| {
        let fence = markdown[start + heading.len()..].trim_start().strip_prefix("```")?;
        fence.split_once("\n```")?.0.split_once('\n')
    });
    match fence.ok_or(DAMAGED)? {
        (language, data) if language.trim() == "compressed-json" => {
            lz_string::decompress(data).map(Cow::Owned)
        }
        (_, json) => Ok(json.into()),
    }
}
