//! Blocks as Markdown.
//!
//! Inkgate's own words take three forms, and the page's text is escaped so that it has none of
//! them: a control is `[name](e12 role states "value")`, a note or a region is a line that starts
//! with `<`, and the marks of Markdown stand at a line's start or between cells.

use std::fmt::Write;

use inkgate_catalogue::take_within;

use super::block::{Block, BlockKind, Control, Region, Span};

const FEW_OPTIONS: usize = 20;
const MOST_OPTION_BYTES: usize = 10_000;
const MOST_INDENT: usize = 8;

/// How much is said of each control.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Detail {
    Brief,
    /// With a link's address.
    Addresses,
    /// With that, and all of a list's options.
    Full,
}

/// The lines of the block at `index`, or none if a control beside it has its words as a name.
pub(super) fn lines_at(blocks: &[Block], index: usize, detail: Detail) -> String {
    let block = &blocks[index];
    let before = index.checked_sub(1).and_then(|it| blocks[it].controls().last());
    let after = blocks.get(index + 1).and_then(|it| it.controls().next());
    let mut named = before.into_iter().chain(after).filter(|it| is_field(it)).peekable();
    if block.kind == BlockKind::Text && named.peek().is_some() && !block.has_control() {
        let words = block.words();
        if named.any(|control| is_same(&words, &control.name)) {
            return String::new();
        }
    }
    lines_of(block, detail)
}

/// A block's lines, each with its line break.
pub(super) fn lines_of(block: &Block, detail: Detail) -> String {
    let content = inline(block, detail);
    let quote = if block.is_quoted == Some(true) { "> " } else { "" };
    let level = block.level.unwrap_or(0);
    let cells = block.spans.iter().filter(|it| matches!(it, Span::Divider(()))).count() + 1;
    match block.kind {
        BlockKind::Open if content.is_empty() => format!("<{}>\n", tag(block.region)),
        BlockKind::Open => format!("<{} {}>\n", tag(block.region), quoted(block.words().trim())),
        BlockKind::Close => format!("</{}>\n", tag(block.region)),
        BlockKind::TooDeep => "<nested too deeply to be read>\n".to_owned(),
        _ if content.is_empty() => String::new(),
        BlockKind::Code => fenced(block, detail),
        BlockKind::Heading => format!("{quote}{} {content}\n", "#".repeat(level.clamp(1, 6))),
        BlockKind::Item => {
            let indent = "  ".repeat(level.min(MOST_INDENT));
            let marker = block.number.map_or("-".to_owned(), |number| format!("{number}."));
            format!("{quote}{indent}{marker} {content}\n")
        }
        BlockKind::Header => format!("|{content}|\n|{}\n", "-|".repeat(cells)),
        BlockKind::Row if cells > 1 => format!("|{content}|\n"),
        BlockKind::Text | BlockKind::Row => format!("{quote}{content}\n"),
    }
}

/// A button such as Copy at either end of some code is no part of it.
fn fenced(block: &Block, detail: Detail) -> String {
    let is_code = |span: &Span| match span {
        Span::Control(control) => control.role == "link",
        Span::Text(text) => !text.trim().is_empty(),
        _ => true,
    };
    let start = block.spans.iter().position(is_code).unwrap_or(0);
    let end = block.spans.iter().rposition(is_code).map_or(0, |last| last + 1);
    let part = |kind, spans: &[Span]| Block { kind, spans: spans.to_vec(), ..block.clone() };
    let [before, after] = [&block.spans[..start], &block.spans[end..]]
        .map(|spans| lines_of(&part(BlockKind::Text, spans), detail));
    let code = inline(&part(BlockKind::Code, &block.spans[start..end]), detail);
    let fence = "`".repeat(longest_run_of_backticks(&code).max(2) + 1);
    if code.is_empty() { after } else { format!("{before}{fence}\n{code}\n{fence}\n{after}") }
}

fn tag(region: Option<Region>) -> &'static str {
    match region {
        Some(Region::Alert) => "alert",
        Some(Region::Dialog) => "dialog",
        Some(Region::Frame) => "frame",
        Some(Region::Group) | None => "group",
        Some(Region::Menu) => "menu",
        Some(Region::Nav) => "nav",
        Some(Region::Value) => "value",
    }
}

/// Whether its name comes from a label, and not from words in it.
fn is_field(control: &Control) -> bool {
    let named_by_words = ["link", "button", "clickable", "draggable", "tab", "option", "cell"];
    !named_by_words.contains(&&*control.role)
}

