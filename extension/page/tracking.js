// Tells the board where the page is scrolled to and where its marks' elements are, whenever that may have
// changed. While the page rests, nothing runs.
(() => {
  const surface = globalThis.inkgateSurface;

  /** A transition shows no movement in its first frames. */
  const QUIET_FRAMES = 3;
  const MOST_CANDIDATES = 3;
  const CHANGES = { childList: true, characterData: true, attributes: true, subtree: true };
  /** What can show, hide or move an element without a change to the DOM. */
  const STIRRINGS = `resize load toggle focusin transitionrun transitionend animationstart
    animationend fullscreenchange`.split(/\s+/);

  /**
   * @typedef {{node: Element, selected: boolean, description: Description, fixed: boolean, clips: Element[]}} Tracked
   * @typedef {{fingerprint: Fingerprint, candidates: Tracked[], told?: string}} Watched
   */

  /** @param {Element} element Whether it stays in the window, and the panels that can scroll it out of sight. */
  function surroundings(element) {
    const clips = [];
    let fixed = false;
    let position = "static";
    for (let at = /** @type {Element | null} */ (element); at; at = surface.parentOf(at)) {
      const style = getComputedStyle(at);
      const holdsAll = style.transform !== "none" || style.filter !== "none";
      const escapes = position === "fixed" || (position === "absolute" && style.position === "static");
      if (escapes && !holdsAll) continue;
      const isPanel = !at.matches("html, body") && !["inline", "contents"].includes(style.display);
      if (at !== element && isPanel && style.overflow !== "visible") clips.push(at);
      position = style.position;
      fixed ||= position === "sticky";
      if (at.matches(":modal, :popover-open")) break;
    }
    return { clips, fixed: fixed || position === "fixed" };
  }

  /** @type {(clips: Element[], boxOf: (element: Element) => Area) => Area | null} */
  function overlap(clips, boxOf) {
    if (clips.length === 0) return null;
    const boxes = clips.map(boxOf);
    const [x, y] = [Math.max(...boxes.map((it) => it.x)), Math.max(...boxes.map((it) => it.y))];
    const right = Math.min(...boxes.map((it) => it.x + it.width));
    const bottom = Math.min(...boxes.map((it) => it.y + it.height));
    return { x, y, width: Math.max(0, right - x), height: Math.max(0, bottom - y) };
  }

  surface.track = (layers, send, signal) => {
    /** @type {Map<number, Watched>} */
    let watched = new Map();
    /** @type {WeakMap<Element, number>} */
    const numbers = new WeakMap();
    let lastNumber = 0;
    let framesLeft = 0;
    let hasChanged = true;
    let isOnlyScrolled = true;
    let hasHovered = false;
    let left = 0;
    let toldViewport = "";

    const mutations = new MutationObserver((records) => {
      if (records.some(({ target }) => !layers.host.contains(target))) stir();
    });
    const sizes = new ResizeObserver(stir);

    function wake() {
      if (framesLeft === 0) requestAnimationFrame(look);
      framesLeft = QUIET_FRAMES;
    }

    function stir() {
      hasChanged = true;
      wake();
    }

    /** @param {Event} event */
    function scrolled({ target }) {
      isOnlyScrolled &&= target === document;
      wake();
    }

    function hovered() {
      hasHovered = true;
      wake();
    }

    /** @param {Document | ShadowRoot} root Neither scrolling nor changes are heard outside a shadow root. */
    function observe(root) {
      mutations.observe(root, CHANGES);
      root.addEventListener("scroll", scrolled, { capture: true, passive: true, signal });
    }

    /** @type {(entry: Watched, survey: Survey) => Tracked[]} */
    function search({ fingerprint, candidates }, survey) {
      const selected = survey.matching(fingerprint.selector);
      const [only] = candidates;
      const isAsItWas = (/** @type {Tracked} */ { node, description }) =>
        [survey.likeness(node), description.fingerprint].every(
          ({ text, row }) => text === fingerprint.text && row === fingerprint.row,
        ) && description.fingerprint.selector === fingerprint.selector;
      if (candidates.length === 1 && selected.length === 1 && selected[0] === only.node && isAsItWas(only)) {
        return [{ ...only, ...surroundings(only.node) }];
      }
      const earlier = candidates
        .map(({ node }) => node)
        .filter((node) => node.isConnected && surface.isShown(node));
      const nodes = [selected, survey.lookalikes(fingerprint), earlier].flatMap((it) =>
        it.slice(0, MOST_CANDIDATES),
      );
      return Array.from(new Set(nodes), (node) => {
        if (!numbers.has(node)) numbers.set(node, ++lastNumber);
        return {
          node,
          selected: selected.includes(node),
          description: survey.describe(node),
          ...surroundings(node),
        };
      });
    }

    function searchAll() {
      const survey = surface.survey(observe);
      for (const entry of watched.values()) {
        const earlier = entry.candidates;
        try {
          entry.candidates = search(entry, survey);
        } catch {
          // The selector came in a file, and is not valid.
          entry.candidates = [];
        }
        if (entry.candidates[0] && entry.candidates[0].node !== earlier[0]?.node) {
          if (earlier[0]) sizes.unobserve(earlier[0].node);
          sizes.observe(entry.candidates[0].node);
        }
      }
    }

    /** @type {(onlyFixed: boolean) => [key: number, Candidate[]][]} */
    function findMatches(onlyFixed) {
      const panels = new Map();
      const boxOf = (/** @type {Element} */ panel) =>
        panels.get(panel) ?? panels.set(panel, surface.boxOf(panel.getBoundingClientRect())).get(panel);
      return [...watched].flatMap(([key, entry]) => {
        if (onlyFixed && !entry.candidates.some(({ fixed }) => fixed)) return [];
        const seen = entry.candidates.map(({ node, selected, description, fixed, clips }) => {
          const element = { ...description, ...surface.measure(node) };
          return { node: numbers.get(node) ?? 0, selected, fixed, clip: overlap(clips, boxOf), element };
        });
        const told = entry.told;
        entry.told = JSON.stringify(seen);
        return entry.told === told ? [] : [[key, seen]];
      });
    }

    function look() {
      if (signal.aborted) return;
      // The document's scroll moves nothing in the document, so most of the work waits for its end.
      const isScrolling = JSON.stringify({ x: scrollX, y: scrollY, left }) !== toldViewport;
      const onlyFixed = isScrolling && isOnlyScrolled && !hasChanged;
      if (hasChanged || (hasHovered && !isScrolling)) {
        left = layers.fitSheet();
        searchAll();
        hasChanged = hasHovered = false;
      }
      isOnlyScrolled = true;
      const viewport = { x: scrollX, y: scrollY, left };
      const matches = findMatches(onlyFixed);
      const told = toldViewport;
      toldViewport = JSON.stringify(viewport);
      if (matches.length > 0 || toldViewport !== told) {
        send({ type: "moved", viewport, matches });
        framesLeft = QUIET_FRAMES;
      }
      if (--framesLeft > 0) requestAnimationFrame(look);
    }

    observe(document);
    sizes.observe(document.body ?? document.documentElement);
    for (const type of STIRRINGS) {
      (type === "resize" ? window : document).addEventListener(type, stir, { capture: true, signal });
    }
    document.addEventListener("pointerover", hovered, { capture: true, signal });
    document.fonts.addEventListener("loadingdone", stir, { signal });
    signal.addEventListener("abort", () => [mutations, sizes].forEach((observer) => observer.disconnect()));
    stir();

    return (watches) => {
      const entry = (/** @type {Watch} */ { key, fingerprint }) =>
        watched.get(key) ?? { fingerprint, candidates: [] };
      watched = new Map(watches.map((watch) => [watch.key, entry(watch)]));
      stir();
    };
  };
})();
