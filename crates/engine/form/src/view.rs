//! What a form comes to for one client in one tab.

use inkgate_access::{CellAccess, Consent, Parts, Permission, Permissions, ToolChoice};
use inkgate_protocol::board::HeldSelection;
use inkgate_protocol::popup::{ClientKind, ClientView, Decision, GrantView, TabView};

/// A form without the boxes that it does not show, which are never granted.
pub struct FormView<'a> {
    pub(crate) tab: &'a TabView,
    pub(crate) client: &'a ClientView,
    pub(crate) grant: Option<&'a GrantView>,
    pub(crate) asked: &'a [Permission],
    pub(crate) consent: Consent,
    /// What is ticked to be remembered, also of a part that allows nothing yet.
    pub(crate) ticked_to_remember: Parts,
}

impl<'a> FormView<'a> {
    pub(crate) fn new(
        tab: &'a TabView,
        client: &'a ClientView,
        grant: Option<&'a GrantView>,
        asked: &'a [Permission],
        consent: Consent,
    ) -> Self {
        let mut view =
            Self { tab, client, grant, asked, ticked_to_remember: consent.remember, consent };
        view.consent = view.shown();
        view
    }

    /// What Allow sends, if there is anything to allow.
    pub fn decision(&self) -> Option<Decision> {
        let (tab, epoch, client) = (self.tab.id, self.tab.epoch, self.client.id.clone());
        let choice = &self.consent.choice;
        let lacks_parts = choice.fence.only_picked && choice.fence.picked.is_empty();
        let consent = (!choice.is_empty() && !lacks_parts).then(|| self.consent.clone())?;
        Some(Decision::Allow { tab, epoch, client, consent })
    }

    /// What the button for that says.
    pub fn allow_label(&self) -> &'static str {
        if self.consent.absence.is_some() { "Go on without it" } else { crate::wording::ALLOW }
    }

    fn shown(&self) -> Consent {
        let Consent { mut choice, mut new_selection, mut remember, .. } = self.consent.clone();
        for permission in Permission::with_checkboxes().filter(|it| !self.offers(*it)) {
            choice.permissions = choice.permissions.with(permission, false);
        }
        choice.fence = self.shown_fence(choice.permissions.page_read);
        choice.permissions.review &= self.tab.board;
        choice.tools = if self.offers(Permission::PageTools) {
            self.shown_tools()
        } else {
            ToolChoice::default()
        };
        // An empty selection is no offer to put in the place of one that the grant has.
        let selected = self.tab.coverage.selected;
        new_selection.objects =
            !self.held().edit_selected || (new_selection.objects && selected.objects > 0);
        new_selection.cells =
            !self.holds_rectangle() || (new_selection.cells && selected.cells.is_some());
        remember.board &= self.can_remember()
            && self.tab.is_stored
            && !choice.permissions.of_board().without_selections().is_empty();
        remember.page &= self.can_remember() && choice.permissions.has_page();
        remember.tools &= self.can_remember() && !choice.tools.is_empty();
        let absence = self.tab.parts.absence(&choice.fence);
        Consent { choice, new_selection, remember, absence }
    }

    fn shown_tools(&self) -> ToolChoice {
        let (mut tools, existing) =
            (self.consent.choice.tools.clone(), &self.client.existing.choice.tools);
        let is_here = |key: &String| self.tab.tools.iter().any(|tool| tool.key == *key);
        // A tool that has left the page has no row to say how it runs, so it stays as it was allowed.
        tools.allowed.retain(|key, access| {
            is_here(key) || existing.allowed.get(key).map(|earlier| *access = *earlier).is_some()
        });
        // Someone who only passes by the tools has not said no to them.
        let has_chosen = (&tools.allowed, tools.all) != (&existing.allowed, existing.all);
        if has_chosen || self.asked.contains(&Permission::PageTools) {
            for tool in &self.tab.tools {
                if tools.access(tool.id()).is_none() {
                    tools.set(&tool.key, None);
                }
            }
        }
        tools
    }

    /// Whether the form has this permission. A board in a tab of its own has no page to see, and a
    /// page needs no leave to call its own tools.
    pub fn offers(&self, permission: Permission) -> bool {
        let is_outside = self.client.kind != ClientKind::Page;
        match permission {
            Permission::PageTools => is_outside && self.tab.shared,
            _ if permission.is_of_page() => is_outside && self.tab.origin.is_some(),
            _ => self.tab.board,
        }
    }

    pub(crate) fn can_remember(&self) -> bool {
        self.client.kind != ClientKind::Page && !self.tab.is_private
    }

    pub(crate) fn held(&self) -> Permissions {
        self.grant.map(|grant| grant.choice.permissions).unwrap_or_default()
    }

    pub(crate) fn holds_rectangle(&self) -> bool {
        self.held().cells == Some(CellAccess::Selected)
    }

    /// `None` while the board has yet to tell.
    pub(crate) fn held_selection(&self) -> Option<&HeldSelection> {
        self.tab.coverage.held.get(&self.grant?.id)
    }

    /// The keys of the tools that the client was allowed on other pages of the site.
    pub(crate) fn absent_tools(&self) -> impl Iterator<Item = &'a String> + use<'a> {
        let (here, allowed) = (&self.tab.tools, &self.client.existing.choice.tools.allowed);
        allowed.keys().filter(move |key| here.iter().all(|tool| tool.key != **key))
    }
}
