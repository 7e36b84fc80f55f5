//! When a click on Allow is the person's own answer.
//!
//! A web page cannot click inside the board's frame, but it can fade the frame, cover it or shrink
//! it, and so get the person to click there. A client can send a request just before a click lands.

/// How long the popup must have been in plain view and unchanged, in milliseconds.
pub const STEADY_MS: u32 = 500;

/// Where a popup shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PopupKind {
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
pub enum ClickVerdict {
    /// It is the person's answer.
    Count,
    /// It may not be: ask again in the extension's own window.
    HandOff,
    /// It is not.
    Ignore,
}

/// What is known of how a popup has looked. Times are milliseconds on one monotonic clock.
#[derive(Clone, Copy, Debug)]
pub struct ClickGuard {
    place: PopupKind,
    visible_since: Option<f64>,
    changed_at: Option<f64>,
}

impl ClickGuard {
    /// For a popup that has just opened, and that the browser has not vouched for yet.
    pub fn new(place: PopupKind) -> Self {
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
    pub fn judge(&self, trusted: bool, now: f64) -> ClickVerdict {
        let in_view = self.place != PopupKind::WebPage || self.visible_since.is_some();
        match (trusted, in_view && !self.is_settling(now), self.place) {
            (false, ..) | (_, false, PopupKind::Window) => ClickVerdict::Ignore,
            (true, true, _) => ClickVerdict::Count,
            (true, false, _) => ClickVerdict::HandOff,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLACES: [PopupKind; 4] =
        [PopupKind::WebPage, PopupKind::OwnTab, PopupKind::Toolbar, PopupKind::Window];

    fn visible_from(time: f64, place: PopupKind) -> ClickGuard {
        let mut click_guard = ClickGuard::new(place);
        click_guard.saw(true, time);
        click_guard
    }

    #[test]
    fn a_scripts_click_does_nothing_anywhere() {
        for place in PLACES {
            assert_eq!(visible_from(0.0, place).judge(false, 9000.0), ClickVerdict::Ignore);
        }
    }

    #[test]
    fn in_a_page_a_click_counts_after_half_a_second_in_view() {
        let click_guard = visible_from(100.0, PopupKind::WebPage);
        assert_eq!(click_guard.judge(true, 599.0), ClickVerdict::HandOff);
        assert_eq!(click_guard.judge(true, 600.0), ClickVerdict::Count);
    }

    #[test]
    fn a_browser_that_never_vouches_hands_every_click_off() {
        assert_eq!(ClickGuard::new(PopupKind::WebPage).judge(true, 9000.0), ClickVerdict::HandOff);
    }

    #[test]
    fn a_moment_under_cover_starts_the_wait_again() {
        let mut click_guard = visible_from(0.0, PopupKind::WebPage);
        click_guard.saw(false, 1000.0);
        assert_eq!(click_guard.judge(true, 5000.0), ClickVerdict::HandOff);
        click_guard.saw(true, 5000.0);
        assert_eq!(click_guard.judge(true, 5400.0), ClickVerdict::HandOff);
        click_guard.saw(true, 5400.0);
        assert_eq!(click_guard.judge(true, 5500.0), ClickVerdict::Count);
    }

    #[test]
    fn the_extensions_own_pages_need_no_voucher() {
        for place in [PopupKind::OwnTab, PopupKind::Toolbar, PopupKind::Window] {
            assert_eq!(ClickGuard::new(place).judge(true, 0.0), ClickVerdict::Count);
        }
    }

    #[test]
    fn a_question_that_changed_under_the_pointer_is_never_answered() {
        for place in PLACES {
            let mut click_guard = visible_from(0.0, place);
            click_guard.changed(2000.0);
            let doubt = if place == PopupKind::Window {
                ClickVerdict::Ignore
            } else {
                ClickVerdict::HandOff
            };
            assert_eq!(click_guard.judge(true, 2499.0), doubt);
            assert_eq!(click_guard.judge(true, 2500.0), ClickVerdict::Count);
        }
    }
}
