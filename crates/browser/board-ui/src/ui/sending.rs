//! What "Send notes" gets from this board.

use futures::FutureExt;
use futures::future::LocalBoxFuture;
use inkgate_consent::NoteSource;
use inkgate_consent::wording::count;
use inkgate_editor::Editor;
use inkgate_protocol::notes::{Batch, Sent};
use sycamore::prelude::*;

use crate::context::Context;
use crate::editor::Each;

/// This board's notes, for the button.
#[derive(Clone, Copy)]
pub(super) struct Sending {
    cx: Context,
    /// Until they have been sent, the digest of each note of the last click, and whether it has a picture.
    awaited: Signal<Vec<(u64, bool)>>,
}

impl Sending {
    /// From now on, tells the person when their notes have gone out.
    pub(super) fn start(cx: Context) -> Self {
        let awaited = create_signal(Vec::<(u64, bool)>::new());
        create_effect(on(cx.app.sent_notes, move || {
            let mut sent: Vec<Sent> = cx.app.sent_notes.get_clone();
            sent.retain(|it| {
                awaited.with(|awaited| awaited.iter().any(|(digest, _)| *digest == it.digest))
            });
            if let Some(reader) = sent.iter().find_map(|it| it.reader.as_ref()) {
                let notes = awaited.take();
                let words = format!("Sent {} to {reader}", count(notes.len(), "note"));
                cx.toasts.show(
                    match notes.iter().filter(|(_, has_picture)| !has_picture).count() {
                        0 => words,
                        missing => format!("{words}, {missing} with no picture"),
                    },
                );
            }
        }));
        Self { cx, awaited }
    }
}

impl NoteSource for Sending {
    fn unsent(&self) -> usize {
        let cx = self.cx;
        cx.editor.trigger(Each::Revision).track();
        let unsent = |sent: &Vec<_>| {
            cx.app.read(
                |board| if board.is_read_only() { 0 } else { board.unsent_markers(sent).len() },
            )
        };
        cx.app.sent_notes.with(unsent).unwrap_or(0)
    }

    fn gather(&self, is_final: bool) -> LocalBoxFuture<'static, Option<Batch>> {
        let Self { cx, awaited } = *self;
        let batch = async move {
            if is_final {
                cx.editor.update(Editor::stop_typing);
                cx.recorder.take_missing_pictures().await;
            }
            let batch = cx.app.unsent_notes(&cx.recorder.hidden_parts().await)?;
            if is_final {
                awaited
                    .set(batch.notes.iter().map(|it| (it.digest, it.picture.is_some())).collect());
            }
            Some(batch)
        };
        batch.boxed_local()
    }
}
