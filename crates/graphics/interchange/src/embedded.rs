//! The diagrams that draw.io and Excalidraw put inside the pictures that they export.

use flate2::read::{DeflateDecoder, ZlibDecoder};
use inkgate_html::{Token, tokens};

use crate::board_file::png;
use crate::inflate::Inflater;
use crate::sketch::Sketch;
use crate::{ImportError, Source, drawio, excalidraw};

const EXCALIDRAW: &str = "application/vnd.excalidraw+json";

/// A diagram as a picture holds it.
pub(crate) enum Embedded<'a> {
    Drawio(Vec<u8>),
    /// From a `zTXt` chunk, which early versions wrote.
    CompressedDrawio(&'a [u8]),
    ExcalidrawInPng(&'a [u8]),
    ExcalidrawInSvg {
        base64: &'a str,
        is_latin1: bool,
    },
}

impl<'a> Embedded<'a> {
    pub(crate) fn in_png(file: &'a [u8]) -> Option<Self> {
        png::chunks(file).find_map(|(kind, data)| {
            let end = data.iter().take(80).position(|byte| *byte == 0)?;
            match (kind, str::from_utf8(&data[..end]).ok()?, &data[end + 1..]) {
                (b"tEXt", "mxfile" | "mxGraphModel", text) => Some(Self::Drawio(text.to_vec())),
                (b"zTXt", "mxfile" | "mxGraphModel", [_method, data @ ..]) => {
                    Some(Self::CompressedDrawio(data))
                }
                (b"tEXt", EXCALIDRAW, text) => Some(Self::ExcalidrawInPng(text)),
                _ => None,
            }
        })
    }

    pub(crate) fn in_svg(file: &'a str) -> Option<Self> {
        if let Some((_, rest)) = file.split_once(&format!("<!-- payload-type:{EXCALIDRAW}")) {
            let (head, rest) = rest.split_once("<!-- payload-start -->")?;
            let is_latin1 = head.contains("payload-version:") && !head.contains("version:1 ");
            return Some(Self::ExcalidrawInSvg { base64: rest.split('<').next()?, is_latin1 });
        }
        // Only the first tag is read, and no entity that the file declares is filled in.
        let root = tokens(file).find_map(|(token, _)| match token {
            Token::Open(element) => Some(element),
            _ => None,
        })?;
        Some(Self::Drawio(root.attribute("content")?.into()))
    }

    /// Reads it in place of the picture in the file `name`. If the picture is the better import,
    /// `sketch` stays empty but for a note on why.
    pub(crate) fn read(self, name: &str, sketch: &mut Sketch<'_>) -> Option<Source> {
        let name = name.to_lowercase();
        let is_asked_for = [".drawio", ".dio.", ".excalidraw"].iter().any(|it| name.contains(it));
        let mut diagram = Sketch::new(&sketch.name, sketch.fonts);
        match self.read_into(&mut diagram) {
            Ok(_) if diagram.is_empty() => {}
            Ok(_) if drawio::lacks_shapes(&diagram) && !is_asked_for => sketch.note(
                "The draw.io diagram inside has shapes that a board lacks, so the picture was read instead; name the file .drawio.svg or .drawio.png for the diagram, with its bound edges",
            ),
            Ok(_) if diagram.has_several_pages() && !is_asked_for => sketch.note(
                "The draw.io diagram inside has several pages, so the picture was read instead; name the file .drawio.svg or .drawio.png for the diagram",
            ),
            Ok(source) => {
                *sketch = diagram;
                return Some(source);
            }
            Err(_) => sketch.note(
                "The diagram inside is damaged or past a limit, so the picture was read instead",
            ),
        }
        None
    }

    fn read_into(self, sketch: &mut Sketch<'_>) -> Result<Source, ImportError> {
        let xml = match self {
            Self::ExcalidrawInPng(text) => {
                let scene = excalidraw::scene_in_png(text)?;
                return excalidraw::read(&scene, sketch).map(|()| Source::Excalidraw);
            }
            Self::ExcalidrawInSvg { base64, is_latin1 } => {
                let scene = excalidraw::scene_in_svg(base64, is_latin1)?;
                return excalidraw::read(&scene, sketch).map(|()| Source::Excalidraw);
            }
            Self::Drawio(xml) => xml,
            Self::CompressedDrawio(data) => {
                // Some lack the header that PNG asks for, and all have "+" for a space.
                let mut inflater = Inflater::new();
                let xml = match inflater.read(ZlibDecoder::new(data))? {
                    Some(xml) => xml,
                    None => inflater.read(DeflateDecoder::new(data))?.unwrap_or_default(),
                };
                xml.into_iter().map(|byte| if byte == b'+' { b' ' } else { byte }).collect()
            }
        };
        drawio::read(&String::from_utf8_lossy(&xml), sketch).map(|()| Source::Drawio)
    }
}
