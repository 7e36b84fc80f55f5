//! Where the hub's own state and the projects are kept.

use std::cell::RefCell;
use std::rc::Rc;

use futures::FutureExt;
use futures::future::{LocalBoxFuture, Shared, join3};
use inkgate_hub::{Slot, StoredState};
use inkgate_store::{Job, JobResult};
use inkgate_webext::BrowserResult;
use inkgate_webext::storage::Area;

use crate::database::Database;

/// Jobs that wait for it go on in the order in which they came.
type Opening = Shared<LocalBoxFuture<'static, Result<Rc<Database>, String>>>;

pub(crate) struct Store {
    /// Without it people can still draw, and are told that nothing is saved.
    database: RefCell<Opening>,
}

impl Store {
    pub(crate) async fn open() -> (Self, StoredState) {
        let database = open_database();
        let state = join3(kept(Slot::Session), kept(Slot::Memory), kept(Slot::BoardTabs));
        let more = join3(kept(Slot::Notes), kept(Slot::Replies), kept(Slot::Copies));
        let (_, (session, memory, board_tabs), (notes, replies, copies)) =
            join3(database.clone(), state, more).await;
        let restored = StoredState { session, memory, board_tabs, notes, replies, copies };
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

fn place_of(slot: Slot) -> (Area, &'static str) {
    match slot {
        Slot::Session => (Area::Session, "hub"),
        Slot::Memory => (Area::Local, "hub"),
        Slot::BoardTabs => (Area::Local, "boardTabs"),
        Slot::Notes => (Area::Session, "notes"),
        Slot::Replies => (Area::Local, "replies"),
        Slot::Copies => (Area::Local, "copies"),
    }
}

async fn kept(slot: Slot) -> Option<String> {
    let (area, key) = place_of(slot);
    area.get(key).await.ok().flatten()
}

pub(crate) async fn keep(slot: Slot, json: &str) -> BrowserResult<()> {
    let (area, key) = place_of(slot);
    let kept = area.set(key, json).await;
    if kept.is_err() && matches!(slot, Slot::Session | Slot::Notes) {
        area.remove(key).await?;
    }
    kept
}
