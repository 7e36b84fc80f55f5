//! Tests of the check before a result leaves. From outside the hub it never shows, since reconciling
//! has ended the call by then. It is there for the day that some handler forgets to reconcile.

use inkgate_access::{
    Choice, Ending, Identity, NewSelection, Origin, Permissions, Scope, ToolAccess,
};
use inkgate_protocol::page::{FromPage, RunOutcome};

use super::*;
use crate::{Browser, FrameId, Hub, Location, Sender, StoredState, TabInfo, TabStatus};

const TAB: TabId = TabId(1);
const PORT: PortId = PortId(1);
const CALL: CallId = CallId(1);

/// A hub with a call at `stage`, under a grant for a board and for the tool "key".
fn waiting(state: fn(GrantVersion) -> CallState) -> Hub {
    let (name, version, random_id) = (String::new(), String::new(), Box::new(SmolStr::default));
    let browser =
        Browser { name, version, own_origin: Origin("own".into()), parse_url: |_| None, random_id };
    let mut hub = Hub::new(browser, &StoredState::default(), Time(0));
    let (client, origin) = (ClientId("ai".into()), Origin("https://a.test".into()));
    let location = Location { origin: origin.clone(), route: "/".into() };
    let tab = TabInfo {
        id: TAB,
        location: Some(location.clone()),
        title: None,
        private: false,
        status: TabStatus::Loaded,
    };
    let sender = Sender { location, tab: Some(tab), frame: FrameId::TOP, document: String::new() };
    hub.connected(PORT, inkgate_protocol::page::PORT, sender);

    let access = &mut hub.session.access;
    access.admit(&client, Identity::page(), Time(0));
    let scope = Scope { tab: TAB, origin, project: Some(ProjectId("project".into())) };
    let permissions = Permissions { create: true, ..Permissions::default() };
    let mut choice = Choice { permissions, ..Choice::default() };
    choice.tools.set("key", Some(ToolAccess::Allow));
    let grant = access.allow(
        &client,
        scope,
        choice,
        NewSelection::default(),
        Time(0),
        GrantId("grant".into()),
    );
    let state = state(grant.and_then(GrantVersion::of).unwrap());
    let caller = Caller {
        client,
        reply_to: ReplyTo::Nobody,
        tool: "tool".into(),
        tab: None,
        steps: Vec::new(),
    };
    hub.calls.insert(CALL, Call { caller, state, deadline: Time(1) });
    hub
}

#[test]
fn a_boards_result_stays_once_its_permissions_have_ended() {
    for (closed, leaves) in [(TabId(2), true), (TAB, false)] {
        let mut hub = waiting(|granted| CallState::AtBoard { granted, port: PORT, stored: false });
        hub.session.access.end(Ending::ProjectClosed(closed));
        hub.gate().board_replied(PORT, CALL, "{}".into(), None);
        assert_eq!(hub.calls.get(CALL).is_none(), leaves);
    }
}

#[test]
fn a_page_tools_result_stays_once_its_grant_has_ended() {
    for (stopped, leaves) in [("another", true), ("grant", false)] {
        let mut hub = waiting(|_| CallState::Running {
            tab: TAB,
            key: "key".into(),
            is_foreign: false,
            port: PORT,
        });
        hub.session.access.end(Ending::Stop(&GrantId(stopped.into())));
        hub.hear_page(PORT, FromPage::Ran { call: CALL, outcome: RunOutcome::Returned }.into());
        assert_eq!(hub.calls.get(CALL).is_none(), leaves);
    }
}
