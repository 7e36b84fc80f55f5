//! The editor's state, and the one way it commits.

use std::cell::OnceCell;
use std::rc::Rc;

use inkgate_board::{Board, Refusal};
use inkgate_document::{Draft, Edit, Id, Invalidation, PageId};
use inkgate_render::{Fonts, Index};
use kurbo::Size;
use rustc_hash::FxHashMap;

use crate::context::EditorContext;
use crate::find::Search;
use crate::fitting::Fitting;
use crate::frame::Frame;
use crate::groups::OpenGroups;
use crate::palette::Palette;
use crate::pointing::Pointing;
use crate::typing::Typing;
use crate::zones::Held;
use crate::{Camera, CellMode, Properties, Tool};

/// Where a board is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// On paper, in a tab of its own.
    OwnTab,
    /// Over a web page.
    OverPage,
}

/// The person's tool, view and gesture on one board.
pub struct Editor {
    pub(crate) setting: Setting,
    pub(crate) camera: Camera,
    /// The view that the page was first shown in.
    pub(crate) first_view: Camera,
    /// Where a log ended when that was last looked at, and where the page's top was in the view
    /// if that followed the end.
    pub(crate) log_end: Option<(f64, Option<f64>)>,
    pub(crate) tool: Tool,
    pub(crate) keeps_tool: bool,
    pub(crate) snaps: bool,
    pub(crate) palette: Palette,
    pub(crate) copied_style: Option<Properties>,
    pub(crate) fitting: Fitting,
    pub(crate) pointing: Pointing,
    pub(crate) typing: Option<Typing>,
    /// The mark that the marker tool's next click ties again.
    pub(crate) tying: Option<Id>,
    pub(crate) flashed: Option<Id>,
    pub(crate) cells: CellMode,
    pub(crate) search: Search,
    pub(crate) is_presenting: bool,
    pub(crate) complaint: Option<String>,
    pub(crate) notice: Option<String>,
    pub(crate) index: Index,
    /// The selection's frame. Finding it visits all that is selected, which can be a great deal.
    pub(crate) frame: OnceCell<Option<Frame>>,
    /// Likewise the groups that it is a part of, and what its zones hold.
    pub(crate) open_groups: OnceCell<OpenGroups>,
    pub(crate) held: OnceCell<Held>,
    pub(crate) fonts: Rc<Fonts>,
    page: PageId,
    /// The views of the pages that the person has left.
    cameras: FxHashMap<PageId, Camera>,
    /// [`Focus::selections`](inkgate_board::Focus::selections), as last seen.
    selections: u64,
    pub(crate) revision: u64,
    runs: u64,
    /// The kind of edit that may still join the last run.
    open_run: Option<&'static str>,
}

impl Editor {
    /// An editor for a board that has just opened.
    pub fn new(board: &Board, fonts: Rc<Fonts>, viewport: Size, setting: Setting) -> Self {
        let mut editor = Self {
            setting,
            camera: Camera::new(viewport),
            tool: if setting == Setting::OverPage && !board.is_read_only() {
                Tool::Pen
            } else {
                Tool::Select
            },
            first_view: Camera::new(viewport),
            log_end: None,
            keeps_tool: false,
            snaps: true,
            palette: Palette::new(setting),
            copied_style: None,
            fitting: Fitting::default(),
            pointing: Pointing::default(),
            typing: None,
            tying: None,
            flashed: None,
            cells: CellMode::default(),
            search: Search::default(),
            is_presenting: false,
            complaint: None,
            notice: None,
            index: Index::default(),
            frame: OnceCell::new(),
            open_groups: OnceCell::new(),
            held: OnceCell::new(),
            fonts,
            page: board.focus().page().clone(),
            cameras: FxHashMap::default(),
            selections: board.focus().selections(),
            revision: 0,
            runs: 0,
            open_run: None,
        };
        editor.apply_invalidations(board, &[]);
        editor.frame_page(board);
        editor.follow_log(board);
        editor
    }

    /// Goes on from the view of an editor on the same project, which has been loaded again.
    pub fn keep_view_of(&mut self, earlier: Self) {
        if self.page == earlier.page {
            (self.camera, self.cameras) = (earlier.camera, earlier.cameras);
            self.is_presenting = earlier.is_presenting;
        }
    }

    /// Takes in whatever others have done to the board. It takes the board's invalidations.
    pub fn sync(&mut self, board: &mut Board) {
        let invalidations = board.take_invalidations();
        self.apply_invalidations(board, &invalidations);
    }

