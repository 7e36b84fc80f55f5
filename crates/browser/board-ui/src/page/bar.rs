//! The corner bar over a web page. It makes way for the page's controls and for notes, until the person moves it.

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use inkgate_anchor::{Site, ToSurface, Viewport};
use inkgate_consent::{BarPlace, BarSearch, controls_moved};
use inkgate_document::{Area, Object, Presence};
use inkgate_protocol::to_json;
use inkgate_webext::storage;
use kurbo::{Point, Rect, Size, Vec2};
use serde::{Deserialize, Serialize};
use sycamore::prelude::*;
use sycamore::web::events;
use sycamore::web::tags::div;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Element, KeyboardEvent, PointerEvent};

use super::changes::on_each_change;
use super::surface::Surface;
use crate::editor::Each;
use crate::widgets::{box_of, button, icon, icon_button, icons, keeps_focus, viewport};

/// How far an arrow key moves the bar, and how far with Shift.
const KEY_STEPS: [f64; 2] = [16.0, 128.0];
/// A press that strays no further than this is no drag.
const LEAST_DRAG: f64 = 3.0;
/// How long the bar keeps still after the pointer has moved over it.
const STILL_MS: u32 = 1_000;
const HOW_TO_MOVE: &str =
    "Drag the bar, or use the arrow keys. Double-click or press Home to let it find its own place.";

#[wasm_bindgen]
extern "C" {
    type ResizeObserver;
    #[wasm_bindgen(constructor)]
    fn new(callback: &JsValue) -> ResizeObserver;
    #[wasm_bindgen(method)]
    fn observe(this: &ResizeObserver, element: &Element);
}

/// What the person has done with the bar. It is remembered for the site.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Choice {
    place: Option<BarPlace>,
    is_folded: bool,
}

#[derive(Clone, Copy)]
struct Bar {
    surface: Surface,
    node: NodeRef,
    choice: Signal<Choice>,
    /// Where it is unless the person has moved it. `None` until the page has been looked at.
    free_place: Signal<Option<BarPlace>>,
    /// Its own size and the window's.
    sizes: Signal<(Size, Size)>,
    /// Where a drag began, and the bar's box then.
    drag: Signal<Option<(Point, Rect)>>,
    /// Runs while the pointer is, or has just been, on it.
    still_timer: Signal<Option<Timeout>>,
}

/// A bar of controls. When it is folded it still shows `first`, Stop and a client's question.
pub(crate) fn movable_bar(surface: Surface, first: View, rest: View) -> View {
    let bar = Bar {
        surface,
        node: create_node_ref(),
        choice: create_signal(Choice::default()),
        free_place: create_signal(None),
        sizes: create_signal((Size::ZERO, viewport())),
        drag: create_signal(None),
        still_timer: create_signal(None),
    };
    let place = move || bar.choice.get().place.or(bar.free_place.get()).unwrap_or_default();
    // In its corner it is part of the board's layout.
    let style = create_selector(move || {
        let (size, window) = bar.sizes.get();
        (place() != BarPlace::default()).then(|| place().css(size, window))
    });
    let margins = create_selector(move || {
        let (size, window) = bar.sizes.get();
        let margins = place().popup_margins(size, window);
        format!("--popup-top:{:.0}px;--popup-bottom:{:.0}px", margins.y0, margins.y1)
    });
    create_effect(on((style, margins), move || {
        document().body().map(|body| body.set_attribute("style", &margins.get_clone()));
        controls_moved();
    }));
    on_mount(move || bar.start());
    let is_folded = create_selector(move || bar.choice.get().is_folded);
    div()
        .r#ref(bar.node)
        .class("panel bar corner")
        .attr("style", move || style.get_clone())
        .bool_attr("data-placed", move || bar.free_place.get().is_some())
        .bool_attr("data-folded", move || is_folded.get())
        .bool_attr("data-dragged", move || bar.drag.get().is_some())
        .on(events::pointermove, move |_| bar.keep_still())
        .children((
            keeps_focus(div()).class("lasting").children((bar.grip(), bar.fold(is_folded), first)),
            rest,
        ))
        .into()
}

impl Bar {
    fn grip(self) -> View {
        icon_button("Move the bar", icons::GRIP, || {})
            .class("icon grip")
            .attr("title", HOW_TO_MOVE)
            .on(events::pointerdown, move |event: PointerEvent| self.start_drag(&event))
            .on(events::pointermove, move |event: PointerEvent| self.follow_drag(&event))
            .on(events::lostpointercapture, move |_| {
                self.drag.set(None);
                self.remember();
            })
            .on(events::dblclick, move |_| {
                self.put(None);
                self.remember();
            })
            .on(events::keydown, move |event: KeyboardEvent| self.key_down(&event))
            .into()
    }

    fn fold(self, is_folded: ReadSignal<bool>) -> View {
        let name = move || if is_folded.get() { "Unfold the bar" } else { "Fold the bar" };
        let outline = move || icon(if is_folded.get() { icons::UNFOLD } else { icons::FOLD });
        let toggle = move || {
            self.choice.update(|choice| choice.is_folded = !choice.is_folded);
            self.remember();
        };
        button(View::from(outline), toggle)
            .class("icon fold")
            .attr("aria-label", name)
            .attr("title", name)
            .into()
    }

    fn start_drag(self, event: &PointerEvent) {
        let grip = event.current_target().filter(|_| event.button() == 0);
        let capture = |grip: Element| grip.set_pointer_capture(event.pointer_id()).is_ok();
        if grip.map(JsCast::unchecked_into).is_some_and(capture) {
            self.drag.set(Some((position(event), self.frame())));
        }
    }

