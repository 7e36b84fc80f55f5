// Where Inkgate's own elements must be in the page, so that they show in front and take clicks.
(() => {
  const surface = globalThis.inkgateSurface;

  /** These show no children, so nothing can be put inside them. */
  const CHILDLESS = "video, canvas, img, iframe, embed, object, svg";

  /** @param {Element} element */
  const shadowRootOf = (element) =>
    // A frame has classes of its own, so `instanceof` would not tell.
    element.namespaceURI === "http://www.w3.org/1999/xhtml"
      ? (chrome.dom?.openOrClosedShadowRoot(/** @type {HTMLElement} */ (element)) ??
        /** @type {HTMLElement} */ (element).openOrClosedShadowRoot ??
        null)
      : null;

  /** The focused element, inside open shadow roots too. */
  function focused() {
    let element = document.activeElement;
    while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
    return element;
  }

  /**
   * The modal dialog whose box or backdrop is in the middle of the window, in any shadow root.
   * @type {(root: Document | ShadowRoot) => Element | undefined}
   */
  function dialogHit(root) {
    for (const element of root.elementsFromPoint(innerWidth / 2, innerHeight / 2)) {
      if (element.matches("dialog:modal")) return element;
      const shadow = element.getRootNode() === root && shadowRootOf(element);
      const inner = shadow && dialogHit(shadow);
      if (inner) return inner;
    }
  }

  /** The modal dialog in front, outside which all is inert. One with no backdrop may still have the focus. */
  function frontDialog() {
    const hit = dialogHit(document);
    if (hit) return hit;
    /** @type {Node | null | undefined} */
    let node = focused();
    while (node) {
      if (node instanceof HTMLDialogElement && node.matches(":modal")) return node;
      if (node instanceof Element && node.assignedSlot) node = node.assignedSlot;
      else node = node instanceof ShadowRoot ? node.host : node.parentNode;
    }
    return [...document.querySelectorAll("dialog:modal")].at(-1);
  }

  /** All that is outside a full-screen element can be inert too. */
  function fullScreen() {
    const element = document.fullscreenElement;
    return element?.matches(`${CHILDLESS}, inkgate-board`) || element?.shadowRoot ? null : element;
  }

  surface.shadowRootOf = shadowRootOf;
  surface.focused = focused;
  surface.frontParent = () => frontDialog() ?? fullScreen() ?? document.documentElement;
})();
