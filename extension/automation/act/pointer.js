// The steps that a pointer takes: click, hover, drag and scroll.
(() => {
  const { act } = globalThis.inkgateAutomation;
  const surface = globalThis.inkgateSurface;
  if (Object.hasOwn(act, "click")) return;

  /** The browser's own id for the mouse. `setPointerCapture` throws for any other. */
  const MOUSE = { pointerId: "mozInnerScreenX" in window ? 0 : 1, pointerType: "mouse", isPrimary: true };
  /** `MouseEvent.buttons`, by `MouseEvent.button`. */
  const HELD = [1, 4, 2];
  const FOCUSABLE = "a[href], button, input, select, textarea, summary, [tabindex], [contenteditable]";
  const DRAG_MOVES = 6;
  /** Sortable lists wait for their own animations, and some look at the pointer only this often. */
  const DRAG_REST_MS = 70;

  /** @type {WeakRef<Element> | undefined} */
  let hovered;

  /** @type {(aim: Aim, init?: MouseEventInit) => PointerEventInit} */
  const at = ({ x, y }, init) => ({
    ...MOUSE,
    clientX: x,
    clientY: y,
    screenX: x,
    screenY: y,
    pressure: init?.buttons ? 0.5 : 0,
    ...init,
  });

  act.point = (call, aim, type, init) => {
    const moved = type === "move" ? { button: -1 } : {};
    const goesOn = act.fire(call, aim.hit, "PointerEvent", `pointer${type}`, at(aim, { ...init, ...moved }));
    if (!goesOn && type === "down") return false;
    return act.fire(call, aim.hit, "MouseEvent", `mouse${type}`, at(aim, init));
  };

  act.moveTo = (call, aim, init) => {
    const before = hovered?.deref();
    const from = before && call.scope.contains(before) ? before : undefined;
    hovered = new WeakRef(aim.hit);
    /** @type {(element: Element, other: Element | undefined, types: string[]) => void} */
    function cross(element, other, [bubbling, own]) {
      const shared = other ? surface.chainOf(other) : [];
      const crossed = surface.chainOf(element).filter((it) => !shared.includes(it));
      if (own === "enter") crossed.reverse();
      const options = at(aim, { ...init, relatedTarget: other });
      for (const [kind, prefix] of Object.entries({ PointerEvent: "pointer", MouseEvent: "mouse" })) {
        act.fire(call, element, kind, prefix + bubbling, options);
        const still = { ...options, bubbles: false, cancelable: false, composed: false };
        for (const it of crossed) act.fire(call, it, kind, prefix + own, still);
      }
    }
    act.styleAsHovered(call, aim.hit, false);
    if (from !== aim.hit) {
      if (from) cross(from, aim.hit, ["out", "leave"]);
      cross(aim.hit, from, ["over", "enter"]);
    }
    act.point(call, aim, "move", init);
  };

  act.activate = (call, element, init = {}) => {
    const { button = 0 } = init;
    const listening = new AbortController();
    /** @param {Event} event The page may have changed what the click does since it was checked. */
    function guard(event) {
      if (event.defaultPrevented) return;
      const fault = act.checkActivation(call, element, button);
      const link = path.find((it) => /** @type {HTMLAnchorElement} */ (it).protocol === "javascript:");
      if (fault ? fault.type !== "disabled" : link) event.preventDefault();
      if (fault?.type === "gesture") call.gesture ??= fault.wanted;
      // Chromium runs such an address only for the page's own world.
      if (!fault && link && !button) act.fire(call, link, "Event", "inkgate-follow");
    }
    const path = surface.chainOf(element);
    const type = button ? "auxclick" : "click";
    const { signal } = listening;
    const view = act.viewOf(element);
    view.addEventListener(type, guard, { signal });
    for (const part of [...path, element.ownerDocument])
      part.addEventListener(type, (event) => event.cancelBubble && guard(event), { signal });
    call.hasBegun = true;
    act.fire(call, element, "PointerEvent", type, init);
    listening.abort();
  };

  /** @type {(call: ActCall, aim: Aim, init: MouseEventInit) => void} */
  function pressDown(call, aim, init) {
    call.hasBegun = true;
    if (!act.point(call, aim, "down", init)) return;
    act.focus(call, surface.chainOf(aim.hit).find((it) => it.matches(FOCUSABLE)) ?? null);
  }

  act.click = async (call, element, count = 1, button = 0) => {
    const first = act.aim(call, element);
    if (!("hit" in first)) return { fault: first, isRefused: true };
    act.moveTo(call, first);
    await act.yield(call);
    // Pointing at it may have shown something over it, or made it anew.
    const aim = element.isConnected ? act.aim(call, element) : first;
    if (!("hit" in aim)) return { fault: aim, isRefused: true };
    if (!call.scope.contains(aim.hit)) return { fault: { type: "unreachable" }, isRefused: true };
    for (let detail = 1; detail <= count; detail++) {
      pressDown(call, aim, { button, buttons: HELD[button], detail });
      if (button === 2) act.fire(call, aim.hit, "PointerEvent", "contextmenu", at(aim, { button }));
      await act.yield(call);
      if (!call.scope.contains(aim.hit)) aim.hit = element;
      if (!call.scope.contains(aim.hit)) return { remark: "wentWhenPressed" };
      act.point(call, aim, "up", { button, detail });
      // As between the browser's own events, the page's microtasks run.
      await null;
      act.activate(call, aim.hit, at(aim, { button, detail }));
      if (detail === 2 && !button) act.fire(call, aim.hit, "MouseEvent", "dblclick", at(aim, { detail }));
      if (detail < count) await act.yield(call);
    }
    return {};
  };

  act.actions.click = {
    check: (call, { button }, [element]) => act.checkClick(call, element, button),
    perform: (call, { count, button }, [element]) => act.click(call, element, count, button),
  };

  /** @type {(call: ActCall, element: Element) => StepFault | void} */
  function checkAim(call, element) {
    const aim = act.aim(call, element);
    if (!("hit" in aim)) return aim;
  }

  act.actions.hover = {
    check: (call, _, [element]) => checkAim(call, element),
    perform(call, _, [element]) {
      const aim = act.aim(call, element);
      if (!("hit" in aim)) return { fault: aim, isRefused: true };
      call.hasBegun = true;
      act.styleAsHovered(call, aim.hit, true);
      act.moveTo(call, aim);
    },
  };

  /** @type {(call: ActCall, from: Aim, to: Element) => Aim | StepFault} A little past the middle of `to`. */
  function aimDrop(call, from, to) {
    const aim = act.aim(call, to);
    if (!("hit" in aim)) return aim;
    const { width, height } = to.getBoundingClientRect();
    const past = (/** @type {number} */ way, /** @type {number} */ size) =>
      Math.abs(way) > size / 2 ? Math.sign(way) * Math.min(size / 4, 12) : 0;
    return { ...aim, x: aim.x + past(aim.x - from.x, width), y: aim.y + past(aim.y - from.y, height) };
  }

  /** @type {(call: ActCall, source: Element, from: Aim, to: Aim) => Promise<Outcome>} */
  async function dragAndDrop(call, source, from, to) {
    const dataTransfer = new (act.viewOf(source).DataTransfer)();
    /** @type {(target: Element, type: string, aim: Aim) => boolean} */
    const send = (target, type, aim) =>
      act.fire(call, target, "DragEvent", type, { ...at(aim, { buttons: 1 }), dataTransfer });
    const placeOf = () => [source.parentNode, source.previousElementSibling, source.textContent];
    const start = placeOf();
    if (!send(source, "dragstart", from)) return dragByPointer(call, from, to);
    await act.until(call, document.hidden ? 2000 : DRAG_REST_MS, () => act.pending.timers === 0);
    send(source, "drag", to);
    send(to.hit, "dragenter", to);
    await act.yield(call);
    const isAccepted = to.hit.isConnected && !send(to.hit, "dragover", to);
    await act.until(call, DRAG_REST_MS, () => false);
    send(to.hit, isAccepted ? "drop" : "dragleave", to);
    send(source, "dragend", to);
    if (isAccepted) return {};
    // Some lists move the item without ever accepting a drop.
    await act.settle(call, [source]);
    const hasMoved = placeOf().some((it, index) => it !== start[index]);
    return hasMoved ? {} : { fault: { type: "noDrop" }, isRefused: true };
  }

  /** @type {(call: ActCall, from: Aim, to: Aim) => Promise<Outcome>} */
  async function dragByPointer(call, from, to) {
    let aim = from;
    try {
      for (let move = 1; move <= DRAG_MOVES + 1; move++) {
        const share = Math.min(move / DRAG_MOVES, 1);
        const [x, y] = [from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share];
        const under = act.hitAt(to.hit.ownerDocument, x, y);
        const hit = [under, from.hit].find((it) => it && call.scope.contains(it)) ?? to.hit;
        act.moveTo(call, (aim = { hit, x, y }), { buttons: 1 });
        await act.until(call, move < DRAG_MOVES ? 16 : DRAG_REST_MS, () => false);
      }
    } finally {
      act.point(call, aim.hit.isConnected ? aim : to, "up");
    }
    return {};
  }

  act.actions.drag = {
    check: (call, _, [source, to]) =>
      act.isDisabled(source) ? { type: "disabled" } : (checkAim(call, to) ?? checkAim(call, source)),
    async perform(call, _, [element, destination]) {
      const from = act.aim(call, element);
      if (!("hit" in from)) return { fault: from, isRefused: true };
      act.moveTo(call, from);
      pressDown(call, from, { buttons: 1, detail: 1 });
      await act.yield(call);
      const to = aimDrop(call, from, destination);
      if (!("hit" in to)) return (act.point(call, from, "up"), { fault: to });
      // Some libraries make an item draggable only once it is pressed.
      const source = surface.chainOf(from.hit).find((it) => it.getAttribute("draggable") === "true");
      if (!source) return dragByPointer(call, from, to);
      if (call.scope.contains(source)) return dragAndDrop(call, source, from, to);
      return (act.point(call, from, "up"), { fault: { type: "reachesOutside" } });
    },
  };

  /** @type {(element: Element, by: [number, number]) => boolean} */
  function scrolls(element, [right, down]) {
    const { overflowX, overflowY } = getComputedStyle(element);
    const isRoot = element === element.ownerDocument.scrollingElement;
    /** @type {(overflow: string, room: number) => boolean} */
    const hasRoom = (overflow, room) => room > 1 && (isRoot || /auto|scroll/.test(overflow));
    return (
      (down !== 0 && hasRoom(overflowY, element.scrollHeight - element.clientHeight)) ||
      (right !== 0 && hasRoom(overflowX, element.scrollWidth - element.clientWidth))
    );
  }

  /** @type {(call: ActCall, by: [number, number], element?: Element) => Element | undefined} */
  function panelOf(call, by, element) {
    const canScroll = (/** @type {Element} */ it) => scrolls(it, by) && call.scope.contains(it);
    const area = (/** @type {Element} */ it) => it.clientWidth * it.clientHeight;
    const frameRoot = /** @type {HTMLIFrameElement} */ (element)?.contentDocument?.scrollingElement;
    const parts = element ? [frameRoot ?? element] : call.scope.roots();
    const inner = () => parts.flatMap((part) => [...part.querySelectorAll("*")].filter(canScroll));
    return (
      parts.find(canScroll) ??
      inner().sort((a, b) => area(b) - area(a))[0] ??
      (element && surface.chainOf(element).find(canScroll))
    );
  }

  act.actions.scroll = {
    check: (call, { by }, [element]) =>
      by && !panelOf(call, by, element) ? { type: "wrongKind" } : undefined,
    perform(call, { by }, [element]) {
      const panel = by && panelOf(call, by, element);
      const panels = panel ? [panel] : surface.chainOf(element);
      const placeOf = (/** @type {Element} */ it) => [it.scrollLeft, it.scrollTop];
      const before = panels.map(placeOf);
      call.hasBegun = true;
      if (panel) panel.scrollBy({ left: by[0], top: by[1], behavior: "instant" });
      else element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
      const moved = panels.map((it, index) => placeOf(it).map((now, axis) => now - before[index][axis]));
      // The browser sends this with the next frame, and a tab in the background has none.
      for (const it of document.hidden ? panels.filter((_, index) => moved[index].some(Boolean)) : []) {
        const bubbles = it === it.ownerDocument.scrollingElement;
        act.fire(call, it, "Event", "scroll", { bubbles, cancelable: false });
      }
      const isShort = by?.some((wanted, axis) => Math.abs(wanted - moved[0][axis]) > 1);
      return isShort ? { remark: "scrolledToEnd" } : {};
    },
  };
})();
