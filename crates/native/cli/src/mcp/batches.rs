//! JSON-RPC batches, which MCP's revision 2025-03-26 has a server take and rmcp does not know.
//! Their requests are served one by one, and the answers are gathered here into one line.

use inkgate_protocol::to_json;
use rmcp::model::{
    ClientJsonRpcMessage, ClientNotification, JsonRpcMessage, RequestId, ServerJsonRpcMessage,
};

/// The batches that are not wholly answered yet.
#[derive(Default)]
pub(super) struct Batches(Vec<Batch>);

struct Batch {
    awaited: Vec<RequestId>,
    answers: Vec<ServerJsonRpcMessage>,
}

impl Batches {
    /// Awaits the answers to the requests among `messages`. `refusals` answer the rest of their
    /// batch. Like each method here, it gives the line to write now, if there is one.
    pub(super) fn open(
        &mut self,
        messages: &[ClientJsonRpcMessage],
        refusals: Vec<ServerJsonRpcMessage>,
    ) -> Option<String> {
        let awaited = messages.iter().filter_map(|message| match message {
            JsonRpcMessage::Request(request) => Some(request.id.clone()),
            _ => None,
        });
        self.0.push(Batch { awaited: awaited.collect(), answers: refusals });
        self.close_if_answered(self.0.len() - 1)
    }

    /// Takes a message to the client, and holds it back if it answers a part of a batch.
    pub(super) fn pass(&mut self, message: ServerJsonRpcMessage) -> Option<String> {
        let id = match &message {
            JsonRpcMessage::Response(response) => Some(&response.id),
            JsonRpcMessage::Error(error) => error.id.as_ref(),
            _ => None,
        };
        let Some(at) = id.and_then(|id| self.stop_awaiting(id)) else {
            return Some(to_json(&message));
        };
        self.0[at].answers.push(message);
        self.close_if_answered(at)
    }

    /// Looks at a message from the client. A request that it cancels may never be answered.
    pub(super) fn hear(&mut self, message: &ClientJsonRpcMessage) -> Option<String> {
        let JsonRpcMessage::Notification(notice) = message else { return None };
        let ClientNotification::CancelledNotification(cancel) = &notice.notification else {
            return None;
        };
        let at = self.stop_awaiting(cancel.params.request_id.as_ref()?)?;
        self.close_if_answered(at)
    }

    fn stop_awaiting(&mut self, id: &RequestId) -> Option<usize> {
        let at = self.0.iter().position(|batch| batch.awaited.contains(id))?;
        self.0[at].awaited.retain(|awaited| awaited != id);
        Some(at)
    }

    fn close_if_answered(&mut self, at: usize) -> Option<String> {
        let Batch { answers, .. } = self.0[at].awaited.is_empty().then(|| self.0.remove(at))?;
        (!answers.is_empty()).then(|| to_json(&answers))
    }
}
