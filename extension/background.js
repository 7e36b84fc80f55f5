// A browser wakes a stopped background only for listeners that are added as this script starts,
// which is before the wasm can be. Events wait for it, in order.

import { firstLine, onTrap } from "./trap.js";
import init, { Background, __wbg_reset_state as newInstance } from "./wasm/background.js";

/** Failures that come closer than this are answered ever more slowly, up to this long. */
const RELAPSE_MS = 5000;
/** Browsers stop a background that has been idle for 30 seconds. */
const HEARTBEAT_MS = 20_000;

/** @type {Map<number, chrome.runtime.Port>} They are kept here, to be closed when the wasm cannot. */
const open = new Map();
let lastPort = 0;

const ports = {
  /** @param {chrome.runtime.Port} port */
  listen(port) {
    const id = ++lastPort;
    open.set(id, port);
    port.onMessage.addListener((message) => tell((it) => it.message(id, message)));
    port.onDisconnect.addListener(() => {
      const error = chrome.runtime.lastError ?? Reflect.get(port, "error");
      open.delete(id);
      tell((it) => it.closed(id, error?.message));
    });
    return id;
  },
  /** @param {number} id */
  close(id) {
    open.get(id)?.disconnect();
    open.delete(id);
  },
};

let ready = init().then(() => start(false));
/** @type {number | undefined} Unset until the present instance has started. */
let startedAt;
let pauseMs = 0;

/** @param {boolean} hasFailed */
async function start(hasFailed) {
  const background = await Background.start(ports, hasFailed);
  startedAt = Date.now();
  return background;
}

/** @param {(background: Background) => unknown} news */
function tell(news) {
  const meant = ready;
  meant.then((background) => {
    try {
      if (meant === ready) news(background);
    } catch (error) {
      console.error(error);
      recover(firstLine(error));
    }
  });
}

/**
 * Goes on with a new instance of the wasm. To boards and clients that is a restart of the worker, so
 * they keep even the work that is not stored. Reloading the extension would close them.
 * @param {string} failure
 */
function recover(failure) {
  newInstance();
  for (const id of open.keys()) ports.close(id);
  chrome.storage.local.set({ failure });
  // If it could not even start, the cause may be the state that it started from.
  if (startedAt === undefined) chrome.storage.session.clear();
  const isRelapse = startedAt === undefined || Date.now() - startedAt < RELAPSE_MS;
  pauseMs = isRelapse ? Math.min(2 * pauseMs + 50, RELAPSE_MS) : 0;
  startedAt = undefined;
  ready = new Promise((resolve) => setTimeout(resolve, pauseMs)).then(() => start(true));
}

onTrap(recover);
chrome.runtime.onStartup.addListener(() => chrome.storage.local.remove("failure"));

chrome.runtime.onConnect.addListener((port) => {
  const id = ports.listen(port);
  tell((it) => it.connected(id, port));
});
chrome.runtime.onConnectExternal.addListener((port) => {
  const id = ports.listen(port);
  // An MCP client takes a closed port for the end, and any call restarts the browser's idle clock.
  const heartbeat = setInterval(
    () => (open.has(id) ? chrome.runtime.getPlatformInfo() : clearInterval(heartbeat)),
    HEARTBEAT_MS,
  );
  tell((it) => it.connected_from_outside(id, port));
});

// Firefox reports other changes between two documents, without an address, as if the tab had left its site.
// A page can change its title without a pause, so that comes from its relay, which holds it back.
const TAB_FACTS = ["discarded", "frozen", "status", "url"];
chrome.tabs.onUpdated.addListener((_id, change, tab) => {
  if (TAB_FACTS.some((fact) => fact in change)) tell((it) => it.tab_updated(tab));
});
chrome.tabs.onRemoved.addListener((tab) => tell((it) => it.tab_closed(tab)));
chrome.tabs.onReplaced.addListener((_added, tab) => tell((it) => it.tab_closed(tab)));
chrome.commands.onCommand.addListener((_command, tab) => tell((it) => it.shortcut(tab)));
chrome.windows.onFocusChanged.addListener((window) => {
  if (window !== chrome.windows.WINDOW_ID_NONE) tell((it) => it.focused());
});

for (const event of [chrome.permissions.onAdded, chrome.permissions.onRemoved]) {
  event.addListener(() => tell((it) => it.permissions_changed()));
}
chrome.alarms.onAlarm.addListener(() => tell((it) => it.woken()));
chrome.runtime.onStartup.addListener(() => tell((it) => it.browser_started()));
// Without a listener, Firefox would install an update at once, under any open board.
chrome.runtime.onUpdateAvailable.addListener(() => tell((it) => it.update_available()));
chrome.webRequest.onHeadersReceived.addListener(
  (response) => void tell((it) => it.responded(response)),
  { urls: ["*://*/*"], types: ["main_frame", "sub_frame"] },
  ["responseHeaders"],
);
chrome.runtime.onMessage.addListener((question, asker, answer) => {
  if (question?.type !== "permissionsPolicy") return false;
  tell((it) => it.policy_of(asker, question.loading).then(answer));
  return true;
});
chrome.runtime.onInstalled.addListener(({ reason }) => tell((it) => it.installed(reason)));
