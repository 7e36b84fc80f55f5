//! The browser's accounts of itself, its tabs and who opened a port, in the hub's terms.

use inkgate_access::Origin;
use inkgate_hub::{Browser, FrameId, Location, Sender, TabInfo, TabStatus};
use inkgate_webext::tabs::Tab;
use inkgate_webext::{Port, from_js, runtime};
use serde::Deserialize;
use web_sys::Url;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct MessageSender {
    id: Option<String>,
    url: Option<String>,
    origin: Option<String>,
    tab: Option<Tab>,
    #[serde(default)]
    frame_id: i64,
    #[serde(default)]
    document_id: String,
    document_lifecycle: Option<String>,
}

pub(crate) fn browser() -> Browser {
    Browser {
        name: if runtime::is_firefox() { "Firefox" } else { "Chromium" }.to_owned(),
        version: env!("CARGO_PKG_VERSION").to_owned(),
        own_origin: own_origin(),
        parse_url: location,
        random_id: Box::new(inkgate_webext::random_id),
    }
}

fn own_origin() -> Origin {
    Origin(runtime::url("").trim_end_matches('/').into())
}

/// An address that the extension can work on. Files count as one site.
pub(crate) fn location(url: &str) -> Option<Location> {
    let url = Url::new(url).ok()?;
    let origin = Origin(format!("{}//{}", url.protocol(), url.host()).into());
    let is_page = matches!(url.protocol().as_str(), "http:" | "https:" | "file:");
    (is_page || origin == own_origin()).then(|| Location { origin, route: route(&url) })
}

/// `None` for a document that is sandboxed, or not the one that the person sees.
pub(crate) fn sender(port: &Port) -> Option<Sender> {
    let sender: MessageSender = from_js(&port.sender()).ok()?;
    if sender.document_lifecycle.is_some_and(|state| state != "active") {
        return None;
    }
    let url = sender.url?;
    // Not the address's origin: `about:blank` has its parent's, and a sandbox has none.
    let site = if url.starts_with("file:") { &url } else { &sender.origin? };
    let origin = location(site)?.origin;
    let url = Url::new(&url).ok()?;
    Some(Sender {
        location: Location { origin, route: route(&url) },
        tab: sender.tab.map(tab),
        frame: FrameId(sender.frame_id),
        document: sender.document_id,
    })
}

fn route(url: &Url) -> String {
    [url.pathname(), url.search(), url.hash()].concat()
}

/// The id of the extension that opened a port.
pub(crate) fn extension(port: &Port) -> Option<String> {
    from_js::<MessageSender>(&port.sender()).ok()?.id
}

pub(crate) fn tab(tab: Tab) -> TabInfo {
    let status = match tab.status.as_deref() {
        _ if tab.discarded || tab.frozen => TabStatus::Asleep,
        Some("loading") => TabStatus::Loading,
        _ => TabStatus::Loaded,
    };
    let location = tab.url.as_deref().and_then(location);
    TabInfo { id: tab.id, location, title: tab.title, private: tab.incognito, status }
}

/// Like [`tab`], and with the address of one of the extension's own pages, which a tab hides.
pub(crate) async fn tab_fully(mut described: Tab) -> TabInfo {
    if described.url.is_none() {
        described.url = runtime::own_page_in(described.id).await.ok().flatten();
    }
    tab(described)
}
