//! Flowcharts: chains of nodes and links, in subgraphs.

use rustc_hash::FxHashSet;

use super::properties::Properties;
use super::source::{Source, without_comment};
use super::styles::{self, Styles};
use super::{direction, first_word, label, link, shape};
use crate::error::Result;
use crate::graph::{Edge, Graph};
use crate::{DiagramError, Look, Symbol, limits};

pub(super) const KEYWORDS: [&str; 7] =
    ["subgraph", "direction", "classDef", "class", "style", "linkStyle", "click"];

#[derive(Default)]
struct Reader<'a> {
    /// What is still to be read. After a fault, it starts at the fault.
    rest: &'a str,
    graph: Graph,
    styles: Styles<'a>,
    open: Vec<Subgraph<'a>>,
    /// The numbers of links, and their look.
    link_styles: Vec<(&'a str, Look)>,
    /// What `e1@-->` has named, which a later `e1@{ … }` must not take for a node.
    link_ids: FxHashSet<&'a str>,
}

struct Subgraph<'a> {
    zone: usize,
    heading: &'a str,
    mentioned: Vec<usize>,
}

/// Reads all that follows the word `flowchart`.
pub(super) fn read(source: &Source, rest: &str) -> Result<Graph> {
    let mut reader = Reader { rest, ..Reader::default() };
    let (word, after) = first_word(without_comment(reader.line(false)));
    if !word.is_empty() {
        reader.graph.direction = direction(word)?;
    }
    // The first statement may share the header's line.
    if !after.is_empty() {
        reader.rest = &rest[after.as_ptr().addr() - rest.as_ptr().addr()..];
    }
    while reader.skip_separators() {
        reader.statement().map_err(|error| source.locate(error, reader.rest))?;
    }
    if let Some(Subgraph { heading, .. }) = reader.open.last() {
        let error = DiagramError::invalid(format_args!("subgraph {heading:.40} has no end"));
        return Err(source.locate(error, heading));
    }
    reader.styles.apply(&mut reader.graph);
    reader.style_links();
    reader.graph.checked()
}

impl<'a> Reader<'a> {
    /// Whether a statement follows.
    fn skip_separators(&mut self) -> bool {
        self.rest = self.rest.trim_start_matches(|it: char| it.is_whitespace() || it == ';');
        !self.rest.is_empty()
    }

    fn skip_spaces(&mut self) {
        self.rest = self.rest.trim_start_matches(|it: char| it.is_whitespace() && it != '\n');
    }

    /// Takes the rest of a statement. Only a title's quotes may hold several lines.
    fn line(&mut self, is_title: bool) -> &'a str {
        let mut is_quoted = false;
        let end = self.rest.find(|character| {
            is_quoted ^= character == '"';
            (character == ';' && !is_quoted) || (character == '\n' && !(is_quoted && is_title))
        });
        let line;
        (line, self.rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        line
    }

