// How a client comes to use a page, and what ends a call halfway. The hub's own tests have the rules.
import assert from "node:assert/strict";
import { test } from "node:test";
import { OTHER_HOST, check, click, findText, inBrowsers, leaveBy, until } from "./support/index.js";

const COUNTER = `<!doctype html><title>Counter</title>
  <button onclick="sessionStorage.clicks = Number(sessionStorage.clicks ?? 0) + 1">Add</button>`;
const ADD = { action: "click", target: "button" };
const ACT = { permissions: ["pageAct"] };

const clicks = (page) => page.evaluate(() => Number(sessionStorage.clicks ?? 0));
const unasked = (prompt) => check(prompt, "Ask before each action", false);

inBrowsers.long((session) => {
  test("Allow opens a request's url under the grant, and one question covers a call's steps", async () => {
    const [client, url] = [await session.mcp(), session.site.serve(COUNTER)];
    const isThere = async () => (await session.browser.pages()).find((page) => page.url() === url);
    const grant = await session.request(client, { ...ACT, url }, async (prompt) => {
      await findText(prompt, url);
      assert.equal(await isThere(), undefined);
    });
    assert.deepEqual([grant.permissions, grant.canvasId], [["pageRead", "pageAct"], null]);

    const [page, reply] = [await until(isThere), client.call("page_act", { steps: [ADD, ADD] })];
    const prompt = await session.prompt("Allow this call");
    await findText(prompt, "Add");
    assert.equal(await clicks(page), 0);
    await session.allow(prompt, "Allow, and don't ask again");
    assert.equal((await reply).done, 2);
    await client.call("page_act", { steps: [ADD] });
    assert.equal(await clicks(page), 3);
  });

  test("on a site that Inkgate cannot enter, a request waits on the toolbar button", async () => {
    const [client, page] = [await session.mcp(), await session.open(COUNTER, { host: OTHER_HOST })];
    const answer = client.call("request_access", { permissions: ["pageRead"] });
    await findText(await session.prompt("Deny"), "press Inkgate's toolbar button");
    await session.allow(await session.popup(page));
    assert.equal((await answer).origin, session.site.origin(OTHER_HOST));
    assert.equal((await client.call("page_read")).title, "Counter");
  });

  const CUTS = {
    Stop: (page) => session.inPopup(page, (popup) => click(popup, "button", "Stop all AI access")),
    "another site": (page) => leaveBy(page, `location.assign("${session.site.origin("localhost")}")`),
    "a closed tab": (page) => page.close(),
    "a restart of the background": () => session.stopWorker(),
  };
  const LEAVING = ["another site", "a closed tab"];
  for (const [name, cut] of Object.entries(CUTS)) {
    test(`${name} in the middle of a call repeats no step, and the reply says how far it got`, async () => {
      const [client, page] = [await session.mcp(), await session.open(COUNTER)];
      await session.request(client, ACT, unasked);
      const reply = client.call("page_act", { steps: [ADD, { action: "wait", text: "Never" }, ADD] });
      await until(() => clicks(page));
      await cut(page);
      const { error } = await reply;
      assert.ok(error.done === 1 || (error.done === 0 && error.mayHaveRun), JSON.stringify(error));
      if (!LEAVING.includes(name)) assert.equal(await clicks(page), 1);
    });
  }
});
