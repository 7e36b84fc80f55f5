//! `inkgate mcp`: an MCP server on standard input and output, for one client.

mod arguments;
mod batches;
mod launcher;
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
    let server = server::Server::new(home.sockets(), roots::Roots::new(roots)?);
    match server.serve(transport::Lines::open()).await {
        Ok(running) => drop(running.waiting().await?),
        // A client may leave after asking what the server is, or without asking anything.
        Err(ServerInitializeError::ConnectionClosed(_)) => {}
        Err(error) => return Err(error.into()),
    }
    Ok(())
}
