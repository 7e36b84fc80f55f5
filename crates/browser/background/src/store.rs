//! Where the hub's own state and the projects are kept.

use std::cell::RefCell;
use std::rc::Rc;

use futures::FutureExt;
use futures::future::{LocalBoxFuture, Shared, join};
use inkgate_hub::{Restored, Slot};
use inkgate_store::{Job, JobResult};
use inkgate_webext::BrowserResult;
use inkgate_webext::storage::Area;

use crate::database::Database;

const KEY: &str = "hub";

/// Jobs that wait for it go on in the order in which they came.
type Opening = Shared<LocalBoxFuture<'static, Result<Rc<Database>, String>>>;

pub(crate) struct Store {
    /// Without it people can still draw, and are told that nothing is saved.
    database: RefCell<Opening>,
}

impl Store {
    pub(crate) async fn open() -> (Self, Restored) {
        let database = open_database();
        let kept = join(Area::Session.get(KEY), Area::Local.get(KEY));
        let (_, (session, memory)) = join(database.clone(), kept).await;
        let restored = Restored { session: session.ok().flatten(), memory: memory.ok().flatten() };
        (Self { database: database.into() }, restored)
    }

    /// Opens it again if need be, since a background can run for as long as its browser.
    fn database(&self) -> Opening {
        let mut opening = self.database.borrow_mut();
        if opening.peek().is_some_and(|opened| opened.as_ref().map_or(true, |it| it.is_closed())) {
            *opening = open_database();
        }
        opening.clone()
    }

    /// Each job starts its transaction before it first waits, which keeps jobs in order.
    pub(crate) async fn run(&self, job: Job) -> Result<JobResult, String> {
        let transaction = self.database().await?.begin(job.writes())?;
        job.run(transaction).await
    }
}

fn open_database() -> Opening {
    Database::open().map(|opened| opened.map(Rc::new)).boxed_local().shared()
}

pub(crate) async fn keep(slot: Slot, json: &str) -> BrowserResult<()> {
    let area = if slot == Slot::Session { Area::Session } else { Area::Local };
    let kept = area.set(KEY, json).await;
    if kept.is_err() && slot == Slot::Session {
        area.remove(KEY).await?;
    }
    kept
}
