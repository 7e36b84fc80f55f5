// Lists, menus and dialogs, which a page may render far from the control that opens them.
(() => {
  const automation = globalThis.inkgateAutomation;
  const surface = globalThis.inkgateSurface;

  const POPUP = "dialog, [role=dialog], [role=alertdialog], [role=menu], [role=listbox]";
  const OPENER = "[aria-expanded=true], [popovertarget], [commandfor]";
  const MESSAGE = "[role=tooltip], [role=alert], [role=status], [aria-live]";
  const CHOICE = "button, a[href], input, select, [tabindex], li, td";

  /** @type {(control: Element, attribute: string) => Element[]} */
  function namedBy(control, attribute) {
    const root = /** @type {Document | ShadowRoot} */ (control.getRootNode());
    return (control.getAttribute(attribute)?.split(/\s+/) ?? []).flatMap(
      (id) => root.getElementById(id) ?? [],
    );
  }

  /** @param {Element} control The popups that are tied to it, while it says that they are open. */
  function openedBy(control) {
    const native = ["popovertarget", "commandfor"].flatMap((name) => namedBy(control, name));
    const open = native.filter((it) => it.matches(":popover-open, dialog[open]"));
    if (control.ariaExpanded !== "true") return open;
    const targets = ["aria-controls", "aria-owns"].flatMap((name) => namedBy(control, name));
    // The id may be on a wrapper. Only the popup in that is inside.
    const controlled = targets.flatMap((it) => (it.matches(POPUP) ? it : (it.querySelector(POPUP) ?? [])));
    const root = /** @type {Document | ShadowRoot} */ (control.getRootNode());
    const label = control.id && `:is(${POPUP})[aria-labelledby~="${CSS.escape(control.id)}"]`;
    return [...open, ...controlled, ...(label ? root.querySelectorAll(label) : [])];
  }

  automation.tiedPopups = (parts, isHidden, deep) => {
    const { inside } = surface.selectors();
    const all = new Set(parts);
    // A menu's own menus are added while this goes through them.
    for (const part of all) {
      for (const control of [...(part.matches(OPENER) ? [part] : []), ...inside(part, OPENER, deep)]) {
        if (isHidden(control)) continue;
        const isPopup = (/** @type {Element} */ it) => surface.isShown(it) && !surface.isWithin(control, it);
        for (const popup of openedBy(control).filter(isPopup)) all.add(popup);
      }
    }
    return [...all].slice(new Set(parts).size);
  };

  /** @param {Element} element Date pickers and older menus have no role, and float at the end of the body. */
  const isPlainPopup = (element) =>
    /absolute|fixed/.test(getComputedStyle(element).position) &&
    !element.matches(`${POPUP}, ${MESSAGE}`) &&
    !element.querySelector(`${POPUP}, ${MESSAGE}`) &&
    Boolean(element.querySelector(CHOICE));

  automation.openPopups = () => {
    const plain = [...(document.body?.children ?? [])].filter(isPlainPopup);
    return [...surface.selectors().inside(null, POPUP, true), ...plain].filter(surface.isShown);
  };
})();
