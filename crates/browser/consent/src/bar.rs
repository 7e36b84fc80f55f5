//! Where the bar that holds Stop goes on a web page, so that it hides none of the page's controls.

use kurbo::{Insets, Rect, Size};
use serde::{Deserialize, Serialize};

use crate::corner::{MARGINS, hidden_share};

/// Between the bar and what is beside it.
const GAP: f64 = 4.0;
/// Between one place that is tried and the next.
const STEP: f64 = 10.0;
/// The foot of the window is for the board's other controls.
const FOOT: f64 = 120.0;
/// To hide less than this share of a control, such as a corner of a backdrop, is to hide nothing.
const NEGLIGIBLE: f64 = 0.05;
/// A search ends after looking at so many places.
const MOST_LOOKS: usize = 48;
/// The popup's width, as in `consent.css`, and the least height in which it is of use.
const POPUP: Size = Size::new(400.0, 300.0);

/// A place in the window. It is measured from the nearer edges, so it suits a window of any size.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BarPlace {
    x: Offset,
    y: Offset,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Offset {
    Start(f64),
    End(f64),
}

impl Offset {
    fn nearer(start: f64, end: f64) -> Self {
        if start < end { Self::Start(start.max(GAP)) } else { Self::End(end.max(GAP)) }
    }

    /// Where a length starts, in a window that leaves `spare` beside it.
    fn start(self, spare: f64) -> f64 {
        let start = match self {
            Self::Start(start) => start,
            Self::End(end) => spare - end,
        };
        start.min(spare - GAP).max(GAP)
    }
}

impl Default for BarPlace {
    /// The top right corner.
    fn default() -> Self {
        Self { x: Offset::End(MARGINS.x1), y: Offset::Start(MARGINS.x1) }
    }
}

impl BarPlace {
    /// The place of a bar that has this box.
    pub fn of(bar: Rect, window: Size) -> Self {
        Self {
            x: Offset::nearer(bar.x0, window.width - bar.x1),
            y: Offset::nearer(bar.y0, window.height - bar.y1),
        }
    }

    /// The box of a bar in this place. It never leaves the window.
    pub fn frame(self, bar: Size, window: Size) -> Rect {
        let spare = window - bar;
        Rect::from_origin_size((self.x.start(spare.width), self.y.start(spare.height)), bar)
    }

    /// The style that puts a bar here. If the bar grows, it does so away from its edge.
    pub fn css(self, bar: Size, window: Size) -> String {
        let frame = self.frame(bar, window);
        let (side, offset) = match self.x {
            Offset::Start(_) => ("left", frame.x0),
            Offset::End(_) => ("right", window.width - frame.x1),
        };
        format!("position:fixed;top:{:.0}px;{side}:{offset:.0}px", frame.y0)
    }

    /// The margins within which the popup does not hide a bar that is here, if it has room for that.
    pub fn popup_margins(self, bar: Size, window: Size) -> Insets {
        let frame = self.frame(bar, window).inflate(0.0, 2.0 * GAP);
        let margins = match frame.center().y < window.height / 2.0 {
            true => Insets { y0: frame.y1.max(MARGINS.y0), ..MARGINS },
            false => Insets { y1: window.height - frame.y0, ..MARGINS },
        };
        let is_beside = frame.x1 <= window.width - MARGINS.x1 - POPUP.width;
        let has_room = window.height - margins.y_value() >= POPUP.height;
        if has_room && !is_beside { margins } else { MARGINS }
    }
}

/// A search for a free place. Looking costs the page time, so it looks at one place after another.
#[derive(Debug)]
pub struct BarSearch {
    current: BarPlace,
    bar: Size,
    window: Size,
    controls: Vec<Rect>,
    seen: Vec<Rect>,
}

impl BarSearch {
    /// For a bar that is at `current`.
    pub fn new(current: BarPlace, bar: Size, window: Size) -> Self {
        Self { current, bar, window, controls: Vec::new(), seen: Vec::new() }
    }

    /// The part of the window to look at next, until the search has ended.
    pub fn next_area(&self) -> Option<Rect> {
        let area = self.area(self.best());
        (self.seen.len() < MOST_LOOKS && !self.seen.contains(&area)).then_some(area)
    }

    /// Takes in the boxes of the controls that reach into `area`.
    pub fn saw(&mut self, area: Rect, controls: impl IntoIterator<Item = Rect>) {
        self.seen.push(area);
        for control in controls {
            if !self.controls.contains(&control) {
                self.controls.push(control);
            }
        }
    }

    /// Where the bar goes.
    pub fn finish(self) -> BarPlace {
        Some(self.best()).filter(|&it| self.seen.contains(&self.area(it))).unwrap_or(self.current)
    }

