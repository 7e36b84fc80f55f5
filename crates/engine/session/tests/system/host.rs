//! The host's files: the real rules, on a disk in memory.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use inkgate_access::ProjectId;
use inkgate_hub::Event;
use inkgate_protocol::Frame;
use inkgate_protocol::client::FromHost;
use inkgate_protocol::file::ToFile;
use inkgate_sync::{Disk, OpenFile, Record};

use crate::system::{FONTS, unique_id};

#[derive(Default)]
pub(crate) struct Computer {
    pub(crate) files: BTreeMap<PathBuf, Vec<u8>>,
    pub(crate) records: BTreeMap<ProjectId, Record>,
    pub(crate) claims: BTreeSet<PathBuf>,
    pub(crate) is_full: bool,
    pub(crate) writes: usize,
}

#[derive(Default)]
pub(crate) struct Host {
    pub(crate) computer: Rc<RefCell<Computer>>,
    /// Whether it fails to start.
    pub(crate) is_missing: bool,
    /// Whether it does nothing for now.
    pub(crate) is_slow: bool,
    /// Whether a private window is in front.
    pub(crate) opens_private_tabs: bool,
    pub(crate) incoming: VecDeque<(ProjectId, Frame<ToFile>)>,
    outgoing: VecDeque<Event>,
    open: BTreeMap<ProjectId, OpenFile<MemoryDisk>>,
}

impl Host {
    pub(crate) fn has_work(&self) -> bool {
        !(self.is_slow || self.incoming.is_empty() && self.outgoing.is_empty())
    }

    /// Sends the hub one frame, or else takes one.
    pub(crate) fn step(&mut self) -> Option<Event> {
        if let Some(event) = self.outgoing.pop_front() {
            return Some(event);
        }
        let (project, frame) = self.incoming.pop_front()?;
        let disk =
            MemoryDisk { computer: self.computer.clone(), project: project.clone(), claim: None };
        let start = || OpenFile::new(disk, FONTS.with(Rc::clone), None, unique_id);
        self.open.entry(project).or_insert_with(start).receive(frame);
        self.collect();
        None
    }

    pub(crate) fn look(&mut self) {
        self.open.values_mut().for_each(OpenFile::look);
        self.collect();
    }

    /// What is on its way to it or from it is lost.
    pub(crate) fn exit(&mut self) {
        (self.incoming, self.outgoing, self.open) = Default::default();
    }

    fn collect(&mut self) {
        for (project, file) in &mut self.open {
            for Frame { message, body } in file.take_outbox() {
                let frame = Frame { message: FromHost::File(project.clone(), message), body };
                self.outgoing.push_back(Event::Host(Frame::decode(frame.encode()).unwrap()));
            }
        }
    }
}

struct MemoryDisk {
    computer: Rc<RefCell<Computer>>,
    project: ProjectId,
    claim: Option<PathBuf>,
}

impl Disk for MemoryDisk {
    fn record(&mut self) -> Option<Record> {
        self.computer.borrow().records.get(&self.project).cloned()
    }

    fn keep(&mut self, record: &Record) -> io::Result<()> {
        self.computer.borrow_mut().records.insert(self.project.clone(), record.clone());
        Ok(())
    }

    fn is_free(&mut self, path: &Path) -> bool {
        let computer = self.computer.borrow();
        !computer.files.contains_key(path) && computer.records.values().all(|it| it.path != path)
    }

    fn claim(&mut self, path: &Path) -> io::Result<bool> {
        self.release();
        self.claim = self.computer.borrow_mut().claims.insert(path.into()).then(|| path.into());
        Ok(self.claim.is_some())
    }

    fn release(&mut self) {
        if let Some(path) = self.claim.take() {
            self.computer.borrow_mut().claims.remove(&path);
        }
    }

    fn read(&mut self, path: &Path) -> io::Result<Option<Vec<u8>>> {
        Ok(self.computer.borrow().files.get(path).cloned())
    }

    fn write(&mut self, path: &Path, bytes: &[u8], expected: Option<&[u8]>) -> io::Result<bool> {
        let mut computer = self.computer.borrow_mut();
        if computer.is_full {
            return Err(io::ErrorKind::StorageFull.into());
        }
        let is_expected = computer.files.get(path).map(Vec::as_slice) == expected;
        if is_expected {
            computer.files.insert(path.into(), bytes.into());
            computer.writes += 1;
        }
        Ok(is_expected)
    }
}

impl Drop for MemoryDisk {
    fn drop(&mut self) {
        self.release();
    }
}
