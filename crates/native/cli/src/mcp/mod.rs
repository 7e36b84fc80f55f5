//! `inkgate mcp`: an MCP server on standard input and output, for one client.

mod arguments;
mod batches;
mod files;
mod launcher;
mod long_line;
mod paths;
mod roots;
mod route;
mod server;
mod source;
mod transport;

use std::path::PathBuf;

use anyhow::Result;
use rmcp::ServiceExt;
use rmcp::service::ServerInitializeError;

use crate::home::Home;

/// Serves until the client closes standard input.
pub(crate) async fn run(home: &Home, roots: &[PathBuf]) -> Result<()> {
    let server = server::Server::new(home.clone(), roots::Roots::new(roots)?);
    let (lines, writer) = transport::Lines::open();
    let outcome = match server.serve(lines).await {
        Ok(running) => running.waiting().await.map(drop).map_err(Into::into),
        // A client may leave after asking what the server is, or without asking anything.
        Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
        Err(error) => Err(error.into()),
    };
    writer.finish().await;
    outcome
}
