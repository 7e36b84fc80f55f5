// What `page-hooks.js` tells of the page: its errors, its dialogs, and what it still waits for.
(() => {
  const automation = globalThis.inkgateAutomation;
  if (automation.act) return;
  const act = (automation.act = /** @type {Act} */ ({ actions: {}, pending: { requests: 0, timers: 0 } }));

  const KEPT_ERRORS = 50;
  const GIVEN_ERRORS = 5;
  const ERROR_CHARACTERS = 300;
  const REPEAT_CHARACTERS = 60;
  /** @type {DialogKind[]} */
  const DIALOGS = ["alert", "confirm", "prompt", "print"];
  /** @type {Gesture[]} */
  const GESTURES = ["newTab", "filePicker", "clipboard", "fullScreen"];

  /** @type {Map<string, {first: number, last: number}>} When each error came, as serial numbers. Oldest first. */
  const errors = new Map();
  /** @type {Map<string, number>} By grant, the last serial number that it has been given. */
  const taken = new Map();
  let serial = 0;

  /** @param {string} text */
  function addError(text) {
    const error = text.slice(0, ERROR_CHARACTERS).replace(/\s+/g, " ").trim();
    const last = ++serial;
    const first = errors.get(error)?.first ?? last;
    errors.delete(error);
    errors.set(error, { first, last });
    if (errors.size > KEPT_ERRORS) errors.delete(/** @type {string} */ (errors.keys().next().value));
  }

  /** @param {PerformanceEntry[]} entries */
  function addFailedRequests(entries) {
    for (const { name, responseStatus } of /** @type {PerformanceResourceTiming[]} */ (entries)) {
      // A query can hold a token.
      const address = name.split(/[?#]/)[0];
      if (responseStatus >= 400 && !address.endsWith("/favicon.ico"))
        addError(`HTTP ${responseStatus}: ${address}`);
    }
  }
  const requests = new PerformanceObserver((list) => addFailedRequests(list.getEntries()));
  for (const type of ["navigation", "resource"]) requests.observe({ type, buffered: true });

  automation.takeErrors = (scope) => {
    addFailedRequests(requests.takeRecords());
    const since = taken.get(scope.grant) ?? 0;
    taken.set(scope.grant, serial);
    if (scope.isFenced) return [];
    const fresh = [...errors]
      .filter(([, { last }]) => last > since)
      .map(([error, { first }]) =>
        first <= since && error.length > REPEAT_CHARACTERS
          ? `Again: ${error.slice(0, REPEAT_CHARACTERS)}…`
          : error,
      );
    const more = fresh.length - GIVEN_ERRORS;
    return more > 0 ? [...fresh.slice(0, GIVEN_ERRORS), `${more} more`] : fresh;
  };

  act.tellPage = (phase) => {
    if (phase === "begin" || phase === "end") act.pending = { requests: 0, timers: 0 };
    dispatchEvent(new CustomEvent("inkgate-step", { detail: phase }));
  };

  act.endWithDialog = (kind, text) => {
    const { call } = act;
    if (!call || call.dialog) return;
    call.dialog = { type: "dialog", kind, text, hasBegun: call.hasBegun };
    call.answerNow?.(call.dialog);
  };

  /** @type {Record<NoticeKind, (text: string) => void>} */
  const listeners = {
    error: addError,
    dialog(notice) {
      const kind = DIALOGS.find((kind) => notice.startsWith(`${kind} `));
      if (!kind) return;
      automation.send({ type: "dialog", open: true });
      act.openDialog = { kind, text: notice.slice(kind.length + 1) };
      act.endWithDialog(kind, act.openDialog.text);
    },
    dialogClosed() {
      automation.send({ type: "dialog", open: false });
      act.openDialog = undefined;
    },
    gesture(text) {
      if (act.call) act.call.gesture ??= GESTURES.find((gesture) => gesture === text);
    },
    pending(text) {
      const [requests, timers] = text.split(" ").map(Number);
      act.pending = { requests, timers };
    },
  };

  addEventListener("inkgate-notice", (event) => {
    const { detail } = /** @type {CustomEvent<unknown>} */ (event);
    const [, kind, text] = (typeof detail === "string" && /^(\w+)\n(.{0,1000})/s.exec(detail)) || [];
    if (kind && Object.hasOwn(listeners, kind)) listeners[/** @type {NoticeKind} */ (kind)](text);
  });
})();
