//! Lays a sequence out: a column for each participant, and a row for each thing that happens.

mod lanes;

use inkgate_color::Color;
use inkgate_document::Form;
use kurbo::{Point, Rect, Size};

use crate::declaration::{Declaration, Reference, Role};
use crate::objects::palette;
use crate::plan::{centred, half};
use crate::sequence::{Event, Message, Sequence, Side};
use crate::{Block, Key, Label, Medium, Plan, Spacing, Symbol, Wire};
use lanes::{Lane, lanes};

const NOTE: Symbol = Symbol::Form(Form::Note);

/// A loop or a branch that has not ended.
struct Fragment {
    /// The top, the heading and the rank of each of its branches.
    branches: Vec<(f64, Label, u32)>,
    /// From the left of all that is in it to the right.
    extent: Option<[f64; 2]>,
}

struct Timeline<'a> {
    medium: &'a dyn Medium,
    spacing: Spacing,
    lanes: Vec<Lane>,
    /// The head of each participant, then the lifeline of each, then all else.
    plan: Plan,
    open: Vec<Fragment>,
    /// Under all that is drawn so far.
    y: f64,
    extent: [f64; 2],
    /// That of the event in hand. The next one is for an activation that a message starts.
    rank: u32,
}

pub(crate) fn lay_out(sequence: &Sequence, medium: &dyn Medium) -> Plan {
    let (spacing, lanes) = (medium.spacing(), lanes(sequence, medium));
    let mut timeline = Timeline {
        medium,
        spacing,
        lanes,
        plan: Plan::default(),
        open: Vec::new(),
        y: 0.0,
        extent: [0.0; 2],
        rank: 0,
    };
    for participant in &sequence.participants {
        let key = Key::Given(participant.key.clone());
        let within = participant.team.map(Reference::to_team);
        let declaration = Declaration { within, ..timeline.declare(Role::Plain) };
        timeline.rank += 1;
        timeline.plan.blocks.push(Block::new(
            key,
            participant.symbol,
            participant.label.clone(),
            Rect::ZERO,
            declaration,
        ));
    }
    for lane in 0..sequence.participants.len() {
        timeline.add_to(
            lane,
            "line",
            Symbol::Lifeline,
            Rect::ZERO,
            Declaration::new(Role::Lifeline, None),
        );
    }
    if !sequence.teams.is_empty() {
        timeline.y += half(spacing.padding.height);
    }
    sequence.events.iter().for_each(|event| timeline.event(event));
    timeline.finish(sequence)
}

