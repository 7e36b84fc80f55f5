//! Which of the extension's scripts run in a page, and when.

use futures::future::{join_all, try_join_all};
use inkgate_access::{Origin, TabId};
use inkgate_hub::FrameId;
use inkgate_protocol::page::StoppedBoard;
use inkgate_webext::scripting::{self, Scripts, World};
use inkgate_webext::{BrowserResult, runtime, tabs};

use crate::describe;

const BOARD: [Scripts; 2] = [
    Scripts(
        World::Isolated,
        &[
            "page/relay.js",
            "page/tools-policy.js",
            "page/words.js",
            "page/selectors.js",
            "page/rows.js",
            "page/survey.js",
            "page/search.js",
            "page/boxes.js",
            "page/picking.js",
            "page/text.js",
            "page/quoting.js",
            "page/passages.js",
            "page/tracking.js",
            "page/leftovers.js",
            "page/top-layer.js",
            "page/hiding.js",
            "page/layers.js",
            "page/shield.js",
            "automation/read/secrets.js",
            "automation/read/contrast.js",
            "automation/read/sight.js",
            "automation/read/identity.js",
            "automation/read/look.js",
            "automation/see/stacking.js",
            "automation/see/masks.js",
            "automation/see/picture.js",
            "page/excerpt.js",
            "page/marker-picture.js",
            "page/dialogs.js",
            "page/evidence.js",
            "page/focus.js",
            "page/scrolling.js",
            "page/controls.js",
            "page/summary.js",
            "page/board-link.js",
            "page/board-frame.js",
        ],
    ),
    Scripts(
        World::Main,
        &["page/channel.js", "page/model-context.js", "page/agent.js", "page/watchdog.js"],
    ),
];
/// `link.js` comes last, since questions arrive as soon as it has connected.
const AUTOMATION: [Scripts; 2] = [
    Scripts(World::Main, &["automation/act/page-hooks.js"]),
    Scripts(
        World::Isolated,
        &[
            "page/words.js",
            "page/rows.js",
            "page/survey.js",
            "page/search.js",
            "page/boxes.js",
            "page/picking.js",
            "page/text.js",
            "page/quoting.js",
            "page/selectors.js",
            "page/top-layer.js",
            "page/shield.js",
            "page/scrolling.js",
            "page/hiding.js",
            "automation/overlay-styles.js",
            "automation/overlay.js",
            "automation/parts.js",
            "automation/popups.js",
            "automation/scope.js",
            "automation/pointing.js",
            "automation/picker.js",
            "automation/access.js",
            "automation/read/secrets.js",
            "automation/read/contrast.js",
            "automation/read/sight.js",
            "automation/read/identity.js",
            "automation/read/look.js",
            "automation/read/refs.js",
            "automation/read/targets.js",
            "automation/read/gather.js",
            "automation/read/skimming.js",
            "automation/read/readings.js",
            "automation/read/changes.js",
            "automation/act/notices.js",
            "automation/act/waiting.js",
            "automation/act/events.js",
            "automation/act/usable.js",
            "automation/act/hover-styles.js",
            "automation/act/pointer.js",
            "automation/act/code-editors.js",
            "automation/act/cells.js",
            "automation/act/typing.js",
            "automation/act/keys.js",
            "automation/act/choosing.js",
            "automation/act/steps.js",
            "automation/see/quotes.js",
            "automation/see/outline.js",
            "automation/see/stacking.js",
            "automation/see/masks.js",
            "automation/see/picture.js",
            "automation/link.js",
        ],
    ),
];
const SITE: [Scripts; 2] = [
    Scripts(World::Isolated, &["page/relay.js", "page/tools-policy.js"]),
    Scripts(World::Main, &["page/channel.js", "page/model-context.js", "page/site-tools.js"]),
];
const FORMS: [Scripts; 1] = [Scripts(World::Main, &["page/forms.js"])];
const TRACER: [Scripts; 1] = [Scripts(World::Main, &["page/tracer.js"])];
const DESTINATION: [Scripts; 1] = [Scripts(World::Main, &["page/destination.js"])];

async fn inject(tab: TabId, frame: Option<FrameId>, lists: &[Scripts]) -> BrowserResult<()> {
    let frame = frame.map(|frame| frame.0);
    try_join_all(lists.iter().map(|scripts| scripting::execute(tab, frame, *scripts))).await?;
    Ok(())
}

pub(crate) async fn inject_board(tab: TabId) -> BrowserResult<()> {
    inject(tab, Some(FrameId::TOP), &BOARD).await
}

pub(crate) async fn inject_automation(tab: TabId) -> BrowserResult<()> {
    inject(tab, Some(FrameId::TOP), &AUTOMATION).await
}

pub(crate) async fn inject_tracer(tab: TabId) -> BrowserResult<()> {
    inject(tab, Some(FrameId::TOP), &TRACER).await
}

pub(crate) async fn leftover(tab: TabId) -> BrowserResult<Option<StoppedBoard>> {
    scripting::evaluate(tab, "page/leftovers.js").await
}

pub(crate) async fn inject_forms(tab: TabId, frame: FrameId) -> BrowserResult<()> {
    inject(tab, Some(frame), &FORMS).await
}

pub(crate) async fn inject_destination(tab: TabId, frame: FrameId) -> BrowserResult<()> {
    inject(tab, Some(frame), &DESTINATION).await
}

pub(crate) async fn inject_site(origin: Origin) -> BrowserResult<()> {
    let tabs = tabs::matching(&origin.match_pattern()).await?.into_iter().map(describe::tab);
    let on_site = tabs.filter(|tab| tab.location.as_ref().is_some_and(|it| it.origin == origin));
    // Side by side: a frozen tab never answers.
    join_all(on_site.map(|tab| inject(tab.id, None, &SITE))).await.into_iter().collect()
}

pub(crate) async fn register(patterns: &[String]) -> BrowserResult<()> {
    scripting::register(patterns, &SITE).await
}

/// The narrowest pattern for a site. Firefox matches no ports, so there a site's other ports get
/// the scripts too, and are told that they are not shared.
pub(crate) fn pattern(origin: &Origin) -> String {
    if runtime::is_firefox() { origin.match_pattern() } else { format!("{origin}/*") }
}
