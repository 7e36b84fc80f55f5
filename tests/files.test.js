// Opening, inserting, saving and exporting files, and the reference image.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  PageAgent,
  Pixels,
  STRICT_HEADERS,
  check,
  click,
  createRect,
  downloaded,
  drop,
  find,
  findText,
  inBrowsers,
  pick,
  until,
} from "./support/index.js";

// Kana, since a browser may give ideographs their Chinese forms where the binary gives Japanese ones.
const SVG = `<svg xmlns="http://www.w3.org/2000/svg" width="200" height="100">
  <rect width="200" height="100" fill="gold"/><text x="20" y="50">サービス service</text></svg>`;
const SCENE = JSON.stringify({
  type: "excalidraw",
  elements: [
    { id: "a", type: "rectangle", x: 5000, y: 5000, width: 200, height: 80, roughness: 1 },
    { type: "text", containerId: "a", text: "From a sketch" },
  ],
});
const READ = ["Read the whole canvas"];

const isRed = ([red, green]) => red - green > 100;
const wordsOf = ({ objects }) => objects.map(({ geometry }) => geometry.text).filter(Boolean);

async function choose(board, item) {
  await click(board, "button", "Menu");
  await click(board, "menuitem", item);
}

/** A red picture of 80 by 40 pixels, made by the browser. */
async function picture(page, type) {
  const url = await page.evaluate((type) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 80, height: 40 });
    Object.assign(canvas.getContext("2d"), { fillStyle: "red" }).fillRect(0, 0, 80, 40);
    return canvas.toDataURL(type);
  }, type);
  return Buffer.from(url.split(",")[1], "base64");
}

async function press(page, modifier, key) {
  await page.keyboard.down(modifier);
  await page.keyboard.press(key);
  await page.keyboard.up(modifier);
}