    /// Takes the rest of a line, in which a semicolon ends nothing.
    fn whole_line(&mut self) -> &'a str {
        let line;
        (line, self.rest) = self.rest.split_at(self.rest.find('\n').unwrap_or(self.rest.len()));
        line
    }

    fn statement(&mut self) -> Result<()> {
        let length = self.rest.find(|it: char| it.is_whitespace() || it == ';');
        let (word, after) = self.rest.split_at(length.unwrap_or(self.rest.len()));
        let next = after.trim_start_matches([' ', '\t']);
        let is_node = ["--", "-.", "==", "&"].iter().any(|link| next.starts_with(link));
        match word {
            _ if word.starts_with("%%") => {
                self.whole_line();
                Ok(())
            }
            "end" if !is_node => {
                self.rest = after;
                self.close()
            }
            _ if is_node || !KEYWORDS.contains(&word) => self.chain(),
            _ => {
                self.rest = next;
                self.keyword(word)
            }
        }
    }

    fn keyword(&mut self, keyword: &str) -> Result<()> {
        let line = without_comment(self.line(keyword == "subgraph"));
        match keyword {
            "subgraph" => return self.subgraph(line),
            "direction" => match self.open.last() {
                Some(open) => self.graph.nodes[open.zone].direction = Some(direction(line)?),
                // As in Mermaid, the header has the last word on the whole diagram.
                None => _ = direction(line)?,
            },
            "linkStyle" => {
                let (numbers, css) = line.split_at(line.find(char::is_alphabetic).unwrap_or(0));
                let (numbers, css) =
                    if numbers.is_empty() { first_word(line) } else { (numbers, css) };
                self.link_styles.push((numbers, styles::look(css)));
            }
            _ => _ = self.styles.read(keyword, line),
        }
        // CSS is often written with semicolons, which Mermaid takes for the end of the statement.
        let more = self.rest.strip_prefix(';').map(|more| more.trim_start_matches(' '));
        let name =
            more.map(|it| it.trim_start_matches(|it: char| it.is_ascii_lowercase() || it == '-'));
        if name.is_some_and(|after| after.starts_with(':') && !after.starts_with(":::")) {
            self.whole_line();
        }
        Ok(())
    }

    fn subgraph(&mut self, heading: &'a str) -> Result<()> {
        DiagramError::check(self.open.len() + 1, limits::DEPTH, "groups inside one another")?;
        let (name, class) = heading.rsplit_once(":::").unwrap_or((heading, ""));
        let titled = name.strip_suffix(']').filter(|_| !name.starts_with('"'));
        if name.matches('"').count() % 2 == 1
            || (titled.is_none()
                && !name.contains('"')
                && name.contains('[')
                && !name.contains(']'))
        {
            self.rest = heading;
            return Err(DiagramError::invalid(
                "a subgraph is written: subgraph id[\"some words\"]",
            ));
        }
        let (id, title) = titled.and_then(|it| it.split_once('[')).unwrap_or((name, name));
        let id = id.trim().trim_matches('"');
        // Subgraphs with only a title are distinct, even where the titles are the same.
        let is_taken =
            self.graph.find(id).is_some_and(|it| self.graph.nodes[it].symbol == Symbol::Zone);
        let zone = match id.is_empty() || (is_taken && titled.is_none() && id.contains(' ')) {
            true => {
                self.graph.node(&format!("subgraph {}", self.graph.nodes.len()), Symbol::Zone)?
            }
            false => self.graph.node(id, Symbol::Zone)?,
        };
        self.graph.nodes[zone].symbol = Symbol::Zone;
        self.graph.nodes[zone].label = label::read(title)?;
        self.styles.assign(id, class);
        self.mention(zone);
        self.open.push(Subgraph { zone, heading, mentioned: Vec::new() });
        Ok(())
    }

    /// A node lies in the first subgraph to end that mentions it.
    fn close(&mut self) -> Result<()> {
        let cause = "this end closes no subgraph; a node may be called End, but not end";
        let Subgraph { zone, mentioned, .. } =
            self.open.pop().ok_or_else(|| DiagramError::invalid(cause))?;
        for node in mentioned {
            self.graph.adopt(zone, node);
        }
        Ok(())
    }

    fn mention(&mut self, node: usize) {
        if let Some(open) = self.open.last_mut() {
            open.mentioned.push(node);
        }
    }

    fn chain(&mut self) -> Result<()> {
        let mut sources = self.nodes()?;
        while let Some(link) = self.link()? {
            let arrow = self.rest;
            self.rest = self.rest.trim_start();
            if self.rest.is_empty() || self.rest.starts_with(';') {
                self.rest = arrow;
                return Err(DiagramError::invalid("a link needs a node after it"));
            }
            let targets = self.nodes()?;
            for (&from, &to) in
                sources.iter().flat_map(|from| targets.iter().map(move |to| (from, to)))
            {
                self.graph.connect(Edge { from, to, ..link.clone() })?;
            }
            sources = targets;
        }
        match self.rest.chars().next() {
            None | Some('\n' | ';') => Ok(()),
            _ if self.rest.starts_with("%%") => Ok(()),
            _ => Err(self.unexpected("a link such as -->, or the end of the line. An id has no spaces: write id[\"some words\"]")),
        }
    }

    fn link(&mut self) -> Result<Option<Edge>> {
        // A link may start the next line.
        let mut ahead = self.rest.trim_start();
        let (id, after) = self.rest.split_at(id_length(self.rest));
        if let Some(link) = after.strip_prefix('@') {
            self.link_ids.insert(id);
            ahead = link;
        }
        if self.rest.starts_with('\n') && ahead.starts_with(['o', 'x']) {
            return Ok(None);
        }
        let link = link::read(&mut ahead);
        if !matches!(link, Ok(None)) {
            self.rest = ahead;
        }
        link
    }

    /// `A & B & C`.
    fn nodes(&mut self) -> Result<Vec<usize>> {
        let mut nodes = Vec::from_iter(self.node()?);
        while let Some(rest) = self.rest.strip_prefix('&') {
            self.rest = rest.trim_start();
            nodes.extend(self.node()?);
        }
        Ok(nodes)
    }

    fn node(&mut self) -> Result<Option<usize>> {
        let id =
            self.id().ok_or_else(|| self.unexpected("a node's id, as in id[\"some words\"]"))?;
        self.class(id);
        let bracketed = shape::bracketed(&mut self.rest)?;
        self.class(id);
        let properties = Properties::read(&mut self.rest)?;
        self.class(id);
        if self.link_ids.contains(id) {
            return Ok(None);
        }
        let index = self.graph.node(id, Symbol::Box)?;
        self.mention(index);
        let node = &mut self.graph.nodes[index];
        if node.symbol != Symbol::Zone {
            let symbol = properties.get("shape").map(shape::named).or(bracketed.map(|it| it.0));
            node.symbol = symbol.unwrap_or(node.symbol);
            if let Some(text) = properties.get("label").or(bracketed.map(|it| it.1)) {
                node.label = label::read(text)?;
            }
        }
        Ok(Some(index))
    }

    fn class(&mut self, id: &'a str) {
        self.skip_spaces();
        if let Some(rest) = self.rest.strip_prefix(":::") {
            self.rest = rest.trim_start_matches(' ');
            let class = self.id().unwrap_or_default();
            self.styles.assign(id, class);
            self.skip_spaces();
        }
    }

    fn id(&mut self) -> Option<&'a str> {
        let id;
        (id, self.rest) = self.rest.split_at(id_length(self.rest));
        Some(id).filter(|id| !id.is_empty())
    }

    fn unexpected(&self, expected: &str) -> DiagramError {
        let found = self.rest.lines().next().unwrap_or_default();
        DiagramError::invalid(format_args!("found \"{found:.40}\" in place of {expected}"))
    }

    fn style_links(&mut self) {
        let edges = &mut self.graph.edges;
        let mut default = Look::default();
        for (numbers, look) in &self.link_styles {
            if *numbers == "default" {
                default = look.over(&default);
            }
            for number in
                numbers.split(',').filter_map(|number| number.trim().parse::<usize>().ok())
            {
                if let Some(edge) = edges.get_mut(number) {
                    edge.label.look = look.over(&edge.label.look);
                }
            }
        }
        for edge in edges {
            edge.label.look = edge.label.look.over(&default);
        }
    }
}

/// The bytes of the id that `text` starts with.
fn id_length(text: &str) -> usize {
    let ends = |&(offset, character): &(usize, char)| {
        character.is_whitespace()
            || "[](){}<>|;\"&".contains(character)
            || ["--", "-.", "->", "==", "~~", ":::", "%%", "@{", "@-", "@=", "@<", "@~"]
                .iter()
                .any(|mark| text[offset..].starts_with(mark))
    };
    text.char_indices().find(ends).map_or(text.len(), |(offset, _)| offset)
}
