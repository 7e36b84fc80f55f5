//! The native host: relays between one browser and any number of local clients.
//!
//! It reads a client's headers only, and adds the one thing that a client must not say for itself: which
//! connection a message came from. It ends when the browser closes its input.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use futures::StreamExt;
use inkgate_protocol::client::{FromHost, LinkId, ToClient, ToHost};
use inkgate_protocol::{Assembler, Frame, Piece, to_json};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};
use tokio::task::{AbortHandle, JoinSet};
use tokio_util::codec::FramedRead;

use crate::copies::Keeper;
use crate::home::Home;
use crate::open::WatchedFiles;
use crate::socket::{self, Listener, MAX_FRAME_BYTES, Reader, Writer};
use crate::{VERSION, stdio};

/// Browsers take at most 1 MB from a host at once, and JSON can spell a byte with six.
const PIECE_BYTES: usize = 160_000;
/// How many frames wait for the browser before their senders have to.
const BROWSER_QUEUE: usize = 8;
/// How much may wait for one client. One that reads nothing is cut off, and holds up no other.
const CLIENT_QUEUE_BYTES: usize = 128 << 20;

pub(crate) type ToBrowser = mpsc::Sender<Frame<FromHost>>;

pub(crate) async fn run(home: &Home) -> Result<()> {
    let listener = Listener::open(&home.sockets())?;
    let (input, output) = stdio::open();
    let (to_browser, queue) = mpsc::channel(BROWSER_QUEUE);
    let keeper = Keeper::start(home.copies(), to_browser.clone())?;
    let ready = FromHost::Ready { version: VERSION.to_owned(), keeps_copies: true };
    to_browser.send(ready.into()).await?;
    let mut files = WatchedFiles::new(home.clone(), to_browser.clone());
    tokio::select! {
        biased;
        outcome = write_to_browser(queue, output) => outcome,
        outcome = relay(&listener, input, to_browser, &keeper, &mut files) => outcome,
    }
}

async fn write_to_browser(
    mut queue: mpsc::Receiver<Frame<FromHost>>,
    mut output: stdio::Output,
) -> Result<()> {
    while let Some(frame) = queue.recv().await {
        for piece in Piece::split(&frame.encode(), PIECE_BYTES) {
            socket::write_message(&mut output, to_json(&piece).as_bytes()).await?;
        }
    }
    Ok(())
}

async fn relay(
    listener: &Listener,
    input: stdio::Input,
    to_browser: ToBrowser,
    keeper: &Keeper,
    files: &mut WatchedFiles,
) -> Result<()> {
    let mut from_browser = FramedRead::new(input, socket::codec());
    let mut assembler = Assembler::new(MAX_FRAME_BYTES);
    let mut clients = Clients::new(to_browser);
    loop {
        tokio::select! {
            message = from_browser.next() => {
                let Some(message) = message else { return Ok(()) };
                if let Some(text) = assembler.push(serde_json::from_slice(&message?)?)? {
                    let Frame { message, body } = Frame::decode(text)?;
                    match message {
                        ToHost::Client(link, message) => clients.deliver(link, &Frame { message, body }),
                        ToHost::Copies(message) => keeper.send(Frame { message, body })?,
                        ToHost::File(project, message) => {
                            files.deliver(project, Frame { message, body });
                        }
                    }
                }
            }
            connection = listener.accept() => match connection {
                Ok((reader, writer)) => clients.add(reader, writer),
                // Out of file handles, most likely. That is no reason to drop those who have one.
                Err(_) => tokio::time::sleep(Duration::from_millis(100)).await,
            },
            Some(_) = clients.tasks.join_next() => clients.forget_finished(),
        }
    }
}

/// The connected clients.
struct Clients {
    links: HashMap<LinkId, Link>,
    tasks: JoinSet<()>,
    last: LinkId,
    to_browser: ToBrowser,
}

struct Link {
    queue: mpsc::UnboundedSender<(String, OwnedSemaphorePermit)>,
    /// One permit for each byte that the queue can still take.
    room: Arc<Semaphore>,
    task: AbortHandle,
}

impl Clients {
    fn new(to_browser: ToBrowser) -> Self {
        Self { links: HashMap::new(), tasks: JoinSet::new(), last: LinkId(0), to_browser }
    }

    fn add(&mut self, mut reader: Reader, mut writer: Writer) {
        self.last.0 += 1;
        let (link, to_browser) = (self.last, self.to_browser.clone());
        let (queue, mut queued) = mpsc::unbounded_channel::<(String, _)>();
        let task = self.tasks.spawn(async move {
            let upward = async {
                while let Some(Frame { message, body }) = reader.next().await {
                    let message = FromHost::Message(link, message);
                    to_browser.send(Frame { message, body }).await.ok()?;
                }
                Some(())
            };
            let downward = async {
                while let Some((frame, _room)) = queued.recv().await {
                    writer.send(&frame).await.ok()?;
                }
                Some(())
            };
            tokio::select! { _ = upward => {}, _ = downward => {} }
        });
        let room = Arc::new(Semaphore::new(CLIENT_QUEUE_BYTES));
        self.links.insert(link, Link { queue, room, task });
    }

    fn deliver(&self, link: LinkId, frame: &Frame<ToClient>) {
        let Some(link) = self.links.get(&link) else { return };
        let frame = frame.encode();
        let bytes = u32::try_from(frame.len()).unwrap_or(u32::MAX);
        let room = Arc::clone(&link.room).try_acquire_many_owned(bytes);
        if !room.is_ok_and(|room| link.queue.send((frame, room)).is_ok()) {
            link.task.abort();
        }
    }

    fn forget_finished(&mut self) {
        for (link, _) in self.links.extract_if(|_, link| link.task.is_finished()) {
            let to_browser = self.to_browser.clone();
            // Reading from the browser must go on while its own queue is full.
            tokio::spawn(async move { to_browser.send(FromHost::Closed(link).into()).await });
        }
    }
}
