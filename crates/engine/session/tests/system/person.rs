//! What the person and a client do, and what a test can then see.

use std::collections::BTreeSet;

use inkgate_access::{Choice, Permissions, ProjectId, TabId};
use inkgate_board::{Board, Replayed, rename_line, replay};
use inkgate_document::{Asset, ImageFormat, Project};
use inkgate_hub::{Event, PortId};
use inkgate_protocol::board::{FromBoard, ProjectKind, ProjectSummary, Question};
use inkgate_protocol::client::{FromClient, FromHost, LinkId};
use inkgate_protocol::popup::{Decision, FromPopup};
use inkgate_protocol::{CallId, Frame};
use inkgate_session::{Session, Status};
use inkgate_store::{Job, JobResult};
use serde_json::{Value, json};

use crate::system::{OWN, System, location};

pub(crate) const PAGE: &str = "https://a.test/page";

pub(crate) fn from_client(message: FromClient, body: String) -> Event {
    Event::Host(Frame { message: FromHost::Message(LinkId(1), message), body })
}

pub(crate) fn client_hello() -> Event {
    let (secret, name) = ("secret".to_owned(), "AI".to_owned());
    from_client(FromClient::Hello { secret, name, launcher: None, folder: None }, String::new())
}

pub(crate) fn rect(id: &str) -> Value {
    json!({ "id": id, "type": "rect", "geometry": { "x": 0, "y": 0, "width": 90, "height": 60 } })
}

pub(crate) fn ids(project: &Project) -> Vec<String> {
    project.pages().iter().flat_map(|page| page.objects()).map(|it| it.id.to_string()).collect()
}

impl System {
    pub(crate) fn open_page(&mut self, address: &str) -> TabId {
        self.open_in(address, false)
    }

    pub(crate) fn open_in(&mut self, address: &str, is_private: bool) -> TabId {
        let tab = self.add_tab(address, is_private);
        self.draw_on_page(tab);
        tab
    }

    pub(crate) fn draw_on_page(&mut self, tab: TabId) {
        let popup = self.toolbar(tab);
        self.popup_says(popup, FromPopup::DrawOnPage);
    }

    pub(crate) fn open_own_tab(&mut self) -> TabId {
        let tab = self.add_tab(&format!("{OWN}/board.html"), false);
        self.connect_page(tab);
        self.run();
        tab
    }

    pub(crate) fn toolbar(&mut self, tab: TabId) -> PortId {
        let port = self.connect("popup", None, location(&format!("{OWN}/popup.html")));
        self.events
            .push_back(Event::Popup(port, FromPopup::Hello { ticket: None, tab: Some(tab) }));
        self.wait(1);
        port
    }

    pub(crate) fn popup_says(&mut self, port: PortId, message: FromPopup) {
        self.events.extend([Event::Popup(port, message), Event::Closed(port)]);
        self.run();
    }

    /// Lets the one client create objects on a tab's board.
    pub(crate) fn allow(&mut self, tab: TabId, review: bool) {
        self.start_allowing(tab, Permissions { create: true, review, ..Permissions::default() });
        self.run();
    }

    /// The person clicks Allow, and the hub has yet to hear of it.
    pub(crate) fn start_allowing(&mut self, tab: TabId, permissions: Permissions) {
        if !std::mem::replace(&mut self.has_client, true) {
            self.events.push_back(client_hello());
        }
        let popup = self.toolbar(tab);
        let overview = self.overview.take().unwrap();
        let client = overview.clients.into_iter().find(|it| it.name == "AI").unwrap().id;
        let (choice, epoch) =
            (Choice { permissions, ..Choice::default() }, overview.tab.unwrap().epoch);
        let allow =
            FromPopup::Decide(Decision::Allow { tab, epoch, client, consent: choice.into() });
        self.events.extend([Event::Popup(popup, allow), Event::Closed(popup)]);
    }

    pub(crate) fn accept_proposal(&mut self, tab: TabId) {
        let (call, popup) = (self.status(tab).proposal.unwrap(), self.toolbar(tab));
        self.popup_says(popup, FromPopup::Decide(Decision::Approve { call, yes: true }));
    }

    pub(crate) fn stop_all(&mut self, tab: TabId) {
        let popup = self.toolbar(tab);
        self.popup_says(popup, FromPopup::StopAll);
    }

    pub(crate) fn call(&mut self, tool: &str, arguments: &Value) -> CallId {
        let call = CallId(self.number().into());
        let message = FromClient::Call { call, tool: tool.to_owned(), conversation: None };
        self.events.push_back(from_client(message, arguments.to_string()));
        call
    }

    /// The client reads the state, and writes a batch that creates one object.
    pub(crate) fn batch(&mut self, id: &str) -> Value {
        let call = self.call("draw_get_state", &json!({}));
        self.run();
        let state = self.replies.remove(&call).unwrap_or_default();
        json!({
            "protocolVersion": 1,
            "documentId": state["documentId"],
            "sessionId": state["sessionId"],
            "requestId": id,
            "expectedRevision": state["revision"],
            "contextRevision": state["contextRevision"],
            "grantId": state["grant"]["id"],
            "operations": [{ "op": "create", "object": rect(id) }],
        })
    }

