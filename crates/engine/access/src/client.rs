//! Who is calling.

use serde::{Deserialize, Serialize};
use smol_str::format_smolstr;

use crate::{ClientId, Origin};

const PAGE_PREFIX: &str = "page:";
/// Between a connection's id and the number of one of its conversations.
const CONVERSATION_MARK: char = '#';
const LONGEST_NAME: usize = 60;

/// How a client connects, with what the system vouches for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ClientKind {
    /// Every script and agent inside the page.
    Page,
    /// An `inkgate mcp` process, with the program that launched it.
    Local(Option<String>),
    /// Another extension, with its id.
    Extension(String),
}

/// A client as the person knows it. Unlike its id, this is the same when it comes back another day.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    /// Its own claim, as one short line.
    pub name: String,
    /// What the system vouches for.
    pub kind: ClientKind,
}

impl Identity {
    /// The identity of everything that calls from inside a page.
    pub fn page() -> Self {
        Self { name: "This page".to_owned(), kind: ClientKind::Page }
    }

    /// The identity of an outside client that calls itself `name`.
    pub fn claimed(name: &str, kind: ClientKind) -> Self {
        let name = match one_line(name, LONGEST_NAME) {
            name if name.is_empty() => "Unnamed client".to_owned(),
            name if letters(&name).eq(letters(&Self::page().name)) => format!("A client: {name}"),
            name => name,
        };
        Self { name, kind }
    }
}

impl ClientId {
    /// The id of "This page" on a site. Two sites that open one project share no receipts.
    pub fn page(origin: &Origin) -> Self {
        Self(format_smolstr!("{PAGE_PREFIX}{origin}"))
    }

    /// The id of another extension, from the id that the browser gave it.
    pub fn extension(id: &str) -> Self {
        Self(format_smolstr!("extension:{id}"))
    }

    /// Whether it is "This page" of some site.
    pub fn is_page(&self) -> bool {
        self.0.starts_with(PAGE_PREFIX)
    }

    /// The id of the connection that it calls on: its own, unless it is a conversation.
    #[must_use]
    pub fn connection(&self) -> Self {
        Self(self.connection_part().into())
    }

    /// Whether it calls on the same connection as `other`.
    pub fn belongs_to(&self, other: &Self) -> bool {
        self.connection_part() == other.connection_part()
    }

    /// Its number among the conversations of its connection, if it is one.
    pub fn conversation(&self) -> Option<&str> {
        self.0.split_once(CONVERSATION_MARK).map(|(_, number)| number)
    }

    pub(crate) fn with_conversation(&self, number: u32) -> Self {
        Self(format_smolstr!("{}{CONVERSATION_MARK}{number}", self.0))
    }

    fn connection_part(&self) -> &str {
        self.0.split_once(CONVERSATION_MARK).map_or(&self.0, |(connection, _)| connection)
    }
}

/// A stranger's words as one line of at most `limit` characters, with nothing in it that could
/// reorder the text that the person reads around it.
pub fn one_line(text: &str, limit: usize) -> String {
    let reorders =
        |letter: &char| matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let plain = |letter: char| match letter {
        '\u{2028}' | '\u{2029}' => ' ',
        _ if letter.is_control() => ' ',
        _ => letter,
    };
    let shown = text.chars().filter(|letter| !reorders(letter)).map(plain);
    let line: String = shown.skip_while(|letter| letter.is_whitespace()).take(limit).collect();
    line.trim_end().to_owned()
}

/// What tells one name from another at a glance, which spacing and unseen characters do not.
fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(name: &str) -> String {
        Identity::claimed(name, ClientKind::Local(None)).name
    }

    #[test]
    fn a_claimed_name_is_one_short_line() {
        assert_eq!(shown(" a\nb\u{202e}c "), "a bc");
        assert_eq!(shown(&"語".repeat(1000)).chars().count(), LONGEST_NAME);
        assert_eq!(shown("a\u{2028}b"), "a b");
        assert_eq!(shown("\n\u{7}"), "Unnamed client");
    }

    #[test]
    fn no_outside_client_is_shown_as_this_page() {
        for name in ["This page", "This page\u{7}", "This  page", "\u{200b}this\u{a0}page"] {
            assert!(shown(name).starts_with("A client: "), "{name:?}");
        }
    }
}
