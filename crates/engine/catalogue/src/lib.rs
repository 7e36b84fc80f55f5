//! The tools that clients call: their names, descriptions and inputs, but not what they do.
//!
//! A tool is a type that implements [`Definition`], and a row in the table. The page API, WebMCP,
//! MCP, the schemas and the reference all come from there.

pub mod bridge;
pub mod cells;
pub mod draw;
pub mod files;
pub mod notes;
pub mod page;

mod arguments;
mod definition;
mod diagnostic;
mod listing;
mod paging;
mod table;

pub use arguments::{Arguments, check_size, read_arguments};
pub use definition::{Definition, Effect, Route};
pub use diagnostic::{Diagnostic, refusal};
pub use draw::describe;
pub use listing::{Audience, definitions, schemas};
pub use paging::{Listed, MODEL_READ_BYTES, Paging, take_within};
pub use table::Tool;
