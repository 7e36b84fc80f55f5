//! A throwaway home, and the two ends of the chain.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use inkgate_protocol::client::{FromClient, FromHost, Holdings, LinkId, ToClient, ToHost};
use inkgate_protocol::{Assembler, CallId, Frame, to_json};
use serde_json::{Value, json};
use tempfile::TempDir;

/// What browsers take from a host in one message.
const BROWSER_LIMIT: usize = 1 << 20;

pub(crate) struct Home(TempDir);

impl Home {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn set_up() -> Self {
        let home = Self::new();
        home.run(&["setup"]).unwrap();
        home
    }

    pub(crate) fn join(&self, path: impl AsRef<Path>) -> PathBuf {
        self.0.path().canonicalize().unwrap().join(path)
    }

    /// The binary, with nothing in its environment but this home.
    pub(crate) fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_inkgate"));
        command.args(arguments).env_clear().env("HOME", self.join("")).current_dir(self.join(""));
        command
    }

    /// Runs the binary to its end, and returns all that it printed.
    pub(crate) fn run(&self, arguments: &[&str]) -> Result<String, String> {
        let output = self.command(arguments).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        if output.status.success() { Ok(printed) } else { Err(printed) }
    }
}

/// A child that is killed with its test.
pub(crate) struct Process(pub(crate) Child);

impl Process {
    pub(crate) fn start(command: &mut Command) -> Self {
        Self(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap())
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    /// Closes its input, and says whether it then ended well.
    pub(crate) fn hang_up(&mut self) -> bool {
        self.0.wait().unwrap().success()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

/// Speaks to a real host as the extension's background does.
pub(crate) struct Browser {
    pub(crate) host: Process,
}

/// A call as it reaches the browser.
pub(crate) struct Call {
    pub(crate) link: LinkId,
    pub(crate) id: CallId,
    pub(crate) tool: String,
    pub(crate) conversation: Option<String>,
    pub(crate) arguments: Value,
}

impl Browser {
    pub(crate) fn start(home: &Home) -> Self {
        let mut command = Command::new(home.join(".inkgate/host/inkgate-host"));
        let mut browser = Self { host: Process::start(command.env_clear()) };
        assert!(matches!(browser.hear().message, FromHost::Ready { .. }));
        browser
    }

    pub(crate) fn hear(&mut self) -> Frame<FromHost> {
        let (output, mut assembler) =
            (self.host.0.stdout.as_mut().unwrap(), Assembler::new(usize::MAX));
        loop {
            let mut length = [0; 4];
            output.read_exact(&mut length).unwrap();
            let mut piece = vec![0; u32::from_ne_bytes(length) as usize];
            assert!(piece.len() <= BROWSER_LIMIT);
            output.read_exact(&mut piece).unwrap();
            if let Some(text) = assembler.push(serde_json::from_slice(&piece).unwrap()).unwrap() {
                return Frame::decode(text).unwrap();
            }
        }
    }

    pub(crate) fn tell(&mut self, link: LinkId, message: ToClient, body: &str) {
        self.send(ToHost::Client(link, message), body);
    }

    pub(crate) fn send(&mut self, message: ToHost, body: &str) {
        let piece = to_json(&Frame { message, body: body.to_owned() }.encode());
        self.host.write(&[&(piece.len() as u32).to_ne_bytes(), piece.as_bytes()].concat());
    }

    /// Answers the next client's greeting, and returns it.
    pub(crate) fn welcome(&mut self, holdings: Value) -> (LinkId, FromClient) {
        let FromHost::Message(link, greeting) = self.hear().message else { panic!("no greeting") };
        let version = env!("CARGO_PKG_VERSION").to_owned();
        self.tell(link, ToClient::Welcome { browser: "Browser".to_owned(), version }, "");
        self.grant(link, holdings);
        (link, greeting)
    }

    /// Tells a client what it holds. Fields that are left out are empty.
    pub(crate) fn grant(&mut self, link: LinkId, mut holdings: Value) {
        for (field, empty) in json!(Holdings::default()).as_object().unwrap() {
            holdings.as_object_mut().unwrap().entry(field).or_insert(empty.clone());
        }
        self.tell(link, ToClient::Holdings(serde_json::from_value(holdings).unwrap()), "");
    }

    pub(crate) fn take_call(&mut self) -> Call {
        let Frame { message, body } = self.hear();
        let FromHost::Message(link, FromClient::Call { call: id, tool, conversation }) = message
        else {
            panic!("{message:?} is no call")
        };
        Call { link, id, tool, conversation, arguments: serde_json::from_str(&body).unwrap() }
    }

    /// Answers the next call with `envelope`, and returns that call.
    pub(crate) fn answer(&mut self, envelope: &Value) -> Call {
        let call = self.take_call();
        self.tell(call.link, ToClient::Reply { call: call.id }, &envelope.to_string());
        call
    }
}

/// Speaks to a real `inkgate mcp` as a client on 2025-11-25 does.
pub(crate) struct Client {
    pub(crate) server: Process,
    output: BufReader<std::process::ChildStdout>,
    pub(crate) last_id: u64,
}

impl Client {
    pub(crate) fn start(home: &Home) -> Self {
        Self::with(&mut home.command(&["mcp"]), &json!({}))
    }

    /// A client that has said nothing yet.
    pub(crate) fn silent(command: &mut Command) -> Self {
        let mut server = Process::start(command);
        let output = BufReader::new(server.0.stdout.take().unwrap());
        Self { server, output, last_id: 0 }
    }

    pub(crate) fn with(command: &mut Command, capabilities: &Value) -> Self {
        let mut client = Self::silent(command);
        let about = json!({ "name": "Tester", "version": "1" });
        let params = json!({ "protocolVersion": "2025-11-25", "capabilities": capabilities, "clientInfo": about });
        client.ask("initialize", &params);
        assert_eq!(client.hear()["result"]["serverInfo"]["name"], "inkgate");
        client.send(json!({ "method": "notifications/initialized" }));
        client
    }

    pub(crate) fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        self.send_line(&message.to_string());
    }

    pub(crate) fn send_line(&mut self, line: &str) {
        self.server.write(format!("{line}\n").as_bytes());
    }

    pub(crate) fn ask(&mut self, method: &str, params: &Value) {
        self.last_id += 1;
        self.send(json!({ "id": self.last_id, "method": method, "params": params }));
    }

    pub(crate) fn hear(&mut self) -> Value {
        let mut line = String::new();
        self.output.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap()
    }

    /// Starts a call, whose outcome [`Self::envelope`] waits for.
    pub(crate) fn call(&mut self, tool: &str, arguments: &Value) -> &mut Self {
        self.ask("tools/call", &json!({ "name": tool, "arguments": arguments }));
        self
    }

    pub(crate) fn envelope(&mut self) -> Value {
        let reply =
            std::iter::repeat_with(|| self.hear()).find(|it| it.get("id").is_some()).unwrap();
        serde_json::from_str(reply["result"]["content"][0]["text"].as_str().unwrap()).unwrap()
    }
}

pub(crate) fn ok() -> Value {
    json!({ "ok": true })
}

/// A home with one browser and one client that have met.
pub(crate) fn chain() -> (Home, Browser, Client) {
    let home = Home::set_up();
    let (mut browser, client) = (Browser::start(&home), Client::start(&home));
    browser.welcome(json!({}));
    (home, browser, client)
}
