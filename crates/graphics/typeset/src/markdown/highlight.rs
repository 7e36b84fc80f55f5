//! Cuts code into kinds of token: with `hl-lite`, or by keywords for common languages that it lacks.

use hl_lite::{Kind, Lang};

/// Enough about a language to colour it.
struct Syntax {
    names: &'static str,
    line_comment: &'static str,
    ignores_case: bool,
    keywords: &'static str,
}

const SYNTAXES: [Syntax; 5] = [
    Syntax {
        names: "c h cpp c++ cc hpp objc java kotlin kt scala groovy cs c# csharp swift dart php proto",
        line_comment: "//",
        ignores_case: false,
        keywords: "abstract async auto await bool boolean break case catch char class const \
            continue default define do double else enum extends extern false final finally float for \
            foreach fun func function guard if implements import in include int interface let long \
            namespace new nil null nullptr override package private protected public return short \
            signed sizeof static struct super switch template this throw throws true try typedef \
            typename union unsigned using val var virtual void volatile when while",
    },
    Syntax {
        names: "go golang",
        line_comment: "//",
        ignores_case: false,
        keywords: "break case chan const continue default defer else fallthrough false for func go \
            goto if import interface map nil package range return select struct switch true type var",
    },
    Syntax {
        names: "sql mysql postgres postgresql sqlite",
        line_comment: "--",
        ignores_case: true,
        keywords: "all alter and as asc begin between by case commit create default delete desc \
            distinct drop else end exists foreign from group having in index inner insert into is \
            join key left like limit not null on or order outer primary references returning right \
            select set table then union unique update values view when where with",
    },
    Syntax {
        names: "ruby rb elixir",
        line_comment: "#",
        ignores_case: false,
        keywords: "and begin case class def defmodule do else elsif end ensure false if module nil \
            not or raise require rescue return self then true unless until when while yield",
    },
    Syntax {
        names: "lua",
        line_comment: "--",
        ignores_case: false,
        keywords: "and break do else elseif end false for function if in local nil not or repeat \
            return then true until while",
    },
];

/// The pieces of `code`, in order and with nothing left out. An unknown language is all plain.
pub fn highlight<'a>(language: &str, code: &'a str) -> Vec<(Kind, &'a str)> {
    let is_named = |names: &str| names.split(' ').any(|name| name.eq_ignore_ascii_case(language));
    if let Some(language) = Lang::from_slug(language) {
        hl_lite::highlight(language, code).iter().map(|span| (span.kind, span.text)).collect()
    } else if let Some(syntax) = SYNTAXES.iter().find(|syntax| is_named(syntax.names)) {
        syntax.tokens(code)
    } else if is_named("diff patch") {
        code.split_inclusive('\n').map(|line| (diff_kind(line), line)).collect()
    } else {
        vec![(Kind::Plain, code)]
    }
}

/// The kinds whose colours are green, red and purple.
fn diff_kind(line: &str) -> Kind {
    match line.as_bytes().first() {
        Some(b'+') => Kind::Tag,
        Some(b'-') => Kind::Keyword,
        Some(b'@') => Kind::Function,
        _ => Kind::Plain,
    }
}

impl Syntax {
    fn tokens<'a>(&self, mut code: &'a str) -> Vec<(Kind, &'a str)> {
        let keywords: Vec<_> = self.keywords.split(' ').collect();
        let mut tokens = Vec::new();
        while !code.is_empty() {
            let (kind, length) = self.next_token(code, &keywords);
            tokens.push((kind, &code[..length]));
            code = &code[length..];
        }
        tokens
    }

    fn next_token(&self, code: &str, keywords: &[&str]) -> (Kind, usize) {
        let between = |open: &str, close: &str| {
            code[open.len()..].find(close).map_or(code.len(), |at| open.len() + at + close.len())
        };
        // All that is not ASCII counts as a letter, so that no token ends inside a cluster.
        let is_in_word = |c: char| c.is_ascii_alphanumeric() || c == '_' || !c.is_ascii();
        let word = &code[..code.find(|c| !is_in_word(c)).unwrap_or(code.len())];
        let is_word = |keyword: &&str| {
            *keyword == word || self.ignores_case && keyword.eq_ignore_ascii_case(word)
        };
        match code.as_bytes() {
            _ if code.starts_with(self.line_comment) => {
                (Kind::Comment, between(self.line_comment, "\n"))
            }
            [b'/', b'*', ..] => (Kind::Comment, between("/*", "*/")),
            [b'`', ..] => (Kind::String, between("`", "`")),
            [b'"' | b'\'', ..] => (Kind::String, quoted_length(code.as_bytes())),
            _ if word.is_empty() => (Kind::Plain, 1),
            [b'0'..=b'9', ..] => (Kind::Number, word.len()),
            _ if keywords.iter().any(is_word) => (Kind::Keyword, word.len()),
            _ if code[word.len()..].starts_with('(') => (Kind::Function, word.len()),
            [b'A'..=b'Z', ..] => (Kind::Type, word.len()),
            _ => (Kind::Plain, word.len()),
        }
    }
}

/// The length of the string that `code` starts with. One left open ends with its line.
fn quoted_length(code: &[u8]) -> usize {
    let mut is_escaped = false;
    let end = code[1..].iter().position(|&byte| {
        let ends = byte == b'\n' || byte == code[0] && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        ends
    });
    end.map_or(code.len(), |at| at + 2)
}
