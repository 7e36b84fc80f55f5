// The grant is what the form said, and the person is asked once.
import assert from "node:assert/strict";
import { test } from "node:test";
import { draw, menu } from "./support/board.js";
import { Hands, check, click, find, findText, inBrowsers, query, until } from "./support/index.js";
import { callTool, shareSite, toolPage } from "./support/page-tools.js";

const ALL_TOOLS = "All of this site's tools, also new ones";
const DIAGRAM = { id: "flow", mermaid: "flowchart LR\n a --> b" };

const editable = async (client) => (await client.call("draw_get_state")).editableIds;

inBrowsers.long((session) => {
  async function restarted(client) {
    await client.close();
    return session.mcp({ name: client.name });
  }

  test("a live grant keeps its objects until the form says that it gets the new selection", async () => {
    const board = await session.openBoard();
    const [client, hands] = [await session.mcp(), new Hands(board)];
    await draw(board, "Rectangle", 400);
    await session.request(client, { permissions: ["editSelected"] });
    const first = await editable(client);
    await draw(board, "Ellipse", 550);
    await session.request(client, { permissions: ["create"] }, (prompt) =>
      findText(prompt, "the 1 object selected earlier"),
    );
    assert.deepEqual(await editable(client), first);

    await hands.drag([350, 350], [700, 500]);
    await click(board, "button", "AI and automation");
    assert.equal(await query(board, "button", "Deny"), null);
    await check(board, "Create objects", false);
    await (await find(board, "combobox", "Which objects")).select("Selected (2)");
    await findText(board, "the 2 objects selected now");
    await session.allow(board);
    assert.equal((await editable(client)).length, 2);
  });

  test("with Always allow a restarted client updates its diagram with no click, until Stop or Forget", async () => {
    let client = await session.mcp({ name: "Regular" });
    await session.open();
    const request = { permissions: ["create"] };
    const { canvasId } = await session.request(client, request, async (prompt) => {
      await findText(prompt, "Access covers all chats of this program.");
      await check(prompt, "Always allow");
    });
    const { nodes } = await client.call("draw_diagram", DIAGRAM);
    await (await session.boardTab()).close();
    client = await restarted(client);
    assert.equal((await client.call("request_access", request)).canvasId, canvasId);
    assert.deepEqual((await client.call("draw_diagram", DIAGRAM)).nodes, nodes);

    const board = await session.boardTab();
    await click(board, "button", "Stop");
    await until(async () => !(await query(board, "button", "Stop")), "Stop to be stored");
    await session.stopWorker();
    client = await restarted(client);
    assert.equal((await client.call("draw_get_state")).error.code, "access_not_granted");
    await session.request(client, request, (prompt) =>
      findText(prompt, "the 3 objects that it drew here before"),
    );
    client = await restarted(client);
    assert.equal((await editable(client)).length, 3);

    await click(board, "button", "AI and automation");
    await click(board, "button", "Forget Regular on Untitled");
    await until(async () => !(await query(board, "button", "Forget Regular on Untitled")));
    client = await restarted(client);
    assert.equal((await client.call("draw_get_state")).error.code, "access_not_granted");
  });

  test("a request with no board in front can be answered on a recent project", async () => {
    const board = await session.openBoard();
    await menu(board, "New project");
    await draw(board, "Diamond");
    const client = await session.mcp();
    const earlier = await session.request(client, { permissions: ["canvasRead"] });
    await board.close();
    await session.open();
    const answer = client.call("request_access", { permissions: ["canvasRead"] });
    const list = await find(await session.prompt(), "combobox", "Project");
    await list.select(await list.evaluate((select) => select.options[1].value));
    const tab = await session.boardTab();
    await until(() =>
      tab.$eval("[aria-label=Project]", (select) => select.selectedIndex === 1).catch(() => false),
    );
    await session.allow(tab);
    assert.equal((await answer).canvasId, earlier.canvasId);
  });

  test("a request for tools offers to share the site, and one Allow covers three pages", async () => {
    const step = (name, next) =>
      session.site.serve(
        toolPage(`tool("${name}", () => { ${next ? `location.href = "${next}";` : ""} return "${name}"; })`),
      );
    const page = await session.open(step("search", step("add", step("pay"))));
    const client = await session.mcp({ name: "Shopper" });
    await session.request(client, { permissions: ["pageTools"] }, async (prompt) => {
      assert.deepEqual(await session.extensionPages("board.html"), []);
      await check(prompt, "Share this site's tools");
      await click(prompt, "button", "Reload page");
      await find(prompt, "checkbox", "search");
      await check(prompt, ALL_TOOLS);
    });
    for (const name of ["search", "add", "pay"]) assert.equal((await callTool(client, name)).ok, true, name);
    await page.close();
  });

  test("a tool that is told not to ask again runs at once, and a double click refuses only one call", async () => {
    await shareSite(session);
    const page = await session.open(toolPage(`tool("pay", ({ n }) => n)`));
    const [board, client] = [await session.drawOn(page), await session.mcp()];
    await session.request(client, { permissions: ["pageTools"] });
    const [first, second] = [1, 2].map((n) => callTool(client, "pay", { n }));
    await client.call("list_access");
    await findText(board, `"n": 1`);
    const deny = await until(() => board.$("button[aria-disabled=false]::-p-text(Deny)"));
    await deny.click({ count: 2, delay: 100 });
    assert.equal((await first).error.code, "review_rejected");
    await findText(board, `"n": 2`);
    await session.allow(board, "Allow, and don't ask again");
    assert.equal((await second).result, 2);
    assert.equal((await callTool(client, "pay", { n: 3 })).result, 3);
  });

  test("two runs of a client, two boards and a question in another tab can be told apart", async () => {
    const [first, second] = [await session.mcp({ name: "Twin" }), await session.mcp({ name: "Twin" })];
    const board = await session.openBoard();
    await menu(board, "New project");
    await session.request(first, { permissions: ["create"] });
    const answer = second.call("request_access", { permissions: ["create"], open: "slides" });
    const prompt = await session.prompt();
    await session.inPopup(board, async (popup) => {
      await findText(popup, "Untitled (2)");
      assert.equal(await popup.evaluate(() => chrome.action.getBadgeText({})), "AI?");
      await click(popup, "button", "Show the question of Twin (2)");
    });
    await session.allow(prompt);
    assert.equal((await answer).status, "granted");
  });
});
