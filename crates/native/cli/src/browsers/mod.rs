//! The running browsers, as a local client sees them: found as they start, forgotten as they end.

mod connection;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use inkgate_protocol::Frame;
use inkgate_protocol::client::{FromClient, Holdings, ToClient};
use tokio::sync::watch;
use tokio::time::{Instant, sleep, timeout};

pub(crate) use connection::Connection;

use crate::socket;

/// How often to look for a browser while nothing waits for one, and while something does.
const IDLE_SCAN: Duration = Duration::from_secs(1);
const EAGER_SCAN: Duration = Duration::from_millis(25);
/// How long a call waits for a browser that has not answered its greeting yet.
const GREETING_TIME: Duration = Duration::from_secs(5);
/// How long a call waits for a browser whose link dropped. Its worker may only be restarting.
const RETURN_TIME: Duration = Duration::from_secs(8);

/// A browser that has answered the greeting.
#[derive(Clone)]
pub(crate) struct Browser {
    pub(crate) connection: Arc<Connection>,
    pub(crate) identity: Identity,
    pub(crate) holdings: Arc<Holdings>,
    /// Whether it ever granted a board, and so is the one that can say why there is none now.
    pub(crate) has_granted: bool,
}

/// What a browser says of itself.
#[derive(Clone, Default)]
pub(crate) struct Identity {
    pub(crate) name: String,
    pub(crate) extension_version: String,
}

enum Slot {
    Greeted(Instant),
    Ready(Browser),
}

/// What is known of the browsers at one moment.
#[derive(Default)]
pub(crate) struct Known {
    slots: BTreeMap<PathBuf, Slot>,
    /// The browser whose link dropped last, until another link has come.
    lost: Option<(Browser, Instant)>,
}

impl Known {
    pub(crate) fn ready(&self) -> impl Iterator<Item = &Browser> {
        self.slots.values().filter_map(|slot| match slot {
            Slot::Ready(browser) => Some(browser),
            Slot::Greeted(_) => None,
        })
    }

    /// Whether a host is running whose extension has not answered.
    pub(crate) fn has_silent_host(&self) -> bool {
        self.ready().count() < self.slots.len()
    }

    fn expects_more(&self) -> bool {
        let is_fresh =
            |slot: &Slot| matches!(slot, Slot::Greeted(at) if at.elapsed() < GREETING_TIME);
        // Going on without a browser that held grants could send a call to the wrong board.
        let is_missed = |(browser, at): &(Browser, Instant)| {
            let held_nothing =
                browser.holdings.canvases.is_empty() && browser.holdings.tabs.is_empty();
            at.elapsed() < RETURN_TIME && !(held_nothing && self.ready().next().is_some())
        };
        self.slots.values().any(is_fresh) || self.lost.as_ref().is_some_and(is_missed)
    }
}

/// Keeps a connection to every browser.
pub(crate) struct Browsers {
    sockets: PathBuf,
    greeting: FromClient,
    known: watch::Sender<Known>,
}

impl Browsers {
    /// Starts to look for browsers, and opens each connection with `greeting`.
    pub(crate) fn start(sockets: PathBuf, greeting: FromClient) -> Arc<Self> {
        let browsers = Arc::new(Self { sockets, greeting, known: watch::Sender::default() });
        browsers.scan();
        let scanner = Arc::clone(&browsers);
        tokio::spawn(async move {
            loop {
                let expects_more = scanner.known.borrow().expects_more();
                sleep(if expects_more { 4 * EAGER_SCAN } else { IDLE_SCAN }).await;
                scanner.scan();
            }
        });
        browsers
    }

    /// Follows what is known.
    pub(crate) fn watch(&self) -> watch::Receiver<Known> {
        self.known.subscribe()
    }

    /// The browsers, once each that is starting or restarting has had its time to answer.
    pub(crate) async fn settled(self: &Arc<Self>) -> Vec<Browser> {
        self.settled_or(|_| false).await
    }

    /// Like [`Self::settled`], but waits for no other once the `wanted` browser is there.
    pub(crate) async fn settled_or(
        self: &Arc<Self>,
        wanted: impl Fn(&Browser) -> bool,
    ) -> Vec<Browser> {
        let must_wait = |known: &Known| known.expects_more() && !known.ready().any(&wanted);
        let mut known = self.watch();
        if known.borrow().ready().next().is_none() {
            self.scan();
        }
        while must_wait(&known.borrow_and_update()) {
            if timeout(EAGER_SCAN, known.changed()).await.is_err() {
                self.scan();
            }
        }
        known.borrow().ready().cloned().collect()
    }

    /// Connects to each host that has appeared.
    pub(crate) fn scan(self: &Arc<Self>) {
        for entry in socket::entries(&self.sockets) {
            if !self.known.borrow().slots.contains_key(&entry) {
                self.fill(&entry, Slot::Greeted(Instant::now()));
                tokio::spawn(Arc::clone(self).attend(entry));
            }
        }
    }

    async fn attend(self: Arc<Self>, entry: PathBuf) {
        if let Ok((mut reader, writer)) = socket::connect(&entry).await {
            let connection = Connection::new(writer);
            connection.send(&self.greeting.clone().into());
            let (mut identity, mut has_granted) = (Identity::default(), false);
            while let Some(Frame { message, body }) = reader.next().await {
                match message {
                    ToClient::Welcome { browser, version } => {
                        identity = Identity { name: browser, extension_version: version };
                    }
                    ToClient::Holdings(holdings) => {
                        has_granted |= !holdings.canvases.is_empty();
                        let (connection, identity) = (Arc::clone(&connection), identity.clone());
                        let browser = Browser {
                            connection,
                            identity,
                            holdings: holdings.into(),
                            has_granted,
                        };
                        self.fill(&entry, Slot::Ready(browser));
                    }
                    ToClient::Reply { call } => connection.answer(call, body),
                    ToClient::ViewClosed => connection.view_closed.notify_one(),
                }
            }
            connection.close();
        }
        self.known.send_modify(|known| {
            if let Some(Slot::Ready(browser)) = known.slots.remove(&entry) {
                known.lost = Some((browser, Instant::now()));
            }
        });
    }

    fn fill(&self, entry: &Path, slot: Slot) {
        self.known.send_modify(|known| {
            if let Some(Slot::Greeted(_)) = known.slots.insert(entry.to_owned(), slot) {
                known.lost = None;
            }
        });
    }
}

/// The browser that the person used last.
pub(crate) fn in_front<'a>(browsers: impl IntoIterator<Item = &'a Browser>) -> Option<&'a Browser> {
    browsers.into_iter().max_by_key(|browser| browser.holdings.focused_at)
}
