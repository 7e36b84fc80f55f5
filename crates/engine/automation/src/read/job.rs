//! A call of `page_read`: it asks for blocks until it has a reply's worth.

use inkgate_catalogue::MODEL_READ_BYTES;
use inkgate_catalogue::page::{PageRead, View};
use inkgate_protocol::{ErrorCode, ToolError, ToolResult, success};
use serde::{Deserialize, Serialize};

use super::block::{Block, BlockKind, Span};
use super::cursor::{Cursor, Mode};
use super::find::{Query, panels, places};
use super::markdown::{Detail, lines_at, tokens_in};
use crate::{Job, Next, PageGrant, Question};

const MOST_TOKENS: usize = 8_000;
/// A reply that is this full is not worth another question.
const ENOUGH_TOKENS: usize = 5_000;
/// The characters that one question asks for, to show them or to search them.
const SHOWN_SIZE: usize = 32_000;
const SEARCHED_SIZE: usize = 250_000;
/// After so many questions, a call replies with what it has and a cursor.
const MOST_QUESTIONS: usize = 8;
/// A search that has found something replies sooner.
const MOST_QUESTIONS_WITH_MATCHES: usize = 3;
const MOST_MATCHES: usize = 100;
const LONGEST_TARGET: usize = 1_000;
const LONGEST_FIND: usize = 200;
const MOST_DOCUMENTS: usize = 3;
/// Up to this many bytes of text beside a control say what it is for.
const SHORT_LINE: usize = 120;

/// Some blocks of a reading.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Batch {
    from: usize,
    /// About how many characters.
    size: usize,
    /// What a search looks for, in lower case. It gives refs only to what it finds, and on a long
    /// page the script may leave out what is far from these words.
    sought: Vec<String>,
}

/// A script's answer to a question of `page_read`'s.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ReadAnswer(Outcome);

#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "ReadOutcome"))]
#[serde(rename_all = "camelCase")]
enum Outcome {
    Found(Found),
    /// Why the selector is refused.
    BadTarget(String),
    NotFound,
    /// The reading is gone, or cannot go on without skipping or repeating something.
    Changed,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields, rename = "FoundBlocks"))]
#[serde(rename_all = "camelCase")]
struct Found {
    reading: u32,
    blocks: Vec<Block>,
    is_last: bool,
    page: Option<PageFacts>,
}

#[derive(Debug, Default, Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct PageFacts {
    #[serde(skip_serializing_if = "String::is_empty")]
    url: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    title: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    selection: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    errors: Vec<String>,
}

#[derive(Serialize)]
struct Reply<'a> {
    #[serde(flatten)]
    page: &'a PageFacts,
    #[serde(skip_serializing_if = "Option::is_none")]
    next: Option<String>,
    markdown: &'a str,
}

pub(crate) struct ReadJob {
    grant: PageGrant,
    target: Option<String>,
    only_content: bool,
    query: Option<Query>,
    mode: Mode,
    cursor: Option<Cursor>,
    documents: usize,
    progress: Progress,
}

/// What has come from one document.
#[derive(Default)]
struct Progress {
    questions: usize,
    reading: Option<u32>,
    page: PageFacts,
    /// From the cursor on.
    blocks: Vec<Block>,
    is_last: bool,
    matches: Vec<usize>,
    /// The blocks that a search has asked for again, with refs.
    places: Option<Vec<usize>>,
}

impl ReadJob {
    pub(crate) fn new(input: PageRead, grant: PageGrant) -> ToolResult<Self> {
        let PageRead { target, find, view, cursor, .. } = input;
        // Some models fill in every field, with nothing if need be.
        let [target, find, cursor] = [target, find, cursor]
            .map(|text| text.map(|it| it.trim().to_owned()).filter(|it| !it.is_empty()));
        for (field, text, most) in
            [("target", &target, LONGEST_TARGET), ("find", &find, LONGEST_FIND)]
        {
            if text.as_ref().is_some_and(|it| it.chars().count() > most) {
                let message = format!("/{field} is over {most} characters long. Shorten it.");
                return Err(ToolError::new(ErrorCode::LimitExceeded, message));
            }
        }
        let unknown = || ToolError::invalid("cursor", "it is not the next of an earlier reply");
        let cursor = cursor.map(|it| Cursor::parse(&it).ok_or_else(unknown)).transpose()?;
        let query = find.as_deref().and_then(Query::new);
        let mode = match (cursor, &query) {
            (_, Some(_)) => Mode::Find,
            (Some(Cursor { mode: Mode::Find, .. }), None) => {
                return Err(ToolError::invalid("find", "this cursor needs the same find again"));
            }
            (Some(cursor), None) => cursor.mode,
            _ if view == Some(View::Controls) => Mode::Controls,
            _ if target.is_some() => Mode::Part,
            _ => Mode::Page,
        };
        let only_content = view == Some(View::Text);
        let progress = Progress::default();
        Ok(Self { grant, target, only_content, query, mode, cursor, documents: 0, progress })
    }

