// Exports open in Excalidraw with their bindings, and what Excalidraw exports opens as its scene.
/* global excalidraw, editor */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { build } from "esbuild";
import puppeteer from "puppeteer-core";
import { INKGATE } from "../support/home.js";
import { locate } from "../support/locate.js";

const SHOP = "flowchart LR\nweb([Größe 認証]) -->|order| api{Valid?} -.-> db[(Orders)]\napi --> log[Log]";

/** @type {import("puppeteer-core").Browser} */
let browser;
/** @type {import("puppeteer-core").Page} */
let page;

before(async () => {
  const { outputFiles } = await build({
    entryPoints: [join(import.meta.dirname, "excalidraw/editor.js")],
    bundle: true,
    conditions: ["production"],
    external: ["@excalidraw/mermaid-to-excalidraw"],
    loader: { ".woff2": "empty" },
    outdir: "unwritten",
    write: false,
  });
  const args = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  // No name resolves, so Excalidraw's requests for its fonts never leave the machine.
  args.push("--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server");
  const [executablePath, defaultViewport] = [locate("chromium"), { width: 1400, height: 900 }];
  browser = await puppeteer.launch({ executablePath, args, defaultViewport, pipe: true });
  page = await browser.newPage();
  for (const { path, text: content } of outputFiles) {
    await (path.endsWith(".css") ? page.addStyleTag({ content }) : page.addScriptTag({ content }));
  }
  await page.waitForFunction(() => window.editor && !editor.getAppState().isLoading);
});

after(() => browser?.close());

/**
 * @param {string | Uint8Array} input
 * @param {string} from
 * @param {string} to
 */
function convert(input, from, to) {
  const args = ["convert", "-", "--from", from, "--to", to, "-o", "-"];
  return execFileSync(INKGATE, args, { input, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });
}

/** @returns {any[]} The objects of the first page. */
const imported = (input, from) => JSON.parse(convert(input, from, "inkgate")).pages[0].objects;

/** @returns {string[]} The words at the two ends of each connector. */
function links(objects) {
  const words = (end) => objects.find(({ id }) => id === end.id)?.geometry.text ?? "";
  const lines = objects.filter(({ type }) => type === "connector").map(({ geometry }) => geometry);
  return lines.map(({ from, to }) => `${words(from)} > ${words(to)}`);
}

/** Opens a file as Excalidraw does, which drops broken bindings, and gives the elements. */
function open(file) {
  return page.evaluate(async (file) => {
    const { elements, files } = await excalidraw.loadFromBlob(new Blob([file]), null, null);
    editor.resetScene();
    editor.updateScene({ elements, appState: { scrollX: 300, scrollY: 300 } });
    editor.addFiles(Object.values(files));
    return elements;
  }, file);
}

/** @returns {string[]} The same for arrows. Each must be listed by the elements that it is bound to. */
function arrows(elements) {
  const words = (arrow, binding) => {
    if (!binding) return "";
    const { id, boundElements } = elements.find(({ id }) => id === binding.elementId);
    assert.ok(boundElements.some((bound) => bound.id === arrow.id));
    return elements.find(({ containerId }) => containerId === id)?.originalText ?? "";
  };
  const lines = elements.filter(({ type }) => type === "arrow");
  return lines.map((it) => `${words(it, it.startBinding)} > ${words(it, it.endBinding)}`);
}

/** @returns {[string, string, string][]} The name, the format and the text of each drawing. */
function drawings() {
  const folder = process.env.INKGATE_SAMPLES;
  const samples = (folder ? ["drawio", "excalidraw"] : []).flatMap((format) =>
    readdirSync(join(folder, format)).map((name) => [name, format, readFileSync(join(folder, format, name))]),
  );
  return [["a flowchart", "mmd", SHOP], ...samples];
}

for (const [name, format, source] of drawings()) {
  test(`the export of ${name} opens with every element and binding`, async () => {
    const file = convert(source, format, "excalidraw");
    const [written, opened] = [JSON.parse(file).elements, await open(file)];
    const bindings = (elements) =>
      elements.map((it) =>
        [it.id, it.containerId, it.startBinding?.elementId, it.endBinding?.elementId].join(),
      );
    assert.deepEqual(bindings(opened), bindings(written));
    const shown = imported(source, format).filter(({ visible }) => visible !== false);
    assert.deepEqual(arrows(opened), links(shown));
  });
}

test("an exported arrow follows a box that is dragged in Excalidraw", async () => {
  const elements = await open(convert(SHOP, "mmd", "excalidraw"));
  const label = elements.find(({ text }) => text === "Log");
  const tip = (elements) => {
    const { y, points } = elements.find(({ endBinding }) => endBinding?.elementId === label.containerId);
    return y + points.at(-1)[1];
  };
  const [x, y] = [300 + label.x + label.width / 2, 300 + label.y + label.height / 2];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x, y + 200, { steps: 5 });
  await page.mouse.up();
  const moved = tip(await page.evaluate(() => editor.getSceneElements())) - tip(elements);
  assert.ok(Math.abs(moved - 200) < 10, `the arrow's end moved by ${moved}`);
});

test("Excalidraw's SVG, PNG and library open as the scene that they hold", async () => {
  await open(convert(SHOP, "mmd", "excalidraw"));
  const files = await page.evaluate(async () => {
    const elements = editor.getSceneElements();
    const scene = { elements, appState: { exportEmbedScene: true }, files: null };
    const png = await excalidraw.exportToBlob(scene);
    return {
      svg: (await excalidraw.exportToSvg({ ...scene, skipInliningFonts: true })).outerHTML,
      png: [...new Uint8Array(await png.arrayBuffer())],
      excalidrawlib: excalidraw.serializeLibraryAsJSON([{ id: "a", status: "unpublished", elements }]),
    };
  });
  for (const [format, file] of Object.entries({ ...files, png: Uint8Array.from(files.png) })) {
    assert.deepEqual(links(imported(file, format)), links(imported(SHOP, "mmd")), format);
  }
});
