//! `inkgate view`: keeps a read-only board in step with a file.

mod tail;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use inkgate_protocol::Frame;
use inkgate_protocol::board::SourcePart;
use inkgate_protocol::client::FromClient;
use tokio::time::sleep;
use uuid::Uuid;

use self::tail::Tail;
use crate::browsers::{self, Browser, Browsers};
use crate::home::Home;

/// Looking at the path, and not watching the file, also follows editors that save by renaming,
/// links that are pointed elsewhere, and network drives.
const LOOK_EVERY: Duration = Duration::from_millis(100);
/// The browser gets no more than this. Of a log that grows faster, only the end is sent.
const BYTES_PER_SECOND: f64 = 4e6;

pub(crate) async fn run(home: &Home, path: &Path) -> Result<()> {
    let mut file = Tail::open(path).with_context(|| cannot_show(path))?;
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let secret = Uuid::new_v4().to_string();
    let browsers = Browsers::start(home.sockets(), FromClient::Probe);
    let mut browser = find(&browsers, None).await.context(
        "no browser with Inkgate is running. Start one, or run `inkgate doctor` if one is",
    )?;
    println!(
        "Showing {} in {}. Close its tab or press Ctrl+C to stop.",
        path.display(),
        browser.identity.name
    );
    let mut next = file.text();
    loop {
        let (connection, (part, body)) = (Arc::clone(&browser.connection), next);
        let pause = Duration::from_secs_f64(body.len() as f64 / BYTES_PER_SECOND);
        let message = FromClient::View { secret: secret.clone(), name: name.clone(), part };
        connection.send(&Frame { message, body });
        tokio::select! {
            change = changed(&mut file, path, pause) => next = change,
            () = connection.view_closed.notified() => return Ok(()),
            // The worker may only be restarting.
            () = connection.closed.cancelled() => match find(&browsers, Some(&browser)).await {
                Some(returned) => (browser, next) = (returned, file.text()),
                None => return Ok(()),
            },
        }
    }
}

/// Waits for other text. While the file is missing or unreadable, the last text stays.
async fn changed(file: &mut Tail<'_>, path: &Path, pause: Duration) -> (SourcePart, String) {
    sleep(pause).await;
    loop {
        sleep(LOOK_EVERY).await;
        match file.look().with_context(|| cannot_show(path)) {
            Ok(Some(change)) => return change,
            Ok(None) => {}
            Err(error) => eprintln!("inkgate: {error:#}"),
        }
    }
}

fn cannot_show(path: &Path) -> String {
    format!("cannot show {}", path.display())
}

/// The browser in front, of the same make as `previous` if there was one.
async fn find(browsers: &Arc<Browsers>, previous: Option<&Browser>) -> Option<Browser> {
    let is_same = |it: &&Browser| previous.is_none_or(|old| old.identity.name == it.identity.name);
    browsers::in_front(browsers.settled().await.iter().filter(is_same)).cloned()
}
