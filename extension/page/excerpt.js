// An element's markup and the words around it, as far as a person can see them. Never a field's value.
(() => {
  const automation = globalThis.inkgateAutomation;
  const surface = globalThis.inkgateSurface;
  const evidence = (automation.evidence ??= /** @type {Evidence} */ ({}));

  const MOST = { characters: 600, nodes: 200, depth: 5, text: 120, attribute: 120 };
  /** Other attributes can hold a value, a token or words that nobody sees. */
  const ATTRIBUTES = `id class role type name for href src alt placeholder aria-label data-testid data-test
    data-cy disabled`.split(/\s+/);
  const VOID = "area, br, col, embed, hr, img, input, source, track, wbr";
  const SHUT = "svg, iframe, output";
  const DIALOG = "dialog, [role=dialog], [role=alertdialog]";
  const HEADING = "h1, h2, h3, h4, h5, h6, [role=heading]";

  /** @param {string} text */
  const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");

  /** @param {Element} element */
  function openingTag(element) {
    const attributes = ATTRIBUTES.filter((name) => element.hasAttribute(name)).map((name) => {
      const whole = element.getAttribute(name) ?? "";
      const isAddress = name === "href" || name === "src";
      const value = isAddress
        ? whole.replace(/^(\s*(?:data|javascript):|[^?#]*[?#]).+/is, "$1…").replace(/\/\/[^/]*@/, "//")
        : whole;
      return ` ${name}="${escaped(automation.tidy(value, MOST.attribute))}"`;
    });
    return `<${element.localName}${attributes.join("")}>`;
  }

  /** @type {(top: Element, look: Look) => string} */
  function markupOf(top, look) {
    let [room, nodes] = [MOST.characters, MOST.nodes];
    /** @param {string} text */
    const spent = (text) => ((room -= text.length), text);

    /** @type {(sight: Sight, depth: number) => string} */
    function contentOf(sight, depth) {
      let html = "";
      for (const node of automation.childrenOf(sight.element)) {
        if (room <= 0 || nodes-- <= 0) return `${html}…`;
        if (node.nodeType === Node.TEXT_NODE) {
          const text = /** @type {Text} */ (node);
          const words = look.textOf(text, sight, 0, Math.min(text.length, 2000)).replace(/\s+/g, " ");
          html += spent(escaped(words.length > MOST.text ? `${words.slice(0, MOST.text)}…` : words));
        } else if (node.nodeType === Node.ELEMENT_NODE) {
          const child = /** @type {Element} */ (node);
          const inner = look.scope.excludes(child) ? null : look.sightIn(child, sight);
          if (inner) html += write(child, inner, depth + 1);
        }
      }
      return html;
    }

    /** @type {(element: Element, sight: Sight | null, depth: number) => string} */
    function write(element, sight, depth) {
      if (look.isSecret(element)) return "";
      const tag = spent(openingTag(element));
      const isShut =
        !sight || depth === MOST.depth || automation.holdsValue(element) || element.matches(SHUT);
      const content = isShut ? "" : contentOf(sight, depth);
      if (sight && depth > 0 && !content.trim() && !look.hasBox(sight)) return "";
      if (element.matches(VOID)) return tag;
      return tag + (isShut && element.firstChild ? "…" : content) + spent(`</${element.localName}>`);
    }

    const sight = look.reach(top);
    // What is inside an editor is its value.
    return sight || look.isRestyled(top) ? write(top, sight, 0).toWellFormed() : "";
  }

  /**
   * Its row's words, or the first that say more than it, after the title of its dialog.
   * @type {(element: Element, look: Look) => string}
   */
  function contextOf(element, look) {
    /** @param {Element} it */
    function wordsOf(it) {
      const sight = automation.holdsValue(it) ? null : look.reach(it);
      return sight ? look.wordsOf(sight).text : "";
    }
    const [own, around] = [wordsOf(element), surface.chainOf(element)];
    const rows = around.filter((it) => it.matches(surface.ROW)).slice(0, 1);
    const candidates = [...rows, ...around].values().map(wordsOf);
    const near = candidates.find((words) => words && words !== own) ?? "";
    const dialog = around.find((it) => it.matches(DIALOG));
    const heading = dialog?.ariaLabelledByElements?.[0] ?? dialog?.querySelector(HEADING);
    const title = heading ? wordsOf(heading) : "";
    return (near.includes(title) ? near : `${title} ${near}`.trim()).toWellFormed();
  }

  evidence.excerptOf = (element) => {
    const look = automation.look(evidence.scope);
    const box = surface.boxOf(surface.rectOf(element));
    return { context: contextOf(element, look), html: markupOf(element, look), element: box };
  };
})();
