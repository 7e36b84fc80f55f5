// Keeps track of which element each part of a fence is. The background decides that, among the few that this finds.
//
// A page can change in the middle of an answer, so until the decision comes a part is taken to be the likeliest
// element. Each time that this proves wrong is counted, and an answer that was gathered meanwhile is dropped.
(() => {
  const automation = globalThis.inkgateAutomation;
  const surface = globalThis.inkgateSurface;
  if (automation.parts) return;

  /**
   * @typedef {{node: Element, element: PageElement, reading?: string}} Seen
   * @typedef {object} Memory
   * @property {Fingerprint | null} fingerprint
   * @property {Seen} [last] The element that it was last decided to be.
   * @property {string} [reading] What its element and those around it said when it was last reported.
   * @property {Map<Element, string | undefined>} [others] What the candidates of that report said.
   * @property {string} [address] Where the page was then.
   * @property {number} reports
   * @typedef {FencePart & Memory} Tracked
   * @typedef {{part: Tracked, number: number, assumed: Element | null, seen: Seen[]}} Report
   */

  const OUT_OF_SIGHT = "out of sight";

  /** @type {Map<string, Tracked>} */
  const tracked = new Map();
  /** @type {{reports: Report[], decision: PromiseWithResolvers<void>}[]} Oldest first. */
  const awaited = [];
  /** @type {WeakMap<Element, number>} */
  const numbers = new WeakMap();
  let lastNumber = 0;

  /** @param {Element} node */
  const numberOf = (node) => numbers.get(node) ?? (numbers.set(node, ++lastNumber), lastNumber);

  /** @type {(node: Element | null | undefined) => node is Element} A frame's document outlives its frame. */
  function isOnPage(node) {
    if (!node?.isConnected) return false;
    return node.ownerDocument === document || isOnPage(surface.frameOf(node));
  }

  /** @type {(part: Tracked) => RowLevel[] | undefined} */
  const levelsOf = (part) => part.fingerprint?.signals?.rows ?? part.last?.element.context?.rows;

  /** @type {(survey: Survey, part: Tracked, node: Element) => string} */
  function read(survey, part, node) {
    if (!surface.isShown(node)) return OUT_OF_SIGHT;
    const rows = survey.rows.around(node, levelsOf(part));
    const words = rows.map((row) => [
      row.id,
      { .../** @type {HTMLElement} */ (row).dataset },
      survey.rows.phrasesOf(row),
    ]);
    return JSON.stringify([surface.nameIn(node), surface.nameOf(node), words]);
  }

  /** @type {(survey: Survey, node: Element, levels?: RowLevel[]) => PageElement} */
  const describe = (survey, node, levels) => ({
    ...survey.describe(node, "context", levels),
    ...surface.measure(node),
  });

  /** @type {(survey: Survey, part: Tracked) => Element[]} */
  function search(survey, { fingerprint, last }) {
    /** @type {Sought[]} */
    const sought = [];
    if (fingerprint?.signals) {
      const rows = fingerprint.signals.rows.map((row) => ({
        ...row,
        phrases: row.phrases.map((it) => it.text),
      }));
      sought.push({ ...fingerprint.signals, fingerprint, rows });
    }
    if (last?.element.context)
      sought.push({ ...last.element.context, fingerprint: last.element.fingerprint });
    return sought.flatMap((it) => surface.search(survey, it)).filter((it) => !automation.isOwn(it));
  }

  /** @type {(survey: Survey, part: Tracked) => Report} */
  function look(survey, part) {
    const held = isOnPage(part.node) ? part.node : null;
    const earlier = [held, part.last?.node].filter(isOnPage).filter(surface.isShown);
    // What a hidden part said may have gone to another element, while its own says something else.
    const others = part.isHidden || !held || earlier.length === 0 ? search(survey, part) : [];
    const seen = Array.from(new Set([...earlier, ...others]), (node) => ({
      node,
      element: describe(survey, node, levelsOf(part)),
      reading: read(survey, part, node),
    }));
    const isNew = (/** @type {Seen} */ it) => part.others?.get(it.node) !== it.reading;
    if (part.isAbsent) part.suspects.push(...seen.filter(isNew).map(({ node }) => node));
    part.others = new Map(seen.map(({ node, reading }) => [node, reading]));
    part.address = location.href;
    const selector = part.last?.element.fingerprint.selector;
    const inItsPlace =
      part.isHidden && part.node && seen.find((it) => it.element.fingerprint.selector === selector);
    part.node = held ?? (inItsPlace ? inItsPlace.node : null);
    part.reading = part.node ? read(survey, part, part.node) : "";
    if (part.isHidden && !part.node && !part.isAbsent) part.mistakes++;
    return { part, number: ++part.reports, assumed: part.node, seen };
  }

  /** @type {(report: Report) => PartSighting} */
  function sighting({ part, seen }) {
    const node = part.last?.node;
    return {
      part: part.id,
      node: node ? numberOf(node) : null,
      isOutOfSight: node === part.node && part.reading === OUT_OF_SIGHT,
      latest: part.last?.element ?? null,
      candidates: seen.map(({ node, element }) => ({
        node: numberOf(node),
        element,
        selected: false,
        fixed: false,
        clip: null,
      })),
    };
  }

  /** @type {Parts["review"]} */
  function review(list, seeksLost) {
    if (list.length === 0) return;
    const survey = surface.survey();
    /** @param {Tracked} part */
    function isDue(part) {
      if (part.reading === undefined) return true;
      // It may come at any moment, and nothing stops reading meanwhile.
      if (part.isAbsent) {
        const isNew = (/** @type {Element} */ it) => part.others?.get(it) !== read(survey, part, it);
        return part.address !== location.href || search(survey, part).some(isNew);
      }
      if (!part.node) return seeksLost && !part.isAwaited;
      // What a hidden part says may show in another element, while its own is folded away.
      if (part.isHidden && part.reading === OUT_OF_SIGHT && seeksLost && !part.isAwaited) return true;
      return !isOnPage(part.node) || read(survey, part, part.node) !== part.reading;
    }
    const reports = /** @type {Tracked[]} */ (list).filter(isDue).map((part) => look(survey, part));
    if (reports.length === 0) return;
    for (const { part } of reports) part.isAwaited = true;
    awaited.push({ reports, decision: Promise.withResolvers() });
    automation.send({ type: "sighted", address: location.href }, automation.toJson(reports.map(sighting)));
  }

  /** @type {Parts["decide"]} */
  function decide({ nodes, absent }) {
    const { reports = [], decision } = awaited.shift() ?? {};
    for (const { part, number, assumed, seen } of reports) {
      const found = seen.find((it) => numberOf(it.node) === nodes[part.id]);
      const node = found?.node ?? (assumed && numberOf(assumed) === nodes[part.id] ? assumed : null);
      if (assumed && node !== assumed) part.mistakes++;
      const isAbsent = part.isHidden && absent.includes(part.id);
      if (part.isAbsent && !isAbsent && !(node && part.suspects.includes(node))) part.mistakes++;
      part.last = found ?? part.last;
      if (number !== part.reports) continue;
      Object.assign(part, { isAwaited: false, isAbsent, suspects: [] });
      if (node === assumed) continue;
      // The page may have changed since the report, so the next review compares with that.
      part.node = node;
      part.reading = found?.reading ?? "";
    }
    decision?.resolve();
    parts.onDecision?.();
  }

  /** @type {(id: string, isHidden: boolean) => Tracked} */
  function track(id, isHidden) {
    const fresh = { id, isHidden, node: null, isAwaited: false, mistakes: 0, fingerprint: null, reports: 0 };
    if (!tracked.has(id)) tracked.set(id, { ...fresh, isAbsent: false, suspects: [] });
    return /** @type {Tracked} */ (tracked.get(id));
  }

  /** @type {Parts} */
  const parts = (automation.parts = {
    review,
    decide,
    isOnPage,
    decided: async () => void (await awaited.at(-1)?.decision.promise),

    of(fence) {
      const list = (/** @type {ScriptPart[]} */ listed, /** @type {boolean} */ isHidden) =>
        listed.map(({ id, fingerprint }) => {
          const part = track(id, isHidden);
          part.fingerprint ??= JSON.parse(fingerprint ?? "null");
          return part;
        });
      return { picked: list(fence.picked ?? [], false), hidden: list(fence.hidden, true) };
    },

    add(node, isHidden) {
      const id = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
      const element = describe(surface.survey(), node);
      Object.assign(track(id, isHidden), { node, last: { node, element } });
      return { id, element };
    },

    keepOnly(kept) {
      // One that was only just picked is in no fence yet.
      for (const part of tracked.values())
        if (part.reports > 0 && !kept.includes(part)) tracked.delete(part.id);
    },

    restart() {
      for (const { decision } of awaited.splice(0)) decision.resolve();
      for (const part of tracked.values())
        Object.assign(part, { reading: undefined, isAwaited: false, isAbsent: false });
    },
  });
})();
