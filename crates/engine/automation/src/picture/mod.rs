//! A picture of the window, or of one part of the page, with nothing in it that the client may not see.
//!
//! The script brings the part into view and says what to paint over. The browser captures the
//! window, and the capture is kept only if the script saw none of that move. A part that is taller
//! than the window takes several captures.

mod collage;
mod pixels;
#[cfg(test)]
mod tests;

use base64::prelude::{BASE64_STANDARD, Engine};
use inkgate_catalogue::draw::Preview;
use inkgate_document::{Area, stamp_as_capture};
use inkgate_protocol::{ToolError, ToolResult, success};
use serde::Deserialize;

pub use self::collage::{Collage, PictureLayout, Strip};
pub use self::pixels::Pixels;
use crate::answer::{Located, parse};
use crate::{Job, Next, Question};

/// Chromium takes two captures a second.
const MOST_STRIPS: usize = 8;
const MOST_DISCARDED: u32 = 2;

/// What only the browser can do for a picture. Each gives a PNG.
#[derive(Debug)]
pub enum PictureWork {
    /// Capture the window of the call's tab, if that is in front throughout.
    Capture,
    /// Paint this.
    Paint(Collage),
}

/// The answer to [`Question::FramePicture`].
#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Framing {
    /// The window can be captured.
    Ready(PictureLayout),
    /// The tab is not in front.
    Behind,
    /// The person has zoomed in with a pinch, so a capture would not be of the whole window.
    Pinched,
}

enum Stage {
    Framing,
    /// With the area that is wanted of the capture.
    Capturing(PictureLayout, Area),
    Checking(PictureLayout, Area, Vec<u8>),
    Ending,
    Painting((u32, u32)),
}

pub(crate) struct PictureJob {
    target: Option<String>,
    max_side: u32,
    stage: Stage,
    collage: Collage,
    /// What the collage has of the document.
    bounds: Area,
    /// How far down the part it reaches.
    reached: f64,
    discarded: u32,
}

impl PictureJob {
    pub(crate) fn new(target: Option<String>, max_side: u32) -> Self {
        let (collage, bounds, reached, discarded) = Default::default();
        Self { target, max_side, stage: Stage::Framing, collage, bounds, reached, discarded }
    }

    fn framed(&mut self, answer: &str) -> ToolResult<Next> {
        let layout = match parse::<Located<_>>(answer)?.found("target")? {
            Framing::Ready(layout) => layout,
            Framing::Behind => return Err(ToolError::no_picture("its tab is not in front")),
            Framing::Pinched => {
                return Err(ToolError::no_picture("the person has zoomed in with a pinch"));
            }
        };
        let (shown, is_first) = (layout.shown, self.collage.strips.is_empty());
        let y = if is_first { shown.y } else { layout.part.y + self.reached };
        let area = Area { y, height: shown.y + shown.height - y, ..shown };
        if area.width < 1.0 || area.height < 1.0 || y < shown.y - 1.0 {
            let unseen = || ToolError::no_picture("that part cannot be scrolled into the window");
            return if is_first { Err(unseen()) } else { Ok(self.end()) };
        }
        self.stage = Stage::Capturing(layout, area);
        Ok(Next::Picture(PictureWork::Capture))
    }

    fn keep(&mut self, png: Vec<u8>, layout: &PictureLayout, area: Area) -> ToolResult<Next> {
        let PictureLayout { part, origin, .. } = *layout;
        if self.collage.strips.is_empty() {
            let (x, y) = (origin.0 + area.x - part.x, origin.1 + area.y - part.y);
            self.bounds = Area { x, y, width: area.width, height: 0.0 };
        }
        let misfit =
            || ToolError::no_picture("the browser's picture does not have the window's shape");
        self.collage.add(png, layout, area).ok_or_else(misfit)?;
        self.bounds.height += area.height;
        self.reached = area.y + area.height - part.y;
        let is_whole = self.reached > part.height - 1.0;
        let is_full = self.collage.strips.len() == MOST_STRIPS;
        Ok(if is_whole || is_full { self.end() } else { self.start() })
    }

    fn discard(&mut self) -> ToolResult<Next> {
        self.discarded += 1;
        if self.discarded > MOST_DISCARDED {
            return Err(ToolError::no_picture(
                "the page kept moving. Try again when it is at rest",
            ));
        }
        Ok(self.start())
    }

    fn end(&mut self) -> Next {
        self.stage = Stage::Ending;
        Next::Ask(Question::EndPicture)
    }

    fn paint(&mut self) -> Next {
        self.collage.fit(self.max_side);
        self.stage = Stage::Painting(self.collage.scaled);
        Next::Picture(PictureWork::Paint(std::mem::take(&mut self.collage)))
    }
}

impl Job for PictureJob {
    fn start(&mut self) -> Next {
        self.stage = Stage::Framing;
        Next::Ask(Question::FramePicture { target: self.target.clone(), from: self.reached })
    }

    fn answered(&mut self, answer: &str) -> Next {
        let next = match std::mem::replace(&mut self.stage, Stage::Framing) {
            Stage::Checking(layout, area, png) if answer == "true" => self.keep(png, &layout, area),
            Stage::Checking(..) => self.discard(),
            Stage::Ending => Ok(self.paint()),
            _ => self.framed(answer),
        };
        next.unwrap_or_else(|error| Next::Reply(Err(error)))
    }

    fn pictured(&mut self, png: Result<Vec<u8>, String>) -> Next {
        match (std::mem::replace(&mut self.stage, Stage::Framing), png) {
            (Stage::Capturing(layout, area), Ok(png)) => {
                self.stage = Stage::Checking(layout, area, png);
                Next::Ask(Question::CheckPicture)
            }
            (Stage::Painting(size), Ok(mut png)) => {
                stamp_as_capture(&mut png);
                let url = format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png));
                Next::Reply(Ok(success(&Preview::new(size, self.bounds, url))))
            }
            (_, png) => Next::Reply(Err(ToolError::no_picture(&png.err().unwrap_or_default()))),
        }
    }

    fn document_left(&mut self) -> Next {
        Next::Reply(Err(ToolError::no_picture("the tab was loading another page. Try again")))
    }

    fn interrupted(&self, cause: ToolError) -> ToolError {
        cause
    }
}
