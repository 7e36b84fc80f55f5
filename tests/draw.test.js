// The Draw API through each of its three doors: the page object, WebMCP and MCP.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PageAgent, STRICT_HEADERS, batch, createRect, inBrowsers, until } from "./support/index.js";
import { findEnabled } from "./support/roles.js";

const PNG = "data:image/png;base64,";

/** Creates a shape, revises it and previews it. It runs inside pages too, so it stands alone. */
async function createReviseAndPreview(call) {
  const edit = async (operation) => {
    const state = await call("getState", {});
    const request = {
      protocolVersion: (await call("describe", {})).protocolVersion,
      documentId: state.documentId,
      sessionId: state.sessionId,
      requestId: crypto.randomUUID(),
      expectedRevision: state.revision,
      contextRevision: state.contextRevision,
      grantId: state.grant.id,
      operations: [operation(state)],
    };
    const { valid } = await call("validateBatch", request);
    const { ok } = await call("applyBatch", request);
    return { valid, ok, preview: await call("getPreview", { view: "selection", includeReference: false }) };
  };
  const commands = [["M", 0, 0], ["L", 200, 0], ["L", 100, 150], ["Z"]];
  const wedge = { id: "wedge", type: "path", style: { fill: "gold" }, geometry: { commands } };
  const created = await edit(() => ({ op: "create", object: wedge }));
  const revised = await edit(({ objects: [read] }) => ({
    op: "replace",
    object: { ...read, transform: { ...read.transform, x: 30 } },
  }));
  return { created, revised };
}

function assertRevised({ created, revised }) {
  assert.deepEqual([created.valid, created.ok, revised.valid, revised.ok], [true, true, true, true]);
  assert.equal(revised.preview.bounds.x - created.preview.bounds.x, 30);
  assert.equal(revised.preview.mimeType, "image/png");
}

const toolName = (method) => `draw_${method.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)}`;

async function overWebMcp(session) {
  const page = await session.open();
  await session.grant(await session.drawOn(page), ["Create objects"]);
  await until(
    () => page.evaluate(async () => (await document.modelContext.getTools()).length > 0),
    "the tools",
  );
  const result = await page.evaluate(`(${createReviseAndPreview})(async (method, input) => {
    const tools = await document.modelContext.getTools();
    const tool = tools.find((tool) => tool.name === (${toolName})(method));
    return JSON.parse(await document.modelContext.executeTool(tool, input));
  })`);
  assertRevised(result);
  assert.ok(result.revised.preview.dataUrl.startsWith(PNG));
}

inBrowsers((session) => {
  test("a page under a strict policy draws with its own script", async () => {
    const script = `window.draw = () => (${createReviseAndPreview})((method, input) => calcbeDrawAgent[method](input));`;
    session.site.serve(script, { path: "/draw.js" });
    const page = await session.open("<!doctype html><script src=/draw.js></script>", {
      headers: STRICT_HEADERS,
    });
    await session.grant(await session.drawOn(page), ["Create objects"]);
    await PageAgent.of(page);
    const result = await page.evaluate(() => window.draw());
    assertRevised(result);
    assert.ok(result.revised.preview.dataUrl.startsWith(PNG));
  });

  test("an agent draws through the stand-in for WebMCP", () => overWebMcp(session));

  test("the official MCP client draws, and gets its preview as a picture", async () => {
    const client = await session.mcp();
    await session.drawOn(await session.open());
    assert.equal((await session.request(client, { permissions: ["create"] })).status, "granted");
    const result = await createReviseAndPreview((method, input) => client.call(toolName(method), input));
    assertRevised(result);
    assert.equal(result.revised.preview.image.toString("latin1", 1, 4), "PNG");
    assert.equal(result.revised.preview.dataUrl, undefined);
  });

  test("a bad batch, a repeated one and a stale one each edit nothing", async () => {
    const page = await session.openBoard();
    await session.grant(page, ["Create objects"]);
    const agent = await PageAgent.of(page);
    const state = await agent.call("getState");

    const bad = await agent.call(
      "applyBatch",
      batch(state, [createRect("a"), createRect("b", { opacity: 50 })]),
    );
    assert.equal(bad.error.path, "/operations/1/object/opacity");

    const good = batch(state, [createRect("a")]);
    const first = await agent.call("applyBatch", good);
    assert.deepEqual(first.created, ["a"]);
    await findEnabled(page, "button", "Undo");
    assert.deepEqual(await agent.call("applyBatch", good), first);

    const stale = await agent.call("applyBatch", batch(state, [createRect("c")]));
    assert.deepEqual([stale.error.code, stale.error.changedIds], ["revision_conflict", ["a"]]);
    assert.deepEqual((await agent.call("getState")).editableIds, ["a"]);
  });

  test("the drawing and its receipts are there after a reload", async () => {
    const client = await session.mcp();
    const page = await session.open();
    await session.drawOn(page);
    await session.request(client, { permissions: ["create"] });
    const before = await client.call("draw_get_state");
    const request = batch(before, [createRect("kept")]);
    const first = await client.call("draw_apply_batch", request);

    await page.reload();
    await session.boardOf(page);
    const after = await until(async () => {
      const state = await client.call("draw_get_state");
      return state.ok && state;
    }, "the board to be back");
    assert.deepEqual(after.editableIds, ["kept"]);
    assert.notEqual(after.sessionId, before.sessionId);
    assert.deepEqual(await client.call("draw_apply_batch", request), first);
  });
});

inBrowsers((session) => test("an agent draws through the browser's own WebMCP", () => overWebMcp(session)), {
  only: "chromium",
  webmcp: true,
});
