//! "Send notes": the button on a board, what it shares, and the question when it cannot send at once.

use std::rc::Rc;

use futures::future::LocalBoxFuture;
use inkgate_access::ClientId;
use inkgate_document::SourceLocation;
use inkgate_protocol::notes::{Batch, Note, Unsent};
use inkgate_protocol::popup::{ClientKind, Decision, FromPopup, Overview};
use sycamore::prelude::*;
use sycamore::web::events;
use sycamore::web::tags::{code, div, fieldset, h2, img, label, legend, li, p, span, strong, ul};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Event, FocusEvent, HtmlElement};

use super::approval::client_words;
use super::controls::{button, footer, foreign, hint, keyed, row, tick, when};
use super::permissions::tab_line;
use super::popup::{Popup, clock, note};
use super::visibility;
use crate::wording::count;
use crate::{ClickGuard, ClickVerdict, PopupKind};

const SEND: &str = "Send notes";
const SHARED: &str = "Shares each note with a picture of its element, the page's address, and the \
    element's words, markup and source file.";

/// The notes of a board and of its site's other pages. The board provides one as context.
pub trait NoteSource {
    /// How many are open and unsent. Reading it is tracked.
    fn unsent(&self) -> Unsent;
    /// All that sending them would share. With `is_final`, it first takes the pictures that they lack.
    fn gather(&self, is_final: bool) -> LocalBoxFuture<'static, Option<Batch>>;
}

/// The button, while there are notes to send and a client to send them to.
pub(super) fn sender(popup: Popup) -> View {
    let source = try_use_context::<Rc<dyn NoteSource>>();
    let Some(source) = source.filter(|_| popup.place == PopupKind::WebPage) else {
        return View::default();
    };
    let source = create_signal(source);
    let unsent = create_selector(move || source.get_clone().unsent());
    let has_client = |it: &Overview| it.clients.iter().any(|it| it.kind != ClientKind::Page);
    when(
        move || {
            unsent.get() != Unsent::default()
                && popup.overview.with(|it| has_client(it) && it.offer.is_none())
        },
        move || send_button(popup, source, unsent),
    )
}

fn send_button(
    popup: Popup,
    source: Signal<Rc<dyn NoteSource>>,
    unsent: ReadSignal<Unsent>,
) -> View {
    let (node, guard) = (create_node_ref(), create_signal(ClickGuard::new(popup.place)));
    let (previewed, is_wanted) = (create_signal(None::<Vec<Note>>), create_signal(false));
    let shows_preview = create_selector(move || is_wanted.get());
    let is_ticked = create_signal(false);
    let is_only_here = move || is_ticked.get() && unsent.get().here > 0;
    let going = move || unsent.with(|it| it.here + if is_only_here() { 0 } else { it.elsewhere });
    on_mount(move || {
        if let Some(button) = node.try_get().and_then(|it| it.dyn_into::<HtmlElement>().ok()) {
            visibility::watch(guard, &button);
        }
    });
    let readers = create_selector(move || {
        popup
            .overview
            .with(|it| it.note_readers().map(|it| it.client_name.clone()).collect::<Vec<_>>())
    });
    // Neither another reader nor other pages' notes may come under the pointer unseen.
    let others_going = create_selector(move || going() - unsent.get().here);
    create_effect(on((readers, others_going), move || note(guard, ClickGuard::changed)));
    create_effect(on((shows_preview, unsent), move || {
        previewed.set(None);
        if is_wanted.get() {
            let batch = source.get_clone().gather(false);
            spawn_local(async move {
                let notes = batch.await.map(|batch| batch.notes);
                if previewed.is_alive() && is_wanted.get() {
                    previewed.set(notes);
                }
            });
        }
    }));
    let send = move |event: &Event| {
        let is_vouched = match guard.get().judge(event.is_trusted(), clock()) {
            ClickVerdict::Ignore => return,
            verdict => verdict == ClickVerdict::Count,
        };
        is_wanted.set(false);
        let (batch, is_only_here) = (source.get_clone().gather(true), is_only_here());
        spawn_local(async move {
            let Some(mut batch) = batch.await else { return };
            batch.notes.retain(|note| !(is_only_here && note.is_elsewhere()));
            if !batch.notes.is_empty() {
                popup.send(FromPopup::SendNotes { batch, is_vouched });
            }
        });
    };
    let hands_off = move || guard.get().judge(true, clock()) == ClickVerdict::HandOff;
    let number = span().class("consent-count").attr("data-count", move || going().to_string());
    let button = button(SEND, send)
        .class("primary")
        .attr("aria-label", SEND)
        .attr("aria-description", move || format!("{}. {SHARED}", heading(going(), readers)))
        .attr("aria-haspopup", move || hands_off().then_some("dialog"))
        .attr("aria-disabled", move || guard.get().is_settling(clock()).to_string())
        .children(number);
    // The browser would not vouch for the button itself while that is dimmed.
    let button = div().r#ref(node).class("consent-watched").children(button);
    let holder = create_node_ref();
    let card = keyed(
        move || previewed.get_clone().filter(|_| !popup.open.get()),
        move |notes| {
            notes.map(|notes| {
                let title = h2().children(move || foreign(heading(going(), readers)));
                let shown = keyed(is_only_here, move |is_only_here| {
                    list(notes.iter().filter(|note| !(is_only_here && note.is_elsewhere())))
                });
                let parts = (title, hint(SHARED), only_here(unsent.get(), is_ticked), shown);
                let card = div().class("panel consent consent-preview");
                View::from(card.attr("style", beside(holder)).children(parts))
            })
        },
    );
    div()
        .r#ref(holder)
        .class("consent-send")
        .on(events::pointerenter, move |_| is_wanted.set(true))
        .on(events::pointerleave, move |_| is_wanted.set(false))
        .on(events::focusin, move |_| is_wanted.set(true))
        .on(events::focusout, move |event: FocusEvent| {
            let (holder, next) = (holder.get(), event.related_target());
            let is_hovered = holder.unchecked_ref::<HtmlElement>().matches(":hover") == Ok(true);
            if !is_hovered && !holder.contains(next.as_ref().and_then(JsCast::dyn_ref)) {
                is_wanted.set(false);
            }
        })
        .children((button, card))
        .into()
}

