//! What each client may do where, as it follows from the grants, the memory and the tabs.

use inkgate_access::{Access, Memory, Time};

use crate::tab::Tabs;

/// It can only read. Its methods stand beside the code that uses them most.
#[derive(Clone, Copy)]
pub(crate) struct Grants<'a> {
    pub(crate) access: &'a Access,
    pub(crate) memory: &'a Memory,
    pub(crate) tabs: &'a Tabs,
    pub(crate) now: Time,
}
