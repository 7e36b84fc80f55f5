//! Tying again the marks that came in a file without the page's words.

use inkgate_anchor::PageQuestion;
use inkgate_board::Board;
use wasm_bindgen_futures::spawn_local;

use super::surface::Surface;

impl Surface {
    /// Asks the page what is at their positions, if the board that was just loaded has any.
    pub(super) fn tie_by_position(self, load: u64) {
        let marks = self.app.read(Board::marks_with_positions).filter(|it| !it.is_empty());
        let Some(marks) = marks else { return };
        let (ids, selectors): (Vec<_>, _) = marks.into_iter().unzip();
        let report = self.ask(PageQuestion::Matching { selectors });
        spawn_local(async move {
            let Some(report) = report.await.ok().filter(|_| self.load_count() == load) else {
                return;
            };
            let found = ids.into_iter().zip(report.groups).filter_map(|(id, group)| {
                let [only] = group.try_into().ok()?;
                Some((id, only))
            });
            let found: Vec<_> = found.collect();
            self.app.update(move |board| board.tie_by_position(&found));
        });
    }
}
