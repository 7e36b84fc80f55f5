//! The person's notes, for someone who cannot see the board.

mod html;
mod markdown;

use inkgate_document::{Evidence, Geometry, Marker, NoteState, Object, Presence, Reply};

pub use self::html::NotePicture;
use crate::{WebPage, without_secrets};

/// The visible markers and texts of a board, by the web page that they were made on.
pub struct Notes<'a> {
    project: &'a str,
    groups: Vec<Group<'a>>,
}

struct Group<'a> {
    page: Option<PageName<'a>>,
    notes: Vec<Note<'a>>,
}

#[derive(PartialEq)]
struct PageName<'a> {
    title: &'a str,
    url: String,
}

/// A marker, or a text.
struct Note<'a> {
    object: &'a Object,
    marker: Option<&'a Marker>,
    words: &'a str,
}

/// One line about what a note points at.
struct Fact {
    name: &'static str,
    /// The page's own words.
    values: Vec<String>,
    /// Whether they are for a programmer.
    is_code: bool,
    remark: Option<&'static str>,
}

impl<'a> Notes<'a> {
    /// Those among `objects`, unless there is none. `here` is the page under the board.
    pub fn of(
        project: &'a str,
        here: Option<&'a WebPage>,
        objects: impl Iterator<Item = &'a Object>,
    ) -> Option<Self> {
        let mut notes: Vec<_> = objects.filter(|it| it.visible).filter_map(Note::of).collect();
        notes.sort_by_key(|note| note.marker.map_or(u64::MAX, |marker| marker.number.into()));
        let pages: Vec<_> = notes.iter().map(|note| note.page(&notes, here)).collect();
        let mut groups: Vec<Group<'_>> = Vec::new();
        for (note, page) in notes.into_iter().zip(pages) {
            match groups.iter_mut().find(|group| group.page == page) {
                Some(group) => group.notes.push(note),
                None => groups.push(Group { page, notes: vec![note] }),
            }
        }
        (!groups.is_empty()).then_some(Self { project, groups })
    }

    /// The objects that are notes.
    pub fn objects(&self) -> impl Iterator<Item = &'a Object> {
        self.groups.iter().flat_map(|group| &group.notes).map(|note| note.object)
    }

    fn title_of(&self, group: &Group<'a>) -> &'a str {
        group.page.as_ref().map(|it| it.title).filter(|it| !it.is_empty()).unwrap_or(self.project)
    }
}

impl<'a> Note<'a> {
    fn of(object: &'a Object) -> Option<Self> {
        match &object.geometry {
            Geometry::Marker(it) => Some(Self { object, marker: Some(it), words: it.note.trim() }),
            Geometry::Text(it) => Some(Self { object, marker: None, words: it.text.trim() }),
            _ => None,
        }
    }

    fn evidence(&self) -> Option<&'a Evidence> {
        self.marker?.evidence.as_deref()
    }

    /// Only a marker stores the page's name, so a text goes by one that was made on its page.
    fn page(&self, all: &[Self], here: Option<&'a WebPage>) -> Option<PageName<'a>> {
        let address = |note: &Self| Some(note.object.hold()?.page.as_ref()?.address());
        let own = address(self);
        let mut beside = all.iter().filter(|other| own.is_some() && address(other) == own);
        if let Some(it) = self.evidence().or_else(|| beside.find_map(Self::evidence)) {
            return Some(PageName { title: &it.title, url: without_secrets(&it.url) });
        }
        let is_here = match own {
            Some(_) => !self.object.is_elsewhere(),
            None => self.object.presence() != Presence::Lost,
        };
        here.filter(|_| is_here).map(|it| PageName { title: &it.title, url: it.url.clone() })
    }

    fn thread(&self) -> &'a [Reply] {
        self.marker.map_or(&[], |marker| &marker.thread)
    }

    fn is_resolved(&self) -> bool {
        self.marker.is_some_and(|marker| marker.resolved)
    }

    fn facts(&self) -> Vec<Fact> {
        let mut facts = Vec::new();
        let mut add = |name, values: &[&str], is_code, remark| {
            let values = values.iter().filter(|it| !it.is_empty()).map(|it| (*it).to_owned());
            facts.push(Fact { name, values: values.collect(), is_code, remark });
        };
        let (anchor, evidence) = (self.object.element_anchor(), self.evidence());
        if let Some(anchor) = anchor {
            add("Element", &[&anchor.role, &anchor.text], false, self.remark());
            if let Some(quote) = &anchor.quote {
                add("Words", &[quote], false, None);
            }
        }
        if let Some(evidence) = evidence {
            add("In", &[&evidence.context], false, None);
        }
        if let Some(anchor) = anchor {
            add("Selector", &[&anchor.selector], true, None);
        }
        if let Some(source) = evidence.and_then(|it| it.source.as_ref()) {
            add("Source", &[&source.place()], true, None);
            add("Components", &[&source.components.join(" > ")], true, None);
        }
        facts.retain(|fact| !fact.values.is_empty());
        facts
    }

    fn remark(&self) -> Option<&'static str> {
        match NoteState::of_element(self.object) {
            NoteState::Waiting => Some("not showing now"),
            NoteState::Lost => Some("not on the page now"),
            NoteState::Changed => Some("changed since it was marked"),
            _ => None,
        }
    }
}