impl Timeline<'_> {
    fn event(&mut self, event: &Event) {
        let Spacing { line, padding, .. } = self.spacing;
        self.rank += 2;
        match event {
            Event::Message(message) if message.from == message.to => self.message_to_self(message),
            Event::Message(message) => self.message(message),
            Event::Note(side, span, label) => self.note(*side, *span, label),
            Event::Activate(lane) => self.activate(*lane, self.y, Role::Activation),
            Event::Deactivate(lane) => self.deactivate(*lane),
            Event::Destroy(lane) if self.lanes[*lane].gone.is_none() => {
                self.y += padding.height;
                self.end_lane(*lane, Some(self.rank));
                self.y += self.lanes[*lane].head.height;
            }
            Event::Destroy(_) => {}
            Event::Open(heading) => {
                self.open.push(Fragment { branches: Vec::new(), extent: None });
                self.branch(heading);
            }
            Event::Divide(heading) => self.branch(heading),
            Event::Close => {
                self.y += line.height;
                if let Some(fragment) = self.open.pop() {
                    self.close(fragment);
                }
            }
        }
    }

    fn branch(&mut self, heading: &Label) {
        self.y += self.spacing.line.height;
        if let Some(open) = self.open.last_mut() {
            open.branches.push((self.y, heading.clone(), self.rank));
        }
        self.y += self.tag_size(heading).height;
    }

    fn declare(&self, role: Role) -> Declaration {
        Declaration::new(role, Some(self.rank + u32::from(role == Role::Activated)))
    }

    fn reference(&self, lane: usize) -> Reference {
        let (Key::Given(name) | Key::Made(name)) = &self.plan.blocks[lane].key;
        Reference::to(name)
    }

    /// Declares a message or a note.
    fn declare_between(&self, role: Role, lanes: [usize; 2]) -> Declaration {
        Declaration { ends: Some(lanes.map(|lane| self.reference(lane))), ..self.declare(role) }
    }

    fn add(
        &mut self,
        name: &str,
        symbol: Symbol,
        label: Label,
        frame: Rect,
        declaration: Declaration,
    ) -> usize {
        self.plan.blocks.push(Block::new(
            Key::Made(name.to_owned()),
            symbol,
            label,
            frame,
            declaration,
        ));
        self.plan.blocks.len() - 1
    }

    /// Adds a piece of a participant, which moves with its head.
    fn add_to(
        &mut self,
        lane: usize,
        part: &str,
        symbol: Symbol,
        frame: Rect,
        declaration: Declaration,
    ) -> usize {
        let declaration = Declaration { within: Some(self.reference(lane)), ..declaration };
        let (Key::Given(name) | Key::Made(name)) = &self.plan.blocks[lane].key;
        let block =
            self.add(&format!("{name} {part}"), symbol, Label::default(), frame, declaration);
        (self.plan.blocks[lane].group, self.plan.blocks[block].group) = (Some(lane), Some(lane));
        block
    }

    /// Widens the open fragment, and the whole, to hold what lies from `left` to `right`.
    fn hold(&mut self, left: f64, right: f64) {
        let open = self.open.last_mut().map(|open| open.extent.get_or_insert([left, right]));
        for extent in open.into_iter().chain([&mut self.extent]) {
            *extent = [extent[0].min(left), extent[1].max(right)];
        }
    }

    /// The block that a message meets on a lane, and its side towards `x`.
    fn meet(&self, lane: usize, x: f64) -> (usize, f64) {
        let Some(&bar) = self.lanes[lane].active.last() else {
            return (self.lanes.len() + lane, self.lanes[lane].x);
        };
        let frame = self.plan.blocks[bar].frame;
        (bar, x.clamp(frame.x0, frame.x1))
    }

    fn caption(&self, label: &Label) -> Size {
        if label.text.is_empty() {
            Size::ZERO
        } else {
            self.medium.caption(label, true) + self.spacing.line
        }
    }

    /// What the tints of the open fragments come to.
    fn backdrop(&self) -> Color {
        let headings = self.open.iter().filter_map(|fragment| fragment.branches.last());
        let tints = headings.filter_map(|(_, heading, _)| heading.look.fill.as_ref()?.0.as_ref());
        tints.fold(Color::PAPER, |under, tint| tint.over(&under, 1.0))
    }

    fn add_wire(
        &mut self,
        message: &Message,
        ends: [usize; 2],
        points: Vec<Point>,
        text_at: Point,
    ) {
        let (mut label, tips) = (message.label.clone(), message.tips);
        label.look = label.look.over(&palette::wire_on(&self.backdrop()));
        let role = if message.creates { Role::Creation } else { Role::Plain };
        let declaration = self.declare_between(role, [message.from, message.to]);
        self.plan.wires.push(Wire {
            ends,
            points,
            label,
            text_at,
            text_beside: true,
            tips,
            declaration,
        });
    }

    fn message(&mut self, message: &Message) {
        let Message { from, to, ref label, creates, activates, .. } = *message;
        let (line, caption) = (self.spacing.line.height, self.caption(label));
        let creates = creates && self.lanes[to].gone.is_none();
        let head = if creates { self.lanes[to].head } else { Size::ZERO };
        let y =
            self.y + line + (caption.height - half(line)).max(half(head.height)).max(half(line));
        self.y = y + head.height - half(head.height);
        let (sender, start) = self.meet(from, self.lanes[to].x);
        if activates {
            self.activate(to, self.y, Role::Activated);
        }
        let (mut receiver, mut end) = self.meet(to, self.lanes[from].x);
        if creates {
            let frame = centred(Point::new(self.lanes[to].x, y), head);
            (self.lanes[to].born, receiver, end) =
                (Some(frame.y0), to, start.clamp(frame.x0, frame.x1));
            self.hold(frame.x0, frame.x1);
        }
        self.hold(start.min(end), start.max(end));
        let next = if from < to { from + 1 } else { from - 1 };
        let text_at =
            Point::new(half(start + if next == to { end } else { self.lanes[next].x }), y);
        let points = vec![Point::new(start, y), Point::new(end, y)];
        self.add_wire(message, [sender, receiver], points, text_at);
    }

    fn message_to_self(&mut self, message: &Message) {
        let Message { from: lane, ref label, activates, .. } = *message;
        let (Spacing { line, clearance, .. }, caption) = (self.spacing, self.caption(label));
        let top = self.y + clearance.height;
        self.y = top + (caption.height - line.height).max(2.0 * line.height);
        let (sender, start) = self.meet(lane, f64::INFINITY);
        if activates {
            self.activate(lane, self.y, Role::Activated);
        }
        let (receiver, end) = self.meet(lane, f64::INFINITY);
        let out = end + clearance.width + half(line.width);
        self.hold(start, out + caption.width);
        let points =
            [(start, top), (out, top), (out, self.y), (end, self.y)].map(Point::from).into();
        self.add_wire(message, [sender, receiver], points, Point::new(out, half(top + self.y)));
    }

    fn note(&mut self, side: Side, [first, last]: [usize; 2], label: &Label) {
        let (size, clearance) = (self.medium.block(NOTE, label), self.spacing.clearance.width);
        let (left, right) = (self.lanes[first].x, self.lanes[last].x);
        let width =
            if first < last { size.width.max(right - left + 2.0 * clearance) } else { size.width };
        let x = match side {
            Side::Left => left - clearance - width,
            Side::Over => half(left + right - width),
            Side::Right => right + clearance,
        };
        let frame =
            Rect::from_origin_size((x, self.y + self.spacing.line.height), (width, size.height));
        let declaration = self.declare_between(Role::Note(side), [first, last]);
        self.add("note", NOTE, label.clone(), frame, declaration);
        self.hold(frame.x0.min(left), frame.x1.max(right));
        self.y = frame.y1;
    }

    fn activate(&mut self, lane: usize, y: f64, role: Role) {
        let (size, Lane { x, active, .. }) =
            (self.medium.block(Symbol::Activation, &Label::default()), &self.lanes[lane]);
        let x = x + half(size.width) * active.len().min(3) as f64;
        let frame = centred(Point::new(x, y), size);
        let bar = self.add_to(lane, "active", Symbol::Activation, frame, self.declare(role));
        self.lanes[lane].active.push(bar);
    }

    fn deactivate(&mut self, lane: usize) {
        if let Some(bar) = self.lanes[lane].active.pop() {
            let Block { frame, declaration, .. } = &mut self.plan.blocks[bar];
            declaration.until = Some(self.rank);
            frame.y1 = self.y + half(frame.height());
        }
    }

    fn tag_size(&self, heading: &Label) -> Size {
        if heading.text.is_empty() { Size::ZERO } else { self.medium.block(Symbol::Tag, heading) }
    }

    /// `x`, or the first place beyond it, that `way`, where a border does not lie along a lifeline.
    fn off_lifelines(&self, x: f64, way: f64) -> f64 {
        let gap = self.spacing.line.width;
        self.lanes.iter().find(|lane| (lane.x - x).abs() < gap).map_or(x, |lane| lane.x + way * gap)
    }

    /// Each branch is a box of its own, under the one before.
    fn close(&mut self, Fragment { branches, extent }: Fragment) {
        let [left, right] = extent.unwrap_or([0.0; 2]);
        let widest =
            branches.iter().map(|(_, heading, _)| self.tag_size(heading).width).fold(0.0, f64::max);
        let left = self.off_lifelines(left - self.spacing.padding.width, -1.0);
        let right =
            self.off_lifelines((right + self.spacing.padding.width).max(left + widest), 1.0);
        let bottoms: Vec<_> =
            branches.iter().skip(1).map(|(top, ..)| *top).chain([self.y]).collect();
        let first = self.plan.blocks.len();
        for ((top, heading, rank), bottom) in branches.into_iter().zip(bottoms) {
            let look = Label { look: heading.look.clone(), ..Label::default() };
            let branch = Declaration {
                until: Some(self.rank),
                ..Declaration::new(Role::Branch, Some(rank))
            };
            self.add("block", Symbol::Fragment, look, Rect::new(left, top, right, bottom), branch);
            if !heading.text.is_empty() {
                let frame = Rect::from_origin_size((left, top), self.tag_size(&heading));
                self.add(
                    "block title",
                    Symbol::Tag,
                    heading,
                    frame,
                    Declaration::new(Role::Heading, Some(rank)),
                );
            }
        }
        self.plan.blocks[first..].iter_mut().for_each(|block| block.group = Some(first));
        self.hold(left, right);
    }

    /// Ends a lifeline here, with the participant's name once more. `until` is the rank of its `destroy`.
    fn end_lane(&mut self, lane: usize, until: Option<u32>) {
        let Lane { x, head, .. } = self.lanes[lane];
        for bar in std::mem::take(&mut self.lanes[lane].active) {
            self.plan.blocks[bar].frame.y1 = self.y - self.spacing.line.height;
        }
        let frame = Rect::from_origin_size((x - half(head.width), self.y), head);
        let declaration = Declaration { until, ..Declaration::new(Role::Foot, None) };
        let foot = self.add_to(lane, "foot", self.plan.blocks[lane].symbol, frame, declaration);
        self.plan.blocks[foot].label = self.plan.blocks[lane].label.clone();
        self.lanes[lane].gone = Some(self.y);
        self.hold(frame.x0, frame.x1);
    }

    fn finish(mut self, sequence: &Sequence) -> Plan {
        let (count, padding) = (self.lanes.len(), self.spacing.padding);
        self.y += self.spacing.clearance.height;
        for lane in 0..count {
            if self.lanes[lane].gone.is_none() {
                self.end_lane(lane, None);
            }
            let Lane { x, head, born, gone, .. } = self.lanes[lane];
            let frame =
                Rect::from_origin_size((x - half(head.width), born.unwrap_or(-head.height)), head);
            self.plan.blocks[lane].frame = frame;
            self.plan.blocks[count + lane].frame =
                Rect::new(x, frame.y1, x, gone.unwrap_or(self.y));
        }
        let lanes: Vec<_> = (0..count).filter(|lane| self.lanes[*lane].born.is_none()).collect();
        let team = |lane: &usize| sequence.participants[*lane].team;
        for members in lanes.chunk_by(|one, other| team(one) == team(other)) {
            let Some(team) = team(&members[0]) else { continue };
            let (label, role) = (&sequence.teams[team], Role::Team(Reference::to_team(team)));
            let heads = members
                .iter()
                .map(|lane| self.plan.blocks[*lane].frame)
                .reduce(|all, it| all.union(it));
            let title = self.medium.block(Symbol::Zone, label);
            let mut frame =
                heads.unwrap_or_default().inflate(half(padding.width + 1.0), half(padding.height));
            frame.y0 -= title.height;
            let zone =
                self.add("box", Symbol::Zone, label.clone(), frame, Declaration::new(role, None));
            members.iter().for_each(|lane| self.plan.blocks[*lane].zone = Some(zone));
        }
        let whole = Rect::new(self.extent[0], 0.0, self.extent[1], 0.0);
        self.plan.frame(self.plan.blocks.iter().fold(whole, |all, block| all.union(block.frame)));
        self.plan
    }
}
