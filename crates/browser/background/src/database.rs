//! Projects in IndexedDB. Each job is one transaction, and ends only once that has committed.

use std::cell::Cell;
use std::rc::Rc;

use gloo_events::EventListener;
use idb::{DatabaseEvent, Factory, KeyPath, KeyRange, ObjectStore, ObjectStoreParams, Transaction};
use inkgate_access::{ProjectId, Time};
use inkgate_hub::{JobResult, Save};
use inkgate_protocol::board::ProjectSummary;
use inkgate_webext::{BrowserError, from_js, to_js};
use js_sys::Array;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;
use wasm_bindgen::prelude::*;

/// A [`Record`] by project.
const PROJECTS: &str = "projects";
/// The lines of each save, by project and sequence number.
const JOURNALS: &str = "journals";
/// A picture by project, kept apart so that a save does not rewrite it.
const THUMBNAILS: &str = "thumbnails";
/// A [`Binding`] by address.
const ADDRESSES: &str = "addresses";
const BY_PROJECT: &str = "project";

const READ: &str = "readonly";
const WRITE: &str = "readwrite";

#[wasm_bindgen]
extern "C" {
    /// An `IDBDatabase`, since `idb` cannot pass a transaction's options.
    type Connection;

    #[wasm_bindgen(method, catch)]
    fn transaction(
        this: &Connection,
        stores: &Array,
        mode: &str,
        options: &JsValue,
    ) -> Result<JsValue, JsValue>;
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Record {
    id: ProjectId,
    name: String,
    address: Option<String>,
    changed_at: Time,
    sequence: u64,
}

#[derive(Serialize, Deserialize)]
struct Binding {
    project: ProjectId,
}

/// Why a job failed, in words for the person that fit after a colon.
pub(crate) struct Failure(pub(crate) String);

type Outcome<T = JobResult> = Result<T, Failure>;

impl From<idb::Error> for Failure {
    fn from(error: idb::Error) -> Self {
        Self::from(BrowserError(match error {
            idb::Error::DomException(exception) => exception.message(),
            error => error.to_string(),
        }))
    }
}

impl From<BrowserError> for Failure {
    fn from(error: BrowserError) -> Self {
        Self(format!("the browser's database failed ({})", error.0.trim_end_matches('.')))
    }
}

pub(crate) struct Database {
    connection: Connection,
    is_closed: Rc<Cell<bool>>,
    _on_close: EventListener,
}

impl Database {
    pub(crate) async fn open() -> Outcome<Self> {
        let mut request = Factory::new()?.open("inkgate", Some(1))?;
        request.on_upgrade_needed(|event| {
            // A store that is missing fails each job that needs it, with the browser's reason.
            event.database().and_then(|database| create_stores(&database)).ok();
        });
        let connection: Connection = JsValue::from(request.await?).unchecked_into();
        let is_closed = Rc::new(Cell::new(false));
        let flag = Rc::clone(&is_closed);
        let on_close =
            EventListener::once(connection.unchecked_ref(), "close", move |_| flag.set(true));
        Ok(Self { connection, is_closed, _on_close: on_close })
    }

    /// Whether the browser has closed it, as it does after a disk error and to clear it.
    pub(crate) fn is_closed(&self) -> bool {
        self.is_closed.get()
    }

    fn begin<const N: usize>(
        &self,
        names: [&str; N],
        mode: &str,
    ) -> Outcome<(Transaction, [ObjectStore; N])> {
        // By default a commit does not wait for the disk, and a power cut could take it back.
        let options = to_js(&json!({ "durability": "strict" }));
        let scope = names.into_iter().map(JsValue::from).collect();
        let transaction = self.connection.transaction(&scope, mode, &options);
        let transaction = Transaction::try_from(transaction.map_err(BrowserError::from)?)?;
        let stores = names.iter().map(|name| transaction.object_store(name));
        let stores = stores.collect::<Result<Vec<_>, _>>()?.try_into();
        Ok((transaction, stores.map_err(|_| Failure("a store is missing".to_owned()))?))
    }

    pub(crate) async fn find(&self, address: &str) -> Outcome {
        let (_reading, [addresses]) = self.begin([ADDRESSES], READ)?;
        let binding: Option<Binding> = get(&addresses, address.into()).await?;
        Ok(binding.map_or(JobResult::Nothing, |binding| JobResult::Found(binding.project)))
    }

    pub(crate) async fn bind(&self, address: String, project: ProjectId) -> Outcome {
        let (transaction, [addresses]) = self.begin([ADDRESSES], WRITE)?;
        commit(transaction, || put_binding(&addresses, &address, project)).await
    }

    pub(crate) async fn read(&self, project: &ProjectId) -> Outcome {
        let (_reading, [projects, journals]) = self.begin([PROJECTS, JOURNALS], READ)?;
        let Some(Record { name, sequence, .. }) = get(&projects, key(project)).await? else {
            return Ok(JobResult::Nothing);
        };
        let saves =
            journals.get_all(Some(saves_before(project, f64::INFINITY)?.into()), None)?.await?;
        Ok(JobResult::Journal {
            name,
            sequence,
            lines: saves.iter().filter_map(JsValue::as_string).collect(),
        })
    }

    pub(crate) async fn last_sequence(&self, project: &ProjectId) -> Outcome {
        let (_reading, [projects]) = self.begin([PROJECTS], READ)?;
        let record: Option<Record> = get(&projects, key(project)).await?;
        Ok(JobResult::Sequence(record.map_or(0, |record| record.sequence)))
    }

    pub(crate) async fn save(&self, save: Save) -> Outcome {
        let Save { project, sequence, replace, lines, name, address, at } = save;
        let (transaction, [projects, journals, addresses]) =
            self.begin([PROJECTS, JOURNALS, ADDRESSES], WRITE)?;
        let (address, unbound) = match get::<Record>(&projects, key(&project)).await? {
            Some(record) if record.sequence > sequence => return Ok(JobResult::Nothing),
            Some(record) if replace || record.sequence + 1 >= sequence => (record.address, None),
            None if replace => match &address {
                Some(at) if get::<Binding>(&addresses, at.into()).await?.is_none() => {
                    (address.clone(), address)
                }
                _ => (address, None),
            },
            _ => return Ok(JobResult::Missing),
        };
        // Whatever can run out of memory comes first: a trap between two writes would commit one.
        let (id, lines) = (key(&project), JsValue::from(lines));
        let place = save_key(&project, sequence as f64);
        let earlier = replace.then(|| saves_before(&project, sequence as f64)).transpose()?;
        let record =
            to_js(&Record { id: project.clone(), name, address, changed_at: at, sequence });
        let writes = || {
            if let Some(address) = unbound {
                put_binding(&addresses, &address, project)?;
            }
            put(&journals, &place, &lines)?;
            earlier.map(|saves| journals.delete(saves)).transpose()?;
            put(&projects, &id, &record)
        };
        commit(transaction, writes).await
    }

    pub(crate) async fn keep_thumbnail(&self, project: &ProjectId, picture: &str) -> Outcome {
        let (transaction, [projects, thumbnails]) = self.begin([PROJECTS, THUMBNAILS], WRITE)?;
        if get::<Record>(&projects, key(project)).await?.is_none() {
            return Ok(JobResult::Nothing);
        }
        commit(transaction, || put(&thumbnails, &key(project), &picture.into())).await
    }

    pub(crate) async fn list(&self) -> Outcome {
        let (_reading, [projects, thumbnails]) = self.begin([PROJECTS, THUMBNAILS], READ)?;
        let mut summaries = Vec::new();
        for record in projects.get_all(None, None)?.await? {
            let Record { id, name, address, changed_at, .. } = from_js(&record)?;
            let thumbnail = thumbnails.get(key(&id))?.await?.and_then(|it| it.as_string());
            summaries.push(ProjectSummary { id, name, address, changed_at, thumbnail });
        }
        Ok(JobResult::Projects(summaries))
    }

    pub(crate) async fn rename(&self, project: &ProjectId, name: String) -> Outcome {
        let (transaction, [projects]) = self.begin([PROJECTS], WRITE)?;
        let Some(record) = get(&projects, key(project)).await? else {
            return Ok(JobResult::Nothing);
        };
        let record = to_js(&Record { name, ..record });
        commit(transaction, || put(&projects, &key(project), &record)).await
    }

    pub(crate) async fn delete(&self, project: &ProjectId) -> Outcome {
        let (transaction, [projects, journals, thumbnails, addresses]) =
            self.begin([PROJECTS, JOURNALS, THUMBNAILS, ADDRESSES], WRITE)?;
        let bound = addresses.index(BY_PROJECT)?.get_all_keys(Some(key(project).into()), None)?;
        let bound = bound.await?;
        let writes = || {
            for address in bound {
                addresses.delete(address)?;
            }
            projects.delete(key(project))?;
            thumbnails.delete(key(project))?;
            journals.delete(saves_before(project, f64::INFINITY)?)?;
            Ok(())
        };
        commit(transaction, writes).await
    }
}

fn create_stores(database: &idb::Database) -> Result<(), idb::Error> {
    for name in [PROJECTS, JOURNALS, THUMBNAILS] {
        database.create_object_store(name, ObjectStoreParams::new())?;
    }
    let addresses = database.create_object_store(ADDRESSES, ObjectStoreParams::new())?;
    addresses.create_index(BY_PROJECT, KeyPath::new_single(BY_PROJECT), None)?;
    Ok(())
}

fn key(project: &ProjectId) -> JsValue {
    project.0.as_str().into()
}

fn save_key(project: &ProjectId, sequence: f64) -> JsValue {
    Array::of2(&key(project), &sequence.into()).into()
}

fn saves_before(project: &ProjectId, end: f64) -> Outcome<KeyRange> {
    Ok(KeyRange::bound(&save_key(project, 0.0), &save_key(project, end), None, Some(true))?)
}

async fn get<T: DeserializeOwned>(store: &ObjectStore, key: JsValue) -> Outcome<Option<T>> {
    Ok(store.get(key)?.await?.as_ref().map(from_js).transpose()?)
}

fn put(store: &ObjectStore, key: &JsValue, value: &JsValue) -> Outcome<()> {
    store.put(value, Some(key))?;
    Ok(())
}

fn put_binding(addresses: &ObjectStore, address: &str, project: ProjectId) -> Outcome<()> {
    put(addresses, &address.into(), &to_js(&Binding { project }))
}

/// Makes all of the writes or none.
async fn commit(transaction: Transaction, writes: impl FnOnce() -> Outcome<()>) -> Outcome {
    // Left alone after a write was refused, a transaction would commit the earlier ones.
    let ending = if writes().is_ok() { transaction.commit() } else { transaction.abort() };
    if ending?.await.is_ok_and(|outcome| outcome.is_committed()) {
        Ok(JobResult::Nothing)
    } else {
        Err(Failure("a write failed, and the disk may be full".to_owned()))
    }
}
