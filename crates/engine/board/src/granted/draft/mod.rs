//! Editing objects under a grant.

mod legible;
mod zones;

use std::cell::{Cell, OnceCell};
use std::collections::BTreeSet;
use std::sync::Arc;

use inkgate_access::Permission;
use inkgate_document::{
    Anchor, Arrangement, AssetId, Change, Commands, Draft, Drawn, EditError, End, Faults, Geometry,
    Groups, Id, Object, Order, Placed, limits,
};
use inkgate_protocol::{ErrorCode, ToolError, ToolResult};
use kurbo::Vec2;
use rustc_hash::FxHashSet;

use super::{Elements, GrantedBoard, GrantedEdit, GrantedPage};
use crate::Refusal;

/// Changes to objects, each checked against the grant. Later ones see earlier ones.
pub struct GrantedDraft<'a> {
    page: GrantedPage<'a>,
    draft: Draft<'a>,
    names: OnceCell<Names<'a>>,
    elements: Elements,
    /// For all its objects that are on no element, so that they show and hide together.
    background: OnceCell<Option<Box<Anchor>>>,
    /// Of the objects that changes have named without spelling them out, once for each time.
    effort: Cell<usize>,
    /// The objects that changes have overwritten and that the client has not read as they are.
    unread: BTreeSet<Id>,
    /// The objects that changes have lined up, whether those had to move or not.
    arranged: FxHashSet<Id>,
    has_created: bool,
}

/// The groups and pictures that the grant shows. Finding them visits every object, so it waits
/// until a change names one.
#[derive(Default)]
struct Names<'a> {
    groups: FxHashSet<&'a [Id]>,
    assets: FxHashSet<&'a AssetId>,
}

/// Why one change was refused.
#[derive(Debug)]
pub struct Rejection {
    /// A JSON Pointer into the object. Empty where the change as a whole is at fault.
    pub field: &'static str,
    /// The cause.
    pub error: ToolError,
}

impl Rejection {
    fn new(field: &'static str, code: ErrorCode, message: impl Into<String>) -> Self {
        Self { field, error: ToolError::new(code, message) }
    }

    /// Outside the grant and not existing must be the same error.
    fn unknown(field: &'static str, kind: &str, id: impl std::fmt::Display) -> Self {
        let message =
            format!("No {kind} \"{id:.128}\" in your grant. Read the state for those that are.");
        Self::new(field, ErrorCode::PermissionDenied, message)
    }
}

impl<'a> GrantedPage<'a> {
    /// Refuses a client that may not create objects, before it has done any work for nothing.
    pub fn check_create(self) -> ToolResult<()> {
        self.view
            .scope
            .permissions
            .create
            .then_some(())
            .ok_or_else(|| ToolError::denied("Creating", Permission::Create))
    }

    /// Starts an edit. What it creates goes on this page.
    pub fn draft(self) -> GrantedDraft<'a> {
        GrantedDraft {
            page: self,
            draft: self.view.draft(),
            names: OnceCell::new(),
            elements: Elements::new(),
            background: OnceCell::new(),
            effort: Cell::new(0),
            unread: BTreeSet::new(),
            arranged: FxHashSet::default(),
            has_created: false,
        }
    }
}

impl<'a> GrantedDraft<'a> {
    /// Lets its objects anchor to these elements.
    #[must_use]
    pub fn with_elements(self, elements: Elements) -> Self {
        Self { elements, ..self }
    }

    /// Creates an object in front of the others.
    pub fn create(&mut self, object: Object) -> Result<(), Rejection> {
        self.create_drawn(object, None)
    }

    /// Creates an object, with the record of the diagram that draws it.
    pub fn create_drawn(
        &mut self,
        mut object: Object,
        drawn: Option<Drawn>,
    ) -> Result<(), Rejection> {
        self.page.check_create().map_err(|error| Rejection { field: "", error })?;
        if self.draft.get(&object.id).is_some() {
            let message = format!("The id \"{:.128}\" is taken. Choose another.", object.id);
            return Err(Rejection::new("/id", ErrorCode::DuplicateId, message));
        }
        self.resolve(&mut object, None)?;
        self.draft.insert(self.page.id(), Object { drawn: drawn.map(Arc::new), ..object });
        self.has_created = true;
        Ok(())
    }

    /// An object that the client may change, as it reads it.
    pub fn editable(&self, id: &Id) -> Result<Object, Rejection> {
        Ok(self.read(self.go_over(self.target(id)?)?))
    }

    /// Replaces the object with this one's id.
    pub fn replace(&mut self, object: Object) -> Result<(), Rejection> {
        self.replace_drawn(object, None)
    }

    /// Replaces an object and, if one is given, the record of the diagram that draws it.
    pub fn replace_drawn(
        &mut self,
        mut object: Object,
        drawn: Option<Drawn>,
    ) -> Result<(), Rejection> {
        let old = self.target(&object.id)?.clone();
        self.resolve(&mut object, Some(&old))?;
        self.overwrite(&object.id);
        let drawn = drawn.map(Arc::new).or_else(|| old.object.drawn.clone());
        self.draft.replace(Object { drawn, ..object });
        Ok(())
    }

