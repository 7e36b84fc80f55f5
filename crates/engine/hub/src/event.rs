//! What the browser tells the hub.

use inkgate_access::{ClientId, Origin, TabId};
use inkgate_anchor::item_query;
use inkgate_protocol::automation::FromAutomation;
use inkgate_protocol::board::FromBoard;
use inkgate_protocol::client::FromHost;
use inkgate_protocol::page::{FromPage, StartMode};
use inkgate_protocol::popup::FromPopup;
use inkgate_protocol::{CallId, Frame};
use inkgate_store::JobResult;
use serde::{Deserialize, Serialize};

use crate::JobId;
use crate::site::digest;

/// Something that happened.
#[derive(Debug)]
pub enum Event {
    /// One of the extension's own parts opened a port.
    Connected {
        /// The port.
        port: PortId,
        /// The name that it was opened with.
        name: String,
        /// Who opened it.
        sender: Sender,
    },
    /// Another extension, with this id, opened a port for MCP.
    SidebarConnected(PortId, String),
    /// A port closed.
    Closed(PortId),
    /// A board sent this.
    Board(PortId, Frame<FromBoard>),
    /// A content script sent this.
    Page(PortId, Frame<FromPage>),
    /// The script that reads and uses a page sent this.
    Automation(PortId, Frame<FromAutomation>),
    /// A popup sent this.
    Popup(PortId, FromPopup),
    /// Another extension sent this JSON.
    Sidebar(PortId, String),
    /// The native host sent this.
    Host(Frame<FromHost>),
    /// The native host ended or could not start, with the browser's reason.
    HostClosed(Option<String>),
    /// A tab changed.
    TabUpdated(TabInfo),
    /// Answers [`Effect::DescribeTab`](crate::Effect::DescribeTab).
    TabDescribed(TabInfo),
    /// The person pressed the keyboard shortcut in a tab that a board can open on.
    Shortcut(TabInfo),
    /// A tab is gone.
    TabClosed(TabId),
    /// Answers [`Effect::FindFrontTab`](crate::Effect::FindFrontTab).
    FrontTab(Option<TabInfo>),
    /// Answers [`Effect::OpenPromptWindow`](crate::Effect::OpenPromptWindow).
    PromptWindowOpened {
        /// The tab that it is about.
        about: TabId,
        /// The window's own tab, unless it failed to open.
        window: Option<TabId>,
    },
    /// Answers [`Effect::OpenPage`](crate::Effect::OpenPage).
    PageOpened(ClientId, TabInfo),
    /// One of the browser's windows came to the front.
    Focused,
    /// The extension gained or lost access to some site.
    HostPermissionsChanged,
    /// Answers [`Effect::CheckSite`](crate::Effect::CheckSite): whether access to it is held.
    SiteChecked(Origin, bool),
    /// Answers [`Effect::Picture`](crate::Effect::Picture) with a PNG, or why there is none.
    Pictured(CallId, Result<Vec<u8>, String>),
    /// A job of the store ended, or failed in the browser's words.
    Done(JobId, Result<JobResult, String>),
    /// The hub before this one ended in a panic. It may have been hearing Stop, so all access ends.
    Failed,
    /// The browser has started, or the extension is newly installed: no board was cut off.
    Started,
    /// Answers [`Effect::FindStoppedBoards`](crate::Effect::FindStoppedBoards), once for each.
    StoppedBoard {
        /// Where it is.
        tab: TabInfo,
        /// How it showed.
        start_mode: StartMode,
        /// Whether it can pass its unstored work on to another board.
        hands_over: bool,
    },
    /// The browser has a newer release, and waits for the extension to reload.
    UpdateAvailable,
    /// Time has passed.
    Tick,
}

/// The background's number for a port.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PortId(pub u32);

/// The browser's number for a frame within its tab.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FrameId(pub i64);

impl FrameId {
    /// A tab's own document.
    pub const TOP: Self = Self(0);
}

/// The browser's own account of who opened a port.
#[derive(Clone, Debug)]
pub struct Sender {
    /// The address of its document.
    pub location: Location,
    /// Its tab. A toolbar popup has none.
    pub tab: Option<TabInfo>,
    /// Its frame.
    pub frame: FrameId,
    /// The browser's id for its document, which a reload changes.
    pub document: String,
}

/// A tab as the browser describes it.
#[derive(Clone, Debug)]
pub struct TabInfo {
    /// Its id.
    pub id: TabId,
    /// Its address, if the extension may enter that.
    pub location: Option<Location>,
    /// Its title, likewise.
    pub title: Option<String>,
    /// Whether its window is private.
    pub private: bool,
    /// Whether it can answer.
    pub status: TabStatus,
}

/// How far a tab is from running its page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TabStatus {
    /// On its way to a page.
    Loading,
    /// Showing one.
    Loaded,
    /// Frozen or discarded.
    Asleep,
}

/// A page's address.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    /// Its site.
    pub origin: Origin,
    /// Its path, query and fragment.
    pub route: String,
}

/// A longer id may be all that it takes to open a document, so only its digest is kept.
const LONGEST_ITEM: usize = 24;

impl Location {
    pub(crate) fn url(&self) -> String {
        format!("{}{}", self.origin, self.route)
    }

    pub(crate) fn path(&self) -> &str {
        self.route.split(['?', '#']).next().unwrap_or_default()
    }

    /// What a board is found by: the origin, the path, the item that the query names, and a fragment
    /// that is a route.
    pub(crate) fn address(&self) -> String {
        let item = match item_query(&self.route) {
            item if item.is_empty() => item,
            item if item.len() <= LONGEST_ITEM => format!("?{item}"),
            item => format!("?{}", &digest(&item)[..LONGEST_ITEM]),
        };
        let page = format!("{}{}{item}", self.origin, self.path());
        let fragment = self.route.split_once('#').map_or("", |(_, fragment)| fragment);
        match fragment.split(['?', '#']).next().unwrap_or_default() {
            "/" | "!/" => page,
            route if route.starts_with('/') || route.starts_with("!/") => format!("{page}#{route}"),
            _ => page,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_keeps_the_path_the_item_and_a_hash_route_but_nothing_else() {
        let address = |route: &str| {
            Location { origin: Origin("https://a.test".into()), route: route.into() }.address()
        };
        assert_eq!(address("/docs?token=1#usage"), "https://a.test/docs");
        assert_eq!(address("/app?x#/users/7?tab=2"), "https://a.test/app#/users/7");
        assert_eq!(address("/app#!/users"), "https://a.test/app#!/users");
        assert_eq!(address("/a?sku=x&sort=up&id=1"), "https://a.test/a?id=1&sku=x");
        assert!(!address("/open?id=1BxiMVs0XRA5nFMdKvBdBZjgmUUqptlbs").contains("1Bxi"));
        assert_eq!(address("/app#/"), address("/app"));
    }
}
