// Five whole jobs, each as a person and an MCP client do it from start to end.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { CellHands, DIAGRAM, clipboard } from "./support/cells.js";
import { areApart, holds, measureSvg, shrunk } from "./support/geometry.js";
import {
  Hands,
  Pixels,
  batch,
  click,
  clickThrough,
  downloaded,
  find,
  findText,
  inBrowsers,
  query,
  until,
} from "./support/index.js";
import { boxOf, findColors, noteIsOpen, placeMarker } from "./support/marks.js";
import { app } from "./support/orders-app.js";
import { callTool, shareSite, toolPage } from "./support/page-tools.js";

const SHOP = readFileSync(
  new URL("../crates/graphics/diagram/tests/fixtures/shop.mmd", import.meta.url),
  "utf8",
);
const MARKER = [224, 49, 49];

/** Pixels that may differ between two pictures of the diagram. Smoothing alone makes about 10. */
const TOLERANCE = 40;

const AS_COMMENT = `\
// +--------------+       +--------+
// | 認証サービス +------>| 🚀 API |
// +------+-------+       +--------+
//        |
//        v
`;

const CONTROLS = ["Range", "Refresh", "Export", "Alerts", "Share"];
const DASHBOARD = toolPage(
  `var clicked = []; onclick = ({ target }) => clicked.push(target.id);
  tool("total", ({ days }) => ({ days, orders: 7 * days }), reads);`,
  CONTROLS.map((name) => `<p style="margin: 150px 200px 700px"><button id=${name}>${name}</button>`).join(""),
);

const markersOf = async (client) => (await client.call("draw_get_state")).markers;

/** Waits until a marker lies at the top right corner of the element, as its client reads both. */
async function markerIsOn(client, page, number, selector) {
  await until(async () => {
    const marker = (await markersOf(client)).find((it) => it.number === number);
    const box = await boxOf(page, selector);
    const [x, y] = await page.evaluate(() => [scrollX, scrollY]);
    const isThere = Math.hypot(marker.x - x - box.right - 12, marker.y - y - box.top + 12) < 2;
    return !marker.lost && isThere && page.$eval(marker.selector, (it, other) => it.matches(other), selector);
  }, `marker ${number} on ${selector}`);
}

/** A number in a disc on an outlined element's corner, and a callout that points at it. */
function explain({ selector, text, box: { x, y } }, number, color) {
  const create = (id, type, geometry, style) => ({
    op: "create",
    object: { id: id + number, type, geometry, style, anchor: { selector } },
  });
  return [
    create(
      "number",
      "ellipse",
      { x: x - 14, y: y - 14, width: 28, height: 28, text: `${number}`, fontSize: 14 },
      { fill: `rgb(${color})`, stroke: "none", textColor: "white" },
    ),
    create(
      "callout",
      "rect",
      { x: x + 160, y: y - 90, width: 200, height: 50, text: `What ${text} does` },
      { fill: "ivory" },
    ),
    create("pointer", "connector", { from: { id: `callout${number}` }, to: { id: `number${number}` } }),
  ];
}

