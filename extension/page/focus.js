// Remembers the page's focus and selection while the board has the keys, and gives them back.
(() => {
  const surface = globalThis.inkgateSurface;

  /** @type {(root: Document | ShadowRoot | null) => Element | undefined} Also in frames of the same origin. */
  function focusedIn(root) {
    const element = root?.activeElement ?? undefined;
    return (element && focusedIn(surface.rootIn(element))) ?? element;
  }

  /** @param {Element} element Chromium has a selection for each shadow root. */
  const selectionAt = (element) =>
    /** @type {Partial<Document>} */ (element.getRootNode()).getSelection?.() ??
    element.ownerDocument.getSelection();

  /** @param {Element} element Returns what makes its selection again. A field keeps its own. */
  function saveSelection(element) {
    const selection = element.matches("input, textarea") ? null : selectionAt(element);
    if (!selection?.anchorNode || !selection.focusNode) return;
    const { anchorNode, anchorOffset, focusNode, focusOffset } = selection;
    return () => {
      try {
        selection.setBaseAndExtent(anchorNode, anchorOffset, focusNode, focusOffset);
      } catch {
        // The page has shortened that text since.
      }
    };
  }

  surface.keepFocus = (layers, signal) => {
    const { host, frame } = layers;
    /** @type {WeakSet<Document>} */
    const watched = new WeakSet();
    /** @type {Element[]} What last had the focus, and the elements around it, should the page remove it. */
    let chain = [];
    /** @type {(() => void) | undefined} */
    let restoreSelection;

    const boardHasFocus = () => /** @type {Partial<Document>} */ (host.getRootNode()).activeElement === host;

    /** @param {Document} page No event of a frame reaches the page around it. */
    function watch(page) {
      const view = page.defaultView;
      if (!view || watched.has(page)) return;
      watched.add(page);
      const options = { capture: true, signal };
      for (const type of ["focusin", "selectionchange"]) view.addEventListener(type, note, options);
      // Where the focus goes is known only after this.
      view.addEventListener("blur", () => setTimeout(note), options);
      surface.shield(layers, signal, view);
    }

    function note() {
      const element = focusedIn(document);
      if (signal.aborted || !element || boardHasFocus()) return;
      chain = surface.chainOf(element);
      restoreSelection = saveSelection(element);
      for (const { ownerDocument } of chain) watch(ownerDocument);
      // Another origin's frame cannot be made to pass its keys on.
      if (layers.isDrawing && element.matches("iframe, frame, embed, object")) frame.focus();
    }

    function giveBack() {
      if (!boardHasFocus()) return;
      const [elements, select] = [chain, restoreSelection];
      frame.blur();
      focus();
      for (const element of elements.filter((it) => it.isConnected)) {
        if (element === element.ownerDocument.body) element.ownerDocument.defaultView?.focus();
        else /** @type {HTMLElement} */ (element).focus({ preventScroll: true });
        if (focusedIn(document) === element) break;
      }
      select?.();
    }

    watch(document);
    note();
    return { note, giveBack };
  };
})();
