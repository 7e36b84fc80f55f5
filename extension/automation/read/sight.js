// What a person can see of an element or a text, now or by scrolling.
(() => {
  const automation = globalThis.inkgateAutomation;
  const surface = globalThis.inkgateSurface;

  const LEAST = { opacity: 0.1, fontSize: 5, side: 3, panel: 12, areaOfLetter: 8 };
  const MOST_BLUR = 4;
  const MOST_DEPTH = 500;
  const MODAL = (automation.MODAL = "dialog:modal, [aria-modal=true]");
  const MOST_STYLES = 20_000;
  /** Of a text that is partly cut off, this many words are measured. */
  const MOST_WORDS = 1000;
  /** An animation that ends within this many milliseconds counts as over. */
  const BRIEF = 1500;

  /** @type {Bounds} */
  const NOWHERE = { left: 0, top: 0, right: 0, bottom: 0 };

  // A range keeps itself up to date with every change to the page, so there is only one.
  const range = new Range();

  /** @type {WeakMap<Element, CSSStyleDeclaration>} These keep themselves up to date, and are dear to make. */
  let styles = new WeakMap();
  let stylesMade = 0;
  /** @type {WeakSet<Document>} Those that could be scrolled sideways when they were last not locked. */
  const wide = new WeakSet();

  /** @param {Element} element */
  function styleOf(element) {
    let style = styles.get(element);
    if (style) return style;
    if (++stylesMade % MOST_STYLES === 0) styles = new WeakMap();
    styles.set(element, (style = getComputedStyle(element)));
    return style;
  }

  /** @param {Element | Range} measured Each side of a `DOMRect` is a call into the browser. */
  function plainBox(measured) {
    const { x, y, width, height } = measured.getBoundingClientRect();
    return { left: x, top: y, right: x + width, bottom: y + height, width, height };
  }

  /** @type {(one: Bounds, other: Bounds) => Bounds} */
  const overlap = (one, other) => ({
    left: Math.max(one.left, other.left),
    top: Math.max(one.top, other.top),
    right: Math.min(one.right, other.right),
    bottom: Math.min(one.bottom, other.bottom),
  });

  /** @type {(box: Bounds, area: Bounds, width?: number, height?: number) => boolean} */
  const showsIn = (box, area, width = LEAST.side, height = LEAST.side) =>
    Math.min(box.right, area.right) - Math.max(box.left, area.left) >= width &&
    Math.min(box.bottom, area.bottom) - Math.max(box.top, area.top) >= height;

  /** @param {Document} page @returns {Sight["page"]} Its window, and all that can be scrolled into that. */
  function areasOf(page) {
    const root = page.scrollingElement ?? page.documentElement;
    const { innerWidth, innerHeight, scrollX, scrollY } = page.defaultView ?? window;
    // A tab that has never been shown may have no size yet.
    const view = { left: 0, top: 0, right: innerWidth || Infinity, bottom: innerHeight || Infinity };
    const outer = [page.documentElement, page.body ?? root].map(styleOf);
    const cuts = (/** @type {string} */ overflow) => overflow === "hidden" || overflow === "clip";
    let isNarrow = outer.some(({ overflowX }) => cuts(overflowX));
    // A dialog locks the page's scrolling, and what could be scrolled to is still there behind it.
    if (!isNarrow) wide.add(page);
    else if (!outer.some(({ overflowY }) => cuts(overflowY))) wide.delete(page);
    else if (wide.has(page)) isNarrow = ![...page.querySelectorAll(MODAL)].some(surface.isShown);
    const width = Math.max(isNarrow ? 0 : root.scrollWidth, view.right);
    const left = (outer[1].direction === "rtl" ? view.right - width || 0 : 0) - scrollX;
    const bottom = Math.max(root.scrollHeight, view.bottom) - scrollY;
    const bodyOverflows = outer[0].overflow !== "visible";
    return { view, all: { left, top: -scrollY, right: left + width, bottom }, bodyOverflows };
  }

  /** @type {(element: Element, style: CSSStyleDeclaration, area: Bounds) => Bounds} Where its content can show. */
  function insidePanel(element, style, area) {
    const box = plainBox(element);
    const inner = overlap(box, area);
    const { overflowX, overflowY } = style;
    if (overflowX === "visible") Object.assign(inner, { left: area.left, right: area.right });
    if (overflowY === "visible") Object.assign(inner, { top: area.top, bottom: area.bottom });
    if (!showsIn(inner, inner)) return NOWHERE;
    if (!showsIn(inner, inner, LEAST.panel, LEAST.panel)) return inner;
    if (!/auto|scroll/.test(overflowX + overflowY)) return inner;
    const { scrollWidth, scrollHeight, scrollLeft, scrollTop } = element;
    const isReversed = style.flexDirection.endsWith("reverse");
    if (/auto|scroll/.test(overflowX) && scrollWidth > element.clientWidth) {
      const fromEnd = style.direction === "rtl" || isReversed;
      inner.left = (fromEnd ? box.right - scrollWidth : box.left) - scrollLeft;
      inner.right = inner.left + scrollWidth + element.clientLeft;
    }
    if (/auto|scroll/.test(overflowY) && scrollHeight > element.clientHeight) {
      inner.top = (isReversed ? box.bottom - scrollHeight : box.top) - scrollTop;
      inner.bottom = inner.top + scrollHeight + element.clientTop;
    }
    return inner;
  }

  /** @type {(element: Element, shape: string) => Bounds | null} The box around a `clip` or a `clip-path`. */
  function boundsOf(element, shape) {
    const [, kind, list] = /^(\w+)\(([^()]*)\)/.exec(shape) ?? [];
    if (!kind) return null;
    const box = element.getBoundingClientRect();
    const parts = list.split(/ (?:round|at) /)[0].match(/-?[\d.]+(?:px|%)?|auto/g) ?? [];
    /** @type {(part: string, whole: number, auto?: number) => number} */
    const length = (part, whole, auto = 0) =>
      part === "auto" ? auto : parseFloat(part) * (part.endsWith("%") ? whole / 100 : 1);
    const x = (/** @type {string} */ part, auto = 0) => box.left + length(part, box.width, auto);
    const y = (/** @type {string} */ part, auto = 0) => box.top + length(part, box.height, auto);
    const [top = "0", right = top, bottom = top, left = right] = parts;
    if (kind === "rect")
      return { left: x(left), top: y(top), right: x(right, box.width), bottom: y(bottom, box.height) };
    if (kind === "inset") {
      const [fromRight, fromBottom] = [length(right, box.width), length(bottom, box.height)];
      return { left: x(left), top: y(top), right: box.right - fromRight, bottom: box.bottom - fromBottom };
    }
    if (kind === "polygon") {
      const [xs, ys] = [x, y].map((to, axis) => parts.filter((_, at) => at % 2 === axis).map((it) => to(it)));
      return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
    }
    const isDot = /circle|ellipse/.test(kind) && parts.some((it) => length(it, box.width) < LEAST.side);
    return isDot ? NOWHERE : null;
  }

  /** @type {(element: Element, position: string, parent: Sight) => Bounds} It escapes the panels that do not hold it. */
  function areaOfPositioned(element, position, parent) {
    const { page } = parent;
    const outermost = position === "fixed" ? page.view : page.all;
    if (element.matches(":modal, :popover-open")) return outermost;
    for (let at = /** @type {Sight | null} */ (parent); at?.page === page; at = at.parent) {
      const holds = (position === "absolute" && at.position !== "static") || at.style.transform !== "none";
      if (holds || at.isMasked) return at.inner;
    }
    return outermost;
  }

  /** @param {string} filter @returns {number} How much of an element it leaves to be read. */
  function leftBy(filter) {
    if (filter === "none") return 1;
    if (Number(/blur\(([\d.]+)/.exec(filter)?.[1]) >= MOST_BLUR) return 0;
    return Number(/opacity\(([\d.]+)/.exec(filter)?.[1] ?? 1);
  }

  /** For each element that is fading or unfolding, the styles that it is about to have. */
  function animationEnds() {
    /** @type {Map<Element, Keyframe>} */
    const ends = new Map();
    for (const animation of document.getAnimations()) {
      const effect = /** @type {KeyframeEffect | null} */ (animation.effect);
      if (!effect?.target || effect.pseudoElement || animation.playState !== "running") continue;
      const { endTime, direction } = effect.getComputedTiming();
      if (!(Number(endTime) <= BRIEF) || direction !== "normal" || animation.playbackRate < 1) continue;
      ends.set(effect.target, { ...ends.get(effect.target), ...effect.getKeyframes().at(-1) });
    }
    return ends;
  }

  automation.sights = (scope) => {
    /** @type {Map<Element, Sight | null>} */
    const known = new Map();
    const ends = animationEnds();

    /** @type {(element: Element, parent: Sight | null) => Sight | null} */
    function measure(element, parent) {
      const depth = (parent?.depth ?? 0) + 1;
      const style = styleOf(element);
      const { display } = style;
      if (display === "none" || depth > MOST_DEPTH) return null;
      const hasBox = display !== "contents";
      if (hasBox && !element.checkVisibility()) return null;
      const end = ends.get(element);
      const own = hasBox ? Number(end?.opacity ?? style.opacity) * leftBy(style.filter) : 1;
      const opacity = (parent?.opacity ?? 1) * own;
      if (opacity < LEAST.opacity) return null;

      const isRoot = !parent || parent.isFrame;
      const page = isRoot ? areasOf(element.ownerDocument) : parent.page;
      const { localName } = element;
      const position = hasBox ? style.position : "static";
      if (position !== "static" && automation.isBuried({ element, style, parent, page })) return null;
      const isPositioned = position === "absolute" || position === "fixed";
      let area = isRoot
        ? page.all
        : isPositioned
          ? areaOfPositioned(element, position, parent)
          : parent.inner;
      let isMasked = false;
      const clipPath = hasBox ? style.clipPath : "none";
      if (isPositioned || clipPath !== "none") {
        for (const shape of [clipPath, isPositioned ? style.clip : "none"]) {
          const bounds = shape.includes("(") && boundsOf(element, shape);
          if (bounds) [area, isMasked] = [overlap(area, bounds), true];
        }
      }
      const isWindow =
        isRoot || (localName === "body" && !page.bodyOverflows && element === element.ownerDocument.body);
      const mayClip = hasBox && !isWindow && (display !== "inline" || localName === "svg");
      const isPanel = mayClip && style.overflow !== "visible";
      const isUnfolding = end && parseFloat(String(end.height ?? end.maxHeight)) > 0;
      let inner = isPanel && !isUnfolding ? insidePanel(element, style, area) : area;
      if (mayClip && !isPanel && /paint|strict|content/.test(style.contain))
        inner = overlap(area, element.getBoundingClientRect());
      return {
        element,
        parent,
        depth,
        style,
        display,
        position,
        opacity,
        page,
        area,
        inner,
        isPanel,
        isMasked,
        isFrame: localName === "iframe",
        backdrop: undefined,
        isReadable: undefined,
        cursor: undefined,
      };
    }

    /** @type {Sights["sightIn"]} */
    function sightIn(element, parent) {
      let sight = known.get(element);
      if (sight === undefined) known.set(element, (sight = measure(element, parent)));
      return sight;
    }

    /** @type {Sights["sightOf"]} */
    function sightOf(element) {
      const chain = [];
      let at = /** @type {Element | null} */ (element);
      for (; at && !known.has(at); at = surface.parentOf(at)) chain.push(at);
      if (!at && chain.at(-1) !== document.documentElement) return null;
      let sight = at && (known.get(at) ?? null);
      if (at && !sight) return null;
      for (const next of chain.reverse()) {
        if (sight?.element.localName === "iframe" && !isOpenFrame(sight)) return null;
        sight = sightIn(next, sight);
        if (!sight) return null;
      }
      return sight;
    }

    /** @type {Sights["hasBox"]} */
    const hasBox = ({ element, style, area }, side) =>
      style.visibility === "visible" && showsIn(element.getBoundingClientRect(), area, side, side);

    /** @type {Sights["isSliver"]} */
    function isSliver({ element, area, page }) {
      if (area === page.all || area === page.view) return false;
      const box = element.getBoundingClientRect();
      const [width, height] = [box.width, box.height].map((side) => Math.min(side / 2, LEAST.panel));
      return !showsIn(box, area, width, height);
    }

    /** @type {Sights["isOpenFrame"]} */
    const isOpenFrame = (sight) => hasBox(sight, LEAST.panel) && surface.rootIn(sight.element) !== null;

    /** @param {Sight} sight */
    const isReadable = (sight) =>
      (sight.isReadable ??=
        sight.style.visibility === "visible" &&
        parseFloat(sight.style.fontSize) >= LEAST.fontSize &&
        (sight.display === "inline" || sight.style.contentVisibility !== "hidden") &&
        !(sight.element.localName === "details" && !sight.element.hasAttribute("open")) &&
        automation.standsOut(sight, scope));

    /** @type {(node: Text, area: Bounds, from: number, to: number) => string} With "…" for what is cut off. */
    function wordsWithin(node, area, from, to) {
      let [text, left] = ["", MOST_WORDS];
      for (const { 0: word, index } of node.data.slice(from, to).matchAll(/\s*\S{1,40}\s*/gu)) {
        range.setStart(node, from + index + word.length - word.trimStart().length);
        range.setEnd(node, from + index + word.trimEnd().length);
        const box = range.getBoundingClientRect();
        const least = [Math.min(box.width / 2, 8), Math.min(box.height / 2, 8)];
        if (left > 0 && showsIn(box, area, ...least)) text += word;
        else if (text && !text.endsWith("… ")) text = `${text.trimEnd()}… `;
        if (left-- === 0) break;
      }
      return surface.legible(text);
    }

    /** @type {Sights["textOf"]} */
    function textOf(node, sight, from = 0, to = node.length) {
      const { data } = node;
      const text = surface.legible(data.slice(from, to));
      if (!text.trim()) return text;
      if (!isReadable(sight)) return "";
      range.selectNodeContents(node);
      if (from > 0) range.setStart(node, from);
      if (to < data.length) range.setEnd(node, to);
      const box = plainBox(range);
      const area = sight.inner;
      const room = (box.width * box.height) / LEAST.areaOfLetter;
      const isSquashed =
        box.height < LEAST.fontSize || (room < text.length && room < text.replace(/\s+/g, "").length);
      if (isSquashed || !showsIn(box, area, Math.min(box.width, LEAST.side))) return "";
      return showsIn(box, area, box.width - 2, box.height - 4) ? text : wordsWithin(node, area, from, to);
    }

    return {
      sightIn,
      sightOf,
      hasBox,
      isSliver,
      isOpenFrame,
      isReadable,
      textOf,
      isDeepest: ({ depth }) => depth === MOST_DEPTH,
    };
  };
})();
