//! Who may do what: clients and grants. The clock is passed in, and nothing here does I/O.

mod access;
mod choice;
mod client;
mod grant;
mod ids;
mod memory;
mod origin;
mod permission;

pub use access::{Access, Ending, GRACE};
pub use choice::{CellAccess, Choice, Lifetime, Permissions, ToolAccess};
pub use client::{ClientKind, Identity, one_line};
pub use grant::{BoardGrant, CapturedAt, Grant, Scope};
pub use ids::{ClientId, GrantId, ProjectId, TabId, Time};
pub use memory::{Memory, RememberedTools};
pub use origin::Origin;
pub use permission::Permission;
