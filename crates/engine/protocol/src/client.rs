//! The links from `inkgate mcp` and `inkgate view`, through the native host, to the background.

use inkgate_access::{ProjectId, TabId, Time};
use serde::{Deserialize, Serialize};

use crate::board::SourcePart;
use crate::copies::ToCopies;
use crate::file::{FromFile, ToFile};
use crate::{CallId, ToolDefinition};

/// The name under which the host is registered with browsers.
pub const HOST_NAME: &str = "inkgate.host";

/// The host's number for one of its connections.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct LinkId(pub u32);

/// From the host to the background.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum FromHost {
    /// The host is listening.
    Ready {
        /// The binary's version.
        version: String,
        /// Whether it takes [`ToHost::Copies`]. An earlier release's host would end at one.
        #[serde(default)]
        keeps_copies: bool,
    },
    /// The body answers the oldest unanswered [`ToHost::Copies`].
    Copies {
        /// Why there is no answer.
        error: Option<String>,
    },
    /// A connection sent this. Only the host says which connection it was.
    Message(LinkId, FromClient),
    /// A connection closed: its process has exited.
    Closed(LinkId),
    /// For the board that is saved to a file.
    File(ProjectId, FromFile),
}

/// From the background to the host.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ToHost {
    /// About the file that a project is saved to.
    File(ProjectId, ToFile),
    /// For the copies of the stored projects.
    Copies(ToCopies),
    /// For one connection. It has no tag, so that an earlier release's host understands it.
    #[serde(untagged)]
    Client(LinkId, ToClient),
}

/// From a local process to the background.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum FromClient {
    /// Introduces a client, or updates its name.
    Hello {
        /// Random, and the same for the life of the process: it resumes its grants with it.
        secret: String,
        /// The client's own claim.
        name: String,
        /// The program that launched the process, as the system tells.
        launcher: Option<String>,
        /// The folder that it runs in, by which the person can tell two runs apart.
        folder: Option<String>,
    },
    /// Run a tool. The body is its arguments.
    Call {
        /// Pairs it with the reply.
        call: CallId,
        /// One of Inkgate's tools, or a name from [`Holdings::page_tools`].
        tool: String,
        /// The client's own name for the chat that makes the call, if it gives one.
        conversation: Option<String>,
    },
    /// The caller no longer waits for a call.
    Cancel {
        /// Which call.
        call: CallId,
    },
    /// The body is a file's text. The first opens a read-only board, and later ones update it.
    View {
        /// Random, and the same for the life of the process.
        secret: String,
        /// The file's name.
        name: String,
        /// Which part of the file the text is.
        #[serde(default)]
        part: SourcePart,
    },
    /// Shows the board of a file. The reply's body is `true` if it does, and otherwise `false`.
    ShowFile {
        /// Pairs it with the reply.
        call: CallId,
        /// The id that the file is listed under, for the host.
        project: ProjectId,
        /// Whether to open a tab if none has it.
        may_open: bool,
    },
    /// Asks for [`ToClient::Welcome`] without becoming a client.
    Probe,
}

/// From the background to a local process.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum ToClient {
    /// Answers a hello or a probe.
    Welcome {
        /// The browser's name.
        browser: String,
        /// The extension's version.
        version: String,
    },
    /// Sent after a hello and on each change, before the reply to a call that caused it.
    Holdings(Holdings),
    /// The body is the envelope that answers a call.
    Reply {
        /// Which call.
        call: CallId,
    },
    /// The person closed the board of `inkgate view`.
    ViewClosed,
}

/// What a client holds in one browser, so that a call goes to the right browser.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Holdings {
    /// The granted boards.
    pub canvases: Vec<ProjectId>,
    /// The tabs with granted page tools.
    pub tabs: Vec<TabId>,
    /// The tabs whose page may be read.
    pub pages: Vec<TabId>,
    /// Whether it may get notes.
    #[serde(default)]
    pub notes: bool,
    /// The granted page tools, under the names and schemas that MCP lists them with.
    pub page_tools: Vec<ToolDefinition>,
    /// When one of the browser's windows last came to the front. Requests go to the latest.
    pub focused_at: Option<Time>,
}
