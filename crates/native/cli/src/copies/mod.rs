//! The copies of the browsers' projects, which the host keeps and `inkgate projects` reads.
//!
//! ```text
//! copies/PROFILE/profile.json
//! copies/PROFILE/PROJECT.inkgate-backup
//! copies/PROFILE/bin/PROJECT.DELETED_AT.inkgate-backup
//! ```
//!
//! Each copy is a backup of one project. A host writes only in its own profile's folder.

mod archive;
mod command;
mod journals;
mod keeper;
mod profile;

use std::time::SystemTime;

use inkgate_access::Time;

pub(crate) use self::command::{Command, run};
pub(crate) use self::keeper::Keeper;

fn now() -> Time {
    Time(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64)
}
