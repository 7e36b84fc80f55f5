//! The native host, and the local processes behind it.

use std::collections::BTreeMap;
use std::time::Duration;

use inkgate_access::{Arrival, ClientId, ClientKind, Ending, Identity, Time, one_line};
use inkgate_protocol::client::{FromClient, FromHost, Holdings, LinkId, ToClient};
use inkgate_protocol::{Frame, ToolDefinition};

use crate::calls::ReplyTo;
use crate::grants::Grants;
use crate::hub::SessionState;
use crate::outbox::Outbox;
use crate::{Effect, Hub};

/// A host that ends sooner than this after it started is not restarted at once.
const STEADY: Duration = Duration::from_secs(1);
const LONGEST_PATH: usize = 200;

#[derive(Default)]
pub(crate) struct Host {
    state: State,
    /// It stays up while the hub tries again.
    error: Option<String>,
    clients: BTreeMap<LinkId, LocalClient>,
}

#[derive(Default, PartialEq)]
enum State {
    #[default]
    Down,
    Starting,
    Ready(Time),
    /// It was running, so it is worth starting again at this time.
    Resting(Time),
}

struct LocalClient {
    id: ClientId,
    sent: Option<Holdings>,
}

impl Host {
    pub(crate) fn may_be_installed(&self) -> bool {
        self.error.is_none()
    }

    /// `None` while it is starting, or about to.
    pub(crate) fn is_running(&self) -> Option<bool> {
        match self.state {
            State::Ready(_) => Some(true),
            State::Down => Some(false),
            State::Starting | State::Resting(_) => None,
        }
    }

    pub(crate) fn restart_at(&self) -> Option<Time> {
        match self.state {
            State::Resting(until) => Some(until),
            _ => None,
        }
    }

    /// Why local clients cannot connect.
    pub(crate) fn error(&self) -> Option<&String> {
        self.error.as_ref()
    }

    /// Starts the host, unless it is running.
    pub(crate) fn connect(&mut self, outbox: &mut Outbox) {
        if matches!(self.state, State::Down | State::Resting(_)) {
            self.state = State::Starting;
            outbox.push(Effect::ConnectHost);
        }
    }

    fn closed(&mut self, reason: Option<String>, now: Time) {
        self.clients.clear();
        self.state = if let State::Ready(since) = self.state {
            State::Resting(now.max(since + STEADY))
        } else {
            self.error = Some(reason.unwrap_or_else(|| "The host exited at once.".to_owned()));
            State::Down
        };
    }
}

impl Hub {
    pub(crate) fn focused(&mut self) {
        self.session.focused_at = Some(self.now);
        // The person may be coming back from running `inkgate setup`.
        self.host.connect(&mut self.outbox);
    }

    pub(crate) fn host_closed(&mut self, reason: Option<String>) {
        self.host.closed(reason, self.now);
        self.copier.host_absent(&mut self.outbox);
        self.gate().drop_calls(|caller| matches!(caller.reply_to, ReplyTo::Local(..)));
        self.session.views.unlink(|_| true);
        let is_local = |identity: &Identity| matches!(identity.kind, ClientKind::Local(_));
        self.session.access.cut_off(self.now, is_local);
    }

    pub(crate) fn hear_host(&mut self, Frame { message, body }: Frame<FromHost>) {
        match message {
            FromHost::Ready { keeps_copies, .. } => {
                self.host.state = State::Ready(self.now);
                self.host.error = None;
                let Self { copier, browser_name, ids, store, outbox, .. } = self;
                match keeps_copies {
                    true => copier.host_started(browser_name.clone(), ids, store, outbox),
                    false => copier.host_absent(outbox),
                }
            }
            FromHost::Copies { error } => {
                self.copier.answered(error.map_or(Ok(body), Err), &mut self.outbox);
            }
            FromHost::Message(link, message) => self.hear_local(link, message, body),
            FromHost::File(project, message) => self.boards().hear_file(&project, message, body),
            FromHost::Closed(link) => {
                self.session.views.unlink(|other| other == link);
                if let Some(client) = self.host.clients.remove(&link) {
                    self.client_exited(&client.id);
                }
            }
        }
    }

