// Waiting for the page, also in a tab in the background, whose timers come a second late.
(() => {
  const { act } = globalThis.inkgateAutomation;
  const surface = globalThis.inkgateSurface;
  if (Object.hasOwn(act, "until")) return;

  const TICK_MS = 8;
  /** After this long a wait looks less often, and makes do with the tab's own timers. */
  const EAGER_MS = 1000;
  const SLOW_TICK_MS = 100;
  /** The page is at rest after a frame and so long without a change. It gets longer for its first change. */
  const QUIET_MS = { afterChange: 24, beforeChange: 80 };
  /** A long task may have taken up that time, so what was queued behind it gets some turns. */
  const LEAST_TICKS = 2;
  /** The page is read while it is waited for, and again if it changes, but only so often. */
  const MOST_READINGS_AHEAD = 2;
  /** Transitions of these properties can show or hide words. */
  const UNFOLDING = /\b(opacity|visibility|height|maxHeight|gridTemplateRows)\b/;
  const SLIDING = /\b(transform|translate|left|right|top|bottom|marginLeft|marginRight)\b/;
  const MOVING = /\b(transform|translate|scale|opacity|height)\b/;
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
    // The next page can come before this one gets another turn, and the step's answer would be lost.
    if (!call.leaving) await nextTask();
    await call.scope.confirmParts();
    call.signal.throwIfAborted();
    if (call.dialog) throw new Error("A dialog has ended the call");
  };

  /** @type {(call: ActCall, ms: number, isEager: boolean) => Promise<void>} */
  async function pause(call, ms, isEager) {
    const end = performance.now() + ms;
    if (document.hidden && isEager) {
      const { leaving } = call;
      while (performance.now() < end && call.leaving === leaving) await nextTask();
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

  /** @param {Document} root What its short transitions change. */
  function inTransition(root) {
    return root.getAnimations().flatMap((animation) => {
      const effect = /** @type {KeyframeEffect | null} */ (animation.effect);
      const isShort = Number(effect?.getComputedTiming().endTime) <= LONGEST_TRANSITION_MS;
      if (animation.playState !== "running" || !isShort || !effect?.target) return [];
      return { element: effect.target, properties: effect.getKeyframes().flatMap(Object.keys).join() };
    });
  }

  act.isMoving = (element) => {
    const chain = surface.chainOf(element).slice(1);
    return inTransition(element.ownerDocument).some(
      (it) => chain.includes(it.element) && MOVING.test(it.properties),
    );
  };

  /** @param {Element} element */
  function isInWindow(element) {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
  }

  /** @param {Document} inner Whether words are coming or going, which a button's ripple is not. */
  const isRevealing = (inner) =>
    inTransition(inner).some(
      ({ element, properties }) =>
        (UNFOLDING.test(properties) || (SLIDING.test(properties) && !isInWindow(element))) &&
        element.textContent?.trim(),
    );

  act.settle = async (call, elements, { isLast, isRedundant } = {}) => {
    const chains = elements.filter((element) => element.isConnected).flatMap(surface.chainOf);
    const roots = new Set([document, ...chains.map((element) => element.getRootNode())]);
    const documents = [...new Set([document, ...chains.map((element) => element.ownerDocument)])];
    let needed = isRedundant || call.changes?.hasChanged() ? QUIET_MS.afterChange : QUIET_MS.beforeChange;
    const start = performance.now();
    let [lastBusy, readingsLeft, frame] = [start, isLast ? MOST_READINGS_AHEAD : 0, 0];
    /** Since the last change. */
    let quiet = { since: start, ticks: 0, hasFrame: false, isRead: false };
    function restart() {
      const own = (quiet = { since: performance.now(), ticks: 0, hasFrame: document.hidden, isRead: false });
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(() => (own.hasFrame = true));
    }
    const observer = new MutationObserver(() => (restart(), (needed = QUIET_MS.afterChange)));
    for (const root of roots) observer.observe(root, EVERY_CHANGE);
    try {
      restart();
      await act.yield(call);
      act.tellPage("sent");
      while (!call.leaving && performance.now() - start < BUSY_MS) {
        if (act.pending.requests > 0 || act.pending.timers > 0 || documents.some(isRevealing)) {
          restart();
          lastBusy = quiet.since;
        } else if (
          !quiet.isRead &&
          readingsLeft > 0 &&
          needed - (performance.now() - quiet.since) <= QUIET_MS.afterChange
        ) {
          quiet.isRead = true;
          readingsLeft--;
          call.changes?.readAhead();
          quiet.ticks = 0;
        }
        const now = performance.now();
        const left = quiet.since + (quiet.hasFrame ? needed : RESTLESS_MS) - now;
        if ((left <= 0 && quiet.ticks >= LEAST_TICKS) || now - lastBusy > RESTLESS_MS) break;
        quiet.ticks++;
        const tick = Math.min(TICK_MS, Math.max(quiet.since + needed - now, 1));
        await pause(call, now - start < EAGER_MS ? tick : 4 * TICK_MS, now - start < EAGER_MS);
      }
    } finally {
      observer.disconnect();
      cancelAnimationFrame(frame);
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
