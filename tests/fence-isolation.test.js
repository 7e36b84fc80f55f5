// Two pages that differ only outside a fence, in hidden parts and in secret fields give the same replies.
// `INKGATE_SEED` picks the first pair, `INKGATE_PAIRS` how many there are, and `INKGATE_STEPS` the steps in each.
import assert from "node:assert/strict";
import { test } from "node:test";
import { grantFenced } from "./support/fence.js";
import { inBrowsers, until } from "./support/index.js";
import { createPatch, placeMarker } from "./support/marks.js";
import { twinCalls, twinPage } from "./support/twin-pages.js";

const FIRST = Number(process.env.INKGATE_SEED ?? 1);
const PAIRS = Number(process.env.INKGATE_PAIRS ?? 1);
const STEPS = Number(process.env.INKGATE_STEPS ?? 1);

/** Without what differs between any two grants. */
const comparable = ({ content }) =>
  content.map(({ text }) => text.replace(/"(tabId|expiresAt)":\d+/g, "")).join("\n");

/** The same for a board, whose ids are random. */
const withoutIds = (reply) => JSON.stringify(reply).replace(/"(\w*Id|id|expiresAt)":("[^"]*"|\d+)/g, "");

/** Makes the page too long for one reply, and the hidden part of another length in each twin. */
function lengthen(twin) {
  const lines = (word, count) => `<p>${`${word} `.repeat(100)}</p>`.repeat(count);
  document.querySelector("#hidden").insertAdjacentHTML("beforeend", lines("secret", 5 + 40 * twin));
  document.querySelector("#two").style.overflow = "auto";
  document.querySelector("#two").insertAdjacentHTML("beforeend", lines("open", 80));
}

/** Puts words to quote around the hidden part, and others outside the fence that differ in each twin. */
function addWords(twin) {
  document.querySelector("#hidden").before("before ");
  document.querySelector("#hidden").after(" after");
  document.querySelector("#hidden").prepend(`outer${twin} ${"before ".repeat(twin)}`);
  if (document.body.dataset.picked)
    document.querySelector("#side").append(` outer${twin} ${"before ".repeat(twin)}`);
}

inBrowsers.long((session) => {
  /** What a twin's client learns from a board on which the person has marked a control and the hidden part. */
  async function useBoard({ page, client }, twin) {
    // Pages with one address would share one board.
    await page.evaluate(() => history.replaceState(null, "", `?id=${Math.random()}`));
    const board = await session.drawOn(page);
    await session.request(client, { permissions: ["create", "canvasRead"] });
    await page.bringToFront();
    for (const selector of ["#hidden", "#one > button:last-of-type"]) {
      await placeMarker(board, selector);
      await page.keyboard.press("Enter");
    }
    const named = async () => (await client.call("draw_get_state")).markers[1]?.selector;
    const [ref, replies] = [await until(named, "the marker's element"), []];
    for (const selector of [ref, "#hidden", "#side", "body.a section"]) {
      const patch = createPatch(`on-${replies.length}`, { selector, box: { x: 30, y: 30 } }, [0, 0, 0]);
      replies.push(await client.apply([patch]));
    }
    assert.deepEqual([replies[0].ok, replies[1].ok], [true, false]);
    await page.evaluate(addWords, twin);
    // Each of the last is outside the fence in one twin only, or more often than in the other.
    const quotes = ["before", "before after", "outer0", "outer1", "amber", "birch", "secret"];
    const anchors = quotes.flatMap((quote) => [{ quote }, { quote, selector: "#hidden, #side, #one" }]);
    const operations = anchors.map((anchor, id) => ({
      op: "create",
      object: { id: `quote-${id}`, type: "highlight", anchor },
    }));
    const [highlight, verdict] = [
      await client.apply([operations[0]]),
      await client.call("draw_validate_batch", { operations: operations.slice(1) }),
    ];
    assert.equal(highlight.ok, true, JSON.stringify(highlight));
    assert.match(JSON.stringify(verdict.diagnostics), /outer0.{3}is not in the visible text/);
    replies.push(highlight, verdict);
    const state = await client.call("draw_get_state");
    replies.push(state, await client.call("canvas_manage", { action: "list" }));
    return replies.map(withoutIds);
  }

  /** Opens one twin for a client of its own. */
  async function open(seed, twin, isPicked) {
    const path = `/twin-${isPicked ? twin : ""}`;
    const page = await session.open(twinPage(seed, twin, isPicked), { path });
    const client = await session.mcp();
    await grantFenced(session, client, page, {
      picked: isPicked ? ["#one", "#two"] : undefined,
      hidden: ["#hidden"],
    });
    await page.evaluate(() => (globalThis.isWatching = true));
    return { page, client };
  }

  for (let seed = FIRST; seed < FIRST + PAIRS; seed++) {
    // Between them, the two browsers try both kinds of fence with any one seed.
    const isPicked = (seed + Number(session.name === "firefox")) % 2 === 1;
    test(`pair ${seed}, with ${isPicked ? "picked" : "only hidden"} parts, gives the same replies`, async () => {
      const twins = [await open(seed, 0, isPicked), await open(seed, 1, isPicked)];
      // A browser treats the tab in front differently.
      await session.open();
      let successes = 0;
      const calls = twinCalls(seed, STEPS);
      async function compare(name, input) {
        const replies = twins.map(({ client }) => client.sdk.callTool({ name, arguments: input }));
        const [one, other] = (await Promise.all(replies)).map(comparable);
        assert.equal(one, other, `${name} ${JSON.stringify(input)}\n${one}\n${other}`);
        return one;
      }
      for (const [name, input] of calls)
        successes += Number((await compare(name, input)).includes('"ok":true'));
      assert.ok(successes > calls.length / 8, `only ${successes} calls worked`);
      for (const { page } of twins) assert.deepEqual(await page.evaluate(() => globalThis.strays), []);

      for (const [twin, { page }] of twins.entries()) await page.evaluate(lengthen, twin);
      let [text, cursor] = ["", undefined];
      do {
        const reply = await compare("page_read", { cursor });
        [text, cursor] = [text + reply, /"next":"(\w+)"/.exec(reply)?.[1]];
      } while (cursor);
      assert.deepEqual([text.includes('"next":"'), text.match(/\bopen\b/g).length], [true, 8000]);

      assert.deepEqual(await useBoard(twins[0], 0), await useBoard(twins[1], 1));
    });
  }
});
