//! The notice about marks whose elements are gone from the page.

use std::collections::BTreeSet;

use gloo_timers::callback::Timeout;
use inkgate_document::{Id, NoteState};
use sycamore::prelude::*;

use super::notice::notice;
use crate::editor::{Each, EditorHandle};
use crate::web_storage::WebStorage;

/// How many lost markers are named by their numbers.
const MOST_NUMBERS: usize = 6;
/// A page that is loading or rendering again has this long to bring its elements back.
const GRACE_MS: u32 = 800;
/// Where the tab keeps the marks that the person has been told of.
const KEY: &str = "dismissed";

/// Says which marks have lost their elements, unless the list of notes shows that, and once each.
pub(crate) fn lost_marks(
    editor: EditorHandle,
    shows_list: Signal<bool>,
    open_list: impl Fn() + Copy + 'static,
) -> View {
    let dismissed = create_signal(WebStorage::Tab.read::<BTreeSet<Id>>(KEY));
    let lost = editor.watch(Each::Revision, move |_, board| {
        let is_news = |id: &Id| dismissed.with(|dismissed| !dismissed.contains(id));
        let lost = board.lost_marks().filter(|it| NoteState::of(it) == NoteState::Lost);
        (lost.filter(|it| is_news(&it.id)))
            .map(|it| (it.id.clone(), it.geometry.as_marker().map(|marker| marker.number)))
            .collect::<Vec<_>>()
    });
    let has_lost = create_selector(move || lost.with(|lost| !lost.is_empty()));
    let is_due = create_signal(false);
    create_effect(on(has_lost, move || {
        is_due.set(false);
        let timer = has_lost.get().then(|| Timeout::new(GRACE_MS, move || is_due.set(true)));
        on_cleanup(move || drop(timer));
    }));
    let dismiss = move || {
        dismissed.update(|all| all.extend(lost.get_clone().into_iter().map(|(id, _)| id)));
        dismissed.with(|all| WebStorage::Tab.write(KEY, all));
    };
    let words = move || {
        let numbers = lost.with(|lost| lost.iter().map(|(_, number)| *number).collect::<Vec<_>>());
        message(&numbers).filter(|_| is_due.get() && !shows_list.get())
    };
    notice(words, open_list, dismiss)
}

/// `lost` has the number of each marker, and none for any other mark.
fn message(lost: &[Option<u32>]) -> Option<String> {
    let numbers: Option<Vec<_>> = lost.iter().map(|it| it.map(|it| it.to_string())).collect();
    Some(
        match (lost.len(), numbers.filter(|it| it.len() <= MOST_NUMBERS).map(|it| it.join(", "))) {
            (0, _) => return None,
            (1, Some(number)) => format!("Marker {number} lost its element."),
            (1, None) => "A mark lost its element.".to_owned(),
            (_, Some(numbers)) => format!("Markers {numbers} lost their elements."),
            (count, None) => format!("{count} marks lost their elements."),
        },
    )
}
