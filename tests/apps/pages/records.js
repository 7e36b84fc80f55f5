// Runs in the page: the data that each library shows, the changes to it, and which element is which.

const PEOPLE = `Anna Smith, Anne Smith, Bo Lindqvist, Carla Reyes, Dmitri Volkov, Esther Okafor, Farid Haddad,
  Grace Liu, Hans Becker, Ines Duarte, Jon Berg, Jan Berg, Keiko Mori, Luis Ortega, Annie Smith, Ali Smith,
  Bo Lind, Carlos Reyes, Dana Volkova, Emeka Okafor, Farah Haddad, Grace Lin, Hanna Becker, Ivo Duarte, Jo Bergen,
  Jens Borg, Kenji Mori, Luz Ortega`.split(/,\s+/);
const PER_PAGE = 14;
const STATUSES = ["Open", "Paid", "Shipped"];

/** Rows that differ in their words, or only in their numbers. */
export const NAMES = { people: (at) => PEOPLE[at], orders: (at) => `Order ${1041 + 3 * at}` };

const FIRST = { page: 0, ticks: 0, edits: 0, wrapped: false, sorted: false, filtered: false };

function modelOf({ page, ticks, edits, sorted, filtered }, nameOf) {
  const all = Array.from({ length: PER_PAGE }, (_, at) => {
    const name = nameOf(page * PER_PAGE + at);
    const isMisspelt = (at === 3 && edits < 1) || (at === 8 && edits < 2);
    return {
      id: 500 + 7 * (page * PER_PAGE + at),
      name: isMisspelt ? name.replace(/(\w)(\w)(\w)/, "$1$3$2") : name,
      status: STATUSES[(at + (at === 5 ? edits : 0)) % 3],
      total: `$${20 + ((at * 37) % 90)}.50`,
      comments: `${(at % 4) + (at % 2) * ticks} comments`,
      updated: `${2 + at + ticks} min ago`,
    };
  });
  const rows = all.filter((_, at) => !filtered || at % 3 !== 1);
  if (sorted) rows.sort((one, other) => one.total.localeCompare(other.total));
  return {
    rows,
    title: edits < 1 ? "Recnet activity" : "Recent activity",
    intro: edits < 2 ? "Everything that happened this week." : "See what your team has been up to.",
    action: edits < 2 ? "Export" : "Export all",
    figures: [
      ["Items in cart", ticks],
      ["Visitors", 1200 + 17 * ticks],
      ["Open tickets", 3 + ticks],
    ],
  };
}

/** Gives each element a `truth`, which Inkgate does not read: its record and its place in that, or in the app. */
function label(root, rows, rowSelector) {
  function walk(element, truth) {
    const record =
      element.matches(rowSelector) && rows.find(({ name }) => element.textContent.includes(name));
    if (record) truth = `record ${record.id}`;
    if (element.getAttribute("truth") !== truth) element.setAttribute("truth", truth);
    const seen = {};
    for (const child of element.children) {
      const step = child.localName;
      if (child.matches(rowSelector) && rows.some(({ name }) => child.textContent.includes(name)))
        walk(child);
      else walk(child, `${truth}/${step}${(seen[step] = (seen[step] ?? 0) + 1)}`);
    }
  }
  walk(root, "app");
}

/**
 * Starts an app. `mount` gets an empty element and the model, and returns what shows a new model.
 * The state outlives a reload, as a server's would.
 */
export function start({ mount, row, names = NAMES.people }) {
  const state = JSON.parse(sessionStorage.state ?? JSON.stringify(FIRST));
  const model = () => modelOf(state, names);
  let root, show;
  async function remount() {
    root = document.createElement("div");
    const outer = state.wrapped ? Object.assign(document.createElement("div"), { className: "shell" }) : root;
    if (state.wrapped) outer.append(root);
    document.querySelector("main").replaceChildren(outer);
    show = await mount(root, model());
  }
  const ready = remount();
  const store = (change) => (sessionStorage.state = JSON.stringify(Object.assign(state, change)));
  const set = (change) => (store(change), show(model()));
  const tick = () => ({ ticks: state.ticks + 1 });
  const edit = () => ({ edits: state.edits + 1 });
  globalThis.app = {
    async label() {
      await ready;
      label(root, model().rows, row);
      return model().rows.every(({ id }) => root.querySelector(`[truth="record ${id}"]`));
    },
    count: () => set(tick()),
    edit: () => set(edit()),
    render: remount,
    wrap: () => (store({ wrapped: true }), remount()),
    reorder: () => set({ sorted: true }),
    filter: () => set({ filtered: true }),
    unfilter: () => set({ filtered: false }),
    turn: () => set({ page: 1 - state.page }),
    prepareReload: (edits) => void store({ ...tick(), ...(edits && edit()) }),
  };
}
