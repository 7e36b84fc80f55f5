//! Painting a [`Collage`] with the browser's own canvas.

use inkgate_automation::{Collage, Pixels};
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, ImageBitmap, OffscreenCanvas, OffscreenCanvasRenderingContext2d as Context};

const MASK_COLOUR: &str = "#808080";

#[wasm_bindgen]
extern "C" {
    /// The background is a worker in Chromium, and a window in Firefox.
    #[wasm_bindgen(js_name = createImageBitmap, catch)]
    async fn decode(file: &Blob) -> Result<JsValue, JsValue>;
}

/// As a PNG.
pub(crate) async fn paint(collage: Collage) -> Result<Vec<u8>, JsValue> {
    let (mut canvas, context) = blank(collage.size)?;
    for strip in collage.strips {
        let capture = bitmap(&strip.png).await?;
        let [x, y, width, height] = sides(strip.from);
        context.draw_image_with_image_bitmap_and_sw_and_sh_and_dx_and_dy_and_dw_and_dh(
            &capture,
            x,
            y,
            width,
            height,
            0.0,
            strip.top.into(),
            width,
            height,
        )?;
        capture.close();
    }
    context.set_fill_style_str(MASK_COLOUR);
    for [x, y, width, height] in collage.masks.into_iter().map(sides) {
        context.fill_rect(x, y, width, height);
    }
    // By halves, since a canvas leaves pixels out when it shrinks a picture by more.
    let (mut size, wanted) = (collage.size, collage.scaled);
    while size != wanted {
        size = (size.0.div_ceil(2).max(wanted.0), size.1.div_ceil(2).max(wanted.1));
        let (smaller, context) = blank(size)?;
        let (width, height) = (size.0.into(), size.1.into());
        context.draw_image_with_offscreen_canvas_and_dw_and_dh(&canvas, 0.0, 0.0, width, height)?;
        canvas = smaller;
    }
    let file: Blob = JsFuture::from(canvas.convert_to_blob()?).await?.unchecked_into();
    let bytes = JsFuture::from(file.array_buffer()).await?;
    Ok(Uint8Array::new(&bytes).to_vec())
}

/// Whether a capture is dark and light in turn at these points, given as shares of its width.
pub(crate) async fn alternates(png: &[u8], points: &[(f64, f64)]) -> Result<bool, JsValue> {
    const LEAST_CONTRAST: u8 = 128;
    let (capture, (_canvas, context)) = (bitmap(png).await?, blank((1, 1))?);
    let width = f64::from(capture.width());
    let greens = points.iter().map(|(x, y)| {
        let (x, y) = ((x * width).floor(), (y * width).floor());
        context.draw_image_with_image_bitmap(&capture, -x, -y)?;
        Ok(context.get_image_data(0.0, 0.0, 1.0, 1.0)?.data()[1])
    });
    let greens: Result<Vec<u8>, JsValue> = greens.collect();
    capture.close();
    Ok(greens?.windows(2).all(|pair| pair[0].abs_diff(pair[1]) >= LEAST_CONTRAST))
}

async fn bitmap(png: &[u8]) -> Result<ImageBitmap, JsValue> {
    let file = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(png)))?;
    Ok(decode(&file).await?.unchecked_into())
}

fn blank((width, height): (u32, u32)) -> Result<(OffscreenCanvas, Context), JsValue> {
    let canvas = OffscreenCanvas::new(width, height)?;
    let context = canvas.get_context("2d")?.ok_or(JsValue::NULL)?;
    Ok((canvas, context.unchecked_into()))
}

fn sides(pixels: Pixels) -> [f64; 4] {
    [pixels.left, pixels.top, pixels.width(), pixels.height()].map(f64::from)
}
