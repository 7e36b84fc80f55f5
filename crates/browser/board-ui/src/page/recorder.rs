//! Recording what the page shows when the person ties a marker to it.

use std::cell::{Cell, RefCell};

use futures::channel::oneshot;
use futures::future::join;
use futures::lock::Mutex;
use gloo_timers::callback::Timeout;
use gloo_timers::future::TimeoutFuture;
use inkgate_anchor::ToSurface;
use inkgate_board::{Board, Tie, TiedMarker};
use inkgate_document::{Area, Asset, ElementPicture, Evidence};
use inkgate_evidence::{Address, Aim, Excerpt, HiddenParts, Site, Step, locate};
use inkgate_protocol::board::CAPTURE_REFUSED;
use inkgate_protocol::to_json;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use sycamore::prelude::*;
use wasm_bindgen_futures::spawn_local;

use super::questions::{CAPTURE_PAUSE_MS, TIMEOUT_MS, read_capture};
use super::surface::Surface;
use crate::widgets::Toasts;

/// The page finds a new mark's element in its next frames, or later if it is busy.
const LOOK_AGAIN_MS: u32 = 16;
const MOST_LOOKS: u32 = 120;

const REMEDY: &str = "The browser gave no picture for this note. To allow pictures, click Inkgate’s \
    toolbar button on this page; “Allow on all sites” there makes that last. Missing pictures are \
    taken when you send or export the notes.";

/// Fills in the markers' evidence.
#[derive(Clone, Copy)]
pub(crate) struct Recorder {
    surface: Surface,
    toasts: Toasts,
    state: &'static State,
}

#[derive(Default)]
struct State {
    /// Each ends with a recording that is under way.
    running: RefCell<Vec<oneshot::Receiver<()>>>,
    /// Held while the missing pictures are taken.
    catching_up: Mutex<()>,
    /// Whether the browser refused the last capture.
    is_refused: Cell<bool>,
    has_told: Cell<bool>,
}

/// When a picture is taken.
#[derive(Clone, Copy, PartialEq)]
enum Moment {
    /// As its marker is tied, and only if the page has stayed where it was.
    Now,
    /// The page is scrolled to it and back.
    Later,
}

impl Recorder {
    pub(crate) fn start(surface: Surface, toasts: Toasts) -> Self {
        // It lives as long as the document, and a handle that is `Copy` suits closures.
        let recorder = Self { surface, toasts, state: Box::leak(Box::default()) };
        let app = surface.app;
        create_effect(on(app.changed, move || {
            if app.read(Board::has_ties) == Some(true) {
                app.update(move |it| it.take_ties().into_iter().for_each(|it| recorder.begin(it)));
            }
        }));
        recorder
    }

    /// Waits for the recordings that are under way, and then takes each picture that an open marker
    /// lacks, if its element is on the page. Returns how many still have none.
    pub(crate) async fn take_missing_pictures(self) -> usize {
        let _turn = self.state.catching_up.lock().await;
        for recording in self.state.running.take() {
            recording.await.ok();
        }
        let missing = || self.surface.app.read(Board::ties_without_picture).unwrap_or_default();
        self.state.is_refused.set(false);
        for tie in missing() {
            self.catch_up(&tie).await;
        }
        missing().len()
    }

    /// Whether the browser refused the last picture.
    pub(crate) fn was_refused(self) -> bool {
        self.state.is_refused.get()
    }

    /// If the page does not answer, none are named, and the background holds back what they may be in.
    pub(crate) async fn hidden_parts(self) -> HiddenParts {
        self.surface.ask_step(&Step::Hidden).await.unwrap_or_default()
    }

    fn begin(self, tie: Tie) {
        let (end, ended) = oneshot::channel();
        let mut running = self.state.running.borrow_mut();
        running.retain_mut(|it| it.try_recv().is_ok());
        running.push(ended);
        spawn_local(async move {
            self.record(&tie, Moment::Now).await;
            drop(end);
        });
    }

    async fn catch_up(self, tie: &Tie) -> Option<()> {
        let marker = self.marker(tie).filter(|it| it.node.is_some() == tie.has_element())?;
        let Some(evidence) = marker.evidence else { return self.record(tie, Moment::Later).await };
        // Only the address tells that a place on the background is the same.
        if !tie.has_element()
            && !self.surface.ask_step::<Address>(&Step::Address).await?.is_that_of(&evidence)
        {
            return None;
        }
        self.take_picture(tie, Moment::Later, |_| true).await
    }

