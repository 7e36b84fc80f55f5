// The words that a mark may be tied to: those that are selected, drawn over or quoted, with their block.
(() => {
  const surface = globalThis.inkgateSurface;

  /** Long texts are measured in slices, and word by word only where a mark is. */
  const SLICE = 200;
  /** A mark over more words than this is meant for their element. */
  const MOST_WORDS = 600;
  /** As `limits::QUOTE_LENGTH`. */
  const LONGEST_QUOTE = 2000;

  surface.blockAround = (nodes, isAllowed = () => true) => {
    const [first = [], ...others] = nodes.map(surface.chainOf);
    const around = first.filter((it) => others.every((chain) => chain.includes(it)) && isAllowed(it));
    const isBlock = (/** @type {Element} */ it) =>
      !/^(inline|contents|ruby.*)$/.test(getComputedStyle(it).display);
    return around.find(isBlock) ?? around.at(-1);
  };

  /** @type {(block: Element, reading: TextReading, start: number, end: number) => TextRun} */
  const runOf = (block, reading, start, end) => ({
    start,
    end,
    lines: surface.linesOf(block, reading, start, end).map((line) => surface.boxOf(line)),
  });

  surface.excerptOf = (block, reading, parts) => {
    const byNode = Map.groupBy(parts, ({ node }) => node);
    const span = surface.spanOf(reading, (node) => {
      const own = byNode.get(node);
      return own && { from: own[0].from, to: own[own.length - 1].to };
    });
    return { text: reading.text, runs: span ? [runOf(block, reading, ...span)] : [], quote: null };
  };

  surface.wordsIn = (area, host) => {
    // A line under words may be below their box, and a stroke may run past its ends.
    const spots = [0.2, 0.5, 0.8].flatMap((across) => [0.15, 0.5].map((down) => [across, down]));
    const [middle, upper] = [1, 0].map((row) =>
      spots
        .filter((_, index) => index % 2 === row)
        .map(
          ([across, down]) =>
            surface.chainAt(area.x + across * area.width, area.y + down * area.height, host)[0],
        )
        .filter((element) => element && surface.hasOwnWords(element)),
    );
    const block = surface.blockAround(middle.length > 0 ? middle : upper);
    if (!block) return;
    const reading = surface.readText([block]);
    const words = new Intl.Segmenter(undefined, { granularity: "word" }).segment(reading.text);
    const isThere = (/** @type {TextRun} */ { lines }) => lines.some((line) => surface.meets(line, area));
    /** @type {TextRun[]} */
    const runs = [];
    for (let at = 0, { length } = reading.text; at < length && runs.length <= MOST_WORDS;) {
      const end = words.containing(at + SLICE)?.index ?? length;
      const isWanted = end <= at || isThere(runOf(block, reading, at, end));
      if (!isWanted) at = end;
      else
        do {
          const { segment = " " } = words.containing(at) ?? {};
          const run = segment.trim() && runOf(block, reading, at, at + segment.length);
          if (run && isThere(run)) runs.push(run);
          at += segment.length;
        } while (at < end);
    }
    if (runs.length <= MOST_WORDS) return { block, excerpt: { text: reading.text, runs, quote: null } };
  };

  /** @type {(root: Document) => {selection: Selection, range: Range} | undefined} Also in its frames. */
  function selectionIn(root) {
    const selection = root.getSelection();
    /** @type {ShadowRoot[]} A selection in a shadow root is given as one of its host, until that is named. */
    const shadowRoots = [];
    while (selection?.type === "Range") {
      const [ends] = selection.getComposedRanges({ shadowRoots });
      if (!ends) break;
      const isOneChild = ends.startContainer === ends.endContainer && ends.endOffset === ends.startOffset + 1;
      const inner = /** @type {Element | undefined} */ (ends.startContainer.childNodes[ends.startOffset])
        ?.shadowRoot;
      if (isOneChild && inner && !shadowRoots.includes(inner)) shadowRoots.push(inner);
      else {
        const range = root.createRange();
        range.setStart(ends.startContainer, ends.startOffset);
        range.setEnd(ends.endContainer, ends.endOffset);
        return { selection, range };
      }
    }
    const frames = root.querySelectorAll("iframe").values().map(surface.rootIn);
    return frames
      .map((inner) => (inner ? selectionIn(/** @type {Document} */ (inner)) : undefined))
      .find(Boolean);
  }

  surface.takeSelection = () => {
    const { selection, range } = selectionIn(document) ?? {};
    if (!range) return;
    const { startContainer, startOffset, endContainer, endOffset, commonAncestorContainer: common } = range;
    const outer = surface.blockAround([
      /** @type {ShadowRoot} */ (common).host instanceof Element
        ? /** @type {ShadowRoot} */ (common).host
        : common,
    ]);
    const all = surface.readText(outer ? [outer] : []);
    const span = surface.spanOf(all, (node) => {
      if (!range.intersectsNode(node)) return;
      return {
        from: node === startContainer ? startOffset : 0,
        to: node === endContainer ? endOffset : Infinity,
      };
    });
    if (!span) return;
    // A triple click also selects the start of the next block, which has none of the words.
    const parts = surface.partsOf(all, span[0], Math.min(span[1], span[0] + LONGEST_QUOTE));
    const block = surface.blockAround([parts[0].node, parts[parts.length - 1].node]);
    if (!block) return;
    const excerpt = surface.excerptOf(block, surface.readText([block]), parts);
    const view = surface.boxOf(new DOMRect(0, 0, innerWidth, innerHeight));
    if (!excerpt.runs[0]?.lines.some((line) => surface.meets(line, view))) return;
    selection?.removeAllRanges();
    return { block, excerpt };
  };
})();