    /// Deletes an object.
    pub fn delete(&mut self, id: &Id) -> Result<(), Rejection> {
        self.target(id)?;
        self.overwrite(id);
        self.draft.remove(id);
        Ok(())
    }

    /// Moves an object in its stack. A single step passes an object that the client can see.
    pub fn reorder(&mut self, id: &Id, order: Order) -> Result<(), Rejection> {
        self.target(id)?;
        let view = self.view();
        self.draft.reorder(id, order, |other| knows(view, other));
        Ok(())
    }

    /// Lines objects up. A rejection comes with the index of its id.
    pub fn arrange(&mut self, ids: &[Id], how: Arrangement) -> Result<(), (usize, Rejection)> {
        for (index, id) in ids.iter().enumerate() {
            let target = self.target(id).and_then(|placed| self.go_over(placed));
            target.map_err(|rejection| (index, rejection))?;
        }
        ids.iter().for_each(|id| self.overwrite(id));
        self.arranged.extend(ids.iter().cloned());
        let mut seen = FxHashSet::default();
        let units = ids.iter().filter(|id| seen.insert(*id)).map(|id| vec![id.clone()]);
        let units = Vec::from_iter(units);
        for (id, by) in self.draft.arrangement(&units, how) {
            self.translate(id, by);
        }
        Ok(())
    }

    /// An end that the client reads as a point moves as one, as it does when the client moves it.
    /// If it stayed, that would tell that it is bound.
    fn translate(&mut self, id: &Id, by: Vec2) {
        let Some(placed) = self.draft.get(id).filter(|_| by != Vec2::ZERO) else { return };
        let outside = placed.object.bindings().filter(|id| self.is_outside(id));
        let outside = Vec::from_iter(outside.cloned());
        self.draft.update(id, |object| {
            if let Geometry::Connector(connector) = &mut object.geometry {
                connector.unbind(|id| outside.contains(id));
            }
            object.translate(by);
        });
    }

    fn is_outside(&self, id: &Id) -> bool {
        self.draft.get(id).is_some_and(|placed| !knows(self.view(), placed))
    }

    /// The objects that it replaces, moves or deletes although someone else has changed them since
    /// the client last read them.
    pub fn unread(&self) -> &BTreeSet<Id> {
        &self.unread
    }

    /// Whether it puts anything on its page. Other changes find their objects on any page.
    pub fn has_created(&self) -> bool {
        self.has_created
    }

    /// The edit, once it is sure to apply.
    pub fn finish(self) -> ToolResult<GrantedEdit> {
        let (view, board) = (self.view(), self.view().board);
        let edit = view.finish(self.draft);
        let mut count = board.project.object_count();
        for change in edit.changes() {
            match change {
                Change::Put(placed) => {
                    count += usize::from(board.project.get(&placed.object.id).is_none());
                    fits(placed)?;
                }
                _ => count -= 1,
            }
        }
        if count > limits::OBJECTS {
            let (limit, what) = (limits::OBJECTS as u64, "objects in a project");
            return Err(Refusal::Edit(EditError::TooMany { limit, what }).into());
        }
        board.project.check_room(&edit).map_err(Refusal::Edit)?;
        GrantedEdit::new(view, edit)
    }

