//! Keeping up with the notes on the site's other pages, and telling of the replies there.

use std::collections::BTreeSet;

use gloo_events::EventListener;
use inkgate_consent::wording::count;
use sycamore::prelude::*;

use super::changes::on_each_change;
use super::notice::notice;
use super::surface::Surface;
use crate::editor::Each;
use crate::web_storage::WebStorage;

/// Where the tab keeps the serial of the last reply that the person has been told of.
const KEY: &str = "last reply";

impl Surface {
    /// They change while this board shows another of them, or the person is in another tab.
    pub(super) fn watch_other_pages(self) {
        let returned = create_signal(());
        let on_return = move || self.scope.run_in(|| returned.set(()));
        EventListener::new(&document(), "visibilitychange", move |_| on_return()).forget();
        let loads = create_selector(move || self.app.status.with(|status| status.loads));
        on_each_change((self.site, loads, returned), async move || {
            if loads.get_untracked() > 0 && !document().hidden() {
                self.read_other_pages().await;
            }
        });
    }

    /// Resolves once their notes are as they are stored.
    pub(crate) async fn read_other_pages(self) {
        if let Some(site) = self.site.get_clone_untracked().filter(|it| !it.is_private) {
            self.app.read_other_pages(&site.origin).await;
        }
    }
}

/// Says that notes on other pages have been answered, unless the list of notes shows that, and once each.
pub(crate) fn replies_elsewhere(
    surface: Surface,
    shows_list: Signal<bool>,
    open_list: impl Fn() + Copy + 'static,
) -> View {
    let told = create_signal(WebStorage::Tab.read::<u64>(KEY));
    let news = create_selector(move || {
        surface.editor.trigger(Each::Revision).track();
        let told = told.get();
        surface.app.read_notes(|session| {
            let replies: Vec<_> =
                session.replies_elsewhere().filter(|it| it.serial > told).collect();
            let last = replies.iter().max_by_key(|it| it.serial)?;
            let notes =
                count(replies.iter().map(|it| &it.id).collect::<BTreeSet<_>>().len(), "note");
            Some((last.serial, format!("New replies to {notes} on other pages.")))
        })?
    });
    let dismiss = move || {
        if let Some((serial, _)) = news.get_clone() {
            WebStorage::Tab.write(KEY, &serial);
            told.set(serial);
        }
    };
    let words = move || news.get_clone().map(|(_, words)| words).filter(|_| !shows_list.get());
    notice(words, open_list, dismiss)
}
