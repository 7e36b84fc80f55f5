// A browser applies `:hover` only for a real pointer. After a `hover` step, the page's rules that show or hide
// something also match a mark on the elements under Inkgate's pointer, until that or the person's moves away.
(() => {
  const { act } = globalThis.inkgateAutomation;
  const surface = globalThis.inkgateSurface;
  if (Object.hasOwn(act, "styleAsHovered")) return;

  const MARK = "data-inkgate-hover";
  const SHOWING = ["display", "visibility", "opacity", "pointer-events", "max-height", "transform", "left"];
  /** Not the `\:hover` in a class's name. */
  const HOVER = /(?<!\\):hover\b/g;
  const LONGEST_MS = 120_000;

  /** @type {Element[]} */
  let marked = [];
  /** @type {Map<CSSStyleRule, string>} Each rule that was changed, with its own selector. */
  const selectors = new Map();
  /** @type {AbortController | undefined} */
  let life;

  /** @param {CSSStyleSheet | CSSRule} parent @returns {CSSRule[]} None of a sheet from another origin. */
  function rulesIn(parent) {
    try {
      return [...(Reflect.get(Reflect.get(parent, "styleSheet") ?? parent, "cssRules") ?? [])];
    } catch {
      return [];
    }
  }

  /** @param {CSSRule} rule @returns {boolean} Whether it, or one in it, can show something. */
  function widen(rule) {
    const own = /** @type {CSSStyleRule} */ (rule);
    const inner = rulesIn(rule).filter(widen);
    const shows = inner.length > 0 || SHOWING.some((name) => own.style?.getPropertyValue(name));
    if (shows && own.selectorText?.includes(":hover") && !selectors.has(own)) {
      selectors.set(own, own.selectorText);
      own.selectorText = own.selectorText.replace(HOVER, `:is(:hover, [${MARK}])`);
    }
    return shows;
  }

  /** @param {Element[]} elements */
  function mark(elements) {
    for (const element of marked) if (!elements.includes(element)) element.removeAttribute(MARK);
    for (const element of elements) if (!marked.includes(element)) element.setAttribute(MARK, "");
    marked = elements;
  }

  function end() {
    life?.abort();
    life = undefined;
    mark([]);
    for (const [rule, selector] of selectors) rule.selectorText = selector;
    selectors.clear();
  }

  act.endHover = end;

  act.styleAsHovered = ({ scope }, element, begins) => {
    if (!life && !begins) return;
    const chain = surface.chainOf(element).filter((it) => scope.contains(it));
    mark(chain);
    if (!begins) return;
    for (const root of new Set(chain.map((it) => /** @type {Document} */ (it.getRootNode())))) {
      // Firefox lets no content script iterate over adopted sheets.
      const adopted = Array.from(
        { length: root.adoptedStyleSheets.length },
        (_, at) => root.adoptedStyleSheets[at],
      );
      for (const sheet of [...root.styleSheets, ...adopted]) if (sheet) rulesIn(sheet).forEach(widen);
    }
    life?.abort();
    const { signal } = (life = new AbortController());
    // During a call the person may be on the way to its Allow button.
    addEventListener("pointermove", (it) => it.isTrusted && !act.call && end(), { capture: true, signal });
    setTimeout(() => signal.aborted || end(), LONGEST_MS);
  };
})();
