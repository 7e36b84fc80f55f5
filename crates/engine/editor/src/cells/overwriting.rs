//! Writing over cells as a person means it. Unlike a client's text, theirs hides what is under its
//! spaces, and keeps the background that it is written on.

use inkgate_cells::{CellPoint, CellRect, Grid, GridBuilder, Patch, Style};

/// The patch that puts `cells` in place of what `grid` has in `areas`.
pub(super) fn overwriting(
    grid: &Grid,
    areas: impl IntoIterator<Item = CellRect>,
    cells: Grid,
) -> Patch {
    let covered: Grid = areas.into_iter().flat_map(|area| grid.runs_touching(area)).collect();
    let (mut panels, mut tinted) = (GridBuilder::default(), GridBuilder::default());
    for panel in covered.runs().filter(|run| run.style.background.is_some()) {
        let on_panel = |style: &Style| {
            Style { background: panel.style.background.clone(), ..style.clone() }.into()
        };
        panels.blanks(panel.rect().origin(), panel.rect().width, &on_panel(&Style::default()));
        for run in cells.runs_touching(panel.rect()).filter(|run| run.style.background.is_none()) {
            tinted.run(CellPoint::new(run.x, run.y), run, &on_panel(run.style));
        }
    }
    let erasing = covered.erasing(CellRect::EVERYTHING);
    erasing.and_write(panels.finish()).and_write(cells).and_write(tinted.finish())
}
