// Pressing a key. The browser does nothing for a key that a script sends, so this does what it would.
(() => {
  const { act } = globalThis.inkgateAutomation;
  const surface = globalThis.inkgateSurface;
  if (Object.hasOwn(act, "press")) return;

  const BUTTON = "button, summary, input:is([type=button], [type=submit], [type=reset], [type=image])";
  const SUBMIT = "button:not([type=button], [type=reset]), input:is([type=submit], [type=image])";
  const TABBABLE = "a[href], button, input, select, textarea, summary, [tabindex], [contenteditable]";
  /** @type {Record<string, number>} */
  const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

  /** @type {(call: ActCall, from: Element, way: number) => void} It stays inside the fence. */
  function tab(call, from, way) {
    const modal = surface.chainOf(from).find((it) => it.matches("dialog:modal"));
    const isFramed = from.ownerDocument !== document;
    const parts = modal ? [modal] : isFramed ? [from.ownerDocument.documentElement] : call.scope.roots();
    const all = parts.flatMap((part) => [part, ...act.within(call, part, TABBABLE)]);
    const placeOf = (/** @type {Element} */ it) =>
      it.matches("[contenteditable]:not([tabindex])") ? 0 : /** @type {HTMLElement} */ (it).tabIndex;
    const isStop = (/** @type {Element} */ it) =>
      placeOf(it) >= 0 && it.matches(TABBABLE) && !it.matches(":disabled, [inert] *") && surface.isShown(it);
    const stops = all.filter((it) => it === from || isStop(it));
    const rank = (/** @type {Element} */ it) => (placeOf(it) > 0 ? placeOf(it) : 2 ** 31);
    stops.sort((a, b) => rank(a) - rank(b));
    const next = stops.at((stops.indexOf(from) + way) % stops.length);
    next?.scrollIntoView({ block: "nearest", behavior: "instant" });
    if (next) act.focus(call, next);
  }

  /** @type {(call: ActCall, element: Element) => void} */
  function escape({ scope }, element) {
    const { ownerDocument } = element;
    const popover = [...ownerDocument.querySelectorAll(":popover-open:not([popover=manual])")].at(-1);
    const modal = surface.chainOf(element).find((it) => it.matches("dialog:modal"));
    const open = popover ?? modal ?? [...ownerDocument.querySelectorAll("dialog:modal")].at(-1);
    if (!open || !scope.contains(open)) return;
    if (open === popover) return /** @type {HTMLElement} */ (open).hidePopover();
    if (open.dispatchEvent(new Event("cancel", { cancelable: true })))
      /** @type {HTMLDialogElement} */ (open).close();
  }

  /** @type {(call: ActCall, field: HTMLInputElement) => void} */
  function submitFrom(call, field) {
    const { form } = field;
    if (!form) return;
    const root = /** @type {Document} */ (field.getRootNode());
    const buttons = /** @type {NodeListOf<HTMLButtonElement>} */ (root.querySelectorAll(SUBMIT));
    const button = [...buttons].find((it) => it.form === form);
    if (button) return void (button.disabled || act.activate(call, button));
    const fields = [...root.querySelectorAll("input")].filter((it) => it.form === form);
    if (!call.scope.contains(form) || fields.filter((it) => it.matches(":read-write")).length > 1) return;
    if (act.opensTab(field, Element.prototype.getAttribute.call(form, "target"))) call.gesture ??= "newTab";
    else HTMLFormElement.prototype.requestSubmit.call(form);
  }

  /** @type {(call: ActCall, element: Element, key: string) => void} */
  function arrow(call, element, key) {
    const way = ARROWS[key];
    if (element.matches("input:is([type=range], [type=number]):not([readonly])")) {
      const input = /** @type {HTMLInputElement} */ (element);
      const isVertical = key === "ArrowUp" || key === "ArrowDown";
      if (input.step === "any" || (input.type === "number" && !isVertical)) return;
      input.stepUp(isVertical ? -way : way);
      act.announce(call, input);
    } else if (element.localName === "select") {
      const { options, selectedIndex } = /** @type {HTMLSelectElement} */ (element);
      const ahead =
        way > 0 ? [...options].slice(selectedIndex + 1) : [...options].slice(0, selectedIndex).reverse();
      const next = ahead.find((option) => !option.matches(":disabled"));
      if (!next || !call.scope.contains(next)) return;
      next.selected = true;
      act.announce(call, element);
    } else if (element.matches("input[type=radio]")) {
      const { name, form } = /** @type {HTMLInputElement} */ (element);
      const radios = [.../** @type {Document} */ (element.getRootNode()).querySelectorAll("input")].filter(
        (it) =>
          it.type === "radio" &&
          it.name === name &&
          it.form === form &&
          !it.disabled &&
          call.scope.contains(it),
      );
      const next = radios.at((radios.findIndex((it) => it === element) + way) % radios.length) ?? element;
      act.focus(call, next);
      act.activate(call, next);
    }
  }

  /** @type {(field: HTMLElement, key: Partial<StepKey>) => void} */
  function moveCaret(field, { key = "", shiftKey, ctrlKey }) {
    const way = (ARROWS[key] ?? (key === "Home" ? -1 : 1)) > 0 ? "forward" : "backward";
    const across = ctrlKey ? "word" : "character";
    const unit = key in ARROWS ? (/Up|Down/.test(key) ? "line" : across) : "lineboundary";
    if (field.isContentEditable)
      return field.ownerDocument.getSelection()?.modify(shiftKey ? "extend" : "move", way, unit);
    const input = /** @type {HTMLInputElement} */ (field);
    const { selectionStart: start, selectionEnd: end, value } = input;
    if (start === null || end === null) return;
    const near = start < end && !shiftKey ? 0 : 1;
    const [before, after] =
      unit === "character" ? [Math.max(start - near, 0), end + near] : [0, value.length];
    if (way === "forward") input.setSelectionRange(shiftKey ? start : after, after);
    else input.setSelectionRange(before, shiftKey ? end : before);
  }

  /** @type {(call: ActCall, field: HTMLElement, key: Partial<StepKey>) => void} */
  function pressInField(call, field, key) {
    const { key: name = "", ctrlKey, metaKey, altKey, shiftKey } = key;
    if (name in ARROWS || name === "Home" || name === "End") return moveCaret(field, key);
    if (ctrlKey || metaKey || altKey) return name === "a" && !altKey ? act.selectAll(field) : undefined;
    if (name === "Backspace") act.edit(call, field, "deleteContentBackward");
    else if (name === "Delete") act.edit(call, field, "deleteContentForward");
    else if ([...name].length === 1) act.edit(call, field, "insertText", name);
    else if (name === "Enter" && field.localName !== "input")
      act.edit(call, field, shiftKey || !field.isContentEditable ? "insertLineBreak" : "insertParagraph");
  }

  /** @type {(call: ActCall, element: Element, key: Partial<StepKey>) => void} */
  function react(call, element, key) {
    const { key: name = "" } = key;
    if (name === "Tab") return tab(call, element, key.shiftKey ? -1 : 1);
    if (name === "Escape") return escape(call, element);
    if (name === "Enter" && element.matches(`a[href], ${BUTTON}`)) return act.activate(call, element);
    if (name === "Enter" && element.localName === "input")
      return submitFrom(call, /** @type {HTMLInputElement} */ (element));
    if (name in ARROWS) arrow(call, element, name);
    const isField =
      element.matches("input, textarea") || /** @type {HTMLElement} */ (element).isContentEditable;
    if (isField && !element.matches("[type=range]") && act.fieldOf(call, element) === element)
      pressInField(call, /** @type {HTMLElement} */ (element), key);
  }

  act.press = async (call, element, key, { isBare } = {}) => {
    const { key: name = "", keyCode } = key;
    const init = { ...key, which: keyCode };
    const isTyped = ([...name].length === 1 && !key.ctrlKey && !key.metaKey) || name === "Enter";
    const charCode = name === "Enter" ? 13 : name.codePointAt(0);
    const typed = { ...init, charCode, keyCode: charCode, which: charCode };
    call.hasBegun = true;
    let goesOn = act.fire(call, element, "KeyboardEvent", "keydown", init);
    if (goesOn && isTyped) goesOn = act.fire(call, element, "KeyboardEvent", "keypress", typed);
    if (goesOn && !isBare && call.scope.contains(element)) react(call, element, key);
    await act.yield(call);
    const now = act.focused();
    const isReleased = act.fire(
      call,
      now && call.scope.contains(now) ? now : element,
      "KeyboardEvent",
      "keyup",
      init,
    );
    if (goesOn && isReleased && name === " " && element.matches(`${BUTTON}, [type=checkbox], [type=radio]`))
      act.activate(call, element);
  };

  act.cancel = (call, element) => {
    const isBare = !surface.chainOf(element).some((it) => it.matches(":popover-open"));
    return act.press(call, element, { key: "Escape", code: "Escape", keyCode: 27 }, { isBare });
  };

  act.actions.press = {
    check(call, { target, key }, [element]) {
      if (!element) return call.scope.contains(document.body) ? undefined : { type: "noFocus" };
      const fault = target === null ? undefined : act.checkKeys(call, element);
      const activates = key.key === "Enter" && element.matches(`a[href], ${BUTTON}`);
      return fault ?? (activates ? act.checkActivation(call, element) : undefined);
    },
    async perform(call, { key }, [element = document.body]) {
      if (element !== document.body) act.focus(call, act.fieldOf(call, element) ?? element);
      await act.yield(call);
      const now = act.focused();
      await act.press(
        call,
        now && element !== document.body && surface.chainOf(now).includes(element) ? now : element,
        key,
      );
    },
  };
})();
