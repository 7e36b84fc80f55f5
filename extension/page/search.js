// Gathers the few elements that may be the one that a mark was tied to. The board decides among them.
(() => {
  const surface = globalThis.inkgateSurface;

  /** More than this are narrowed down before each is read. */
  const MOST_READ = 300;
  const POSITION = /:nth-child\(\d+\)/g;

  /** @type {(survey: Survey, sought: Sought, pool: Element[], row?: Element) => Element[]} */
  function likeliest(survey, { fingerprint, path, place }, pool, row) {
    if (pool.length > MOST_READ) {
      const start = fingerprint.text.split(" ")[0];
      const isPlausible = (/** @type {Element} */ it) =>
        (it.parentElement && survey.kindOf(it.parentElement) === path[0]) ||
        (start && it.childElementCount < 4 && it.textContent.trimStart().startsWith(start));
      pool = pool.values().filter(isPlausible).take(MOST_READ).toArray();
    }
    const words = new Set(fingerprint.text.split(" "));
    /** @param {Element} element */
    function score(element) {
      const name = surface.nameOf(element);
      const shared = words.intersection(new Set(name.split(" "))).size / words.size;
      const steps = survey.pathOf(element);
      return (
        (name === fingerprint.text ? 2 : shared) +
        (survey.placeOf(element, row) === place ? 2 : 0) +
        path.filter((step) => steps.includes(step)).length / (path.length || 1)
      );
    }
    return pool
      .filter(surface.isShown)
      .map((element) => ({ element, score: score(element) }))
      .sort((one, other) => other.score - one.score)
      .slice(0, row ? 2 : 4)
      .map(({ element }) => element);
  }

  surface.search = (survey, sought) => {
    const { fingerprint, name, rows } = sought;
    const deep = fingerprint.selector.includes(" >>> ");
    const tag = CSS.escape(fingerprint.tag);

    /** @type {(scope: Element | null, level: number) => Element[]} From the outermost row inwards. */
    function within(scope, level) {
      if (level < 0) {
        if (scope && rows[0].depth === 0) return [scope];
        return likeliest(survey, sought, survey.inside(scope, tag, deep), scope ?? undefined);
      }
      const { kind, depth, key, phrases, index } = rows[level];
      const ofKind = survey.inside(scope, kind, deep);
      const pool = ofKind.length > 0 ? ofKind : survey.inside(scope, kind.split(".")[0], deep);
      const keyed = key ? survey.inside(scope, key, deep).slice(0, 1) : [];
      // Nested wrappers all have one text, and the outermost has the others inside it.
      const isOutermost = (/** @type {Element} */ row) =>
        depth === 0 ||
        row.parentNode === scope ||
        survey.siblingsOf(row).length > 1 ||
        !row.parentElement?.matches(kind);
      const alike = survey.rows.mostAlike(pool, phrases, index, isOutermost).slice(0, scope ? 2 : 3);
      // A row that says all the same leaves no chance to those that do not.
      const same = alike.filter((row) => String(survey.rows.phrasesOf(row)) === String(phrases));
      return [...new Set([...keyed, ...(same.length > 0 ? same : alike)])].flatMap((row) =>
        within(row, level - 1),
      );
    }

    const named = name ? survey.inside(null, name, deep).slice(0, 2) : [];
    const alike = within(null, Math.min(rows.length, 3) - 1);
    const [only] = alike;
    const isSettled = only && rows.length > 0 && survey.selectorOf(only) === fingerprint.selector;
    const selected = isSettled ? [] : survey.matching(fingerprint.selector).slice(0, 2);
    return [...named, ...selected, ...alike].filter(surface.isShown);
  };

  surface.plainSearch = (survey) => {
    const { remembering } = surface;

    /** @type {(element: Element | null) => string | null} */
    const wordsOfRow = remembering((element) => {
      if (!element) return null;
      return surface.isRepeated(element) ? surface.wordsOf(element) : wordsOfRow(surface.parentOf(element));
    });
    const rowOf = (/** @type {Element} */ element) => (survey.isNamed(element) ? null : wordsOfRow(element));
    const keyOf = (/** @type {Element} */ it) =>
      JSON.stringify([it.localName, surface.nameOf(it), rowOf(it)]);
    const kin = remembering((/** @type {string} */ selector) =>
      Map.groupBy(survey.matching(selector), keyOf),
    );
    /** @type {(selector: string, key: string) => Element[]} */
    const lookalikes = (selector, key) => kin(selector.replace(POSITION, "")).get(key) ?? [];

    return {
      search: ({ selector, tag, text, row }) =>
        [survey.matching(selector), lookalikes(selector, JSON.stringify([tag, text, row]))].flatMap((it) =>
          it.slice(0, 3),
        ),
      rowAndTwins: (element) => ({
        row: rowOf(element),
        twins: lookalikes(survey.selectorOf(element), keyOf(element)).filter((it) => it !== element).length,
      }),
    };
  };
})();
