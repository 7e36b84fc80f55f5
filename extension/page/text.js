// An element's text as a person reads it, and where each part of that lies. Never what is in a field.
(() => {
  const surface = globalThis.inkgateSurface;

  const { ELEMENT_NODE, TEXT_NODE } = Node;
  /** No mark can be on what comes after so many characters of one element. */
  const LONGEST_TEXT = 200_000;
  /** Characters that draw nothing, and the private ones of icon fonts. Joiners shape their neighbours. */
  const UNSEEN = /(?![\t\n\r]|(?<=[^\0-\x7f\p{DI}])(?:\u200c|\u200d|\ufe0f))[\p{Cc}\p{DI}\p{Co}]/gu;
  /** Their children are not what they show. */
  const OPAQUE = new Set(["script", "style", "canvas", "video", "audio", "object", "iframe", "title"]);
  /** The width of the place where words were deleted. */
  const CARET = 3;

  // A range keeps itself up to date with every change to the page, so there is only one.
  const range = new Range();

  surface.legible = (text) => (/[^\n -~]/.test(text) ? text.toWellFormed().replace(UNSEEN, "") : text);

  /** @type {TextReader} It asks no more of the browser than a page that keeps changing can afford. */
  const plainReader = {
    longest: LONGEST_TEXT,
    childrenOf: (element) => (OPAQUE.has(element.localName) ? [] : surface.nodesIn(element)),
    shows(element, { display, opacity, position }) {
      if (display === "contents") return true;
      // What is only for screen readers is a pixel in size.
      const isSpeck = position === "absolute" && element.clientWidth <= 1 && element.clientHeight <= 1;
      return element.checkVisibility() && opacity !== "0" && !isSpeck;
    },
    spansOf: (node, _, style) => (style.visibility === "visible" ? [[0, node.length]] : []),
  };

  surface.readText = (roots, reader = plainReader) => {
    /** @type {TextPiece[]} */
    const pieces = [];
    /** @type {string[]} */
    const parts = [];
    let [length, gap] = [0, ""];

    /** @type {(node: Text, from: number, to: number) => void} */
    function add(node, from, to) {
      const spaced = surface.legible(node.data.slice(from, to)).replace(/\s+/g, " ");
      const text = spaced.trim().slice(0, reader.longest);
      if (spaced.startsWith(" ")) gap ||= " ";
      if (!text) return;
      if (length > 0) length += gap.length;
      parts.push(length > 0 ? gap : "", text);
      pieces.push({ node, from, start: length, text });
      length += text.length;
      gap = spaced.endsWith(" ") ? " " : "";
    }

    /** @type {(parent: Element, style: CSSStyleDeclaration) => void} */
    function read(parent, style) {
      for (const node of reader.childrenOf(parent)) {
        if (length >= reader.longest) return;
        if (node.nodeType === ELEMENT_NODE) enter(/** @type {Element} */ (node));
        if (node.nodeType !== TEXT_NODE) continue;
        const text = /** @type {Text} */ (node);
        for (const span of reader.spansOf(text, parent, style)) {
          if (span) add(text, ...span);
          else gap = "\n";
        }
      }
    }

    /** @param {Element} element */
    function enter(element) {
      if (reader.isBarrier?.(element)) return void (gap = "\n");
      const style = getComputedStyle(element);
      if (!reader.shows(element, style)) return;
      const { localName } = element;
      const isInLine = /^(inline|contents|ruby.*)$/.test(style.display) && !/^(br|text)$/.test(localName);
      const separate = () => (gap = localName === "iframe" ? "\n" : gap || (isInLine ? "" : " "));
      separate();
      if (!surface.isField(element)) read(element, style);
      separate();
    }

    for (const root of roots) {
      gap = "\n";
      if (!surface.chainOf(root).some(surface.isField)) read(root, getComputedStyle(root));
    }
    return { text: parts.join("").toWellFormed(), pieces };
  };

  /** @type {(piece: TextPiece) => number[]} For each of its characters, where that is in its node. */
  function offsetsOf(piece) {
    const { data } = piece.node;
    let at = piece.from;
    return (piece.offsets ??= piece.text.split("").map((letter) => {
      const found = letter === " " ? -1 : data.indexOf(letter, at);
      if (found < 0) return Math.min(at, data.length - 1);
      at = found + 1;
      return found;
    }));
  }

  surface.partsOf = ({ pieces }, start, end) => {
    let [low, high] = [0, pieces.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (pieces[middle].start + pieces[middle].text.length <= start) low = middle + 1;
      else high = middle;
    }
    /** @type {TextPart[]} */
    const parts = [];
    for (let piece; (piece = pieces[low]) && piece.start < end; low++) {
      const offsets = offsetsOf(piece);
      const last = Math.min(end - piece.start, offsets.length) - 1;
      parts.push({
        node: piece.node,
        from: offsets[Math.max(0, start - piece.start)],
        to: offsets[last] + 1,
      });
    }
    return parts;
  };

  surface.spanOf = ({ pieces }, partIn) => {
    let [start, end] = [Infinity, -1];
    for (const piece of pieces) {
      const part = partIn(piece.node);
      if (!part) continue;
      const offsets = offsetsOf(piece);
      /** @type {(offset: number, index: number) => boolean} */
      const isIn = (offset, index) => offset >= part.from && offset < part.to && piece.text[index] !== " ";
      const first = offsets.findIndex(isIn);
      if (first < 0) continue;
      start = Math.min(start, piece.start + first);
      end = piece.start + offsets.findLastIndex(isIn) + 1;
    }
    return start < end ? [start, end] : null;
  };

  /** @type {(part: TextPart, element: Element) => DOMRect[]} As far as the panels up to `element` show it. */
  function rectsOf({ node, from, to }, element) {
    range.setStart(node, from);
    range.setEnd(node, to);
    let rects = Array.from(range.getClientRects());
    range.setEnd(document, 0);
    for (const panel of surface.chainOf(node)) {
      const { overflow, display } = getComputedStyle(panel);
      if (
        overflow !== "visible" &&
        display !== "inline" &&
        display !== "contents" &&
        panel.localName !== "body"
      ) {
        const box = panel.getBoundingClientRect();
        rects = rects.map(({ left, top, right, bottom }) => {
          const [x, y] = [Math.max(left, box.left), Math.max(top, box.top)];
          return new DOMRect(x, y, Math.min(right, box.right) - x, Math.min(bottom, box.bottom) - y);
        });
      }
      if (panel === element) break;
    }
    return rects.filter(({ width, height }) => width > 0 && height > 0);
  }

  /** @type {(one: DOMRect, other: DOMRect, isVertical: boolean) => boolean} */
  function adjoin(one, other, isVertical) {
    const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
    const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
    const side = isVertical ? Math.min(one.width, other.width) : Math.min(one.height, other.height);
    return (isVertical ? across : down) > side / 2 && (isVertical ? down : across) > -side;
  }

  /** @type {(one: DOMRect, other: DOMRect) => DOMRect} */
  function union(one, other) {
    const [x, y] = [Math.min(one.x, other.x), Math.min(one.y, other.y)];
    return new DOMRect(x, y, Math.max(one.right, other.right) - x, Math.max(one.bottom, other.bottom) - y);
  }

  surface.linesOf = (element, reading, start, end) => {
    const isDeleted = start === end;
    const parts = surface.partsOf(reading, isDeleted ? start - 1 : start, isDeleted ? end + 2 : end);
    const isVertical = getComputedStyle(element).writingMode !== "horizontal-tb";
    /** @type {DOMRect[]} */
    let lines = [];
    // In text of two directions, a later box can join two earlier ones.
    for (const rect of parts.flatMap((part) => rectsOf(part, element))) {
      const near = lines.filter((line) => adjoin(line, rect, isVertical));
      lines = [...lines.filter((line) => !near.includes(line)), near.reduce(union, rect)];
    }
    if (isDeleted)
      lines = lines.slice(-1).map((it) => new DOMRect(it.x + (it.width - CARET) / 2, it.y, CARET, it.height));
    return lines.map((line) => surface.inPage(line, element));
  };
})();
