//! Reading a project with some of its objects replaced.

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::{Change, Edit, Id, Object, Page, Placed, Project};

/// A project as it is shown, which for a few objects may differ from how it is stored.
///
/// A replacement has the page, the rank and the bindings of the stored object. So all but the
/// objects themselves can be read from [`ProjectView::stored`].
#[derive(Clone, Copy, Debug)]
pub struct ProjectView<'a> {
    stored: &'a Project,
    replacements: Option<&'a FxHashMap<Id, Placed>>,
}

impl<'a> From<&'a Project> for ProjectView<'a> {
    fn from(stored: &'a Project) -> Self {
        Self { stored, replacements: None }
    }
}

impl<'a> ProjectView<'a> {
    /// `stored`, with `replacements` in place of the objects that have their ids.
    pub fn new(stored: &'a Project, replacements: &'a FxHashMap<Id, Placed>) -> Self {
        Self { stored, replacements: Some(replacements).filter(|it| !it.is_empty()) }
    }

    /// The project as it is stored.
    pub fn stored(self) -> &'a Project {
        self.stored
    }

    /// The object with this id, on any page.
    pub fn get(self, id: &Id) -> Option<&'a Placed> {
        self.replacement(id).or_else(|| self.stored.get(id))
    }

    /// The objects of one of its pages, from the back to the front.
    pub fn objects(
        self,
        page: &'a Page,
    ) -> impl DoubleEndedIterator<Item = &'a Object> + ExactSizeIterator + Clone {
        page.objects().map(move |object| self.shown(object))
    }

    /// Those of a page's objects that have an anchor, from the back to the front.
    pub fn anchored(self, page: &'a Page) -> impl Iterator<Item = &'a Object> {
        page.anchored.values().map(move |object| self.shown(object))
    }

    /// A page's markers, from the back to the front.
    pub fn markers(self, page: &'a Page) -> impl Iterator<Item = &'a Object> {
        page.markers.values().map(move |object| self.shown(object))
    }

    /// The object with this id, if it is not shown as it is stored.
    pub fn replacement(self, id: &Id) -> Option<&'a Placed> {
        self.replacements?.get(id)
    }

    /// The objects that are not shown as they are stored, in no order.
    pub fn replacements(self) -> impl Iterator<Item = &'a Placed> {
        self.replacements.into_iter().flat_map(FxHashMap::values)
    }

    /// A project that holds what this view shows.
    pub fn to_project(self) -> Cow<'a, Project> {
        let mut project = Cow::Borrowed(self.stored);
        if self.replacements.is_some() {
            let changes = self.replacements().cloned().map(Change::Put);
            project.to_mut().take_back(&Edit(changes.collect()));
        }
        project
    }

    fn shown(self, object: &'a Arc<Object>) -> &'a Object {
        self.replacement(&object.id).map_or(object, |placed| &placed.object)
    }
}
