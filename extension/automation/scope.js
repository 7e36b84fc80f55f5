// One grant's view of the page, and the guard around each answer that is gathered through it.
(() => {
  const automation = globalThis.inkgateAutomation;
  const surface = globalThis.inkgateSurface;
  const { parts, isOwn } = automation;
  const { chainOf } = surface;
  if (automation.Fenced) return;

  /** How long a part may take to appear, on a page that is loading or rendering. */
  const PATIENCE_MS = 2000;
  const LOOK_AGAIN_MS = 100;
  const MOST_REVIEWS = 4;
  /** A popup that opens later than this after a step is not that step's. */
  const LATE_POPUP_MS = 1000;

  /** @type {WeakMap<AbortSignal, Set<Element>>} For each call, the popups that no step of it has opened. */
  const earlierPopups = new WeakMap();

  /** @typedef {{earlier: Set<Element>, late?: Element}} LastStep */
  /** @type {Map<string, LastStep>} By grant, while it may yet open a popup or has opened one. */
  const lastSteps = new Map();

  class Fenced extends Error {
    /** @param {FenceStop} why @param {unknown} [popup] */
    constructor(why, popup) {
      super(why);
      this.why = why;
      this.popup = popup;
    }
  }
  automation.Fenced = Fenced;

  /** @param {Element[]} elements Those that are in no other, in the order of the document. */
  function outermost(elements) {
    const chains = Array.from(new Set(elements), (it) => chainOf(it).reverse());
    /** @type {(one: Element[], other: Element[]) => number} */
    function compare(one, other) {
      const at = one.findIndex((it, depth) => it !== other[depth]);
      return one[at].compareDocumentPosition(other[at]) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;
    }
    const outer = chains.filter((chain) => !chain.slice(0, -1).some((it) => elements.includes(it)));
    return outer.sort(compare).map((chain) => chain[chain.length - 1]);
  }

  /** @param {FencePart[]} list */
  const nodesOf = (list) => list.flatMap(({ node }) => (parts.isOnPage(node) ? node : []));

  /** @param {FencePart} part */
  const isLost = (part) => !part.node && !part.isAbsent;

  automation.scopeOf = ({ id, mayAct, fence }, takeRef) => {
    const { picked, hidden } = parts.of(fence);
    const all = [...picked, ...hidden];
    /** @type {{inside: Set<Element>, hidden: Set<Element>, isShut: boolean} | undefined} */
    let view;

    /** The fence as the page is now. The page's scripts cannot run before this one pauses, or sends it an event. */
    function current() {
      if (view) return view;
      parts.review(all, false);
      const concealed = new Set([...nodesOf(hidden), ...hidden.flatMap((part) => part.suspects)]);
      const isHidden = (/** @type {Element} */ element) => chainOf(element).some((it) => concealed.has(it));
      const own = fence.picked ? nodesOf(picked) : [document.documentElement];
      const popups = fence.picked ? automation.tiedPopups(own, isHidden, true) : [];
      if (all.length > 0) queueMicrotask(() => (view = undefined));
      const isShut = hidden.some(isLost);
      return (view = { inside: new Set([...own, ...popups]), hidden: concealed, isShut });
    }

    /** As `current`, and also after an event that made the page render anew. */
    function checked() {
      const isStale = all.some(({ node }) => node && !node.isConnected);
      if (isStale || (!fence.picked && !view?.inside.has(document.documentElement))) view = undefined;
      return current();
    }

    /** @type {Scope["excludes"]} */
    const excludes = (element) => isOwn(element) || current().isShut || current().hidden.has(element);

    /** @type {Scope["contains"]} */
    function contains(node) {
      const { inside } = checked();
      let [isInside, top] = [false, node];
      for (const element of chainOf(node)) {
        if (excludes(element)) return false;
        isInside ||= inside.has(element);
        top = element;
      }
      return isInside && top === document.documentElement;
    }

    return {
      grant: id,
      mayAct,
      hasPickedParts: Boolean(fence.picked),
      hasHiddenParts: hidden.length > 0,
      isFenced: Boolean(fence.picked) || hidden.length > 0,
      parts: all,
      roots: () => outermost([...checked().inside].filter(contains)),
      contains,
      excludes,
      isSettled: () => !checked().isShut && !all.some((part) => part.isAwaited),
      async confirmParts() {
        // The page can change while the background decides.
        for (let left = MOST_REVIEWS; left > 0; left--) {
          parts.review(all, false);
          if (!all.some((part) => part.isAwaited)) return;
          await parts.decided();
        }
      },
      takeRef,
    };
  };

  /** @type {(scope: Scope, signal: AbortSignal, needsPicked: boolean) => Promise<void>} */
  async function settle({ parts: all, hasPickedParts, confirmParts }, signal, needsPicked) {
    const end = performance.now() + PATIENCE_MS;
    for (;;) {
      parts.review(all, true);
      await confirmParts();
      signal.throwIfAborted();
      const lacksHidden = all.some((part) => part.isHidden && isLost(part));
      const lacksPicked = needsPicked && hasPickedParts && all.every((part) => part.isHidden || !part.node);
      if (!lacksHidden && !lacksPicked) return;
      if (performance.now() > end) throw new Fenced(lacksHidden ? "hiddenPartLost" : "pickedPartsLost");
      await new Promise((later) => setTimeout(later, LOOK_AGAIN_MS));
    }
  }

  /** @type {(scope: Scope, earlier: Set<Element>) => Element | undefined} */
  function popupOutside(scope, earlier) {
    const roots = scope.roots();
    const isOutside = (/** @type {Element} */ popup) =>
      !scope.contains(popup) &&
      !chainOf(popup).some(scope.excludes) &&
      !roots.some((root) => surface.isWithin(root, popup));
    return outermost(automation.openPopups().filter((it) => !earlier.has(it) && isOutside(it)))[0];
  }

  /** @param {Scope} scope Ends the call if the grant's last step has opened a popup outside. */
  function askAboutPopup(scope) {
    const step = lastSteps.get(scope.grant);
    const popup = step && (step.late ?? popupOutside(scope, step.earlier));
    if (popup || step?.late) lastSteps.delete(scope.grant);
    if (popup && surface.isShown(popup) && !scope.contains(popup))
      throw new Fenced("popupOutside", parts.add(popup, false));
  }

  automation.withinFence = async (scope, signal, gather) => {
    if (!scope.isFenced) return gather();
    // A step may close the very dialog that was picked, and its call goes on.
    const isFirst = !earlierPopups.has(signal);
    await settle(scope, signal, isFirst);
    if (scope.hasPickedParts) askAboutPopup(scope);
    const mayOpen = scope.mayAct && scope.hasPickedParts;
    if (isFirst) earlierPopups.set(signal, new Set(mayOpen ? automation.openPopups() : []));
    const mistakes = () => scope.parts.reduce((sum, part) => sum + part.mistakes, 0);
    const before = mistakes();
    const answer = await gather();
    parts.review(scope.parts, false);
    await parts.decided();
    if (mistakes() === before) return answer;
    await settle(scope, signal, false);
    throw new Fenced("partMoved");
  };

  automation.admitPopups = async (scope, signal) => {
    if (!scope.isFenced) return;
    await settle(scope, signal, false);
    if (!scope.hasPickedParts) return;
    /** @type {LastStep} */
    const step = { earlier: earlierPopups.get(signal) ?? new Set() };
    lastSteps.set(scope.grant, step);
    // A dialog that fades in opens after its step, and is asked about in the next call.
    setTimeout(() => {
      if (lastSteps.get(scope.grant) !== step) return;
      step.late = popupOutside(scope, step.earlier);
      if (!step.late) lastSteps.delete(scope.grant);
    }, LATE_POPUP_MS);
    askAboutPopup(scope);
  };
})();