fn is_same(text: &str, name: &str) -> bool {
    !name.is_empty() && text.split_whitespace().eq(name.split_whitespace())
}

fn inline(block: &Block, detail: Detail) -> String {
    let is_table = matches!(block.kind, BlockKind::Row | BlockKind::Header);
    let is_code = block.kind == BlockKind::Code;
    let control_at = |index: Option<usize>| match block.spans.get(index?) {
        Some(Span::Control(control)) => Some(control),
        _ => None,
    };
    let mut line = Line { text: String::new(), is_table, is_code };
    let mut spans = block.spans.iter().enumerate().peekable();
    while let Some((index, span)) = spans.next() {
        // The control on one side of it, also beyond a divider that is not a table's.
        let beside = |by: isize| {
            let next = index.checked_add_signed(by);
            let is_divided =
                matches!(next.and_then(|it| block.spans.get(it)), Some(Span::Divider(())));
            control_at(if is_divided && !is_table {
                index.checked_add_signed(2 * by)
            } else {
                next
            })
        };
        match span {
            Span::Text(text) => {
                let mut named = [-1, 1].into_iter().filter_map(beside);
                line.text(if named.any(|it| is_field(it) && is_same(text, &it.name)) {
                    " "
                } else {
                    text
                });
            }
            Span::Code(text) if block.kind == BlockKind::Heading => line.text(text),
            Span::Code(text) => {
                let mut code = text.clone();
                while let Some((_, Span::Code(more))) =
                    spans.next_if(|(_, it)| matches!(it, Span::Code(_)))
                {
                    code += more;
                }
                line.code(&code);
            }
            Span::Struck(text) => line.marked("~~", text),
            Span::Image(words) => line.own(&format!("![{}]", name(words, is_table))),
            Span::Control(control) => line.own(&control_text(control, detail, is_table)),
            Span::Divider(()) if is_table => {
                line.trim_end();
                line.text.push('|');
            }
            Span::Divider(()) => {
                let is_by_control = [index.checked_sub(1), Some(index + 1)]
                    .map(control_at)
                    .iter()
                    .any(Option::is_some);
                line.text(if is_by_control { " " } else { " · " });
            }
        }
    }
    line.trim_end();
    line.text
}

/// One block's content, as it is written.
struct Line {
    text: String,
    is_table: bool,
    is_code: bool,
}

impl Line {
    fn own(&mut self, text: &str) {
        // A backslash of the page's would turn this into text.
        if self.text.ends_with('\\') {
            self.text.push(' ');
        }
        self.text += text;
    }

    fn trim_end(&mut self) {
        self.text.truncate(self.text.trim_end().len());
    }

    fn space(&mut self) {
        let is_at_cell = self.is_table && self.text.ends_with('|') && !self.text.ends_with("\\|");
        if !self.text.is_empty() && !self.text.ends_with(' ') && !is_at_cell {
            self.text.push(' ');
        }
    }

    /// Adds the page's text.
    fn text(&mut self, text: &str) {
        if self.is_code {
            return self.verbatim(if self.text.is_empty() {
                text.trim_start_matches('\n')
            } else {
                text
            });
        }
        for (at, character) in text.char_indices() {
            if character.is_whitespace() || character.is_control() {
                self.space();
                continue;
            }
            let rest = &text[at + character.len_utf8()..];
            let is_escaped = match character {
                '(' | '（' => self.text.ends_with([']', '］']) || starts_with_ref(rest),
                '`' => true,
                '\\' => rest.is_empty() || rest.starts_with(['(', '（', '`', '|']),
                '|' => self.is_table || self.text.is_empty(),
                '<' | '＜' | '>' => self.text.is_empty(),
                '#' | '-' | '~' => self.text.is_empty() && !rest.starts_with(char::is_alphanumeric),
                _ => false,
            };
            if is_escaped {
                self.text.push('\\');
            }
            self.text.push(character);
        }
    }

