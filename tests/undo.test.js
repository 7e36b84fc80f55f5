// Undo, Activity and proposals outlast whatever loads the board again. The session's own tests have
// the rules of undoing by field.
import assert from "node:assert/strict";
import { test } from "node:test";
import { CellHands } from "./support/cells.js";
import {
  Hands,
  batch,
  check,
  click,
  createRect,
  find,
  findEnabled,
  findText,
  inBrowsers,
  leaveBy,
  query,
  until,
} from "./support/index.js";

const PAGE = "<!doctype html><html lang=en><title>App</title><dialog><button>OK</button></dialog>";
const LONG = "A text that is far too long for a box of this size, and so makes it grow by several lines";

const retext = (id, text) => ({ op: "update", id, changes: { geometry: { text } } });
const stateOf = (client) =>
  until(async () => {
    const state = await client.call("draw_get_state");
    return state.ok && state;
  }, "the state");
const boxesOf = async (client) =>
  (await stateOf(client)).objects.map(
    ({ id, geometry: { x, y, height, text = "" } }) => `${id} ${x} ${y} ${text ? "with text" : height}`,
  );
const shows = (client, ...boxes) =>
  until(async () => (await boxesOf(client)).join() === boxes.join(), `the board to show ${boxes}`);

async function openActivity(board) {
  await click(board, "button", "AI and automation");
  await click(board, "button", "Activity");
}

/** Presses Undo on the activity list's line that has these words, once the list has the `last` call. */
async function undoLine(board, words, last) {
  // Until then it grows, and would move the button from under the mouse.
  const isListed = (last) => document.querySelector(".consent-activity code")?.innerText === last;
  await until(() => board.evaluate(isListed, last), `${last} in the activity list`);
  const isButton = (words) =>
    [...document.querySelectorAll(".consent-activity li")]
      .find((line) => line.innerText.includes(words))
      ?.querySelector("[aria-label='Undo this edit']");
  const button = async () => (await board.evaluateHandle(isButton, words)).asElement();
  await (await until(button, `Undo beside "${words}"`)).click();
}

