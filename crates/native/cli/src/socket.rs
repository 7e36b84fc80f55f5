//! The user-only sockets between the hosts and their local clients. There is no TCP port, so no
//! web page can reach them.
//!
//! Each host has an entry in one folder. On Unix the entry is the socket, and the folder is closed
//! to other users. On Windows it names a pipe that only its owner can open.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};
use futures::StreamExt;
use inkgate_protocol::{Frame, MAX_BYTES_WITH_A_FILE};
use interprocess::local_socket::tokio::prelude::*;
use interprocess::local_socket::{GenericFilePath, ListenerOptions, Name};
use serde::de::DeserializeOwned;
use tokio::io::{AsyncWriteExt, ReadHalf, WriteHalf};
use tokio_util::codec::{FramedRead, LengthDelimitedCodec};
use uuid::Uuid;

/// The largest frame: a whole request or result, and room for its header.
pub(crate) const MAX_FRAME_BYTES: usize = MAX_BYTES_WITH_A_FILE + (1 << 20);
const ENDING: &str = "sock";

/// Browsers put a message's length before it, in the machine's byte order. So do our sockets.
pub(crate) fn codec() -> LengthDelimitedCodec {
    LengthDelimitedCodec::builder().native_endian().max_frame_length(MAX_FRAME_BYTES).new_codec()
}

/// Writes one message in the form that [`codec`] reads.
pub(crate) async fn write_message(
    output: &mut (impl AsyncWriteExt + Unpin),
    message: &[u8],
) -> io::Result<()> {
    let length = u32::try_from(message.len()).map_err(io::Error::other)?;
    // In one write, so that the reader wakes once.
    output.write_all(&[&length.to_ne_bytes(), message].concat()).await?;
    output.flush().await
}

/// The receiving half of a connection.
pub(crate) struct Reader(FramedRead<ReadHalf<LocalSocketStream>, LengthDelimitedCodec>);

impl Reader {
    /// The next frame. `None` once the connection has closed, or has sent something else.
    pub(crate) async fn next<Message: DeserializeOwned>(&mut self) -> Option<Frame<Message>> {
        let bytes = self.0.next().await?.ok()?;
        Frame::decode(String::from_utf8(bytes.into()).ok()?).ok()
    }
}

/// The sending half of a connection.
pub(crate) struct Writer(WriteHalf<LocalSocketStream>);

impl Writer {
    /// Sends an encoded frame.
    pub(crate) async fn send(&mut self, frame: &str) -> io::Result<()> {
        write_message(&mut self.0, frame.as_bytes()).await
    }
}

fn split(stream: LocalSocketStream) -> (Reader, Writer) {
    let (input, output) = tokio::io::split(stream);
    (Reader(FramedRead::new(input, codec())), Writer(output))
}

/// A host's socket. Its entry goes when it is dropped.
pub(crate) struct Listener {
    listener: LocalSocketListener,
    entry: PathBuf,
}

impl Listener {
    pub(crate) fn open(folder: &Path) -> Result<Self> {
        let name = format!("{:08x}", Uuid::new_v4().as_fields().0);
        let staged = folder.join(name).with_extension("new");
        let entry = staged.with_extension(ENDING);
        let listen = || {
            fs::create_dir_all(folder)?;
            let listener = restricted(folder, &staged)?.name(address(&staged)?).create_tokio()?;
            // Only now may clients see it: they clear away an entry that does not answer.
            fs::rename(&staged, &entry)?;
            io::Result::Ok(listener)
        };
        let listener =
            listen().with_context(|| format!("cannot listen in {}", folder.display()))?;
        Ok(Self { listener, entry })
    }

    pub(crate) async fn accept(&self) -> io::Result<(Reader, Writer)> {
        self.listener.accept().await.map(split)
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        // If this fails, the next client clears the entry away.
        let _ = fs::remove_file(&self.entry);
    }
}

/// The entries of the hosts that are running, or that were killed.
pub(crate) fn entries(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| path.extension() == Some(ENDING.as_ref())).collect()
}

/// Connects to a host, or clears away the entry of one that is gone.
pub(crate) async fn connect(entry: &Path) -> io::Result<(Reader, Writer)> {
    let gone = [io::ErrorKind::ConnectionRefused, io::ErrorKind::NotFound];
    LocalSocketStream::connect(address(entry)?).await.map(split).inspect_err(|error| {
        if gone.contains(&error.kind()) {
            let _ = fs::remove_file(entry);
        }
    })
}

#[cfg(unix)]
fn address(entry: &Path) -> io::Result<Name<'_>> {
    entry.to_fs_name::<GenericFilePath>()
}

#[cfg(unix)]
fn restricted<'a>(folder: &Path, _entry: &Path) -> io::Result<ListenerOptions<'a>> {
    use std::os::unix::fs::PermissionsExt;
    fs::set_permissions(folder, fs::Permissions::from_mode(0o700))?;
    Ok(ListenerOptions::new())
}

#[cfg(windows)]
fn address(entry: &Path) -> io::Result<Name<'_>> {
    let name = entry.file_stem().unwrap_or_default();
    format!(r"\\.\pipe\inkgate-{}", name.display()).to_fs_name::<GenericFilePath>()
}

#[cfg(windows)]
fn restricted<'a>(_folder: &Path, entry: &Path) -> io::Result<ListenerOptions<'a>> {
    use interprocess::os::windows::local_socket::ListenerOptionsExt;
    use interprocess::os::windows::security_descriptor::SecurityDescriptor;
    // All access for the owner, and none for anyone else.
    let owner_only = SecurityDescriptor::deserialize(widestring::u16cstr!("D:P(A;;GA;;;OW)"))?;
    fs::write(entry, [])?;
    Ok(ListenerOptions::new().security_descriptor(owner_only))
}
