// Answers the steps by which a board records what the page shows of a marked element.
(() => {
  const automation = globalThis.inkgateAutomation;
  const surface = globalThis.inkgateSurface;
  const { evidence } = automation;

  const LONGEST_TRACE = 500_000;
  const LONGEST_SCRIPT = 16_000_000;
  const FETCH_MS = 5000;

  evidence.scope = {
    grant: "",
    mayAct: false,
    hasPickedParts: false,
    hasHiddenParts: false,
    isFenced: false,
    parts: [],
    roots: () => [document.documentElement],
    contains: (node) => node.isConnected,
    excludes: (element) => surface.keptOutOfPictures(element),
    isSettled: () => true,
    confirmParts: async () => {},
    takeRef: () => 0,
  };

  evidence.address = () => ({
    url: location.href,
    title: document.title.toWellFormed(),
    view: surface.boxOf(new DOMRect(0, 0, innerWidth, innerHeight)),
  });

  /** @param {Element} part Its own box, and those of whatever reaches out of that. */
  function boxesOf(part) {
    const own = surface.rectOf(part);
    const range = part.ownerDocument.createRange();
    range.selectNodeContents(part);
    const inner = surface.selectors().inside(part, "*", true).map(surface.rectOf);
    const reachesOut = (/** @type {DOMRect} */ it) =>
      it.width * it.height > 0 &&
      (it.left < own.left || it.top < own.top || it.right > own.right || it.bottom > own.bottom);
    const contents = [surface.inPage(range.getBoundingClientRect(), part), ...inner];
    return [own, ...contents.filter(reachesOut)].map((rect) => surface.boxOf(rect));
  }

  evidence.hiddenParts = async () => {
    const parts = (await automation.hiddenParts?.()) ?? [];
    const nodes = parts.flatMap(({ node }) => node ?? []);
    const isClear = (/** @type {Element} */ it) =>
      it.isConnected && !nodes.some((part) => surface.isWithin(it, part) || surface.isWithin(part, it));
    return {
      ids: parts.map(({ id }) => id),
      // One that does not show now may have shown in a picture.
      isLost: parts.some(
        ({ node, isAbsent, isAwaited }) => isAwaited || (node ? !surface.isShown(node) : !isAbsent),
      ),
      areas: nodes.flatMap(boxesOf),
      fixed: nodes.filter((part) => surface.surroundings(part).fixed).flatMap(boxesOf),
      view: evidence.address().view,
      clear: [...(surface.markedElements?.() ?? [])].flatMap(([node, it]) => (isClear(it) ? node : [])),
    };
  };

  /** @param {Element} element `tracer.js` answers at once, and so can the page. */
  function trace(element) {
    /** @type {unknown} */
    let answer;
    const hear = (/** @type {Event} */ event) => (answer = /** @type {CustomEvent} */ (event).detail);
    addEventListener("inkgate-traced", hear);
    dispatchEvent(new CustomEvent("inkgate-trace", { detail: surface.selectors().selectorOf(element) }));
    removeEventListener("inkgate-traced", hear);
    return typeof answer === "string" && answer.length <= LONGEST_TRACE ? JSON.parse(answer) : null;
  }

  /** @param {string} url */
  async function textAt(url) {
    if (new URL(url).origin !== origin) return null;
    const signal = AbortSignal.timeout(FETCH_MS);
    const response = await fetch(url, { cache: "no-cache", redirect: "error", signal });
    if (!response.ok || Number(response.headers.get("content-length")) > LONGEST_SCRIPT) return null;
    const text = await response.text();
    return text.length > LONGEST_SCRIPT ? null : text;
  }

  /** @param {number} node */
  function elementOf(node) {
    const element = surface.markedElements?.().get(node);
    if (!element?.isConnected) throw new Error("The element is gone");
    return element;
  }

  evidence.recorder = (host, signal) => {
    /** @type {MarkerPicture | undefined} */
    let picture;

    /** @param {EvidenceStep} step */
    function answer(step) {
      switch (step.type) {
        case "address":
          return evidence.address();
        case "excerpt":
          return evidence.excerptOf(elementOf(step.node));
        case "trace":
          return trace(elementOf(step.node));
        case "fetch":
          return textAt(step.url);
        case "hidden":
          return evidence.hiddenParts();
        case "dialogs":
          return surface.openDialogs(host);
        case "aim":
          picture = evidence.picture(host, signal);
          return picture.aim(step.node === null ? null : elementOf(step.node), step.spot, step.scrolls);
        case "frame":
          return picture?.frame(step.area);
        case "finish":
          return picture?.finish();
      }
    }

    return async (step) => {
      try {
        return JSON.stringify((await answer(JSON.parse(step))) ?? null);
      } catch {
        return "null";
      }
    };
  };
})();
