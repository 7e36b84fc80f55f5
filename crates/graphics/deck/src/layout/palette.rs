//! The colours of a slide.

use hl_lite::Kind;
use inkgate_color::Color;
use pulldown_cmark::BlockQuoteKind;

use crate::content::Settings;

const NAVY: u32 = 0x0f172a;
const DEEP_BLUE: u32 = 0x1e3a8a;
/// Title, body, aside, accent and inline code.
const ON_LIGHT: [u32; 5] = [NAVY, 0x273449, 0x5b6b82, 0x2563eb, 0x9d174d];
const ON_DARK: [u32; 5] = [0xffffff, 0xe2e8f0, 0xb6c3d6, 0x7db7ff, 0xf9a8d4];
const CODE_PANEL: u32 = 0x172033;

#[derive(Clone)]
pub(super) struct Palette {
    pub(super) paper: Color,
    pub(super) title: Color,
    pub(super) body: Color,
    pub(super) aside: Color,
    pub(super) accent: Color,
    pub(super) code: Color,
    pub(super) is_dark: bool,
}

impl Palette {
    pub(super) fn of_slide(settings: &Settings) -> Self {
        Self::new(settings, if settings.is_inverted { Color::from_rgb(NAVY) } else { Color::PAPER })
    }

    /// A title slide is dark, unless its author has chosen a colour for it. White is seldom a choice.
    pub(super) fn of_cover(settings: &Settings, is_first: bool) -> Self {
        let paper = settings.paper.clone().filter(|paper| paper.rgba() != Color::PAPER.rgba());
        let usual = Color::from_rgb(if is_first { NAVY } else { DEEP_BLUE });
        Self::new(&Settings { paper, ..settings.clone() }, usual)
    }

    fn new(settings: &Settings, usual_paper: Color) -> Self {
        let paper = settings.paper.as_ref().map_or(usual_paper, |it| it.over(&Color::PAPER, 1.0));
        let is_dark = Color::PAPER.contrast(&paper) > Color::INK.contrast(&paper);
        let inks = if is_dark { ON_DARK } else { ON_LIGHT };
        let [title, body, aside, accent, code] =
            inks.map(|it| Color::from_rgb(it).legible_on(&paper));
        let chosen = settings.ink.clone().filter(|ink| ink.clone().legible_on(&paper) == *ink);
        let [title, body] = [title, body].map(|usual| chosen.clone().unwrap_or(usual));
        Self { paper, title, body, aside, accent, code, is_dark }
    }

    /// The paper with a little of `color` in it.
    pub(super) fn tint(&self, color: &Color, share: f64) -> Color {
        color.over(&self.paper, share)
    }

    pub(super) fn quote(&self, alert: Option<BlockQuoteKind>) -> Color {
        Color::from_rgb(match alert {
            None | Some(BlockQuoteKind::Note) => return self.accent.clone(),
            Some(BlockQuoteKind::Tip) => 0x16a34a,
            Some(BlockQuoteKind::Important) => 0x8b5cf6,
            Some(BlockQuoteKind::Warning) => 0xd97706,
            Some(BlockQuoteKind::Caution) => 0xdc2626,
        })
    }
}

/// Code is light on a dark panel, whatever the paper.
pub(super) fn code_panel() -> Color {
    Color::from_rgb(CODE_PANEL)
}

pub(super) fn token(kind: Kind) -> Color {
    Color::from_rgb(match kind {
        Kind::Plain | Kind::Operator | Kind::Punctuation => 0xe6edf3,
        Kind::Keyword => 0xff9a91,
        Kind::String => 0xa5d6ff,
        Kind::Comment => 0x97a3b6,
        Kind::Number | Kind::Constant | Kind::Property | Kind::Attribute => 0x79c0ff,
        Kind::Type | Kind::Variable => 0xffb675,
        Kind::Function => 0xd2a8ff,
        Kind::Tag => 0x7ee787,
    })
}
