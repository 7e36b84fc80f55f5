//! Questions for the page, and pictures of it.

use base64::prelude::{BASE64_STANDARD, Engine};
use gloo_timers::callback::Timeout;
use gloo_timers::future::TimeoutFuture;
use inkgate_anchor::{PageQuestion, PageReport, ToSurface};
use inkgate_document::{Area, Asset, stamp_as_capture};
use inkgate_interchange::read_picture;
use inkgate_protocol::board::PageRequest;
use inkgate_protocol::{CallId, ErrorCode, ToolError, ToolResult};
use serde::Deserialize;
use sycamore::prelude::document;
use wasm_bindgen_futures::spawn_local;

use super::surface::Surface;

/// A page that is busy, or shows an alert, must not hold up the board.
pub(super) const TIMEOUT_MS: u32 = 8_000;
/// Chromium takes two pictures a second at most.
pub(super) const CAPTURE_PAUSE_MS: u32 = 550;

const OFF_THE_PAGE: &str = "This board does not lie on a web page.";

/// What the background answers a [`PageRequest`] with.
#[derive(Deserialize)]
#[serde(untagged, rename_all_fields = "camelCase")]
enum PageAnswer {
    Failure { error: ToolError },
    Picture { bounds: Area, data_url: String },
    Report(PageReport),
}

impl Surface {
    /// Takes a client's question to the page, if a call waits for that.
    pub(super) fn answer_call(self) {
        let Some((call, request)) = self.app.take_question() else { return };
        spawn_local(async move {
            self.app.answer_from_page(call, self.ask_for_call(call, request).await);
        });
    }

    /// It goes by way of the background, whose scripts know the call's grant.
    async fn ask_for_call(self, call: CallId, request: PageRequest) -> ToolResult<PageReport> {
        let is_picture = matches!(request, PageRequest::Picture { .. });
        let fail = |why: String| match is_picture {
            true => ToolError::no_picture(&why),
            false => ToolError::new(ErrorCode::TabUnavailable, why),
        };
        if !self.is_following.get_untracked() {
            return Err(fail(OFF_THE_PAGE.to_owned()));
        }
        let answer = self.app.ask_page(call, request).await.map_err(fail)?;
        match serde_json::from_str(&answer).map_err(|error| fail(error.to_string()))? {
            PageAnswer::Failure { error } => Err(error),
            PageAnswer::Report(report) => Ok(report),
            PageAnswer::Picture { bounds, data_url } => {
                let picture = Some(read_capture(&data_url).map_err(fail)?);
                Ok(PageReport { view: bounds, groups: Vec::new(), picture })
            }
        }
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
            let (id, answer) = request.ok_or_else(|| unavailable(OFF_THE_PAGE))?;
            let _timeout = Timeout::new(TIMEOUT_MS, move || requests.cancel(id));
            let answer =
                answer.await.map_err(|_| unavailable("The page does not answer. Try again."))?;
            answer.ok_or_else(|| {
                ToolError::new(ErrorCode::InvalidInput, "The page has no answer to that.")
            })
        }
    }

    /// The person's picture of the window, with nothing of the board in it.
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
        report.map_err(|why| ToolError::no_picture(&why))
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

pub(super) fn read_capture(url: &str) -> Result<Asset, String> {
    let encoded = url.trim_start_matches("data:image/png;base64,");
    let mut png = BASE64_STANDARD.decode(encoded).map_err(|error| error.to_string())?;
    stamp_as_capture(&mut png);
    read_picture(&png).map_err(|error| error.to_string())
}
