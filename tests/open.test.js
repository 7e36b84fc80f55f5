// `inkgate open`: one file between an agent with no browser and a person with one.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { BROWSERS, Hands, Home, McpClient, Pixels, Session, find, until } from "./support/index.js";
import { findColors } from "./support/marks.js";

const FILE = "docs/architecture.svg";
const FIRST = `flowchart TD
  web[Storefront] -->|HTTPS| api[Gateway]
  api --> orders[Orders] --> db[(Database)]
  api --> search[Search]
  style web fill:#ffd8a8
  style search fill:#b2f2bb`;
const SECOND = FIRST.replace("[Orders]", "[Billing]");
const FILLS = [
  [0xff, 0xd8, 0xa8],
  [0xb2, 0xf2, 0xbb],
];

/** Draws the diagram from a client process of its own, and returns what the file then holds. */
async function drawAsAgent(home, mermaid) {
  const client = await new McpClient(home, { args: ["--root", home.path] }).connect();
  try {
    const { canvasId } = await client.call("file_open", { file: FILE });
    const before = await client.call("draw_get_state", { canvasId });
    const drawn = await client.call("draw_diagram", { canvasId, id: "shop", mermaid });
    assert.ok(drawn.ok, JSON.stringify(drawn));
    return { drawn, before, after: await client.call("draw_get_state", { canvasId }) };
  } finally {
    await client.close();
  }
}

const status = (board) => board.$eval("[role=group][aria-label=File]", (it) => it.textContent);
const isSaved = (board) => until(async () => (await status(board)) === "architecture.svgSaved", "Saved");

async function open(session) {
  await until(async () => (await session.home.inkgate("open", FILE)).ok, "the native host");
  const board = await session.boardTab();
  await isSaved(board);
  return board;
}

/** Waits until the board, without its controls, looks as the browser shows the SVG. */
async function looksLike(board, svg) {
  const isInk = (color) => color.some((channel) => channel < 160);
  const corner = (pixels) => {
    const ink = pixels.where(isInk);
    const [xs, ys] = [0, 1].map((axis) => ink.map((point) => point[axis]).sort((a, b) => a - b));
    return { x: xs[0], y: ys[0], width: xs.at(-1) - xs[0], height: ys.at(-1) - ys[0] };
  };
  const part = corner(await Pixels.of(board, svg, "image/svg+xml"));
  const shown = await Pixels.of(board, svg, "image/svg+xml", part);
  await board.$eval(".controls", (controls) => (controls.hidden = true));
  let differences;
  await until(async () => {
    const screen = await board.screenshot();
    const { x, y } = corner(await Pixels.of(board, screen));
    differences = shown.differencesFrom(await Pixels.of(board, screen, "image/png", { ...part, x, y }));
    return differences < 100;
  }).catch(() => assert.fail(`${differences} pixels differ between the board and its file`));
}

for (const name of BROWSERS) {
  test(`${name}: an agent's diagram keeps the person's edits, with no browser before or after`, async (t) => {
    const home = new Home();
    const sessions = [];
    t.after(() => Promise.all(sessions.map((it) => it.close())).finally(() => home.remove()));
    const svg = () => readFileSync(join(home.path, FILE));
    const first = await drawAsAgent(home, FIRST);
    assert.match((await home.inkgate("open", FILE)).stderr, /no browser with Inkgate is running/);

    const session = await Session.launch(name, { home });
    sessions.push(session);
    const board = await open(session);
    assert.equal(await board.title(), "architecture.svg – Inkgate");
    const hands = new Hands(board);
    const [web, search] = await until(async () => {
      const corners = await findColors(board, await board.screenshot(), FILLS);
      return corners.every(Boolean) && corners;
    }, "the diagram");
    await hands.drag([web.x + 10, web.y + 10], [web.x + 190, web.y + 10]);
    await hands.drag([search.x + 10, search.y + 10], [search.x + 170, search.y + 70]);
    await hands.press("m");
    await hands.click([search.x + 300, search.y - 60]);
    await find(board, "textbox", "Note");
    await hands.type("Cache this");
    await hands.press("Enter", "Escape", "Escape");
    await until(() => svg().includes("Cache this"), "the note in the file");
    await isSaved(board);
    const edited = svg();
    await looksLike(board, edited);
    await session.kill();
    await until(async () => (await home.hosts()).length === 0, "the host to end");

    const { drawn, before, after } = await drawAsAgent(home, SECOND);
    const box = (state, node) => state.objects.find(({ id }) => id === drawn.nodes[node]);
    for (const node of ["web", "search"]) {
      assert.notDeepEqual(box(before, node), box(first.after, node));
      assert.deepEqual(box(after, node), box(before, node));
    }
    assert.deepEqual(
      after.markers.map(({ note }) => note),
      ["Cache this"],
    );
    const [old, lines] = [edited, svg()].map((bytes) => String(bytes).split("\n"));
    const changed = lines.filter((line) => !old.includes(line));
    assert.ok(changed.some((line) => line.includes("Billing")));
    // The box gets narrower, which shifts its neighbours and their arrows by a pixel or two.
    assert.ok(changed.length < lines.length / 2, `${changed.length} of ${lines.length} lines changed`);
    assert.deepEqual(
      changed.filter((line) => />(Storefront|Search|Database)<|Cache this/.test(line)),
      [],
    );

    const updated = svg();
    await session.relaunch();
    await looksLike(await open(session), updated);
    assert.deepEqual([svg(), readdirSync(join(home.path, "docs"))], [updated, ["architecture.svg"]]);
  });
}
