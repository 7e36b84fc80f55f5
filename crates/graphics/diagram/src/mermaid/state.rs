//! State diagrams, as graphs whose composite states are zones.

use inkgate_document::{Dash, Form, Paint};
use rustc_hash::FxHashSet;

use super::source::{Source, ends_with_entity};
use super::styles::Styles;
use super::{direction, first_word, label};
use crate::error::Result;
use crate::graph::{Edge, Graph};
use crate::{DiagramError, Label, Symbol, Tips, limits};

#[derive(Default)]
struct Reader<'a> {
    graph: Graph,
    styles: Styles<'a>,
    open: Vec<Composite<'a>>,
    /// The states whose text is no longer their id.
    described: FxHashSet<usize>,
    /// The state that the last statement declared, which a `{` on a line of its own opens.
    declared: Option<usize>,
    notes: usize,
}

struct Composite<'a> {
    zone: usize,
    heading: &'a str,
    /// The states of the region that is being read.
    mentioned: Vec<usize>,
    /// How many `--` it has had.
    regions: usize,
}

/// Reads all that follows the word `stateDiagram`.
pub(super) fn read(source: &Source, rest: &str) -> Result<Graph> {
    let mut reader = Reader::default();
    let mut lines = rest.lines();
    while let Some(line) = lines.next() {
        for statement in statements(line) {
            reader.statement(statement, &mut lines).map_err(|error| source.locate(error, line))?;
        }
    }
    if let Some(Composite { heading, .. }) = reader.open.last() {
        let error = DiagramError::invalid(format_args!("{heading:.40} has no closing }}"));
        return Err(source.locate(error, heading));
    }
    reader.styles.apply(&mut reader.graph);
    reader.graph.checked()
}

/// A line without its comment, cut at semicolons and braces. Those in a text stay, unless another statement follows.
fn statements(line: &str) -> Vec<&str> {
    let (mut statements, mut start) = (Vec::new(), 0);
    // The composite states that this line opens, and the braces that are open in a text.
    let (mut states, mut braces) = (0_usize, 0_usize);
    let (mut is_quoted, mut is_text) = (false, false);
    for (at, mark) in line.match_indices(['"', ':', ';', '{', '}', '%']) {
        let after = &line[at + 1..];
        let end = match mark {
            "\"" if !is_text => {
                is_quoted = !is_quoted;
                continue;
            }
            _ if is_quoted => continue,
            "%" if after.starts_with('%') && (!is_text || line[..at].ends_with(' ')) => {
                statements.push(line[start..at].trim());
                return statements;
            }
            ":" => {
                is_text |= is_lone_colon(line, at);
                continue;
            }
            "{" if is_text => {
                braces += 1;
                continue;
            }
            "}" if braces > 0 => {
                braces -= 1;
                continue;
            }
            "{" => {
                states += 1;
                at + 1
            }
            "}" if !is_text || states > 0 => {
                states = states.saturating_sub(1);
                at
            }
            ";" if !is_text || (starts_statement(after) && !ends_with_entity(&line[..=at])) => at,
            _ => continue,
        };
        statements.push(line[start..end].trim());
        statements.extend((mark == "}").then_some(mark));
        (start, is_text, braces) = (at + 1, false, 0);
    }
    statements.push(line[start..].trim());
    statements
}

/// Whether what follows a semicolon in a text is more than the rest of that text.
fn starts_statement(after: &str) -> bool {
    let next = after.split(';').next().unwrap_or_default().trim();
    let (states, text) = split_text(next);
    let word = first_word(next).0;
    ["", "}", "--", "state", "note", "class", "classDef", "style", "direction"].contains(&word)
        || states.contains("-->")
        || (text.is_some() && states.ends_with(' ') && states.trim() == word)
}

