//! Showing a client's edit before it is applied.

use inkgate_board::Board;
use inkgate_cells::Patch;
use inkgate_document::{Change, Edit};
use kurbo::{Rect, Vec2};

use crate::preview::{FADED, altered};
use crate::{Editor, Ink, Preview};

/// Past this many, objects are shown as they would be, without a box around each.
const MOST_BOXES: usize = 500;
/// Between a thing and its box, in the viewport's pixels.
const MARGIN: f64 = 5.0;

impl Editor {
    /// The parts of the viewport in which `proposal` is shown.
    pub fn proposal_areas(&self, board: &Board, proposal: &Edit) -> Vec<Rect> {
        let shown = |area: Rect| (self.camera().transform() * area).inflate(MARGIN, MARGIN);
        board.areas(proposal).take(MOST_BOXES).map(shown).collect()
    }

    /// Adds to `preview` what `proposal` would do on the active page: things as they would be,
    /// each in a box that tells added, changed and removed apart. A gesture under way comes first.
    pub fn show_proposal(&self, board: &Board, proposal: &Edit, preview: &mut Preview) {
        let (project, page) = (board.view(), board.focus().page());
        let mut boxes = Vec::new();
        for change in proposal.changes() {
            let stored = change.object().and_then(|id| project.get(id));
            let (ink, shown) = match (change, stored) {
                (Change::Cells(on, patch), _) if on == page => {
                    boxes.extend(cell_box(patch));
                    if preview.live_cells.is_empty() {
                        preview.live_cells = patch.clone();
                    }
                    continue;
                }
                (Change::Put(new), None) => (Ink::Added, new.clone()),
                (Change::Put(new), Some(_)) if new.object.visible => (Ink::Changed, new.clone()),
                (_, Some(old)) => (Ink::Removed, altered(old, |object| object.opacity *= FADED)),
                _ => continue,
            };
            let object = &shown.object;
            if shown.page != *page || preview.lifted.contains(&object.id) {
                continue;
            }
            let bounds = object.bounds(board.fonts());
            let moves = stored.filter(|_| object.geometry.as_connector().is_none());
            let before = moves.map(|old| old.object.bounds(board.fonts()));
            boxes.extend(before.filter(|before| *before != bounds).map(|it| (Ink::Enclosure, it)));
            boxes.push((ink, bounds));
            preview.lifted.extend(stored.map(|_| object.id.clone()));
            preview.live.push(shown);
        }
        preview.live.sort_by(|one, other| one.rank.cmp(&other.rank));
        let margin = MARGIN / self.camera().zoom();
        for (ink, bounds) in boxes.into_iter().take(MOST_BOXES) {
            let framed = bounds.inflate(margin, margin);
            preview.decorations.draw(ink, &framed.to_rounded_rect(margin));
            preview.decorations.sign(ink, framed.origin() + Vec2::new(framed.width(), 0.0));
        }
    }
}

fn cell_box(patch: &Patch) -> Option<(Ink, Rect)> {
    let ink = if patch.written().is_empty() { Ink::Removed } else { Ink::Added };
    Some((ink, patch.bounds()?.frame()))
}
