// The isolated world's end of the "page" port. It passes frames between the page's own world and the
// background, and trusts nothing from the page: the background decides what a call may do.
(() => {
  if (globalThis.inkgateRelay) return globalThis.inkgateRelay.connect();

  // A port cannot shed what is queued on it, so a page in a tight loop is held back here.
  const MAX_CALLS = 256;
  const MAX_CALL_CHARACTERS = 32 << 20;
  const MAX_REPORT_CHARACTERS = 2 << 20;
  const REPORT_PAUSE_MS = 50;
  const REPORT_CHARACTERS_PER_MS = 1000;

  const life = new AbortController();
  const { signal } = life;
  /** @type {NonNullable<typeof inkgateRelay>} */
  const relay = (globalThis.inkgateRelay = {
    connect,
    isRunning,
    introduce,
    reportPolicy,
    shadowRootOf,
    signal,
  });
  /** @type {chrome.runtime.Port | undefined} */
  let port;
  let retryMs = 0;
  let asleep = false;
  let hasTools = false;
  /** Most frames never touch WebMCP, and cost no look at their policy. */
  let needsPolicy = false;
  /** @type {Map<"board" | "share" | "policy", ToPage>} What holds now, for scripts that start listening later. */
  const standing = new Map();
  // `board.html` has no permissions policy.
  if (location.protocol.endsWith("-extension:")) standing.set("policy", { type: "policy", allowed: true });
  /** @type {Map<number, number>} The size of each unanswered call. */
  const calls = new Map();
  /** @type {Set<number>} */
  const runs = new Set();
  /** @type {Map<string, string>} The latest unsent frame of each kind that only states a fact. */
  const reports = new Map();
  let pausing = false;
  /** Any report has the list of tools sent to the popups again, so a long one slows them all. */
  let listLength = 0;
  let lastHello = "";

  /** @type {(message: FromPage | FromRelay, body?: string) => string} */
  const encode = (message, body = "") => `${JSON.stringify(message)}\n${body}`;

  /** @type {(frame: string) => any} */
  const header = (frame) => JSON.parse(frame.slice(0, frame.indexOf("\n")));

  /** @param {string} detail */
  const toPage = (detail) => dispatchEvent(new CustomEvent("inkgate-to-page", { detail }));

  /** @type {(call: number, code: ErrorCode, message: string) => void} */
  const fail = (call, code, message) =>
    toPage(encode({ type: "reply", call }, JSON.stringify({ ok: false, error: { code, message } })));

  /** An extension that is reloaded, updated or disabled leaves its scripts in Chromium's pages. */
  function isRunning() {
    if (!chrome.runtime?.id) life.abort();
    return !signal.aborted;
  }

  /** @param {Element} element */
  function shadowRootOf(element) {
    if (element instanceof HTMLElement)
      return chrome.dom?.openOrClosedShadowRoot(element) ?? element.openOrClosedShadowRoot;
  }

  function connect() {
    if (port || asleep || !isRunning() || document.prerendering) return;
    port = chrome.runtime.connect({ name: "page" });
    port.onMessage.addListener(fromBackground);
    port.onDisconnect.addListener(() => {
      void chrome.runtime?.lastError;
      disconnect();
      // A frame with nothing to offer lets the worker sleep, once its questions are answered.
      const unanswered = standing.has("share") ? needsPolicy && !standing.has("policy") : retryMs < 1000;
      if (unanswered || hasTools || standing.has("board")) setTimeout(connect, retryMs);
      // The background takes no port from a sandboxed document, whose page must not wait for ever.
      else if (!standing.has("share")) fromBackground(encode({ type: "policy", allowed: window === top }));
      retryMs = Math.min(retryMs * 2 + 50, 30_000);
    });
    port.postMessage((lastHello = hello()));
    introduce();
  }

  /** Gives the background what it needs for this frame's permissions policy, and has the parent do so. */
  async function introduce() {
    if (!port || !needsPolicy) return;
    relay.askParent?.();
    const facts = await relay.policyFacts?.();
    if (facts) port?.postMessage(encode({ type: "policy", ...facts }));
  }

  function needPolicy() {
    const isNews = port && !needsPolicy;
    needsPolicy = true;
    if (isNews) introduce();
    else connect();
  }

  async function reportPolicy() {
    needPolicy();
    const facts = await relay.policyFacts?.();
    if (facts) report("policy", encode({ type: "policy", ...facts }));
  }

  function disconnect() {
    if (isRunning()) port?.disconnect();
    port = undefined;
    for (const call of runs) toPage(encode({ type: "abort", call }));
    for (const call of calls.keys()) {
      fail(call, "outcome_unknown", "Inkgate was cut off during the call. Send the same request again.");
    }
    runs.clear();
    calls.clear();
  }

  function reset() {
    fromBackground(encode({ type: "noBoard" }));
    toPage(encode({ type: "share", on: false }));
    standing.delete("share");
  }

  /** @param {string} frame */
  function fromBackground(frame) {
    retryMs = 0;
    /** @type {ToPage} */
    const message = header(frame);
    if (message.type === "reply") calls.delete(message.call);
    if (message.type === "run") runs.add(message.call);
    if (message.type === "abort") runs.delete(message.call);
    if (message.type === "share" || message.type === "policy") standing.set(message.type, message);
    if (message.type === "noBoard") {
      standing.delete("board");
      showBoard(null);
    }
    if (message.type === "board") {
      relay.startMode = message.startMode;
      showBoard(message.ticket);
      // With the ticket a page could run the board in a frame of its own.
      message.ticket = null;
      standing.set("board", message);
      frame = encode(message);
    }
    toPage(frame);
  }

  /** @param {string | null | undefined} ticket */
  function showBoard(ticket) {
    relay.ticket = ticket;
    relay.onTicket?.();
  }

  /** @param {CustomEvent<string>} event */
  function fromPage(event) {
    if (!isRunning()) return;
    const frame = event.detail.toWellFormed();
    /** @type {ToRelay} */
    const message = header(frame);
    switch (message.type) {
      case "call":
        call(message.call, frame);
        break;
      case "ran":
        if (runs.delete(message.call)) port?.postMessage(frame);
        break;
      case "tools":
        hasTools = !frame.endsWith("\n[]");
        if (hasTools) needPolicy();
      // falls through
      case "destination":
      case "forms":
      case "registered":
        report(message.type, frame);
        break;
      case "listening":
        for (const message of standing.values()) toPage(encode(message));
        break;
      case "askPolicy": {
        const verdict = standing.get("policy");
        if (verdict) toPage(encode(verdict));
        else needPolicy();
      }
    }
    event.preventDefault();
    // The relay of an older build goes on answering after its extension is unloaded.
    event.stopImmediatePropagation();
  }

  /** @type {(call: number, frame: string) => void} */
  function call(call, frame) {
    const size = calls.values().reduce((sum, size) => sum + size, frame.length);
    if (calls.has(call) || calls.size >= MAX_CALLS || size > MAX_CALL_CHARACTERS) {
      return fail(call, "limit_exceeded", "Over 256 calls or 32 MiB are unanswered. Wait for replies.");
    }
    connect();
    if (!port) return fail(call, "runtime_unavailable", "Inkgate is not running here. Reload the page.");
    calls.set(call, frame.length);
    port.postMessage(frame);
  }

  /** @type {(kind: string, frame: string) => void} */
  function report(kind, frame) {
    if (frame.length > MAX_REPORT_CHARACTERS) return;
    reports.set(kind, frame);
    if (!pausing) sendReports();
  }

  function sendReports() {
    pausing = reports.size > 0;
    if (!pausing || !isRunning()) return;
    listLength = reports.get("tools")?.length ?? listLength;
    const size = Math.max(listLength, ...reports.values().map((frame) => frame.length));
    setTimeout(sendReports, REPORT_PAUSE_MS + size / REPORT_CHARACTERS_PER_MS);
    connect();
    for (const frame of reports.values()) port?.postMessage(frame);
    reports.clear();
  }

  function hello() {
    const route = location.pathname + location.search + location.hash;
    return encode({ type: "hello", route, title: document.title.slice(0, 200).toWellFormed() });
  }

  function moved() {
    if (port && hello() !== lastHello) report("hello", (lastHello = hello()));
  }

  function watchTitle() {
    const changes = { childList: true, characterData: true, subtree: true };
    if (document.head && window === top) new MutationObserver(moved).observe(document.head, changes);
    moved();
  }

  // A sleeping page answers nothing. With its port closed, its calls fail at once instead.
  function sleep() {
    asleep = true;
    disconnect();
  }

  function wake() {
    asleep = false;
    connect();
  }

  /** @type {(target: EventTarget, type: string, listener: () => void) => void} */
  const on = (target, type, listener) =>
    target.addEventListener(type, (event) => event.isTrusted && listener(), { signal });

  addEventListener("inkgate-from-page", fromPage, { signal, capture: true });
  // The page's scripts may be waiting for a relay that was unloaded.
  toPage(encode({ type: "cutOff" }));
  on(window, "pagehide", () => {
    // The port is still open for the page's world to say which of its tools navigated.
    reset();
    sendReports();
    sleep();
  });
  on(window, "pageshow", wake);
  on(document, "freeze", sleep);
  on(document, "resume", wake);
  on(document, "prerenderingchange", connect);
  on(navigation, "currententrychange", moved);
  if (document.readyState === "loading") on(document, "DOMContentLoaded", watchTitle);
  else watchTitle();
  connect();
})();
