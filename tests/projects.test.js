// The list of projects, and getting them all out of the browser and back.
import assert from "node:assert/strict";
import { test } from "node:test";
import { drawnPage } from "./support/board.js";
import { downloaded, pick } from "./support/files.js";
import { PageAgent, click, createRect, find, findText, inBrowsers, query, until } from "./support/index.js";

async function openList(board) {
  await click(board, "button", "Menu");
  await click(board, "menuitem", "Projects…");
}

inBrowsers.long((session) => {
  test("a project is renamed, and opening another ends the tab's grants", async () => {
    await (await drawnPage(session, "First")).page.close();
    const { page, board, agent } = await drawnPage(session, "Second");
    await openList(board);
    await click(board, "button", "Rename First");
    await find(board, "textbox", "Project name");
    await page.keyboard.type("<b>Plans</b>\n");
    await click(board, "button", "Open <b>Plans</b>");
    await until(
      async () => (await agent.call("getState")).error?.code === "access_not_granted",
      "the grant to end",
    );
    await session.grant(board, ["Read the whole canvas"]);
    assert.equal((await agent.call("getState")).objects[0].id, "kept");
  });

  test("a project keeps the name that it was given while another tab had it open", async () => {
    const held = await drawnPage(session, "Draft");
    const { page, board } = await drawnPage(session, "Other");
    await openList(board);
    await click(board, "button", "Rename Draft");
    await find(board, "textbox", "Project name");
    await page.keyboard.type("Final\n");
    await find(board, "button", "Open Final");
    await click(board, "button", "Close");
    assert.ok((await held.agent.apply([createRect("later")])).ok);
    await openList(board);
    await find(board, "button", "Open Final");
  });

  test("keys do not reach the drawing behind the list, also after a rename", async () => {
    const { page, board, agent } = await drawnPage(session, "Typed");
    await openList(board);
    await click(board, "button", "Rename Typed");
    await find(board, "textbox", "Project name");
    await page.keyboard.type("Renamed\n");
    await find(board, "button", "Open Renamed");
    assert.equal(await board.evaluate(() => document.activeElement.type), "search");
    await board.evaluate(() => document.activeElement.blur());
    await page.keyboard.down("Control");
    await page.keyboard.press("z");
    await page.keyboard.up("Control");
    await click(board, "button", "Close");
    assert.equal((await agent.call("getState")).objects.length, 1);
  });

  test("Stop works at the first press while the list is open", async () => {
    const { page, board, agent } = await drawnPage(session, "Busy");
    const { x, y } = await (await find(board, "button", "Stop")).clickablePoint();
    await openList(board);
    await find(board, "button", "Export all");
    await page.mouse.click(x, y);
    await until(async () => !(await agent.call("getState")).ok, "Stop");
  });

  test("deleting a project that another tab edits warns of that, and deleting any other does not", async () => {
    await (await drawnPage(session, "Closed")).page.close();
    const { page } = await drawnPage(session, "In use");
    const address = page.url();
    await page.close();
    const tab = await session.openBoard();
    await openList(tab);
    await find(tab, "button", "Delete In use");
    // The list is already open when the other tab takes the project.
    await session.grant(await session.drawOn(await session.open(address)), ["Create objects"]);
    await tab.bringToFront();
    await click(tab, "button", "Delete Closed");
    await findText(tab, "Move it to the bin?");
    await click(tab, "button", "Cancel");
    await click(tab, "button", "Delete In use");
    await findText(tab, "Another tab is editing it.");
  });

  test("a deleted project comes back from a backup, to its page", async () => {
    const { page, board } = await drawnPage(session, "Precious");
    const address = page.url();
    await openList(board);
    await click(board, "button", "Delete Precious");
    await click(board, "button", "Go there");
    const tab = await until(async () => (await session.extensionPages("board.html"))[0], "the tab");
    await until(() => tab.$(".projects li"), "the list");
    await page.close();
    await click(tab, "button", "Export all");
    const backup = await downloaded(session, ".inkgate-backup");
    await click(tab, "button", "Delete Precious");
    await click(tab, "button", "Delete");
    await findText(tab, "Deleted “Precious”");
    assert.equal(await query(tab, "button", "Open Precious"), null);

    await click(tab, "button", "Restore…");
    await pick(session, tab, "all.inkgate-backup", backup.content);
    await findText(tab, "Restored 1 project.");
    const again = await session.open(address);
    await session.grant(await session.drawOn(again), ["Read the whole canvas"]);
    assert.equal((await (await PageAgent.of(again)).call("getState")).objects[0].id, "kept");
  });
});