inBrowsers.long((session) => {
  test("an architecture comes out clean from one call, follows a drag, and exports as it shows", async () => {
    const page = await session.open();
    await page.setViewport({ width: 1280, height: 1450 });
    const [board, client] = [await session.drawOn(page), await session.mcp()];
    await session.request(client, { permissions: ["create"] });
    await page.bringToFront();
    const drawn = await client.call("draw_diagram", { id: "shop", mermaid: SHOP });
    assert.deepEqual([drawn.created.length, drawn.warnings], [15 + 3 + 22, []]);
    const read = async (node) =>
      (await client.call("draw_get_state", { ids: [drawn.nodes[node]] })).objects[0].geometry;

    const before = await read("db");
    await click(board, "button", "Select");
    await new Hands(page).drag([before.x + 30, before.y + 35], [before.x - 270, before.y + 175]);
    await until(async () => (await read("db")).y > before.y + 100, "the drag");
    await page.keyboard.press("Escape");

    const exported = async (format) => {
      await click(board, "button", "Menu");
      await click(board, "menuitem", "Export…");
      await board.select("dialog select", "1");
      await click(board, "button", format);
      return (await downloaded(session, `.${format.toLowerCase()}`)).content;
    };
    const [png, svg] = [await exported("PNG"), await exported("SVG")];

    const db = await read("db");
    const { origin, lines, texts } = await (
      await session.open()
    ).evaluate(measureSvg, String(svg), await read("orders"));
    const { objects } = await client.call("draw_get_state");
    const shapes = objects.map(({ geometry }) => geometry).filter(({ width }) => width);
    const [zones, services] = [true, false].map((isZone) =>
      shapes.filter(({ verticalAlign }) => (verticalAlign === "top") === isZone),
    );
    assert.deepEqual([zones.length, services.length, lines.length], [3, 15, 22]);
    for (const service of services) {
      const inside = texts.filter((text) => holds(service, text)).map(({ words }) => words);
      assert.equal(inside.join(" "), service.text);
      assert.ok(
        !lines.flat().some((point) => holds(shrunk(service, 8), point)),
        `a line crosses ${service.text}`,
      );
    }
    const labels = texts.filter((text) => !services.some((service) => holds(service, text)));
    assert.ok(areApart([...services, ...labels]) && areApart(zones));
    const endingAt = (box) =>
      lines.filter((line) => [line[0], line.at(-1)].some((end) => holds(shrunk(box, -9), end)));
    assert.deepEqual([endingAt(db).length, endingAt(before).length], [4, 0]);

    await page.bringToFront();
    await board.addStyleTag({ content: ".controls { opacity: 0 }" });
    const files = [await Pixels.of(page, png), await Pixels.of(page, svg, "image/svg+xml")];
    const screen = await Pixels.onScreen(page, { ...origin, width: files[0].width, height: files[0].height });
    const differences = files.map((file) => file.differencesFrom(screen));
    assert.ok(Math.max(...differences) < TOLERANCE, `PNG and SVG differ in ${differences} pixels`);

    const updated = await client.call("draw_diagram", { id: "shop", mermaid: `${SHOP}gateway --> reviews` });
    const kept = await read("db");
    assert.deepEqual([updated.created.length, updated.deleted, kept.x, kept.y], [2, [], db.x, db.y]);
  });

  test("an AI edits three granted boxes while the person works on, is undone alone, and is stopped", async () => {
    const [client, page] = [await session.mcp(), await session.open()];
    const [board, hands] = [await session.drawOn(page), new Hands(page)];
    const draw = async (key, [x, y]) => {
      await (await find(board, "application", "Drawing area")).focus();
      await hands.press(key);
      await hands.drag([x, y], [x + 100, y + 80]);
    };
    const drawing = async () => {
      const { objects } = await client.call("draw_get_state");
      return objects.map(({ geometry: { x, y }, style }) => `${x} ${y} ${style.fill}`);
    };
    for (const x of [300, 450, 600, 750]) await draw("r", [x, 400]);
    await hands.drag([270, 360], [720, 520]);
    await session.request(client, { permissions: ["editSelected"] });
    await page.bringToFront();
    const granted = await client.call("draw_get_state");
    assert.deepEqual(await drawing(), ["300 400 none", "450 400 none", "600 400 none"]);
    assert.equal((await client.call("draw_get_preview", { view: "canvas" })).error.code, "permission_denied");
    const paint = granted.editableIds.map((id) => ({
      op: "update",
      id,
      changes: { style: { fill: "gold" } },
    }));

    // The person moves a granted box, so what the AI read is out of date. The refusal has all that a retry needs.
    await hands.click([700, 650]);
    await hands.drag([325, 400], [325, 500]);
    await until(async () => (await drawing())[0] === "300 500 none", "the move");
    const { error } = await client.call("draw_apply_batch", batch(granted, paint));
    assert.deepEqual([error.code, error.changedIds], ["revision_conflict", [granted.editableIds[0]]]);
    const painted = await client.call("draw_apply_batch", batch({ ...granted, ...error }, paint));

    await draw("o", [300, 620]);
    assert.deepEqual(await drawing(), ["300 500 gold", "450 400 gold", "600 400 gold"]);
    assert.equal((await client.call("draw_get_state")).revision, painted.revision);

    await click(board, "button", "AI and automation");
    await click(board, "button", "Activity");
    await findText(board, "Refused: the board had changed");
    await click(board, "button", "Undo this edit");
    await findText(board, "Undone.");

    const ready = batch(await client.call("draw_get_state"), paint);
    await click(board, "button", "Stop");
    await until(async () => !(await query(board, "button", "Stop")), "the mark to go");
    assert.equal((await client.call("draw_apply_batch", ready)).error.code, "access_not_granted");

    await click(board, "button", "AI and automation");
    await session.request(client, { permissions: ["canvasRead"] });
    assert.deepEqual(await drawing(), [
      "300 500 none",
      "450 400 none",
      "600 400 none",
      "750 400 none",
      "300 620 none",
    ]);
  });

  test("a person marks up an app, and a coding agent learns which elements are meant", async () => {
    const url = session.site.serve(app(), { path: "/orders" });
    const page = await session.open(url);
    const hands = new Hands(page);
    await page.click("#more");
    await session.driver.pressShortcut(page);
    const board = await session.boardOf(page);
    await until(
      () => board.evaluate(() => document.querySelector("[data-following]") !== null),
      "the board's link",
    );
    await page.keyboard.press("m");
    const item = await boxOf(page, "[role=menuitem]");
    await page.mouse.move(item.x + item.width / 2, item.y + item.height / 2);
    await findText(board, "menuitem Archive");
    assert.deepEqual(await page.evaluate("[menu.hidden, document.activeElement.id]"), [false, "more"]);

    await page.mouse.down();
    await page.mouse.up();
    await noteIsOpen(board);
    await hands.type("Rename to ");
    await hands.compose(board, "ほかん", "保管");
    await hands.type(" here\n");
    await placeMarker(board, "#save");
    await hands.compose(board, "ちいさい", "小さい");
    await hands.type("!\n");
    await placeMarker(board, "li:nth-child(3) button");
    await hands.compose(board, "かくにん", "確認");
    await hands.type(" first\n");
    assert.deepEqual(await page.evaluate("keys"), []);

    const client = await session.mcp();
    await session.request(client, { permissions: ["canvasRead", "pageRead"] });
    await page.bringToFront();
    assert.deepEqual(
      (await markersOf(client)).map(({ note, role, text }) => [note, role, text]),
      [
        ["Rename to 保管 here", "menuitem", "Archive"],
        ["小さい!", "button", "Save"],
        ["確認 first", "button", "Delete"],
      ],
    );

    const { revision, contextRevision } = await client.call("draw_get_state");
    const panel = await boxOf(page, "ul");
    await page.mouse.move(panel.right - 60, panel.y + 80);
    await page.mouse.wheel({ deltaY: 50 });
    await until(() => page.evaluate("document.querySelector('ul').scrollTop > 0"), "the panel to scroll");
    await page.mouse.move(60, 400);
    await page.mouse.wheel({ deltaY: 50 });
    await until(() => page.evaluate("scrollY > 0"), "the page to scroll");
    await page.setViewport({ width: 1100, height: 700 });
    await markerIsOn(client, page, 2, "#save");
    await markerIsOn(client, page, 3, "li:nth-child(3) button");
    const state = await client.call("draw_get_state");
    assert.deepEqual([state.revision, state.contextRevision], [revision, contextRevision]);

    // The toolbar button is what lets the browser take a picture of the tab.
    await session.inPopup(page, (popup) => find(popup, "button", "Open a board"));
    await page.bringToFront();
    const { image, bounds } = await until(async () => {
      const preview = await client.call("draw_get_preview", { view: "page", maxSize: 1100 });
      return preview.ok && preview;
    }, "a picture");
    const picture = await Pixels.of(page, image);
    const scale = picture.width / bounds.width;
    for (const { x, y } of state.markers.slice(1)) {
      const [column, row] = [x - 8 - bounds.x, y - bounds.y].map((length) => Math.round(length * scale));
      assert.deepEqual(picture.at(column, row), MARKER);
    }

    session.site.serve(app("Keep", [0, 1, 2, 3, 4]), { path: "/orders" });
    await page.reload();
    const reloaded = await session.boardOf(page);
    await click(reloaded, "button", "Notes");
    await findText(reloaded, "Waiting for its element");
    await markerIsOn(client, page, 2, "#save");
    await markerIsOn(client, page, 3, "li:nth-child(4) button");
    await page.evaluate("document.querySelector('li:nth-child(4)').remove(); menu.hidden = false");
    await until(async () => {
      const lost = (await markersOf(client)).map((marker) => marker.lost ?? false);
      return String(lost) === "false,false,true";
    }, "the menu's marker to return, and the deleted row's to say that it is lost");
  });

  test("a text diagram lines up around wide characters, joins, and copies as Unicode and as a comment", async () => {
    const page = await session.open();
    const board = await session.drawOn(page);
    const hands = await CellHands.on(page, board);
    await click(board, "button", "Draw boxes");
    await hands.drag([0, 0], [15, 2]);
    await hands.compose(board, "にんしょうさーびす", "認証サービス");
    await hands.drag([23, 0], [32, 2]);
    await hands.compose(board, "ろけっと", "🚀");
    await page.keyboard.type(" API");
    await click(board, "button", "Draw arrows");
    await hands.drag([15, 1], [23, 1]);
    await hands.drag([7, 2], [7, 4]);

    await hands.press("Control+a");
    await hands.press("Control+c");
    assert.equal(await clipboard(session, page), DIAGRAM);
    await (await find(board, "textbox", "Prefix")).type("//");
    await click(board, "button", "Copy as ASCII");
    await findText(board, "Copied 5 lines");
    assert.equal(await clipboard(session, page), AS_COMMENT);
  });

  // Last, because the site stays shared.
  test("an AI explains a long page that stays clickable, and a second tab and a reload lose nothing", async () => {
    await shareSite(session);
    const [client, page] = [await session.mcp(), await session.open(DASHBOARD)];
    const permissions = ["create", "pageRead", "pageTools"];
    await session.request(client, { permissions }, (prompt) => find(prompt, "checkbox", "total"));
    await page.bringToFront();
    const controls = (await client.call("page_outline")).elements.filter(({ role }) => role === "button");
    assert.deepEqual(
      controls.map(({ text }) => text),
      CONTROLS,
    );
    const colorOf = (index) => [200, 20 * index, 7];
    const drawn = await client.apply(
      controls.flatMap((control, index) => explain(control, index + 1, colorOf(index))),
    );
    assert.deepEqual([drawn.created.length, drawn.warnings], [15, []]);
    assert.deepEqual((await callTool(client, "total", { days: 30 })).result, { days: 30, orders: 210 });

    /** Scrolls to a control, waits until the top of its disc shows, and returns its box. */
    const numberIsOn = async (tab, index) => {
      await tab.$eval(`#${CONTROLS[index]}`, (control) => control.scrollIntoView({ block: "center" }));
      const box = await boxOf(tab, `#${CONTROLS[index]}`);
      await until(async () => {
        const [top] = await findColors(tab, await tab.screenshot(), [colorOf(index)]);
        return Math.abs(top.x - box.x) < 6 && Math.abs(top.y - (box.y - 14)) < 3;
      }, `the number on ${CONTROLS[index]}`);
      return box;
    };
    const { x, y } = await numberIsOn(page, 4);
    await clickThrough(page, x + 5, y + 5);
    await until(() => page.evaluate("clicked.includes('Share')"), "a click through the number");

    const { objects } = await client.call("draw_get_state");
    assert.deepEqual([objects[0].geometry.width, objects[0].geometry.height], [28, 28]);
    const second = await session.open(page.url());
    await click(await session.drawOn(second), "button", "Edit here");
    await until(async () => !(await client.call("draw_get_state")).ok, "the first tab to give up its board");
    await page.close();
    await session.boardOf(second);
    await session.request(client, { permissions: ["editAll", "pageRead"] });
    objects[1].geometry.text = "Said again";
    assert.deepEqual((await client.apply([{ op: "replace", object: objects[1] }])).changed, ["callout1"]);

    await second.reload();
    await session.boardOf(second);
    await numberIsOn(second, 2);
    const words = (all) => all.map(({ id, geometry, anchor }) => [id, geometry.text, anchor?.selector]);
    assert.deepEqual(words((await client.call("draw_get_state")).objects), words(objects));
  });
});
