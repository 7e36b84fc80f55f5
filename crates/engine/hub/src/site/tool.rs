//! A site's own tools, as its frames list them.

use std::collections::BTreeSet;
use std::time::Duration;

use inkgate_access::{Origin, TabId, Time, ToolId};
use inkgate_protocol::page::PageToolDefinition;
use inkgate_protocol::popup::PageToolView;
use inkgate_protocol::{to_json, well_formed};
use serde_json::value::RawValue;
use sha2::{Digest, Sha256};

use super::PageFrame;
use crate::grants::Grants;
use crate::{FrameId, PortId};

/// What a frame may list. A tool past either limit is left out, and the others stay.
const MOST_TOOLS: usize = 500;
const LONGEST_DEFINITION: usize = 64 << 10;
/// How long a page may have its list waited for, with `waitForToolsUntil()`.
const PENDING_PATIENCE: Duration = Duration::from_secs(10);

pub(crate) struct PageTool {
    /// Stands for the frame's origin and the whole definition, so a changed tool is another tool.
    pub(crate) key: String,
    pub(crate) definition: PageToolDefinition,
}

/// A tool, and the frame that has it now.
#[derive(Clone, Copy)]
pub(crate) struct Offered<'a> {
    pub(crate) tab: TabId,
    pub(crate) frame: FrameId,
    pub(crate) port: PortId,
    pub(crate) origin: &'a Origin,
    /// Whether that is not the tab's origin.
    pub(crate) is_foreign: bool,
    pub(crate) tool: &'a PageTool,
}

impl PageTool {
    /// Reads each definition by itself, so that a bad one costs only itself.
    fn read_list(json: &str, origin: &Origin) -> Vec<Self> {
        let json = well_formed(json);
        let list: Vec<&RawValue> = serde_json::from_str(&json).unwrap_or_default();
        let mut names = BTreeSet::new();
        (list.into_iter().take(MOST_TOOLS).map(RawValue::get))
            .filter(|text| text.len() <= LONGEST_DEFINITION)
            .filter_map(|text| serde_json::from_str::<PageToolDefinition>(text).ok())
            .filter(|definition| names.insert(definition.name.clone()))
            .map(|definition| Self { key: key_of(origin, definition.clone()), definition })
            .collect()
    }
}

fn key_of(origin: &Origin, mut definition: PageToolDefinition) -> String {
    // It says nothing of what the tool does, and stored keys were made without it.
    definition.annotations.debugging = false;
    digest(&to_json(&(origin, definition)))
}

impl PageFrame {
    pub(super) fn set_tools(&mut self, json: &str, is_pending: bool, now: Time) {
        self.tools = PageTool::read_list(json, &self.origin);
        self.ready_by = is_pending.then(|| self.ready_by.unwrap_or(now + PENDING_PATIENCE));
    }
}

impl<'a> Offered<'a> {
    pub(crate) fn id(&self) -> ToolId<'a> {
        ToolId { key: &self.tool.key, is_foreign: self.is_foreign }
    }

    pub(crate) fn name(&self) -> &str {
        &self.tool.definition.name
    }

    pub(crate) fn view(&self) -> PageToolView {
        PageToolView {
            key: self.tool.key.clone(),
            name: self.name().to_owned(),
            description: self.tool.definition.description.clone(),
            origin: self.origin.to_string(),
            is_foreign: self.is_foreign,
            read_only: self.tool.definition.annotations.read_only_hint,
        }
    }
}

/// A hash that a site cannot make two texts share.
pub(crate) fn digest(text: &str) -> String {
    format!("{:x}", Sha256::digest(text))
}

impl<'a> Grants<'a> {
    /// Until when a tab's list of tools is waited for, at the request of one of its frames.
    pub(super) fn tools_pending_until(self, id: TabId) -> Option<Time> {
        let frames = self.tabs.get(id).filter(|tab| !tab.asleep)?.frames.values();
        let frames =
            frames.filter(|it| it.allows_tools != Some(false) && self.shares(id, &it.origin));
        frames.filter_map(|frame| frame.ready_by).max().filter(|due| *due > self.now)
    }

    /// The tools that a tab shares now, top frame first.
    pub(crate) fn offered(self, tab: TabId) -> impl Iterator<Item = Offered<'a>> {
        // Frames under a page that the extension cannot see may be any site's guests.
        let in_sight = self.tabs.get(tab).filter(|tab| !tab.is_out_of_sight());
        let frames = in_sight.into_iter().flat_map(|tab| &tab.frames);
        let frames = frames.filter(|(_, frame)| frame.allows_tools == Some(true));
        frames.filter(move |(_, frame)| self.shares(tab, &frame.origin)).flat_map(
            move |(id, frame)| {
                let (port, origin) = (frame.port, &frame.origin);
                let is_foreign = self.tabs.site(tab) != Some(origin);
                // Through one of Inkgate's own, a client would borrow the grant of "This page".
                (frame.tools.iter())
                    .filter(|tool| !frame.registered.contains(&tool.definition.name))
                    .map(move |tool| Offered { tab, frame: *id, port, origin, is_foreign, tool })
            },
        )
    }
}
