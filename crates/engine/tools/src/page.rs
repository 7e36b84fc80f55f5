//! The elements of the web page that a batch anchors to, and those that marks follow.

use std::collections::BTreeSet;

use inkgate_anchor::Element;
use inkgate_board::{Elements, MarkedElements};
use inkgate_protocol::board::PageRequest;
use inkgate_protocol::{ErrorCode, ToolError, ToolResult};
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::{Context, ToolState};

/// Each takes a search of the page, on the page's own thread.
const MOST_SELECTORS: usize = 1_000;

/// Goes on with the elements that `operations` anchor to. Most batches name none, and do not wait.
pub(crate) fn with_elements(
    context: Context<'_>,
    selectors: Vec<String>,
    then: impl FnOnce(Context<'_>, Elements) -> ToolResult<ToolState> + 'static,
) -> ToolResult<ToolState> {
    // Without the permission each anchor is refused in its turn, with its path.
    if selectors.is_empty() || context.board.check_page_read("An anchor").is_err() {
        return then(context, Elements::new());
    }
    if selectors.len() > MOST_SELECTORS {
        let message = format!("A batch anchors to at most {MOST_SELECTORS} elements. Split it.");
        return Err(ToolError::new(ErrorCode::LimitExceeded, message));
    }
    let question = PageRequest::Find { selectors: selectors.clone() };
    ToolState::ask(context, "An anchor", question, |context, report| {
        let found = selectors.into_iter().enumerate().map(|(index, selector)| {
            let group = report.as_ref().map(|it| it.groups.get(index)).map_err(Clone::clone);
            (selector, group.and_then(only))
        });
        then(context, found.collect())
    })
}

/// Goes on with those of `nodes` that are inside the fence. If the page cannot say, none is.
pub(crate) fn with_marked_elements(
    context: Context<'_>,
    nodes: Vec<u32>,
    then: impl FnOnce(Context<'_>, &MarkedElements) -> ToolResult<ToolState> + 'static,
) -> ToolResult<ToolState> {
    if nodes.is_empty() {
        return then(context, &MarkedElements::new());
    }
    let question = PageRequest::Marked { nodes: nodes.clone() };
    ToolState::ask(context, "A mark's element", question, |context, report| {
        let found = nodes.into_iter().zip(report.into_iter().flat_map(|report| report.groups));
        then(context, &found.filter_map(|(node, mut group)| Some((node, group.pop()?))).collect())
    })
}

fn only(matches: Option<&Vec<Element>>) -> ToolResult<Element> {
    let count = match matches.map(Vec::as_slice) {
        Some([element]) => return Ok(element.clone()),
        Some([_, _, ..]) => "several elements",
        _ => "no visible element",
    };
    let message = format!("The selector matches {count}. Use one from page_outline.");
    Err(ToolError::new(ErrorCode::InvalidInput, message))
}

/// The selectors of the anchors in a batch's operations.
pub(crate) fn selectors(operations: &[Box<RawValue>]) -> Vec<String> {
    #[derive(Deserialize)]
    struct Operation {
        object: Option<Anchored>,
        changes: Option<Anchored>,
    }
    #[derive(Deserialize)]
    struct Anchored {
        anchor: Option<Selected>,
    }
    #[derive(Deserialize)]
    struct Selected {
        selector: String,
    }
    let anchoring = operations.iter().map(|it| it.get()).filter(|json| json.contains("anchor"));
    let anchors = anchoring
        .filter_map(|json| serde_json::from_str::<Operation>(json).ok())
        .filter_map(|operation| operation.object.or(operation.changes)?.anchor);
    anchors.map(|anchor| anchor.selector).collect::<BTreeSet<_>>().into_iter().collect()
}
