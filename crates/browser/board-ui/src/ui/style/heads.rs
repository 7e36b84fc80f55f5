//! The list of heads for one end of a connector.

use inkgate_document::Head;
use inkgate_editor::Property;
use sycamore::prelude::*;
use sycamore::web::events;
use sycamore::web::tags::{option, select};
use wasm_bindgen::prelude::*;
use web_sys::{Event, HtmlSelectElement};

use super::rows::StylePanel;

const HEADS: [(&str, Option<Head>); 15] = [
    ("None", None),
    ("Arrow", Some(Head::Open)),
    ("Triangle", Some(Head::Triangle)),
    ("Hollow triangle", Some(Head::HollowTriangle)),
    ("Diamond", Some(Head::Diamond)),
    ("Hollow diamond", Some(Head::HollowDiamond)),
    ("Dot", Some(Head::Dot)),
    ("Hollow dot", Some(Head::HollowDot)),
    ("Cross", Some(Head::Cross)),
    ("One", Some(Head::One)),
    ("Many", Some(Head::Many)),
    ("Exactly one", Some(Head::ExactlyOne)),
    ("Zero or one", Some(Head::ZeroOrOne)),
    ("One or many", Some(Head::OneOrMany)),
    ("Zero or many", Some(Head::ZeroOrMany)),
];

impl StylePanel {
    /// It shows no choice while the connectors differ.
    pub(super) fn head_list(self, name: &'static str, end: fn(Option<Head>) -> Property) -> View {
        self.row(name, end(None), move || {
            let chosen = move || HEADS.iter().position(|(_, head)| self.is(&end(*head)));
            let choose = move |event: Event| {
                let list = event.target().and_then(|it| it.dyn_into::<HtmlSelectElement>().ok());
                let index = list.and_then(|list| usize::try_from(list.selected_index()).ok());
                if let Some((_, head)) = index.and_then(|index| HEADS.get(index)) {
                    self.set(end(*head));
                }
            };
            let options = HEADS.map(|(name, _)| View::from(option().children(name)));
            select()
                .attr("aria-label", format!("{name} head"))
                .children(Vec::from(options))
                .prop("selectedIndex", move || JsValue::from(chosen().map_or(-1, |it| it as i32)))
                .on(events::change, choose)
                .into()
        })
    }
}
