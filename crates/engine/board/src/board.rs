//! The board: an open project, and what is kept beside it.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use inkgate_access::{GrantId, ProjectId};
use inkgate_anchor::Overlay;
use inkgate_cells::CellRect;
use inkgate_document::{
    Applied, Change, Draft, Edit, EditError, Id, Invalidation, Measure, Object, Page, Project,
    ProjectView,
};
use smol_str::{SmolStr, format_smolstr};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::admission::Captured;
use crate::coverage::CoverageCache;
use crate::editing::Run;
use crate::granted::WarningIndex;
use crate::layout::Layout;
use crate::metadata::Metadata;
use crate::pages_drawn_on::PagesDrawnOn;
use crate::scope::GrantScope;
use crate::{Focus, Line, Notice, Tie};

/// Tells one board from every other.
#[derive(Clone, Debug)]
pub struct Identity {
    /// The stored project.
    pub project: ProjectId,
    /// Random, and new each time the project is loaded.
    pub session: SmolStr,
}

/// A project that is open in a tab.
pub struct Board {
    pub(crate) identity: Identity,
    pub(crate) project: Project,
    /// Where the web page has taken the project's marks.
    pub(crate) overlay: Overlay,
    pub(crate) drawn_on: PagesDrawnOn,
    pub(crate) layout: Layout,
    pub(crate) fonts: Rc<dyn Measure>,
    pub(crate) metadata: Metadata,
    /// The run that made the last undo step, if more may still join that.
    pub(crate) open_run: Option<Run>,
    pub(crate) focus: Focus,
    /// By grant and version, what was there to hand over when a grant arrived that waits its turn.
    pub(crate) captured: BTreeMap<(GrantId, u32), Captured>,
    pub(crate) coverage: CoverageCache,
    /// Journal lines that nobody has taken to store yet.
    pub(crate) unsaved: Vec<Line>,
    pub(crate) invalidations: Vec<Invalidation>,
    pub(crate) warning_index: RefCell<WarningIndex>,
    pub(crate) notice: Option<Notice>,
    /// What the person drew or moved last, until someone looks for its element.
    pub(crate) placed: Vec<Id>,
    /// The markers that were tied, until someone records their evidence.
    pub(crate) tied: Vec<Tie>,
    pub(crate) changes: u64,
    pub(crate) log_end: Option<i64>,
    read_only: bool,
    counter: Cell<u64>,
    id_seed: u64,
}

/// Why the person's edit was not made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// The board shows a file, or a project that another tab edits.
    #[error("this board is only a view and cannot be edited")]
    ReadOnly,
    /// The edit is not valid.
    #[error(transparent)]
    Edit(#[from] EditError),
}

impl Refusal {
    /// The cause in words for the person, who never sees the ids and paths that a client is told.
    pub fn reason(&self) -> String {
        match self {
            Self::Edit(EditError::Invalid { fault, .. }) => {
                // Some messages go on from the name of their field.
                let is_partial =
                    ["is ", "must ", "needs "].iter().any(|it| fault.message.starts_with(it));
                let field = fault.path.rsplit('/').find(|it| it.starts_with(char::is_alphabetic));
                match (is_partial, field) {
                    (true, Some(field)) => format!("the {field} {}", fault.message),
                    (true, None) => format!("it {}", fault.message),
                    (false, _) => fault.message.clone(),
                }
            }
            Self::Edit(EditError::NoObject(_)) => "that object is gone".to_owned(),
            Self::Edit(EditError::NoPage(_)) => "that page is gone".to_owned(),
            Self::Edit(EditError::NoAsset(_)) => "a picture is missing".to_owned(),
            Self::Edit(EditError::PageInUse(_)) => "the page is not empty".to_owned(),
            Self::Edit(EditError::OutsideSlide(_)) => {
                "the cells do not fit on the slide".to_owned()
            }
            Self::ReadOnly | Self::Edit(EditError::LastPage | EditError::TooMany { .. }) => {
                self.to_string()
            }
        }
    }
}

impl Board {
    /// Opens `project`, with no history and no client.
    pub fn new(identity: Identity, project: Project, fonts: Rc<dyn Measure>) -> Self {
        let mut board = Self {
            id_seed: xxh3_64(identity.session.as_bytes()),
            identity,
            focus: Focus::on(project.first_page().id().clone()),
            drawn_on: PagesDrawnOn::of(&project),
            project,
            overlay: Overlay::default(),
            layout: Layout::default(),
            fonts,
            metadata: Metadata::default(),
            open_run: None,
            captured: BTreeMap::new(),
            coverage: CoverageCache::default(),
            unsaved: Vec::new(),
            invalidations: Vec::new(),
            warning_index: RefCell::default(),
            notice: None,
            placed: Vec::new(),
            tied: Vec::new(),
            changes: 0,
            log_end: None,
            read_only: false,
            counter: Cell::new(0),
        };
        board.lay_out();
        board
    }

