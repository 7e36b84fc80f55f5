// Sending events and moving the focus. Every event of a step passes the fence here.
(() => {
  const automation = globalThis.inkgateAutomation;
  const surface = globalThis.inkgateSurface;
  const { act } = automation;
  if (Object.hasOwn(act, "fire")) return;

  act.within = (call, part, selector) => {
    /** @type {(root: Element | ShadowRoot) => Element[]} */
    const search = (root) =>
      [...root.querySelectorAll("*")].flatMap((element) => [
        ...(element.matches(selector) ? [element] : []),
        ...(element.shadowRoot ? search(element.shadowRoot) : []),
      ]);
    const found = [...(part.shadowRoot ? search(part.shadowRoot) : []), ...search(part)];
    return found.filter((element) => call.scope.contains(element));
  };

  act.viewOf = (element) =>
    /** @type {Window & typeof globalThis} */ (element.ownerDocument.defaultView ?? window);

  act.name = ({ scope }, element) => ({
    ref: automation.refOf(element, scope),
    label: automation.labelOf(element, scope),
  });

  act.fire = (call, target, kind, type, init) => {
    if (!target.ownerDocument.defaultView || !call.scope.contains(target) || call.dialog) return false;
    const view = act.viewOf(target);
    const { relatedTarget: other } = /** @type {{relatedTarget?: Element}} */ (init ?? {});
    // Chromium crashes on one from a document that a frame has left.
    const isNear = other?.ownerDocument === target.ownerDocument && call.scope.contains(other);
    const relatedTarget = isNear ? other : null;
    const options = { bubbles: true, cancelable: true, composed: true, view, ...init, relatedTarget };
    return target.dispatchEvent(new (Reflect.get(view, kind))(type, options));
  };

  act.announce = (call, field) => {
    act.fire(call, field, "Event", "input", { cancelable: false });
    act.fire(call, field, "Event", "change", { cancelable: false, composed: false });
  };

  act.focused = () => {
    let element = document.activeElement;
    while (element) {
      const inner = surface.rootIn(element)?.activeElement;
      if (!inner) break;
      element = inner;
    }
    return element;
  };

  act.focus = (call, element) => {
    const before = /** @type {HTMLElement | null} */ (act.focused());
    const isLeft = before && !before.matches("body") && call.scope.contains(before);
    if (element ? element === before || !call.scope.contains(element) : !isLeft) return;
    const heard = new Set();
    const listening = new AbortController();
    /** @param {Event} event What had the focus outside the fence is not told that it has lost it. */
    function hear(event) {
      heard.add(event.type);
      if (!isLeft && event.type !== "focus" && event.composedPath()[0] === before)
        event.stopImmediatePropagation();
    }
    for (const view of new Set([element, before].map((it) => (it ? act.viewOf(it) : window)))) {
      for (const type of ["focus", "blur", "focusout", "change"])
        view.addEventListener(type, hear, { capture: true, signal: listening.signal });
    }
    if (element) /** @type {HTMLElement} */ (element).focus({ preventScroll: true });
    else before?.blur();
    listening.abort();
    const after = act.focused();
    if (after === before) return;
    // A window without the focus sends none of these, and forms check a field when it is left.
    /** @type {(target: Element, types: string[], other: Element | null) => void} */
    function tell(target, [own, bubbling], other) {
      const init = { cancelable: false, relatedTarget: other };
      act.fire(call, target, "FocusEvent", own, { ...init, bubbles: false });
      act.fire(call, target, "FocusEvent", bubbling, init);
    }
    if (document.hasFocus() && !document.hidden) return;
    if (isLeft && !heard.has("blur")) tell(before, ["blur", "focusout"], element);
    if (element && after && !heard.has("focus")) tell(after, ["focus", "focusin"], isLeft ? before : null);
  };
})();
