//! Recognising a chart, and cleaning its text for the library that reads it.

use super::source::{Source, is_fence, with_plain_line_ends};
use super::{first_word, header, label};
use crate::error::Result;
use crate::{ChartSource, DiagramError, limits};

/// The first words of charts, as Mermaid spells them.
const HEADERS: &str = "agentflow-beta architecture-beta block block-beta C4Component \
    C4Container C4Context C4Deployment C4Dynamic cynefin-beta eventmodeling gantt gitGraph \
    ishikawa-beta journey kanban packet packet-beta pie quadrantChart radar-beta \
    railroad-abnf-beta railroad-beta railroad-ebnf-beta railroad-peg-beta requirementDiagram \
    sankey sankey-beta swimlane-beta timeline treemap treemap-beta treeView-beta usecase-beta \
    venn-beta wardley-beta xychart xychart-beta zenuml";

/// The headers that prose may start with too, each with a sign that only a chart's body has.
const ORDINARY_WORDS: [(&str, &[&str]); 10] = [
    ("architecture", &["service "]),
    ("block", &["columns ", "[\"", "-->"]),
    ("journey", &[":"]),
    ("kanban", &["["]),
    ("packet", &[": \""]),
    ("pie", &["\""]),
    ("radar", &["axis "]),
    ("timeline", &[" : "]),
    ("treemap", &["\""]),
    ("venn", &["set "]),
];

/// Mermaid's spelling of a chart's first word, which may be in any case and lack its `-beta`.
pub(super) fn spelling(word: &str) -> Option<&'static str> {
    let word = word.trim_end_matches(':');
    let find = |spelt: fn(&str) -> &str| {
        HEADERS.split(' ').find(|header| spelt(header).eq_ignore_ascii_case(word))
    };
    find(|header| header).or_else(|| find(|header| header.trim_end_matches("-beta")))
}

/// Whether pasted text is meant as a chart. `first_line` is what follows `word` on its line.
pub(super) fn is_meant(word: &str, first_line: &str, body: &str) -> bool {
    let option = first_word(first_line).0.trim_end_matches(':');
    let is_option =
        ["", "title", "showData", "horizontal", "vertical", "LR", "TB", "TD", "BT", "RL"]
            .contains(&option);
    let signs = ORDINARY_WORDS.iter().find(|(ordinary, _)| ordinary.eq_ignore_ascii_case(word));
    let is_heading = word.starts_with(char::is_uppercase) || word.ends_with(':');
    let is_prose = match signs {
        Some((_, signs)) => is_heading || !signs.iter().any(|sign| body.contains(sign)),
        None => is_heading && !word.starts_with("gitGraph") && spelling(word) != Some(word),
    };
    spelling(word).is_some() && is_option && !is_prose
}

pub(crate) fn read(given: &str) -> Result<Option<ChartSource>> {
    let source = Source::new(&given[..given.floor_char_boundary(limits::CHART_BYTES)]);
    let (word, rest) = header(&source.text);
    let Some(spelling) = spelling(word) else { return Ok(None) };
    DiagramError::check(given.len(), limits::CHART_BYTES, "bytes of Mermaid in a chart")?;

    let given = with_plain_line_ends(given);
    let is_content = |line: &&str| !line.trim().is_empty() && !is_fence(line.trim());
    let skipped_lines = given.lines().take_while(|line| !is_content(line)).count();
    let is_fenced = given.lines().take(skipped_lines).any(|line| !line.trim().is_empty());
    let lines = given.lines().zip(1..).skip(skipped_lines);
    let lines = lines.take_while(|(line, _)| !(is_fenced && is_fence(line.trim())));
    let (header_line, word) = (source.line_of(word), word.trim_end_matches(':'));
    let lines: Vec<_> = lines
        .map(|(line, number)| match number == header_line {
            true => line.replacen(word, spelling, 1),
            false => line.to_owned(),
        })
        .collect();

    let statements = rest.lines().map(|line| line.trim().trim_start_matches("showData"));
    let stated = statements.map(first_word).find(|(word, _)| *word == "title");
    let title = stated.map(|(_, title)| title).or(source.title.as_deref());
    let title = title.and_then(|title| label::read(title).ok()).map(|title| title.text);
    Ok(Some(ChartSource {
        header: spelling.to_owned(),
        text: without_margin(&lines),
        skipped_lines,
        preamble_lines: header_line.saturating_sub(skipped_lines + 1),
        title,
    }))
}

/// Front matter must start its lines, and indentation nests the items of several kinds.
fn without_margin(lines: &[String]) -> String {
    let indentation = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let filled = lines.iter().filter(|line| !line.trim().is_empty());
    let margin = filled.map(|line| indentation(line)).min().unwrap_or(0);
    lines.iter().flat_map(|line| [&line[margin.min(indentation(line))..], "\n"]).collect()
}