    fn first(&self) -> usize {
        self.cursor.map_or(0, |cursor| cursor.from)
    }

    fn ask_for_more(&mut self) -> Next {
        self.progress.questions += 1;
        let sought = self.query.as_ref().map(Query::words).unwrap_or_default().to_vec();
        let size = if sought.is_empty() { SHOWN_SIZE } else { SEARCHED_SIZE };
        let batch = Batch { from: self.first() + self.progress.blocks.len(), size, sought };
        Next::Ask(match self.progress.reading.or(self.cursor.map(|it| it.reading)) {
            Some(reading) => Question::ReadOn { reading, batch },
            None => Question::Read {
                target: self.target.clone(),
                only_content: self.only_content,
                batch,
            },
        })
    }

    fn take(&mut self, Found { reading, blocks, is_last, page }: Found) -> Next {
        if let Some(places) = self.progress.places.take() {
            return self.reply_with_places(&places, &blocks);
        }
        if let Some(page) = page {
            self.progress.page = self.allowed(page);
        }
        let progress = &mut self.progress;
        (progress.reading, progress.is_last) = (Some(reading), is_last);
        if let Some(query) = &self.query {
            let found =
                blocks.iter().zip(progress.blocks.len()..).filter(|(it, _)| query.matches(it));
            progress.matches.extend(found.map(|(_, index)| index));
        }
        progress.blocks.extend(blocks);
        let most =
            if progress.matches.is_empty() { MOST_QUESTIONS } else { MOST_QUESTIONS_WITH_MATCHES };
        let may_ask = !is_last && progress.questions < most;
        if self.mode == Mode::Find {
            return if may_ask && progress.matches.len() <= MOST_MATCHES {
                self.ask_for_more()
            } else {
                self.ask_for_places(reading)
            };
        }
        let page = self.fill();
        if may_ask && page.rest.is_none() && page.tokens < ENOUGH_TOKENS {
            return self.ask_for_more();
        }
        let is_part = self.target.is_some() || self.grant.has_picked_parts || self.cursor.is_some();
        let nothing = match self.mode {
            Mode::Controls => "<no controls>",
            _ if is_part => "<nothing to read here>",
            _ => "<nothing to read: the page may be loading>",
        };
        self.reply(&page.text, nothing, page.rest)
    }

    /// The scripts leave these out too.
    fn allowed(&self, mut page: PageFacts) -> PageFacts {
        if self.grant.has_picked_parts {
            (page.url, page.title) = (self.grant.origin.to_string(), String::new());
        }
        if self.grant.is_fenced() {
            page.errors.clear();
        }
        page
    }

    fn fill(&self) -> Filling {
        let blocks = &self.progress.blocks;
        let mut page = Filling::default();
        let detail = if self.mode == Mode::Part { Detail::Full } else { Detail::Brief };
        // In the view of controls, the heading that waits for one.
        let mut heading = None;
        for (index, block) in blocks.iter().enumerate() {
            let mut first = index;
            let lines = match block.kind {
                _ if self.mode != Mode::Controls => lines_at(blocks, index, detail),
                BlockKind::Heading if !block.has_control() => {
                    heading = Some(index);
                    continue;
                }
                BlockKind::Open | BlockKind::Close => lines_at(blocks, index, detail),
                _ if block.has_control() => {
                    let title = heading.take().filter(|_| block.kind != BlockKind::Heading);
                    first = title.unwrap_or(index);
                    let title = title.map(|at| lines_at(blocks, at, detail));
                    title.unwrap_or_default() + &lines_at(&[controls_of(block)], 0, detail)
                }
                _ => continue,
            };
            if !page.add(first, &lines) {
                break;
            }
        }
        page
    }

    fn ask_for_places(&mut self, reading: u32) -> Next {
        let Progress { blocks, matches, is_last, .. } = &self.progress;
        let mut places = places(blocks, &matches[..matches.len().min(MOST_MATCHES)]);
        places.retain(|it| matches.get(MOST_MATCHES).is_none_or(|next| it < next));
        if matches.is_empty() && *is_last {
            places = panels(blocks);
        }
        if places.is_empty() {
            return self.reply("", "<no match>", None);
        }
        let indexes = places.iter().map(|index| self.first() + index).collect();
        self.progress.places = Some(places);
        Next::Ask(Question::ReadAgain { reading, indexes })
    }

