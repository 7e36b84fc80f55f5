//! ER diagrams: entities with their attributes as rows, and relationships with crow's feet.

use inkgate_document::{Dash, Head};

use super::scan::{Scanner, is_letter, markdown, with_generics};
use super::source::{Source, without_comment, without_semicolon};
use super::styles::Styles;
use super::{direction, label};
use crate::error::Result;
use crate::graph::{Edge, Graph};
use crate::{DiagramError, Label, Symbol, Tips, limits};

/// A mark that starts another comes after it.
const CARDINALITIES: [(&str, Head); 24] = [
    ("||", Head::ExactlyOne),
    ("|o", Head::ZeroOrOne),
    ("o|", Head::ZeroOrOne),
    ("}o", Head::ZeroOrMany),
    ("o{", Head::ZeroOrMany),
    ("}|", Head::OneOrMany),
    ("|{", Head::OneOrMany),
    ("only one", Head::ExactlyOne),
    ("one or zero", Head::ZeroOrOne),
    ("zero or one", Head::ZeroOrOne),
    ("one or more", Head::OneOrMany),
    ("one or many", Head::OneOrMany),
    ("zero or more", Head::ZeroOrMany),
    ("zero or many", Head::ZeroOrMany),
    ("many(1)", Head::OneOrMany),
    ("many(0)", Head::ZeroOrMany),
    ("1+", Head::OneOrMany),
    ("0+", Head::ZeroOrMany),
    ("many", Head::ZeroOrMany),
    ("one", Head::ExactlyOne),
    ("1", Head::ExactlyOne),
    ("u", Head::Diamond),
    // Mermaid has neither, but they can mean nothing else.
    ("{o", Head::ZeroOrMany),
    ("{|", Head::OneOrMany),
];
/// Whether each is dashed.
const LINES: [(&str, bool); 6] = [
    ("--", false),
    ("to", false),
    ("..", true),
    (".-", true),
    ("-.", true),
    ("optionally to", true),
];
pub(super) const KEYS: [&str; 3] = ["PK", "FK", "UK"];

#[derive(Default)]
struct Reader<'a> {
    graph: Graph,
    styles: Styles<'a>,
    /// Each subgraph that has not ended, its id, and the nodes that it has named.
    open: Vec<(usize, &'a str, Vec<usize>)>,
}

/// Reads all that follows the word `erDiagram`.
pub(super) fn read<'a>(source: &Source, rest: &'a str) -> Result<Graph> {
    let mut reader = Reader::<'a>::default();
    Scanner(rest).statements(source, |text| reader.statement(text))?;
    if let Some((_, id, _)) = reader.open.last() {
        let error = DiagramError::invalid(format_args!("subgraph {id:.40} has no end"));
        return Err(source.locate(error, id));
    }
    reader.styles.apply(&mut reader.graph);
    reader.graph.checked()
}

impl<'a> Reader<'a> {
    fn statement(&mut self, text: &mut Scanner<'a>) -> Result<()> {
        let mut after = *text;
        let word = after.word().to_ascii_lowercase();
        // CLASS and STYLE are likely names of entities too.
        let has_argument = after.peek().starts_with(|it| is_letter(it) || it == '"')
            && relationship(&mut { after }).is_none();
        match &*word {
            "direction" if has_argument => {
                let direction = direction(after.word())?;
                match self.open.last() {
                    Some((zone, ..)) => self.graph.nodes[*zone].direction = Some(direction),
                    None => self.graph.direction = direction,
                }
            }
            "style" | "class" | "classdef" if has_argument => {
                let keyword = if word == "classdef" { "classDef" } else { &word };
                self.styles.read(keyword, without_semicolon(after.line()));
            }
            "subgraph" if has_argument => self.subgraph(&mut after)?,
            "end" if after.is_at_line_end() && !self.open.is_empty() => self.end(),
            _ => return self.entity_statement(text),
        }
        *text = after;
        Ok(())
    }

    /// `A`, `A { … }` or `A ||--o{ B : text`.
    fn entity_statement(&mut self, text: &mut Scanner<'a>) -> Result<()> {
        let from = self.entity(text)?;
        let Some((heads, is_dashed)) = relationship(text) else {
            if text.peek().starts_with(['|', '}', '-', '.', '<', ':']) {
                return Err(text.expected("a relationship, such as A ||--o{ B : text"));
            }
            let mut body = *text;
            if body.next_statement() && body.take("{") {
                self.attributes(from, &mut body)?;
                *text = body;
            }
            return Ok(());
        };
        let to = self.entity(text)?;
        let mut label = if text.take(":") { role(text)? } else { Label::default() };
        label.look.dash = is_dashed.then_some(Dash::Dashed);
        self.graph.connect(Edge::new(from, to, label, Tips::new(heads.map(Some))))
    }

    /// `NAME`, `"some name"`, `id[label]` or `NAME:::class`.
    fn entity(&mut self, text: &mut Scanner<'a>) -> Result<usize> {
        let quoted = text.quoted()?;
        let id = quoted.map_or_else(|| name(text), Ok)?;
        let is_new = self.graph.find(id).is_none();
        let node = self.graph.node(id, Symbol::Table)?;
        let shown = quoted.filter(|_| is_new).map(markdown).transpose()?;
        if let Some(Label { text, look, .. }) = text.label()?.or(shown) {
            let label = &mut self.graph.nodes[node].label;
            (label.text, label.look) = (text, look);
        }
        if text.take(":::") {
            self.styles.assign(id, text.word());
            while text.take(",") {
                self.styles.assign(id, text.word());
            }
        }
        if let Some((.., members)) = self.open.last_mut() {
            members.push(node);
        }
        Ok(node)
    }