impl<'a> Reader<'a> {
    fn statement(
        &mut self,
        line: &'a str,
        lines: &mut impl Iterator<Item = &'a str>,
    ) -> Result<()> {
        let (word, rest) = first_word(line);
        let is_state = rest.starts_with("-->") || rest.starts_with(':');
        match &*word.to_ascii_lowercase() {
            _ if is_state => self.transition(line),
            "" | "hide" | "scale" | "click" => Ok(()),
            _ if word.starts_with('#') || self.styles.read(word, rest) => Ok(()),
            "direction" => {
                let direction = direction(rest)?;
                match self.open.last() {
                    Some(open) => self.graph.nodes[open.zone].direction = Some(direction),
                    None => self.graph.direction = direction,
                }
                Ok(())
            }
            "state" => self.declaration(line, rest),
            "note" => self.note(rest, lines),
            "{" => self.open(line),
            "}" => self.close(),
            "--" if rest.is_empty() => self.end_region(),
            _ => self.transition(line),
        }
    }

    /// `A --> B : text`, `A : text` or `A`.
    fn transition(&mut self, line: &'a str) -> Result<()> {
        let (states, text) = split_text(line);
        let Some((from, to)) = states.split_once("-->") else {
            let state = self.state(states, Symbol::Start)?;
            return text.map_or(Ok(()), |text| self.describe(state, text));
        };
        let (from, to) = (self.state(from, Symbol::Start)?, self.state(to, Symbol::End)?);
        self.graph.connect(Edge::new(from, to, label::read(text.unwrap_or_default())?, Tips::ARROW))
    }

    /// The state that `written` names. `[*]` is the `terminal` of the region that it is in.
    fn state(&mut self, written: &'a str, terminal: Symbol) -> Result<usize> {
        let (id, class) = written.split_once(":::").unwrap_or((written, ""));
        let id = id.trim();
        let state = if id == "[*]" {
            let name = if terminal == Symbol::Start { "start" } else { "end" };
            let scope = self.open.last().map_or(String::new(), |open| self.region_key(open));
            self.graph.node(&format!("{scope} {name}"), terminal)?
        } else if id.is_empty() || id.contains(|it: char| it.is_whitespace() || "{}>".contains(it))
        {
            return Err(DiagramError::invalid(format_args!(
                "found \"{id:.40}\" in place of a state. Write A --> B : text, and for a name with \
                 spaces, state \"some words\" as A"
            )));
        } else {
            self.styles.assign(id, class.trim());
            self.graph.node(id, Symbol::Rounded)?
        };
        if let Some(open) = self.open.last_mut() {
            open.mentioned.push(state);
        }
        Ok(state)
    }

    fn describe(&mut self, state: usize, text: &str) -> Result<()> {
        let (mut label, old) = (label::read(text)?, &mut self.graph.nodes[state].label);
        if !self.described.insert(state) {
            label = Label::plain(&format!("{}\n{}", old.text, label.text))?;
        }
        *old = label;
        Ok(())
    }

    /// `state "text" as A`, `state A <<fork>>` or `state A {`.
    fn declaration(&mut self, line: &'a str, rest: &'a str) -> Result<()> {
        let quoted = rest.strip_prefix('"').and_then(|rest| rest.split_once('"'));
        let (text, rest) = match quoted {
            Some((text, rest)) => {
                (Some(text), rest.trim_start().strip_prefix("as ").unwrap_or(rest))
            }
            None => (None, rest),
        };
        let (rest, opens) = rest.strip_suffix('{').map_or((rest, false), |rest| (rest, true));
        let (rest, more) = split_text(rest);
        let (id, kind) = rest.split_at(rest.find("<<").or(rest.find("[[")).unwrap_or(rest.len()));
        let state = self.state(id, Symbol::Start)?;
        for text in text.into_iter().chain(more) {
            self.describe(state, text)?;
        }
        match kind.trim().trim_matches(['<', '>', '[', ']']) {
            "fork" | "join" => self.graph.nodes[state].symbol = Symbol::Bar,
            "choice" => self.graph.nodes[state].symbol = Symbol::Choice,
            _ => {}
        }
        self.declared = Some(state);
        if opens { self.open(line) } else { Ok(()) }
    }

