// The manual's examples, taken from its pages and run as they are written.
import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { examples } from "./support/manual.js";
import { Home, PageAgent, ROOT, inBrowsers } from "./support/index.js";
import { grantTools, shareSite, toolPage } from "./support/page-tools.js";

const inputs = (page) => examples(page, "json").map((example) => JSON.parse(example));

test("every link in the manual leads to a file, and to a heading in it", () => {
  const pages = [
    "README.md",
    "CONTRIBUTING.md",
    ...readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`),
  ];
  const slug = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .trim()
      .replaceAll(" ", "-");
  for (const page of pages.filter((name) => name.endsWith(".md")).map((name) => join(ROOT, name))) {
    const prose = readFileSync(page, "utf8").replace(/```[^]*?```|`[^`\n]*`/g, "");
    for (const [link, file, heading] of prose.matchAll(/\]\((?!https:)([^#)]*)#?([^)]*)\)/g)) {
      const target = file ? join(dirname(page), file) : page;
      assert.ok(existsSync(target), `${page}: ${link}`);
      if (heading)
        assert.ok(
          readFileSync(target, "utf8").match(/^#.*/gm).map(slug).includes(heading),
          `${page}: ${link}`,
        );
    }
  }
});

test("the commands that convert files make them, and the file format's cells open", async (t) => {
  const home = new Home();
  t.after(() => home.remove());
  const page = (id) => ({
    id,
    settings: { name: id, canvas: { width: 1280, height: 800 } },
    objects: [],
    cells: inputs("file-format")[0],
  });
  const files = {
    "diagram.excalidraw": {
      type: "excalidraw",
      elements: [{ id: "a", type: "rectangle", x: 0, y: 0, width: 90, height: 50 }],
    },
    "talk.inkgate": { formatVersion: 1, name: "Talk", pages: ["one", "two", "three"].map(page), assets: {} },
    "build.log": "\x1b[32mok\x1b[m",
    "logo.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="9"/></svg>',
  };
  for (const [name, content] of Object.entries(files)) {
    writeFileSync(join(home.path, name), typeof content === "string" ? content : JSON.stringify(content));
  }
  for (const command of [
    ...examples("files", "sh")[0].trim().split("\n"),
    "inkgate convert talk.inkgate -o talk.txt",
  ]) {
    const words = command.split(" ").slice(1);
    const { ok, stderr } = await home.inkgate(...words);
    assert.ok(ok && statSync(join(home.path, words[words.indexOf("-o") + 1])).size > 0, stderr);
  }
  assert.equal(readFileSync(join(home.path, "talk.txt"), "utf8"), "ok 世界\n");
});

inBrowsers.long(
  (session) => {
    test("the Draw API's script draws two boxes and an arrow", async () => {
      const page = await session.open();
      await session.grant(await session.drawOn(page), ["Create objects"]);
      const agent = await PageAgent.of(page);
      await page.evaluate(`(async () => { ${examples("draw-api", "js")[0]} })()`);
      assert.deepEqual((await agent.call("getState")).editableIds, ["app", "db", "calls"]);
    });

    test("the inputs for access, diagrams, anchors and cells do what their pages say", async () => {
      await session.drawOn(await session.open("<!doctype html><button id=save>Save</button> teh parcel"));
      const client = await session.mcp();
      assert.equal((await session.request(client, inputs("permissions")[0])).status, "granted");
      const nodes = [];
      for (const input of inputs("diagrams"))
        nodes.push(Object.keys((await client.call("draw_diagram", input)).nodes));
      assert.deepEqual(nodes, [
        ["api", "db", "web"],
        ["api", "data", "db"],
      ]);

      assert.deepEqual((await client.apply(inputs("pages"))).created, ["typo", "ring"]);
      assert.equal((await client.call("draw_get_state", { ids: ["ring"] })).objects[0].anchor.text, "Save");

      const { bounds } = await client.call("canvas_write", inputs("cells")[0]);
      assert.equal(
        (await client.call("canvas_read", { viewport: bounds })).content,
        examples("cells", "text")[0].trimEnd(),
      );
    });

    test("a site's tool and its form are called with the input that is shown", async () => {
      await shareSite(session);
      session.site.serve('["ink"]', { path: "/search" });
      const [client, [call]] = [await session.mcp(), inputs("page-tools")];
      const scripted = await session.open(toolPage(`(async () => { ${examples("page-tools", "js")[0]} })()`));
      await grantTools(session, client, [call.name]);
      assert.deepEqual((await client.call("page_tool_call", call)).result, ["ink"]);
      await scripted.close();

      await session.open(toolPage("", examples("page-tools", "html")[0]));
      await grantTools(session, client, [call.name]);
      const answer = client.call("page_tool_call", call);
      await session.allow(await session.prompt("Allow this call"), "Allow this call");
      assert.equal((await answer).navigated, true);
    });
  },
  { only: "chromium" },
);
