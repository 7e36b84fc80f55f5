//! The script that uses a page, which takes each step only when a test says so.

use inkgate_access::TabId;
use inkgate_hub::{Event, FrameId, PortId};
use inkgate_protocol::automation::{FromAutomation, ToAutomation};
use inkgate_protocol::fence::FenceStop;
use inkgate_protocol::{CallId, Frame};
use serde_json::{Value, json};

use super::World;

#[derive(Default)]
pub(crate) struct Script {
    port: Option<PortId>,
    /// The call whose step it has been told to take.
    pending: Option<CallId>,
    /// The target of each step that it was told to take, in any document.
    pub(crate) steps: Vec<String>,
    /// The parts that it was last told are rightly not on its page.
    pub(crate) absent: Vec<String>,
    /// Whether its page is held up, so that it answers nothing.
    pub(crate) is_blocked: bool,
}

impl Script {
    pub(super) fn disconnect(&mut self) -> Option<PortId> {
        self.pending = None;
        self.port.take()
    }

    pub(crate) fn is_connected(&self) -> bool {
        self.port.is_some()
    }
}

fn answer(port: PortId, call: CallId, body: &Value) -> Event {
    let message = FromAutomation::Answer { call, next_ref: 1 };
    Event::Automation(port, Frame { message, body: body.to_string() })
}

impl World {
    pub(super) fn script_on(&mut self, port: PortId) -> Option<&mut Script> {
        self.tabs.values_mut().map(|tab| &mut tab.script).find(|script| script.port == Some(port))
    }

    pub(super) fn connect_script(&mut self, tab: TabId) {
        if self.tabs.get(&tab).is_some_and(|tab| !tab.script.is_connected()) {
            let location = self.tab(tab).location.clone();
            let port = self.connect("automation", Some((tab, FrameId::TOP)), location);
            self.tab(tab).script.port = Some(port);
        }
    }

    pub(super) fn script_hears(&mut self, port: PortId, frame: Frame<ToAutomation>) {
        let Some(script) = self.script_on(port).filter(|it| !it.is_blocked) else { return };
        let call = match frame.message {
            ToAutomation::Ask { call, .. } => call,
            ToAutomation::Found { absent, .. } => return script.absent = absent,
            _ => return,
        };
        let question: Value = serde_json::from_str(&frame.body).unwrap();
        let named = |target: &Value| json!([{ "ref": target, "label": "button" }]);
        let reply = match question["type"].as_str().unwrap() {
            "prepare" => json!({ "type": "ready", "elements": named(&question["step"]["target"]) }),
            "pin" => {
                let pins = question["pins"].as_array().unwrap().iter();
                json!({ "type": "pinned", "steps": Value::from_iter(pins.map(|it| named(&it["targets"][0]))) })
            }
            "arrive" => json!({ "type": "arrived", "isNewPage": true, "isLeaving": false }),
            "finish" => json!({ "url": "", "title": "", "isNewPage": false, "errors": [] }),
            _ => {
                script.pending = Some(call);
                return script.steps.push(question["step"]["target"].as_str().unwrap().to_owned());
            }
        };
        self.events.push_back(answer(port, call, &reply));
    }

    pub(crate) fn script_says(&mut self, tab: TabId, message: FromAutomation, body: &Value) {
        let port = self.tab(tab).script.port.unwrap();
        self.send(Event::Automation(port, Frame { message, body: body.to_string() }));
    }

    /// Has the fence end the step in hand.
    pub(crate) fn fence_stops(&mut self, tab: TabId, why: FenceStop, body: &Value) {
        let call = self.tab(tab).script.pending.take().unwrap();
        self.script_says(tab, FromAutomation::Fenced { call, why }, body);
    }

    /// Has the page report the step in hand as taken, if it has one.
    pub(crate) fn finish_step(&mut self, tab: TabId) {
        let script = self.tabs.get_mut(&tab).map(|tab| &mut tab.script);
        if let Some((port, call)) = script.and_then(|it| it.port.zip(it.pending.take())) {
            self.send(answer(port, call, &json!({ "type": "performed", "isLeaving": false })));
        }
    }
}
