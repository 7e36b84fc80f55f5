//! What a call's steps changed, in a few hundred tokens.

use std::fmt::Write;

use serde::Deserialize;

use super::block::{Block, BlockKind, Region, Span};
use super::markdown::{Detail, lines_at, lines_of, tokens_in};

const MOST_TOKENS: usize = 340;
/// What a list leaves for each of those after it.
const LEAST_TOKENS: usize = 50;
const LONGEST_SPAN: usize = 160;
/// A client knows what has gone, so a little is enough to name it.
const GONE_BLOCKS: usize = 2;
const LONGEST_GONE: usize = 48;
const GONE_REFS: usize = 8;

/// How the page differs from what it was before the first step.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct RawChanges {
    appeared: SomeBlocks,
    changed: SomeBlocks,
    /// Those that are in another order.
    moved: SomeBlocks,
    went: SomeBlocks,
    /// Controls that went from a part of a long page which was not read before the step.
    went_refs: Vec<String>,
    /// Whether the page was too large to compare all that may have changed.
    is_partial: bool,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct SomeBlocks {
    first: Vec<Block>,
    count: usize,
}

/// The changes as Markdown, which is empty if there are none.
pub fn describe_changes(raw: RawChanges) -> String {
    let RawChanges { appeared, changed, moved, went, went_refs, is_partial } = raw;
    let mut text = String::new();
    let lists = [("appeared", appeared), ("changed", changed), ("reordered", moved)];
    let mut lists: Vec<_> = lists.into_iter().filter(|(_, it)| it.count > 0).collect();
    while !lists.is_empty() {
        let (title, blocks) = lists.remove(0);
        let spent = tokens_in(&text) + lists.len() * LEAST_TOKENS;
        text += &section(title, blocks, MOST_TOKENS.saturating_sub(spent));
    }
    if went.count > 0 || !went_refs.is_empty() {
        text += "<gone>\n";
        text += &gone(&went);
    }
    if !went_refs.is_empty() {
        let more = if went_refs.len() > GONE_REFS { " and more" } else { "" };
        let _ = writeln!(
            text,
            "<the controls {}{more}>",
            went_refs[..went_refs.len().min(GONE_REFS)].join(" ")
        );
    }
    if is_partial {
        text += "<the page is too large to compare whole>\n";
    }
    text.trim_end().to_owned()
}

fn section(
    title: &str,
    SomeBlocks { first: mut blocks, count }: SomeBlocks,
    room: usize,
) -> String {
    blocks.iter_mut().for_each(|block| shorten(block, LONGEST_SPAN));
    let mut text = format!("<{title}>\n");
    let mut shown = 0;
    let buttons = dialog_buttons(&blocks).filter(|_| blocks.len() == count);
    let last_lines = buttons.map(|at| lines_of(&blocks[at], Detail::Brief)).unwrap_or_default();
    for index in 0..blocks.len() {
        let is_before_buttons = buttons.is_some_and(|at| index < at);
        let room = room.saturating_sub(if is_before_buttons { tokens_in(&last_lines) } else { 0 });
        let mut lines = lines_at(&blocks, index, Detail::Brief);
        // The first is always told, if only its start.
        while shown == 0 && tokens_in(&lines) > room && blocks[0].spans.len() > 2 {
            let spans = &mut blocks[0].spans;
            spans.truncate(spans.len() / 2);
            spans.push(Span::Text("…".to_owned()));
            lines = lines_at(&blocks, 0, Detail::Brief);
        }
        if shown > 0 && tokens_in(&text) + tokens_in(&lines) > room {
            break;
        }
        text += &lines;
        shown += 1;
    }
    match buttons.filter(|at| *at >= shown) {
        Some(at) => text + &more(at - shown) + &last_lines + &more(count - at - 1),
        None => text + &more(count.saturating_sub(shown)),
    }
}

/// The line that a dialog is answered with, which is told even if what comes before it is cut.
fn dialog_buttons(blocks: &[Block]) -> Option<usize> {
    let is_dialog = |block: &Block| block.region == Some(Region::Dialog);
    let start = blocks.iter().position(|it| is_dialog(it) && it.kind == BlockKind::Open)?;
    let end = (start + 1..blocks.len()).find(|at| is_dialog(&blocks[*at])).unwrap_or(blocks.len());
    let last = (start..end).rfind(|at| blocks[*at].controls().any(|it| it.role == "button"))?;
    (tokens_in(&lines_of(&blocks[last], Detail::Brief)) <= LEAST_TOKENS).then_some(last)
}

fn gone(went: &SomeBlocks) -> String {
    let mut text = String::new();
    for block in went.first.iter().take(GONE_BLOCKS) {
        let words = block.words().split_whitespace().collect::<Vec<_>>().join(" ");
        let kind = if block.kind == BlockKind::Open { block.kind } else { BlockKind::Text };
        let mut plain = Block { kind, spans: vec![Span::Text(words)], ..block.clone() };
        shorten(&mut plain, LONGEST_GONE);
        text += &lines_of(&plain, Detail::Brief);
    }
    text + &more(went.count.saturating_sub(GONE_BLOCKS))
}

fn more(count: usize) -> String {
    if count == 0 { String::new() } else { format!("<{count} more>\n") }
}

fn shorten(block: &mut Block, most: usize) {
    let cut = |text: &mut String| {
        if let Some((end, _)) = text.char_indices().nth(most) {
            text.replace_range(end.., "…");
        }
    };
    for span in &mut block.spans {
        match span {
            Span::Text(text) | Span::Code(text) | Span::Struck(text) | Span::Image(text) => {
                cut(text);
            }
            Span::Control(control) => {
                control.options = control.options.take().filter(|it| it.len() <= 8);
            }
            Span::Divider(()) => {}
        }
    }
}
