// What is at a point: for the wheel the element that would take a click, and for a mark the one that shows.
(() => {
  const surface = globalThis.inkgateSurface;

  const LONGEST_CHAIN = 16;
  /** The search for elements that take no clicks ends after this many. */
  const MOST_VISITED = 1000;
  const PICTURE = "img, svg, svg *, canvas, video, iframe, embed, object";
  const FORM_CONTROL = "input, select, textarea, progress, meter";

  surface.elementAt = (x, y, host, root = document) => {
    const isOwn = (/** @type {Element} */ it) => it.getRootNode() === root && !host.contains(it);
    const found = root.elementsFromPoint(x, y).find(isOwn);
    const inner = found && surface.rootIn(found);
    if (!inner) return found;
    const view = found.localName === "iframe" ? surface.viewOf(found) : { x: 0, y: 0, scale: 1 };
    return surface.elementAt((x - view.x) / view.scale, (y - view.y) / view.scale, host, inner) ?? found;
  };

  /** @type {(root: Document | ShadowRoot, x: number, y: number) => Element[]} From the front to the back. */
  const stackAt = (root, x, y) =>
    root
      .elementsFromPoint(x, y)
      .filter((element) => element.getRootNode() === root)
      .flatMap((element) => [...(element.shadowRoot ? stackAt(element.shadowRoot, x, y) : []), element]);

  /** @type {(element: Element, x: number, y: number) => boolean} A pseudo-element takes clicks beyond it. */
  const covers = (element, x, y) =>
    Array.from(element.getClientRects()).some(
      (it) => it.left <= x && x <= it.right && it.top <= y && y <= it.bottom,
    );

  /** @param {Element} element Whether it is something to look at, and not only a box around or over that. */
  const isContent = (element) =>
    element.matches(FORM_CONTROL) ||
    ((surface.hasOwnWords(element) ||
      element.matches(PICTURE) ||
      (surface.isControl(element) && element.childElementCount > 0)) &&
      element.checkVisibility({ opacityProperty: true }));

  /** @param {Element} element Whether what is behind it is out of sight, or is only its backdrop. */
  function hidesWhatIsBehind(element) {
    const { backgroundColor, backgroundImage, opacity } = getComputedStyle(element);
    const alpha = Number(/(?:^rgba\(.*,|\/) *([\d.]+)\)$/.exec(backgroundColor)?.[1] ?? 1);
    const isPainted = backgroundImage !== "none" && !/rgba\(|\/ [\d.]+\)|transparent/.test(backgroundImage);
    const cover = (isPainted ? 1 : alpha) * Number(opacity);
    return cover > 0.9 || (cover > 0 && surface.wordsOf(element) !== "");
  }

  /** @type {(element: Element, outer: Element) => boolean} */
  function isInside(element, outer) {
    const parent = surface.parentOf(element);
    return parent === outer || (parent !== null && isInside(parent, outer));
  }

  /** @type {(root: Document, x: number, y: number, host: Element) => Element | undefined} */
  function shownAt(root, x, y, host) {
    let left = MOST_VISITED;
    /** @type {(parent: Element) => Element | undefined} The browser finds nothing with `pointer-events: none`. */
    function unclickableIn(parent) {
      let child = (parent.shadowRoot ?? parent).lastElementChild;
      for (; child && left-- > 0; child = child.previousElementSibling) {
        if (child === host || getComputedStyle(child).pointerEvents !== "none") continue;
        const found = unclickableIn(child);
        if (found) return found;
        const isSeen = child.checkVisibility({ opacityProperty: true, visibilityProperty: true });
        if (isSeen && covers(child, x, y) && isContent(child)) return child;
      }
    }

    const stack = stackAt(root, x, y).filter((element) => !host.contains(element));
    const [top] = stack;
    let found;
    for (const element of stack) {
      // An empty icon or bar is meant before what it is part of.
      const isAround = element !== top && isInside(top, element);
      if (isAround && covers(top, x, y) && (isContent(element) || surface.isControl(top))) break;
      found = unclickableIn(element);
      if (!found && covers(element, x, y) && isContent(element)) found = element;
      if (found || hidesWhatIsBehind(element)) break;
    }
    found ??= top;
    const inner = found?.localName === "iframe" && /** @type {Document | null} */ (surface.rootIn(found));
    if (!inner) return found;
    const view = surface.viewOf(found);
    return shownAt(inner, (x - view.x) / view.scale, (y - view.y) / view.scale, host) ?? found;
  }

  surface.chainAt = (x, y, host) => {
    const element = shownAt(document, x - scrollX, y - scrollY, host);
    const chain = element ? surface.chainOf(element) : [];
    return chain.filter((it) => !it.matches("html, body") && surface.isShown(it)).slice(0, LONGEST_CHAIN);
  };
})();
