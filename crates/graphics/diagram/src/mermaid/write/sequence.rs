//! A sequence: its participants, then what happens.

use inkgate_color::Color;
use inkgate_document::{Arrowheads, Dash, Form, Head};

use super::{line, text};
use crate::sequence::{Event, Message, Participant, Sequence, Side};
use crate::{Label, Symbol};

/// The words that open a block, each with the word for its further branches.
const BLOCKS: [(&str, &str); 7] = [
    ("alt", "else"),
    ("par", "and"),
    ("par_over", "and"),
    ("critical", "option"),
    ("loop", "else"),
    ("opt", "else"),
    ("break", "else"),
];

struct Writer<'a> {
    participants: &'a [Participant],
    text: String,
    /// The word for the further branches of each open block.
    open: Vec<&'static str>,
    is_numbered: bool,
}

pub(super) fn write(sequence @ Sequence { participants, events, .. }: &Sequence) -> String {
    let messages = events.iter().filter_map(|event| match event {
        Event::Message(message) => Some(message),
        _ => None,
    });
    let numbering = numbering(messages.clone());
    let text = "sequenceDiagram\n".to_owned();
    let mut writer =
        Writer { participants, text, open: Vec::new(), is_numbered: numbering.is_some() };
    match numbering {
        Some((1, 1)) => writer.line("autonumber"),
        Some((first, step)) => writer.line(format_args!("autonumber {first} {step}")),
        None => {}
    }
    // Mermaid lets no participant be declared twice, and puts one that is created last.
    let created = messages.filter(|message| message.creates).map(|message| message.to).rev();
    let late = created.zip((0..participants.len()).rev()).take_while(|(one, other)| one == other);
    writer.declare(sequence, participants.len() - late.count());
    let mut rest = &events[..];
    while let [event, later @ ..] = rest {
        rest = later;
        writer.event(event, &mut rest);
    }
    writer.text
}

/// The first number and the step, if the messages are numbered evenly.
fn numbering<'a>(messages: impl Iterator<Item = &'a Message>) -> Option<(u32, u32)> {
    let numbers: Vec<_> =
        messages.map(|it| Some(numbered(&it.label.text)?.0)).collect::<Option<_>>()?;
    let first = *numbers.first()?;
    let step = numbers.get(1).map_or(Some(1), |second| second.checked_sub(first))?;
    let is_even = numbers.array_windows().all(|[one, next]| next.checked_sub(*one) == Some(step));
    is_even.then_some((first, step))
}

fn numbered(text: &str) -> Option<(u32, &str)> {
    let (digits, rest) = text.split_once(". ").or_else(|| Some((text.strip_suffix('.')?, "")))?;
    digits.parse().ok().filter(|number: &u32| number.to_string() == digits).zip(Some(rest))
}

