// Scrolls what the browser would, for a wheel that one of Inkgate's frames has taken.
(() => {
  const surface = globalThis.inkgateSurface;

  const AXES = /** @type {const} */ ([
    { side: "left", offset: "scrollLeft", overflow: "overflowX", overscroll: "overscrollBehaviorX" },
    { side: "top", offset: "scrollTop", overflow: "overflowY", overscroll: "overscrollBehaviorY" },
  ]);

  /** @param {Document} page The element whose `overflow` is the window's. */
  const overflowOwner = ({ documentElement: root, body }) =>
    body && getComputedStyle(root).overflow === "visible" ? body : root;

  /**
   * Tells whether the wheel ends at this element. A script could scroll what a page has locked, as it does
   * behind a modal dialog, so the styles are asked first.
   * @type {(element: Element, axis: (typeof AXES)[number], by: number) => boolean}
   */
  function takes(element, { side, offset, overflow, overscroll }, by) {
    const page = element.ownerDocument;
    const [isWindow, owner] = [element === page.documentElement, overflowOwner(page)];
    if (!isWindow && element === owner) return false;
    const style = getComputedStyle(isWindow ? owner : element);
    if (!(isWindow ? /auto|scroll|visible/ : /auto|scroll/).test(style[overflow])) return false;
    const scroller = (isWindow && page.scrollingElement) || element;
    const before = scroller[offset];
    scroller.scrollBy({ [side]: by, behavior: "instant" });
    return scroller[offset] !== before || getComputedStyle(element)[overscroll] !== "auto";
  }

  /** @param {Element} element What is fixed to the window does not scroll with the panels around it. */
  function outerOf(element) {
    const { offsetParent, ownerDocument } = /** @type {HTMLElement} */ (element);
    const root = ownerDocument.documentElement;
    const isFixed = element !== root && getComputedStyle(element).position === "fixed";
    return isFixed ? (offsetParent ?? root) : surface.parentOf(element);
  }

  surface.scrollFrom = (element, left, top) => {
    const distances = { left, top };
    const axes = AXES.filter(({ side }) => distances[side] !== 0);
    /** @type {Element | null} */
    let at = element ?? document.documentElement;
    for (; at; at = outerOf(at)) {
      const panel = at;
      // A wheel that is slightly askew must not move one panel down and another across.
      if (axes.filter((axis) => takes(panel, axis, distances[axis.side])).length > 0) return true;
    }
    return false;
  };
})();
