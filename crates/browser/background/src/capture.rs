//! A picture of one tab, from a browser that pictures whichever tab is in front.

use std::cell::Cell;
use std::rc::Rc;

use base64::prelude::{BASE64_STANDARD, Engine};
use gloo_timers::future::TimeoutFuture;
use inkgate_access::TabId;
use inkgate_automation::{Collage, PictureLayout, PictureWork};
use inkgate_protocol::board::CAPTURE_REFUSED;
use inkgate_webext::tabs;

use crate::collage;

const BEHIND: &str = "its tab is not in front, or did not stay there";
/// Chromium's refusal of a third picture within one second, counted over all windows.
const OVER_QUOTA: &str = "MAX_CAPTURE_VISIBLE_TAB_CALLS_PER_SECOND";
const QUOTA_PERIOD_MS: u32 = 1_000;
const MOST_CAPTURES: usize = 3;
/// In pixels: a marker's picture is stored with its project.
const LONGEST_SIDE_OF_PART: u32 = 1_200;

/// A PNG, or why there is none.
pub(crate) async fn carry_out(tab: TabId, work: PictureWork) -> Result<Vec<u8>, String> {
    match work {
        PictureWork::Capture => {
            let url = picture_of(tab).await?;
            let encoded = url.trim_start_matches("data:image/png;base64,");
            BASE64_STANDARD.decode(encoded).map_err(|error| error.to_string())
        }
        PictureWork::Paint(collage) => {
            collage::paint(collage).await.map_err(|_| "the browser could not paint it".to_owned())
        }
    }
}

/// What the JSON of a layout shows of a tab, with its masks. A `data:` URL, or why there is none.
pub(crate) async fn part_of(tab: TabId, layout: String) -> Result<String, String> {
    let layout = serde_json::from_str(&layout).map_err(|error| error.to_string())?;
    let capture = capture_without_board(tab, &layout).await?;
    let collage = Collage::of_one(capture, &layout, LONGEST_SIDE_OF_PART)
        .ok_or("the browser's picture does not have the window's shape")?;
    let png = carry_out(tab, PictureWork::Paint(collage)).await?;
    Ok(format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png)))
}

/// A busy browser can capture a frame from before the board was hidden, with other notes on it.
async fn capture_without_board(tab: TabId, layout: &PictureLayout) -> Result<Vec<u8>, String> {
    let points = layout.beacon_points().ok_or("the page did not hide the board")?;
    for _ in 0..MOST_CAPTURES {
        let capture = carry_out(tab, PictureWork::Capture).await?;
        if collage::alternates(&capture, &points).await == Ok(true) {
            return Ok(capture);
        }
    }
    Err("the board stayed in the picture".to_owned())
}

/// A `data:` URL, or why there is none.
pub(crate) async fn picture_of(tab: TabId) -> Result<String, String> {
    // The person may be away and back before the second look.
    let switched = Rc::new(Cell::new(false));
    let note = Rc::clone(&switched);
    let _listener = tabs::on_activated().listen(move |_| note.set(true));
    let window = front_window(tab).await.ok_or(BEHIND)?;
    let mut picture = tabs::capture(window).await;
    if picture.as_ref().is_err_and(|error| error.0.contains(OVER_QUOTA)) {
        TimeoutFuture::new(QUOTA_PERIOD_MS).await;
        picture = tabs::capture(window).await;
    }
    if front_window(tab).await != Some(window) || switched.get() {
        return Err(BEHIND.to_owned());
    }
    picture.map_err(|error| {
        format!(
            "{CAPTURE_REFUSED} ({error}). It allows pictures of a tab once Inkgate's toolbar \
             button has been clicked there"
        )
    })
}

/// The window that has this tab in front.
async fn front_window(tab: TabId) -> Option<i32> {
    tabs::get(tab).await.ok().filter(|tab| tab.active).map(|tab| tab.window_id)
}
