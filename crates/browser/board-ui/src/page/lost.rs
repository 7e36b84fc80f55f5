//! The notice about marks whose elements are no longer on the page.

use inkgate_board::Board;
use inkgate_document::Geometry;
use sycamore::prelude::*;
use sycamore::web::tags::{div, p};

use crate::editor::{Each, EditorHandle};
use crate::widgets::{button, keeps_focus, keyed};

/// How many lost markers are named by their numbers.
const MOST_NUMBERS: usize = 6;

/// Says which marks have lost their elements.
pub(crate) fn lost_marks(editor: EditorHandle) -> View {
    let words = editor.watch(Each::Revision, |_, board| lost_message(board));
    // Only a read-only board could refuse, and that has no anchors.
    let release = move || editor.update(|_, board| drop(board.release_lost_marks()));
    let notice = move |words: Option<String>| {
        words.map(|words| {
            let parts = (p().children(words), button("Show where last seen", release));
            View::from(keeps_focus(div().class("panel toast")).children(parts))
        })
    };
    div().attr("role", "status").children(keyed(move || words.get_clone(), notice)).into()
}

fn lost_message(board: &Board) -> Option<String> {
    let lost: Vec<_> = (board.lost_marks())
        .map(|object| match &object.geometry {
            Geometry::Marker(marker) => Some(marker.number.to_string()),
            _ => None,
        })
        .collect();
    let numbers = lost.iter().cloned().collect::<Option<Vec<_>>>();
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
