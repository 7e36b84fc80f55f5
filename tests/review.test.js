// The person stays in charge: proposals and the activity list.
import assert from "node:assert/strict";
import { test } from "node:test";
import { batch, check, click, createRect, find, findText, inBrowsers, until } from "./support/index.js";

const ids = async (client) => (await client.call("draw_get_state")).objects.map((object) => object.id);

inBrowsers((session) => {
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
