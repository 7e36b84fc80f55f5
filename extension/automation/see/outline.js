// The page's headings, controls and regions with their boxes, and the elements that marks are anchored to.
(() => {
  const automation = globalThis.inkgateAutomation;
  const surface = globalThis.inkgateSurface;

  const LONGEST_TEXT = 120;
  const OUTLINED = `heading main navigation complementary banner contentinfo region form search dialog
    alertdialog table grid menu tablist toolbar img`.split(/\s+/);
  /** Only these can have such a role, or be a control. */
  const WITH_ROLE = `[role], a, button, summary, input, textarea, select, option, [contenteditable], h1, h2, h3, h4,
    h5, h6, main, nav, aside, header, footer, section, form, search, dialog, table, menu, img`;

  const view = () => surface.boxOf(new DOMRect(0, 0, innerWidth, innerHeight));

  /** @type {(parts: Element[] | null, limit: number, look: Look) => Element[]} The nearest to the window first. */
  function listed(parts, limit, look) {
    const scope = parts ? { ...look.scope, roots: () => parts } : look.scope;
    const inside = automation
      .elementsMatching(WITH_ROLE, scope, true)
      .filter((element) => surface.isControl(element) || OUTLINED.includes(surface.roleOf(element)));
    return [...new Set([...(parts ?? []), ...inside])]
      .map((element) => ({ element, box: surface.rectOf(element) }))
      .filter(({ element, box }) => box.width > 0 && box.height > 0 && element !== document.documentElement)
      .map(({ element, box }) => ({ element, away: Math.max(0, box.top - innerHeight, -box.bottom) }))
      .sort((one, other) => one.away - other.away)
      .values()
      .map(({ element }) => element)
      .filter(look.isShown)
      .take(limit)
      .toArray();
  }

  /** @type {(look: Look) => (element: Element) => PageElement} It tells only what the client may know. */
  function describer(look) {
    const [selectors, refs] = [surface.selectors(), automation.refs(look)];

    /** @param {Element} element A selector tells of the elements around it, so inside a fence it has a ref. */
    function selectorOf(element) {
      const selector = look.scope.isFenced ? "" : selectors.selectorOf(element);
      return selector && automation.isUsable(selector) ? selector : refs.give(element);
    }

    return (element) => {
      const [role, control] = [surface.roleOf(element), surface.isControl(element)];
      const name =
        (!control && element.ariaLabel && role !== "heading" && look.givenName(element)) ||
        look.nameOf(element);
      const text = name.slice(0, LONGEST_TEXT).toWellFormed();
      const box = surface.boxOf(surface.rectOf(element));
      const fingerprint = { selector: selectorOf(element), tag: "", text, row: null, named: false, twins: 0 };
      return { fingerprint, context: null, role, control, box, grip: box };
    };
  }

  /** @returns {Located<PageReport>} */
  automation.handlers.outline = ({ target, limit }, scope) => {
    const look = automation.look(scope);
    const located = target === null ? null : automation.locate(target, look);
    if (located?.refusal) return { refused: located.refusal };
    const describe = describer(look);
    return {
      found: { view: view(), groups: [listed(located?.elements ?? null, limit, look).map(describe)] },
    };
  };

  /** @returns {PageReport} */
  automation.handlers.findMarked = ({ nodes }, scope) => {
    const [look, marked] = [automation.look(scope), surface.markedElements?.()];
    const describe = describer(look);
    const groups = nodes.map((node) => {
      const element = marked?.get(node);
      return element && scope.contains(element) && look.isShown(element) ? [describe(element)] : [];
    });
    return { view: view(), groups };
  };

  /** @returns {PageReport} With what lies around each element, even outside the fence. The board keeps that to itself. */
  automation.handlers.findAnchors = ({ targets }, scope) => {
    const [look, survey] = [automation.look(scope), surface.survey()];
    const describe = (/** @type {Element} */ it) => ({
      ...survey.describe(it, "context"),
      ...surface.measure(it),
    });
    const findQuote = automation.quotes(look);
    const groups = targets.map(([target, spellings]) =>
      spellings
        ? findQuote(target, spellings).map(({ block, excerpt }) => ({ ...describe(block), excerpt }))
        : automation.locate(target, look).elements.slice(0, 2).map(describe),
    );
    return { view: view(), groups };
  };
})();
