//! What "Send notes" gets from this board and the site's other pages.

use futures::FutureExt;
use futures::future::LocalBoxFuture;
use inkgate_consent::NoteSource;
use inkgate_consent::wording::count;
use inkgate_editor::Editor;
use inkgate_protocol::notes::{Batch, Note, Sent, Unsent};
use inkgate_session::Session;
use sycamore::prelude::*;

use crate::context::Context;
use crate::editor::Each;

/// This board's notes, for the button.
#[derive(Clone, Copy)]
pub(super) struct Sending {
    cx: Context,
    /// Until they have been sent, the digest of each note of the last click, and whether it lacks a picture.
    awaited: Signal<Vec<(u64, bool)>>,
}

impl Sending {
    /// From now on, tells the person when their notes have gone out.
    pub(super) fn start(cx: Context) -> Self {
        let awaited = create_signal(Vec::<(u64, bool)>::new());
        create_effect(on(cx.app.mail, move || {
            let sent = |(digest, lacks_picture): &(u64, bool)| {
                let reader = |it: &Sent| it.reader.clone().filter(|_| it.digest == *digest);
                Some((cx.app.read_notes(|it| it.sent_notes().find_map(reader))??, *lacks_picture))
            };
            let notes: Vec<_> = awaited.with(|awaited| awaited.iter().filter_map(sent).collect());
            let Some((reader, _)) = notes.first() else { return };
            awaited.take();
            let words = format!("Sent {} to {reader}", count(notes.len(), "note"));
            let words = match notes.iter().filter(|(_, lacks_picture)| *lacks_picture).count() {
                0 => words,
                missing => format!("{words}, {missing} with no picture"),
            };
            match cx.app.missing_notes() {
                Some(missing) => cx.toasts.warn(format!("{words}. {missing}")),
                None => cx.toasts.show(words),
            }
        }));
        Self { cx, awaited }
    }
}

impl NoteSource for Sending {
    fn unsent(&self) -> Unsent {
        self.cx.editor.trigger(Each::Revision).track();
        self.cx.app.read_notes(Session::count_unsent).unwrap_or_default()
    }

    fn gather(&self, is_final: bool) -> LocalBoxFuture<'static, Option<Batch>> {
        let Self { cx, awaited } = *self;
        let batch = async move {
            // Another window may have changed them. What it has added was not counted on the button.
            let counted = cx.app.read_notes(Session::unsent_ids)?;
            cx.surface.read_other_pages().await;
            if is_final {
                cx.editor.update(Editor::stop_typing);
                cx.recorder.take_missing_pictures().await;
            }
            let hidden = cx.recorder.hidden_parts().await;
            let mut batch = cx.app.read_notes(|session| session.unsent_notes(&hidden))??;
            if is_final {
                batch.notes.retain(|it| !it.is_elsewhere() || counted.contains(&it.id));
                let lacks_picture = |it: &Note| it.number.is_some() && it.picture.is_none();
                awaited.set(batch.notes.iter().map(|it| (it.digest, lacks_picture(it))).collect());
            }
            Some(batch)
        };
        batch.boxed_local()
    }
}
