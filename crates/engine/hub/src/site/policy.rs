//! The `tools` permissions policy, which a browser without WebMCP ignores. A frame's tools count
//! only once its policy is known to allow them.

use inkgate_access::Origin;
use inkgate_protocol::page::{ChildFrame, PolicyFacts, ToPage};

use super::PageFrame;
use crate::outbox::Outbox;
use crate::tab::Tab;
use crate::{Effect, FrameId};

const FEATURE: &str = "tools";

/// Works out the policy of each of a tab's frames anew, and tells those for which it changed.
pub(super) fn apply(tab: &mut Tab, outbox: &mut Outbox) {
    let verdicts: Vec<_> = tab.frames.keys().map(|frame| allows_tools(tab, *frame)).collect();
    for (frame, verdict) in tab.frames.values_mut().zip(verdicts) {
        if let Some(allowed) = verdict.filter(|allowed| frame.allows_tools != Some(*allowed)) {
            frame.allows_tools = Some(allowed);
            outbox.push(Effect::Page(frame.port, ToPage::Policy { allowed }.into()));
        }
    }
}

/// `None` until the frame and all its ancestors have reported.
fn allows_tools(tab: &Tab, id: FrameId) -> Option<bool> {
    let frame = tab.frames.get(&id)?;
    let facts = frame.policy.as_ref()?;
    if facts.verdict.is_some() {
        return facts.verdict;
    }
    if !header_allows(&facts.header, &frame.origin, &frame.origin) {
        return Some(false);
    }
    if id == FrameId::TOP {
        return Some(true);
    }
    let mut verdict = facts.is_parent_silent.then_some(false);
    for (parent_id, parent, child) in parents_of(tab, facts) {
        let is_delegated =
            header_allows(&parent.policy.as_ref()?.header, &parent.origin, &frame.origin)
                && attribute_allows(child, &parent.origin, &frame.origin);
        if !is_delegated || !allows_tools(tab, parent_id)? {
            return Some(false);
        }
        verdict = Some(true);
    }
    verdict
}

/// The frames that claim a frame as their child. A page may see its child's token and pass it on,
/// so only frames at the parent's depth count, and all of them must agree.
fn parents_of<'a>(
    tab: &'a Tab,
    facts: &PolicyFacts,
) -> impl Iterator<Item = (FrameId, &'a PageFrame, &'a ChildFrame)> {
    tab.frames.iter().filter_map(|(id, frame)| {
        let policy = frame.policy.as_ref()?;
        let child = policy.children.iter().find(|child| child.token == facts.token)?;
        (facts.depth.checked_sub(1) == Some(policy.depth)).then_some((*id, frame, child))
    })
}

/// Whether the `Permissions-Policy` header of a document at `own` lets `site` have tools.
fn header_allows(header: &str, own: &Origin, site: &Origin) -> bool {
    let mut members = header.rsplit(',').filter_map(|member| member.trim().split_once('='));
    let Some((_, value)) = members.find(|(name, _)| *name == FEATURE) else {
        return true;
    };
    let list = value.strip_prefix('(').map_or(value, |it| it.split(')').next().unwrap_or(it));
    let mut entries = list.split_whitespace().filter_map(|entry| entry.split(';').next());
    entries.any(|entry| match entry {
        "*" => true,
        "self" => site == own,
        _ => entry.starts_with('"') && matches(entry.trim_matches('"'), site),
    })
}

/// Whether the `allow` attribute of a frame in a document at `parent` lets `site` have tools.
fn attribute_allows(child: &ChildFrame, parent: &Origin, site: &Origin) -> bool {
    let directive = child.allow.split(';').find_map(|directive| {
        let mut words = directive.split_whitespace();
        (words.next() == Some(FEATURE)).then(|| words.collect::<Vec<_>>())
    });
    let Some(entries) = directive else { return site == parent };
    let is_source = child.source.as_ref().unwrap_or(parent) == site;
    (entries.is_empty() && is_source)
        || entries.iter().any(|entry| match entry.to_ascii_lowercase().as_str() {
            "*" => true,
            "'self'" => site == parent,
            "'src'" => is_source,
            pattern => matches(pattern, site),
        })
}

/// Whether `site` fits an allowlist's entry, such as `https://*.example.com:*` or `https:`.
fn matches(pattern: &str, site: &Origin) -> bool {
    let pattern = pattern.to_ascii_lowercase();
    let Some((scheme, host, port)) = parts(&site.0) else { return false };
    if pattern.strip_suffix(':') == Some(scheme) {
        return true;
    }
    parts(&pattern).is_some_and(|(wanted_scheme, hosts, ports)| {
        let is_subdomain = |domain: &str| domain.starts_with('.') && host.ends_with(domain);
        wanted_scheme == scheme
            && (hosts == host || hosts == "*" || hosts.strip_prefix('*').is_some_and(is_subdomain))
            && (ports == port || ports == "*")
    })
}

/// The scheme, host and port of an address.
fn parts(address: &str) -> Option<(&str, &str, &str)> {
    let (scheme, rest) = address.split_once("://")?;
    let site = rest.split('/').next()?;
    let usual_port = if scheme == "https" { "443" } else { "80" };
    let with_port = site.rsplit_once(':').filter(|_| !site.ends_with(']'));
    let (host, port) = with_port.unwrap_or((site, usual_port));
    Some((scheme, host, port))
}
