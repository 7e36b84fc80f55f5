import { interleave, median } from "./measure.js";

/**
 * The rows of one run. In every row, less is better.
 *
 * A row is `{work, unit, ours, peer, peerName, ratio, limit}`, of which only `work` and `ours` are
 * required. Its target is to be `ratio` times better than the peer, or at most `limit`.
 */
export class Report {
  rows = [];
  /** Work with no peer, by its name: its time in each browser, at the usual size and ten times it. */
  growth = {};

  /** Adds a row whose figures are already measured. */
  add(row) {
    this.rows.push({ unit: "ms", ...row });
    console.error(cells(this.rows.at(-1)).filter(Boolean).join("  ·  "));
  }

  /** Adds a row whose `ours` and `peer` are functions that each resolve to one sample. */
  async measure({ ours, peer, runs, warmUp, ...row }) {
    const samples = await interleave(peer ? { ours, peer } : { ours }, { runs, warmUp });
    this.add({ ...row, ours: median(samples.ours), peer: peer && median(samples.peer) });
  }

  /** Measures one figure of the second table. `column` is one of `COLUMNS`. */
  async grow(column, work, ours, { runs = 3, warmUp = 0 } = {}) {
    const figure = median((await interleave({ ours }, { runs, warmUp })).ours);
    (this.growth[work] ??= {})[column] = figure;
    console.error([work, column, `${rounded(figure)} ms`].join("  ·  "));
  }

  /** All of it as Markdown tables. */
  tables() {
    const times = Object.entries(this.growth).map(([work, figures]) => [
      work,
      ...COLUMNS.map((column) => (column in figures ? rounded(figures[column]) : "")),
    ]);
    return [
      [["Work", "Inkgate", "Peer", "Ratio", "Target"], ...this.rows.map(cells)],
      [["Work (ms)", ...COLUMNS], ...times],
    ]
      .filter((lines) => lines.length > 1)
      .map(table)
      .join("\n\n");
  }
}

const COLUMNS = ["chromium ×1", "chromium ×10", "firefox ×1", "firefox ×10"];

function table(lines) {
  const widths = lines[0].map((_, column) => Math.max(...lines.map((line) => line[column].length)));
  const rule = widths.map((width) => "-".repeat(width));
  const format = (line) => `| ${line.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`;
  return [lines[0], rule, ...lines.slice(1)].map(format).join("\n");
}

function cells({ work, unit, ours, peer, peerName, ratio, limit }) {
  const figure = (value) => `${rounded(value)} ${unit}`;
  const verdict = (target, met) => `${target}: ${met ? "met" : "MISSED"}`;
  const targets = [
    ratio && verdict(`${ratio}×`, peer / ours >= ratio),
    limit && verdict(`at most ${figure(limit)}`, ours <= limit),
  ];
  const beside =
    peer === undefined ? ["", ""] : [`${figure(peer)} (${peerName})`, ours ? `${rounded(peer / ours)}×` : ""];
  return [work, figure(ours), ...beside, targets.filter(Boolean).join("; ")];
}

function rounded(value) {
  return value.toLocaleString(
    "en",
    value < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 },
  );
}
