//! The person's answer to a question about a call, which may come after its client stopped waiting.

use inkgate_protocol::popup::CallStage;
use serde::{Deserialize, Serialize};

/// It is kept until a caller is there to take it.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Answer {
    #[default]
    Open,
    /// The person is told that nothing has run yet, until they dismiss that.
    Yes {
        is_dismissed: bool,
    },
    No,
}

impl Answer {
    /// A no also takes back a yes, and is final.
    pub(crate) fn give(&mut self, yes: bool) {
        *self = match *self {
            _ if !yes => Self::No,
            Self::Open => Self::Yes { is_dismissed: false },
            given => given,
        };
    }

    pub(crate) fn dismiss(&mut self) {
        if let Self::Yes { is_dismissed } = self {
            *is_dismissed = true;
        }
    }

    /// Closing the window refuses an open question, and leaves a yes standing.
    pub(crate) fn close_window(&mut self) {
        if self.is_open() {
            *self = Self::No;
        }
        self.dismiss();
    }

    pub(crate) fn is_open(self) -> bool {
        self == Self::Open
    }

    /// Whether it is a yes that has run nothing yet, and the person does not know that.
    pub(crate) fn is_late(self) -> bool {
        self == Self::Yes { is_dismissed: false }
    }

    pub(crate) fn stage(self, is_awaited: bool) -> CallStage {
        CallStage::new(!self.is_open(), is_awaited)
    }
}
