// The list of notes, and the notice about lost marks.
import assert from "node:assert/strict";
import { test } from "node:test";
import { says, stopsSaying } from "./support/board.js";
import { click, findText, inBrowsers, until } from "./support/index.js";
import { boxOf, findColors, placeMarker } from "./support/marks.js";

const RING = [66, 99, 235];

const PAGE = `<!doctype html><html lang=en><title>Orders</title><body style="margin: 160px 200px; height: 4000px">
<p><button id=save>Save</button></p><h2 id=other>Delivery</h2>
<div role=dialog id=popup><a id=terms href=#terms>Terms</a></div>
<div id=panel style="height: 90px; width: 300px; overflow: auto"><p style="height: 900px"><b id=deep>Total</b></div>`;

/** Waits until the list has these states. */
async function lists(board, ...expected) {
  let seen;
  await until(async () => {
    seen = await board.$$eval(".notes .state", (all) => all.map((it) => it.textContent));
    return String(seen) === String(expected);
  }).catch(() => assert.deepEqual(seen, expected));
}

const hasFocus = (board, name) =>
  until(
    () => board.evaluate((name) => document.activeElement.ariaLabel === name, name),
    `the focus on ${name}`,
  );

inBrowsers.long((session) => {
  test("the list finds, ties again, resolves and answers notes while the person browses", async () => {
    const page = await session.open(PAGE);
    const board = await session.drawOn(page);
    for (const id of ["deep", "terms", "save"]) {
      await placeMarker(board, `#${id}`);
      await page.keyboard.type(`${id}\n`);
    }
    await click(board, "button", "Browse the page");
    await click(board, "button", "Notes");
    await lists(board, "Attached", "Attached", "Attached");
    await page.evaluate("save.remove(); popup.remove(); deep.textContent = 'Total due'");
    await lists(board, "Changed", "Waiting for its element", "Lost");
    await click(board, "button", "Close the notes");
    await findText(board, "Marker 3 lost its element.");
    await click(board, "button", "Show notes");
    await hasFocus(board, "Find note 1: deep");

    await page.evaluate("panel.scrollTop = 500; scrollTo(0, 2000)");
    await until(async () => {
      await page.keyboard.press("Enter");
      const isShown = await page.evaluate("panel.scrollTop < 30 && scrollY < 300");
      return isShown && (await findColors(page, await page.screenshot(), [RING]))[0];
    }, "the marker to come into view, with a ring");

    await page.evaluate("scrollTo(0, 0)");
    await click(board, "button", "Tie again, note 3");
    await findText(board, "Choose the element for note 3.");
    const { x, y } = await boxOf(page, "#other");
    let step = 0;
    await until(async () => {
      await page.mouse.move(x + 20 + (step++ % 2), y + 10);
      return says(board, "heading Delivery");
    }, "the picker");
    await page.keyboard.press("Enter");
    await lists(board, "Changed", "Waiting for its element", "Attached");
    await hasFocus(board, "Find note 3: save");
    assert.ok(await board.$("[data-browsing]"));

    await click(board, "button", "Resolve, note 1");
    await click(board, "button", "Resolve, note 3");
    await click(board, "button", "Answer, note 3");
    await hasFocus(board, "Your answer to note 3");
    await page.keyboard.type("Not yet\n");
    await findText(board, "Not yet");
    await click(board, "button", "Clear resolved");
    await lists(board, "Waiting for its element", "Attached");
    await click(board, "button", "Show where last seen, note 2");
    await lists(board, "On no element", "Attached");
    await click(board, "button", "Delete, note 2");
    await hasFocus(board, "Find note 3: save");
    await click(board, "button", "Undo");
    await lists(board, "On no element", "Attached");

    await click(board, "button", "Close the notes");
    await page.evaluate("other.remove()");
    await click(board, "button", "Draw on the page");
    await page.keyboard.down("Alt");
    await page.keyboard.press("n");
    await page.keyboard.up("Alt");
    await lists(board, "On no element", "Lost");
    await page.keyboard.press("Escape");
    await stopsSaying(board, "Not yet");
  });
});
