//! A drawing that is being read from a file.

use inkgate_cells::{CELL_HEIGHT, CELL_WIDTH, Grid};
use inkgate_color::Color;
use inkgate_document::{
    Asset, AssetId, Canvas, Draft, EditError, Faults, Geometry, Object, PageId, PageSettings,
    Paint, Project, Shape, Style, limits,
};
use inkgate_render::Fonts;
use kurbo::{Point, Rect, Vec2};
use rustc_hash::FxHashMap;

use crate::nesting::drop_needless_groups;
use crate::notes::Notes;
use crate::svg::Effort;
use crate::{ImportError, Imported, Source, WhyImported};

/// Words are made at most this much smaller to fit where another program's narrower fonts did.
pub(crate) const SHRINKS: [f64; 5] = [1.0, 0.95, 0.9, 0.85, 0.8];
pub(crate) const NEAREST_HEAD: &str =
    "Arrowheads that a board does not have became the nearest that it does";
/// Around the artwork, on a page and on the rectangle that stands for coloured paper.
const MARGIN: f64 = 24.0;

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
    /// Those that are complete, by name, if the file has pages.
    pages: Vec<(String, Vec<Object>)>,
    /// How many objects those have.
    earlier_objects: usize,
    assets: FxHashMap<AssetId, Asset>,
    notes: Notes,
}

impl<'a> Sketch<'a> {
    pub(crate) fn new(name: &str, fonts: &'a Fonts) -> Self {
        let name = name.to_owned();
        let (objects, cells, effort, pages, assets, notes) = Default::default();
        Self { fonts, objects, cells, effort, name, pages, earlier_objects: 0, assets, notes }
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
        self.notes.add(sentence);
    }

    pub(crate) fn take_notes(&mut self, other: Sketch<'_>) {
        self.notes.append(other.notes);
    }

    pub(crate) fn note_at_line(&mut self, sentence: &'static str, line: usize) {
        self.notes.add_at(sentence, Some(line));
    }

    /// What could not be kept so far, a sentence each.
    pub(crate) fn notes(&self) -> Vec<String> {
        self.notes.sentences().collect()
    }

    pub(crate) fn has_note(&self, sentence: &str) -> bool {
        self.notes.has(sentence)
    }

    pub(crate) fn has_several_pages(&self) -> bool {
        self.pages.len() > 1
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.object_count() == 0 && self.cells.is_empty()
    }

    /// Refuses `more` objects if no project could hold them too.
    pub(crate) fn check_room(&self, more: usize) -> Result<(), ImportError> {
        (self.object_count() + more <= limits::OBJECTS).then_some(()).ok_or_else(too_many_objects)
    }

    /// The box around the visible objects so far.
    pub(crate) fn bounds(&self) -> Option<Rect> {
        bounds(&self.objects, self.fonts)
    }

    /// A board's paper is always white, so another colour becomes a locked rectangle.
    pub(crate) fn add_background(&mut self, paper: Option<Color>) {
        if let Some(paper) = paper.filter(|paper| paper.rgba() != Color::PAPER.rgba())
            && let Some(bounds) = self.bounds()
        {
            let shape = Shape::new(bounds.inflate(MARGIN, MARGIN).expand());
            let style = Style { fill: Paint(Some(paper)), stroke: Paint::NONE, ..Style::default() };
            let plain = self.object(Geometry::Rect(shape));
            self.objects
                .insert(0, Object { style, label: "Background".into(), locked: true, ..plain });
        }
    }

    /// Makes the objects so far a page, in whose corner they then lie. Several pages become slides.
    pub(crate) fn end_page(&mut self, name: &str) -> Result<(), ImportError> {
        if self.pages.len() == limits::PAGES {
            return Err(EditError::TooMany { limit: limits::PAGES as u64, what: "pages" }.into());
        }
        let by = self
            .bounds()
            .map_or(Vec2::ZERO, |it| (Point::new(MARGIN, MARGIN) - it.origin()).round());
        self.objects.iter_mut().for_each(|object| object.translate(by));
        let name = name.chars().take(limits::NAME_LENGTH).collect();
        self.earlier_objects += self.objects.len();
        self.pages.push((name, std::mem::take(&mut self.objects)));
        Ok(())
    }

