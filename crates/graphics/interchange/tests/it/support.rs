//! Short ways to import and to look at the result.

use std::io::Cursor;

use image::{Rgb, RgbImage, RgbaImage};
use inkgate_document::{Object, Project};
use inkgate_interchange::{Export, ExportFormat, Imported, import};
use inkgate_render::{Fonts, Placeholders};

pub(crate) fn fonts() -> Fonts {
    Fonts::bundled(Placeholders).unwrap()
}

pub(crate) fn open(name: &str, file: impl AsRef<[u8]>) -> Imported {
    import(name, file.as_ref(), &fonts()).unwrap()
}

pub(crate) fn refusal(name: &str, file: impl AsRef<[u8]>) -> String {
    import(name, file.as_ref(), &fonts()).unwrap_err().to_string()
}

pub(crate) fn objects(imported: &Imported) -> Vec<&Object> {
    imported.project.first_page().objects().map(AsRef::as_ref).collect()
}

pub(crate) fn words(imported: &Imported) -> Vec<&str> {
    objects(imported).into_iter().filter_map(Object::text).filter(|text| !text.is_empty()).collect()
}

pub(crate) fn export(project: &Project, format: ExportFormat) -> Vec<u8> {
    let export = Export { scale: 1.0, ..Export::of(project, project.first_page()) };
    export.write(format, &fonts()).unwrap().file
}

/// The exported PNG without its margin.
pub(crate) fn look(project: &Project) -> RgbaImage {
    let image = image::load_from_memory(&export(project, ExportFormat::Png)).unwrap();
    image.crop_imm(16, 16, image.width() - 32, image.height() - 32).into_rgba8()
}

/// A picture of 40 × 20 pixels, red on the left and blue on the right.
pub(crate) fn flag() -> RgbImage {
    RgbImage::from_fn(40, 20, |x, _| Rgb(if x < 20 { [255, 0, 0] } else { [0, 0, 255] }))
}

pub(crate) fn flag_file(format: image::ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    flag().write_to(&mut file, format).unwrap();
    file.into_inner()
}
