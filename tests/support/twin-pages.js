// Pairs of pages that differ only in what a fence keeps from a client, and calls to try on both.
// One seed gives all that is inside. Each twin has a seed of its own for all the rest.

/** @param {number} seed */
function generator(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  /** @param {number} end */
  function below(end) {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * end);
  }
  return {
    below,
    /** @type {<T>(list: T[]) => T} */
    one: (list) => list[below(list.length)],
    /** @type {(most: number, make: () => string) => string} */
    some: (most, make) => Array.from({ length: below(most + 1) }, make).join(""),
  };
}

/** @typedef {ReturnType<typeof generator>} Random */

// Both sides draw on the same few words, so that a guess is often right for one twin only.
const WORDS = ["amber", "birch", "cedar", "delta"];
const READS_PER_STEP = 25;
/** Each would match in one twin only. Generated selectors do so less often. */
const PROBES = ["body.a section", "#one:has(> #hidden.a)", "#hidden.a + input", "#side"];
const CLASSES = ["a", "b"];
const OUTER_IDS = ["o1", "o2", "o3"];
const INNER_IDS = ["i1", "i2", "i3", "i4", "i5", "i6"];

/** @type {(random: Random, takeId: () => string, others: string[]) => string} */
function control({ one }, takeId, others) {
  const [word, other] = [one(WORDS), one(others)];
  const own = `${takeId()} class=${one(CLASSES)}`;
  return one([
    `<p ${own}>${word}</p>`,
    `<button type=button ${own}>${word}</button>`,
    `<button type=button ${own} aria-labelledby=${other} aria-describedby=${other}></button>`,
    `<button type=button ${own} data-renders>${word}</button>`,
    `<button type=button ${own} aria-controls=${other} aria-expanded=true>${word}</button>`,
    `<input ${own} value=${word} aria-labelledby=${other}>`,
    `<input ${own} type=checkbox ${one(["", "checked"])}>`,
    `<label ${own} for=${other}>${word}</label>`,
    `<select ${own}><option>${word}<option>${one(WORDS)}</select>`,
    `<ul ${own}><li>${word}<li><a href=#${word} onclick="return false">${one(WORDS)}</a></ul>`,
    `<table ${own}><tr><td>${word}<td><button type=button>${one(WORDS)}</button></table>`,
  ]);
}

/** @type {(random: Random, ids: string[]) => () => string} Each id is given once at most. */
function idsFrom({ below }, ids) {
  const left = [...ids];
  return () => (left.length > 0 ? `id=${left.splice(below(left.length), 1)}` : "");
}

/** It counts the events that go straight to something outside, and renders anew on demand. */
const SCRIPT = `
  window.strays = [];
  const isOutside = (node) => node.closest("#hidden") || (document.body.dataset.picked && !node.closest("#one, #two"));
  const types = "click pointerdown pointerover mousedown mouseover keydown input change focusin submit dragstart drop";
  for (const type of types.split(" "))
    addEventListener(type, ({ target }) => {
      if (window.isWatching && target.closest && isOutside(target)) strays.push(type + " " + target.outerHTML.slice(0, 80));
    }, true);
  addEventListener("click", ({ target }) => {
    if (!target.matches("[data-renders]")) return;
    hidden.replaceWith(hidden.cloneNode(true));
    document.querySelector("output").append("more ");
    if (document.body.dataset.picked) document.querySelector("aside").append(document.title);
    console.error(hidden.textContent);
  });`;

/**
 * One twin. Its parts are `#one` and `#two`, and `#hidden` is in the first. Boxes have fixed sizes, since
 * where things lie is not kept from a client.
 * @param {number} seed
 * @param {0 | 1} twin
 * @param {boolean} isPicked Without picked parts, only `#hidden` and the secret fields differ.
 */
