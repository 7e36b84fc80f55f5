//! Where on the page: the whole of it or picked parts, and the parts that are hidden.

use inkgate_access::PartKind;
use inkgate_form::{FenceSection, Group, PartRow};
use sycamore::prelude::*;
use sycamore::web::tags::{div, fieldset, label, legend, li, span, strong, ul};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event};

use super::controls::{button, foreign, hint, icon, keyed, tick, when};
use super::panel::CROSS;
use super::permissions::notice;
use super::popup::Popup;
use crate::wording;

/// The section, while it belongs under this group of rows.
pub(super) fn view(popup: Popup, group: Group) -> View {
    let is_here = move || read(popup, |section| section.group == group);
    when(is_here, move || {
        let only_picked = move || read(popup, |section| section.only_picked);
        let radios =
            (radio(popup, false, "The whole page"), radio(popup, true, "Only the parts I pick"));
        let pick = when(only_picked, move || {
            button("Pick parts", move |_| start_picking(popup, PartKind::Picked))
        });
        let hide = button("Hide parts", move |_| start_picking(popup, PartKind::Hidden));
        let has_no_page = move || popup.tab(|tab| tab.id.is_unopened());
        let parts = (
            legend().class("visually-hidden").children("Where on the page"),
            div().class("consent-fence-radios").children(radios),
            keyed(move || read(popup, |it| it.notice), |words| words.map(notice)),
            list(popup, "Picked parts", "picked", |section| section.picked),
            list(popup, "Hidden parts", "hidden", |section| section.hidden),
            div().class("consent-actions").bool_attr("hidden", has_no_page).children((pick, hide)),
            hint(wording::FENCE_LIMIT),
        );
        // A form that comes back from the picker, or asks about a part, opens on the parts.
        let section = create_node_ref();
        let has_parts = untrack(|| read(popup, |it| it.only_picked || !it.hidden.is_empty()));
        if has_parts && untrack(|| popup.is_asking()) {
            on_mount(move || {
                let element = section.try_get().and_then(|node| node.dyn_into::<Element>().ok());
                element.inspect(|element| element.scroll_into_view_with_bool(false));
            });
        }
        fieldset().class("consent-fence").r#ref(section).children(parts)
    })
}

fn read<T: Default>(popup: Popup, read: impl FnOnce(FenceSection) -> T) -> T {
    popup.read(|form, overview| form.view(overview)?.fence()).map(read).unwrap_or_default()
}

fn radio(popup: Popup, only_picked: bool, name: &'static str) -> View {
    let choose = move |_, _: &Event| {
        popup.edit(|form, _| form.limit_to_picked_parts(only_picked));
        if only_picked && untrack(|| read(popup, |section| section.picked.is_empty())) {
            start_picking(popup, PartKind::Picked);
        }
    };
    let is_chosen = move || read(popup, |section| section.only_picked) == only_picked;
    let control = tick("radio", is_chosen, choose).name("fence");
    label().children((control, span().children(name))).into()
}

/// The background closes its own window, since a window that closes itself denies the request.
fn start_picking(popup: Popup, kind: PartKind) {
    if let Some(message) = popup.form.with_untracked(|form| form.start_picking(kind)) {
        popup.send(message);
        if popup.place != crate::PopupKind::Window {
            popup.close();
        }
    }
}

fn list(
    popup: Popup,
    name: &'static str,
    kind: &'static str,
    rows: fn(FenceSection) -> Vec<PartRow>,
) -> View {
    let item = move |PartRow { id, noun, words, badge }| {
        let name = format!("Remove {noun} {words}");
        let remove = button("", move |_| popup.edit(|form, _| form.remove_part(&id)));
        let remove = remove.class("icon").attr("aria-label", name.trim_end().to_owned());
        let noun = if kind == "hidden" { format!("Hidden {}", noun.to_lowercase()) } else { noun };
        let words = (strong().children(noun), " ", foreign(words));
        let badge = badge.map(|badge| View::from(span().class("consent-badge").children(badge)));
        let parts = (
            span().class("consent-line").children(words),
            View::from(badge),
            remove.children(icon(CROSS)),
        );
        View::from(li().children(parts))
    };
    keyed(
        move || read(popup, rows),
        move |rows| {
            let items: Vec<_> = rows.into_iter().map(item).collect();
            let list = ul().class("consent-parts").attr("data-kind", kind).attr("aria-label", name);
            (!items.is_empty()).then(|| View::from(list.children(items)))
        },
    )
}
