// The permission popup: whose click counts, and what the person is shown.
import assert from "node:assert/strict";
import { test } from "node:test";
import { accessibilityFaults } from "./support/axe.js";
import { check, click, find, findText, inBrowsers, query, until } from "./support/index.js";
import { shareSite, toolPage } from "./support/page-tools.js";

const ALLOW = "Allow AI access";

const grantOf = async (page) => (await page.evaluate(() => window.calcbeDrawAgent.getState({}))).grant;

/** Waits until Allow has settled, and tells whether a click on it would be handed off. */
async function handsOff(scope) {
  const allow = await find(scope, "button", ALLOW);
  await until(() => allow.evaluate((button) => button.ariaDisabled === "false"));
  return allow.evaluate((button) => button.ariaHasPopup === "dialog");
}

/** The accessibility faults in the popup. */
const faultsIn = (scope) => accessibilityFaults(scope, ".consent");

inBrowsers((session) => {
  const ownWindow = () => until(async () => (await session.extensionPages("popup.html"))[0], "the window");

  /** A board with its popup open, and "Create objects" ticked for the page. */
  async function filledIn() {
    const page = await session.open();
    const board = await session.drawOn(page);
    await click(board, "button", "AI and automation");
    await click(board, "radio", "This page");
    await check(board, "Create objects");
    return { page, board };
  }

  test("over one of the board's own dialogs, the first click on Allow, Deny or Stop counts", async () => {
    const [board, client] = [await session.openBoard(), await session.mcp()];
    const isDialogOpen = () => board.evaluate(() => !!document.querySelector("dialog:modal"));
    const openDialog = async () => {
      await click(board, "button", "Menu");
      await click(board, "menuitem", "Help");
      await until(isDialogOpen);
    };
    await openDialog();
    assert.equal((await session.request(client, { permissions: ["create"] })).status, "granted");
    assert.ok(await isDialogOpen());
    await (await until(() => board.$(".consent-mark button"))).click();
    await until(async () => (await client.call("draw_get_state")).error?.code === "access_not_granted");

    // This time the popup is there before the dialog.
    const answer = (await session.mcp({ name: "Another" })).call("request_access", {
      permissions: ["create"],
    });
    await find(board, "button", "Deny");
    await openDialog();
    await click(board, "button", "Deny");
    assert.equal((await answer).status, "denied");
    await click(board, "button", "Close");
    await click(board, "button", "AI and automation");
    await find(board, "button", ALLOW);
  });

  test("every box starts off, a script's click grants nothing, and a key press does", async () => {
    const board = await session.openBoard();
    await click(board, "button", "AI and automation");
    const allow = await find(board, "button", ALLOW);
    const ticks = await board.$$eval(".consent [type=checkbox]", (boxes) => boxes.map((box) => box.checked));
    assert.deepEqual([...new Set(ticks)], [false]);
    assert.ok(await allow.evaluate((button) => button.disabled));
    await findText(board, "may be processed by its service");
    await board.keyboard.press("Escape");
    await until(async () => !(await query(board, "button", ALLOW)));

    await click(board, "button", "AI and automation");
    await check(board, "Create objects");
    await (await find(board, "button", ALLOW)).evaluate((button) => button.click());
    assert.equal(await grantOf(board), undefined);

    await (await find(board, "button", ALLOW)).press("Enter");
    assert.ok((await until(() => grantOf(board))).allowCreate);
    await click(board, "button", "AI and automation");
    await findText(board, "draw_get_state by This page");
    assert.deepEqual(await faultsIn(board), []);
  });

  if (session.name === "chromium") {
    test("in plain view, one click in the page is enough", async () => {
      const { page, board } = await filledIn();
      await until(async () => !(await handsOff(board)), "the browser to vouch");
      await click(board, "button", ALLOW);
      assert.ok((await until(() => grantOf(page))).allowCreate);
      assert.deepEqual(await session.extensionPages("popup.html"), []);
      await findText(board, "This page has access");
    });
  }

  test("a click on a covered popup grants nothing, and is asked again in a window", async () => {
    const { page, board } = await filledIn();
    if (session.name === "chromium")
      await until(async () => !(await handsOff(board)), "the browser to vouch");
    await page.evaluate(() => {
      const cover = Object.assign(document.createElement("div"), { popover: "manual" });
      cover.style.cssText = "width: 100vw; height: 100vh; pointer-events: none";
      // The board goes in front of any popover that it hears of, which one in a shadow root is not.
      const holder = document.body.appendChild(document.createElement("div"));
      holder.attachShadow({ mode: "closed" }).appendChild(cover).showPopover();
    });
    await until(() => handsOff(board), "the browser to notice");
    await click(board, "button", ALLOW);
    const window = await ownWindow();
    assert.ok(await (await find(window, "checkbox", "Create objects")).evaluate((box) => box.checked));
    assert.equal(await grantOf(page), undefined);
    await click(window, "button", ALLOW);
    assert.ok((await until(() => grantOf(page))).allowCreate);
  });

  test("requests come one at a time, and their words stay text", async () => {
    const board = await session.openBoard();
    const [first, second] = [
      await session.mcp({ name: "<i>First</i>" }),
      await session.mcp({ name: "Second" }),
    ];
    const denied = first.call("request_access", { permissions: ["editAll"], reason: "<img src=x> please" });
    await findText(board, "<img src=x> please");
    const allowed = second.call("request_access", { permissions: ["create"] });
    await second.call("list_access");
    await find(board, "radio", "<i>First</i>");
    assert.equal(await query(board, "radio", "Second"), null);
    await click(board, "button", "Deny");
    assert.equal((await denied).status, "denied");
    await find(board, "radio", "Second");
    await session.allow(board);
    await allowed;
    const { grant } = await second.call("draw_get_state");
    assert.deepEqual([grant.allowCreate, grant.allowEditAll], [true, false]);
  });

  test("a returning client's last choice takes one click", async () => {
    const board = await session.openBoard();
    const client = await session.mcp({ name: "Returning" });
    await session.request(client, { permissions: ["create"] }, async (prompt) => {
      await check(prompt, "Read the whole canvas");
      await (await find(prompt, "combobox", "Access ends")).select("when the tab closes");
    });
    await click(board, "button", "AI and automation");
    await click(board, "button", "Stop AI access");
    await until(async () => !(await client.call("draw_get_state")).ok);
    await click(board, "radio", "Returning");
    await click(board, "button", "Allow as last time");
    const grant = await until(async () => (await client.call("draw_get_state")).grant);
    assert.deepEqual([grant.allowCreate, grant.allowCanvasRead, grant.expiresAt], [true, true, null]);
  });

  test("the toolbar shows another tab's grant, and its switches work at once", async () => {
    const board = await session.openBoard();
    await session.grant(board, ["Create objects", "Read the whole canvas"]);
    const popup = await session.popup(await session.open());
    await click(popup, "switch", "Read the whole canvas");
    await until(async () => !(await grantOf(board)).allowCanvasRead);
    await click(popup, "switch", "Read the whole canvas");
    await until(async () => (await grantOf(board)).allowCanvasRead);

    assert.deepEqual(await faultsIn(popup), []);
    await click(popup, "button", "Stop This page");
    await until(async () => !(await grantOf(board)));
  });

  test("with fifty tools in a small window the buttons are in view, and all is accessible", async () => {
    await shareSite(session);
    const page = await session.open(toolPage(`for (let n = 0; n < 50; n++) tool("t" + n, () => n)`));
    const board = await session.drawOn(page);
    await page.setViewport({ width: 640, height: 420 });
    const client = await session.mcp();
    const answer = client.call("request_access", {
      permissions: ["pageTools", "cells"],
      reason: "why ".repeat(200),
    });
    await find(board, "checkbox", "t49");
    await handsOff(board);
    for (const name of [ALLOW, "Deny"]) {
      const inView = (button) => {
        const { right, bottom } = button.getBoundingClientRect();
        return button.contains(document.elementFromPoint(right - 9, bottom - 9));
      };
      assert.ok(await (await find(board, "button", name)).evaluate(inView), name);
    }
    assert.deepEqual(await faultsIn(board), []);
    await click(board, "button", "Deny");
    await answer;
  });
});
