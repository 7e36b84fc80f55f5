// Tells the board where the page is scrolled to and where its marks' elements are, whenever that may have
// changed. While the page rests, nothing runs.
//
// Each frame only measures the elements that the board has chosen. Reading them, and searching for those that
// have changed or gone, is done in turns, which take a small share of the time of a page that keeps changing.
(() => {
  const surface = globalThis.inkgateSurface;

  /** A transition shows no movement in its first frames. */
  const QUIET_FRAMES = 3;
  const CHANGES = { childList: true, characterData: true, attributes: true, subtree: true };
  /** What can show, hide or move an element without a change to the DOM. */
  const STIRRINGS = `load toggle focusin transitionrun transitionend animationstart animationend
    fullscreenchange`.split(/\s+/);
  /** How long a turn is in a frame in which the page has changed, and in one in which it has not. */
  const TURN_MS = { busy: 1, quiet: 10 };
  /** How long an element may go unread while only other parts of the page change. */
  const REREAD_MS = 1000;
  /** While the page keeps changing, an element far from the window is measured once in so many frames. */
  const FAR_FRAMES = 8;
  /** A fingerprint from a file may have lists of any length. */
  const MOST_SOUGHT = 12;
  /** Of more changes at once, the rest count as changes to other parts. */
  const MOST_RECORDS = 500;

  /**
   * @typedef {object} Tracked
   * @property {Element} node
   * @property {boolean} fixed
   * @property {Element[]} clips
   * @property {Description} description
   * @property {Element[]} rows
   * @property {string} reading What it and its surroundings said when it was described.
   * @property {Placing} [told]
   * @property {boolean} [isRead] Whether it has just been read again, and is to be measured in full.
   *
   * @typedef {object} Watched
   * @property {number} key
   * @property {Fingerprint} fingerprint
   * @property {Fingerprint | null} latest
   * @property {Tracked[]} candidates Only the chosen one, once the board has answered.
   * @property {Tracked} [chosen] The last that was.
   * @property {boolean} isAsking Whether the board has yet to choose among the candidates.
   * @property {boolean} isLost Whether it chose none.
   * @property {boolean} [isWaiting] What the board was last told of it while it was lost.
   * @property {Element} [transient] The dialog or menu that it was last seen in.
   * @property {boolean} isStale Whether the page has changed since it was read.
   * @property {boolean} isUrgent Whether its own row has.
   * @property {number} readAt
   */

  /** @type {(one: Area | null, other: Area | null) => boolean} */
  const isSame = (one, other) =>
    one?.x === other?.x &&
    one?.y === other?.y &&
    one?.width === other?.width &&
    one?.height === other?.height;

  /** @param {MutationRecord} change */
  const leavesLists = (change) =>
    change.type === "childList"
      ? [...change.addedNodes, ...change.removedNodes].every((node) => node.nodeType !== Node.ELEMENT_NODE)
      : change.type === "characterData" || change.attributeName === "style";

  /** @type {(survey: Survey, node: Element, rows: Element[]) => string} It reads no whole list. */
  const read = (survey, node, rows) =>
    JSON.stringify([
      surface.nameOf(node),
      survey.neighborsOf(node),
      survey.pathOf(node),
      rows.map((row) => [
        row.id,
        { .../** @type {HTMLElement} */ (row).dataset },
        [row.previousElementSibling, row, row.nextElementSibling].map(
          (it) => it && survey.rows.phrasesOf(it),
        ),
      ]),
    ]);

  /** @param {Watched} entry What to search for: the element as it was marked, and as it was last seen. */
  function soughtBy({ fingerprint, latest, chosen }) {
    /** @type {Sought[]} */
    const sought = [fingerprint, chosen ? null : latest].flatMap((fingerprint) => {
      if (!fingerprint?.signals) return [];
      const { signals } = fingerprint;
      const rows = signals.rows.map((row) => ({
        ...row,
        phrases: row.phrases.slice(0, MOST_SOUGHT).map(({ text }) => text),
      }));
      return { ...signals, fingerprint, rows, path: signals.path.slice(0, MOST_SOUGHT) };
    });
    const last = chosen?.description;
    if (last?.context) sought.push({ ...last.context, fingerprint: last.fingerprint });
    return sought;
  }

  /** @param {Watched} entry Whether a lost element is only hidden, or has gone with its dialog or menu. */
  function isWaiting({ fingerprint, chosen, transient }) {
    if (chosen?.node.isConnected) return !surface.isShown(chosen.node);
    if (chosen) return transient !== undefined && !surface.isShown(transient);
    try {
      const isHidden = (/** @type {Element} */ it) => !surface.isShown(it);
      return fingerprint.transient || surface.selectors().all(fingerprint.selector).some(isHidden);
    } catch {
      // The selector came in a file, and is not valid.
      return false;
    }
  }

  surface.track = (layers, send, signal, onChange) => {
    /** @type {Map<number, Watched>} */
    let watched = new Map();
    /** @type {Map<Element, Watched[]> | undefined} By the outermost row of each element, or else by itself. */
    let scopes;
    /** @type {{survey: Survey, plain: ReturnType<typeof surface.plainSearch>} | undefined} Until a change. */
    let view;
    /** @type {Lists | undefined} They outlast changes to words and inline styles. */
    let lists;
    let areListsSpoiled = false;
    /** @type {WeakMap<Element, number>} */
    const numbers = new WeakMap();
    /** @type {WeakSet<Node>} */
    const observed = new WeakSet();
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let closing;
    let lastNumber = 0;
    let frame = 0;
    let framesLeft = 0;
    let hasChanged = true;
    let isOnlyScrolled = true;
    /** In milliseconds: what turns on a busy page have overrun, which the next frames make up for. */
    let debt = 0;
    let extents = layers.fitSheet();
    let toldViewport = "";

    const mutations = new MutationObserver((records) => {
      const changes = records.filter(({ target }) => !layers.host.contains(target));
      if (changes.length === 0) return;
      stir();
      if (changes.length > MOST_RECORDS || !changes.every(leavesLists))
        [lists, areListsSpoiled] = [undefined, true];
      scopes ??= Map.groupBy(
        watched.values().filter(({ chosen }) => chosen),
        ({ chosen }) => /** @type {Element} */ (chosen?.rows.at(-1) ?? chosen?.node),
      );
      const seen = new Set();
      for (const { target } of changes.slice(0, MOST_RECORDS)) {
        let at =
          target.nodeType === Node.ELEMENT_NODE ? /** @type {Element} */ (target) : target.parentElement;
        for (; at && !seen.has(at); at = surface.parentOf(at)) {
          seen.add(at);
          lists?.forgetText(at);
          scopes.get(at)?.forEach((entry) => (entry.isUrgent = true));
        }
      }
    });
    const sizes = new ResizeObserver(stir);

    function wake() {
      if (framesLeft === 0) requestAnimationFrame(look);
      framesLeft = QUIET_FRAMES;
    }

    function stir() {
      onChange();
      hasChanged = true;
      view = undefined;
      wake();
    }

    /** @param {Event} event */
    function scrolled({ target }) {
      isOnlyScrolled &&= target === document;
      wake();
    }

    /** A style for `:hover` can move an element, or show one that was lost. */
    function hovered() {
      if (watched.values().some(({ isLost }) => isLost)) stir();
      else wake();
    }

    /** @param {Document | ShadowRoot} root Neither scrolling nor changes are heard outside a root. */
    function observe(root) {
      if (observed.has(root)) return;
      observed.add(root);
      mutations.observe(root, CHANGES);
      const options = { capture: true, passive: true, signal };
      root.addEventListener("scroll", scrolled, options);
      root.addEventListener("pointerover", hovered, options);
      for (const type of STIRRINGS) root.addEventListener(type, stir, options);
    }

    /**
     * It is kept for a moment, so that a new mark's search can use what was read to place it.
     * @param {Lists} [known]
     */
    function openView(known) {
      const survey = surface.survey(observe, known);
      clearTimeout(closing);
      closing = setTimeout(() => (view = undefined), REREAD_MS);
      return (view = { survey, plain: surface.plainSearch(survey) });
    }

    /** @param {Element} node */
    const numberOf = (node) => numbers.get(node) ?? (numbers.set(node, ++lastNumber), lastNumber);

    surface.markedElements = () => {
      const known = watched
        .values()
        .flatMap(({ candidates, chosen }) => [...candidates, chosen ?? []].flat());
      return new Map(known.map(({ node }) => [numberOf(node), node]));
    };

    /** Measures in one frame, in which many elements share a panel. */
    function ruler() {
      const scroll = { x: scrollX, y: scrollY };
      const boxOf = surface.remembering((/** @type {Element} */ it) =>
        surface.boxOf(surface.rectOf(it), scroll),
      );
      return (/** @type {Tracked} */ { node, fixed, clips, told, isRead }) => {
        const { box, grip } = surface.measure(node, scroll, isRead ? undefined : told);
        const clip = clips.length > 0 ? clips.map(boxOf).reduce(surface.overlap) : null;
        return { node: numberOf(node), fixed, clip, box, grip };
      };
    }

    /** @type {(entry: Watched, survey: Survey) => boolean} Whether its element is as the board knows it. */
    function isAsItWas({ isLost, chosen }, survey) {
      if (!chosen || isLost) return false;
      const { node, rows, reading, description } = chosen;
      if (!surface.isShown(node) || read(survey, node, rows) !== reading) return false;
      Object.assign(chosen, surface.surroundings(node), { isRead: true });
      return node.matches(description.fingerprint.selector.split(" >>> ").at(-1) ?? "");
    }

    /** @type {(entry: Watched, measure: ReturnType<typeof ruler>) => Candidate[] | undefined} */
    function review(entry, measure) {
      const { survey, plain } = view ?? openView((lists ??= surface.lists()));
      if (isAsItWas(entry, survey)) return;
      const { fingerprint, chosen } = entry;
      const sought = soughtBy(entry);
      // Without signals it takes the words of every row, so that is only for an element that is lost.
      const isPlain = !fingerprint.signals && entry.isLost;
      const nodes = new Set([
        ...(chosen && surface.isShown(chosen.node) ? [chosen.node] : []),
        ...sought.flatMap((it) => surface.search(survey, it)),
        ...(isPlain ? plain.search(fingerprint) : []),
      ]);
      const levels = sought[0]?.rows;
      entry.candidates = Array.from(nodes, (node) => {
        const [description, rows] = [
          survey.describe(node, "context", levels),
          survey.rows.around(node, levels),
        ];
        if (isPlain) Object.assign(description.fingerprint, plain.rowAndTwins(node));
        return { node, description, rows, reading: read(survey, node, rows), ...surface.surroundings(node) };
      });
      return entry.candidates.map((tracked) => {
        const { node, fixed, clip, box, grip } = (tracked.told = measure(tracked));
        const selected = isPlain && survey.matching(fingerprint.selector).includes(tracked.node);
        return { node, selected, fixed, clip, element: { ...tracked.description, box, grip } };
      });
    }

    /** @type {(isBusy: boolean, measure: ReturnType<typeof ruler>) => [key: number, Candidate[]][]} */
    function takeTurn(isBusy, measure) {
      const start = performance.now();
      debt = Math.max(0, debt - TURN_MS[isBusy ? "busy" : "quiet"]);
      if (isBusy && debt > 0) return [];
      const isDue = (/** @type {Watched} */ it) =>
        !it.isAsking &&
        (it.isUrgent || (it.isStale && (!isBusy || it.isLost || start - it.readAt > REREAD_MS)));
      const [top, height] = [scrollY, innerHeight];
      /** @param {Watched} entry The longest unread go first, and sooner if they have changed or can be seen. */
      function turnOf({ readAt, isUrgent, chosen }) {
        const isSeen = Math.abs((chosen?.told?.box.y ?? Infinity) - top) < height;
        return readAt - (isUrgent ? 10 * REREAD_MS * (isSeen ? 2 : 1) : 0);
      }
      const due = [...watched.values().filter(isDue)].sort((one, other) => turnOf(one) - turnOf(other));
      /** @type {[key: number, Candidate[]][]} */
      const matches = [];
      let [now, longest] = [start, 0];
      for (const entry of due) {
        let candidates;
        try {
          candidates = review(entry, measure);
        } catch {
          // The selector came in a file, and is not valid.
          candidates = entry.candidates = [];
        }
        if (candidates) {
          matches.push([entry.key, candidates]);
          entry.isAsking = true;
        }
        const before = now;
        now = performance.now();
        Object.assign(entry, { isStale: false, isUrgent: false, readAt: now });
        // The first search reads whole lists, and the next ones use that while it is fresh.
        longest = Math.max(longest, candidates ? now - before : 0);
        if (!areListsSpoiled && now - start > TURN_MS.quiet) break;
        if (now - start > Math.max(isBusy ? TURN_MS.busy : TURN_MS.quiet, isBusy ? 3 * longest : 0)) break;
      }
      if (isBusy) debt = now - start;
      return matches;
    }

    /** @type {(onlyFixed: boolean, measure: ReturnType<typeof ruler>) => [key: number, Placing][]} */
    function findMoves(onlyFixed, measure) {
      /** @type {[key: number, Placing][]} */
      const moves = [];
      const [top, height] = [scrollY, innerHeight];
      frame++;
      for (const entry of watched.values()) {
        for (const tracked of entry.candidates) {
          if (onlyFixed && !tracked.fixed && !tracked.isRead) continue;
          const away = Math.abs((tracked.told?.box.y ?? top) - top) - (tracked.told?.box.height ?? 0);
          const canWait = hasChanged && away > 2 * height && !tracked.fixed && tracked.clips.length === 0;
          if (canWait && (entry.key + frame) % FAR_FRAMES !== 0) continue;
          const [then, now] = [tracked.told, measure(tracked)];
          if (now.box.width === 0 && !surface.isShown(tracked.node)) {
            // Its marks stay where they are until the search for it.
            if (!entry.isUrgent) view = undefined;
            entry.isUrgent = true;
            continue;
          }
          tracked.told = now;
          tracked.isRead = false;
          const isStill =
            then?.fixed === now.fixed &&
            isSame(then.box, now.box) &&
            isSame(then.grip, now.grip) &&
            isSame(then.clip, now.clip);
          if (!isStill) moves.push([entry.key, now]);
        }
      }
      return moves;
    }

    function look() {
      if (signal.aborted) return;
      // The document's scroll moves nothing in the document, so most of the work waits for its end.
      const isScrolling = JSON.stringify({ x: scrollX, y: scrollY, ...extents }) !== toldViewport;
      const onlyFixed = isScrolling && isOnlyScrolled && !hasChanged;
      if (hasChanged) {
        extents = layers.fitSheet();
        for (const entry of watched.values()) entry.isStale = true;
      }
      const measure = ruler();
      const moves = findMoves(onlyFixed, measure);
      const matches = takeTurn(hasChanged || isScrolling, measure);
      hasChanged = areListsSpoiled = false;
      isOnlyScrolled = true;
      const viewport = { x: scrollX, y: scrollY, ...extents };
      const told = toldViewport;
      toldViewport = JSON.stringify(viewport);
      if (matches.length > 0 || moves.length > 0 || toldViewport !== told) {
        send({ type: "moved", viewport, moves, matches });
        framesLeft = QUIET_FRAMES;
      }
      if (
        watched.values().some((it) => !it.isAsking && (it.isStale || it.isUrgent || it.candidates[0]?.isRead))
      )
        framesLeft = QUIET_FRAMES;
      if (--framesLeft > 0) requestAnimationFrame(look);
    }

    observe(document);
    sizes.observe(document.body ?? document.documentElement);
    addEventListener("resize", stir, { capture: true, signal });
    document.fonts.addEventListener("loadingdone", stir, { signal });
    signal.addEventListener("abort", () => [mutations, sizes].forEach((observer) => observer.disconnect()));
    stir();

    return {
      survey: () => openView().survey,
      watch(watches) {
        const fresh = { isAsking: false, isLost: true, isStale: true, isUrgent: true, readAt: 0 };
        const entry = (/** @type {Watch} */ watch) =>
          watched.get(watch.key) ?? { ...watch, candidates: [], ...fresh };
        watched = new Map(watches.map((watch) => [watch.key, entry(watch)]));
        scopes = undefined;
        wake();
      },
      follow(choices) {
        /** @type {[key: number, isWaiting: boolean][]} */
        const waiting = [];
        for (const [key, node] of choices) {
          const entry = watched.get(key);
          if (!entry) continue;
          const earlier = entry.chosen;
          // The rules for a fingerprint without signals have yet to be tried.
          if (node === null && !entry.isLost && !entry.fingerprint.signals) entry.isUrgent = true;
          Object.assign(entry, { isAsking: false, isLost: node === null });
          entry.candidates = entry.candidates.filter((it) => numberOf(it.node) === node);
          entry.chosen = entry.candidates[0] ?? earlier;
          if (entry.chosen && entry.chosen.node !== earlier?.node) {
            if (earlier) sizes.unobserve(earlier.node);
            sizes.observe(entry.chosen.node);
            entry.transient = surface.transientAround(entry.chosen.node);
          }
          if (entry.isLost && isWaiting(entry) !== Boolean(entry.isWaiting))
            waiting.push([key, (entry.isWaiting = !entry.isWaiting)]);
        }
        if (waiting.length > 0) send({ type: "missing", waiting });
        scopes = undefined;
        wake();
      },
    };
  };
})();
