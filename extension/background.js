// A browser wakes a stopped background only for listeners that are added as this script starts,
// which is before the wasm can be. Events wait for it, in order.

import init, { Background } from "./wasm/background.js";

const ready = init().then(() => Background.start());
let lastPort = 0;

/** @param {chrome.runtime.Port} port */
function listen(port) {
  const id = ++lastPort;
  port.onMessage.addListener((message) => void ready.then((it) => it.message(id, message)));
  port.onDisconnect.addListener(() => {
    // Chromium logs an error that nobody has read.
    void chrome.runtime.lastError;
    ready.then((it) => it.closed(id));
  });
  return id;
}

chrome.runtime.onConnect.addListener((port) => {
  const id = listen(port);
  ready.then((it) => it.connected(id, port));
});
chrome.runtime.onConnectExternal.addListener((port) => {
  const id = listen(port);
  ready.then((it) => it.connected_from_outside(id, port));
});

// Firefox reports other changes between two documents, without an address, as if the tab had left its site.
const TAB_FACTS = ["discarded", "frozen", "status", "title", "url"];
chrome.tabs.onUpdated.addListener((_id, change, tab) => {
  if (TAB_FACTS.some((fact) => fact in change)) ready.then((it) => it.tab_updated(tab));
});
chrome.tabs.onRemoved.addListener((tab) => ready.then((it) => it.tab_closed(tab)));
chrome.tabs.onReplaced.addListener((_added, tab) => ready.then((it) => it.tab_closed(tab)));
chrome.commands.onCommand.addListener((_command, tab) => ready.then((it) => it.shortcut(tab)));
chrome.windows.onFocusChanged.addListener((window) => {
  if (window !== chrome.windows.WINDOW_ID_NONE) ready.then((it) => it.focused());
});

for (const event of [chrome.permissions.onAdded, chrome.permissions.onRemoved]) {
  event.addListener(() => ready.then((it) => it.permissions_changed()));
}
for (const event of [chrome.runtime.onStartup, chrome.alarms.onAlarm]) {
  event.addListener(() => ready.then((it) => it.woken()));
}
chrome.webRequest.onHeadersReceived.addListener(
  (response) => void ready.then((it) => it.responded(response)),
  { urls: ["*://*/*"], types: ["main_frame", "sub_frame"] },
  ["responseHeaders"],
);
chrome.runtime.onMessage.addListener((question, asker, answer) => {
  if (question?.type !== "permissionsPolicy") return false;
  ready.then((it) => it.policy_of(asker, question.loading)).then(answer);
  return true;
});
chrome.runtime.onInstalled.addListener(({ reason }) => ready.then((it) => it.installed(reason)));