/// The choice to keep the other pages' notes back, if there are notes of both kinds.
fn only_here(Unsent { here, elsewhere }: Unsent, is_ticked: Signal<bool>) -> Option<View> {
    (here > 0 && elsewhere > 0).then(|| {
        let checkbox = tick("checkbox", move || is_ticked.get(), move |is, _| is_ticked.set(is));
        let words = format!("Leave out the {} on other pages", count(elsewhere, "note"));
        label().class("consent-only-here").children((checkbox, words)).into()
    })
}

/// The style that puts the preview under or over `holder`, towards the middle of the window.
fn beside(holder: NodeRef) -> Option<String> {
    let frame = holder.try_get()?.dyn_into::<HtmlElement>().ok()?.get_bounding_client_rect();
    let left = format!("left:clamp(12px, {}px, 100vw - var(--width) - 12px)", frame.left());
    Some(match frame.top() < window().inner_height().ok()?.as_f64()? / 2.0 {
        true => format!("{left};top:{}px", frame.bottom()),
        false => format!("{left};bottom:calc(100vh - {}px)", frame.top()),
    })
}

fn heading(number: usize, readers: ReadSignal<Vec<String>>) -> String {
    let notes = count(number, "note");
    readers.with(|readers| match readers.as_slice() {
        [only] => format!("Send {notes} to {only}"),
        _ => format!("Send {notes} to an AI tool that you choose"),
    })
}

/// The notes that a yes to the open question sends.
pub(super) fn offered(popup: Popup) -> View {
    let notes = move || popup.overview.with(|it| it.offer.as_ref().map(|it| it.notes.clone()));
    keyed(notes, |notes| notes.map(|notes| View::from((hint(SHARED), list(notes.iter())))))
}

fn list<'a>(notes: impl Iterator<Item = &'a Note>) -> View {
    let items: Vec<_> = notes.map(item).collect();
    ul().class("consent-notes").attr("aria-label", "Notes to send").children(items).into()
}

fn item(note @ Note { number, words, status, url, element, picture, .. }: &Note) -> View {
    let picture = match (picture, number) {
        (Some(url), Some(number)) => {
            View::from(img().src(url.to_string()).alt(format!("Picture of note {number}")))
        }
        (_, None) => span().class("muted").children("Text").into(),
        _ if note.is_elsewhere() => span().class("muted").children("No picture").into(),
        _ => span().class("muted").children("No picture yet").into(),
    };
    let number = number.map(|it| View::from(strong().children(format!("{it}. "))));
    let place = (note.is_elsewhere())
        .then(|| View::from(div().class("consent-elsewhere").children("On another page")));
    let file = element.source.as_ref().map(SourceLocation::place);
    let line = |text: &String| {
        let words = foreign(text.clone());
        View::from(div().class("muted consent-line").attr("title", text.clone()).children(words))
    };
    let replies =
        status.thread.iter().map(|reply| line(&format!("{}: {}", reply.writer(), reply.text)));
    let facts =
        [element.quote.as_ref().or(element.text.as_ref()), element.context.as_ref(), url.as_ref()];
    let parts = (
        place,
        p().children((number, foreign(words.clone()))),
        replies.chain(facts.into_iter().flatten().map(line)).collect::<Vec<_>>(),
        file.map(|file| View::from(div().class("consent-line").children(code().children(file)))),
    );
    li().children((div().class("consent-picture").children(picture), div().children(parts))).into()
}

/// Asks which of `readers` the offered notes go to, or only for a click that can be trusted.
pub(super) fn question(popup: Popup, readers: &[ClientId]) -> View {
    let chosen = create_signal(readers.first().filter(|_| readers.len() == 1).cloned());
    let rows = readers.iter().map(|client| {
        let ((name, kind), id) = (client_words(popup, client), create_signal(Some(client.clone())));
        let is_chosen = move || chosen.get_clone() == id.get_clone();
        let radio = tick("radio", is_chosen, move |_, _| chosen.set(id.get_clone())).name("reader");
        row(radio, foreign(name), move || kind.clone(), View::default())
    });
    let offer =
        move || popup.overview.with(|it| it.offer.as_ref().map(|it| (it.id, it.notes.len())));
    let title = move || format!("Send {}?", count(offer().map_or(0, |it| it.1), "note"));
    let body = div().class("consent-body").children((
        div().class("consent-introduction").children((h2().children(title), tab_line(popup))),
        fieldset().children((legend().children("To"), rows.collect::<Vec<_>>())),
        offered(popup),
    ));
    let decision =
        move || Some(Decision::SendNotes { offer: offer()?.0, client: chosen.get_clone()? });
    let buttons = footer((
        popup.refuse_button("Cancel", || Some(FromPopup::KeepNotes)),
        popup.answer_button(SEND, decision).class("primary"),
    ));
    (body, buttons).into()
}
