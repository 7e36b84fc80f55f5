// Lets a search pass over the items of a long list that are far from its words.
(() => {
  const automation = globalThis.inkgateAutomation;
  const surface = globalThis.inkgateSurface;

  /** A search reads this many elements whole, and any list with fewer nodes than `LONG_LIST`. */
  const FREELY_VISITED = 5000;
  const LONG_LIST = 64;
  /** So many items on each side of a match are read, since they may explain it. */
  const REACH = 10;
  /** An item with more elements is read, and its own lists are skimmed. */
  const LARGEST_ITEM = 300;
  const ELEMENTS_AT_ONCE = 2000;
  /** Skimming so many elements takes as long as reading one. */
  const SKIMMED_PER_VISIT = 10;
  /** A control's name or value can come from these. */
  const NAMING = /^(aria-.*|title|alt|placeholder|type|class|data-testid|href)$/;
  const TITLE = /^(?:(h[1-6]|heading)|th|columnheader)$/;

  /**
   * @typedef {object} Progress How far one list has been skimmed, in indexes of its nodes.
   * @property {Set<number>} wanted Those that are to be read.
   * @property {number} next
   * @property {number} left How many more items are near the last match.
   * @property {{index: number, titles: string[]}[]} recent The items that a match further on would be near.
   */

  automation.skimmer = (words, scope) => {
    const hasWords = (/** @type {string} */ text) => {
      const lower = surface.legible(text).toLowerCase();
      return words.every((word) => lower.includes(word));
    };

    /** @param {Element} item What its markup says, which is at least what it shows unless it `isOpaque`. */
    function skim(item) {
      const found = { text: "icon", count: 0, titles: /** @type {string[]} */ ([]), isOpaque: false };
      /** @param {Element} element */
      function add(element) {
        const { localName } = element;
        found.isOpaque ||= ++found.count > LARGEST_ITEM || localName === "slot" || !!surface.rootIn(element);
        const title = TITLE.exec(element.getAttribute("role") ?? localName);
        if (title) found.titles.push(title[1] ? "heading" : "header");
        if (element.hasAttributes()) {
          found.isOpaque ||= element.hasAttribute("aria-labelledby");
          for (const name of element.getAttributeNames())
            if (NAMING.test(name)) found.text += ` ${element.getAttribute(name)}`;
        }
        if (localName === "input" || localName === "textarea")
          found.text += ` ${/** @type {HTMLInputElement} */ (element).value}`;
        for (let at = element.firstElementChild; at && !found.isOpaque; at = at.nextElementSibling) add(at);
      }
      add(item);
      if (!found.isOpaque) found.text += ` ${item.textContent}`;
      return found;
    }

    /** @param {Element} item Only what shows may decide, or a cursor would tell of hidden text and secrets. */
    function showsWords(item) {
      const walk = automation.gather([item], automation.look(scope));
      walk.run(() => false);
      return hasWords(walk.blocks.map(automation.wordsIn).join(" "));
    }

    /** @type {(nodes: Node[], list: Progress, walk: Walk) => void} */
    function skimOn(nodes, list, walk) {
      const { wanted, recent } = list;
      /** @type {Map<string, number>} The last heading and the last header, which a later match may be under. */
      const titles = new Map();
      const wantTitles = () => titles.forEach((index) => wanted.add(index));
      let count = 0;
      for (; list.next < nodes.length && count < ELEMENTS_AT_ONCE; list.next++) {
        const item = /** @type {Element} */ (nodes[list.next]);
        const isElement = item.nodeType === Node.ELEMENT_NODE;
        // Words can run across the parts of a line.
        const found = isElement && !automation.isInLine(item) ? skim(item) : null;
        const isBlank = !isElement && (item.nodeType !== Node.TEXT_NODE || !item.nodeValue?.trim());
        if (isBlank && list.left > 0) wanted.add(list.next);
        if (isBlank) continue;
        count += found?.count ?? 1;
        recent.push({ index: list.next, titles: found?.titles ?? [] });
        if (!found || found.isOpaque || (hasWords(found.text) && showsWords(item))) {
          wantTitles();
          for (const { index } of recent.splice(0)) wanted.add(index);
          list.left = REACH;
        } else if (list.left-- > 0) wanted.add(list.next);
        const passed = recent.length > REACH ? recent.shift() : undefined;
        passed?.titles.forEach((kind) => titles.set(kind, passed.index));
      }
      wantTitles();
      if (list.next === nodes.length) for (const { index } of recent.splice(0)) wanted.add(index);
      walk.visited += count / SKIMMED_PER_VISIT;
    }

    /** @type {WeakMap<Node[], Progress>} */
    const lists = new WeakMap();

    return (nodes, index, parent, walk) => {
      // A numbered list would lose its count.
      if (walk.visited < FREELY_VISITED || nodes.length < LONG_LIST || parent.localName === "ol") return 0;
      const list = lists.get(nodes) ?? { wanted: new Set(), next: index, left: REACH, recent: [] };
      lists.set(nodes, list);
      const undecided = () => list.recent[0]?.index ?? list.next;
      while (undecided() <= index) skimOn(nodes, list, walk);
      let end = index;
      while (end < undecided() && !list.wanted.has(end)) end++;
      return end - index;
    };
  };
})();