fn declaration(Participant { key, label, symbol, .. }: &Participant) -> String {
    let (word, kind) = match symbol {
        Symbol::Form(Form::Person) => ("actor", ""),
        Symbol::Form(Form::Cylinder) => ("participant", r#"@{ "type": "database" }"#),
        Symbol::Stadium => ("participant", r#"@{ "type": "queue" }"#),
        _ => ("participant", ""),
    };
    match text::marked(&label.text, &label.look) {
        words if words == *key => format!("{word} {key}{kind}"),
        words if words.is_empty() => format!("{word} {key}{kind} as {}", text::entity(' ')),
        words => format!("{word} {key}{kind} as {words}"),
    }
}

fn fill(label: &Label) -> Option<&Color> {
    label.look.fill.as_ref()?.0.as_ref()
}

/// What follows `box`.
fn team_heading(label: &Label) -> String {
    let words = text::marked(&label.text, &label.look);
    let looks_filled = words.split(' ').next().is_some_and(|word| word.parse::<Color>().is_ok());
    match (fill(label), words.chars().next()) {
        (Some(color), _) => format!("{color} {words}"),
        (None, Some(first)) if looks_filled => text::entity(first) + &words[first.len_utf8()..],
        (None, _) => words,
    }
}

/// The word that a branch's caption starts with, if it is one of Mermaid's, and the rest.
fn split_heading(heading: &str) -> (&str, String) {
    let (word, condition) = heading.split_once(": ").unwrap_or((heading, ""));
    let is_known = BLOCKS.iter().any(|(first, further)| [*first, *further].contains(&word));
    let (word, condition) = if is_known { (word, condition) } else { ("", heading) };
    (word, text::marked(condition, &crate::Look::default()))
}

/// Whether the block that `events` go on with has another branch.
fn is_divided(events: &[Event]) -> bool {
    let mut depth = 0;
    let found = events.iter().find(|event| {
        match event {
            Event::Divide(_) | Event::Close if depth == 0 => return true,
            Event::Open(_) => depth += 1,
            Event::Close => depth -= 1,
            _ => {}
        }
        false
    });
    matches!(found, Some(Event::Divide(_)))
}

impl Writer<'_> {
    fn line(&mut self, statement: impl std::fmt::Display) {
        line(&mut self.text, self.open.len() + 1, statement.to_string().trim_end());
    }

    /// Declares the first `count` participants.
    fn declare(&mut self, Sequence { participants, teams, .. }: &Sequence, count: usize) {
        for members in participants[..count].chunk_by(|one, other| one.team == other.team) {
            let team = members[0].team.map(|team| &teams[team]);
            if let Some(team) = team {
                self.line(format_args!("box {}", team_heading(team)));
                self.open.push("");
            }
            members.iter().for_each(|member| self.line(declaration(member)));
            if self.open.pop().is_some() {
                self.line("end");
            }
        }
    }

    /// Writes an event, and takes from `later` those that its statement says too.
    fn event(&mut self, event: &Event, later: &mut &[Event]) {
        let participants = self.participants;
        let name = |participant: usize| &participants[participant].key;
        match event {
            Event::Message(message) => self.message(message, later),
            Event::Note(side, [first, last], label) => {
                let side = match side {
                    Side::Left => "left of",
                    Side::Over => "over",
                    Side::Right => "right of",
                };
                let more = if first == last { String::new() } else { format!(",{}", name(*last)) };
                let words = text::marked(&label.text, &label.look);
                self.line(format_args!("Note {side} {}{more}: {words}", name(*first)));
            }
            Event::Activate(it) => self.line(format_args!("activate {}", name(*it))),
            Event::Deactivate(it) => self.line(format_args!("deactivate {}", name(*it))),
            // Mermaid destroys only with a message, and this one's is gone.
            Event::Destroy(_) => {}
            Event::Open(heading) => self.open(heading, later),
            Event::Divide(heading) => {
                let (word, condition) = split_heading(&heading.text);
                let Some(usual) = self.open.pop() else { return };
                let is_own = BLOCKS.iter().any(|(_, further)| *further == word);
                self.line(format_args!("{} {condition}", if is_own { word } else { usual }));
                self.open.push(usual);
            }
            Event::Close => {
                self.open.pop();
                self.line("end");
            }
        }
    }

    fn open(&mut self, heading: &Label, later: &[Event]) {
        let (word, condition) = split_heading(&heading.text);
        let known = BLOCKS.into_iter().find(|(first, _)| *first == word);
        match (known, fill(heading)) {
            (Some((word, _)), _) => self.line(format_args!("{word} {condition}")),
            (None, Some(color)) => self.line(format_args!("rect {color}")),
            _ if is_divided(later) => self.line(format_args!("alt {condition}")),
            _ if heading.text.is_empty() => self.line("rect"),
            _ => self.line(format_args!("opt {condition}")),
        }
        self.open.push(known.map_or("else", |(_, further)| further));
    }

    fn message(&mut self, message: &Message, later: &mut &[Event]) {
        let Message { from, to, ref label, tips, creates, activates } = *message;
        let participants = self.participants;
        let mut mark = if activates { "+" } else { "" };
        if let [Event::Deactivate(ended), rest @ ..] = *later
            && *ended == from
            && !activates
        {
            (mark, *later) = ("-", rest);
        }
        if creates {
            self.line(format_args!("create {}", declaration(&participants[to])));
        }
        while let [Event::Destroy(gone), rest @ ..] = *later {
            self.line(format_args!("destroy {}", participants[*gone].key));
            *later = rest;
        }
        let shaft = if label.look.dash.is_some_and(|it| it != Dash::Solid) { "--" } else { "-" };
        let [tail, head] = match (tips.at, tips.head) {
            (Arrowheads::None, _) => ["", ">"],
            (Arrowheads::Both, _) => ["<<", ">>"],
            (Arrowheads::Start, _) => ["/|", ""],
            (Arrowheads::End, Head::Open) => ["", ")"],
            (Arrowheads::End, Head::Cross) => ["", "x"],
            (Arrowheads::End, _) => ["", ">>"],
        };
        let words =
            numbered(&label.text).filter(|_| self.is_numbered).map_or(&*label.text, |it| it.1);
        let [from, to] = [from, to].map(|end| &participants[end].key);
        let words = text::marked(words, &label.look);
        self.line(format_args!("{from}{tail}{shaft}{head}{mark}{to}: {words}"));
    }
}
