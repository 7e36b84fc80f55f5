//! The calls under way on one connection to a browser.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use inkgate_protocol::client::FromClient;
use inkgate_protocol::{CallId, Frame};
use tokio::sync::{Notify, mpsc, oneshot};
use tokio_util::sync::CancellationToken;

use crate::socket::Writer;

/// The sending side of a connection, and who waits for which reply.
pub(crate) struct Connection {
    outgoing: mpsc::UnboundedSender<String>,
    calls: Mutex<Calls>,
    /// Cancelled once the link has dropped.
    pub(crate) closed: CancellationToken,
    /// Told when the person closes the board of `inkgate view`.
    pub(crate) view_closed: Notify,
}

#[derive(Default)]
struct Calls {
    last: u64,
    waiting: HashMap<CallId, oneshot::Sender<String>>,
}

impl Connection {
    pub(super) fn new(mut writer: Writer) -> Arc<Self> {
        // A queue, so that a call which is cancelled halfway never leaves half a frame written.
        let (outgoing, mut queue) = mpsc::unbounded_channel::<String>();
        tokio::spawn(async move {
            while let Some(frame) = queue.recv().await
                && writer.send(&frame).await.is_ok()
            {}
        });
        let (calls, closed, view_closed) = Default::default();
        Arc::new(Self { outgoing, calls, closed, view_closed })
    }

    pub(crate) fn send(&self, frame: &Frame<FromClient>) {
        // A failure to write also ends the reading side, which tells everyone who waits.
        let _ = self.outgoing.send(frame.encode());
    }

    /// Runs a tool and returns its envelope, or `None` if the link dropped first.
    /// Dropping the future cancels the call in the browser.
    pub(crate) async fn call(
        &self,
        tool: &str,
        conversation: Option<&str>,
        arguments: String,
    ) -> Option<String> {
        let (tool, conversation) = (tool.to_owned(), conversation.map(str::to_owned));
        self.ask(|call| Frame {
            message: FromClient::Call { call, tool, conversation },
            body: arguments,
        })
        .await
    }

    /// Sends a frame that is answered, and returns the reply's body.
    pub(crate) async fn ask(
        &self,
        frame: impl FnOnce(CallId) -> Frame<FromClient>,
    ) -> Option<String> {
        let (sender, reply) = oneshot::channel();
        let pending = Pending { connection: self, call: self.calls().add(sender) };
        self.send(&frame(pending.call));
        tokio::select! {
            biased;
            envelope = reply => envelope.ok(),
            () = self.closed.cancelled() => None,
        }
    }

    pub(super) fn answer(&self, call: CallId, envelope: String) {
        if let Some(caller) = self.calls().waiting.remove(&call) {
            let _ = caller.send(envelope);
        }
    }

    pub(super) fn close(&self) {
        self.closed.cancel();
    }

    fn calls(&self) -> MutexGuard<'_, Calls> {
        self.calls.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Calls {
    fn add(&mut self, caller: oneshot::Sender<String>) -> CallId {
        self.last += 1;
        self.waiting.insert(CallId(self.last), caller);
        CallId(self.last)
    }
}

/// Cancels its call if that is still unanswered when it is dropped.
struct Pending<'a> {
    connection: &'a Connection,
    call: CallId,
}

impl Drop for Pending<'_> {
    fn drop(&mut self) {
        if self.connection.calls().waiting.remove(&self.call).is_some() {
            self.connection.send(&FromClient::Cancel { call: self.call }.into());
        }
    }
}
