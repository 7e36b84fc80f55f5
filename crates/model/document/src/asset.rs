//! The image files that a project holds.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::AssetId;

/// A PNG's signature and header, after which any chunk may follow.
const PNG_HEADER: usize = 33;
/// A whole PNG text chunk: its length, type, text and checksum.
const CAPTURE_STAMP: &[u8] = b"\0\0\0\x1btEXtSource\0Inkgate page capture\x5f\x13\x81\xf3";

/// Notes in a PNG that it shows a web page. Being in the file, the note stays with the pixels
/// through copying, export and import.
pub fn stamp_as_capture(png: &mut Vec<u8>) {
    let at = PNG_HEADER.min(png.len());
    png.splice(at..at, CAPTURE_STAMP.iter().copied());
}

/// An image file, shared by every object that shows it.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Asset {
    /// The file's format.
    #[serde(rename = "mimeType")]
    pub format: ImageFormat,
    /// In pixels, the right way up.
    pub width: u32,
    /// In pixels, the right way up.
    pub height: u32,
    /// The file. Base64 in JSON.
    #[serde(with = "base64_bytes")]
    #[schemars(with = "String")]
    pub data: Arc<[u8]>,
}

/// The formats that an [`Asset`] can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum ImageFormat {
    /// PNG.
    #[serde(rename = "image/png")]
    Png,
    /// JPEG.
    #[serde(rename = "image/jpeg")]
    Jpeg,
    /// WebP.
    #[serde(rename = "image/webp")]
    WebP,
}

impl ImageFormat {
    /// The media type.
    pub fn mime_type(self) -> &'static str {
        match self {
            Self::Png => "image/png",
            Self::Jpeg => "image/jpeg",
            Self::WebP => "image/webp",
        }
    }
}

impl Asset {
    /// Whether it has the note of [`stamp_as_capture`].
    pub fn shows_a_web_page(&self) -> bool {
        self.data.get(PNG_HEADER..).is_some_and(|rest| rest.starts_with(CAPTURE_STAMP))
    }

    /// A name made from the content, so that a picture added twice is kept once.
    pub fn id(&self) -> AssetId {
        format!("asset-{:016x}", xxhash_rust::xxh3::xxh3_64(&self.data)).into()
    }
}

impl std::fmt::Debug for Asset {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{:?} of {}×{}", self.format, self.width, self.height)
    }
}

mod base64_bytes {
    use std::sync::Arc;

    use base64::prelude::{BASE64_STANDARD, Engine};
    use serde::{Deserialize, Deserializer, Serializer, de};

    pub(super) fn serialize<S: Serializer>(data: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64_STANDARD.encode(data))
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Arc<[u8]>, D::Error> {
        BASE64_STANDARD.decode(String::deserialize(from)?).map(Arc::from).map_err(de::Error::custom)
    }
}
