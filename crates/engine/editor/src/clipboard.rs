//! Copying objects, and bringing objects in.

use inkgate_board::Board;
use inkgate_cells::{CELL_HEIGHT, CELL_WIDTH, CellRect, Grid};
use inkgate_diagram::records_of_copies;
use inkgate_document::{Align, Asset, Draft, FontFamily, Geometry, Id, Marker, Object, Project};
use kurbo::{Point, Vec2};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::context::EditorContext;
use crate::text_diagram::is_text_diagram;
use crate::{Editor, Tool, slide_fit};

/// How copied objects begin, which tells them from any other text on the clipboard.
const OPENING: &str = r#"{"inkgateObjects":"#;

/// The longest line of pasted words, in font sizes.
const PASTED_LINE: f64 = 40.0;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Clipping<Objects, Assets> {
    inkgate_objects: Objects,
    assets: Assets,
}

impl Editor {
    /// The selection with its pictures, as text for the clipboard. It has nothing of the web page:
    /// what is pasted is tied anew.
    pub fn copy(&self, board: &Board) -> Option<String> {
        let objects = self.context(board).copies();
        let mut objects = Some(objects).filter(|objects| !objects.is_empty())?;
        for object in &mut objects {
            object.anchor = None;
            object.geometry.as_marker_mut().into_iter().for_each(Marker::clear_for_copy);
        }
        let shown: FxHashSet<_> = objects.iter().filter_map(|it| it.geometry.asset()).collect();
        let assets: Vec<_> = shown.into_iter().filter_map(|id| board.project().asset(id)).collect();
        serde_json::to_string(&Clipping { inkgate_objects: objects, assets }).ok()
    }

    /// Whether `text` is what [`Editor::copy`] makes.
    pub fn can_paste(text: &str) -> bool {
        text.trim_start().starts_with(OPENING)
    }

    /// Inserts copied objects under the pointer.
    pub fn paste(&mut self, board: &mut Board, text: &str) {
        match serde_json::from_str::<Clipping<_, _>>(text) {
            Ok(clipping) => self.insert(board, clipping.inkgate_objects, clipping.assets, None),
            Err(error) => {
                self.complaint = Some(format!("The copied objects are damaged: {error}."));
            }
        }
    }

    /// Inserts words as a text object under the pointer. Long lines wrap. A diagram made of
    /// characters becomes cells, or where those have no place, text of a fixed width.
    pub fn insert_text(&mut self, board: &mut Board, words: &str) {
        let words = words.trim_start_matches('\u{feff}');
        let is_diagram = is_text_diagram(words);
        if is_diagram && self.insert_text_diagram(board, words) {
            return;
        }
        let blank = self.context(board).make(Tool::Text, Id::default(), Point::ZERO, Point::ZERO);
        let Some(mut object) = blank.filter(|_| !words.trim().is_empty()) else { return };
        if let Geometry::Text(text) = &mut object.geometry {
            text.text = words.trim_end().replace("\r\n", "\n").replace('\r', "\n");
            text.max_width = (!is_diagram).then_some(text.font_size * PASTED_LINE);
            if is_diagram {
                (text.align, object.style.font) = (Align::Left, FontFamily::Mono);
            }
        }
        self.insert(board, vec![object], Vec::new(), None);
    }

    /// Puts objects in front under new ids, as one undo step, and selects them. Their middle goes
    /// to `at` in the viewport, or else under the pointer. The view moves if it must to show them.
    /// On a slide they move and shrink as far as they must to fit.
    pub fn insert(
        &mut self,
        board: &mut Board,
        objects: Vec<Object>,
        assets: Vec<Asset>,
        at: Option<Point>,
    ) {
        self.insert_from(board, objects, assets, None, at);
    }

    /// Inserts the first page of a file that was read, likewise. A blank board with no name takes the
    /// file's, unless that is only an image, which is seldom what a board is about.
    pub fn insert_page(&mut self, board: &mut Board, file: &Project, at: Option<Point>) {
        let page = file.first_page();
        let is_image =
            page.cells().is_empty() && page.objects().all(|it| it.geometry.asset().is_some());
        if board.project().is_blank() && board.project().is_untitled() && !is_image {
            self.rename_board(board, file.name());
        }
        if page.objects().len() == 0 {
            return self.insert_cells(board, page.cells(), at);
        }
        let assets = page.objects().filter_map(|object| file.asset(object.geometry.asset()?));
        let objects = page.objects().map(|object| Object::clone(object)).collect();
        self.insert_from(board, objects, assets.cloned().collect(), Some(file), at);
    }

    /// Gives the board another name, unless that is blank.
    pub fn rename_board(&mut self, board: &mut Board, name: &str) {
        if !name.trim().is_empty()
            && let Err(why) = board.rename(name.trim())
        {
            self.complaint = Some(format!("The board was not renamed: {}.", why.reason()));
        }
    }

