//! Every tab's live grants, each with switches that take effect at once.

use inkgate_access::{CellAccess, Choice, GrantId};
use inkgate_protocol::popup::{Decision, FromPopup, GrantView};
use sycamore::prelude::*;
use sycamore::web::tags::{div, h3, label, li, section, span, strong, ul};
use web_sys::Event;

use super::controls::{button, foreign, hint, keyed, tick, time_of_day, when};
use super::popup::Popup;
use crate::{Checkbox, wording};

/// One thing that a grant allows.
#[derive(Clone, PartialEq)]
enum Part {
    Board(Checkbox),
    Tool { key: String, name: String },
}

impl Part {
    fn all(grant: &GrantView) -> Vec<Self> {
        let tools = grant.tab.tools.iter();
        let tools = tools.map(|tool| Self::Tool { key: tool.key.clone(), name: tool.name.clone() });
        let parts = Checkbox::ALL.into_iter().map(Self::Board).chain(tools);
        let review = Self::Board(Checkbox::Review);
        let on_a_board = !grant.choice.permissions.is_empty();
        parts.filter(|part| part.is_in(&grant.choice) || (*part == review && on_a_board)).collect()
    }

    fn is_in(&self, choice: &Choice) -> bool {
        match self {
            Self::Board(checkbox) => checkbox.is_in(choice.permissions),
            Self::Tool { key, .. } => choice.tools.contains_key(key),
        }
    }
}

pub(super) fn view(popup: Popup) -> View {
    let ids = create_selector(move || {
        popup.overview.with(|overview| {
            overview.grants.iter().map(|grant| grant.id.clone()).collect::<Vec<_>>()
        })
    });
    when(
        move || ids.with(|ids| !ids.is_empty()),
        move || {
            let cards = move |ids: Vec<GrantId>| {
                ids.iter().filter_map(|id| card(popup, id)).collect::<Vec<_>>()
            };
            let list = ul().class("consent-list").children(keyed(move || ids.get_clone(), cards));
            section().children((h3().children("Has access now"), list))
        },
    )
}

fn card(popup: Popup, id: &GrantId) -> Option<View> {
    let find = {
        let id = id.clone();
        move || {
            popup
                .overview
                .with(|overview| overview.grants.iter().find(|grant| grant.id == id).cloned())
        }
    };
    let first = find()?;
    let grant = create_selector({
        let first = first.clone();
        move || find().unwrap_or_else(|| first.clone())
    });
    let stop = button("Stop", move |_| popup.send(FromPopup::Stop { grant: grant.get_clone().id }));
    let stop = stop.class("danger").attr("aria-label", format!("Stop {}", first.client_name));
    let place = move || {
        grant.with(|grant| {
            let end = grant.expires_at.map_or("the tab closes".to_owned(), time_of_day);
            format!("{} · until {end}", wording::site(&grant.tab))
        })
    };
    let title = div().class("muted consent-line").children(foreign(wording::title(&first.tab)));
    let who =
        div().children((strong().children(foreign(first.client_name.clone())), title, hint(place)));
    // A switch that was turned off stays, so that it can be turned on again.
    let switches =
        Part::all(&first).into_iter().map(|part| switch(popup, grant, part, first.choice.clone()));
    let switches = div().class("consent-switches").children(switches.collect::<Vec<_>>());
    Some(li().class("consent-grant").children((who, stop, switches)).into())
}

fn switch(popup: Popup, grant: ReadSignal<GrantView>, part: Part, original: Choice) -> View {
    let name = match &part {
        Part::Board(checkbox) => checkbox.name().to_owned(),
        Part::Tool { name, .. } => name.clone(),
    };
    let is_review = part == Part::Board(Checkbox::Review);
    let part = create_signal(part);
    let is_on = move || grant.with(|grant| part.with(|part| part.is_in(&grant.choice)));
    // Adding to a grant captures the selection anew, which only the form shows.
    let selected = original.permissions.edit_selected
        || original.permissions.cells == Some(CellAccess::Selected);
    let turn = move |on: bool, event: &Event| {
        let GrantView { id, client, tab, mut choice, .. } = grant.get_clone();
        match part.get_clone() {
            Part::Board(Checkbox::Cells) => {
                choice.permissions.cells = original.permissions.cells.filter(|_| on);
            }
            Part::Board(checkbox) => checkbox.set(&mut choice.permissions, on, &tab),
            Part::Tool { key, .. } if on => {
                choice.tools.extend(original.tools.get(&key).map(|how| (key, *how)));
            }
            Part::Tool { key, .. } => drop(choice.tools.remove(&key)),
        }
        let nothing_left = choice.is_empty();
        let decision = Decision::Allow { tab: tab.id, epoch: tab.epoch, client, choice };
        // Review is the one switch that gives more away when it is off.
        match (nothing_left, on != is_review) {
            (true, _) => popup.send(FromPopup::Stop { grant: id }),
            (false, false) => popup.send(FromPopup::Decide(decision)),
            (false, true) => drop(popup.decide(event, decision)),
        }
    };
    let control = tick("checkbox", is_on, turn)
        .attr("role", "switch")
        .disabled(move || selected && !is_review && !is_on());
    label().children((control, span().children(name))).into()
}
