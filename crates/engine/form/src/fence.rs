//! The form's section about the fence.

use inkgate_access::{Fence, PagePart, PartKind, Permission};
use inkgate_protocol::popup::FromPopup;

use crate::{FormView, Group, PermissionForm, wording};

/// The radios, the lists of parts, and what the person should know about those.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FenceSection {
    /// The group of rows that it follows.
    pub group: Group,
    /// Which radio is chosen.
    pub only_picked: bool,
    /// The picked parts.
    pub picked: Vec<PartRow>,
    /// The hidden parts.
    pub hidden: Vec<PartRow>,
    /// Why the form needs attention, if it does.
    pub notice: Option<&'static str>,
}

/// A part, as the person reads it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PartRow {
    /// [`PagePart::id`].
    pub id: String,
    /// What sort of element it is.
    pub noun: String,
    /// The page's own words.
    pub words: String,
    /// "New" or "Not found".
    pub badge: Option<&'static str>,
}

impl FormView<'_> {
    /// It shows while "See the page" is ticked. A page that is yet to open has no parts to pick.
    pub fn fence(&self) -> Option<FenceSection> {
        let (choice, known) = (&self.consent.choice, &self.tab.parts);
        let fence = &choice.fence;
        if !choice.permissions.page_read || (self.tab.id.is_unopened() && fence.is_whole_page()) {
            return None;
        }
        let is_new = |part: &PagePart| self.is_new_popup(part);
        let row = |part: &PagePart| PartRow {
            id: part.id.to_string(),
            noun: part.noun.clone(),
            words: known.words.get(&part.id).unwrap_or(&part.words).clone(),
            badge: (known.lost.contains(&part.id).then_some("Not found"))
                .or(is_new(part).then_some("New")),
        };
        let notice = match known.loss(fence) {
            Some(PartKind::Hidden) if self.consent.absence.is_some() => Some(
                "A hidden part cannot be found, so the AI is paused. If you see it on this page, hide \
                 it again. If not, go on without it here. It stays hidden wherever it is found.",
            ),
            Some(PartKind::Hidden) => Some(
                "A hidden part cannot be found, but something on this page is like it, so the AI is \
                 paused. Remove it from the list, and hide it again if it is still there.",
            ),
            Some(PartKind::Picked) if fence.picked.is_empty() => Some("Pick at least one part."),
            Some(PartKind::Picked) => Some("None of the picked parts is on the page now."),
            None => fence.picked.iter().any(is_new).then_some(
                "The AI's last step opened something outside your parts. Allow adds it to them.",
            ),
        };
        Some(FenceSection {
            group: self.group_of(Permission::PageRead),
            only_picked: fence.only_picked,
            picked: fence.picked.iter().map(row).collect(),
            hidden: fence.hidden.iter().map(row).collect(),
            notice,
        })
    }

    /// What the form asks, if that is about a live grant's fence and nothing else.
    pub fn fence_question(&self) -> Option<&'static str> {
        let held = &self.grant.filter(|_| self.asked.iter().all(|it| self.held().has(*it)))?.choice;
        match self.tab.parts.loss(&held.fence) {
            Some(PartKind::Hidden) => Some("A hidden part cannot be found"),
            Some(PartKind::Picked) => Some("The picked parts cannot be found"),
            None => (self.consent.choice.fence.picked.iter().any(|it| self.is_new_popup(it)))
                .then_some("Let the AI use what it opened?"),
        }
    }

    fn is_new_popup(&self, part: &PagePart) -> bool {
        let is_held =
            self.grant.is_some_and(|it| it.choice.fence.parts().any(|it| it.id == part.id));
        self.tab.parts.opened.contains(&part.id) && !is_held
    }

    /// How many parts it has, if any, since their list may be scrolled out of view.
    pub fn part_count(&self) -> Option<String> {
        wording::fence(&self.consent.choice.fence).map(|words| format!("{words}."))
    }

    /// Parts that the form does not list are in no grant.
    pub(crate) fn shown_fence(&self, may_see: bool) -> Fence {
        let mut fence = if may_see { self.consent.choice.fence.clone() } else { Fence::default() };
        if !fence.only_picked {
            fence.picked.clear();
        }
        fence
    }
}

impl PermissionForm {
    /// Chooses one of the radios.
    pub fn limit_to_picked_parts(&mut self, on: bool) {
        self.consent.choice.fence.only_picked = on;
    }

    /// Takes a part off its list.
    pub fn remove_part(&mut self, id: &str) {
        for kind in [PartKind::Picked, PartKind::Hidden] {
            self.consent.choice.fence.list_mut(kind).retain(|part| part.id != id);
        }
    }

    /// What opens the picker. The background keeps all that is ticked until the form is back.
    pub fn start_picking(&self, kind: PartKind) -> Option<FromPopup> {
        Some(FromPopup::Pick { client: self.client.clone()?, consent: self.consent.clone(), kind })
    }
}
