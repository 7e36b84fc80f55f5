//! The pieces that the views are made of.

use inkgate_access::Time;
use js_sys::Date;
use sycamore::prelude::*;
use sycamore::web::events;
use sycamore::web::tags::{self, HtmlButton, HtmlInput, bdi, div, input, label, option, p, span};
use wasm_bindgen::prelude::*;
use web_sys::{Event, HtmlInputElement, HtmlSelectElement};

const LONG_EXPLANATION: usize = 100;

/// A view that is built again only when `select` gives another value. Overviews come with every
/// call that a client makes, and must not take the focus from under the person.
pub fn keyed<T: Clone + PartialEq + 'static, V: Into<View>>(
    select: impl FnMut() -> T + 'static,
    build: impl Fn(T) -> V + 'static,
) -> View {
    let selected = create_selector(select);
    View::from(move || -> View {
        let value = selected.get_clone();
        untrack(|| build(value).into())
    })
}

/// A view that is there while `condition` holds.
pub fn when<V: Into<View>>(
    condition: impl FnMut() -> bool + 'static,
    build: impl Fn() -> V + 'static,
) -> View {
    keyed(condition, move |holds| holds.then(|| build().into()))
}

pub(super) fn button(name: &'static str, mut click: impl FnMut(&Event) + 'static) -> HtmlButton {
    tags::button().children(name).on(events::click, move |event: web_sys::MouseEvent| click(&event))
}

/// An icon from the outline of a path on a 24 by 24 grid.
pub fn icon(outline: &'static str) -> View {
    let path = tags::path().attr("d", outline);
    tags::svg()
        .class("icon")
        .attr("viewBox", "0 0 24 24")
        .attr("aria-hidden", "true")
        .children(path)
        .into()
}

/// Someone else's words, kept from turning the text around them.
pub(super) fn foreign(text: String) -> View {
    bdi().children(text).into()
}

/// The row of buttons under a question.
pub(super) fn footer(buttons: impl Into<View>) -> View {
    div().class("consent-footer").children(div().class("consent-buttons").children(buttons)).into()
}

pub(super) fn hint(text: impl Into<View>) -> View {
    p().class("muted").children(text).into()
}

/// A checkbox or radio button that shows `checked` and reports each change.
pub(super) fn tick(
    kind: &'static str,
    checked: impl Fn() -> bool + 'static,
    mut change: impl FnMut(bool, &Event) + 'static,
) -> HtmlInput {
    input().r#type(kind).prop("checked", move || JsValue::from(checked())).on(
        events::change,
        move |event: Event| {
            let input = event.target().and_then(|target| target.dyn_into().ok());
            change(input.as_ref().is_some_and(HtmlInputElement::checked), &event);
        },
    )
}

/// A line of the form. The label holds the name alone, since that is the control's accessible name.
pub(super) fn row(
    control: HtmlInput,
    name: impl Into<View>,
    explain: impl FnMut() -> String + 'static,
    beside: View,
) -> View {
    let explanation = create_selector(explain);
    let control = control.attr("aria-description", move || explanation.get_clone());
    let name = label().children((control, span().children(name)));
    // A long one is cut after three lines, and the tooltip has the rest.
    let name = name.attr("title", move || {
        explanation.with(|text| (text.len() > LONG_EXPLANATION).then(|| text.clone()))
    });
    let explanation = hint(move || explanation.get_clone());
    div().class("consent-row").children((name, beside, explanation)).into()
}

/// A drop-down list of values, each with its words.
pub(super) fn menu<T: Copy + PartialEq + 'static>(
    name: String,
    entries: Vec<(T, String)>,
    chosen: impl Fn() -> Option<T> + Copy + 'static,
    choose: impl Fn(T) + 'static,
) -> View {
    let values: Vec<T> = entries.iter().map(|(value, _)| *value).collect();
    let options = entries.into_iter().map(|(value, words)| {
        let selected = move || JsValue::from(chosen() == Some(value));
        option().children(words).prop("selected", selected).into()
    });
    let select = tags::select().attr("aria-label", name).children(options.collect::<Vec<View>>());
    let change = move |event: Event| {
        let select = event.target().and_then(|target| target.dyn_into::<HtmlSelectElement>().ok());
        let index = select.and_then(|select| usize::try_from(select.selected_index()).ok());
        if let Some(value) = index.and_then(|index| values.get(index)) {
            choose(*value);
        }
    };
    select.on(events::change, change).into()
}

/// A date and a time, as the person's system writes them.
pub(super) fn day(time: Time) -> String {
    let style = serde_json::json!({ "dateStyle": "medium", "timeStyle": "short" });
    Date::new(&(time.0 as f64).into())
        .to_locale_string("default", &inkgate_webext::to_js(&style))
        .into()
}

/// A time of day, as the person's system writes it.
pub(super) fn time_of_day(time: Time) -> String {
    let style = inkgate_webext::to_js(&serde_json::json!({ "timeStyle": "short" }));
    Date::new(&(time.0 as f64).into()).to_locale_time_string_with_options("default", &style).into()
}
