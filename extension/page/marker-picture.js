// Readies a part of the window for a marker's picture, and watches it while the browser captures it.
// Only that part of the board is hidden, and only for the capture. It keeps the focus and the pointer.
(() => {
  const automation = globalThis.inkgateAutomation;
  const surface = globalThis.inkgateSurface;
  const { evidence, pictures } = automation;

  /** The board and the scroll come back by themselves, should the board's frame fail meanwhile. */
  const LONGEST_MS = 10_000;
  /** How far an element's middle may stray, as it does when a style for `:hover` ends. */
  const SLACK = 3;

  /** @type {(element: Element, area: Area, spot: {x: number, y: number}, host: Element) => boolean} */
  function isInFront(element, { x, y, width, height }, spot, host) {
    return [spot, { x: x + width / 2, y: y + height / 2 }].some((at) =>
      surface.chainAt(at.x + scrollX, at.y + scrollY, host).some((it) => surface.isWithin(it, element)),
    );
  }

  evidence.picture = (host, signal) => {
    const [call, hiding] = [new AbortController(), new AbortController()];
    const life = AbortSignal.any([call.signal, signal]);
    setTimeout(() => call.abort(), LONGEST_MS);
    /** @type {{picture: Picture, masksIn(area: Area): PictureMask[], isInPlace(): boolean} | undefined} */
    let aimed;

    return {
      async aim(element, [x, y], scrolls) {
        if (document.hidden || pictures.isPinched()) return null;
        const rectOf = () => (element ? surface.rectOf(element) : new DOMRect(x - scrollX, y - scrollY));
        const start = surface.boxOf(rectOf());
        const picture = await pictures.begin(life);
        const maskable = await automation.watchMaskable(life);
        life.throwIfAborted();
        if (scrolls) {
          if (element) pictures.reveal(element, 0, picture);
          else pictures.center(x, y, picture);
          // The page may answer the scroll with a new layout.
          if (!(await surface.painted())) return null;
        }
        const [rect, address] = [rectOf(), evidence.address()];
        const whole = { x: rect.x, y: rect.y, width: rect.width, height: rect.height };
        const shown = element ? automation.clipped(whole, element) : whole;
        const spot = { x: rect.x + x - start.x, y: rect.y + y - start.y };
        if (element && (!surface.isShown(element) || (scrolls && !isInFront(element, shown, spot, host))))
          return null;

        function isInPlace() {
          const [now, { url, view }] = [rectOf(), evidence.address()];
          const across = now.x + now.width / 2 - rect.x - rect.width / 2;
          const down = now.y + now.height / 2 - rect.y - rect.height / 2;
          const isSameView = url === address.url && view.x === address.view.x && view.y === address.view.y;
          return isSameView && Math.hypot(across, down) <= SLACK && (!element || surface.isShown(element));
        }
        // A dialog around the element hides the fields behind it.
        const around = element ? surface.chainOf(element) : [];
        const masksIn = (/** @type {Area} */ area) =>
          automation.masksIn(area, evidence.scope, [...new Set([...maskable(), ...around])]);
        aimed = { picture, masksIn, isInPlace };
        const [box, seen] = [rect, shown].map((it) => surface.boxOf(it));
        return { address, element: box, shown: seen, spot: [spot.x + scrollX, spot.y + scrollY] };
      },

      async frame(area) {
        if (life.aborted || !aimed?.isInPlace()) return null;
        const { picture, masksIn, isInPlace } = aimed;
        const shown = surface.boxOf(area, { x: -scrollX, y: -scrollY });
        const masks = masksIn(shown);
        surface.hideForPicture(AbortSignal.any([life, hiding.signal]), shown);
        pictures.watch(picture, masks, () => (isInPlace() ? masksIn(shown) : null));
        if (!(await surface.painted())) return null;
        const beacon = surface.beaconBeside(shown);
        return { window: pictures.windowArea(), part: shown, shown, origin: [area.x, area.y], masks, beacon };
      },

      async finish() {
        hiding.abort();
        const picture = aimed?.picture;
        const isStill = Boolean(
          picture?.isStill && (await surface.painted()) && !life.aborted && picture.isStill(),
        );
        call.abort();
        // The board learns in the next frame that its marks are back.
        if (picture?.scrolls.size) await surface.painted();
        return isStill;
      },
    };
  };
})();
