// Drawing by hand. Over a page the board starts at 100%, so the viewport's points are the page's.
import assert from "node:assert/strict";
import { before, beforeEach, test } from "node:test";
import {
  Hands,
  PageAgent,
  click,
  createRect,
  find,
  findText,
  inBrowsers,
  query,
  until,
} from "./support/index.js";
import { Pixels } from "./support/pixels.js";

/** A page whose one-key shortcuts write into its title. */
const JUMPY_PAGE = `<!doctype html><html lang=en style="scrollbar-width: none"><title>Calm</title>
  <body style="width: 9000px; height: 9000px">
  <script>addEventListener("keydown", (event) => (document.title += event.key), true)</script>`;

/** Whether the artwork shows anywhere in a part of the window. The page under it is blank. */
async function isInked(board, x, y, width, height) {
  const veil = await board.addStyleTag({ content: ".controls, .decorations { opacity: 0 }" });
  const { data } = await Pixels.onScreen(board.page(), { x, y, width, height });
  await veil.evaluate((style) => style.remove());
  return data.some((value) => value < 250);
}

/** Waits until there is ink at a point, or there is none. */
function inkAt(board, [x, y], wanted = true) {
  return until(async () => (await isInked(board, x, y, 1, 1)) === wanted, `ink at ${x}, ${y}: ${wanted}`);
}

const box = ({ geometry: { x, y, width, height } }) => [x, y, width, height];

