//! Every tab's live grants, each with switches that take effect at once.

use inkgate_access::GrantId;
use inkgate_form::Switch;
use inkgate_protocol::popup::{FromPopup, GrantView};
use sycamore::prelude::*;
use sycamore::web::tags::{div, h3, label, li, section, span, strong, ul};
use web_sys::Event;

use super::controls::{button, foreign, hint, keyed, tick, time_of_day, when};
use super::popup::Popup;
use crate::wording;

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
    let title = div().class("muted consent-line").children(foreign(first.tab.title.clone()));
    let fence = keyed(move || grant.with(|it| wording::fence(&it.choice.fence)), |it| it.map(hint));
    let name = strong().children(foreign(first.client_name.clone()));
    let who = div().children((name, title, hint(place), fence));
    let switches = Switch::all(&first).into_iter().map(|it| switch(popup, grant, it));
    let switches = div().class("consent-switches").children(switches.collect::<Vec<_>>());
    let tab = first.tab.id;
    let show = (popup.tab(|here| here.id != tab)).then(|| {
        let show = button("Show", move |_| popup.send(FromPopup::Show { tab }));
        View::from(show.attr("aria-label", format!("Show the tab of {}", first.client_name)))
    });
    let actions = div().class("consent-actions").children((View::from(show), stop));
    Some(li().class("consent-grant").children((who, actions, switches)).into())
}

fn switch(popup: Popup, grant: ReadSignal<GrantView>, switch: Switch) -> View {
    let (name, switch) = (switch.label.clone(), create_signal(switch));
    let ask = move |question: fn(&Switch, &GrantView) -> bool| {
        switch.with(|switch| grant.with(|grant| question(switch, grant)))
    };
    let turn = move |on: bool, event: &Event| {
        let (switch, grant) = (switch.get_clone(), grant.get_clone());
        match switch.turn(on, &grant) {
            decision if switch.widens(on) => drop(popup.decide(event, decision)),
            decision => popup.send(FromPopup::Decide(decision)),
        }
    };
    let control = tick("checkbox", move || ask(Switch::is_on), turn)
        .attr("role", "switch")
        .disabled(move || ask(Switch::is_locked));
    label().children((control, span().children(name))).into()
}
