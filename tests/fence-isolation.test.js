// Two pages that differ only outside a fence, in hidden parts and in secret fields give the same replies.
// `INKGATE_SEED` picks the first pair, `INKGATE_PAIRS` how many there are, and `INKGATE_STEPS` the steps in each.
import assert from "node:assert/strict";
import { test } from "node:test";
import { grantFenced } from "./support/fence.js";
import { inBrowsers } from "./support/index.js";
import { twinCalls, twinPage } from "./support/twin-pages.js";

const FIRST = Number(process.env.INKGATE_SEED ?? 1);
const PAIRS = Number(process.env.INKGATE_PAIRS ?? 1);
const STEPS = Number(process.env.INKGATE_STEPS ?? 1);

/** Without what differs between any two grants. */
const comparable = ({ content }) =>
  content.map(({ text }) => text.replace(/"(tabId|expiresAt)":\d+/g, "")).join("\n");

inBrowsers((session) => {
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
      for (const [name, input] of calls) {
        const replies = twins.map(({ client }) => client.sdk.callTool({ name, arguments: input }));
        const [one, other] = (await Promise.all(replies)).map(comparable);
        assert.equal(one, other, `${name} ${JSON.stringify(input)}\n${one}\n${other}`);
        successes += Number(one.includes('"ok":true'));
      }
      assert.ok(successes > calls.length / 8, `only ${successes} calls worked`);
      for (const { page } of twins) assert.deepEqual(await page.evaluate(() => globalThis.strays), []);
    });
  }
});
