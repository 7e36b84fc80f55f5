//! Finds text in a grid, one row at a time.

use std::iter;

use regex_lite::{Regex, RegexBuilder};

use crate::{CellPoint, CellRect, Grid, Run, clusters};

/// A wider gap reads as this many spaces, so that a search never costs what the area does.
const MAX_GAP: i64 = 256;
/// Each empty match may scan the rest of its row. This bounds their product, in bytes.
const MAX_RESCAN: usize = 1 << 24;
const MAX_QUERY_BYTES: usize = 10_000;
/// The sizes of compiled pattern that are told apart, in bytes. A larger one is refused.
const PATTERN_SIZES: [usize; 7] = [1 << 10, 1 << 11, 1 << 12, 1 << 13, 1 << 14, 1 << 15, 1 << 16];
/// A search takes at worst the size of its pattern times that of the text. This is a few seconds.
const MAX_WORK: u64 = 1 << 34;
/// What a pattern of the smallest size counts as, which lets it search the largest project.
const SMALL_PATTERN: u64 = 1 << 7;

/// What to look for. Gaps between cells match spaces.
#[derive(Debug)]
pub struct Query {
    pattern: Pattern,
    ignore_case: bool,
}

#[derive(Debug)]
enum Pattern {
    Literal(String),
    /// With the work that each byte of text may take.
    Regex(Regex, u64),
}

/// A query that cannot be run.
#[derive(Debug, thiserror::Error)]
pub enum InvalidQuery {
    /// It is empty or too long, or has a control character.
    #[error("a query is one line of text, of 1 to {MAX_QUERY_BYTES} bytes")]
    NotOneLine,
    /// It is no regular expression.
    #[error("bad regular expression: {0}")]
    Regex(#[from] regex_lite::Error),
    /// It matches the empty string all along a very long row.
    #[error("the pattern keeps matching the empty string; make it need at least one character")]
    MatchesNothing,
    /// It would take too long on this many cells.
    #[error("the pattern is too large for this many cells; shorten it, or give a smaller viewport")]
    TooMuchWork,
}

/// One place where a query matched.
#[derive(Debug, PartialEq, Eq)]
pub struct Match {
    /// The cells that it covers.
    pub bounds: CellRect,
    /// Their text.
    pub text: String,
}

impl Query {
    /// Checks and compiles `query`.
    pub fn new(query: &str, is_regex: bool, ignore_case: bool) -> Result<Self, InvalidQuery> {
        if !(1..=MAX_QUERY_BYTES).contains(&query.len()) || query.contains(char::is_control) {
            return Err(InvalidQuery::NotOneLine);
        }
        let mut text = String::new();
        for cluster in clusters(query) {
            if cluster.is_blank() {
                text.extend(iter::repeat_n(' ', cluster.width.into()));
            } else if cluster.width > 0 {
                // The case of ASCII is syntax in a pattern (`\D`), and the engine folds it itself.
                let keeps_case = |letter: char| !ignore_case || is_regex && letter.is_ascii();
                text.extend(cluster.text.chars().map(|c| if keeps_case(c) { c } else { fold(c) }));
            }
        }
        let pattern = if is_regex { compile(&text, ignore_case)? } else { Pattern::Literal(text) };
        Ok(Self { pattern, ignore_case })
    }

    /// The bytes of the first match at or after `start`. What looking may take is added to `work`.
    fn find(
        &self,
        text: &str,
        start: usize,
        work: &mut u64,
    ) -> Result<Option<(usize, usize)>, InvalidQuery> {
        let rest = text.len() - start;
        Ok(match &self.pattern {
            // Setting out to look costs the length of the needle.
            Pattern::Literal(needle) if needle.len() > rest => None,
            Pattern::Literal(needle) => {
                text[start..].find(needle).map(|at| (start + at, start + at + needle.len()))
            }
            Pattern::Regex(regex, cost) => {
                *work += cost * rest as u64;
                if *work > MAX_WORK {
                    return Err(InvalidQuery::TooMuchWork);
                }
                regex.find_at(text, start).map(|hit| (hit.start(), hit.end()))
            }
        })
    }
}

/// The engine does not tell the size of a pattern, only whether it is within a limit.
fn compile(pattern: &str, ignore_case: bool) -> Result<Pattern, regex_lite::Error> {
    let within = |size: usize, cost: u64| {
        let regex =
            RegexBuilder::new(pattern).case_insensitive(ignore_case).size_limit(size).build();
        regex.map(|regex| Pattern::Regex(regex, cost))
    };
    let [smallest, larger @ ..] = PATTERN_SIZES;
    let first = within(smallest, SMALL_PATTERN);
    larger.into_iter().fold(first, |tried, size| tried.or_else(|_| within(size, size as u64)))
}

/// Lower case, where that keeps the length in bytes and so the offsets of a row.
fn fold(letter: char) -> char {
    let lower = if letter == 'ς' { Some('σ') } else { letter.to_lowercase().next() };
    lower.filter(|lower| lower.len_utf8() == letter.len_utf8()).unwrap_or(letter)
}

/// One row as a string, with the offset at which each run starts.
#[derive(Default)]
struct Row<'a> {
    text: String,
    runs: Vec<(usize, Run<'a>)>,
}

impl<'a> Row<'a> {
    fn push(&mut self, run: Run<'a>) {
        let gap = self.runs.last().map_or(0, |(_, last)| run.x - last.right());
        self.text.extend(iter::repeat_n(' ', gap.min(MAX_GAP) as usize));
        self.runs.push((self.text.len(), run));
        self.text.push_str(run.text);
    }

