//! A session on the real store, with grants and calls handed to it directly. For the rules of tools;
//! `system` joins the hub in too.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

use inkgate_access::{
    BoardGrant, CapturedAt, ClientId, GrantId, Permission, Permissions, ProjectId, Time,
};
use inkgate_anchor::PageReport;
use inkgate_board::Board;
use inkgate_document::{Draft, Id, Object, PageId, Project};
use inkgate_protocol::activity::{Operation, Proposed};
use inkgate_protocol::board::{
    Content, Coverage, FromBoard, NewProject, PageRequest, ProjectKind, SaveFailure, SaveHeader,
    SaveMode, Storage, ToBoard, Verdict,
};
use inkgate_protocol::{CallId, Frame};
use inkgate_render::{Fonts, Placeholders};
use inkgate_session::{Progress, Session};
use inkgate_store::{Job, JobResult, MemoryDatabase, Save};
use serde_json::{Value, json};

thread_local! {
    static FONTS: Rc<Fonts> = Rc::new(Fonts::bundled(Placeholders).unwrap());
}

fn unique() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

pub(crate) fn fonts() -> Rc<Fonts> {
    FONTS.with(Rc::clone)
}

pub(crate) fn session() -> Session {
    Session::new(None, fonts(), || format!("session-{}", unique()).into())
}

pub(crate) struct Rig {
    pub(crate) session: Session,
    pub(crate) store: MemoryDatabase,
    /// How the store answers saves. `None` stores them.
    pub(crate) failure: Option<SaveFailure>,
    /// Saves are stored, and their answers are lost.
    pub(crate) mute: bool,
    /// What the web page answers to any question.
    pub(crate) page: PageReport,
    /// What it was asked.
    pub(crate) questions: Vec<PageRequest>,
    kind: ProjectKind,
    storage: Storage,
    grants: BTreeMap<String, BoardGrant>,
    /// Numbers the grants, so that two boards with one history have the same ids.
    allows: u64,
    replies: BTreeMap<CallId, Value>,
    /// The proposal that the person is shown.
    pub(crate) proposal: Option<Proposed>,
    /// What the permission form is told.
    pub(crate) coverage: Coverage,
    /// What the activity list is told.
    pub(crate) undone: Vec<Operation>,
    /// By proposal, the call that waits for it.
    pub(crate) reviewing: BTreeMap<CallId, CallId>,
}

impl Rig {
    pub(crate) fn new() -> Self {
        Self::of(ProjectKind::Freeform, Storage::Stored)
    }

    pub(crate) fn of(kind: ProjectKind, storage: Storage) -> Self {
        let mut rig = Self {
            session: session(),
            store: MemoryDatabase::default(),
            failure: None,
            mute: false,
            page: PageReport::default(),
            questions: Vec::new(),
            kind,
            storage,
            grants: BTreeMap::new(),
            allows: 0,
            replies: BTreeMap::new(),
            proposal: None,
            coverage: Coverage::default(),
            undone: Vec::new(),
            reviewing: BTreeMap::new(),
        };
        rig.reload();
        rig
    }

    /// A board on which the client "ai" has these permissions.
    pub(crate) fn granting(permissions: &[&str]) -> Self {
        let mut rig = Self::new();
        rig.allow("ai", permissions);
        rig
    }

    /// Starts a new session on the stored journal, as reloading the tab does.
    pub(crate) fn reload(&mut self) {
        self.session = session();
        self.session.connected();
        let (sequence, journal) = self.read();
        self.load("project", sequence, journal);
        self.announce_grants();
    }

    fn read(&mut self) -> (u64, String) {
        match self.store.run(Job::Read(ProjectId("project".into()))).unwrap() {
            JobResult::Journal { sequence, lines, .. } => (sequence, lines),
            _ => (0, String::new()),
        }
    }

    pub(crate) fn journal(&mut self) -> String {
        self.read().1
    }

    /// Puts another journal in the store.
    pub(crate) fn set_journal(&mut self, text: &str) {
        let (project, name) = (ProjectId("project".into()), "Test".to_owned());
        let (sequence, mode) = (self.read().0 + 1, SaveMode::Replace);
        self.save(
            SaveHeader {
                project,
                sequence,
                call: None,
                mode,
                is_edit: true,
                is_parting: false,
                name,
                drawn_on: None,
                pages: Vec::new(),
            },
            text.into(),
        );
    }

    fn save(&mut self, header: SaveHeader, text: String) -> Option<SaveFailure> {
        let result = self.store.run(Job::Save(Box::new(Save {
            header,
            text,
            address: None,
            claims_address: false,
            at: Time(0),
        })));
        matches!(result, Ok(JobResult::Missing)).then_some(SaveFailure::Missing)
    }

    pub(crate) fn load(&mut self, project: &str, sequence: u64, body: String) {
        let (project, storage) = (ProjectId(project.into()), self.storage);
        let (name, blank) = ("Test".to_owned(), Content::New(NewProject::Blank(self.kind)));
        let content = if body.is_empty() { blank } else { Content::Stored };
        let message = ToBoard::Load { id: CallId(0), project, name, content, sequence, storage };
        self.deliver(Frame { message, body });
    }

