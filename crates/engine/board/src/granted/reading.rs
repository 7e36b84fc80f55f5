//! An answer that shows a client objects, which it may then overwrite.

use inkgate_access::ClientId;
use inkgate_document::Id;
use inkgate_protocol::success;
use serde::Serialize;

use super::{GrantedBoard, Outcome};
use crate::serials::Serials;

/// An answer, for [`Board::deliver`](crate::Board::deliver).
pub struct Reading {
    pub(crate) client: ClientId,
    /// Those of its objects that were unread.
    pub(crate) objects: Serials,
    pub(crate) envelope: String,
}

impl GrantedBoard<'_> {
    /// Ends a tool with an answer whose `fields` hold these objects, whole.
    pub fn show<'id>(self, ids: impl Iterator<Item = &'id Id>, fields: &impl Serialize) -> Outcome {
        let shown = ids.filter_map(|id| self.board.project.get(id)).filter(|it| self.lists(it));
        let objects = shown.map(|it| it.serial).filter(|it| self.state.unread.contains(*it));
        let (client, envelope) = (self.grant.client.clone(), success(fields));
        Outcome::Read(Reading { client, objects: objects.collect(), envelope })
    }
}