inBrowsers.long((session) => {
  /** Each returns the board that is there afterwards. */
  const interruptions = {
    async "a reload"(page) {
      await page.reload();
      return session.boardOf(page);
    },
    async "a route change and back"(page, board, { isGranted }) {
      const offer = () => query(board, "button", "Show this page's board");
      const canUndo = async () =>
        (await find(board, "button", "Undo")).evaluate(
          (it) => !it.matches(":disabled, [aria-disabled=true]"),
        );
      // Under a grant the board stays, and offers the other route's.
      const isAway = async () => (isGranted ? offer() : !(await canUndo()));
      await page.evaluate(() => history.pushState(null, "", "/away"));
      await until(isAway, "the other route");
      await page.evaluate(() => history.back());
      await until(async () => !(await isAway()), "the first route");
      return board;
    },
    async "the page's modal dialog"(page, board) {
      const isInDialog = () => page.evaluate(() => !!document.querySelector("dialog inkgate-board"));
      await page.evaluate(() => document.querySelector("dialog").showModal());
      await until(isInDialog, "the board to enter the dialog");
      await session.boardOf(page);
      await page.evaluate(() => document.querySelector("dialog").close());
      await until(async () => !(await isInDialog()), "the board to leave the dialog");
      const after = await session.boardOf(page);
      assert.equal(after !== board, session.name === "firefox", "only Firefox reloads a frame that moves");
      return after;
    },
  };

  /** The client has drawn "a" and "b" and written in "a", which the person has then moved. */
  async function sharedWork() {
    const [client, page] = [await session.mcp(), await session.open(PAGE)];
    const board = await session.drawOn(page);
    await session.request(client, { permissions: ["create"] });
    await client.apply([createRect("a", { x: 400, y: 300, style: { fill: "gold" } })]);
    const addition = await client.apply([createRect("b", { x: 800, y: 500 })]);
    await client.apply([retext("a", LONG)]);
    await click(board, "button", "Select");
    await new Hands(page).drag([450, 340], [550, 380]);
    await shows(client, "a 500 340 with text", "b 800 500 80");
    return { client, page, board, addition };
  }

  for (const [name, interrupt] of Object.entries(interruptions)) {
    test(`undo, redo and each way to undo a client's edit outlast ${name}`, async () => {
      const { client, page, board: first, addition } = await sharedWork();
      const hands = new Hands(page);
      await hands.press("Control+z");
      await shows(client, "a 400 300 with text", "b 800 500 80");
      // A batch is answered once its receipt is stored, and with it all that came before.
      assert.ok((await client.apply([retext("a", LONG)])).ok);
      await click(first, "button", "Stop");
      await until(async () => !(await query(first, "button", "Stop")), "the grant to end");

      const board = await interrupt(page, first, { isGranted: false });
      await session.request(client, { permissions: ["editAll"] });
      await click(board, "button", "Undo");
      await shows(client, "a 400 300 80", "b 800 500 80");
      await hands.press("Control+Shift+z", "Control+Shift+z");
      await shows(client, "a 500 340 with text", "b 800 500 80");

      assert.ok((await client.call("canvas_undo", { operationId: addition.operationId })).ok);
      await openActivity(board);
      await undoLine(board, "1 object changed", "canvas_undo");
      await findText(board, "Undone.");
      await shows(client, "a 500 340 80");

      await client.apply([retext("a", LONG)]);
      await click(board, "button", `Undo all by ${client.name}`);
      await findText(board, "Undone, except what later work has changed or depends on.");
      await shows(client, "a 500 340 80");
    });

    test(`a waiting proposal outlasts ${name}, and is then accepted`, async () => {
      const [client, page] = [await session.mcp(), await session.open(PAGE)];
      let board = await session.drawOn(page);
      await session.request(client, { permissions: ["create"] }, (form) =>
        check(form, "Ask before applying"),
      );
      const request = batch(await stateOf(client), [createRect("late")]);
      const patience = new AbortController();
      const call = client.sdk.callTool({ name: "draw_apply_batch", arguments: request }, undefined, patience);
      await findEnabled(board, "button", "Accept");
      patience.abort();
      await assert.rejects(call);

      board = await interrupt(page, board, { isGranted: true });
      await findText(board, "1 object added");
      assert.deepEqual(await boxesOf(client), []);
      await session.allow(board, "Accept");
      await shows(client, "late 200 200 80");
      assert.deepEqual((await client.call("draw_apply_batch", request)).created, ["late"]);
    });
  }

  /** A board of slides in a tab. Its second slide has an object and cells. */
  async function deck() {
    const [client, earlier] = [await session.mcp(), await session.browser.pages()];
    const permissions = ["cells", "create", "editAll"];
    const answer = client.call("request_access", { permissions, open: "slides", reason: "To write" });
    const board = await session.boardTab(earlier);
    await session.allow(board);
    await answer;
    await board.bringToFront();
    const manage = (action, input) => client.call("canvas_manage", { action, ...input });
    await client.call("canvas_write", { at: [0, 0], content: "secret" });
    const { pageId } = await manage("create_page", { name: "Old" });
    await client.call("canvas_write", { at: [0, 0], content: "kept", pageId });
    await client.call("draw_apply_batch", { ...batch(await stateOf(client), [createRect("old")]), pageId });
    return { client, board, manage, pageId };
  }

  async function reloadTab(board, client) {
    const { sessionId } = await stateOf(client);
    await leaveBy(board, "location.reload()");
    await until(async () => (await stateOf(client)).sessionId !== sessionId, "a new session");
  }

  test("a slide that a client deleted comes back whole, beside one that the person has added", async () => {
    const { client, board, manage, pageId } = await deck();
    assert.ok((await manage("delete_page", { pageId })).ok);
    await reloadTab(board, client);
    await click(board, "button", "Add a slide");
    await find(board, "button", "2 Slide 2");
    assert.ok((await client.call("canvas_read")).ok);
    await openActivity(board);
    await undoLine(board, "1 object removed", "canvas_read");
    await findText(board, "Undone.");

    const contents = async ({ pageId, name }) => [
      name,
      (await client.call("draw_get_state", { pageId })).objects.length,
      (await client.call("canvas_read", { pageId })).content.includes("kept"),
    ];
    assert.deepEqual(await Promise.all((await manage("list_pages")).pages.map(contents)), [
      ["Slide 1", 0, false],
      ["Old", 1, true],
      ["Slide 2", 0, false],
    ]);
  });

  test("a grant for cells of a deleted slide does not reach a copy of another", async () => {
    const { client, board, manage, pageId } = await deck();
    await click(board, "button", "2 Old");
    await (await CellHands.on(board)).drag([0, 0], [3, 1]);
    await findText(board, "4 by 2 selected");
    const narrow = await session.mcp({ name: "Narrow" });
    await session.request(narrow, { permissions: ["cells"] }, async (form) => {
      const menu = await find(form, "combobox", "Which cells");
      await menu.select(await menu.evaluate((it) => it.options[1].value));
    });
    assert.equal((await stateOf(narrow)).grant.cellsPageId, pageId);

    assert.ok((await manage("delete_page", { pageId })).ok);
    await reloadTab(board, client);
    const copy = await manage("duplicate_page");
    await click(board, "button", "2 Slide 1 copy");
    const refusals = async (pageId) => [
      (await narrow.call("canvas_read", { pageId })).error?.code,
      (await narrow.call("canvas_write", { at: [0, 0], content: "x", pageId })).error?.code,
    ];
    assert.deepEqual(await refusals(pageId), ["page_not_found", "page_not_found"]);
    assert.deepEqual(await refusals(copy.pageId), ["permission_denied", "permission_denied"]);
  });

  test("undo and redo say that they renamed the project", async () => {
    const { board, manage } = await deck();
    await manage("rename", { name: "First" });
    await manage("rename", { name: "Second" });
    await click(board, "button", "Undo");
    await findText(board, "Undo renamed the project to “First”.");
    await new Hands(board).press("Control+Shift+z");
    await findText(board, "Redo renamed the project to “Second”.");
  });
});