    pub(crate) fn deliver(&mut self, frame: impl Into<Frame<ToBoard>>) {
        self.session.receive(frame.into());
        self.run();
    }

    /// Lets the session work until it waits.
    pub(crate) fn run(&mut self) {
        while self.step() != Progress::Idle {}
    }

    /// One step of the session, and the background's answers to it.
    pub(crate) fn step(&mut self) -> Progress {
        let progress = self.session.step();
        if let Some((call, question)) = self.session.take_question() {
            self.questions.push(question);
            self.session.hear_page(call, Ok(self.page.clone()));
        }
        let frames = self.session.take_outbox();
        let answered = !frames.is_empty();
        frames.into_iter().for_each(|frame| self.answer(frame));
        if answered && progress == Progress::Idle { Progress::Worked } else { progress }
    }

    fn answer(&mut self, Frame { message, body }: Frame<FromBoard>) {
        match message {
            FromBoard::Save(header) => {
                let (project, sequence) = (header.project.clone(), header.sequence);
                let failure = self.failure.clone().or_else(|| self.save(header, body));
                if !self.mute {
                    self.session.receive(ToBoard::Saved { project, sequence, failure }.into());
                }
            }
            FromBoard::Reviewing { call, proposal } => {
                self.reviewing.insert(proposal, call);
            }
            FromBoard::Proposal { proposal } => self.proposal = proposal,
            FromBoard::Coverage(coverage) => self.coverage = coverage,
            FromBoard::Undone { operations } => self.undone = operations,
            FromBoard::Reply { call, .. } => {
                self.replies.insert(call, serde_json::from_str(&body).unwrap());
            }
            _ => {}
        }
    }

    /// The person clicks Allow. A permission is a field's name, or `cells:all` or `cells:selected`.
    /// `pickedParts` is "See the page" inside a fence. "ai@2" is another process with the name "ai".
    pub(crate) fn allow(&mut self, client: &str, permissions: &[&str]) {
        let is_fenced = permissions.contains(&"pickedParts");
        let fields = permissions.iter().map(|permission| match permission.split_once(':') {
            Some((field, value)) => (field.to_owned(), json!(value)),
            None => ((*permission).to_owned(), json!(true)),
        });
        let permissions: Permissions = serde_json::from_value(fields.collect()).unwrap();
        self.allows += 1;
        let old = self.grants.get(client);
        let version = old.map_or(1, |old| old.version + 1);
        // The person keeps the earlier selection when they only take something away.
        let kept = old.filter(|old| {
            let is_added = |it| permissions.has(it) && !old.permissions.has(it);
            let keeps_cells = permissions.cells.is_none_or(|it| Some(it) == old.permissions.cells);
            permissions != old.permissions
                && keeps_cells
                && !Permission::with_checkboxes().any(is_added)
        });
        let anew = CapturedAt { objects: version, cells: version };
        let grant = BoardGrant {
            id: old.map_or(GrantId(format!("grant-{}", self.allows).into()), |old| old.id.clone()),
            version,
            captured_at: kept.map_or(anew, |old| old.captured_at),
            client: ClientId(client.into()),
            client_name: client.split('@').next().unwrap().to_owned(),
            permissions,
            is_fenced,
            shows_title: !is_fenced,
            expires_at: None,
        };
        self.grants.insert(client.to_owned(), grant);
        self.announce_grants();
    }

    /// The person answers the proposal that they are shown.
    pub(crate) fn decide(&mut self, accepted: bool) {
        let Proposed { id, client, .. } = self.proposal.clone().unwrap();
        let waiting = self.reviewing.remove(&id);
        let verdict = Verdict { proposal: id, accepted, unattended: waiting.is_none() };
        let (call, grant) = (waiting.unwrap_or(CallId(unique())), self.grants[&*client.0].clone());
        self.deliver(ToBoard::Decided { call, grant, verdict });
    }

    pub(crate) fn stop(&mut self, client: &str) {
        self.grants.remove(client);
        self.announce_grants();
    }

    /// A client's process ends, and `next` is allowed on the board after a reload.
    pub(crate) fn restart(&mut self, client: &str, next: &str, permissions: &[&str]) {
        self.stop(client);
        self.reload();
        self.allow(next, permissions);
    }

    fn announce_grants(&mut self) {
        self.deliver(ToBoard::Grants { grants: self.grants.values().cloned().collect() });
    }

    /// Hands the session a call, and does not run it yet.
    pub(crate) fn send(&mut self, client: &str, tool: &str, body: impl Display) -> CallId {
        let call = CallId(unique());
        let message = ToBoard::Call { call, grant: self.grants[client].clone(), tool: tool.into() };
        self.session.receive(Frame { message, body: body.to_string() });
        call
    }

