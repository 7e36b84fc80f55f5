// The texts that are compared: the crates' fixtures, Mermaid's documented examples, and variants of them.
import { globSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";

/** @typedef {{name: string, source: string}} Example */

const LABELS = [
  "one, two",
  "it's <kept> here",
  "List<Item> of Map<K, V>",
  "say 'twice' now",
  "upper<br/>lower",
  "half & half: 50%",
  "種を まく",
  "<b>strong</b> and <u>plain</u>",
  "alpha #35;1 #quot;beta#quot;",
  "left | right (inner) [square]",
];

/** @returns {Example[]} */
export function examples() {
  const samples = process.env.INKGATE_SAMPLES;
  const read = (path) => readFileSync(path, "utf8");
  const patterns = [join(import.meta.dirname, "../../../crates/graphics/*/tests/fixtures/*.mmd")];
  const files = globSync(samples ? [...patterns, join(samples, "mermaid/*.mmd")] : patterns).sort();
  const documented = samples ? read(join(samples, "mermaid/docs-examples.jsonl")).trim().split("\n") : [];
  return [
    ...files.map((path) => ({ name: basename(path), source: read(path) })),
    ...documented.map((line) => JSON.parse(line)),
  ];
}

/**
 * The same ones on every run. Mermaid refuses many of them, and those are not compared.
 * @param {Example} example
 * @returns {Example[]}
 */
export function variants({ name, source }) {
  let seed = [...name].reduce((sum, it) => (sum * 31 + it.charCodeAt(0)) % 2 ** 31, 7);
  const below = (limit) => (seed = (seed * 48271) % (2 ** 31 - 1)) % limit;
  const [, frontMatter, header, body] = source.match(/^(\s*---[^]*?\n---\s*\n|)(\s*.*\n?)([^]*)$/);
  const lines = body.trimEnd().split("\n");
  const label = () => LABELS[below(LABELS.length)];
  // Of a pie's repeated label Mermaid shows the first value, and Inkgate the sum.
  const distinct = (at) => (header.trim().startsWith("pie") ? ` ${at}` : "");
  // Without quotes, Mermaid takes each further word of a relationship's label for an entity.
  const afterColon = /erDiagram/.test(header) ? () => `"${label()}"` : label;
  const bodies = {
    "quoted labels": body.replace(/"[^"\n]+"/g, (_, at) => `"${label()}${distinct(at)}"`),
    "bracketed labels": body.replace(/(?<=\w\[)[\w ]+(?=\])/g, () => `"${label()}"`),
    "labels after colons": body.replace(/(?<=-[^:\n]*: ?)[\w ?!,.]+$/gm, afterColon),
    // In other kinds, Mermaid takes a semicolon for part of a name.
    "pairs of lines": /flowchart|graph |sequence/.test(header)
      ? lines.map((line, index) => line + (index % 2 ? "\n" : "; ")).join("")
      : body,
    "a line fewer": lines.toSpliced(below(lines.length), 1).join("\n"),
    "no spaces at arrows": body.replace(/ *(--?>>?) */g, "$1"),
  };
  return Object.entries(bodies)
    .filter(([, changed]) => changed.trim() !== body.trim())
    .map(([change, changed]) => ({ name: `${name}, ${change}`, source: frontMatter + header + changed }));
}
