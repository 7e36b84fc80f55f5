//! Graphic renditions, and the styles that they stand for.

use std::sync::Arc;

use inkgate_cells::{Attributes, Link, Style};
use inkgate_color::Color;
use rustc_hash::FxHashMap;
use vte::{Params, ParamsIter};

/// The sixteen colours as backgrounds, and as text on them.
const COLORS: [u32; 16] = [
    0x000000, 0xcd3131, 0x0dbc79, 0xe5e510, 0x2472c8, 0xbc3fbc, 0x11a8cd, 0xe5e5e5, //
    0x666666, 0xf14c4c, 0x23d18b, 0xf5f543, 0x3b8eea, 0xd670d6, 0x29b8db, 0xffffff,
];
/// The same as text on light paper, where a terminal's white and yellow would vanish.
const COLORS_ON_PAPER: [u32; 16] = [
    0x000000, 0xcd3131, 0x107c10, 0x8a6d00, 0x0451a5, 0xa626a4, 0x007a8a, 0x555555, //
    0x666666, 0xe02020, 0x148a14, 0x9a7400, 0x1a6fd4, 0xbc05bc, 0x0083a3, 0x333333,
];
const DIM: u32 = 0x6e7781;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Paint {
    Indexed(u8),
    Rgb(u32),
}

impl Paint {
    fn rgb(self, sixteen: &[u32; 16]) -> u32 {
        match self {
            Self::Rgb(rgb) => rgb,
            Self::Indexed(index @ ..16) => sixteen[usize::from(index)],
            Self::Indexed(index @ 232..) => 0x01_01_01 * (8 + 10 * u32::from(index - 232)),
            Self::Indexed(index) => {
                let level = |step| if step % 6 == 0 { 0 } else { 55 + 40 * u32::from(step % 6) };
                let cube = index - 16;
                level(cube / 36) << 16 | level(cube / 6) << 8 | level(cube)
            }
        }
    }

    /// Reads what follows 38, 48 or 58: `5;n` or `2;r;g;b`, with semicolons or with colons.
    fn read(colons: &[u16], rest: &mut ParamsIter<'_>) -> Option<Self> {
        let rgb = |channels: [u16; 3]| {
            Self::Rgb(channels.iter().fold(0, |rgb, &channel| rgb << 8 | u32::from(channel as u8)))
        };
        let mut next = || rest.next().map(|parameter| parameter[0]);
        match *colons {
            [5, index, ..] => Some(Self::Indexed(index as u8)),
            [2, red, green, blue] | [2, _, red, green, blue, ..] => Some(rgb([red, green, blue])),
            [] => match next()? {
                5 => Some(Self::Indexed(next()? as u8)),
                2 => Some(rgb([next()?, next()?, next()?])),
                _ => None,
            },
            _ => None,
        }
    }
}

/// The rendition that characters are printed in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Pen {
    color: Option<Paint>,
    background: Option<Paint>,
    attributes: Attributes,
    is_dim: bool,
    is_concealed: bool,
    /// An index into the palette's links.
    pub(super) link: Option<u32>,
}

impl Pen {
    /// Applies SGR, "select graphic rendition".
    pub(super) fn select(&mut self, parameters: &Params) {
        let mut rest = parameters.iter();
        while let Some([code, colons @ ..]) = rest.next() {
            let basic = |first: u16, bright| Some(Paint::Indexed((code - first) as u8 + bright));
            match code {
                0 => *self = Self { link: self.link, ..Self::default() },
                1 => self.attributes.bold = true,
                2 => self.is_dim = true,
                22 => (self.attributes.bold, self.is_dim) = (false, false),
                3 | 23 => self.attributes.italic = *code == 3,
                4 | 21 | 24 => self.attributes.underline = *code != 24 && colons != [0],
                7 | 27 => self.attributes.inverse = *code == 7,
                8 | 28 => self.is_concealed = *code == 8,
                9 | 29 => self.attributes.strike = *code == 9,
                30..=37 => self.color = basic(30, 0),
                90..=97 => self.color = basic(90, 8),
                38 => self.color = Paint::read(colons, &mut rest).or(self.color),
                39 => self.color = None,
                40..=47 => self.background = basic(40, 0),
                100..=107 => self.background = basic(100, 8),
                48 => self.background = Paint::read(colons, &mut rest).or(self.background),
                49 => self.background = None,
                // Cells have no underline colour, but its numbers must not be read as codes.
                58 => _ = Paint::read(colons, &mut rest),
                _ => {}
            }
        }
    }

    /// The pen that erases: it leaves the current background behind.
    pub(super) fn eraser(self) -> Self {
        Self { background: self.background, ..Self::default() }
    }

    fn style(self, links: &[Link]) -> Style {
        let background = self.background.map(|paint| paint.rgb(&COLORS));
        let color = match (self.color, background) {
            (Some(paint), Some(_)) => Some(paint.rgb(&COLORS)),
            (Some(paint), None) => Some(paint.rgb(&COLORS_ON_PAPER)),
            // Programs take the default colour to be readable on their dark backgrounds.
            (None, Some(background)) if is_dark(background) => Some(COLORS[15]),
            (None, _) => self.is_dim.then_some(DIM),
        };
        let transparent = || Color::from_rgba([0; 4]);
        Style {
            color: self.is_concealed.then(transparent).or(color.map(Color::from_rgb)),
            background: background.map(Color::from_rgb),
            link: self.link.map(|index| links[index as usize].clone()),
            attributes: self.attributes,
        }
    }
}

fn is_dark(rgb: u32) -> bool {
    let [_, red, green, blue] = rgb.to_be_bytes().map(u32::from);
    299 * red + 587 * green + 114 * blue < 110_000
}

/// An index into a [`Palette`]. The default is the plain style.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct StyleId(u32);

/// The styles in use, each made once.
#[derive(Debug)]
pub(super) struct Palette {
    ids: FxHashMap<Pen, StyleId>,
    styles: Vec<Arc<Style>>,
    links: Vec<Link>,
}

impl Palette {
    pub(super) fn new() -> Self {
        Self { ids: FxHashMap::default(), styles: vec![Arc::default()], links: Vec::new() }
    }

    pub(super) fn id(&mut self, pen: Pen) -> StyleId {
        if pen == Pen::default() {
            return StyleId::default();
        }
        *self.ids.entry(pen).or_insert_with(|| {
            self.styles.push(pen.style(&self.links).into());
            StyleId(self.styles.len() as u32 - 1)
        })
    }

    pub(super) fn style(&self, id: StyleId) -> &Arc<Style> {
        &self.styles[id.0 as usize]
    }

    pub(super) fn add_link(&mut self, link: Link) -> u32 {
        self.links.push(link);
        self.links.len() as u32 - 1
    }
}
