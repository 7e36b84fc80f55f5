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
        let mut notes = Self::new(project);
        notes.add(objects, |note| {
            let here = here.filter(|_| note.is_on_the_open_page())?;
            Some(PageName { title: &here.title, url: here.url.clone() })
        });
        (!notes.groups.is_empty()).then_some(notes)
    }

    /// None yet.
    pub fn new(project: &'a str) -> Self {
        Self { project, groups: Vec::new() }
    }

    /// Adds those of another page's board. `title` and `url` are for a note that has recorded none.
    pub fn add_board(
        &mut self,
        title: &'a str,
        url: &str,
        objects: impl Iterator<Item = &'a Object>,
    ) {
        self.add(objects, |_| Some(PageName { title, url: url.to_owned() }));
    }

    fn add(
        &mut self,
        objects: impl Iterator<Item = &'a Object>,
        unrecorded: impl Fn(&Note<'a>) -> Option<PageName<'a>>,
    ) {
        let mut notes: Vec<_> = objects.filter(|it| it.visible).filter_map(Note::of).collect();
        notes.sort_by_key(|note| note.marker.map_or(u64::MAX, |marker| marker.number.into()));
        let all: Vec<_> = notes.iter().map(|note| note.object).collect();
        for note in notes {
            let page = recorded_page(note.object, all.iter().copied())
                .map(|it| PageName { title: &it.title, url: without_secrets(&it.url) })
                .or_else(|| unrecorded(&note));
            match self.groups.iter_mut().find(|group| group.page == page) {
                Some(group) => group.notes.push(note),
                None => self.groups.push(Group { page, notes: vec![note] }),
            }
        }
    }

    /// The objects that are notes.
    pub fn objects(&self) -> impl Iterator<Item = &'a Object> {
        self.groups.iter().flat_map(|group| &group.notes).map(|note| note.object)
    }

    fn title_of(&self, group: &Group<'a>) -> &'a str {
        group.page.as_ref().map(|it| it.title).filter(|it| !it.is_empty()).unwrap_or(self.project)
    }
}

/// What has the title and address of a note's page. Only a marker stores those, so a text goes by one
/// of its board's `markers` that was made on the same page.
pub fn recorded_page<'a>(
    note: &'a Object,
    markers: impl Iterator<Item = &'a Object>,
) -> Option<&'a Evidence> {
    let page = |it: &Object| Some(it.hold()?.page.as_ref()?.address());
    let own = page(note);
    let beside = markers.filter(|other| own.is_some() && page(other) == own);
    [note].into_iter().chain(beside).find_map(|it| it.geometry.as_marker()?.evidence.as_deref())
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

    fn is_on_the_open_page(&self) -> bool {
        match self.object.hold().and_then(|hold| hold.page.as_ref()) {
            Some(_) => !self.object.is_elsewhere(),
            None => self.object.presence() != Presence::Lost,
        }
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