    pub(crate) fn reply(&mut self, call: CallId) -> Option<Value> {
        self.run();
        self.replies.remove(&call)
    }

    pub(crate) fn call_as(&mut self, client: &str, tool: &str, input: impl Display) -> Value {
        let call = self.send(client, tool, input);
        self.reply(call).unwrap()
    }

    pub(crate) fn call(&mut self, tool: &str, input: impl Display) -> Value {
        self.call_as("ai", tool, input)
    }

    pub(crate) fn state(&mut self) -> Value {
        self.call("draw_get_state", "{}")
    }

    /// A batch of `operations` for the board as `client` reads it now.
    pub(crate) fn batch_as(&mut self, client: &str, operations: Value) -> Value {
        let state = self.call_as(client, "draw_get_state", json!({ "limit": 1 }));
        let mut batch = json!({
            "protocolVersion": 1,
            "documentId": state["documentId"],
            "sessionId": state["sessionId"],
            "requestId": format!("request-{}", unique()),
            "expectedRevision": state["revision"],
            "contextRevision": state["contextRevision"],
            "grantId": state["grant"]["id"],
        });
        batch["operations"] = operations;
        batch
    }

    pub(crate) fn batch(&mut self, operations: Value) -> Value {
        self.batch_as("ai", operations)
    }

    pub(crate) fn apply_as(&mut self, client: &str, operations: Value) -> Value {
        let batch = self.batch_as(client, operations);
        self.call_as(client, "draw_apply_batch", batch)
    }

    pub(crate) fn apply(&mut self, operations: Value) -> Value {
        self.apply_as("ai", operations)
    }

    /// The person works on the board.
    pub(crate) fn person<T>(&mut self, work: impl FnOnce(&mut Board) -> T) -> T {
        let result = work(self.session.board_mut().unwrap());
        self.run();
        result
    }

    /// The person makes one edit on the active page.
    pub(crate) fn edit(&mut self, change: impl FnOnce(&mut Draft<'_>, &PageId)) {
        self.person(|board| {
            let mut draft = board.draft();
            change(&mut draft, board.page().id());
            board.commit(draft.finish()).unwrap();
        });
    }

    /// The person draws these objects.
    pub(crate) fn draw(&mut self, objects: impl IntoIterator<Item = Value>) {
        let read = |json: Value| serde_json::from_value::<Object>(json).unwrap();
        self.edit(|draft, page| objects.into_iter().for_each(|it| draft.insert(page, read(it))));
    }

    pub(crate) fn select(&mut self, ids: &[&str]) {
        self.person(|board| board.select(ids.iter().map(Id::from)));
    }

    pub(crate) fn project(&self) -> &Project {
        self.session.board().unwrap().project()
    }

    pub(crate) fn object(&self, id: &str) -> &Object {
        &self.project().get(&id.into()).unwrap().object
    }

    /// An object as the person sees it.
    pub(crate) fn shown(&self, id: &str) -> &Object {
        &self.session.board().unwrap().view().get(&id.into()).unwrap().object
    }

    /// The ids on the first page, from the back to the front.
    pub(crate) fn stack(&self) -> Vec<&str> {
        self.project().first_page().objects().map(|object| object.id.as_str()).collect()
    }
}

/// A rectangle of 100 by 60.
pub(crate) fn rect(id: &str, x: i32, y: i32) -> Value {
    json!({ "id": id, "type": "rect", "geometry": { "x": x, "y": y, "width": 100, "height": 60 } })
}

pub(crate) fn arrow(id: &str, from: &str, to: &str) -> Value {
    let geometry = json!({ "from": { "id": from }, "to": { "id": to } });
    json!({ "id": id, "type": "connector", "geometry": geometry })
}

/// `object` with one more field.
pub(crate) fn with(mut object: Value, field: &str, value: impl Into<Value>) -> Value {
    object[field] = value.into();
    object
}

pub(crate) fn create(objects: impl IntoIterator<Item = Value>) -> Value {
    objects.into_iter().map(|object| json!({ "op": "create", "object": object })).collect()
}

/// The ids of the objects in a state.
pub(crate) fn ids(state: &Value) -> Vec<&str> {
    state["objects"].as_array().unwrap().iter().map(|it| it["id"].as_str().unwrap()).collect()
}

/// The code of a failed call, or "ok".
pub(crate) fn code(reply: &Value) -> &str {
    assert_eq!(reply["ok"], reply["error"].is_null(), "{reply}");
    reply["error"]["code"].as_str().unwrap_or("ok")
}

/// A zone of 400 by 400.
pub(crate) fn zone(id: &str, x: i32, y: i32) -> Value {
    let geometry = json!({ "x": x, "y": y, "width": 400, "height": 400, "zone": true });
    json!({ "id": id, "type": "rect", "geometry": geometry })
}

/// `object` in these groups, from the outermost.
pub(crate) fn grouped(object: Value, groups: &[&str]) -> Value {
    with(with(object, "groupId", groups[0]), "subgroups", &groups[1..])
}
