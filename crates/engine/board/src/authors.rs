//! Who drew what. A client's id ends with its process, so this is kept by its name.

use std::collections::VecDeque;

use inkgate_access::{BoardGrant, ClientId};
use inkgate_document::{Applied, Change, Placed, Project};
use serde::{Deserialize, Serialize};

use crate::serials::Serials;
use crate::unread::Unread;

/// How many authors a project keeps. The one whose last grant is the oldest is forgotten first.
const MAX_AUTHORS: usize = 64;

/// All the clients that count as one across restarts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Author {
    /// Programs and extensions that claim this name.
    Named(String),
    /// "This page" of one origin. It has the same name on every site.
    Page(ClientId),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct AuthorRecord {
    pub(crate) author: Author,
    /// What it created, deleted objects included, since undo can bring those back.
    pub(crate) drawn: Serials,
    /// All that has changed since its first grant, apart from its own drawing of new objects. Nothing
    /// tells which conversation a new client continues, so what an earlier one read does not count.
    #[serde(flatten)]
    pub(crate) unread: Unread,
    /// How many of `drawn` are on the board and visible, once that has been counted.
    #[serde(skip)]
    visible: Option<usize>,
}

/// In the order of their last grants.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Authors(VecDeque<AuthorRecord>);

impl Author {
    pub(crate) fn of(grant: &BoardGrant) -> Self {
        match grant.client.is_page() {
            true => Self::Page(grant.client.clone()),
            false => Self::Named(grant.client_name.clone()),
        }
    }
}

impl AuthorRecord {
    fn covers(&self, placed: &Placed) -> bool {
        placed.object.visible && self.drawn.contains(placed.serial)
    }

    /// What a new grant to create covers. What is hidden stays out, as it does of every other
    /// permission: the person cannot see what they would hand over.
    pub(crate) fn objects<'a>(&'a self, project: &'a Project) -> impl Iterator<Item = &'a Placed> {
        let all = (!self.drawn.is_empty()).then(|| project.objects());
        all.into_iter().flatten().filter(|placed| self.covers(placed))
    }
}

impl Authors {
    pub(crate) fn get(&self, author: &Author) -> Option<&AuthorRecord> {
        self.0.iter().find(|record| record.author == *author)
    }

    /// Whether any of them created an object.
    pub(crate) fn drew(&self, placed: &Placed) -> bool {
        self.0.iter().any(|record| record.drawn.contains(placed.serial))
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut AuthorRecord> {
        self.0.iter_mut()
    }

    /// Notes that one of an author's clients has been given a grant.
    pub(crate) fn admit(&mut self, author: Author) {
        let known = self.0.iter().position(|record| record.author == author);
        let (drawn, unread) = Default::default();
        let new = AuthorRecord { author, drawn, unread, visible: Some(0) };
        let record = known.and_then(|at| self.0.remove(at)).unwrap_or(new);
        self.0.push_back(record);
        if self.0.len() > MAX_AUTHORS {
            self.0.pop_front();
        }
    }

    /// Takes in an edit, which is the person's if it has no author.
    pub(crate) fn record(&mut self, applied: &Applied, author: Option<&Author>) {
        let changes = applied.edit.changes();
        // The objects on a client's copy of a slide may be anyone's work. A copy has no record of how
        // it was drawn, as each object of a deck has.
        let sets_page = changes.iter().any(|change| matches!(change, Change::PutPage(..)));
        let is_own =
            |it: &&Placed| applied.creates(it) && (!sets_page || it.object.drawn.is_some());
        for record in &mut self.0 {
            if Some(&record.author) == author {
                let new = changes.iter().filter_map(Change::placed).filter(is_own);
                record.drawn.add(&new.map(|placed| placed.serial).collect());
            }
            if let Some(visible) = record.visible.filter(|_| !record.drawn.is_empty()) {
                let count = |changes: &[Change]| {
                    changes.iter().filter_map(Change::placed).filter(|it| record.covers(it)).count()
                };
                record.visible =
                    (visible + count(changes)).checked_sub(count(applied.inverse.changes()));
            }
        }
    }

    /// How many [objects](AuthorRecord::objects) each author has.
    pub(crate) fn counts(&mut self, project: &Project) -> impl Iterator<Item = (&Author, usize)> {
        self.0.iter_mut().map(|record| {
            let visible = record.visible.unwrap_or_else(|| record.objects(project).count());
            record.visible = Some(visible);
            (&record.author, visible)
        })
    }
}
