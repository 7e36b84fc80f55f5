//! Reading and writing cells under a grant.

use inkgate_access::Permission;
use inkgate_cells::{
    CellPoint, CellRect, Grid, InvalidQuery, MAX_EDIT_CELLS, MAX_EDIT_ROWS, Match, Patch, Query,
    Ruled, Run, StyleChange,
};
use inkgate_protocol::{ErrorCode, ToolError, ToolResult};
use smol_str::SmolStr;

use super::{GrantedBoard, GrantedEdit, GrantedPage};
use crate::Refusal;

/// The cells of one page that a grant shows. A wide cell across its edge is outside it.
#[derive(Clone, Copy)]
pub struct CellReader<'a> {
    grid: &'a Grid,
    area: CellRect,
}

/// The cells of one page that a grant lets its client change.
#[derive(Clone, Copy)]
pub struct CellWriter<'a> {
    page: GrantedPage<'a>,
    area: CellRect,
}

/// One stay of the person's on a page. It can only be compared, since it counts earlier ones.
#[derive(PartialEq, Eq)]
pub struct Visit(SmolStr, u64);

impl GrantedBoard<'_> {
    /// Changes when the person switches to another project or page, even if they switch back.
    pub fn visit(self) -> Visit {
        Visit(self.identity().session.clone(), self.board.focus.switches())
    }

    fn cells_denied(self, action: &str) -> ToolError {
        let Some((page, rect)) = self.granted_cells() else {
            return ToolError::denied(action, Permission::Cells);
        };
        let message = format!(
            "{action} is granted only within {rect} of {page}, and a wide character across that \
             edge counts as outside. Stay within it, or ask the person for more."
        );
        ToolError::new(ErrorCode::PermissionDenied, message)
    }
}

impl<'a> GrantedPage<'a> {
    /// Its cells, to read.
    pub fn read_cells(self) -> ToolResult<CellReader<'a>> {
        let area = self.view.scope.readable_cells(self.id());
        let area = area.ok_or_else(|| self.view.cells_denied("Reading cells"))?;
        Ok(CellReader { grid: self.page.cells(), area })
    }

    /// Its cells, to change.
    pub fn write_cells(self) -> ToolResult<CellWriter<'a>> {
        if self.view.is_read_only() {
            return Err(Refusal::ReadOnly.into());
        }
        let area = self.view.scope.writable_cells(self.id());
        Ok(CellWriter {
            page: self,
            area: area.ok_or_else(|| self.view.cells_denied("Editing cells"))?,
        })
    }
}

impl<'a> CellReader<'a> {
    /// The smallest rectangle around them.
    pub fn bounds(self) -> Option<CellRect> {
        match self.area {
            CellRect::EVERYTHING => self.grid.bounds(),
            area => self.runs(area).map(|run| run.rect()).reduce(CellRect::union),
        }
    }

    /// Those that lie wholly in `viewport`, in reading order.
    pub fn runs(self, viewport: CellRect) -> impl Iterator<Item = Run<'a>> {
        self.area.intersection(viewport).into_iter().flat_map(|rect| self.grid.runs_within(rect))
    }

    /// `viewport` as text with rulers.
    pub fn ruled(self, viewport: CellRect) -> Ruled {
        self.grid.ruled(viewport, Some(self.area))
    }

    /// The first `limit` matches in `viewport` that start later than `after`.
    pub fn search(
        self,
        query: &Query,
        viewport: CellRect,
        after: Option<CellPoint>,
        limit: usize,
    ) -> Result<Vec<Match>, InvalidQuery> {
        let rect = self.area.intersection(viewport);
        rect.map_or(Ok(Vec::new()), |rect| self.grid.search(query, rect, after, limit))
    }
}

