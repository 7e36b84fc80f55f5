// The board's elements in the page: its frame, and under that two sheets on which it paints the marks.
//
// The sheets take no clicks. One is as large as the document and scrolls with it, so the browser moves the
// marks in step with the page. The other stays in the window, for marks on fixed and sticky elements.
(() => {
  const surface = globalThis.inkgateSurface;

  // A frame is opaque unless its colour scheme is that of the document in it.
  const PLACE = `display: block; position: fixed; inset: 0; width: 100%; height: 100%;
    color-scheme: light dark; pointer-events: none;`.replaceAll(";", " !important;");
  const COVER = `all: initial; ${PLACE}`;
  const OPAQUE = "linear-gradient(#000 0 0)";
  // Paper has a layout of its own, in which the marks would be on other elements.
  const STYLES = `:host::backdrop, ::backdrop { display: none !important }
    @media print { :host { display: none !important } }`;
  const SHEETS = ["scrolling", "fixed"];
  /** Four squares, black and white in turn. */
  const BEACON = { width: 16, height: 4 };

  surface.beaconBeside = ({ x, y }) => {
    const isClear = x >= BEACON.width || y >= BEACON.height;
    // At the very right it would lie under the scroll bar.
    return { ...BEACON, x: isClear ? 0 : Math.round(innerWidth * 0.9) - BEACON.width, y: 0 };
  };

  /** @type {(element: HTMLElement, styles: Record<string, string>) => void} */
  function restyle(element, styles) {
    for (const [name, value] of Object.entries(styles)) element.style.setProperty(name, value, "important");
  }

  /** @type {(hole: Area, layer: Element) => string} Unlike a clip, a mask lets no click through. */
  function maskWith({ x, y, width, height }, layer) {
    const { left, top } = layer.getBoundingClientRect();
    const place = `${x - left - 2}px ${y - top - 2}px / ${width + 4}px ${height + 4}px`;
    return `${OPAQUE} ${place} no-repeat exclude, ${OPAQUE}`;
  }

  /** @param {string} name An XML or SVG document would make elements of its own kind. */
  function create(name) {
    const element = document.createElementNS("http://www.w3.org/1999/xhtml", name);
    element.style.cssText = COVER;
    return element;
  }

  surface.createLayers = () => {
    const named = create("inkgate-board");
    // If the page has defined that name, its class can reach into the shadow root.
    const host = named.matches(":defined") ? create("div") : named;
    // No style of the host's reaches a layer of its own, so the page cannot move Allow under the pointer.
    const front = create("div");
    const [scrolling, fixed] = SHEETS.map((name) => Object.assign(create("slot"), { name }));
    for (const layer of [host, scrolling, fixed, front]) layer.popover = "manual";
    restyle(scrolling, {
      position: "absolute",
      right: "auto",
      bottom: "auto",
      overflow: "clip",
      "overflow-anchor": "none",
    });
    const frame = /** @type {HTMLIFrameElement} */ (create("iframe"));
    frame.title = "Inkgate board";
    // Without the stars these go only to the origin in `src`, and Chromium redirects from that one.
    frame.allow = "clipboard-read *; clipboard-write *; fullscreen *";
    // It shows while a part of the board is hidden, so a capture that has it is of such a frame.
    const beacon = create("div");
    restyle(beacon, {
      display: "none",
      width: `${BEACON.width}px`,
      height: `${BEACON.height}px`,
      background: "repeating-linear-gradient(to right, #000 0 25%, #fff 25% 50%)",
      "forced-color-adjust": "none",
    });
    front.append(frame, beacon);
    const shadow = host.attachShadow({ mode: "closed" });
    // Firefox holds a `style` element to the page's policy.
    const styles = new CSSStyleSheet();
    styles.replaceSync(STYLES);
    shadow.adoptedStyleSheets = [styles];
    shadow.append(scrolling, fixed, front);

    // The board's frame can reach only frames that are outside any shadow root, and so can the page.
    // They must never enter ours, which would lead the page to the board's frame.
    async function offerSheets() {
      host.replaceChildren();
      const loads = SHEETS.map((slot) => {
        const sheet = /** @type {HTMLIFrameElement} */ (create("iframe"));
        restyle(sheet, { position: "absolute" });
        host.append(Object.assign(sheet, { slot, inert: true }));
        // In `src` the page could read the extension's address, which in Firefox tells users apart.
        sheet.contentWindow?.location.replace(`${chrome.runtime.getURL("sheet.html")}#${slot}`);
        return new Promise((loaded) =>
          sheet.addEventListener("load", () => sheet.contentDocument?.URL === "about:blank" || loaded(sheet)),
        );
      });
      await Promise.all(loads);
    }

    /** @type {Layers["fitSheet"]} */
    function fitSheet() {
      const root = document.scrollingElement ?? document.documentElement;
      const { offsetWidth, offsetHeight } = scrolling;
      const mayHoldOpen =
        (offsetHeight > root.clientHeight && offsetHeight >= root.scrollHeight) ||
        (offsetWidth > root.clientWidth && offsetWidth >= root.scrollWidth - 1);
      if (mayHoldOpen) restyle(scrolling, { left: "0", width: "0", height: "0" });
      const { scrollWidth, scrollHeight, clientWidth, clientHeight } = root;
      const left =
        getComputedStyle(document.body ?? root).direction === "rtl" ? clientWidth - scrollWidth : 0;
      // These sizes are rounded, and a fraction too much would bring a scroll bar.
      const width = scrollWidth > clientWidth ? `${scrollWidth - 1}px` : "100%";
      const height = scrollHeight > clientHeight ? `${scrollHeight - 1}px` : "100%";
      restyle(scrolling, { left: `${left}px`, width, height });
      const sheet = host.firstElementChild;
      if (sheet instanceof HTMLElement)
        restyle(sheet, { width: `${scrollWidth}px`, height: `${scrollHeight}px` });
      return { left, window: [clientWidth, clientHeight], document: [scrollWidth, scrollHeight] };
    }

    /** @type {Layers["setVisible"]} */
    function setVisible(visible, hole) {
      for (const layer of [scrolling, fixed, frame])
        restyle(layer, { opacity: visible || hole ? "1" : "0", mask: hole ? maskWith(hole, layer) : "none" });
      restyle(beacon, {
        display: hole ? "block" : "none",
        left: `${hole ? surface.beaconBeside(hole).x : 0}px`,
      });
    }

    /** @param {HTMLElement} layer */
    function lift(layer) {
      if (layer.matches(":popover-open")) layer.hidePopover();
      layer.showPopover();
    }

    const raise = () => [host, scrolling, fixed, front].forEach(lift);
    return { host, frame, offerSheets, fitSheet, setVisible, raise, raiseFrame: () => lift(front) };
  };
})();
