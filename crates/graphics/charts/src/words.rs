//! The words that a chart's picture should show.
//!
//! The library drops words in two places: its parsers skip the rest of some lines, and its layouts
//! leave out labels that have no room. No list of keywords is needed to find either.

use std::collections::HashSet;

use inkgate_diagram::ChartSource;
use merman::Renderer;
use serde_json::Value;

use crate::model;
use crate::note::Note;
use crate::repairs::ends_in_entity;

/// The fields of the library's models that are meant to be read.
const LABELS: &str =
    "assigned categories docRef events label name people sections task text ticket title";
/// Fields with such names in them that are not.
const NO_LABELS: [&str; 3] = ["branches", "dataEntities", "typeC4Shape"];
/// Statements that put no words in the picture.
const SETTINGS: &str = "accDescr accTitle class classDef click linkStyle style todayMarker \
    UpdateElementStyle UpdateLayoutConfig UpdateRelStyle";
/// Each trial reads the whole chart again.
const MAX_TRIALS: usize = 48;

/// Those of `source`, each with its first line. `model` was read from `mermaid`, which is `source`
/// with any repairs. There is a note if the trials ran out.
pub(crate) fn to_show(
    source: &ChartSource,
    mermaid: &str,
    model: &Value,
    renderer: &Renderer,
) -> (Vec<(usize, String)>, Option<Note>) {
    let (read, labels) = words_of_model(model);
    // Any other spelling of a keyword or an id is a fault, or means something else.
    let is_skipped = |word: &str| {
        model::read(&misspelt(mermaid, word), renderer).is_ok_and(|other| other == *model)
    };
    // A grammar's parser skips only comments, and has several kinds of those.
    let may_skip = !source.header.starts_with("railroad");
    // A repair may have put a word into other terms, as it does the unit of "3 days".
    let given: HashSet<_> = written_words(source, mermaid).map(|(_, word)| word).collect();
    let (mut seen, mut trials, mut first_untried) = (HashSet::new(), 0..MAX_TRIALS, None);
    let written = written_words(source, &source.text).skip(words(&source.header).count());
    let written = written.filter(|(_, word)| seen.insert(*word));
    let meant = written.filter(|(line, word)| match read.contains(word) {
        true => labels.contains(word),
        false if !may_skip || !given.contains(word) => false,
        false if trials.next().is_some() => is_skipped(word),
        false => {
            first_untried.get_or_insert(*line);
            false
        }
    });
    let meant = meant.map(|(line, word)| (line, word.to_owned())).collect();
    let note = first_untried.map(|line| Note {
        line: line - source.skipped_lines - 1,
        cause: format!(
            "more words may be missing from here on, since the search for skipped ones ends after \
            {MAX_TRIALS} words"
        ),
    });
    (meant, note)
}

/// All of its words, and those of its labels.
fn words_of_model(model: &Value) -> (HashSet<&str>, HashSet<&str>) {
    let (mut all, mut labels) = (HashSet::new(), HashSet::new());
    let mut left = vec![("", "", model)];
    while let Some((outer, field, value)) = left.pop() {
        match value {
            Value::String(text) => {
                // The library's stand-in for an entity starts and ends with a letter.
                let found = text.split(['ﬂ', '¶']).flat_map(|it| {
                    words(it).chain(it.strip_prefix('ß').into_iter().flat_map(words))
                });
                let is_label =
                    LABELS.split(' ').any(|it| it == field) && !NO_LABELS.contains(&outer);
                for word in found {
                    all.insert(word);
                    labels.extend(is_label.then_some(word));
                }
            }
            Value::Array(items) => left.extend(items.iter().map(|it| (outer, field, it))),
            Value::Object(fields) => {
                // A name beside a label is an id.
                let has_label = !model::text(&value["label"]).is_empty();
                left.extend(fields.iter().map(|(name, it)| {
                    (field, if has_label && name == "name" { "id" } else { &**name }, it)
                }));
            }
            _ => {}
        }
    }
    (all, labels)
}

/// The words from the header on, but for those of comments, settings, tags and entities.
fn written_words<'a>(
    source: &ChartSource,
    text: &'a str,
) -> impl Iterator<Item = (usize, &'a str)> {
    let lines = (source.skipped_lines + 1..).zip(text.lines().map(str::trim));
    // A directive may take several lines.
    let mut is_in_directive = false;
    let body = lines.skip(source.preamble_lines).filter(move |(_, line)| {
        let is_directive = is_in_directive || line.starts_with("%%{");
        is_in_directive = is_directive && !line.contains("}%%");
        !is_directive
    });
    body.flat_map(|(number, line)| {
        let is_setting =
            words(line).next().is_some_and(|it| SETTINGS.split(' ').any(|name| name == it));
        let comments = ["%%", "//", " # "].into_iter().filter_map(|sign| line.find(sign));
        let end = if is_setting || line.starts_with('#') { Some(0) } else { comments.min() };
        let line = &line[..end.unwrap_or(line.len())];
        let is_markup = move |word: &str| {
            let start = word.as_ptr().addr() - line.as_ptr().addr();
            let (before, after) = (&line[..start], &line[start + word.len()..]);
            before.ends_with('<')
                || before.ends_with("</")
                || (before.ends_with(['&', '#']) && after.starts_with(';'))
 // An entity may be a letter, and this only a part of a word.
 || ends_with_entity(before) || starts_with_entity(after)
        };
        words(line).filter(move |word| !is_markup(word)).map(move |word| (number, word))
    })
}

fn starts_with_entity(text: &str) -> bool {
    let name = text.trim_start_matches(['&', '#']);
    name.len() < text.len() && name.trim_start_matches(char::is_alphanumeric).starts_with(';')
}

fn ends_with_entity(text: &str) -> bool {
    text.strip_suffix(';').is_some_and(ends_in_entity)
}

/// The runs of letters and digits that start with a letter.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_alphanumeric()).filter(|it| it.starts_with(char::is_alphabetic))
}

/// With another first letter wherever `word` stands. Its length stays, since models hold offsets.
fn misspelt(mermaid: &str, word: &str) -> String {
    let first = word.chars().next().map_or(0, char::len_utf8);
    let other = if word.starts_with(['q', 'Q']) { "z" } else { "q" }.repeat(first);
    let pieces = mermaid.split_inclusive(|it: char| !it.is_alphanumeric());
    let respelt = pieces.flat_map(|piece| match words(piece).next() == Some(word) {
        true => [&*other, &piece[first..]],
        false => ["", piece],
    });
    respelt.collect()
}