impl CellWriter<'_> {
    /// Clears `cleared`, if there is such a rectangle, then writes `cells`.
    pub fn write(self, cells: Grid, cleared: Option<CellRect>) -> ToolResult<GrantedEdit> {
        let patch = match cleared {
            Some(rect) => self.grid().erasing(self.inside(rect)?).and_write(cells),
            None => cells.into(),
        };
        self.edit(patch)
    }

    /// Erases every cell that touches `rect`.
    pub fn erase(self, rect: CellRect) -> ToolResult<GrantedEdit> {
        self.edit(self.grid().erasing(self.inside(rect)?))
    }

    /// Restyles every cell that touches `rect` and, if asked to, paints the gaps between them.
    pub fn fill(self, rect: CellRect, change: &StyleChange, gaps: bool) -> ToolResult<GrantedEdit> {
        self.inside(rect)?;
        if !gaps || change.on_gaps().is_none() {
            let cells = self.grid().runs_within(rect).map(|run| run.width.unsigned_abs());
            at_most(cells.sum(), MAX_EDIT_CELLS, "cells")?;
            return self.edit(self.grid().restyling(rect, change));
        }
        self.on_slide(rect)?;
        at_most(rect.area(), MAX_EDIT_CELLS, "cells")?;
        at_most(rect.height.unsigned_abs(), MAX_EDIT_ROWS, "rows")?;
        self.edit(self.grid().painting(rect, change))
    }

    fn edit(self, patch: Patch) -> ToolResult<GrantedEdit> {
        if let Some(bounds) = patch.bounds() {
            self.inside(bounds)?;
            if self.cuts_a_cell_on_the_edge(&patch, bounds) {
                return Err(self.page.view.cells_denied("Editing cells"));
            }
        }
        patch.written().bounds().map(|bounds| self.on_slide(bounds)).transpose()?;
        at_most(patch.written().occupied(), MAX_EDIT_CELLS, "cells")?;
        let mut draft = self.page.view.draft();
        draft.cells(self.page.id(), patch);
        GrantedEdit::new(self.page.view, self.page.view.finish(draft))
    }

    fn grid(&self) -> &Grid {
        self.page.page.cells()
    }

    /// The rectangle as asked for is checked, not the cells in it, or a refusal would reveal them.
    fn inside(self, rect: CellRect) -> ToolResult<CellRect> {
        let inside = self.area.contains_rect(rect).then_some(rect);
        inside.ok_or_else(|| self.page.view.cells_denied("Editing cells"))
    }

    /// Writing over one half of a wide cell would remove its other half, outside the grant.
    fn cuts_a_cell_on_the_edge(self, patch: &Patch, bounds: CellRect) -> bool {
        let edges =
            [self.area.x, self.area.right() - 1].map(|x| CellRect { x, width: 1, ..bounds });
        (edges.into_iter().filter(|&edge| bounds.contains_rect(edge)))
            .flat_map(|edge| self.grid().runs_touching(edge))
            .any(|cell| !self.area.contains_rect(cell.rect()) && patch.touches(cell.rect()))
    }

    fn on_slide(self, bounds: CellRect) -> ToolResult<()> {
        match self.page.page.settings().slide_rect() {
            Some(slide) if !slide.contains_rect(bounds) => {
                let message = format!(
                    "The cells would cover {bounds}, and the slide is {slide}. Nothing was \
                     written. Move them, shorten them, or go on to another slide."
                );
                Err(ToolError::new(ErrorCode::OutOfBounds, message).with("bounds", bounds))
            }
            _ => Ok(()),
        }
    }
}

impl GrantedEdit {
    /// What it does to cells, if anything.
    pub fn patch(&self) -> Option<&Patch> {
        self.edit.changes().iter().find_map(|change| match change {
            inkgate_document::Change::Cells(_, patch) => Some(patch),
            _ => None,
        })
    }
}

fn at_most(count: u64, limit: u64, what: &str) -> ToolResult<()> {
    if count <= limit {
        return Ok(());
    }
    let message = format!("One edit writes at most {limit} {what}. Do it in parts.");
    Err(ToolError::new(ErrorCode::LimitExceeded, message))
}
