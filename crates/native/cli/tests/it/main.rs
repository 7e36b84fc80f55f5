//! The real binary, with the test playing the browser at one end and the MCP client at the other.
#![cfg(test)]
#![cfg(unix)]

mod convert;
mod copies;
mod files;
mod host;
mod mcp;
mod open;
mod rig;
mod setup;
mod source;
mod transport;
mod view;
