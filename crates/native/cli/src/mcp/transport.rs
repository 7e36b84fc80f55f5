//! Lines of JSON-RPC on standard input and output, with a call's arguments left as text.
//!
//! The arguments are only passed on. Building them into a tree would cost more than the rest of
//! a large call, and rmcp leaves a request unanswered if it is nested too deep to build.

use std::collections::VecDeque;
use std::future::ready;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use inkgate_protocol::{to_json, well_formed};
use rmcp::model::{ClientJsonRpcMessage, GetExtensions, RequestId, ServerJsonRpcMessage};
use rmcp::transport::Transport;
use rmcp::{ErrorData, RoleServer};
use serde::Deserialize;
use serde_json::value::RawValue;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::sync::mpsc;
use tokio::task::JoinHandle;
use tokio::time::timeout;

use super::batches::Batches;
use super::long_line::{LongLine, MAX_LINE_BYTES};
use crate::stdio;

const TIME_TO_READ: Duration = Duration::from_secs(5);

/// The JSON object that a request had as its `arguments`. It travels in the request's extensions.
#[derive(Clone)]
pub(super) struct RawArguments(pub(super) Arc<str>);

pub(super) struct Lines {
    input: BufReader<stdio::Input>,
    /// Kept here because rmcp may cancel a read halfway through a line.
    line: Line,
    /// The messages of the last line that rmcp has not taken yet.
    unread: VecDeque<ClientJsonRpcMessage>,
    batches: Batches,
    /// Writing never waits, so the end of the input is seen even if nobody reads the output.
    output: mpsc::UnboundedSender<String>,
}

enum Line {
    Whole(Vec<u8>),
    TooLong(LongLine),
}

impl Line {
    fn extend(&mut self, bytes: &[u8]) {
        match self {
            Self::Whole(line) if line.len() + bytes.len() <= MAX_LINE_BYTES => line.extend(bytes),
            Self::Whole(line) => {
                let mut long = LongLine::default();
                long.extend(line);
                long.extend(bytes);
                *self = Self::TooLong(long);
            }
            Self::TooLong(long) => long.extend(bytes),
        }
    }
}

/// The task that writes the lines.
pub(super) struct Writer(JoinHandle<io::Result<()>>);

impl Writer {
    /// Once the [`Lines`] are gone, gives the client some time to read the last of them.
    pub(super) async fn finish(self) {
        // A client that has left or reads nothing is owed no more.
        let _ = timeout(TIME_TO_READ, self.0).await;
    }
}

impl Lines {
    pub(super) fn open() -> (Self, Writer) {
        let (input, mut stream) = stdio::open();
        let (output, mut lines) = mpsc::unbounded_channel::<String>();
        let writer = tokio::spawn(async move {
            while let Some(line) = lines.recv().await {
                stream.write_all((line + "\n").as_bytes()).await?;
                stream.flush().await?;
            }
            Ok(())
        });
        let (unread, batches) = Default::default();
        let (input, line) = (BufReader::with_capacity(64 << 10, input), Line::Whole(Vec::new()));
        (Self { input, line, unread, batches, output }, Writer(writer))
    }

    /// Gives whether the output is still open.
    fn write(&self, line: Option<String>) -> bool {
        line.is_none_or(|line| self.output.send(line).is_ok())
    }

    /// `None` at the end of the input.
    async fn read_line(&mut self) -> Option<Line> {
        let mut part = Vec::new();
        loop {
            let mut buffer = self.input.fill_buf().await.ok()?;
            let length = io::BufRead::read_until(&mut buffer, b'\n', &mut part).ok()?;
            self.input.consume(length);
            self.line.extend(&part);
            if length == 0 || part.ends_with(b"\n") {
                let line = std::mem::replace(&mut self.line, Line::Whole(Vec::new()));
                return Some(line).filter(|it| !matches!(it, Line::Whole(it) if it.is_empty()));
            }
            part.clear();
        }
    }

    /// Queues the messages of a line, and gives the answer to whatever in it is no message. Like
    /// the official SDKs, this passes over what is not JSON.
    fn take_in(&mut self, line: &str) -> Option<String> {
        let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(line) else {
            let cause = parse(line).map(|message| self.unread.push_back(message)).err()?;
            return Some(to_json(&refusal(&cause, Some(id_in(line)?))));
        };
        if items.is_empty() {
            return Some(to_json(&refusal(&"The batch is empty.", None)));
        }
        let (mut messages, mut refusals) = (Vec::new(), Vec::new());
        for item in items.into_iter().map(RawValue::get) {
            match parse(item) {
                Ok(message) => messages.push(message),
                Err(cause) => refusals.push(refusal(&cause, id_in(item))),
            }
        }
        let answer = self.batches.open(&messages, refusals);
        self.unread.extend(messages);
        answer
    }
}

impl Transport<RoleServer> for Lines {
    type Error = io::Error;

    fn send(
        &mut self,
        message: ServerJsonRpcMessage,
    ) -> impl Future<Output = io::Result<()>> + Send + 'static {
        let line = self.batches.pass(message);
        ready(if self.write(line) { Ok(()) } else { Err(io::ErrorKind::BrokenPipe.into()) })
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        loop {
            if let Some(message) = self.unread.pop_front() {
                let answer = self.batches.hear(&message);
                self.write(answer);
                return Some(message);
            }
            let answer = match self.read_line().await? {
                Line::Whole(line) => {
                    self.take_in(&well_formed(&encoding_rs::UTF_8.decode(&line).0))
                }
                Line::TooLong(line) => line.answer(),
            };
            self.write(answer);
        }
    }

    async fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[derive(Deserialize)]
struct Outline<'a> {
    #[serde(borrow)]
    params: Option<Params<'a>>,
}

#[derive(Deserialize)]
struct Params<'a> {
    #[serde(borrow)]
    arguments: Option<&'a RawValue>,
}

fn parse(line: &str) -> serde_json::Result<ClientJsonRpcMessage> {
    let Outline { params } = serde_json::from_str(line)?;
    let arguments = params.and_then(|params| params.arguments).map(RawValue::get);
    let Some(arguments) = arguments.filter(|json| json.starts_with('{')) else {
        return serde_json::from_str(line);
    };
    let start = arguments.as_ptr().addr() - line.as_ptr().addr();
    let rest = [&line[..start], "{}", &line[start + arguments.len()..]].concat();
    let mut message = serde_json::from_str(&rest)?;
    if let ClientJsonRpcMessage::Request(call) = &mut message {
        call.request.extensions_mut().insert(RawArguments(arguments.into()));
    }
    Ok(message)
}

fn id_in(json: &str) -> Option<RequestId> {
    #[derive(Deserialize)]
    struct Request {
        id: RequestId,
    }
    serde_json::from_str::<Request>(json).ok().map(|request| request.id)
}

fn refusal(cause: &impl ToString, id: Option<RequestId>) -> ServerJsonRpcMessage {
    ServerJsonRpcMessage::error(ErrorData::invalid_request(cause.to_string(), None), id)
}
