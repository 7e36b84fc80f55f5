//! Sequence diagrams: one statement a line.

use inkgate_color::Color;
use inkgate_document::{Arrowheads, Dash, Form, Head, Paint};
use rustc_hash::FxHashMap;

use super::source::{Source, ends_with_entity, without_semicolon};
use super::{first_word, label, shape};
use crate::error::Result;
use crate::sequence::{Event, Message, Participant, Sequence, Side};
use crate::{DiagramError, Label, Symbol, Tips, limits};

/// Each arrow with a solid line. One more dash makes it dashed. Those with `>` come first, since a
/// name may hold `-x`.
const ARROWS: &[(&str, Tips)] = &[
    ("->>", Tips::ARROW),
    ("->", Tips::NONE),
    ("-)", Tips { at: Arrowheads::End, head: Head::Open }),
    ("-|\\", Tips::ARROW),
    ("-|/", Tips::ARROW),
    ("-\\\\", Tips { at: Arrowheads::End, head: Head::Open }),
    ("-//", Tips { at: Arrowheads::End, head: Head::Open }),
    ("/|-", BACKWARDS),
    ("\\|-", BACKWARDS),
    ("//-", BACKWARDS),
    ("\\\\-", BACKWARDS),
    ("-x", Tips { at: Arrowheads::End, head: Head::Cross }),
    ("-X", Tips { at: Arrowheads::End, head: Head::Cross }),
];

const BACKWARDS: Tips = Tips { at: Arrowheads::Start, head: Head::Open };

#[derive(Default)]
struct Reader<'a> {
    sequence: Sequence,
    by_key: FxHashMap<&'a str, usize>,
    /// The first word of each block that has no `end` yet.
    open: Vec<&'a str>,
    team: Option<usize>,
    /// The next message's number, and the step to the one after it.
    numbering: Option<(u64, u64)>,
    /// Who appears, and who disappears, with the next message.
    created: Option<usize>,
    destroyed: Vec<usize>,
    title: Option<&'a str>,
}

/// Reads all that follows the word `sequenceDiagram`.
pub(super) fn read(source: &Source, rest: &str, title: &mut Option<String>) -> Result<Sequence> {
    let mut reader = Reader::default();
    for statement in rest.lines().flat_map(statements) {
        reader.statement(statement).map_err(|error| source.locate(error, statement))?;
    }
    if let Some(block) = reader.open.last() {
        return Err(source.locate(DiagramError::invalid(format_args!("{block} has no end")), block));
    }
    if reader.sequence.participants.is_empty() {
        return Err(DiagramError::invalid("the diagram has no participants"));
    }
    keep_lifelines_whole(&mut reader.sequence);
    *title = reader.title.map(str::to_owned).or(title.take());
    Ok(reader.sequence)
}

/// A semicolon ends a statement only where another follows; elsewhere it is part of the text.
fn statements(line: &str) -> Vec<&str> {
    let is_statement = |part: &str| {
        let word = first_word(part).0.to_ascii_lowercase();
        ["participant", "actor", "activate", "deactivate", "loop", "alt", "opt"].contains(&&*word)
            || ["end", "else"].contains(&part.trim())
            || part.split_once(':').is_some_and(|(start, _)| word == "note" || start.contains("->"))
    };
    let (mut statements, mut start, mut end) = (Vec::new(), 0, 0);
    for part in line.split_inclusive(';') {
        if is_statement(part.trim_end_matches(';')) && !ends_with_entity(&line[..end]) {
            statements.push(&line[start..end]);
            start = end;
        }
        end += part.len();
    }
    statements.push(&line[start..]);
    statements.into_iter().map(|it| without_semicolon(it.trim().trim_start_matches(';'))).collect()
}

impl<'a> Reader<'a> {
    fn statement(&mut self, line: &'a str) -> Result<()> {
        let (word, rest) = first_word(line);
        match &*word.to_ascii_lowercase() {
            // A participant may be called Link or Actor.
            _ if ["->", "-->", "<<"].iter().any(|arrow| rest.starts_with(arrow)) => {
                self.message(line)?;
            }
            "" | "link" | "links" | "properties" | "details" => {}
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
            "autonumber" => {
                let mut numbers =
                    rest.split_whitespace().map(|number| number.parse::<u32>().unwrap_or(1));
                let [first, step] = [(); 2].map(|()| numbers.next().unwrap_or(1).into());
                self.numbering = (rest != "off").then_some((first, step));
            }
            "note" => self.note(rest)?,
            "box" | "rect" | "loop" | "alt" | "opt" | "par" | "par_over" | "critical" | "break" => {
                self.open(word, rest)?;
            }
            "else" | "and" | "option" if self.open.is_empty() || self.team.is_some() => {
                let cause = format_args!("{word} belongs inside an alt, a par or a critical");
                return Err(DiagramError::invalid(cause));
            }
            "else" | "and" | "option" => self.push(Event::Divide(heading(word, rest)?))?,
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
        let (label, team) = (label::read(key)?, self.team);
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
        let alias = line.find(" as ").or(line.find(" AS ")).unwrap_or(line.len());
        let (name, mut rest) = line.split_at(line.find("@{").unwrap_or(alias).min(alias));
        let properties = shape::properties(&mut rest)?;
        let property = |wanted| properties.iter().find(|(name, _)| *name == wanted).map(|it| it.1);
        let index = self.participant(name)?;
        let participant = &mut self.sequence.participants[index];
        if let Some(text) = rest.trim_start().get(3..).or(property("alias")) {
            participant.label = label::read(without_wrap(text))?;
        }
        participant.symbol = match &*property("type").unwrap_or(kind).to_ascii_lowercase() {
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
        let mut tinted = label::read(if color.is_some() { text } else { rest })?;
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
        self.push(Event::Note(side, span, label::read(without_wrap(text))?))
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
        let mut label = label::read(without_wrap(text))?;
        let longer = to.strip_prefix('-').filter(|_| tips == BACKWARDS);
        label.look.dash = (from.ends_with('-') || longer.is_some()).then_some(Dash::Dashed);
        if from.trim_end_matches('-').ends_with("<<") {
            tips.at = Arrowheads::Both;
        }
        if let Some((number, step)) = &mut self.numbering {
            label.text = format!("{number}. {}", label.text).trim_end().to_owned();
            *number += *step;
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
    let (word, condition) = (word.to_ascii_lowercase(), label::read(without_wrap(condition))?.text);
    Label::plain(&if condition.is_empty() { word } else { format!("{word}: {condition}") })
}

/// Text always wraps, so the marks that ask for it or against it say nothing.
fn without_wrap(text: &str) -> &str {
    ["wrap:", "nowrap:"].iter().find_map(|mark| text.strip_prefix(mark)).unwrap_or(text)
}
