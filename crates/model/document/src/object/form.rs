//! The symbols of flowcharts, as outlines in a box.

use kurbo::{BezPath, Insets, Point, Rect};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How far a slanted side leans in. Like the rest, it keeps its size when the box grows.
const LEAN: f64 = 14.0;
/// Half the height of a cylinder's lid, or of a document's wave.
const CURVE: f64 = 7.0;
/// Between a subroutine's double sides.
const BAR: f64 = 8.0;

/// An outline that a rectangle can have in place of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Form {
    /// A database.
    Cylinder,
    /// Pointed at the left and the right.
    Hexagon,
    /// A parallelogram whose top is further right.
    LeanRight,
    /// A parallelogram whose top is further left.
    LeanLeft,
    /// Narrower at the top.
    Trapezoid,
    /// Narrower at the bottom.
    Funnel,
    /// Doubled at the left and the right.
    Subroutine,
    /// Notched at the left.
    Flag,
    /// Wavy at the bottom.
    Document,
    /// Folded at the top right corner.
    Note,
    /// A head and shoulders above the text.
    Person,
}

impl Form {
    /// The part of the box that text must leave to the outline.
    pub(super) fn margins(self) -> Insets {
        match self {
            Self::Cylinder => Insets::new(0.0, 2.0 * CURVE, 0.0, CURVE / 2.0),
            Self::Subroutine | Self::Note => Insets::uniform_xy(BAR / 2.0 + 2.0, 0.0),
            Self::Flag => Insets::new(LEAN, 0.0, 0.0, 0.0),
            Self::Document => Insets::new(0.0, 0.0, 0.0, CURVE),
            Self::Person => Insets::new(0.0, 3.0 * CURVE, 0.0, 0.0),
            _ => Insets::uniform_xy(LEAN * 0.75, 0.0),
        }
    }

    /// Every part is closed and runs clockwise, so that a detail inside the outline makes no hole in the fill.
    pub(super) fn outline(self, frame: Rect) -> BezPath {
        let (Rect { x0, y0, x1, y1 }, Point { x, y }) = (frame, frame.center());
        let (lean, bar) = (LEAN.min(frame.width() / 4.0), BAR.min(frame.size().min_side() / 4.0));
        let curve = CURVE.min(frame.size().min_side() / 4.0);
        // The handles of a cubic curve that reaches as far as `curve`.
        let bulge = curve * 4.0 / 3.0;
        let mut path = BezPath::new();
        let corners: &[(f64, f64)] = match self {
            Self::Hexagon => &[
                (x0 + lean, y0),
                (x1 - lean, y0),
                (x1, y),
                (x1 - lean, y1),
                (x0 + lean, y1),
                (x0, y),
            ],
            Self::LeanRight => &[(x0 + lean, y0), (x1, y0), (x1 - lean, y1), (x0, y1)],
            Self::LeanLeft => &[(x0, y0), (x1 - lean, y0), (x1, y1), (x0 + lean, y1)],
            Self::Trapezoid => &[(x0 + lean, y0), (x1 - lean, y0), (x1, y1), (x0, y1)],
            Self::Funnel => &[(x0, y0), (x1, y0), (x1 - lean, y1), (x0 + lean, y1)],
            Self::Flag => &[(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0 + lean, y)],
            Self::Note => &[(x0, y0), (x1 - bar, y0), (x1, y0 + bar), (x1, y1), (x0, y1)],
            Self::Subroutine => {
                for side in [x0 + bar, x1 - bar] {
                    path.move_to((side, y0));
                    path.line_to((side, y1));
                    path.close_path();
                }
                &[(x0, y0), (x1, y0), (x1, y1), (x0, y1)]
            }
            Self::Cylinder => {
                let (top, bottom) = (y0 + curve, y1 - curve);
                path.move_to((x1, top));
                path.curve_to((x1, top + bulge), (x0, top + bulge), (x0, top));
                path.curve_to((x0, top - bulge), (x1, top - bulge), (x1, top));
                path.close_path();
                path.move_to((x0, top));
                path.curve_to((x0, top - bulge), (x1, top - bulge), (x1, top));
                path.line_to((x1, bottom));
                path.curve_to((x1, bottom + bulge), (x0, bottom + bulge), (x0, bottom));
                &[]
            }
            Self::Document => {
                let (bottom, swing) = (y1 - curve / 2.0, curve * 3_f64.sqrt());
                path.move_to((x0, y0));
                path.line_to((x1, y0));
                path.line_to((x1, bottom));
                path.curve_to((x, bottom - swing), (x, bottom + swing), (x0, bottom));
                &[]
            }
            Self::Person => {
                let (radius, top) = (1.5 * curve, y0 + 3.0 * curve);
                path.extend(kurbo::Shape::path_elements(
                    &kurbo::Circle::new((x, y0 + radius), radius),
                    0.05,
                ));
                path.move_to((x0, y1));
                path.line_to((x0, top + 2.0 * curve));
                path.quad_to((x0, top), (x0 + lean, top));
                path.line_to((x1 - lean, top));
                path.quad_to((x1, top), (x1, top + 2.0 * curve));
                path.line_to((x1, y1));
                &[]
            }
        };
        if let [first, rest @ ..] = corners {
            path.move_to(*first);
            rest.iter().for_each(|corner| path.line_to(*corner));
        }
        path.close_path();
        path
    }
}
