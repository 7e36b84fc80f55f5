// Waiting for the page, also in a tab in the background, whose timers come a second late.
(() => {
  const { act } = globalThis.inkgateAutomation;
  const surface = globalThis.inkgateSurface;
  if (Object.hasOwn(act, "until")) return;

  const TICK_MS = 8;
  /** After this long a wait looks less often, and makes do with the tab's own timers. */
  const EAGER_MS = 1000;
  const SLOW_TICK_MS = 100;
  /** The page is at rest after so many ticks without a change. It gets longer for its first change. */
  const QUIET_TICKS = { afterChange: 3, beforeChange: 10 };
  /** A page that never stops changing is waited for only this long. */
  const RESTLESS_MS = 250;
  const BUSY_MS = 2500;
  const LONGEST_TRANSITION_MS = 600;
  const EVERY_CHANGE = { subtree: true, childList: true, attributes: true, characterData: true };

  /** @returns {Promise<void>} Messages are never held back, as timers are. */
  const nextTask = () =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => (port1.close(), resolve());
      port2.postMessage(0);
    });

  act.yield = async (call) => {
    await nextTask();
    await call.scope.confirmParts();
    call.signal.throwIfAborted();
    if (call.dialog) throw new Error("A dialog has ended the call");
  };

  /** @type {(call: ActCall, ms: number, isEager: boolean) => Promise<void>} */
  async function pause(call, ms, isEager) {
    const end = performance.now() + ms;
    if (document.hidden && isEager) {
      while (performance.now() < end) await nextTask();
    } else {
      await new Promise((resolve) => setTimeout((call.wake = () => resolve(0)), ms));
    }
    await act.yield(call);
    if (document.hidden) act.tellPage("frame");
  }

  act.until = async (call, ms, look) => {
    const start = performance.now();
    for (;;) {
      const before = performance.now();
      const found = look();
      const now = performance.now();
      if (found || now - start >= ms) return found || undefined;
      const isEager = now - start < EAGER_MS;
      // Looking never takes more than a quarter of the page's time.
      const tick = Math.max(isEager ? TICK_MS : SLOW_TICK_MS, 3 * (now - before));
      await pause(call, Math.min(tick, start + ms - now), isEager);
    }
  };

  /** @type {(root: Document | Element, properties: RegExp) => Element[]} What a short transition changes. */
  function inTransition(root, properties) {
    return root.getAnimations().flatMap((animation) => {
      const effect = /** @type {KeyframeEffect | null} */ (animation.effect);
      const isShort = Number(effect?.getComputedTiming().endTime) <= LONGEST_TRANSITION_MS;
      if (animation.playState !== "running" || !isShort || !effect?.target) return [];
      const changed = effect.getKeyframes().flatMap(Object.keys);
      return changed.some((name) => properties.test(name)) ? [effect.target] : [];
    });
  }

  act.isMoving = (element) => {
    const chain = surface.chainOf(element).slice(1);
    const moving = inTransition(element.ownerDocument, /^(transform|translate|scale|opacity|height)$/);
    return moving.some((part) => chain.includes(part));
  };

  /** @param {Document} inner Whether words are fading in or out, which a button's ripple is not. */
  const isFading = (inner) =>
    inTransition(inner, /^(opacity|visibility|height|maxHeight)$/).some((it) => it.textContent?.trim());

  act.settle = async (call, elements) => {
    const chains = elements.filter((element) => element.isConnected).flatMap(surface.chainOf);
    const roots = new Set([document, ...chains.map((element) => element.getRootNode())]);
    const documents = [...new Set([document, ...chains.map((element) => element.ownerDocument)])];
    let needed = call.changes?.hasChanged() ? QUIET_TICKS.afterChange : QUIET_TICKS.beforeChange;
    let quiet = 0;
    const observer = new MutationObserver(() => ([quiet, needed] = [0, QUIET_TICKS.afterChange]));
    for (const root of roots) observer.observe(root, EVERY_CHANGE);
    let lastBusy = performance.now();
    try {
      await act.yield(call);
      act.tellPage("sent");
      await act.until(call, BUSY_MS, () => {
        const isBusy = act.pending.requests > 0 || act.pending.timers > 0 || documents.some(isFading);
        if (isBusy) [quiet, lastBusy] = [0, performance.now()];
        return call.leaving || quiet++ >= needed || performance.now() - lastBusy > RESTLESS_MS;
      });
    } finally {
      observer.disconnect();
    }
    return !(act.pending.requests > 0);
  };

  act.watchLeaving = (call, view) => {
    const { signal } = call;
    const inner = view.document;
    const frame = surface.frameOf(inner.documentElement);
    function leave() {
      call.leaving = { document: inner, frame };
      call.wake?.();
    }
    function stay() {
      if (call.leaving?.document === inner) call.leaving = undefined;
    }
    /** @param {BeforeUnloadEvent} event It is heard last, so the page has said whether it objects. */
    function beforeUnload(event) {
      if (!event.isTrusted) return;
      const objects = event.defaultPrevented || event.returnValue;
      if (objects && view.navigator.userActivation.hasBeenActive) act.endWithDialog("leave", "");
      else if (!view.navigation) leave();
    }
    /** @param {NavigateEvent} event */
    function navigate({ isTrusted, destination, downloadRequest }) {
      if (!isTrusted || destination.sameDocument || downloadRequest !== null) return;
      leave();
      // A listener that is added now comes after all of the page's.
      view.addEventListener("beforeunload", beforeUnload, { signal });
    }
    view.navigation?.addEventListener("navigate", navigate, { signal });
    // The page's router has taken it over, or it was cancelled.
    for (const type of ["currententrychange", "navigateerror"])
      view.navigation?.addEventListener(type, stay, { signal });
    view.addEventListener("beforeunload", beforeUnload, { signal });
  };
})();
