//! What the person ticks before Allow.

use serde::{Deserialize, Serialize};

use crate::{Absence, Fence, Permission, ToolAccess, ToolChoice};

/// All that one click on Allow decides.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Consent {
    /// What the grant allows.
    pub choice: Choice,
    /// Which selections take the place of those that the grant has.
    pub new_selection: NewSelection,
    /// What is allowed from now on without a question.
    pub remember: Parts,
    /// The hidden parts that the client may go on without, where they are not on the page.
    pub absence: Option<Absence>,
}

impl From<Choice> for Consent {
    fn from(choice: Choice) -> Self {
        Self { choice, ..Self::default() }
    }
}

/// For a grant that already has a selection. One that has none always takes what is selected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct NewSelection {
    /// The objects that are selected now.
    pub objects: bool,
    /// The cells that are selected now.
    pub cells: bool,
}

/// The parts of a choice, which are remembered apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Parts {
    /// The board permissions, for their project.
    pub board: bool,
    /// Seeing and using the page, and getting its notes, for its site.
    pub page: bool,
    /// The page tools, for their site.
    pub tools: bool,
}

impl Parts {
    /// Every part.
    pub const ALL: Self = Self { board: true, page: true, tools: true };
}

/// What a grant allows. The default allows nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Choice {
    /// The permissions for the board and the page.
    pub permissions: Permissions,
    /// Where on the page they hold. It outlasts a switch that turns "See the page" off.
    #[serde(skip_serializing_if = "Fence::is_whole_page")]
    pub fence: Fence,
    /// The page tools.
    #[serde(flatten)]
    pub tools: ToolChoice,
    /// When it ends.
    pub lifetime: Lifetime,
}

impl Choice {
    /// Whether it allows nothing at all.
    pub fn is_empty(&self) -> bool {
        self.permissions.is_empty() && self.tools.is_empty()
    }

    /// Whether it includes `permission`, or some of it.
    pub fn has(&self, permission: Permission) -> bool {
        match permission {
            Permission::PageTools => !self.tools.is_empty(),
            _ => self.permissions.has(permission),
        }
    }

    /// What a board may be told. It knows no fence, so it shows a fenced grant nothing that it
    /// knows of the page, and asks the page's scripts instead.
    pub(crate) fn for_board(&self) -> Permissions {
        match self.fence.is_whole_page() {
            true => self.permissions.with(Permission::Notes, false),
            false => self.permissions.of_board(),
        }
    }

    /// Whether its client may know the page's title, or the name of a board, which starts as that.
    pub fn shows_title(&self) -> bool {
        !self.fence.only_picked
    }

    /// Adds what a remembered choice says about all that this one leaves open.
    pub fn fill_from(&mut self, remembered: &Self) {
        if self.is_empty() {
            self.lifetime = remembered.lifetime;
        }
        if !self.permissions.page_read && remembered.permissions.page_read {
            self.fence = remembered.fence.clone();
        }
        let part = |of: fn(Permissions) -> Permissions| {
            let (own, other) = (of(self.permissions), of(remembered.permissions));
            if own.is_empty() && !other.is_empty() { other } else { own }
        };
        let Permissions { page_read, page_act, .. } =
            part(|it| it.of_page().with(Permission::Notes, false));
        let notes = self.permissions.notes || remembered.permissions.notes;
        self.permissions =
            Permissions { notes, page_read, page_act, ..part(Permissions::of_board) };
        self.tools.fill_from(&remembered.tools);
    }

    /// Takes away whatever a grant lost when it went from `before` to `after`.
    pub(crate) fn narrow(&mut self, before: &Self, after: &Self) {
        for lost in Permission::with_checkboxes().filter(|it| before.has(*it) && !after.has(*it)) {
            self.permissions = self.permissions.with(lost, false);
        }
        let gained_review = after.permissions.review && !before.permissions.review;
        self.permissions.review |= gained_review && !self.permissions.of_board().is_empty();
        if after.permissions.asks_first() && !before.permissions.asks_first() {
            self.permissions = self.permissions.asking_first(true);
        }
        self.tools.narrow(&before.tools, &after.tools);
    }
}

