//! A client's edit, from being applied until it is stored or taken back.

use inkgate_document::{Applied, Change, Edit, EditError, FaultKind, PageId, Placed};
use inkgate_protocol::activity::Edited;
use inkgate_protocol::{ErrorCode, ToolError, ToolResult};
use kurbo::Rect;

use crate::history::StepKind;
use crate::journal::{Entry, Provenance};
use crate::{Board, Proposal, Refusal};

/// A client's edit that is applied and not yet stored. Until it is confirmed or abandoned,
/// nothing else may change the board.
#[derive(Debug)]
#[must_use]
pub struct Staged {
    applied: Applied,
    /// Its edit has moved into `applied`.
    proposal: Proposal,
}

impl Staged {
    /// The journal line that stores it.
    pub fn line(&self) -> String {
        Entry::edit(&self.applied.edit, &self.provenance()).to_line()
    }

    fn provenance(&self) -> Provenance {
        let Proposal { signature, edited, reverts, .. } = &self.proposal;
        let step = match self.applied.edit.is_empty() {
            true => StepKind::Unlisted,
            false => StepKind::Client(signature.client.clone(), edited.operation.clone()),
        };
        Provenance { by: Some(signature.clone()), step, reverts: reverts.clone() }
    }
}

/// Where a client has just drawn, so that the person can be offered a jump to it.
#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    /// The client's own claim. Plain text.
    pub client_name: String,
    /// The page.
    pub page: PageId,
    /// Around all that it drew there.
    pub bounds: Rect,
}

impl Board {
    /// Applies a client's edit, on probation.
    pub fn stage(&mut self, mut proposal: Proposal) -> ToolResult<Staged> {
        Ok(Staged { applied: self.apply(std::mem::take(&mut proposal.edit))?, proposal })
    }

    /// The edit is stored. Returns the answer to its call, and what it changed.
    pub fn confirm(&mut self, staged: Staged) -> (String, Option<Edited>) {
        self.record(&staged.applied, staged.provenance());
        let Staged { applied, proposal: Proposal { edited, client_name, reply, .. } } = staged;
        if applied.edit.is_empty() {
            return (reply, None);
        }
        let extent = self.extent_by(&applied.edit, |it| self.view().get(&it.object.id));
        self.notice = extent.map(|(page, bounds)| Notice { client_name, page, bounds });
        (reply, Some(edited))
    }

    /// The edit was not stored, so it never happened.
    pub fn abandon(&mut self, Staged { applied, .. }: Staged) {
        self.project.take_back(&applied.inverse);
        self.invalidate(&applied);
    }

    /// Where a client drew last, once.
    pub fn take_notice(&mut self) -> Option<Notice> {
        self.notice.take()
    }

    /// The page that an edit of [what the person sees](Board::view) works on, and the box around
    /// what it does there.
    pub fn extent(&self, edit: &Edit) -> Option<(PageId, Rect)> {
        self.extent_by(edit, Some)
    }

    /// The box of each thing that such an edit does on the active page.
    pub fn areas<'a>(&'a self, edit: &'a Edit) -> impl Iterator<Item = Rect> {
        let here = self.areas_by(edit, Some).filter(|(page, _)| *page == self.focus.page());
        here.map(|(_, area)| area)
    }

    fn extent_by<'a>(
        &'a self,
        edit: &'a Edit,
        shown: impl Fn(&'a Placed) -> Option<&'a Placed>,
    ) -> Option<(PageId, Rect)> {
        let mut areas = self.areas_by(edit, shown);
        let (page, first) = areas.next()?;
        let rest = areas.filter(|(other, _)| *other == page);
        Some((page.clone(), rest.fold(first, |all, (_, bounds)| all.union(bounds))))
    }

    /// `shown` gives each object that `edit` sets, as the person sees it afterwards.
    fn areas_by<'a>(
        &'a self,
        edit: &'a Edit,
        shown: impl Fn(&'a Placed) -> Option<&'a Placed>,
    ) -> impl Iterator<Item = (&'a PageId, Rect)> {
        edit.changes().iter().filter_map(move |change| match change {
            Change::Put(it) if it.object.visible => {
                Some((&it.page, shown(it)?.object.bounds(self.fonts())))
            }
            Change::Put(_) | Change::Remove(_) => {
                let old = self.view().get(change.object()?).filter(|it| it.object.visible);
                old.map(|it| (&it.page, it.object.bounds(self.fonts())))
            }
            Change::Cells(page, patch) => Some((page, patch.bounds()?.frame())),
            _ => None,
        })
    }
}

impl From<Refusal> for ToolError {
    fn from(refusal: Refusal) -> Self {
        let code = match &refusal {
            Refusal::ReadOnly => ErrorCode::SourceBackedCanvas,
            Refusal::Edit(EditError::TooMany { .. }) => ErrorCode::LimitExceeded,
            Refusal::Edit(EditError::Invalid { fault, .. })
                if fault.kind == FaultKind::TooLarge =>
            {
                ErrorCode::LimitExceeded
            }
            Refusal::Edit(EditError::OutsideSlide(_)) => ErrorCode::OutOfBounds,
            Refusal::Edit(EditError::NoPage(_)) => ErrorCode::PageNotFound,
            Refusal::Edit(_) => ErrorCode::InvalidInput,
        };
        Self::new(code, format!("Nothing changed: {refusal}."))
    }
}