    async fn record(self, tie: &Tie, moment: Moment) -> Option<()> {
        let address: Address = self.surface.ask_step(&Step::Address).await?;
        let kept = address.clone();
        self.store(tie, None, move |evidence| kept.add_to(evidence));
        let node = if tie.has_element() { Some(self.node_of(tie).await?) } else { None };
        let excerpt: Option<Excerpt> = match node {
            Some(node) => Some(self.surface.ask_step(&Step::Excerpt { node }).await?),
            None => None,
        };
        if let Some(kept) = excerpt.clone() {
            self.store(tie, None, move |evidence| kept.add_to(evidence));
        }
        let fits = |aim: &Aim| moment == Moment::Later || aim.is_as_at(&address, excerpt.as_ref());
        let source = async { self.find_source(tie, node?).await };
        join(self.take_picture(tie, moment, fits), source).await.0
    }

    async fn node_of(self, tie: &Tie) -> Option<u32> {
        for _ in 0..MOST_LOOKS {
            if let Some(node) = self.marker(tie)?.node {
                return Some(node);
            }
            TimeoutFuture::new(LOOK_AGAIN_MS).await;
        }
        None
    }

    async fn find_source(self, tie: &Tie, node: u32) -> Option<()> {
        self.surface.app.inject_tracer().await.ok()?;
        let sites: Vec<Site> = self.surface.ask_step(&Step::Trace { node }).await?;
        let fetch =
            async |url: &str| self.surface.ask_step(&Step::Fetch { url: url.to_owned() }).await;
        let source = locate(&sites, fetch).await?;
        self.store(tie, None, move |evidence| evidence.source = Some(source));
        Some(())
    }

    async fn take_picture(
        self,
        tie: &Tie,
        moment: Moment,
        fits: impl Fn(&Aim) -> bool,
    ) -> Option<()> {
        let scrolls = moment == Moment::Later;
        if scrolls && self.state.is_refused.get() {
            return None;
        }
        let mut pause = self.surface.shared.capture_lock.lock().await;
        if let Some(pause) = pause.take() {
            pause.await;
        }
        let TiedMarker { spot, node, .. } =
            self.marker(tie).filter(|it| it.node.is_some() == tie.has_element())?;
        let aim = self
            .surface
            .ask_step::<Aim>(&Step::Aim { node, spot: spot.into(), scrolls })
            .await
            .filter(fits);
        let areas = aim.and_then(|aim| Some((aim.crop()?, aim.element)));
        let capture = match areas {
            Some((bounds, _)) => self.capture(bounds).await,
            None => None,
        };
        let was_still: Option<bool> = self.surface.ask_step(&Step::Finish).await;
        let (capture, (bounds, element)) = capture.zip(areas)?;
        *pause = Some(TimeoutFuture::new(CAPTURE_PAUSE_MS));
        // A list may have given the node to another row.
        let is_right = was_still? && self.marker(tie)?.node == node;
        let picture = ElementPicture { asset: capture.id(), bounds, element };
        is_right.then(|| self.store(tie, Some(capture), |it| it.picture = Some(picture)))
    }

    async fn capture(self, area: Area) -> Option<Asset> {
        let layout: Box<RawValue> = self.surface.ask_step(&Step::Frame { area }).await?;
        let answer = self.surface.app.capture_part(layout.get().to_owned()).await;
        let is_refused = answer.as_ref().is_err_and(|why| why.starts_with(CAPTURE_REFUSED));
        self.state.is_refused.set(is_refused);
        if is_refused && !self.state.has_told.replace(true) {
            self.surface.scope.run_in(|| self.toasts.inform(REMEDY));
        }
        read_capture(&answer.ok()?).ok()
    }

    fn marker(self, tie: &Tie) -> Option<TiedMarker> {
        self.surface.app.read(|board| board.tied_marker(tie))?
    }

    fn store(self, tie: &Tie, asset: Option<Asset>, change: impl FnOnce(&mut Evidence) + 'static) {
        let tie = tie.clone();
        self.surface.app.update(move |board| board.amend_evidence(&tie, asset, change));
    }
}

impl Surface {
    pub(super) async fn ask_step<Answer: DeserializeOwned>(self, step: &Step) -> Option<Answer> {
        // The end of a picture must reach the page, whatever the board does by then.
        if !self.is_following.get_untracked() && *step != Step::Finish {
            return None;
        }
        let requests = &self.shared.recordings;
        let (id, answer) = requests.add();
        self.send(&ToSurface::Record { id, step: to_json(step) });
        let _timeout = Timeout::new(TIMEOUT_MS, move || requests.cancel(id));
        serde_json::from_str::<Option<Answer>>(&answer.await.ok()?).ok()?
    }
}
