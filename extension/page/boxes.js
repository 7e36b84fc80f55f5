// Where elements are, and what can scroll them out of sight.
(() => {
  const surface = globalThis.inkgateSurface;

  /** @param {number} length Scrolling leaves noise in the last digits, which is no movement. */
  const round = (length) => Math.round(length * 16) / 16;

  surface.boxOf = ({ x, y, width, height }, scroll = { x: scrollX, y: scrollY }) => ({
    x: round(x + scroll.x),
    y: round(y + scroll.y),
    width: round(width),
    height: round(height),
  });

  surface.overlap = (one, other) => {
    const [x, y] = [Math.max(one.x, other.x), Math.max(one.y, other.y)];
    const width = Math.max(0, Math.min(one.x + one.width, other.x + other.width) - x);
    return { x, y, width, height: Math.max(0, Math.min(one.y + one.height, other.y + other.height) - y) };
  };

  surface.meets = (one, other) => {
    const { width, height } = surface.overlap(one, other);
    return width * height > 0;
  };

  surface.viewOf = (frame) => {
    const { x, y, width } = frame.getBoundingClientRect();
    const { paddingLeft, paddingTop } = getComputedStyle(frame);
    const { offsetWidth } = /** @type {HTMLElement} */ (frame);
    // That width is rounded.
    const scale = Math.abs(width - offsetWidth) < 1 ? 1 : width / offsetWidth;
    return {
      x: x + (frame.clientLeft + parseFloat(paddingLeft)) * scale,
      y: y + (frame.clientTop + parseFloat(paddingTop)) * scale,
      scale,
    };
  };

  /** @type {(rect: DOMRect, element: Element) => DOMRect} From the window that `element` is in to the page's. */
  function inPage(rect, element) {
    const frame = surface.frameOf(element);
    if (!frame) return rect;
    const { x, y, scale } = surface.viewOf(frame);
    return inPage(
      new DOMRect(x + rect.x * scale, y + rect.y * scale, rect.width * scale, rect.height * scale),
      frame,
    );
  }

  surface.inPage = inPage;
  surface.rectOf = (element) => inPage(element.getBoundingClientRect(), element);

  // A range keeps itself up to date with every change to the page, so there is only one.
  const range = new Range();

  surface.measure = (element, scroll, earlier) => {
    const box = surface.boxOf(surface.rectOf(element), scroll);
    if (earlier?.box.width === box.width && earlier.box.height === box.height) {
      const { grip } = earlier;
      return { box, grip: { ...grip, x: grip.x + box.x - earlier.box.x, y: grip.y + box.y - earlier.box.y } };
    }
    if (!surface.hasOwnWords(element) || element.scrollHeight > element.clientHeight + box.height)
      return { box, grip: box };
    range.selectNodeContents(element);
    const words = surface.boxOf(inPage(range.getBoundingClientRect(), element), scroll);
    range.setEnd(document, 0);
    return { box, grip: words.width > 0 ? words : box };
  };

  const TRANSIENT = `dialog, details, [popover], [aria-modal], [role=dialog], [role=alertdialog], [role=menu],
    [role=listbox], [role=tooltip], [role=tabpanel]`;

  surface.transientAround = (element) => surface.chainOf(element).find((it) => it.matches(TRANSIENT));

  surface.reveal = (element, depth) => {
    element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
    for (const panel of surface.chainOf(element).slice(1)) {
      const y = surface.rectOf(element).y + depth;
      if (y > 0 && y < innerHeight) return;
      panel.scrollBy({ top: y - innerHeight / 2, behavior: "instant" });
    }
  };

  surface.surroundings = (element) => {
    const clips = [];
    let fixed = false;
    let position = "static";
    const frame = surface.frameOf(element);
    for (let at = /** @type {Element | null} */ (element); at && at !== frame; at = surface.parentOf(at)) {
      const style = getComputedStyle(at);
      const holdsAll = style.transform !== "none" || style.filter !== "none";
      const escapes = position === "fixed" || (position === "absolute" && style.position === "static");
      if (escapes && !holdsAll) continue;
      const isPanel = !at.matches("html, body") && !["inline", "contents"].includes(style.display);
      if (at !== element && isPanel && style.overflow !== "visible") clips.push(at);
      position = style.position;
      fixed ||= position === "sticky";
      if (at.matches(":modal, :popover-open")) break;
    }
    if (!frame) return { clips, fixed: fixed || position === "fixed" };
    const outer = surface.surroundings(frame);
    return { clips: [...clips, frame, ...outer.clips], fixed: outer.fixed };
  };
})();
