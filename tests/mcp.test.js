// `inkgate mcp` and `inkgate view` between real clients and real browsers.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, readdirSync, readlinkSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, describe, test } from "node:test";
import { promisify } from "node:util";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { ToolListChangedNotificationSchema } from "@modelcontextprotocol/sdk/types.js";
import { processes } from "./support/home.js";
import { INKGATE, McpClient, Session, check, createRect, inBrowsers, until } from "./support/index.js";
import { callTool, grantTools, shareSite, toolPage } from "./support/page-tools.js";

const run = promisify(execFile);

const PIXEL =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const SHOP = toolPage(`
  const inputSchema = { type: "object", properties: { item: { type: "string" } } };
  tool("price", ({ item }) => ({ item, price: 5 }), { ...reads, inputSchema });
  tool("filler", ({ size }) => "認".repeat(size), reads);
  tool("photo", () => "data:image/png;base64,${PIXEL}", reads);`);
const SHOP_TOOLS = ["price", "filler", "photo"];
const PRICE = { ok: true, result: { item: "tea", price: 5 } };

const names = async (client) => (await client.listTools()).tools.map(({ name }) => name);
const objectIds = async (client, input) =>
  (await client.call("draw_get_state", input)).objects?.map(({ id }) => id);
const text = async (client) => (await client.call("canvas_read")).content;

function everywhere(session) {
  before(() => shareSite(session));

  test("the official client is told of a page's tools, and lists and calls them", async () => {
    await session.open(SHOP);
    const client = await session.mcp();
    let notices = 0;
    client.sdk.setNotificationHandler(ToolListChangedNotificationSchema, () => void notices++);
    assert.ok(!(await names(client.sdk)).includes("price"));
    await grantTools(session, client, SHOP_TOOLS);
    await until(() => notices > 0, "a list-changed notice");
    assert.ok((await names(client.sdk)).includes("price"));
    assert.deepEqual(await client.call("price", { item: "tea" }), PRICE);
  });

  test("a result of 6 MB arrives, one too large fails alone, and a picture is no text", async () => {
    await session.open(SHOP);
    const client = await session.mcp();
    await grantTools(session, client, SHOP_TOOLS);
    assert.equal((await callTool(client, "filler", { size: 2e6 })).result.length, 2e6);
    assert.equal((await callTool(client, "filler", { size: 4e6 })).error.code, "limit_exceeded");
    assert.deepEqual(await callTool(client, "photo"), { ok: true, image: Buffer.from(PIXEL, "base64") });
  });

  test("calls go on after the browser has stopped the idle worker", async () => {
    await session.drawOn(await session.open());
    const client = await session.mcp();
    await session.request(client, { permissions: ["create"] });
    assert.equal((await client.apply([createRect("before")])).ok, true);
    const [host] = await session.home.hosts();
    await session.stopWorker();
    await until(async () => !(await session.home.hosts()).includes(host), "the host to end");
    assert.equal((await client.apply([createRect("after")])).ok, true);
    assert.deepEqual(await objectIds(client), ["before", "after"]);
  });

  test("a file is followed on a read-only board, which has no tool that writes, until its tab closes", async (t) => {
    const file = join(session.home.path, "report.md");
    writeFileSync(file, "# First draft");
    const viewer = spawn(INKGATE, ["view", file], { env: session.home.env, stdio: "ignore" });
    t.after(() => viewer.kill());
    const board = await session.boardTab();
    const client = await session.mcp();
    await session.request(client, { permissions: ["canvasRead", "cells"] });
    await until(async () => (await text(client)).includes("First draft"));

    // As editors save: a new file takes the old one's name.
    writeFileSync(`${file}.new`, "# Second draft");
    renameSync(`${file}.new`, file);
    await until(async () => (await text(client)).includes("Second draft"));
    const write = await client.call("canvas_write", { at: [0, 9], content: "no" });
    assert.equal(write.error.code, "source_backed_canvas");
    const tools = await board.evaluate(async () =>
      (await document.modelContext.getTools()).map(({ name }) => name),
    );
    assert.deepEqual(tools.filter((name) => name.startsWith("canvas_")).sort(), [
      "canvas_read",
      "canvas_search",
    ]);
    const exit = once(viewer, "exit");
    await board.close();
    assert.deepEqual(await exit, [0, null]);
  });
}

