// Typing in a cell of a spreadsheet or a data grid, which has a field only while it is being edited.
(() => {
  const automation = globalThis.inkgateAutomation;
  const surface = globalThis.inkgateSurface;
  const { act } = automation;
  if (Object.hasOwn(act, "typeInCell")) return;

  const OPENING_MS = 1000;
  const CLOSING_MS = 200;
  const ENTER = { key: "Enter", code: "Enter", keyCode: 13 };

  act.isCell = ({ scope }, element) => {
    const look = automation.look(scope);
    return look.roleOf(element, look.reach(element)) === "cell" && !element.matches("a, button");
  };

  act.checkCell = (call, cell) => {
    const aim = act.aim(call, cell);
    const chain = "hit" in aim ? surface.chainOf(aim.hit) : [];
    // A double click would press a button that fills the cell.
    const isOnControl = chain.slice(0, Math.max(chain.indexOf(cell), 0)).some(surface.isControl);
    return isOnControl ? { type: "wrongKind" } : act.checkClick(call, cell);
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

  /**
   * A ref ends when its row's words change. `keepRefs` keeps those of a cell's row through an edit of the
   * cell, unless a grid that sorts itself has given the row's nodes to another.
   * @type {(call: ActCall, cell: Element) => {keepRefs(): void, isReused(): boolean}}
   */
  function watchRow(call, cell) {
    const row = cell.closest("tr, [role=row]");
    if (!row) return { keepRefs() {}, isReused: () => false };
    const others = [...row.children].filter((it) => !it.contains(cell) && call.scope.contains(it));
    const words = () => others.map((it) => automation.look(call.scope).nameOf(it));
    const before = words();
    const keep = automation.refs(automation.look(call.scope)).hold(act.within(call, row, "*"));
    /** @type {(now: string, at: number) => boolean} A formula may give another number. */
    const isSame = (now, at) => now === before[at] || (at > 0 && !/\p{L}/u.test(now + before[at]));
    const title = before.findIndex((it) => /\p{L}/u.test(it));
    return {
      keepRefs: () => cell.isConnected && words().every(isSame) && keep(),
      isReused: () => cell.isConnected && title >= 0 && words()[title] !== before[title],
    };
  }

  act.typeInCell = async (call, cell, step) => {
    const { text, append } = step;
    const { ref } = act.name(call, cell);
    const now = () => (cell.isConnected ? cell : (automation.resolve(ref, call.scope)[0] ?? cell));
    const words = () => automation.look(call.scope).nameOf(now());
    const before = words();
    const row = watchRow(call, cell);
    const opened = await act.click(call, cell, 2);
    if (opened.fault) return opened;
    const field = await act.until(call, OPENING_MS, () => editorOf(call, now()));
    const [list] = act.within(call, now(), "input, select");
    if (!field && !list) return { fault: { type: "noEditor" } };
    /** @type {StepFault | void} */
    const fault =
      !field || field.matches("[readonly]") ? { type: "wrongKind" } : act.checkField(call, field, step);
    if (fault || !field) {
      await act.cancel(call, field ?? list);
      return { fault: fault ?? undefined, isRefused: true };
    }
    const isSecret = automation.isSecret(field);
    const old = isSecret ? null : /** @type {HTMLInputElement} */ (field).value;
    const { read } = await act.type(call, field, text, append);
    await act.yield(call);
    const typed = read?.();
    if (!typed?.holds) {
      await act.cancel(call, field);
      return { read: () => typed ?? { holds: false, shows: null } };
    }
    const isOpen = () => editorOf(call, now()) === field;
    // The browser's own Enter would submit a form around the grid.
    await act.press(call, field, ENTER, { isBare: true });
    if (!(await act.until(call, CLOSING_MS, () => !isOpen()))) act.focus(call, null);
    // A cell may show a formula's result, or a number in its own format.
    const mayLookSame = isSecret || text.startsWith("=") || (append ? !text : text === old);
    /** @type {Outcome} */
    const outcome = { read: readCell };
    function readCell() {
      if (isOpen()) return { holds: false, shows: null };
      const after = words();
      const isAsTyped = after === (append ? before + text : text).trim();
      if (isAsTyped) row.keepRefs();
      // A grid that sorts or filters itself moves a row whose value has changed.
      const hasMoved = !isAsTyped && (!automation.look(call.scope).reach(now()) || row.isReused());
      outcome.remark = hasMoved ? "rowMoved" : undefined;
      if (hasMoved) return { holds: true, shows: null };
      const holds = isAsTyped || (after !== "" && (mayLookSame || after !== before));
      return { holds, shows: isAsTyped || isSecret ? null : after };
    }
    return outcome;
  };
})();
