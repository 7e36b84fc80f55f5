// A person's everyday moves on a board, in a frame or in a tab.
import assert from "node:assert/strict";
import { PageAgent, createRect } from "./index.js";
import { Hands } from "./hands.js";
import { click } from "./roles.js";
import { until } from "./wait.js";

export const tabOf = (board) => ("page" in board ? board.page() : board);
export const says = (board, words) =>
  board.evaluate((words) => document.body.innerText.includes(words), words);
export const stopsSaying = (board, words) => until(async () => !(await says(board, words)), `no "${words}"`);

/** Draws a shape of 80 by 60 with the tool of this name. */
export async function draw(board, tool, x = 700, y = 400) {
  await click(board, "button", tool);
  await new Hands(tabOf(board)).drag([x, y], [x + 80, y + 60]);
}

export async function menu(board, item) {
  await click(board, "button", "Menu");
  await click(board, "menuitem", item);
}

/** Waits until the list of objects has these, from the back to the front. */
export async function holds(board, names) {
  if (!(await board.$(".objects-header"))) await click(board, "button", "Objects");
  const rows = () => board.$$eval("[aria-label=Objects] li", (all) => all.map((it) => it.innerText.trim()));
  await until(async () => String((await rows()).reverse()) === String(names), `a board with [${names}]`);
}

/** Draws on a new page with this title, which names its project. */
export async function drawnPage(session, title) {
  const page = await session.open(`<!doctype html><title>${title}</title>`);
  const board = await session.drawOn(page);
  await session.grant(board, ["Create objects"]);
  const agent = await PageAgent.of(page);
  assert.ok((await agent.apply([createRect("kept")])).ok);
  return { page, board, agent };
}
