//! The project's name and its list of pages, under a grant.

use inkgate_access::{CellAccess, Permission};
use inkgate_document::{
    Change, Draft, EditError, Geometry, Id, Object, PageId, PageSettings, limits,
};
use inkgate_protocol::{ErrorCode, ToolError, ToolResult};
use serde::Serialize;

use super::{GrantedBoard, GrantedEdit, GrantedPage};
use crate::Refusal;

/// A page, as a client may know it.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PageSummary<'a> {
    page_id: &'a PageId,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    /// Columns and rows. A freeform page has no size.
    size: Option<[u16; 2]>,
    active: bool,
}

/// The pages of a project, for a client that may change them.
#[derive(Clone, Copy)]
pub struct Outline<'a> {
    view: GrantedBoard<'a>,
}

impl<'a> GrantedBoard<'a> {
    /// The project's name, unless the grant is for a part of the project or of its page only.
    pub fn name(self) -> Option<&'a str> {
        (self.scope.shows_all_pages() && self.grant.shows_title).then(|| self.board.project.name())
    }

    /// Whether the project's pages are slides.
    pub fn is_slides(self) -> bool {
        self.board.project.is_slides()
    }

    /// The pages that the grant shows, in order.
    pub fn page_summaries(self) -> impl Iterator<Item = PageSummary<'a>> {
        let pages = self.board.project.pages().iter();
        pages.filter(move |page| GrantedPage { view: self, page }.is_shown()).map(move |page| {
            let PageSettings { name, slide, .. } = page.settings();
            PageSummary {
                page_id: page.id(),
                name: self.scope.shows_all_pages().then_some(name),
                size: *slide,
                active: page.id() == self.board.focus.page(),
            }
        })
    }

    /// Renames the project.
    pub fn rename(self, name: &str) -> ToolResult<GrantedEdit> {
        // A client that cannot read the name must not find it by a rename that changes nothing.
        let change = (self.name() != Some(name)).then(|| Change::Name(name.to_owned()));
        let edit = GrantedEdit::new(self, change.into_iter().collect())?;
        let what = "Renaming a board that holds more than objects of yours";
        self.may_rename()
            .then_some(edit)
            .ok_or_else(|| ToolError::denied(what, Permission::EditAll))
    }

    /// `edit`, which also gives a board with no name this one, if the client may rename the board.
    ///
    /// A proposal gives none: the person could name the board while it waits, and its failure would
    /// then tell the client so.
    pub fn suggest_name(self, edit: GrantedEdit, name: Option<&str>) -> GrantedEdit {
        let applies =
            self.board.project.is_untitled() && self.may_rename() && !self.scope.permissions.review;
        let Some(name) = name.filter(|_| applies) else { return edit };
        let rename = Change::Name(name.chars().take(limits::NAME_LENGTH).collect());
        GrantedEdit { edit: edit.edit.changes().iter().cloned().chain([rename]).collect(), ..edit }
    }

    fn may_rename(self) -> bool {
        self.edits_whole_layer() || self.scope.is_sole_author
    }

    /// Whether the client may edit all objects, or all cells.
    pub(super) fn edits_whole_layer(self) -> bool {
        self.scope.permissions.edit_all || self.scope.permissions.cells == Some(CellAccess::All)
    }

    /// The pages, to change.
    pub fn outline(self) -> ToolResult<Outline<'a>> {
        if self.is_read_only() {
            return Err(Refusal::ReadOnly.into());
        }
        let is_allowed = self.scope.permissions.cells == Some(CellAccess::All);
        let outline = is_allowed.then_some(Outline { view: self });
        outline.ok_or_else(|| {
            ToolError::denied("Changing the pages, on the whole board,", Permission::Cells)
        })
    }
}

impl<'a> Outline<'a> {
    /// Adds an empty slide at `index`, or last.
    pub fn create_page(
        self,
        name: Option<&str>,
        size: Option<[u16; 2]>,
        index: usize,
    ) -> ToolResult<(GrantedEdit, PageId)> {
        self.takes_more_pages()?;
        self.edit(|draft| draft.add_slide(name, size, index))
    }

    /// Renames a page.
    pub fn rename_page(self, page: GrantedPage<'a>, name: &str) -> ToolResult<GrantedEdit> {
        Ok(self.edit(|draft| draft.update_page(page.page, |it| name.clone_into(&mut it.name)))?.0)
    }

    /// Moves a page to `index`, or last.
    pub fn reorder_page(self, page: GrantedPage<'a>, index: usize) -> ToolResult<GrantedEdit> {
        Ok(self.edit(|draft| draft.move_page(page.page, index))?.0)
    }

    /// Adds a copy after a page, of as much of it as the grant shows.
    pub fn duplicate_page(
        self,
        GrantedPage { page, .. }: GrantedPage<'a>,
        name: Option<&str>,
    ) -> ToolResult<(GrantedEdit, PageId)> {
        self.takes_more_pages()?;
        let is_copied = |it: &Object| it.visible && !matches!(it.geometry, Geometry::Marker(_));
        if page.objects().any(|object| is_copied(object)) {
            self.check_edit_all("Copying")?;
        }
        let mut settings = page.settings_for_copy();
        settings.name = name.map_or(settings.name, str::to_owned);
        settings.reference.take_if(|_| !self.view.scope.permissions.reference_read);
        // The board's own ids come from a count of all that anyone has made.
        let seed = self.view.salt();
        // A client can work these out, and a copy must not replace an object that has its id.
        let ids = (1..).map(|count| Id::from(format!("{seed:016x}-{count}")));
        let mut ids = ids.filter(|id| self.view.board.project.get(id).is_none());
        let new_id = || ids.next().unwrap_or_default();
        self.edit(|draft| draft.duplicate_page(page, settings, is_copied, new_id))
    }

    /// Deletes a page with all that is on it.
    pub fn delete_page(self, GrantedPage { page, .. }: GrantedPage<'a>) -> ToolResult<GrantedEdit> {
        // First, so that a page that could not go anyway tells nothing of what is on it.
        if self.view.board.project.pages().len() == 1 {
            return Err(Refusal::Edit(EditError::LastPage).into());
        }
        let has_reference = page.settings().reference.is_some();
        if has_reference || page.objects().next().is_some() {
            self.check_edit_all("Deleting")?;
        }
        if has_reference || page.objects().any(|object| object.locked || !object.visible) {
            let message = "The page has locked or hidden objects, or a reference image, so only \
                the person can delete it.";
            return Err(ToolError::new(ErrorCode::ObjectLocked, message));
        }
        Ok(self.edit(|draft| draft.remove_page(page))?.0)
    }

    fn edit<T>(self, change: impl FnOnce(&mut Draft<'a>) -> T) -> ToolResult<(GrantedEdit, T)> {
        let mut draft = self.view.draft();
        let made = change(&mut draft);
        Ok((GrantedEdit::new(self.view, self.view.finish(draft))?, made))
    }

    fn takes_more_pages(self) -> ToolResult<()> {
        let message = "A freeform board has one page. Write further out, or open a slides board.";
        let allowed = self.view.is_slides().then_some(());
        allowed.ok_or_else(|| ToolError::new(ErrorCode::InvalidInput, message))
    }

    fn check_edit_all(self, action: &str) -> ToolResult<()> {
        let allowed = self.view.scope.permissions.edit_all.then_some(());
        allowed.ok_or_else(|| {
            ToolError::denied(&format!("{action} a page with objects"), Permission::EditAll)
        })
    }
}
