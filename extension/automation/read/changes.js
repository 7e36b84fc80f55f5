// What a step changed, and whether some words show. On a long page, both look only where they have reason to.
(() => {
  const automation = globalThis.inkgateAutomation;
  const surface = globalThis.inkgateSurface;
  const { isInLine } = automation;

  /** After this many elements, a walk passes over what cannot matter. */
  const FREELY_VISITED = 800;
  const MOST_VISITED = 12_000;
  const MOST_BLOCKS = 40;
  const MOST_RECORDS = 20_000;
  /** Among siblings that are far from the window, only one in so many is measured. */
  const STRIDE = 64;
  /** A reading that was made ahead is used for so long. */
  const AHEAD_MS = 50;
  const OPTIONS = {
    subtree: true,
    childList: true,
    characterData: true,
    attributes: true,
    attributeOldValue: true,
  };
  const WAS_HIDDEN = /none|hidden|hide|collapse|invisible/;

  /** @param {Node | undefined} node @returns {node is Element} */
  const isElement = (node) => node?.nodeType === Node.ELEMENT_NODE;

  /** @param {Element} element Whether it is more than a window's height above (-1) or below (1) the window. */
  function sideOf(element) {
    const { top, bottom, height } = element.getBoundingClientRect();
    return height === 0 ? 0 : bottom < -innerHeight ? -1 : top > 2 * innerHeight ? 1 : 0;
  }

  /** @type {(roots: Element[], look: Look, options: GatherOptions, most?: number) => Walk} */
  function walkOver(roots, look, options, most = MOST_VISITED) {
    const walk = automation.gather(roots, look, options);
    walk.run(() => walk.visited > most);
    return walk;
  }

  /** @param {Gathered} block */
  const controlsIn = ({ spans }) =>
    spans.flatMap((span) => (span && typeof span === "object" && "control" in span ? span : []));

  /** @param {GatheredSpan} span */
  const keyOfSpan = (span) =>
    typeof span === "string"
      ? span
      : `\x01${JSON.stringify(span && "control" in span ? span.control : span)}`;

  /** @param {Gathered} block What it says. */
  const keyOf = (block) =>
    `${block.kind}${block.region}${block.spans.map(keyOfSpan).join("\0")}`.replaceAll(" ", "");

  /** @type {(before: Gathered[], after: Gathered[]) => Map<Gathered, Gathered>} For each new block, an old one that says the same. */
  function pair(before, after) {
    const key = surface.remembering(keyOf);
    const pairs = new Map();
    const byOwner = Map.groupBy(before, ({ owner }) => owner);
    for (const block of after) {
      const olds = byOwner.get(block.owner) ?? [];
      const at = olds.findIndex((old) => key(old) === key(block));
      if (at >= 0) pairs.set(block, olds.splice(at, 1)[0]);
    }
    const byKey = Map.groupBy([...byOwner.values()].flat().reverse(), key);
    for (const block of after) {
      const old = pairs.has(block) ? undefined : byKey.get(key(block))?.pop();
      if (old) pairs.set(block, old);
    }
    return pairs;
  }

  /** @type {(before: Gathered[], after: Gathered[], pairs: Map<Gathered, Gathered>) => Gathered[]} */
  function reordered(before, after, pairs) {
    const kept = new Set(pairs.values());
    const was = before.filter((block) => kept.has(block));
    const now = after.filter((block) => pairs.has(block));
    const differs = (/** @type {Gathered} */ block, /** @type {number} */ at) =>
      pairs.get(block) !== was[at] && keyOf(block) !== keyOf(was[at]);
    const [first, last] = [now.find(differs), now.findLast(differs)];
    if (!first || !last) return [];
    const [from, to] = [after.indexOf(first), after.indexOf(last) + 1];
    if (first.kind !== "row") return after.slice(from, to).filter((block) => pairs.has(block));
    // A table that was sorted is told in its order, with the rows that came into it.
    const isNewRow = (/** @type {Gathered} */ block) => block?.kind === "row" && !pairs.has(block);
    let [start, end] = [from, to];
    while (isNewRow(after[start - 1])) start--;
    while (isNewRow(after[end])) end++;
    return after.slice(start, end).filter((block) => pairs.has(block) || isNewRow(block));
  }

  /** @param {Gathered[]} blocks Without the edges of a field's long value, if none of that is among them. */
  function withoutEmptyValues(blocks) {
    const isEmptyAt = (/** @type {number} */ at) =>
      blocks[at]?.region === "value" && blocks[at].kind === "open" && blocks[at + 1]?.kind === "close";
    return blocks.filter((_, at) => !isEmptyAt(at) && !isEmptyAt(at - 1));
  }

  automation.watchChanges = (scope) => {
    /** @type {Set<Node>[]} The elements that the first walk entered, and those of which it passed over a child. */
    const [entered, partlyRead] = [new Set(), new Set()];
    /** @type {Set<Node>[]} What has changed and all that is around it, and what is to be read whole. */
    const [touched, fresh] = [new Set(), new Set()];
    /** @type {Element[]} */
    const removed = [];
    let records = 0;
    const life = new AbortController();

    /** @param {Node} node */
    function touch(node) {
      const host = /** @type {ShadowRoot} */ (node).host;
      let at = isElement(node) ? node : (host ?? node.parentElement);
      for (; at && !touched.has(at); at = /** @type {Element} */ (surface.parentOf(at))) touched.add(at);
    }

    /** @param {MutationRecord[]} list */
    function notice(list) {
      for (const { type, target, addedNodes, removedNodes, attributeName, oldValue } of list) {
        if (records > MOST_RECORDS) return;
        const nodes = [...addedNodes, ...removedNodes].filter(
          (node) => !isElement(node) || !scope.excludes(node),
        );
        if ((type === "childList" && nodes.length === 0) || !scope.contains(target)) continue;
        records++;
        touch(target);
        for (const node of addedNodes) fresh.add(node);
        removed.push(...[...removedNodes].slice(0, MOST_BLOCKS).filter(isElement));
        const shows =
          attributeName === "class" || attributeName === "style"
            ? WAS_HIDDEN.test(oldValue ?? "")
            : /^(hidden|open)$/.test(attributeName ?? "");
        if (shows) fresh.add(target);
      }
    }
    const observer = new MutationObserver(notice);
    const observed = new WeakSet();

    /** @param {Document | ShadowRoot} root */
    function observe(root) {
      if (observed.has(root)) return;
      observed.add(root);
      observer.observe(root, OPTIONS);
      /** @param {Event} event */
      function listener({ target }) {
        if (!scope.contains(/** @type {Node} */ (target))) return;
        records++;
        touch(/** @type {Node} */ (target));
      }
      for (const type of ["input", "change", "toggle"])
        root.addEventListener(type, listener, { capture: true, passive: true, signal: life.signal });
    }

    /** @param {Element} element */
    function observeIn(element) {
      const inner = surface.rootIn(element);
      if (inner) observe(inner);
    }

    const look = automation.look(scope);
    const roots = scope.roots();
    for (const root of new Set([document, ...roots.map((it) => it.getRootNode())]))
      observe(/** @type {Document} */ (root));
    const first = walkOver(roots, look, {
      onEnter(element) {
        entered.add(element);
        observeIn(element);
      },
      skip(nodes, index, parent, { visited }) {
        const node = nodes[index];
        const side = visited > FREELY_VISITED && isElement(node) ? sideOf(node) : 0;
        if (!side || isInLine(/** @type {Element} */ (node))) return 0;
        partlyRead.add(parent);
        const ahead = nodes.slice(index + STRIDE, index + STRIDE + 3).find(isElement);
        return ahead && sideOf(ahead) === side ? nodes.indexOf(ahead, index) - index : 1;
      },
    });
    const before = first.blocks;
    const { last } = automation.refs(look);
    const oldRefs = new Map(before.flatMap(controlsIn).map((span) => [span, last(span.element)]));

    function stop() {
      observer.disconnect();
      life.abort();
    }

    /** What the first walk read, and what has changed elsewhere. */
    function readAgain() {
      notice(observer.takeRecords());
      const look = automation.look(scope);
      /** @type {Set<Node>} Elements that only the changes lead into. */
      const passed = new Set();
      const walk = walkOver(
        scope.roots(),
        look,
        {
          onEnter: observeIn,
          skip(nodes, index, parent) {
            const node = nodes[index];
            const isUnread =
              (passed.has(parent) || partlyRead.has(parent) || !first.isDone) && !entered.has(node);
            if (!isUnread || !isElement(node) || fresh.has(node) || fresh.has(parent)) return 0;
            if (touched.has(node)) return passed.add(node) && 0;
            return passed.has(parent) && nodes.length < STRIDE && isInLine(node) ? 0 : 1;
          },
        },
        2 * MOST_VISITED,
      );
      return {
        look,
        blocks: walk.blocks,
        passed,
        isPartial: !first.isDone || !walk.isDone || records > MOST_RECORDS,
      };
    }

    /** @type {{reading: ReturnType<typeof readAgain>, state: unknown[], time: number} | undefined} */
    let ahead;

    /** @param {Gathered[]} blocks The count of changes, and what a script can change without one. */
    function stateOf(blocks) {
      notice(observer.takeRecords());
      const fields = blocks
        .flatMap(controlsIn)
        .map(({ element }) => /** @type {HTMLInputElement} */ (element));
      return [
        records,
        document.activeElement,
        location.href,
        ...fields.flatMap((it) => [it.value, it.checked]),
      ];
    }

    function readAhead() {
      // Which element a part is can change while the page rests.
      if (scope.isFenced) return;
      const reading = readAgain();
      ahead = { reading, state: stateOf(reading.blocks), time: performance.now() };
    }

    function currentReading() {
      if (!ahead || performance.now() - ahead.time > AHEAD_MS || records > MOST_RECORDS) return readAgain();
      const { reading, state } = ahead;
      return stateOf(reading.blocks).every((it, at) => it === state[at]) ? reading : readAgain();
    }

    /** @returns {RawChanges} */
    function finish() {
      const { look, blocks: after, passed, isPartial } = currentReading();
      stop();
      const refs = automation.refs(look);
      const pairs = pair(before, after);
      // The same words with a ref that has ended are news too.
      const hasNewRef = (/** @type {Gathered} */ block) => {
        const olds = controlsIn(/** @type {Gathered} */ (pairs.get(block)));
        return controlsIn(block).some(({ element }, at) => {
          const ref = oldRefs.get(olds[at]);
          return ref && element !== olds[at].element && refs.current(element) !== ref;
        });
      };
      const kept = new Set(pairs.values());
      const lost = before.filter((block) => !kept.has(block) && block.kind !== "close");
      const owners = new Set(lost.map(({ owner }) => owner));
      const lostRefs = new Map(
        lost.flatMap((block) => controlsIn(block).map((span) => [oldRefs.get(span), block])),
      );
      const [appeared, changed, replaced] = /** @type {Gathered[][]} */ ([[], [], []]);
      for (const block of after) {
        if (pairs.has(block)) {
          if (changed.length <= MOST_BLOCKS && hasNewRef(block)) changed.push(block);
          continue;
        }
        const mayAsk = appeared.length + changed.length < 2 * MOST_BLOCKS;
        const known = mayAsk ? controlsIn(block).flatMap(({ element }) => refs.current(element) ?? []) : [];
        const olds = known.flatMap((ref) => lostRefs.get(ref) ?? []);
        replaced.push(...olds);
        (owners.has(block.owner) || olds.length > 0 || passed.has(block.owner) ? changed : appeared).push(
          block,
        );
      }
      const rewritten = Map.groupBy(changed, ({ owner }) => owner);
      const went = lost.filter((block) => !replaced.includes(block) && !rewritten.get(block.owner)?.pop());
      const unreadRefs = removed
        .filter((element) => !entered.has(element) && !element.isConnected)
        .slice(0, MOST_BLOCKS)
        .flatMap((element) =>
          [element, ...element.querySelectorAll("*")].flatMap((it) => refs.last(it) ?? []),
        )
        .slice(0, MOST_BLOCKS)
        .filter((ref) => !refs.find(ref));
      /** @type {(blocks: Gathered[], refOf?: (span: GatheredControl) => string | undefined) => SomeBlocks} */
      const some = (blocks, refOf = ({ element }) => refs.give(element)) => ({
        first: blocks.slice(0, MOST_BLOCKS).map((block) => automation.toBlock(block, refOf)),
        count: blocks.length,
      });
      const moved = new Set(reordered(before, after, pairs));
      const inPlace = (/** @type {Gathered[]} */ blocks) =>
        withoutEmptyValues(blocks.filter((it) => !moved.has(it)));
      return {
        appeared: some(inPlace(appeared)),
        changed: some(inPlace(changed)),
        moved: some([...moved]),
        went: some(went, () => undefined),
        wentRefs: unreadRefs,
        isPartial,
      };
    }

    return { hasChanged: () => (notice(observer.takeRecords()), records > 0), readAhead, finish, stop };
  };

  /** @param {string} text */
  const squeezed = (text) => text.replace(/\s+/g, "").toLowerCase();

  automation.hasText = (text, scope) => {
    const longest = text
      .split(/[^\p{L}\p{N}]+/u)
      .reduce((one, other) => (other.length > one.length ? other : one));
    const pattern = new RegExp(longest, "iu");
    const { blocks } = walkOver(scope.roots(), automation.look(scope), {
      skip(nodes, index, _, { visited }) {
        const node = nodes[index];
        if (visited < FREELY_VISITED || !isElement(node) || surface.rootIn(node) || node.localName === "slot")
          return 0;
        return Number(!pattern.test(node.textContent) && (nodes.length > STRIDE || !isInLine(node)));
      },
    });
    return squeezed(blocks.map(automation.wordsIn).join("")).includes(squeezed(text));
  };
})();
