//! From the text of a file to the XML of each of its pages.

use std::borrow::Cow;
use std::fmt::Display;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::DeflateDecoder;
use percent_encoding::percent_decode_str;
use resvg::usvg::roxmltree::{Document, Node};

use crate::ImportError;
use crate::inflate::Inflater;

/// Calls `read` with the name and the `mxGraphModel` of each page that has one.
pub(super) fn for_each_page(
    text: &str,
    mut read: impl FnMut(&str, Node<'_, '_>, &mut Inflater) -> Result<(), ImportError>,
) -> Result<(), ImportError> {
    let mut inflater = Inflater::new();
    let xml = decode(text, &mut inflater)?;
    let document = Document::parse(&xml).map_err(invalid)?;
    let root = document.root_element();
    match root.tag_name().name() {
        "mxGraphModel" => return read("", root, &mut inflater),
        "mxfile" => {}
        other => return Err(invalid(format_args!("its root element is <{other}>"))),
    }
    for (number, page) in (1..).zip(root.children().filter(|it| it.has_tag_name("diagram"))) {
        let name = page.attribute("name").map_or_else(|| format!("Page {number}"), str::to_owned);
        let on_page = |error| match error {
            ImportError::Drawio(cause) => invalid(format_args!("on page {number}, {cause}")),
            other => other,
        };
        match (page.first_element_child(), page.text().unwrap_or_default().trim()) {
            (Some(model), _) => read(&name, model, &mut inflater),
            (None, "") => read(&name, page, &mut inflater),
            (None, text) => decode(text, &mut inflater).and_then(|xml| {
                read(&name, Document::parse(&xml).map_err(invalid)?.root_element(), &mut inflater)
            }),
        }
        .map_err(on_page)?;
    }
    Ok(())
}

/// The XML in `text`. draw.io percent-encodes it, deflates that and writes it in base64, or takes
/// only some of these steps.
pub(super) fn decode<'a>(
    text: &'a str,
    inflater: &mut Inflater,
) -> Result<Cow<'a, str>, ImportError> {
    let damaged = || invalid("it has neither XML nor sound compressed data");
    let mut text = Cow::Borrowed(text.trim());
    if !text.starts_with(['<', '%']) {
        let base64: String = text.split_whitespace().collect();
        let bytes = BASE64_STANDARD.decode(base64).map_err(|_| damaged())?;
        let bytes = inflater.read(DeflateDecoder::new(&*bytes))?.unwrap_or(bytes);
        text = String::from_utf8(bytes).map_err(|_| damaged())?.into();
    }
    // Some PNG files have it encoded twice.
    for _ in 0..2 {
        if text.starts_with('%') {
            let decoded = percent_decode_str(&text).decode_utf8().map_err(|_| damaged())?;
            text = decoded.into_owned().into();
        }
    }
    Ok(text)
}

pub(super) fn invalid(cause: impl Display) -> ImportError {
    ImportError::Drawio(cause.to_string())
}
