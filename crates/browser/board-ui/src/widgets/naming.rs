//! The form that asks for a new name.

use inkgate_document::limits::NAME_LENGTH;
use sycamore::prelude::*;
use sycamore::web::tags::{self, div, form, input};
use sycamore::web::{bind, events};
use wasm_bindgen::JsCast;
use web_sys::{FocusEvent, HtmlInputElement, SubmitEvent};

/// A field with the old name selected. `rename` gets the new one.
pub(crate) fn name_form(old_name: String, rename: impl Fn(String) + 'static) -> View {
    let name = create_signal(old_name);
    let field = input()
        .r#type("text")
        .attr("aria-label", "Name")
        .attr("maxlength", NAME_LENGTH.to_string())
        .bool_attr("autofocus", true)
        .bind(bind::value, name)
        .on(events::focus, |event: FocusEvent| {
            let field = event.target().map(JsCast::unchecked_into::<HtmlInputElement>);
            field.iter().for_each(HtmlInputElement::select);
        });
    let save = div().class("actions").children(tags::button().class("primary").children("Rename"));
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        rename(name.get_clone());
    };
    form().class("name-form").on(events::submit, submit).children((field, save)).into()
}
