// Where the page's own controls are, so that the board's bar can keep clear of them.
(() => {
  const surface = globalThis.inkgateSurface;

  /** Between the points that are tried, so that none of an icon's size is missed. */
  const STEP = 14;
  /** After these a page may have opened a drawer, or changed its header. */
  const REARRANGING = "click keyup toggle transitionend animationend load".split(" ");
  /** In a long list each point takes a while, so the page gets a turn in between. */
  const TURN_MS = 2;
  const LEAST_PAUSE_MS = 250;
  /** The pause is at least so many times as long as the last search. */
  const PAUSE_RATIO = 100;

  /** @param {Element} element It may be a control only to the eye, or a frame that cannot be looked into. */
  function isControl(element) {
    if (surface.isControl(element) || element.localName === "iframe") return true;
    const hasHand = (/** @type {Element | null} */ it) => it && getComputedStyle(it).cursor === "pointer";
    return hasHand(element) && !hasHand(surface.parentOf(element));
  }

  /** @param {Element} control What has been scrolled under the bar can be scrolled out again. */
  const isPassing = (control) => scrollY > 0 && !surface.surroundings(control).fixed;

  surface.watchControls = (host, onChange, signal) => {
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let due;
    let spent = 0;

    function changed() {
      due ??= setTimeout(
        () => {
          [due, spent] = [undefined, 0];
          onChange();
        },
        Math.max(LEAST_PAUSE_MS, PAUSE_RATIO * spent),
      );
    }

    const options = { capture: true, passive: true, signal };
    for (const type of REARRANGING) document.addEventListener(type, changed, options);
    document.addEventListener("scrollend", () => scrollY > 0 || changed(), options);
    const additions = new MutationObserver(changed);
    additions.observe(document, {
      childList: true,
      subtree: true,
      attributeFilter: ["hidden", "open", "aria-hidden", "aria-modal"],
    });
    signal.addEventListener("abort", () => {
      additions.disconnect();
      clearTimeout(due);
    });

    return async ({ x: left, y: top, width, height }) => {
      let start = performance.now();
      /** @type {(element: Element | null) => Element | null} */
      const controlAround = surface.remembering((element) =>
        !element || isControl(element) ? element : controlAround(surface.parentOf(element)),
      );
      /** @type {Set<Element>} */
      const controls = new Set();
      for (let y = top + 1; y < top + height; y += STEP) {
        for (let x = left + 1; x < left + width; x += STEP) {
          const control = controlAround(surface.elementAt(x, y, host) ?? null);
          if (control) controls.add(control);
          if (performance.now() - start < TURN_MS) continue;
          spent += performance.now() - start;
          await new Promise((resolve) => setTimeout(resolve));
          start = performance.now();
        }
      }
      const boxes = [...controls].filter((it) => !isPassing(it)).map(surface.rectOf);
      spent += performance.now() - start;
      return boxes.map((box) => surface.boxOf(box, { x: 0, y: 0 }));
    };
  };
})();
