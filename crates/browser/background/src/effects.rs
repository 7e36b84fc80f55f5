//! Carrying out the hub's effects.

use std::rc::Rc;

use inkgate_access::TabId;
use inkgate_hub::{Badge, Effect, Event, PortId};
use inkgate_protocol::board::ToBoard;
use inkgate_protocol::page::StoppedBoard;
use inkgate_protocol::{CallId, Frame};
use inkgate_store::JobResult;
use inkgate_webext::{BrowserResult, action, alarms, permissions, runtime, tabs};
use js_sys::JSON;
use wasm_bindgen_futures::spawn_local;

use crate::driver::Driver;
use crate::{capture, describe, scripts, store};

const WATCH: &str = "watch";
const PROMPT_WINDOW: [u32; 2] = [400, 760];

impl Driver {
    pub(crate) fn perform(self: &Rc<Self>, effect: Effect) {
        match effect {
            Effect::Board(port, frame) => self.send(port, |port| port.send(&frame)),
            Effect::Popup(port, overview) => {
                self.send(port, |port| port.send(&Frame::from(overview)));
            }
            // A content script takes whole frames, which the limit on a call keeps small enough.
            Effect::Page(port, frame) => self.send(port, |port| port.post(&frame.encode().into())),
            Effect::Automation(port, frame) => {
                self.send(port, |port| port.post(&frame.encode().into()));
            }
            Effect::Sidebar(port, json) => self.send(port, |port| port.post(&JSON::parse(&json)?)),
            Effect::Host(frame) => self.send_to_host(&frame),
            Effect::Close(port) => self.close(port),
            Effect::ConnectHost => self.connect_host(),
            Effect::Store(id, job) => {
                let driver = Rc::clone(self);
                self.report(async move { Event::Done(id, driver.store.run(job).await) });
            }
            Effect::Keep(id, slot, json) => self.report(async move {
                let kept = store::keep(slot, &json).await;
                Event::Done(id, kept.map(|()| JobResult::Nothing).map_err(|error| error.0))
            }),
            Effect::DescribeTab(tab) => self.report(async move {
                match tabs::get(tab).await {
                    Ok(tab) => Event::TabDescribed(describe::tab_fully(tab).await),
                    Err(_) => Event::TabClosed(tab),
                }
            }),
            Effect::FindFrontTab => self.report(async {
                match tabs::front().await {
                    Ok(Some(tab)) => Event::FrontTab(Some(describe::tab_fully(tab).await)),
                    _ => Event::FrontTab(None),
                }
            }),
            Effect::OpenPromptWindow(tab) => self.report(open_prompt_window(tab)),
            Effect::CheckSite(origin) => self.report(async move {
                let held = permissions::holds(&origin).await.unwrap_or(false);
                Event::SiteChecked(origin, held)
            }),
            Effect::Capture(tab, port, id) => self.answer(port, id, capture::picture_of(tab)),
            Effect::CapturePart(tab, port, id, layout) => {
                self.answer(port, id, capture::part_of(tab, layout));
            }
            Effect::InjectTracer(tab, port, id) => self.answer(port, id, async move {
                scripts::inject_tracer(tab).await.map(|()| String::new()).map_err(|error| error.0)
            }),
            Effect::Picture(tab, run, work) => {
                self.report(
                    async move { Event::Pictured(run, capture::carry_out(tab, work).await) },
                );
            }
            Effect::Raise(tab) => attempt(tabs::raise(tab)),
            Effect::OpenTab(url) => attempt(async move { tabs::open(&url).await }),
            Effect::OpenPage(client, url) => {
                let driver = Rc::clone(self);
                attempt(async move {
                    let tab = describe::tab(tabs::open(&url).await?);
                    driver.handle(Event::PageOpened(client, tab));
                    Ok(())
                });
            }
            Effect::ReopenTab(url) => attempt(async move { tabs::open_behind(&url).await }),
            Effect::FindStoppedBoards => attempt(Rc::clone(self).find_stopped_boards()),
            Effect::ReloadExtension => runtime::reload(),
            Effect::CloseTab(tab) => attempt(tabs::close(tab)),
            Effect::InjectBoard(tab) => attempt(scripts::inject_board(tab)),
            Effect::InjectAutomation(tab) => attempt(scripts::inject_automation(tab)),
            Effect::InjectForms(tab, frame) => attempt(scripts::inject_forms(tab, frame)),
            Effect::InjectDestination(tab, frame) => {
                attempt(scripts::inject_destination(tab, frame));
            }
            Effect::InjectSite(origin) => attempt(scripts::inject_site(origin)),
            Effect::RegisterSites(sites) => {
                self.patterns.set(Some(sites.iter().map(scripts::pattern).collect()));
                attempt(Rc::clone(self).register_sites());
            }
            Effect::ReleaseSite(origin) => {
                attempt(async move { permissions::release(&origin).await });
            }
            Effect::Badge(badge) => attempt(show_badge(badge)),
            Effect::KeepWatch(true) => attempt(alarms::start(WATCH)),
            Effect::KeepWatch(false) => attempt(alarms::stop(WATCH)),
        }
    }

