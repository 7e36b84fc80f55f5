//! The notes as Markdown, to paste into a chat or a ticket.

use super::{Fact, Group, Note, Notes};

impl Notes<'_> {
    /// For each page, a heading, its address and a list.
    pub fn to_markdown(&self) -> String {
        let section = |group: &Group<'_>| {
            let url = group.page.as_ref().map(|page| format!("{}\n\n", code(&page.url)));
            let list: String = group.notes.iter().map(item).collect();
            format!(
                "# Notes on {}\n\n{}{list}",
                code(self.title_of(group)),
                url.unwrap_or_default()
            )
        };
        self.groups.iter().map(section).collect::<Vec<_>>().join("\n")
    }
}

fn item(note: &Note<'_>) -> String {
    let bullet = note.marker.map_or("- ".to_owned(), |marker| format!("{}. ", marker.number));
    let words = if note.words.is_empty() { "(no note)" } else { note.words };
    let facts = note.facts().into_iter().map(|Fact { name, values, remark, .. }| {
        let values: Vec<_> = values.iter().map(|it| code(it)).collect();
        let remark = remark.map(|it| format!(" ({it})")).unwrap_or_default();
        format!("- {name}: {}{remark}", values.join(" "))
    });
    let replies = note.thread().iter().map(|reply| {
        let from = reply.client.as_deref().map(|it| format!(" from {}", code(it)));
        let lines: Vec<_> = plain_lines(&reply.text).collect();
        format!("- Reply{}: {}", from.unwrap_or_default(), lines.join("\n  "))
    });
    let resolved = note.is_resolved().then(|| "- Resolved".to_owned());
    let lines: Vec<_> = plain_lines(words).chain(facts).chain(replies).chain(resolved).collect();
    let indent = format!("\n{}", " ".repeat(bullet.len()));
    format!("{bullet}{}\n", lines.join("\n").replace('\n', &indent))
}

/// Someone's words, with a backslash before each sign that could be markup.
fn plain_lines(text: &str) -> impl Iterator<Item = String> {
    text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty()).map(|line| {
        let mut plain = String::new();
        for (at, letter) in line.char_indices() {
            let (before, after) = (&line[..at], &line[at + letter.len_utf8()..]);
            let is_markup = match letter {
                '\\' | '`' | '*' | '[' | ']' | '<' | '~' | '|' => true,
                '#' | '>' | '-' | '+' | '=' => before.is_empty(),
                '.' | ')' => before.parse::<u32>().is_ok() && !after.starts_with(char::is_numeric),
                '_' => !before.ends_with(char::is_alphanumeric),
                '&' => !after.starts_with(' '),
                _ => false,
            };
            plain.extend(is_markup.then_some('\\').into_iter().chain([letter]));
        }
        plain
    })
}

/// The page's words as a code span, in which they are never markup.
fn code(text: &str) -> String {
    let longest = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let (fence, gap) = ("`".repeat(longest + 1), if longest > 0 { " " } else { "" });
    format!("{fence}{gap}{}{gap}{fence}", text.replace(['\r', '\n'], " "))
}
