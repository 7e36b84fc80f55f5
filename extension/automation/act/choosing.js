// The steps that choose something: select, check and upload.
(() => {
  const automation = globalThis.inkgateAutomation;
  const surface = globalThis.inkgateSurface;
  const { act } = automation;
  if (act.actions.select) return;

  const OPTION = "[role=option], [role=menuitemradio], [role=menuitem], [role=menuitemcheckbox]";
  const OPENER = "[role=combobox], [aria-haspopup]:not([aria-haspopup=false]), [aria-expanded]";
  const CHECKABLE = `input:is([type=checkbox], [type=radio]), [aria-pressed],
    [role=checkbox], [role=radio], [role=switch], [role=menuitemcheckbox], [role=menuitemradio]`;
  const LIST_PATIENCE_MS = 2000;
  const LISTED_OPTIONS = 15;

  /** @param {string} text */
  const plain = (text) => text.replace(/\s+/g, " ").trim().toLowerCase();

  /** @type {(call: ActCall, element: Element, selector: string) => Element | undefined} */
  function controlOf(call, element, selector) {
    const own = /** @type {HTMLLabelElement} */ (element).control ?? element;
    if (own.matches(selector)) return call.scope.contains(own) ? own : undefined;
    const inner = act.within(call, element, selector);
    return inner.length === 1 ? inner[0] : undefined;
  }

  /** @type {(call: ActCall, option: Element) => string} */
  const wordsOf = (call, option) =>
    option.localName === "option"
      ? /** @type {HTMLOptionElement} */ (option).label
      : automation.look(call.scope).nameOf(option);

  /** @type {(call: ActCall, options: Element[], words: string) => Element | undefined} */
  function match(call, options, words) {
    const wanted = plain(words);
    const texts = options.map((option) => wordsOf(call, option));
    const exact = options[texts.indexOf(words)] ?? options[texts.map(plain).indexOf(wanted)];
    // A part counts if it is whole words of one option alone: "Male" is not in "Female".
    const spaced = (/** @type {string} */ text) => ` ${plain(text.replace(/[^\p{L}\p{N}]/gu, " "))} `;
    const partly = options.filter((_, index) => spaced(texts[index]).includes(spaced(words)));
    return exact ?? (partly.length === 1 && spaced(words).trim() ? partly[0] : undefined);
  }

  /** @type {(call: ActCall, options: Element[]) => StepFault} */
  const noOption = (call, options) => ({
    type: "noOption",
    options: options.slice(0, LISTED_OPTIONS).map((option) => wordsOf(call, option)),
    count: options.length,
  });

  /** @type {(call: ActCall, list: Element) => Element[]} */
  const nativeOptions = (call, list) =>
    act.within(call, list, "option").filter((option) => getComputedStyle(option).display !== "none");

  /** @type {(call: ActCall, parts: Element[]) => Element[]} */
  function optionsIn(call, parts) {
    const { isShown } = automation.look(call.scope);
    return parts.flatMap((part) => act.within(call, part, OPTION)).filter((option) => isShown(option));
  }

  /** @param {Element} opener The elements that it says it opens. */
  function tiedTo(opener) {
    const ids = ["aria-controls", "aria-owns"].flatMap(
      (name) => opener.getAttribute(name)?.split(/\s+/) ?? [],
    );
    const root = /** @type {Document} */ (opener.getRootNode());
    return ids.flatMap((id) => root.getElementById(id) ?? []);
  }

  /** @type {(call: ActCall, opener: Element) => Element[]} The choices in a button's list that has no roles. */
  function plainOptionsOf(call, opener) {
    if (opener.matches("input, [role=combobox]")) return [];
    const look = automation.look(call.scope);
    const isChoice = (/** @type {Element} */ it) =>
      /^(button|link|clickable)$/.test(look.roleOf(it, look.reach(it))) && look.isShown(it);
    let next = opener.nextElementSibling;
    while (next && call.scope.excludes(next)) next = next.nextElementSibling;
    const lists = opener.matches("[aria-controls], [aria-owns]") ? tiedTo(opener) : next ? [next] : [];
    return lists.flatMap((list) => act.within(call, list, "*")).filter(isChoice);
  }

  /** @type {(call: ActCall, opener: Element, earlier: Element[]) => Element[]} */
  function optionsOf(call, opener, earlier) {
    const tied = optionsIn(call, tiedTo(opener));
    const parts =
      opener.ownerDocument === document ? call.scope.roots() : [opener.ownerDocument.documentElement];
    if (tied.length > 0) return tied;
    const isNew = (/** @type {Element} */ option) => !earlier.includes(option);
    const marked = optionsIn(call, parts).filter(isNew);
    return marked.length > 0 ? marked : plainOptionsOf(call, opener).filter(isNew);
  }

  /** @type {(call: ActCall, opener: Element, words: string) => Promise<Element[]>} */
  async function open(call, opener, words) {
    const isOpen = opener.ariaExpanded === "true";
    const earlier = isOpen ? [] : [...optionsOf(call, opener, []), ...plainOptionsOf(call, opener)];
    if (!isOpen) await act.click(call, opener);
    const list = () => optionsOf(call, opener, earlier);
    /** @param {() => unknown} isThere */
    async function waitFor(isThere) {
      await act.settle(call, [opener]);
      await automation.admitPopups(call.scope, call.signal);
      await act.until(call, LIST_PATIENCE_MS, isThere);
    }
    const field = act.fieldOf(call, opener);
    const searches = field && !field.matches("[readonly]") && !automation.isSecret(field);
    await waitFor(() => searches || list().length);
    if (searches && !match(call, list(), words)) {
      await act.type(call, field, words, false);
      await waitFor(() => match(call, list(), words));
    }
    return list();
  }

  /** @type {(call: ActCall, cell: Element) => Element[]} Those of the list that is open in it. */
  function choicesIn(call, cell) {
    const look = automation.look(call.scope);
    const isChoice = (/** @type {Element} */ it) => it.matches(OPTION) || look.isItem(look.reach(it));
    return act.within(call, cell, "[role], [class]").filter(isChoice).filter(look.isShown);
  }

  /** @type {(call: ActCall, list: Element, words: string) => StepFault | void} */
  function checkNative(call, list, words) {
    const options = nativeOptions(call, list);
    const option = match(call, options, words);
    if (!option && act.isDisabled(list)) return { type: "disabled" };
    if (!option) return noOption(call, automation.isSecret(list) ? [] : options);
    return option.matches(":disabled") ? { type: "disabled" } : act.checkKeys(call, list);
  }

  /** @type {(call: ActCall, cell: Element, words: string) => Promise<Outcome>} */
  async function selectInCell(call, cell, words) {
    const earlier = optionsIn(call, call.scope.roots());
    function list() {
      const own = choicesIn(call, cell);
      return own.length > 0 ? own : optionsIn(call, call.scope.roots()).filter((it) => !earlier.includes(it));
    }
    if (list().length === 0) {
      const { fault } = await act.click(call, cell, 2);
      if (fault) return { fault, isRefused: true };
      await act.settle(call, [cell]);
      await automation.admitPopups(call.scope, call.signal);
    }
    const field = /** @type {HTMLSelectElement | undefined} */ (controlOf(call, cell, "select"));
    const [editor] = act.within(call, cell, "input, select, textarea");
    const options = field ? nativeOptions(call, field) : list();
    if (!editor && options.length === 0) return { fault: { type: "noEditor" } };
    const option = match(call, options, words);
    const refusal = field && checkNative(call, field, words);
    if (refusal || !option) {
      /** @type {StepFault} */
      const fault = refusal ?? (options.length > 0 ? noOption(call, options) : { type: "wrongKind" });
      const focused = act.focused();
      await act.cancel(call, focused && call.scope.contains(focused) ? focused : cell);
      return { fault, isRefused: true };
    }
    const wanted = plain(wordsOf(call, option));
    const { fault } = field ? selectInNative(call, field, words, true) : await act.click(call, option);
    if (fault) return { fault, isRefused: true };
    if (field) act.focus(call, null);
    const isShown = () =>
      list().length === 0 && plain(automation.look(call.scope).nameOf(cell)).includes(wanted);
    return {
      read: () => ({ holds: isShown() || (!!field?.isConnected && option.matches(":checked")), shows: null }),
    };
  }

  /** @type {(call: ActCall, list: HTMLSelectElement, words: string, checked: boolean) => Outcome} */
  function selectInNative(call, list, words, checked) {
    const find = () => /** @type {HTMLOptionElement} */ (match(call, nativeOptions(call, list), words));
    const option = find();
    call.hasBegun = true;
    act.focus(call, list);
    option.selected = checked;
    act.announce(call, list);
    return { read: () => ({ holds: (find() ?? option).selected === checked, shows: null }) };
  }

  /** @type {(call: ActCall, list: Element, words: string, checked: boolean) => Promise<Outcome>} */
  async function selectInCustom(call, list, words, checked) {
    const isOpener = list.matches(OPENER) && !list.matches("[role=listbox], [role=menu]");
    const options = isOpener ? await open(call, list, words) : optionsIn(call, [list]);
    const option = match(call, options, words);
    const close = async () => {
      const now = act.focused();
      if (isOpener && list.ariaExpanded === "true" && now) await act.cancel(call, now);
    };
    if (!option) {
      // A closed list's options have no words.
      const fault = noOption(call, options);
      return (await close(), { fault, isRefused: true });
    }
    const isChosen = () => option.matches("[aria-selected=true], [aria-checked=true]");
    const wanted = plain(wordsOf(call, option));
    const allowsSeveral = option.closest("[aria-multiselectable=true]");
    if (!checked && !allowsSeveral) return (await close(), { fault: { type: "wrongKind" }, isRefused: true });
    // Some lists mark the option under the pointer as selected, and a second click would take a choice back.
    if (!allowsSeveral || isChosen() !== checked) {
      await act.until(call, LIST_PATIENCE_MS, () => !act.isMoving(option) && !act.checkClick(call, option));
      const fault = act.checkClick(call, option) ?? (await act.click(call, option)).fault;
      if (fault) return (await close(), { fault, isRefused: true });
    }
    await act.yield(call);
    if (!checked) await act.until(call, LIST_PATIENCE_MS, () => !isChosen());
    const wasChosen = Boolean(allowsSeveral) && isChosen();
    if (allowsSeveral) await close();
    if (!checked) return { read: () => ({ holds: !wasChosen, shows: null }) };
    const { ref } = act.name(call, list);
    const read = () => {
      const [now = list] = list.isConnected ? [] : automation.resolve(ref, call.scope);
      // A list that searches shows its choice beside its field.
      const around = surface.chainOf(now).slice(0, now.localName === "input" ? 3 : 1);
      const look = automation.look(call.scope);
      const shown = around
        .flatMap((it) => look.reach(it) ?? [])
        .map((sight) => plain(look.wordsOf(sight).text));
      const value = plain(String(/** @type {HTMLInputElement} */ (now).value ?? ""));
      const isClosed = isOpener && now.ariaExpanded !== "true";
      const shows = (/** @type {string} */ text) => text && (text.includes(wanted) || wanted.includes(text));
      const isCommand = option.matches("[role=menuitem]") || !option.matches(OPTION);
      const isShown = isClosed && (isCommand || [...shown, value].some(shows));
      return {
        holds: wasChosen || isShown || (!isClosed && isChosen()) || option.ariaChecked === "true",
        shows: null,
      };
    };
    return { read };
  }

  /** @type {(call: ActCall, element: Element) => Element | undefined} */
  const listOf = (call, element) =>
    element.matches(`${OPENER}, [role=listbox], [role=menu]`)
      ? element
      : (controlOf(call, element, "select") ??
        controlOf(call, element, "[role=combobox]") ??
        controlOf(call, element, OPENER) ??
        listBeside(call, element));

  /** @type {(call: ActCall, button: Element) => Element | undefined} The list whose arrow it is. */
  function listBeside(call, button) {
    if (!surface.isControl(button) || /\p{L}/u.test(/** @type {HTMLElement} */ (button).innerText)) return;
    const boxes = surface
      .chainOf(button)
      .slice(1, 3)
      .filter((it) => call.scope.contains(it));
    return boxes.map((box) => controlOf(call, box, "[role=combobox]")).find(Boolean);
  }

  act.actions.select = {
    check(call, { option: words, checked }, [element]) {
      const list = listOf(call, element);
      if (!list && checked && act.isCell(call, element))
        return choicesIn(call, element).length > 0 ? undefined : act.checkCell(call, element);
      if (!list || (!checked && list.matches("select:not([multiple])"))) return { type: "wrongKind" };
      if (list.localName === "select") return checkNative(call, list, words);
      return list.ariaExpanded === "true" ? undefined : act.checkClick(call, list);
    },
    perform(call, { option: words, checked }, [element]) {
      const list = /** @type {HTMLSelectElement | undefined} */ (listOf(call, element));
      if (!list) return selectInCell(call, element, words);
      return (list.localName === "select" ? selectInNative : selectInCustom)(call, list, words, checked);
    },
  };

  /** @param {Element} box Null while it is neither. */
  function isChecked(box) {
    const { checked, indeterminate } = /** @type {HTMLInputElement} */ (box);
    if (box.localName === "input") return indeterminate ? null : checked;
    const state = box.ariaChecked ?? box.ariaPressed;
    return state === "mixed" ? null : state === null ? automation.isSwitchedOn(box) : state === "true";
  }

  /** @type {(call: ActCall, element: Element) => Element | undefined} */
  function boxOf(call, element) {
    const look = automation.look(call.scope);
    const isSwitch = look.roleOf(element, look.reach(element)) === "switch";
    return controlOf(call, element, CHECKABLE) ?? (isSwitch ? element : undefined);
  }

  act.actions.check = {
    check(call, { checked }, [element]) {
      const box = boxOf(call, element);
      if (!box || (!checked && isChecked(box) && box.matches("[type=radio], [role$=radio]")))
        return { type: "wrongKind" };
      if (isChecked(box) === checked) return;
      return act.isDisabled(box)
        ? { type: "disabled" }
        : act.checkClick(call, element === box ? box : element);
    },
    async perform(call, { checked }, [element]) {
      const box = /** @type {Element} */ (boxOf(call, element));
      const { ref } = act.name(call, element);
      function read() {
        const [again] = box.isConnected ? [] : automation.resolve(ref, call.scope);
        return {
          holds: isChecked((again && boxOf(call, again)) ?? box) === checked,
          shows: null,
        };
      }
      if (isChecked(box) === checked) return {};
      const click = () => act.click(call, "hit" in act.aim(call, box) ? box : element);
      const wasMixed = isChecked(box) === null;
      let outcome = await click();
      if (wasMixed && !outcome.fault) {
        // From there the page chooses which way the first click goes.
        await act.settle(call, [box]);
        if (box.isConnected && isChecked(box) === !checked)
          outcome = { ...(await click()), isRefused: false };
      }
      await act.yield(call);
      // A list of things to do may take a ticked one away.
      const wasTaken = read().holds;
      return outcome.fault
        ? outcome
        : { read: () => (box.isConnected || !wasTaken ? read() : { holds: true, shows: null }) };
    },
  };

  /** @type {(call: ActCall, element: Element) => Promise<Element | undefined>} The file field that a button opens. */
  async function fieldOpenedBy(call, element) {
    /** @type {Element | undefined} */
    let field;
    /** @param {Event} event */
    function hear(event) {
      const target = /** @type {Element} */ (event.composedPath()[0]);
      if (!target.matches?.("input[type=file]")) return;
      event.preventDefault();
      field = target;
    }
    const view = act.viewOf(element);
    view.addEventListener("click", hear, { capture: true, signal: call.signal });
    await act.click(call, element);
    await act.until(call, 200, () => field);
    view.removeEventListener("click", hear, { capture: true });
    call.gesture = undefined;
    return field && call.scope.contains(field) ? field : undefined;
  }

  act.actions.upload = {
    check(call, _, [element]) {
      const field = controlOf(call, element, "input[type=file]");
      if (field && act.isDisabled(field)) return { type: "disabled" };
      return field ? act.checkKeys(call, element) : act.checkClick(call, element);
    },
    async perform(call, { file }, [element]) {
      const view = act.viewOf(element);
      const dataTransfer = new view.DataTransfer();
      const bytes = Uint8Array.fromBase64(file.base64);
      dataTransfer.items.add(new view.File([bytes], file.name, { type: file.mediaType }));
      let field = controlOf(call, element, "input[type=file]");
      if (!field && surface.isControl(element)) field = await fieldOpenedBy(call, element);
      call.hasBegun = true;
      if (field) {
        /** @type {HTMLInputElement} */ (field).files = dataTransfer.files;
        return act.announce(call, field);
      }
      // Firefox lets a page read only the files that its own world has put in a drop.
      const drop = { detail: dataTransfer.files[0] };
      const isAccepted =
        call.scope.contains(element) && !act.fire(call, element, "CustomEvent", "inkgate-drop", drop);
      return isAccepted ? {} : { fault: { type: "wrongKind" }, isRefused: !surface.isControl(element) };
    },
  };
})();
