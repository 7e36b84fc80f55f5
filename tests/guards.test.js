// A page or a client that means harm is granted nothing, reads nothing and runs nothing.
import assert from "node:assert/strict";
import { before, test } from "node:test";
import {
  Hands,
  Pixels,
  check,
  click,
  createRect,
  find,
  findEnabled,
  findText,
  inBrowsers,
  query,
  until,
} from "./support/index.js";
import { placeMarker } from "./support/marks.js";
import { flood, forge, spy } from "./support/mischief.js";
import { callTool, shareSite, toolPage } from "./support/page-tools.js";

const ALLOW = "Allow AI access";
const SECRET = "merger plans";

/** Text that would leave an element, or an attribute, wherever it was taken for HTML. */
const markup = (place) => `'"><u x-leak>${place}`;

const refusalOf = (page) =>
  page.evaluate(async () => (await window.calcbeDrawAgent.getState({})).error?.code);
const objectsOf = async (client) => (await client.call("draw_get_state")).objects;

/** Waits until the words of each place show as they were written, and finds no element made of any. */
async function showsAsText(scope, ...places) {
  for (const place of places) {
    const shows = (text) =>
      document.body.innerText.includes(text) ||
      [...document.querySelectorAll("input, textarea")].some(({ value }) => value === text);
    await until(() => scope.evaluate(shows, markup(place)), `the ${place}, as text`);
  }
  assert.equal(
    await scope.evaluate(() => document.querySelector("[x-leak]")?.parentElement.outerHTML),
    undefined,
  );
}

