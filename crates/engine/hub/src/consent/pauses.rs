//! The pause after a denial, which keeps a client from wearing the person down.

use std::collections::BTreeMap;
use std::time::Duration;

use inkgate_access::{ClientId, Time};
use serde::{Deserialize, Serialize};

const FIRST: Duration = Duration::from_secs(30);
const LONGEST: Duration = Duration::from_hours(1);

/// Kept after a client's exit, since another extension comes back under the same id.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Pauses(BTreeMap<ClientId, Pause>);

#[derive(Serialize, Deserialize)]
struct Pause {
    until: Time,
    length: Duration,
}

impl Pauses {
    /// Each pause is twice as long as the last.
    pub(super) fn impose(&mut self, client: &ClientId, now: Time) {
        let length = self.0.get(client).map_or(FIRST, |last| LONGEST.min(last.length * 2));
        self.0.insert(client.clone(), Pause { until: now + length, length });
    }

    pub(super) fn lift(&mut self, client: &ClientId) {
        self.0.remove(client);
    }

    pub(super) fn seconds_left(&self, client: &ClientId, now: Time) -> Option<u64> {
        let pause = self.0.get(client).filter(|pause| pause.until > now)?;
        Some((pause.until.0 - now.0).div_ceil(1000))
    }

    pub(super) fn forget_old(&mut self, now: Time) {
        self.0.retain(|_, pause| pause.until + LONGEST > now);
    }
}