    /// The ids of the objects that the client can read.
    pub(crate) fn granted(&mut self) -> Vec<String> {
        let call = self.call("draw_get_state", &json!({}));
        self.run();
        let objects = self.replies[&call]["objects"].as_array().unwrap();
        objects.iter().map(|object| object["id"].as_str().unwrap().to_owned()).collect()
    }

    pub(crate) fn select(&mut self, tab: TabId, id: &str) {
        self.in_session(tab, |session| session.board_mut().unwrap().select([id.into()]));
    }

    pub(crate) fn delete_and_clear_history(&mut self, tab: TabId, id: &str) {
        self.in_session(tab, |session| {
            let board = session.board_mut().unwrap();
            let mut draft = board.draft();
            draft.remove(&id.into());
            board.commit(draft.finish()).unwrap();
            board.clear_history();
        });
    }

    /// Does something on a tab's board. Its frames are posted, and not yet delivered.
    pub(crate) fn in_session<T>(&mut self, tab: TabId, work: impl FnOnce(&mut Session) -> T) -> T {
        let board = self.board(tab);
        let result = work(&mut board.session);
        board.run();
        result
    }

    /// Says whether the board took the edit.
    pub(crate) fn edit(&mut self, tab: TabId, work: impl FnOnce(&mut Board) -> bool) -> bool {
        self.in_session(tab, |session| session.board_mut().is_some_and(work))
    }

    pub(crate) fn draw(&mut self, tab: TabId, id: &str) -> bool {
        self.edit(tab, |board| {
            let mut draft = board.draft();
            draft.insert(board.page().id(), serde_json::from_value(rect(id)).unwrap());
            board.commit(draft.finish()).is_ok()
        })
    }

    pub(crate) fn add_picture(&mut self, tab: TabId, id: &str, bytes: usize) -> bool {
        self.edit(tab, |board| {
            let data = id.bytes().cycle().take(bytes).collect();
            let mut draft = board.draft();
            let asset =
                draft.add_asset(Asset { format: ImageFormat::Png, width: 1, height: 1, data });
            let mut image = rect(id);
            (image["type"], image["geometry"]["asset"]) = ("image".into(), asset.as_str().into());
            draft.insert(board.page().id(), serde_json::from_value(image).unwrap());
            board.commit(draft.finish()).is_ok()
        })
    }

    pub(crate) fn route(&mut self, tab: TabId, route: &str) {
        route.clone_into(&mut self.tab(tab).location.route);
        self.announce_route(tab);
    }

    pub(crate) fn send(&mut self, tab: TabId, frame: impl Into<Frame<FromBoard>>) {
        let board = self.board(tab);
        board.outgoing.push_back(Event::Board(board.port, frame.into()));
    }

    pub(crate) fn new_project(&mut self, tab: TabId) {
        self.in_session(tab, |session| session.new_project(ProjectKind::Freeform));
    }

    pub(crate) fn open_project(&mut self, tab: TabId, project: ProjectId, take_over: bool) {
        self.in_session(tab, |session| session.open_stored(project, take_over));
    }

    pub(crate) fn send_question(&mut self, tab: TabId, question: Question) {
        let body = match &question {
            Question::Rename(_, name) => rename_line(name),
            _ => String::new(),
        };
        self.send(tab, Frame { message: FromBoard::Ask { id: CallId(1), question }, body });
    }

    pub(crate) fn ask(&mut self, tab: TabId, question: Question) -> Result<String, String> {
        self.send_question(tab, question);
        self.run();
        self.board(tab).answer.take().unwrap()
    }

    pub(crate) fn list(&mut self, tab: TabId) -> Vec<ProjectSummary> {
        serde_json::from_str(&self.ask(tab, Question::List).unwrap()).unwrap()
    }

    pub(crate) fn status(&mut self, tab: TabId) -> Status {
        self.board(tab).session.status()
    }

    pub(crate) fn project(&mut self, tab: TabId) -> &Project {
        self.board(tab).session.board().unwrap().project()
    }

    pub(crate) fn project_id(&mut self, tab: TabId) -> ProjectId {
        self.board(tab).session.board().unwrap().identity().project.clone()
    }

    /// The objects on a tab's board, once all has happened that can.
    pub(crate) fn shown(&mut self, tab: TabId) -> Vec<String> {
        self.run();
        ids(self.project(tab))
    }

    pub(crate) fn journal(&mut self, project: &ProjectId) -> String {
        match self.database.run(Job::Read(project.clone())).unwrap() {
            JobResult::Journal { lines, .. } => lines,
            _ => String::new(),
        }
    }

    pub(crate) fn stored(&mut self, project: &ProjectId) -> Replayed {
        replay(&self.journal(project), &self.database.records[project].name).unwrap()
    }

    /// The objects of every stored project.
    pub(crate) fn all_stored(&mut self) -> BTreeSet<String> {
        let projects: Vec<_> = self.database.records.keys().cloned().collect();
        projects.iter().flat_map(|project| ids(&self.stored(project).project)).collect()
    }
}
