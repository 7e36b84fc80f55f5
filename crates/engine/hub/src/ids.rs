//! Making numbers and ids.

use inkgate_access::Time;
use smol_str::SmolStr;

pub(crate) struct Ids {
    last_number: u64,
    random: Box<dyn FnMut() -> SmolStr>,
}

impl Ids {
    pub(crate) fn new(now: Time, random: Box<dyn FnMut() -> SmolStr>) -> Self {
        // Boards outlive a hub, and must not see its numbers again from the next one.
        Self { last_number: now.0 * 1000, random }
    }

    /// A number that no hub of this browser session has used.
    pub(crate) fn next_number(&mut self) -> u64 {
        self.last_number += 1;
        self.last_number
    }

    /// An id that cannot be guessed.
    pub(crate) fn random_id(&mut self) -> SmolStr {
        (self.random)()
    }
}