inBrowsers(
  (session) => {
    let page, board, agent, hands;
    const objects = async () => (await agent.call("getState")).objects;

    before(async () => {
      page = await session.open(JUMPY_PAGE);
      board = await session.drawOn(page);
      await session.grant(board, ["Edit all objects", "Create objects"]);
      await page.bringToFront();
      agent = await PageAgent.of(page);
    });

    beforeEach(async () => {
      await board.focus(".stage");
      await new Hands(page).press("Control+a", "Delete", "p");
      hands = new Hands(page);
    });

    test("every tool draws its object, and undo and redo walk through them", async () => {
      await hands.drag([300, 600], [340, 640], [380, 600]);
      for (const [index, tool] of ["Rectangle", "Diamond", "Ellipse", "Line", "Highlighter"].entries()) {
        await click(board, "button", tool);
        await hands.drag([300 + 150 * index, 200], [400 + 150 * index, 300]);
      }
      await hands.press("t");
      await hands.click([500, 500]);
      await hands.type("Hello");
      await hands.press("Escape");
      const drawn = await objects();
      const types = drawn.map((object) => object.type);
      assert.deepEqual(types, ["path", "rect", "diamond", "ellipse", "connector", "path", "text"]);
      assert.deepEqual(box(drawn[1]), [300, 200, 100, 100]);
      await inkAt(board, [300, 250]);

      await hands.press("e");
      await hands.drag([280, 250], [320, 250]);
      await inkAt(board, [300, 250], false);
      await click(board, "button", "Undo");
      await hands.press(...drawn.map(() => "Control+z"));
      assert.deepEqual(await objects(), []);
      await hands.press(...drawn.map(() => "Control+y"));
      assert.deepEqual(await objects(), drawn);
    });

    // Excalidraw takes the same keys, and a drag where this has a click.
    test("five labelled boxes with arrows take one click and fifteen shortcuts", async () => {
      const labels = ["Browser", "Gateway", "Orders", "Queue", "Mail"];
      await hands.press("r");
      await hands.click([120, 400]);
      for (const [index, label] of labels.entries()) {
        if (index > 0) await hands.press("Control+ArrowRight");
        await hands.press("Enter");
        await hands.type(label);
        await hands.press("Escape");
      }
      assert.deepEqual([hands.gestures, hands.shortcuts], [1, 15]);
      const drawn = await objects();
      const label = (end) => drawn.find((object) => object.id === end.id).geometry.text;
      const arrows = drawn.filter((object) => object.type === "connector");
      assert.deepEqual(
        arrows.map(({ geometry }) => [label(geometry.from), label(geometry.to)]),
        labels.slice(1).map((to, index) => [labels[index], to]),
      );
    });

    test("a Japanese label stays inside its shape, and goes with it, as its arrow does", async () => {
      await hands.press("r");
      await hands.drag([300, 200], [400, 240]);
      await hands.press("Enter");
      await hands.type("認証サービスとユーザー管理データベース");
      const field = await find(board, "textbox", "Text");
      assert.ok(
        await field.evaluate((area) => area.scrollHeight <= area.clientHeight + 4),
        "the field clips",
      );
      await hands.press("Escape", "a");
      await hands.drag([900, 500], [350, 260]);
      await hands.hold([350, 220], [350, 500]);
      await hands.mouse.up();

      const [shape, arrow] = await objects();
      const [x, y, width, height] = box(shape);
      assert.deepEqual([x, y, width, arrow.geometry.to], [300, 480, 100, { id: shape.id }]);
      assert.ok(height >= 5 * 24, `a height of ${height} has no room for five lines`);
      await inkAt(board, [300, 240], false);
      const inked = (...area) => isInked(board, ...area);
      assert.ok(await inked(x + 10, y + height - 30, width - 20, 20), "the last line is missing");
      assert.ok(!(await inked(0, 0, x - 2, 800)), "the label sticks out on the left");
      assert.ok(!(await inked(0, 0, 800, y - 2)), "something stayed behind");
      assert.ok(!(await inked(0, y + height + 2, 1280, 100)), "the label sticks out below");
    });

    test("a note takes every key, and the Enter that confirms a word does not end it", async () => {
      await hands.press("m");
      await hands.click([500, 300]);
      await hands.type("re ");
      await find(board, "textbox", "Note");
      await hands.compose(board, "にほん", "日本");
      await hands.type(" ok");
      await hands.press("Enter");
      assert.equal(await query(board, "textbox", "Note"), null);
      const { markers } = await agent.call("getState");
      assert.deepEqual(
        markers.map(({ number, note }) => [number, note]),
        [[1, "re 日本 ok"]],
      );
      assert.equal(await page.title(), "Calm");
    });

    test("pasted Mermaid becomes objects, and bad Mermaid only its line and cause", async () => {
      const paste = async (text) => {
        await board.evaluate((text) => navigator.clipboard.writeText(text), text);
        await hands.press("Control+v");
      };
      await hands.press("v");
      await hands.click([400, 300]);
      await paste("graph TD\nA --> B[open");
      await findText(board, "Nothing was pasted: line 2: [open has no closing ].");
      await paste("```mermaid\r\ngraph TD\r\nA[One] --> B[Two]\r\n```");
      await until(async () => (await objects()).length > 0, "the diagram");
      const pasted = await objects();
      assert.deepEqual(
        pasted.map(({ type, geometry }) => geometry.text ?? type),
        ["One", "Two", "connector"],
      );
      assert.deepEqual(pasted[2].geometry.to, { id: pasted[1].id });

      const beside = await agent.call("drawDiagram", {
        nodes: [{ id: "a" }, { id: "b" }],
        edges: [{ from: "a", to: "b" }],
      });
      assert.deepEqual([Object.keys(beside.nodes), beside.warnings], [["a", "b"], []]);
    });

    test("an idle board asks for no frames", async () => {
      await hands.drag([300, 300], [400, 400]);
      const isQuietForTenFrames = async () => {
        const ask = window.requestAnimationFrame;
        let asked = 0;
        window.requestAnimationFrame = (paint) => (asked++, ask(paint));
        for (let frame = 0; frame < 10; frame++) await new Promise((next) => ask(next));
        window.requestAnimationFrame = ask;
        return asked === 0;
      };
      await until(() => board.evaluate(isQuietForTenFrames), "the painting to stop");
    });

    if (session.name === "chromium") {
      test("a finger draws, two fingers zoom, and a stylus presses", async () => {
        let input = await page.createCDPSession();
        const touch = (type, ...points) =>
          input.send("Input.dispatchTouchEvent", {
            type,
            touchPoints: points.map(([x, y], id) => ({ x, y, id })),
          });
        await touch("touchStart", [300, 300]);
        await touch("touchMove", [400, 350]);
        await touch("touchEnd");

        const stylus = (type, x, force) =>
          input.send("Input.dispatchMouseEvent", {
            type,
            x,
            y: 600,
            force,
            button: "left",
            buttons: 1,
            pointerType: "pen",
          });
        await stylus("mousePressed", 300, 0.25);
        for (const x of [340, 380, 420]) await stylus("mouseMoved", x, 1);
        await stylus("mouseReleased", 420, 0);
        const pressures = (await objects()).map(({ geometry }) => geometry.pressure);
        assert.deepEqual([pressures.length, pressures[0], pressures[1][0]], [2, undefined, 0.25]);
        assert.ok(pressures[1].at(-1) > 0.8);

        // Over a page, zooming is the browser's.
        const tab = await session.openBoard();
        await new Hands(tab).press("Control+0");
        input = await tab.createCDPSession();
        await touch("touchStart", [590, 400], [690, 400]);
        await touch("touchMove", [540, 400], [740, 400]);
        await touch("touchEnd");
        await find(tab, "button", "Reset zoom from 200%");
        await tab.close();
        await page.bringToFront();
      });
    }

    // These two come last, since they change the style and the view for good.
    test("objects are styled, copied, named, locked and hidden", async () => {
      await hands.press("r");
      await hands.drag([400, 200], [500, 300]);
      await click(board, "button", "Style");
      await click(board, "button", "Blue fill");
      await (await find(board, "slider", "Opacity")).focus();
      await hands.press(...Array(10).fill("ArrowLeft"), "Escape", "Control+c");
      await hands.mouse.move(700, 500);
      await hands.press("Control+v");
      await click(board, "button", "Objects");
      await hands.press("F2");
      await hands.type("Copy");
      await hands.press("Enter");
      await click(board, "button", "Lock Copy");
      const [original, copy] = await objects();
      assert.deepEqual([original.style.fill, original.opacity], ["#cce5ff", 0.5]);
      assert.deepEqual([copy.label, copy.locked, box(copy)], ["Copy", true, [650, 450, 100, 100]]);

      await hands.click([450, 250], { button: "right" });
      await click(board, "menuitem", "Hide");
      await inkAt(board, [450, 250], false);

      // What the person chose is for their own shapes.
      await agent.apply([createRect("plain")]);
      const plain = (await objects()).at(-1);
      assert.deepEqual([plain.style.fill, plain.opacity], ["none", 1]);
    });

    test("a drag outlasts a client's edit, and an edit out of view is offered", async () => {
      await agent.apply([createRect("box", { x: 300, y: 200 })]);
      await hands.press("v");
      await hands.hold([300, 240], [400, 340]);
      const meanwhile = [{ op: "update", id: "box", changes: { label: "Renamed" } }];
      assert.ok((await agent.apply(meanwhile)).ok);
      await hands.mouse.up();
      const moved = (await objects()).at(-1);
      assert.deepEqual([moved.label, box(moved)], ["Renamed", [400, 300, 120, 80]]);

      await agent.apply([createRect("far", { x: 5000, y: 5000, style: { fill: "teal" } })]);
      await findText(board, "drew out of view");
      await inkAt(board, [400, 340]);
      await click(board, "button", "Show");
      await inkAt(board, [640, 420]);
      await until(async () => !(await query(board, "button", "Show")), "the offer to go");

      // No scrolling reaches this one.
      await agent.apply([createRect("beyond", { x: -3000, y: -3000, style: { fill: "teal" } })]);
      await click(board, "button", "Menu");
      await click(board, "menuitemcheckbox", "Follow the page");
      await inkAt(board, [640, 420]);
      await click(board, "button", "Show");
      await until(async () => !(await query(board, "button", "Show")), "the offer to go");
      await inkAt(board, [640, 420]);
    });
  },
  { host: false, keepTabs: true },
);
