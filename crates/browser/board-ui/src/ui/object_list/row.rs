//! One object in the list.

use inkgate_document::Id;
use inkgate_editor::Editor;
use sycamore::prelude::*;
use sycamore::web::events;
use sycamore::web::tags::{bdi, input, li};
use wasm_bindgen::JsCast;
use web_sys::{HtmlInputElement, KeyboardEvent, MouseEvent};

use super::list::{ObjectList, front_first};
use crate::editor::Each;
use crate::ui::wording;
use crate::widgets::{button, focus, icon, icons, key_of, pressed, when};

/// What a row shows of its object.
#[derive(Clone, Default, PartialEq)]
struct RowData {
    name: String,
    label: String,
    kind: &'static str,
    icon: &'static str,
    is_selected: bool,
    is_hidden: bool,
    is_locked: bool,
}

type Switch = fn(&mut Editor, &mut inkgate_board::Board, &Id, bool);

pub(super) fn row(list: ObjectList, id: Id) -> View {
    let (cx, id) = (list.cx, create_signal(id));
    let data = cx.editor.watch(Each::Revision, move |_, board| {
        let id = id.get_clone();
        let data = board.project().get(&id).map(|placed| {
            let (object, (kind, icon)) = (&placed.object, wording::kind(&placed.object));
            let (name, label) = (wording::name(board, object), object.label.clone());
            let is_selected = board.focus().objects().contains(&id);
            RowData {
                name,
                label,
                kind,
                icon,
                is_selected,
                is_hidden: !object.visible,
                is_locked: object.locked,
            }
        });
        data.unwrap_or_default()
    });
    let (is_renaming, name_button) = (create_signal(false), create_node_ref());
    let text = move || data.with(|data| data.name.clone());
    let name = sycamore::web::tags::button()
        .r#ref(name_button)
        .class("quiet name")
        .attr("aria-description", move || data.with(|data| data.kind))
        .children((move || icon(data.with(|data| data.icon)), bdi().children(text)))
        .on(events::click, move |event: MouseEvent| choose(list, id.get_clone(), &event))
        .on(events::dblclick, move |_| is_renaming.set(true))
        .on(events::keydown, move |event: KeyboardEvent| {
            if event.key() == "F2" {
                is_renaming.set(true);
            }
        });
    let action = move |verb: &'static str, content: View, click: Box<dyn Fn()>| {
        let button = button(content, click).class("icon").attr("title", verb);
        button.attr("aria-label", move || format!("{verb} {}", text()))
    };
    let switch =
        move |verb, [off, on]: [&'static str; 2], is_on: fn(&RowData) -> bool, set: Switch| {
            let shown = create_selector(move || data.with(is_on));
            let click = move || {
                let (id, turns_on) = (id.get_clone(), !shown.get());
                cx.editor.update(move |editor, board| set(editor, board, &id, turns_on));
            };
            let content = View::from(move || icon(if shown.get() { on } else { off }));
            pressed(action(verb, content, Box::new(click)), move || shown.get())
        };
    let hide: Switch = |editor, board, id, hides| editor.set_visible(board, id, !hides);
    let place = move || list.ids.with(|ids| ids.iter().position(|other| id.with(|id| id == other)));
    li().attr("aria-setsize", move || list.count.get().to_string())
        .attr("aria-posinset", move || place().map(|at| (list.first.get() + at + 1).to_string()))
        .class(move || if data.with(|data| data.is_hidden) { "faded" } else { "" })
        .children((
            pressed(name, move || data.with(|data| data.is_selected)),
            when(
                move || is_renaming.get(),
                move || {
                    label_field(list, id.get_clone(), &data.get_clone(), is_renaming, name_button)
                },
            ),
            action("Rename", icon(icons::RENAME), Box::new(move || is_renaming.set(true))),
            switch("Hide", [icons::EYE, icons::EYE_SHUT], |data| data.is_hidden, hide),
            switch("Lock", [icons::UNLOCK, icons::LOCK], |data| data.is_locked, Editor::set_locked),
        ))
        .into()
}

/// Control adds the row or takes it away, and Shift takes all the rows up to it.
fn choose(list: ObjectList, id: Id, event: &MouseEvent) {
    let toggles = event.ctrl_key() || event.meta_key();
    let ends = list
        .anchor
        .get_clone()
        .filter(|_| event.shift_key())
        .and_then(|anchor| Some([list.index_of(&anchor)?, list.index_of(&id)?]));
    if ends.is_none() {
        list.anchor.set(Some(id.clone()));
    }
    list.cx.editor.update(move |editor, board| {
        let mut chosen = if toggles { board.focus().objects().clone() } else { Default::default() };
        match ends {
            Some([one, other]) => {
                chosen.extend(
                    front_first(board).take(one.max(other) + 1).skip(one.min(other)).cloned(),
                );
            }
            None if chosen.remove(&id) => {}
            None => chosen.extend([id]),
        }
        editor.choose(board, chosen);
        editor.reveal_selection(board);
    });
}

fn label_field(
    list: ObjectList,
    id: Id,
    data: &RowData,
    is_renaming: Signal<bool>,
    name: NodeRef,
) -> View {
    let (node, label) = (create_node_ref(), data.label.clone());
    let field = move || node.get().unchecked_into::<HtmlInputElement>();
    on_mount(move || {
        field().focus().ok();
        field().select();
    });
    input()
        .r#ref(node)
        .attr("aria-label", "Label")
        .attr("placeholder", data.name.clone())
        .attr("value", label.clone())
        .on(events::keydown, move |event: KeyboardEvent| {
            match &*key_of(&event).chord() {
                "Escape" => field().set_value(&label),
                "Enter" => {}
                _ => return,
            }
            event.prevent_default();
            focus(name);
        })
        .on(events::blur, move |_| {
            let (id, label) = (id.clone(), field().value());
            list.cx.editor.update(move |editor, board| editor.set_label(board, &id, &label));
            is_renaming.set(false);
        })
        .into()
}
