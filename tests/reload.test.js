// What a reload of the extension does to open boards, and how they come back.
import assert from "node:assert/strict";
import { test } from "node:test";
import { draw } from "./support/board.js";
import { records } from "./support/database.js";
import { breakStorage } from "./support/faults.js";
import {
  Hands,
  OTHER_HOST,
  PageAgent,
  asksToLeave,
  click,
  clickThrough,
  createRect,
  downloaded,
  findText,
  inBrowsers,
  leaveBy,
  until,
} from "./support/index.js";
import { callTool, grantTools, listed, shareSite, toolPage } from "./support/page-tools.js";

const STOPPED = "This board has stopped";
const ELSEWHERE = { host: OTHER_HOST };

const textOf = (scope) => scope.evaluate(() => document.body.innerText);
const boardsOn = (page) => page.evaluate(() => document.querySelectorAll("inkgate-board").length);
const isCovered = (page) => page.evaluate(() => document.elementFromPoint(100, 600).matches("inkgate-board"));

/** The page takes clicks and keys. */
async function isUsable(page) {
  await page.evaluate(() => (onkeydown = ({ key }) => (window.pressed = key)));
  await until(async () => !(await isCovered(page)), "the page to be uncovered");
  await clickThrough(page, 100, 600);
  await page.keyboard.press("x");
  assert.equal(await page.evaluate(() => window.pressed), "x");
}

