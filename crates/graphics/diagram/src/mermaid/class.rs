//! Class diagrams: classes with their members as rows, relations, namespaces and notes.

use std::collections::BTreeMap;

use inkgate_document::{Dash, Form, Head, Rows};

use super::scan::{Scanner, is_letter, with_generics};
use super::source::{Source, without_semicolon};
use super::styles::Styles;
use super::{direction, label};
use crate::error::Result;
use crate::graph::{Edge, Graph};
use crate::{DiagramError, Label, Symbol, Tips, limits};

/// The marks at the start of a relation, and at its end. One that starts another comes after it.
pub(super) const HEADS: [[(&str, Head); 5]; 2] = [
    [
        ("<|", Head::HollowTriangle),
        ("<", Head::Open),
        ("*", Head::Diamond),
        ("o", Head::HollowDiamond),
        ("()", Head::HollowDot),
    ],
    [
        ("|>", Head::HollowTriangle),
        (">", Head::Open),
        ("*", Head::Diamond),
        ("o", Head::HollowDiamond),
        ("()", Head::HollowDot),
    ],
];
pub(super) const KEYWORDS: [&str; 10] = [
    "class",
    "namespace",
    "note",
    "direction",
    "style",
    "classDef",
    "cssClass",
    "click",
    "link",
    "callback",
];

#[derive(Default)]
struct Reader<'a> {
    graph: Graph,
    styles: Styles<'a>,
    classes: BTreeMap<usize, Class<'a>>,
    /// Each namespace that has not been closed: its zone, its whole name and its heading.
    open: Vec<(usize, String, &'a str)>,
    notes: usize,
    interfaces: usize,
}

/// What the statements have said of a class.
#[derive(Default)]
struct Class<'a> {
    annotations: Vec<String>,
    generic: Option<&'a str>,
    attributes: Vec<String>,
    methods: Vec<String>,
}

/// A class's id, and the type between its tildes.
type Name<'a> = (&'a str, Option<&'a str>);

// No class that is written without backticks has a space in its id.
pub(super) fn note_key(number: usize) -> String {
    format!("note {number}")
}

pub(super) fn interface_key(number: usize) -> String {
    format!("interface {number}")
}

pub(super) fn namespace_key(path: &str) -> String {
    format!("namespace {path}")
}

/// Reads all that follows the word `classDiagram`.
pub(super) fn read<'a>(source: &Source, rest: &'a str) -> Result<Graph> {
    let mut reader = Reader::<'a>::default();
    Scanner(rest).statements(source, |text| reader.statement(text))?;
    let Reader { mut graph, styles, classes, open, .. } = reader;
    if let Some((_, path, heading)) = open.last() {
        let error = DiagramError::invalid(format_args!("namespace {path:.40} has no closing }}"));
        return Err(source.locate(error, heading));
    }
    for (node, class) in classes {
        class.describe(&mut graph.nodes[node].label)?;
    }
    styles.apply(&mut graph);
    graph.checked()
}

impl<'a> Reader<'a> {
    fn statement(&mut self, text: &mut Scanner<'a>) -> Result<()> {
        if text.take("}") {
            let cause = "this } closes no class and no namespace";
            return self.open.pop().map(drop).ok_or_else(|| DiagramError::invalid(cause));
        }
        if let Some(annotation) = text.between("<<", ">>")? {
            return self.class(name(text)?)?.1.annotate(annotation);
        }
        let mut after = *text;
        let word = after.word();
        // Link, Note and Style are likely names of classes too.
        let has_argument = after.peek().starts_with(|it| is_letter(it) || it == '"' || it == '`')
            && !is_relation(after);
        let keyword = KEYWORDS.into_iter().find(|it| has_argument && it.eq_ignore_ascii_case(word));
        let Some(keyword) = keyword else { return self.class_statement(text) };
        *text = after;
        match keyword {
            "class" => self.declaration(text)?,
            "namespace" => self.namespace(text)?,
            "note" => self.note(text)?,
            "direction" => self.graph.direction = direction(text.word())?,
            "cssClass" => {
                let ids = text.quoted()?.unwrap_or_else(|| text.word());
                self.styles.assign(ids, text.word());
            }
            // Links and callbacks draw nothing.
            _ => _ = self.styles.read(keyword, without_semicolon(text.line())),
        }
        Ok(())
    }

    fn class(&mut self, (id, generic): Name<'a>) -> Result<(usize, &mut Class<'a>)> {
        let node = self.graph.node(id, Symbol::Table)?;
        let class = self.classes.entry(node).or_default();
        class.generic = class.generic.or(generic);
        Ok((node, class))
    }

    /// Puts a node in the namespace that is open.
    fn enclose(&mut self, node: usize) {
        if let Some((zone, ..)) = self.open.last() {
            self.graph.adopt(*zone, node);
        }
    }

