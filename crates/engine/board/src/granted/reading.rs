//! An answer that shows a client objects, which it may then overwrite.

use inkgate_access::ClientId;
use inkgate_document::{Id, PageId};
use inkgate_protocol::success;
use serde::Serialize;

use super::{GrantedPage, Outcome};
use crate::serials::Serials;

/// An answer, for [`Board::deliver`](crate::Board::deliver).
pub struct Reading {
    pub(crate) client: ClientId,
    pub(crate) page: PageId,
    /// Those of its objects that were unread.
    pub(crate) objects: Serials,
    pub(crate) envelope: String,
}

impl GrantedPage<'_> {
    /// Ends a tool with an answer whose `fields` name this page, and hold these objects whole.
    pub fn show<'id>(self, ids: impl Iterator<Item = &'id Id>, fields: &impl Serialize) -> Outcome {
        let view = self.view;
        let shown = ids.filter_map(|id| view.board.project.get(id)).filter(|it| view.lists(it));
        Outcome::Read(Reading {
            client: view.grant.client.clone(),
            page: self.id().clone(),
            objects: shown.filter(|it| view.state.has_unread(it)).map(|it| it.serial).collect(),
            envelope: success(fields),
        })
    }
}
