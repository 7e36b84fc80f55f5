//! Requests that have been sent over a port, and wait for their replies.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use futures::channel::oneshot;

pub(crate) struct PendingRequests<Reply> {
    next_id: Cell<u32>,
    waiting: RefCell<BTreeMap<u32, oneshot::Sender<Reply>>>,
}

impl<Reply> Default for PendingRequests<Reply> {
    fn default() -> Self {
        Self { next_id: Cell::default(), waiting: RefCell::default() }
    }
}

impl<Reply> PendingRequests<Reply> {
    /// The id for a new request, and its reply, which is an error if the request is cancelled.
    pub(crate) fn add(&self) -> (u32, oneshot::Receiver<Reply>) {
        let id = self.next_id.replace(self.next_id.get().wrapping_add(1));
        let (sender, reply) = oneshot::channel();
        self.waiting.borrow_mut().insert(id, sender);
        (id, reply)
    }

    pub(crate) fn resolve(&self, id: u32, reply: Reply) {
        self.waiting.borrow_mut().remove(&id).map(|sender| sender.send(reply));
    }

    pub(crate) fn cancel(&self, id: u32) {
        self.waiting.borrow_mut().remove(&id);
    }

    pub(crate) fn cancel_all(&self) {
        self.waiting.take();
    }
}
