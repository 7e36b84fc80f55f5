// The MCP server beside the relay, both under the official SDK's client; and the cost of the tool list.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { tools as excalidrawTools } from "../node_modules/mcp-excalidraw-server/dist/core/mcp-tools.js";
import { INKGATE } from "../../tests/support/home.js";
import { Session } from "../../tests/support/session.js";
import { interleave, median, quantile, time } from "../support/measure.js";
import { relayCommand, startRelay } from "../support/relay.js";

const peerName = "relay";

const TOOL = `modelContext.registerTool({
  name: "filler",
  description: "Returns text of a given size",
  inputSchema: { type: "object", properties: { bytes: { type: "number" } } },
  annotations: { readOnlyHint: true },
  execute: ({ bytes }) => ({ content: [{ type: "text", text: "x".repeat(bytes) }] }),
});`;

const INITIALIZE = JSON.stringify({
  jsonrpc: "2.0",
  id: 1,
  method: "initialize",
  params: { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "Bench", version: "1" } },
});

export default async function (report) {
  const session = await Session.launch("chromium");
  try {
    await report.measure({
      work: "MCP server, spawn to first reply",
      ours: () => firstReply({ command: INKGATE, args: ["mcp"] }, session.home),
      peer: async () => firstReply(await relayCommand(), session.home),
      peerName,
      ratio: 20,
      runs: 15,
    });
    const ours = await session.mcp({ name: "Bench" });
    countDefinitions(report, (await ours.sdk.listTools()).tools);
    const relay = await startRelay(session, TOOL, "filler");
    try {
      const page = await session.open(`<!doctype html><title>Ours</title>`);
      await session.share(page);
      await page.waitForFunction(() => "modelContext" in document);
      await page.evaluate(`{ const { modelContext } = document; ${TOOL} }`);
      await session.request(ours, { permissions: ["pageTools"] });
      await roundTrips(report, session, ours, relay);
    } finally {
      await relay.close();
    }
  } finally {
    await session.close();
  }
}

async function firstReply({ command, args }, home) {
  let server;
  const elapsed = await time(async () => {
    server = spawn(command, args, { env: home.env, stdio: ["pipe", "pipe", "ignore"] });
    server.stdin.write(`${INITIALIZE}\n`);
    assert.match(String(await once(server.stdout, "data")), /"serverInfo"/);
  });
  server.kill();
  await once(server, "exit");
  return elapsed;
}

async function roundTrips(report, session, ours, relay) {
  const { name } = (await ours.sdk.listTools()).tools.find((tool) => tool.name.includes("filler"));
  const call = (client, name, bytes) => () =>
    time(async () => {
      const result = await client.sdk.callTool({ name, arguments: { bytes } });
      assert.equal(result.content[0].text.length, bytes);
    });
  const both = (bytes) => ({ ours: call(ours, name, bytes), peer: call(relay, "filler", bytes) });

  const small = await interleave(both(100), { runs: 2000, warmUp: 200 });
  const work = "A page tool's round trip";
  report.add({
    work: `${work}, 100 B, p50`,
    ours: median(small.ours),
    peer: median(small.peer),
    peerName,
    ratio: 1.3,
  });
  const [ourTail, peerTail] = [small.ours, small.peer].map((samples) => quantile(samples, 0.99));
  report.add({ work: `${work}, 100 B, p99`, ours: ourTail, peer: peerTail, peerName, ratio: 2 });

  const host = execFileSync("pgrep", ["-f", `${session.home.env.INKGATE_HOME}/host`], { encoding: "utf8" });
  report.add({
    work: "MCP server, resident memory after those calls (ours with the host)",
    unit: "MiB",
    ours: residentMemory(ours.transport.pid) + residentMemory(host.trim()),
    peer: residentMemory(relay.pid),
    peerName,
    ratio: 8,
  });

  await report.measure({
    work: `${work}, 990 kB`,
    ...both(990_000),
    peerName,
    ratio: 1,
    runs: 31,
    warmUp: 3,
  });
  await report.measure({ work: `${work}, 4 MB`, ours: both(4_000_000).ours });
}

function residentMemory(pid) {
  return Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)], { encoding: "utf8" })) / 1024;
}

/** Counts what a model is given of each tool: its name, description and schema, as JSON. */
function countDefinitions(report, tools) {
  const tokens = (list) =>
    countTokens(
      JSON.stringify(list.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }))),
    );
  const drawing = tools.filter((tool) => /^draw_|_access$/.test(tool.name));
  const peer = { peer: tokens(excalidrawTools), peerName: "mcp-excalidraw-server" };
  report.add({
    work: "Definitions of the Draw and access tools",
    unit: "tokens",
    ours: tokens(drawing),
    ...peer,
    limit: 2800,
  });
}
