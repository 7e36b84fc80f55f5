//! The card beside a marker, which has its note and the latest reply.

use kurbo::{Point, Rect, Size, Vec2};

use super::{Align, Caption, LINE_HEIGHT, Marker, Measure, Object, Reply, TextBlock};

/// Between the disc and the card.
const GAP: f64 = 7.0;
/// Between the note and the reply.
const REPLY_GAP: f64 = 9.0;
/// The room for a note's first words, so that the card does not change sides as they are typed.
const LEAST_WIDTH: f64 = 80.0;
/// How far around its tip a marker means the page.
const TIP_RADIUS: f64 = 6.0;
/// How many square pixels of the element are rather covered than the card put a pixel further away.
const COST_OF_DISTANCE: f64 = 8.0;
/// How many square pixels of the element are rather covered than one of another note or a dialog.
const COST_OF_OBSTACLE: f64 = 20.0;
const NAME_SIZE: f64 = 11.0;
const REPLY_SIZE: f64 = 13.0;
/// In characters.
const LONGEST_NAME: usize = 28;
const LONGEST_REPLY: usize = 120;

/// Where a marker's card may go on a web page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Room {
    /// It stays inside this.
    pub area: Rect,
    /// It keeps off this.
    pub element: Option<Rect>,
}

/// A marker's card in its place, before the object's transform.
#[derive(Clone, Debug, PartialEq)]
pub struct Card<'a> {
    /// Its edge.
    pub frame: Rect,
    /// The note, which may be empty.
    pub note: Caption<'a>,
    /// The latest reply.
    pub reply: Option<Excerpt>,
}

/// The start of a reply, under the name of its writer.
#[derive(Clone, Debug, PartialEq)]
pub struct Excerpt {
    /// Whether a client wrote it, and not the person.
    pub is_from_client: bool,
    name: String,
    text: String,
    frames: [Rect; 2],
}

impl Object {
    /// A marker's card, unless it is resolved or has nothing to say.
    pub fn card(&self, fonts: &dyn Measure) -> Option<Card<'_>> {
        let marker = self.geometry.as_marker().filter(|it| !it.resolved)?;
        let is_blank = marker.note.is_empty() && marker.thread.is_empty();
        self.text_block().filter(|_| !is_blank).map(|note| Card::new(marker, note, fonts))
    }
}

impl<'a> Card<'a> {
    /// Between its words and its edge.
    pub const PADDING: f64 = 5.0;

    pub(super) fn new(marker: &Marker, note: TextBlock<'a>, fonts: &dyn Measure) -> Self {
        let mut reply = marker.thread.last().map(|reply| Excerpt::new(reply, note, fonts));
        let words = match note.text {
            "" => Size::new(LEAST_WIDTH, LINE_HEIGHT * note.size),
            _ => fonts.measure(&note),
        };
        let reply_top = if note.text.is_empty() { 0.0 } else { words.height + REPLY_GAP };
        let lines = reply.iter().flat_map(|it| it.frames).map(|it| it + Vec2::new(0.0, reply_top));
        let content = lines.fold(words.to_rect(), |all, one| all.union(one));
        let first_line = LINE_HEIGHT * note.size + 2.0 * Self::PADDING;
        let frame = place(marker, content.inset(Self::PADDING).size(), first_line);
        let corner = frame.origin() + (Self::PADDING, Self::PADDING);
        for frame in reply.iter_mut().flat_map(|it| &mut it.frames) {
            *frame = *frame + corner.to_vec2() + Vec2::new(0.0, reply_top);
        }
        Self { frame, note: caption(note, Rect::from_origin_size(corner, words)), reply }
    }

    /// The point of its edge that a line from the disc goes to, if it could be taken for another's.
    pub fn leader_from(&self, marker: &Marker) -> Option<Point> {
        let Rect { x0, y0, x1, y1 } = self.frame;
        let nearest = Point::new(marker.x.max(x0).min(x1), marker.y.max(y0).min(y1));
        let is_far = nearest.distance((marker.x, marker.y).into()) > Marker::RADIUS + 2.0 * GAP;
        (is_far || marker.obstacles.is_some()).then_some(nearest)
    }

    /// The writer's name and the words of the reply.
    pub fn reply_captions(&self) -> Option<[Caption<'_>; 2]> {
        let reply = self.reply.as_ref()?;
        let [name, text] = reply.blocks(self.note.block);
        Some([caption(name, reply.frames[0]), caption(text, reply.frames[1])])
    }
}

impl Excerpt {
    /// Its corner is at the origin.
    fn new(reply: &Reply, note: TextBlock<'_>, fonts: &dyn Measure) -> Self {
        let mut excerpt = Self {
            is_from_client: reply.client.is_some(),
            name: shortened(reply.writer(), LONGEST_NAME),
            text: shortened(&reply.text, LONGEST_REPLY),
            frames: [Rect::ZERO; 2],
        };
        let [name, text] = excerpt.blocks(note).map(|block| fonts.measure(&block));
        excerpt.frames = [name.to_rect(), Rect::from_origin_size((0.0, name.height + 1.0), text)];
        excerpt
    }

