//! An open project: its history, its selection, and what each grant shows of it.
//!
//! The person's editor works on the [`Board`]. Tool code only ever gets a [`GrantedBoard`].

mod admission;
mod anchors;
mod authors;
mod board;
mod client;
mod coverage;
mod drawing;
mod editing;
mod evidence;
mod file;
mod focus;
mod granted;
mod groups;
mod history;
mod journal;
mod layout;
mod mail;
mod metadata;
mod oversight;
mod pages_drawn_on;
mod receipts;
mod reviews;
mod scope;
mod serials;
mod source;
mod staging;
mod unread;
mod unseen;

pub use anchors::Placement;
pub use board::{Board, Identity, Refusal};
pub use evidence::{Tie, TiedMarker};
pub use focus::Focus;
pub use granted::{
    CellReader, CellWriter, DeckChanges, DeckTarget, Elements, Extents, GrantedBoard, GrantedDraft,
    GrantedEdit, GrantedMarker, GrantedObject, GrantedPage, GrantedStamp, MarkedElements, Outcome,
    Outline, PageSummary, Proposal, Reading, Rejection, SealedProposal, Seen, Subject, Touched,
    Visit,
};
pub use inkgate_document::Invalidation;
pub use journal::{
    JournalError, Line, LineKind, Losses, Replayed, journal_of, rename_line, replay,
};
pub use oversight::{Reverted, Trace};
pub use pages_drawn_on::pages_in_journal;
pub use receipts::Request;
pub use reviews::{RequestKey, Review};
pub use staging::{Notice, Staged};
