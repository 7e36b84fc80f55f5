//! The MCP server, apart from its transport.
//!
//! `inkgate mcp` reads JSON-RPC with rmcp, which needs an async runtime, and the background reads
//! it from another extension's port. Both take every answer from here.

mod client;
mod error;
mod result;
mod server;
mod tools;

pub use client::{client_name, conversation};
pub use error::RpcError;
pub use result::tool_result;
pub use server::{
    LATEST_WITH_INITIALIZE, REVISIONS, has_initialize, initialize_result, negotiate, server_info,
};
pub use tools::{LONGEST_DESCRIPTION, OfferedTools, tool_list};