    fn reply_with_places(&self, places: &[usize], blocks: &[Block]) -> Next {
        let mut page = Filling::default();
        if self.progress.matches.is_empty() {
            page.add(0, "<no match, but a panel may load more when it is scrolled>\n");
        }
        for (at, (&index, block)) in places.iter().zip(blocks).enumerate() {
            let is_apart = at > 0 && places[at - 1] + 1 < index && block.kind != BlockKind::Row;
            let lines = lines_at(blocks, at, Detail::Addresses);
            if !page.add(index, &if is_apart { format!("\n{lines}") } else { lines }) {
                break;
            }
        }
        let rest = page.rest.or(self.progress.matches.get(MOST_MATCHES).copied());
        self.reply(&page.text, "<no match>", rest)
    }

    /// `rest` is the first of the gathered blocks that the reply leaves out.
    fn reply(&self, text: &str, nothing: &str, rest: Option<usize>) -> Next {
        let Progress { reading, page, blocks, is_last, .. } = &self.progress;
        let rest = rest.or((!is_last).then_some(blocks.len()));
        let next = reading.zip(rest).map(|(reading, rest)| {
            Cursor { reading, mode: self.mode, from: self.first() + rest }.to_string()
        });
        let markdown = match text.trim_end() {
            "" if next.is_some() => "<nothing so far: go on with the cursor>",
            "" => nothing,
            text => text,
        };
        Next::Reply(Ok(success(&Reply { page, next, markdown })))
    }
}

/// A block without its long text. A row keeps its cells, which say what its controls are for.
fn controls_of(block: &Block) -> Block {
    let mut block = block.clone();
    let bytes = block.spans.iter().map(|span| match span {
        Span::Text(text) | Span::Code(text) | Span::Struck(text) => text.len(),
        _ => 0,
    });
    if block.kind != BlockKind::Row
        && (block.kind == BlockKind::Code || bytes.sum::<usize>() > SHORT_LINE)
    {
        block.kind = BlockKind::Text;
        block.spans.retain(|span| matches!(span, Span::Control(_)));
        block.spans = block.spans.drain(..).flat_map(|it| [it, Span::Divider(())]).collect();
    }
    block
}

/// A reply's Markdown, as it fills up.
#[derive(Default)]
struct Filling {
    text: String,
    tokens: usize,
    /// The first block that did not fit.
    rest: Option<usize>,
}

impl Filling {
    /// The first lines are taken whatever their size, so that paging always moves on.
    fn add(&mut self, index: usize, lines: &str) -> bool {
        let tokens = self.tokens + tokens_in(lines);
        let fits = tokens <= MOST_TOKENS && self.text.len() + lines.len() <= MODEL_READ_BYTES;
        if fits || self.text.is_empty() {
            self.text += lines;
            self.tokens = tokens;
        } else {
            self.rest = Some(index);
        }
        self.rest.is_none()
    }
}

fn page_changed() -> ToolError {
    let message =
        "The page has changed too much to go on from there. Read it again without a cursor.";
    ToolError::new(ErrorCode::ContextChanged, message)
}

impl Job for ReadJob {
    fn start(&mut self) -> Next {
        self.ask_for_more()
    }

    fn answered(&mut self, answer: &str) -> Next {
        let error = match serde_json::from_str(answer) {
            Ok(ReadAnswer(Outcome::Found(found))) => return self.take(found),
            Ok(ReadAnswer(Outcome::BadTarget(why))) => ToolError::invalid("target", why),
            Ok(ReadAnswer(Outcome::NotFound)) => ToolError::new(
                ErrorCode::ElementNotFound,
                "No visible element matches the target. Read the page again for current refs.",
            ),
            Ok(ReadAnswer(Outcome::Changed)) => return self.document_left(),
            Err(_) => {
                ToolError::new(ErrorCode::ToolFailed, "The page could not be read. Try again.")
            }
        };
        Next::Reply(Err(error))
    }

    fn document_left(&mut self) -> Next {
        self.documents += 1;
        if self.cursor.is_some() || self.documents == MOST_DOCUMENTS {
            return Next::Reply(Err(page_changed()));
        }
        self.progress = Progress::default();
        self.start()
    }

    fn interrupted(&self, cause: ToolError) -> ToolError {
        cause
    }
}
