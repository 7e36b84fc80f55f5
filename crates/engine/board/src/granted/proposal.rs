//! What a tool hands back: an answer, or an edit with the answer that it will have earned.

use inkgate_access::ProjectId;
use inkgate_document::{Change, Edit, Id, Placed, Rank};
use inkgate_protocol::activity::{Edited, Operation, Tally};
use inkgate_protocol::{ToolResult, success, to_json};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use super::undo::operation_id;
use super::{GrantedBoard, Reading};
use crate::journal::Signature;
use crate::receipts::{Receipt, rejected};
use crate::{Board, Refusal, Request};

/// An edit of the stored project that passed every check against one state of the board. Only this
/// module builds or reads one.
pub struct GrantedEdit {
    pub(super) edit: Edit,
    pub(super) reverts: Option<Operation>,
}

impl GrantedEdit {
    pub(super) fn new(view: GrantedBoard<'_>, edit: Edit) -> ToolResult<Self> {
        if view.is_read_only() {
            return Err(Refusal::ReadOnly.into());
        }
        Ok(Self { edit, reverts: None })
    }
}

/// The objects that an edit touches, as far as the grant shows them.
#[derive(Debug, Default, Serialize)]
pub struct Touched {
    /// New ones.
    pub created: Vec<Id>,
    /// Changed ones, connectors that followed among them.
    pub changed: Vec<Id>,
    /// Deleted ones.
    pub deleted: Vec<Id>,
}

/// What must be the same for an edit to be the one that the person accepted, as far as the grant
/// shows it. Whatever else has happened on the board does not matter.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Seen {
    visible_changes: Edit,
    /// A hash of what they replace.
    overwritten: u64,
}

/// How a tool ends.
pub enum Outcome {
    /// With this envelope.
    Answer(String),
    /// With the envelope of an edit that this request has made before.
    Repeat(String),
    /// With an envelope that shows objects.
    Read(Reading),
    /// With an edit, which must be stored before its answer leaves.
    Edit(SealedProposal),
}

/// A [`Proposal`] while tool code has it. It holds whole objects, among them connectors outside the
/// grant that follow a shape, so it takes the board to open it.
pub struct SealedProposal(Box<Proposal>);

impl Board {
    /// The proposal that a tool has ended with.
    pub fn unseal(&self, SealedProposal(proposal): SealedProposal) -> Box<Proposal> {
        proposal
    }
}

/// A client's edit, ready for [`Board::stage`](crate::Board::stage).
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Proposal {
    pub(crate) edit: Edit,
    pub(crate) signature: Signature,
    pub(crate) edited: Edited,
    pub(crate) reverts: Option<Operation>,
    pub(crate) client_name: String,
    pub(crate) reply: String,
}

impl Proposal {
    /// The edit of the stored project.
    pub fn edit(&self) -> &Edit {
        &self.edit
    }

    /// How much it would change.
    pub fn tally(&self) -> &Tally {
        &self.edited.tally
    }

    /// What remembers that the person said no: an edit of nothing, with that answer as its receipt.
    #[must_use]
    pub fn into_rejection(mut self) -> Self {
        if let Some(receipt) = &mut self.signature.receipt {
            receipt.reply = None;
        }
        Self { edit: Edit::default(), reverts: None, reply: rejected().envelope(), ..self }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Committed<'a, Fields> {
    canvas_id: &'a ProjectId,
    revision: u64,
    operation_id: Option<String>,
    #[serde(flatten)]
    fields: Fields,
}

impl GrantedBoard<'_> {
    /// The objects that `edit` touches.
    pub fn touched(self, edit: &GrantedEdit) -> Touched {
        let mut touched = Touched::default();
        for change in edit.edit.changes() {
            let Some(id) = change.object() else { continue };
            match (self.board.project.get(id), change) {
                (Some(before), _) if !self.lists(before) => {}
                (Some(_), Change::Remove(_)) => touched.deleted.push(id.clone()),
                (Some(_), _) => touched.changed.push(id.clone()),
                (None, _) => touched.created.push(id.clone()),
            }
        }
        touched
    }

    /// What the person is shown of a proposal now.
    pub fn seen(self, proposal: &Proposal) -> Seen {
        let visible_changes = self.visible_changes(proposal);
        Seen { overwritten: self.overwritten(&visible_changes), visible_changes }
    }

    fn overwritten(self, edit: &Edit) -> u64 {
        let (project, mut hash) = (&self.board.project, Xxh3Default::new());
        let mut add = |json: String| hash.update(json.as_bytes());
        for change in edit.changes() {
            match change {
                Change::Put(_) | Change::Remove(_) => {
                    let old = change.object().and_then(|id| project.get(id));
                    add(to_json(&old.map(|old| (old.serial, self.read(&old.object)))));
                }
                Change::Cells(id, patch) => {
                    let cells = self.page(Some(id)).and_then(|page| page.read_cells()).ok();
                    let runs = cells.zip(patch.bounds()).map(|(cells, area)| cells.runs(area));
                    for run in runs.into_iter().flatten() {
                        add(to_json(&(run.x, run.y, run.text, &**run.style)));
                    }
                }
                Change::PutPage(id, ..) | Change::RemovePage(id) => {
                    add(to_json(&project.page(id).map(|page| &page.settings().name)));
                }
                Change::Name(_) => add(to_json(&self.name())),
                Change::Asset(..) => {}
            }
        }
        hash.digest()
    }

    /// New objects are placed after whatever was drawn meanwhile, so ranks and serials do not count.
    fn visible_changes(self, proposal: &Proposal) -> Edit {
        let is_outside =
            |id: &Id| self.board.project.get(id).is_some_and(|it| !self.scope.shows(it));
        proposal.edit.rewritten(|change| match change.clone() {
            Change::Put(placed) if is_outside(&placed.object.id) => None,
            Change::Put(Placed { page, object, .. }) => {
                let object = self.read(&object).into_owned().into();
                Some(Change::Put(Placed {
                    page,
                    rank: Rank::between(None, None),
                    serial: 0,
                    object,
                }))
            }
            Change::PutPage(id, rank, mut settings) => {
                settings.reference.take_if(|_| !self.scope.permissions.reference_read);
                Some(Change::PutPage(id, rank, settings))
            }
            change => Some(change),
        })
    }

    /// Ends a tool with an edit. The answer is `fields` beside `canvasId`, `revision` and
    /// `operationId`. An edit that changes nothing has no operation and no new revision.
    pub fn propose(
        self,
        GrantedEdit { edit, reverts }: GrantedEdit,
        request: Option<Request>,
        fields: &impl Serialize,
    ) -> Outcome {
        let revision = self.revision() + u64::from(!edit.is_empty());
        let operation = Operation { grant: self.grant.id.clone(), revision };
        let reply = success(&Committed {
            canvas_id: &self.identity().project,
            revision,
            operation_id: (!edit.is_empty()).then(|| operation_id(&operation)),
            fields,
        });
        if edit.is_empty() && request.is_none() {
            return Outcome::Answer(reply);
        }
        let receipt = request.map(|request| Receipt { request, reply: Some(reply.clone()) });
        Outcome::Edit(SealedProposal(Box::new(Proposal {
            edited: Edited { operation, tally: self.board.tally(&edit) },
            edit,
            signature: Signature { client: self.grant.client.clone(), receipt },
            reverts,
            client_name: self.grant.client_name.clone(),
            reply,
        })))
    }
}