    fn hear_local(&mut self, link: LinkId, message: FromClient, body: String) {
        match message {
            FromClient::Hello { secret, name, launcher, folder } => {
                let known = self.session.access.holder_of(&secret).cloned();
                let id = known.unwrap_or_else(|| ClientId(self.ids.random_id()));
                let launcher = launcher.map(|launcher| one_line(&launcher, LONGEST_PATH));
                let identity = Identity::claimed(&name, ClientKind::Local(launcher));
                let folder = folder.map(|folder| one_line(&folder, LONGEST_PATH));
                let arrival = Arrival { identity, secret: Some(secret), folder };
                self.session.access.admit(&id, arrival, self.now);
                // A connection that it has replaced must not take its grants along when it closes.
                self.host.clients.retain(|_, client| client.id != id);
                self.host.clients.insert(link, LocalClient { id, sent: None });
                self.welcome(link);
            }
            FromClient::Call { call, tool, conversation } => {
                if let Some(client) = self.host.clients.get(&link) {
                    let (client, reply_to) = (client.id.clone(), ReplyTo::Local(link, call));
                    self.call(&client, conversation.as_deref(), reply_to, &tool, body);
                }
            }
            FromClient::Cancel { call } => self.gate().cancel(&ReplyTo::Local(link, call)),
            FromClient::View { secret, name, part } => {
                self.boards().view(link, secret, name, part, body);
            }
            FromClient::ShowFile { call, project, may_open } => {
                let is_shown = self.boards().show_file(project, may_open);
                self.outbox.tell_local(link, ToClient::Reply { call }, is_shown.to_string());
            }
            FromClient::Probe => {
                self.welcome(link);
                let holdings =
                    Holdings { focused_at: self.session.focused_at, ..Holdings::default() };
                self.outbox.tell_local(link, ToClient::Holdings(holdings), String::new());
            }
        }
    }

    fn welcome(&mut self, link: LinkId) {
        let (browser, version) = (self.browser_name.clone(), self.version.clone());
        self.outbox.tell_local(link, ToClient::Welcome { browser, version }, String::new());
    }

    pub(crate) fn client_exited(&mut self, client: &ClientId) {
        self.gate().drop_calls(|caller| caller.client.belongs_to(client));
        self.session.access.end(Ending::Exit(client));
        self.decline_lapsed_requests();
    }

    /// Tells each outside client what it holds, if that has changed.
    pub(crate) fn publish_holdings(&mut self) {
        let links: Vec<_> =
            self.host.clients.iter().map(|(link, client)| (*link, client.id.clone())).collect();
        for (link, id) in links {
            let holdings = self.holdings(&id);
            if let Some(client) = self.host.clients.get_mut(&link)
                && client.sent.as_ref() != Some(&holdings)
            {
                client.sent = Some(holdings.clone());
                self.outbox.tell_local(link, ToClient::Holdings(holdings), String::new());
            }
        }
        self.publish_sidebar_tools();
    }

    /// A client's granted page tools, as MCP lists them.
    pub(super) fn listed_tools(&mut self, client: &ClientId) -> Vec<ToolDefinition> {
        let SessionState { access, tabs, listed, .. } = &mut self.session;
        listed.tools(client, Grants { access, memory: &self.memory, tabs, now: self.now })
    }

    fn holdings(&mut self, client: &ClientId) -> Holdings {
        let page_tools = self.listed_tools(client);
        let grants =
            || self.session.access.grants().iter().filter(|it| it.client.belongs_to(client));
        let with_tools = grants().filter(|grant| !grant.choice.tools.is_empty());
        let with_page = grants().filter(|grant| grant.choice.permissions.page_read);
        Holdings {
            canvases: grants().filter_map(|grant| grant.scope.project.clone()).collect(),
            tabs: with_tools.map(|grant| grant.scope.tab).collect(),
            pages: with_page.map(|grant| grant.scope.tab).collect(),
            notes: grants().any(|grant| grant.choice.permissions.notes),
            page_tools,
            focused_at: self.session.focused_at,
        }
    }
}
