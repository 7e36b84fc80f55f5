// Whether a person could use an element now, where a pointer would reach it, and what a click would set off.
(() => {
  const automation = globalThis.inkgateAutomation;
  const surface = globalThis.inkgateSurface;
  const { act } = automation;
  if (Object.hasOwn(act, "aim")) return;

  /** As shares of a box, the middle first. */
  const SPOTS = [0.5, 0.15, 0.85].flatMap((y) => [0.5, 0.1, 0.9].map((x) => [x, y]));
  const MOST_LINES = 3;
  const ACTIVE = "a[href], area[href], button, input, select, textarea, label, summary";

  act.hitAt = (inner, x, y) => {
    let hit = inner.elementsFromPoint(x, y).find((element) => !automation.isOwn(element));
    for (let deeper; (deeper = hit?.shadowRoot?.elementFromPoint(x, y)); hit = deeper) {
      if (deeper.getRootNode() !== hit?.shadowRoot) break;
    }
    return hit;
  };

  /** @type {(aim: Aim) => Element | undefined} What lies over the frames that a point is in. */
  function coverOfFrames({ hit, x, y }) {
    const frame = surface.frameOf(hit);
    if (!frame) return;
    const box = frame.getBoundingClientRect();
    const { innerWidth, innerHeight } = act.viewOf(hit);
    const outer = {
      hit: frame,
      x: box.x + (x / innerWidth) * box.width,
      y: box.y + (y / innerHeight) * box.height,
    };
    const found = act.hitAt(frame.ownerDocument, outer.x, outer.y);
    return found === frame ? coverOfFrames(outer) : (found ?? frame);
  }

  /** @param {Element} element The points of it that are in its window. */
  function* pointsOn(element) {
    const { innerWidth, innerHeight } = act.viewOf(element);
    const own = [...element.getClientRects()];
    const boxes = own.length ? own : [...element.children].flatMap((it) => [...it.getClientRects()]);
    for (const box of boxes.slice(0, MOST_LINES)) {
      const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
      const [width, height] = [
        Math.min(box.right, innerWidth) - left,
        Math.min(box.bottom, innerHeight) - top,
      ];
      if (width > 0 && height > 0) yield* SPOTS.map(([x, y]) => [left + x * width, top + y * height]);
    }
  }

  /** @type {(element: Element, hit: Element) => Element | undefined} Who gets a click that is for `element`. */
  function receiver(element, hit) {
    const chain = surface.chainOf(hit);
    if (chain.includes(element)) return hit;
    if (chain.some((it) => /** @type {HTMLLabelElement} */ (it).control === element)) return element;
    // Words in a slot count as their host's.
    if (hit.shadowRoot === element.getRootNode() && element.querySelector("slot")) return element;
    // A list's field may leave its clicks to the box around it.
    const isInBox = element.localName === "input" && surface.chainOf(element).slice(1, 3).includes(hit);
    if (isInBox && !hit.matches("body, form") && getComputedStyle(element).pointerEvents === "none")
      return hit;
    if (hit.matches(ACTIVE) && hit.contains(element)) return hit;
  }

  /** @type {(call: ActCall, element: Element) => Aim | {cover?: Element}} */
  function look(call, element) {
    /** @type {Aim | undefined} A control in it, such as a row's Delete, is the last choice. */
    let onControl;
    let cover;
    for (const [x, y] of pointsOn(element)) {
      const top = act.hitAt(element.ownerDocument, x, y);
      const hit = top && receiver(element, top);
      const other = hit && call.scope.contains(hit) ? coverOfFrames({ hit, x, y }) : top;
      if (other || !hit) {
        if (other && !surface.chainOf(element).includes(other)) cover ??= other;
        continue;
      }
      const chain = surface.chainOf(hit);
      const between = chain.slice(0, Math.max(chain.indexOf(element), 0));
      if (!between.some(surface.isControl)) return { hit, x, y };
      onControl ??= { hit, x, y };
    }
    return onControl ?? { cover };
  }

  /** @type {(call: ActCall, element: Element) => ReturnType<typeof look>} */
  function scrollAndLook(call, element) {
    const found = look(call, element);
    if ("hit" in found || (found.cover && isUnderLayer(element, found.cover) && isInMiddle(element)))
      return found;
    element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
    return look(call, element);
  }

  /** @param {Element} element */
  function isInMiddle(element) {
    const { top, bottom } = element.getBoundingClientRect();
    const { innerHeight } = act.viewOf(element);
    return bottom > innerHeight / 4 && top < (innerHeight * 3) / 4;
  }

  /** @param {Element} cover The dialog, banner or backdrop that it belongs to. */
  const layerOf = (cover) =>
    surface.chainOf(cover).findLast((it) => getComputedStyle(it).position === "fixed");

  /** @type {(element: Element, cover: Element) => boolean} */
  function isUnderLayer(element, cover) {
    const chain = surface.chainOf(element);
    return surface
      .chainOf(cover)
      .some((it) => getComputedStyle(it).position === "fixed" && !chain.includes(it));
  }

  /** @type {(call: ActCall, cover: Element) => StepFault} */
  function covered(call, cover) {
    if (!call.scope.contains(cover)) return { type: "covered", by: null };
    const layer = layerOf(cover);
    const dialogs = layer ? [layer, ...act.within(call, layer, "[role]")] : [];
    const dialog = dialogs.find((it) => it.matches("dialog, [role$=dialog], [role=listbox], [role=menu]"));
    const named = [dialog, layer].find((it) => it && call.scope.contains(it)) ?? cover;
    return { type: "covered", by: act.name(call, named) };
  }

  act.aim = (call, element) => {
    const editor = automation.editorAround(element);
    const found = scrollAndLook(call, editor && call.scope.contains(editor) ? editor : element);
    if ("hit" in found) return found;
    // A styled checkbox is often out of sight, and its label is what a person clicks.
    for (const label of /** @type {HTMLInputElement} */ (element).labels ?? []) {
      const onLabel = call.scope.contains(label) && scrollAndLook(call, label);
      if (onLabel && "hit" in onLabel) return { ...onLabel, hit: element };
    }
    return found.cover ? covered(call, found.cover) : { type: "unreachable" };
  };

  act.isDisabled = (element) =>
    element.matches(":disabled") ||
    surface.chainOf(element).some((it) => it.matches("button:disabled, [aria-disabled=true]"));

  act.opensTab = ({ ownerDocument }, target) => {
    const name = target || ownerDocument.querySelector("base[target]")?.getAttribute("target");
    if (!name || /^_(self|top|parent)$/i.test(name)) return false;
    const frames = [document, ownerDocument].flatMap((it) => [...it.querySelectorAll("iframe")]);
    return !frames.some((frame) => frame.name === name) || /^_blank$/i.test(name);
  };

  /** @type {(call: ActCall, button: HTMLButtonElement) => StepFault | void} */
  function checkButton({ scope }, button) {
    const { form, type } = button;
    const invoked = [button.popoverTargetElement, Reflect.get(button, "commandForElement")];
    const invokes = button.matches("[popovertarget], [commandfor]");
    const isPopup = (/** @type {Element} */ it) => scope.hasPickedParts && it.matches("dialog, [popover]");
    if (invokes && invoked.some((it) => it && !scope.contains(it) && (scope.hasHiddenParts || !isPopup(it))))
      return { type: "reachesOutside" };
    if (!form || !["submit", "image", "reset"].includes(type)) return;
    // The form around a picked button is submitted as if the click had bubbled to it.
    const isAround = Node.prototype.contains.call(form, button) && type !== "reset";
    if (!scope.contains(form) && !isAround) return { type: "reachesOutside" };
    const target = button.getAttribute("formtarget") ?? Element.prototype.getAttribute.call(form, "target");
    if (type !== "reset" && act.opensTab(button, target)) return { type: "gesture", wanted: "newTab" };
  }

  act.checkActivation = (call, element, button = 0) => {
    const active = surface.chainOf(element).find((it) => it.matches(ACTIVE));
    if (!active || button === 2) return;
    if (active.matches("a, area")) {
      const { protocol } = URL.parse(active.getAttribute("href") ?? "", active.baseURI) ?? {};
      if (protocol && !/^(https?|blob|data|javascript|about):$/.test(protocol))
        return { type: "gesture", wanted: "otherProgram" };
      // Chromium would let it past the popup blocker, and bring the new tab to the front.
      if (button === 1 || act.opensTab(active, active.getAttribute("target")))
        return { type: "gesture", wanted: "newTab" };
    } else if (active.localName === "label") {
      const { control, htmlFor } = /** @type {HTMLLabelElement} */ (active);
      const { isFenced } = call.scope;
      if (control ? !call.scope.contains(control) : isFenced && htmlFor) return { type: "reachesOutside" };
      if (control) return act.isDisabled(control) ? { type: "disabled" } : act.checkActivation(call, control);
    } else if (active.matches("input[type=file]")) {
      return { type: "gesture", wanted: "filePicker" };
    } else if (active.matches("button, input")) {
      return checkButton(call, /** @type {HTMLButtonElement} */ (active));
    }
  };

  act.checkClick = (call, element, button) => {
    if (act.isDisabled(element)) return { type: "disabled" };
    const aim = act.aim(call, element);
    return "hit" in aim ? act.checkActivation(call, aim.hit, button) : aim;
  };

  act.checkKeys = (call, element) => {
    if (act.isDisabled(element)) return { type: "disabled" };
    const found = scrollAndLook(call, element);
    if (!("hit" in found) && found.cover && isUnderLayer(element, found.cover))
      return covered(call, found.cover);
    if (surface.chainOf(element).some((it) => it.hasAttribute("inert"))) return { type: "unreachable" };
  };
})();
