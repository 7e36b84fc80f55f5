// SVG files are imported, and Chromium shows each beside its import. INKGATE_PICTURES names a folder for both pictures.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { globSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { after, test } from "node:test";
import mermaid from "mermaid";
import { INKGATE } from "../support/home.js";
import { examples } from "./mermaid/examples.js";
import { launch, view } from "./svg/browser.js";
import { differingShare, wrongWords } from "./svg/compare.js";

/** The share of a picture, apart from its words, that may differ. */
const MAX_DIFFERING = 0.03;
/** The same, where the import says that it has dropped a filter. */
const MAX_UNFILTERED = 0.1;
/** How many of Mermaid's examples of each kind are exported. */
const PER_KIND = 3;

const browser = await launch();
const page = await browser.newPage();
await page.addScriptTag({ path: join(import.meta.dirname, "node_modules/mermaid-11/dist/mermaid.min.js") });
after(() => browser.close());

/**
 * Most exports that people have are from version 11 or earlier, which writes labels as HTML.
 * @type {Record<string, (source: string) => Promise<string>>}
 */
const EXPORTERS = {
  mermaid: async (source) => (await mermaid.render("export", source)).svg,
  "mermaid-11": (source) =>
    page.evaluate(async (source) => {
      document.head.replaceChildren();
      document.body.replaceChildren();
      document.body.innerHTML = (await /** @type {any} */ (globalThis).mermaid.render("export", source)).svg;
      return new XMLSerializer().serializeToString(document.body.children[0]);
    }, source),
};

/**
 * @param {string} name
 * @param {string} svg
 */
async function compare(name, svg) {
  const command = ["convert", "-", "--from", "svg", "--to", "svg", "--flat", "-o", "-"];
  const { status, stdout, stderr } = spawnSync(INKGATE, command, {
    // With a draw.io diagram inside, that would be imported in place of the picture.
    input: svg.replace(/(<svg\b[^>]*?) content="[^"]*"/, "$1"),
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  assert.equal(status, 0, stderr);
  const folder = process.env.INKGATE_PICTURES;
  const original = await view(page, svg, { copy: folder && join(folder, `${name}.1.png`) });
  const imported = await view(page, stdout, {
    part: original.size,
    copy: folder && join(folder, `${name}.2.png`),
  });
  const share = differingShare(original, imported);
  const faults = wrongWords(original, imported);
  if (share > (/Filters.*were dropped/.test(stderr) ? MAX_UNFILTERED : MAX_DIFFERING))
    faults.unshift(`${(100 * share).toFixed(1)}% of the picture differs`);
  assert.ok(faults.length === 0, `${faults.length} faults: ${faults.slice(0, 5).join("; ")}\n${stderr}`);
}

const samples = process.env.INKGATE_SAMPLES;
const fixtures = join(import.meta.dirname, "../../crates/graphics/interchange/tests/fixtures");
const patterns = [join(fixtures, "{css,html,mermaid}-*.svg"), ...(samples ? [join(samples, "*/*.svg")] : [])];
for (const path of globSync(patterns).sort()) {
  test(`${basename(path)} looks as it does in Chromium`, () =>
    compare(basename(path), readFileSync(path, "utf8")));
}

// Documented examples are named for their kind, and numbered. The longest have the most in them.
const kinds = Map.groupBy(examples(), ({ name }) => name.replace(/-.*/, ""));
const longest = [...kinds.values()].flatMap((kind) =>
  kind.sort((one, other) => other.source.length - one.source.length).slice(0, PER_KIND),
);
for (const [peer, draw] of Object.entries(EXPORTERS)) {
  for (const { name, source } of longest) {
    test(`the export of ${name} by ${peer} looks as it does in Chromium`, async (context) => {
      await page.setViewport({ width: 1200, height: 800 });
      const svg = await draw(source).catch((error) =>
        context.skip(`It is refused: ${error.message.slice(0, 60)}`),
      );
      if (svg) await compare(`${peer}-${name}`, svg);
    });
  }
}

test("the comparison notices a shape, a word and a colour that differ", async () => {
  const file = readFileSync(join(fixtures, "mermaid-export.svg"), "utf8");
  const changed = file.replace("#1e293b", "none").replace("delivers", "").replace("#fff", "red");
  const [original, other] = [await view(page, file, {}), await view(page, changed, {})];
  assert.ok(differingShare(original, other) > MAX_DIFFERING);
  assert.match(wrongWords(original, other).join("\n"), /"delivers".*lost\n"Market".*rgb\(255,0,0\)/);
});