    /// If the objects are those of a `file`, its cells come along, and its diagrams stay diagrams.
    fn insert_from(
        &mut self,
        board: &mut Board,
        mut objects: Vec<Object>,
        assets: Vec<Asset>,
        file: Option<&Project>,
        at: Option<Point>,
    ) {
        let no_cells = Grid::default();
        let cells = file.map_or(&no_cells, |file| file.first_page().cells());
        self.use_tool(board, Tool::Select);
        let context = self.context(board);
        let slide = board.page().settings().slide_rect().map(CellRect::frame);
        // Cells have one size.
        if let Some(slide) = slide.filter(|_| cells.is_empty()) {
            slide_fit::shrink(&mut objects, slide, context.fonts());
        }
        let Some(bounds) = slide_fit::extent(&objects, context.fonts()) else { return };
        let mut by = context.tidy(self.camera.to_page(at.unwrap_or(self.aim())) - bounds.center());
        if let Some(slide) = slide {
            let all = cells.bounds().map_or(bounds, |cells| bounds.union(cells.frame()));
            by += slide_fit::way_inside(all + by, slide);
        }
        let mut draft = board.draft();
        if !cells.is_empty() {
            // Cells move by whole columns and rows, and the objects keep their places among them.
            let (columns, rows) = ((by.x / CELL_WIDTH).round(), (by.y / CELL_HEIGHT).round());
            by = Vec2::new(columns * CELL_WIDTH, rows * CELL_HEIGHT);
            draft.cells(board.focus().page(), cells.translate(columns as i64, rows as i64).into());
        }
        assets.into_iter().for_each(|asset| drop(draft.add_asset(asset)));
        let ids = context.insert_moved(&mut draft, objects, by);
        if let Some(file) = file {
            keep_diagrams(&mut draft, file, &ids);
        }
        let edit = draft.finish();
        if self.commit(board, edit) {
            self.select(board, ids);
            self.camera.reveal(bounds + by);
        }
    }

    /// Where, in the viewport, something goes that comes with no place of its own.
    pub(crate) fn aim(&self) -> Point {
        let viewport = self.camera.viewport().to_rect();
        let pointer = self.pointing.last.map(|pointer| pointer.at);
        pointer.filter(|at| viewport.contains(*at)).unwrap_or(viewport.center())
    }
}

/// Gives the records of a file's diagrams to the copies of its first page, which have these `ids`.
fn keep_diagrams(draft: &mut Draft<'_>, file: &Project, ids: &[Id]) {
    let pairs = file.first_page().objects().zip(ids);
    let pairs = pairs.filter_map(|(original, id)| Some((&**original, &*draft.get(id)?.object)));
    let records = records_of_copies(file.name(), &Vec::from_iter(pairs));
    for (id, record) in records {
        draft.update(&id, |copy| copy.drawn = Some(record.into()));
    }
}

impl EditorContext<'_> {
    /// Adds a moved copy of the selection, in the group that it is a part of, and returns its ids.
    pub(crate) fn duplicate(self, draft: &mut Draft<'_>, by: Vec2) -> Vec<Id> {
        let ids = self.insert_moved(draft, self.copies(), by);
        let entered = self.entered();
        let front = || self.board.objects().rfind(|it| it.groups.starts_with(entered));
        if let Some(front) = (!entered.is_empty()).then(front).flatten() {
            for id in &ids {
                draft.update(id, |copy| copy.groups = copy.groups.spliced(0..0, entered));
            }
            draft.stack_over(&front.id, &ids);
        }
        ids
    }

    /// The selection and what its zones hold, without the groups that it is only a part of.
    fn copies(self) -> Vec<Object> {
        let objects = self.stacked_with_contents().into_iter();
        let copy = |object: &Object| {
            let groups = object.groups[self.open_depth(object)..].into();
            Object { groups, ..object.clone() }
        };
        objects.map(copy).collect()
    }

    fn insert_moved(self, draft: &mut Draft<'_>, mut objects: Vec<Object>, by: Vec2) -> Vec<Id> {
        objects.iter_mut().for_each(|object| object.translate(by));
        self.number_markers(&mut objects);
        draft.insert_copies(self.page(), objects, || self.board.new_id())
    }

    /// Gives the markers among `objects` the numbers after the page's highest.
    pub(crate) fn number_markers(self, objects: &mut [Object]) {
        let number = |object: &Object| match &object.geometry {
            Geometry::Marker(marker) => Some(marker.number),
            _ => None,
        };
        let mut last = None;
        for object in objects {
            if let Geometry::Marker(marker) = &mut object.geometry {
                let highest = || self.board.objects().filter_map(number).max();
                marker.number = last.or_else(highest).unwrap_or(0).saturating_add(1);
                last = Some(marker.number);
            }
        }
    }
}
