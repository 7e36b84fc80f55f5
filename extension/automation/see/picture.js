// Readies the page for a picture, watches it while the browser captures it, and puts its scroll back.
(() => {
  const automation = globalThis.inkgateAutomation;
  const surface = globalThis.inkgateSurface;
  if (automation.handlers.framePicture) return;

  /** A tall part's next rows go this far down its panel, clear of a header that sticks. */
  const HEADROOM = 0.25;

  /** @type {Picture | undefined} One at a time, since each may scroll. */
  let current;

  const windowArea = () => ({ x: 0, y: 0, width: innerWidth, height: innerHeight });

  /** @type {Pictures["begin"]} */
  async function begin(call) {
    while (current && current.call !== call) {
      const { signal } = current.life;
      await new Promise((ended) => signal.addEventListener("abort", ended));
    }
    call.throwIfAborted();
    if (current) return current;
    const life = new AbortController();
    call.addEventListener("abort", end, { signal: life.signal });
    return (current = { call, life, scrolls: new Map() });
  }

  function end() {
    if (!current) return;
    const { life, scrolls } = current;
    current = undefined;
    for (const [panel, place] of scrolls) panel.scrollTo({ ...place, behavior: "instant" });
    life.abort();
  }

  /** @type {(start: number, length: number, portStart: number, portLength: number, room: number) => number} */
  function distance(start, length, portStart, portLength, room) {
    if (start >= portStart - 0.5 && start + length <= portStart + portLength + 0.5) return 0;
    return start - portStart - (length <= portLength ? (portLength - length) / 2 : portLength * room);
  }

  /** @type {Pictures["reveal"]} */
  function reveal(element, from, { scrolls }) {
    const { clips } = surface.surroundings(element);
    [...clips, null].forEach((clip, index) => {
      const page = /** @type {Document | null} */ (
        clip ? clip.localName === "iframe" && surface.rootIn(clip) : document
      );
      const panel = page ? (page.scrollingElement ?? page.documentElement) : /** @type {Element} */ (clip);
      const { overflowX, overflowY } = getComputedStyle(panel);
      const [across, down] = [overflowX, overflowY].map((it) =>
        Number(Boolean(page) || /auto|scroll/.test(it)),
      );
      const { x, y, width, height } = surface.rectOf(element);
      const rest = { x, y: y + from, width, height: height - from };
      const wanted = clips.slice(0, index).map(surface.rectOf).reduce(surface.overlap, rest);
      const port = clip ? surface.rectOf(clip) : windowArea();
      const left = across * distance(wanted.x, wanted.width, port.x, port.width, 0);
      const top = down * distance(wanted.y, wanted.height, port.y, port.height, HEADROOM);
      if (!left && !top) return;
      if (!scrolls.has(panel)) scrolls.set(panel, { left: panel.scrollLeft, top: panel.scrollTop });
      panel.scrollBy({ left, top, behavior: "instant" });
    });
  }

  /** @type {Pictures["center"]} */
  function center(x, y, { scrolls }) {
    const root = document.scrollingElement ?? document.documentElement;
    const [left, top] = [distance(x, 0, scrollX, innerWidth, 0), distance(y, 0, scrollY, innerHeight, 0)];
    if (!scrolls.has(root)) scrolls.set(root, { left: root.scrollLeft, top: root.scrollTop });
    root.scrollBy({ left, top, behavior: "instant" });
  }

  /** @type {Pictures["watch"]} */
  function watch(picture, masks, masksNow) {
    const before = JSON.stringify([windowArea(), masks]);
    let hasMoved = false;
    function isStill() {
      // A view transition shows pictures of elements where those no longer are.
      hasMoved ||= masks.length > 0 && document.documentElement.matches(":is(:active-view-transition)");
      hasMoved ||= JSON.stringify([windowArea(), masksNow()]) !== before;
      hasMoved ||= masks.length > 0 && isPinched();
      return !hasMoved;
    }
    function eachFrame() {
      if (current?.isStill === isStill && isStill()) requestAnimationFrame(eachFrame);
    }
    picture.isStill = isStill;
    requestAnimationFrame(eachFrame);
  }

  const isPinched = () => Math.abs((visualViewport?.scale ?? 1) - 1) > 0.001;

  automation.pictures = { begin, reveal, center, watch, isPinched, windowArea };

  /** @returns {Promise<Located<Framing>>} */
  automation.handlers.framePicture = async ({ target, from }, scope, signal) => {
    if (document.hidden) return { found: "behind" };
    const picture = await begin(signal);
    surface.hideForPicture(picture.life.signal);
    picture.isStill = undefined;
    const { elements, refusal } =
      target === null ? { elements: [null], refusal: "" } : automation.locate(target, automation.look(scope));
    if (refusal) return { refused: refusal };
    if (elements.length !== 1) return elements.length > 0 ? "several" : "nothing";
    const [element] = elements;
    const partOf = () => (element ? surface.rectOf(element) : new DOMRect(0, 0, innerWidth, innerHeight));
    const { x, y } = surface.boxOf(partOf());
    picture.origin ??= [x, y];
    if (element) reveal(element, from, picture);
    // The page may answer the scroll with a new layout.
    if (!(await surface.painted())) return { found: "behind" };

    const part = surface.boxOf(partOf(), { x: 0, y: 0 });
    const uncut = element ? automation.clipped(part, element) : part;
    const shown = surface.boxOf(surface.overlap(uncut, windowArea()), { x: 0, y: 0 });
    const masks = automation.masksIn(shown, scope);
    if (isPinched() && (element || masks.length > 0)) return { found: "pinched" };
    const layout = { window: windowArea(), part, shown, origin: picture.origin, masks };
    watch(picture, masks, () => automation.masksIn(shown, scope));
    return { found: (await surface.painted()) ? { ready: layout } : "behind" };
  };

  automation.handlers.checkPicture = async (_, __, signal) =>
    (await surface.painted()) && current?.call === signal && Boolean(current.isStill?.());

  automation.handlers.endPicture = async (_, __, signal) => {
    if (current?.call !== signal) return;
    const hasScrolled = current.scrolls.size > 0;
    end();
    // A board learns in the next frame that its marks are back.
    if (hasScrolled) await surface.painted();
  };
})();
