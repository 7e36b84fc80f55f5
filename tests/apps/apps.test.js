// Takes marks on other people's pages through ordinary changes, and counts where they end up.
// INKGATE_PAGES picks pages by a pattern, INKGATE_SEED other elements, and INKGATE_DIST another build.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { click, until } from "../support/index.js";
import { createPatch } from "../support/marks.js";
import { Session } from "../support/session.js";
import { PAGES } from "./pages.js";

const { INKGATE_BROWSER = "chromium", INKGATE_PAGES = "", INKGATE_SEED = "1", INKGATE_DIST } = process.env;
const MARKS = 40;
/** An outcome that is not perfect counts once it has been the same for so long. */
const SETTLED_MS = 1000;
/** A template must not load its pictures and fonts from the internet. */
const headers = { "content-security-policy": "default-src 'self' 'unsafe-inline' 'unsafe-eval' data:" };

const inPage = (change) => (page) => page.evaluate(`app.${change}()`);
const reload = (edits) => async (page, session) => {
  await page.evaluate(`app.prepareReload(${edits})`);
  const board = await session.boardOf(page);
  await page.reload();
  await session.boardOf(page, board);
};

/** As in a new tab or after a restart, the board has nothing but what the marks have stored. */
async function restart(page, session) {
  const board = await session.boardOf(page);
  await board.evaluate(() => addEventListener("pagehide", () => sessionStorage.clear()));
  await reload(false)(page, session);
}

/** They add up, so the restart has all of them between the page and what the marks have stored. */
const CHANGES = {
  "counters and times": inPage("count"),
  "edited words": inPage("edit"),
  "hot reload with edits": reload(true),
  "re-render": inPage("render"),
  wrap: inPage("wrap"),
  reorder: inPage("reorder"),
  filter: inPage("filter"),
  "filter cleared": inPage("unfilter"),
  "next page of rows": inPage("turn"),
  "first page again": inPage("turn"),
  resize: (page) => page.setViewport({ width: 1010, height: 700 }),
  reload: reload(false),
  restart,
};

/** Runs in the page. Picks at random among the controls, pictures, rows and elements with words. */
function pick(count, seed) {
  const random = () => (seed = (seed * 48271) % 2147483647);
  const hasWords = (it) => [...it.childNodes].some((node) => node instanceof Text && node.data.trim());
  return [...document.querySelectorAll("[truth]")]
    .filter((it) => hasWords(it) || it.matches("a, button, input, img, li, tr, [role=row], .card"))
    .filter(
      (it) => it.checkVisibility({ visibilityProperty: true }) && it.offsetWidth > 1 && it.offsetHeight > 1,
    )
    .map((it) => [random(), it.getAttribute("truth")])
    .sort(([one], [other]) => one - other)
    .slice(0, count)
    .map(([, truth]) => truth);
}

/** Runs in the page. A selector cannot test a text field's attributes, since one could hold its value. */
function selectorsOf(truths) {
  return truths.map((truth) => {
    const element = document.querySelector(`[truth="${truth}"]`);
    if (!element.matches("input, textarea")) return `[truth="${truth}"]`;
    const { parentElement: parent } = element;
    return `[truth="${parent.getAttribute("truth")}"] > :nth-child(${[...parent.children].indexOf(element) + 1})`;
  });
}

/** Runs in the page. Says of each mark whether it is on its element, on another, lost, or rightly hidden. */
function judge(marks) {
  return marks.map(({ truth, anchor }) => {
    const own = document.querySelector(`[truth="${truth}"]`);
    const exists = own?.checkVisibility({ visibilityProperty: true });
    if (anchor.lost) return exists ? "lost" : "gone";
    const { x, y } = own?.getBoundingClientRect() ?? {};
    const isThere = Math.hypot(x + scrollX - anchor.box.x, y + scrollY - anchor.box.y) < 2;
    return exists && isThere && own.matches(anchor.selector) ? "kept" : "moved";
  });
}

async function outcomesOn(page, client, truths) {
  let [last, since] = ["", 0];
  for (;;) {
    await pause(150);
    await until(() => page.evaluate("app.label()"), "the app");
    const { objects } = await until(async () => {
      const state = await client.call("draw_get_state", { limit: MARKS });
      return state.objects?.length === truths.length && state;
    }, "the marks");
    const marks = objects.map(({ id, anchor }) => ({ truth: truths[id.slice(1)], anchor }));
    const outcomes = await page.evaluate(judge, marks);
    const isPerfect = outcomes.every((it) => it === "kept" || it === "gone");
    if (String(outcomes) !== last) [last, since] = [String(outcomes), Date.now()];
    else if (Date.now() - since > (isPerfect ? SETTLED_MS / 4 : SETTLED_MS))
      return marks.map((mark, at) => ({ ...mark, outcome: outcomes[at] }));
  }
}

async function run(session, name) {
  const page = await session.open(await PAGES[name](session.site), { headers });
  await until(() => page.evaluate("app.label()"), "the app");
  const board = await session.drawOn(page);
  const client = await session.mcp();
  await session.request(client, { permissions: ["create", "pageRead"] });
  await click(board, "button", "Browse the page");
  await page.evaluate("app.label()");
  const truths = await page.evaluate(pick, MARKS, 12345 * Number(INKGATE_SEED));
  const selectors = await page.evaluate(selectorsOf, truths);
  const patch = (selector, at) => createPatch(`m${at}`, { selector, box: { x: 0, y: 0 } }, [9, 9, 9]);
  assert.equal((await client.apply(selectors.map(patch))).error, undefined);
  await outcomesOn(page, client, truths);
  const results = [];
  for (const [change, make] of Object.entries(CHANGES)) {
    await make(page, session);
    results.push(...(await outcomesOn(page, client, truths)).map((it) => ({ ...it, name, change })));
  }
  await session.reset();
  return results;
}

function tally(results) {
  const [kept, lost, moved] = ["kept", "lost", "moved"].map(
    (it) => results.filter(({ outcome }) => outcome === it).length,
  );
  return { kept, lost, moved, "% kept": Number(((100 * kept) / (kept + lost + moved)).toFixed(2)) };
}

test("no mark moves to another element, and at least 99% stay on their own, or 90% after a restart", async () => {
  const extension = INKGATE_DIST && join(INKGATE_DIST, INKGATE_BROWSER === "chromium" ? "chrome" : "firefox");
  const session = await Session.launch(INKGATE_BROWSER, { extension });
  const results = [];
  try {
    for (const name of Object.keys(PAGES).filter((name) => name.match(INKGATE_PAGES)))
      results.push(...(await run(session, name)));
  } finally {
    await session.close();
  }
  const misses = results.filter(({ outcome }) => outcome === "lost" || outcome === "moved");
  for (const [mark, all] of Map.groupBy(misses, (it) => `${it.name}, ${it.truth}, ${it.outcome}`)) {
    const { text, selector } = all[0].anchor;
    console.log(
      `${mark}: "${text.slice(0, 30)}" at ${selector.slice(-60)} after ${all.map((it) => it.change)}`,
    );
  }
  for (const key of ["change", "name"]) {
    const groups = [...Map.groupBy(results, (it) => it[key]), ["all", results]];
    console.table(Object.fromEntries(groups.map(([group, its]) => [group, tally(its)])));
  }
  assert.equal(tally(results).moved, 0);
  assert.ok(tally(results)["% kept"] >= 99);
  // Among so many others, these would hardly count.
  const afterRestart = results.filter(({ change }) => change === "restart");
  assert.ok(tally(afterRestart)["% kept"] >= 90);
});
