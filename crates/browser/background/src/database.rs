//! Projects in IndexedDB. Each job is one transaction, and ends only once that has committed.

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

use gloo_events::EventListener;
use idb::{DatabaseEvent, Factory, KeyPath, KeyRange, ObjectStore, ObjectStoreParams};
use inkgate_access::ProjectId;
use inkgate_store::{Record, SaveKey, Transaction, Write};
use inkgate_webext::{BrowserError, from_js, to_js};
use js_sys::Array;
use serde::{Deserialize, Serialize};
use serde_json::json;
use wasm_bindgen::prelude::*;

/// A [`Record`] by project.
const PROJECTS: &str = "projects";
/// Text by project and [`SaveKey`].
const JOURNALS: &str = "journals";
/// A picture by project, kept apart so that a save does not rewrite it.
const THUMBNAILS: &str = "thumbnails";
/// A [`Binding`] by address.
const ADDRESSES: &str = "addresses";
const BY_PROJECT: &str = "project";

/// What a journal has in place of a value that is not text. It reads as a damaged line.
const NOT_TEXT: &str = "?\n";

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
struct Binding {
    project: ProjectId,
}

fn failure(error: idb::Error) -> String {
    refusal(&match error {
        idb::Error::DomException(exception) => exception.message(),
        error => error.to_string(),
    })
}

fn refusal(cause: &str) -> String {
    format!("the browser's database failed ({})", cause.trim_end_matches('.'))
}

pub(crate) struct Database {
    connection: Connection,
    is_closed: Rc<Cell<bool>>,
    _on_close: EventListener,
}

impl Database {
    pub(crate) async fn open() -> Result<Self, String> {
        Self::connect().await.map_err(failure)
    }

