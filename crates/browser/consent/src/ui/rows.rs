//! The form's checkboxes. What they say and do is `inkgate_form`'s.

use std::collections::BTreeMap;

use inkgate_form::{Control, Group, Menu, Row};
use sycamore::prelude::*;
use sycamore::web::tags::{code, fieldset, legend};

use super::controls::{keyed, menu, row, tick};
use super::popup::Popup;

/// The rows of the form as it is now.
#[derive(Clone, Copy)]
pub(super) struct Rows {
    popup: Popup,
    /// Each with its place in the order.
    all: ReadSignal<BTreeMap<Control, (usize, Row)>>,
}

impl Rows {
    pub(super) fn new(popup: Popup) -> Self {
        let all = create_selector(move || {
            let rows = popup.read(|form, overview| Some(form.view(overview)?.rows()));
            let rows = rows.into_iter().flatten().enumerate();
            rows.map(|(place, row)| (row.control.clone(), (place, row))).collect()
        });
        Self { popup, all }
    }

    /// A group's rows under a heading, if it has any.
    pub(super) fn fieldset(self, group: Group, title: &'static str) -> View {
        keyed(
            move || self.controls(group),
            move |controls| {
                let rows = self.views(controls);
                (!rows.is_empty())
                    .then(|| View::from(fieldset().children((legend().children(title), rows))))
            },
        )
    }

    /// A group's rows.
    pub(super) fn list(self, group: Group) -> View {
        keyed(move || self.controls(group), move |controls| self.views(controls))
    }

    fn controls(self, group: Group) -> Vec<(Control, String)> {
        self.all.with(|all| {
            let mut rows: Vec<_> = all.values().filter(|(_, row)| row.group == group).collect();
            rows.sort_by_key(|(place, _)| place);
            rows.into_iter().map(|(_, row)| (row.control.clone(), row.label.clone())).collect()
        })
    }

    fn views(self, controls: Vec<(Control, String)>) -> Vec<View> {
        controls.into_iter().map(|(control, label)| self.view(control, label)).collect()
    }

    fn view(self, control: Control, label: String) -> View {
        let is_tool = matches!(control, Control::Tool(_));
        let label = if is_tool { code().children(label).into() } else { View::from(label) };
        let (popup, control) = (self.popup, create_signal(control));
        let state = create_selector(move || {
            self.all.with(|all| control.with(|control| Some(all.get(control)?.1.clone())))
        });
        let is_ticked = move || state.with(|row| row.as_ref().is_some_and(|row| row.is_ticked));
        let checkbox = tick("checkbox", is_ticked, move |on, _| {
            popup.edit(|form, overview| form.tick(&control.get_clone(), on, overview));
        });
        let hint = move || state.get_clone().map(|row| row.hint).unwrap_or_default();
        let list = move || state.get_clone().and_then(|row| row.menu);
        // Not built again when another entry is picked, which would take the focus from it.
        let beside = keyed(
            move || list().map(|Menu { name, entries, .. }| (name, entries)),
            move |found| {
                let pick = move |index| {
                    popup.edit(|form, overview| form.pick(&control.get_clone(), index, overview));
                };
                found.map(|(name, entries)| {
                    let entries = entries.into_iter().enumerate().collect();
                    menu(name, entries, move || list().map(|list| list.chosen), pick)
                })
            },
        );
        row(checkbox, label, hint, beside)
    }
}
