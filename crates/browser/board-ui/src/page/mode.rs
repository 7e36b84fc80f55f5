//! Drawing, in which the board takes the pointer and the keys, and browsing, in which only its
//! controls do.

use std::cell::RefCell;
use std::rc::Rc;

use gloo_events::EventListener;
use inkgate_anchor::{KeyPress, ToSurface};
use inkgate_document::Area;
use inkgate_editor::Editor;
use inkgate_webext::to_js;
use sycamore::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{KeyboardEvent, KeyboardEventInit, MutationObserver, MutationObserverInit};

use super::surface::Surface;
use crate::widgets::{box_of, icon_button, icons, keyed};

/// The button that switches between the two.
pub(crate) fn mode_switch(surface: Surface) -> View {
    let switch = move || {
        surface.switch_mode();
        if !surface.is_browsing.get() {
            surface.stage.focus();
        }
    };
    keyed(
        move || surface.is_browsing.get(),
        move |is_browsing| {
            let (name, icon) = match is_browsing {
                true => ("Draw on the page", icons::PEN),
                false => ("Browse the page", icons::BROWSE),
            };
            View::from(icon_button(name, icon, switch))
        },
    )
}

impl Surface {
    pub(crate) fn switch_mode(self) {
        let is_browsing = !self.is_browsing.get_untracked();
        self.editor.update(Editor::stop_typing);
        self.menus.close();
        self.app.remember_browsing(is_browsing);
        self.is_browsing.set(is_browsing);
    }

    /// From now on, tells the page which parts of the window are the board's.
    pub(super) fn report_covered_areas(self) {
        let reported = RefCell::new(None);
        let report = Rc::new(move || {
            let cover = ToSurface::Cover {
                controls: self.is_browsing.get_untracked().then(controls).flatten(),
            };
            if reported.replace(Some(cover.clone())).as_ref() != Some(&cover) {
                self.send(&cover);
            }
        });
        report();
        let on_change = Rc::clone(&report);
        let callback = Closure::<dyn Fn()>::new(move || on_change()).into_js_value();
        let changes = MutationObserverInit::new();
        changes.set_subtree(true);
        changes.set_child_list(true);
        changes.set_attributes(true);
        changes.set_character_data(true);
        if let Ok(observer) = MutationObserver::new(callback.unchecked_ref()) {
            observer.observe_with_options(&document(), &changes).ok();
        }
        for name in ["resize", "toggle"] {
            let (report, options) =
                (Rc::clone(&report), gloo_events::EventListenerOptions::run_in_capture_phase());
            EventListener::new_with_options(&window(), name, options, move |_| report()).forget();
        }
        let mut is_first = true;
        create_effect(on(self.app.shortcut, move || {
            if !std::mem::take(&mut is_first) {
                self.switch_mode();
                self.mark_selection();
            }
        }));
    }

    /// Takes a key that the page got in the board's place.
    pub(super) fn dispatch_key(self, key: &KeyPress) {
        let fields: KeyboardEventInit = to_js(key).unchecked_into();
        if let Ok(event) = KeyboardEvent::new_with_keyboard_event_init_dict("keydown", &fields) {
            window().dispatch_event(&event).ok();
        }
    }
}

/// The boxes of the controls that show, unless a dialog has the whole window.
fn controls() -> Option<Vec<Area>> {
    document().query_selector(":modal").ok()?.is_none().then_some(())?;
    // The page would cut off a bar that is dragged faster than it is told.
    let panels = document().query_selector_all(".panel, .board:has([data-dragged])").ok()?;
    let panels = (0..panels.length()).filter_map(|at| panels.get(at));
    let boxes = panels.map(|panel| box_of(panel.unchecked_ref()).expand());
    Some(boxes.filter(|it| it.area() > 0.0).map(Area::from).collect())
}
