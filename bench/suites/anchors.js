// Pages that have 200 anchored marks, beside the same pages with no board: scrolling, and a long one that changes.
import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";
import { boxOf, createPatch, noteIsOpen } from "../../tests/support/marks.js";
import { click } from "../../tests/support/roles.js";
import { Session } from "../../tests/support/session.js";
import { until } from "../../tests/support/wait.js";
import { LONG_PAGE, frameTime, threadMetrics } from "../support/frames.js";

const MARKS = 200;
const FRAMES = 240;
const IDLE_MS = 5000;
const peerName = "bare page";

const rows = Array.from({ length: MARKS }, (_, index) => `<li>Order ${index} <button>Open</button>`).join("");
const pageOf = (style) => `<!doctype html><title>Orders</title>
  <style>li { height: 40px } ul { margin: 100px; ${style} }</style><ul>${rows}</ul>`;

export default async function (report) {
  const session = await Session.launch("chromium");
  try {
    const client = await session.mcp({ name: "Bench" });
    for (const [what, style, scroller] of [
      ["the page", "", "html"],
      ["a panel", "height: 600px; overflow: auto", "ul"],
    ]) {
      const bare = await session.open(pageOf(style));
      const marked = await mark(session, client, await session.open(pageOf(style)));
      const compare = (work, unit, measure) =>
        report.measure({
          work,
          unit,
          ours: () => measure(marked),
          peer: () => measure(bare),
          peerName,
          runs: 3,
        });
      await compare(`Scrolling ${what} with ${MARKS} marks, frames dropped of ${FRAMES}`, "frames", (page) =>
        droppedFrames(page, scroller),
      );
      if (scroller === "html")
        await compare(`Resting with ${MARKS} marks, script time in 5 s`, "ms", idleTime);
      await Promise.all([bare.close(), marked.close()]);
    }
    await onLongPage(report, session, client);
  } finally {
    await session.close();
  }
}

async function onLongPage(report, session, client) {
  const bare = await session.open(LONG_PAGE);
  const page = await mark(session, client, await session.open(LONG_PAGE), ["canvasRead"]);
  for (const change of await page.evaluate("Object.keys(changes)")) {
    await report.measure({
      work: `${MARKS} marks on 50,000 elements, with ${change} changing: added to each frame`,
      ours: async () => (await frameTime(page, change)) - (await frameTime(bare, change)),
      limit: 4,
      runs: 3,
      warmUp: 0,
    });
  }
  await page.bringToFront();
  const board = await session.boardOf(page);
  await click(board, "button", "Draw on the page");
  let placed = 0;
  await report.measure({
    work: "Placing a marker there: script time on the page's thread",
    ours: () => placingTime(board, client, ++placed),
    limit: 50,
    runs: 5,
    warmUp: 0,
  });
  await report.measure({
    work: "page_outline there",
    async ours() {
      const start = performance.now();
      assert.equal((await client.call("page_outline")).truncated, true);
      return performance.now() - start;
    },
    runs: 3,
  });
  await report.measure({
    work: "Rendering all of it again, until every mark is on its new element",
    async ours() {
      const shift = 10 * ++placed;
      const before = (await client.call("draw_get_state")).objects[0].anchor.box.x;
      const start = performance.now();
      await page.evaluate(`render(); document.body.style.translate = "${shift}px"`);
      await until(async () => {
        const { objects } = await client.call("draw_get_state", { limit: MARKS });
        return objects.every(({ anchor }) => !anchor.lost && anchor.box.x !== before);
      }, "the marks");
      return performance.now() - start;
    },
    runs: 3,
    warmUp: 0,
  });
}

/** From the pointer's arrival until the marker has been tied and found. */
async function placingTime(board, client, number) {
  const page = board.page();
  const { x, y, width, height } = await boxOf(page, `tr:nth-child(${3 * number}) button`);
  await click(board, "button", "Numbered marker");
  await pause(1000);
  const { ScriptDuration } = await threadMetrics(page, async () => {
    await page.mouse.click(x + width - 4, y + height / 2);
    await noteIsOpen(board);
    await until(async () => (await client.call("draw_get_state")).markers[number - 1].selector, "the anchor");
    await pause(500);
  });
  await page.keyboard.press("Enter");
  return 1000 * ScriptDuration;
}

async function mark(session, client, page, permissions = []) {
  const board = await session.drawOn(page);
  await session.request(client, { permissions: ["create", "pageRead", ...permissions] });
  await click(board, "button", "Browse the page");
  const { elements } = await client.call("page_outline", { selector: "button", limit: MARKS });
  const applied = await client.apply(
    elements.map((it, index) => createPatch(`m${index}`, it, [224, 49, 49])),
  );
  assert.equal(applied.created.length, MARKS);
  return page;
}

/** Scrolls 20 px in each frame, and counts the frames of a 60 Hz screen that went by unpainted. */
async function droppedFrames(page, scroller) {
  await page.bringToFront();
  return page.$eval(
    scroller,
    async (element, frames) => {
      element.scrollTop = 0;
      await new Promise((resolve) => setTimeout(resolve, 500));
      const start = await new Promise(requestAnimationFrame);
      let now = start;
      for (let frame = 0; frame < frames; frame++) {
        element.scrollTop += 20;
        now = await new Promise(requestAnimationFrame);
      }
      return Math.max(0, Math.round(((now - start) * 60) / 1000) - frames);
    },
    FRAMES,
  );
}

/** The time that scripts, styles and layout take in the page's process and in the board's. */
async function idleTime(page) {
  await page.bringToFront();
  // The board tidies its storage two seconds after the last change.
  await pause(3000);
  const clients = [...new Set(page.frames().map((frame) => frame.client))].filter(
    (client) => !client.detached,
  );
  await Promise.all(clients.map((client) => client.send("Performance.enable")));
  const spent = async () => {
    const all = await Promise.all(clients.map((client) => client.send("Performance.getMetrics")));
    const work = all
      .flatMap((it) => it.metrics)
      .filter(({ name }) => /^(Script|Layout|RecalcStyle)Duration$/.test(name));
    return 1000 * work.reduce((sum, { value }) => sum + value, 0);
  };
  const before = await spent();
  await pause(IDLE_MS);
  return (await spent()) - before;
}