    /// The cell or gap column that holds the byte at `offset`, and the bytes that it has.
    fn locate(&self, offset: usize) -> (CellRect, usize, usize) {
        let (mut start, run) = self.runs[self.runs.partition_point(|&(at, _)| at <= offset) - 1];
        for cell in run.cells() {
            if offset < start + cell.text.len() {
                return (cell.rect(), start, start + cell.text.len());
            }
            start += cell.text.len();
        }
        (CellRect::new(run.right() + (offset - start) as i64, run.y, 1, 1), offset, offset + 1)
    }

    /// The offset of the cell or the gap at `point`, if that is in this row.
    fn offset_of(&self, point: CellPoint) -> Option<usize> {
        let begun = self.runs.partition_point(|(_, run)| run.x <= point.x);
        let &(start, run) = self.runs[..begun].last().filter(|(_, run)| run.y == point.y)?;
        let gap = (point.x - run.right()).clamp(0, MAX_GAP) as usize;
        Some(start + run.split_before(point.x).0.text.len() + gap)
    }

    /// Passes on the matches from the byte at `next`, for as long as `found` wants more.
    fn matches(
        &self,
        query: &Query,
        mut next: usize,
        work: &mut u64,
        mut found: impl FnMut(Match) -> bool,
    ) -> Result<(), InvalidQuery> {
        let folded = query.ignore_case.then(|| self.text.chars().map(fold).collect::<String>());
        let text = folded.as_ref().unwrap_or(&self.text);
        let mut rescanned = 0;
        while next < text.len()
            && let Some((start, end)) = query.find(text, next, work)?
        {
            if start == end {
                rescanned += text.len() - start;
                if rescanned > MAX_RESCAN {
                    return Err(InvalidQuery::MatchesNothing);
                }
                next = text.ceil_char_boundary(end + 1);
                continue;
            }
            // A match inside a cluster stands for its whole cell.
            let ((first, start, _), (last, _, end)) = (self.locate(start), self.locate(end - 1));
            if !found(Match { bounds: first.union(last), text: self.text[start..end].into() }) {
                break;
            }
            next = end;
        }
        Ok(())
    }
}

impl Grid {
    /// The first `limit` matches in `rect` that start later than `after`, in reading order.
    pub fn search(
        &self,
        query: &Query,
        rect: CellRect,
        after: Option<CellPoint>,
        limit: usize,
    ) -> Result<Vec<Match>, InvalidQuery> {
        let top = after.map_or(rect.y, |after| after.y.max(rect.y));
        let rest = CellRect { y: top, height: rect.bottom() - top, ..rect };
        let mut runs = self.runs_within(rest).peekable();
        let (mut matches, mut row, mut work) = (Vec::new(), Row::default(), 0);
        while matches.len() < limit
            && let Some(y) = runs.peek().map(|run| run.y)
        {
            row.text.clear();
            row.runs.clear();
            iter::from_fn(|| runs.next_if(|run| run.y == y)).for_each(|run| row.push(run));
            // Finding the earlier matches again could take the square of the row's length.
            let start = after.and_then(|after| row.offset_of(after)).unwrap_or(0);
            row.matches(query, start, &mut work, |hit| {
                if Some(hit.bounds.origin()) > after {
                    matches.push(hit);
                }
                matches.len() < limit
            })?;
        }
        Ok(matches)
    }
}
