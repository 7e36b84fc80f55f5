//! Lines of JSON-RPC on standard input and output, with a call's arguments left as text.
//!
//! The arguments are only passed on. Building them into a tree would cost more than the rest of
//! a large call, and rmcp leaves a request unanswered if it is nested too deep to build.

use std::io;
use std::sync::Arc;

use inkgate_protocol::well_formed;
use rmcp::model::{ClientJsonRpcMessage, GetExtensions, RequestId, ServerJsonRpcMessage};
use rmcp::transport::Transport;
use rmcp::transport::async_rw::AsyncRwTransport;
use rmcp::{ErrorData, RoleServer};
use serde::Deserialize;
use serde_json::value::RawValue;
use tokio::io::{AsyncBufReadExt, BufReader, Empty};

use crate::stdio;

/// The JSON object that a request had as its `arguments`. It travels in the request's extensions.
#[derive(Clone)]
pub(super) struct RawArguments(pub(super) Arc<str>);

pub(super) struct Lines {
    input: BufReader<stdio::Input>,
    /// Kept here because rmcp may cancel a read halfway through a line.
    line: Vec<u8>,
    output: AsyncRwTransport<RoleServer, Empty, stdio::Output>,
}

impl Lines {
    pub(super) fn open() -> Self {
        let (input, output) = stdio::open();
        let output = AsyncRwTransport::new(tokio::io::empty(), output);
        Self { input: BufReader::with_capacity(64 << 10, input), line: Vec::new(), output }
    }
}

impl Transport<RoleServer> for Lines {
    type Error = io::Error;

    fn send(
        &mut self,
        message: ServerJsonRpcMessage,
    ) -> impl Future<Output = io::Result<()>> + Send + 'static {
        self.output.send(message)
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        loop {
            self.input.read_until(b'\n', &mut self.line).await.ok()?;
            let line = Some(std::mem::take(&mut self.line)).filter(|line| !line.is_empty())?;
            let line = encoding_rs::UTF_8.decode(&line).0;
            let line = well_formed(&line);
            match parse(&line) {
                Ok(message) => return Some(message),
                Err(cause) => {
                    if let Some(refusal) = refusal(&line, &cause) {
                        tokio::spawn(self.send(refusal));
                    }
                }
            }
        }
    }

    fn close(&mut self) -> impl Future<Output = io::Result<()>> + Send {
        self.output.close()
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

/// The answer to a line that is no message, if somebody awaits one. Like the official SDKs, this
/// passes over what is not JSON.
fn refusal(line: &str, cause: &serde_json::Error) -> Option<ServerJsonRpcMessage> {
    #[derive(Deserialize)]
    struct Request {
        id: RequestId,
    }
    let (message, id) = if serde_json::from_str::<Vec<&RawValue>>(line).is_ok() {
        ("Batches are not served. Send one message on each line.".to_owned(), None)
    } else {
        (cause.to_string(), Some(serde_json::from_str::<Request>(line).ok()?.id))
    };
    Some(ServerJsonRpcMessage::error(ErrorData::invalid_request(message, None), id))
}
