//! Sequence diagrams: one statement a line.

use inkgate_color::Color;
use inkgate_document::{Arrowheads, Dash, Form, Head, Paint};
use rustc_hash::FxHashMap;

use super::activations::resume_in_branches;
use super::html::Markup;
use super::properties::Properties;
use super::source::{Source, ends_with_entity, without_semicolon};
use super::{first_word, label};
use crate::error::Result;
use crate::sequence::{Event, Message, Participant, Sequence, Side};
use crate::{DiagramError, Label, Symbol, Tips, limits};

/// Each arrow with a solid line. One more dash makes it dashed. Those with `>` come first, since a
/// name may hold `-x`.
const ARROWS: &[(&str, Tips)] = &[
    ("->>", Tips::ARROW),
    ("->", Tips::NONE),
    ("-)", Tips { at: Arrowheads::End, head: Head::Open, start: None }),
    ("-|\\", Tips::ARROW),
    ("-|/", Tips::ARROW),
    ("-\\\\", Tips { at: Arrowheads::End, head: Head::Open, start: None }),
    ("-//", Tips { at: Arrowheads::End, head: Head::Open, start: None }),
    ("/|-", BACKWARDS),
    ("\\|-", BACKWARDS),
    ("//-", BACKWARDS),
    ("\\\\-", BACKWARDS),
    ("-x", Tips { at: Arrowheads::End, head: Head::Cross, start: None }),
    ("-X", Tips { at: Arrowheads::End, head: Head::Cross, start: None }),
];

const BACKWARDS: Tips = Tips { at: Arrowheads::Start, head: Head::Open, start: None };

/// The words that start a block, and those that start its next branch.
const OPENERS: [&str; 9] =
    ["box", "rect", "loop", "alt", "opt", "par", "par_over", "critical", "break"];
const DIVIDERS: [&str; 3] = ["else", "and", "option"];

#[derive(Default)]
struct Reader<'a> {
    sequence: Sequence,
    by_key: FxHashMap<&'a str, usize>,
    /// The first word of each block that has no `end` yet.
    open: Vec<&'a str>,
    team: Option<usize>,
    numbering: Numbering,
    /// Who appears, and who disappears, with the next message.
    created: Option<usize>,
    destroyed: Vec<usize>,
    title: Option<&'a str>,
}

/// The numbers of messages. As in Mermaid, those that show none are counted too.
struct Numbering {
    next: f64,
    step: f64,
    is_shown: bool,
}

impl Default for Numbering {
    fn default() -> Self {
        Self { next: 1.0, step: 1.0, is_shown: false }
    }
}

impl Numbering {
    /// Takes what follows `autonumber`.
    fn set(&mut self, rest: &str) -> Result<()> {
        self.is_shown = !rest.eq_ignore_ascii_case("off");
        let number = |word: &str| word.parse().ok().filter(|it| (0.0..1e12).contains(it));
        let numbers: Option<Vec<f64>> = rest.split_whitespace().map(number).collect();
        match numbers.as_deref() {
            Some(&[first]) => (self.next, self.step) = (first, 1.0),
            Some(&[first, step]) => (self.next, self.step) = (first, step),
            Some([]) => {}
            None if !self.is_shown || rest.eq_ignore_ascii_case("on") => {}
            _ => {
                return Err(DiagramError::invalid(
                    "autonumber takes a first number and a step, or off",
                ));
            }
        }
        Ok(())
    }

    fn take(&mut self) -> Option<f64> {
        let next = ((self.next + self.step) * 100.0).round() / 100.0;
        Some(std::mem::replace(&mut self.next, next)).filter(|_| self.is_shown)
    }
}

/// Reads all that follows the word `sequenceDiagram`.
pub(super) fn read(source: &Source, rest: &str, title: &mut Option<String>) -> Result<Sequence> {
    // To Mermaid every semicolon ends a statement. If that makes no sense, some are part of a text.
    let mut reader =
        read_with(source, rest, |_| true).or_else(|_| read_with(source, rest, is_statement))?;
    if reader.sequence.participants.is_empty() {
        return Err(DiagramError::invalid("the diagram has no participants"));
    }
    keep_lifelines_whole(&mut reader.sequence);
    resume_in_branches(&mut reader.sequence);
    *title = reader.title.map(str::to_owned).or(title.take());
    Ok(reader.sequence)
}

