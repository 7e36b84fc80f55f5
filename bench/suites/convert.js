// Mermaid to an SVG file, with no browser, beside mermaid-cli and merman.
// INKGATE_MERMAID names a folder of `.mmd` files to use in place of the generated diagrams.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { interleave, median, quantile, time } from "../support/measure.js";
import { commands, startInkgate, startMerman } from "../support/renderers.js";
import { architecture, conversation, inCjk } from "../support/texts.js";

/** mermaid-cli takes seconds for each diagram, so it gets only this many of a set. */
const PEER_COMMANDS = 10;
const STATISTICS = { median, p90: (samples) => quantile(samples, 0.9) };

export default async function (report) {
  const folder = mkdtempSync(join(tmpdir(), "inkgate-bench-"));
  const [ours, merman] = [startInkgate(), startMerman()];
  try {
    const diagrams = await drawnByBoth(inputs(), merman, folder);
    const cjk = [architecture(10), architecture(20), conversation(8)].map(inCjk);
    await wholeCommand(
      report,
      "Whole command to SVG",
      diagrams.map(({ text }) => text),
      folder,
    );
    await wholeCommand(report, "The same with CJK labels", cjk, folder);
    await runningProcess(report, diagrams, ours, merman);
    for (const [name, statistic] of Object.entries(STATISTICS)) {
      const size = (whose) => statistic(diagrams.map(({ bytes }) => bytes[whose])) / 1000;
      const row = { work: `Size of the SVG, ${name}`, unit: "kB", peerName: "merman", ratio: 1 };
      report.add({ ...row, ours: size("ours"), peer: size("peer") });
    }
  } finally {
    ours.close();
    merman.close();
    rmSync(folder, { recursive: true });
  }
}

function inputs() {
  const folder = process.env.INKGATE_MERMAID;
  if (!folder) return [...[10, 20].map(architecture), ...[4, 8, 16].map(conversation)];
  const files = readdirSync(folder).filter((name) => name.endsWith(".mmd"));
  return files.map((name) => readFileSync(join(folder, name), "utf8"));
}

/** The diagrams that neither Inkgate nor merman refuses, each with the sizes of their files. */
async function drawnByBoth(texts, merman, folder) {
  const [input, output] = files(folder);
  const diagrams = [];
  for (const text of texts) {
    writeFileSync(input, text);
    try {
      commands(folder).inkgate(input, output);
    } catch {
      continue;
    }
    const peer = await merman.render(text);
    if (peer) diagrams.push({ text, bytes: { ours: statSync(output).size, peer: peer.bytes } });
  }
  console.error(`${diagrams.length} of ${texts.length} diagrams are drawn by both Inkgate and merman.`);
  assert.ok(diagrams.length > 0);
  return diagrams;
}

async function wholeCommand(report, work, texts, folder) {
  const [input, output] = files(folder);
  const { inkgate, mermaidCli } = commands(folder);
  const [ours, peer] = [[], []];
  for (const [index, text] of texts.entries()) {
    writeFileSync(input, text);
    const samples = await interleave({ ours: () => time(() => inkgate(input, output)) }, { runs: 5 });
    ours.push(median(samples.ours));
    if (index % Math.ceil(texts.length / PEER_COMMANDS) === 0) {
      await time(() => mermaidCli(input, output)).then(
        (ms) => peer.push(ms),
        () => console.error(`mermaid-cli refuses diagram ${index + 1}, so it has no time for that.`),
      );
    }
  }
  assert.ok(peer.length > 0);
  addRows(report, { work, peerName: "mermaid-cli", ratio: 100 }, ours, peer);
}

async function runningProcess(report, diagrams, inkgate, merman) {
  const [ours, peer] = [[], []];
  for (const { text } of diagrams) {
    const samples = await interleave({
      ours: () => inkgate.render(text),
      peer: async () => (await merman.render(text)).ms,
    });
    ours.push(median(samples.ours));
    peer.push(median(samples.peer));
  }
  addRows(report, { work: "Text to SVG in a running process", peerName: "merman", ratio: 2 }, ours, peer);
}

function addRows(report, row, ours, peer) {
  for (const [name, statistic] of Object.entries(STATISTICS)) {
    report.add({ ...row, work: `${row.work}, ${name}`, ours: statistic(ours), peer: statistic(peer) });
  }
}

function files(folder) {
  return [join(folder, "diagram.mmd"), join(folder, "diagram.svg")];
}
