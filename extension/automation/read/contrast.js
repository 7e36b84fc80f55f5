// Whether text stands out from what is behind it.
(() => {
  const automation = globalThis.inkgateAutomation;
  const surface = globalThis.inkgateSurface;

  /** Text is lost in its background unless one channel differs by this much, of 255. */
  const LEAST_DIFFERENCE = 20;
  const MEDIA = "img, video, canvas, svg, picture";
  /** How far to look for a picture or a shape that lies behind text. */
  const NEAR = { levels: 6, siblings: 12 };

  /** @type {Map<string, number[]>} */
  const parsed = new Map();

  /** @param {string} color A computed colour. @returns {number[]} Red, green and blue of 255, and alpha of 1. */
  function channelsOf(color) {
    let channels = parsed.get(color);
    if (channels) return channels;
    if (color.startsWith("rgb")) {
      channels = [...(color.match(/[\d.]+/g) ?? []).map(Number), 1].slice(0, 4);
    } else {
      const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
      if (!canvas) return [0, 0, 0, 1];
      canvas.fillStyle = color;
      canvas.fillRect(0, 0, 1, 1);
      const { data } = canvas.getImageData(0, 0, 1, 1);
      channels = [data[0], data[1], data[2], data[3] / 255];
    }
    if (parsed.size > 1000) parsed.clear();
    parsed.set(color, channels);
    return channels;
  }

  /** @param {Sight} root The computed style does not tell what a `meta` element has set. */
  function canvasOf({ element, style }) {
    const meta = element.ownerDocument.querySelector("meta[name=color-scheme i]")?.getAttribute("content");
    const colorScheme = style.colorScheme === "normal" ? (meta ?? "") : style.colorScheme;
    const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
    const isDark = colorScheme.includes("dark") && (prefersDark || !colorScheme.includes("light"));
    return isDark ? [18, 18, 18] : [255, 255, 255];
  }

  /** @param {Sight} sight @returns {number[] | null} The colour behind its content, or null for a picture. */
  function backdropOf(sight) {
    if (sight.backdrop !== undefined) return sight.backdrop;
    const { style, parent } = sight;
    const { backgroundImage } = style;
    if (backgroundImage !== "none") {
      const stops = new Set(backgroundImage.match(/rgba?\(.*?\)|url\(/g));
      const [only] = stops;
      const isFlat = stops.size === 1 && only.startsWith("rgb(") && style.backgroundSize === "auto";
      return (sight.backdrop = isFlat ? channelsOf(only) : null);
    }
    const own = channelsOf(style.backgroundColor);
    if (own[3] === 1) return (sight.backdrop = own);
    const under = parent ? backdropOf(parent) : canvasOf(sight);
    if (!under || own[3] === 0) return (sight.backdrop = under);
    return (sight.backdrop = [0, 1, 2].map((at) => own[at] * own[3] + under[at] * (1 - own[3])));
  }

  /** @type {(ink: number[], opacity: number, backdrop: number[] | null) => boolean} */
  function differs(ink, opacity, backdrop) {
    const { abs, max } = Math;
    const most = backdrop
      ? max(abs(ink[0] - backdrop[0]), abs(ink[1] - backdrop[1]), abs(ink[2] - backdrop[2]))
      : 255;
    return most * ink[3] * opacity >= LEAST_DIFFERENCE;
  }

  /** @type {(sight: Sight, ink: number[], scope: Scope) => boolean} Whether it is on something that is not around it. */
  function liesOnOther(sight, ink, scope) {
    const box = sight.element.getBoundingClientRect();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    /** @param {CSSStyleDeclaration} style */
    function paints({ backgroundImage, backgroundColor, opacity }) {
      const color = channelsOf(backgroundColor);
      return backgroundImage !== "none" || differs(ink, color[3] * Number(opacity), color);
    }
    /** @type {(other: Element, levels?: number) => boolean} */
    function isBehind(other, levels = 2) {
      const { left, top, right, bottom } = other.getBoundingClientRect();
      if (x < left || x > right || y < top || y > bottom || !scope.contains(other)) return false;
      if (!other.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false;
      if (other.matches(`${MEDIA}, svg *`) || paints(getComputedStyle(other))) return true;
      return levels > 0 && automation.elementsIn(other, NEAR.siblings).some((it) => isBehind(it, levels - 1));
    }
    let at = /** @type {Element | null} */ (sight.element);
    for (let level = 0; at && level < NEAR.levels; level++, at = surface.parentOf(at)) {
      for (const pseudo of ["::before", "::after"]) {
        const style = getComputedStyle(at, pseudo);
        if (style.content !== "none" && style.position === "absolute" && paints(style)) return true;
      }
      if (channelsOf(getComputedStyle(at).backgroundColor)[3] === 1) return false;
      for (const side of /** @type {const} */ (["previousElementSibling", "nextElementSibling"])) {
        let other = at[side];
        for (let left = NEAR.siblings; other && left > 0; left--, other = other[side]) {
          if (isBehind(other)) return true;
        }
      }
    }
    return false;
  }

  automation.isBuried = ({ element, style, parent, page }) => {
    if (!(Number(style.zIndex) < 0)) return false;
    const box = element.getBoundingClientRect();
    for (let at = parent; at?.page === page && !at.element.matches("html, body"); at = at.parent) {
      const { zIndex, opacity, transform, filter, isolation, backgroundColor } = at.style;
      const isLayer = `${zIndex} ${opacity} ${transform} ${filter} ${isolation}` !== "auto 1 none none auto";
      if (isLayer || at.position === "fixed" || at.position === "sticky") return false;
      const { left, top, right, bottom } = at.element.getBoundingClientRect();
      const covers = left <= box.left && top <= box.top && right >= box.right && bottom >= box.bottom;
      if (covers && channelsOf(backgroundColor)[3] === 1) return true;
    }
    return false;
  };

  automation.standsOut = (sight, scope) => {
    const { style, opacity, element } = sight;
    const isDrawn = "ownerSVGElement" in element;
    const color = isDrawn ? style.fill : style.webkitTextFillColor;
    if (color.startsWith("url")) return true;
    const ink = channelsOf(color === "none" ? "transparent" : color);
    const backdrop = backdropOf(sight);
    if (differs(ink, opacity, backdrop)) return true;
    const outlines = [
      style.textShadow.match(/^\w+\(.*?\)/)?.[0],
      parseFloat(style.webkitTextStrokeWidth) > 0 && style.webkitTextStrokeColor,
    ];
    if (outlines.some((outline) => outline && differs(channelsOf(outline), opacity, backdrop))) return true;
    if (differs(ink, opacity, null)) return liesOnOther(sight, ink, scope);
    // Transparent letters that a gradient shows through.
    return [sight, sight.parent].some(
      (at) => at?.style.backgroundClip === "text" && at.style.backgroundImage !== "none",
    );
  };
})();
