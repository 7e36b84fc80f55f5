// What to paint over in a picture: secret fields, frames of other origins, and all that is outside the fence.
// Areas are in the window.
(() => {
  const automation = globalThis.inkgateAutomation;
  const surface = globalThis.inkgateSurface;
  const { meets, overlap } = surface;

  const FIELD = "input, textarea, select, [contenteditable], [role=textbox]";
  const FRAME = "iframe, frame, fencedframe, embed, object";
  /** These show more than their styles and their text. */
  const DRAWN = `${FRAME}, img, svg, svg *, canvas, video, audio, input, textarea, select, meter, progress`;
  /** The commonest elements of a long page can have no shadow root. */
  const HOLDER = ":not(a, button, td, th, tr, li, option, img, b, i, svg *)";
  const MASKABLE = `${FIELD}, ${FRAME}`;
  const TURN_MS = 8;
  /** Letters can reach beyond their line's box. */
  const TEXT_MARGIN = 2;
  /** How far from its element a `::before` or `::after` is looked for. */
  const PSEUDO_REACH = 500;

  // A range keeps itself up to date with every change to the page, so there is only one.
  const range = new Range();

  /** @type {(area: Area, by: number) => Area} */
  const grown = ({ x, y, width, height }, by) => ({
    x: x - by,
    y: y - by,
    width: width + 2 * by,
    height: height + 2 * by,
  });
  const sizeOf = (/** @type {Area} */ { width, height }) => width * height;

  automation.clipped = (area, element, isContent) => {
    const { clips } = surface.surroundings(element);
    const cutsItself = isContent && !element.matches("html, body") && element.clientHeight > 0;
    return [...(cutsItself ? [element] : []), ...clips].reduce((left, panel) => {
      const { overflowX, overflowY } = getComputedStyle(panel);
      const cut = overlap(left, surface.rectOf(panel));
      if (panel.localName === "iframe") return cut;
      if (overflowX === "visible") Object.assign(cut, { x: left.x, width: left.width });
      if (overflowY === "visible") Object.assign(cut, { y: left.y, height: left.height });
      return cut;
    }, area);
  };

  /** @type {(root: ParentNode, all?: Element[]) => Element[]} With closed shadow roots, which a picture shows too. */
  function rendered(root, all = []) {
    for (let element = root.firstElementChild; element; element = element.nextElementSibling) {
      if (surface.isHiddenForPicture(element)) continue;
      const hasBox = element.checkVisibility();
      if (!hasBox && getComputedStyle(element).display === "none") continue;
      all.push(element);
      const inner = surface.rootIn(element) ?? surface.shadowRootOf(element);
      if (inner) automation.watchSecrets(inner);
      if (inner) rendered(inner, all);
      rendered(element, all);
    }
    return all;
  }

  automation.watchMaskable = async (signal) => {
    /** @type {Set<Document | ShadowRoot>} */
    const roots = new Set();
    /** @type {Element[]} Those that may hold a root. */
    const unseen = [];
    /** @type {Set<Element>} It is asked for in every frame, so only what changes is searched again. */
    const maskable = new Set();
    /** @param {Node} node */
    function add(node) {
      const parent = /** @type {Element} */ (node);
      if (node.nodeType === Node.ELEMENT_NODE) unseen.push(parent);
      if (parent.matches?.(MASKABLE)) maskable.add(parent);
      parent.querySelectorAll?.(MASKABLE).forEach((it) => maskable.add(it));
      const inside = parent.querySelectorAll?.(HOLDER) ?? [];
      for (let at = 0; at < inside.length; at++) unseen.push(inside[at]);
    }
    const hear = (/** @type {MutationRecord[]} */ records) =>
      records.forEach((it) => (it.type === "attributes" ? add(it.target) : it.addedNodes.forEach(add)));
    const changes = new MutationObserver(hear);
    signal.addEventListener("abort", () => changes.disconnect());
    /** @param {Document | ShadowRoot | null} root */
    function enter(root) {
      if (!root || roots.has(root)) return;
      roots.add(root);
      automation.watchSecrets(root);
      changes.observe(root, { childList: true, subtree: true, attributeFilter: ["contenteditable", "role"] });
      add(root);
    }
    /** @param {number} end */
    function search(end) {
      while (unseen.length > 0 && (unseen.length % 100 > 0 || performance.now() < end)) {
        const element = /** @type {Element} */ (unseen.pop());
        if (!surface.keptOutOfPictures(element))
          enter(surface.rootIn(element) ?? surface.shadowRootOf(element));
      }
    }
    enter(document);
    for (search(performance.now() + TURN_MS); unseen.length > 0; search(performance.now() + TURN_MS)) {
      await new Promise((later) => setTimeout(later));
      signal.throwIfAborted();
    }
    return () => {
      hear(changes.takeRecords());
      // A frame may have loaded another document.
      for (const element of maskable) if (element.localName === "iframe") unseen.push(element);
      search(Infinity);
      return [...maskable].filter(
        (it) => it.isConnected && !(it.parentElement && surface.isHiddenForPicture(it.parentElement)),
      );
    };
  };

  const shows = (/** @type {Element} */ it) =>
    it.checkVisibility({ opacityProperty: true, visibilityProperty: true });

  /** @type {(element: Element, mayShow: (text: Node) => boolean) => Area[]} The lines of its other text. */
  function linesOf(element, mayShow) {
    const nodes = [...element.childNodes, ...(surface.shadowRootOf(element)?.childNodes ?? [])];
    return nodes.flatMap((node) => {
      if (node.nodeType !== Node.TEXT_NODE || !node.nodeValue?.trim() || mayShow(node)) return [];
      range.selectNode(node);
      const lines = [...range.getClientRects()];
      range.setStart(document, 0);
      range.collapse(true);
      return lines.map((line) => grown(surface.inPage(line, element), TEXT_MARGIN));
    });
  }

  /** @type {(element: Element, pseudo: string) => Area | "inFlow" | null} Where it shows words or a picture. */
  function placeOfPseudo(element, pseudo) {
    const style = getComputedStyle(element, pseudo);
    if (/^(none|normal)$/.test(style.content) || style.display === "none") return null;
    if (style.visibility !== "visible" || style.opacity === "0") return null;
    if (/^" *"$/.test(style.content) && !style.backgroundImage.includes("url(")) return null;
    if (!/absolute|fixed/.test(style.position)) return "inFlow";
    const isHolder = getComputedStyle(element).position !== "static";
    const parent = isHolder ? element : /** @type {HTMLElement} */ (element).offsetParent;
    const holder =
      parent && getComputedStyle(parent).position !== "static"
        ? parent
        : element.ownerDocument.documentElement;
    const from = style.position === "fixed" ? surface.inPage(new DOMRect(), element) : surface.rectOf(holder);
    /** @param {string[]} lengths */
    const sum = (...lengths) => lengths.reduce((all, it) => all + (parseFloat(it) || 0), 0);
    const area = {
      x: from.x + holder.clientLeft + sum(style.left, style.marginLeft),
      y: from.y + holder.clientTop + sum(style.top, style.marginTop),
      width: sum(style.width, style.paddingLeft, style.paddingRight),
      height: sum(style.height, style.paddingTop, style.paddingBottom),
    };
    const isMoved = style.transform !== "none" || style.translate !== "none";
    return grown(area, isMoved ? Math.max(area.width, area.height) : TEXT_MARGIN);
  }

  /** @param {CSSStyleDeclaration} style */
  const hasColor = ({ backgroundColor, backgroundImage, borderWidth }) =>
    !/^rgba\(.*, 0\)$/.test(backgroundColor) || backgroundImage !== "none" || borderWidth !== "0px";

  automation.masksIn = (view, scope, all = rendered(document)) => {
    const { clipped } = automation;
    const look = automation.look(scope);
    const { chainOf } = surface;
    const { isInFront, opaqueParts } = automation.stacking();
    const boxOf = surface.remembering(surface.rectOf);
    const isInside = surface.remembering((/** @type {Element} */ it) => scope.contains(it));
    const inView = all.filter((element) => meets(boxOf(element), view));

    /** @typedef {{element: Element, area: Area}} Piece */
    /** @type {(element: Element, area: Area) => Piece} */
    const piece = (element, area) => ({ element, area: overlap(clipped(area, element), view) });
    /** @type {Piece[] | undefined} What may be seen, and lets nothing behind it show. */
    let covers;
    const coversOf = () =>
      (covers ??= inView
        .filter((element) => shows(element) && isInside(element))
        .flatMap((element) => opaqueParts(element).map((area) => piece(element, area))));

    /** @type {Piece[]} The picked parts, and whatever of theirs reaches out of their boxes. */
    const open = [];
    for (const element of scope.hasPickedParts ? inView : []) {
      if (!isInside(element) || !shows(element)) continue;
      const { area } = piece(element, boxOf(element));
      if (open.every((it) => sizeOf(overlap(area, it.area)) < sizeOf(area) - 0.01))
        open.push({ element, area });
    }
    /** @type {PictureMask[]} */
    const masks = scope.hasPickedParts ? [{ area: view, except: open.map((it) => it.area) }] : [];
    const matters = (/** @type {Area} */ area) =>
      scope.hasPickedParts ? open.some((it) => meets(it.area, area)) : meets(area, view);

    /** @type {(element: Element, whole: Area, inFront?: () => Piece[], isContent?: boolean) => void} */
    function mask(element, whole, inFront = coversOf, isContent = false) {
      const area = matters(whole) && overlap(clipped(whole, element, isContent), view);
      if (!area || !matters(area)) return;
      const except = inFront().filter((it) => meets(it.area, area) && isInFront(it.element, element));
      masks.push({ area, except: except.map((it) => it.area) });
    }

    for (const element of inView) {
      const isForeign = element.matches(FRAME) && !surface.rootIn(element) && shows(element);
      // A page may draw a code's digits under a field that is itself transparent.
      const isField = element.matches(FIELD) && element.checkVisibility({ visibilityProperty: true });
      if (isForeign || (isField && look.isSecret(element))) mask(element, boxOf(element));
    }
    if (!scope.isFenced) return masks;

    const around = new Set(open.flatMap(({ element }) => chainOf(element)));
    const near = grown(view, PSEUDO_REACH);
    for (const element of all) {
      const style = getComputedStyle(element);
      const isLoose = style.display === "contents";
      if (!isLoose && !shows(element)) continue;
      // A slot can put the text of an element that is inside into one that is not.
      const isHost = Boolean(element.shadowRoot);
      if (isInside(element) && !isHost) continue;
      for (const line of linesOf(element, scope.contains)) mask(element, line, coversOf, true);
      if (isInside(element) || !(isLoose || meets(grown(boxOf(element), 1), near))) continue;
      const pseudos = ["::before", "::after"].map((pseudo) => placeOfPseudo(element, pseudo));
      for (const place of pseudos) if (place && place !== "inFlow") mask(element, place, () => []);
      if (around.has(element) || !matters(boxOf(element))) continue;
      const isDrawn =
        element.matches(DRAWN) || style.backgroundImage.includes("url(") || pseudos.includes("inFlow");
      if (isDrawn || chainOf(element).some(scope.excludes)) mask(element, boxOf(element));
      // A plain colour behind a part is that part's ground.
      else if (hasColor(style)) mask(element, boxOf(element), () => [...open, ...coversOf()]);
    }
    return masks;
  };
})();
