//! Lines of JSON-RPC on standard input and output, with a call's arguments left as text.
//!
//! The arguments are only passed on. Building them into a tree would cost more than the rest of
//! a large call, and rmcp leaves a request unanswered if it is nested too deep to build.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;

use inkgate_protocol::{to_json, well_formed};
use rmcp::model::{ClientJsonRpcMessage, GetExtensions, RequestId, ServerJsonRpcMessage};
use rmcp::transport::Transport;
use rmcp::{ErrorData, RoleServer};
use serde::Deserialize;
use serde_json::value::RawValue;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::sync::Mutex;

use super::batches::Batches;
use crate::stdio;

/// The JSON object that a request had as its `arguments`. It travels in the request's extensions.
#[derive(Clone)]
pub(super) struct RawArguments(pub(super) Arc<str>);

pub(super) struct Lines {
    input: BufReader<stdio::Input>,
    /// Kept here because rmcp may cancel a read halfway through a line.
    line: Vec<u8>,
    /// The messages of the last line that rmcp has not taken yet.
    unread: VecDeque<ClientJsonRpcMessage>,
    batches: Batches,
    output: Arc<Mutex<stdio::Output>>,
}

impl Lines {
    pub(super) fn open() -> Self {
        let (input, output) = stdio::open();
        let (line, unread, batches) = Default::default();
        let input = BufReader::with_capacity(64 << 10, input);
        Self { input, line, unread, batches, output: Arc::new(output.into()) }
    }

    fn write(&self, line: Option<String>) -> impl Future<Output = io::Result<()>> + Send + use<> {
        let output = Arc::clone(&self.output);
        async move {
            let Some(line) = line else { return Ok(()) };
            let mut output = output.lock().await;
            output.write_all((line + "\n").as_bytes()).await?;
            output.flush().await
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

    fn write_soon(&self, line: Option<String>) {
        if line.is_some() {
            tokio::spawn(self.write(line));
        }
    }
}

impl Transport<RoleServer> for Lines {
    type Error = io::Error;

    fn send(
        &mut self,
        message: ServerJsonRpcMessage,
    ) -> impl Future<Output = io::Result<()>> + Send + 'static {
        let line = self.batches.pass(message);
        self.write(line)
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        loop {
            if let Some(message) = self.unread.pop_front() {
                let answer = self.batches.hear(&message);
                self.write_soon(answer);
                return Some(message);
            }
            self.input.read_until(b'\n', &mut self.line).await.ok()?;
            let line = Some(std::mem::take(&mut self.line)).filter(|line| !line.is_empty())?;
            let answer = self.take_in(&well_formed(&encoding_rs::UTF_8.decode(&line).0));
            self.write_soon(answer);
        }
    }

    async fn close(&mut self) -> io::Result<()> {
        self.output.lock().await.flush().await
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
