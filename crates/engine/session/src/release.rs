//! The board's side of the handshake by which it gives up a project.

use inkgate_protocol::CallId;
use inkgate_protocol::board::{FromBoard, IfUnsaved};

use crate::open::Open;
use crate::{Progress, Session};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Release {
    #[default]
    NotAsked,
    /// It answers once its saves have ended.
    Asked(CallId, IfUnsaved),
    /// It answers once the person has.
    Confirming(CallId),
    /// It takes no edits until the next project comes.
    Done,
}

impl Session {
    /// Whether closing the board now would lose any of the person's work.
    pub fn would_lose_work(&self) -> bool {
        let open = self.open.as_ref().filter(|_| self.release != Release::Done);
        self.is_rescuing() || open.is_some_and(|it| self.expected_edits > 0 || it.holds_only_copy())
    }

    /// The person has asked for an edit that takes a while to prepare. The board keeps its project
    /// until [`Session::end_expected_edit`].
    pub fn expect_edit(&mut self) {
        self.expected_edits += 1;
    }

    /// That edit has been made, or given up.
    pub fn end_expected_edit(&mut self) {
        self.expected_edits -= 1;
    }

    /// The person's answer to [`Status::must_confirm_leaving`](crate::Status::must_confirm_leaving).
    pub fn confirm_leaving(&mut self, leave: bool) {
        let Release::Confirming(id) = self.release else { return };
        if leave {
            self.release = Release::Asked(id, IfUnsaved::Discard);
        } else {
            self.import = None;
            self.stay(id);
        }
    }

    /// Answers the background's request, if it is time to.
    pub(crate) fn answer_release(&mut self) -> Option<Progress> {
        let Release::Asked(id, if_unsaved) = self.release else { return None };
        let open =
            self.open.as_ref().filter(|_| if_unsaved != IfUnsaved::Discard && !self.is_rescuing());
        if open.is_some() && self.expected_edits > 0 {
            return None;
        }
        if open.is_some_and(Open::is_saving) {
            return Some(Progress::Idle);
        }
        let is_at_risk = open.is_some_and(Open::holds_only_copy);
        match if_unsaved {
            IfUnsaved::Ask if is_at_risk => self.release = Release::Confirming(id),
            IfUnsaved::Stay if is_at_risk => self.stay(id),
            _ => {
                self.open.iter_mut().for_each(Open::stop_call);
                self.release = Release::Done;
                self.send(FromBoard::Released { load: self.load });
            }
        }
        Some(Progress::Worked)
    }

    fn stay(&mut self, release: CallId) {
        self.release = Release::NotAsked;
        self.send(FromBoard::Stayed { release });
    }
}