    /// What follows `class`: `A~T~["label"]:::look <<annotation>> { members }`.
    fn declaration(&mut self, text: &mut Scanner<'a>) -> Result<()> {
        let name = name(text)?;
        let (node, _) = self.class(name)?;
        self.enclose(node);
        loop {
            if let Some(label) = text.label()? {
                self.graph.nodes[node].label = label;
            } else if text.take(":::") {
                self.styles.assign(name.0, text.word());
            } else if let Some(annotation) = text.between("<<", ">>")? {
                self.class(name)?.1.annotate(annotation)?;
            } else {
                break;
            }
        }
        let mut body = *text;
        if !(body.next_statement() && body.take("{")) {
            return ended(text, "{ or a new line");
        }
        let (_, class) = self.class(name)?;
        while body.next_statement() {
            if body.take("}") {
                *text = body;
                return Ok(());
            }
            let mut depth = 0;
            class.add(body.until(|rest| {
                depth += i32::from(rest.starts_with('{')) - i32::from(rest.starts_with('}'));
                depth < 0 || rest.starts_with('\n')
            }))?;
        }
        Err(DiagramError::invalid(format_args!("class {:.40} has no closing }}", name.0)))
    }

    /// `A : member` or `A "1" <|-- "*" B : text`.
    fn class_statement(&mut self, text: &mut Scanner<'a>) -> Result<()> {
        let from = self.styled_name(text)?;
        if text.take(":") {
            return self.class(from)?.1.add(words_after_colon(text));
        }
        if text.is_at_line_end() {
            return self.class(from).map(drop);
        }
        let from_text = text.quoted()?;
        let Some((heads, is_dashed)) = relation(text) else {
            return Err(
                text.expected("a relation, such as A <|-- B, or a member, as in A : +run()")
            );
        };
        let to_text = text.quoted()?;
        let to = self.styled_name(text)?;
        let mut label = label::read(if text.take(":") { words_after_colon(text) } else { "" })?;
        for (end, written) in [from_text, to_text].into_iter().enumerate() {
            label.set_end(end, &label::read(written.unwrap_or_default())?.text)?;
        }
        label.look.dash = is_dashed.then_some(Dash::Dashed);
        let mut end = |name: Name<'a>, end: usize| match heads[end] {
            Some(Head::HollowDot) if heads[1 - end].is_none() => self.interface(name),
            _ => self.class(name).map(|(node, _)| node),
        };
        let edge = Edge::new(end(from, 0)?, end(to, 1)?, label, Tips::new(heads));
        self.graph.connect(edge)?;
        ended(text, "a colon or a new line")
    }

    fn styled_name(&mut self, text: &mut Scanner<'a>) -> Result<Name<'a>> {
        let name = name(text)?;
        if text.take(":::") {
            self.styles.assign(name.0, text.word());
        }
        Ok(name)
    }

    /// The name at a lollipop, which each relation has for itself.
    fn interface(&mut self, (id, generic): Name<'a>) -> Result<usize> {
        self.interfaces += 1;
        let node = self.graph.node(&interface_key(self.interfaces), Symbol::Text)?;
        self.graph.nodes[node].label = Label::plain(&titled(id, generic))?;
        Ok(node)
    }

    /// `A.B["label"] {`, which is B inside A.
    fn namespace(&mut self, text: &mut Scanner<'a>) -> Result<()> {
        let (id, _) = name(text)?;
        let (mut zone, mut path) = match self.open.last() {
            Some((zone, path, _)) => (Some(*zone), path.clone()),
            None => (None, String::new()),
        };
        for part in id.split('.') {
            path.extend([if zone.is_some() { "." } else { "" }, part]);
            let depth = path.split('.').count();
            DiagramError::check(depth, limits::DEPTH, "groups inside one another")?;
            let key = namespace_key(&path);
            let is_new = self.graph.find(&key).is_none();
            let inner = self.graph.node(&key, Symbol::Zone)?;
            if is_new {
                let node = &mut self.graph.nodes[inner];
                (node.label, node.parent) = (Label::plain(part)?, zone);
            }
            zone = Some(inner);
        }
        let zone = zone.filter(|it| self.graph.nodes[*it].symbol == Symbol::Zone);
        let zone = zone.ok_or_else(|| DiagramError::invalid("a class has this namespace's id"))?;
        if let Some(label) = text.label()? {
            self.graph.nodes[zone].label = label;
        }
        if !(text.next_statement() && text.take("{")) {
            return Err(text.expected("the { of a namespace"));
        }
        self.open.push((zone, path, id));
        Ok(())
    }

    /// `"text"` or `for A "text"`.
    fn note(&mut self, text: &mut Scanner<'a>) -> Result<()> {
        let class = if text.take("for") { Some(self.class(name(text)?)?.0) } else { None };
        let words = text.quoted()?.ok_or_else(|| text.expected("a note's text in quotes"))?;
        self.notes += 1;
        let note = self.graph.node(&note_key(self.notes), Symbol::Form(Form::Note))?;
        self.graph.nodes[note].label = label::read(words)?;
        self.enclose(note);
        let Some(class) = class else { return Ok(()) };
        let mut line = Label::default();
        line.look.dash = Some(Dash::Dotted);
        self.graph.connect(Edge::new(note, class, line, Tips::NONE))
    }
}

