// Keeps the page from noticing the pointer and the keys while the person draws.
(() => {
  const surface = globalThis.inkgateSurface;

  /** Menus close on these, and the board's arrival would set them off. */
  const LEAVING = ["blur", "focusout", "pointerout", "pointerleave", "mouseout", "mouseleave"];
  const ENTERING = ["focus", "focusin", "pointerover", "mouseover"];
  const MODIFIERS = ["Shift", "Control", "Alt", "Meta"];

  surface.shield = (layers, signal, view = window) => {
    const { host, frame } = layers;

    /** @type {(types: string[], listener: (event: any) => void) => void} */
    function whileDrawing(types, listener) {
      const guarded = (/** @type {Event} */ event) => layers.isDrawing && event.isTrusted && listener(event);
      for (const type of types) view.addEventListener(type, guarded, { capture: true, signal });
    }

    whileDrawing([...LEAVING, "keypress", "keyup"], (event) => event.stopImmediatePropagation());
    whileDrawing(ENTERING, (event) => event.target === host && event.stopImmediatePropagation());
    whileDrawing(["keydown"], (/** @type {KeyboardEvent} */ event) => {
      event.stopImmediatePropagation();
      const { key, code, shiftKey, altKey, ctrlKey, metaKey } = event;
      if (MODIFIERS.includes(key)) return;
      // The browser's own shortcuts go on working.
      if (!ctrlKey && !metaKey && !altKey && !/^F\d/.test(key)) event.preventDefault();
      // But for find, open and save, which the board has in their place.
      if ((ctrlKey || metaKey) && !altKey && !shiftKey && /^[fos]$/i.test(key)) event.preventDefault();
      // Losing the focus would close some menus, so only a key that cannot do without takes it.
      if (ctrlKey || metaKey || key === "Tab" || key === " ") frame.focus();
      layers.onKey?.({ key, code, shiftKey, altKey, ctrlKey, metaKey });
    });
  };
})();
