//! The list of heads for one end of a connector.

use inkgate_document::Head;
use inkgate_editor::Property;
use kurbo::Point;
use sycamore::prelude::*;
use sycamore::web::tags::span;
use wasm_bindgen::JsCast;

use super::rows::StylePanel;
use crate::widgets::{Item, box_of, button, icon, keyed};

/// Each with its name, and its icon at the right end of a line. Strokes that lie close fill a head.
const HEADS: [(Option<Head>, &str, &str); 15] = [
    (None, "None", "M2 12h20"),
    (Some(Head::Open), "Arrow", "M2 12h20M15 7l7 5-7 5"),
    (Some(Head::Triangle), "Triangle", "M2 12h19M14 8v8l8-4zM15.5 10v4l3-2z"),
    (Some(Head::HollowTriangle), "Hollow triangle", "M2 12h10M12 6.5v11L22 12z"),
    (
        Some(Head::Diamond),
        "Diamond",
        "M2 12h19M9 12l6.5-4.5L22 12l-6.5 4.5zM12 12l3.5-2.3L19 12l-3.5 2.3zM15.5 9v6",
    ),
    (Some(Head::HollowDiamond), "Hollow diamond", "M2 12h7l6.5-4.5L22 12l-6.5 4.5L9 12"),
    (
        Some(Head::Dot),
        "Dot",
        "M2 12h19M18.5 9a3 3 0 100 6 3 3 0 000-6zM18.5 10.5a1.5 1.5 0 100 3 1.5 1.5 0 000-3z",
    ),
    (Some(Head::HollowDot), "Hollow dot", "M2 12h12M18 8a4 4 0 100 8 4 4 0 000-8z"),
    (Some(Head::Cross), "Cross", "M2 12h16M14 8l8 8M22 8l-8 8"),
    (Some(Head::One), "One", "M2 12h20M16 7v10"),
    (Some(Head::Many), "Many", "M2 12h20M22 7l-8 5 8 5"),
    (Some(Head::ExactlyOne), "Exactly one", "M2 12h20M13 7v10M17.5 7v10"),
    (
        Some(Head::ZeroOrOne),
        "Zero or one",
        "M2 12h5M13 12h9M17.5 7v10M10 9a3 3 0 100 6 3 3 0 000-6z",
    ),
    (Some(Head::OneOrMany), "One or many", "M2 12h20M22 7l-8 5 8 5M12.5 7v10"),
    (
        Some(Head::ZeroOrMany),
        "Zero or many",
        "M2 12h5M13 12h9M22 7l-8 5 8 5M10 9a3 3 0 100 6 3 3 0 000-6z",
    ),
];

impl StylePanel {
    /// A button that shows the head, and opens the `menu` of them all.
    pub(super) fn head_list(
        self,
        name: &'static str,
        menu: &'static str,
        end: fn(Option<Head>) -> Property,
    ) -> View {
        let Self { cx, .. } = self;
        self.row(name, end(None), move || {
            let chosen = create_selector(move || {
                let found = HEADS.into_iter().find(|(head, ..)| self.is(&end(*head)));
                found.map_or(("Mixed", ""), |(_, name, outline)| (name, outline))
            });
            let items = move || {
                let item = |(head, name, outline)| {
                    let item = Item::new(name, move || self.set(end(head)));
                    View::from(item.checked(self.is(&end(head))).icon(outline))
                };
                Vec::from(HEADS.map(item))
            };
            let node = create_node_ref();
            let toggle = move || {
                let frame = box_of(node.get().unchecked_ref());
                match cx.menus.is_open(menu) {
                    true => cx.menus.close(),
                    false => cx.menus.open(menu, Point::new(frame.x1 + 4.0, frame.y0), items),
                }
            };
            let content = keyed(
                move || chosen.get(),
                |(name, outline)| View::from((icon(outline), span().children(name))),
            );
            button(content, toggle)
                .r#ref(node)
                .class("head-list")
                .attr("aria-label", move || format!("{menu}: {}", chosen.get().0))
                .attr("aria-haspopup", "menu")
                .attr("aria-expanded", move || cx.menus.is_open(menu).to_string())
                .into()
        })
    }
}