    /// Reads up to the closing brace: `type name PK, FK "comment"`, any number of times.
    fn attributes(&mut self, entity: usize, text: &mut Scanner<'a>) -> Result<()> {
        let mut rows: Vec<[String; 4]> = Vec::new();
        let mut awaits_name = false;
        loop {
            awaits_name &= !text.is_at_line_end();
            if !text.next_statement() {
                let id = &self.graph.nodes[entity].key;
                return Err(DiagramError::invalid(format_args!("{id:.40} {{ has no closing }}")));
            }
            if text.take("}") {
                break;
            }
            if text.take(",") {
                continue;
            }
            let key = KEYS.into_iter().find(|key| {
                let mut after = *text;
                after.take(key) && !after.0.starts_with(['-', '[', '(', '.'])
            });
            match (rows.last_mut(), key, text.quoted()?) {
                (Some([.., comment]), _, Some(words)) => append(comment, " ", &cell(words)?),
                (None, _, Some(_)) => {
                    return Err(DiagramError::invalid("a comment follows its type and name"));
                }
                // A column may well be named pk.
                (Some([_, _, keys, _]), Some(key), _)
                    if !awaits_name || text.0.starts_with(key) =>
                {
                    text.take(key);
                    append(keys, ", ", key);
                }
                (Some([_, name, ..]), ..) if awaits_name => *name = attribute_word(text)?,
                _ => {
                    rows.push([attribute_word(text)?, String::new(), String::new(), String::new()]);
                    awaits_name = true;
                    continue;
                }
            }
            awaits_name = false;
        }
        let label = &mut self.graph.nodes[entity].label;
        rows.iter().try_for_each(|row| label.add_row(row.join("\t").trim_end()))
    }

    fn subgraph(&mut self, text: &mut Scanner<'a>) -> Result<()> {
        DiagramError::check(self.open.len() + 1, limits::DEPTH, "groups inside one another")?;
        let id = match text.quoted()? {
            Some(id) => id,
            None => text.until(|rest| rest.starts_with(['\n', '[', ';'])).trim_end(),
        };
        let zone = self.graph.node(id, Symbol::Zone)?;
        let node = &mut self.graph.nodes[zone];
        if !node.label.rows.is_empty() {
            let cause = format_args!("{id:.40} is an entity; give the subgraph another id");
            return Err(DiagramError::invalid(cause));
        }
        (node.symbol, node.label) = (Symbol::Zone, text.label()?.map_or_else(|| markdown(id), Ok)?);
        if let Some((.., members)) = self.open.last_mut() {
            members.push(zone);
        }
        self.open.push((zone, id, Vec::new()));
        Ok(())
    }

    fn end(&mut self) {
        let Some((zone, _, members)) = self.open.pop() else { return };
        for member in members {
            self.graph.adopt(zone, member);
        }
    }
}

fn name<'a>(text: &mut Scanner<'a>) -> Result<&'a str> {
    let is_part = |it: char| is_letter(it) || "-*.".contains(it) || !it.is_ascii();
    let mut after = *text;
    let name = after.until(|rest| {
        !rest.starts_with(|it: char| is_part(it) && !it.is_whitespace()) || rest.starts_with("--")
    });
    if name.trim_matches(['-', '.']).is_empty() {
        return Err(text.expected("an entity's name"));
    }
    *text = after;
    Ok(name)
}

/// Takes `||--o{` or `one to many`, if that comes next: its two heads, and whether it is dashed.
fn relationship(text: &mut Scanner<'_>) -> Option<([Head; 2], bool)> {
    let mut after = *text;
    let from = after.one_of(&CARDINALITIES)?;
    let is_dashed = after.one_of(&LINES)?;
    let to = after.one_of(&CARDINALITIES)?;
    *text = after;
    Some(([from, to], is_dashed))
}

/// The words after a relationship's colon. Another statement may follow the first of them.
fn role(text: &mut Scanner<'_>) -> Result<Label> {
    if let Some(quoted) = text.quoted()? {
        return markdown(quoted);
    }
    let mut after = *text;
    let first = after.word();
    if is_statement(after) {
        *text = after;
        return label::read(first);
    }
    label::read(without_comment(text.words(is_statement)))
}

/// Whether a relationship or an entity with attributes comes next.
fn is_statement(mut next: Scanner<'_>) -> bool {
    (matches!(next.quoted(), Ok(Some(_))) || name(&mut next).is_ok())
        && (relationship(&mut next).is_some() || next.take("{"))
}

/// A type or a name, which may have spaces inside backticks, brackets or a generic's tildes.
fn attribute_word(text: &mut Scanner<'_>) -> Result<String> {
    if let Some(word) = text.between("`", "`")? {
        return cell(word);
    }
    let (mut depth, mut tildes, mut previous) = (0, 0_usize, ' ');
    let word = text.until(|rest| {
        let next = rest.chars().next().unwrap_or('\n');
        depth += i32::from(next == '(') - i32::from(next == ')');
        tildes += usize::from(next == '~');
        let is_inside = depth > 0 || (tildes > 0 && (previous == ',' || tildes % 2 == 1));
        previous = next;
        "\n\"{}".contains(next) || ((next.is_whitespace() || next == ';') && !is_inside)
    });
    if word.is_empty() || word.starts_with('|') {
        return Err(text.expected("an attribute or a closing }"));
    }
    Ok(Label::plain(&with_generics(word.trim_end_matches(',')))?.text.replace('\t', " "))
}

fn cell(written: &str) -> Result<String> {
    Ok(label::read(written)?.text.replace('\n', " "))
}

fn append(list: &mut String, separator: &str, item: &str) {
    list.extend([if list.is_empty() { "" } else { separator }, item]);
}
