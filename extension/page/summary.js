// Tells the board which page is under it: the address, and the text by which two pages with like addresses
// differ.
(() => {
  const surface = globalThis.inkgateSurface;

  const MOST_ELEMENTS = 1500;
  const MOST_TEXTS = 200;
  /** What is the same on every page of a site, or changes as a page is used. */
  const SKIPPED = `nav, [role=navigation], [role=menu], [role=menubar], [role=tooltip], [role=alert],
    [role=status], [role=timer], button, [role=button], [role=tab], summary, select, textarea, svg`;
  const HEADING = "h1, h2, [role=heading]:is([aria-level='1'], [aria-level='2'])";
  /** For so long after the address has changed, the page is expected to follow it. */
  const SETTLING_MS = 3000;
  /** The pause after a look, as a multiple of the time that it took. */
  const PAUSE = { settling: 5, settled: 200 };

  /** @type {(host: Element, observe: (root: ShadowRoot) => void) => PageText[]} */
  function readTexts(host, observe) {
    /** @type {PageText[]} */
    const texts = [];
    let left = MOST_ELEMENTS;
    /** @type {(parent: ParentNode, path: string) => void} */
    function read(parent, path) {
      /** @type {Map<string, number>} */
      const counts = new Map();
      for (let child = parent.firstElementChild; child; child = child.nextElementSibling) {
        if (left-- <= 0 || texts.length >= MOST_TEXTS) return;
        // A list can be sorted, filtered and paged on one page.
        if (child.matches(surface.ROW) && child.nextElementSibling?.matches(surface.ROW)) return;
        const count = counts.get(child.localName) ?? 0;
        counts.set(child.localName, count + 1);
        if (child === host || child.matches(SKIPPED)) continue;
        if (!child.checkVisibility() && getComputedStyle(child).display !== "contents") continue;
        const [slot, isHeading] = [
          `${path}/${child.localName}${count}`.toWellFormed(),
          child.matches(HEADING),
        ];
        if (isHeading || surface.hasOwnWords(child)) {
          const words = surface.wordsOf(child);
          const { x, y, width, height } = surface.boxOf(child.getBoundingClientRect());
          if (words) texts.push({ slot, words, isHeading, at: [x + width / 2, y + height / 2] });
          continue;
        }
        if (child.shadowRoot) {
          observe(child.shadowRoot);
          read(child.shadowRoot, `${slot}#`);
        }
        read(child, slot);
      }
    }
    if (document.body) read(document.body, "");
    return texts;
  }

  /** Whether the fragment leads to a part of the page, by that part's id or as a link to an open section. */
  function hasAnchor() {
    const fragment = location.hash.slice(1);
    if (!fragment || fragment === "top") return true;
    const wordsOf = (/** @type {string} */ name) => name.replace(/(%20|[^\p{L}\d])+/gu, " ").trimEnd();
    const ending = wordsOf(` ${fragment}`);
    const open = document.querySelectorAll("[aria-expanded=true], details[open]");
    if (ending && open.values().some((it) => wordsOf(` ${it.closest("[id]")?.id}`).endsWith(ending)))
      return true;
    const target = document.getElementById(fragment) ?? document.querySelector(":target");
    // A row or a control with that id more likely chooses what the rest of the page shows.
    return (
      target !== null && !fragment.includes("/") && !target.matches("tr, [role=row], button, [role=tab]")
    );
  }

  surface.summarise = (host, send, signal) => {
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let timer;
    let [told, movedAt, lookedAt, duration] = ["", performance.now(), 0, 0];
    const mutations = new MutationObserver((records) => {
      if (timer !== undefined || records.every(({ target }) => host.contains(target))) return;
      const now = performance.now();
      const pause = duration * PAUSE[now - movedAt < SETTLING_MS ? "settling" : "settled"];
      timer = setTimeout(look, Math.min(lookedAt + Math.max(pause, 30) - now, SETTLING_MS));
    });
    /** @param {Node} root */
    const observe = (root) =>
      mutations.observe(root, {
        childList: true,
        characterData: true,
        subtree: true,
        attributeFilter: ["hidden", "class", "open", "aria-expanded"],
      });

    /** @param {boolean} [isForMark] A new mark needs to know where the texts are now, too. */
    function look(isForMark) {
      timer = void clearTimeout(timer);
      if (signal.aborted) return;
      const start = performance.now();
      const page = {
        origin: `${location.protocol}//${location.host}`,
        route: location.pathname + location.search + location.hash,
        hasAnchor: hasAnchor(),
        title: document.title.slice(0, 200).toWellFormed(),
        texts: readTexts(host, observe),
      };
      const telling = JSON.stringify(page, (key, value) => (key === "at" ? undefined : value));
      if (isForMark || telling !== told) send({ type: "page", ...page });
      [told, lookedAt] = [telling, performance.now()];
      duration = lookedAt - start;
    }

    function moved() {
      movedAt = performance.now();
      clearTimeout(timer);
      timer = setTimeout(look);
    }

    observe(document);
    navigation.addEventListener("currententrychange", moved, { signal });
    signal.addEventListener("abort", () => mutations.disconnect());
    look();
    return () => look(true);
  };
})();
