//! Taking words, quotes and lines from the front of a text, for the kinds whose statements need not
//! each have a line.

use super::label;
use super::source::{Source, ends_with_entity, without_semicolon};
use crate::error::Result;
use crate::{DiagramError, Label};

/// How many bytes after a semicolon decide whether a statement starts there.
const LOOKAHEAD: usize = 200;

/// What is left to read.
#[derive(Clone, Copy)]
pub(super) struct Scanner<'a>(pub(super) &'a str);

impl<'a> Scanner<'a> {
    /// Has `statement` read each one, and places its faults.
    pub(super) fn statements(
        mut self,
        source: &Source,
        mut statement: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        while self.next_statement() {
            statement(&mut self).map_err(|error| source.locate(error, self.0))?;
        }
        Ok(())
    }

    /// Goes past blank lines, semicolons and comments. False at the end of the text.
    pub(super) fn next_statement(&mut self) -> bool {
        loop {
            self.0 = self.0.trim_start_matches(|it: char| it.is_whitespace() || it == ';');
            if !self.0.starts_with("%%") {
                return !self.0.is_empty();
            }
            self.line();
        }
    }

    /// What is left, after the spaces on this line.
    pub(super) fn peek(&mut self) -> &'a str {
        self.0 = self.0.trim_start_matches(|it: char| it.is_whitespace() && it != '\n');
        self.0
    }

    pub(super) fn is_at_line_end(&mut self) -> bool {
        let rest = self.peek();
        rest.is_empty() || rest.starts_with(['\n', ';']) || rest.starts_with("%%")
    }

    /// Takes `mark` in any letter case, if it comes next and does not end inside a word.
    pub(super) fn take(&mut self, mark: &str) -> bool {
        let found = self.peek().split_at_checked(mark.len()).filter(|(start, after)| {
            start.eq_ignore_ascii_case(mark)
                && !(mark.ends_with(is_letter) && after.starts_with(is_letter))
        });
        found.map(|(_, after)| self.0 = after).is_some()
    }

    /// Takes the first of these marks that comes next, and returns what it stands for.
    pub(super) fn one_of<T: Copy>(&mut self, marks: &[(&str, T)]) -> Option<T> {
        marks.iter().find(|(mark, _)| self.take(mark)).map(|(_, meaning)| *meaning)
    }

    /// Takes characters until `ends` says of what is left that it is no part of the word.
    pub(super) fn until(&mut self, mut ends: impl FnMut(&str) -> bool) -> &'a str {
        let rest = self.peek();
        let end = rest.char_indices().map(|(at, _)| at).find(|at| ends(&rest[*at..]));
        let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
        self.0 = after;
        word
    }

    pub(super) fn word(&mut self) -> &'a str {
        self.until(|rest| !rest.starts_with(|it| is_letter(it) || it == '-'))
    }

    /// Takes the rest of the line.
    pub(super) fn line(&mut self) -> &'a str {
        self.until(|rest| rest.starts_with('\n')).trim_end()
    }

    /// Takes the rest of the line, or of the statement if what follows a semicolon `is_statement`.
    pub(super) fn words(&mut self, is_statement: impl Fn(Scanner<'_>) -> bool) -> &'a str {
        let all = self.peek();
        without_semicolon(self.until(|rest| match rest.strip_prefix(';') {
            Some(next) => {
                !ends_with_entity(&all[..all.len() - next.len()])
                    && is_statement(Scanner(&next[..next.floor_char_boundary(LOOKAHEAD)]))
            }
            None => rest.starts_with('\n'),
        }))
    }

    /// Takes what lies between two marks, if the first comes next.
    pub(super) fn between(&mut self, open: &str, close: &str) -> Result<Option<&'a str>> {
        let Some(inside) = self.peek().strip_prefix(open) else { return Ok(None) };
        let (text, after) = inside.split_once(close).ok_or_else(|| {
            DiagramError::invalid(format_args!("this {open} has no closing {close}"))
        })?;
        self.0 = after;
        Ok(Some(text))
    }

    pub(super) fn quoted(&mut self) -> Result<Option<&'a str>> {
        self.between("\"", "\"")
    }

    /// Takes `[text]` or `["text"]`, if that comes next.
    pub(super) fn label(&mut self) -> Result<Option<Label>> {
        let mut inside = *self;
        if inside.take("[")
            && let Some(text) = inside.quoted()?
            && inside.take("]")
        {
            *self = inside;
            return markdown(text).map(Some);
        }
        self.between("[", "]")?.map(markdown).transpose()
    }

    /// The fault of finding something else where `wanted` belongs.
    pub(super) fn expected(&mut self, wanted: &str) -> DiagramError {
        DiagramError::invalid(match { *self }.line() {
            "" => format!("the line ends where {wanted} belongs"),
            found => format!("found \"{found:.40}\" in place of {wanted}"),
        })
    }
}

pub(super) fn is_letter(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// A label that is Markdown even without backticks.
pub(super) fn markdown(text: &str) -> Result<Label> {
    let is_marked = text.contains(['*', '_']) && !text.contains('`');
    if is_marked { label::read(&format!("`{text}`")) } else { label::read(text) }
}

/// Text with `List~int~` as `List<int>`. Tildes that do not pair up stay.
pub(super) fn with_generics(text: &str) -> String {
    // At the start, a tilde says that a member is visible in its package.
    let (mark, text) = text.split_at(usize::from(text.starts_with('~')));
    let (mut left, mut depth) = (text.matches('~').count(), 0);
    if !left.is_multiple_of(2) {
        return [mark, text].concat();
    }
    let mut parts = text.split('~');
    let mut converted = [mark, parts.next().unwrap_or_default()].concat();
    for part in parts {
        left -= 1;
        let starts_type = part.starts_with(|it| is_letter(it) || it == '?');
        let opens = depth == 0 || (starts_type && left > depth);
        depth = if opens { depth + 1 } else { depth - 1 };
        converted.extend([if opens { "<" } else { ">" }, part]);
    }
    converted
}