/// A semicolon ends a statement where what follows it `starts` another.
fn read_with<'a>(source: &Source, rest: &'a str, starts: fn(&str) -> bool) -> Result<Reader<'a>> {
    let mut reader = Reader::default();
    for statement in rest.lines().flat_map(|line| statements(line, starts)) {
        reader.statement(statement).map_err(|error| source.locate(error, statement))?;
    }
    if let Some(block) = reader.open.last() {
        return Err(source.locate(DiagramError::invalid(format_args!("{block} has no end")), block));
    }
    Ok(reader)
}

/// Whether text after a semicolon can hardly be anything but a statement.
fn is_statement(part: &str) -> bool {
    let word = keyword(part).0.to_ascii_lowercase();
    let is_route = |start: &str| ARROWS.iter().any(|(arrow, _)| start.contains(arrow));
    ["participant", "actor", "activate", "deactivate", "autonumber", "loop", "alt", "opt"]
        .contains(&&*word)
        || ["end", "else"].contains(&part.trim())
        || part.split_once(':').is_some_and(|(start, _)| word == "note" || is_route(start))
}

fn statements(line: &str, starts: fn(&str) -> bool) -> Vec<&str> {
    let (mut statements, mut start, mut end) = (Vec::new(), 0, 0);
    for part in line.split_inclusive(';') {
        if starts(part.trim_end_matches(';')) && !ends_with_entity(&line[..end]) {
            statements.push(&line[start..end]);
            start = end;
        }
        end += part.len();
    }
    statements.push(&line[start..]);
    statements.into_iter().map(|it| without_semicolon(it.trim().trim_start_matches(';'))).collect()
}

/// A statement's first word and its rest. The word of a block needs no space after it: `opt(x)`.
fn keyword(statement: &str) -> (&str, &str) {
    let statement = statement.trim();
    let end = statement.find(|it: char| !it.is_alphanumeric() && !"_-.".contains(it));
    let (word, rest) = statement.split_at(end.unwrap_or(statement.len()));
    let is_block = OPENERS.iter().chain(&DIVIDERS).any(|it| it.eq_ignore_ascii_case(word));
    if is_block {
        (word, rest.trim_start().trim_start_matches(':').trim_start())
    } else {
        first_word(statement)
    }
}

impl<'a> Reader<'a> {
    fn statement(&mut self, line: &'a str) -> Result<()> {
        let (word, rest) = keyword(line);
        match &*word.to_ascii_lowercase() {
            // A participant may be called Link or Actor.
            _ if ["->", "-->", "<<"].iter().any(|arrow| rest.starts_with(arrow))
                && rest.contains(':') =>
            {
                self.message(line)?;
            }
            "" => {}
            "link" | "links" | "properties" | "details" if rest.contains(':') => {}
            _ if word.starts_with(['#', '%']) => {}
            "title" | "title:" => self.title = Some(rest.trim_start_matches(':')),
            "participant" | "actor" => _ = self.declare(word, rest)?,
            "create" => self.created = Some(self.declare(first_word(rest).0, first_word(rest).1)?),
            "destroy" => {
                let participant = self.participant(rest)?;
                self.destroyed.push(participant);
            }
            "activate" => self.participant(rest).and_then(|it| self.push(Event::Activate(it)))?,
            "deactivate" => {
                self.participant(rest).and_then(|it| self.push(Event::Deactivate(it)))?;
            }
            "autonumber" => self.numbering.set(rest)?,
            "note" => self.note(rest)?,
            known if OPENERS.contains(&known) => self.open(word, rest)?,
            known if DIVIDERS.contains(&known) && (self.open.is_empty() || self.team.is_some()) => {
                let cause = format_args!("{word} belongs inside an alt, a par or a critical");
                return Err(DiagramError::invalid(cause));
            }
            known if DIVIDERS.contains(&known) => self.push(Event::Divide(heading(word, rest)?))?,
            "end" => match self.open.pop() {
                None => return Err(DiagramError::invalid("this end closes no block")),
                Some(block) if block.eq_ignore_ascii_case("box") => self.team = None,
                Some(_) => self.push(Event::Close)?,
            },
            _ => self.message(line)?,
        }
        Ok(())
    }