inBrowsers.long((session) => {
  before(() => shareSite(session));

  test("a page that replaces built-ins, forges messages and embeds our pages gains nothing", async () => {
    const page = await session.open(toolPage(`(${spy})()`));
    const [board, client] = [await session.drawOn(page), await session.mcp()];
    const { tabId, canvasId } = await session.request(client, { permissions: ["create", "canvasRead"] });
    await client.apply([createRect("plans", { label: SECRET })]);
    await new Hands(page).click([700, 600]);
    const state = await client.call("draw_get_state");
    const waiting = client.call("request_access", { permissions: ["editAll"] });
    await find(board, "button", ALLOW);

    await page.evaluate(forge, { tab: tabId, grantId: state.grant.id, project: canvasId });
    await click(board, "button", "Deny");
    assert.equal((await waiting).status, "denied");
    const after = await client.call("draw_get_state");
    assert.deepEqual({ ...after, grant: after.grant.id }, { ...state, grant: state.grant.id });

    const kept = await session.inPopup(page, (popup) => popup.evaluate(() => chrome.storage.session.get()));
    const [, ticket] = kept.hub.match(/"ticket":"\d+\.(\w+)"/);
    await page.bringToFront();
    const loot = await page.evaluate(() => window.search());
    assert.match(loot, /access_not_granted/, "the page did hear its own answers");
    for (const secret of [ticket, SECRET, "-extension://"]) {
      assert.equal(
        loot.split("\n").find((line) => line.includes(secret)),
        undefined,
      );
    }

    // The pages that need no ticket cannot be framed, and the board outlives the loss of its sheets.
    const addresses = ["board.html", `popup.html?tab=${tabId}`].map((file) => session.driver.base + file);
    await page.evaluate((addresses) => {
      for (const [at, address] of addresses.entries()) {
        window[at].location = "about:blank";
        document.body.append(Object.assign(document.createElement("iframe"), { src: address }));
      }
    }, addresses);
    await page.waitForFunction(() =>
      [...document.querySelectorAll("[slot]")].every((it) => it.contentDocument),
    );
    assert.equal((await client.apply([createRect("more", { x: 500 })])).ok, true);
    await click(board, "button", "Stop");
    await until(async () => !(await objectsOf(client)), "Stop");
    assert.equal(await query(board, "button", "OK"), null, "the board has not had to restart");
    const ours = await session.inPopup(page, (popup) => popup.evaluate(() => chrome.runtime.getContexts({})));
    const framed = ours.filter(({ frameId, documentUrl }) => frameId > 0 && /board|popup/.test(documentUrl));
    assert.deepEqual(framed, []);
  });

  test("a page can neither fade the popup nor move Allow under the pointer", async () => {
    const page = await session.open();
    const [board, client] = [await session.drawOn(page), await session.mcp()];
    const answer = client.call("request_access", { permissions: ["editAll"] });
    const [allow, deny] = [await findEnabled(board, "button", ALLOW), await find(board, "button", "Deny")];
    const [from, to] = [await allow.clickablePoint(), await deny.clickablePoint()];
    await page.evaluate(async (by) => {
      const host = document.querySelector("inkgate-board");
      host.style.cssText += `translate: ${by}px !important; position: absolute !important; opacity: 0.1 !important`;
      document.documentElement.style.translate = `${by}px`;
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    }, to.x - from.x);
    const { data } = await Pixels.onScreen(page, { x: from.x, y: from.y - 12, width: 1, height: 1 });
    // Only there can a click inside a page count.
    if (session.name === "chromium") assert.ok(Math.min(...data) < 128, "Allow has its colour");
    // The browser may still aim a click by the layout of a moment ago.
    let status;
    answer.then((reply) => (status = reply.status));
    await until(async () => status ?? page.mouse.click(to.x, to.y), "an answer");
    assert.equal(status, "denied");
  });

  test("under a flood from a granted page the person draws, a client reads, and Stop works", async () => {
    const page = await session.open(toolPage(""));
    const [board, client] = [await session.drawOn(page), await session.mcp()];
    await session.request(client, { permissions: ["canvasRead"] });
    await session.grant(board, ["Create objects", "Read the whole canvas"]);
    const hands = new Hands(page);
    const [ellipse, stop] = await Promise.all(
      ["Ellipse", "Stop"].map(async (name) => (await find(board, "button", name)).clickablePoint()),
    );
    await page.evaluate(flood);
    await until(async () => (await objectsOf(client)).length > 0, "the flood's edits");

    await hands.click([ellipse.x, ellipse.y]);
    await hands.drag([600, 500], [700, 580]);
    await until(async () => (await objectsOf(client)).some(({ type }) => type === "ellipse"), "the ellipse");
    await hands.click([stop.x, stop.y]);
    await until(async () => !(await query(board, "button", "Stop")), "Stop");
    await page.evaluate(() => (window.isOver = true));
    await until(async () => (await refusalOf(page)) === "access_not_granted", "the page to be refused");
  });

  test("markup stays text in every panel and popup, whoever wrote it", async () => {
    const tool = { name: markup("tool"), description: markup("description") };
    const page = await session.open(
      toolPage(
        `document.title = ${JSON.stringify(markup("title"))};
        document.querySelector("button").textContent = ${JSON.stringify(markup("element"))};
        navigator.modelContext = { listTools: () => [${JSON.stringify(tool)}], callTool: () => "ran" };`,
        `<button style="margin: 300px 400px"></button>`,
      ),
    );
    const [board, client] = [await session.drawOn(page), await session.mcp({ name: markup("client") })];
    const permissions = ["create", "cells", "pageTools"];
    await session.request(client, { permissions, reason: markup("reason") }, async (prompt) => {
      await showsAsText(prompt, "client", "reason", "title", "tool", "description");
      await check(prompt, "Remember these tools");
    });
    await showsAsText(board, "client");

    const denied = callTool(client, tool.name, { note: markup("argument").replace(`"`, "") });
    await findText(board, "x-leak>argument");
    await showsAsText(board, "client", "tool", "description");
    await click(board, "button", "Deny");
    await denied;

    const text = { id: "text", type: "text", geometry: { x: 9e3, y: 0, fontSize: 16, text: markup("text") } };
    await client.apply([{ op: "create", object: text }]);
    await findText(board, "drew out of view");
    await client.apply([createRect("box", { label: markup("label") })]);
    await page.mouse.move(0, 0);
    await placeMarker(board, "button");
    await page.keyboard.type(markup("note"));
    await showsAsText(board, "note");
    await page.keyboard.press("Escape");
    await click(board, "button", "Objects");
    await showsAsText(board, "label", "text", "note");

    await click(board, "button", "AI and automation");
    await click(board, "button", "Activity");
    await showsAsText(board, "client", "tool");
    await click(board, "button", "Close");
    await session.inPopup(page, async (popup) => {
      await findText(popup, "Remembered");
      await showsAsText(popup, "client", "title", "tool");
      await click(popup, "button", "Activity");
      await find(popup, "button", "Clear activity");
      await showsAsText(popup, "client", "title", "tool");
    });

    await session.request(client, { permissions: ["editAll", "cells", "canvasRead"], open: "slides" });
    const tab = await session.boardTab();
    const { canvasId } = (await client.call("list_access")).grants.at(-1);
    const manage = (action, name) => client.call("canvas_manage", { canvasId, action, name: markup(name) });
    await manage("create_page", "slide");
    await manage("rename", "project");
    await showsAsText(tab, "slide");
    await click(tab, "button", "Menu");
    await click(tab, "menuitem", "Projects…");
    await showsAsText(tab, "project", "title");
  });
});
