//! Whether the board has light or dark paper.

use gloo_events::EventListener;
use inkgate_render::Paper;
use sycamore::prelude::*;

use crate::app::App;
use crate::editor::{Each, EditorHandle};
use crate::web_storage::WebStorage;

const KEY: &str = "darkPaper";

/// The paper follows the system's theme, until the person chooses the other one.
#[derive(Clone, Copy)]
pub(crate) struct PaperChoice {
    is_system_dark: Signal<bool>,
    chosen: Signal<Option<bool>>,
    /// A web page has its own background, and slides look as their audience will see them.
    pub(crate) applies: ReadSignal<bool>,
}

impl PaperChoice {
    pub(crate) fn new(app: &'static App, editor: EditorHandle) -> Self {
        let (is_system_dark, chosen) = (create_signal(false), create_signal(stored()));
        let scope = use_current_scope();
        if let Ok(Some(query)) = window().match_media("(prefers-color-scheme: dark)") {
            is_system_dark.set(query.matches());
            let list = query.clone();
            let follow = move |_: &_| scope.run_in(|| is_system_dark.set(list.matches()));
            EventListener::new(&query, "change", follow).forget();
        }
        // The choice may be made in another tab.
        let follow = move |_: &_| {
            if chosen.get_untracked() != stored() {
                scope.run_in(|| chosen.set(stored()));
            }
        };
        EventListener::new(&window(), "storage", follow).forget();
        let is_slides = editor.watch(Each::Change, |_, board| board.project().is_slides());
        let applies = create_selector(move || !app.is_on_page() && !is_slides.get());
        Self { is_system_dark, chosen, applies }
    }

    pub(crate) fn get(self) -> Paper {
        let is_dark = self.chosen.get().unwrap_or(self.is_system_dark.get());
        if is_dark && self.applies.get() { Paper::Dark } else { Paper::Light }
    }

    /// Choosing what the system has goes back to following it.
    pub(crate) fn toggle(self) {
        let wants_dark = self.get() == Paper::Light;
        let chosen = (wants_dark != self.is_system_dark.get()).then_some(wants_dark);
        WebStorage::Profile.write(KEY, &chosen);
        self.chosen.set(chosen);
    }
}

/// What the style sheet calls a paper.
pub(crate) fn css_name(paper: Paper) -> &'static str {
    match paper {
        Paper::Light => "light",
        Paper::Dark => "dark",
    }
}

fn stored() -> Option<bool> {
    WebStorage::Profile.read(KEY)
}
