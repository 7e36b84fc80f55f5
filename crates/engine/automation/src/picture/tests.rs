use inkgate_protocol::ErrorCode;
use serde_json::{Value, json};

use super::*;

/// A window of 100 by 100 CSS pixels, captured with two pixels to each.
fn capture(height: u32) -> Vec<u8> {
    [&[0; 16][..], &200_u32.to_be_bytes(), &height.to_be_bytes(), &[0; 9]].concat()
}

fn area(x: i32, y: i32, width: i32, height: i32) -> Value {
    json!({ "x": x, "y": y, "width": width, "height": height })
}

/// A part of 40 by `height` whose top is at `y`, with a secret field in the window's last rows.
fn layout(y: i32, height: i32) -> String {
    let shown = area(10, y.max(0), 40, (y + height).min(100) - y.max(0));
    let layout = json!({
        "window": area(0, 0, 100, 100), "part": area(10, y, 40, height), "shown": shown,
        "origin": [10, 5000], "masks": [{ "area": area(0, 90, 20, 10), "except": [] }],
    });
    json!({ "found": { "ready": layout } }).to_string()
}

fn take(job: &mut PictureJob, layout: &str, is_still: bool) -> Next {
    assert!(matches!(job.answered(layout), Next::Picture(PictureWork::Capture)));
    assert!(matches!(job.pictured(Ok(capture(200))), Next::Ask(Question::CheckPicture)));
    job.answered(&is_still.to_string())
}

fn collage_of(job: &mut PictureJob) -> Collage {
    let Next::Picture(PictureWork::Paint(collage)) = job.answered("null") else { panic!() };
    collage
}

fn is_unavailable(next: Next) -> bool {
    matches!(next, Next::Reply(Err(error)) if error.code == ErrorCode::CaptureUnavailable)
}

#[test]
fn a_tall_part_is_joined_from_strips_each_with_its_masks() {
    let mut job = PictureJob::new(Some("e1".into()), 150);
    let next = take(&mut job, &layout(25, 150), true);
    assert!(matches!(next, Next::Ask(Question::FramePicture { from: 75.0, .. })));
    assert!(matches!(take(&mut job, &layout(-50, 150), true), Next::Ask(Question::EndPicture)));
    let collage = collage_of(&mut job);
    let rows: Vec<_> = collage.strips.iter().map(|it| (it.from.top, it.top)).collect();
    assert_eq!(
        (rows, collage.size, collage.scaled),
        (vec![(50, 0), (50, 150)], (80, 300), (40, 150))
    );
    let mask = |top| Pixels { left: 0, top, right: 20, bottom: top + 20 };
    assert_eq!(collage.masks, [mask(130), mask(280)]);

    let Next::Reply(Ok(envelope)) = job.pictured(Ok(capture(1))) else { panic!() };
    let reply: Value = serde_json::from_str(&envelope).unwrap();
    assert_eq!((&reply["bounds"], &reply["height"]), (&area(10, 5000, 40, 150), &json!(150)));
    let png = BASE64_STANDARD.decode(reply["dataUrl"].as_str().unwrap().split_once(',').unwrap().1);
    assert!(String::from_utf8_lossy(&png.unwrap()).contains("Inkgate page capture"));
}

#[test]
fn a_part_that_scrolls_no_further_is_pictured_as_far_as_it_shows() {
    let mut job = PictureJob::new(Some("e1".into()), 1024);
    take(&mut job, &layout(25, 150), true);
    assert!(matches!(job.answered(&layout(25, 150)), Next::Ask(Question::EndPicture)));
    assert_eq!(collage_of(&mut job).scaled, (80, 150));
}

#[test]
fn a_capture_during_which_a_mask_moved_is_thrown_away() {
    let mut job = PictureJob::new(None, 1024);
    take(&mut job, &layout(0, 50), false);
    take(&mut job, &layout(10, 50), true);
    let tops: Vec<_> = collage_of(&mut job).strips.iter().map(|it| it.from.top).collect();
    assert_eq!(tops, [20]);

    let mut job = PictureJob::new(None, 1024);
    let endings = [(); 3].map(|()| is_unavailable(take(&mut job, &layout(0, 50), false)));
    assert_eq!(endings, [false, false, true]);
}

#[test]
fn a_capture_that_the_masks_do_not_fit_is_refused() {
    let mut job = PictureJob::new(None, 1024);
    job.answered(&layout(0, 50));
    job.pictured(Ok(capture(260)));
    assert!(is_unavailable(job.answered("true")));
}