inBrowsers.long((session) => {
  /** The types of the objects in the file that a board saves. */
  async function saved(board, save = () => click(board, "button", "Save to a file")) {
    await save();
    return String((await downloaded(session, ".inkgate")).content).match(
      /(?<=")(rect|ellipse|diamond)(?=")/g,
    );
  }

  /** Waits for the one board that has replaced `old`, and for objects of these types on it. */
  async function comesBack(page, old, types) {
    const board = await session.boardOf(page, old);
    await until(async () => (await boardsOn(page)) === 1, "the old board to go");
    await session.grant(board, ["Read the whole canvas"]);
    const agent = await PageAgent.of(page);
    assert.deepEqual(
      (await agent.call("getState")).objects.map(({ type }) => type),
      types,
    );
    return board;
  }

  test("on a local site the board comes back with its work, and saves again", async () => {
    const [client, page] = [await session.mcp(), await session.open()];
    const old = await session.drawOn(page);
    await session.request(client, { permissions: ["create"] });
    await client.apply([createRect("theirs")]);
    await draw(old, "Ellipse");
    await session.reloadExtension();
    const board = await comesBack(page, old, ["rect", "ellipse"]);
    await until(async () => (await client.call("draw_get_state")).error?.code === "access_not_granted");
    await draw(board, "Diamond", 500);
    await (await PageAgent.of(page)).call("getState");
    await page.reload();
    await comesBack(page, board, ["rect", "ellipse", "diamond"]);
  });

  test("elsewhere it stops, offers its work, and the toolbar button brings it back", async () => {
    const page = await session.open(undefined, ELSEWHERE);
    const old = await session.drawOn(page);
    await draw(old, "Ellipse");
    await session.grant(old, ["Create objects"]);
    const agent = await PageAgent.of(page);
    assert.equal((await agent.call("getState")).ok, true);
    assert.match(await textOf(old), /Stop/);
    await session.reloadExtension();

    await page.bringToFront();
    await findText(old, STOPPED);
    assert.doesNotMatch(await textOf(old), /Stop\b|This page/);
    assert.match(await textOf(old), /Your work is saved/);
    const hands = new Hands(page);
    await hands.press("r");
    await hands.drag([100, 500], [200, 600]);
    assert.deepEqual(await saved(old), ["ellipse"]);
    assert.equal((await agent.call("getState")).error.code, "runtime_unavailable");
    const viaWebMcp = await page.evaluate(async ({ modelContext } = document) => {
      const tool = (await modelContext.getTools()).find(({ name }) => name === "draw_get_state");
      return JSON.parse(await modelContext.executeTool(tool, {}));
    });
    assert.equal(viaWebMcp.error.code, "runtime_unavailable");

    await session.drawOn(page, old);
    await comesBack(page, old, ["ellipse"]);
  });

  for (const mode of ["drawing", "browsing"]) {
    test(`a board that stopped while ${mode} can be closed`, async () => {
      const page = await session.open(undefined, ELSEWHERE);
      const board = await session.drawOn(page);
      if (mode === "browsing") await click(board, "button", "Browse the page");
      await session.reloadExtension();
      await page.bringToFront();
      await findText(board, STOPPED);
      await until(() => isCovered(page), "the whole notice to show");
      await until(async () => {
        if (await boardsOn(page)) await click(board, "button", "Close the board");
        return !(await boardsOn(page));
      }, "the board to go");
      await isUsable(page);
    });
  }

  test("a stopped board whose frame is ended gets out of the way", async () => {
    const page = await session.open(undefined, ELSEWHERE);
    const board = await session.drawOn(page);
    await session.reloadExtension();
    await page.bringToFront();
    await findText(board, STOPPED);
    await leaveBy(board, `location.replace("about:blank")`);
    await isUsable(page);
  });

  test("a call that the reload cuts off is answered", async () => {
    const page = await session.open(undefined, ELSEWHERE);
    const board = await session.drawOn(page);
    await session.grant(board, ["Create objects", "Ask before applying"]);
    const answer = (await PageAgent.of(page)).apply([createRect("proposed")]);
    await session.prompt("Accept");
    await session.reloadExtension();
    assert.equal((await answer).error.code, "outcome_unknown");
  });

  test("work that was not stored asks before the page is left, and comes back as a copy", async () => {
    const page = await session.open(undefined, ELSEWHERE);
    const old = await session.drawOn(page);
    await draw(old, "Ellipse");
    await session.grant(old, ["Create objects"]);
    await (await PageAgent.of(page)).call("getState");
    await session.driver.inBackground(breakStorage, "full");
    await draw(old, "Diamond", 500);
    await findText(old, "Your latest changes are not saved");
    await session.reloadExtension();
    await page.bringToFront();
    await findText(old, "Your latest work is not stored");
    assert.equal(await asksToLeave(page), true);

    await session.drawOn(page, old);
    const board = await comesBack(page, old, ["ellipse", "diamond"]);
    await findText(board, "This is a copy that has them");
    await page.reload();
    // Firefox takes the toolbar button's access away at a reload.
    if (session.name === "firefox") await session.drawOn(page, board);
    await comesBack(page, board, ["ellipse", "diamond"]);
  });

  test("a private drawing comes back, and nothing of it or its page reaches the disk", async () => {
    const page = await session.openPrivate("<!doctype html><title>Confidential</title>", {
      path: "/confidential",
    });
    const old = await session.drawOn(page);
    await draw(old, "Ellipse");
    await session.reloadExtension();
    await comesBack(page, old, ["ellipse"]);
    await page.close();
    const settings = await session.driver.inBackground(async ({ chrome }) =>
      JSON.stringify(await chrome.storage.local.get(null)),
    );
    const kept = settings + JSON.stringify(await records(session));
    assert.doesNotMatch(kept, /confidential/i);
  });

  test("a board tab that the browser closes comes back with its work", async () => {
    const old = await session.openBoard();
    await draw(old, "Ellipse");
    await session.grant(old, ["Create objects"]);
    await (await PageAgent.of(old)).call("getState");
    await session.reloadExtension();
    const tab = await until(async () =>
      (await session.extensionPages("board.html")).find((it) => it !== old),
    );
    await tab.bringToFront();
    await session.boardTab([old]);
    assert.deepEqual(await saved(tab, () => new Hands(tab).press("Control+s")), ["ellipse"]);
    assert.equal((await session.extensionPages("board.html")).length, 1);
  });

  test("a board stops when the extension is disabled, and is back once it is enabled", async () => {
    const page = await session.open();
    const old = await session.drawOn(page);
    await draw(old, "Ellipse");
    await session.grant(old, ["Create objects"]);
    await (await PageAgent.of(page)).call("getState");
    await session.driver.enableExtension(false);
    await page.bringToFront();
    await findText(old, STOPPED).finally(() => session.driver.enableExtension(true));
    await comesBack(page, old, ["ellipse"]);
  });

  test("a shared site's tools work again without a reload of the page", async () => {
    await shareSite(session);
    const framed = session.site.serve(toolPage(`tool("inner", () => 2, reads)`));
    const page = await session.open(
      toolPage(`tool("outer", () => 1, reads)`, `<iframe src="${framed}"></iframe>`),
    );
    await session.inPopup(page, (popup) => findText(popup, "2 tools found"));
    await session.reloadExtension();
    const client = await session.mcp();
    await page.bringToFront();
    await grantTools(session, client, ["inner", "outer"]);
    await listed(client, ["inner", "outer"]);
    assert.deepEqual(
      [(await callTool(client, "outer")).result, (await callTool(client, "inner")).result],
      [1, 2],
    );
  });
});
