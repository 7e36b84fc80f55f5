//! Reading a page under a grant.

use std::borrow::Cow;

use inkgate_document::{Canvas, Commands, Geometry, Id, Marker, Object, Page, PageId, Placed};
use inkgate_protocol::{ErrorCode, ToolError, ToolResult};

use super::{GrantedBoard, GrantedObject};
use crate::scope::GrantScope;

/// One page, as far as a grant shows it.
#[derive(Clone, Copy)]
pub struct GrantedPage<'a> {
    pub(super) view: GrantedBoard<'a>,
    pub(super) page: &'a Page,
}

impl<'a> GrantedBoard<'a> {
    /// The page with this id, or the active one.
    pub fn page(self, id: Option<&PageId>) -> ToolResult<GrantedPage<'a>> {
        let Some(id) = id else { return Ok(GrantedPage { view: self, page: self.active_page }) };
        let page = self.board.project.page(id).map(|page| GrantedPage { view: self, page });
        page.filter(|page| page.is_shown()).ok_or_else(|| {
            let message =
                format!("No page {id:.40} in your grant. Leave pageId out for the active page.");
            ToolError::new(ErrorCode::PageNotFound, message)
        })
    }

    /// The selected objects that the grant shows.
    pub fn selection(self) -> impl Iterator<Item = &'a Id> {
        let shown = move |id: &&Id| self.board.project.get(id).is_some_and(|it| self.lists(it));
        self.board.focus.objects().iter().filter(shown)
    }

    /// Whether the client may change this object now.
    pub(super) fn can_edit(self, id: &Id) -> bool {
        let placed = self.board.project.get(id).filter(|placed| self.lists(placed));
        !self.is_read_only() && placed.is_some_and(|it| self.scope.covers(it) && !it.object.locked)
    }

    /// An object that the grant shows, as the client reads it.
    pub(super) fn read<'o>(self, object: &'o Object) -> Cow<'o, Object> {
        self.redact(object, |id| self.board.project.get(id).is_some_and(|it| self.lists(it)))
    }

    /// Takes out of an object whatever names something that is not `known`.
    pub(super) fn redact(self, object: &Object, known: impl Fn(&Id) -> bool) -> Cow<'_, Object> {
        let mut read = Cow::Borrowed(object);
        if object.geometry.as_connector().is_some()
            && let Geometry::Connector(connector) = &mut read.to_mut().geometry
        {
            connector.unbind(|id| !known(id));
            connector.course = Commands::default();
        }
        if let Some(&Marker { x, y, number, ref note, .. }) = object.geometry.as_marker() {
            let marker = Marker { x, y, number, note: note.clone(), ..Marker::default() };
            read.to_mut().geometry = Geometry::Marker(marker);
        }
        self.redact_anchor(&mut read);
        if object.drawn.is_some() {
            read.to_mut().drawn = None;
        }
        let name = |id| self.scope.groups.name(&self.grant.client, id);
        if object.groups.iter().any(|id| name(id).is_some()) {
            let names = object.groups.iter().map(|id| name(id).map_or(id.clone(), Id::from));
            read.to_mut().groups = names.collect();
        }
        read
    }

    /// Whether a client knows this as an object. Markers are listed apart.
    pub(super) fn lists(self, placed: &Placed) -> bool {
        self.scope.shows(placed) && !matches!(placed.object.geometry, Geometry::Marker(_))
    }
}

impl<'a> GrantedPage<'a> {
    /// Its id.
    pub fn id(self) -> &'a PageId {
        self.page.id()
    }

    /// Its nominal size.
    pub fn canvas(self) -> Canvas {
        self.page.settings().canvas
    }

    /// The objects and markers that the grant shows, from the back to the front.
    pub fn objects(self) -> impl Iterator<Item = GrantedObject<'a>> {
        self.shown().map(move |object| GrantedObject { view: self.view, object })
    }

    /// The same objects, whole. They must not leave this module.
    pub(super) fn shown(self) -> impl Iterator<Item = &'a Object> {
        let scope = self.view.scope;
        self.all().filter(move |object| {
            (scope.shows_all_objects() && object.visible) || self.is(object, GrantScope::owns)
        })
    }

    /// The objects that are the client's to edit, whole, from the back to the front.
    pub(super) fn covered(self) -> impl Iterator<Item = &'a Object> {
        self.all().filter(move |object| self.is(object, GrantScope::covers))
    }

    fn all(self) -> impl Iterator<Item = &'a Object> {
        self.view.project.objects(self.page)
    }

    /// A page shows if the person is on it, or if anything on it is in the grant.
    pub(super) fn is_shown(self) -> bool {
        let GrantedBoard { active_page, scope, .. } = self.view;
        scope.shows_all_pages()
            || self.id() == active_page.id()
            || scope.readable_cells(self.id()).is_some()
            || self.shown().next().is_some()
    }

    fn is(self, object: &Object, test: fn(&GrantScope, &Placed) -> bool) -> bool {
        self.view.board.project.get(&object.id).is_some_and(|placed| test(self.view.scope, placed))
    }
}