    /// The same board, refusing every edit.
    #[must_use]
    pub fn into_read_only(self) -> Self {
        Self { read_only: true, ..self }
    }

    /// The same board, making its ids from `random`. A client knows the session, and from ids made
    /// of that it could count how much the person has drawn.
    #[must_use]
    pub fn with_secret(self, random: &str) -> Self {
        Self { id_seed: xxh3_64(random.as_bytes()), ..self }
    }

    /// Whether it refuses every edit.
    pub fn is_read_only(&self) -> bool {
        self.read_only
    }

    /// Which board this is.
    pub fn identity(&self) -> &Identity {
        &self.identity
    }

    /// The stored project, which has each anchored mark where it was drawn or last put.
    pub fn project(&self) -> &Project {
        &self.project
    }

    /// The project with each anchored mark at its element, also one that [the screen](Board::view) hides.
    pub fn followed(&self) -> ProjectView<'_> {
        self.overlay.view(&self.project)
    }

    /// Where a mark is now tells what the web page has done, so without "See the page" a grant has
    /// the stored project.
    pub(crate) fn view_for(&self, scope: &GrantScope) -> ProjectView<'_> {
        if scope.permissions.page_read { self.followed() } else { self.project().into() }
    }

    /// The objects of the active page as the person sees them, from the back to the front.
    pub fn objects(&self) -> impl DoubleEndedIterator<Item = &Object> + ExactSizeIterator + Clone {
        self.view().objects(self.page())
    }

    /// The page that the person is on, as it is stored.
    pub fn page(&self) -> &Page {
        self.project.page(self.focus.page()).unwrap_or_else(|| self.project.first_page())
    }

    /// What measures this board's text.
    pub fn fonts(&self) -> &dyn Measure {
        &*self.fonts
    }

    /// An id that no object or group has.
    pub fn new_id(&self) -> Id {
        let number = self.next_number();
        let random = xxh3_64_with_seed(&number.to_le_bytes(), self.id_seed);
        format_smolstr!("{random:016x}").into()
    }

    pub(crate) fn next_number(&self) -> u64 {
        self.counter.replace(self.counter.get() + 1)
    }

    /// Starts an edit of [what the person sees](Board::view), for [`Board::commit`].
    pub fn draft(&self) -> Draft<'_> {
        Draft::new(self.view(), self.fonts())
    }

    /// Starts an edit of the stored project, which is what the journal and the history hold.
    pub(crate) fn stored_draft(&self) -> Draft<'_> {
        Draft::new(&self.project, self.fonts())
    }

    /// What changed since the last call.
    pub fn take_invalidations(&mut self) -> Vec<Invalidation> {
        std::mem::take(&mut self.invalidations)
    }

    /// Changes the project and the picture, and nothing else yet.
    pub(crate) fn apply(&mut self, edit: Edit) -> Result<Applied, Refusal> {
        if self.read_only {
            return Err(Refusal::ReadOnly);
        }
        self.project.check_room(&edit)?;
        let applied = self.project.apply(edit)?;
        self.note_web_page(&applied);
        self.invalidate(&applied);
        Ok(applied)
    }

    pub(crate) fn invalidate(&mut self, applied: &Applied) {
        self.changes += 1;
        let known = self.invalidations.len();
        self.invalidations.extend(applied.steps().filter_map(|(before, after)| {
            match (before, after) {
                (Change::Cells(page, before), Change::Cells(_, after)) => {
                    let touched = before.bounds().into_iter().chain(after.bounds());
                    Some(Invalidation::Cells(page.clone(), touched.reduce(CellRect::union)?))
                }
                _ => Some(
                    after.object().cloned().map_or(Invalidation::Outline, Invalidation::Object),
                ),
            }
        }));
        self.warning_index.get_mut().note(&self.invalidations[known..], &self.project);
        let displaced =
            self.overlay.update(&self.invalidations[known..], &self.project, &*self.fonts);
        self.invalidations.extend(displaced);
        let matters = |it: &Invalidation| matches!(it, Invalidation::Object(id) if self.layout_depends_on(id));
        if self.invalidations[known..].iter().any(matters) {
            self.lay_out();
        }
    }
}
