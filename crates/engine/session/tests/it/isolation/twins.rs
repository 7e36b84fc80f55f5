//! Two boards that are the same inside a grant, and the calls that go to both.

use inkgate_anchor::Tracker;
use inkgate_catalogue::Tool;
use inkgate_document::{Id, Page, PageId, Project};
use inkgate_protocol::board::{ProjectKind, Storage};
use serde_json::Value;

use super::Dice;
use super::scope::Scope;
use super::shared::ZONE;
use crate::rig::{Rig, code};

/// What no tool's schema leads to by itself.
pub(super) const CASES: [&str; 9] = [
    "earlier work is covered",
    "a diagram is updated",
    "a diagram is listed beside a secret one",
    "a diagram goes to a free place",
    "a batch without a revision applies",
    "a batch without a revision conflicts",
    "the board is renamed without cells",
    "a zone carries an object",
    "a deck is updated",
];

pub(super) struct Twins {
    pub(super) dice: Dice,
    /// Has next to nothing outside the grant.
    pub(super) plain: Rig,
    /// Has secrets, and gets more.
    pub(super) rich: Rig,
    pub(super) scope: Scope,
    /// What the client last read, which was the same on both.
    pub(super) state: Value,
    /// Follows the element that a mark is tied to in secret, under this key.
    pub(super) tracker: Option<(Tracker, u32)>,
    /// Whether the last undo step is the client's on both boards.
    pub(super) has_just_edited: bool,
    /// The ids of the client's edits, under all of its grants.
    pub(super) operations: Vec<Value>,
    /// The secrets that another process of the client's name has drawn.
    pub(super) namesake_drew: Vec<Id>,
    /// What has happened, for a failure to show.
    pub(super) story: Vec<String>,
}

impl Twins {
    pub(super) fn new(seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        let kind = dice.pick(&[ProjectKind::Freeform, ProjectKind::Slides]);
        let [plain, rich] = [(); 2].map(|()| Rig::of(kind, Storage::Stored));
        let (scope, story) = (Scope::draw(&mut dice), vec![format!("seed {seed}")]);
        let (state, tracker, has_just_edited, operations, namesake_drew) = Default::default();
        let mut twins = Self {
            dice,
            plain,
            rich,
            scope,
            state,
            tracker,
            has_just_edited,
            operations,
            namesake_drew,
            story,
        };
        twins.furnish();
        twins.allow_anew();
        twins.read_state();
        twins
    }

    pub(super) fn both<T>(&mut self, work: impl FnMut(&mut Rig) -> T) -> [T; 2] {
        [&mut self.plain, &mut self.rich].map(work)
    }

    /// Makes a call on both boards. `None` if they have parted ways at a stated exception.
    pub(super) fn call(&mut self, tool: Tool, input: &Value) -> Option<Value> {
        self.story.push(format!("{} {input}", tool.name()));
        let client = self.scope.client;
        let mut before = self.both(|rig| rig.project().clone());
        let calls = self.both(|rig| rig.send(client, tool.name(), addressed(input, rig)));
        let mut replies = [self.plain.reply(calls[0]), self.rich.reply(calls[1])];
        let waiting = replies.each_ref().map(Option::is_none);
        if waiting == [true; 2] {
            assert!(*self.rich.project() == before[1], "applied unasked: {}", self.story());
            self.work_goes_on();
            before = self.both(|rig| rig.project().clone());
        }
        let accepted = waiting != [true; 2] || !self.dice.one_in(4);
        for (index, rig) in [&mut self.plain, &mut self.rich].into_iter().enumerate() {
            if waiting[index] {
                rig.decide(accepted);
                replies[index] = rig.reply(calls[index]);
            }
        }
        let [plain, rich] = replies.map(|reply| without_session(reply.unwrap()));
        let may_edit = tool.edits() && code(&rich) == "ok" && (waiting[1] || !self.scope.asks);
        let breach = self.scope.breach(&before[1], self.rich.project(), may_edit.then_some(tool));
        assert!(breach.is_none(), "{breach:?}: {}\n{rich}", self.story());
        if waiting[0] != waiting[1] || plain != rich {
            let is_stated = self.is_kept_page(input, &rich, &before);
            assert!(is_stated, "{}\n{plain}\n{rich}", self.story());
            return None;
        }
        self.has_just_edited = *self.rich.project() != before[1];
        self.operations.extend(plain.get("operationId").filter(|id| id.is_string()).cloned());
        Some(plain)
    }

