// A long page that changes in every frame, and what a frame costs its thread.
import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";

const CHANGING_FRAMES = 60;
const CHANGING_ROWS = 200;

/** 10,000 rows of five elements. */
export const LONG_PAGE = `<!doctype html><title>Orders</title><body style="margin: 140px 300px">
  <p id=clock>0</p><table style="table-layout: fixed; width: 600px"><tbody></tbody></table>
  <script>
    const row = (_, at) => "<tr><td>Order " + at + "<td>0 views<td><button>Open</button>";
    const render = () => (document.querySelector("tbody").innerHTML = Array.from({ length: 10000 }, row).join(""));
    render();
    const counters = [...document.querySelectorAll("td:nth-child(2)")].slice(0, ${CHANGING_ROWS});
    const changes = {
      "a clock": (frame) => (clock.firstChild.data = frame),
      "the place of every mark": (frame) => (document.querySelector("table").style.translate = (frame % 50) + "px"),
      "every marked row": (frame) => counters.forEach((cell) => (cell.firstChild.data = frame + " views")),
    };
  </script>`;

/** By how much `work` raises each of Chromium's metrics of the page's own thread, in processor time. */
export async function threadMetrics(page, work) {
  const cdp = await page.createCDPSession();
  await cdp.send("Performance.enable", { timeDomain: "threadTicks" });
  const { metrics: before } = await cdp.send("Performance.getMetrics");
  await work();
  const { metrics: after } = await cdp.send("Performance.getMetrics");
  await cdp.detach();
  return Object.fromEntries(after.map(({ name, value }, at) => [name, value - before[at].value]));
}

/** All that the thread does in a frame but the page's one layout, which varies by more than Inkgate costs. */
export async function frameTime(page, change) {
  await page.bringToFront();
  await pause(1000);
  const run = `(async () => {
    for (let frame = 0; frame < ${CHANGING_FRAMES}; frame++) {
      changes["${change}"](frame);
      await new Promise(requestAnimationFrame);
    }
  })()`;
  const { TaskDuration, LayoutDuration, LayoutCount } = await threadMetrics(page, () => page.evaluate(run));
  assert.ok(LayoutCount <= CHANGING_FRAMES + 1, "Inkgate causes no layout of its own");
  return (1000 * (TaskDuration - LayoutDuration)) / CHANGING_FRAMES;
}
