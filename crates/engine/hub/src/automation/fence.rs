//! Deciding which elements a fence's parts are, and telling the page what to show of its grants.

use std::collections::{BTreeMap, BTreeSet};

use inkgate_access::{
    Absence, Fence, Grant, GrantId, MOST_PAGE_PARTS, PartKind, Permission, TabId,
};
use inkgate_anchor::{PartSighting, Whereabouts};
use inkgate_protocol::Frame;
use inkgate_protocol::automation::{FromAutomation, ScriptGrant, ToAutomation};
use inkgate_protocol::fence::{FenceStop, PageAccess, Picking};
use inkgate_protocol::popup::PartsView;
use inkgate_protocol::{CallId, ErrorCode, ToolError};

use super::fence_picking::{reported_popup, words_of};
use crate::grants::Grants;
use crate::link::Peer;
use crate::site::digest;
use crate::{Effect, Hub, PortId};

/// An address can hold a token and be of any length, so only so much of its digest is kept.
const ADDRESS_DIGITS: usize = 20;

/// What is known of the parts in a tab's present document.
#[derive(Default)]
pub(crate) struct FenceState {
    pub(crate) parts: PartsView,
    sent: Option<PageAccess>,
    /// The grants whose lost parts the person has been asked about. A client cannot have that repeated.
    asked: BTreeSet<GrantId>,
}

pub(super) fn script_grant(grant: &Grant) -> ScriptGrant {
    ScriptGrant {
        id: grant.id.0.to_string(),
        may_act: grant.choice.has(Permission::PageAct),
        fence: (&grant.choice.fence).into(),
    }
}

impl<'a> Grants<'a> {
    pub(super) fn seeing(self, tab: TabId) -> impl Iterator<Item = &'a Grant> {
        let grants = self.access.grants().iter();
        grants.filter(move |it| it.scope.tab == tab && it.choice.has(Permission::PageRead))
    }

    /// Those of a tab's grants, and of its form.
    pub(super) fn fences_in(self, tab: TabId) -> impl Iterator<Item = &'a Fence> {
        let draft = self.tabs.get(tab).and_then(|tab| tab.draft.as_ref()?.fence());
        self.seeing(tab).map(|grant| &grant.choice.fence).chain(draft)
    }

    /// Whether a grant is of no use until the person looks at its parts.
    pub(crate) fn has_lost_its_parts(self, grant: &Grant) -> bool {
        let tab = self.tabs.get(grant.scope.tab);
        tab.is_some_and(|tab| tab.fence.parts.loss(&grant.choice.fence).is_some())
    }

    fn page_access(self, id: TabId) -> Option<PageAccess> {
        let tab = self.tabs.get(id)?;
        let holder = |grant: &Grant| Some((self.access.label(&grant.client)?, script_grant(grant)));
        let picking = tab.draft.as_ref().and_then(|draft| {
            let (hides, who) =
                (draft.picking? == PartKind::Hidden, self.access.label(&draft.client)?);
            Some(Picking { who, hides, most: MOST_PAGE_PARTS })
        });
        Some(PageAccess {
            holders: self.seeing(id).filter_map(holder).collect(),
            has_board: tab.board.is_some(),
            draft: tab.draft.as_ref().and_then(|draft| draft.fence()).map(Into::into),
            picking,
        })
    }
}

impl Hub {
    pub(crate) fn publish_page_access(&mut self) {
        let linked =
            self.session.tabs.iter().filter_map(|(id, tab)| Some((*id, tab.script.port()?)));
        for (id, port) in linked.collect::<Vec<_>>() {
            let access = self.grants().page_access(id);
            let Some(tab) = self.session.tabs.get_mut(id).filter(|it| it.fence.sent != access)
            else {
                continue;
            };
            tab.fence.sent.clone_from(&access);
            let show = |access| Effect::Automation(port, ToAutomation::Show(access).into());
            self.outbox.extend(access.map(show));
        }
    }

    pub(crate) fn hear_automation(&mut self, port: PortId, frame: Frame<FromAutomation>) {
        let Some(&Peer::Automation(tab)) = self.peers.get(&port) else { return };
        match frame.message {
            FromAutomation::Answer { call, .. } | FromAutomation::Failed { call } => {
                return self.gate().hear_script(port, call, frame);
            }
            FromAutomation::Sighted { address } => {
                return self.identify_parts(tab, port, &address, &frame.body);
            }
            FromAutomation::Dialog { open } => return self.gate().note_dialog(tab, port, open),
            FromAutomation::Fenced { call, why } => self.end_at_fence(port, call, why, &frame.body),
            FromAutomation::Picked => self.finish_picking(tab, Some(&frame.body)),
            FromAutomation::Cancelled => self.finish_picking(tab, None),
            FromAutomation::Change { grant } => self.change_fence(tab, &GrantId(grant.into())),
            FromAutomation::Stop => {
                let grants: Vec<_> = self.grants().seeing(tab).map(|it| it.id.clone()).collect();
                grants.iter().for_each(|grant| self.stop(grant));
            }
        }
        self.outbox.reconcile_now();
    }

