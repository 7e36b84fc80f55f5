//! What the hub asks of the browser.

use std::collections::BTreeSet;

use inkgate_access::{ClientId, Origin, TabId};
use inkgate_automation::PictureWork;
use inkgate_protocol::automation::ToAutomation;
use inkgate_protocol::board::ToBoard;
use inkgate_protocol::client::ToHost;
use inkgate_protocol::page::ToPage;
use inkgate_protocol::popup::Overview;
use inkgate_protocol::{CallId, Frame};
use inkgate_store::Job;

use crate::{FrameId, JobId, PortId, Slot};

/// Something to do. Effects are started in the order that they come in.
#[derive(Debug)]
pub enum Effect {
    /// Send this to a board.
    Board(PortId, Frame<ToBoard>),
    /// Send this to a content script.
    Page(PortId, Frame<ToPage>),
    /// Send this to the script that reads and uses a page.
    Automation(PortId, Frame<ToAutomation>),
    /// Send this to a popup.
    Popup(PortId, Box<Overview>),
    /// Send this JSON to another extension.
    Sidebar(PortId, String),
    /// Send this to the native host.
    Host(Frame<ToHost>),
    /// Close a port.
    Close(PortId),
    /// Start the native host.
    ConnectHost,
    /// Use the store. A job sees all that the jobs before it wrote.
    Store(JobId, Job),
    /// Keep JSON for the next [`StoredState`](crate::StoredState). It ends like a job of the store.
    Keep(JobId, Slot, String),
    /// Look a tab up.
    DescribeTab(TabId),
    /// Look up the tab that the person is using.
    FindFrontTab,
    /// Bring a tab and its window to the front.
    Raise(TabId),
    /// Open this address of the extension's in a new tab, in front.
    OpenTab(String),
    /// Open this web page in a new tab, in front, for a client's request.
    OpenPage(ClientId, String),
    /// Open this address of the extension's behind the tab in front, and never in a private window.
    ReopenTab(String),
    /// Look in the pages that the extension may enter for boards that have outlived it.
    FindStoppedBoards,
    /// Reload the extension, which installs the update that waits.
    ReloadExtension,
    /// Open the permission popup for this tab in a window of its own.
    OpenPromptWindow(TabId),
    /// Close a tab.
    CloseTab(TabId),
    /// Run the scripts that put a board on a page.
    InjectBoard(TabId),
    /// Run the scripts that read and use a page.
    InjectAutomation(TabId),
    /// Take a picture of a tab, and send it to its board as the answer with this id.
    Capture(TabId, PortId, CallId),
    /// The same, cropped and masked as the JSON of a [`PictureLayout`](inkgate_automation::PictureLayout) says.
    CapturePart(TabId, PortId, CallId, String),
    /// Run the script that traces an element to its source, and then answer the board with this id.
    InjectTracer(TabId, PortId, CallId),
    /// Work on the picture of a tab that the run with this id is making.
    Picture(TabId, CallId, PictureWork),
    /// Find out whether the extension has access to a site.
    CheckSite(Origin),
    /// From now on, run the scripts that find a page's tools on exactly these sites.
    RegisterSites(BTreeSet<Origin>),
    /// Run those scripts in the tabs that already show a site.
    InjectSite(Origin),
    /// Run the script that makes tools of a page's forms.
    InjectForms(TabId, FrameId),
    /// Run the script that reports where a page's tool has navigated to.
    InjectDestination(TabId, FrameId),
    /// Give up access to a site.
    ReleaseSite(Origin),
    /// Show this on the toolbar button.
    Badge(Badge),
    /// Whether the browser should wake the background now and then, should it stop.
    KeepWatch(bool),
}

/// What the toolbar button shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Badge {
    /// No client has any access.
    Idle,
    /// A question waits for the person.
    Asking,
    /// This many grants are live.
    Live(usize),
    /// Both.
    LiveAndAsking(usize),
}
