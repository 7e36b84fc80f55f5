//! The `tools` permissions policy. Every frame here lists its tool, whatever it is told.

use inkgate_access::{Origin, TabId, ToolAccess};
use inkgate_hub::FrameId;
use inkgate_protocol::Frame;
use inkgate_protocol::page::{ChildFrame, FromPage, PolicyFacts};
use serde_json::json;

use crate::world::{World, tool};

const TOP: &str = "https://a.test";
const OTHER: &str = "https://shop.b.test:8443";

fn facts(depth: u32, header: &str, child: Option<(&str, &str)>) -> PolicyFacts {
    let child = child.map(|(allow, source)| ChildFrame {
        token: (depth + 1).to_string(),
        allow: allow.to_owned(),
        source: Some(Origin(source.into())),
    });
    let (header, token, children) = (header.to_owned(), depth.to_string(), Vec::from_iter(child));
    PolicyFacts { header, token, depth, children, ..PolicyFacts::default() }
}

/// A tab of `TOP` with these frames, on shared sites. Frame N has the tool `toolN`.
fn tab_with(frames: &[(&str, PolicyFacts)]) -> (World, TabId) {
    let mut world = World::new();
    for site in [TOP, OTHER] {
        world.open_shared(&format!("{site}/"), &[]);
    }
    let tab = world.open(&format!("{TOP}/"));
    for (id, (origin, facts)) in (0..).zip(frames) {
        world.frame(tab, FrameId(id)).policy = Some(facts.clone());
        world.add_frame(tab, FrameId(id), origin, &[tool(&format!("tool{id}"))]);
    }
    (world, tab)
}

fn offered(world: &mut World, tab: TabId) -> Vec<String> {
    world.overview(tab).tab.unwrap().tools.into_iter().map(|tool| tool.name).collect()
}

/// Whether the last frame's tool is offered, which is also what that frame must have been told.
fn last_has_tools(frames: &[(&str, PolicyFacts)]) -> bool {
    let ((mut world, tab), last) = (tab_with(frames), frames.len() - 1);
    let is_offered = offered(&mut world, tab).contains(&format!("tool{last}"));
    assert_eq!(world.frame(tab, FrameId(last.try_into().unwrap())).allowed, Some(is_offered));
    is_offered
}

