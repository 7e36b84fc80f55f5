//! The `inkgate` binary: the MCP server, the browser's native host, and the set-up of both.
//!
//! ```text
//! MCP client ─stdio─ inkgate mcp ─user-only socket─ inkgate-host ─stdio─ browser
//! ```
//!
//! Nothing here decides what a client may do in a browser. The extension's background does.

mod browsers;
mod charts;
mod convert;
mod copies;
mod disk;
mod doctor;
mod home;
mod host;
mod mcp;
mod open;
mod setup;
mod socket;
mod stdio;
mod system_fonts;
mod text_file;
mod view;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::home::Home;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Connects AI tools to the Inkgate browser extension. Start with `inkgate setup`.
#[derive(Parser)]
#[command(name = "inkgate", version)]
enum Command {
    /// Unpack the extension and register it with your browsers
    Setup(setup::Options),
    /// Test each link from an AI tool to the browser, and say how to mend a broken one
    Doctor,
    /// Serve MCP on standard input and output. AI tools start this themselves
    Mcp {
        /// A folder whose files the client may read and write [default: the client's roots, else the working folder]
        #[arg(long = "root", value_name = "DIR")]
        roots: Vec<PathBuf>,
    },
    /// Edit a file as a board in the browser. Edits are saved to it, and its changes show on the board
    Open {
        /// An .inkgate, .svg or .png file, which need not exist yet, or any other file to import
        file: PathBuf,
    },
    /// Open a text, ANSI or Markdown file as a read-only board that follows the file
    View {
        /// The file to follow
        file: PathBuf,
    },
    /// Turn a file that a board can open into a project, a picture or text, with no browser
    Convert(convert::Options),
    /// List or export the copies of your browsers' projects, with no browser
    #[command(subcommand)]
    Projects(copies::Command),
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("inkgate: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<()> {
    // The host starts such children too, and they have its name.
    if std::env::args_os().nth(1).is_some_and(|it| it == charts::SUBCOMMAND) {
        return charts::serve();
    }
    if let Some(home) = Home::of_running_host() {
        return block_on(host::run(&home));
    }
    match Command::parse() {
        Command::Setup(options) => block_on(async { setup::run(&Home::find()?, &options) }),
        Command::Doctor => block_on(doctor::run(&Home::find()?)),
        Command::Mcp { roots } => block_on(mcp::run(&Home::find()?, &roots)),
        Command::Convert(options) => convert::run(&options),
        Command::Projects(command) => copies::run(&Home::find()?, &command),
        Command::Open { file } => block_on(open::run(&Home::find()?, &file)),
        Command::View { file } => block_on(view::run(&Home::find()?, &file)),
    }
}

/// One thread is enough for relaying, and spares each message a hand-over between threads.
fn block_on(work: impl Future<Output = Result<()>>) -> Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let outcome = runtime.block_on(work);
    // A read of standard input cannot be cancelled, and waiting for it would keep the process alive.
    runtime.shutdown_background();
    outcome
}
