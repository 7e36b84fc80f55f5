//! The layout of a diagram that fits a column, and is changed no more than that takes.

use inkgate_diagram::{Diagram, DiagramError, Packing, Plan};

use super::diagram::Cells;
use crate::Dictionary;

/// A diagram with more nodes and edges is not packed, which takes many layouts.
const MAX_PACKED: usize = 200;
/// Narrower labels or rows do not help a layout that is this many times too wide.
const HOPELESS: f64 = 3.0;
/// If no layout fits, an earlier one that is at most this much wider than the narrowest is taken.
const TOLERANCE: f64 = 1.15;

#[derive(Clone, Copy, PartialEq)]
enum Arrangement {
    AsWritten,
    /// Flowing down in place of sideways.
    Upright,
    /// Upright, with blocks that take at most this share of a row. Lines need the rest.
    Packed(f64),
}

/// Each with the width at which labels wrap, from the easiest to read to the narrowest.
const ATTEMPTS: [(Arrangement, usize); 12] = {
    use Arrangement::{AsWritten, Packed, Upright};
    [
        (AsWritten, 32),
        (AsWritten, 22),
        (AsWritten, 16),
        (Upright, 32),
        (Upright, 22),
        (Upright, 16),
        (Packed(1.0), 22),
        (Packed(1.0), 16),
        (Packed(0.75), 16),
        (Packed(0.5), 16),
        (Packed(1.0), 10),
        (Packed(0.25), 10),
    ]
};

/// The first layout that is at most `columns` wide, or else a narrow one, with what measured it.
pub(super) fn fit<'a>(
    diagram: &Diagram,
    columns: usize,
    dictionary: Dictionary<'a>,
) -> Result<(Plan, Cells<'a>), DiagramError> {
    // A plan is measured from the middle of its first column to that of its last.
    let width = columns as f64 - 1.0;
    let attempt = |arrangement, label_width| {
        let mut diagram = diagram.clone();
        match arrangement {
            Arrangement::AsWritten => {}
            Arrangement::Upright => diagram.turn_upright().then_some(())?,
            Arrangement::Packed(_) if diagram.parts() > MAX_PACKED => return None,
            Arrangement::Packed(share) => diagram.pack(Packing { width, row_width: share * width }),
        }
        let is_tight = matches!(arrangement, Arrangement::Packed(_));
        let medium = Cells { label_width, is_tight, dictionary };
        Some(diagram.lay_out(&medium).finish().map(|plan| (plan, medium)))
    };
    let (mut layouts, mut hopeless) = (Vec::<(Plan, Cells<'_>)>::new(), None);
    for (arrangement, label_width) in ATTEMPTS {
        if hopeless == Some(arrangement) {
            continue;
        }
        let Some((plan, medium)) = attempt(arrangement, label_width).transpose()? else { continue };
        if plan.size.width <= width {
            return Ok((plan, medium));
        }
        hopeless = (plan.size.width > HOPELESS * width).then_some(arrangement);
        layouts.push((plan, medium));
        if matches!(hopeless, Some(Arrangement::Packed(..1.0))) {
            break;
        }
    }
    let widths = || layouts.iter().map(|(plan, _)| plan.size.width);
    let narrowest = widths().fold(f64::INFINITY, f64::min);
    let chosen = widths().position(|width| width <= TOLERANCE * narrowest).unwrap_or(0);
    Ok(layouts.swap_remove(chosen))
}