    /// The bar leaves its place only for a free one, or one that hides under half as much.
    fn best(&self) -> BarPlace {
        let hidden = |place| hidden_share(&self.controls, self.area(place));
        let mut places = std::iter::once(self.current).chain(self.places());
        places.find(|&it| hidden(it) < NEGLIGIBLE).unwrap_or_else(|| {
            let least = self.places().min_by(|&one, &other| hidden(one).total_cmp(&hidden(other)));
            least.filter(|&it| hidden(it) < hidden(self.current) / 2.0).unwrap_or(self.current)
        })
    }

    /// The corner, and then down the right edge, the left edge and the middle, under the board's tools.
    fn places(&self) -> impl Iterator<Item = BarPlace> {
        let spare = self.window - self.bar;
        let sides = [Offset::End(MARGINS.x1), Offset::Start(MARGINS.x0)];
        let columns = sides.into_iter().chain([Offset::End(spare.width / 2.0)]);
        let rows = std::iter::successors(Some(MARGINS.y0), |y| Some(y + STEP))
            .take_while(move |&y| y <= spare.height - FOOT);
        let lower = columns
            .flat_map(move |x| rows.clone().map(move |y| BarPlace { x, y: Offset::Start(y) }));
        std::iter::once(BarPlace::default()).chain(lower)
    }

    fn area(&self, place: BarPlace) -> Rect {
        place.frame(self.bar, self.window).inflate(GAP, GAP)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BAR: Size = Size::new(300.0, 42.0);
    const WINDOW: Size = Size::new(1280.0, 800.0);
    const ACCOUNT: Rect = Rect::new(1200.0, 10.0, 1270.0, 70.0);

    /// Where the bar goes on a page with these controls, and how many looks that takes.
    fn search(from: BarPlace, controls: &[Rect]) -> (BarPlace, usize) {
        let (mut search, mut looks) = (BarSearch::new(from, BAR, WINDOW), 0);
        while let Some(area) = search.next_area() {
            search.saw(area, controls.iter().copied().filter(|it| it.overlaps(area)));
            looks += 1;
        }
        (search.finish(), looks)
    }

    fn column(x0: f64, x1: f64) -> impl Iterator<Item = Rect> {
        (0..20).map(|row| f64::from(row) * 40.0).map(move |y| Rect::new(x0, y, x1, y + 30.0))
    }

    #[test]
    fn the_bar_moves_only_to_uncover_a_control() {
        let corner = BarPlace::default();
        assert_eq!(search(corner, &[WINDOW.to_rect()]), (corner, 1));
        let (lower, looks) = search(corner, &[ACCOUNT]);
        assert_eq!((lower.frame(BAR, WINDOW).origin(), looks), ((968.0, 72.0).into(), 2));
        assert_eq!(search(lower, &[]), (lower, 1));
        assert_eq!(search(lower, &[ACCOUNT + kurbo::Vec2::new(0.0, 60.0)]).0, corner);
    }

    #[test]
    fn a_free_place_is_found_between_a_sidebar_and_a_column_of_buttons() {
        let controls: Vec<_> = column(0.0, 250.0).chain(column(1180.0, 1260.0)).collect();
        let frame = search(BarPlace::default(), &controls).0.frame(BAR, WINDOW);
        assert!(controls.iter().all(|it| !it.overlaps(frame)), "{frame:?}");
    }

    #[test]
    fn with_no_free_place_the_bar_stays() {
        let controls: Vec<_> = column(0.0, 1280.0).collect();
        let (place, looks) = search(BarPlace::default(), &controls);
        assert_eq!(place, BarPlace::default());
        assert!(looks <= MOST_LOOKS);
    }

    #[test]
    fn a_place_keeps_to_its_edges_and_inside_the_window() {
        let small = Size::new(400.0, 300.0);
        let at = |x, y| BarPlace::of(Rect::from_origin_size((x, y), BAR), WINDOW);
        assert_eq!(at(960.0, 738.0).frame(BAR, small).origin(), (80.0, 238.0).into());
        assert_eq!(at(450.0, 350.0).frame(BAR, small).origin(), (96.0, 254.0).into());
        assert_eq!(at(-90.0, 9000.0).frame(BAR, WINDOW).origin(), (4.0, 754.0).into());
    }

    #[test]
    fn the_popup_never_hides_the_bar() {
        assert_eq!(BarPlace::default().popup_margins(BAR, WINDOW), MARGINS);
        for y in (0..800).step_by(25) {
            let place = BarPlace::of(Rect::from_origin_size((900.0, y.into()), BAR), WINDOW);
            let room = WINDOW.to_rect() - place.popup_margins(BAR, WINDOW);
            assert!(!room.overlaps(place.frame(BAR, WINDOW)), "at {y}");
        }
    }
}
