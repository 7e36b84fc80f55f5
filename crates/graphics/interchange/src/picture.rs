//! Picture files as assets.

use std::io::Cursor;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageReader, ImageResult};
use inkgate_document::{Asset, ImageFormat, limits};
use inkgate_render::{ImageError, decode_image};
use kurbo::Size;
use percent_encoding::percent_decode_str;

use crate::board_file::png;
use crate::sketch::Sketch;
use crate::{ImportError, svg};

const JPEG_QUALITY: u8 = 92;

/// Reads a PNG, JPEG or WebP file. A board that is inside it is left behind, since nobody would see
/// it there before they pass the picture on.
///
/// A photo that is stored on its side is turned here, once, since the programs that will show our
/// exports disagree about whether to heed the tag that says so.
pub fn read_picture(file: &[u8]) -> Result<Asset, ImportError> {
    if file.len() > limits::IMAGE_BYTES {
        return Err(ImportError::TooLarge(limits::IMAGE_BYTES));
    }
    let format = match image::guess_format(file) {
        Ok(image::ImageFormat::Png) => ImageFormat::Png,
        Ok(image::ImageFormat::Jpeg) => ImageFormat::Jpeg,
        Ok(image::ImageFormat::WebP) => ImageFormat::WebP,
        _ => return Err(ImportError::NoPicture),
    };
    let (mut image, orientation) = decode_image(file)?;
    if orientation == Orientation::NoTransforms {
        return Ok(Asset {
            format,
            width: image.width(),
            height: image.height(),
            data: png::without_source(file).into(),
        });
    }
    image.apply_orientation(orientation);
    Ok(encode(&image, format)?)
}

/// Reads a `data:` URL, and paints an SVG in it for showing at about `size`. draw.io leaves out the
/// word "base64".
pub(crate) fn read_data_url(url: &str, size: Size, sketch: &mut Sketch<'_>) -> Option<Asset> {
    let (header, data) = url.strip_prefix("data:")?.split_once(',')?;
    let data: Vec<u8> = percent_decode_str(data).collect();
    let file = BASE64_STANDARD.decode(&data).unwrap_or(data);
    if header.starts_with("image/svg") {
        svg::read_as_picture(&encoding_rs::UTF_8.decode(&file).0, size, sketch)
    } else {
        read_picture(&file).ok()
    }
}

/// The picture with its left and right exchanged.
fn mirrored(asset: &Asset) -> Result<Asset, ImageError> {
    encode(&decode_image(&asset.data)?.0.fliph(), asset.format)
}

/// The same, or the picture as it is, with a note, if no file that a board can hold comes of that.
pub(crate) fn mirrored_or_noted(asset: Asset, sketch: &mut Sketch<'_>) -> Asset {
    mirrored(&asset).ok().filter(|it| it.data.len() <= limits::IMAGE_BYTES).unwrap_or_else(|| {
        sketch.note("Pictures that could not be mirrored are shown unmirrored");
        asset
    })
}

/// Whether a picture's file says more than its pixels, such as where a photo was taken.
pub(crate) fn has_metadata(Asset { data, format, .. }: &Asset) -> bool {
    let has_any = || -> ImageResult<bool> {
        let mut file = ImageReader::new(Cursor::new(data)).with_guessed_format()?.into_decoder()?;
        Ok(file.exif_metadata()?.or(file.xmp_metadata()?).or(file.iptc_metadata()?).is_some())
    };
    match format {
        ImageFormat::Png => png::has_metadata(data),
        ImageFormat::Jpeg | ImageFormat::WebP => has_any().unwrap_or(true),
    }
}

/// A changed picture as an asset: JPEG if it was one before, and otherwise PNG.
pub(crate) fn encode(image: &DynamicImage, was: ImageFormat) -> Result<Asset, ImageError> {
    let mut file = Cursor::new(Vec::new());
    let format = if was == ImageFormat::Jpeg {
        image.write_with_encoder(JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY))?;
        ImageFormat::Jpeg
    } else {
        image.write_with_encoder(PngEncoder::new(&mut file))?;
        ImageFormat::Png
    };
    Ok(Asset {
        format,
        width: image.width(),
        height: image.height(),
        data: file.into_inner().into(),
    })
}

#[cfg(test)]
mod tests {
    use inkgate_render::{Fonts, Placeholders};

    use super::*;

    #[test]
    fn a_picture_that_cannot_be_mirrored_is_kept_and_counted() {
        let fonts = Fonts::bundled(Placeholders).unwrap();
        let mut sketch = Sketch::new("", &fonts);
        let asset = Asset { format: ImageFormat::Png, width: 1, height: 1, data: vec![0].into() };
        assert_eq!(mirrored_or_noted(asset.clone(), &mut sketch).id(), asset.id());
        assert_eq!(
            sketch.notes(),
            ["Pictures that could not be mirrored are shown unmirrored (1)."]
        );
    }
}
