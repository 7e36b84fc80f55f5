// Three other MCP servers that read and use pages, each on a Chromium of its own.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import puppeteer from "puppeteer-core";
import { locate } from "../../tests/support/locate.js";

const MODULES = join(import.meta.dirname, "../node_modules");

/** For each, its command line, its tools, and where a line of its snapshot has the ref. */
const PEERS = {
  "@playwright/mcp": {
    args: (url) => ["@playwright/mcp/cli.js", "--cdp-endpoint", url],
    snapshot: ["browser_snapshot", {}],
    click: (target) => ["browser_click", { target }],
    ref: /\[ref=(\w+)\]/,
  },
  "chrome-devtools-mcp": {
    args: (url) => [
      "chrome-devtools-mcp/out/Default/gen/src/bin/chrome-devtools-mcp.js",
      ...["--browserUrl", url, "--no-usage-statistics", "--no-performance-crux"],
    ],
    snapshot: ["take_snapshot", { pageId: 1 }],
    click: (uid) => ["click", { pageId: 1, uid, includeSnapshot: true }],
    ref: /uid=(\w+)/,
  },
  "agent-browser": {
    args: () => ["agent-browser/bin/agent-browser.js", "mcp"],
    snapshot: ["agent_browser_snapshot", { interactive: false }],
    // Its click says nothing of the page.
    click: null,
    end: ["agent_browser_close", {}],
  },
};

/** Starts them all. Each has `name`, `page`, `snapshot()`, `close()`, and `clicker(pattern)` if it reports changes. */
export async function startPeers(home) {
  const peers = [];
  for (const [name, peer] of Object.entries(PEERS)) peers.push(await start(name, peer, home));
  return peers;
}

async function start(name, { args, snapshot, click, ref, end }, home) {
  const folder = join(home.path, name.replace(/\W/g, ""));
  mkdirSync(folder);
  const browser = await puppeteer.launch({
    executablePath: locate("chromium"),
    userDataDir: join(folder, "profile"),
    defaultViewport: { width: 1280, height: 800 },
    args: [
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      "--no-proxy-server",
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ],
  });
  const { port } = new URL(browser.wsEndpoint());
  const [script, ...rest] = args(`http://127.0.0.1:${port}`);
  const env = {
    PATH: process.env.PATH,
    HOME: folder,
    AGENT_BROWSER_CDP: port,
    AGENT_BROWSER_IDLE_TIMEOUT_MS: "120000",
    CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: "1",
  };
  const client = new Client({ name: "Bench", version: "1" });
  const command = { command: process.execPath, args: [join(MODULES, script), ...rest] };
  await client.connect(new StdioClientTransport({ ...command, env, cwd: folder, stderr: "ignore" }));

  /** The reply's text. A snapshot that it puts in a file is read from there. */
  async function call([tool, input]) {
    const { content, isError } = await client.callTool({ name: tool, arguments: input });
    const text = content.map((block) => block.text).join("\n");
    assert.ok(!isError, `${name}: ${text}`);
    return text.replace(/\[Snapshot\]\((.+\.yml)\)/, (_, file) => readFileSync(join(folder, file), "utf8"));
  }

  async function clicker(pattern) {
    const line = (await call(snapshot)).split("\n").find((it) => pattern.test(it) && ref.test(it));
    assert.ok(line, `${name} shows no ${pattern}`);
    return () => call(click(ref.exec(line)[1]));
  }

  return {
    name,
    page: (await browser.pages())[0],
    snapshot: () => call(snapshot),
    clicker: click && clicker,
    async close() {
      if (end) await call(end);
      await client.close();
      await browser.close();
    },
  };
}
