//! A drawing that is being read from a file.

use inkgate_cells::Grid;
use inkgate_document::{
    Asset, AssetId, Canvas, Draft, EditError, Faults, Geometry, Object, PageSettings, Project,
    limits,
};
use inkgate_render::Fonts;
use kurbo::Rect;
use rustc_hash::FxHashMap;

use crate::svg::Effort;
use crate::{ImportError, Imported, Source, WhyImported};

pub(crate) struct Sketch<'a> {
    pub(crate) fonts: &'a Fonts,
    /// From the back to the front. [`Self::finish`] gives them their final ids, unless they are a
    /// diagram's, whose records are tied to the ones that they have.
    pub(crate) objects: Vec<Object>,
    pub(crate) cells: Grid,
    /// What is left for painting the parts of SVG.
    pub(crate) effort: Effort,
    /// Empty until something gives it one.
    pub(crate) name: String,
    assets: FxHashMap<AssetId, Asset>,
    notes: Vec<Note>,
}

struct Note {
    sentence: &'static str,
    count: usize,
    first_line: Option<usize>,
}

impl<'a> Sketch<'a> {
    pub(crate) fn new(name: &str, fonts: &'a Fonts) -> Self {
        let name = name.to_owned();
        let (objects, cells, effort, assets, notes) = Default::default();
        Self { fonts, objects, cells, effort, name, assets, notes }
    }

    /// An object with every default, and an id that nothing added so far has.
    pub(crate) fn object(&self, geometry: Geometry) -> Object {
        Object::new(format!("part-{}", self.objects.len()), geometry)
    }

    /// Puts an object in front, unless no project could hold it.
    pub(crate) fn add(&mut self, object: Object) {
        let mut faults = Faults::default();
        object.check(&mut faults);
        match faults.or(Some(object)) {
            Ok(object) => self.objects.push(object),
            Err(_) => {
                self.note("Objects too large, too small or too far out for a board were left out");
            }
        }
    }

    pub(crate) fn add_asset(&mut self, asset: Asset) -> AssetId {
        let id = asset.id();
        self.assets.insert(id.clone(), asset);
        id
    }

    /// Counts one more thing that could not be kept. `sentence` has no full stop.
    pub(crate) fn note(&mut self, sentence: &'static str) {
        self.count(sentence, None);
    }

    pub(crate) fn note_at_line(&mut self, sentence: &'static str, line: usize) {
        self.count(sentence, Some(line));
    }

    /// What could not be kept so far, a sentence each.
    pub(crate) fn notes(&self) -> Vec<String> {
        self.notes.iter().map(Note::to_sentence).collect()
    }

    /// The box around the objects so far.
    pub(crate) fn bounds(&self) -> Option<Rect> {
        let boxes = self.objects.iter().map(|object| object.bounds(self.fonts));
        boxes.reduce(|all, next| all.union(next))
    }

    pub(crate) fn finish(self, source: Source, why: WhyImported) -> Result<Imported, ImportError> {
        let notes = why.note().into_iter().chain(self.notes()).collect();
        if self.objects.is_empty() && self.cells.is_empty() {
            return Err(ImportError::Empty(notes));
        }
        if self.objects.len() > limits::OBJECTS {
            return Err(
                EditError::TooMany { limit: limits::OBJECTS as u64, what: "objects" }.into()
            );
        }
        let extent = self.bounds().unwrap_or_default();
        let mut project =
            Project::freeform(if self.name.is_empty() { Project::UNTITLED } else { &self.name });
        let page = project.first_page().id().clone();
        let mut draft = Draft::new(&project, self.fonts);
        for asset in self.assets.into_values() {
            draft.add_asset(asset);
        }
        let mut numbers = 1_u64..;
        if source == Source::Mermaid {
            self.objects.into_iter().for_each(|object| draft.insert(&page, object));
        } else {
            draft.insert_copies(&page, self.objects, || {
                format!("imported-{}", numbers.next().unwrap_or_default()).into()
            });
        }
        // The canvas is what a board shows first.
        draft.update_page(project.first_page(), |PageSettings { canvas, .. }| {
            let grown = |side: f64, edge: f64| edge.ceil().clamp(side, limits::COORDINATE);
            *canvas = Canvas {
                width: grown(canvas.width, extent.x1),
                height: grown(canvas.height, extent.y1),
            };
        });
        draft.cells(&page, self.cells.into());
        let edit = draft.finish();
        project.check_room(&edit)?;
        project.apply(edit)?;
        Ok(Imported { source, project, notes, format: Err(why) })
    }

    fn count(&mut self, sentence: &'static str, line: Option<usize>) {
        match self.notes.iter_mut().find(|note| note.sentence == sentence) {
            Some(note) => note.count += 1,
            None => self.notes.push(Note { sentence, count: 1, first_line: line }),
        }
    }
}

impl Note {
    fn to_sentence(&self) -> String {
        let sentence = self.sentence.trim_end_matches('.');
        match (self.first_line, self.count) {
            (Some(line), 1) => format!("Line {line}: {sentence}."),
            (Some(line), count) => format!("Line {line} and {} more: {sentence}.", count - 1),
            (None, count) => format!("{sentence} ({count})."),
        }
    }
}
