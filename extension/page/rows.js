// The rows and cards that an element is in, and what they and the others of their lists say.
(() => {
  const surface = globalThis.inkgateSurface;

  const KEYS = ["data-id", "data-key", "data-row-key", "data-row-id", "row-id", "data-testid", "id"];
  /** A cell is known by its column, and a word by its sentence. */
  const NEVER_ROWS = "html, body, td, th, tbody, thead, [role=cell], [role=gridcell], slot, br, input, svg *";
  const MOST_LEVELS = 3;
  /** How many rows on each side stand for the list. */
  const NEAR = 4;
  const MOST_ALIKE = 3;
  /** In a longer list, hidden rows are counted too, since asking each takes too long. */
  const LONG_LIST = 1000;
  /** Every row is read of a list that is no longer, as one page of a table is. */
  const MOST_LABELS = 50;

  surface.rows = ({ kindOf, siblingsOf, isNamed, lists }) => {
    const { remembering, ROW } = surface;

    /** A list inside a card changes while the card stays the same. */
    const phrasesOf = remembering((/** @type {Element} */ element) => {
      const own = surface.phrasesOf(element, ROW);
      return own.length > 0 ? own : surface.phrasesOf(element);
    });

    /** @param {Element} row Quick to read. It may have a field's text, so it only ranks and never leaves. */
    const textOf = (row) => lists.textOf(row) || phrasesOf(row).join(" ");

    /** @param {Element} row Rows that say what they are may differ in class, as stripes do. */
    function kindOfRow(row) {
      if (!row.matches(ROW)) return kindOf(row);
      return row.matches("li, tr, article") ? row.localName : `[role=${row.getAttribute("role")}]`;
    }

    /** @type {(row: Element, most: number) => Element[]} Its nearest visible siblings of its kind. */
    function nearTo(row, most) {
      const kind = kindOfRow(row);
      return /** @type {const} */ (["previousElementSibling", "nextElementSibling"]).flatMap((side) => {
        const found = [];
        let left = 8 * most;
        for (let at = row[side]; at && left-- > 0 && found.length < most; at = at[side]) {
          if (at.matches(kind) && at.checkVisibility()) found.push(at);
        }
        return found;
      });
    }

    /** @type {(row: Element, element: Element) => Element[]} From `element` up to `row`, without that. */
    function stepsTo(row, element) {
      const steps = [];
      for (let at = /** @type {Element | null} */ (element); at && at !== row; at = surface.parentOf(at))
        steps.push(at);
      return steps;
    }

    /** @type {(row: Element, element: Element) => boolean} Whether a row nearby has the like of `element`. */
    function hasCounterpart(row, element) {
      const steps = stepsTo(row, element).filter((step) => step.getRootNode() === row.getRootNode());
      const tags = steps.map((step) => CSS.escape(step.localName)).reverse();
      const build = (/** @type {Element} */ it) => it.firstElementChild?.localName;
      return nearTo(row, 2).some((other) =>
        tags.length > 0 ? other.querySelector([":scope", ...tags].join(" > ")) : build(other) === build(row),
      );
    }

    /** @type {(row: Element, element: Element) => boolean} */
    function isRow(row, element) {
      if (row.matches(ROW)) return true;
      if (row.matches(NEVER_ROWS)) return false;
      return hasCounterpart(row, element) || (kindOf(row).includes(".") && nearTo(row, 1).length > 0);
    }

    /** @type {(row: Element, outer: Element) => boolean} Whether it takes `outer` to tell which row this is. */
    function needs(row, outer) {
      const phrases = phrasesOf(row);
      const label = phrases.map((it) => it.match(/\p{L}[^\d]*/u)?.[0].trim()).find(Boolean);
      if (!label || (phrases.length < 2 && !row.matches(ROW))) return true;
      const isPartOfCard = !row.matches(ROW) && nearTo(row, 3).length < 3 && hasCounterpart(outer, row);
      if (isPartOfCard && (outer.matches(ROW) || nearTo(outer, 2).length >= 2)) return true;
      return nearTo(outer, NEAR).some((other) => other.textContent.includes(label));
    }

    /** @type {(element: Element) => Element[]} */
    const ownRows = remembering((element) => {
      /** @type {Element[]} */
      const rows = [];
      for (let at = /** @type {Element | null} */ (element); at; at = surface.parentOf(at)) {
        if (
          surface.nameIn(at).startsWith("#") &&
          !at.matches(ROW) &&
          at.getRootNode() === document &&
          isNamed(at)
        )
          break;
        if (!isRow(at, element)) continue;
        const inner = rows.at(-1);
        if (!inner || needs(inner, at)) rows.push(at);
      }
      return rows.length > MOST_LEVELS ? [...rows.slice(0, MOST_LEVELS - 1), ...rows.slice(-1)] : rows;
    });

    /** @type {Rows["around"]} A list may have shrunk to one row, and a wrapper may have come or gone. */
    function around(element, levels) {
      if (!levels) return ownRows(element);
      const chain = stepsTo(document.documentElement, element);
      let [shift, least] = [0, 0];
      return levels.slice(0, MOST_LEVELS).flatMap(({ kind, depth }) => {
        const expected = depth + shift;
        const depths = (depth === 0 ? [0] : [0, 1, -1, 2].map((by) => expected + by)).filter(
          (at) => at >= least && chain[at]?.matches(kind),
        );
        const isRestyled = chain[expected]?.localName === kind.split(".")[0];
        const found =
          depths
            .slice(0, 2)
            .find((at) => at >= expected && at <= expected + 1 && isRow(chain[at], element)) ??
          depths[0] ??
          (isRestyled ? expected : undefined);
        if (found === undefined) return [];
        [shift, least] = [found - depth, found + 1];
        return chain[found];
      });
    }

    const textsOf = remembering((/** @type {Element[]} */ pool) => pool.map(textOf));
    /** For each list of rows, those whose text has a word. */
    const rowsWith = remembering((/** @type {Element[]} */ pool) => {
      const texts = textsOf(pool);
      return remembering((/** @type {string} */ word) => {
        const found = [];
        for (let at = 0; at < texts.length; at++) if (texts[at].includes(word)) found.push(at);
        return found;
      });
    });

    /** @type {Rows["mostAlike"]} */
    function mostAlike(pool, phrases, index, isWanted) {
      const words = phrases.flatMap((phrase) => phrase.split(" ")).filter((word) => word.length > 3);
      const scores = new Float64Array(pool.length);
      for (const word of new Set([...phrases, ...words.slice(0, 6)])) {
        const found = rowsWith(pool)(word);
        const worth = (/\p{L}/u.test(word) ? 3 : 1) * Math.log(1 + pool.length / found.length);
        for (const at of found) scores[at] += worth;
      }
      // What only contains the row, or has a longer number, has more text.
      const [texts, length] = [textsOf(pool), phrases.join("").length];
      let most = 0;
      for (let at = 0; at < scores.length; at++) most = Math.max(most, scores[at]);
      /** @type {{row: Element, score: number}[]} */
      const best = [];
      let toBeat = -Infinity;
      /** @param {number} at */
      function consider(at) {
        const ceiling = scores[at] - Math.abs(at - index) / 1e7;
        if (scores[at] < most / 3 || ceiling <= toBeat) return;
        const score = ceiling - Math.log1p(Math.abs(texts[at].length - length)) / 10;
        if (score <= toBeat || !pool[at].checkVisibility() || isWanted?.(pool[at]) === false) return;
        best.push({ row: pool[at], score });
        best.sort((one, other) => other.score - one.score).splice(MOST_ALIKE);
        toBeat = best[MOST_ALIKE - 1]?.score ?? -Infinity;
      }
      // From `index` outwards, since of many equal rows each would otherwise beat the one before.
      const start = Math.max(0, Math.min(index, pool.length));
      for (let at = start - 1; at >= 0; at--) consider(at);
      for (let at = start; at < pool.length; at++) consider(at);
      return best.map(({ row }) => row);
    }

    /** For each set of siblings, the visible ones of a kind, in the order in which they show. */
    const listIn = remembering((/** @type {Element[]} */ siblings) =>
      remembering((/** @type {string} */ kind) => {
        const ofKind = lists.among(siblings)(kind);
        const list = siblings.length > LONG_LIST ? ofKind : ofKind.filter((it) => it.checkVisibility());
        // A virtual list puts its rows in place by their styles.
        if (!list[0] || getComputedStyle(list[0]).position !== "absolute") return list;
        const top = remembering((/** @type {Element} */ it) => it.getBoundingClientRect().top);
        return list.toSorted((one, other) => top(one) - top(other));
      }),
    );

    /** @param {Element} row The selector for an attribute that its siblings have with other values. */
    function keyOf(row) {
      const others = nearTo(row, 1);
      const name = KEYS.find((name) => {
        const value = row.getAttribute(name);
        return value && value.length < 100 && others.every((other) => other.getAttribute(name) !== value);
      });
      const value = name && row.getAttribute(name)?.replace(/[^\w -]/gu, CSS.escape);
      if (value) return `[${name}="${value}"]`.toWellFormed();
      const child = row.firstElementChild;
      const isKnownByChild = child && surface.nameIn(child).startsWith("#") && isNamed(child);
      return isKnownByChild ? `:has(> ${surface.nameIn(child)})` : "";
    }

    /** For each row of a list, the first phrase that no other has. Words go before an amount. */
    const labelsOf = remembering((/** @type {Element[]} */ list) => {
      const rows = list.length > MOST_LABELS ? [] : list.map(phrasesOf);
      const all = rows.flatMap((phrases) => [...new Set(phrases)]);
      const groups = Map.groupBy(all, (phrase) => phrase);
      return rows.map((phrases) => {
        const own = phrases.filter((phrase) => groups.get(phrase)?.length === 1);
        return own.find((phrase) => /\p{L}/u.test(phrase)) ?? own[0] ?? phrases.join(" ");
      });
    });

    const listAround = remembering((/** @type {Element} */ row) => {
      const kind = kindOfRow(row);
      const list = listIn(siblingsOf(row))(kind);
      const [index, phrases] = [Math.max(0, list.indexOf(row)), phrasesOf(row)];
      const near = list.slice(Math.max(0, index - NEAR), index + NEAR + 1);
      const others = new Set([
        ...near,
        ...(near.length < list.length ? mostAlike(list, phrases, index) : []),
      ]);
      others.delete(row);
      const beside = (/** @type {number} */ by) => (list[index + by] ? phrasesOf(list[index + by]) : null);
      return {
        kind,
        key: keyOf(row),
        declared: row.matches(ROW),
        index,
        count: list.length,
        phrases,
        before: beside(-1),
        after: beside(1),
        others: Array.from(others, phrasesOf),
        labels: labelsOf(list),
      };
    });

    /** @type {Rows["describe"]} */
    const describe = (row, element) => ({
      ...listAround(row),
      depth: stepsTo(row, element).length,
      repeated: hasCounterpart(row, element),
    });

    return { around, describe, phrasesOf, mostAlike };
  };
})();
