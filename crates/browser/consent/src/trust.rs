//! When a click on Allow is the person's own answer.
//!
//! A web page cannot click inside the board's frame, but it can fade the frame, cover it or shrink
//! it, and so get the person to click there. A client can send a request just before a click lands.

/// How long the popup must have been in plain view and unchanged, in milliseconds.
pub const STEADY_MS: u32 = 500;

/// Where a popup shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// On a board inside a web page, which controls how it looks.
    WebPage,
    /// On a board in a tab of its own.
    OwnTab,
    /// Under the toolbar button.
    Toolbar,
    /// In a window of the extension's own, where doubtful clicks are handed.
    Window,
}

/// What to do with a click.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It is the person's answer.
    Count,
    /// It may not be: ask again in the extension's own window.
    HandOff,
    /// It is not.
    Ignore,
}

/// What is known of how a popup has looked. Times are milliseconds on one monotonic clock.
#[derive(Clone, Copy, Debug)]
pub struct Vigil {
    place: Place,
    visible_since: Option<f64>,
    changed_at: Option<f64>,
}

impl Vigil {
    /// For a popup that has just opened, and that the browser has not vouched for yet.
    pub fn new(place: Place) -> Self {
        Self { place, visible_since: None, changed_at: None }
    }

    /// The browser says whether all of the popup is visible, with nothing over it and no effect on it.
    pub fn saw(&mut self, visible: bool, now: f64) {
        self.visible_since = visible.then(|| self.visible_since.unwrap_or(now));
    }

    /// Someone other than the person changed what the popup asks, or where its buttons are.
    pub fn changed(&mut self, now: f64) {
        self.changed_at = Some(now);
    }

    /// Whether half a second of waiting may still change the verdict.
    pub fn is_settling(&self, now: f64) -> bool {
        let recent = |time: &f64| now - time < f64::from(STEADY_MS);
        self.changed_at.iter().chain(&self.visible_since).any(recent)
    }

    /// Judges a click or key press. `trusted` is the browser's word that no script made it.
    pub fn judge(&self, trusted: bool, now: f64) -> Verdict {
        let in_view = self.place != Place::WebPage || self.visible_since.is_some();
        match (trusted, in_view && !self.is_settling(now), self.place) {
            (false, ..) | (_, false, Place::Window) => Verdict::Ignore,
            (true, true, _) => Verdict::Count,
            (true, false, _) => Verdict::HandOff,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLACES: [Place; 4] = [Place::WebPage, Place::OwnTab, Place::Toolbar, Place::Window];

    fn visible_from(time: f64, place: Place) -> Vigil {
        let mut vigil = Vigil::new(place);
        vigil.saw(true, time);
        vigil
    }

    #[test]
    fn a_scripts_click_does_nothing_anywhere() {
        for place in PLACES {
            assert_eq!(visible_from(0.0, place).judge(false, 9000.0), Verdict::Ignore);
        }
    }

    #[test]
    fn in_a_page_a_click_counts_after_half_a_second_in_view() {
        let vigil = visible_from(100.0, Place::WebPage);
        assert_eq!(vigil.judge(true, 599.0), Verdict::HandOff);
        assert_eq!(vigil.judge(true, 600.0), Verdict::Count);
    }

    #[test]
    fn a_browser_that_never_vouches_hands_every_click_off() {
        assert_eq!(Vigil::new(Place::WebPage).judge(true, 9000.0), Verdict::HandOff);
    }

    #[test]
    fn a_moment_under_cover_starts_the_wait_again() {
        let mut vigil = visible_from(0.0, Place::WebPage);
        vigil.saw(false, 1000.0);
        assert_eq!(vigil.judge(true, 5000.0), Verdict::HandOff);
        vigil.saw(true, 5000.0);
        assert_eq!(vigil.judge(true, 5400.0), Verdict::HandOff);
        vigil.saw(true, 5400.0);
        assert_eq!(vigil.judge(true, 5500.0), Verdict::Count);
    }

    #[test]
    fn the_extensions_own_pages_need_no_voucher() {
        for place in [Place::OwnTab, Place::Toolbar, Place::Window] {
            assert_eq!(Vigil::new(place).judge(true, 0.0), Verdict::Count);
        }
    }

    #[test]
    fn a_question_that_changed_under_the_pointer_is_never_answered() {
        for place in PLACES {
            let mut vigil = visible_from(0.0, place);
            vigil.changed(2000.0);
            let doubt = if place == Place::Window { Verdict::Ignore } else { Verdict::HandOff };
            assert_eq!(vigil.judge(true, 2499.0), doubt);
            assert_eq!(vigil.judge(true, 2500.0), Verdict::Count);
        }
    }
}
