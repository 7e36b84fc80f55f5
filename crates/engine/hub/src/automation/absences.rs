//! The addresses at which the person has said that a hidden part is not on the page.

use std::collections::VecDeque;

use inkgate_access::Absence;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

/// The session is written before every step, so it has to stay small.
const MOST_ABSENCES: usize = 128;

/// One tab's, as pairs of a part's id and the digest of an address. Latest first.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Absences(VecDeque<(SmolStr, SmolStr)>);

impl Absences {
    pub(super) fn has(&self, part: &str, address: &str) -> bool {
        self.0.iter().any(|it| (&*it.0, &*it.1) == (part, address))
    }

    pub(super) fn add(&mut self, Absence { address, parts }: &Absence) {
        for part in parts {
            self.0.push_front((part.clone(), address.clone()));
        }
        self.0.truncate(MOST_ABSENCES);
    }

    pub(super) fn remove(&mut self, part: &str, address: &str) {
        self.0.retain(|it| (&*it.0, &*it.1) != (part, address));
    }
}
