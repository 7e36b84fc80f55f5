//! `inkgate doctor`: tests each link from an AI tool to the browser, by using it.

use std::env;
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use futures::StreamExt;
use inkgate_protocol::client::FromClient;
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, Command};
use tokio::time::timeout;
use tokio_util::codec::FramedRead;

use crate::browsers::Browsers;
use crate::home::Home;
use crate::setup::{self, Settings};
use crate::{VERSION, socket};

/// How long a program that is tested may take to answer.
const ANSWER_TIME: Duration = Duration::from_secs(20);

const SET_UP: &str = "Run `inkgate setup`.";
const RELOAD: &str = "Run `inkgate setup`, then reload the extension in the browser.";
const MOVE_HOME: &str = "Run `inkgate setup`. If that does not help, set INKGATE_HOME to a short \
    path on a local disk that can run programs, and run it again.";
const CONNECT: &str = "Start a browser that has the extension. If one is running, open Inkgate's \
    toolbar popup: it tries again, and shows the browser's own error. A browser from Snap or \
    Flatpak may be unable to start any host. Chromium with --user-data-dir needs `inkgate setup \
    --profile DIR`, and a store's build needs `inkgate setup --extension-id ID`.";

/// Stops at the first broken link, since those after it would only fail for the same reason.
pub(crate) async fn run(home: &Home) -> Result<()> {
    println!("inkgate {VERSION}, with its files in {}\n", home.path().display());
    report("MCP server", "Install `inkgate` again.", serves_mcp().await)?;
    report("Registration", SET_UP, is_registered(home))?;
    report("Native host", MOVE_HOME, host_starts(home).await)?;
    report("Versions", RELOAD, files_are_current(home))?;
    report("Browser", CONNECT, browser_answers(home).await)?;
    println!("\nEvery link works. AI tools can now ask you for access.");
    Ok(())
}

fn report(link: &str, fix: &str, outcome: Result<String>) -> Result<()> {
    match outcome {
        Ok(finding) => println!("ok      {link}: {finding}"),
        Err(cause) => {
            println!("BROKEN  {link}: {cause:#}\n\nFix: {fix}");
            bail!("the chain is broken at \"{link}\"");
        }
    }
    Ok(())
}

fn start(command: &mut Command) -> std::io::Result<Child> {
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .kill_on_drop(true)
        .spawn()
}

async fn serves_mcp() -> Result<String> {
    let mut server = start(Command::new(env::current_exe()?).arg("mcp"))?;
    let (mut input, output) =
        server.stdin.take().zip(server.stdout.take()).context("it has no pipes")?;
    let client = json!({ "name": "inkgate doctor", "version": VERSION });
    let params =
        json!({ "protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client });
    let request = json!({ "jsonrpc": "2.0", "id": 1, "method": "initialize", "params": params });
    input.write_all(format!("{request}\n").as_bytes()).await?;
    let line = timeout(ANSWER_TIME, BufReader::new(output).lines().next_line()).await??;
    let reply: Value = serde_json::from_str(&line.context("it ended without a reply")?)?;
    ensure!(reply["result"].is_object(), "it replied {reply}");
    Ok("starts and answers".to_owned())
}

fn is_registered(home: &Home) -> Result<String> {
    let registrations = Settings::read(home).context("setup has not run")?.registrations(home)?;
    for registration in &registrations {
        registration.check().with_context(|| registration.name().to_owned())?;
    }
    Ok(registrations.iter().map(|it| it.name()).collect::<Vec<_>>().join(", "))
}

/// Starts the host as a browser would, and waits for its first message.
async fn host_starts(home: &Home) -> Result<String> {
    let program = home.host_program();
    let mut host = start(&mut Command::new(&program))
        .with_context(|| format!("cannot start {}", program.display()))?;
    let mut messages =
        FramedRead::new(host.stdout.take().context("it has no pipes")?, socket::codec());
    let first = timeout(ANSWER_TIME, messages.next()).await.context("it says nothing")?;
    let end = timeout(ANSWER_TIME, host.wait_with_output()).await.context("it does not end")??;
    let complaint = String::from_utf8_lossy(&end.stderr);
    ensure!(matches!(first, Some(Ok(_))), "it ended ({}) {}", end.status, complaint.trim());
    Ok("starts and listens".to_owned())
}

fn files_are_current(home: &Home) -> Result<String> {
    ensure!(setup::is_host_current(home)?, "the host was installed by another build of inkgate");
    if setup::carries_extension() {
        let folder = home.extension();
        ensure!(
            setup::is_extension_current(home)?,
            "{} is missing or has changed",
            folder.display()
        );
    }
    Ok("the installed files are this build's".to_owned())
}

async fn browser_answers(home: &Home) -> Result<String> {
    let browsers = Browsers::start(home.sockets(), FromClient::Probe);
    let answering = browsers.settled().await;
    let silent = browsers.watch().borrow().has_silent_host();
    ensure!(
        !silent,
        "a browser has started the host, but its extension does not answer; reload it"
    );
    ensure!(!answering.is_empty(), "no browser has started the host");
    for identity in answering.iter().map(|browser| &browser.identity) {
        let (name, version) = (&identity.name, &identity.extension_version);
        ensure!(version == VERSION, "{name} runs version {version} of the extension; reload it");
    }
    let names: Vec<_> = answering.iter().map(|browser| browser.identity.name.as_str()).collect();
    Ok(format!("the extension answers in {}", names.join(", ")))
}