/// The checkboxes of the permission popup. The default allows nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Permissions {
    /// Read and edit the objects that were selected at the moment of Allow.
    pub edit_selected: bool,
    /// Read and edit every visible object, later ones too.
    pub edit_all: bool,
    /// Create objects, and read and edit those.
    pub create: bool,
    /// Read every visible object and cell.
    pub canvas_read: bool,
    /// See the reference image in previews.
    pub reference_read: bool,
    /// Read and write cells.
    pub cells: Option<CellAccess>,
    /// Get the notes that the person sends, and answer them.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub notes: bool,
    /// See the web page: its elements, anchors to them, and pictures of it.
    pub page_read: bool,
    /// Click and type on the web page, at once or after asking. It needs `page_read`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page_act: Option<ToolAccess>,
    /// Edits wait for the person to accept them. It narrows the rest, and allows nothing itself.
    pub review: bool,
}

impl Permissions {
    /// Whether they include `permission`. Page tools are never among them.
    pub fn has(self, permission: Permission) -> bool {
        self.with(permission, false) != self
    }

    /// The same, with one of them on or off. Cells that are turned on are all cells, and actions ask.
    #[must_use]
    pub fn with(mut self, permission: Permission, on: bool) -> Self {
        match permission {
            Permission::Create => self.create = on,
            Permission::EditSelected => self.edit_selected = on,
            Permission::EditAll => self.edit_all = on,
            Permission::CanvasRead => self.canvas_read = on,
            Permission::ReferenceRead => self.reference_read = on,
            Permission::Cells => self.cells = on.then(|| self.cells.unwrap_or(CellAccess::All)),
            Permission::Notes => self.notes = on,
            Permission::PageRead => {
                (self.page_read, self.page_act) = (on, self.page_act.filter(|_| on));
            }
            Permission::PageAct => {
                self.page_act = on.then(|| self.page_act.unwrap_or(ToolAccess::Ask));
                self.page_read |= on;
            }
            Permission::PageTools => {}
        }
        self
    }

    /// Whether each action on the page waits for the person's yes.
    pub fn asks_first(self) -> bool {
        self.page_act == Some(ToolAccess::Ask)
    }

    /// The same, with "Ask before each action" on or off, if they allow actions.
    #[must_use]
    pub fn asking_first(self, on: bool) -> Self {
        let access = if on { ToolAccess::Ask } else { ToolAccess::Allow };
        Self { page_act: self.page_act.and(Some(access)), ..self }
    }

    /// Those that need no board.
    #[must_use]
    pub fn of_page(self) -> Self {
        let Self { notes, page_read, page_act, .. } = self;
        Self { notes, page_read, page_act, ..Self::default() }
    }

    /// The others.
    #[must_use]
    pub fn of_board(self) -> Self {
        self.with(Permission::PageRead, false).with(Permission::Notes, false)
    }

    /// Whether they include any that need no board.
    pub fn has_page(self) -> bool {
        !self.of_page().is_empty()
    }

    /// Whether they allow nothing.
    pub fn is_empty(self) -> bool {
        self == Self { review: self.review, ..Self::default() }
    }

    /// Whether they reach every page of a project, and with that its name.
    pub fn show_all_pages(self) -> bool {
        self.edit_all || self.canvas_read || self.cells == Some(CellAccess::All)
    }

    /// The same, without those that are for a selection, which means nothing on another day.
    #[must_use]
    pub fn without_selections(self) -> Self {
        let cells = self.cells.filter(|cells| *cells == CellAccess::All);
        Self { edit_selected: false, cells, ..self }
    }
}

/// Which cells a grant covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum CellAccess {
    /// Every cell of every page.
    All,
    /// The rectangle that was selected at the moment of Allow.
    Selected,
}

/// When a grant ends if nothing stops it first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Lifetime {
    /// This many minutes after the last call; for "This page", after Allow.
    Minutes(u16),
    /// When the tab closes.
    Tab,
}

impl Default for Lifetime {
    fn default() -> Self {
        Self::Minutes(30)
    }
}
