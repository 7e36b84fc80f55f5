//! What the fuzz targets share.

mod json;

use inkgate_document::{Keep, Project};
use inkgate_interchange::{Export, ExportFormat, ImportError, import};
use inkgate_render::{Fonts, Placeholders};

pub use json::mutate_json;

thread_local! {
    pub static FONTS: Fonts = Fonts::bundled(Placeholders).unwrap();
}

/// Opens a file as a board would. If it is accepted, its project must be [usable](check_usable).
pub fn check_import(name: &str, file: &[u8]) {
    if let Ok(imported) = FONTS.with(|fonts| import(name, file, fonts)) {
        check_usable(&imported.project);
    }
}

/// A project comes back whole from its own file, and each page can be painted and exported.
pub fn check_usable(project: &Project) {
    let file = project.to_file(Keep::ALL);
    assert_eq!(Project::from_file(&file).unwrap().to_file(Keep::ALL), file);
    FONTS.with(|fonts| {
        for page in project.pages() {
            let export = Export::of(project, page);
            export.preview(200, fonts).unwrap();
            export.write(ExportFormat::Svg, fonts).unwrap();
            for format in [ExportFormat::Drawio, ExportFormat::Excalidraw, ExportFormat::Mermaid] {
                let Ok(exported) = export.write(format, fonts) else { continue };
                let again = import(&format!("again.{}", format.extension()), &exported.file, fonts);
                let is_malformed =
                    matches!(again, Err(ImportError::Drawio(_) | ImportError::Excalidraw(_)));
                assert!(!is_malformed, "{again:?}");
            }
        }
    });
}
