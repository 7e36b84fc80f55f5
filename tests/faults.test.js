// No acknowledged work is lost, whatever breaks. `INKGATE_FAULTS` and `INKGATE_CALLS` make the two
// generated runs long, and `INKGATE_SEED` picks others.
import assert from "node:assert/strict";
import { test } from "node:test";
import { says } from "./support/board.js";
import { EditStream } from "./support/edit-stream.js";
import { BACKGROUND_RESTARTED, BOARD_RESTARTED, NOT_SAVED, armTrap, breakStorage } from "./support/faults.js";
import {
  Hands,
  click,
  clickThrough,
  createRect,
  downloaded,
  findText,
  inBrowsers,
  leaveBy,
  query,
  until,
} from "./support/index.js";
import { runLoad } from "./support/load.js";

const { INKGATE_FAULTS, INKGATE_CALLS, INKGATE_SEED = 1 } = process.env;
const seed = Number(INKGATE_SEED);

const typesOn = async (client) => (await client.call("draw_get_state")).objects?.map(({ type }) => type);
const comesToHold = (client, types) =>
  until(async () => String(await typesOn(client)) === String(types), `a board with [${types}]`);

async function drawEllipse(board) {
  await click(board, "button", "Ellipse");
  await new Hands("page" in board ? board.page() : board).drag([700, 300], [800, 380]);
}

inBrowsers.long(
  (session) => {
    test("a stream of edits loses and doubles none, through every kind of fault", async (t) => {
      if (!session.disk) await t.test("a full disk", { skip: session.noDisk });
      const stream = await EditStream.start(session, seed);
      await stream.suffer(Number(INKGATE_FAULTS ?? 0));
      t.diagnostic(JSON.stringify(stream.tally));
    });
  },
  { disk: true },
);

inBrowsers.long((session) => {
  test("work that cannot be stored is named, can be exported, and is stored when it can be", async () => {
    const client = await session.mcp();
    await session.request(client, { permissions: ["create", "canvasRead"], open: "freeform" });
    const board = await session.boardTab();
    await client.apply([createRect("stored")]);
    await session.driver.inBackground(breakStorage, "full");
    assert.equal((await client.apply([createRect("refused")])).error.code, "storage_failed");
    await drawEllipse(board);
    await findText(board, `${NOT_SAVED}: a write failed`);
    await click(board, "button", "Save to a file");
    const file = String((await downloaded(session, ".inkgate")).content);
    assert.deepEqual(file.match(/"(stored|refused|ellipse)"/g), ['"stored"', '"ellipse"']);

    // Meanwhile the browser throws the database away, and a client never lets the board rest.
    await session.driver.dropDatabase();
    await session.driver.inBackground(breakStorage);
    await until(async () => (await typesOn(client)) && !(await says(board, NOT_SAVED)), "the save");
    const { sessionId } = await client.call("draw_get_state");
    await leaveBy(board, "location.reload()");
    await until(
      async () => ![sessionId, undefined].includes((await client.call("draw_get_state")).sessionId),
    );
    await comesToHold(client, ["rect", "ellipse"]);
  });

  test("after a trap the person is told, the page stays usable, and the work comes back", async () => {
    const [client, page] = [await session.mcp(), await session.open()];
    const board = await session.drawOn(page);
    await session.request(client, { permissions: ["create"] });
    await client.apply([createRect("kept")]);
    const trap = async (scope) => {
      // Only the reply to this call has these words, so the board's own work cannot spring it.
      await scope.evaluate(`(${armTrap})(globalThis, 0, "editableIds")`);
      assert.equal((await client.call("draw_get_state")).ok, false);
    };
    await trap(board);
    await findText(board, BOARD_RESTARTED);
    await comesToHold(client, ["rect"]);

    // A board that fails again at once would restart for ever.
    await trap(board);
    await findText(board, "The board has stopped");
    await clickThrough(page, 100, 700);
    await click(board, "button", "Try again");
    await comesToHold(client, ["rect"]);

    // The gate fails shut, and the board keeps even what it could not store.
    await session.driver.inBackground(breakStorage, "full");
    if (await query(board, "button", "Draw on the page")) await click(board, "button", "Draw on the page");
    await drawEllipse(board);
    await findText(board, NOT_SAVED);
    await session.driver.inBackground(armTrap);
    await findText(board, BACKGROUND_RESTARTED);
    await until(async () => (await client.call("draw_get_state")).error?.code === "access_not_granted");
    await click(board, "button", "OK");
    await click(board, "button", "Close the board");
    await findText(board, "Leave this board?");
    await session.driver.inBackground(breakStorage);
    await until(async () => !(await says(board, NOT_SAVED)), "the save");
  });

  if (session.name !== "chromium") return;

  test("memory stays flat under calls from several clients in several tabs", async (t) => {
    const size = INKGATE_CALLS
      ? { clients: 8, tabs: 20, calls: Number(INKGATE_CALLS), rounds: 10 }
      : { clients: 2, tabs: 2, calls: 400, rounds: 2 };
    const samples = await runLoad(session, { ...size, seed });
    for (const { calls, kilobytes } of samples) t.diagnostic(`${calls}: ${JSON.stringify(kilobytes)}`);
    // The first half fills caches and undo histories.
    const [{ kilobytes: half }, { kilobytes: end }] = [samples[size.rounds / 2 - 1], samples.at(-1)];
    const grown = Object.keys(end).filter((part) => !(end[part] < half[part] * 1.1 + 1024));
    assert.deepEqual(grown, []);
  });
});