    fn push(&mut self, event: Event) -> Result<()> {
        self.sequence.events.push(event);
        DiagramError::check(self.sequence.events.len(), limits::EDGES, "messages, notes and blocks")
    }

    fn participant(&mut self, name: &'a str) -> Result<usize> {
        let key = name.trim();
        if key.is_empty() {
            return Err(DiagramError::invalid("a participant's name is missing"));
        }
        if let Some(index) = self.by_key.get(key) {
            return Ok(*index);
        }
        let index = self.sequence.participants.len();
        DiagramError::check(index + 1, limits::PARTICIPANTS, "participants")?;
        let (label, team) = (name_of(key)?, self.team);
        self.sequence.participants.push(Participant {
            key: key.to_owned(),
            label,
            symbol: Symbol::Box,
            team,
        });
        self.by_key.insert(key, index);
        Ok(index)
    }

    /// `participant A as text`, with `@{ "type": "database" }` after the name if need be.
    fn declare(&mut self, kind: &str, line: &'a str) -> Result<usize> {
        // PlantUML's `participant "Web App" as W` names its participant the other way round.
        if let Some((text, key)) = line.strip_prefix('"').and_then(|it| it.split_once("\" as "))
            && !key.contains([' ', '"'])
        {
            let index = self.declare(kind, key)?;
            self.sequence.participants[index].label = name_of(text)?;
            self.by_key.insert(&line[..text.len() + 2], index);
            return Ok(index);
        }
        let alias = line.find(" as ").or(line.find(" AS ")).unwrap_or(line.len());
        let (name, mut rest) = line.split_at(line.find("@{").unwrap_or(alias).min(alias));
        let properties = Properties::read(&mut rest)?;
        let index = self.participant(name)?;
        let participant = &mut self.sequence.participants[index];
        if let Some(text) = rest.trim_start().get(3..).or(properties.get("alias")) {
            participant.label = name_of(without_wrap(text))?;
        }
        participant.symbol = match &*properties.get("type").unwrap_or(kind).to_ascii_lowercase() {
            "actor" => Symbol::Form(Form::Person),
            "database" => Symbol::Form(Form::Cylinder),
            "queue" | "boundary" | "control" | "entity" => Symbol::Stadium,
            _ => Symbol::Box,
        };
        Ok(index)
    }

    fn open(&mut self, word: &'a str, rest: &str) -> Result<()> {
        self.open.push(word);
        DiagramError::check(self.open.len(), limits::DEPTH, "blocks inside one another")?;
        let function =
            rest.find(')').filter(|_| rest.starts_with("rgb") || rest.starts_with("hsl"));
        let (color, text) = function.map_or(first_word(rest), |end| rest.split_at(end + 1));
        let color = color.parse::<Color>().ok();
        let mut tinted = name_of(if color.is_some() { text } else { rest })?;
        tinted.look.fill = color.map(|color| Paint(Some(color)));
        match &*word.to_ascii_lowercase() {
            "box" => {
                self.team = Some(self.sequence.teams.len());
                self.sequence.teams.push(tinted);
                Ok(())
            }
            "rect" => self.push(Event::Open(Label { text: String::new(), ..tinted })),
            _ => self.push(Event::Open(heading(word, rest)?)),
        }
    }

