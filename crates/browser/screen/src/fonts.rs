//! The bundled fonts in the browser, with the browser's own for what they lack.

use std::rc::Rc;
use std::sync::Arc;

use futures::future::try_join4;
use inkgate_document::Align;
use inkgate_render::{Face, Fallback, FontBytes, Fonts, Lettering, Rgba, Snippet, Sprite};
use js_sys::Intl::{SegmentData, SegmenterGranularity, SegmenterOptions};
use js_sys::{Array, ArrayBuffer, Promise, Uint8Array};
use kurbo::{Affine, Point};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{FontFace, FontFaceDescriptors, FontFaceSet, Response};

use crate::canvas::Canvas;

#[wasm_bindgen]
extern "C" {
    /// The global one, which windows and workers both have.
    fn fetch(url: &str) -> Promise;

    /// Unlike that of `js_sys`, its constructor may fail, as it does where a browser has none.
    #[wasm_bindgen(js_namespace = Intl)]
    type Segmenter;

    #[wasm_bindgen(constructor, js_namespace = Intl, catch)]
    fn new(locale: &str, options: &SegmenterOptions) -> Result<Segmenter, JsValue>;

    #[wasm_bindgen(method)]
    fn segment(this: &Segmenter, text: &str) -> JsValue;
}

/// Fetches the bundled fonts, and adds each to `faces` as its [`Face::family`].
pub async fn load_fonts(faces: &FontFaceSet) -> Result<Rc<Fonts>, JsValue> {
    let [first, second, third, fourth] = Face::ALL.map(|face| load(face, faces));
    let files = try_join4(first, second, third, fourth).await?.into();
    let fonts = Fonts::new(&files, BrowserFonts(Canvas::readable()?.into()));
    fonts.map(Rc::new).map_err(|error| error.to_string().into())
}

async fn load(face: Face, faces: &FontFaceSet) -> Result<FontBytes, JsValue> {
    let request = fetch(&format!("/fonts/{}", face.file_name()));
    let response: Response = JsFuture::from(request).await?.unchecked_into();
    let file: ArrayBuffer = JsFuture::from(response.array_buffer()?).await?.unchecked_into();
    // Told the weight only afterwards, Firefox thickens the bold face once more.
    let traits = FontFaceDescriptors::new();
    traits.set_weight(if face.is_bold() { "bold" } else { "normal" });
    let font = FontFace::new_with_array_buffer_and_descriptors(face.family(), &file, &traits)?;
    JsFuture::from(font.load()?).await?;
    faces.add(&font)?;
    Ok(Arc::new(Uint8Array::new(&file).to_vec()))
}

/// Asks for the same families as the screen does, so both end up with the same glyphs.
struct BrowserFonts(std::cell::RefCell<Canvas>);

impl Fallback for BrowserFonts {
    fn advance(&self, snippet: &Snippet) -> f32 {
        self.0.borrow_mut().measure(&snippet.text, snippet.face).unwrap_or_default() as f32
    }

    fn draw(&self, snippet: &Snippet, size: f32, color: Rgba, sprite: &mut Sprite) {
        let mut canvas = self.0.borrow_mut();
        canvas.resize(sprite.pixmap.width(), sprite.pixmap.height());
        let line = Lettering {
            text: &snippet.text,
            face: snippet.face,
            italic: false,
            size: size.into(),
            anchor: Point::new(sprite.origin.0.into(), sprite.origin.1.into()),
            align: Align::Left,
            color,
        };
        let drawn = canvas.text(Affine::IDENTITY, &line, snippet.right_to_left);
        if let Ok(pixels) = drawn.and_then(|()| canvas.pixels()) {
            sprite.set_straight_pixels(&pixels);
        }
    }

    fn word_boundaries(&self, paragraph: &str) -> Vec<usize> {
        let options = SegmenterOptions::new();
        options.set_granularity(SegmenterGranularity::Word);
        let Ok(segmenter) = Segmenter::new("th", &options) else { return Vec::new() };
        let mut end = 0;
        let ends = Array::from(&segmenter.segment(paragraph)).into_iter().map(|word| {
            end += String::from(word.unchecked_into::<SegmentData>().segment()).len();
            end
        });
        ends.collect()
    }
}
