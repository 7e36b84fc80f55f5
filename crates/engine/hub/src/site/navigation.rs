//! The result of a page's tool that navigates. It waits for the page that the tool opened, and
//! adds that page's address and JSON-LD, which is where such a tool gives its answer.

use std::time::Duration;

use inkgate_access::{Origin, TabId, ToolId};
use inkgate_protocol::{CallId, ErrorCode, ToolError, to_json, well_formed};
use serde::Serialize;
use serde_json::value::RawValue;

use super::calls::json_or_text;
use crate::calls::Gate;
use crate::calls::{Call, CallState};
use crate::link::Peer;
use crate::{Effect, FrameId, PortId};

/// After this the result leaves without its destination: the answer may have been a download.
const DESTINATION_PATIENCE: Duration = Duration::from_secs(10);

/// A run that has ended, and whose frame is on its way to another page.
pub(crate) struct Navigation {
    tab: TabId,
    frame: FrameId,
    /// The tool's own. Only a destination on this origin is read.
    origin: Origin,
    key: String,
    is_foreign: bool,
    /// The tool's value, as JSON.
    pub(crate) result: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Destination {
    url: String,
    json_ld: Vec<Box<RawValue>>,
}

impl Destination {
    /// `scripts` is a JSON array of each script's text. One that is no JSON costs only itself.
    fn read(origin: &Origin, route: &str, scripts: &str) -> Option<Self> {
        let scripts: Vec<String> = serde_json::from_str(&well_formed(scripts)).unwrap_or_default();
        let blocks = scripts.iter().filter_map(|it| serde_json::from_str(&well_formed(it)).ok());
        // Anything else would continue the origin's host or port.
        let url = route.starts_with('/').then(|| format!("{origin}{route}"))?;
        Some(Self { url, json_ld: blocks.collect() })
    }
}

impl Navigation {
    fn envelope(&self, destination: Option<&Destination>) -> String {
        let fields = destination.map(to_json);
        let rest = fields.map_or("}".to_owned(), |fields| fields.replacen('{', ",", 1));
        [r#"{"ok":true,"result":"#, &self.result, r#","navigated":true"#, &rest].concat()
    }
}

impl Gate<'_> {
    /// Holds the result of a running call, and asks its frame where it has gone.
    pub(super) fn await_destination(&mut self, id: CallId, from: PortId, text: &str) {
        let Some(&Peer::Page(tab, frame)) = self.peers.get(&from) else { return };
        // This run has taken the frame from wherever an earlier one was going.
        self.end_navigations(|it| (it.tab, it.frame) == (tab, frame), None);
        let origin = self.tabs.get(tab).and_then(|it| Some(it.frames.get(&frame)?.origin.clone()));
        let (Some(origin), Some(call)) = (origin, self.calls.get_mut(id)) else { return };
        let &CallState::Running { ref key, is_foreign, .. } = &call.state else { return };
        let result = json_or_text(if text.is_empty() { "null" } else { text }).into_owned();
        let navigation = Navigation { tab, frame, origin, key: key.clone(), is_foreign, result };
        call.state = CallState::Navigating(navigation);
        call.deadline = self.now + DESTINATION_PATIENCE;
        self.ask_for_destination(tab, frame);
    }

    /// Asks the document that a frame has now, if a call waits for it. One that is being left
    /// does not answer, so each new one is asked.
    pub(super) fn ask_for_destination(&mut self, tab: TabId, id: FrameId) {
        let Some(frame) = self.tabs.get(tab).and_then(|tab| tab.frames.get(&id)) else { return };
        let origin = frame.origin.clone();
        self.end_navigations(|it| (it.tab, it.frame) == (tab, id) && it.origin != origin, None);
        let mut waiting = self.calls.values().filter_map(navigation_of);
        if waiting.any(|it| (it.tab, it.frame) == (tab, id)) {
            self.outbox.push(Effect::InjectDestination(tab, id));
        }
    }

    pub(super) fn destination_reported(
        &mut self,
        tab: TabId,
        id: FrameId,
        route: Option<&str>,
        scripts: &str,
    ) {
        let Some(frame) = self.tabs.get(tab).and_then(|tab| tab.frames.get(&id)) else { return };
        let origin = frame.origin.clone();
        let may_be_read = frame.allows_tools == Some(true) && self.grants().shares(tab, &origin);
        let route = route.filter(|_| may_be_read);
        let destination = route.and_then(|route| Destination::read(&origin, route, scripts));
        let is_meant = |it: &Navigation| (it.tab, it.frame, &it.origin) == (tab, id, &origin);
        self.end_navigations(is_meant, destination.as_ref());
    }

    /// A tab that leaves its site ends the grants there, so the results that wait leave first.
    pub(crate) fn end_navigations_in(&mut self, tab: TabId) {
        self.end_navigations(|navigation| navigation.tab == tab, None);
    }

    fn end_navigations(
        &mut self,
        is_meant: impl Fn(&Navigation) -> bool,
        destination: Option<&Destination>,
    ) {
        for (_, call) in self.calls.take(|call| navigation_of(call).is_some_and(&is_meant)) {
            let Some(navigation) = navigation_of(&call) else { continue };
            let refusal = self.refusal_of(&call, navigation);
            self.answer(&call.caller, refusal.unwrap_or_else(|| navigation.envelope(destination)));
        }
    }

    /// The envelope that ends a navigating call, unless it may wait on.
    pub(crate) fn last_word_of_navigation(
        &self,
        call: &Call,
        navigation: &Navigation,
    ) -> Option<String> {
        let is_late = call.deadline <= self.now;
        self.refusal_of(call, navigation).or_else(|| is_late.then(|| navigation.envelope(None)))
    }

    /// The check before a result leaves.
    fn refusal_of(&self, call: &Call, navigation: &Navigation) -> Option<String> {
        let message = "Access ended after the page's tool had run, while the page that it opened \
             was loading. Check the page before you call it again.";
        let tool = ToolId { key: &navigation.key, is_foreign: navigation.is_foreign };
        (!self.holds_tool(call, navigation.tab, tool))
            .then(|| ToolError::new(ErrorCode::OutcomeUnknown, message).envelope())
    }
}

fn navigation_of(call: &Call) -> Option<&Navigation> {
    match &call.state {
        CallState::Navigating(navigation) => Some(navigation),
        _ => None,
    }
}
