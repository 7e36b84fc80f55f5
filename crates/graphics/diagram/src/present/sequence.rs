//! A sequence diagram, from its objects.

use inkgate_document::Id;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Part, tips, words};
use crate::declaration::{Reference, Role};
use crate::sequence::{Event, Message, Participant, Sequence};

#[derive(Default)]
struct Reader<'a> {
    by_reference: FxHashMap<Reference, usize>,
    /// The participant that each head, lifeline, activation and foot belongs to.
    by_object: FxHashMap<&'a Id, usize>,
    /// The words of each branch, by its rank.
    headings: FxHashMap<Option<u32>, String>,
    /// The `until` of each block that has begun.
    begun: FxHashSet<u32>,
    events: Vec<(Option<u32>, Event)>,
}

/// `None` if it has no participant. The `parts` are in order.
pub(super) fn read(parts: &[Part<'_>]) -> Option<Sequence> {
    let (mut sequence, mut reader) = (Sequence::default(), Reader::default());
    let mut teams = FxHashMap::default();
    for part @ Part { object, declaration, .. } in parts {
        match (declaration.role, &declaration.id) {
            (Role::Team(team), _) => {
                teams.insert(team, sequence.teams.len());
                sequence.teams.push(part.label());
            }
            (Role::Heading, _) => _ = reader.headings.insert(declaration.rank, words(object)),
            // Teams have no rank, and so have all come by now.
            (Role::Plain, Some(key)) => {
                reader.by_reference.insert(Reference::to(key), sequence.participants.len());
                reader.by_object.insert(&object.id, sequence.participants.len());
                let team = declaration.within.and_then(|team| teams.get(&team).copied());
                let (key, label, symbol) = (key.clone(), part.label(), part.symbol());
                sequence.participants.push(Participant { key, label, symbol, team });
            }
            _ => {}
        }
    }
    for part in parts.iter().filter(|part| part.declaration.role != Role::Plain) {
        reader.by_object.extend(reader.owner(part).map(|owner| (&part.object.id, owner)));
    }
    for part in parts {
        reader.add(part);
    }
    reader.events.sort_by_key(|(rank, _)| *rank);
    sequence.events = reader.events.into_iter().map(|(_, event)| event).collect();
    (!sequence.participants.is_empty()).then_some(sequence)
}

impl<'a> Reader<'a> {
    fn owner(&self, part: &Part<'a>) -> Option<usize> {
        self.by_reference.get(&part.declaration.within?).copied()
    }

    fn end(&self, part: &Part<'a>, end: usize) -> Option<usize> {
        self.by_reference.get(&part.declaration.ends?[end]).copied()
    }

    /// Adds the events that a part stands for, unless a participant of theirs is gone.
    fn add(&mut self, part: &Part<'a>) -> Option<()> {
        let (role, rank, until) =
            (part.declaration.role, part.declaration.rank, part.declaration.until);
        let (start, end) = match role {
            Role::Plain | Role::Creation => (Some(Event::Message(self.message(part)?)), None),
            Role::Note(side) => {
                let span = [self.end(part, 0)?, self.end(part, 1)?];
                (Some(Event::Note(side, span, part.label())), None)
            }
            Role::Activation | Role::Activated => {
                let owner = self.owner(part)?;
                let start = match self.events.last_mut() {
                    Some((_, Event::Message(it))) if role == Role::Activated && it.to == owner => {
                        it.activates = true;
                        None
                    }
                    _ => Some(Event::Activate(owner)),
                };
                (start, Some(Event::Deactivate(owner)))
            }
            Role::Foot => (None, Some(Event::Destroy(self.owner(part)?))),
            Role::Branch => {
                let mut heading = part.label();
                heading.text = self.headings.remove(&rank).unwrap_or_default();
                match self.begun.insert(until?) {
                    true => (Some(Event::Open(heading)), Some(Event::Close)),
                    false => (Some(Event::Divide(heading)), None),
                }
            }
            Role::Title | Role::Team(_) | Role::Lifeline | Role::Heading => return None,
        };
        self.events.extend(end.filter(|_| until.is_some()).map(|event| (until, event)));
        self.events.extend(start.map(|event| (rank, event)));
        Some(())
    }

    fn message(&self, part: &Part<'a>) -> Option<Message> {
        let connector = part.connector()?;
        let [from, to] = [(0, &connector.from), (1, &connector.to)].map(|(index, end)| {
            let bound = end.bound().and_then(|id| self.by_object.get(id).copied());
            bound.or_else(|| self.end(part, index))
        });
        let (label, tips) = (part.label(), tips(connector));
        let creates = part.declaration.role == Role::Creation;
        Some(Message { from: from?, to: to?, label, tips, creates, activates: false })
    }
}
