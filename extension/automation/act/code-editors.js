// Typing in a code editor that draws its text itself, and takes keys through a field that it keeps out of sight.
(() => {
  const automation = globalThis.inkgateAutomation;
  const { act } = automation;
  if (Object.hasOwn(act, "typeInCodeEditor")) return;

  /** An editor draws only the lines around the caret: so much of the text's end is read back. */
  const READ_BACK = { pixelsPerLine: 40, characters: 400 };

  /** @param {string} text */
  const squeezed = (text) => text.replace(/[\s\u200b\u200c\ufeff]+/g, "");
  /** @param {string} text Line numbers have none. */
  const letters = (text) => text.match(/\p{L}/gu)?.length;

  act.typeInCodeEditor = async (call, field, text, append) => {
    const editor = automation.editorAround(field);
    if (!editor || !(await act.pressToPlaceCaret(call, field, append))) return;
    // Going to the end may bring other lines into view.
    if (append) await act.settle(call, [field]);
    const before = editor.textContent;
    const caretLine = () => squeezed(/** @type {HTMLTextAreaElement} */ (field).value ?? "");
    const lineBefore = caretLine();
    // Pasted text is taken as it is, while typed text would get indents and closing brackets.
    if (text) act.fire(call, field, "CustomEvent", "inkgate-paste", { detail: text });
    else if (!append) await act.press(call, field, { key: "Backspace", code: "Backspace", keyCode: 8 });
    const lines = text.split("\n").map(squeezed);
    const last = text
      .slice(-READ_BACK.characters)
      .split("\n")
      .slice(-Math.ceil(editor.clientHeight / READ_BACK.pixelsPerLine))
      .map(squeezed);
    function read() {
      const { textContent: now, innerText } = /** @type {HTMLElement} */ (editor);
      const shown = squeezed(now);
      const isShown = (/** @type {string} */ line) => shown.includes(line);
      const isWhole = letters(innerText) === letters(text) && lines.every(isShown);
      const isNew = Boolean(text) && now !== before && last.every(isShown);
      // Ace draws nothing in a tab in the background, but keeps the caret's line in its field.
      const isUndrawn = document.hidden && now === before && caretLine() !== lineBefore;
      const isInField = isUndrawn && caretLine().endsWith(lines.at(-1) ?? "");
      return { holds: isNew || isInField || (append ? !text : isWhole), shows: null };
    }
    return { read };
  };
})();
