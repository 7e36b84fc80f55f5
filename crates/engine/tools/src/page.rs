//! The elements of the web page that a batch anchors to, and those that marks follow.

use std::collections::BTreeSet;

use inkgate_anchor::Element;
use inkgate_board::{Elements, MarkedElements};
use inkgate_document::limits;
use inkgate_protocol::board::{AnchorTarget, PageRequest};
use inkgate_protocol::{ErrorCode, ToolError, ToolResult};
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::{Context, ToolState};

/// Each takes a search of the page, on the page's own thread.
const MOST_SELECTORS: usize = 1_000;

/// Goes on with the elements that `operations` anchor to. Most batches name none, and do not wait.
pub(crate) fn with_elements(
    context: Context<'_>,
    targets: Vec<AnchorTarget>,
    then: impl FnOnce(Context<'_>, Elements) -> ToolResult<ToolState> + 'static,
) -> ToolResult<ToolState> {
    // Without the permission each anchor is refused in its turn, with its path.
    if targets.is_empty() || context.board.check_page_read("An anchor").is_err() {
        return then(context, Elements::new());
    }
    if targets.len() > MOST_SELECTORS {
        let message = format!("A batch anchors to at most {MOST_SELECTORS} elements. Split it.");
        return Err(ToolError::new(ErrorCode::LimitExceeded, message));
    }
    let question = PageRequest::Find { targets: targets.clone() };
    ToolState::ask(context, "An anchor", question, |context, report| {
        let found = targets.into_iter().enumerate().map(|(index, target)| {
            let group = report.as_ref().map(|it| it.groups.get(index)).map_err(Clone::clone);
            let element = group.and_then(|group| only(&target, group.map_or(&[], Vec::as_slice)));
            (target, element)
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

fn only(target: &AnchorTarget, matches: &[Element]) -> ToolResult<Element> {
    let is_narrowed = !target.selector.is_empty();
    let message = match (&target.quote, matches) {
        (None, [element]) => return Ok(Element { excerpt: None, ..element.clone() }),
        (Some(_), [element]) if element.quoted_lines().is_some() => return Ok(element.clone()),
        (None, [_, _, ..]) => {
            "The selector matches several elements. Use one from page_outline.".to_owned()
        }
        (Some(quote), [_, _, ..]) => format!(
            "The quote \"{quote:.80}\" is ambiguous: it occurs more than once. Quote more of the \
             words around it, or give {} selector or ref for the element that it is in.",
            if is_narrowed { "a narrower" } else { "the anchor a" }
        ),
        (Some(quote), found) if !(is_narrowed && found.is_empty()) => format!(
            "The quote \"{quote:.80}\" is not in the visible text{}. Copy the words from page_read. \
             A field's value cannot be quoted.",
            if is_narrowed { " of what the selector matches" } else { "" }
        ),
        _ => "The selector matches no visible element. Use one from page_outline.".to_owned(),
    };
    Err(ToolError::new(ErrorCode::InvalidInput, message))
}

/// What the anchors in a batch's operations name. Those at fault are reported in their turn.
pub(crate) fn targets(operations: &[Box<RawValue>]) -> Vec<AnchorTarget> {
    #[derive(Deserialize)]
    struct Operation {
        object: Option<Anchored>,
        changes: Option<Anchored>,
    }
    #[derive(Deserialize)]
    struct Anchored {
        anchor: Option<AnchorTarget>,
    }
    let anchoring = operations.iter().map(|it| it.get()).filter(|json| json.contains("anchor"));
    let anchors = anchoring
        .filter_map(|json| serde_json::from_str::<Operation>(json).ok())
        .filter_map(|operation| operation.object.or(operation.changes)?.anchor);
    let is_sound = |target: &AnchorTarget| match &target.quote {
        Some(quote) => quote.chars().count() <= limits::QUOTE_LENGTH,
        None => !target.selector.is_empty(),
    };
    anchors.filter(is_sound).collect::<BTreeSet<_>>().into_iter().collect()
}