    fn view(&self) -> GrantedBoard<'a> {
        self.page.view
    }

    fn overwrite(&mut self, id: &Id) {
        if self.draft.get(id).is_some_and(|it| self.view().state.has_unread(it)) {
            self.unread.insert(id.clone());
        }
    }

    fn known(&self, id: &Id) -> Option<&Placed> {
        self.draft.get(id).filter(|placed| knows(self.view(), placed))
    }

    fn read(&self, object: &Object) -> Object {
        self.view().redact(object, |id| self.known(id).is_some()).into_owned()
    }

    fn target(&self, id: &Id) -> Result<&Placed, Rejection> {
        let placed = self.known(id).ok_or_else(|| Rejection::unknown("/id", "object", id))?;
        if !is_new(self.view(), placed) && !self.view().scope.covers(placed) {
            let error = ToolError::denied(&format!("Changing \"{id}\""), Permission::EditAll);
            return Err(Rejection { field: "/id", error });
        }
        if placed.object.locked {
            let message = format!("\"{id}\" is locked, and only the person can unlock it.");
            return Err(Rejection::new("/id", ErrorCode::ObjectLocked, message));
        }
        Ok(placed)
    }

    /// A few bytes can name a large object, and each change that does so copies or measures it.
    fn go_over<'placed>(&self, placed: &'placed Placed) -> Result<&'placed Object, Rejection> {
        self.effort.update(|effort| effort.saturating_add(placed.object.effort()));
        if self.effort.get() <= limits::EFFORT {
            return Ok(&placed.object);
        }
        let message = "The edit goes over large objects too many times. Split it.";
        Err(Rejection::new("", ErrorCode::LimitExceeded, message))
    }

    /// Turns an object as the client wrote it into the object to store. Each name in it must be
    /// inside the grant; what was hidden from the client in `old`, and sent back as read, stays.
    fn resolve(&self, object: &mut Object, old: Option<&Placed>) -> Result<(), Rejection> {
        self.resolve_names(object, old)?;
        let anchored =
            self.view().resolve_anchor(object, old.map(|it| &*it.object), &self.elements);
        anchored.map_err(|error| Rejection { field: "/anchor", error })?;
        if object.anchor.is_none() && old.is_none_or(|old| old.object.anchor.is_some()) {
            let background = || self.view().board.background_anchor(object);
            object.anchor = self.background.get_or_init(background).clone();
        }
        Ok(())
    }

    fn resolve_names(&self, object: &mut Object, old: Option<&Placed>) -> Result<(), Rejection> {
        let as_read = old.map(|old| (&*old.object, self.read(&old.object)));
        let kept = as_read
            .as_ref()
            .map_or(&[][..], |(old, read)| &old.groups[..read.groups.shared_depth(&object.groups)]);
        object.groups = self.stored_path(kept, &object.groups[kept.len()..]);
        match &mut object.geometry {
            Geometry::Marker(_) => Err(Rejection::new(
                "/type",
                ErrorCode::InvalidInput,
                "Only the person sets markers. To number something, create a small ellipse with text.",
            )),
            Geometry::Image(image) => {
                let kept = old.is_some_and(|old| old.object.geometry.asset() == Some(&image.asset));
                (kept || self.names().assets.contains(&image.asset))
                    .then_some(())
                    .ok_or_else(|| Rejection::unknown("/geometry/asset", "asset", &image.asset))
            }
            Geometry::Connector(new) => {
                let page = old.map_or(self.page.id(), |old| &old.page);
                for (field, end) in [("/geometry/from/id", &new.from), ("/geometry/to/id", &new.to)]
                {
                    self.check_end(field, end, page, &object.id)?;
                }
                new.course = Commands::default();
                if let Some((old, read)) = &as_read
                    && let Some(old) = old.geometry.as_connector()
                    && let Some(read) = read.geometry.as_connector()
                {
                    new.course = old.course.clone();
                    if new.from == read.from {
                        new.from = old.from.clone();
                    }
                    if new.to == read.to {
                        new.to = old.to.clone();
                    }
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn check_end(
        &self,
        field: &'static str,
        end: &End,
        page: &inkgate_document::PageId,
        connector: &Id,
    ) -> Result<(), Rejection> {
        let Some(id) = end.bound() else { return Ok(()) };
        let target = self.known(id).ok_or_else(|| Rejection::unknown(field, "object", id))?;
        if target.page == *page && target.object.geometry.is_bindable() && id != connector {
            return self.go_over(target).map(drop);
        }
        let message = format!("\"{id}\" is a connector or on another page. Use {{x, y}} instead.");
        Err(Rejection::new(field, ErrorCode::InvalidInput, message))
    }

    /// The stored path of the groups that the client calls `names`, inside `parent`. An id that the
    /// grant shows counts only where it shows it, since an unseen group elsewhere may have it too.
    fn stored_path(&self, parent: &[Id], names: &[Id]) -> Groups {
        let view = self.view();
        names.iter().fold(Groups::from(parent), |parent, name| {
            let path = parent.with_inner(name.clone());
            if self.names().groups.contains(&*path) {
                return path;
            }
            parent.with_inner(view.scope.groups.id(&view.grant.client, name.as_str()))
        })
    }

    fn names(&self) -> &Names<'a> {
        self.names.get_or_init(|| {
            let view = self.view();
            let pages = view.board.project.pages().iter().map(|page| GrantedPage { view, page });
            pages.flat_map(GrantedPage::shown).fold(Names::default(), |mut names, object| {
                names.groups.extend(object.groups.paths());
                names.assets.extend(object.geometry.asset());
                names
            })
        })
    }
}

fn is_new(view: GrantedBoard<'_>, placed: &Placed) -> bool {
    placed.serial >= view.board.project.next_serial()
}

pub(super) fn knows(view: GrantedBoard<'_>, placed: &Placed) -> bool {
    is_new(view, placed) || view.lists(placed)
}

/// Growing to fit text, or being lined up, can carry a valid object past a limit.
fn fits(placed: &Placed) -> ToolResult<()> {
    let mut faults = Faults::default();
    placed.object.check(&mut faults);
    faults.into_vec().first().map_or(Ok(()), |fault| {
        let message = format!("An object would end up past a limit ({fault}). Make it smaller.");
        Err(ToolError::new(ErrorCode::LimitExceeded, message))
    })
}
