//! Standard input and output, on the reactor wherever the system allows.

use tokio::io::{AsyncRead, AsyncWrite};

pub(crate) type Input = Box<dyn AsyncRead + Send + Unpin>;
pub(crate) type Output = Box<dyn AsyncWrite + Send + Unpin>;

/// Tokio's own handles pass every read and write to another thread and back, which costs more
/// than the rest of a relayed message.
pub(crate) fn open() -> (Input, Output) {
    // Chromium spins while a pipe is full, and the usual one holds only 64 kB. If this is no pipe,
    // or may not grow, it works as it is.
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(std::io::stdin(), 1 << 20);
    // Node.js, and so most MCP clients, gives its children sockets in place of pipes.
    #[cfg(unix)]
    if let Some((input, output)) = socket(std::io::stdin()).zip(socket(std::io::stdout()))
        && let Ok(input) = register(input)
        && let Ok(output) = register(output)
    {
        return (Box::new(input), Box::new(output));
    }
    let (input, output) = rmcp::transport::io::stdio_pipes();
    (Box::new(input), Box::new(output))
}

#[cfg(unix)]
fn socket(stream: impl std::os::fd::AsFd) -> Option<std::os::unix::net::UnixStream> {
    let socket = std::os::unix::net::UnixStream::from(stream.as_fd().try_clone_to_owned().ok()?);
    socket.local_addr().is_ok().then_some(socket)
}

#[cfg(unix)]
fn register(socket: std::os::unix::net::UnixStream) -> std::io::Result<tokio::net::UnixStream> {
    socket.set_nonblocking(true)?;
    tokio::net::UnixStream::from_std(socket)
}
