//! Reading and writing files that are too large to hold in memory.

use std::io::{self, Read};

use js_sys::{Promise, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, FileReaderSync, Response, TransformStream, WritableStreamDefaultWriter};

/// The browser's own words for an exception.
pub(crate) fn browser_error(error: JsValue) -> io::Error {
    let message = Reflect::get(&error, &"message".into()).unwrap_or(error).as_string();
    let message = message.unwrap_or_else(|| "no reason was given".to_owned());
    io::Error::other(format!("the browser failed at it ({})", message.trim_end_matches(['.', ' '])))
}

/// All of a `Blob` or an `ArrayBuffer`.
pub(crate) fn bytes_of(input: &JsValue) -> io::Result<Vec<u8>> {
    Ok(input.dyn_ref().map_or_else(|| Ok(Uint8Array::new(input)), read_blob)?.to_vec())
}

fn read_blob(blob: &Blob) -> io::Result<Uint8Array> {
    let buffer = FileReaderSync::new().and_then(|reader| reader.read_as_array_buffer(blob));
    let advice = |error| {
        let error = browser_error(error);
        io::Error::other(format!("{error}; it may be a folder, or have been moved or changed"))
    };
    Ok(Uint8Array::new(&buffer.map_err(advice)?.into()))
}

/// A file, read a slice at a time.
pub(crate) struct BlobReader {
    blob: Blob,
    position: f64,
}

impl BlobReader {
    pub(crate) fn new(blob: Blob) -> Self {
        Self { blob, position: 0.0 }
    }
}

impl Read for BlobReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let end = self.position + buffer.len() as f64;
        let slice = self.blob.slice_with_f64_and_f64(self.position, end).map_err(browser_error)?;
        let bytes = read_blob(&slice)?;
        let length = bytes.length() as usize;
        bytes.copy_to(&mut buffer[..length]);
        self.position += length as f64;
        Ok(length)
    }
}

/// A file that grows a piece at a time.
///
/// Browsers keep a blob that is made of buffers in memory. One that comes from a response's stream
/// goes to a temporary file, which they also remove by themselves.
pub(crate) struct BlobWriter {
    stream: WritableStreamDefaultWriter,
    blob: Promise,
}

impl BlobWriter {
    pub(crate) fn new() -> io::Result<Self> {
        let start = || {
            let pipe = TransformStream::new()?;
            let blob = Response::new_with_opt_readable_stream(Some(&pipe.readable()))?.blob()?;
            Ok(Self { stream: pipe.writable().get_writer()?, blob })
        };
        start().map_err(browser_error)
    }

    /// Waits until the browser has taken the bytes. A failure shows in [`Self::finish`].
    pub(crate) async fn write(&self, bytes: &[u8]) {
        let written = self.stream.write_with_chunk(&Uint8Array::from(bytes));
        // Once the blob has failed, nothing reads the stream, and a write would wait for ever.
        JsFuture::from(Promise::race(&js_sys::Array::of2(&written, &self.blob))).await.ok();
    }

    pub(crate) async fn finish(self) -> io::Result<Blob> {
        drop(self.stream.close());
        let advice =
            |error| io::Error::other(format!("{}; the disk may be full", browser_error(error)));
        Ok(JsFuture::from(self.blob).await.map_err(advice)?.unchecked_into())
    }
}
