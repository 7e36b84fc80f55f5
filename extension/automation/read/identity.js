// What makes a control the one that it is. A page may use one node for one row after another, or a new node for
// the same row, so the node alone does not tell. Nothing that is read here leaves the page.
(() => {
  const automation = globalThis.inkgateAutomation;
  const surface = globalThis.inkgateSurface;

  const { ELEMENT_NODE, TEXT_NODE } = Node;

  const DIALOG = "dialog, [role=dialog], [role=alertdialog]";
  const NAMES = ["id", "name", "data-testid", "aria-colindex", "data-x", "data-col", "data-col-index"];
  /** Frameworks make up such ids, and another for each new node. */
  const MADE_UP = /^.*([:_«]r|mui-|radix-|el-id-|rc_).*$/m;
  const KEYS = ["data-id", "data-key", "data-row-key", "data-row-id", "row-id"];
  const INDEXES = ["data-index", "aria-rowindex", "aria-posinset", "row-index"];
  const MOST = { rows: 3, phrases: 12, nodes: 120, characters: 80, levels: 5 };
  /** From this many siblings on, buttons that look alike are a list and not a toolbar. */
  const LIST = 8;

  /** @type {(element: Element, names: string[]) => string} */
  const attributes = (element, names) => names.map((name) => element.getAttribute(name) ?? "").join("\n");
  const hasLetters = (/** @type {string} */ phrase) => /\p{L}/u.test(phrase);
  const withoutNumbers = (/** @type {string} */ phrase) => phrase.replace(/\d[\d.,]*/g, "0");
  /** @type {(one: string[], other: string[]) => boolean} */
  const areEqual = (one, other) => one.length === other.length && one.every((it, at) => it === other[at]);

  /** @type {(element: Element, other: Element) => boolean} Also if it has none. */
  function sharesClass(element, other) {
    const [own, others] = [element.getAttribute("class")?.trim(), other.getAttribute("class")];
    if (!own || own === others) return true;
    const kinds = others?.split(/\s+/) ?? [];
    return own.split(/\s+/).some((kind) => kinds.includes(kind));
  }

  automation.identities = (look) => {
    const { scope } = look;
    const { remembering } = surface;
    const declared = `${surface.ROW}, ${DIALOG}`;
    const roots = new Set(scope.roots());
    const parentOf = (/** @type {Element} */ element) =>
      roots.has(element) ? null : surface.parentOf(element);

    const phrasesOf = remembering((/** @type {Element} */ top) => {
      /** @type {string[]} */
      const phrases = [];
      let left = MOST.nodes;
      /** @param {Element} parent */
      function read(parent) {
        let run = "";
        function add() {
          const phrase = run.trim();
          if (phrase) phrases.push(phrase.slice(0, MOST.characters));
          run = "";
        }
        let node = (parent.shadowRoot ?? parent).firstChild;
        const assigned = parent.localName === "slot" ? automation.childrenOf(parent) : null;
        if (assigned) node = /** @type {ChildNode} */ (assigned.shift());
        for (; node && left > 0 && phrases.length < MOST.phrases;) {
          const child = /** @type {Element} */ (node);
          const { nodeType } = node;
          if (nodeType === TEXT_NODE) run += node.nodeValue;
          else if (nodeType === ELEMENT_NODE && !scope.excludes(child)) {
            add();
            left--;
            if (!/^(script|style|svg)$/.test(child.localName) && !automation.holdsValue(child)) read(child);
          }
          node = assigned ? /** @type {ChildNode} */ (assigned.shift()) : node.nextSibling;
        }
        add();
      }
      if (!automation.holdsValue(top)) read(top);
      return phrases;
    });

    /** The nearest sibling of its kind on each side. */
    const neighborsOf = remembering((/** @type {Element} */ element) => {
      if (roots.has(element)) return [];
      const isOutermost = element.parentElement?.localName === "body";
      return /** @type {const} */ (["previousElementSibling", "nextElementSibling"]).flatMap((side) => {
        let other = element[side];
        while (other && scope.excludes(other)) other = other[side];
        if (other?.localName !== element.localName) return [];
        // Each date field of a page may keep its own picker there, closed. Those are no list.
        if (isOutermost && !other.checkVisibility()) return [];
        return sharesClass(element, other) || element.matches(surface.ROW) ? other : [];
      });
    });

    /** @type {(element: Element | null) => {element: Element, isDeclared: boolean}[]} From the inside out. */
    const candidatesAt = remembering((element) => {
      if (!element) return [];
      const outer = candidatesAt(parentOf(element));
      const isDeclared = element.matches(declared);
      const mayBeRow = isDeclared || (!/^t[dh]$/.test(element.localName) && neighborsOf(element).length > 0);
      return mayBeRow ? [{ element, isDeclared }, ...outer] : outer;
    });

    const countIn = remembering((/** @type {ParentNode | null} */ parent) => parent?.childElementCount ?? 0);

    const describeRow = remembering((/** @type {Element} */ row) => {
      const style = row.hasAttribute("style") && /** @type {HTMLElement} */ (row).style;
      return {
        key: attributes(row, KEYS).trim(),
        index: attributes(row, INDEXES).trim() || (style ? style.top + style.transform : ""),
        phrases: phrasesOf(row),
        neighbors: neighborsOf(row).map(phrasesOf),
      };
    });

    /** @type {(row: Element, element: Element, name: string) => boolean} Whether the rows beside it have its like. */
    function repeats(row, element, name) {
      if (row === element)
        return row.localName !== "button" || describeRow(row).index !== "" || countIn(row.parentNode) >= LIST;
      const own = phrasesOf(element)[0];
      return neighborsOf(row).some((other) =>
        own && name.includes(own)
          ? phrasesOf(other).some((phrase) => withoutNumbers(phrase) === withoutNumbers(own))
          : other.firstElementChild?.localName === row.firstElementChild?.localName &&
            other.querySelector(CSS.escape(element.localName)),
      );
    }

    /** @type {(element: Element, name: string) => string} The first other words around it. */
    function contextOf(element, name) {
      let at = parentOf(element);
      for (let left = MOST.levels; at && left > 0; left--, at = parentOf(at)) {
        const phrase = phrasesOf(at).find((it) => !name.includes(it));
        if (phrase) return phrase;
      }
      return "";
    }

    return (element) => {
      const name = look.nameOf(element);
      const rows = [];
      for (const candidate of candidatesAt(element)) {
        if (candidate.isDeclared || repeats(candidate.element, element, name))
          rows.push(describeRow(candidate.element));
        if (rows.length === MOST.rows) break;
      }
      const { localName } = element;
      const type = element.getAttribute("type")?.replace(/^(password|text)$/, "") ?? "";
      return {
        tag: localName,
        kind: `${localName} ${element.getAttribute("role") ?? ""} ${type}`,
        names: attributes(element, NAMES).replace(MADE_UP, "").trim(),
        name,
        href: element.getAttribute("href") ?? "",
        // A code editor's name can say where its caret is.
        isField:
          localName === "input" || (automation.holdsValue(element) && !automation.editorAround(element)),
        address: element.ownerDocument.URL,
        context: contextOf(element, name),
        rows,
        keys: undefined,
      };
    };
  };

  /** @type {(was: RowIdentity, now: RowIdentity, name: string) => boolean} */
  function isSameRow(was, now, name) {
    if (was.key !== now.key) return false;
    if (areEqual(was.phrases, now.phrases)) {
      const isTwin = was.neighbors.some((other) => areEqual(other, was.phrases));
      return !isTwin || was.index === now.index;
    }
    // A key may be only a position, so the words must agree too.
    if (was.index !== now.index && !was.key) return false;
    const others = was.phrases.filter((phrase) => phrase !== name);
    const own = others.length > 0 ? others : was.phrases;
    if (own.length === 0 || (!hasLetters(own[0]) && /\d/.test(own[0]) && !now.phrases.includes(own[0])))
      return false;
    const beside = was.neighbors.flat();
    const patterns = beside.map(withoutNumbers);
    // In "Apples: 2" beside "Pears: 1" the number is a count. In "Row 2" beside "Row 1" it is the name.
    const isCounted = (/** @type {string} */ phrase) =>
      beside.length > 0 && hasLetters(phrase) && !patterns.includes(withoutNumbers(phrase));
    const telling =
      own.find((it) => hasLetters(it) && !beside.includes(it)) ?? own.find((it) => !beside.includes(it));
    if (!telling) return false;
    const isKept = (/** @type {string} */ phrase, /** @type {string[]} */ phrases) =>
      phrases.includes(phrase) ||
      (isCounted(phrase) && phrases.map(withoutNumbers).includes(withoutNumbers(phrase)));
    if (!isKept(telling, now.phrases) || now.neighbors.some((other) => areEqual(other, was.phrases)))
      return false;
    const marks = was.neighbors.flatMap(
      (other) => other.find((phrase) => !was.phrases.includes(phrase)) ?? [],
    );
    const besideNow = now.neighbors.flat().map(withoutNumbers);
    return (
      marks.length === 0 ||
      besideNow.length === 0 ||
      marks.some((it) => besideNow.includes(withoutNumbers(it)))
    );
  }

  automation.isSame = (was, now) => {
    if (was.kind !== now.kind || was.names !== now.names) return false;
    if (was.name !== now.name) {
      const isRelated = was.name.includes(now.name) || now.name.includes(was.name);
      const isNamedOnly = was.rows.length > 0 && was.rows.every(({ phrases }) => phrases.length === 0);
      if ((was.isField && !isRelated && !was.names) || was.href !== now.href || isNamedOnly) return false;
    }
    // A button's words may be a state, but a cell's are what its row is about.
    const name = /^td |gridcell/.test(was.kind) ? "" : was.name;
    if (was.rows.length === now.rows.length)
      return was.rows.every((row, at) => isSameRow(row, now.rows[at], name));
    // A row is known as one by its neighbours, and those may have come or gone.
    const [fewer, more] = was.rows.length < now.rows.length ? [was, now] : [now, was];
    const isKept = (/** @type {RowIdentity} */ row) => more.rows.some((it) => isSameRow(row, it, name));
    return fewer.rows.every(isKept) && was.context === now.context;
  };

  automation.keysOf = (identity) => (identity.keys ??= keysOf(identity));

  /** @param {Identity} identity */
  function keysOf({ kind, names, name, href, address, context, rows }) {
    const own = [kind, names, name, href, address, rows.length > 0 || names ? "" : context];
    const exact = rows.map(({ key, phrases }) => [key, ...phrases].join("\t"));
    const leading = rows.map(({ key, phrases }) => [key, phrases[0], phrases.find(hasLetters)].join("\t"));
    const isInList = rows.length > 0 && rows.every(({ neighbors }) => neighbors.length > 0);
    const keys = [[...own, ...exact].join("\n")];
    if (isInList) keys.push(["", ...own, ...leading].join("\n"));
    // Whether a board's column counts as a row depends on what the columns beside it have.
    if (rows[0]?.key) keys.push(["", "", ...own, exact[0]].join("\n"));
    return keys;
  }
})();