    fn identify_parts(&mut self, id: TabId, port: PortId, address: &str, sightings: &str) {
        let sightings: Vec<PartSighting> = serde_json::from_str(sightings).unwrap_or_default();
        let identify = |sighting: &PartSighting| {
            let mut parts = self.grants().fences_in(id).flat_map(Fence::parts);
            let Some(part) = parts.find(|part| part.id == sighting.part) else {
                return Whereabouts::Uncertain;
            };
            let [fingerprint, digest] = [&part.fingerprint, &part.digest]
                .map(|json| serde_json::from_str(json.as_ref()?).ok());
            sighting.whereabouts(fingerprint.as_ref(), digest.as_ref())
        };
        let decisions: Vec<_> = sightings.iter().map(identify).collect();
        let Some(tab) = self.session.tabs.get_mut(id) else { return };
        let (parts, address) = (&mut tab.fence.parts, &digest(address)[..ADDRESS_DIGITS]);
        let before = (parts.lost.clone(), parts.missing.clone());
        let earlier = parts.missing.take().filter(|it| it.address == address);
        let mut missing = earlier.map(|it| it.parts).unwrap_or_default();
        let (mut nodes, mut absent) = (BTreeMap::new(), Vec::new());
        for (PartSighting { part, candidates, .. }, decision) in sightings.iter().zip(decisions) {
            parts.lost.remove(&**part);
            missing.remove(&**part);
            match decision {
                Whereabouts::Node(node) => {
                    nodes.insert(part.clone(), node);
                    // It is at this address after all, so to lose it here is news again.
                    tab.absences.remove(part, address);
                    if let Some(found) = candidates.iter().find(|it| it.node == node) {
                        parts.words.entry(part.into()).or_insert_with(|| words_of(&found.element));
                    }
                }
                Whereabouts::Nowhere if tab.absences.has(part, address) => {
                    absent.push(part.clone());
                }
                Whereabouts::Nowhere | Whereabouts::Uncertain => {
                    parts.lost.insert(part.into());
                    missing.extend((decision == Whereabouts::Nowhere).then(|| part.into()));
                }
            }
        }
        parts.missing =
            (!missing.is_empty()).then(|| Absence { address: address.into(), parts: missing });
        if (&parts.lost, &parts.missing) != (&before.0, &before.1) {
            self.forget_mended_losses(id);
            self.outbox.reconcile_now();
        }
        self.outbox.push(Effect::Automation(port, ToAutomation::Found { nodes, absent }.into()));
    }

    /// The person has said that these hidden parts are not at an address.
    pub(crate) fn accept_absence(&mut self, id: TabId, absence: &Absence) {
        let Some(tab) = self.session.tabs.get_mut(id) else { return };
        tab.absences.add(absence);
        let parts = &mut tab.fence.parts;
        if let Some(missing) = parts.missing.as_mut().filter(|it| it.address == absence.address) {
            for part in missing.parts.extract_if(.., |part| absence.parts.contains(part)) {
                parts.lost.remove(&part);
            }
        }
    }

    /// A grant that is of use again can have the person asked about its next loss.
    pub(crate) fn forget_mended_losses(&mut self, id: TabId) {
        let lost = self.grants().seeing(id).filter(|it| self.grants().has_lost_its_parts(it));
        let lost: Vec<_> = lost.map(|grant| grant.id.clone()).collect();
        if let Some(tab) = self.session.tabs.get_mut(id) {
            tab.fence.asked.retain(|grant| lost.contains(grant));
        }
    }

    fn end_at_fence(&mut self, port: PortId, call: CallId, why: FenceStop, popup: &str) {
        let run = self.runs.get(call).filter(|it| it.awaits_answer_on(port));
        let Some((tab, grant)) = run.map(|run| (run.tab, run.grant.0.clone())) else { return };
        let (code, message) = match why {
            FenceStop::HiddenPartLost => (
                ErrorCode::PermissionDenied,
                "A part that the person hid cannot be found on this page, so nothing can be read or \
                 used here until they say that you may go on. Call request_access to wait for that.",
            ),
            FenceStop::PickedPartsLost => (
                ErrorCode::PermissionDenied,
                "None of the parts that the person picked is on the page now. Call request_access \
                 to have them pick again.",
            ),
            FenceStop::PartMoved => (
                ErrorCode::ContextChanged,
                "The page rearranged its parts during the call. Read it again.",
            ),
            FenceStop::PopupOutside => (
                ErrorCode::ReviewPending,
                "The last step opened a dialog or menu outside your parts, and the person is asked \
                 whether you may use it. Do not repeat the step. Read the page when they have answered.",
            ),
        };
        self.gate().interrupt_run(call, ToolError::new(code, message));
        let state = self.session.tabs.get_mut(tab).map(|tab| &mut tab.fence);
        match why {
            FenceStop::PartMoved => {}
            FenceStop::PopupOutside => self.ask_about_fence(tab, &grant, reported_popup(popup)),
            _ if state.is_some_and(|state| state.asked.insert(grant.clone())) => {
                self.ask_about_fence(tab, &grant, None);
            }
            _ => {}
        }
    }
}
