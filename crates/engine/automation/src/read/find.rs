//! The places that have some words, each with its row or section.

use std::collections::BTreeSet;
use std::ops::Range;

use super::block::{Block, BlockKind};

/// How much may stand around a match, in blocks and in bytes.
const MOST_BLOCKS: usize = 10;
const MOST_BYTES: usize = 600;
const MOST_PANELS: usize = 3;

/// The words that a block must all have, in any case and order.
#[derive(Clone, Debug)]
pub(super) struct Query(Vec<String>);

impl Query {
    pub(super) fn new(words: &str) -> Option<Self> {
        let words: Vec<_> = words.split_whitespace().map(str::to_lowercase).collect();
        (!words.is_empty()).then_some(Self(words))
    }

    pub(super) fn words(&self) -> &[String] {
        &self.0
    }

    pub(super) fn matches(&self, block: &Block) -> bool {
        let text = block.words().to_lowercase();
        self.0.iter().all(|word| has_word(&text, word))
    }
}

/// A word may be part of a longer one, but 5 is not found in 15.
fn has_word(text: &str, word: &str) -> bool {
    let digit = |character: char| character.is_ascii_digit();
    text.match_indices(word).any(|(at, _)| {
        let goes_back = word.starts_with(digit) && text[..at].ends_with(digit);
        let goes_on = word.ends_with(digit) && text[at + word.len()..].starts_with(digit);
        !goes_back && !goes_on
    })
}

/// The indexes of the `matches` and of what explains them: a heading, a table's header, a card.
pub(super) fn places(blocks: &[Block], matches: &[usize]) -> Vec<usize> {
    let mut chosen = BTreeSet::new();
    let (mut heading, mut header, mut passed) = (None, None, 0);
    for &index in matches {
        for (at, block) in blocks.iter().enumerate().take(index + 1).skip(passed) {
            match block.kind {
                BlockKind::Heading => (heading, header) = (Some(at), None),
                BlockKind::Header => header = Some(at),
                _ => {}
            }
        }
        passed = index;
        chosen.extend(heading);
        chosen.extend(header.filter(|_| blocks[index].kind == BlockKind::Row));
        chosen.extend(around(blocks, index));
    }
    let is_content = |it: &usize| !matches!(blocks[*it].kind, BlockKind::Open | BlockKind::Close);
    chosen.into_iter().filter(|it| is_content(it) || matches.binary_search(it).is_ok()).collect()
}

/// The indexes of the first blocks with a panel that scrolls. A virtual list in one has rows that
/// are not on the page, and so cannot be found.
pub(super) fn panels(blocks: &[Block]) -> Vec<usize> {
    let has_panel = |it: &usize| blocks[*it].controls().any(|it| it.role == "scrollable");
    (0..blocks.len()).filter(has_panel).take(MOST_PANELS).collect()
}

fn around(blocks: &[Block], index: usize) -> Range<usize> {
    let fits = |range: &Range<usize>| {
        let bytes = || blocks[range.clone()].iter().map(|it| it.words().len()).sum::<usize>();
        range.len() <= MOST_BLOCKS && bytes() <= MOST_BYTES
    };
    let mut range = index..index + 1;
    match blocks[index].kind {
        BlockKind::Row | BlockKind::Header => {}
        BlockKind::Heading | BlockKind::Open => {
            let goes_on =
                |end: usize| blocks.get(end).is_some_and(|it| it.kind != BlockKind::Heading);
            while goes_on(range.end) && (range.len() == 1 || fits(&(index..range.end + 1))) {
                range.end += 1;
            }
        }
        // Out to the elements around it, one after another, until there is something to act on.
        _ => {
            while !blocks[range.clone()].iter().any(Block::has_control) {
                match widened(blocks, &range).filter(fits) {
                    Some(wider) => range = wider,
                    None => break,
                }
            }
        }
    }
    range
}

/// The blocks of the innermost element that holds more than `range`, or too many of them.
fn widened(blocks: &[Block], range: &Range<usize>) -> Option<Range<usize>> {
    let gap = |at: usize| blocks.get(at).filter(|_| at > 0).map(|it| it.gap);
    let depth = gap(range.start).max(gap(range.end))?;
    let mut wider = range.clone();
    while gap(wider.start) >= Some(depth) && wider.len() <= MOST_BLOCKS {
        wider.start -= 1;
    }
    while gap(wider.end) >= Some(depth) && wider.len() <= MOST_BLOCKS {
        wider.end += 1;
    }
    Some(wider)
}
