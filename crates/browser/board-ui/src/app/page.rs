//! What the session and the background have to do with the web page under the board.

use inkgate_anchor::PageReport;
use inkgate_protocol::board::{FromBoard, PageRequest};
use inkgate_protocol::notes::PageDialog;
use inkgate_protocol::{CallId, Frame, ToolResult};

use super::{Answer, App};

impl App {
    /// What a client's call wants to know of the page, once.
    pub(crate) fn take_question(&self) -> Option<(CallId, PageRequest)> {
        self.shared.session.borrow_mut().take_question()
    }

    /// Lets that call go on.
    pub(crate) fn answer_from_page(&self, call: CallId, report: ToolResult<PageReport>) {
        self.shared.session.borrow_mut().hear_page(call, report);
        self.pump();
    }

    /// Has the background put a call's request to the page.
    pub(crate) async fn ask_page(&self, call: CallId, request: PageRequest) -> Answer {
        self.request(|id| FromBoard::AskPage { id, call, request }.into()).await
    }

    /// A picture of the tab as it is, as a `data:` URL.
    pub(crate) async fn capture(&self) -> Answer {
        self.request(|id| FromBoard::Capture { id }.into()).await
    }

    /// The same, cropped and masked as the page's script has laid it out.
    pub(crate) async fn capture_part(&self, layout: String) -> Answer {
        self.request(|id| Frame { message: FromBoard::CapturePart { id }, body: layout }).await
    }

    /// Resolves once the page's own world is ready to trace one element to its source.
    pub(crate) async fn inject_tracer(&self) -> Answer {
        self.request(|id| FromBoard::InjectTracer { id }.into()).await
    }

    /// Keeps the marks out of the way of these. Not from inside [`App::update`].
    pub(crate) fn make_way_for(&self, dialogs: Vec<PageDialog>) {
        self.with_session(|session| session.make_way_for(dialogs));
    }

    /// Has the board come back in this mode after a reload.
    pub(crate) fn remember_browsing(&self, on: bool) {
        self.shared.link.send(FromBoard::Browsing { on });
    }
}
