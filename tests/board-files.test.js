// Pictures that open again as boards, their fonts, and the names of boards.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { menu } from "./support/board.js";
import { ROOT, click, downloaded, find, findText, inBrowsers, pick, until } from "./support/index.js";

const SHOP = "---\ntitle: Our shop\n---\nflowchart LR\nweb[Storefront] -->|HTTPS| api[Gateway]";
// Pairs that are kerned, a pair that other fonts join, and accents with and without a letter of their own.
const LETTERS = "AVATAR To. Wa office e\u0301 x\u0301 Ωμέγα Привет";

const isTitled = (board, name) => until(async () => (await board.title()) === `${name} – Inkgate`, name);

inBrowsers.long((session) => {
  test("a board is named after its diagram, and its exported picture opens as the same objects", async () => {
    const client = await session.mcp();
    await session.request(client, { permissions: ["create"], open: "freeform" });
    const board = await session.boardTab();
    assert.ok((await client.call("draw_diagram", { id: "shop", mermaid: SHOP })).ok);
    await isTitled(board, "Our shop");
    assert.equal((await client.call("list_access")).grants[0].title, "Inkgate");
    await click(board, "button", "Board name: Our shop");
    await find(board, "textbox", "Name");
    await board.keyboard.type("Mine\n");
    await isTitled(board, "Mine");

    const saved = async () => {
      await menu(board, "Save to a file");
      return JSON.parse((await downloaded(session, ".inkgate")).content).pages;
    };
    const before = await saved();
    await menu(board, "Export…");
    await findText(board, "opens again as a board");
    await click(board, "button", "SVG");
    const { name, content } = await downloaded(session, ".svg");
    assert.deepEqual([name, content.includes("Mine")], ["Mine.svg", false]);
    await menu(board, "Open…");
    await pick(session, board, "again.svg", content.toString().replaceAll("\n", "\r\n"));
    await isTitled(board, "again");
    assert.deepEqual(await saved(), before);
  });
});

inBrowsers.long((session) => {
  test("the fonts in an SVG load, and set its letters as the whole fonts do", async () => {
    const faces = ["sans-regular", "sans-bold", "mono-regular", "mono-bold"];
    const objects = faces.map((face, row) => ({
      id: face,
      type: "text",
      geometry: { x: 0, y: 40 * row, text: LETTERS },
      style: { font: face.slice(0, 4), bold: face.endsWith("bold") },
    }));
    const pages = [{ id: "page", settings: { name: "", canvas: { width: 9, height: 9 } }, objects }];
    writeFileSync(
      join(session.home.path, "a.inkgate"),
      JSON.stringify({ formatVersion: 1, name: "", pages }),
    );
    await session.home.inkgate("convert", "a.inkgate", "-o", "a.svg");
    const cut = readFileSync(join(session.home.path, "a.svg"), "utf8");
    const files = faces.map((face) => readFileSync(join(ROOT, `assets/fonts/${face}.ttf`), "base64"));
    const whole = cut.replace(/(?<=font\/ttf;base64,)[^)]+/g, () => files.shift());

    const measure = async (svg, path) => {
      const page = await session.open(svg, { path });
      return page.evaluate(async () => {
        const loaded = await Promise.all([...document.fonts].map((face) => face.load()));
        await document.fonts.ready;
        const widths = [...document.querySelectorAll("text")].map((text) => text.getComputedTextLength());
        return { faces: loaded.length, widths };
      });
    };
    const measured = await measure(cut, "/cut.svg");
    assert.equal(measured.faces, 4);
    assert.deepEqual(measured, await measure(whole, "/whole.svg"));
  });
});
