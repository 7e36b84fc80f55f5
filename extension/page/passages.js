// Sends the board the text of each element that has marked words, and measures the words that it finds there.
//
// Lines are given from their element's corner, so an element that only moves costs nothing here.
(() => {
  const surface = globalThis.inkgateSurface;

  /** How long the work in one frame may take. */
  const TURN_MS = 3;
  /** How long words may go unmeasured while only other parts of the page change. */
  const REMEASURE_MS = 1000;
  /** An element that keeps changing rests so many times as long as it took to read. */
  const REST = 10;
  const CHANGES = { childList: true, characterData: true, attributes: true, subtree: true };

  /**
   * @typedef {object} Quoted
   * @property {number} node
   * @property {Element} element
   * @property {MutationObserver} mutations
   * @property {AbortController} life
   * @property {TextReading} [reading]
   * @property {number} edition The number of that text.
   * @property {PassageWatch["spans"]} spans In that text.
   * @property {string} told The spans and their lines, as the board has them.
   * @property {number} restsUntil
   */

  surface.followPassages = (send, signal) => {
    /** @type {Map<number, Quoted>} */
    const watched = new Map();
    /** @type {Set<Quoted>[]} Those that are known to have changed come before those that may have. */
    const [urgent, stale] = [new Set(), new Set()];
    let [lastEdition, frame] = [0, 0];
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let timer;

    /** @type {(entry: Quoted, queue?: Set<Quoted>) => void} */
    function enqueue(entry, queue = urgent) {
      queue.add(entry);
      frame ||= requestAnimationFrame(takeTurn);
    }

    /** @type {(entry: Quoted, report: PassageReport) => void} */
    function review(entry, report) {
      const { node, element, mutations } = entry;
      // Its marks stay where they are until the search for it.
      if (!surface.isShown(element)) return;
      const [earlier, reading] = [entry.reading, (entry.reading = surface.readText([element]))];
      // Changes in a shadow root, or in what is slotted, are not heard from the element.
      for (const { node: text } of reading.pieces)
        if (text.parentNode && !element.contains(text)) mutations.observe(text.parentNode, CHANGES);
      if (reading.text !== earlier?.text) {
        Object.assign(entry, { edition: ++lastEdition, spans: [], told: "" });
        return void report.texts.push([node, entry.edition, reading.text]);
      }
      const { x, y } = surface.rectOf(element);
      /** @type {PassageReport["lines"]} */
      const lines = entry.spans.map(([number, start, end]) => [
        number,
        surface.linesOf(element, reading, start, end).map((line) => surface.boxOf(line, { x: -x, y: -y })),
      ]);
      const told = JSON.stringify(lines);
      if (told !== entry.told) report.lines.push(...lines);
      entry.told = told;
    }

    function takeTurn() {
      /** @type {PassageReport} */
      const report = { texts: [], lines: [] };
      const start = performance.now();
      let now = start;
      for (const entry of [...urgent, ...stale]) {
        if (now - start > TURN_MS) break;
        if (now < entry.restsUntil || !(urgent.has(entry) || stale.has(entry))) continue;
        [urgent, stale].forEach((queue) => queue.delete(entry));
        review(entry, report);
        const before = now;
        now = performance.now();
        entry.restsUntil = now + REST * (now - before);
      }
      frame = urgent.size + stale.size > 0 ? requestAnimationFrame(takeTurn) : 0;
      if (report.texts.length + report.lines.length > 0) send({ type: "passages", ...report });
    }

    /** @type {(node: number, element: Element) => Quoted} */
    function add(node, element) {
      const changed = () => enqueue(entry);
      const [mutations, sizes] = [new MutationObserver(changed), new ResizeObserver(changed)];
      const life = new AbortController();
      /** @type {Quoted} */
      const entry = { node, element, mutations, life, edition: 0, spans: [], told: "", restsUntil: 0 };
      mutations.observe(element, CHANGES);
      sizes.observe(element);
      element.addEventListener("scroll", changed, { capture: true, passive: true, signal: life.signal });
      life.signal.addEventListener("abort", () => {
        [mutations, sizes].forEach((observer) => observer.disconnect());
        [urgent, stale].forEach((queue) => queue.delete(entry));
        watched.delete(node);
      });
      watched.set(node, entry);
      changed();
      return entry;
    }

    signal.addEventListener("abort", () => watched.forEach(({ life }) => life.abort()));

    return {
      watch(watches) {
        const wanted = new Set(watches.map(({ node }) => node));
        for (const [node, { life }] of watched) if (!wanted.has(node)) life.abort();
        /** @type {Map<number, Element> | undefined} */
        let marked;
        for (const { node, edition, spans } of watches) {
          const element = watched.has(node) ? undefined : (marked ??= surface.markedElements?.())?.get(node);
          const entry = element ? add(node, element) : watched.get(node);
          if (entry?.edition !== edition || String(entry.spans) === String(spans)) continue;
          entry.spans = spans;
          enqueue(entry);
        }
      },
      pageChanged() {
        if (watched.size === 0) return;
        timer ??= setTimeout(() => {
          timer = undefined;
          watched.forEach((entry) => enqueue(entry, stale));
        }, REMEASURE_MS);
      },
    };
  };
})();
