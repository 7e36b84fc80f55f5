//! Image files to pixels, and pixels to PNG.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageReader, imageops};
use inkgate_document::limits;
use tiny_skia::{ColorU8, IntSize, Pixmap};

/// Why an image could not be read or written.
#[derive(Debug, thiserror::Error)]
pub enum ImageError {
    /// Its header claims more pixels than the limit.
    #[error("the image is {0} × {1} pixels; the limit is {max} megapixels", max = limits::IMAGE_PIXELS / 1_000_000)]
    TooLarge(u32, u32),
    /// It is damaged, or in another format than PNG, JPEG and WebP.
    #[error("the image could not be read: {0}")]
    Unreadable(#[from] image::ImageError),
    /// The encoder refused it.
    #[error("the picture could not be written: {0}")]
    Unwritable(#[from] png::EncodingError),
}

/// The pixels of a PNG, JPEG or WebP file as they are stored, and the turn that the file asks for.
pub fn decode_image(file: &[u8]) -> Result<(DynamicImage, Orientation), ImageError> {
    let reader = ImageReader::with_format(Cursor::new(file), image::guess_format(file)?);
    let mut decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > limits::IMAGE_PIXELS {
        return Err(ImageError::TooLarge(width, height));
    }
    let orientation = decoder.orientation()?;
    Ok((DynamicImage::from_decoder(decoder)?, orientation))
}

/// The picture the right way up, averaged down to at most `[width, height]`.
pub(super) fn decode_to_fit(file: &[u8], [width, height]: [u32; 2]) -> Option<Pixmap> {
    let (mut image, orientation) = decode_image(file).ok()?;
    image.apply_orientation(orientation);
    let mut image = image.into_rgba8();
    // Before averaging, or the colour of transparent pixels would bleed into the edges.
    for pixel in image.as_chunks_mut::<4>().0.iter_mut().filter(|[.., alpha]| *alpha < u8::MAX) {
        let [red, green, blue, alpha] = *pixel;
        let color = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
        *pixel = [color.red(), color.green(), color.blue(), alpha];
    }
    let (width, height) = (width.min(image.width()), height.min(image.height()));
    if (width, height) != image.dimensions() {
        image = imageops::thumbnail(&image, width, height);
    }
    Pixmap::from_vec(image.into_raw(), IntSize::from_wh(width, height)?)
}

/// A PNG file of these pixels, quickly made.
pub fn encode_png(pixmap: Pixmap) -> Result<Vec<u8>, ImageError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Rgba);
    // Drawings repeat themselves, so matching finds far more than a filter does. The file is a third
    // to a tenth of the fastest setting's, and carrying it to a client costs more than making it.
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    encoder.set_filter(png::Filter::NoFilter);
    let is_opaque =
        pixmap.pixels().iter().fold(u8::MAX, |all, pixel| all & pixel.alpha()) == u8::MAX;
    let pixels = if is_opaque { pixmap.take() } else { pixmap.take_demultiplied() };
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    Ok(file)
}
