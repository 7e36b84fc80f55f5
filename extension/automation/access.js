// Shows on the page who has access and to which parts, and opens the picker when the background says so.
(() => {
  const automation = globalThis.inkgateAutomation;
  const surface = globalThis.inkgateSurface;
  const { overlay, parts } = automation;
  if (Object.hasOwn(automation, "showAccess")) return;

  /** A search for parts is followed by a pause that is so many times as long. */
  const PAUSE = 25;

  /** @type {PageAccess} */
  const NONE = { holders: [], hasBoard: false, draft: null, picking: null };
  let access = NONE;
  /** @type {FencePart[]} */
  let shown = [];
  /** @type {AbortController | undefined} */
  let picker;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let nextReview;
  let pauseEnd = 0;

  /** @type {(fence: ScriptFence, words: string) => Outline[]} */
  function outlinesOf(fence, words) {
    const { picked, hidden } = parts.of(fence);
    const nodes = (/** @type {FencePart[]} */ list) => list.flatMap(({ node }) => node ?? []);
    const isHidden = (/** @type {Element} */ it) => nodes(hidden).some((part) => surface.isWithin(it, part));
    const own = nodes(picked).filter((it) => !isHidden(it));
    const inside = [...own, ...automation.tiedPopups(own, isHidden, false)];
    return [
      ...inside.map((element) => /** @type {Outline} */ ({ element, kind: "picked", words })),
      ...nodes(hidden).map(
        (element) => /** @type {Outline} */ ({ element, kind: "hidden", words: "Hidden from AI" }),
      ),
    ];
  }

  /** @returns {AccessMark | null} */
  function mark() {
    const { holders, hasBoard } = access;
    if (holders.length === 0 || picker) return null;
    const isLost = (/** @type {FencePart} */ part) => !part.node && !part.isAwaited && !part.isAbsent;
    const paused = holders.find(([, { fence }]) => {
      const { picked, hidden } = parts.of(fence);
      return hidden.some(isLost) || (fence.picked && picked.every(isLost));
    });
    if (hasBoard && !paused) return null;
    const [who, { id, mayAct, fence }] = paused ?? holders[0];
    const stop = { name: "Stop", look: "danger", press: () => automation.send({ type: "stop" }) };
    const change = { name: "Change", look: "", press: () => automation.send({ type: "change", grant: id }) };
    if (paused)
      return { who, what: "is paused: a part cannot be found", isPaused: true, buttons: [change, stop] };
    if (holders.length > 1)
      return {
        who: `${holders.length} AI tools`,
        what: "have access here",
        isPaused: false,
        buttons: [stop],
      };
    const count = fence.picked?.length;
    const where = count ? `${count} ${count === 1 ? "part" : "parts"}` : "this page";
    return {
      who,
      what: `can ${mayAct ? "see and use" : "see"} ${where}`,
      isPaused: false,
      buttons: [change, stop],
    };
  }

  function draw() {
    const { holders, draft, picking } = access;
    const held = holders.flatMap(([, { fence, mayAct }]) =>
      outlinesOf(fence, mayAct ? "AI can use" : "AI can see"),
    );
    const drafted = draft ? outlinesOf(draft, "Picked") : [];
    // The picker draws the list that it changes.
    const all = picking
      ? drafted.filter((it) => (it.kind === "hidden") !== picking.hides)
      : [...held, ...drafted];
    const isFirst = (/** @type {Outline} */ it, /** @type {number} */ index) =>
      all.findIndex((other) => other.element === it.element && other.kind === it.kind) === index;
    // In a run of rows, a label would lie over the row before.
    const follows = (/** @type {Outline} */ { element, kind }) =>
      all.some((it) => it.kind === kind && it.element === element.previousElementSibling);
    overlay.outline(
      "fence",
      all.filter(isFirst).map((it) => (follows(it) ? { ...it, words: "" } : it)),
    );
    overlay.setMark(mark());
    overlay.keepWatching(shown.length > 0);
  }

  function review() {
    nextReview = undefined;
    const start = performance.now();
    parts.review(shown, true);
    draw();
    pauseEnd = performance.now() + PAUSE * (performance.now() - start);
  }

  overlay.onChange = () => {
    if (shown.length > 0) nextReview ??= setTimeout(review, pauseEnd - performance.now());
  };
  parts.onDecision = draw;

  automation.hiddenParts = async () => {
    const hidden = [...new Set(access.holders.flatMap(([, { fence }]) => parts.of(fence).hidden))];
    parts.review(hidden, true);
    await parts.decided();
    return hidden;
  };

  automation.showAccess = async (next) => {
    access = next ?? NONE;
    const { holders, draft, picking } = access;
    if (holders.length === 0) automation.act.endHover();
    const fences = [...holders.map(([, grant]) => grant.fence), ...(draft ? [draft] : [])];
    shown = [...new Set(fences.map(parts.of).flatMap(({ picked, hidden }) => [...picked, ...hidden]))];
    parts.keepOnly(shown);
    if (!picking) picker?.abort();
    const isOpening = picking && !picker;
    picker = picking ? (picker ?? new AbortController()) : undefined;
    review();
    if (!isOpening || !picker || !draft) return;
    const { signal } = picker;
    await parts.decided();
    if (!signal.aborted)
      automation.pick(picking, parts.of(draft)[picking.hides ? "hidden" : "picked"], signal);
  };
})();
