// Which elements the person means in the picker: by a point, by a box that they drag, or by the arrow keys.
(() => {
  const automation = globalThis.inkgateAutomation;
  const surface = globalThis.inkgateSurface;

  /** How much of an element a box must cover. */
  const COVERED = 0.75;
  const WHOLE = 0.95;
  /** The search for what a box covers ends after this many elements. */
  const MOST_VISITED = 5000;

  /** @param {Element} element */
  const rootOf = (element) => {
    const root = surface.rootIn(element);
    return root?.nodeType === Node.DOCUMENT_NODE ? /** @type {Document} */ (root).body : root;
  };

  /** @param {Element} element */
  function hasBox(element) {
    const { width, height } = surface.rectOf(element);
    return width > 1 && height > 1 && surface.isShown(element) && !element.matches("html, body");
  }

  /** @type {(parent: Element) => Element[]} Those with a box, through wrappers that have none. */
  function childrenOf(parent) {
    if (parent.localName === "svg") return [];
    const assigned = /** @type {HTMLSlotElement} */ (parent).assignedElements?.({ flatten: true });
    return [...(assigned ?? (rootOf(parent) ?? parent).children)].flatMap((child) => {
      if (automation.isOwn(child) || getComputedStyle(child).display === "none") return [];
      return hasBox(child) ? child : childrenOf(child);
    });
  }

  /** @type {(element: Element) => Element | undefined} */
  function parentOf(element) {
    const parent = surface.parentOf(element);
    return !parent || hasBox(parent) ? (parent ?? undefined) : parentOf(parent);
  }

  /** @type {(one: Element, other: Element) => boolean} */
  const hasSameBox = (one, other) =>
    JSON.stringify(surface.rectOf(one)) === JSON.stringify(surface.rectOf(other));

  /**
   * A box around one element stands for that, if it is plain, or would bring in others that do not show yet.
   * @type {(element: Element, hides: boolean) => Element}
   */
  function unwrapped(element, hides) {
    const count = element.childElementCount;
    const isPlain = count === 1 && element.localName === "div" && !element.id && !element.role;
    const shown = isPlain || (count > 1 && !hides) ? childrenOf(element) : [];
    // What waits beside a control is its own menu.
    const isWrapper = shown.length === 1 && !surface.hasOwnWords(element) && !surface.isControl(shown[0]);
    return isWrapper ? unwrapped(shown[0], hides) : element;
  }

  /** @type {Pointing["at"]} */
  function at(x, y) {
    const board = document.querySelector("inkgate-board") ?? automation.overlay.host;
    const chain = surface.chainAt(x + scrollX, y + scrollY, board).filter((it) => !automation.isOwn(it));
    // A word or an icon in a button stands for the button.
    return chain.slice(0, 4).find(surface.isControl) ?? chain.find((it) => !it.matches("svg *"));
  }

  /** @type {Pointing["within"]} */
  function within(box, hides) {
    /** @param {Area} area */
    function share({ x, y, width, height }) {
      const across = Math.min(x + width, box.right) - Math.max(x, box.left);
      const down = Math.min(y + height, box.bottom) - Math.max(y, box.top);
      return across > 0 && down > 0 ? (across * down) / (width * height) : 0;
    }
    let left = MOST_VISITED;
    /** @type {(element: Element) => Element[]} */
    function covered(element) {
      const own = hasBox(element) ? share(surface.rectOf(element)) : undefined;
      if (own === 0 || left-- < 0) return [];
      // A heading is as wide as its column, and the person draws around its words.
      const words = own && share(surface.measure(element, { x: 0, y: 0 }).grip);
      const children = () => childrenOf(element);
      // What a panel has scrolled out of sight belongs to it.
      const isAllCovered = () =>
        (Number(own) > WHOLE && getComputedStyle(element).overflow !== "visible") ||
        children().every((child) => share(surface.rectOf(child)) > 0);
      const isTaken = own && Math.max(own, words ?? 0) >= COVERED && isAllCovered();
      return isTaken ? [unwrapped(element, hides)] : children().flatMap(covered);
    }
    // In a dialog, what lies behind it is not meant.
    let start = at(box.x + box.width / 2, box.y + box.height / 2);
    const floats = (/** @type {Element} */ it) =>
      getComputedStyle(it).position === "fixed" || it.matches(":modal");
    while (start && !floats(start)) start = parentOf(start);
    return covered(start ?? document.body ?? document.documentElement);
  }

  /** @type {Pointing["step"]} */
  function step(from, direction) {
    const top = () => childrenOf(surface.frontParent());
    if (!from) return top().find((it) => surface.rectOf(it).bottom > 0);
    // A wrapper with the same box would look as if the key had done nothing.
    if (direction === "out") {
      let parent = parentOf(from);
      while (parent && hasSameBox(parent, from)) parent = parentOf(parent);
      return parent;
    }
    if (direction === "in") {
      let [child] = childrenOf(from);
      while (child && hasSameBox(child, from)) [child] = childrenOf(child);
      return child;
    }
    const parent = parentOf(from);
    const siblings = parent ? childrenOf(parent) : top();
    const sibling = siblings[siblings.indexOf(from) + (direction === "next" ? 1 : -1)];
    return sibling ?? (parent && step(parent, direction));
  }

  automation.pointing = { at, within, step };
})();
