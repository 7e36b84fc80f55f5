// What a board adds to a web page: its frame, the global and the WebMCP tools.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  Pixels,
  ROOT,
  STRICT_HEADERS,
  click,
  clickThrough,
  find,
  inBrowsers,
  until,
} from "./support/index.js";
import { shareSite } from "./support/page-tools.js";

const stateOf = (page) => page.evaluate(() => window.calcbeDrawAgent.getState({}));
const hasAgent = (page) => until(() => page.evaluate(() => "calcbeDrawAgent" in window), "the global");
const toolNames = (page) =>
  page.evaluate(async () => (await document.modelContext.getTools()).map((tool) => tool.name));

inBrowsers(
  (session) => {
    async function withBoard(html, options) {
      const page = await session.open(html, options);
      const board = await session.drawOn(page);
      await hasAgent(page);
      return { page, board };
    }

    test("the global and the WebMCP tools work under a strict policy, and closing leaves nothing", async () => {
      const page = await session.open(undefined, { headers: STRICT_HEADERS });
      const traces = () =>
        page.evaluate(() =>
          [
            document.documentElement.outerHTML,
            "calcbeDrawAgent" in window,
            "modelContext" in document,
          ].join(),
        );
      const before = await traces();
      const board = await session.drawOn(page);
      await until(async () => (await toolNames(page)).includes("draw_describe"));
      const answers = await page.evaluate(async () => {
        const tool = (await document.modelContext.getTools()).find(({ name }) => name === "draw_describe");
        return [
          JSON.parse(await document.modelContext.executeTool(tool)),
          await window.calcbeDrawAgent.describe(),
        ];
      });
      assert.deepEqual(
        answers.map(({ protocolVersion }) => protocolVersion),
        [1, 1],
      );
      // The two sheets, and not the board.
      assert.equal(await page.evaluate(() => window.length), 2);
      await click(board, "button", "Close the board");
      await until(async () => (await traces()) === before, "the page to be as it was");
    });

    test("a board in a tab of its own has them too", async () => {
      const board = await session.openBoard();
      await hasAgent(board);
      assert.equal((await stateOf(board)).error.code, "access_not_granted");
      await session.grant(board, ["Create objects"]);
      await until(async () => (await stateOf(board)).ok);
      assert.ok((await toolNames(board)).includes("draw_apply_batch"));
    });

    test("every call resolves to an envelope, whatever its argument", async () => {
      const { page, board } = await withBoard();
      await session.grant(board, ["Create objects"]);
      const codes = await page.evaluate(async () => {
        const circle = {};
        circle.self = circle;
        const trap = { get ids() { throw null; } }; // prettier-ignore
        const inputs = [
          circle,
          trap,
          { limit: 1n },
          () => {},
          "text",
          { limit: NaN },
          { ids: ["x".repeat(17 << 20)] },
        ];
        const answers = await Promise.all(inputs.map((input) => window.calcbeDrawAgent.getState(input)));
        return answers.map(({ error }) => error.code);
      });
      assert.deepEqual(codes, [...Array(6).fill("invalid_input"), "limit_exceeded"]);
    });

    test("a flood of calls is held back, and all of them are answered", async () => {
      const { page } = await withBoard();
      const outcomes = await page.evaluate(async () => {
        const answers = await Promise.all(
          Array.from({ length: 2000 }, () => window.calcbeDrawAgent.describe()),
        );
        return [...new Set(answers.map(({ error }) => error?.code ?? "ok"))];
      });
      assert.deepEqual(outcomes, ["ok", "limit_exceeded"]);
      assert.ok((await page.evaluate(() => window.calcbeDrawAgent.describe())).ok);
    });

    test("calls across a worker restart all settle, and the grant stays", async () => {
      const { page, board } = await withBoard();
      await session.grant(board, ["Create objects"]);
      await until(async () => (await stateOf(page)).ok);
      const calling = page.evaluate(async () => {
        const outcomes = new Set();
        while (!window.restarted)
          outcomes.add((await window.calcbeDrawAgent.getState({})).error?.code ?? "ok");
        return [...outcomes];
      });
      await session.stopWorker();
      await page.evaluate(() => (window.restarted = true));
      assert.deepEqual(
        (await calling).filter((outcome) => !["ok", "outcome_unknown"].includes(outcome)),
        [],
      );
      await until(async () => (await stateOf(page)).ok);
    });

    test("names that the page has are left alone, and the popup says so", async () => {
      const page = await session.open(`<!doctype html><script>
        var calcbeDrawAgent = "theirs";
        const tools = [{ name: "draw_describe", description: "theirs" }];
        document.modelContext = { getTools: async () => tools, registerTool: (tool) => void tools.push(tool) };
      </script>`);
      const board = await session.drawOn(page);
      await click(board, "button", "AI and automation");
      await until(() =>
        board.evaluate(() => document.body.innerText.includes("calcbeDrawAgent, draw_describe")),
      );
      assert.equal(await page.evaluate(() => window.calcbeDrawAgent), "theirs");
      const names = await toolNames(page);
      assert.deepEqual(
        names.filter((name) => name === "draw_describe"),
        ["draw_describe"],
      );
      assert.ok(names.includes("draw_get_state"));
    });

    test("the page shows through the board, whatever its colour scheme and its backdrops", async () => {
      const style = `:root { color-scheme: dark; background: #0a5 } ::backdrop { background: red } * { border: 9px solid }`;
      const page = await session.open(`<!doctype html><style>${style}</style>`);
      const patch = () => Pixels.onScreen(page, { x: 900, y: 500, width: 8, height: 8 });
      const bare = await patch();
      await session.drawOn(page);
      assert.deepEqual(await patch(), bare);
    });

    test("Stop works over the page's modal dialog, and the board outlives the dialog", async () => {
      const { page, board } = await withBoard(
        `<!doctype html><dialog style="transform: scale(.9)"><button>OK</button></dialog>`,
      );
      await session.grant(board, ["Create objects"]);
      await page.evaluate(() => document.querySelector("dialog").showModal());
      await click(await session.boardOf(page), "button", "Stop");
      await until(async () => (await stateOf(page)).error?.code === "access_not_granted");
      await page.evaluate(() => document.querySelector("dialog").close());
      await until(() => page.evaluate(() => !document.querySelector("dialog inkgate-board")));
      const after = await session.boardOf(page);
      await click(after, "button", "AI and automation");
      await find(after, "button", "Deny");
      // Firefox reloads a frame that moves.
      if (session.name === "chromium") assert.equal(after, board);

      await page.evaluate(() => document.querySelector("dialog").showModal());
      await page.evaluate(() => document.querySelector("dialog").remove());
      await session.boardOf(page);
    });

    test("the board enters a modal dialog in a closed shadow root that had the focus already", async () => {
      const { page, board } = await withBoard(`<!doctype html><div></div><script>
        const root = document.querySelector("div").attachShadow({ mode: "closed" });
        root.innerHTML = "<button style='position: fixed; inset: 200px'>Open</button><dialog closedby=any>Hello</dialog>";
        window.dialog = root.lastChild;
        root.firstChild.onclick = () => dialog.showModal();
        </script>`);
      await session.grant(board, ["Create objects"]);
      await click(board, "button", "Browse the page");
      await until(() => page.evaluate(() => document.elementFromPoint(210, 210).localName === "div"));
      await clickThrough(page, 210, 210);
      await until(() => page.evaluate("!!dialog.querySelector('inkgate-board')"), "the board to enter");
      await click(await session.boardOf(page), "button", "Stop");
      await until(async () => (await stateOf(page)).error?.code === "access_not_granted");
      assert.equal(await page.evaluate("dialog.open"), true);
    });

    test("a site that is not shared loads nothing, and a shared one under 15 kB", async () => {
      const page = await session.open(undefined, { host: "localhost" });
      assert.equal(await page.evaluate(() => Symbol.for("inkgate") in window), false);
      await shareSite(session, ["localhost"]);
      const popup = await session.popup(page);
      const scripts = await popup.evaluate(() => chrome.scripting.getRegisteredContentScripts());
      const files = scripts.flatMap(({ js }) => js.map((file) => file.replace(/^.*(?=page\/)/, "")));
      const bytes = files.reduce((sum, file) => sum + statSync(join(ROOT, "dist/chrome", file)).size, 0);
      assert.ok(bytes > 0 && bytes < 15_000, `${bytes} bytes`);
    });
  },
  { host: false },
);
