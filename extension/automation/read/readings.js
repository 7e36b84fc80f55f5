// Answers `page_read`. A reading keeps the blocks that it has gathered, and gathers ahead in short slices, so its
// later parts show the page as it was when its first was read.
(() => {
  const automation = globalThis.inkgateAutomation;
  const surface = globalThis.inkgateSurface;

  /** The page's own scripts get a turn after this many milliseconds. */
  const SLICE_MS = 25;
  /** How far a reading gathers beyond what was asked for, in characters and in elements. */
  const AHEAD = { size: 1_000_000, visited: 60_000 };
  /** An answer leaves with what it has after this many elements. */
  const MOST_VISITED = 100_000;
  const MOST_READINGS = 8;
  const KEPT_MS = 15 * 60_000;
  const LONGEST = { selection: 2000, title: 200, url: 2000 };

  /** @type {Map<string, Reading>} By grant and number. */
  const readings = (automation.readings ??= new Map());

  /** Timers are slowed in a tab that is not in front, and messages are not. */
  const pause = () =>
    new Promise((resume) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resume(port1.close());
      port2.postMessage(0);
    });

  /** @type {(walk: Walk, isEnough: () => boolean) => boolean} Whether there is more to do. */
  function runSlice(walk, isEnough) {
    const end = performance.now() + SLICE_MS;
    let [steps, timed] = [0, 0];
    function isLate() {
      const work = ++steps + walk.visited;
      return work > timed + 64 && ((timed = work), performance.now() > end);
    }
    walk.run(() => isEnough() || isLate());
    return !walk.isDone && !walk.isBroken && !isEnough();
  }

  /** @param {Reading} reading */
  async function gatherAhead(reading) {
    const { walk, scope } = reading;
    const turn = ++reading.turn;
    const isEnough = () =>
      walk.size > reading.size + AHEAD.size || walk.visited > reading.visited + AHEAD.visited;
    // The answer leaves first.
    await pause();
    while (reading.turn === turn && !walk.isDone && isWhole(scope)) {
      walk.resume(automation.look(scope));
      if (!runSlice(walk, isEnough)) return;
      await pause();
    }
  }

  /** @param {Scope} scope Whether every part of its fence is known for certain. */
  const isWhole = (scope) => scope.isSettled() && scope.roots().length > 0;

  /** @param {Scope} scope It differs once the fence has changed, or a part was found to be another element. */
  const stampOf = ({ mayAct, hasPickedParts, parts }) => [
    mayAct,
    hasPickedParts,
    ...parts.flatMap((part) => [part, part.mistakes]),
  ];

  /** @type {(look: Look, onlyContent: boolean) => Element[]} */
  function rootsOf(look, onlyContent) {
    const { scope } = look;
    const shown = (/** @type {string} */ selector) =>
      automation.elementsMatching(selector, scope, false).slice(0, 20).filter(look.isShown);
    const dialogs = shown(automation.MODAL).reverse();
    const [main] = onlyContent ? shown("main, [role=main]") : [];
    // What is open in front of the page comes first.
    return [...new Set([...dialogs, ...(main && !scope.hasPickedParts ? [main] : scope.roots())])];
  }

  /** @param {Look} look The text that the person has selected. */
  function selectionOf(look) {
    const focused = document.activeElement;
    const inner = focused?.localName === "iframe" ? /** @type {Document} */ (surface.rootIn(focused)) : null;
    const selection = (inner ?? document).getSelection();
    if (!selection?.rangeCount || selection.isCollapsed) return "";
    const range = selection.getRangeAt(0);
    const { startContainer, startOffset, endContainer, endOffset } = range;
    const walker = document.createTreeWalker(range.commonAncestorContainer, NodeFilter.SHOW_TEXT);
    walker.currentNode = startContainer.childNodes[startOffset] ?? startContainer;
    let [text, left, owner] = ["", MOST_VISITED, /** @type {Sight | null} */ (null)];
    for (let at = /** @type {Node | null} */ (walker.currentNode); at && left-- > 0; at = walker.nextNode()) {
      if (range.comparePoint(at, 0) > 0 || text.length > LONGEST.selection) break;
      const node = /** @type {Text} */ (at);
      if (node.nodeType !== Node.TEXT_NODE || !range.intersectsNode(node)) continue;
      const parent = node.assignedSlot ?? node.parentElement;
      const sight = parent && look.reach(parent);
      if (!sight || look.isWithheld(sight.element)) continue;
      let block = sight;
      while (block.display === "inline" && block.parent) block = block.parent;
      const from = node === startContainer ? startOffset : 0;
      const to = Math.min(node === endContainer ? endOffset : node.length, from + 2 * LONGEST.selection);
      const words = look.textOf(node, sight, from, to);
      if (words.trim()) text += (block === owner ? "" : " ") + words;
      else if (words) text += " ";
      if (words.trim()) owner = block;
    }
    return automation.tidy(text, LONGEST.selection);
  }

  /** @type {(reading: Reading, indexes: number[], look: Look | null) => Block[]} Without a look, they get no refs. */
  function deliver({ walk }, indexes, look) {
    const refs = look && automation.refs(look);
    return indexes.map((index) =>
      automation.toBlock(walk.blocks[index], ({ element, identity }) => refs?.give(element, identity)),
    );
  }

  /** @type {(reading: Reading, batch: Batch, signal: AbortSignal, look?: Look) => Promise<"changed" | {found: FoundBlocks}>} */
  async function take(reading, { from, size, sought }, signal, look) {
    const { walk, scope } = reading;
    // It may have passed over what another search would find.
    if (reading.sought && reading.sought !== sought.join(" ")) return "changed";
    reading.turn++;
    const mostVisited = walk.visited + MOST_VISITED;
    let [to, taken] = [from, 0];
    function isEnough() {
      while (taken < size && to < walk.settled) taken += walk.blocks[to++].size;
      return taken >= size || walk.visited > mostVisited;
    }
    for (;;) {
      if (!look) walk.resume((look = automation.look(scope)));
      if (!runSlice(walk, isEnough)) break;
      await pause();
      signal.throwIfAborted();
      if (!isWhole(scope)) return "changed";
      look = undefined;
    }
    isEnough();
    if (from > walk.blocks.length || (walk.isBroken && to === from)) return "changed";
    const indexes = Array.from({ length: to - from }, (_, index) => from + index);
    const blocks = deliver(reading, indexes, sought.length > 0 ? null : look);
    reading.size = Math.max(reading.size, Math.min(walk.size, reading.size + taken));
    reading.visited = Math.max(reading.visited, (walk.visited * reading.size) / (walk.size || 1));
    gatherAhead(reading);
    return { found: { reading: reading.number, blocks, isLast: walk.isDone && to === walk.blocks.length } };
  }

  /** @param {Reading} reading */
  function drop(reading) {
    clearTimeout(reading.timer);
    readings.delete(`${reading.scope.grant} ${reading.number}`);
  }

  /** @param {Reading} reading It is kept for a while after its last use, or until newer ones push it out. */
  function keep(reading) {
    drop(reading);
    readings.set(`${reading.scope.grant} ${reading.number}`, reading);
    reading.timer = window.setTimeout(() => drop(reading), KEPT_MS);
    for (const old of [...readings.values()].slice(0, -MOST_READINGS)) {
      old.turn++;
      drop(old);
    }
  }

  /** @type {(scope: Scope, number: number) => Reading | undefined} */
  function readingOf(scope, number) {
    const reading = readings.get(`${scope.grant} ${number}`);
    const stamp = stampOf(scope);
    const isCurrent =
      reading?.stamp.length === stamp.length && stamp.every((it, at) => it === reading.stamp[at]);
    if (!isCurrent) return;
    keep(reading);
    return Object.assign(reading, { scope });
  }

  automation.handlers.read = async ({ target, onlyContent, batch }, scope, signal) => {
    const look = automation.look(scope);
    const { elements, refusal } =
      target === null ? { elements: rootsOf(look, onlyContent) } : automation.locate(target, look);
    if (refusal) return { badTarget: refusal };
    if (target !== null && elements.length === 0) return "notFound";
    const { isFenced } = scope;
    /** @type {PageFacts} */
    const page = {
      url: scope.hasPickedParts ? "" : location.href.slice(0, LONGEST.url),
      title: scope.hasPickedParts ? "" : automation.tidy(document.title, LONGEST.title),
      selection: selectionOf(look),
      errors: isFenced ? [] : automation.takeErrors(scope),
    };
    const matched = new Set(elements);
    const isOutermost = (/** @type {Element} */ element) =>
      !surface.chainOf(element).some((it) => it !== element && matched.has(it));
    const roots = target === null ? elements : elements.filter(isOutermost);
    // Under a fence, what is passed over would depend on what lies outside.
    const sought = isFenced ? "" : batch.sought.join(" ");
    const skip = sought ? automation.skimmer(batch.sought, scope) : undefined;
    const walk = automation.gather(roots, look, { onlyContent, identifies: true, skip });
    const reading = { number: 0, walk, scope, sought, stamp: stampOf(scope), turn: 0, size: 0, visited: 0 };
    const answer = await take(reading, batch, signal, look);
    if (answer === "changed") return answer;
    // Refs' numbers go on across documents, so a cursor with one of them fits no other page's reading.
    reading.number = scope.takeRef();
    keep(reading);
    return { found: { ...answer.found, reading: reading.number, page } };
  };

  automation.handlers.readOn = ({ reading: number, batch }, scope, signal) => {
    const reading = readingOf(scope, number);
    return reading ? take(reading, batch, signal) : "changed";
  };

  automation.handlers.readAgain = ({ reading: number, indexes }, scope) => {
    const reading = readingOf(scope, number);
    if (!reading) return "changed";
    const blocks = deliver(reading, indexes, automation.look(scope));
    return { found: { reading: number, blocks, isLast: true } };
  };
})();
