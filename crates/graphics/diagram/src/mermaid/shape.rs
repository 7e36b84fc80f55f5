//! The brackets after a flowchart node's id, which give its shape and its label.

use inkgate_document::Form;

use crate::error::Result;
use crate::{DiagramError, Symbol};

/// Longer brackets come before those that they start with.
const BRACKETS: &[(&str, &str, Symbol)] = &[
    ("(((", ")))", Symbol::Circle),
    ("((", "))", Symbol::Circle),
    ("([", "])", Symbol::Stadium),
    ("(-", "-)", Symbol::Circle),
    ("(", ")", Symbol::Rounded),
    ("[[", "]]", Symbol::Form(Form::Subroutine)),
    ("[(", ")]", Symbol::Form(Form::Cylinder)),
    ("[/", "/]", Symbol::Form(Form::LeanRight)),
    ("[\\", "\\]", Symbol::Form(Form::LeanLeft)),
    ("[/", "\\]", Symbol::Form(Form::Trapezoid)),
    ("[\\", "/]", Symbol::Form(Form::Funnel)),
    ("[", "]", Symbol::Box),
    ("{{", "}}", Symbol::Form(Form::Hexagon)),
    ("{", "}", Symbol::Diamond),
    (">", "]", Symbol::Form(Form::Flag)),
];

/// The names in `@{ shape: … }`. Any other is drawn as a rectangle.
const NAMES: &[(&str, Symbol)] = &[
    (
        "rounded event delay half-rounded-rectangle cloud curv-trap curved-trapezoid display",
        Symbol::Rounded,
    ),
    ("stadium pill terminal", Symbol::Stadium),
    ("circle circ dbl-circ double-circle doublecircle bang", Symbol::Circle),
    ("diam diamond decision question", Symbol::Diamond),
    (
        "cyl cylinder database db das h-cyl horizontal-cylinder disk lin-cyl lined-cylinder datastore",
        Symbol::Form(Form::Cylinder),
    ),
    ("hex hexagon prepare", Symbol::Form(Form::Hexagon)),
    ("lean-r lean-right in-out", Symbol::Form(Form::LeanRight)),
    ("lean-l lean-left out-in", Symbol::Form(Form::LeanLeft)),
    (
        "trap-b trapezoid trapezoid-bottom priority tri triangle extract",
        Symbol::Form(Form::Trapezoid),
    ),
    ("trap-t trapezoid-top inv-trapezoid manual flip-tri manual-file", Symbol::Form(Form::Funnel)),
    (
        "fr-rect framed-rectangle subproc subprocess subroutine lin-rect lin-proc",
        Symbol::Form(Form::Subroutine),
    ),
    ("odd", Symbol::Form(Form::Flag)),
    (
        "doc document docs documents lin-doc st-doc tag-doc flag paper-tape",
        Symbol::Form(Form::Document),
    ),
    ("notch-rect card comment brace brace-l brace-r braces", Symbol::Form(Form::Note)),
    ("person", Symbol::Form(Form::Person)),
    ("text", Symbol::Text),
    ("sm-circ small-circle start", Symbol::Start),
    ("fr-circ framed-circle stop", Symbol::End),
    ("f-circ filled-circle junction", Symbol::Junction),
    ("fork join", Symbol::Bar),
];

/// Takes the brackets that `rest` starts with, if it does, and returns what is between them.
pub(super) fn bracketed<'a>(rest: &mut &'a str) -> Result<Option<(Symbol, &'a str)>> {
    if !rest.starts_with(['(', '[', '{', '>']) {
        return Ok(None);
    }
    // In a label with no quotes around it, a quote is an inch or a mistake, and hides nothing.
    let inner = rest.trim_start_matches(['(', '[', '{', '>', '/', '\\', ' ', '\n']);
    let whole = enclosed(rest, inner.starts_with('"'))?;
    Ok(BRACKETS.iter().find_map(|(open, close, symbol)| {
        Some((*symbol, whole.strip_prefix(open)?.strip_suffix(close)?))
    }))
}

pub(super) fn named(name: &str) -> Symbol {
    let known = NAMES.iter().find(|(names, _)| names.split(' ').any(|known| known == name));
    known.map_or(Symbol::Box, |(_, symbol)| *symbol)
}

/// The shortest brackets that give a symbol, if any do.
pub(super) fn brackets_of(symbol: Symbol) -> Option<[&'static str; 2]> {
    let fitting = BRACKETS.iter().filter(|(.., it)| *it == symbol);
    fitting.map(|(open, close, _)| [*open, *close]).min_by_key(|[open, _]| open.len())
}

/// The first name of a symbol.
pub(super) fn name_of(symbol: Symbol) -> &'static str {
    let names = NAMES.iter().find(|(_, it)| *it == symbol);
    names.and_then(|(names, _)| names.split(' ').next()).unwrap_or("rect")
}

/// Takes from `rest` its first bracket, up to the one that closes it.
fn enclosed<'a>(rest: &mut &'a str, has_quotes: bool) -> Result<&'a str> {
    let (open, close) = match rest.as_bytes().first() {
        Some(b'(') => ('(', ')'),
        Some(b'{') => ('{', '}'),
        _ => ('[', ']'),
    };
    let (mut depth, mut is_quoted) = (1, false);
    for (offset, character) in rest.char_indices().skip(1) {
        is_quoted ^= has_quotes && character == '"';
        if !is_quoted {
            depth += i32::from(character == open) - i32::from(character == close);
        }
        if depth == 0 {
            let whole;
            (whole, *rest) = rest.split_at(offset + 1);
            return Ok(whole);
        }
    }
    let start = rest.lines().next().unwrap_or_default();
    let missing = if is_quoted { '"' } else { close };
    Err(DiagramError::invalid(format_args!("{start:.40} has no closing {missing}")))
}
