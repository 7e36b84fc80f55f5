//! Marks on the page's words: making one of a selection, and following them.

use inkgate_anchor::{Cover, Element, PageQuestion, PassageReport, ToSurface};
use inkgate_editor::Tool;
use inkgate_protocol::page::StartMode;
use sycamore::prelude::*;
use wasm_bindgen_futures::spawn_local;

use super::surface::Surface;
use crate::editor::Each;

impl Surface {
    /// Tells the page which words to measure, if that has changed.
    pub(super) fn locate_passages(self) {
        let watches = self.shared.tracker.borrow_mut().locate_passages();
        if let Some(watches) = watches {
            self.send(&ToSurface::WatchPassages { watches });
        }
    }

    pub(super) fn passages_changed(self, report: PassageReport) {
        self.shared.tracker.borrow_mut().hear_passages(report);
        self.locate_passages();
        self.app.follow_elements(&self.shared.tracker);
        self.moved.set(());
    }

    /// The block of text under a mark, with its words there. The question leaves at once.
    pub(super) fn words_under(
        self,
        cover: &Cover,
    ) -> impl Future<Output = Option<Element>> + use<> {
        let report = self.ask(PageQuestion::Words { area: cover.area.into() });
        async move { report.await.ok()?.groups.pop()?.pop() }
    }

    /// From now on, marks the page's selection when the person starts to draw by the shortcut, or
    /// takes the marker or the highlighter.
    pub(super) fn mark_selections(self, start_mode: StartMode) {
        let mut has_opened_by_shortcut = start_mode == StartMode::Quiet;
        create_effect(on(self.is_following, move || {
            if self.is_following.get() && std::mem::take(&mut has_opened_by_shortcut) {
                self.mark_selection();
            }
        }));
        let tool = self.editor.watch(Each::Revision, |editor, _| editor.tool());
        create_effect(on(tool, move || {
            if matches!(tool.get(), Tool::Marker | Tool::Highlighter) {
                self.mark_selection();
            }
        }));
    }

    /// Marks the words that are selected on the page, if any are.
    pub(super) fn mark_selection(self) {
        if self.is_browsing.get_untracked() {
            return;
        }
        let report = self.ask(PageQuestion::Selection);
        spawn_local(async move {
            let Some(block) = report.await.ok().and_then(|mut it| it.groups.pop()?.pop()) else {
                return;
            };
            self.editor.update(move |editor, board| {
                editor.mark_words(board, block.quoted_lines().unwrap_or_default());
                if let Some(placement) = board.take_placement() {
                    board.pin(&placement, &[block]);
                }
            });
        });
    }
}
