// Answers the board's questions about the page: what is at a point, what a selector matches, what there is.
(() => {
  const surface = globalThis.inkgateSurface;

  const OUTLINED = `heading main navigation complementary banner contentinfo region form search dialog
    alertdialog table grid menu tablist toolbar img`.split(/\s+/);
  /** Only these can have such a role, or be a control. */
  const WITH_ROLE = `[role], a, button, summary, input, textarea, select, option, [contenteditable], h1, h2, h3, h4,
    h5, h6, main, nav, aside, header, footer, section, form, search, dialog, table, menu, img`;

  /** @type {(root: Element | ShadowRoot) => Generator<Element>} */
  function* descendants(root) {
    if (root instanceof Element && root.shadowRoot) yield* descendants(root.shadowRoot);
    for (const element of root.querySelectorAll("*")) {
      yield element;
      if (element.shadowRoot) yield* descendants(element.shadowRoot);
    }
  }

  /** @type {(roots: Element[], limit: number) => Element[]} The nearest to the window come first. */
  function outline(roots, limit) {
    const isListed = (/** @type {Element} */ element) =>
      element.matches(WITH_ROLE) &&
      (surface.isControl(element) || OUTLINED.includes(surface.roleOf(element))) &&
      surface.isShown(element);
    const inside = roots.slice(0, limit).flatMap((root) => [...descendants(root).filter(isListed)]);
    return [...new Set([...roots.filter((root) => root !== document.documentElement), ...inside])]
      .map((element) => ({ element, box: surface.rectOf(element) }))
      .filter(({ box }) => box.width > 0 && box.height > 0)
      .map(({ element, box }) => ({ element, away: Math.max(0, box.top - innerHeight, -box.bottom) }))
      .sort((one, other) => one.away - other.away)
      .slice(0, limit)
      .map(({ element }) => element);
  }

  surface.answer = (question, survey, host) => {
    /** @type {(elements: Element[], detail: Detail) => PageElement[]} */
    const report = (elements, detail) =>
      elements.map((element) => ({ ...survey.describe(element, detail), ...surface.measure(element) }));
    const matching = (/** @type {string} */ selector) =>
      survey.matching(selector).filter((element) => !host.contains(element));
    switch (question.type) {
      case "under":
        return [report(surface.chainAt(...question.at, host), question.brief ? "name" : "context")];
      case "outline":
        return [report(outline(matching(question.selector ?? ":root"), question.limit), "selector")];
      case "find":
        return question.selectors.map((selector) => {
          try {
            return report(matching(selector).slice(0, 2), "context");
          } catch {
            // A selector that is not valid matches nothing.
            return [];
          }
        });
      default:
        return [];
    }
  };
})();
