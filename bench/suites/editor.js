// The editor's own work for one input: its event handlers and the frame that follows. The board has
// 10,000 objects, all in view.
import assert from "node:assert/strict";
import { create, grantedBoard, growthSuite } from "../support/growth.js";
import { shapes } from "../support/scene.js";

/** Runs in the board. Sends the events, and resolves to the time they and the next frame took. */
async function work(events) {
  const ask = requestAnimationFrame;
  let spent = 0;
  const timed = (action) => {
    const start = performance.now();
    action();
    spent += performance.now() - start;
  };
  globalThis.requestAnimationFrame = (paint) => ask(() => timed(paint));
  for (const [type, init] of events) {
    const event = new (type === "keydown" ? KeyboardEvent : PointerEvent)(type, { bubbles: true, ...init });
    timed(() => document.querySelector(".stage").dispatchEvent(event));
  }
  await new Promise((painted) => ask(painted));
  globalThis.requestAnimationFrame = ask;
  const result = spent;
  // What is left of the repainting belongs to no later sample.
  await new Promise((rested) => setTimeout(rested, 100));
  return result;
}

export default growthSuite(async ({ session, scale, row }) => {
  const { client, board } = await grantedBoard(session);
  await create(client, shapes(10_000 * scale));
  const send = (...events) => board.evaluate(work, events);
  const key = (key, more) => ["keydown", { key, ...more }];
  const pointer = (type, clientX, clientY) => [
    `pointer${type}`,
    { clientX, clientY, buttons: Number(type !== "up") },
  ];
  let step = 0;
  const wander = () => pointer("move", 900 + (step++ % 2) * 40, 600);
  const time = (name, sample) => row(name, sample, { runs: 5, warmUp: 1 });

  const state = () => client.call("draw_get_state", { limit: 1 });
  /** Times the frames of a drag and its end, which must change what `outcome` reads of the state. */
  const drag = async (name, [x, y], outcome) => {
    const before = await state();
    await send(pointer("down", x, y));
    await time(`A frame of ${name}`, () => send(wander()));
    await row(`The end of ${name}`, () => send(pointer("up", 900, 600)), { runs: 1 });
    assert.notDeepEqual(outcome(await state()), outcome(before), name);
  };
  const [revision, selection] = [(it) => it.revision, (it) => it.selection];
  const undo = key("z", { ctrlKey: true });

  await send(key("v"), key("!", { code: "Digit1", shiftKey: true }));
  await time("Hover", () => send(["pointermove", { clientX: 600 + step++, clientY: 400 }]));
  const click = (x) => [pointer("down", x, 400), pointer("up", x, 400)];
  await time("Click to select", () => send(...click(500 + 20 * (step++ % 10))));
  await time("Move it by a key", () => send(key("ArrowRight")));
  await time("Undo its deletion", async () => (await send(key("Delete")), send(undo)));
  await send(key("Escape"));
  await drag("dragging one", [640, 400], revision);
  await send(key("Escape"));
  await drag("a marquee over half", [4, 70], selection);
  await time("Select all", async () => (await send(key("Escape")), send(key("a", { ctrlKey: true }))));
  await drag("dragging all", [640, 400], revision);
  await send(key("Escape"), key("p"));
  await drag("a pen stroke", [300, 300], revision);
});
