//! Opens each project in the view that it was left in.

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use inkgate_access::ProjectId;
use inkgate_editor::SavedView;
use inkgate_protocol::board::Storage;
use sycamore::prelude::*;

use crate::context::Context;
use crate::editor::Each;
use crate::web_storage::WebStorage;

/// `welcome.js` knows it too.
const KEY: &str = "views";
/// The views of this many projects are kept.
const MAX_VIEWS: usize = 200;
/// A view is written once it has kept still this long.
const PAUSE_MS: u32 = 300;

type Entry = (ProjectId, SavedView);

/// Over a web page the view is the page's.
pub(super) fn keep(cx: Context) {
    if cx.app.is_on_page() {
        return;
    }
    let unwritten = create_signal(None::<Entry>);
    let flush = move || cx.root_scope.run_in(|| unwritten.take().into_iter().for_each(write));
    EventListener::new(&window(), "pagehide", move |_| flush()).forget();

    let loads = create_selector(move || cx.app.status.with(|status| status.loads));
    create_effect(on(loads, move || {
        flush();
        cx.editor.update(|editor, board| {
            let saved = read().into_iter().find(|(id, _)| *id == board.identity().project);
            if let Some((_, view)) = saved {
                editor.restore_view(board, &view);
            }
        });
    }));

    let shown = cx.editor.watch(Each::Frame, |editor, board| {
        Some((board.identity().project.clone(), editor.saved_view(board)))
    });
    create_effect(on(shown, move || {
        if cx.app.status.with_untracked(|status| status.storage == Some(Storage::Stored)) {
            unwritten.set(shown.get_clone_untracked());
            let timer = Timeout::new(PAUSE_MS, flush);
            on_cleanup(move || drop(timer));
        }
    }));
}

/// The latest first.
fn read() -> Vec<Entry> {
    WebStorage::Profile.read(KEY)
}

fn write(entry: Entry) {
    let mut entries = read();
    entries.retain(|(project, _)| *project != entry.0);
    entries.insert(0, entry);
    entries.truncate(MAX_VIEWS);
    WebStorage::Profile.write(KEY, &entries);
}