    /// Those of the [`CASES`] that a call was.
    pub(super) fn cases(
        &self,
        tool: Tool,
        input: &Value,
        reply: &Value,
    ) -> impl Iterator<Item = &'static str> + use<> {
        let is_short = tool == Tool::ApplyBatch && input["expectedRevision"].is_null();
        let (edited, has_corner) = (reply["operationId"].is_string(), !input["at"].is_null());
        let free = &self.state["freePlace"];
        let is_beyond = |axis| {
            free[axis].as_f64() > Some(0.0) && reply["bounds"][axis].as_f64() > free[axis].as_f64()
        };
        let happened = [
            self.scope.inherited && !self.scope.sees_objects(),
            tool == Tool::DrawDiagram && reply["updated"] == true,
            self.state["diagrams"][0]["mermaid"].is_string()
                && self
                    .rich
                    .project()
                    .objects()
                    .any(|it| it.object.id.as_str().starts_with("SECRET")),
            reply["updated"] == false && !has_corner && (is_beyond("x") || is_beyond("y")),
            is_short && edited,
            is_short && code(reply) == "revision_conflict",
            input["action"] == "rename" && edited && !self.scope.has("cells:all"),
            [ZONE, "shared-1"].iter().all(|id| {
                reply["changed"].as_array().is_some_and(|changed| changed.contains(&(*id).into()))
            }) && !input.to_string().contains("shared-1"),
            tool == Tool::DrawSlides && reply["updated"] == true && edited,
        ];
        CASES.into_iter().zip(happened).filter_map(|(case, happened)| happened.then_some(case))
    }

    pub(super) fn between_calls(&mut self) {
        match self.dice.below(30) {
            0 | 6 => self.allow_anew(),
            1 => {
                self.story.push("reload".to_owned());
                self.both(Rig::reload);
            }
            2..6 if self.has_just_edited => {
                self.story.push("the person undoes".to_owned());
                self.both(|rig| rig.person(|board| board.undo().unwrap()));
            }
            _ => self.work_goes_on(),
        }
        self.read_state();
    }

    fn work_goes_on(&mut self) {
        self.work_in_secret();
        if self.dice.one_in(4) {
            self.work_in_view();
        }
    }

    fn read_state(&mut self) {
        let client = self.scope.client;
        let read = |rig: &mut Rig| without_session(rig.call_as(client, "draw_get_state", "{}"));
        let [plain, rich] = self.both(read);
        assert!(plain == rich, "{}\n{plain}\n{rich}", self.story());
        self.state = plain;
    }

    /// The exception for pages: one that holds something beyond the grant is not deleted, whether
    /// by name, by undo or by the update of a deck. Nor is it copied without the permission for its objects.
    fn is_kept_page(&self, input: &Value, refusal: &Value, [plain, rich]: &[Project; 2]) -> bool {
        let holds_secret = |page: &Page, counts_hidden: bool| {
            let mut secrets = page.objects().filter(|it| plain.get(&it.id).is_none());
            secrets.any(|it| it.visible || counts_hidden)
                || (counts_hidden && page.settings().reference.is_some())
        };
        let active = self.rich.session.board().unwrap().page().id();
        let named = input["pageId"].as_str().map_or(active.clone(), PageId::from);
        let is_kept = match (input["action"].as_str(), code(refusal)) {
            (Some("delete_page"), "permission_denied" | "object_locked") => {
                plain.pages().len() > 1 && holds_secret(rich.page(&named).unwrap(), true)
            }
            (Some("duplicate_page"), "permission_denied") => {
                plain.is_slides() && holds_secret(rich.page(&named).unwrap(), false)
            }
            (_, "operation_not_undoable") => (rich.pages().iter())
                .any(|it| self.plain.project().page(it.id()).is_none() && holds_secret(it, true)),
            (_, "ok") => (refusal["kept"].as_array().into_iter().flatten())
                .map(|id| PageId::from(id.as_str().unwrap()))
                .filter(|id| self.plain.project().page(id).is_none())
                .any(|id| holds_secret(rich.page(&id).unwrap(), true)),
            _ => false,
        };
        is_kept && self.scope.has("cells:all")
    }

    fn story(&self) -> String {
        self.story.join("\n")
    }
}

/// A session's id is random, and so differs between any two boards.
fn without_session(mut reply: Value) -> Value {
    if let Some(id) = reply.get_mut("sessionId") {
        *id = "".into();
    }
    reply
}

fn addressed(input: &Value, rig: &Rig) -> Value {
    let mut input = input.clone();
    if let Some(id) = input.get_mut("sessionId") {
        *id = rig.session.board().unwrap().identity().session.as_str().into();
    }
    input
}
