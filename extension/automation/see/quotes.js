// Finds the words that a client quotes, in the text that its grant shows.
(() => {
  const automation = globalThis.inkgateAutomation;
  const surface = globalThis.inkgateSurface;

  /** A letter or a digit of a script that has spaces between its words. */
  const IN_WORD = /[[\p{L}\p{N}\p{M}]--[\u0e00-\u109f\u1780-\u17ff\u2e80-\u9fff]]/v;
  /** Signs that look alike, of which a keyboard has the first. */
  const ALIKE = ["'‘’", '"“”„', "-‐‑–—"];
  /** Of a text that is partly cut off, this many words are measured. */
  const MOST_WORDS = 1000;

  /** @type {(look: Look) => TextReader} No match can reach across what the fence hides. */
  const readerOf = (look) => ({
    longest: Infinity,
    childrenOf: automation.childrenOf,
    isBarrier: look.scope.excludes,
    shows: (element) => look.sightOf(element) !== null && !automation.holdsValue(element),
    spansOf(node, parent) {
      const sight = look.sightOf(parent);
      const seen = sight ? look.textOf(node, sight) : "";
      if (!sight || !seen) return [];
      if (seen === surface.legible(node.data)) return [[0, node.length]];
      const words = node.data.matchAll(/\s*\S{1,40}\s*/gu).take(MOST_WORDS);
      /** @type {([number, number] | null)[]} */
      const spans = Array.from(words, ({ 0: word, index }) => {
        const isSeen = look.textOf(node, sight, index, index + word.length) === surface.legible(word);
        return isSeen ? [index, index + word.length] : null;
      });
      return [...spans, null];
    },
  });

  /** @param {string} words A pattern for them as they may look: in any case, and with other signs and spacing. */
  function loosely(words) {
    const letters = Array.from(words);
    const patterns = letters.map((letter, index) => {
      const [before, after] = [letters[index - 1] ?? "", letters[index + 1] ?? ""];
      if (letter === " ") return IN_WORD.test(before) && IN_WORD.test(after) ? " " : " ?";
      const alike = Array.from(ALIKE.find((signs) => signs.includes(letter)) ?? letter);
      const isTight = !after || after === " " || (IN_WORD.test(letter) && IN_WORD.test(after));
      return `[${alike.map((it) => `\\u{${it.codePointAt(0)?.toString(16)}}`).join("")}]${isTight ? "" : " ?"}`;
    });
    return new RegExp(patterns.join(""), "giu");
  }

  /** @type {(text: string, words: string, isExact: boolean) => Generator<[number, number]>} */
  function* occurrences(text, words, isExact) {
    if (!isExact) {
      for (const { 0: found, index } of text.matchAll(loosely(words))) yield [index, index + found.length];
      return;
    }
    for (let at = text.indexOf(words); at >= 0; at = text.indexOf(words, at + 1))
      yield [at, at + words.length];
  }

  /** @type {(text: string, spellings: string[]) => [number, number][]} The first two of the best kind of match. */
  function search(text, spellings) {
    const isBreak = (/** @type {number} */ at) =>
      !IN_WORD.test(text[at - 1] ?? "") || !IN_WORD.test(text[at] ?? "");
    for (const isWhole of [true, false]) {
      for (const isExact of [true, false]) {
        for (const words of spellings.map((it) => surface.legible(it).trim()).filter(Boolean)) {
          const all = occurrences(text, words, isExact).filter((span) => !isWhole || span.every(isBreak));
          const found = all.take(2).toArray();
          if (found.length > 0) return found;
        }
      }
    }
    return [];
  }

  automation.quotes = (look) => {
    const { scope } = look;
    const textOf = surface.remembering((/** @type {Element} */ block) => surface.readText([block]));
    const within = surface.remembering((/** @type {string} */ target) => {
      const matches = target ? automation.locate(target, look).elements : scope.roots();
      const matched = new Set(matches);
      const isOutermost = (/** @type {Element} */ it) =>
        !surface.chainOf(it).some((at) => at !== it && matched.has(at));
      const isText = (/** @type {Element} */ it) =>
        look.reach(it) && !surface.chainOf(it).some(automation.holdsValue);
      const roots = matches.filter((it) => isOutermost(it) && isText(it));
      return { first: target ? matches.slice(0, 1) : [], reading: surface.readText(roots, readerOf(look)) };
    });

    return (target, spellings) => {
      const { first, reading } = within(target);
      const found = search(reading.text, spellings).flatMap(([start, end]) => {
        const parts = surface.partsOf(reading, start, end);
        const block = surface.blockAround([parts[0].node, parts[parts.length - 1].node], scope.contains);
        if (!block) return [];
        const excerpt = {
          ...surface.excerptOf(block, textOf(block), parts),
          quote: reading.text.slice(start, end),
        };
        return { block, excerpt };
      });
      return found.length > 0 ? found : first.map((block) => ({ block }));
    };
  };
})();
