//! Where on a board the popup goes, so that it does not hide the proposal that it asks about.

use kurbo::{Insets, Rect, Size};

/// Between the popup and the edges of the window, as in `consent.css`.
pub(crate) const MARGINS: Insets = Insets { x0: 12.0, y0: 62.0, x1: 12.0, y1: 12.0 };

/// A corner of the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Corner {
    /// Under the button that opens the popup.
    #[default]
    TopRight,
    /// The second choice.
    BottomRight,
    /// The third.
    BottomLeft,
    /// The last, since the board's panels are there.
    TopLeft,
}

impl Corner {
    /// Its name in the style sheet.
    pub fn name(self) -> &'static str {
        match self {
            Self::TopRight => "top-right",
            Self::BottomRight => "bottom-right",
            Self::BottomLeft => "bottom-left",
            Self::TopLeft => "top-left",
        }
    }

    /// The box of a popup in this corner.
    pub fn frame(self, popup: Size, window: Size) -> Rect {
        let room = window.to_rect() - MARGINS;
        let (right, bottom) = (room.x1 - popup.width, room.y1 - popup.height);
        let origin = match self {
            Self::TopRight => (right, room.y0),
            Self::BottomRight => (right, bottom),
            Self::BottomLeft => (room.x0, bottom),
            Self::TopLeft => (room.x0, room.y0),
        };
        Rect::from_origin_size(origin, popup)
    }

    /// The corner that hides the least of `areas`. The popup leaves this one only for one that hides
    /// under half as much, so that it does not jump back and forth while the view moves.
    #[must_use]
    pub fn avoiding(self, areas: &[Rect], popup: Size, window: Size) -> Self {
        let hidden = |corner: Self| hidden_share(areas, corner.frame(popup, window));
        let all = [Self::TopRight, Self::BottomRight, Self::BottomLeft, Self::TopLeft];
        let best = all.into_iter().min_by(|one, other| hidden(*one).total_cmp(&hidden(*other)));
        best.filter(|best| hidden(*best) < hidden(self) / 2.0).unwrap_or(self)
    }
}

/// The share of each of `areas` that lies under `frame`, added up.
pub(crate) fn hidden_share(areas: &[Rect], frame: Rect) -> f64 {
    areas.iter().map(|area| area.intersect(frame).area() / area.area().max(1.0)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn from(corner: Corner, areas: &[Rect]) -> Corner {
        corner.avoiding(areas, Size::new(400.0, 240.0), Size::new(1280.0, 800.0))
    }

    #[test]
    fn the_popup_leaves_its_corner_only_to_uncover_something() {
        let [middle, under, right_side] = [
            Rect::new(500.0, 300.0, 700.0, 400.0),
            Rect::new(900.0, 100.0, 1000.0, 160.0),
            Rect::new(900.0, 100.0, 1200.0, 700.0),
        ];
        assert_eq!(from(Corner::TopRight, &[middle]), Corner::TopRight);
        assert_eq!(from(Corner::TopRight, &[middle, under]), Corner::BottomRight);
        assert_eq!(from(Corner::TopRight, &[right_side]), Corner::BottomLeft);
        assert_eq!(from(Corner::BottomLeft, &[middle]), Corner::BottomLeft);
        assert_eq!(from(Corner::TopRight, &[Rect::new(0.0, 0.0, 1280.0, 700.0)]), Corner::TopRight);
    }
}
