//! Commands that move, resize and stack the selection.

use inkgate_board::Board;
use inkgate_document::{Arrangement, Draft, Id, Object};
use kurbo::Vec2;
use rustc_hash::FxHashMap;

use crate::context::EditorContext;
use crate::frame::Frame;
use crate::groups::{Unit, common_depth};
use crate::reshape::Stretch;
use crate::{Command, Editor};

/// How much a key resizes by, in pixels.
const GROWTH: f64 = 10.0;

impl Editor {
    pub(super) fn arrange(&mut self, board: &mut Board, command: Command) {
        // A held key repeats, and that is one move.
        let repeats = matches!(command, Command::Nudge(..) | Command::Grow(_) | Command::Turn(_));
        let run = if repeats { self.run_of("keys") } else { self.new_run() };
        let (context, mut draft) = (self.context(board), board.draft());
        match command {
            Command::Nudge(way, pixels) => {
                context.carry(&mut draft, way.unit() * f64::from(pixels));
            }
            Command::Grow(way) => context.grow(&mut draft, way.unit() * GROWTH),
            Command::Turn(degrees) => context.turn(&mut draft, degrees.into()),
            Command::FlipAcross => context.flip(&mut draft, Vec2::new(-1.0, 1.0)),
            Command::FlipDown => context.flip(&mut draft, Vec2::new(1.0, -1.0)),
            Command::Reorder(order) => context.restack(&mut draft, order),
            Command::Arrange(how) => draft.arrange(&context.units(), how),
            _ => {}
        }
        context.steer(&mut draft);
        let edit = draft.finish();
        // A zone that is nudged over other objects does not sweep them up.
        let held = std::mem::take(&mut self.held);
        self.commit_run(board, run, edit);
        if matches!(command, Command::Nudge(..)) {
            self.held = held;
        }
    }
}

impl EditorContext<'_> {
    pub(super) fn can_arrange(self, how: Arrangement) -> bool {
        let spreads = matches!(how, Arrangement::DistributeX | Arrangement::DistributeY);
        self.editable()
            .filter(|it| it.bindings().next().is_none())
            .nth(1 + usize::from(spreads))
            .is_some()
    }

    /// What lines up as one: each group, each zone with what it holds, and each other object. A
    /// selection that is just one of those lines up its parts. Bound connectors just follow.
    fn units(self) -> Vec<Vec<Id>> {
        let is_free = |object: &&Object| object.bindings().next().is_none();
        let depth = common_depth(self.editable().filter(is_free));
        let unit = |object| Unit::at(depth.max(self.open_depth(object)), object);
        let zone = |object: &Object| self.get(self.held().get(&object.id)?);
        let mut outermost = self.editable().filter(is_free).map(|it| unit(zone(it).unwrap_or(it)));
        let is_one = outermost.next().is_none_or(|first| outermost.all(|other| other == first));
        let mut units: FxHashMap<_, Vec<Id>> = FxHashMap::default();
        for object in self.editable().chain(self.contents()).filter(is_free) {
            let zone = zone(object).filter(|_| !is_one || !self.selection().contains(&object.id));
            units.entry(unit(zone.unwrap_or(object))).or_default().push(object.id.clone());
        }
        units.into_values().collect()
    }

    fn flip(self, draft: &mut Draft<'_>, factor: Vec2) {
        if let Some(frame) = self.frame().map(|frame| Frame::upright(frame.bounds())) {
            let anchor = frame.rect.center();
            self.stretch(draft, Stretch { frame, anchor, factor, scales_text: false });
        }
    }

    fn grow(self, draft: &mut Draft<'_>, by: Vec2) {
        let Some(frame) = self.frame() else { return };
        let ratio = |side: f64, more: f64| {
            if side > 0.0 && side + more > 0.0 { 1.0 + more / side } else { 1.0 }
        };
        let mut factor =
            Vec2::new(ratio(frame.rect.width(), by.x), ratio(frame.rect.height(), by.y));
        let scales_text = self.is_rigid();
        if scales_text {
            factor = Vec2::splat(factor.x * factor.y);
        }
        let mut stretch = Stretch { frame, anchor: frame.rect.origin(), factor, scales_text };
        if let Some(shape) = self.only() {
            stretch = stretch.with_room_for_text(shape, self.fonts());
        }
        self.stretch(draft, stretch);
    }
}
