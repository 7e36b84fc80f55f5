//! Shows which element a marker would go on.

use inkgate_anchor::{Element, PageQuestion, Target};
use inkgate_editor::{Editor, Tool};
use kurbo::{Point, Rect};
use sycamore::prelude::*;
use sycamore::web::tags::{b, bdi, div, kbd, span};
use wasm_bindgen_futures::spawn_local;

use super::surface::Surface;
use crate::editor::Each;
use crate::widgets::{keyed, place};

/// The room that the label needs above the box.
const LABEL_HEIGHT: f64 = 28.0;
/// How far a hand slips between aiming and clicking.
const NEAR: f64 = 6.0;
/// How far a wheel turns for one step. A touchpad sends many small turns.
const WHEEL_STEP: f64 = 40.0;

/// What is under the pointer, and which of that the person has stepped to.
#[derive(Clone, PartialEq)]
pub(super) struct Picked {
    /// In the document.
    pub(super) spot: Point,
    /// The element there, then its ancestors.
    pub(super) under: Vec<Element>,
    /// Whether those have too little to tie a mark to.
    pub(super) is_brief: bool,
    /// Outwards from the one that a marker goes on by itself.
    pub(super) steps: isize,
    /// The window's corner in the document.
    pub(super) corner: Point,
}

impl Picked {
    /// The element that the picker outlines, alone.
    pub(super) fn shown(&self) -> &[Element] {
        self.index(0).map_or(&[], |at| &self.under[at..=at])
    }

    fn index(&self, further: isize) -> Option<usize> {
        Target::at(self.spot).step(&self.under, self.steps + further)
    }

    fn can_step(&self, by: isize) -> bool {
        self.index(by) != self.index(0)
    }

    /// Keeps the element that `earlier` had stepped to, while the pointer stays on the same one.
    fn continuing(self, earlier: Option<&Self>) -> Self {
        let start = |it: &Self| Target::at(it.spot).choose(&it.under).map(|it| it.frame);
        let earlier = earlier.filter(|earlier| start(earlier) == start(&self));
        Self { steps: earlier.map_or(0, |it| it.steps), ..self }
    }
}

impl Surface {
    /// The pointer has moved on the drawing area, or left it.
    pub(crate) fn hover(self, at: Option<Point>) {
        self.pointer.set(at);
    }

    /// Where in the window the picker points, if it outlines an element.
    pub(crate) fn picker_point(self) -> Option<Point> {
        self.picked.with_untracked(|it| it.as_ref().map(|it| it.spot - it.corner.to_vec2()))
    }

    /// Whether the picker would show, if the pointer were on an element.
    pub(crate) fn can_pick(self) -> bool {
        self.is_following.get_untracked() && self.editor.read(|it, _| is_picking(it)) == Some(true)
    }

    /// Points the picker without a pointer.
    pub(crate) fn pick_mid_view(self) {
        self.hover(self.editor.read(|editor, _| editor.camera().viewport().to_rect().center()));
    }

    /// Takes the picker to its element's parent for 1, and to the child under the pointer for -1.
    pub(crate) fn step_picker(self, by: isize) {
        self.picked.update(|picked| {
            picked.iter_mut().filter(|it| it.can_step(by)).for_each(|it| it.steps += by);
        });
    }

    /// Steps outwards as a wheel turns up.
    pub(crate) fn turn_picker(self, down: f64) {
        let turn = self.shared.wheel_turn.take() + down;
        match turn.abs() >= WHEEL_STEP {
            true => self.step_picker(if turn < 0.0 { 1 } else { -1 }),
            false => self.shared.wheel_turn.set(turn),
        }
    }

    /// What the picker showed at this spot. Chromium moves the focus on the very press, so a menu
    /// that closes with that is gone before the marker is there to ask.
    pub(super) fn picked_near(self, spot: Point) -> Option<Picked> {
        self.picked.get_clone_untracked().filter(|it| it.spot.distance(spot) <= NEAR)
    }
}

fn is_picking(editor: &Editor) -> bool {
    editor.tool() == Tool::Marker && editor.typed_in().is_none()
}

/// A box around the element under the pointer, with its role and name.
pub(crate) fn picker(surface: Surface) -> View {
    let is_picking = surface.editor.watch(Each::Revision, |editor, _| is_picking(editor));
    // Its label would cover the note that was just written, so it waits for the pointer to move.
    let is_typing = surface.editor.watch(Each::Revision, |editor, _| editor.typed_in().is_some());
    create_effect(on(is_typing, move || surface.hover(None)));
    let (picked, is_asking) = (surface.picked, create_signal(false));
    let target_point = create_selector(move || {
        let at =
            surface.pointer.get().filter(|_| is_picking.get() && !surface.is_browsing.get())?;
        surface.moved.track();
        let viewport = surface.shared.viewport.get();
        Some(at + (viewport.x, viewport.y))
    });
    let asked = create_signal(None);
    create_effect(move || match target_point.get() {
        None => {
            asked.set_silent(None);
            picked.set(None);
        }
        // One question at a time, so that a slow page is never behind the pointer by more.
        Some(spot) if !is_asking.get() && asked.replace_silent(Some(spot)) != Some(spot) => {
            is_asking.set_silent(true);
            let brief = !surface.has_focus();
            let report = surface.ask(PageQuestion::Under { at: spot.into(), brief });
            spawn_local(async move {
                let report =
                    report.await.ok().filter(|_| target_point.get().is_some()).unwrap_or_default();
                let (under, corner) = (report.groups.concat(), report.view.rect().origin());
                let found = Some(Picked { spot, under, is_brief: brief, steps: 0, corner })
                    .filter(|it| !it.under.is_empty())
                    .map(|it| picked.with_untracked(|earlier| it.continuing(earlier.as_ref())));
                surface.scope.run_in(|| {
                    picked.set(found);
                    is_asking.set(false);
                });
            });
        }
        Some(_) => {}
    });
    let shown = move || picked.with(|it| it.as_ref().and_then(Outline::of));
    keyed(shown, |shown| shown.map(Outline::view))
}

/// What the picker draws.
#[derive(Clone, PartialEq)]
struct Outline {
    frame: Rect,
    role: String,
    text: String,
    has_parent: bool,
    has_child: bool,
}

impl Outline {
    fn of(picked: &Picked) -> Option<Self> {
        let element = picked.shown().first()?;
        Some(Self {
            frame: element.frame.rect() - picked.corner.to_vec2(),
            role: element.role.clone(),
            text: element.fingerprint.text.clone(),
            has_parent: picked.can_step(1),
            has_child: picked.can_step(-1),
        })
    }

    fn view(self) -> View {
        let step = |is_possible: bool, key: &'static str, to: &'static str| {
            is_possible.then(|| View::from(span().children((kbd().children(key), to))))
        };
        let label = span().children((
            span().class("name").children((
                b().children(self.role),
                " ",
                bdi().children(self.text),
            )),
            step(self.has_parent, "↑", " parent"),
            step(self.has_child, "↓", " child"),
        ));
        // The label of a box that starts above the window stays in sight.
        let label = label.attr("style", format!("--hidden:{}px", (-self.frame.y0).max(0.0)));
        let class = match self.frame {
            frame if frame.y0 >= LABEL_HEIGHT => "picker",
            frame if frame.height() > 4.0 * LABEL_HEIGHT => "picker inside",
            _ => "picker low",
        };
        div()
            .class(class)
            .attr("aria-hidden", "true")
            .attr("style", place(self.frame))
            .children(label)
            .into()
    }
}
