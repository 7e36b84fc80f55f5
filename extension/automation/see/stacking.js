// Whether one element certainly hides another. A hit test cannot tell, since it passes over what is inert.
(() => {
  const automation = globalThis.inkgateAutomation;
  const surface = globalThis.inkgateSurface;

  /** With any of these an element is painted as one layer. */
  const LAYERING = `transform translate rotate scale perspective filter backdrop-filter clip-path mask-image
    offset-path view-transition-name contain will-change isolation mix-blend-mode content-visibility
    transform-style opacity`.split(/\s+/);
  /** With any of these, what is behind its box may show. */
  const THINNING = "rotate scale filter clip-path clip mask-image mix-blend-mode opacity".split(" ");
  const UNSET = /^(|none|auto|normal|visible|flat)$/;
  /** Between the layers of `z-index: -1` and `z-index: 0`. */
  const IN_FLOW = -0.5;

  /** @type {(style: CSSStyleDeclaration, names: string[]) => boolean} */
  const hasAny = (style, names) =>
    names.some((name) =>
      name === "opacity" ? style.opacity !== "1" : !UNSET.test(style.getPropertyValue(name)),
    );

  automation.stacking = () => {
    const { remembering } = surface;

    /** From the root down to it. */
    const chainOf = remembering((/** @type {Element} */ element) => surface.chainOf(element).reverse());

    /** Its `z-index` if it is a layer, null if it is only positioned. */
    const layerOf = remembering((/** @type {Element} */ element) => {
      const style = getComputedStyle(element);
      if (style.display === "contents") return undefined;
      const parent = surface.parentOf(element);
      const isPlaced = style.position !== "static";
      const isItem = parent && /flex|grid/.test(getComputedStyle(parent).display);
      if (style.zIndex !== "auto" && (isPlaced || isItem)) return Number(style.zIndex);
      if (/fixed|sticky/.test(style.position) || hasAny(style, LAYERING)) return 0;
      return isPlaced ? null : undefined;
    });

    /** @param {Element[]} chain Below the ancestor that it shares with another. */
    function levelOf(chain) {
      const branch = chain.slice(0, chain.findIndex((it) => it.localName === "iframe") + 1 || undefined);
      if (branch.some((it) => it.matches(":modal, :popover-open"))) return Infinity;
      const layers = branch.map(layerOf);
      return layers.find((it) => typeof it === "number") ?? (layers.includes(null) ? 0 : IN_FLOW);
    }

    /** @type {Stacking["isInFront"]} */
    function isInFront(element, other) {
      const chains = [chainOf(element), chainOf(other)];
      const split = chains[0].findIndex((it, depth) => it !== chains[1][depth]);
      if (split < 0) return false;
      const [own, others] = chains.map((chain) => chain.slice(split));
      const [level, otherLevel] = [levelOf(own), levelOf(others)];
      if (level !== otherLevel) return level > otherLevel;
      return (
        level !== IN_FLOW &&
        level !== Infinity &&
        getComputedStyle(own[0]).order === getComputedStyle(others[0]).order &&
        others[0].compareDocumentPosition(own[0]) === Node.DOCUMENT_POSITION_FOLLOWING
      );
    }

    const isThinned = remembering((/** @type {Element} */ element) => {
      const style = getComputedStyle(element);
      return hasAny(style, THINNING) || !/^(none|matrix\(1, 0, 0, 1,)/.test(style.transform);
    });

    /** @type {Stacking["opaqueParts"]} */
    function opaqueParts(element) {
      const style = getComputedStyle(element);
      const isFilled =
        /^(?!rgba)\w+\([^/]*$/.test(style.backgroundColor) && style.backgroundClip === "border-box";
      if (!isFilled || style.display === "inline" || chainOf(element).some(isThinned)) return [];
      const { x, y, width, height } = surface.rectOf(element);
      const radii = style.borderRadius.match(/[\d.]+%?/g) ?? [];
      const inPixels = (/** @type {string} */ it) =>
        parseFloat(it) * (it.endsWith("%") ? Math.max(width, height) / 100 : 1);
      const radius = Math.max(0, ...radii.map(inPixels));
      return [
        { x: x + radius, y, width: width - 2 * radius, height },
        { x, y: y + radius, width, height: height - 2 * radius },
      ];
    }

    return { isInFront, opaqueParts };
  };
})();