    /// Tells the hub what comes of some work. Work starts in the order of these calls.
    pub(crate) fn report(self: &Rc<Self>, work: impl Future<Output = Event> + 'static) {
        let driver = Rc::clone(self);
        spawn_local(async move { driver.handle(work.await) });
    }

    /// Sends a board what comes of some work, as the answer with this id.
    fn answer(
        self: &Rc<Self>,
        port: PortId,
        id: CallId,
        work: impl Future<Output = Result<String, String>> + 'static,
    ) {
        let driver = Rc::clone(self);
        spawn_local(async move {
            let outcome = work.await;
            let message = ToBoard::Answer { id, error: outcome.as_ref().err().cloned() };
            let body = outcome.unwrap_or_default();
            driver.perform(Effect::Board(port, Frame { message, body }));
        });
    }

    async fn find_stopped_boards(self: Rc<Self>) -> BrowserResult<()> {
        // Each by itself: a frozen tab answers only when it wakes.
        for tab in tabs::all().await?.into_iter().filter(|tab| tab.url.is_some() && !tab.discarded)
        {
            let driver = Rc::clone(&self);
            attempt(async move {
                if let Some(StoppedBoard { start_mode, hands_over }) =
                    scripts::leftover(tab.id).await?
                {
                    let tab = describe::tab(tabs::get(tab.id).await?);
                    driver.handle(Event::StoppedBoard { tab, start_mode, hands_over });
                }
                Ok(())
            });
        }
        Ok(())
    }

    async fn register_sites(self: Rc<Self>) -> BrowserResult<()> {
        let _turn = self.registering.lock().await;
        match self.patterns.take() {
            Some(patterns) => scripts::register(&patterns).await,
            None => Ok(()),
        }
    }
}

/// Does something that nothing waits for. It often fails for a plain reason: the tab has closed.
fn attempt<T>(work: impl Future<Output = BrowserResult<T>> + 'static) {
    spawn_local(async move {
        if let Err(error) = work.await {
            web_sys::console::debug_1(&error.0.into());
        }
    });
}

async fn open_prompt_window(about: TabId) -> Event {
    let url = runtime::url(&format!("popup.html?tab={}", about.0));
    let window = tabs::open_popup(&url, PROMPT_WINDOW).await.ok().flatten();
    Event::PromptWindowOpened { about, window: window.map(|tab| tab.id) }
}

async fn show_badge(badge: Badge) -> BrowserResult<()> {
    const LIVE: &str = "#0b7a4b";
    const ASKING: &str = "#a85400";
    let live = |count| match count {
        1 => "1 grant of AI access is live".to_owned(),
        count => format!("{count} grants of AI access are live"),
    };
    let (text, colour, title) = match badge {
        Badge::Idle => return action::show("", LIVE, "Inkgate").await,
        Badge::Asking => ("?", ASKING, "an AI tool is asking for access".to_owned()),
        Badge::Live(count) => ("AI", LIVE, live(count)),
        Badge::LiveAndAsking(count) => {
            ("AI?", ASKING, format!("an AI tool is waiting for your answer, and {}", live(count)))
        }
    };
    action::show(text, colour, &format!("Inkgate: {title}")).await
}
