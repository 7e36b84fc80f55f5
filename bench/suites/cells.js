// The cell engine beside xterm, both in one page of Chromium; and the same work as a whole tool call.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../tests/support/home.js";
import { Session } from "../../tests/support/session.js";
import { time } from "../support/measure.js";
import { COLUMNS, ansiLog, manual, mixedText } from "../support/texts.js";

const FILES = {
  "/engine.js": "dist/engine/engine.js",
  "/engine_bg.wasm": "dist/engine/engine_bg.wasm",
  "/xterm.js": "bench/node_modules/@xterm/headless/lib-headless/xterm-headless.mjs",
  "/graphemes.js": "bench/node_modules/@xterm/addon-unicode-graphemes/lib/addon-unicode-graphemes.mjs",
};

// Each function returns its time, and the columns that show something: a character or a background.
const CONTENDERS = `
  import init, { Engine } from "/engine.js";
  import { Terminal } from "/xterm.js";
  import { UnicodeGraphemesAddon } from "/graphemes.js";
  await init();
  export function ours(name, text) {
    const engine = new Engine();
    const start = performance.now();
    const columns = engine.write(name, text, ${COLUMNS});
    const elapsed = performance.now() - start;
    engine.free();
    return { elapsed, columns };
  }
  export async function peer(_, text) {
    const terminal = new Terminal({ cols: ${COLUMNS}, rows: 200, scrollback: 20_000, allowProposedApi: true });
    terminal.loadAddon(new UnicodeGraphemesAddon());
    const start = performance.now();
    await new Promise((resolve) => terminal.write(text, resolve));
    const elapsed = performance.now() - start;
    const { active } = terminal.buffer;
    const cell = active.getNullCell();
    let columns = 0;
    for (let y = 0; y < active.length; y++) {
      const line = active.getLine(y);
      for (let x = 0; x < line.length; x++) if (line.getCell(x, cell).getCode() > 32 || !cell.isBgDefault()) columns += cell.getWidth();
    }
    terminal.dispose();
    return { elapsed, columns };
  }`;

const WORKS = [
  { work: "1 MB of ANSI into cells", name: "a.ansi", format: "ansi", text: ansiLog(1e6) },
  { work: "1,000,000 mixed ASCII, CJK and emoji cells", name: "a.txt", format: "raw", text: mixedText(1e6) },
  { work: "100 kB of Markdown into cells", name: "a.md", format: "markdown", text: manual(1e5) },
];

export default async function (report) {
  const session = await Session.launch("chromium");
  try {
    await engines(report, session);
    await toolCalls(report, session);
  } finally {
    await session.close();
  }
}

async function engines(report, session) {
  for (const [path, file] of Object.entries(FILES)) {
    const headers = path.endsWith(".wasm") ? { "content-type": "application/wasm" } : {};
    session.site.serve(readFileSync(join(ROOT, file)), { path, headers });
  }
  session.site.serve(CONTENDERS, { path: "/contenders.js" });
  const page = await session.open();
  for (const { work, name, format, text } of WORKS) {
    const source = await page.evaluateHandle((text) => ({ text }), text);
    const counts = new Set();
    const contender = (who) => async () => {
      const run = async (who, name, { text }) => (await import("/contenders.js"))[who](name, text);
      const { elapsed, columns } = await page.evaluate(run, who, name, source);
      counts.add(columns);
      return elapsed;
    };
    const beside = format === "markdown" ? {} : { peer: contender("peer"), peerName: "xterm", ratio: 2 };
    await report.measure({
      work: `${work} (engine)`,
      ours: contender("ours"),
      ...beside,
      runs: 15,
      warmUp: 3,
    });
    assert.equal(counts.size, 1, `the contenders made different numbers of cells: ${[...counts]}`);
  }
}

async function toolCalls(report, session) {
  const client = await session.mcp({ name: "Bench" });
  await session.openBoard();
  await session.request(client, { permissions: ["cells"] });
  for (const { work, format, text } of WORKS) {
    const ours = async () => {
      let reply;
      const input = { at: [0, 0], source: text, format, width: COLUMNS };
      const elapsed = await time(async () => (reply = await client.call("canvas_render", input)));
      assert.ok((await client.call("canvas_erase", { at: [0, 0], size: reply.bounds.slice(2) })).ok);
      return elapsed;
    };
    await report.measure({ work: `${work} (MCP call, stored)`, ours });
  }
}
