//! The form's state, and how it follows the background.

use inkgate_access::{ClientId, Consent, Parts};
use inkgate_protocol::popup::{AccessPrompt, ClientKind, ClientView, GrantView, Overview};

use crate::FormView;

/// The form as the person has it now.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PermissionForm {
    /// The chosen client.
    pub client: Option<ClientId>,
    /// What is ticked, also where the form no longer has the box.
    pub(crate) consent: Consent,
}

impl PermissionForm {
    /// The form as the popup opens: on the request, or else on the likeliest client.
    pub fn opening(overview: &Overview) -> Self {
        if let Some(AccessPrompt { client, consent, .. }) = overview.request() {
            return Self { client: Some(client.clone()), consent: consent.clone() };
        }
        // "This page" comes last, since granting it by oversight would open the board to the site.
        let likeliest = overview.clients.iter().min_by_key(|client| {
            (overview.grant_here(&client.id).is_none(), client.kind == ClientKind::Page)
        });
        likeliest.map(Self::about).unwrap_or_default()
    }

    /// The form for one client: what it holds or is always allowed in this tab, or else nothing.
    pub fn about(client: &ClientView) -> Self {
        Self { client: Some(client.id.clone()), consent: client.existing.clone() }
    }

    /// As [`PermissionForm::about`], and ticked for the notes that wait to be sent, if any do.
    pub fn choosing(client: &ClientView, overview: &Overview) -> Self {
        let mut form = Self::about(client);
        form.consent.choice.permissions.notes |= overview.offer.is_some();
        form
    }

    /// The form that takes this one's place when the overview changes, if it is out of date.
    pub fn replacement(&self, before: &Overview, after: &Overview) -> Option<Self> {
        let existing = |overview| self.client(overview).map(|client| &client.existing);
        match self.client(after) {
            Some(client) if after.asks_the_same_as(before) => {
                let is_stale = after.prompt.is_none() && existing(before) != existing(after);
                is_stale.then(|| Self::about(client))
            }
            _ => Some(self.carried_over(before, after).unwrap_or_else(|| Self::opening(after))),
        }
    }

    /// What the person has changed in a request's form stays when the page gets a new tool, or they
    /// choose another project.
    fn carried_over(&self, before: &Overview, after: &Overview) -> Option<Self> {
        let (old, new) = (before.request()?, after.request()?);
        if (&old.client, &old.asked) != (&new.client, &new.asked) || self.consent == old.consent {
            return None;
        }
        let mut form = self.clone();
        let (tools, offered) = (&mut form.consent.choice.tools, &new.consent.choice.tools);
        for tool in &after.tab.as_ref()?.tools {
            if tools.is_undecided(tool.id()) && !offered.is_undecided(tool.id()) {
                tools.set(&tool.key, offered.access(tool.id()));
            }
        }
        Some(form)
    }

    /// The chosen client, while it is connected.
    pub fn client<'a>(&self, overview: &'a Overview) -> Option<&'a ClientView> {
        overview.clients.iter().find(|client| Some(&client.id) == self.client.as_ref())
    }

    /// The chosen client's live grant in this tab.
    pub fn grant<'a>(&self, overview: &'a Overview) -> Option<&'a GrantView> {
        overview.grant_here(self.client.as_ref()?)
    }

    /// The form as it shows, if it has a tab and a client.
    pub fn view<'a>(&self, overview: &'a Overview) -> Option<FormView<'a>> {
        let (tab, client) = (overview.tab.as_ref()?, self.client(overview)?);
        let asked = overview.request().map_or(&[][..], |request| &request.asked);
        Some(FormView::new(tab, client, self.grant(overview), asked, self.consent.clone()))
    }

    /// The form as the person last allowed it, for a client that has come back. It is not offered
    /// where something is always allowed, since one click would change that unseen.
    pub fn as_last_time<'a>(&self, overview: &'a Overview) -> Option<FormView<'a>> {
        let (tab, client) = (overview.tab.as_ref()?, self.client(overview)?);
        let view = FormView::new(tab, client, None, &[], client.last_choice.clone()?.into());
        let has_nothing =
            self.grant(overview).is_none() && client.existing.remember == Parts::default();
        (has_nothing && view.decision().is_some()).then_some(view)
    }
}
