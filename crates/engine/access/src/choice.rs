//! The permission form: what the person ticks before Allow.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Permission;

/// The state of the permission form. The default allows nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Choice {
    /// The board permissions.
    pub permissions: Permissions,
    /// The page tools, each by a key that stands for its origin and its whole definition.
    /// A tool that is absent is off.
    pub tools: BTreeMap<String, ToolAccess>,
    /// When it ends.
    pub lifetime: Lifetime,
    /// Remember the page tools for this site and client.
    pub remember: bool,
}

impl Choice {
    /// Whether it allows nothing at all.
    pub fn is_empty(&self) -> bool {
        self.permissions.is_empty() && self.tools.is_empty()
    }

    /// Whether it has the board permissions of `earlier`, and some of its page tools but not all.
    pub(crate) fn only_drops_tools_of(&self, earlier: &Self) -> bool {
        self.permissions == earlier.permissions
            && self.tools.len() < earlier.tools.len()
            && self.tools.keys().all(|key| earlier.tools.contains_key(key))
    }
}

/// How a granted page tool runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ToolAccess {
    /// After the person has seen the arguments.
    Ask,
    /// At once.
    Allow,
}

impl ToolAccess {
    /// How a tool runs unless the person chooses otherwise.
    pub fn usual(claims_read_only: bool) -> Self {
        if claims_read_only { Self::Allow } else { Self::Ask }
    }
}

/// The board checkboxes of the permission popup. The default allows nothing.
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
    /// See the web page: its elements, anchors to them, and pictures of it.
    pub page_read: bool,
    /// Edits wait for the person to accept them. It narrows the rest, and allows nothing itself.
    pub review: bool,
}

impl Permissions {
    /// Whether they include `permission`. Page tools are never among them.
    pub fn has(self, permission: Permission) -> bool {
        self.with(permission, false) != self
    }

    /// The same, with one of them on or off. Cells that are turned on are all cells.
    #[must_use]
    pub fn with(mut self, permission: Permission, on: bool) -> Self {
        match permission {
            Permission::Create => self.create = on,
            Permission::EditSelected => self.edit_selected = on,
            Permission::EditAll => self.edit_all = on,
            Permission::CanvasRead => self.canvas_read = on,
            Permission::ReferenceRead => self.reference_read = on,
            Permission::Cells => self.cells = on.then(|| self.cells.unwrap_or(CellAccess::All)),
            Permission::PageRead => self.page_read = on,
            Permission::PageTools => {}
        }
        self
    }

    /// Whether they allow nothing.
    pub fn is_empty(self) -> bool {
        self == Self { review: self.review, ..Self::default() }
    }

    /// Whether they reach every page of a project, and with that its name.
    pub fn show_all_pages(self) -> bool {
        self.edit_all || self.canvas_read || self.cells == Some(CellAccess::All)
    }

    /// The boxes that are ticked in either. Cells that `self` covers are not widened.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self {
            edit_selected: self.edit_selected || other.edit_selected,
            edit_all: self.edit_all || other.edit_all,
            create: self.create || other.create,
            canvas_read: self.canvas_read || other.canvas_read,
            reference_read: self.reference_read || other.reference_read,
            cells: self.cells.or(other.cells),
            page_read: self.page_read || other.page_read,
            review: self.review || other.review,
        }
    }

    /// Whether these are `other` with something taken away or review switched, and nothing added.
    pub fn is_less_than(self, other: Self) -> bool {
        self != other && Self { review: other.review, ..self.union(other) } == other
    }

    /// Whether asking for `wanted` would gain nothing.
    pub fn covers(self, wanted: Self) -> bool {
        let held = Self { edit_selected: self.edit_selected || self.edit_all, ..self };
        held.union(wanted) == held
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
