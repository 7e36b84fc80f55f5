//! The colours of Markdown. They are fixed, and chosen for light paper.

use std::sync::Arc;

use inkgate_cells::Style;
use inkgate_color::Color;

pub(super) const MUTED: u32 = 0x59636e;
pub(super) const RULE: u32 = 0x8c959f;
pub(super) const CODE_BACKGROUND: u32 = 0xf0f2f5;
pub(super) const BLUE: u32 = 0x0550ae;
pub(super) const GREEN: u32 = 0x116329;
pub(super) const NAVY: u32 = 0x0a3069;
pub(super) const ORANGE: u32 = 0x953800;
pub(super) const PURPLE: u32 = 0x6639ba;
pub(super) const RED: u32 = 0xcf222e;

pub(super) fn color(rgb: u32) -> Option<Color> {
    Some(Color::from_rgb(rgb))
}

pub(super) fn colored(rgb: u32) -> Arc<Style> {
    Arc::new(Style { color: color(rgb), ..Style::default() })
}
