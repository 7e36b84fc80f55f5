//! Questions for the page, and pictures of it.

use base64::prelude::{BASE64_STANDARD, Engine};
use gloo_timers::callback::Timeout;
use gloo_timers::future::TimeoutFuture;
use inkgate_anchor::{PageQuestion, PageReport, ToSurface};
use inkgate_document::{Asset, stamp_as_capture};
use inkgate_interchange::read_picture;
use inkgate_protocol::{ErrorCode, ToolError, ToolResult};
use sycamore::prelude::document;
use wasm_bindgen_futures::spawn_local;

use super::surface::Surface;

/// A page that is busy, or shows an alert, must not hold up the calls behind this one.
const TIMEOUT_MS: u32 = 8_000;
/// Chromium takes two pictures a second at most.
const CAPTURE_PAUSE_MS: u32 = 550;

impl Surface {
    /// Takes a client's question to the page, if a call waits for that.
    pub(super) fn answer_call(self) {
        let Some((call, question)) = self.app.take_question() else { return };
        spawn_local(async move {
            let report = match question {
                PageQuestion::Capture => self.capture().await,
                question => self.ask(question).await,
            };
            self.app.answer_from_page(call, report);
        });
    }

    /// The question leaves at once, whenever the future is first polled.
    pub(super) fn ask(
        self,
        question: PageQuestion,
    ) -> impl Future<Output = ToolResult<PageReport>> {
        let requests = &self.shared.requests;
        let request = self.is_following.get_untracked().then(|| requests.add());
        if let Some((id, _)) = request {
            self.send(&ToSurface::Ask { id, question });
        }
        async move {
            let unavailable = |message| ToolError::new(ErrorCode::TabUnavailable, message);
            let (id, answer) =
                request.ok_or_else(|| unavailable("This board does not lie on a web page."))?;
            let _timeout = Timeout::new(TIMEOUT_MS, move || requests.cancel(id));
            let answer =
                answer.await.map_err(|_| unavailable("The page does not answer. Try again."))?;
            answer.ok_or_else(|| {
                ToolError::new(ErrorCode::InvalidInput, "/selector: this is no valid CSS selector.")
            })
        }
    }

    /// A picture of the window, with nothing of the board in it.
    pub(crate) async fn capture(self) -> ToolResult<PageReport> {
        let mut last_pause = self.shared.capture_lock.lock().await;
        if let Some(pause) = last_pause.take() {
            pause.await;
        }
        // The script hides the sheets too, but the page could have moved them out of its reach.
        self.show_marks(false);
        let report = self.capture_now().await;
        self.show_marks(true);
        self.send(&ToSurface::Reappear);
        *last_pause = Some(TimeoutFuture::new(CAPTURE_PAUSE_MS));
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
        let picture = read_capture(&self.app.capture().await?)?;
        Ok(PageReport { picture: Some(picture), ..report })
    }
}

fn read_capture(url: &str) -> Result<Asset, String> {
    let encoded = url.trim_start_matches("data:image/png;base64,");
    let mut png = BASE64_STANDARD.decode(encoded).map_err(|error| error.to_string())?;
    stamp_as_capture(&mut png);
    read_picture(&png).map_err(|error| error.to_string())
}
