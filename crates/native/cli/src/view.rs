//! `inkgate view`: keeps a read-only board in step with a file.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use inkgate_protocol::Frame;
use inkgate_protocol::client::FromClient;
use uuid::Uuid;

use crate::browsers::{self, Browser, Browsers};
use crate::home::Home;
use crate::text_file;

/// Looking at the path, and not watching the file, also follows editors that save by renaming,
/// links that are pointed elsewhere, and network drives.
const LOOK_EVERY: Duration = Duration::from_millis(100);

pub(crate) async fn run(home: &Home, path: &Path) -> Result<()> {
    let mut file = Followed::open(path)?;
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let message = FromClient::View { secret: Uuid::new_v4().to_string(), name };
    let browsers = Browsers::start(home.sockets(), FromClient::Probe);
    let mut browser = find(&browsers, None).await.context(
        "no browser with Inkgate is running. Start one, or run `inkgate doctor` if one is",
    )?;
    println!(
        "Showing {} in {}. Close its tab or press Ctrl+C to stop.",
        path.display(),
        browser.identity.name
    );
    loop {
        let connection = Arc::clone(&browser.connection);
        connection.send(&Frame { message: message.clone(), body: file.text.clone() });
        tokio::select! {
            () = file.changed() => {}
            () = connection.view_closed.notified() => return Ok(()),
            // The worker may only be restarting.
            () = connection.closed.cancelled() => match find(&browsers, Some(&browser)).await {
                Some(returned) => browser = returned,
                None => return Ok(()),
            },
        }
    }
}

/// The browser in front, of the same make as `previous` if there was one.
async fn find(browsers: &Arc<Browsers>, previous: Option<&Browser>) -> Option<Browser> {
    let is_same = |it: &&Browser| previous.is_none_or(|old| old.identity.name == it.identity.name);
    browsers::in_front(browsers.settled().await.iter().filter(is_same)).cloned()
}

/// A file, and its last readable text.
struct Followed<'a> {
    path: &'a Path,
    stamp: Option<(SystemTime, u64)>,
    text: String,
}

impl<'a> Followed<'a> {
    fn open(path: &'a Path) -> Result<Self> {
        Ok(Self { path, stamp: stamp(path), text: read(path)? })
    }

    /// Waits for other text. While the file is missing or unreadable, the last text stays.
    async fn changed(&mut self) {
        loop {
            tokio::time::sleep(LOOK_EVERY).await;
            let stamp = stamp(self.path);
            if stamp.is_none() || stamp == self.stamp {
                continue;
            }
            self.stamp = stamp;
            match read(self.path) {
                Ok(text) if text == self.text => {}
                Ok(text) => return self.text = text,
                Err(error) => eprintln!("inkgate: {error:#}"),
            }
        }
    }
}

fn read(path: &Path) -> Result<String> {
    text_file::read(path).with_context(|| format!("cannot show {}", path.display()))
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
