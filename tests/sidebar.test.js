// Another extension as a client: the example, and the transport that such extensions commonly use.
import assert from "node:assert/strict";
import { cpSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { ROOT, check, click, find, findText, inBrowsers, until } from "./support/index.js";
import { examples } from "./support/manual.js";
import { shareSite, toolPage } from "./support/page-tools.js";

const SHOP = toolPage(`tool("price", ({ item }) => ({ item, price: 7 }), reads)`);

/** Copies `@mcp-b/transports` and its imports into an extension, whose modules can name only files. */
function vendorTransports(folder) {
  const transports = fileURLToPath(import.meta.resolve("@mcp-b/transports"));
  const core = createRequire(transports).resolve("@modelcontextprotocol/core");
  const zod = dirname(createRequire(core).resolve("zod/v4"));
  cpSync(zod, join(folder, "zod"), { recursive: true, filter: (path) => !/\.(c?ts|cjs)$/.test(path) });
  const copy = (from, name) => {
    const source = readFileSync(from, "utf8").replaceAll('"zod/v4"', '"./zod/index.js"');
    writeFileSync(join(folder, name), source.replaceAll('"@modelcontextprotocol/core"', '"./index.mjs"'));
  };
  for (const name of readdirSync(dirname(core)).filter((name) => name.endsWith(".mjs"))) {
    copy(join(dirname(core), name), name);
  }
  copy(transports, "transports.js");
  const expose = `import * as transports from "./transports.js"; Object.assign(window, transports);`;
  writeFileSync(join(folder, "expose.js"), expose);
  writeFileSync(join(folder, "transport.html"), `<!doctype html><script type=module src=expose.js></script>`);
}

/** Lets the SDK's client, here in Node, use an `ExtensionClientTransport` that runs in `page`. */
class TransportInPage {
  constructor(page, extensionId) {
    Object.assign(this, { page, extensionId });
  }

  async start() {
    await until(() => this.page.evaluate(() => "ExtensionClientTransport" in window));
    await this.page.evaluate(async (extensionId) => {
      const transport = (window.transport = new window.ExtensionClientTransport({ extensionId }));
      const start = (queue) => (transport.onmessage = (message) => queue.enqueue(message));
      window.inbox = new ReadableStream({ start }).getReader();
      await transport.start();
    }, this.extensionId);
    this.#receive().catch(() => this.onclose?.());
  }

  async #receive() {
    for (;;) this.onmessage(await this.page.evaluate(async () => (await window.inbox.read()).value));
  }

  send(message) {
    return this.page.evaluate((json) => window.transport.send(JSON.parse(json)), JSON.stringify(message));
  }

  close() {
    return this.page.evaluate(() => window.transport.close());
  }
}

inBrowsers(
  (session) => {
    let id;

    before(async () => {
      const folder = join(session.home.path, "sidebar");
      cpSync(join(ROOT, "examples/sidebar"), folder, { recursive: true });
      vendorTransports(folder);
      id = await session.browser.installExtension(folder);
      await shareSite(session);
    });

    test("the example asks for access, lists the page's tool and calls it", async () => {
      const sidebar = await session.driver.openExtensionPage(id, "sidebar.html");
      await until(() => sidebar.$("option[value=request_access]"));
      await session.open(SHOP);
      // A real sidebar is beside the tab. This one is a tab, and a real click would bring it to the front.
      await sidebar.evaluate(() => document.forms[0].requestSubmit());
      const prompt = await session.prompt();
      await find(prompt, "radio", "Inkgate sidebar example");
      await findText(prompt, `A browser extension: ${id}`);
      await check(prompt, "price");
      await session.allow(prompt);

      await sidebar.bringToFront();
      await until(() => sidebar.$("option[value=price]"));
      await sidebar.select("select", "price");
      await sidebar.type("textarea", '{"item": "ink"}');
      await click(sidebar, "button", "Call");
      await findText(sidebar, '{"item":"ink","price":7}');

      await session.stopWorker();
      await sidebar.$eval("output", (output) => output.replaceChildren());
      await until(async () => {
        await click(sidebar, "button", "Call");
        await until(() => sidebar.$eval("output", (output) => output.textContent !== "Waiting…"));
        return sidebar.$eval("output", (output) => output.textContent.includes('"price":7'));
      }, "the grant to outlast a worker restart");
    });

    test("the official client works over ExtensionClientTransport, and learns nothing before a grant", async () => {
      const extension = await session.driver.openExtensionPage(id, "transport.html");
      await session.open(SHOP);
      const client = new Client({ name: "Official client", version: "1" });
      await client.connect(new TransportInPage(extension, session.driver.id));
      const names = async () => (await client.listTools()).tools.map(({ name }) => name);
      const call = async (name, input) =>
        JSON.parse((await client.callTool({ name, arguments: input })).content[0].text);

      assert.ok(!(await names()).includes("price"));
      assert.deepEqual(await call("list_access", {}), { ok: true, grants: [] });
      assert.equal((await call("page_tool_call", { name: "price" })).error.code, "access_not_granted");

      const answer = await session.request({ call }, { permissions: ["pageTools"] }, (prompt) =>
        check(prompt, "price"),
      );
      assert.equal(answer.status, "granted");
      assert.ok((await names()).includes("price"));
      assert.deepEqual((await call("price", { item: "nib" })).result, { item: "nib", price: 7 });
      await client.close();
    });

    test("the manual's lines ask for access", async () => {
      const extension = await session.driver.openExtensionPage(id, "transport.html");
      await session.open(SHOP);
      class Transport extends TransportInPage {
        constructor({ extensionId }) {
          super(extension, extensionId);
        }
      }
      const lines = `return (async () => { ${examples("page-tools", "js")[1]} return client; })()`;
      const done = new Function("Client", "ExtensionClientTransport", "INKGATE_ID", lines)(
        Client,
        Transport,
        session.driver.id,
      );
      await session.allow(await session.prompt());
      assert.ok((await (await done).listTools()).tools.some(({ name }) => name === "price"));
    });
  },
  { host: false },
);
