// The element model's way into frames and rows.
(() => {
  const surface = globalThis.inkgateSurface;
  if ("rootIn" in /** @type {object} */ (surface)) return;
  const { parentOf } = surface;

  surface.ROW =
    "li, tr, article, [role=row], [role=listitem], [role=option], [role=treeitem], [role=article]";
  surface.remembering = (work) => {
    const known = new Map();
    return (key) => (known.has(key) ? known : known.set(key, work(key))).get(key);
  };
  surface.frameOf = ({ ownerDocument }) =>
    ownerDocument === document ? null : (ownerDocument.defaultView?.frameElement ?? null);
  surface.parentOf = (element) => parentOf(element) ?? surface.frameOf(element);
  surface.rootIn = (element) => {
    if (element.localName !== "iframe") return element.shadowRoot;
    const inner = /** @type {HTMLIFrameElement} */ (element).contentDocument;
    return inner?.defaultView?.origin === origin ? inner : null;
  };
})();
