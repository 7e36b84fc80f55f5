// What the person sees of a grant on the page: outlines that follow their elements, and a mark with Stop.
// It is in a closed shadow root in the top layer, and never takes the focus. While the page rests, nothing runs.
(() => {
  const automation = globalThis.inkgateAutomation;
  const surface = globalThis.inkgateSurface;
  if (automation.overlay) return;

  const CHANGES = { childList: true, characterData: true, attributes: true, subtree: true };
  /** What can move an element without a change to the DOM. */
  const MOVEMENTS = ["scroll", "resize", "load", "transitionrun", "animationstart"];
  /** After a change the page is measured for so long, and not observed: that costs by the change. */
  const AWAKE_MS = 400;
  /** As long as `.step` takes to fade. */
  const STEP_MS = 1200;
  const PADDING = 3;
  const LABEL_HEIGHT = 20;
  /** A box as wide as this has room for its label at its end. */
  const WIDE = 240;
  const MARGIN = 12;

  /** @type {Overlay["create"]} An XML or SVG document would make elements of its own kind. */
  function create(name, className = "", ...children) {
    const element = document.createElementNS("http://www.w3.org/1999/xhtml", name);
    if (className) element.className = className;
    element.append(...children);
    return element;
  }

  // Firefox ends the scripts of an extension that is unloaded, and leaves their elements.
  for (const leftover of document.querySelectorAll("inkgate-overlay")) leftover.remove();
  const named = create("inkgate-overlay");
  // If the page has defined that name, its class can reach into the shadow root.
  const host = named.matches(":defined") ? create("div") : named;
  host.style.cssText = "all: initial !important; position: fixed !important; pointer-events: none !important";
  const [boxes, mark] = [create("div"), create("div", "panel mark")];
  const veil = Object.assign(create("div", "veil"), { hidden: true });
  const layer = Object.assign(create("div", "layer", veil, boxes, mark), { popover: "manual" });
  const shadow = host.attachShadow({ mode: "closed" });
  automation.styleOverlay(shadow, window);
  shadow.append(layer);
  boxes.ariaHidden = "true";
  Object.assign(mark, { role: "status", hidden: true });

  /** @typedef {Outline & {box: HTMLElement, clips?: Element[], place?: string}} Drawn */
  /** @type {Map<string, Drawn[]>} */
  const groups = new Map();
  /** @type {HTMLElement | null} */
  let cover = null;
  /** @type {AbortController | undefined} While it is on the page. */
  let life;
  let [awakeUntil, changedAt, frame, steps] = [0, 0, 0, 0];
  let shownMark = "";
  let isWatching = false;

  const changes = new MutationObserver(() => {
    changes.disconnect();
    changedAt = performance.now();
    wake();
  });

  function wake() {
    awakeUntil = performance.now() + AWAKE_MS;
    frame ||= requestAnimationFrame(look);
  }

  /** Neither changes nor scrolling are heard outside a shadow root or a frame. */
  function observe() {
    changes.observe(document, CHANGES);
    for (const { element } of [...groups.values()].flat()) {
      let root = element.getRootNode();
      for (
        let at = /** @type {Element | null} */ (element);
        at && root !== document;
        root = at?.getRootNode() ?? document
      ) {
        changes.observe(root, CHANGES);
        root.addEventListener("scroll", wake, { capture: true, passive: true, signal: life?.signal });
        at = /** @type {ShadowRoot} */ (root).host ?? surface.frameOf(at);
      }
    }
  }

  /** @param {Drawn} drawn The part of its element that shows, if any does. */
  function measure(drawn) {
    const { element } = drawn;
    if (!surface.isShown(element)) return null;
    drawn.clips ??= surface.surroundings(element).clips;
    const rects = [element, ...drawn.clips].map(surface.rectOf);
    const x = Math.max(0, ...rects.map((it) => it.left - PADDING));
    const y = Math.max(0, ...rects.map((it) => it.top - PADDING));
    const width = Math.min(innerWidth, ...rects.map((it) => it.right + PADDING)) - x;
    const height = Math.min(innerHeight, ...rects.map((it) => it.bottom + PADDING)) - y;
    return width > 2 * PADDING && height > 2 * PADDING ? { x, y, width, height } : null;
  }

  /** Tells whether anything has moved. */
  function follow() {
    const all = [...groups.values()].flat();
    const areas = all.map(measure);
    if (!veil.hidden) {
      const holes = areas.map((it, index) =>
        it && all[index].kind === "picked" ? `M${it.x} ${it.y}h${it.width}v${it.height}h${-it.width}z` : "",
      );
      veil.style.clipPath = `path(evenodd, "M0 0H${innerWidth}V${innerHeight}H0z${holes.join("")}")`;
    }
    let hasMoved = false;
    areas.forEach((area, index) => {
      const drawn = all[index];
      const place = area
        ? `translate: ${area.x}px ${area.y}px; width: ${area.width}px; height: ${area.height}px`
        : "display: none";
      if (place === drawn.place) return;
      drawn.box.style.cssText = drawn.place = place;
      const isTall = area && area.height > 4 * LABEL_HEIGHT;
      // Above a field or a row is its label or its neighbour, which must stay readable.
      const isRow = area && area.width >= WIDE && !isTall;
      const outside = area && area.y >= LABEL_HEIGHT ? "above" : isTall ? "inside" : "below";
      drawn.box.dataset.label =
        isRow && drawn.kind !== "offered" && drawn.kind !== "removed" ? "end" : outside;
      hasMoved = true;
    });
    return hasMoved;
  }

  function look() {
    frame = 0;
    if (!life) return;
    if (changedAt && performance.now() - changedAt >= AWAKE_MS) {
      changedAt = 0;
      for (const drawn of [...groups.values()].flat()) drawn.clips = undefined;
      if (!host.isConnected || host.parentNode !== document.documentElement) place();
      observe();
      overlay.onChange?.();
    }
    if (follow()) wake();
    if (changedAt || performance.now() < awakeUntil) frame ||= requestAnimationFrame(look);
  }

  function raise() {
    if (!host.isConnected) return;
    if (layer.matches(":popover-open")) layer.hidePopover();
    layer.showPopover();
    // Chromium vouches for no click in the board while anything lies over any part of its frame.
    if (mark.hidden && !cover) surface.raiseBoard?.();
  }

  /** Inside a modal dialog the mark still takes clicks, so Stop works. */
  function place() {
    const parent = surface.frontParent();
    if (!life || !parent || (host.parentNode === parent && layer.matches(":popover-open"))) return;
    parent.append(host);
    parent.addEventListener("close", place, { signal: life.signal });
    raise();
  }

  /** @param {Event} event A dialog or popover that opens later lies in front. */
  function toggled({ target }) {
    place();
    const isOwn = target instanceof Element && automation.isOwn(target);
    if (!isOwn && target instanceof Element && target.matches(":popover-open, :modal")) raise();
    wake();
  }

  function update() {
    if (groups.size === 0 && mark.hidden && !cover && !isWatching) {
      life?.abort();
      life = undefined;
      changes.disconnect();
      return host.remove();
    }
    if (!life) {
      life = new AbortController();
      const options = { capture: true, passive: true, signal: life.signal };
      for (const type of MOVEMENTS)
        (type === "load" ? document : window).addEventListener(type, wake, options);
      for (const type of ["toggle", "fullscreenchange"]) addEventListener(type, toggled, options);
      // A dialog in a shadow root tells of itself only by taking the focus.
      addEventListener("focusin", place, options);
    }
    if (!changedAt) observe();
    place();
    wake();
  }

  /** @type {Overlay["outline"]} */
  function outline(group, outlines) {
    const earlier = groups.get(group) ?? [];
    const drawn = outlines.map((it) => {
      const kept = earlier.find((old) => old.element === it.element && old.kind === it.kind);
      const box = kept?.box ?? boxes.appendChild(create("div", `box ${it.kind}`));
      if (!kept) box.style.display = "none";
      if (!kept || kept.words !== it.words) box.replaceChildren(create("span", "", it.words ?? ""));
      return { ...kept, ...it, box };
    });
    for (const { box } of earlier) if (!drawn.some((it) => it.box === box)) box.remove();
    if (drawn.length > 0) groups.set(group, drawn);
    else if (!groups.delete(group)) return;
    update();
  }

  /** @type {(right: number, bottom: number) => void} It stays in the window, also when that shrinks. */
  function moveMark(right, bottom) {
    mark.style.right = `clamp(${MARGIN}px, ${right}px, 100% - ${mark.offsetWidth + MARGIN}px)`;
    mark.style.bottom = `clamp(${MARGIN}px, ${bottom}px, 100% - ${mark.offsetHeight + MARGIN}px)`;
  }

  moveMark(MARGIN, MARGIN);
  mark.addEventListener("pointerdown", (down) => {
    if (!down.isTrusted || down.target instanceof HTMLButtonElement) return;
    const { right, bottom } = getComputedStyle(mark);
    mark.setPointerCapture(down.pointerId);
    mark.onpointermove = ({ clientX, clientY }) =>
      moveMark(parseFloat(right) + down.clientX - clientX, parseFloat(bottom) + down.clientY - clientY);
  });
  mark.addEventListener("lostpointercapture", () => (mark.onpointermove = null));
  mark.addEventListener("mousedown", (event) => event.preventDefault());
  // The page would take these for a click outside its menu.
  for (const type of ["pointerdown", "pointerup", "mousedown", "mouseup", "click"])
    mark.addEventListener(type, (event) => event.stopPropagation());

  /** @type {Overlay["setMark"]} */
  function setMark(next) {
    if (shownMark === (shownMark = JSON.stringify(next))) return;
    const comesOrGoes = mark.hidden !== !next;
    mark.hidden = !next;
    if (next) {
      const buttons = next.buttons.map(({ name, look, press }) => {
        const button = Object.assign(create("button", look, name), { tabIndex: -1 });
        button.addEventListener("click", (event) => event.isTrusted && press());
        return button;
      });
      mark.classList.toggle("paused", next.isPaused);
      mark.replaceChildren(create("span", "", create("bdi", "", next.who), ` ${next.what}`), ...buttons);
    }
    update();
    if (comesOrGoes) raise();
  }

  /** @type {Overlay["setCover"]} */
  function setCover(next, dims) {
    veil.hidden = !dims;
    cover?.remove();
    cover = next;
    update();
    if (cover) layer.append(cover);
    raise();
  }

  /** @type {Overlay["keepWatching"]} */
  function keepWatching(on) {
    if (isWatching !== (isWatching = on)) update();
  }

  /** @type {Overlay} */
  const overlay = (automation.overlay = { host, create, outline, setMark, setCover, keepWatching });

  surface.keepOutOfPictures(host, (visible) => (layer.style.opacity = visible ? "" : "0"));

  automation.isOwn = (element) => element === host || element.localName === "inkgate-board";

  automation.showStep = (element, words) => {
    // The last step's words would lie under these.
    const group = `step ${++steps}`;
    groups.get(`step ${steps - 1}`)?.[0].box.replaceChildren();
    outline(group, [{ element: element ?? document.documentElement, kind: "step", words }]);
    setTimeout(() => outline(group, []), STEP_MS);
  };

  automation.showQuestion = (items) => {
    const steps = Map.groupBy(items ?? [], ({ element }) => element);
    const words = (/** @type {{words: string}[]} */ items) => items.map((it) => it.words).join(", ");
    outline(
      "question",
      Array.from(steps, ([element, items]) => ({ element, kind: "question", words: words(items) })),
    );
  };
})();
