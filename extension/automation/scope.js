// One grant's view of the page.
(() => {
  const automation = (globalThis.inkgateAutomation ??= /** @type {Automation} */ ({ handlers: {} }));
  const surface = globalThis.inkgateSurface;

  const { isOwn } = automation;

  /** @param {Node} node */
  function contains(node) {
    let element = node instanceof Element ? node : node.parentElement;
    for (; element; element = surface.parentOf(element)) if (isOwn(element)) return false;
    return node.isConnected;
  }

  automation.scopeOf = ({ id, mayAct }, takeRef) => ({
    grant: id,
    mayAct,
    hasPickedParts: false,
    hasHiddenParts: false,
    roots: () => [document.documentElement],
    contains,
    excludes: isOwn,
    takeRef,
  });
})();
