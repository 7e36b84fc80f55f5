//! Mermaid without what surrounds it: fences, front matter, directives and comments.

use crate::{DiagramError, ErrorLocation};

/// The statements of a diagram, each on the line that it had.
pub(super) struct Source {
    pub(super) text: String,
    pub(super) title: Option<String>,
    /// How many spaces each line started with.
    pub(super) indents: Vec<usize>,
}

/// Something that takes several lines, and is no statement.
#[derive(Clone, Copy)]
enum Aside {
    FrontMatter,
    /// A directive or a description, up to this mark.
    Until(&'static str),
}

impl Source {
    pub(super) fn new(given: &str) -> Self {
        let given = with_plain_line_ends(given);
        let mut source =
            Self { text: String::with_capacity(given.len()), title: None, indents: Vec::new() };
        let (mut aside, mut is_fenced, mut has_started) = (None, false, false);
        for line in given.lines() {
            let mut kept = line.trim();
            match aside {
                Some(Aside::FrontMatter) if kept == "---" => (aside, kept) = (None, ""),
                Some(Aside::FrontMatter) => {
                    let title = kept.strip_prefix("title:").map(|it| it.trim().trim_matches('\''));
                    source.title = source.title.take().or(title.map(str::to_owned));
                    kept = "";
                }
                Some(Aside::Until(_)) => {}
                None if is_fence(kept) && is_fenced => break,
                None if is_fence(kept) && !has_started => (is_fenced, kept) = (true, ""),
                None if kept == "---" && !has_started => {
                    (aside, kept) = (Some(Aside::FrontMatter), "");
                }
                None if kept.starts_with("%%{") => aside = Some(Aside::Until("}%%")),
                None if kept.starts_with("%%") => kept = "",
                None => {
                    match ["accTitle", "accDescr"].iter().find_map(|it| kept.strip_prefix(it)) {
                        Some(rest) if rest.trim_start().starts_with('{') => {
                            aside = Some(Aside::Until("}"));
                        }
                        Some(rest) if rest.trim_start().starts_with(':') => kept = "",
                        _ => {}
                    }
                }
            }
            if let Some(Aside::Until(mark)) = aside {
                let after = kept.split_once(mark).map(|(_, after)| after);
                (aside, kept) = (aside.filter(|_| after.is_none()), after.unwrap_or_default());
            }
            has_started |= !kept.is_empty();
            source.indents.push(line.chars().take_while(|it| it.is_whitespace()).count());
            source.text.extend([kept, "\n"]);
        }
        source
    }

    /// The line, from 1, on which a slice of the text starts.
    pub(super) fn line_of(&self, part: &str) -> usize {
        let offset = part.as_ptr().addr().saturating_sub(self.text.as_ptr().addr());
        let before = self.text.get(..offset.min(self.text.trim_end().len())).unwrap_or_default();
        before.matches('\n').count() + 1
    }

    /// Places a fault on the line of `part`, a slice of the text.
    pub(super) fn locate(&self, error: DiagramError, part: &str) -> DiagramError {
        error.at(ErrorLocation::Line(self.line_of(part)))
    }
}

/// Also without a byte-order mark.
pub(super) fn with_plain_line_ends(given: &str) -> String {
    given.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

pub(super) fn is_fence(line: &str) -> bool {
    let language = line.trim_start_matches(['`', '~']);
    line.len() - language.len() >= 3
        && matches!(&*language.trim().to_ascii_lowercase(), "" | "mermaid" | "mmd")
}

/// A statement without the comment at its end.
pub(super) fn without_comment(statement: &str) -> &str {
    statement.split_once("%%").map_or(statement, |(statement, _)| statement).trim()
}

/// A statement without the semicolon at its end, unless that ends an entity such as `#quot;`.
pub(super) fn without_semicolon(statement: &str) -> &str {
    statement.strip_suffix(';').filter(|_| !ends_with_entity(statement)).unwrap_or(statement).trim()
}

pub(super) fn ends_with_entity(text: &str) -> bool {
    let name = text.strip_suffix(';').filter(|it| it.ends_with(char::is_alphanumeric));
    name.is_some_and(|it| {
        it.trim_end_matches(|it: char| it.is_ascii_alphanumeric()).ends_with(['#', '&'])
    })
}
