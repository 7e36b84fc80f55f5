//! Hands each frame of a shared site its own `Permissions-Policy` header. No script in a page can
//! read that. The content script keeps it while the background sleeps, and reports it to the hub.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::time::Duration;

use futures::channel::oneshot;
use futures::future::select;
use gloo_timers::future::TimeoutFuture;
use inkgate_access::{TabId, Time};
use inkgate_webext::now;
use inkgate_webext::tabs::Tab;
use serde::Deserialize;

/// Firefox reports a response when it is idle, which can be after the frame has asked.
const PATIENCE_MS: u32 = 1_000;
const KEPT: Duration = Duration::from_secs(30);

/// The response that a frame's document came in.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Response {
    tab_id: TabId,
    frame_id: i64,
    url: String,
    #[serde(default)]
    response_headers: Vec<Header>,
}

#[derive(Deserialize)]
struct Header {
    name: String,
    value: Option<String>,
}

/// The frame that asks, as the browser describes it.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Asker {
    tab: Tab,
    frame_id: i64,
    url: String,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Document(TabId, i64, String);

impl Document {
    fn new(tab: TabId, frame: i64, url: &str) -> Self {
        Self(tab, frame, url.split_once('#').map_or(url, |(address, _)| address).to_owned())
    }
}

/// Where a frame's response and its question meet, whichever comes first.
#[derive(Default)]
pub(crate) struct Policies {
    seen: RefCell<BTreeMap<Document, (Time, String)>>,
    awaited: RefCell<BTreeMap<Document, oneshot::Sender<()>>>,
}

impl Policies {
    pub(crate) fn note(&self, Response { tab_id, frame_id, url, response_headers }: Response) {
        let is_policy = |header: &Header| header.name.eq_ignore_ascii_case("permissions-policy");
        let lines = response_headers.into_iter().filter(is_policy).filter_map(|it| it.value);
        let (document, now) = (Document::new(tab_id, frame_id, &url), now());
        self.awaited.borrow_mut().remove(&document).map(|asker| asker.send(()));
        let mut seen = self.seen.borrow_mut();
        seen.retain(|_, (at, _)| now < *at + KEPT);
        seen.insert(document, (now, lines.collect::<Vec<_>>().join(",")));
    }

    /// The header of a frame's document. Empty if it had none, or the response was not seen.
    pub(crate) async fn of(&self, Asker { tab, frame_id, url }: Asker, is_loading: bool) -> String {
        let document = Document::new(tab.id, frame_id, &url);
        if is_loading && !self.seen.borrow().contains_key(&document) {
            let (sender, arrival) = oneshot::channel();
            self.awaited.borrow_mut().insert(document.clone(), sender);
            select(arrival, TimeoutFuture::new(PATIENCE_MS)).await;
            self.awaited.borrow_mut().retain(|_, asker| !asker.is_canceled());
        }
        self.seen.borrow().get(&document).map(|(_, header)| header.clone()).unwrap_or_default()
    }
}
