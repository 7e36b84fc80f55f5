// Walks the page in reading order, and gathers what a person sees as blocks: a heading, a paragraph, a table's row.
(() => {
  const automation = globalThis.inkgateAutomation;

  const { ELEMENT_NODE, TEXT_NODE } = Node;

  /** A longer text goes on in another block. */
  const LONGEST_BLOCK = 2000;
  /** A longer value is given below its field. */
  const LONGEST_VALUE = 200;
  /** What a control and a cell add to a block, as characters of prose that take as many tokens. */
  const [CONTROL_SIZE, CELL_SIZE] = [20, 8];
  /** Short blocks that stand side by side become one. */
  const SIDE_BY_SIDE = { blocks: 12, size: 300 };
  const MOST_COLUMNS = 100;
  const PLACED = /(^|[ ;])top:|translate/;
  const MOST_PLACED = 1000;
  /** @type {Map<string, Region>} By role or tag. */
  const REGIONS = new Map([
    ["dialog", "dialog"],
    ["alertdialog", "dialog"],
    ["alert", "alert"],
    ["nav", "nav"],
    ["navigation", "nav"],
    ["menu", "menu"],
    ["iframe", "frame"],
    ["radiogroup", "group"],
  ]);
  /** A drawing has many of these, and they say nothing. */
  const SHAPES = new Set(["path", "rect", "circle", "line", "polygon", "polyline", "defs"]);
  const STRUCTURES = new Set(
    `h1 h2 h3 h4 h5 h6 heading table tr row td th cell gridcell columnheader rowheader pre code kbd samp
    del s strike blockquote list li listitem treeitem`.split(/\s+/),
  );
  const CELL = /^(td|th|cell|gridcell|columnheader|rowheader)$/;
  /** Code editors that lack the role `code`. */
  const EDITOR = ".CodeMirror, .ace_editor";
  /** The classes of a line's number and of the caret in a code editor. */
  const [GUTTER, CARET] = [/line-?number|gutter/i, /cursors?(\s|$)/];
  const AROUND_CONTENT = /^(nav|aside|footer|navigation|complementary|banner|contentinfo|search)$/;

  /** @type {(text: string, from: number) => number} Where the next piece of a long text ends. */
  function endOfPiece(text, from) {
    const most = from + LONGEST_BLOCK;
    if (text.length <= most) return text.length;
    const piece = text.slice(from, most);
    const last = [piece.lastIndexOf("\n"), piece.lastIndexOf(" ")].find((at) => at > LONGEST_BLOCK / 2);
    return last
      ? from + last + 1
      : most - Number(!piece.slice(-2).isWellFormed() && /[\ud800-\udbff]$/.test(piece));
  }

  /** @param {Element} element Whether it is a line's number or the caret, which are no part of the code. */
  function isEditorAid(element) {
    const classes = element.getAttribute("class") ?? "";
    if (GUTTER.test(classes)) return /^\d+$/.test(element.textContent);
    return CARET.test(classes) && !element.textContent.trim();
  }

  /** @type {(owner: Element) => Context} With all its fields, since copies of one shape are much faster. */
  const plainContext = (owner) => ({
    owner,
    indent: 0,
    heading: undefined,
    list: undefined,
    table: undefined,
    row: undefined,
    isPre: undefined,
    isCode: undefined,
    isStruck: undefined,
    isQuoted: undefined,
    isOneLine: undefined,
    onlyControls: undefined,
  });

  automation.isInLine = (element) => /^(inline|table-cell)/.test(getComputedStyle(element).display);

  automation.wordsIn = ({ spans }) =>
    spans
      .map((span) => {
        if (!span || typeof span === "string") return span ?? "";
        return "control" in span
          ? span.control.name + (span.control.value ?? "")
          : Object.values(span).join("");
      })
      .join("");

  automation.gather = (roots, firstLook, options = {}) => {
    let look = firstLook;
    const { scope } = look;
    /** @type {Gathered[]} */
    const blocks = [];
    /** @type {Gathered | null} The block that is being written. */
    let line = null;
    /** @type {Gathered[]} Regions that are opened only once there is something in them. */
    let unopened = [];
    /** @type {GatheredControl[]} Controls around other content, each of which takes the next words as its name. */
    const unnamed = [];
    /** @type {{number?: number} | null} The list item that the next block starts. */
    let item = null;
    /** The least depth that the walk has been at since the last block. */
    let gap = 0;

    /** @type {Context} */
    const outermost = plainContext(document.documentElement);
    /** @type {Level[]} */
    const stack = [{ element: null, sight: null, nodes: roots, index: 0, offset: 0, context: outermost }];
    const rootSet = new Set(roots);

    function endLine() {
      if (line?.hasContent) {
        blocks.push(...unopened, line);
        walk.size += line.size;
        unopened = [];
        gap = stack.length;
      }
      line = null;
    }

    /** @param {Context} context */
    function currentLine({ owner, heading, row, isPre, indent, isQuoted }) {
      if (line) return line;
      const isRow = row && !row.isOver;
      /** @type {BlockKind} */
      const kind = isPre ? "code" : isRow ? "row" : heading ? "heading" : item ? "item" : "text";
      const level = kind === "heading" ? heading : kind === "item" ? Math.max(0, indent - 1) : 0;
      return (line = { kind, level, number: item?.number, isQuoted, gap, spans: [], owner, size: 4 });
    }

    /** @type {(span: GatheredSpan, size: number, context: Context) => void} */
    function add(span, size, context) {
      const block = currentLine(context);
      const last = block.spans.length - 1;
      const before = block.spans[last];
      if (typeof span === "string" && typeof before === "string") block.spans[last] = before + span;
      else block.spans.push(span);
      block.size += size;
      if (span !== null && (typeof span !== "string" || span.trim())) {
        block.hasContent = true;
        item = null;
      }
      const mayEnd = !context.isPre || (typeof span === "string" && span.endsWith("\n"));
      if (block.size > (mayEnd ? 1 : 2) * LONGEST_BLOCK) endLine();
    }

    /** @param {Context} context Where one box ends and the next begins. */
    function separate(context) {
      if (!line) return;
      const last = line.spans.at(-1);
      if (context.isPre) {
        if (typeof last !== "string" || !last.endsWith("\n")) add("\n", 1, context);
      } else if (context.isOneLine || context.heading || (context.row && !context.row.isOver))
        add(" ", 0, context);
      else endLine();
    }

    /** @type {(control: GatheredControl, context: Context) => void} */
    function addControl(control, context) {
      const { name, value = "", options = [] } = control.control;
      add(control, CONTROL_SIZE + name.length + value.length + Math.min(options.length * 10, 300), context);
    }

    /** @type {(text: string, sight: Sight, context: Context) => void} */
    function addText(text, sight, context) {
      if (!text.trim())
        return void (line && text && add(context.isPre ? text.replaceAll("\xa0", " ") : " ", 0, context));
      if (unnamed.length > 0) {
        const isName = text.length < LONGEST_VALUE;
        if (line && /^\s/.test(text)) add(" ", 0, context);
        if (isName) unnamed[unnamed.length - 1].control.name = text.trim();
        for (const control of unnamed.splice(0)) addControl(control, context);
        if (isName) return void (/\s$/.test(text) && add(" ", 0, context));
      }
      if (context.isPre) return add(text.replaceAll("\xa0", " "), text.length, context);
      const keepsLines = /\S\s*\n\s*\S/.test(text) && sight.style.whiteSpaceCollapse !== "collapse";
      (keepsLines ? text.split("\n") : [text]).forEach((part, index) => {
        if (index > 0) separate(context);
        const words = part.replace(/\s+/g, " ");
        const span = context.isCode ? { code: words } : context.isStruck ? { struck: words } : words;
        add(span, words.length, context);
      });
    }

    /** @type {(element: Element, role: string) => GatheredControl} */
    function controlOf(element, role) {
      const control = look.controlOf(element, role);
      return {
        control,
        element,
        identity: options.identifies ? look.identify(element) : undefined,
      };
    }

    /** @type {(level: Level, region: Region, name?: string) => void} */
    function open(level, region, name = "") {
      endLine();
      const { owner } = level.context;
      /** @type {Gathered} */
      const start = { kind: "open", region, gap, spans: name ? [name] : [], owner, size: 8 + name.length };
      unopened.push(start);
      level.exits?.push(() => {
        endLine();
        if (unopened.includes(start)) unopened.pop();
        else blocks.push({ ...start, kind: "close", gap: stack.length, spans: [] });
      });
    }

    /** @type {(level: Level, element: Element, sight: Sight, role: string) => boolean} Whether to go on into it. */
    function enterControl(level, element, sight, role) {
      const { context } = level;
      const isField = automation.holdsValue(element) || element.localName === "input" || role === "listbox";
      const words = isField ? null : look.wordsOf(sight);
      if (!words?.text && !words?.picture && !look.isRestyled(element)) {
        if (!look.hasBox(sight) || look.isSliver(sight)) return !isField || role === "listbox";
      }
      if (role === "cell" && options.onlyContent) return true;
      const isLoose = role === "clickable" || role === "draggable" || (role === "cell" && words?.hasControl);
      // CodeMirror 5 makes all of its text draggable in Firefox.
      if (role === "draggable" && context.isPre) return true;
      // The sign beside a heading that links to the heading itself.
      if (role === "link" && /^[#¶§]$/.test(words?.text ?? "") && element.matches("[href^='#']"))
        return false;
      if (role === "link" && words && options.onlyContent) return true;
      const found = controlOf(element, role);
      if (words && !words.isPlain) {
        if (!words.text) {
          if (!isLoose) addControl(found, context);
          return true;
        }
        found.control.name = "";
        unnamed.push(found);
        level.exits?.push(() => {
          if (unnamed.at(-1) !== found) return;
          unnamed.pop();
          // All its words were in controls of their own.
          if (!isLoose) addControl(found, context);
        });
        return true;
      }
      const { value = "" } = found.control;
      const isEditor = /** @type {HTMLElement} */ (element).isContentEditable && isField;
      const isLong = isEditor
        ? value.length > LONGEST_VALUE || (value && element.childElementCount > 1)
        : value.length > LONGEST_VALUE || value.includes("\n");
      if (isLong) delete found.control.value;
      addControl(found, context);
      if (isLong) {
        open(level, "value");
        level.context = { ...plainContext(element), isPre: !isEditor };
        if (isEditor) return true;
        for (let from = 0, to; from < value.length; from = to) {
          to = endOfPiece(value, from);
          add(value.slice(from, to), to - from, level.context);
          if (to < value.length) endLine();
        }
      }
      if (!isField || role === "listbox" || isLong) return role === "listbox";
      // A list's box may be around the field that is typed in.
      level.context = { ...context, onlyControls: true };
      return !isEditor && look.wordsOf(sight).hasControl && !look.isWithheld(element);
    }

    /** @type {(element: Element, context: Context) => void} */
    function startCell(element, context) {
      const { row, table } = context;
      if (!row || row.isOver) return;
      const { colSpan = 1, rowSpan = 1 } = /** @type {HTMLTableCellElement} */ (element);
      const isHidden = scope.excludes(element);
      while (table && table.covered[row.column] > row.index) row.column++;
      for (; row.written < Math.min(row.column, MOST_COLUMNS); row.written++) add(null, CELL_SIZE, context);
      if (row.column >= MOST_COLUMNS) add(null, CELL_SIZE, context);
      const width = isHidden ? 1 : Math.min(colSpan, MOST_COLUMNS);
      for (let left = width; left > 0; left--, row.column++) {
        if (table && !isHidden) table.covered[row.column] = row.index + rowSpan;
      }
      if (!isHidden)
        row.isHeader &&= element.localName === "th" || element.role === "columnheader" || !element.firstChild;
    }

    /** @type {(level: Level, element: Element, kind: string) => void} Headings, lists, tables and code. */
    function enterStructure(level, element, kind) {
      if (!STRUCTURES.has(kind) && element.localName !== "ul" && element.localName !== "ol") return;
      const { context } = level;
      const change = (/** @type {Partial<Context>} */ it) => (level.context = { ...level.context, ...it });
      const isHeading = /^(h[1-6]|heading)$/.test(kind);
      const isRow = kind === "tr" || kind === "row";
      if (context.row && !context.row.isOver && (isRow || kind === "pre" || (isHeading && kind < "h4"))) {
        // The table is there for layout.
        context.row.isOver = true;
        endLine();
      }
      if (isHeading) change({ heading: Math.min(Number(kind[1]) || Number(element.ariaLevel) || 2, 6) });
      else if (isRow) {
        endLine();
        const index = context.table ? context.table.rows++ : 0;
        const row = { index, column: 0, written: 0, isHeader: true, isOver: false };
        change({ row, owner: element });
        level.exits?.push(() => {
          if (line?.kind === "row" && row.isHeader && row.column > 1) line.kind = "header";
          endLine();
        });
      } else if (CELL.test(kind)) startCell(element, context);
      else if (kind === "table") change({ table: { rows: 0, covered: [] } });
      else if (kind === "pre") {
        if (context.isPre) return;
        endLine();
        change({ isPre: true });
        level.exits?.push(endLine);
      } else if (/^(code|kbd|samp)$/.test(kind)) change({ isCode: true });
      else if (/^(del|s|strike)$/.test(kind)) change({ isStruck: true });
      else if (kind === "blockquote") change({ isQuoted: true });
      else if (kind === "list" || /^(ul|ol)$/.test(element.localName)) {
        const { start, reversed } = /** @type {HTMLOListElement} */ (element);
        change({
          indent: context.indent + 1,
          list: kind === "ol" && !reversed ? { next: start } : undefined,
        });
      } else if (/^(li|listitem|treeitem)$/.test(kind) && level.isBlock) {
        const { list } = context;
        if (list && element.hasAttribute("value")) list.next = /** @type {HTMLLIElement} */ (element).value;
        item = { number: list && list.next++ };
        level.exits?.push(() => (item = null));
      }
    }

    /** @param {Level} level Joins the blocks of a flex row, if each of its children gave just one. */
    function joinSideBySide({ first = 0, isStacked }) {
      const count = blocks.length - first;
      if (isStacked || count < 2 || count > SIDE_BY_SIDE.blocks) return;
      const parts = blocks.slice(first);
      const size = parts.reduce((sum, part) => sum + part.size, 0);
      if (size > SIDE_BY_SIDE.size || parts.some(({ kind }) => kind !== "text" && kind !== "item")) return;
      if (parts.some(({ number }, index) => index > 0 && number !== undefined)) return;
      const spans = parts.flatMap((part, index) => (index > 0 ? [null, ...part.spans] : part.spans));
      blocks.splice(first, count, {
        ...parts[0],
        kind: parts[1].kind === "item" ? "text" : parts[0].kind,
        spans,
        size,
      });
    }

    /** @type {(element: Element, parent: Level) => void} */
    function enter(element, parent) {
      const { localName } = element;
      const { context } = parent;
      const kind = element.getAttribute("role") || localName;
      if (parent.element && rootSet.has(element)) return;
      if (parent.element && scope.excludes(element))
        return void (CELL.test(localName) && element.checkVisibility() && startCell(element, context));
      walk.visited++;
      if (SHAPES.has(localName) && !element.hasAttribute("role")) return;
      if (context.isPre && isEditorAid(element)) return;
      if (options.onlyContent && parent.element && AROUND_CONTENT.test(kind)) return;
      const sight = parent.sight ? look.sightIn(element, parent.sight) : look.reach(element);
      if (!sight) {
        const role = look.isRestyled(element) && look.roleOf(element, null);
        if (role) addControl(controlOf(element, role), context);
        return;
      }
      if (localName === "br") return separate(context);
      const { display } = sight;
      const isInline =
        /^(inline|contents|ruby|math)/.test(display) || parent.sight?.display === "inline-flex";
      const isBlock = !parent.element || !isInline;
      const isBoxed = !isBlock && display !== "inline" && display !== "contents";
      if (isBlock) separate(context);
      else if (isBoxed && line && !context.isPre) add(" ", 0, context);

      /** @type {Level} */
      const level = {
        element,
        sight,
        nodes: [],
        index: 0,
        offset: 0,
        context,
        isBlock,
        isBoxed,
        exits: [],
        first: blocks.length + unopened.length,
        isStacked: false,
      };
      if (isBlock && !line) level.context = { ...context, owner: element };
      if (localName === "svg") level.context = { ...level.context, isOneLine: true };
      stack.push(level);
      options.onEnter?.(element);

      const region = REGIONS.get(kind);
      const isOneLine = context.isOneLine || context.heading || (context.row && !context.row.isOver);
      if (localName === "iframe" && !look.isOpenFrame(sight)) return;
      if (region && !isOneLine) open(level, region, region === "nav" ? "" : look.givenName(element));
      const isEditor =
        isBlock && (kind === "code" ? localName !== kind : sight.isPanel && element.matches(EDITOR));
      enterStructure(level, element, isEditor ? "pre" : kind);
      if (level.context.isStruck === undefined && element.firstChild?.nodeType === TEXT_NODE) {
        if (sight.style.textDecorationLine === "line-through")
          level.context = { ...level.context, isStruck: true };
      }
      const role = look.roleOf(element, sight);
      if (role && !enterControl(level, element, sight, role)) return;
      const picture = role ? "" : look.pictureOf(sight) || (context.isPre ? "" : look.signOf(sight));
      if (picture) {
        add({ image: picture }, picture.length + 3, level.context);
        if (localName !== "svg") return;
      }
      if (!role && sight.isPanel && !context.isPre && !options.onlyContent && scrolls(sight)) {
        const control = { role: "scrollable", name: "", states: [] };
        const identity = options.identifies ? look.identify(element) : undefined;
        addControl({ control, element, identity }, level.context);
      }
      level.nodes = inReadingOrder(automation.childrenOf(element));
      if (look.isDeepest(sight) && element.firstElementChild) {
        endLine();
        blocks.push({ kind: "tooDeep", gap, spans: [], owner: element, size: 40 });
      }
    }

    /** @param {Node[]} nodes A script that places the rows of a list or an editor keeps them in any order. */
    function inReadingOrder(nodes) {
      /** @param {Node} node */
      function isPlaced(node) {
        const row = /** @type {Element} */ (node);
        if (node.nodeType !== ELEMENT_NODE || !PLACED.test(row.getAttribute("style") ?? "")) return false;
        return getComputedStyle(row).position === "absolute";
      }
      if (nodes.length < 2 || nodes.length > MOST_PLACED || scope.hasHiddenParts || !nodes.every(isPlaced))
        return nodes;
      const tops = new Map(nodes.map((it) => [it, /** @type {Element} */ (it).getBoundingClientRect().top]));
      return nodes.sort((one, other) => Number(tops.get(one)) - Number(tops.get(other)));
    }

    /** @param {Sight} sight Whether it is a panel that may load more as it is scrolled. */
    const scrolls = (sight) =>
      /auto|scroll/.test(sight.style.overflowY) &&
      sight.element.scrollHeight > 1.5 * sight.element.clientHeight &&
      look.hasBox(sight);

    function leave() {
      const level = /** @type {Level} */ (stack.pop());
      for (const exit of level.exits?.reverse() ?? []) exit();
      const parent = stack.at(-1);
      if (!parent) return endLine();
      if (level.isBlock) separate(parent.context);
      else if (level.isBoxed && line && !parent.context.isPre) add(" ", 0, parent.context);
      const { sight, first = 0 } = level;
      if (!line && sight?.display === "flex" && sight.style.flexDirection === "row") joinSideBySide(level);
      if (blocks.length - first > 1) parent.isStacked = true;
      gap = Math.min(gap, stack.length);
    }

    /** @param {Level} level Its next node has left the page during a pause. Whether the walk can go on. */
    function recover(level) {
      if (!level.element?.isConnected) return false;
      const [before, now] = [new Set(level.nodes), automation.childrenOf(level.element)];
      if (now.every((node) => before.has(node)))
        level.nodes = level.nodes.filter((it, at) => at < level.index || it.isConnected);
      else if (
        now.length === level.nodes.length &&
        now.every((it, at) => it === level.nodes[at] || !before.has(it))
      )
        level.nodes = now;
      else return false;
      return true;
    }

    function step() {
      const level = stack[stack.length - 1];
      const node = level.nodes[level.index];
      if (!node) return leave();
      if (!node.isConnected) return void (walk.isBroken = !recover(level));
      const skipped = level.element ? options.skip?.(level.nodes, level.index, level.element, walk) : 0;
      if (skipped && !level.context.row && !level.context.isPre) return void (level.index += skipped);
      const { nodeType } = node;
      if (nodeType === TEXT_NODE && level.sight && !level.context.onlyControls) {
        const text = /** @type {Text} */ (node);
        const { data } = text;
        const from = level.offset;
        const to = endOfPiece(data, from);
        if (from < to) addText(look.textOf(text, level.sight, from, to), level.sight, level.context);
        level.offset = to < data.length ? to : 0;
        if (level.offset > 0) return void walk.visited++;
      }
      level.index++;
      if (nodeType === ELEMENT_NODE) enter(/** @type {Element} */ (node), level);
    }

    /** @type {Walk} */
    const walk = {
      blocks,
      size: 0,
      visited: 0,
      isDone: false,
      isBroken: false,
      get settled() {
        return walk.isDone ? blocks.length : Math.max(0, blocks.length - SIDE_BY_SIDE.blocks);
      },
      run(isEnough) {
        while (stack.length > 0 && !walk.isBroken && !isEnough()) step();
        walk.isDone = stack.length === 0;
      },
      resume(newLook) {
        look = newLook;
        for (const level of stack) {
          if (!level.element) continue;
          level.sight = look.reach(level.element);
          if (level.sight) continue;
          if (level.element.isConnected) level.nodes = [];
          else walk.isBroken ||= level.index < level.nodes.length;
        }
      },
    };
    return walk;
  };

  automation.toBlock = ({ kind, level, number, isQuoted, region, gap, spans }, refOf) => ({
    kind,
    level,
    number,
    isQuoted,
    region,
    gap,
    spans: spans.map((span) =>
      span && typeof span === "object" && "control" in span
        ? { control: { ...span.control, ref: refOf(span) } }
        : span,
    ),
  });
})();
