//! What the permission form is told of a board.

use inkgate_access::{CellAccess, GrantId};
use inkgate_cells::CellRect;
use inkgate_protocol::board::{Coverage, HeldSelection, SelectionSize};

use crate::Board;
use crate::authors::Author;
use crate::scope::GrantScope;

/// The last coverage of selections, since working that out visits every object.
#[derive(Default)]
pub(crate) struct CoverageCache(Option<(Inputs, Coverage)>);

/// Changes whenever the coverage may have.
#[derive(PartialEq)]
struct Inputs {
    selected: SelectionSize,
    cells: Option<CellRect>,
    selections: u64,
    switches: u64,
    changes: u64,
    grants: Vec<(GrantId, u32)>,
}

impl Board {
    /// What permissions cover here, or would if they were given now.
    pub fn coverage(&mut self) -> Coverage {
        let (cells, objects) = (self.focus.cells(), self.focus.objects().len());
        let selected = SelectionSize { objects, cells: cells.map(size) };
        let inputs = Inputs {
            selected,
            cells,
            selections: self.focus.selections(),
            switches: self.focus.switches(),
            changes: self.changes,
            grants: self.selection_scopes().map(|it| (it.grant.clone(), it.version)).collect(),
        };
        let known = self.coverage.0.take().filter(|(known, _)| *known == inputs);
        let coverage = known.map(|(_, coverage)| coverage).unwrap_or_else(|| {
            let held = self.selection_scopes().map(|it| (it.grant.clone(), self.held_by(it)));
            Coverage { selected, held: held.collect(), ..Coverage::default() }
        });
        let mut coverage = self.coverage.0.insert((inputs, coverage)).1.clone();
        for (author, count) in self.metadata.authors.counts(&self.project).filter(|it| it.1 > 0) {
            match author {
                Author::Named(name) => coverage.drawn.insert(name.clone(), count),
                Author::Page(client) => coverage.drawn_by_pages.insert(client.clone(), count),
            };
        }
        coverage
    }

    fn selection_scopes(&self) -> impl Iterator<Item = &GrantScope> {
        let scopes = self.metadata.clients.values().filter_map(|state| state.scope.as_ref());
        scopes.filter(|GrantScope { permissions, .. }| {
            permissions.edit_selected || permissions.cells == Some(CellAccess::Selected)
        })
    }

    fn held_by(&self, scope: &GrantScope) -> HeldSelection {
        let mut objects = self.focus.objects().iter().filter_map(|id| self.project.get(id));
        let writable = scope.writable_cells(self.focus.page());
        let is_outside = |cells| writable.is_none_or(|it| !it.contains_rect(cells));
        let cells = scope.cells.as_ref().map(|(_, rect)| size(*rect));
        let all = (!scope.selected.is_empty()).then(|| self.project.objects());
        let held = all.into_iter().flatten().filter(|it| scope.selected.contains(&it.serial));
        HeldSelection {
            size: SelectionSize { objects: held.count(), cells },
            lacks_objects: objects.any(|placed| !scope.covers(placed)),
            lacks_cells: self.focus.cells().is_some_and(is_outside),
        }
    }
}

fn size(cells: CellRect) -> [i64; 2] {
    [cells.width, cells.height]
}
