//! Tools that look at the web page under the board.

use std::collections::BTreeSet;

use inkgate_anchor::{Element, PageQuestion, PageReport, asks_for_a_value};
use inkgate_board::Elements;
use inkgate_catalogue::page::PageOutline;
use inkgate_catalogue::{Definition, Listed};
use inkgate_document::Area;
use inkgate_protocol::{ErrorCode, ToolError, ToolResult};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::run::BoardTool;
use crate::{Context, ToolState};

/// The most elements in an outline. Those in view come first.
const MOST_OUTLINED: usize = 200;
/// Each takes a search of the page, on the page's own thread.
const MOST_SELECTORS: usize = 1_000;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Outline {
    viewport: Area,
    truncated: bool,
    next_offset: Option<usize>,
    elements: Vec<Box<RawValue>>,
}

impl BoardTool for PageOutline {
    fn run(self, context: Context<'_>) -> ToolResult<ToolState> {
        self.selector.as_deref().map(check_selector).transpose()?;
        let paging = context.paging(self.offset, self.limit);
        let question = PageQuestion::Outline { selector: self.selector, limit: MOST_OUTLINED + 1 };
        ToolState::ask(context, Self::NAME, question, move |_, report| {
            let PageReport { view, groups, .. } = report?;
            let all = || groups.iter().flatten();
            let Listed { items, next_offset } =
                paging.list(all().take(MOST_OUTLINED).map(Element::summary));
            let truncated = all().count() > MOST_OUTLINED;
            Ok(ToolState::answer(&Outline {
                viewport: view,
                truncated,
                next_offset,
                elements: items,
            }))
        })
    }
}

fn check_selector(selector: &str) -> ToolResult<()> {
    let message = "A selector cannot test a field's value. Use one from page_outline.";
    let refusal = || ToolError::new(ErrorCode::InvalidInput, message);
    (!asks_for_a_value(selector)).then_some(()).ok_or_else(refusal)
}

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
    let question = PageQuestion::Find { selectors: selectors.clone() };
    ToolState::ask(context, "An anchor", question, |context, report| {
        let found = selectors.into_iter().enumerate().map(|(index, selector)| {
            let group = report.as_ref().map(|it| it.groups.get(index)).map_err(Clone::clone);
            let element = check_selector(&selector).and(group).and_then(only);
            (selector, element)
        });
        then(context, found.collect())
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