/** What the browser plays no part in, and so is tried in one. */
function inOneBrowser(session) {
  test("a client on 2026-07-28 has a fixed list, and calls a page's tool through it", async (t) => {
    await session.open(SHOP);
    const sdk = new Client(
      { name: "Newer client", version: "1" },
      { versionNegotiation: { mode: { pin: "2026-07-28" } } },
    );
    await sdk.connect(new StdioClientTransport({ command: INKGATE, args: ["mcp"], env: session.home.env }));
    t.after(() => sdk.close());
    const client = { sdk, call: McpClient.prototype.call };
    const fixed = await names(sdk);
    await grantTools(session, client, SHOP_TOOLS);
    assert.deepEqual(await names(sdk), fixed);
    assert.deepEqual(
      (await client.call("page_tools_list")).tools.map(({ name }) => name).sort(),
      SHOP_TOOLS.toSorted(),
    );
    assert.deepEqual(await callTool(client, "price", { item: "tea" }), PRICE);
  });

  const skip = parseInt(process.versions.node) < 22 && "the inspector needs Node.js 22";
  test("the inspector finds no fault in the list, and calls a remembered tool", { skip }, async () => {
    const inspector = new URL(
      "./clients/launcher/build/index.js",
      import.meta.resolve("@modelcontextprotocol/inspector/package.json"),
    );
    const inspect = (...args) => {
      const server = [INKGATE, "mcp", "-e", `INKGATE_HOME=${session.home.env.INKGATE_HOME}`];
      return run(process.execPath, [inspector.pathname, "--cli", ...server, ...args], {
        env: session.home.env,
      });
    };
    // Each run of it is a new client that makes one call.
    const call = async (name, input) => {
      const { stdout } = await inspect(
        "--method",
        "tools/call",
        "--tool-name",
        name,
        "--tool-args-json",
        JSON.stringify(input),
      );
      return JSON.parse(JSON.parse(stdout).content[0].text);
    };
    const listing = await inspect("--method", "tools/list", "--strict");
    assert.match(listing.stdout, /page_tool_call/);
    assert.equal(listing.stderr, "");

    await session.open(SHOP);
    await session.request({ call }, { permissions: ["pageTools"] }, async (prompt) => {
      for (const box of ["price", "Remember these tools"]) await check(prompt, box);
    });
    assert.ok((await call("page_tools_list", {})).tools.some(({ name }) => name === "price"));
    assert.deepEqual(await call("page_tool_call", { name: "price", arguments: { item: "tea" } }), PRICE);
  });

  test("a board is exported as far as the grant shows it, and the file opens as a board", async () => {
    await session.drawOn(await session.open());
    const cwd = join(session.home.path, "repository");
    mkdirSync(cwd);
    const [other, client] = [await session.mcp({ name: "Other" }), await session.mcp({ cwd })];
    await session.request(other, { permissions: ["create"] });
    assert.equal((await other.apply([createRect("theirs")])).ok, true);
    const file = "docs/flow.svg";
    assert.equal((await client.call("file_export", { file })).error.code, "access_not_granted");

    await session.request(client, { permissions: ["create"] });
    const mermaid = "flowchart LR\n  a\n  b\n  a --> b";
    writeFileSync(join(cwd, "flow.mmd"), mermaid);
    assert.equal((await client.call("draw_diagram", { id: "flow", sourceRef: "flow.mmd" })).ok, true);
    const own = await objectIds(client);
    assert.equal((await client.call("file_export", { file })).objects, 3);
    const { canvasId, diagrams } = await client.call("file_open", { file });
    assert.deepEqual(diagrams, [{ id: "flow", mermaid }]);
    assert.deepEqual(await objectIds(client, { canvasId }), own);
  });

  test("an Allow that comes after the client gave up waiting still counts", async () => {
    await session.drawOn(await session.open());
    const client = await session.mcp();
    const patience = new AbortController();
    const request = { name: "request_access", arguments: { permissions: ["create"] } };
    const answer = client.sdk.callTool(request, undefined, { signal: patience.signal });
    const prompt = await session.prompt();
    patience.abort();
    await assert.rejects(answer);
    await session.allow(prompt);
    await until(async () => (await client.call("list_access")).grants.length === 1, "the grant");
    assert.equal((await client.apply([createRect("late")])).ok, true);
  });

  test("a server ends when its client is killed", async () => {
    const marker = join(session.home.path, "orphan");
    mkdirSync(marker);
    const script = `require("child_process").spawn(process.env.SERVER, ["mcp", "--root", process.env.MARKER])`;
    const client = spawn(process.execPath, ["-e", script], {
      env: { ...session.home.env, SERVER: INKGATE, MARKER: marker },
    });
    await until(async () => (await processes(marker)).length === 1, "the server to start");
    client.kill("SIGKILL");
    await until(async () => (await processes(marker)).length === 0, "the server to end");
  });

  test(
    "a web page has no way in: no port listens, and the extension is not addressable",
    { skip: process.platform !== "linux" },
    async () => {
      const client = await session.mcp();
      const [host] = await session.home.hosts();
      const local = readFileSync("/proc/net/unix", "utf8");
      for (const folder of [client.transport.pid, host].map((id) => `/proc/${id}/fd`)) {
        const sockets = readdirSync(folder).flatMap(
          (file) => readlinkSync(join(folder, file)).match(/(?<=socket:\[)\d+/) ?? [],
        );
        assert.ok(sockets.length > 0);
        assert.deepEqual(
          sockets.filter((inode) => !local.includes(` ${inode}`)),
          [],
        );
      }
      const page = await session.open();
      assert.equal(await page.evaluate(() => typeof globalThis.chrome?.runtime?.connect), "undefined");
    },
  );

  test("a file gives the same cells however it was saved, and none without the grant", async () => {
    const cwd = join(session.home.path, "work");
    mkdirSync(cwd);
    const clean = "┌─ 認証\n└─ 🎉\n";
    const marked = `\ufeff${clean.replaceAll("\n", "\r\n")}`;
    const files = { clean, marked, wide: Buffer.from(marked, "utf16le") };
    for (const [name, bytes] of Object.entries(files)) writeFileSync(join(cwd, name), bytes);
    writeFileSync(join(session.home.path, "outside"), "secret");

    await session.drawOn(await session.open());
    const client = await session.mcp({ cwd });
    const write = (sourceRef) => client.call("canvas_write", { at: [0, 0], sourceRef });
    assert.equal((await write("absent")).error.code, "access_not_granted");
    await session.request(client, { permissions: ["cells"] });
    assert.equal((await write("../outside")).error.code, "invalid_input");
    await client.call("canvas_write", { at: [0, 0], content: clean });
    const expected = await text(client);
    assert.match(expected, /認証/);
    for (const name of Object.keys(files)) {
      await client.call("canvas_erase", { at: [0, 0], size: [99, 99] });
      assert.equal((await write(name)).ok, true);
      assert.equal(await text(client), expected);
    }
  });

  describe("with a second browser", { skip: Boolean(process.env.INKGATE_BROWSER) }, () => {
    test("one client draws in both, and goes on with one when the other closes", async (t) => {
      const client = await session.mcp();
      await session.drawOn(await session.open());
      const first = await session.request(client, { permissions: ["create"] });

      const other = await Session.launch("firefox", { home: session.home });
      t.after(() => other.close());
      await other.drawOn(await other.open());
      const second = await other.request(client, { permissions: ["create"] });
      assert.equal((await client.call("list_access")).grants.length, 2);
      assert.equal((await client.call("draw_get_state")).error.code, "ambiguous_target");
      for (const [id, { canvasId }] of Object.entries({ first, second })) {
        assert.equal((await client.apply([createRect(id)], { canvasId })).ok, true);
        assert.deepEqual(await objectIds(client, { canvasId }), [id]);
      }

      await other.browser.close();
      await until(async () => (await session.home.hosts()).length === 1, "one host to end");
      assert.deepEqual(await objectIds(client, { canvasId: first.canvasId }), ["first"]);
    });
  });
}

inBrowsers((session) => {
  everywhere(session);
  if (session.name === "chromium") inOneBrowser(session);
});
