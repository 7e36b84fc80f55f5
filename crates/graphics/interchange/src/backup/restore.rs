//! Which projects of a backup to add to those that are stored, and under which names.

use inkgate_document::limits::NAME_LENGTH;
use inkgate_document::{Keep, Project};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

/// Begins the ending that tells a restored copy from a stored project of its name.
const SUFFIX: &str = " (restored";
/// The characters that a name keeps free for that ending, with its number.
const SUFFIX_ROOM: usize = 24;

/// A hash of all that a project's saved file holds, except its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Fingerprint(u128);

impl Fingerprint {
    /// The fingerprint of `project`.
    pub fn of(project: &Project) -> Self {
        let mut nameless = project.without_diagram_records().into_owned();
        nameless.adopt_name("");
        Self(xxhash_rust::xxh3::xxh3_128(nameless.to_file(Keep::ALL).as_bytes()))
    }
}

/// What a plan needs to know of one project of a backup.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Candidate {
    /// Its name in the backup.
    pub name: String,
    /// The page that it belonged to.
    pub address: Option<String>,
    /// What it holds.
    pub fingerprint: Fingerprint,
}

/// How a project of a backup is to be stored.
#[derive(Debug, PartialEq, Eq)]
pub struct Destination {
    /// Its name from now on.
    pub name: String,
    /// Its page, unless that has a board by now.
    pub address: Option<String>,
}

/// Decides for each project of a backup in turn. Each stored project is read once at most.
///
/// `Stored` is whatever lets the caller read a stored project.
#[derive(Debug)]
pub struct RestorePlan<Stored> {
    families: FxHashMap<String, Family<Stored>>,
    addresses: FxHashSet<String>,
    /// The names of stored projects, and those that this plan has made up.
    reserved_names: FxHashSet<String>,
    /// The names that projects of the backup have kept. Several may keep the same one.
    kept_names: FxHashSet<String>,
}

/// The stored projects of one name, with the copies that were restored under it.
#[derive(Debug)]
struct Family<Stored> {
    unread: Vec<Stored>,
    /// The page of each project that has been read.
    read: FxHashMap<Fingerprint, Vec<Option<String>>>,
    /// The last number that was tried in a name.
    copies: usize,
}

impl<Stored> Default for RestorePlan<Stored> {
    fn default() -> Self {
        Self {
            families: FxHashMap::default(),
            addresses: FxHashSet::default(),
            reserved_names: FxHashSet::default(),
            kept_names: FxHashSet::default(),
        }
    }
}

impl<Stored> RestorePlan<Stored> {
    /// Lists a project that was stored before the restore began.
    pub fn add_stored(&mut self, name: &str, address: Option<&str>, stored: Stored) {
        self.family(name).unread.push(stored);
        self.reserved_names.insert(name.to_owned());
        self.addresses.extend(address.map(str::to_owned));
    }

    /// A stored project that may equal a candidate of this name. Pass each to
    /// [`note_content`](Self::note_content) before [`place`](Self::place).
    pub fn next_unread(&mut self, name: &str) -> Option<Stored> {
        self.family(name).unread.pop()
    }

    /// Notes what a stored project holds.
    pub fn note_content(&mut self, name: &str, address: Option<String>, content: Fingerprint) {
        self.family(name).read.entry(content).or_default().push(address);
    }

    /// Where the candidate goes, or nothing if it is stored already.
    pub fn place(&mut self, candidate: &Candidate) -> Option<Destination> {
        let Candidate { name, address, fingerprint } = candidate;
        let address = address.clone().filter(|address| !self.addresses.contains(address));
        // An equal drawing on another page does not bring back this page's board.
        let stands_in = |page: &Option<String>| page.is_none() || address.is_none();
        if self.family(name).read.get(fingerprint).is_some_and(|it| it.iter().any(stands_in)) {
            return None;
        }
        if self.reserved_names.contains(name) {
            return Some(Destination { name: self.name_for_copy(name), address });
        }
        self.kept_names.insert(name.clone());
        Some(Destination { name: name.clone(), address })
    }

    fn name_for_copy(&mut self, name: &str) -> String {
        let stem = stem(name);
        loop {
            let family = self.family(name);
            family.copies += 1;
            let copy = match family.copies {
                1 => format!("{stem}{SUFFIX})"),
                number => format!("{stem}{SUFFIX} {number})"),
            };
            if !self.kept_names.contains(&copy) && self.reserved_names.insert(copy.clone()) {
                return copy;
            }
        }
    }

    fn family(&mut self, name: &str) -> &mut Family<Stored> {
        let empty = || Family { unread: Vec::new(), read: FxHashMap::default(), copies: 0 };
        self.families.entry(stem(name).to_owned()).or_insert_with(empty)
    }
}

/// What a name shares with the names of its restored copies.
fn stem(mut name: &str) -> &str {
    loop {
        let is_number = |text: &str| text.chars().all(|it| it == ' ' || it.is_ascii_digit());
        let ending = name.strip_suffix(')').and_then(|name| name.rsplit_once(SUFFIX));
        name = match (ending, name.char_indices().nth(NAME_LENGTH - SUFFIX_ROOM)) {
            (Some((stem, number)), _) if is_number(number) => stem,
            (_, Some((end, _))) => &name[..end],
            _ => return name,
        };
    }
}
