//! `getPreview`: a picture of what the grant shows.

use std::fmt::Display;

use inkgate_anchor::PageReport;
use inkgate_board::{Extents, MarkedElements, Subject};
use inkgate_catalogue::draw::{GetPreview, Preview, View};
use inkgate_document::Area;
use inkgate_protocol::board::PageRequest;
use inkgate_protocol::{ErrorCode, ToolError, ToolResult};
use inkgate_render::{Fonts, Frame, Painting, PictureOptions};

use crate::page::with_marked_elements;
use crate::run::BoardTool;
use crate::{Context, ToolState};

/// Around framed objects, in the page's pixels.
const MARGIN: f64 = 16.0;

impl BoardTool for GetPreview {
    fn run(self, context @ Context { board, .. }: Context<'_>) -> ToolResult<ToolState> {
        let side = self.side()?;
        let page = board.page(self.page_id.as_ref())?;
        let subject = match self.view {
            View::Page => {
                return ToolState::ask(
                    context,
                    "The page view",
                    PageRequest::Picture { target: self.target, max_side: side },
                    move |context, report| over_page(context, report?, side),
                );
            }
            _ if self.target.is_some() => {
                return Err(ToolError::invalid("target", "only the view \"page\" takes one"));
            }
            View::Selection => Subject::Editable,
            View::Canvas => Subject::Canvas,
        };
        let nodes = board.marked_nodes(page.objects().filter(|it| it.is_marker()));
        with_marked_elements(context, nodes, move |context, inside| {
            of_board(&self, subject, context, inside)
        })
    }
}

fn of_board(
    input: &GetPreview,
    subject: Subject,
    Context { board, fonts, .. }: Context<'_>,
    inside: &MarkedElements,
) -> ToolResult<ToolState> {
    let (page, side) = (board.page(input.page_id.as_ref())?, input.side()?);
    let canvas = page.canvas().frame();
    let frame = |Extents { objects, all }| match (input.view, objects, all) {
        (View::Selection, Some(framed), _) | (View::Selection, None, Some(framed)) => {
            framed.padded(MARGIN)
        }
        (View::Canvas, _, Some(all)) if !canvas.contains_rect(all.rect()) => {
            Frame::from(canvas.union(all.padded(MARGIN).rect()))
        }
        _ => canvas.into(),
    };
    // A small drawing is enlarged to the size that was asked for, as a vector picture can be.
    let options = PictureOptions { max_scale: f64::INFINITY, ..PictureOptions::within(side) };
    let (painting, frame) =
        page.paint(subject, input.include_reference, inside, frame, options, fonts)?;
    paint(painting.map_err(too_large)?, frame.rect().into(), fonts)
}

/// The capture has none of the board in it, so that only what the grant shows can be put back.
fn over_page(context: Context<'_>, report: PageReport, side: u32) -> ToolResult<ToolState> {
    let missing = || ToolError::new(ErrorCode::CaptureUnavailable, "The browser took no picture.");
    let (capture, page) = (report.picture.ok_or_else(missing)?, context.board.page(None)?);
    let nodes = context.board.marked_nodes(page.objects());
    with_marked_elements(context, nodes, move |Context { board, fonts, .. }, inside| {
        let painting = board.page(None)?.paint_over(&capture, report.view, inside, side, fonts);
        paint(painting.map_err(too_large)?, report.view, fonts)
    })
}

/// Between the turns of a heavy picture the person's input is handled, Stop included.
fn paint(painting: Painting, bounds: Area, fonts: &Fonts) -> ToolResult<ToolState> {
    if !painting.is_complete() {
        return Ok(ToolState::Pause(Box::new(move |Context { fonts, .. }| {
            paint(painting.carry_on(fonts), bounds, fonts)
        })));
    }
    let picture = painting.finish(fonts).map_err(too_large)?;
    let size = (picture.width, picture.height);
    Ok(ToolState::answer(&Preview::new(size, bounds, picture.data_url())))
}

fn too_large(error: impl Display) -> ToolError {
    ToolError::new(ErrorCode::LimitExceeded, format!("{error}. Ask for a smaller maxSize."))
}
