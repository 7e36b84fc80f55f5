// What an element is and says, as a screen reader would have it. Never what is typed or chosen in a field.
(() => {
  const surface = (globalThis.inkgateSurface ??= /** @type {typeof inkgateSurface} */ ({}));

  const MOST_CHARACTERS = 120;
  const MOST_PHRASES = 10;
  const PHRASE = { words: 8, characters: 60 };
  /** A search for words ends after this many nodes, however few it has found. */
  const MOST_NODES = 400;
  const FIELD =
    "input, textarea, select, output, [role=textbox], [role=searchbox], [role=combobox], [role=spinbutton]";
  const CONTROLS = `link button checkbox radio switch textbox searchbox combobox listbox slider spinbutton
    tab option menuitem menuitemcheckbox menuitemradio treeitem`.split(/\s+/);
  /** @type {[selector: string, role: string][]} The first that matches counts. */
  const ROLES = [
    ["a[href]", "link"],
    ["button, summary, input:is([type=button], [type=submit], [type=reset], [type=image])", "button"],
    ["input[type=checkbox]", "checkbox"],
    ["input[type=radio]", "radio"],
    ["input[type=range]", "slider"],
    ["input, textarea, [contenteditable]:not([contenteditable=false])", "textbox"],
    ["select", "combobox"],
    ["h1, h2, h3, h4, h5, h6", "heading"],
    ["nav", "navigation"],
    ["aside", "complementary"],
    ["header", "banner"],
    ["footer", "contentinfo"],
    ["section:is([aria-label], [aria-labelledby])", "region"],
    ["ul, ol", "list"],
    ["li", "listitem"],
    ["tr", "row"],
    ["td", "cell"],
    ["th", "columnheader"],
    ["p", "paragraph"],
  ];

  surface.frameOf = ({ ownerDocument }) =>
    ownerDocument === document ? null : (ownerDocument.defaultView?.frameElement ?? null);

  surface.parentOf = (element) =>
    element.assignedSlot ??
    element.parentElement ??
    /** @type {ShadowRoot} */ (element.parentNode)?.host ??
    surface.frameOf(element);

  surface.chainOf = (node) => {
    const chain = [];
    const first = /** @type {Element} */ (node);
    for (let at = isElement(node) ? first : surface.parentOf(first); at; at = surface.parentOf(at))
      chain.push(at);
    return chain;
  };

  surface.isWithin = (node, outer) => surface.chainOf(node).includes(outer);

  surface.rootIn = (element) => {
    if (element.localName !== "iframe") return element.shadowRoot;
    const inner = /** @type {HTMLIFrameElement} */ (element).contentDocument;
    // Setting `document.domain` opens frames of other origins too.
    return inner?.defaultView?.origin === origin ? inner : null;
  };

  surface.isShown = (element) => {
    if (!element.checkVisibility({ visibilityProperty: true })) return false;
    const frame = surface.frameOf(element);
    return frame ? surface.isShown(frame) : element.ownerDocument === document;
  };

  surface.roleOf = (element) =>
    element.role?.trim().split(" ")[0].slice(0, 40).toWellFormed() ||
    (ROLES.find(([selector]) => element.matches(selector))?.[1] ?? element.localName);

  surface.isControl = (element) => CONTROLS.includes(surface.roleOf(element));

  /** @param {Element} element A frame has classes of its own, so `instanceof` would not tell. */
  const isField = (element) =>
    element.matches(FIELD) || /** @type {HTMLElement} */ (element).isContentEditable;

  /** @param {Node} node @returns {node is Text} */
  const isText = (node) => node.nodeType === Node.TEXT_NODE;
  /** @param {Node} node @returns {node is Element} */
  const isElement = (node) => node.nodeType === Node.ELEMENT_NODE;

  /** @param {Element} parent Its children in the tree that is rendered. */
  const nodesIn = (parent) =>
    parent.localName === "slot"
      ? /** @type {HTMLSlotElement} */ (parent).assignedNodes({ flatten: true })
      : (parent.shadowRoot ?? parent).childNodes;

  Object.assign(surface, { isField, nodesIn });

  surface.hasOwnWords = (element) => {
    let node = element.firstChild;
    for (let left = MOST_NODES; node && left > 0; node = node.nextSibling, left--) {
      if (isText(node) && node.data.trim()) return true;
    }
    return false;
  };

  /** @param {Element} element */
  const isInField = (element) => surface.chainOf(element).some(isField);

  /** @param {string} text */
  const tidy = (text) => text.replace(/\s+/g, " ").trim().slice(0, MOST_CHARACTERS).toWellFormed();

  surface.wordsOf = (element) => {
    let words = "";
    let nodes = 0;
    /** @param {Element} parent */
    function read(parent) {
      for (const node of nodesIn(parent)) {
        if (++nodes > MOST_NODES || words.length > MOST_CHARACTERS) return;
        if (isText(node)) words += node.data.slice(0, 4096).replace(/\s+/g, " ");
        if (!isElement(node) || isField(node)) continue;
        const { display } = getComputedStyle(node);
        const gap = display === "inline" || display === "contents" ? "" : " ";
        words += gap;
        if (display !== "none" && !node.matches("script, style")) read(node);
        words += gap;
      }
    }
    if (!isInField(element)) read(element);
    return tidy(words);
  };

  surface.phrasesOf = (element, except) => {
    /** @type {string[]} */
    const phrases = [];
    let [nodes, length] = [0, 0];
    /** @param {string} text It is cut by words, so that a number that grows does not move the cut. */
    function add(text) {
      const words = text.trim().slice(0, 4096).split(/\s+/, PHRASE.words);
      const phrase = words.join(" ").slice(0, PHRASE.characters).toWellFormed();
      if (phrase) phrases.push(phrase);
      length += phrase.replace(/\d+/g, "0").length;
    }
    const isDone = () => phrases.length >= MOST_PHRASES || length > MOST_CHARACTERS;
    /** @param {Element} parent */
    function read(parent) {
      const before = phrases.length;
      // A framework may split one phrase into several nodes, where a server sends one.
      let run = "";
      for (const node of nodesIn(parent)) {
        if (++nodes > MOST_NODES || isDone()) break;
        if (isText(node)) run += node.data;
        if (!isElement(node)) continue;
        add(run);
        run = "";
        if (isField(node) || node.matches("script, style") || (except && node.matches(except))) continue;
        if (node.checkVisibility() || getComputedStyle(node).display === "contents") read(node);
      }
      if (!isDone()) add(run);
      if (phrases.length === before) add(parent.ariaLabel ?? parent.getAttribute("alt") ?? "");
    }
    if (!isInField(element)) read(element);
    return phrases;
  };

  surface.nameOf = (element) => {
    const input = /** @type {HTMLInputElement} */ (element);
    // Asking for its labels searches the whole page.
    const labels = element.id || element.closest("label") ? input.labels : null;
    const labelling = element.ariaLabelledByElements ?? labels ?? [];
    const isButton = element.localName === "input" && ["button", "submit", "reset"].includes(input.type);
    const fallbacks = ["alt", "title", "placeholder"].map((name) => element.getAttribute(name));
    return tidy(
      element.ariaLabel ||
        Array.from(labelling, surface.wordsOf).join(" ") ||
        (isButton ? input.value : surface.wordsOf(element)) ||
        (fallbacks.find(Boolean) ?? ""),
    );
  };
})();
