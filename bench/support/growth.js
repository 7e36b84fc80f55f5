// Runs the same work in each browser, at its usual size and at ten times that.
import { BROWSERS, Session, click, findText } from "../../tests/support/index.js";

/**
 * A suite that calls `measure({session, scale, row})` four times. `row(work, sample, options)`
 * measures one figure.
 */
export function growthSuite(measure) {
  return async (report) => {
    for (const browser of BROWSERS) {
      const session = await Session.launch(browser);
      try {
        for (const scale of [1, 10]) {
          await measure({ session, scale, row: (...row) => report.grow(`${browser} ×${scale}`, ...row) });
          await session.reset();
        }
      } finally {
        await session.close();
      }
    }
  };
}

/** Opens a blank board in a tab, on which an MCP client may do everything. */
export async function grantedBoard(session) {
  const client = await session.mcp({ name: "Bench" });
  const board = await session.openBoard();
  await click(board, "button", "Menu");
  await click(board, "menuitem", "New project");
  await findText(board, "A blank board");
  await session.request(client, { permissions: ["editAll", "create", "canvasRead", "cells"] });
  await board.bringToFront();
  return { client, board };
}

/** Gives a tool's answer, unless it is a failure. */
export function succeeded(reply) {
  if (!reply.ok || reply.valid === false) throw new Error(JSON.stringify(reply).slice(0, 500));
  return reply;
}

/** Creates objects, in as few batches as the limit allows. Gives the last answer. */
export async function create(client, objects) {
  let reply;
  for (let first = 0; first < objects.length; first += 10_000) {
    const operations = objects.slice(first, first + 10_000).map((object) => ({ op: "create", object }));
    reply = succeeded(await client.apply(operations));
  }
  return reply;
}