    pub(crate) fn finish(
        mut self,
        source: Source,
        why: WhyImported,
    ) -> Result<Imported, ImportError> {
        let notes = why.note().into_iter().chain(self.notes()).collect();
        if self.is_empty() {
            return Err(ImportError::Empty(notes));
        }
        self.check_room(0)?;
        let name = if self.name.is_empty() { Project::UNTITLED } else { &self.name };
        let mut project =
            if self.has_several_pages() { Project::slides(name) } else { Project::freeform(name) };
        if self.pages.is_empty() {
            self.pages.push((String::new(), self.objects));
        }
        let mut numbers = 1_u64..;
        for (index, (name, mut objects)) in self.pages.into_iter().enumerate() {
            let mut draft = Draft::new(&project, self.fonts);
            for (_, asset) in self.assets.drain() {
                draft.add_asset(asset);
            }
            let extent = bounds(&objects, self.fonts).unwrap_or_default();
            let page = set_up_page(&mut draft, &project, index, name, extent);
            if source == Source::Mermaid {
                objects.into_iter().for_each(|object| draft.insert(&page, object));
            } else {
                drop_needless_groups(&mut objects);
                draft.insert_copies(&page, objects, || {
                    format!("imported-{}", numbers.next().unwrap_or_default()).into()
                });
            }
            draft.cells(&page, std::mem::take(&mut self.cells).into());
            let edit = draft.finish();
            project.check_room(&edit)?;
            project.apply(edit)?;
        }
        Ok(Imported { source, project, notes, format: Err(why) })
    }

    fn object_count(&self) -> usize {
        self.objects.len() + self.earlier_objects
    }
}

/// Names the page at `index`, and makes it large enough for `extent`.
fn set_up_page(
    draft: &mut Draft<'_>,
    project: &Project,
    index: usize,
    name: String,
    extent: Rect,
) -> PageId {
    let first = project.first_page();
    let name = if name.trim().is_empty() { format!("Page {}", index + 1) } else { name };
    let settings = if project.is_slides() {
        let size = [(extent.x1, CELL_WIDTH), (extent.y1, CELL_HEIGHT)].map(|(edge, cell)| {
            (((edge + MARGIN) / cell).ceil() as u16).clamp(1, limits::SLIDE_SIDE)
        });
        PageSettings::slide(
            name,
            if extent == Rect::ZERO { PageSettings::DEFAULT_SLIDE } else { size },
        )
    } else {
        // The canvas is what a board shows first.
        let Canvas { width, height } = Canvas::default();
        let grown = |side: f64, edge: f64| edge.ceil().clamp(side, limits::COORDINATE);
        let canvas = Canvas { width: grown(width, extent.x1), height: grown(height, extent.y1) };
        PageSettings { canvas, ..PageSettings::freeform(name) }
    };
    if index > 0 {
        return draft.add_slide(Some(&settings.name), settings.slide, index);
    }
    draft.update_page(first, |page| *page = settings);
    first.id().clone()
}

fn bounds(objects: &[Object], fonts: &Fonts) -> Option<Rect> {
    let boxes = objects.iter().filter(|object| object.visible).map(|object| object.bounds(fonts));
    boxes.reduce(|all, next| all.union(next))
}

pub(crate) fn too_many_objects() -> ImportError {
    EditError::TooMany { limit: limits::OBJECTS as u64, what: "objects" }.into()
}

/// A connector's `aim` at `point` of an object with these bounds.
pub(crate) fn aim_at(point: Point, bounds: Rect) -> (f64, f64) {
    let Vec2 { x, y } = point - bounds.center();
    let share = |offset: f64, side: f64| {
        Some(offset / side).filter(|it| it.is_finite()).map_or(0.0, |it| it.clamp(-0.5, 0.5))
    };
    (share(x, bounds.width()), share(y, bounds.height()))
}
