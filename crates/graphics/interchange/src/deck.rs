//! Marp's Markdown as a project of slides.

use inkgate_deck::{Layout, Step};
use inkgate_diagram::ChartRenderer;
use inkgate_document::{Draft, EditError, PageSettings, Project, limits};
use inkgate_render::Fonts;
use kurbo::Size;
use percent_encoding::percent_decode_str;

use crate::picture::read_data_url;
use crate::sketch::Sketch;
use crate::{ImportError, Imported, Source, WhyImported, lay_out_chart, read_picture, svg};

/// What a whole project can hold. A file counts once for each address that names it, so this also
/// bounds the work of reading them.
const PICTURE_BYTES: usize = limits::MEGABYTES as usize * 1_000_000;

/// Reads a deck. `name` is its name if it has no title, and `read_file` gives the file at a picture's
/// address, if it may be read.
pub fn import_deck(
    name: &str,
    markdown: &str,
    fonts: &Fonts,
    charts: Option<ChartRenderer>,
    read_file: &dyn Fn(&str) -> Option<Vec<u8>>,
) -> Result<Imported, ImportError> {
    let (mut layout, mut assets) = (Layout::new(markdown)?, Vec::new());
    let mut sketch = Sketch::new(name, fonts);
    let (mut bytes_read, mut bytes_kept) = (0, 0);
    layout.load_pictures(|address, room| {
        if bytes_read.max(bytes_kept) > PICTURE_BYTES {
            return None;
        }
        let asset = read_data_url(address, room, &mut sketch).or_else(|| {
            let file = read_file(&percent_decode_str(address).decode_utf8().ok()?)?;
            bytes_read += file.len();
            let svg = || svg::read_as_picture(str::from_utf8(&file).ok()?, room, &mut sketch);
            read_picture(&file).ok().or_else(svg)
        })?;
        let loaded = (asset.id(), Size::new(asset.width.into(), asset.height.into()));
        bytes_kept += asset.data.len();
        assets.push(asset);
        Some(loaded)
    });
    if bytes_read.max(bytes_kept) > PICTURE_BYTES {
        let what = "MB of pictures in a deck";
        return Err(EditError::TooMany { limit: limits::MEGABYTES, what }.into());
    }
    let deck = loop {
        layout = match layout.advance(fonts)? {
            Step::Paused(layout) => layout,
            Step::NeedsChart(mut layout, source) => {
                let render = charts.ok_or(ImportError::NoChartRenderer)?;
                layout.take_chart(lay_out_chart(source, fonts, render), fonts);
                layout
            }
            Step::Done(deck) => break deck,
        };
    };

    let name = deck.title().or(Some(name)).filter(|name| !name.is_empty());
    let mut project = Project::slides(name.unwrap_or(Project::UNTITLED));
    let (mut draft, slides) = (Draft::new(&project, fonts), deck.draw(&[], 0).slides);
    assets.into_iter().for_each(|asset| drop(draft.add_asset(asset)));
    let pages = slides.iter().enumerate().map(|(index, slide)| {
        let settings = PageSettings::slide(&slide.name, PageSettings::DEFAULT_SLIDE);
        ((index == 0).then(|| project.first_page()), settings)
    });
    for (page, slide) in draft.set_slides(pages.collect()).into_iter().zip(slides) {
        slide.created.into_iter().for_each(|object| draft.insert(&page, object));
    }
    let edit = draft.finish();
    project.check_room(&edit)?;
    project.apply(edit)?;
    let notes = deck.warnings().iter().map(ToString::to_string).chain(sketch.notes()).collect();
    Ok(Imported { source: Source::Deck, project, notes, format: Err(WhyImported::OtherFormat) })
}
