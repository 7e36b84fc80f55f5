// Answers `page_act`'s questions: finds a step's elements, takes the step, and tells what came of it.
(() => {
  const automation = globalThis.inkgateAutomation;
  const { act, handlers } = automation;
  if (handlers.perform) return;

  /** How long a step waits for its element to be usable. */
  const USABLE_MS = 2000;
  const READ_BACK_MS = 1000;
  const LOAD_MS = 10_000;
  /** A step that was held up for longer, as behind a dialog, may have been given up by now. */
  const STALE_MS = 3000;
  const NAMED_MATCHES = 5;
  const CURRENT_TAB = `[role=tab][aria-selected=true], a.active[href^="#"]:not([href^="#/"], [href="#"])`;
  /** @type {StepFault["type"][]} Waiting would not mend these. */
  const LASTING = [
    "badSelector",
    "ambiguous",
    "reachesOutside",
    "secretAppend",
    "wrongFormat",
    "otherSite",
    "noHistory",
    "gesture",
  ];

  /** @type {(call: ActCall, target: string) => Element | StepFault} */
  function find(call, target) {
    let found;
    try {
      found = automation.resolve(target, call.scope);
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      return { type: "badSelector", target, reason: error.message };
    }
    if (found.length < 2) return found[0] ?? { type: "notFound", target };
    const first = found.slice(0, NAMED_MATCHES).map((element) => act.name(call, element));
    return { type: "ambiguous", target, count: found.length, first };
  }

  /** @param {Element | StepFault} found @returns {found is Element} */
  const isElement = (found) => "nodeType" in found;

  /** @type {(call: ActCall, step: Step) => (Element | StepFault)[]} */
  function elementsOf(call, step) {
    if (step.action === "press" && step.target === null) {
      const element = act.focused();
      if (!element || element === document.body || automation.isOwn(element)) return [];
      return [call.scope.contains(element) && element.localName !== "iframe" ? element : { type: "noFocus" }];
    }
    const targets = [Reflect.get(step, "target"), Reflect.get(step, "to")];
    return targets.filter(Boolean).map((target) => find(call, target));
  }

  /** @param {Step} step */
  const actionOf = (step) => /** @type {Action<Step>} */ (act.actions[step.action]);

  /** @type {(url: string) => URL | undefined} */
  function onThisSite(url) {
    const address = URL.parse(url, location.href);
    // A `blob:` address has its page's origin too.
    if (address?.origin === origin && address.protocol === location.protocol) return address;
  }

  /** @type {(call: ActCall, go: () => unknown) => void} */
  function leave(call, go) {
    call.hasBegun = true;
    go();
  }

  act.actions.goto = {
    check: (_, { url }) => (onThisSite(url) ? undefined : { type: "otherSite" }),
    perform: (call, { url }) => leave(call, () => location.assign(/** @type {URL} */ (onThisSite(url)).href)),
  };
  act.actions.reload = { check() {}, perform: (call) => leave(call, () => location.reload()) };
  act.actions.back = {
    // The navigation API lists only the entries of this origin.
    check: () => (window.navigation?.canGoBack ? undefined : { type: "noHistory" }),
    async perform(call) {
      const entry = navigation.currentEntry;
      leave(call, () => history.back());
      await act.until(call, USABLE_MS, () => call.leaving || navigation.currentEntry !== entry);
    },
  };
  act.actions.wait = {
    check(call, { until }) {
      const found = until.type === "element" ? find(call, until.target) : undefined;
      if (found && !isElement(found) && found.type === "badSelector") return found;
    },
    async perform(call, { until, timeout }) {
      const isThere = () =>
        until.type === "text"
          ? automation.hasText(until.text, call.scope)
          : until.type === "element" && automation.resolve(until.target, call.scope).length > 0;
      const hasCome = await act.until(
        call,
        timeout,
        () => until.type !== "time" && isThere() === until.present,
      );
      return hasCome || until.type === "time" ? {} : { fault: { type: "timedOut" }, isRefused: true };
    },
  };

  /** @type {(scope: Scope, signal: AbortSignal, isNewPage: boolean) => ActCall} */
  function callOf(scope, signal, isNewPage) {
    let call = calls.get(signal);
    if (!call) {
      const own = (call = { scope, signal, isNewPage, hasBegun: false });
      calls.set(signal, own);
      act.watchLeaving(own, window);
      signal.addEventListener("abort", () => {
        calls.get(signal)?.changes?.stop();
        if (act.call !== own) return;
        act.call = undefined;
        act.tellPage("end");
        automation.showQuestion(null);
      });
    }
    return Object.assign(call, { scope });
  }
  /** @type {WeakMap<AbortSignal, ActCall>} */
  const calls = new WeakMap();

  /**
   * Makes a handler that a dialog ends at once.
   * @template {Question} Asked
   * @param {(call: ActCall, question: Asked) => Promise<ActAnswer | object> | ActAnswer | object} work
   * @returns {Handler<Asked>}
   */
  const handler = (work) => async (question, scope, signal, answerNow) => {
    const isFirst = question.type === "prepare" && question.isFirst;
    const call = (act.call = callOf(scope, signal, !isFirst));
    call.hasBegun = false;
    if (act.openDialog) act.endWithDialog(act.openDialog.kind, act.openDialog.text);
    if (call.dialog) return { ...call.dialog, hasBegun: false };
    call.answerNow = answerNow;
    try {
      return await work(call, question);
    } catch (error) {
      if (!call.dialog) throw error;
    } finally {
      call.answerNow = undefined;
    }
  };

  handlers.pin = handler((call, { pins }) => {
    call.pinnedAt = location.href;
    const found = pins.map(({ targets }) => targets.map((target) => find(call, target)));
    const missing = found.findIndex((elements) => !elements.every(isElement));
    const steps = /** @type {Element[][]} */ (missing < 0 ? found : found.slice(0, missing));
    automation.showQuestion(
      steps.flatMap((elements, index) => elements.map((element) => ({ element, words: pins[index].words }))),
    );
    return { type: "pinned", steps: steps.map((elements) => elements.map((it) => act.name(call, it))) };
  });

  handlers.prepare = handler(async (call, { step }) => {
    automation.showQuestion(null);
    // Here and not in the step before, which then counts as done if the person has to be asked.
    await automation.admitPopups(call.scope, call.signal);
    let fault = /** @type {StepFault | undefined} */ (undefined);
    /** @type {Element[]} */
    let elements = [];
    await act.until(call, USABLE_MS, () => {
      const found = elementsOf(call, step);
      elements = found.filter(isElement);
      fault = /** @type {StepFault | undefined} */ (found.find((it) => !isElement(it)));
      fault ??= actionOf(step).check(call, step, elements) ?? undefined;
      return fault ? LASTING.includes(fault.type) : !elements.some(act.isMoving);
    });
    if (fault) return { type: "refused", fault };
    const names = elements.map((element) => act.name(call, element));
    call.prepared = { elements, names: JSON.stringify(names), time: performance.now() };
    return { type: "ready", elements: names, hasMoved: (call.pinnedAt ?? location.href) !== location.href };
  });

  /** @type {(call: ActCall, read: () => StepReading) => Promise<StepReading>} */
  async function readBack(call, read) {
    await act.until(call, READ_BACK_MS, () => call.leaving || read().holds);
    return read();
  }

  handlers.perform = handler(async (call, { step, words, isLast }) => {
    const { scope, prepared } = call;
    call.prepared = call.gesture = call.leaving = undefined;
    if (!prepared || performance.now() - prepared.time > STALE_MS) return { type: "notReady" };
    const { elements } = prepared;
    const action = actionOf(step);
    call.changes ??= automation.watchChanges(scope);
    if (
      !scope.isSettled() ||
      !elements.every((it) => scope.contains(it)) ||
      action.check(call, step, elements)
    )
      return { type: "notReady" };
    // A list can give the very node to another row.
    if (JSON.stringify(elements.map((it) => act.name(call, it))) !== prepared.names)
      return { type: "notReady" };
    // From here on the steps themselves may change the address.
    call.pinnedAt = undefined;
    for (const view of new Set(elements.map(act.viewOf))) if (view !== window) act.watchLeaving(call, view);
    if (step.action !== "wait") automation.showStep(elements[0] ?? null, words);
    const isRedundant = step.action === "click" && elements[0].matches(CURRENT_TAB);
    act.tellPage("begin");
    const outcome = (await action.perform(call, step, elements)) ?? {};
    if (outcome.fault && outcome.isRefused) return { type: "refused", fault: outcome.fault };
    const isIdle = await act.settle(call, elements, { isLast, isRedundant });
    const reading = outcome.read ? await readBack(call, outcome.read) : null;
    const { isFenced } = scope;
    return {
      type: "performed",
      fault: outcome.fault ?? (call.gesture ? { type: "gesture", wanted: call.gesture } : null),
      reading,
      remark: outcome.remark ?? (isIdle || isFenced || call.leaving ? null : "stillBusy"),
      isLeaving: Boolean(call.leaving),
    };
  });

  handlers.arrive = handler(async (call) => {
    const hasArrived = await act.until(call, LOAD_MS, () => {
      const { document: left, frame } = call.leaving ?? {};
      const now = frame ? /** @type {HTMLIFrameElement} */ (frame).contentDocument : document;
      return now !== left && now?.readyState !== "loading";
    });
    call.leaving = undefined;
    if (hasArrived) {
      // Scripts that come with a page often fill it only once they have loaded.
      await act.until(call, USABLE_MS, () => document.readyState === "complete");
      await act.settle(call, []);
    }
    return { type: "arrived", isNewPage: call.isNewPage, isLeaving: !hasArrived };
  });

  handlers.finish = handler(async (call) => {
    await automation.admitPopups(call.scope, call.signal);
    return {
      url: call.scope.hasPickedParts ? origin : location.href,
      title: call.scope.hasPickedParts ? "" : document.title,
      isNewPage: call.isNewPage,
      changes: call.changes?.finish() ?? null,
      errors: automation.takeErrors(call.scope),
    };
  });
})();
