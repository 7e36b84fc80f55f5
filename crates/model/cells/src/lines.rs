//! Box-drawing characters, and the arms by which they join.

use crate::CellPoint;

/// The arms of U+2500 to U+257F: up, right, down and left, each light, heavy, double or none.
const ARMS: &[u8; 128 * 5] = b"\
    .l.l .h.h l.l. h.h. .l.l .h.h l.l. h.h. .l.l .h.h l.l. h.h. .ll. .hl. .lh. .hh. \
    ..ll ..lh ..hl ..hh ll.. lh.. hl.. hh.. l..l l..h h..l h..h lll. lhl. hll. llh. \
    hlh. hhl. lhh. hhh. l.ll l.lh h.ll l.hl h.hl h.lh l.hh h.hh .lll .llh .hll .hlh \
    .lhl .lhh .hhl .hhh ll.l ll.h lh.l lh.h hl.l hl.h hh.l hh.h llll lllh lhll lhlh \
    hlll llhl hlhl hllh hhll llhh lhhl hhlh lhhh hlhh hhhl hhhh .l.l .h.h l.l. h.h. \
    .d.d d.d. .dl. .ld. .dd. ..ld ..dl ..dd ld.. dl.. dd.. l..d d..l d..d ldl. dld. \
    ddd. l.ld d.dl d.dd .dld .ldl .ddd ld.d dl.l dd.d ldld dldl dddd .ll. ..ll l..l \
    ll.. .... .... .... ...l l... .l.. ..l. ...h h... .h.. ..h. .h.l l.h. .l.h h.l. \
";
const FIRST_BOX_CHARACTER: u32 = 0x2500;
pub(crate) const NO_ARM: u8 = b'.';

/// The step that each arm points along.
const STEPS: [(i64, i64); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];
/// These heads have no emoji form, unlike ▶ and ◀, so they stay one column wide everywhere.
pub(crate) const HEADS: [char; 4] = ['▲', '►', '▼', '◄'];

pub(crate) type Arms = [u8; 4];

/// The characters that a figure is drawn with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LineKind {
    /// `┌─┐`
    #[default]
    Light,
    /// `╭─╮`
    Rounded,
    /// `┏━┓`
    Heavy,
    /// `╔═╗`
    Double,
}

impl LineKind {
    pub(crate) fn arm(self) -> u8 {
        match self {
            Self::Light | Self::Rounded => b'l',
            Self::Heavy => b'h',
            Self::Double => b'd',
        }
    }

    pub(crate) fn character(self, mut arms: Arms) -> Option<char> {
        if let [only] = (0..4).filter(|&side| arms[side] != NO_ARM).collect::<Vec<_>>()[..] {
            arms[opposite(only)] = arms[only];
        }
        // Unicode lacks some mixes, such as heavy with double. The new line then sets the weight.
        let uniform = arms.map(|arm| if arm == NO_ARM { arm } else { self.arm() });
        Some(match (self, character_with(arms).or_else(|| character_with(uniform))?) {
            (Self::Rounded, '┌') => '╭',
            (Self::Rounded, '┐') => '╮',
            (Self::Rounded, '┘') => '╯',
            (Self::Rounded, '└') => '╰',
            (_, square) => square,
        })
    }
}

/// Each cell of a path but the last, with the side on which the path leaves it.
pub(crate) fn steps_through(corners: &[CellPoint]) -> Vec<(CellPoint, usize)> {
    let mut steps = Vec::new();
    for &[mut point, end] in corners.array_windows() {
        let step = ((end.x - point.x).signum(), (end.y - point.y).signum());
        let Some(side) = STEPS.iter().position(|&other| other == step) else { continue };
        while point != end {
            steps.push((point, side));
            point = neighbour(point, side);
        }
    }
    steps
}

pub(crate) fn neighbour(point: CellPoint, side: usize) -> CellPoint {
    point.offset(STEPS[side].0, STEPS[side].1)
}

pub(crate) fn opposite(side: usize) -> usize {
    (side + 2) % 4
}

pub(crate) fn arms_of(character: char) -> Option<Arms> {
    let index = u32::from(character).checked_sub(FIRST_BOX_CHARACTER)?;
    let &[arms @ .., _] = ARMS.as_chunks::<5>().0.get(index as usize)?;
    Some(arms).filter(|&arms| arms != [NO_ARM; 4])
}

/// Solid, square characters come first in the block, so those are the ones found.
fn character_with(arms: Arms) -> Option<char> {
    ('─'..='╿').find(|&character| arms_of(character) == Some(arms))
}

/// The ASCII for a character that draws. Any other character stays.
pub(crate) fn ascii_for(character: char) -> char {
    match (arms_of(character), character) {
        (Some([NO_ARM, b'd', NO_ARM, _]), _) => '=',
        (Some([NO_ARM, _, NO_ARM, _]), _) => '-',
        (Some([_, NO_ARM, _, NO_ARM]), _) => '|',
        (Some(_), _) => '+',
        (_, '╱') => '/',
        (_, '╲') => '\\',
        (_, '╳' | '×' | '✓' | '✗' | '☑') => 'x',
        (_, '▲' | '△' | '▴' | '↑') => '^',
        (_, '►' | '▶' | '▷' | '▸' | '→' | '⇒') => '>',
        (_, '▼' | '▽' | '▾' | '↓') => 'v',
        (_, '◄' | '◀' | '◁' | '◂' | '←' | '⇐') => '<',
        (_, '•' | '●' | '◆' | '▪') => '*',
        (_, '◦' | '○' | '◇') => 'o',
        (_, '▀'..='▟' | '■') => '#',
        (_, '‘' | '’') => '\'',
        (_, '“' | '”') => '"',
        (_, '–' | '—') => '-',
        _ => character,
    }
}
