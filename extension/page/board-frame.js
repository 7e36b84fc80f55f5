// Keeps the board's frame on top of the page while the relay holds a ticket for it.
(() => {
  const relay = globalThis.inkgateRelay;
  const surface = globalThis.inkgateSurface;
  if (!relay || relay.onTicket) return;

  const LOOK_AGAIN_MS = 100;

  /** @type {{ticket: string, remove(): void} | undefined} */
  let shown;
  /** @type {WeakSet<Element>} The elements of the boards that this script has replaced. */
  const retired = new WeakSet();

  /** @param {Leftover} leftover The scripts of older builds put their element back, so it is emptied too. */
  function discard({ host, frame }) {
    frame.remove();
    host.remove();
  }

  /** @type {(leftover: Leftover, display: string) => void} */
  function setDisplay({ root }, display) {
    for (const layer of root.querySelectorAll(":host > [popover]")) {
      /** @type {HTMLElement} */ (layer).style.setProperty("display", display, "important");
    }
  }

  /** @param {Leftover} leftover One that is still there with its notice has work that the new board did not take. */
  function restoreOrDiscard(leftover) {
    const { style } = /** @type {HTMLElement} */ (leftover.host);
    if (style.getPropertyValue("--inkgate-stopped")) setDisplay(leftover, "block");
    else discard(leftover);
  }

  /** @param {Leftover} leftover It removes itself once the new board has its work, if it can hand that over. */
  function retire(leftover) {
    retired.add(leftover.host);
    setDisplay(leftover, "none");
    // The new frame would take these sheets for its own.
    leftover.host.replaceChildren();
    if (!leftover.frame.dataset.handover) discard(leftover);
  }

  /** @param {string} ticket */
  function show(ticket) {
    const leftovers = surface.leftovers();
    leftovers.forEach(retire);
    const layers = surface.createLayers();
    const { host, frame, raise } = layers;
    // The two frames meet on a channel of this name.
    const handover =
      leftovers.at(-1)?.frame.dataset.handover ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
    frame.dataset.handover = handover;
    const life = new AbortController();
    // Once the extension is unloaded, the board is left as it is, to `watchdog.js`.
    relay?.signal.addEventListener("abort", () => life.abort(), { signal: life.signal });
    const listening = { capture: true, signal: life.signal };
    let visit = new AbortController();

    let startMode = relay?.startMode;
    let hasRun = false;
    layers.isDrawing = startMode !== "browsing";
    if (layers.isDrawing) frame.style.setProperty("pointer-events", "auto", "important");
    const pageFocus = surface.keepFocus(layers, life.signal);

    // The frame starts blank, and again whenever the page has taken it out or Firefox has moved it.
    frame.addEventListener("load", async () => {
      if (!relay?.isRunning()) return;
      visit.abort();
      const { signal } = (visit = new AbortController());
      if (frame.contentDocument?.URL === "about:blank") {
        if (hasRun) startMode = layers.isDrawing ? "quiet" : "browsing";
        frame.contentWindow?.location.replace(
          `${chrome.runtime.getURL("frame.html")}?${startMode}#${handover}`,
        );
        return;
      }
      hasRun = true;
      // Firefox's mouse events show a page the frame's element, so that holds no address and no ticket.
      frame.contentWindow?.postMessage(ticket, chrome.runtime.getURL(""));
      if (startMode === "focused") frame.focus();
      await layers.offerSheets();
      if (signal.aborted) return;
      pageFocus.note();
      surface.link(layers, pageFocus, ticket, signal);
    });

    // Two boards that each got in front of the other would never stop.
    const isPagePopover = (/** @type {unknown} */ target) =>
      target instanceof Element && target !== host && !retired.has(target) && target.matches(":popover-open");

    // Inside the dialog the board still takes clicks, so Stop works.
    function place() {
      if (!relay?.isRunning()) return;
      const parent = surface.frontParent();
      if (!parent || (host.parentNode === parent && host.matches(":popover-open"))) return;
      if (host.isConnected) parent.moveBefore(host, null);
      else parent.append(host);
      parent.addEventListener("close", place, listening);
      raise();
    }

    // A page that renders its root again, or removes a dialog, takes the board out with it.
    const removals = new MutationObserver(() => host.isConnected || place());
    removals.observe(document, { childList: true, subtree: true });
    life.signal.addEventListener("abort", () => removals.disconnect());
    addEventListener("focusin", place, listening);
    addEventListener("toggle", place, listening);
    // Neither event leaves a shadow root that had the focus already, so input leads to another look.
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let due;
    function placeSoon() {
      due ??= setTimeout(() => {
        due = undefined;
        if (!life.signal.aborted) place();
      }, LOOK_AGAIN_MS);
    }
    for (const type of ["pointermove", "pointerup", "keyup"]) addEventListener(type, placeSoon, listening);
    // A popover that opens later lies in front.
    addEventListener("toggle", ({ target }) => isPagePopover(target) && raise(), listening);
    addEventListener("fullscreenchange", place, listening);
    addEventListener("fullscreenchange", () => document.fullscreenElement === host || raise(), listening);
    surface.keepOutOfPictures(host, layers.setVisible, life.signal);
    surface.raiseBoard = () => host.isConnected && document.fullscreenElement !== host && layers.raiseFrame();
    place();

    function remove() {
      surface.raiseBoard = undefined;
      life.abort();
      pageFocus.giveBack();
      visit.abort();
      host.remove();
      leftovers.forEach(restoreOrDiscard);
    }
    return { ticket, remove };
  }

  function update() {
    if (shown?.ticket === relay?.ticket) return;
    shown?.remove();
    // In a sandboxed page the frame never starts, and would cover the page with no way to close it.
    const sandboxed = origin === "null" && location.protocol !== "file:";
    const ready = document.readyState !== "loading";
    shown = relay?.ticket && ready && !sandboxed ? show(relay.ticket) : undefined;
  }

  relay.onTicket = update;
  document.addEventListener("readystatechange", update);
  update();
})();