    /// Adds code, which stays as it is unless it spells a control.
    fn verbatim(&mut self, code: &str) {
        for (at, character) in code.char_indices() {
            let rest = &code[at + character.len_utf8()..];
            let spells_control = matches!(character, '(' | '（')
                && self.text.trim_end().ends_with([']', '］'])
                && (starts_with_ref(rest) || rest.is_empty());
            if spells_control || (character == '|' && self.is_table) {
                self.text.push('\\');
            }
            let breaks_line =
                character.is_control() || matches!(character, '\u{2028}' | '\u{2029}');
            let is_kept = !breaks_line || (self.is_code && matches!(character, '\n' | '\t'));
            self.text.push(if is_kept { character } else { ' ' });
        }
    }

    fn code(&mut self, code: &str) {
        if code.contains('`') || code.trim().is_empty() {
            return self.text(code);
        }
        self.around(code, "`", Self::verbatim);
    }

    fn marked(&mut self, mark: &str, text: &str) {
        self.around(text, mark, Self::text);
    }

    fn around(&mut self, text: &str, mark: &str, add: fn(&mut Self, &str)) {
        if text.starts_with(' ') {
            self.space();
        }
        self.own(mark);
        add(self, text.trim());
        self.text += mark;
        if text.ends_with(' ') {
            self.space();
        }
    }
}

fn starts_with_ref(text: &str) -> bool {
    let digits = text.trim_start().strip_prefix(['e', 'E']);
    digits.is_some_and(|it| it.starts_with(|digit: char| digit.is_ascii_digit()))
}

fn longest_run_of_backticks(text: &str) -> usize {
    text.split(|it| it != '`').map(str::len).max().unwrap_or(0)
}

/// The page's words on one line, with a backslash before each of `special` and before a false ref.
fn escaped(text: &str, special: &[char]) -> String {
    let mut line = String::with_capacity(text.len());
    for (at, character) in text.char_indices() {
        let rest = &text[at + character.len_utf8()..];
        let is_bracket = matches!(character, '(' | '（');
        let spells_ref = is_bracket && (starts_with_ref(rest) || line.ends_with(']'));
        if character == '\\' || special.contains(&character) || spells_ref {
            line.push('\\');
        }
        let is_space = character.is_whitespace() || character.is_control();
        line.push(if is_space { ' ' } else { character });
    }
    line
}

/// Words that go between square brackets. Their own may stay if they are in pairs.
fn name(words: &str, is_table: bool) -> String {
    let depth = words.chars().try_fold(0_usize, |depth, character| match character {
        '[' => Some(depth + 1),
        ']' => depth.checked_sub(1),
        _ => Some(depth),
    });
    let special = ['[', ']', '|'];
    escaped(words, &special[if depth == Some(0) { 2 } else { 0 }..2 + usize::from(is_table)])
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", escaped(text, &['"', '|']))
}

fn control_text(control: &Control, detail: Detail, is_table: bool) -> String {
    let name = name(&control.name, is_table);
    let Some(reference) = &control.r#ref else { return format!("[{name}]") };
    let mut text = format!("[{name}]({reference}");
    let role = Some(&control.role).filter(|role| *role != "link");
    text.extend(role.into_iter().chain(&control.states).flat_map(|word| [" ", word]));
    let href = control.href.as_ref().filter(|_| detail != Detail::Brief || name.is_empty());
    if let Some(value) = control.value.as_ref().or(href) {
        text.extend([" ", &quoted(value)]);
    }
    if let Some(options) = control.options.as_ref().filter(|it| !it.is_empty()) {
        let most = if detail == Detail::Full { usize::MAX } else { FEW_OPTIONS };
        let all = options.iter().map(|it| quoted(it));
        let (listed, _) = take_within(all, most, MOST_OPTION_BYTES, String::len);
        text.extend([" of ", &listed.join(",")]);
        if options.len() > listed.len() {
            let _ = write!(text, " and {} more", options.len() - listed.len());
        }
    }
    text + ")"
}

/// About how many tokens a model needs for a text.
pub(super) fn tokens_in(text: &str) -> usize {
    let mut twelfths = 0;
    let mut last = b' ';
    for &byte in text.as_bytes() {
        twelfths += match byte {
            b'a'..=b'z' | b'A'..=b'Z' if last.is_ascii_alphabetic() => 1,
            b'a'..=b'z' | b'A'..=b'Z' => 8,
            b'0'..=b'9' if last.is_ascii_digit() => 5,
            b'0'..=b'9' if last == b' ' => 24,
            b'0'..=b'9' => 12,
            b' ' => 0,
            0x80.. => 3,
            _ if last.is_ascii_punctuation() => 4,
            _ => 11,
        };
        last = byte;
    }
    twelfths / 12
}
