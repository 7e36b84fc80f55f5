//! Commands that move, resize, stack and group the selection.

use inkgate_board::Board;
use inkgate_document::{Arrangement, Draft, Id, Order};
use kurbo::Vec2;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::context::EditorContext;
use crate::frame::Frame;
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
            Command::Reorder(order) => context.reorder(&mut draft, order),
            Command::Arrange(how) => draft.arrange(&context.units(), how),
            Command::Group if context.has_units(2) => {
                context.regroup(&mut draft, Some(&board.new_id()));
            }
            Command::Ungroup => context.regroup(&mut draft, None),
            _ => {}
        }
        context.steer(&mut draft);
        let edit = draft.finish();
        self.commit_run(board, run, edit);
    }
}

impl EditorContext<'_> {
    /// Whether the selection has so many things that move separately.
    pub(super) fn has_units(self, count: usize) -> bool {
        let mut seen = FxHashSet::default();
        let names = self.editable().map(|object| object.group_id.as_ref().unwrap_or(&object.id));
        names.filter(|name| seen.insert(*name)).nth(count - 1).is_some()
    }

    pub(super) fn can_arrange(self, how: Arrangement) -> bool {
        let spreads = matches!(how, Arrangement::DistributeX | Arrangement::DistributeY);
        self.editable()
            .filter(|it| it.bindings().next().is_none())
            .nth(1 + usize::from(spreads))
            .is_some()
    }

    /// What lines up as one: each group, and each other object. A selection within one group
    /// lines up its members. Bound connectors just follow.
    fn units(self) -> Vec<Vec<Id>> {
        let by_group = self.has_units(2);
        let mut units: FxHashMap<_, Vec<Id>> = FxHashMap::default();
        for object in self.editable().filter(|object| object.bindings().next().is_none()) {
            let name = object.group_id.as_ref().filter(|_| by_group).unwrap_or(&object.id);
            units.entry(name).or_default().push(object.id.clone());
        }
        units.into_values().collect()
    }

    fn regroup(self, draft: &mut Draft<'_>, group: Option<&Id>) {
        for object in self.editable() {
            draft.update(&object.id, |object| object.group_id = group.cloned());
        }
    }

    /// Keeps the selection's own order. A single step passes the next object that it overlaps,
    /// since passing any other would change nothing that can be seen.
    fn reorder(self, draft: &mut Draft<'_>, order: Order) {
        let mut objects = self.stacked();
        if matches!(order, Order::Forward | Order::Back) {
            objects.reverse();
        }
        let Some(area) = self.frame().map(Frame::bounds) else { return };
        let others = self.near(area).map(|placed| &placed.object.id);
        let others: FxHashSet<_> = others.filter(|id| !self.selection().contains(*id)).collect();
        // Each one stops right beside the object that it passes, so the last to move is nearest.
        for object in objects.into_iter().filter(|object| !object.locked) {
            draft.reorder(&object.id, order, |other| others.contains(&other.object.id));
        }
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
