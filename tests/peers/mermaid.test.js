// Whatever Mermaid draws, Inkgate draws with every word, and a graph with every node and edge.
import assert from "node:assert/strict";
import { test } from "node:test";
import { convert, losses } from "./mermaid/compare.js";
import { examples, variants } from "./mermaid/examples.js";
import { read } from "./mermaid/peer.js";

/** What merman does not show. The manual names the first two, and the third is a tick that it puts elsewhere. */
const KNOWN = [
  /^zenuml-008.*: word SomeType$/,
  /^treemap-.*quoted labels: word \d+$/,
  /^xyChart-004.*fewer: word 17$/,
];

/** @param {import("./mermaid/examples.js").Example[]} cases */
async function compare(cases) {
  const results = { drawn: 0, refused: [], lost: [] };
  for (const { name, source } of cases) {
    const theirs = await read(source);
    if (!theirs) continue;
    results.drawn += 1;
    const ours = convert(source);
    if ("refusal" in ours) results.refused.push(`${name}: ${ours.refusal}`);
    else results.lost.push(...losses(source, theirs, ours).map((loss) => `${name}: ${loss}`));
  }
  return results;
}

for (const [what, cases] of Object.entries({
  examples: examples(),
  variants: examples().flatMap(variants),
})) {
  test(`of the ${what} that Mermaid draws, none loses anything and at most 2% are refused`, async (t) => {
    const { drawn, refused, lost } = await compare(cases);
    t.diagnostic(`Mermaid drew ${drawn} of ${cases.length}, and ${refused.length} of those were refused.`);
    refused.forEach((refusal) => t.diagnostic(refusal));
    assert.ok(drawn > cases.length / 2);
    assert.deepEqual(
      lost.filter((loss) => !KNOWN.some((known) => known.test(loss))),
      [],
    );
    assert.ok(refused.length <= 0.02 * drawn);
  });
}

test("the comparison notices a word, a node and an edge that are missing", async () => {
  const source = "flowchart LR\na[Sow early] --> b --> c";
  const lost = losses(source, await read(source), convert("flowchart LR\na[Sow] --> b"));
  assert.deepEqual(lost.sort(), ["edge b to c", "node c", "word c", "word early"]);
});
