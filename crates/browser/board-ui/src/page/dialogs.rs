//! Keeping up with the page's dialogs and menus, which the marks behind them make way for.

use std::cell::RefCell;

use gloo_timers::future::TimeoutFuture;
use inkgate_evidence::Step;
use inkgate_protocol::notes::PageDialog;
use js_sys::Date;
use sycamore::prelude::*;

use super::changes::on_each_change;
use super::surface::Surface;
use crate::editor::Each;

/// Between two looks, while the page moves under an open dialog.
const LEAST_PAUSE_MS: f64 = 100.0;
/// A look costs a long page time, so the pause is at least so many times as long.
const PAUSE_RATIO: f64 = 10.0;

impl Surface {
    pub(super) fn watch_dialogs(self) {
        let has_marks =
            self.editor.watch(Each::Revision, |_, it| it.page().anchored().next().is_some());
        let (is_any_open, moved) = (create_signal(false), create_signal(()));
        create_effect(on(self.moved, move || {
            if is_any_open.get_untracked() {
                moved.set(());
            }
        }));
        let told = RefCell::new((0, Vec::new()));
        let loads = create_selector(move || self.app.status.with(|status| status.loads));
        on_each_change(
            (self.rearranged, moved, has_marks, loads, self.is_following),
            async move || {
                let start = Date::now();
                let dialogs: Vec<PageDialog> = match has_marks.get_untracked() {
                    true => self.ask_step(&Step::Dialogs).await.unwrap_or_default(),
                    false => Vec::new(),
                };
                let pause = LEAST_PAUSE_MS.max(PAUSE_RATIO * (Date::now() - start));
                is_any_open.set_silent(!dialogs.is_empty());
                let now = (self.load_count(), dialogs);
                if told.replace(now.clone()) != now {
                    self.app.make_way_for(now.1);
                }
                TimeoutFuture::new(pause as u32).await;
            },
        );
    }
}
