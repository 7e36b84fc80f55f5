//! A tab, as far as the hub knows it.

mod moves;
mod tabs;

use std::collections::BTreeMap;
use std::time::Duration;

use inkgate_access::{Origin, ProjectId, Time, one_line};
use serde::{Deserialize, Serialize};

pub(crate) use self::tabs::Tabs;
use crate::automation::{Absences, FenceQuestion, FenceState, ScriptLink};
use crate::board::TabBoard;
use crate::consent::{DraftForm, PromptWindow};
use crate::notes::NotesOffer;
use crate::site::PageFrame;
use crate::{FrameId, Location, PortId};

/// How long a page may take to connect and list its tools, after a load or a restart.
const PAGE_RETURN: Duration = Duration::from_secs(3);
const LONGEST_TITLE: usize = 200;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Tab {
    /// `None` on a page that the extension may not enter.
    pub(crate) location: Option<Location>,
    pub(crate) title: String,
    pub(crate) private: bool,
    pub(crate) asleep: bool,
    /// Changes with the origin, the document and the project, and never comes back.
    pub(crate) epoch: u64,
    /// The top document that last connected.
    document: Option<String>,
    /// The path that it began with.
    document_path: String,
    /// Whether the document before it began with another.
    #[serde(skip)]
    pub(crate) is_on_a_new_path: bool,
    pub(crate) board: Option<TabBoard>,
    pub(crate) window: PromptWindow,
    pub(crate) draft: Option<DraftForm>,
    #[serde(skip)]
    pub(crate) notes_offer: Option<NotesOffer>,
    /// The questions about fences that wait for their turn, oldest first.
    pub(crate) fence_questions: Vec<FenceQuestion>,
    pub(crate) absences: Absences,
    /// The frames whose content script is connected.
    #[serde(skip)]
    pub(crate) frames: BTreeMap<FrameId, PageFrame>,
    #[serde(skip)]
    pub(crate) script: ScriptLink,
    /// The script whose page has a dialog of its own open.
    #[serde(skip)]
    pub(crate) dialog: Option<PortId>,
    #[serde(skip)]
    pub(crate) fence: FenceState,
    /// Until then, a missing page tool may only be late.
    #[serde(skip)]
    pub(crate) tools_due: Option<Time>,
    /// Until then, the top document may only be reconnecting after a restart.
    #[serde(skip)]
    pub(crate) document_due: Option<Time>,
    /// The browser no longer shows the tab's address. Firefox hides it at a mere route change, so
    /// the tab has left only once its document has gone too.
    hidden: bool,
    /// Until then, a hidden address may only be on its way: Firefox shows none between two
    /// documents, even of one site.
    #[serde(skip)]
    pub(crate) address_due: Option<Time>,
}

impl Tab {
    pub(crate) fn origin(&self) -> Option<&Origin> {
        self.location.as_ref().map(|location| &location.origin)
    }

    pub(crate) fn project(&self) -> Option<&ProjectId> {
        self.board.as_ref()?.project.as_ref()
    }

    /// Whether nothing vouches any longer that it shows its site.
    pub(crate) fn is_out_of_sight(&self) -> bool {
        self.hidden && !self.is_connected()
    }

    /// Whether a script in its top document has a port.
    fn is_connected(&self) -> bool {
        self.frames.contains_key(&FrameId::TOP) || self.script.port().is_some()
    }

    pub(crate) fn has_dialog(&self) -> bool {
        self.dialog.is_some() && self.dialog == self.script.port()
    }

    pub(crate) fn set_title(&mut self, title: &str) {
        // A browser gives a page without a title its address for one, with any secret in that.
        let site = self.origin().and_then(|origin| Some(origin.0.split_once("//")?.1));
        let site = site.map(|site| site.trim_start_matches("www.")).filter(|it| !it.is_empty());
        let title = match title.split_once(['?', '#']) {
            Some((page, _)) if !page.contains(' ') && site.is_some_and(|it| page.contains(it)) => {
                page
            }
            _ => title,
        };
        self.title = one_line(title, LONGEST_TITLE);
    }

    /// Takes up a tab from an earlier hub, whose ports and unanswered effects went with it.
    pub(crate) fn restore(&mut self, now: Time) {
        self.await_tools(now);
        self.document_due = Some(now + PAGE_RETURN);
        if self.window == PromptWindow::Opening {
            self.window = PromptWindow::Closed;
        }
    }

    pub(crate) fn await_tools(&mut self, now: Time) {
        self.tools_due = Some(now + PAGE_RETURN);
    }
}
