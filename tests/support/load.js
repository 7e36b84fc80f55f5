// Many calls from many clients, and the memory of each part meanwhile. It needs Chromium's protocol.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createRect } from "./agent.js";
import { randomFrom } from "./faults.js";
import { batch } from "./mcp.js";
import { callTool, shareSite, toolPage } from "./page-tools.js";
import { find } from "./roles.js";

const PAGE = toolPage(`tool("echo", (input) => input, reads)`);
const PERMISSIONS = ["create", "canvasRead", "cells", "pageTools"];

/** What a client does in a tab. None of it grows the board. */
const CALLS = [
  (it) => it.call("draw_get_state"),
  (it) => it.call("canvas_read"),
  (it, n) => it.call(n % 10 ? "canvas_read" : "draw_get_preview", n % 10 ? {} : PREVIEW),
  (it, n) => it.edit([{ op: "update", id: "box", changes: { transform: { x: n % 500 } } }]),
  (it, n) => it.edit([{ op: "update", id: "box", changes: { geometry: { text: `Step ${n}` } } }]),
  (it, n) => it.call("canvas_write", { at: [0, 0], content: `${n}`.padStart(6, "0"), requestId: `${n}` }),
  (it, n) => it.call("canvas_write", { at: [0, 1], content: `認証 ${n}`.padEnd(9, ".") }),
  (it, n) => callTool(it.client, "echo", { n }, { tabId: it.tabId }),
  (it, n) => callTool(it.client, "echo", { text: "x".repeat(n % 4000) }, { tabId: it.tabId }),
];
const PREVIEW = { view: "canvas", maxSize: 128 };

/** One client's grant in one tab. */
class GrantedTab {
  static async take(session, client) {
    const board = await session.drawOn(await session.open(PAGE));
    const { canvasId, tabId } = await session.request(client, { permissions: PERMISSIONS }, (prompt) =>
      find(prompt, "checkbox", "echo"),
    );
    const it = Object.assign(new GrantedTab(), { client, board, canvasId, tabId });
    it.state = await it.call("draw_get_state");
    await it.edit([createRect("box")]);
    return it;
  }

  async call(tool, input) {
    const answer = await this.client.call(tool, { canvasId: this.canvasId, ...input });
    if (this.state) this.state.revision = answer.revision ?? this.state.revision;
    return answer;
  }

  edit(operations) {
    return this.call("draw_apply_batch", batch(this.state, operations));
  }
}

/**
 * Has `clients` servers share `calls` calls among `tabs` tabs. Every call must succeed. Returns the
 * kilobytes in use after each of `rounds` equal parts.
 */
export async function runLoad(session, { clients, tabs, calls, rounds, seed }) {
  await shareSite(session);
  const servers = await Promise.all(Array.from({ length: clients }, () => session.mcp()));
  const granted = [];
  for (let tab = 0; tab < tabs; tab++) granted.push(await GrantedTab.take(session, servers[tab % clients]));
  // Finding controls by role turned on the accessibility tree, whose changes Chromium then queues for
  // a screen reader that never takes them.
  for (const { board } of granted) {
    await board.client.send("Accessibility.enable");
    await board.client.send("Accessibility.disable");
  }

  const [random, samples] = [randomFrom(seed), []];
  let made = 0;
  for (let round = 1; round <= rounds; round++) {
    const work = async (client) => {
      const own = granted.filter((it) => it.client === client);
      while (made < (calls * round) / rounds) {
        const answer = await CALLS[random(CALLS.length)](own[random(own.length)], ++made);
        assert.ok(answer.ok, answer.error?.message);
      }
    };
    await Promise.all(servers.map(work));
    samples.push({ calls: made, kilobytes: await measure(session, granted, servers) });
  }
  return samples;
}

async function measure(session, granted, servers) {
  const worker = await session.driver.worker();
  const boardWasm = granted.map(({ board }) =>
    board.evaluate(
      async () => (await (await import("/wasm/board-ui.js")).default()).memory.buffer.byteLength,
    ),
  );
  const bytes = {
    "worker heap": await heapOf(worker.client),
    "worker wasm": await wasmOf(worker),
    // The extension's frames share a process, and with it a heap.
    "boards heap": await heapOf(granted[0].board.client),
    "boards wasm": sum(await Promise.all(boardWasm)),
    host: residentIn(await session.home.hosts()),
    servers: residentIn(servers.map(({ transport }) => transport.pid)),
  };
  return Object.fromEntries(Object.entries(bytes).map(([part, size]) => [part, Math.round(size / 1024)]));
}

/** JavaScript's objects and the DOM's, after a collection. */
async function heapOf(protocol) {
  await protocol.send("HeapProfiler.collectGarbage");
  const { usedSize, embedderHeapUsedSize } = await protocol.send("Runtime.getHeapUsage");
  return usedSize + embedderHeapUsedSize;
}

/** A worker cannot import its wasm's bindings on demand, so the debugger finds the memory. */
async function wasmOf(worker) {
  const prototype = await worker.evaluateHandle(() => WebAssembly.Memory.prototype);
  const { objects } = await worker.client.send("Runtime.queryObjects", { prototypeObjectId: prototype.id });
  const { result } = await worker.client.send("Runtime.callFunctionOn", {
    objectId: objects.objectId,
    functionDeclaration: "function () { return this.map((memory) => memory.buffer.byteLength) }",
    returnByValue: true,
  });
  await worker.client.send("Runtime.releaseObject", { objectId: objects.objectId });
  return sum(result.value);
}

function residentIn(ids) {
  const kilobytes = execFileSync("ps", ["-o", "rss=", "-p", ids.join()], { encoding: "utf8" });
  return 1024 * sum(kilobytes.trim().split(/\s+/).map(Number));
}

const sum = (numbers) => numbers.reduce((all, one) => all + one, 0);
