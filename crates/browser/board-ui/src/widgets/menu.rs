//! Menus. One is open at a time.

use std::rc::Rc;

use inkgate_consent::icon;
use kurbo::Point;
use sycamore::prelude::*;
use sycamore::web::events;
use sycamore::web::tags::{div, kbd, span};
use wasm_bindgen::JsCast;
use web_sys::{FocusEvent, HtmlElement, KeyboardEvent, MouseEvent, Node};

use super::button::button;
use super::element::viewport;
use super::focus::{focus, step_focus};
use super::icons;
use super::keys::shortcut_text;

/// Between a menu and the window's edge.
const MARGIN: f64 = 8.0;

/// The menu that is open, if one is.
#[derive(Clone, Copy)]
pub(crate) struct Menus {
    open: Signal<Option<Menu>>,
    /// An item's action runs here, since the item is gone by then.
    scope: NodeHandle,
}

#[derive(Clone)]
struct Menu {
    name: &'static str,
    /// Its top left corner, if there is room there.
    at: Point,
    items: Rc<dyn Fn() -> Vec<View>>,
    /// What had the focus before.
    opener: Option<HtmlElement>,
}

/// One line of a menu.
pub(crate) struct Item {
    name: &'static str,
    icon: &'static str,
    shortcut: Option<&'static str>,
    is_enabled: bool,
    is_checked: Option<bool>,
    action: Rc<dyn Fn()>,
}

impl Menus {
    pub(crate) fn new() -> Self {
        Self { open: create_signal(None), scope: use_current_scope() }
    }

    /// Opens a menu of [`Item`]s and [`separator`]s.
    pub(crate) fn open(
        self,
        name: &'static str,
        at: Point,
        items: impl Fn() -> Vec<View> + 'static,
    ) {
        let opener = document().active_element().and_then(|element| element.dyn_into().ok());
        self.open.set(Some(Menu { name, at, items: Rc::new(items), opener }));
    }

    pub(crate) fn is_open(self, name: &str) -> bool {
        self.open.with(|menu| menu.as_ref().is_some_and(|menu| menu.name == name))
    }

    /// Where the open menu is shown.
    pub(crate) fn view(self) -> View {
        provide_context(self);
        View::from(move || self.open.get_clone().map(|menu| untrack(|| show(self, &menu))))
    }

    pub(crate) fn close(self) {
        if let Some(menu) = self.open.take() {
            menu.opener.map(|opener| opener.focus());
        }
    }
}

impl Item {
    pub(crate) fn new(name: &'static str, action: impl Fn() + 'static) -> Self {
        let action = Rc::new(action);
        Self { name, icon: "", shortcut: None, is_enabled: true, is_checked: None, action }
    }

    pub(crate) fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    pub(crate) fn icon(self, icon: &'static str) -> Self {
        Self { icon, ..self }
    }

    pub(crate) fn shortcut(self, chord: &'static str) -> Self {
        Self { shortcut: Some(chord), ..self }
    }

    pub(crate) fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }

    pub(crate) fn checked(self, is_checked: bool) -> Self {
        Self {
            is_checked: Some(is_checked),
            icon: if is_checked { icons::CHECK } else { "" },
            ..self
        }
    }

    /// The item, or nothing if it is greyed out.
    pub(crate) fn if_enabled(self) -> View {
        self.is_enabled.then(|| self.into()).into()
    }
}

impl From<Item> for View {
    fn from(item: Item) -> Self {
        let menus = use_context::<Menus>();
        let keys = (item.shortcut)
            .map(|chord| kbd().attr("aria-hidden", "true").children(shortcut_text(chord)).into());
        let choose = move || {
            let action = Rc::clone(&item.action);
            menus.scope.run_in(|| {
                menus.close();
                action();
            });
        };
        button((icon(item.icon), span().children(item.name), keys), choose)
            .attr("role", if item.is_checked.is_some() { "menuitemcheckbox" } else { "menuitem" })
            .attr("aria-checked", item.is_checked.map(|is_checked| is_checked.to_string()))
            .attr("tabindex", "-1")
            .disabled(!item.is_enabled)
            .into()
    }
}

pub(crate) fn separator() -> View {
    div().attr("role", "separator").into()
}

fn show(menus: Menus, menu: &Menu) -> View {
    let (node, corner) = (create_node_ref(), create_signal(menu.at));
    on_mount(move || {
        let size = node.get().unchecked_into::<HtmlElement>().get_bounding_client_rect();
        let (Point { x, y }, room) = (corner.get(), viewport());
        let fit = |at: f64, side: f64, room: f64| at.min(room - side - MARGIN).max(MARGIN);
        corner
            .set(Point::new(fit(x, size.width(), room.width), fit(y, size.height(), room.height)));
        focus(node);
    });
    div()
        .r#ref(node)
        .class("panel menu")
        .attr("role", "menu")
        .attr("aria-label", menu.name)
        .attr("tabindex", "0")
        .attr("style", move || format!("left:{}px;top:{}px", corner.get().x, corner.get().y))
        .on(events::keydown, move |event: KeyboardEvent| {
            if matches!(&*event.key(), "Escape" | "Tab") {
                event.prevent_default();
                return menus.close();
            }
            step_focus(&event, "button:enabled", ["ArrowUp", "ArrowDown"]);
        })
        .on(events::focusout, move |event: FocusEvent| {
            let next = event.related_target();
            if !node.get().contains(next.as_ref().and_then(JsCast::dyn_ref::<Node>)) {
                menus.open.set(None);
            }
        })
        .on(events::contextmenu, |event: MouseEvent| event.prevent_default())
        .children((menu.items)())
        .into()
}
