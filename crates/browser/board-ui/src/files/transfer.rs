//! The browser's ways of taking a file from the person and of handing one over.

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use inkgate_document::Project;
use js_sys::{Array, Uint8Array};
use sycamore::prelude::*;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, File, FileList, HtmlAnchorElement, HtmlInputElement, Url};

const PICKER_ID: &str = "file-picker";
/// How long a download has to start reading its file, in milliseconds.
const DOWNLOAD_MS: u32 = 60_000;
/// The most characters of a project's name that go into a file's.
const MAX_STEM: usize = 60;

/// Opens the file picker. `accept` lists extensions, and `take` runs unless the person cancels.
pub(super) fn choose(accept: &str, multiple: bool, take: impl FnOnce(Vec<File>) + 'static) {
    let Ok(input) = document().create_element("input") else { return };
    let input: HtmlInputElement = input.unchecked_into();
    // It stays in the document until the next one, or the browser may collect it while it is open.
    document().get_element_by_id(PICKER_ID).inspect(|earlier| earlier.remove());
    input.set_id(PICKER_ID);
    input.set_type("file");
    input.set_accept(accept);
    input.set_multiple(multiple);
    input.set_hidden(true);
    document().body().map(|body| body.append_child(&input));
    let chosen = input.clone();
    EventListener::once(&input, "change", move |_| take(list(chosen.files()))).forget();
    input.click();
}

pub(crate) fn list(files: Option<FileList>) -> Vec<File> {
    files
        .map_or_else(Vec::new, |files| (0..files.length()).filter_map(|at| files.get(at)).collect())
}

pub(super) fn blob(bytes: &[u8]) -> Result<Blob, JsValue> {
    Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes)))
}

/// The same bytes, as a file of this media type.
pub(super) fn typed(file: &Blob, mime_type: &str) -> Result<Blob, JsValue> {
    file.slice_with_f64_and_f64_and_content_type(0.0, file.size(), mime_type)
}

/// As [`hand_over`], for a file that is still in the wasm's memory.
pub(crate) fn download(
    title: &str,
    extension: &str,
    mime_type: &str,
    bytes: &[u8],
) -> Result<(), JsValue> {
    download_blob(title, extension, &typed(&blob(bytes)?, mime_type)?)
}

/// Hands the person a file named after `title`. The browser replaces what no file name can hold.
pub(super) fn download_blob(title: &str, extension: &str, file: &Blob) -> Result<(), JsValue> {
    let stem: String = title.trim().chars().take(MAX_STEM).collect();
    let url = Url::create_object_url_with_blob(file)?;
    let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    link.set_href(&url);
    link.set_download(&format!(
        "{}.{extension}",
        if stem.is_empty() { Project::UNTITLED } else { &stem }
    ));
    link.click();
    Timeout::new(DOWNLOAD_MS, move || drop(Url::revoke_object_url(&url))).forget();
    Ok(())
}