    async fn connect() -> Result<Self, idb::Error> {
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

    pub(crate) fn begin(&self, writes: bool) -> Result<IndexedTransaction, String> {
        // By default a commit does not wait for the disk, and a power cut could take it back.
        let options = to_js(&json!({ "durability": "strict" }));
        let scope = [PROJECTS, JOURNALS, THUMBNAILS, ADDRESSES].into_iter().map(JsValue::from);
        let mode = if writes { "readwrite" } else { "readonly" };
        let transaction = self.connection.transaction(&scope.collect(), mode, &options);
        let transaction = transaction.map_err(|thrown| refusal(&BrowserError::from(thrown).0))?;
        transaction.try_into().map(IndexedTransaction).map_err(failure)
    }
}

pub(crate) struct IndexedTransaction(idb::Transaction);

/// A [`Write`] whose keys and values have been made.
enum Request {
    Put(&'static str, JsValue, JsValue),
    Delete(&'static str, idb::Query),
}

impl IndexedTransaction {
    fn store(&self, name: &str) -> Result<ObjectStore, idb::Error> {
        self.0.object_store(name)
    }

    async fn get(&self, store: &str, key: &str) -> Result<Option<JsValue>, String> {
        async { self.store(store)?.get(JsValue::from(key))?.await }.await.map_err(failure)
    }

    /// The keys and values in a range, or all of them.
    async fn entries(
        &self,
        store: &str,
        range: Option<KeyRange>,
    ) -> Result<impl Iterator<Item = (JsValue, JsValue)>, idb::Error> {
        let (store, range) = (self.store(store)?, range.map(Into::into));
        let keys = store.get_all_keys(range.clone(), None)?.into_future();
        let values = store.get_all(range, None)?.into_future();
        Ok(keys.await?.into_iter().zip(values.await?))
    }

    fn send(&self, request: Request) -> Result<(), idb::Error> {
        match request {
            Request::Put(store, key, value) => self.store(store)?.put(&value, Some(&key)).map(drop),
            Request::Delete(store, keys) => self.store(store)?.delete(keys).map(drop),
        }
    }
}

impl Transaction for IndexedTransaction {
    async fn record(&self, project: &ProjectId) -> Result<Option<Record>, String> {
        Ok(self.get(PROJECTS, &project.0).await?.map(|row| record(project.clone(), &row)))
    }

    async fn records(&self) -> Result<Vec<Record>, String> {
        let rows = self.entries(PROJECTS, None).await.map_err(failure)?;
        let read = |(id, row): (JsValue, _)| Some(record(ProjectId(id.as_string()?.into()), &row));
        Ok(rows.filter_map(read).collect())
    }

    async fn saves(
        &self,
        project: &ProjectId,
        keys: Range<SaveKey>,
    ) -> Result<Vec<(SaveKey, String)>, String> {
        let range = save_range(project, keys).map_err(failure)?;
        let saves = self.entries(JOURNALS, Some(range)).await.map_err(failure)?;
        let read = |(key, text): (JsValue, JsValue)| {
            Some((read_save_key(key)?, text.as_string().unwrap_or_else(|| NOT_TEXT.to_owned())))
        };
        Ok(saves.filter_map(read).collect())
    }

    async fn save_keys(
        &self,
        project: &ProjectId,
        from: SaveKey,
        count: u32,
    ) -> Result<Vec<SaveKey>, String> {
        let range = save_range(project, from..SaveKey::ALL.end).map_err(failure)?;
        let keys =
            async { self.store(JOURNALS)?.get_all_keys(Some(range.into()), Some(count))?.await };
        Ok(keys.await.map_err(failure)?.into_iter().filter_map(read_save_key).collect())
    }

    async fn has_save(&self, project: &ProjectId, key: SaveKey) -> Result<bool, String> {
        let found = async { self.store(JOURNALS)?.get_key(save_key(project, key))?.await };
        Ok(found.await.map_err(failure)?.is_some())
    }

    async fn thumbnail(&self, project: &ProjectId) -> Result<Option<String>, String> {
        Ok(self.get(THUMBNAILS, &project.0).await?.and_then(|picture| picture.as_string()))
    }

    async fn project_at(&self, address: &str) -> Result<Option<ProjectId>, String> {
        let binding = self.get(ADDRESSES, address).await?;
        Ok(binding.and_then(|it| from_js(&it).ok()).map(|Binding { project }| project))
    }

    async fn addresses(&self, project: &ProjectId) -> Result<Vec<String>, String> {
        let index = self.store(ADDRESSES).and_then(|store| store.index(BY_PROJECT));
        let bound = async { index?.get_all_keys(Some(key(project).into()), None)?.await };
        Ok(bound.await.map_err(failure)?.iter().filter_map(JsValue::as_string).collect())
    }

    async fn commit(self, writes: Vec<Write>) -> Result<(), String> {
        // Whatever can run out of memory comes first: a trap between two writes would commit one.
        let requests: Result<Vec<_>, _> = writes.into_iter().map(requests).collect();
        let sent =
            requests.map_err(failure)?.into_iter().flatten().try_for_each(|it| self.send(it));
        // Left alone after a write was refused, a transaction would commit the earlier ones.
        let ending = if sent.is_ok() { self.0.commit() } else { self.0.abort() };
        let is_committed = ending.map_err(failure)?.await.is_ok_and(|it| it.is_committed());
        is_committed.then_some(()).ok_or_else(|| "a write failed, and the disk may be full".into())
    }
}

fn requests(write: Write) -> Result<Vec<Request>, idb::Error> {
    use Request::{Delete, Put};
    Ok(vec![match write {
        Write::Record(record) => Put(PROJECTS, key(&record.id), to_js(&record)),
        Write::Save(project, place, text) => Put(JOURNALS, save_key(&project, place), text.into()),
        Write::DeleteSaves(project, keys) => Delete(JOURNALS, save_range(&project, keys)?.into()),
        Write::Thumbnail(project, picture) => Put(THUMBNAILS, key(&project), picture.into()),
        Write::Bind(address, project) => {
            Put(ADDRESSES, address.into(), to_js(&Binding { project }))
        }
        Write::Unbind(address) => Delete(ADDRESSES, JsValue::from(address).into()),
        Write::DeleteRecord(project) => {
            return Ok([PROJECTS, THUMBNAILS].map(|it| Delete(it, key(&project).into())).into());
        }
    }])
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

fn record(id: ProjectId, row: &JsValue) -> Record {
    from_js(row).unwrap_or_else(|_| Record::unreadable(id))
}

/// An array sorts before those that extend it, so a placeholder comes right before its pieces.
fn save_key(project: &ProjectId, SaveKey { sequence, piece }: SaveKey) -> JsValue {
    let parts = [key(project), (sequence as f64).into()].into_iter().chain(piece.map(Into::into));
    parts.collect::<Array>().into()
}

fn read_save_key(key: JsValue) -> Option<SaveKey> {
    let key: Array = key.unchecked_into();
    let (sequence, piece) = (key.get(1).as_f64()? as u64, key.get(2).as_f64());
    Some(SaveKey { sequence, piece: piece.map(|index| index as u32) })
}

fn save_range(project: &ProjectId, keys: Range<SaveKey>) -> Result<KeyRange, idb::Error> {
    KeyRange::bound(&save_key(project, keys.start), &save_key(project, keys.end), None, Some(true))
}