#[test]
fn a_document_s_header_says_whether_it_has_tools() {
    for (header, expected) in [
        ("", true),
        ("camera=(), devtools=()", true),
        ("tools=*", true),
        ("tools=self;report-to=here", true),
        (r#"tools=("https://b.test" self)"#, true),
        (r#"tools=("https://A.test:443/")"#, true),
        (r#"tools=("https:")"#, true),
        ("tools=()", false),
        ("camera=*,tools=();report-to=self", false),
        ("tools=*, tools=()", false),
        (r#"tools=("self")"#, false),
        (r#"tools=("https://a.test.evil" "http://a.test" "https://*.a.test")"#, false),
    ] {
        assert_eq!(last_has_tools(&[(TOP, facts(0, header, None))]), expected, "{header}");
    }
}

#[test]
fn a_frame_needs_its_parent_s_header_and_its_element_to_allow_it() {
    for (header, allow, source, origin, expected) in [
        ("", "", TOP, TOP, true),
        ("", "tools 'none'", TOP, TOP, false),
        ("tools=()", "tools *", TOP, TOP, false),
        ("", "", OTHER, OTHER, false),
        ("", "toolshed; camera *", OTHER, OTHER, false),
        ("", "camera; tools", OTHER, OTHER, true),
        ("", "tools 'src'", OTHER, OTHER, true),
        // The frame has gone to another site than its element names.
        ("", "tools", "https://c.test", OTHER, false),
        ("", "tools *", "https://c.test", OTHER, true),
        ("", "tools 'self'", OTHER, OTHER, false),
        ("", "tools https://*.b.test:*", OTHER, OTHER, true),
        ("", "tools https://*.b.test https://*hop.b.test:8443", OTHER, OTHER, false),
        ("tools=self", "tools", OTHER, OTHER, false),
        (r#"tools=(self "https://shop.b.test:8443")"#, "tools", OTHER, OTHER, true),
        (r#"tools=("https://shop.b.test:8443")"#, "tools", OTHER, OTHER, false),
    ] {
        let frames = [(TOP, facts(0, header, Some((allow, source)))), (origin, facts(1, "", None))];
        assert_eq!(last_has_tools(&frames), expected, "{header} and {allow}");
    }
}

#[test]
fn a_frame_cannot_give_its_child_what_it_lacks() {
    for (allow, expected) in [("tools", true), ("", false)] {
        let top = (TOP, facts(0, "", Some((allow, OTHER))));
        let middle = (OTHER, facts(1, "", Some(("tools *", OTHER))));
        assert_eq!(last_has_tools(&[top, middle, (OTHER, facts(2, "", None))]), expected);
    }
}

#[test]
fn only_a_frame_s_own_parent_can_vouch_for_it() {
    let mut top = facts(0, "", Some(("tools *", TOP)));
    top.children[0].token = "2".to_owned();
    let inner = PolicyFacts { is_parent_silent: true, ..facts(2, "", None) };
    assert!(!last_has_tools(&[(TOP, top), (TOP, facts(1, "tools=()", None)), (TOP, inner)]));
}

#[test]
fn a_sibling_of_the_parent_cannot_outvote_it() {
    let top = (TOP, facts(0, "", Some(("", TOP))));
    let middle = |header| (TOP, facts(1, header, Some(("", TOP))));
    let inner = (TOP, facts(2, "", None));
    assert!(!last_has_tools(&[top, middle(""), middle("tools=()"), inner]));
}

#[test]
fn a_browser_with_webmcp_has_the_last_word() {
    let refused = PolicyFacts { verdict: Some(false), ..facts(0, "tools=*", None) };
    assert!(!last_has_tools(&[(TOP, refused)]));
}

#[test]
fn a_frame_has_no_tools_until_its_parent_has_reported_it() {
    let (mut world, tab) = tab_with(&[(TOP, facts(0, "", None)), (TOP, facts(1, "", None))]);
    assert_eq!(offered(&mut world, tab), ["tool0"]);
    assert_eq!(world.frame(tab, FrameId(1)).allowed, None);
    let report = FromPage::Policy(facts(0, "", Some(("", TOP))).into());
    world.page_says(tab, FrameId::TOP, report, String::new());
    assert_eq!(offered(&mut world, tab), ["tool0", "tool1"]);
}

#[test]
fn a_granted_tool_does_not_run_in_a_document_that_forbids_tools() {
    let (mut world, tab) = tab_with(&[(TOP, facts(0, "", None))]);
    let client = world.start_client();
    world.allow_tools(client, tab, ToolAccess::Allow);
    world.reload(tab);
    world.frame(tab, FrameId::TOP).policy = Some(facts(0, "tools=()", None));
    world.set_tools(tab, FrameId::TOP, &[tool("tool0")]);
    for _ in ["before a restart", "and after"] {
        let call = world.call(client, "page_tool_call", &json!({ "name": "tool0" }));
        world.wait(std::time::Duration::from_secs(5));
        assert_eq!(world.outcome(call), "permission_denied");
        assert!(world.frame(tab, FrameId::TOP).runs.is_empty());
        world.restart();
    }
}

#[test]
fn a_report_cannot_pass_the_relay_as_another_message() {
    let read = |rest: &str| {
        let facts = json!(FromPage::Policy(facts(0, "", None).into())).to_string();
        Frame::<FromPage>::decode(format!("{}{rest}}}\n", facts.trim_end_matches('}')))
    };
    assert!(read("").is_ok());
    // JavaScript would read the last of the two.
    assert!(read(r#","type":"tools""#).is_err());
}