export function twinPage(seed, twin, isPicked) {
  const [shared, secret] = [generator(seed), generator(seed * 2 + twin + 1_000_003)];
  const outer = isPicked ? secret : generator(seed + 7);
  const [innerId, hiddenId] = [idsFrom(shared, INNER_IDS), idsFrom(secret, OUTER_IDS.slice(0, 2))];
  const outerId = idsFrom(outer, OUTER_IDS.slice(2));
  const inside = () => control(shared, innerId, [...OUTER_IDS, ...INNER_IDS, "hidden"]);
  const outside = () => control(outer, outerId, INNER_IDS);
  const fields = ["type=password", "type=hidden", "autocomplete=cc-number", "autocomplete=one-time-code"];
  const secrets = fields.map((field) => `<input ${field} size=4 value="${secret.one(["", ...WORDS])}">`);
  const hidden = secret.some(3, () => control(secret, hiddenId, INNER_IDS));
  return `<!doctype html><html lang=en><title>${outer.one(WORDS)}</title>
    <style>
      #one, #two, aside { position: absolute; top: 20px; width: 380px; height: 640px; overflow: hidden }
      #one { left: 20px } #two { left: 430px } aside { left: 840px } #hidden { height: 120px; overflow: hidden }
    </style>
    <body class=${CLASSES[isPicked ? twin : 0]} data-picked="${isPicked || ""}">
    ${outer.some(2, () => "<span></span>")}
    <div class=${outer.one(CLASSES)} data-x=${outer.one(WORDS)}>
      <section id=one>
        ${inside()}${shared.some(3, inside)}
        <div id=hidden class=${CLASSES[twin]}>${WORDS[twin]} ${hidden}</div>
        <input aria-labelledby="hidden side" size=4>
        ${inside()}${secrets.join("")}<button type=button data-renders>render</button><output></output>
      </section>
      ${outer.some(2, () => `<span class=${outer.one(CLASSES)}></span>`)}
      <section id=two>${inside()}${inside()}${shared.some(4, inside)}</section>
    </div>
    <aside><p id=side>${WORDS[isPicked ? twin : 0]}</p>${outer.some(6, outside)}</aside>
    <script>${SCRIPT}</script>`;
}

/** @type {(random: Random, depth?: number) => string} */
function selector(random, depth = 0) {
  const { one, below } = random;
  const simple = () =>
    one([
      `#${one([...INNER_IDS, ...OUTER_IDS, "hidden", "one", "two"])}`,
      `${one(["", "div", "body", "span"])}.${one(CLASSES)}`,
      one(["button", "input", "p", "label", "select", "section", "aside", "*", "inkgate-overlay"]),
      `[${one(["value", "data-x", "aria-labelledby"])}^=${one([...WORDS, "o"])[0]}]`,
      `section:${one(["nth-child", "nth-last-child"])}(${1 + below(3)})`,
      `input:${one(["placeholder-shown", "checked", "invalid", "focus"])}`,
      `:has-text("${one(WORDS)}")`,
    ]);
  if (depth > 1) return simple();
  const inner = () => selector(random, depth + 1);
  return one([
    simple,
    simple,
    () => `${inner()}${one([" ", " > ", " + ", " ~ "])}${one(["*", "section", simple()])}`,
    () => `${one(["section", "#one", "*"])}:${one(["has", "not", "is"])}(${inner()})`,
  ])();
}

/**
 * @param {number} seed
 * @param {number} steps One that cannot run waits two seconds for its element.
 * @returns {[tool: string, input: object][]}
 */
export function twinCalls(seed, steps) {
  const random = generator(seed + 99);
  const { one, below } = random;
  const ref = () => `e${1 + below(14)}`;
  const step = () =>
    one([
      { action: "click", target: ref() },
      { action: "hover", target: ref() },
      { action: "type", target: ref(), text: one(WORDS), append: below(2) === 0 },
      { action: "check", target: ref(), checked: below(2) === 0 },
      { action: "press", key: one(["Tab", "Shift+Tab", "Enter"]), target: ref() },
      { action: "click", target: selector(random) },
      { action: "wait", text: one(WORDS), timeout: 1 },
    ]);
  /** @type {(() => [string, object])[]} */
  const reads = [
    () => ["page_read", { target: selector(random) }],
    () => ["page_read", { target: selector(random) }],
    () => ["page_read", { target: selector(random) }],
    () => ["page_outline", { selector: one([undefined, selector(random)]) }],
    () => ["page_read", { find: one(WORDS) }],
    () => ["page_read", { view: one(["all", "text", "controls"]) }],
  ];
  /** @type {(step: object) => [string, object][]} A step, and the reads that follow it. */
  const round = (step) => [
    ["page_act", { steps: [step] }],
    ...Array.from({ length: READS_PER_STEP }, () => one(reads)()),
  ];
  return [
    ["page_read", {}],
    ...PROBES.map((target) => /** @type {[string, object]} */ (["page_read", { target }])),
    ...round({ action: "click", target: "#one > button:last-of-type" }),
    ...Array.from({ length: steps }, () => round(step())).flat(),
    ["page_read", {}],
    ["list_access", {}],
  ];
}
