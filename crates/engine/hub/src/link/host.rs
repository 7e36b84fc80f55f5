//! The native host, and the local processes behind it.

use std::collections::BTreeMap;
use std::time::Duration;

use inkgate_access::{Arrival, ClientId, ClientKind, Ending, Identity, Time, one_line};
use inkgate_protocol::Frame;
use inkgate_protocol::client::{FromClient, FromHost, Holdings, LinkId, ToClient, ToHost};

use crate::calls::ReplyTo;
use crate::{Effect, Hub};

/// A host that ends sooner than this after it started is not restarted at once.
const STEADY: Duration = Duration::from_secs(1);
const LONGEST_PATH: usize = 200;

#[derive(Default)]
pub(crate) struct Host {
    state: State,
    /// Why local clients cannot connect. It stays up while the hub tries again.
    pub(crate) error: Option<String>,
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

    pub(crate) fn restart_at(&self) -> Option<Time> {
        match self.state {
            State::Resting(until) => Some(until),
            _ => None,
        }
    }
}

impl Hub {
    /// Starts the host, unless it is running.
    pub(crate) fn connect_host(&mut self) {
        if matches!(self.host.state, State::Down | State::Resting(_)) {
            self.host.state = State::Starting;
            self.effects.push(Effect::ConnectHost);
        }
    }

    pub(crate) fn focused(&mut self) {
        self.session.focused_at = Some(self.now);
        // The person may be coming back from running `inkgate setup`.
        self.connect_host();
    }

    pub(crate) fn host_closed(&mut self, reason: Option<String>) {
        self.host.clients.clear();
        self.drop_calls(|caller| matches!(caller.reply_to, ReplyTo::Local(..)));
        self.session.views.iter_mut().for_each(|view| view.link = None);
        let is_local = |identity: &Identity| matches!(identity.kind, ClientKind::Local(_));
        self.session.access.cut_off(self.now, is_local);
        self.host.state = if let State::Ready(since) = self.host.state {
            State::Resting(self.now.max(since + STEADY))
        } else {
            self.host.error = Some(reason.unwrap_or_else(|| "The host exited at once.".to_owned()));
            State::Down
        };
    }

    pub(crate) fn hear_host(&mut self, Frame { message, body }: Frame<FromHost>) {
        match message {
            FromHost::Ready { .. } => {
                self.host.state = State::Ready(self.now);
                self.host.error = None;
            }
            FromHost::Message(link, message) => self.hear_local(link, message, body),
            FromHost::Closed(link) => {
                self.view_process_exited(link);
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
                let id = known.unwrap_or_else(|| ClientId(self.random_id()));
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
            FromClient::Cancel { call } => self.cancel(&ReplyTo::Local(link, call)),
            FromClient::View { secret, name } => self.view(link, secret, name, body),
            FromClient::Probe => {
                self.welcome(link);
                let holdings =
                    Holdings { focused_at: self.session.focused_at, ..Holdings::default() };
                self.tell_local(link, ToClient::Holdings(holdings), String::new());
            }
        }
    }

    fn welcome(&mut self, link: LinkId) {
        let (browser, version) = (self.browser.name.clone(), self.browser.version.clone());
        self.tell_local(link, ToClient::Welcome { browser, version }, String::new());
    }

    pub(crate) fn tell_local(&mut self, link: LinkId, message: ToClient, body: String) {
        self.effects.push(Effect::Host(Frame { message: ToHost(link, message), body }));
    }

    pub(crate) fn client_exited(&mut self, client: &ClientId) {
        self.drop_calls(|caller| caller.client.belongs_to(client));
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
                self.tell_local(link, ToClient::Holdings(holdings), String::new());
            }
        }
        self.publish_sidebar_tools();
    }

    fn holdings(&mut self, client: &ClientId) -> Holdings {
        let page_tools = self.listed_tools(client);
        let grants =
            || self.session.access.grants().iter().filter(|it| it.client.belongs_to(client));
        let with_tools = grants().filter(|grant| !grant.choice.tools.is_empty());
        Holdings {
            canvases: grants().filter_map(|grant| grant.scope.project.clone()).collect(),
            tabs: with_tools.map(|grant| grant.scope.tab).collect(),
            page_tools,
            focused_at: self.session.focused_at,
        }
    }
}
