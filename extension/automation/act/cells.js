// Typing in a cell of a spreadsheet or a data grid, which has a field only while it is being edited.
(() => {
  const automation = globalThis.inkgateAutomation;
  const { act } = automation;
  if (Object.hasOwn(act, "typeInCell")) return;

  const EDITOR_MS = 1000;
  const ENTER = { key: "Enter", code: "Enter", keyCode: 13 };

  act.isCell = ({ scope }, element) => {
    const look = automation.look(scope);
    return look.roleOf(element, look.reach(element)) === "cell";
  };

  /** @type {(call: ActCall, cell: Element) => HTMLElement | undefined} The field with the focus, if it is on the cell. */
  function editorOf(call, cell) {
    const focused = act.focused();
    const field = focused && act.fieldOf(call, focused);
    if (!field || field !== focused) return;
    const [own, under] = [field, cell].map((it) => it.getBoundingClientRect());
    const overlaps =
      own.left < under.right && own.right > under.left && own.top < under.bottom && own.bottom > under.top;
    return overlaps || cell.contains(field) ? field : undefined;
  }

  act.typeInCell = async (call, cell, text, append) => {
    const { ref } = act.name(call, cell);
    const now = () => (cell.isConnected ? cell : (automation.resolve(ref, call.scope)[0] ?? cell));
    const words = () => automation.look(call.scope).nameOf(now());
    const before = words();
    const row = cell.closest("tr, [role=row]");
    const keepRefs = automation.refs(automation.look(call.scope)).hold(row ? act.within(call, row, "*") : []);
    const opened = await act.click(call, cell, 2);
    if (opened.fault) return opened;
    const field = await act.until(call, EDITOR_MS, () => editorOf(call, now()));
    if (!field || field.matches("[readonly]")) {
      // It has opened a list, or nothing.
      const type = field || now().querySelector("input, select") ? "wrongKind" : "readOnly";
      return { fault: { type }, isRefused: true };
    }
    const old = /** @type {HTMLInputElement} */ (field).value;
    const { read } = await act.type(call, field, text, append);
    await act.yield(call);
    const typed = read?.();
    if (!typed?.holds) {
      await act.press(call, field, { key: "Escape", code: "Escape", keyCode: 27 });
      return { read: () => typed ?? { holds: false, shows: null } };
    }
    await act.press(call, field, ENTER);
    // A cell may show a formula's result, or a number in its own format.
    const mayLookSame = text.startsWith("=") || (append ? !text : text === old || text === before);
    const isOpen = () => editorOf(call, now()) === field;
    function readCell() {
      const after = isOpen() ? null : words();
      // A grid that sorts itself may have given the row's nodes to another.
      if (cell.isConnected && after === (append ? before + text : text).trim()) keepRefs();
      return { holds: after !== null && (mayLookSame || after !== before), shows: null };
    }
    return { read: readCell };
  };
})();
