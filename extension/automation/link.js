// The page's end of the "automation" port. It hands each question to its handler, and sends the answer.
(() => {
  const automation = globalThis.inkgateAutomation;
  if (automation.connect) return automation.connect();

  /** @type {chrome.runtime.Port | undefined} */
  let port;
  /** @type {Map<number, AbortController>} Each call that has asked something, until it ends. */
  const calls = new Map();
  /** @type {Map<string, number>} By grant, the next ref's number. */
  const nextRefs = new Map();
  /** Whether the background last said that the page has a grant or a form. */
  let isShowing = false;

  /** @param {number} call */
  function end(call) {
    calls.get(call)?.abort();
    calls.delete(call);
  }

  function disconnect() {
    void chrome.runtime?.lastError;
    if (chrome.runtime?.id) port?.disconnect();
    port = undefined;
    for (const call of calls.keys()) end(call);
    automation.parts.restart();
  }

  /** A background that has only gone idle still holds the grants, and Stop on the page must reach it. */
  function reconnect() {
    const wasShowing = isShowing;
    isShowing = false;
    disconnect();
    if (wasShowing && chrome.runtime?.id) automation.connect();
    else automation.showAccess(null);
  }

  /** @type {(message: Extract<ToAutomation, {type: "ask"}>, question: Question) => Promise<void>} */
  async function answer({ call, grant, nextRef }, question) {
    if (!calls.has(call)) calls.set(call, new AbortController());
    const { signal } = /** @type {AbortController} */ (calls.get(call));
    const next = () => Math.max(nextRef, nextRefs.get(grant.id) ?? 0);
    const takeRef = () => {
      const number = next();
      nextRefs.set(grant.id, number + 1);
      return number;
    };
    let isAnswered = false;
    /** @param {unknown} result */
    function answerNow(result) {
      if (isAnswered || signal.aborted) return;
      const body = automation.toJson(result);
      isAnswered = true;
      automation.send({ type: "answer", call, nextRef: next() }, body);
    }
    try {
      const handler = /** @type {Handler<Question>} */ (automation.handlers[question.type]);
      const scope = automation.scopeOf(grant, takeRef);
      answerNow(
        await automation.withinFence(scope, signal, () => handler(question, scope, signal, answerNow)),
      );
    } catch (error) {
      if (isAnswered || signal.aborted) return;
      if (error instanceof automation.Fenced)
        return automation.send({ type: "fenced", call, why: error.why }, automation.toJson(error.popup));
      console.error(error);
      automation.send({ type: "failed", call });
    }
  }

  /** @param {string} frame */
  function receive(frame) {
    const split = frame.indexOf("\n");
    /** @type {ToAutomation} */
    const message = JSON.parse(frame.slice(0, split));
    if (message.type === "ask") answer(message, JSON.parse(frame.slice(split + 1)));
    if (message.type === "end") end(message.call);
    if (message.type === "found") automation.parts.decide(message);
    if (message.type === "show") {
      isShowing = message.holders.length > 0 || Boolean(message.draft);
      automation.showAccess(message);
    }
  }

  automation.connect = () => {
    if (port || document.prerendering) return;
    automation.parts.restart();
    port = chrome.runtime.connect({ name: "automation" });
    port.onMessage.addListener(receive);
    port.onDisconnect.addListener(reconnect);
  };

  automation.toJson = (value) => {
    // Only half of a surrogate pair is escaped so, and Rust would refuse it.
    const json = JSON.stringify(value ?? null);
    if (!json.includes("\\ud")) return json;
    return JSON.stringify(value, (_, it) => (typeof it === "string" ? it.toWellFormed() : it));
  };

  automation.send = (message, body = "") => port?.postMessage(`${JSON.stringify(message)}\n${body}`);

  // A page that is put away answers nothing. The background injects this again when it is back.
  addEventListener("pagehide", ({ isTrusted }) => {
    if (!isTrusted) return;
    disconnect();
    automation.showAccess(null);
  });
  // A port that was opened while the page was being put away is dead, and never says so.
  addEventListener("pageshow", ({ isTrusted, persisted }) => {
    if (!isTrusted || !persisted || !port) return;
    disconnect();
    automation.connect();
  });
  automation.connect();
})();
