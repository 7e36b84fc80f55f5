//! Questions for the page, and pictures of it.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use futures::channel::oneshot;
use futures::lock::Mutex;
use gloo_timers::callback::Timeout;
use gloo_timers::future::TimeoutFuture;
use inkgate_anchor::{PageQuestion, PageReport, ToSurface};
use inkgate_document::{Asset, stamp_as_capture};
use inkgate_interchange::read_picture;
use inkgate_protocol::{ErrorCode, ToolError, ToolResult};
use sycamore::prelude::document;
use wasm_bindgen_futures::spawn_local;

use super::Surface;

/// A page that is busy, or shows an alert, must not hold up the calls behind this one.
const PATIENCE_MS: u32 = 8_000;
/// Chromium takes two pictures a second at most.
const CAPTURE_PAUSE_MS: u32 = 550;

/// The questions that wait for an answer.
#[derive(Default)]
pub(super) struct Questions {
    asked: Cell<u32>,
    open: RefCell<BTreeMap<u32, oneshot::Sender<Option<PageReport>>>>,
    /// Held through a capture, so that the end of one cannot show the board to the next. It has
    /// the pause after the last.
    camera: Mutex<Option<TimeoutFuture>>,
}

impl Questions {
    pub(super) fn answer(&self, id: u32, report: Option<PageReport>) {
        self.open.borrow_mut().remove(&id).map(|asker| asker.send(report));
    }
}

impl Surface {
    /// Takes a client's question to the page, if a call waits for that.
    pub(super) fn answer_call(self) {
        let Some((call, question)) = self.studio.app().take_question() else { return };
        spawn_local(async move {
            let report = match question {
                PageQuestion::Capture => self.capture().await,
                question => self.ask(question).await,
            };
            self.studio.app().hear_page(call, report);
        });
    }

    /// The question leaves at once, whenever the future is first polled.
    pub(super) fn ask(
        self,
        question: PageQuestion,
    ) -> impl Future<Output = ToolResult<PageReport>> {
        let questions = &self.shared.questions;
        let id = questions.asked.replace(questions.asked.get() + 1);
        let (sender, answer) = oneshot::channel();
        let is_on_page = self.is_following.get_untracked();
        if is_on_page {
            questions.open.borrow_mut().insert(id, sender);
            self.send(&ToSurface::Ask { id, question });
        }
        async move {
            let unavailable = |message| ToolError::new(ErrorCode::TabUnavailable, message);
            if !is_on_page {
                return Err(unavailable("This board does not lie on a web page."));
            }
            let give_up = move || drop(questions.open.borrow_mut().remove(&id));
            let _patience = Timeout::new(PATIENCE_MS, give_up);
            let answer =
                answer.await.map_err(|_| unavailable("The page does not answer. Try again."))?;
            answer.ok_or_else(|| {
                ToolError::new(ErrorCode::InvalidInput, "/selector: this is no valid CSS selector.")
            })
        }
    }

    /// A picture of the window, with nothing of the board in it.
    pub(super) async fn capture(self) -> ToolResult<PageReport> {
        let mut camera = self.shared.questions.camera.lock().await;
        if let Some(pause) = camera.take() {
            pause.await;
        }
        // The script hides the sheets too, but the page could have moved them out of its reach.
        self.show_marks(false);
        let report = self.capture_now().await;
        self.show_marks(true);
        self.send(&ToSurface::Reappear);
        *camera = Some(TimeoutFuture::new(CAPTURE_PAUSE_MS));
        report.map_err(|why| {
            let message =
                format!("There is no picture of the page: {}.", why.trim_end_matches('.'));
            ToolError::new(ErrorCode::CaptureUnavailable, message)
        })
    }

    async fn capture_now(self) -> Result<PageReport, String> {
        const BEHIND: &str = "its tab is not in front";
        if document().hidden() {
            return Err(BEHIND.to_owned());
        }
        let report = self.ask(PageQuestion::Capture).await.map_err(|error| match error.code {
            ErrorCode::InvalidInput => BEHIND.to_owned(),
            _ => error.message,
        })?;
        let picture = read_capture(&self.studio.app().capture().await?)?;
        Ok(PageReport { picture: Some(picture), ..report })
    }
}

fn read_capture(url: &str) -> Result<Asset, String> {
    let encoded = url.trim_start_matches("data:image/png;base64,");
    let mut png = BASE64_STANDARD.decode(encoded).map_err(|error| error.to_string())?;
    stamp_as_capture(&mut png);
    read_picture(&png).map_err(|error| error.to_string())
}
