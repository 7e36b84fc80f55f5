// Typing in fields and rich editors, and reading back what they kept.
(() => {
  const automation = globalThis.inkgateAutomation;
  const { act } = automation;
  if (Object.hasOwn(act, "type")) return;

  const NOT_TEXT = "button, submit, reset, image, checkbox, radio, file, hidden".split(", ");
  const FIELD = `textarea, input:not(${NOT_TEXT.map((type) => `[type=${type}]`)})`;
  const EDITOR = "[contenteditable]:not([contenteditable=false])";
  /** @type {Record<string, string>} The editing command for each `inputType`. */
  const COMMANDS = {
    insertText: "insertText",
    insertParagraph: "insertParagraph",
    insertLineBreak: "insertLineBreak",
    deleteContentBackward: "delete",
    deleteContentForward: "forwardDelete",
  };
  /** @type {Record<string, string>} By a field's type. */
  const FORMATS = {
    date: "2030-05-17",
    time: "14:30",
    "datetime-local": "2030-05-17T14:30",
    month: "2030-05",
    week: "2030-W20",
    color: "#1a2b3c",
    number: "-1234.5",
  };
  const XHTML = "http://www.w3.org/1999/xhtml";
  const MOST_SHOWN = 2000;

  /** @param {Element} element @returns {element is HTMLInputElement} */
  const isPlain = (element) => element.matches(FIELD);

  act.fieldOf = (call, element) => {
    let field = /** @type {HTMLElement} */ (/** @type {HTMLLabelElement} */ (element).control ?? element);
    while (!isPlain(field) && field.isContentEditable && field.parentElement?.isContentEditable)
      field = field.parentElement;
    if (!isPlain(field) && !field.isContentEditable && !automation.editorAround(field)) {
      const shown = act
        .within(call, element, `${FIELD}, ${EDITOR}, [role=textbox]`)
        .filter(globalThis.inkgateSurface.isShown);
      const own = shown.filter((it) => automation.editorAround(it) && it.ariaHidden !== "true");
      const inner = own.length > 0 ? own : shown.filter((it) => it.matches(`${FIELD}, ${EDITOR}`));
      return inner.length === 1 ? /** @type {HTMLElement} */ (inner[0]) : undefined;
    }
    return call.scope.contains(field) ? field : undefined;
  };

  act.selectAll = (field) => {
    if (isPlain(field)) field.select();
    else field.ownerDocument.getSelection()?.selectAllChildren(field);
  };

  /** @param {HTMLElement} field An editing command goes to the selection, wherever that is. */
  function hasCaret(field) {
    const selection = field.ownerDocument.getSelection();
    if (act.focused() !== field) return false;
    if (isPlain(field) || field.getRootNode() !== field.ownerDocument) return true;
    return field.contains(selection?.anchorNode ?? null) && field.contains(selection?.focusNode ?? null);
  }

  /** @type {(call: ActCall, editor: HTMLElement) => boolean} */
  const holdsHiddenPart = ({ scope }, editor) =>
    scope.hasHiddenParts && [...editor.querySelectorAll("*")].some((part) => scope.excludes(part));

  /** @type {(field: HTMLElement, inputType: string, data: string) => void} */
  function editByHand(field, inputType, data) {
    const text = inputType === "insertText" ? data : inputType.startsWith("insert") ? "\n" : "";
    if (isPlain(field)) {
      const { value } = field;
      let [start, end] = [field.selectionStart ?? value.length, field.selectionEnd ?? value.length];
      if (start === end && inputType === "deleteContentBackward") start = Math.max(start - 1, 0);
      else if (start === end && inputType === "deleteContentForward") end++;
      if (field.selectionStart === null) field.value = value.slice(0, start) + text + value.slice(end);
      else field.setRangeText(text, start, end, "end");
      return;
    }
    const selection = /** @type {Selection} */ (field.ownerDocument.getSelection());
    const range = selection.getRangeAt(0);
    range.deleteContents();
    if (!text) return;
    const isBreak = text === "\n";
    const node = isBreak ? field.ownerDocument.createElement("p") : field.ownerDocument.createTextNode(text);
    const block = [...field.children].find((child) => child.contains(range.startContainer));
    if (isBreak && block) block.after(node);
    else range.insertNode(node);
    selection.collapse(node, isBreak ? 0 : text.length);
  }

  act.edit = (call, field, inputType, data = "") => {
    if (!hasCaret(field) || field.matches("[readonly]") || holdsHiddenPart(call, field)) return;
    const init = { inputType, data: data || null };
    // Lexical and Slate make the edit themselves.
    if (!act.fire(call, field, "InputEvent", "beforeinput", init) || !hasCaret(field)) return;
    const state = () => (isPlain(field) ? field.value : field.innerHTML);
    const before = state();
    /** @type {Event[]} */
    const heard = [];
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    for (const type of ["beforeinput", "input"])
      act.viewOf(field).addEventListener(type, (event) => heard.push(event), options);
    const isDone = field.ownerDocument.execCommand(COMMANDS[inputType], false, data);
    listening.abort();
    const isTaken = heard.some(({ type, defaultPrevented }) => type === "input" || defaultPrevented);
    // Firefox ignores commands in a tab in the background. Editors take up what changes in their elements.
    if (isTaken || state() !== before || (isDone && !document.hidden) || !hasCaret(field)) return;
    editByHand(field, inputType, data);
    act.fire(call, field, "InputEvent", "input", { ...init, cancelable: false });
  };

  /** @type {(call: ActCall, field: HTMLInputElement, text: string) => void} */
  function fill(call, field, text) {
    const init = text ? { inputType: "insertText", data: text } : { inputType: "deleteContentBackward" };
    // Suggestions and searches often wait for a key. This one is what a phone's keyboard sends.
    const key = { key: "Unidentified" };
    act.fire(call, field, "KeyboardEvent", "keydown", key);
    if (act.fire(call, field, "InputEvent", "beforeinput", init)) {
      field.value = field.maxLength >= 0 ? text.slice(0, field.maxLength) : text;
      act.fire(call, field, "InputEvent", "input", { ...init, cancelable: false });
    }
    act.fire(call, field, "KeyboardEvent", "keyup", key);
    act.fire(call, field, "Event", "change", { cancelable: false, composed: false });
  }

  act.pressToPlaceCaret = async (call, editor, append) => {
    const isMac = navigator.platform.startsWith("Mac");
    const all = { key: "a", code: "KeyA", keyCode: 65, ctrlKey: !isMac, metaKey: isMac };
    const end = isMac
      ? { key: "ArrowDown", keyCode: 40, metaKey: true }
      : { key: "End", keyCode: 35, ctrlKey: true };
    const isOwn = !act.fire(call, editor, "KeyboardEvent", "keydown", append ? end : all);
    act.fire(call, editor, "KeyboardEvent", "keyup", append ? end : all);
    await act.yield(call);
    return isOwn;
  };

  /** @type {(call: ActCall, editor: HTMLElement, append: boolean) => Promise<void>} */
  async function placeCaret(call, editor, append) {
    const selection = /** @type {Selection} */ (editor.ownerDocument.getSelection());
    // A code editor has only part of a long text in its elements, and knows these keys.
    const isOwn = await act.pressToPlaceCaret(call, editor, append);
    if (isOwn && hasCaret(editor) && (append || !selection.isCollapsed)) return;
    let last = /** @type {Node} */ (editor);
    while (
      /** @type {HTMLElement} */ (last.lastChild)?.isContentEditable &&
      last.lastChild?.nodeName !== "BR"
    )
      last = /** @type {Node} */ (last.lastChild);
    selection.selectAllChildren(append ? last : editor);
    if (append) selection.collapseToEnd();
    await tellSelection(call, editor);
  }

  /** @type {(call: ActCall, editor: HTMLElement) => Promise<void>} Editors keep a selection of their own. */
  async function tellSelection(call, editor) {
    await act.yield(call);
    act.fire(call, editor, "Event", "selectionchange", { cancelable: false });
    await act.yield(call);
  }

  /** @type {(call: ActCall, editor: HTMLElement, text: string, append: boolean) => Promise<void>} */
  async function write(call, editor, text, append) {
    await placeCaret(call, editor, append);
    if (!append && (!text || text.startsWith("\n"))) act.edit(call, editor, "deleteContentBackward");
    // No Enter key is sent, since that would send a chat's message.
    for (const [index, line] of text.split("\n").entries()) {
      if (index > 0) {
        act.edit(call, editor, "insertParagraph");
        await tellSelection(call, editor);
      }
      if (line) act.edit(call, editor, "insertText", line);
      await tellSelection(call, editor);
    }
  }

  /** @param {string} text Editors spell spaces and line ends in their own ways. */
  const tidy = (text) => text.replace(/[\s\u200b\ufeff]+/g, " ").trim();

  /** @param {HTMLElement} editor Without its placeholder. */
  function textOf(editor) {
    const fixed = [...editor.querySelectorAll("[contenteditable=false]")];
    const without = (/** @type {string} */ text, /** @type {Element} */ part) =>
      text.replace(/** @type {HTMLElement} */ (part).innerText ?? "", "");
    return tidy(fixed.reduce(without, editor.innerText));
  }

  act.type = async (call, field, text, append) => {
    const wasSecret = automation.isSecret(field);
    const before = isPlain(field) ? field.value : textOf(field);
    call.hasBegun = true;
    act.focus(call, field);
    await act.yield(call);
    const pasted = await act.typeInCodeEditor(call, field, text, append);
    if (pasted) return pasted;
    if (isPlain(field)) fill(call, field, append ? before + text : text);
    else await write(call, field, text, append);
    const { ref } = act.name(call, field);
    function read() {
      const [again] = field.isConnected ? [] : automation.resolve(ref, call.scope);
      const now = (again && act.fieldOf(call, again)) ?? field;
      const isSecret =
        wasSecret || automation.isSecret(now) || (now.isConnected && !call.scope.contains(now));
      if (isPlain(now)) {
        const { value } = now;
        const holds = value === (append ? before + text : text);
        const added = append && value.startsWith(before) ? value.slice(before.length) : value;
        return { holds, shows: isSecret ? null : added.slice(0, MOST_SHOWN) };
      }
      const shown = textOf(now);
      const hasGrown = !tidy(text) || shown !== before;
      const holds = append ? hasGrown && shown.endsWith(tidy(text)) : shown === tidy(text);
      // An editor's own text can hold words that a person cannot see, so only what was typed is quoted.
      return { holds, shows: isSecret || shown ? null : "" };
    }
    return { read };
  };

  /** @type {(field: HTMLElement, text: string) => string | undefined} An example, if the field would drop the text. */
  function formatMissed(field, text) {
    if (!isPlain(field) || !text || !Object.hasOwn(FORMATS, field.type)) return;
    const probe = Object.assign(document.createElementNS(XHTML, "input"), { type: field.type, value: text });
    const isKept =
      field.type === "color" ? probe.value !== "#000000" || /^(#0+|black)$/i.test(text) : probe.value;
    return isKept ? undefined : FORMATS[field.type];
  }

  act.checkField = (call, field, { text, append }) => {
    if (field.matches("[readonly], [aria-readonly=true]")) return { type: "readOnly" };
    if (append && automation.isSecret(field)) return { type: "secretAppend" };
    const example = append ? undefined : formatMissed(field, text);
    if (example) return { type: "wrongFormat", example };
    const whole = automation.editorAround(field) ?? field;
    if (!call.scope.contains(whole)) return { type: "reachesOutside" };
    return holdsHiddenPart(call, whole) ? { type: "reachesOutside" } : act.checkKeys(call, field);
  };

  act.actions.type = {
    check(call, step, [element]) {
      const field = act.fieldOf(call, element);
      if (!field && act.isCell(call, element)) return act.checkCell(call, element);
      if (!field)
        return {
          type: element.matches("[contenteditable], [aria-readonly=true]") ? "readOnly" : "wrongKind",
        };
      return act.checkField(call, field, step);
    },
    perform(call, step, [element]) {
      const field = act.fieldOf(call, element);
      return field ? act.type(call, field, step.text, step.append) : act.typeInCell(call, element, step);
    },
  };
})();
