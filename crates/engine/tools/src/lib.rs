//! The tools that clients call, each defined once.
//!
//! A tool is a type that implements `Definition`, and a row in the table. The page API, WebMCP,
//! MCP, the schemas and the reference all come from there.

pub mod bridge;

mod arguments;
mod cells;
mod definition;
mod diagnostic;
mod draw;
mod listing;
mod page;
mod table;
mod target;

pub use arguments::{Arguments, check_size, read_arguments};
pub use definition::{AfterPageAnswer, Context, Continuation, Route, ToolState};
pub use draw::describe;
pub use listing::{Audience, definitions, schemas};
pub use table::Tool;