    fn follow_drag(self, event: &PointerEvent) {
        let Some((start, frame)) = self.drag.get() else { return };
        let by = position(event) - start;
        if by.hypot() > LEAST_DRAG || self.frame() != frame {
            self.put(Some(frame + by));
        }
    }

    fn key_down(self, event: &KeyboardEvent) {
        let step = KEY_STEPS[usize::from(event.shift_key())];
        let by = match &*event.key() {
            _ if event.ctrl_key() || event.meta_key() || event.alt_key() => return,
            "ArrowLeft" => Some(Vec2::new(-step, 0.0)),
            "ArrowRight" => Some(Vec2::new(step, 0.0)),
            "ArrowUp" => Some(Vec2::new(0.0, -step)),
            "ArrowDown" => Some(Vec2::new(0.0, step)),
            "Home" => None,
            _ => return,
        };
        event.prevent_default();
        self.put(by.map(|by| self.frame() + by));
        self.remember();
    }

    /// With no box, it finds its own place again.
    fn put(self, frame: Option<Rect>) {
        self.choice.update(|choice| choice.place = frame.map(|it| BarPlace::of(it, viewport())));
        if frame.is_none() {
            self.free_place.set(Some(BarPlace::default()));
            self.surface.rearranged.set(());
        }
    }

    fn remember(self) {
        let Some(site) = self.surface.site.get_clone().filter(|it| !it.is_private) else { return };
        let (key, choice) = (storage_key(&site), self.choice.get());
        spawn_local(async move {
            // If the browser refuses, the choice still holds until the page is left.
            drop(match choice == Choice::default() {
                true => storage::Area::Local.remove(&key).await,
                false => storage::Area::Local.set(&key, &to_json(&choice)).await,
            });
        });
    }

    fn start(self) {
        let surface = self.surface;
        let measure = move || surface.scope.run_in(|| self.sizes.set((self.size(), viewport())));
        ResizeObserver::new(&Closure::<dyn Fn()>::new(measure).into_js_value())
            .observe(&self.element());
        EventListener::new(&window(), "resize", move |_| measure()).forget();

        let covers_note = create_selector(move || {
            surface.editor.trigger(Each::Revision).track();
            let (size, window) = self.sizes.get();
            let frame = self.free_place.get().map(|place| place.frame(size, window));
            frame.is_some_and(|frame| !self.notes_in(frame).is_empty())
        });
        on_each_change(
            (surface.site, surface.rearranged, self.sizes, covers_note),
            async move || {
                if surface.site.with_untracked(Option::is_some) {
                    if self.free_place.get_untracked().is_none() {
                        self.recall().await;
                    }
                    self.make_way().await;
                }
            },
        );
    }

    /// The boxes of the markers and their notes that reach into a part of the window. One that has
    /// been scrolled there can be scrolled out again.
    fn notes_in(self, area: Rect) -> Vec<Rect> {
        let Viewport { x, y, .. } = self.surface.shared.viewport.get();
        let notes = self.surface.editor.read(|editor, board| {
            let stays =
                |it: &Object| it.presence() == Presence::Fixed || (it.is_present() && y <= 0.0);
            let markers = board.view().markers(board.page()).filter(|it| it.visible && stays(it));
            let boxes = markers.map(|it| editor.ink_bounds(it) - Vec2::new(x, y));
            boxes.filter(|it| it.overlaps(area)).collect()
        });
        notes.filter(|_| self.surface.is_following.get_untracked()).unwrap_or_default()
    }

    async fn recall(self) -> Option<()> {
        let key = storage_key(&self.surface.site.get_clone_untracked()?);
        let choice = serde_json::from_str(&storage::Area::Local.get(&key).await.ok()??).ok()?;
        self.surface.scope.run_in(|| self.choice.set(choice));
        Some(())
    }

    async fn make_way(self) {
        let current = self.free_place.get_untracked();
        let mut search = BarSearch::new(current.unwrap_or_default(), self.size(), viewport());
        while let Some(area) = search.next_area().filter(|_| self.may_move()) {
            let controls = self.controls_in(area).await.into_iter().map(Area::rect);
            search.saw(area, controls.chain(self.notes_in(area)));
        }
        let place = Some(search.finish());
        if current.is_none() || place != current && self.may_move() {
            self.surface.scope.run_in(|| self.free_place.set(place));
        }
    }

    /// It must not slip away from a pointer that is on its way to a button.
    fn keep_still(self) {
        let release = move || {
            self.still_timer.set(None);
            self.surface.rearranged.set(());
        };
        let timer = Timeout::new(STILL_MS, move || self.surface.scope.run_in(release));
        self.still_timer.set(Some(timer));
    }

    fn may_move(self) -> bool {
        let is_in_use = self.still_timer.with_untracked(Option::is_some)
            || self.element().matches(":has(.consent)") == Ok(true);
        self.choice.get_untracked().place.is_none()
            && (self.free_place.get_untracked().is_none() || !is_in_use)
    }

    async fn controls_in(self, area: Rect) -> Vec<Area> {
        let (id, answer) = self.surface.shared.control_requests.add();
        self.surface.send(&ToSurface::FindControls { id, area: area.into() });
        answer.await.unwrap_or_default()
    }

    fn element(self) -> Element {
        self.node.get().unchecked_into()
    }

    fn frame(self) -> Rect {
        box_of(&self.element())
    }

    fn size(self) -> Size {
        self.frame().size()
    }
}

fn position(event: &PointerEvent) -> Point {
    Point::new(event.client_x().into(), event.client_y().into())
}

fn storage_key(site: &Site) -> String {
    format!("bar {}", site.origin)
}
