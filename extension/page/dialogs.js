// The page's open dialogs and menus, and which marked elements lie behind each.
(() => {
  const surface = globalThis.inkgateSurface;

  const DIALOG = "dialog[open], [popover], [aria-modal=true], [role=dialog], [role=alertdialog], [role=menu]";
  /** How far into a dialog that fills the window its panel is looked for. */
  const DEEPEST_PANEL = 4;

  /** @param {Element} element A menu can also be a plain part of the page. */
  const floats = (element) =>
    surface.chainOf(element).some((it) => /fixed|absolute/.test(getComputedStyle(it).position));

  /** @param {Element} dialog Some libraries give the role to a transparent box around the panel. */
  function panelOf(dialog) {
    /** @type {Element | null} */
    let panel = dialog;
    const { width, height } = dialog.getBoundingClientRect();
    if (width < document.documentElement.clientWidth || height < innerHeight) return dialog;
    for (let depth = 0; panel && depth < DEEPEST_PANEL; depth++, panel = panel.firstElementChild)
      if (getComputedStyle(panel).backgroundColor.startsWith("rgb(")) return panel;
    return dialog;
  }

  /** @type {(element: Element, dialog: Element, box: Area, host: Element) => boolean} */
  function isBehind(element, dialog, box, host) {
    if (surface.isWithin(element, dialog) || surface.isWithin(dialog, element)) return false;
    const { x, y, width, height } = surface.overlap(surface.rectOf(element), box);
    if (width * height === 0) return true;
    const top = surface.elementAt(x + width / 2, y + height / 2, host);
    return !top || surface.isWithin(top, dialog);
  }

  surface.openDialogs = (host) => {
    // A search does not enter shadow roots, but a dialog in one has the focus.
    const focused = surface.focused();
    const around = focused ? surface.chainOf(focused).filter((it) => it.matches(DIALOG)) : [];
    const isOpen = (/** @type {Element} */ it) =>
      !surface.keptOutOfPictures(it) &&
      it.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
      floats(it);
    const open = [...new Set([...document.querySelectorAll(DIALOG), ...around])].filter(isOpen);
    return open.flatMap((dialog) => {
      const box = surface.rectOf(panelOf(dialog));
      if (!surface.meets(box, new DOMRect(0, 0, innerWidth, innerHeight))) return [];
      const marked = [...(surface.markedElements?.() ?? [])];
      const behind = marked.flatMap(([node, element]) => (isBehind(element, dialog, box, host) ? node : []));
      return { area: surface.boxOf(box), behind };
    });
  };
})();
