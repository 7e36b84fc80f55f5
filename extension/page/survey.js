// Describes elements: what each says and what is around it, by which the board knows it again.
(() => {
  const surface = globalThis.inkgateSurface;

  const LONGEST_PATH = 12;
  const ATTRIBUTES = ["type", "name", "role", "for", "placeholder", "data-testid"];
  const LABELLED = "dialog, [role=dialog], [role=alertdialog], [role=tabpanel]";

  /** @param {Element} element Without the document's root. */
  const ancestors = (element) =>
    surface
      .chainOf(element)
      .slice(1, element.isConnected ? -1 : undefined)
      .values();

  /** @param {Element} element What two elements with the same words have in common, and is quick to read. */
  function lead(element) {
    let node = element.firstChild;
    while (node?.firstChild) node = node.firstChild;
    return node?.nodeValue?.trim() ?? "";
  }

  surface.survey = (onRoot, lists) => {
    const { remembering } = surface;
    const selectors = surface.selectors(onRoot, lists);
    const { kindOf, selectorOf, siblingsOf, inside } = selectors;
    const rows = surface.rows(selectors);
    const nameOf = remembering(surface.nameOf);
    const stepOf = remembering(
      (/** @type {Element} */ element) => surface.nameIn(element) || kindOf(element),
    );

    /** @type {Survey["pathOf"]} */
    const pathOf = (element) => ancestors(element).take(LONGEST_PATH).map(stepOf).toArray();

    /** @type {Survey["placeOf"]} An only child adds no step, so a new wrapper changes nothing. */
    function placeOf(element, row) {
      const steps = [];
      for (const at of [element, ...ancestors(element)]) {
        if (at === row || at === document.body || (!row && at !== element && surface.nameIn(at))) break;
        if (at.previousElementSibling || at.nextElementSibling) steps.push(siblingsOf(at).indexOf(at));
      }
      return steps.reverse().join(".");
    }

    /** @type {(element: Element) => string} A selector with no name of the page's in it, but for tags. */
    const positionOf = remembering((element) => {
      const outer = /** @type {ShadowRoot} */ (element.getRootNode()).host ?? surface.frameOf(element);
      const scope = outer ? `${positionOf(outer)} >>> ` : "";
      if (element === element.ownerDocument.body) return `${scope}body`;
      const step = `${CSS.escape(element.localName)}:nth-child(${siblingsOf(element).indexOf(element) + 1})`;
      return `${element.parentElement ? positionOf(element.parentElement) : `${scope}:host`} > ${step}`;
    });

    /** @type {Survey["neighborsOf"]} */
    function neighborsOf(element) {
      /** @param {"previousElementSibling" | "nextElementSibling"} side */
      function wordsOn(side) {
        for (const at of [element, ...ancestors(element).take(3)]) {
          if (at !== element && at.matches(surface.ROW)) break;
          let left = 4;
          for (let other = at[side]; other && left-- > 0; other = other[side]) {
            const [first] = other.checkVisibility() ? rows.phrasesOf(other) : [];
            if (first) return first;
          }
        }
        return "";
      }
      return [wordsOn("previousElementSibling"), wordsOn("nextElementSibling")];
    }

    /** @param {Element} element The named parts of the page that it is in, and dialogs by their titles. */
    const regionsOf = (element) =>
      ancestors(element)
        .map(
          (at) =>
            surface.nameIn(at) || (at.matches(LABELLED) && at.ariaLabelledByElements?.[0] ? nameOf(at) : ""),
        )
        .filter(Boolean)
        .toArray();

    /** @type {(element: Element, around: Element[]) => number} Those of its own list are the rows' matter. */
    function twinsOf(element, around) {
      const [inner, outer] = [around[0], around.at(-1)];
      const isTwin = (/** @type {Element} */ other) =>
        other !== element &&
        lead(other) === lead(element) &&
        surface.isShown(other) &&
        nameOf(other) === nameOf(element);
      const deep = element.getRootNode() !== document;
      if (!outer)
        return inside(null, kindOf(element), deep).values().filter(isTwin).take(100).toArray().length;
      const [first, words] = [lead(outer), rows.phrasesOf(outer).join()];
      const isTwinRow = (/** @type {Element} */ other) =>
        lead(other) === first &&
        !other.contains(outer) &&
        !outer.contains(other) &&
        surface.isShown(other) &&
        rows.phrasesOf(other).join() === words;
      return [
        inside(inner, kindOf(element), deep).values().filter(isTwin),
        outside(outer.parentNode)(kindOf(outer)).values().filter(isTwinRow),
      ].flatMap((twins) => twins.take(100).toArray()).length;
    }

    /** For each list, the elements of a kind that are not its rows. */
    const outside = remembering((/** @type {Node | null} */ list) =>
      remembering((/** @type {string} */ kind) =>
        selectors.lists.outside(inside(null, kind, list?.getRootNode() !== document))(list),
      ),
    );

    /** @type {(element: Element, levels?: RowLevel[]) => ElementContext} */
    function contextOf(element, levels) {
      const around = rows.around(element, levels);
      const attributes = ATTRIBUTES.filter((name) => element.hasAttribute(name));
      return {
        name: surface.nameIn(element),
        path: pathOf(element),
        place: placeOf(element, around[0]),
        position: positionOf(element),
        regions: regionsOf(element).map((it) => it.toWellFormed()),
        attributes: [
          ...element.classList,
          ...attributes.map((name) => `${name}=${element.getAttribute(name)}`),
        ]
          .slice(0, 16)
          .map((it) => it.slice(0, 100).toWellFormed()),
        address: (element.getAttribute("href") ?? element.getAttribute("src") ?? "")
          .slice(-200)
          .toWellFormed(),
        neighbors: neighborsOf(element),
        twins: twinsOf(element, around),
        rows: around.map((row) => rows.describe(row, element)),
      };
    }

    /** @type {Survey["describe"]} */
    const describe = (element, detail, levels) => ({
      fingerprint: {
        selector: detail === "name" ? "" : selectorOf(element),
        tag: element.localName,
        text: nameOf(element),
        row: null,
        named: detail !== "name" && selectors.isNamed(element),
        twins: 0,
        transient: detail === "context" && Boolean(surface.transientAround(element)),
      },
      context: detail === "context" ? contextOf(element, levels) : null,
      role: surface.roleOf(element),
      control: surface.isControl(element),
    });

    return { ...selectors, rows, pathOf, placeOf, neighborsOf, describe };
  };
})();
