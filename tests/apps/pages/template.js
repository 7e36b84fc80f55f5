// Runs in a site template as it was published, and changes its DOM. Each element keeps its `truth` throughout.

/** Selectors: what counts something, what has words to edit, the lists, and what to wrap. */
const { counters, edited, lists, wrapped } = JSON.parse(document.body.getAttribute("changes"));
const root = document.querySelector("[root]");
const all = (selector) => [...root.querySelectorAll(selector)];
const hidden = [];

function textsIn(element) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) if (walker.currentNode.data.trim()) texts.push(walker.currentNode);
  return texts;
}

function count() {
  for (const text of all(counters).flatMap(textsIn))
    text.data = text.data.replace(/\d+(?!.*\d)/s, (number) => String(Number(number) + 1));
}

/** Swaps two letters in every fourth of the texts, or adds a word to others. */
function edit(isSecond) {
  all(edited).forEach((element, at) => {
    const [text] = textsIn(element);
    if (!text || at % 4 !== (isSecond ? 2 : 0)) return;
    text.data = isSecond ? `${text.data.trimEnd()} today` : text.data.replace(/(\w)(\w)(\w)/, "$1$3$2");
  });
}

if (sessionStorage.html) root.innerHTML = sessionStorage.html;
else all("*").forEach((element, at) => element.setAttribute("truth", at));

globalThis.app = {
  label: () => true,
  turn() {},
  count,
  edit: () => edit(false),
  render: () => void root.setHTMLUnsafe(root.innerHTML),
  wrap() {
    for (const element of all(wrapped)) {
      const wrapper = document.createElement("div");
      element.replaceWith(wrapper);
      wrapper.append(element.cloneNode(true));
    }
  },
  reorder: () => all(lists).forEach((list) => list.append(...[...list.children].reverse())),
  filter() {
    for (const row of all(lists).flatMap((list) => [...list.children].filter((_, at) => at % 3 === 1))) {
      const gap = new Comment();
      row.replaceWith(gap);
      hidden.push([gap, row.cloneNode(true)]);
    }
  },
  unfilter: () => hidden.splice(0).forEach(([gap, row]) => gap.replaceWith(row)),
  prepareReload(edits) {
    const [shown, next] = [[...root.childNodes], root.cloneNode(true)];
    root.replaceChildren(...next.childNodes);
    count();
    if (edits) edit(true);
    sessionStorage.html = root.innerHTML;
    root.replaceChildren(...shown);
  },
};
