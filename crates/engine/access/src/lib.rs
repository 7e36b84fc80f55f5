//! Who may do what: clients and grants. The clock is passed in, and nothing here does I/O.

mod access;
mod choice;
mod client;
mod clients;
mod fence;
mod grant;
mod ids;
mod memory;
mod origin;
mod permission;
mod tools;

pub use access::{Access, Ending};
pub use choice::{CellAccess, Choice, Consent, Lifetime, NewSelection, Parts, Permissions};
pub use client::{ClientKind, Identity, one_line};
pub use clients::{Arrival, Connection, GRACE};
pub use fence::{Absence, Fence, MOST_PAGE_PARTS, PagePart, PartKind};
pub use grant::{BoardGrant, CapturedAt, Grant, Scope};
pub use ids::{ClientId, GrantId, ProjectId, TabId, Time};
pub use memory::{Memory, Remembered, RememberedProject, Subject};
pub use origin::Origin;
pub use permission::Permission;
pub use tools::{ToolAccess, ToolChoice, ToolId};