impl Class<'_> {
    fn annotate(&mut self, written: &str) -> Result<()> {
        self.annotations.push(format!("«{}»", label::read(written)?.text));
        Ok(())
    }

    /// Takes in a member or an annotation.
    fn add(&mut self, written: &str) -> Result<()> {
        let written = written.trim();
        if let Some(annotation) = written.strip_prefix("<<").and_then(|it| it.strip_suffix(">>")) {
            return self.annotate(annotation);
        }
        let (signature, result) = match written.rfind(')').filter(|_| written.contains('(')) {
            Some(end) => (&written[..=end], Some(written[end + 1..].trim())),
            None => (written, None),
        };
        // `$` and `*` come last, or between a method's brackets and its result.
        let (mut marks, mut last) = (String::new(), result.unwrap_or(signature));
        for (sign, mark) in [('$', Rows::STATIC), ('*', Rows::ABSTRACT)] {
            let before_result = result.and(last.strip_prefix(sign));
            if let Some(rest) =
                before_result.or(last.strip_suffix(sign).filter(|it| !it.is_empty()))
            {
                last = rest;
                marks.extend([mark, " "]);
            }
        }
        let text = match result.map(|_| last.trim().trim_start_matches(':').trim_start()) {
            None => last.to_owned(),
            Some("" | ";") => signature.to_owned(),
            Some(result) if result.starts_with("->") => format!("{signature} {result}"),
            Some(result) => format!("{signature} : {result}"),
        };
        // Behind a letter, no quote or star is taken for one around the whole, and no type for a tag.
        let shown = label::read(&format!("x {}", with_generics(&text).replace('<', "#lt;")))?.text;
        let row = shown.get(2..).unwrap_or_default().replace('\n', " ");
        if !row.is_empty() {
            if result.is_some() { &mut self.methods } else { &mut self.attributes }
                .push(marks + &row);
        }
        Ok(())
    }

    /// Completes the label of its node.
    fn describe(mut self, label: &mut Label) -> Result<()> {
        self.annotations.push(titled(&label.text, self.generic));
        label.text = Label::plain(&self.annotations.join("\n"))?.text;
        if !self.attributes.is_empty() && !self.methods.is_empty() {
            self.attributes.push(Rows::DIVIDER.to_owned());
        }
        self.attributes.iter().chain(&self.methods).try_for_each(|row| label.add_row(row))
    }
}

fn titled(name: &str, generic: Option<&str>) -> String {
    match generic {
        Some(generic) => format!("{name}<{}>", with_generics(generic)),
        None => name.to_owned(),
    }
}

/// `A`, `` `some name` `` or `A~T~`.
fn name<'a>(text: &mut Scanner<'a>) -> Result<Name<'a>> {
    let is_part = |it: char| is_letter(it) || "-.$".contains(it) || !it.is_ascii();
    let id = text.between("`", "`")?.unwrap_or_else(|| {
        text.until(|rest| {
            !rest.starts_with(|it: char| is_part(it) && !it.is_whitespace())
                || rest.starts_with("--")
                || rest.starts_with("..")
        })
    });
    if id.trim_matches(['-', '.', ' ']).is_empty() {
        return Err(text.expected("a class's name"));
    }
    let Some(inside) = text.0.strip_prefix('~') else { return Ok((id, None)) };
    // Generics nest, so it ends at the first run of tildes that no further type follows.
    let closes =
        |at: &usize| !inside[at + 1..].starts_with(|it| is_letter(it) || "~,?".contains(it));
    let end = inside.match_indices(['~', '\n']).map(|(at, _)| at).find(closes);
    let end = end.filter(|end| inside[*end..].starts_with('~') && !inside[..*end].contains('\n'));
    let end = end.ok_or_else(|| DiagramError::invalid("this generic type has no closing ~"))?;
    text.0 = &inside[end + 1..];
    Ok((id, Some(&inside[..end])))
}

/// Takes `<|--`, `..>` or the like, if that comes next: its heads, and whether it is dashed.
fn relation(text: &mut Scanner<'_>) -> Option<([Option<Head>; 2], bool)> {
    let mut after = *text;
    let from = after.one_of(&HEADS[0]);
    let is_dashed = after.one_of(&[("--", false), ("..", true)])?;
    // A class may be named O.
    let mut beyond = after;
    let to = beyond.one_of(&HEADS[1]).filter(|_| !after.peek().starts_with('O'));
    *text = if to.is_some() { beyond } else { after };
    Some(([from, to], is_dashed))
}

fn is_relation(mut text: Scanner<'_>) -> bool {
    text.quoted().is_ok() && relation(&mut text).is_some()
}

fn words_after_colon<'a>(text: &mut Scanner<'a>) -> &'a str {
    text.words(|mut next| name(&mut next).is_ok() && is_relation(next))
}

fn ended(text: &mut Scanner<'_>, wanted: &str) -> Result<()> {
    let has_ended = text.is_at_line_end() || text.peek().starts_with('}');
    if has_ended { Ok(()) } else { Err(text.expected(wanted)) }
}