    fn blocks<'a>(&'a self, note: TextBlock<'a>) -> [TextBlock<'a>; 2] {
        [(&self.name, NAME_SIZE, true), (&self.text, REPLY_SIZE, false)]
            .map(|(text, size, bold)| TextBlock { text, size, bold, italic: false, ..note })
    }
}

impl Reply {
    /// The name that it is shown under.
    pub fn writer(&self) -> &str {
        self.client.as_deref().unwrap_or("You")
    }
}

fn caption(block: TextBlock<'_>, frame: Rect) -> Caption<'_> {
    Caption::new(block, Align::Left, frame)
}

/// One paragraph of at most so many characters, with an ellipsis if there were more.
fn shortened(text: &str, longest: usize) -> String {
    let spaced = text.split_whitespace().flat_map(|word| [' '].into_iter().chain(word.chars()));
    let mut letters = spaced.skip(1);
    let start: String = letters.by_ref().take(longest).collect();
    if letters.next().is_some() { format!("{}…", start.trim_end()) } else { start }
}

/// The place around the disc that covers least of what the marker points at, and of its obstacles. Of
/// equals the first wins, which is to the right, with a line level with the disc.
fn place(marker: &Marker, size: Size, first_line: f64) -> Rect {
    let centre = Point::new(marker.x, marker.y);
    let around = |point, radius: f64| Rect::from_center_size(point, (2.0 * radius, 2.0 * radius));
    let (disc, tip) = (around(centre, Marker::RADIUS), around(marker.tip(), TIP_RADIUS));
    let element = marker.room.as_ref().and_then(|room| room.element).unwrap_or(tip);
    let (width, height) = (size.width.max(LEAST_WIDTH + 2.0 * Card::PADDING), size.height);
    let (right, left) = (disc.x1 + GAP, disc.x0 - GAP - width);
    let (down, up) = (centre.y - first_line / 2.0, centre.y + first_line / 2.0 - height);
    // Growing away from the tip leaves the element's row in sight.
    let rows = if marker.tip().y > centre.y { [up, down] } else { [down, up] };
    let beside = [right, left].into_iter().flat_map(|x| rows.map(|y| (x, y)));
    let over_and_under = [disc, disc.union(element)].into_iter().flat_map(|it| {
        let rows = [it.y0 - GAP - height, it.y1 + GAP];
        rows.into_iter().flat_map(move |y| [(disc.x0, y), (disc.x1 - width, y)])
    });
    let obstacles = marker.obstacles.as_deref().unwrap_or_default();
    let past_obstacles = obstacles.iter().flat_map(|it| {
        let (under, over) = (it.y1 + GAP / 2.0, it.y0 - GAP / 2.0 - height);
        // Further out, it is not taken for the note of a disc in the same column.
        let (right, left) = (right + 2.0 * GAP, left - 2.0 * GAP);
        [(right, under), (right, over), (left, under), (left, over), (it.x1 + GAP, rows[0])]
    });
    let slots = beside.chain(over_and_under).chain(past_obstacles).map(|corner| {
        let slot = Rect::from_origin_size(corner, (width, height));
        slot + marker.room.as_ref().map_or(Vec2::ZERO, |room| room.way_in(slot))
    });
    let cost = |slot: &Rect| {
        let covers = |area: Rect| slot.intersect(area).area();
        let gaps = [slot.y0 - disc.y1, disc.y0 - slot.y1, slot.x0 - disc.x1, disc.x0 - slot.x1];
        let distance = gaps.into_iter().fold(GAP, f64::max);
        let hides_others = COST_OF_OBSTACLE * obstacles.iter().copied().map(covers).sum::<f64>();
        let hides_marker = covers(disc.inset(GAP / 2.0)) + covers(tip);
        (100.0 * hides_marker + hides_others + covers(element) + COST_OF_DISTANCE * distance)
            .round()
    };
    let slot = slots.min_by(|one, other| cost(one).total_cmp(&cost(other))).unwrap_or(disc);
    Rect::from_origin_size((disc.x0.min(slot.x1 - size.width).max(slot.x0), slot.y0), size)
}

impl Room {
    /// The shortest move that takes a box into the area. One that is too large shows its start.
    pub fn way_in(&self, rect: Rect) -> Vec2 {
        let Rect { x0, y0, x1, y1 } = self.area;
        let across = (x1 - rect.x1).min(0.0).max(x0 - rect.x0);
        Vec2::new(across, (y1 - rect.y1).min(0.0).max(y0 - rect.y0))
    }
}
