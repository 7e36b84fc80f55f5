// The picker. It is in a frame over the whole window, so that the page hears nothing of the pointer and the keys.
// What it reports only fills in a form.
(() => {
  const automation = globalThis.inkgateAutomation;
  const surface = globalThis.inkgateSurface;
  const { overlay, parts, pointing } = automation;
  const { create } = overlay;

  /** A press that moves less than this is a click. */
  const DRAG_PIXELS = 5;
  const LINE_PIXELS = 16;
  /** @type {Record<string, Direction | undefined>} */
  const ARROWS = { ArrowUp: "out", ArrowDown: "in", ArrowLeft: "previous", ArrowRight: "next" };

  /** @param {Element} element */
  function wordsFor(element) {
    const name = surface.nameOf(element).slice(0, 40);
    return name ? `“${name}”` : "this part";
  }

  /** @param {Picking} picking */
  function createControls({ who, hides }) {
    const key = (/** @type {string} */ name) => create("kbd", "", name);
    const title = create(
      "strong",
      "",
      hides ? "Pick what to hide from " : "Pick the parts for ",
      create("bdi", "", who),
    );
    const hint = create("small", "", "Click a part, or drag a box. ");
    hint.append(key("↑"), " larger  ", key("↓"), " smaller  ", key("←"), " ", key("→"), " move  ");
    hint.append(key("Space"), " add or remove  ", key("Enter"), " done");
    const count = Object.assign(create("span", "count"), { role: "status" });
    const [cancel, done] = [create("button", "", "Cancel"), create("button", "primary", "Done")];
    const bar = create("div", "panel bar", create("div", "", title, hint), count, cancel, done);
    Object.assign(bar, { role: "region", ariaLabel: "Picker controls" });
    const band = Object.assign(create("div", "band"), { hidden: true });
    const spoken = Object.assign(create("div", "spoken"), { ariaLive: "polite" });
    const glass = Object.assign(create("div", "glass"), { tabIndex: 0, role: "application" });
    Object.assign(glass, { ariaLabel: title.textContent, ariaDescription: hint.textContent });
    const root = create(
      "div",
      "layer",

      glass,
      band,
      bar,
      spoken,
    );
    return { root, glass, band, bar, count, spoken, cancel, done };
  }

  automation.pick = (picking, earlier, signal) => {
    const { hides, most } = picking;
    const { root, glass, band, bar, count, spoken, cancel, done } = createControls(picking);
    const frame = /** @type {HTMLIFrameElement} */ (create("iframe", "cover"));
    frame.title = "Inkgate picker";
    const focusedBefore = surface.focused();

    /** @type {{node: Element | null, id?: string}[]} One that cannot be found stays on the list. */
    let chosen = earlier.map(({ node, id }) => ({ node, id }));
    /** @type {Element[]} What a click or the end of a drag would take. */
    let offered = [];
    /** @type {Element[]} The way back in, after ↑. */
    let inner = [];
    /** @type {Element | undefined} What is under the pointer, which the keys may have moved away from. */
    let pointed;
    /** @type {{x: number, y: number, isDrag: boolean} | undefined} In the document. */
    let press;
    let isKeyDown = false;
    /** @type {(() => void) | undefined} */
    let onKeyUp;

    /** @param {Element} element */
    const partAround = (element) => chosen.find(({ node }) => node && surface.isWithin(element, node));

    /** @param {string} [notice] */
    function draw(notice) {
      const removed = !press?.isDrag && offered[0] ? partAround(offered[0])?.node : undefined;
      const nodes = chosen.flatMap(({ node }) => node ?? []);
      const words = offered.length === 1 ? `${hides ? "Hide" : "Add"} ${wordsFor(offered[0])}` : "";
      overlay.outline("picker", [
        ...nodes.map((element) => /** @type {Outline} */ ({ element, kind: hides ? "hidden" : "picked" })),
        ...(removed ? [removed] : offered).map((element) => ({
          element,
          kind: /** @type {Outline["kind"]} */ (removed ? "removed" : "offered"),
          words: removed ? "Remove" : words,
        })),
      ]);
      const total = `${chosen.length || "No"} ${chosen.length === 1 ? "part" : "parts"}`;
      if (count.textContent !== (notice ?? total)) count.textContent = notice ?? total;
      return removed ? `Remove ${wordsFor(removed)}` : words;
    }

    /** @param {Element[]} elements A part takes the place of those inside it. */
    function add(elements) {
      const isInside = (/** @type {Element} */ node) => elements.some((it) => surface.isWithin(node, it));
      const added = elements.filter((it) => !partAround(it)).map((node) => ({ node }));
      const kept = chosen.filter(({ node }) => !node || elements.includes(node) || !isInside(node));
      if (kept.length + added.length > most)
        return draw(`At most ${most} parts. Pick something around them.`);
      chosen = [...kept, ...added];
    }

    function toggle() {
      const part = offered[0] && partAround(offered[0]);
      if (part) chosen = chosen.filter((it) => it !== part);
      else if (add(offered)) return;
      // It would at once be offered for the opposite.
      const last = offered;
      offered = [];
      draw();
      offered = last;
    }

    /** @param {boolean} isDone */
    function finish(isDone) {
      // The page would hear the key come up, and many a dialog closes on that.
      if (isKeyDown) return void (onKeyUp = () => finish(isDone));
      if (!isDone) return automation.send({ type: "cancelled" });
      const report = chosen.flatMap(({ node, id }) =>
        id ? { id } : parts.isOnPage(node) ? parts.add(node, hides) : [],
      );
      automation.send({ type: "picked" }, automation.toJson(report));
    }

    /** @type {<T>(look: () => T) => T} */
    function through(look) {
      frame.style.pointerEvents = "none";
      try {
        return look();
      } finally {
        frame.style.pointerEvents = "";
      }
    }

    /** @param {MouseEvent} event */
    function point({ clientX: x, clientY: y }) {
      if (press && Math.hypot(x + scrollX - press.x, y + scrollY - press.y) > DRAG_PIXELS)
        press.isDrag = true;
      if (press?.isDrag) {
        const [left, top] = [press.x - scrollX, press.y - scrollY];
        const box = new DOMRect(Math.min(x, left), Math.min(y, top), Math.abs(x - left), Math.abs(y - top));
        band.style.cssText = `left: ${box.x}px; top: ${box.y}px; width: ${box.width}px; height: ${box.height}px`;
        offered = through(() => pointing.within(box, hides));
      } else {
        const element = through(() => pointing.at(x, y));
        if (element === pointed) return;
        [pointed, offered, inner] = [element, element ? [element] : [], []];
      }
      band.hidden = !press?.isDrag;
      bar.classList.toggle("aside", !band.hidden);
      draw();
    }

    function endPress() {
      if (press?.isDrag) [pointed, offered] = [undefined, []];
      press = undefined;
      band.hidden = true;
      bar.classList.remove("aside");
    }

    /** @param {Direction} direction */
    function move(direction) {
      const [from] = offered;
      const to = (direction === "in" && inner.pop()) || pointing.step(from, direction);
      if (!to) return;
      if (direction !== "in") inner = direction === "out" && from ? [...inner, from] : [];
      offered = [to];
      if (direction !== "out")
        to.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
      bar.classList.toggle("top", surface.rectOf(to).top > innerHeight - 2 * bar.offsetHeight);
      spoken.textContent = draw();
    }

    /** @param {string} key Tells whether it is one of the picker's. */
    function pressKey(key) {
      const direction = ARROWS[key];
      if (direction) move(direction);
      else if (key === " ") toggle();
      else if (key === "Escape" && press) (endPress(), draw());
      else if (key === "Escape" || key === "Enter") finish(key === "Enter");
      else return false;
      return true;
    }

    /** @type {<Type extends keyof HTMLElementEventMap>(target: HTMLElement, type: Type, listener: (event: HTMLElementEventMap[Type]) => unknown) => void} */
    const on = (target, type, listener) =>
      target.addEventListener(type, (event) => event.isTrusted && listener(event), {
        signal,
        passive: false,
      });

    on(glass, "pointermove", point);
    on(glass, "pointerdown", (event) => {
      if (event.button !== 0) return;
      point(event);
      press = { x: event.clientX + scrollX, y: event.clientY + scrollY, isDrag: false };
      glass.setPointerCapture(event.pointerId);
    });
    on(glass, "pointerup", () => {
      if (!press) return;
      const [isDrag, covered] = [press.isDrag, offered];
      endPress();
      if (!isDrag) toggle();
      else if (!add(covered)) draw();
    });
    on(glass, "pointercancel", () => (endPress(), draw()));
    on(glass, "contextmenu", (event) => event.preventDefault());
    on(glass, "wheel", (event) => {
      if (event.ctrlKey) return;
      event.preventDefault();
      const unit = [1, LINE_PIXELS, innerHeight][event.deltaMode];
      surface.scrollFrom(
        through(() => pointing.at(event.clientX, event.clientY)),
        event.deltaX * unit,
        event.deltaY * unit,
      );
      point(event);
    });
    /** @param {Window} view A key can go down in the page and come up in the frame. */
    function watchKeys(view) {
      const watch = (/** @type {Event} */ { type, isTrusted }) => {
        if (!isTrusted) return;
        isKeyDown = type === "keydown";
        if (isKeyDown) return;
        onKeyUp?.();
        onKeyUp = undefined;
      };
      for (const type of ["keydown", "keyup", "pointerdown"])
        view.addEventListener(type, watch, { capture: true, signal });
    }

    on(root, "keydown", (event) => {
      const isForButton = event.target !== glass && [" ", "Enter"].includes(event.key);
      if (event.key === "Tab") {
        const order = [glass, cancel, done];
        const index = order.findIndex((it) => it === event.target);
        order.at((index + (event.shiftKey ? -1 : 1)) % order.length)?.focus();
      }
      if (event.key === "Tab" || (!isForButton && pressKey(event.key))) event.preventDefault();
    });
    // What lies under the bar can be picked too.
    on(bar, "click", ({ target }) => target === cancel || target === done || bar.classList.toggle("top"));
    on(cancel, "click", () => finish(false));
    on(done, "click", () => finish(true));

    // The frame starts blank, and again whenever the overlay has moved into a dialog or out of it.
    frame.addEventListener("load", () => {
      const inside = frame.contentDocument;
      // A sandboxed page's frames are closed even to this script.
      if (!inside) return finish(false);
      Object.assign(inside.documentElement, { lang: "en" }).style.colorScheme = "light dark";
      inside.title = frame.title;
      automation.styleOverlay(inside, /** @type {Window & typeof globalThis} */ (inside.defaultView));
      inside.body.append(root);
      watchKeys(/** @type {Window} */ (inside.defaultView));
      glass.focus();
    });
    watchKeys(window);
    // A page that holds on to the focus still gets no key.
    surface.shield({ host: overlay.host, frame, isDrawing: true, onKey: ({ key }) => pressKey(key) }, signal);
    signal.addEventListener("abort", () => {
      overlay.setCover(null);
      overlay.outline("picker", []);
      /** @type {HTMLElement | null} */ (focusedBefore)?.focus({ preventScroll: true });
    });
    overlay.setCover(frame, !hides);
    draw();
  };
})();
