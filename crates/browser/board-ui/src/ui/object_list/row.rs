//! One object or group in the list.

use inkgate_board::Board;
use inkgate_document::{Groups, Id};
use inkgate_editor::{Editor, ObjectTree, TreeItem, TreeRow};
use sycamore::prelude::*;
use sycamore::web::events;
use sycamore::web::tags::{bdi, input, li};
use wasm_bindgen::JsCast;
use web_sys::{HtmlInputElement, KeyboardEvent, MouseEvent};

use super::list::ObjectList;
use crate::editor::Each;
use crate::ui::wording;
use crate::widgets::{button, focus, icon, icons, key_of, pressed, when};

/// What a row shows of its object or group.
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

type Switch = fn(&mut Editor, &mut Board, TreeItem, bool);

/// How far each level of groups is indented, in pixels, and how many levels are.
const INDENT: usize = 14;
const MOST_INDENTS: usize = 6;

impl RowData {
    fn of(board: &Board, tree: &ObjectTree, item: &TreeItem) -> Self {
        let (objects, selection) = (tree.objects(board, item), board.focus().objects());
        let (name, label, (kind, icon)) = match (item, &objects[..]) {
            (_, []) => return Self::default(),
            (TreeItem::Object(_), [object, ..]) => {
                (wording::name(board, object), object.label.clone(), wording::kind(object))
            }
            (TreeItem::Group(_), _) => {
                (format!("Group of {}", objects.len()), String::new(), ("Group", icons::GROUP))
            }
        };
        Self {
            name,
            label,
            kind,
            icon,
            is_selected: tree.selection(board, item).iter().all(|id| selection.contains(id)),
            is_hidden: objects.iter().all(|object| !object.visible),
            is_locked: objects.iter().all(|object| object.locked),
        }
    }
}

pub(super) fn row(list: ObjectList, TreeRow { item, depth }: TreeRow) -> View {
    let (cx, item) = (list.cx, create_signal(item));
    let data = cx.editor.watch(Each::Revision, move |_, board| {
        list.tree.with(|tree| item.with(|item| RowData::of(board, tree, item)))
    });
    let (is_renaming, name_button) = (create_signal(false), create_node_ref());
    let text = move || data.with(|data| data.name.clone());
    let name = sycamore::web::tags::button()
        .r#ref(name_button)
        .class("quiet name")
        .attr("aria-description", move || data.with(|data| data.kind))
        .children((move || icon(data.with(|data| data.icon)), bdi().children(text)))
        .on(events::click, move |event: MouseEvent| choose(list, item.get_clone(), &event))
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
                let (item, turns_on) = (item.get_clone(), !shown.get());
                cx.editor.update(move |editor, board| set(editor, board, item, turns_on));
            };
            let content = View::from(move || icon(if shown.get() { on } else { off }));
            pressed(action(verb, content, Box::new(click)), move || shown.get())
        };
    let hide: Switch = |editor, board, item, hides| editor.set_visible(board, item, !hides);
    let lock: Switch = |editor, board, item, locks| editor.set_locked(board, item, locks);
    let place =
        move || list.rows.with(|rows| rows.iter().position(|row| item.with(|it| *it == row.item)));
    let (fold, rename) = match item.get_clone() {
        TreeItem::Group(group) => (fold_button(list, group, text), View::default()),
        TreeItem::Object(id) => {
            let field = when(
                move || is_renaming.get(),
                move || label_field(list, id.clone(), &data.get_clone(), is_renaming, name_button),
            );
            let open =
                action("Rename", icon(icons::RENAME), Box::new(move || is_renaming.set(true)));
            (View::default(), View::from((field, open)))
        }
    };
    li().attr("aria-setsize", move || list.count.get().to_string())
        .attr("aria-posinset", move || place().map(|at| (list.first.get() + at + 1).to_string()))
        .attr("aria-level", (depth + 1).to_string())
        .attr("style", format!("padding-inline-start:{}px", INDENT * depth.min(MOST_INDENTS)))
        .class(move || if data.with(|data| data.is_hidden) { "faded" } else { "" })
        .children((
            pressed(name, move || data.with(|data| data.is_selected)),
            rename,
            switch("Hide", [icons::EYE, icons::EYE_SHUT], |data| data.is_hidden, hide),
            switch("Lock", [icons::UNLOCK, icons::LOCK], |data| data.is_locked, lock),
            fold,
        ))
        .into()
}

fn fold_button(list: ObjectList, group: Groups, name: impl Fn() -> String + 'static) -> View {
    let group = create_signal(group);
    let is_open = move || list.folded.with(|folded| group.with(|group| !folded.contains(group)));
    button(icon(icons::CHEVRON), move || list.set_folded(&group.get_clone(), is_open()))
        .class("icon fold")
        .attr("aria-label", move || format!("Members of {}", name()))
        .attr("aria-expanded", move || is_open().to_string())
        .into()
}

/// Control adds the row or takes it away, and Shift takes all the rows up to it.
fn choose(list: ObjectList, item: TreeItem, event: &MouseEvent) {
    let toggles = event.ctrl_key() || event.meta_key();
    let anchor = list.anchor.get_clone().filter(|_| event.shift_key());
    let ends = anchor.and_then(|anchor| Some([list.index_of(&anchor)?, list.index_of(&item)?]));
    let ids = list.cx.editor.read(|_, board| {
        list.tree.with_untracked(|tree| match ends {
            Some([one, other]) => tree.selection_of_rows(board, one.min(other)..=one.max(other)),
            None => tree.selection(board, &item),
        })
    });
    let Some(ids) = ids else { return };
    if ends.is_none() {
        list.anchor.set(Some(item));
    }
    list.cx.editor.update(move |editor, board| {
        let mut chosen = if toggles { board.focus().objects().clone() } else { Default::default() };
        if ends.is_none() && ids.iter().all(|id| chosen.contains(id)) {
            chosen = &chosen - &ids.into_iter().collect();
        } else {
            chosen.extend(ids);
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