    fn note(&mut self, rest: &'a str) -> Result<()> {
        let misread = || {
            DiagramError::invalid(
                "a note is written: Note over A,B: text (or left of A, right of A)",
            )
        };
        let (place, text) = rest.split_once(':').ok_or_else(misread)?;
        let (side, names) = first_word(place);
        let (side, names) = match &*side.to_ascii_lowercase() {
            "over" => (Side::Over, names),
            "left" => (Side::Left, first_word(names).1),
            "right" => (Side::Right, first_word(names).1),
            _ => return Err(misread()),
        };
        let mut span = [usize::MAX, 0];
        for name in names.split(',') {
            let participant = self.participant(name)?;
            span = [span[0].min(participant), span[1].max(participant)];
        }
        self.push(Event::Note(side, span, words(text)?))
    }

    fn message(&mut self, line: &'a str) -> Result<()> {
        let misread = || {
            DiagramError::invalid(format_args!(
                "found \"{line:.40}\" in place of a message, as in A->>B: text"
            ))
        };
        let (route, text) = line.split_once(':').ok_or_else(misread)?;
        let found = ARROWS.iter().find_map(|(arrow, tips)| Some((route.split_once(arrow)?, *tips)));
        let ((from, to), mut tips) =
            found.filter(|((_, to), _)| !to.contains('>')).ok_or_else(misread)?;
        let mut label = words(text)?;
        let longer = to.strip_prefix('-').filter(|_| tips == BACKWARDS);
        label.look.dash = (from.ends_with('-') || longer.is_some()).then_some(Dash::Dashed);
        if from.trim_end_matches('-').ends_with("<<") {
            tips.at = Arrowheads::Both;
        }
        if let Some(number) = self.numbering.take() {
            label.text = format!("{number}. {}", label.text).trim_end().to_owned();
        }
        let to = longer.unwrap_or(to).trim_start().trim_start_matches("()");
        let (activates, deactivates) = (to.starts_with('+'), to.starts_with('-'));
        let from = self.participant(from.trim_end_matches(['-', '<']).trim_end_matches("()"))?;
        let to = self.participant(to.trim_start_matches(['+', '-']))?;
        let creates = self.created.take() == Some(to) && from != to;
        self.push(Event::Message(Message { from, to, label, tips, creates, activates }))?;
        if deactivates {
            self.push(Event::Deactivate(from))?;
        }
        std::mem::take(&mut self.destroyed)
            .into_iter()
            .try_for_each(|it| self.push(Event::Destroy(it)))
    }
}

/// A participant that is used before it is created, or after it is destroyed, is there throughout.
fn keep_lifelines_whole(Sequence { participants, events, .. }: &mut Sequence) {
    let mut uses = vec![None; participants.len()];
    for (index, event) in events.iter().enumerate() {
        let (Event::Message(Message { from, to, .. }) | Event::Note(_, [from, to], _)) = *event
        else {
            continue;
        };
        for participant in [from, to] {
            uses[participant].get_or_insert([index; 2])[1] = index;
        }
    }
    let mut indices = 0..;
    events.retain_mut(|event| match (event, indices.next()) {
        (Event::Message(message), index) => {
            message.creates &= uses[message.to].map(|[first, _]| first) == index;
            true
        }
        (Event::Destroy(participant), index) => uses[*participant].map(|[_, last]| last) < index,
        _ => true,
    });
}

fn heading(word: &str, condition: &str) -> Result<Label> {
    let (word, condition) = (word.to_ascii_lowercase(), words(condition)?.text);
    Label::plain(&if condition.is_empty() { word } else { format!("{word}: {condition}") })
}

/// The label of a participant or a box.
fn name_of(written: &str) -> Result<Label> {
    label::read_as(&label::unquoted(written), Markup::Plain)
}

/// The label of a message, a note or a branch.
fn words(written: &str) -> Result<Label> {
    label::read_as(without_wrap(written), Markup::Plain)
}

/// Text always wraps, so the marks that ask for it or against it say nothing.
fn without_wrap(text: &str) -> &str {
    ["wrap:", "nowrap:"]
        .iter()
        .find_map(|mark| text.trim_start().strip_prefix(mark))
        .unwrap_or(text)
}
