//! The gate. Every call from every client passes through the [`Hub`], which knows who is calling
//! from the connection, finds their grant, and checks it again before an edit is stored and
//! before a result leaves.
//!
//! It does no I/O: the background turns what the browser says into [`Event`]s, and carries out
//! the [`Effect`]s that come back.

mod activity;
mod automation;
mod board;
mod calls;
mod consent;
mod copies;
mod effect;
mod event;
mod grants;
mod hub;
mod ids;
mod link;
mod notes;
mod outbox;
mod published;
mod reconcile;
mod reload;
mod site;
mod store;
mod tab;

pub use effect::{Badge, Effect};
pub use event::{Event, FrameId, Location, PortId, Sender, TabInfo, TabStatus};
pub use hub::{Browser, Hub, StoredState};
pub use store::{JobId, Slot};
