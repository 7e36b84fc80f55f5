//! What a grant shows of a web page's elements.

use std::borrow::Cow;
use std::collections::BTreeMap;

use inkgate_access::Permission;
use inkgate_anchor::{Element, Target};
use inkgate_document::{Anchor, Asset, Draft, Edit, Geometry, Object, Presence};
use inkgate_protocol::board::AnchorTarget;
use inkgate_protocol::{ErrorCode, ToolError, ToolResult};

use super::GrantedBoard;

/// For each anchor in a batch, the one element that it names, or why there is none.
pub type Elements = BTreeMap<AnchorTarget, ToolResult<Element>>;

impl<'a> GrantedBoard<'a> {
    /// Starts an edit of the project as the client reads it.
    pub(super) fn draft(self) -> Draft<'a> {
        Draft::new(self.project, self.fonts())
    }

    /// The edit of the stored project that such a draft comes to.
    pub(super) fn finish(self, draft: Draft<'_>) -> Edit {
        let edit = draft.finish();
        if self.sees_page() { self.board.to_stored(edit) } else { edit }
    }

    /// An edit of the stored project, as the client would read its outcome.
    pub(super) fn as_read(self, edit: &Edit) -> Cow<'_, Edit> {
        if self.sees_page() { self.board.to_shown(edit) } else { Cow::Borrowed(edit) }
    }

    /// Refuses `what` unless the client may see the page, or a part of it.
    pub fn check_page_read(self, what: &str) -> ToolResult<()> {
        let is_allowed = self.sees_page() || self.grant.is_fenced;
        is_allowed.then_some(()).ok_or_else(|| ToolError::denied(what, Permission::PageRead))
    }

    /// Whether it may know all that the board knows of the page.
    pub(super) fn sees_page(self) -> bool {
        self.scope.permissions.page_read
    }

    /// A capture would show a site the frames of other origins, and which links were visited.
    pub(super) fn may_see(self, asset: &Asset) -> bool {
        !(self.grant.client.is_page() && asset.shows_a_web_page())
    }

    /// Without "See the page" an object reads as if it had no anchor.
    pub(super) fn redact_anchor(self, read: &mut Cow<'_, Object>) {
        if read.anchor.is_some() {
            let lost = read.presence() == Presence::Lost;
            let changed = read.has_changed_element();
            let is_shown = self.sees_page() && read.element_anchor().is_some();
            let anchor = read.to_mut().anchor.take().filter(|_| is_shown);
            read.to_mut().anchor =
                anchor.map(|it| Anchor { lost, changed, hold: None, ..*it }.into());
        }
    }

    /// Turns the anchor that a client wrote into the one to store.
    pub(super) fn resolve_anchor(
        self,
        object: &mut Object,
        old: Option<&Object>,
        elements: &Elements,
    ) -> ToolResult<()> {
        let Some(written) = object.anchor.take() else {
            if let Some(old) = old.filter(|old| !self.sees_page() || old.element_anchor().is_none())
            {
                object.anchor.clone_from(&old.anchor);
            }
            return Ok(());
        };
        self.check_page_read("An anchor")?;
        // A client must not test its guesses against a selector that it cannot read.
        let kept = old.and_then(Object::element_anchor).filter(|_| self.sees_page());
        let target = AnchorTarget { selector: written.selector, quote: written.quote };
        let is_highlight = |it: &Object| matches!(it.geometry, Geometry::Highlight(_));
        let is_kept = |kept: &Anchor| {
            (&kept.selector, &kept.quote) == (&target.selector, &target.quote)
                && old.map(is_highlight) == Some(is_highlight(object))
                && (kept.quote.is_none() || is_highlight(object) || !object.geometry.awaits_words())
        };
        if let Some((old, kept)) = old.zip(kept.filter(|kept| is_kept(kept))) {
            // The element may have moved since the client read the object.
            if kept.quote.is_some() && is_highlight(old) {
                object.geometry.clone_from(&old.geometry);
            } else if let Some((then, now)) = written.frame.zip(kept.frame) {
                object.translate(now.rect().origin() - then.rect().origin());
            }
            object.anchor = Some(kept.clone().into());
            return Ok(());
        }
        let unsought =
            || ToolError::new(ErrorCode::InvalidInput, "Give the anchor a selector or a quote.");
        let element = elements.get(&target).ok_or_else(unsought)?.clone()?;
        element.tie(object, Target::of(object, self.fonts()).spot, self.fonts());
        let spot = Target::of(object, self.fonts()).spot;
        object.anchor = object.anchor.take().map(|it| self.board.stamped(*it, spot).into());
        // An anchor holds words from around its element, so an edit that changed nothing would tell a
        // fenced client that those are as they were. Following the element gives the box back.
        let stored = self.board.project.get(&object.id).and_then(|it| it.object.anchor.as_deref());
        if let Some(anchor) = object.anchor.as_deref_mut()
            && !self.sees_page()
            && stored == Some(anchor)
        {
            anchor.frame = None;
        }
        Ok(())
    }
}
