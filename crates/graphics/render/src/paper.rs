//! Dark paper: how the screen shows colours that were chosen for white.
//!
//! A colour keeps its hue, and gets the luminance that has as much contrast with dark paper as it
//! had with white. Any two colours then keep their contrast too, so text that could be read on its
//! fill still can. Files and the pictures for AI tools are always on light paper.

use inkgate_document::{Geometry, Object, Reference};
use kurbo::{Affine, Rect};
use rustc_hash::FxHashMap;

use crate::{Fonts, Lettering, Mark, Rgba, Stroke, Surface};

/// The relative luminance of dark paper, `#181818`.
const DARK: f32 = 0.009;
/// What WCAG adds to a luminance before it takes a ratio.
const FLARE: f32 = 0.05;
/// A colour whose channels lie this far apart is known by its hue, not as light or dark.
const VIVID: u8 = 110;
/// Brighter text cannot be read on white, so it was chosen for a dark fill, which turns light.
const BRIGHTEST_TEXT: f32 = 0.33;

/// What the artwork is shown on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Paper {
    /// White, with every colour as it is.
    #[default]
    Light,
    /// Nearly black, with light and dark swapped.
    Dark,
}

/// What a colour is used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Usage {
    /// An area that text may lie on.
    Fill,
    /// A line or a highlight.
    Line,
    /// Letters.
    Text,
}

impl Paper {
    /// How a colour shows on this paper. A vivid line is never darkened, since yellow would turn brown.
    pub fn shade(self, color: Rgba, usage: Usage) -> Rgba {
        let [red, green, blue, alpha] = color;
        if self == Self::Light {
            return color;
        }
        let own = luminance([red, green, blue].map(f32::from));
        let mirrored = (1.0 + FLARE) * (DARK + FLARE) / (own + FLARE) - FLARE;
        let is_vivid = red.max(green).max(blue) - red.min(green).min(blue) >= VIVID;
        let may_stay = match usage {
            Usage::Fill => false,
            Usage::Line => is_vivid,
            Usage::Text => is_vivid && own <= BRIGHTEST_TEXT,
        };
        if may_stay && own > mirrored {
            return color;
        }
        let [red, green, blue] = with_luminance([red, green, blue], mirrored);
        [red, green, blue, alpha]
    }
}

/// The pictures among some artwork, each as a box and its way to the page. A picture cannot change
/// its colours, so it keeps light paper under itself and under all that is drawn on it.
pub fn light_areas<'a>(
    reference: Option<&Reference>,
    objects: impl IntoIterator<Item = &'a Object>,
    fonts: &Fonts,
) -> Vec<(Affine, Rect)> {
    let pictures = objects.into_iter().filter_map(|object| match &object.geometry {
        Geometry::Image(image) if object.visible => Some((object.placement(fonts), image.frame())),
        _ => None,
    });
    reference.map(|it| (Affine::IDENTITY, it.image.frame())).into_iter().chain(pictures).collect()
}

/// A surface, and the paper that its marks are shaded for.
pub(crate) struct ShadedSurface<'a> {
    surface: &'a mut dyn Surface,
    pub(crate) paper: Paper,
    /// What the next fills stand for. An arrowhead is filled, and is part of a line.
    pub(crate) fills: Usage,
    shades: FxHashMap<(Rgba, Usage), Rgba>,
}

impl<'a> ShadedSurface<'a> {
    pub(crate) fn new(surface: &'a mut dyn Surface) -> Self {
        Self { surface, paper: Paper::Light, fills: Usage::Fill, shades: FxHashMap::default() }
    }

    pub(crate) fn draw(&mut self, transform: Affine, mark: &Mark<'_>) {
        let Self { surface, paper, fills, shades } = self;
        if *paper == Paper::Light {
            return surface.draw(transform, mark);
        }
        let mut shade = |color, usage| {
            *shades.entry((color, usage)).or_insert_with(|| paper.shade(color, usage))
        };
        let shaded = match *mark {
            Mark::Shape { figure, fill, stroke } => Mark::Shape {
                figure,
                fill: fill.map(|color| shade(color, *fills)),
                stroke: stroke.map(|it| Stroke { color: shade(it.color, Usage::Line), ..it }),
            },
            Mark::Block(rect, color) => Mark::Block(rect, shade(color, *fills)),
            Mark::Text(line) => {
                Mark::Text(Lettering { color: shade(line.color, Usage::Text), ..line })
            }
            image @ Mark::Image { .. } => image,
        };
        surface.draw(transform, &shaded);
    }
}

/// The colour of the same hue that has this luminance, and as much of the chroma as fits.
fn with_luminance(color: [u8; 3], wanted: f32) -> [u8; 3] {
    let [red, green, blue] = color.map(f32::from);
    let least = red.min(green).min(blue);
    let chroma = red.max(green).max(blue) - least;
    // From black at `-chroma`, through the full chroma, to white at 255.
    let shifted = |shift: f32| {
        let room = (chroma + shift).min(255.0 - shift);
        let kept = if room < chroma { room / chroma } else { 1.0 };
        [red, green, blue].map(|channel| shift.max(0.0) + (channel - least) * kept)
    };
    let (mut darker, mut lighter) = (-chroma, 255.0_f32);
    while lighter - darker > 0.25 {
        let middle = darker.midpoint(lighter);
        *(if luminance(shifted(middle)) < wanted { &mut darker } else { &mut lighter }) = middle;
    }
    shifted(lighter).map(|channel| channel.round() as u8)
}

fn luminance(channels: [f32; 3]) -> f32 {
    let [red, green, blue] = channels.map(|channel| match channel / 255.0 {
        dim @ ..=0.04045 => dim / 12.92,
        value => ((value + 0.055) / 1.055).powf(2.4),
    });
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}
