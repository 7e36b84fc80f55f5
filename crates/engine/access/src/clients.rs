//! The outside clients that are present, and their conversations.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{ClientId, Identity, Time};

/// How long a client that was cut off, and did not exit, has to come back.
pub const GRACE: Duration = Duration::from_mins(2);
/// Past this many, a connection's oldest conversation that holds nothing is forgotten.
const MOST_CONVERSATIONS: usize = 64;
const LONGEST_CONVERSATION: usize = 128;

/// What a client says, and the system vouches for, when it connects.
#[derive(Debug, Serialize, Deserialize)]
pub struct Arrival {
    /// Who it is.
    pub identity: Identity,
    /// What a local process resumes with.
    pub secret: Option<String>,
    /// The folder that a local process runs in.
    pub folder: Option<String>,
}

impl From<Identity> for Arrival {
    fn from(identity: Identity) -> Self {
        Self { identity, secret: None, folder: None }
    }
}

/// An `inkgate mcp` process, or another extension.
#[derive(Debug, Serialize, Deserialize)]
pub struct Connection {
    /// Its id, which those of its conversations begin with.
    pub id: ClientId,
    /// What it last said of itself.
    pub arrival: Arrival,
    /// When it first came.
    pub since: Time,
    /// Tells it from others of the same name, from 1.
    number: u32,
    /// Set while it is cut off.
    back_by: Option<Time>,
    /// Each by the client's own name for it, with ours. The one that called last is last.
    conversations: Vec<(String, u32)>,
}

impl Connection {
    /// The ids of its conversations. The one that called last is last.
    pub fn conversations(&self) -> impl DoubleEndedIterator<Item = ClientId> {
        self.conversations.iter().map(|(_, number)| self.id.with_conversation(*number))
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Clients(Vec<Connection>);

impl Clients {
    pub(crate) fn all(&self) -> &[Connection] {
        &self.0
    }

    pub(crate) fn get(&self, client: &ClientId) -> Option<&Connection> {
        self.0.iter().find(|connection| client.belongs_to(&connection.id))
    }

    pub(crate) fn admit(&mut self, id: &ClientId, arrival: Arrival, now: Time) {
        let namesakes =
            || self.0.iter().filter(|it| it.arrival.identity.name == arrival.identity.name);
        let kept = namesakes().find(|it| it.id == *id).map(|it| it.number);
        let free = || (1..).find(|number| namesakes().all(|it| it.number != *number));
        let number = kept.or_else(free).unwrap_or_default();
        match self.0.iter_mut().find(|known| known.id == *id) {
            Some(known) => (known.arrival, known.number, known.back_by) = (arrival, number, None),
            None => {
                let (id, back_by, conversations) = (id.clone(), None, Vec::new());
                self.0.push(Connection { id, arrival, since: now, number, back_by, conversations });
            }
        }
    }

    /// The id of a connection's conversation, which may be new.
    pub(crate) fn conversation(
        &mut self,
        id: &ClientId,
        name: &str,
        is_in_use: impl Fn(&ClientId) -> bool,
    ) -> Option<ClientId> {
        let name = &name[..name.floor_char_boundary(LONGEST_CONVERSATION)];
        let known = &mut self.0.iter_mut().find(|connection| connection.id == *id)?.conversations;
        // The highest number is never forgotten, so none is given twice.
        let highest = known.iter().map(|(_, number)| *number).max().unwrap_or(0);
        let conversation = known.extract_if(.., |(known, _)| known == name).next();
        let conversation = conversation.unwrap_or_else(|| (name.to_owned(), highest + 1));
        let is_idle = |it: &(_, u32)| it.1 != highest && !is_in_use(&id.with_conversation(it.1));
        if known.len() >= MOST_CONVERSATIONS
            && let Some(oldest) = known.iter().position(is_idle)
        {
            known.remove(oldest);
        }
        let number = conversation.1;
        known.push(conversation);
        Some(id.with_conversation(number))
    }

    /// A client's name, with what tells it from another run or chat of the same program.
    pub(crate) fn label(&self, client: &ClientId) -> Option<String> {
        let Connection { arrival, number, .. } = self.get(client)?;
        let run = if *number > 1 { format!(" ({number})") } else { String::new() };
        let chat = client.conversation().map(|it| format!(", chat {it}")).unwrap_or_default();
        Some(format!("{}{run}{chat}", arrival.identity.name))
    }

    pub(crate) fn cut_off(&mut self, now: Time, affected: impl Fn(&Identity) -> bool) {
        for connection in self.0.iter_mut().filter(|it| affected(&it.arrival.identity)) {
            connection.back_by.get_or_insert(now + GRACE);
        }
    }

    /// When each that is cut off must be back.
    pub(crate) fn deadlines(&self) -> impl Iterator<Item = (&ClientId, Time)> {
        self.0.iter().filter_map(|connection| Some((&connection.id, connection.back_by?)))
    }

    pub(crate) fn remove(&mut self, id: &ClientId) {
        self.0.retain(|connection| connection.id != *id);
    }
}
