//! The jobs, with the scripts' answers given by hand.
#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

mod act;
mod read;

use inkgate_access::Origin;
use inkgate_automation::PageGrant;

fn grant() -> PageGrant {
    PageGrant {
        origin: Origin("https://shop.test".into()),
        may_act: true,
        asks_first: false,
        has_picked_parts: false,
        has_hidden_parts: false,
    }
}