    /// As [`Editor::sync`], for whoever has taken the invalidations already.
    pub fn apply_invalidations(&mut self, board: &Board, invalidations: &[Invalidation]) {
        self.index.sync(board.view(), board.page(), invalidations, &self.fonts);
        if invalidations.iter().any(|it| matches!(it, Invalidation::Cells(..))) {
            self.cells.put_down();
            self.follow_log(board);
        }
        if !invalidations.is_empty() {
            self.search.invalidate();
        }
        let has_turned = self.page != *board.focus().page();
        if has_turned {
            self.turn_page(board);
            self.reset_cell_mode(board);
        }
        let selections = std::mem::replace(&mut self.selections, board.focus().selections());
        if selections != self.selections {
            self.open_run = None;
        }
        if has_turned || selections != self.selections || !invalidations.is_empty() {
            self.frame.take();
            self.open_groups.take();
            self.held.take();
            self.revision += 1;
        }
    }

    fn turn_page(&mut self, board: &Board) {
        let left = std::mem::replace(&mut self.page, board.focus().page().clone());
        let viewport = self.camera.viewport();
        self.cameras.insert(left, self.camera);
        (self.pointing.active, self.typing) = (None, None);
        let known = self.cameras.remove(&self.page).filter(|_| !board.project().is_slides());
        self.camera = known.unwrap_or(Camera::new(viewport));
        self.camera.resize(viewport);
        if known.is_none() {
            self.frame_page(board);
        }
    }

    /// Rises whenever anything may have changed but the view and the gesture under way.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The view.
    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    /// The page's objects by place, which the screen paints from.
    pub fn index_mut(&mut self) -> &mut Index {
        &mut self.index
    }

    /// The tool in hand.
    pub fn tool(&self) -> Tool {
        self.tool
    }

    /// Whether a tool stays in hand after it has made its object.
    pub fn keeps_tool(&self) -> bool {
        self.keeps_tool
    }

    /// Whether objects snap to their neighbours.
    pub fn snaps(&self) -> bool {
        self.snaps
    }

    /// Whether a drag is under way.
    pub fn is_dragging(&self) -> bool {
        self.pointing.active.as_ref().is_some_and(|active| active.drag.has_moved)
    }

    /// Whether a line is being drawn click by click.
    pub fn awaits_click(&self) -> bool {
        self.pointing.active.is_some() && !self.pointing.is_pressed()
    }

    /// Why the last thing that the person tried was not done, once.
    pub fn take_complaint(&mut self) -> Option<String> {
        self.complaint.take()
    }

    /// What the person should know and the board does not show, such as what an undo did, once.
    pub fn take_notice(&mut self) -> Option<String> {
        self.notice.take()
    }

    pub(crate) fn context<'a>(&'a self, board: &'a Board) -> EditorContext<'a> {
        EditorContext { editor: self, board }
    }

    pub(crate) fn select(&mut self, board: &mut Board, ids: impl IntoIterator<Item = Id>) {
        board.select(ids);
        self.sync(board);
    }

    /// Builds an edit and commits it. Returns what `build` did, unless the board refuses.
    pub(crate) fn edit<T>(
        &mut self,
        board: &mut Board,
        build: impl FnOnce(EditorContext<'_>, &mut Draft<'_>) -> T,
    ) -> Option<T> {
        self.sync(board);
        let mut draft = board.draft();
        let built = build(self.context(board), &mut draft);
        let edit = draft.finish();
        self.commit(board, edit).then_some(built)
    }

    /// Commits an edit as an undo step of its own. Returns whether the board took it.
    pub(crate) fn commit(&mut self, board: &mut Board, edit: Edit) -> bool {
        let run = self.new_run();
        self.commit_run(board, run, edit)
    }

    /// Commits an edit as a part of the undo step `run`.
    pub(crate) fn commit_run(&mut self, board: &mut Board, run: u64, edit: Edit) -> bool {
        let outcome = board.commit_run(run, edit);
        self.sync(board);
        self.note(outcome)
    }

    /// Keeps a refusal for the person to read. Returns whether there was none.
    pub(crate) fn note(&mut self, outcome: Result<(), Refusal>) -> bool {
        let words = |why: Refusal| format!("Nothing changed: {}.", why.reason());
        outcome.map_err(|why| self.complaint = Some(words(why))).is_ok()
    }

    pub(crate) fn new_run(&mut self) -> u64 {
        self.open_run = None;
        self.runs += 1;
        self.revision += 1;
        self.runs
    }

    /// The run that edits of one `kind` share, for as long as nothing else is done or selected.
    pub(crate) fn run_of(&mut self, kind: &'static str) -> u64 {
        if self.open_run != Some(kind) {
            self.new_run();
        }
        self.open_run = Some(kind);
        self.runs
    }
}
