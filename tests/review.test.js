// The person stays in charge: proposals and the activity list.
import assert from "node:assert/strict";
import { test } from "node:test";
import { draw } from "./support/board.js";
import { batch, check, click, createRect, find, findText, inBrowsers, until } from "./support/index.js";

const ids = async (client) => (await client.call("draw_get_state")).objects.map((object) => object.id);

inBrowsers.long((session) => {
  async function boardOnPage() {
    const [client, page] = [await session.mcp(), await session.open()];
    return { client, page, board: await session.drawOn(page) };
  }

  test("an edit waits for the person, who accepts one and rejects the next", async () => {
    const { client, board } = await boardOnPage();
    await session.request(client, { permissions: ["create"] }, (form) => check(form, "Ask before applying"));

    const accepted = client.apply([createRect("yes")]);
    await findText(board, "1 object added");
    assert.deepEqual(await ids(client), []);
    await session.allow(board, "Accept");
    assert.deepEqual((await accepted).created, ["yes"]);

    const request = batch(await client.call("draw_get_state"), [{ op: "delete", id: "yes" }]);
    const rejected = client.call("draw_apply_batch", request);
    await findText(board, "1 object removed");
    await click(board, "button", "Reject");
    assert.equal((await rejected).error.code, "review_rejected");
    assert.equal((await client.call("draw_apply_batch", request)).error.code, "review_rejected");
    assert.deepEqual(await ids(client), ["yes"]);
  });

  test("a proposal outlasts its call and a restart of the worker, and a script cannot accept it", async () => {
    const { client, board } = await boardOnPage();
    await session.request(client, { permissions: ["create"] }, (form) => check(form, "Ask before applying"));
    const request = batch(await client.call("draw_get_state"), [createRect("late")]);
    const patience = new AbortController();
    const abandoned = client.sdk.callTool(
      { name: "draw_apply_batch", arguments: request },
      undefined,
      patience,
    );
    await (await find(board, "button", "Accept")).evaluate((button) => button.click());
    patience.abort();
    await assert.rejects(abandoned);
    await session.stopWorker();

    await until(async () => (await client.call("draw_get_state")).ok, "the worker");
    assert.deepEqual(await ids(client), []);
    await session.allow(board, "Accept");
    await until(async () => (await ids(client)).length === 1, "the edit");
    assert.deepEqual((await client.call("draw_apply_batch", request)).created, ["late"]);
  });

  test("the popup makes way for a proposal, which applies after other work or says why not", async () => {
    const { client, page, board } = await boardOnPage();
    const permissions = ["create", "editAll"];
    await session.request(client, { permissions }, (form) => check(form, "Ask before applying"));
    const corner = { x: (await page.evaluate(() => innerWidth)) - 300, y: 120 };
    const created = client.call("draw_apply_batch", { operations: [createRect("under", corner)] });
    await findText(board, "1 object added");
    const popupTop = () => board.$eval(".consent-dialog", (popup) => popup.getBoundingClientRect().top);
    await until(async () => (await popupTop()) > corner.y + 100, "the popup to make way");
    await draw(board, "Ellipse", 400, 300);
    await session.allow(board, "Accept");
    assert.deepEqual((await created).created, ["under"]);

    const [ellipse] = await ids(client);
    const removed = client.call("draw_apply_batch", { operations: [{ op: "delete", id: "under" }] });
    await findText(board, "1 object removed");
    await click(board, "button", "Undo");
    await session.allow(board, "Accept");
    await findText(board, "was not applied");
    assert.deepEqual([(await removed).ok, await ids(client)], [false, [ellipse]]);
  });

  test("a rename shows its name, and an undone edit is marked until it is redone", async () => {
    const { client, board } = await boardOnPage();
    await session.request(client, { permissions: ["create"] }, (form) => check(form, "Ask before applying"));
    const renamed = client.call("canvas_manage", { action: "rename", name: "<b>Plan</b>" });
    await findText(board, "Board renamed to “<b>Plan</b>”");
    await session.allow(board, "Accept");
    assert.ok((await renamed).ok);

    await click(board, "button", "AI and automation");
    await click(board, "button", "Activity");
    const struck = () => board.$$eval(".consent-activity del", (all) => all.map((it) => it.textContent));
    await click(board, "button", "Undo this edit");
    await until(async () => String(await struck()) === "Board renamed to “<b>Plan</b>”", "the mark");
    await click(board, "button", "Undo");
    await find(board, "button", "Undo this edit");
    await until(async () => (await struck()).length === 0, "the mark to go");
  });

  test("a restarted client updates its diagram, which keeps clear of the person's work", async () => {
    const { client, board } = await boardOnPage();
    await draw(board, "Rectangle", 300, 100);
    await session.request(client, { permissions: ["create"] });
    const mermaid = "graph LR\na --> b --> c";
    const first = await client.call("draw_diagram", { id: "flow", mermaid });
    assert.ok(first.bounds.y > 160, JSON.stringify(first.bounds));
    await client.close();

    const next = await session.mcp();
    await session.request(next, { permissions: ["create"] }, (form) => findText(form, "the 5 objects"));
    const second = await next.call("draw_diagram", { id: "flow", mermaid: `${mermaid} --> d` });
    assert.deepEqual([second.updated, second.nodes.a, second.created.length], [true, first.nodes.a, 2]);
  });

  test("the toolbar lists every tab's activity, and clears it", async () => {
    const { client, page } = await boardOnPage();
    await session.request(client, { permissions: ["create"] });
    await client.apply([createRect("a"), createRect("b", { x: 400 })]);
    await page.close();
    await session.inPopup(await session.open(), async (popup) => {
      await click(popup, "button", "Activity");
      await findText(popup, "2 objects added");
      await click(popup, "button", "Clear activity");
      await findText(popup, "will be listed here");
    });
  });
});
