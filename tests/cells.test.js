// The cell canvas in real browsers: by hand, over WebMCP and over MCP.
import assert from "node:assert/strict";
import { test } from "node:test";
import { CellHands, DIAGRAM, clipboard } from "./support/cells.js";
import { click, drop, find, findText, inBrowsers, query, until } from "./support/index.js";

/** A new board of this kind, and a client that may write its cells. */
async function boardWithClient(session, open, permissions = ["cells"]) {
  const [client, earlier] = [await session.mcp(), await session.browser.pages()];
  const answer = client.call("request_access", { permissions, open, reason: "To write" });
  const board = await session.boardTab(earlier);
  await session.allow(board);
  assert.equal((await answer).status, "granted");
  await board.bringToFront();
  return { client, board };
}

/** The rows of a reading, without its rulers. */
async function rows(client, input) {
  const { content } = await client.call("canvas_read", input);
  return content
    .split("\n")
    .slice(2)
    .map((row) => `${row.slice(row.indexOf("│") + 1)}\n`)
    .join("");
}

inBrowsers.long((session) => {
  test("a diagram written by tool calls lines up, is found, and copies", async () => {
    const { client, board } = await boardWithClient(session, "freeform");
    const box = (inner) => `┌${"─".repeat(inner)}┐\n│${" ".repeat(inner)}│\n└${"─".repeat(inner)}┘`;
    const strokes = [
      [[40, 10], box(14)],
      [[63, 10], box(8)],
      [[42, 11], "認証サービス ├──────►  🚀 API"],
      [[47, 12], "┬\n│\n▼"],
    ];
    for (const [at, content] of strokes) assert.ok((await client.call("canvas_write", { at, content })).ok);
    await CellHands.on(board);
    assert.equal(await rows(client), DIAGRAM);
    assert.deepEqual((await client.call("canvas_search", { query: "API" })).matches[0].origin, [68, 11]);
    const { image } = await client.call("canvas_read", { representation: "image" });
    assert.equal(image.toString("latin1", 1, 4), "PNG");
    await click(board, "button", "Copy as Unicode");
    await findText(board, "Copied 5 lines");
    assert.equal(await clipboard(session, board), DIAGRAM);
  });

  test("the person works on through a client's write, then styles, moves and opens a link", async () => {
    const { client, board } = await boardWithClient(session, "freeform");
    const hands = await CellHands.on(board);
    await board.keyboard.type("mine");
    await hands.drag([0, 0], [3, 1]);
    await findText(board, "4 by 2 selected");
    const decorations = () => board.$eval(".decorations", (element) => element.innerHTML);
    const before = await decorations();
    await client.call("canvas_render", { at: [900, 900], format: "markdown", source: "# Far\n\n- away" });
    await findText(board, client.name);
    assert.equal(await decorations(), before);
    await hands.press("Control+z");
    await until(async () => (await rows(client)) === "mine\n", "the write to be undone");

    // WebDriver does not list a tab that Firefox opens from an extension's page, so the tab says so itself.
    const href = session.site.serve("<script>localStorage.opened = true; close()</script>");
    await hands.press("Escape");
    await hands.drag([0, 0], [3, 0]);
    await click(board, "button", "Bold");
    await (await find(board, "textbox", "Link")).type(`${href}\n`);
    await hands.press("Control+x");
    await hands.click([10, 3]);
    await hands.press("Control+v");
    const { styles, viewport } = await client.call("canvas_read", { style: "appearance" });
    assert.deepEqual(styles, [{ href, attrs: { bold: true }, bounds: [viewport] }]);
    await board.keyboard.down("Control");
    await hands.click([11, 3]);
    await board.keyboard.up("Control");
    const witness = await session.open();
    await until(() => witness.evaluate(() => localStorage.opened), "the link to open");
  });

  test("a page's agent gets the selected rectangle, and no other cell", async () => {
    const page = await session.open();
    const board = await session.drawOn(page);
    const hands = await CellHands.on(page, board);
    await page.keyboard.type("open secret");
    await hands.drag([0, 0], [3, 0]);
    await session.grant(board, ["Read and write cells"]);
    const call = (name, input) =>
      page.evaluate(
        async (name, input) => {
          const tool = (await document.modelContext.getTools()).find((tool) => tool.name === name);
          return JSON.parse(await document.modelContext.executeTool(tool, input));
        },
        name,
        input,
      );
    const { content, viewport } = await call("canvas_read", {});
    assert.match(content, /│open$/);
    const at = viewport.slice(0, 2);
    assert.equal((await call("canvas_write", { at, content: "longer" })).error.code, "permission_denied");
    assert.equal((await call("canvas_write", { at, sourceRef: "a.txt" })).error.code, "invalid_input");
    assert.equal((await call("canvas_write", { at, content: "shut" })).writtenCells, 4);
  });

  test("slides are added, copied, renamed, moved, deleted and presented", async () => {
    const { client, board } = await boardWithClient(session, "slides");
    await client.call("canvas_write", { at: [2, 1], content: "Opening" });
    const act = async (name) => {
      await click(board, "button", "Slide actions");
      await click(board, "menuitem", name);
    };
    await act("Duplicate");
    await find(board, "button", "2 Slide 1 copy");
    await act("Rename");
    await find(board, "textbox", "Name");
    await board.keyboard.type("Agenda\n");
    await find(board, "button", "2 Agenda");
    await act("Move earlier");
    await click(board, "button", "Add a slide");
    await click(board, "button", "3 Slide 1");
    await act("Delete");
    const { pages } = await client.call("canvas_manage", { action: "list_pages" });
    assert.deepEqual(
      pages.map(({ name, active }) => [name, active]),
      [
        ["Agenda", false],
        ["Slide 3", true],
      ],
    );

    await click(board, "button", "Present");
    await findText(board, "2 / 2");
    assert.equal(await query(board, "button", "Add a slide"), null);
    await board.keyboard.press("ArrowLeft");
    await findText(board, "1 / 2");
    assert.equal(await rows(client), "Opening\n");
    await click(board, "button", "Stop presenting");
    await find(board, "button", "Add a slide");
  });

  test("a deck is drawn in one call or dropped as a file, and the export dialog warns of what leaves a slide", async () => {
    const { client, board } = await boardWithClient(session, "slides", ["cells", "create"]);
    const { slides } = await client.call("draw_slides", {
      markdown: "# Harvest\n***\n## Beans\n- **Early**",
    });
    await click(board, "button", "2 Beans");
    const object = { id: "wide", type: "rect", geometry: { x: 800, y: 200, width: 300, height: 50 } };
    await client.call("draw_apply_batch", {
      pageId: slides[1].pageId,
      operations: [{ op: "create", object }],
    });
    await click(board, "button", "Menu");
    await click(board, "menuitem", "Export…");
    await findText(board, "Something reaches past the edge of the slide");
    await board.keyboard.press("Escape");
    await drop(board, "talk.md", "---\nmarp: true\n---\n# Tools\n***\n## Spades");
    await find(board, "button", "2 Spades");
  });
});