inBrowsers.long(
  (session) => {
    async function start(boxes, options) {
      const page = await session.open(undefined, options);
      const board = await session.drawOn(page);
      await session.grant(board, boxes);
      const agent = await PageAgent.of(page);
      const holds = (count) =>
        until(async () => [await agent.call("getState")].find((state) => state.objects?.length === count));
      return { page, board, agent, holds };
    }

    test("a saved file opens as the same drawing, on a strict page, and opening ends the grant", async () => {
      const { board, agent } = await start(["Create objects"], { headers: STRICT_HEADERS });
      await agent.apply([createRect("kept", { style: { fill: "gold" } })]);
      const { objects } = await agent.call("getState");
      await choose(board, "Save to a file");
      const { content } = await downloaded(session, ".inkgate");

      await choose(board, "Open…");
      await pick(session, board, "again.inkgate", content);
      await until(async () => (await agent.call("getState")).error?.code === "access_not_granted");
      await session.grant(board, READ);
      assert.deepEqual((await agent.call("getState")).objects, objects);
    });

    test("a damaged or newer file is refused by name, and the project and its grant stay", async () => {
      const { board, agent } = await start(["Create objects"]);
      await agent.apply([createRect("kept")]);
      const before = await agent.call("getState");
      for (const [name, content, cause] of [
        ["<b>cut.inkgate", '{"formatVersion": 1, "na', "it is damaged"],
        ["new.inkgate", '{"formatVersion": 99}', "it has format 99"],
      ]) {
        await choose(board, "Open…");
        await pick(session, board, name, content);
        await findText(board, `${name} could not be opened: ${cause}`);
      }
      assert.deepEqual(await agent.call("getState"), before);
    });

    test("a dropped SVG lands under the pointer with its words, as one undo step", async () => {
      const { board, holds } = await start(READ);
      await drop(board, "logo.svg", SVG, { x: 500, y: 400 });
      const state = await holds(2);
      assert.deepEqual(wordsOf(state), ["サービス service"]);
      assert.deepEqual([state.objects[0].geometry.x, state.objects[0].geometry.y], [400, 350]);
      await click(board, "button", "Undo");
      await holds(0);
    });

    test("a slow file shows progress, lets Stop through, and can be cancelled", async () => {
      const { board, agent } = await start(["Create objects"]);
      // The worker never hears of its file, and so takes for ever.
      await board.evaluate(() => {
        const { terminate } = Worker.prototype;
        Worker.prototype.postMessage = () => {};
        Worker.prototype.terminate = function () {
          window.isEnded = true;
          terminate.call(this);
        };
      });
      await drop(board, "slow.svg", SVG);
      await findText(board, "Opening slow.svg…");
      await click(board, "button", "Stop");
      await until(async () => (await agent.call("getState")).error?.code === "access_not_granted");
      await click(board, "button", "Cancel");
      await until(() => board.evaluate(() => window.isEnded && !document.querySelector(".task")));
    });

    test("an Excalidraw file opens as a project, and what was not kept is named", async () => {
      const board = await session.openBoard();
      await choose(board, "Open…");
      await pick(session, board, "Sketch.excalidraw", SCENE);
      await findText(board, "Sketchy outlines became clean ones (1).");
      const hasInk = () => {
        const canvas = document.querySelector("canvas");
        return canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
      };
      await until(() => board.evaluate(hasInk), "the drawing in view");
      await choose(board, "Export…");
      await click(board, "button", "SVG");
      const { name, content } = await downloaded(session, ".svg");
      assert.deepEqual([name, content.includes(">From a sketch<")], ["Sketch.svg", true]);
    });

    test("the image tool takes PNG, JPEG and WebP, and the screen shows them", async () => {
      const { page, board, holds } = await start(READ);
      for (const format of ["png", "jpeg", "webp"]) {
        await click(board, "button", "Insert an image or a file");
        await pick(session, board, `red.${format}`, await picture(page, `image/${format}`));
        const { x, y, width, height } = (await holds(1)).objects[0].geometry;
        assert.deepEqual([width, height], [80, 40]);
        await until(
          async () => isRed((await Pixels.onScreen(page, { x, y, width, height })).at(30, 20)),
          format,
        );
        await click(board, "button", "Undo");
        await holds(0);
      }
    });

    test("SVG source and a copied picture can be pasted, and the picture can become the reference", async () => {
      const { page, board, agent, holds } = await start([...READ, "Read the reference image"]);
      await click(board, "button", "Select");
      await page.mouse.click(640, 400);
      await board.evaluate((text) => navigator.clipboard.writeText(text), SVG.replace("gold", "red"));
      await press(page, "Control", "v");
      assert.deepEqual(wordsOf(await holds(2)), ["サービス service"]);

      await choose(board, "Export…");
      await click(board, "button", "Copy PNG");
      await findText(board, "The picture is on the clipboard.");
      // Without a window, Firefox pastes nothing of a copied picture.
      if (session.name === "firefox") return;
      await press(page, "Control", "v");
      assert.equal((await holds(3)).objects[2].type, "image");

      await choose(board, "Reference image…");
      await find(board, "button", "Done");
      await press(page, "Control", "v");
      await find(board, "slider", "Opacity");
      assert.equal((await agent.call("getState")).objects.length, 3);
    });

    test("terminal output becomes cells, and leaves as text or with its colours", async () => {
      const { board, agent } = await start(READ);
      await drop(board, "build.log", "\ufeff[main] \x1b[38;2;1;2;3mok\x1b[0m 認証\r\n");
      await until(async () => (await agent.call("getState")).revision > 0);
      await choose(board, "Export…");
      await click(board, "button", "Text");
      assert.equal(String((await downloaded(session, ".txt")).content), "[main] ok 認証\n");
      await choose(board, "Export…");
      await click(board, "button", "ANSI");
      assert.ok((await downloaded(session, ".ansi")).content.includes("38;2;1;2;3mok"));
    });

    test("a draw.io file is dropped on the page, and leaves for each editor", async () => {
      const { board, holds } = await start(READ);
      const sheet = (name) =>
        `<diagram><mxGraphModel><root><mxCell value="${name}" vertex="1"><mxGeometry width="120" height="60"/></mxCell></root></mxGraphModel></diagram>`;
      await drop(board, "farm.drawio", `<mxfile>${sheet("Orchard")}${sheet("Market")}</mxfile>`);
      await holds(1);
      await findText(board, "Only the first of its 2 pages was added");
      for (const [format, extension] of [
        ["draw.io", ".drawio"],
        ["Excalidraw", ".excalidraw"],
        ["Mermaid", ".mmd"],
      ]) {
        await choose(board, "Export…");
        await click(board, "button", format);
        assert.ok((await downloaded(session, extension)).content.includes("Orchard"), format);
      }
    });

    test("the reference image is on screen and under its own permission, and leaves only by choice", async () => {
      const { page, board, agent } = await start(["Create objects", ...READ]);
      await agent.apply([createRect("shown"), createRect("secret", { visible: false })]);
      await choose(board, "Reference image…");
      await click(board, "button", "Choose a file…");
      await pick(session, board, "photo.png", await picture(page, "image/png"));
      await (await find(board, "slider", "Opacity")).press("End");
      await findText(board, "100%");
      await click(board, "button", "Done");
      const middle = async () =>
        (await Pixels.onScreen(page, { x: 640, y: 400, width: 4, height: 4 })).at(0, 0);
      await until(async () => String(await middle()) === "255,0,0", "the picture on screen");

      const { dataUrl } = await agent.call("getPreview", { view: "canvas" });
      assert.equal((await Pixels.of(page, dataUrl)).where(isRed).length, 0);
      assert.equal((await agent.call("getPreview", { view: "canvas", includeReference: true })).ok, false);
      await choose(board, "Export…");
      await click(board, "button", "PNG");
      assert.equal(
        (await Pixels.of(page, (await downloaded(session, ".png")).content)).where(isRed).length,
        0,
      );

      for (const include of [true, false]) {
        await choose(board, "Save to a file");
        await findText(board, "This project has hidden objects and a reference image.");
        await check(board, "Include hidden objects", include);
        await check(board, "Include the reference image", include);
        await click(board, "button", "Save");
        const { content } = await downloaded(session, ".inkgate");
        assert.deepEqual(
          ["shown", "secret", "image/png"].map((it) => content.includes(it)),
          [true, include, include],
        );
      }

      await choose(board, "Reference image…");
      await click(board, "button", "Remove");
      await click(board, "button", "Done");
      await until(async () => !isRed(await middle()), "the picture gone");
    });

    test("inkgate convert makes the picture that the board does, with the system's fonts", async () => {
      const { page, board, holds } = await start(READ);
      await drop(board, "logo.svg", SVG);
      await holds(2);
      await choose(board, "Export…");
      await click(board, "button", "PNG");
      const fromBoard = await Pixels.of(page, (await downloaded(session, ".png")).content);

      const convert = async (svg) => {
        writeFileSync(join(session.home.path, "logo.svg"), svg);
        const outcome = await session.home.inkgate("convert", "logo.svg", "-o", "logo.png");
        assert.deepEqual(outcome, { ok: true, stdout: "", stderr: "" });
        return Pixels.of(page, readFileSync(join(session.home.path, "logo.png")));
      };
      const differences = (await convert(SVG)).differencesFrom(fromBoard);
      assert.ok(differences < 40, `${differences} pixels differ`);
      assert.ok((await convert(SVG.replace("service", "🍎"))).where(isRed).length > 200, "the apple is red");
    });
  },
  { host: false },
);