    fn open(&mut self, heading: &'a str) -> Result<()> {
        DiagramError::check(self.open.len() + 1, limits::DEPTH, "groups inside one another")?;
        let cause = "a { follows the state that it opens, as in state A {";
        let zone = self.declared.take().ok_or_else(|| DiagramError::invalid(cause))?;
        self.graph.nodes[zone].symbol = Symbol::Zone;
        self.open.push(Composite { zone, heading, mentioned: Vec::new(), regions: 0 });
        Ok(())
    }

    fn close(&mut self) -> Result<()> {
        if self.open.last().is_some_and(|open| open.regions > 0) {
            self.end_region()?;
        }
        let open =
            self.open.pop().ok_or_else(|| DiagramError::invalid("this } closes no state"))?;
        for state in open.mentioned {
            self.graph.adopt(open.zone, state);
        }
        Ok(())
    }

    /// Wraps the states since the last `--` in a zone of their own.
    fn end_region(&mut self) -> Result<()> {
        let cause = "-- divides a state, so it belongs between state A { and }";
        let mut open = self.open.pop().ok_or_else(|| DiagramError::invalid(cause))?;
        let region =
            self.graph.node(&format!("{} region", self.region_key(&open)), Symbol::Zone)?;
        let label = &mut self.graph.nodes[region].label;
        label.text.clear();
        (label.look.dash, label.look.fill) = (Some(Dash::Dashed), Some(Paint::NONE));
        self.graph.adopt(open.zone, region);
        for state in open.mentioned.drain(..) {
            self.graph.adopt(region, state);
        }
        open.regions += 1;
        self.open.push(open);
        Ok(())
    }

    fn region_key(&self, open: &Composite<'_>) -> String {
        format!("{:.200} {}", self.graph.nodes[open.zone].key, open.regions + 1)
    }

    /// `note left of A : text`, or the lines up to `end note`.
    fn note(&mut self, rest: &'a str, lines: &mut impl Iterator<Item = &'a str>) -> Result<()> {
        let (place, text) = split_text(rest);
        let (side, of) = first_word(place);
        let state = match first_word(of) {
            ("of", id) if ["left", "right"].contains(&side) => Some(self.state(id, Symbol::Start)?),
            _ if rest.starts_with('"') => None,
            _ => return Err(DiagramError::invalid("a note is written: note right of A : text")),
        };
        let text = match text.filter(|text| state.is_some() && !text.is_empty()) {
            Some(text) => text.to_owned(),
            None if state.is_none() => rest.split('"').nth(1).unwrap_or_default().to_owned(),
            None => {
                let mut has_end = false;
                let body = lines.take_while(|line| {
                    has_end = line.trim().eq_ignore_ascii_case("end note");
                    !has_end
                });
                let text = body.collect::<Vec<_>>().join("\n");
                has_end
                    .then_some(text)
                    .ok_or_else(|| DiagramError::invalid("this note has no end note"))?
            }
        };
        self.notes += 1;
        let note = self.graph.node(&format!("note {}", self.notes), Symbol::Form(Form::Note))?;
        self.graph.nodes[note].label = label::read(&text)?;
        if let Some(open) = self.open.last_mut() {
            open.mentioned.push(note);
        }
        let Some(state) = state else { return Ok(()) };
        let (from, to) = if side == "left" { (note, state) } else { (state, note) };
        let mut line = Label::default();
        line.look.dash = Some(Dash::Dotted);
        self.graph.connect(Edge::new(from, to, line, Tips::NONE))
    }
}

fn is_lone_colon(line: &str, at: usize) -> bool {
    !line[..at].ends_with(':') && !line[at..].starts_with(":::")
}

/// Splits at the first colon that is no part of `:::`.
fn split_text(line: &str) -> (&str, Option<&str>) {
    line.match_indices(':')
        .find(|(at, _)| is_lone_colon(line, *at))
        .map_or((line, None), |(at, _)| (&line[..at], Some(&line[at + 1..])))
}
