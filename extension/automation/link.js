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
      const body = JSON.stringify(result ?? null, (_, it) =>
        typeof it === "string" ? it.toWellFormed() : it,
      );
      isAnswered = true;
      automation.send({ type: "answer", call, nextRef: next() }, body);
    }
    try {
      const handler = /** @type {Handler<Question>} */ (automation.handlers[question.type]);
      answerNow(await handler(question, automation.scopeOf(grant, takeRef), signal, answerNow));
    } catch (error) {
      if (isAnswered || signal.aborted) return;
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
  }

  automation.connect = () => {
    if (port || document.prerendering) return;
    port = chrome.runtime.connect({ name: "automation" });
    port.onMessage.addListener(receive);
    port.onDisconnect.addListener(disconnect);
  };

  automation.send = (message, body = "") => port?.postMessage(`${JSON.stringify(message)}\n${body}`);

  // A page that is put away answers nothing. The background injects this again when it is back.
  addEventListener("pagehide", (event) => event.isTrusted && disconnect());
  // A port that was opened while the page was being put away is dead, and never says so.
  addEventListener("pageshow", ({ isTrusted, persisted }) => {
    if (!isTrusted || !persisted || !port) return;
    disconnect();
    automation.connect();
  });
  automation.connect();
})();
