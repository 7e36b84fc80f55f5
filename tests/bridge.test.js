// A site's own tools, called by an MCP client under the person's grant.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, describe, test } from "node:test";
import { check, click, findText, inBrowsers, leaveBy, until } from "./support/index.js";
import { callTool, grantTools, listed, shareSite, toolPage } from "./support/page-tools.js";

// The MCP-B polyfills refuse to work without this, which only Chromium assumes.
const ORIGIN_KEYED = { "origin-agent-cluster": "?1" };

const LONG_NAME = `shop.catalogue.${"x".repeat(100)}`;

const RESULTS = String.raw`
  document.title = "cut \ud83d";
  tool("echo", ({ value }) => value, reads);
  tool("fail", () => { throw new Error("out of stock") }, reads);
  tool("huge", () => "x".repeat(17 << 20), reads);
  tool("cut", ({ bare }) => (bare ? "a\ud83d" : { "k\ud83d": "a\ud83d" }), {
    ...reads, description: "cut \ud83d", inputSchema: { type: "object", properties: { "p\ud83d": {} } },
  });
  tool("${LONG_NAME}", () => "long", reads);
  tool("list_access", () => "theirs", reads);
  tool("union", () => "union", { ...reads, inputSchema: { anyOf: [{ properties: { a: {} } }, { type: "null" }] } });
  tool("list", () => "list", { ...reads, inputSchema: [] });`;

const WHO = `tool("who", () => location.search || "top", reads);`;

const CHANGES = `${WHO}
  window.refusals = [];
  onmessage = ({ data }) => refusals.push(data);
  const cart = tool("cart", () => 1, reads);
  const leave = tool("leave", async () => {
    history.pushState(null, "", "#/away");
    leave.abort();
    await new Promise((resolve) => setTimeout(resolve, 200));
    return "left";
  }, reads);
  window.change = () => { cart.abort(); tool("cart", () => 2); tool("later", () => 3, reads); };`;

const LIFETIMES = `
  const elsewhere = () => (location.search = "?" + Math.random());
  tool("go", () => (elsewhere(), "going"), reads);
  tool("vanish", () => new Promise(elsewhere), reads);
  tool("ping", () => "pong", reads);
  tool("wait", (_, { signal }) => new Promise(() => {
    window.state = "running";
    signal.onabort = () => (window.state = "aborted");
  }), reads);`;

/** It fills in its JSON-LD as late as Chromium waits for. */
const RECEIPT = `<!doctype html><script type="application/ld+json">{}</script><script type="application/ld+json">{</script>
  <script>addEventListener("DOMContentLoaded", () => (document.scripts[0].text = JSON.stringify({ text: location.search })))</script>`;
const RETURN_FORM = `<form toolname=return tooldescription=d></form>${toolPage(`tool("track", () => 1)`)}`;

const JOURNEYS = `
  tool("submit", () => (document.forms[0].submit(), "going"), reads);
  tool("go", ({ to }) => ((location.href = to), "going"), reads);
  navigation.addEventListener("navigate", (event) => event.destination.url.endsWith("routed") && event.intercept({
    handler: () => new Promise(requestAnimationFrame).then(() => (document.querySelector("[type$=json]").text = "[1]")),
  }));`;

const JOURNEY_FORMS = `<script type="application/ld+json">[0]</script><iframe name=side></iframe>
  <form action=/receipt><input name=in value=page></form>
  <form toolname=framed tooldescription=d toolautosubmit action=/receipt target=side><input name=in></form>`;

const DETOURS = `
  tool("go", ({ to }) => ((location.href = to), "going"), reads);
  tool("wait", () => new Promise(() => (window.state = "running")), reads);`;

const detours = (receipt, closed) => `<a href="${receipt}" style="position: fixed; top: 0; left: 0">Link</a>
  <button id=scripted onclick="setTimeout(() => (location.href = '${receipt}'))">Script</button>
  <form action="${receipt}"><button id=other>Form</button></form>
  <form id=own toolname=own tooldescription=d action="${receipt}"><input name=q><button>Tool</button></form>
  <form toolname=framed tooldescription=d toolautosubmit action="${closed}" target=side></form>
  <iframe name=side></iframe>`;

/** A context as Chrome 160 has it, which lists the tools of the other frames too. */
const NEWEST_CONTEXT = `
  window.own = { name: location.search.slice(1) || "outer", description: "d", inputSchema: null, annotations: null };
  const getTools = async () => [top, top[0]].map((source) => ({ ...source?.own, source }));
  Object.defineProperty(document, "modelContext", { value: { getTools } });`;

const OLDER_POLYFILL = `onload = () => {
  const tools = [{ name: "older", description: "Old", inputSchema: "{}", annotations: { readOnlyHint: true } }];
  const callTool = (call) => ({ content: [{ type: "text", text: call.name + call.arguments.n }] });
  setTimeout(() => (navigator.modelContext = { listTools: () => tools, callTool }));
}`;

function declare(session, { native }) {
  let client;
  let page;

  before(async () => {
    await shareSite(session, ["127.0.0.1", "localhost"]);
    client = await session.mcp();
  });

  /** Declares tests that take turns on one page, whose tools of these names the client is granted. */
  function onPage(title, html, names, tests) {
    describe(title, () => {
      before(async () => {
        page = await session.open(html(), { headers: ORIGIN_KEYED });
        assert.equal((await grantTools(session, client, names)).status, "granted");
      });
      after(() => page.isClosed() || page.close());
      tests();
    });
  }

  const frame = (html, { attributes = "", query = "", ...options } = {}) =>
    `<iframe ${attributes} src="${session.site.serve(html, options)}${query}"></iframe>`;
  const reaches = (state) => until(() => page.evaluate((state) => window.state === state, state), state);

  onPage(
    "results",
    () => toolPage(RESULTS),
    ["list"],
    () => {
      test("a value comes back as JSON or as text, up to megabytes", async () => {
        for (const value of [{ a: [1, "認証"] }, "plain text", 5, "x".repeat(4 << 20)]) {
          assert.deepEqual(await callTool(client, "echo", { value }), { ok: true, result: value });
        }
      });

      test("a tool that throws, or returns too much, fails that call alone", async () => {
        const { error } = await callTool(client, "fail");
        assert.equal(error.code, "tool_failed");
        // Chromium's own WebMCP keeps the message to itself.
        if (!native) assert.match(error.message, /out of stock/);
        assert.equal((await callTool(client, "huge")).error.code, "limit_exceeded");
        assert.equal((await callTool(client, "echo", { value: 1 })).result, 1);
      });

      test("half of a surrogate pair in a page's text breaks nothing", async () => {
        const { tools } = await client.call("page_tools_list");
        // Chromium's own WebMCP drops a whole string that has one.
        assert.equal(tools.find(({ name }) => name === "cut").description, native ? "" : "cut \ufffd");
        assert.deepEqual((await callTool(client, "cut")).result, { "k\ufffd": "a\ufffd" });
        assert.deepEqual(await callTool(client, "cut", { bare: true }), {
          ok: true,
          result: native ? null : "a\ufffd",
        });
      });

      test("long names and odd schemas are listed in a form that every provider takes", async () => {
        const { tools } = await client.sdk.listTools();
        assert.equal(new Set(tools.map(({ name }) => name)).size, tools.length);
        const odd = tools.filter(({ description }) => /About (shop|list|union)/.test(description));
        const results = [];
        for (const { name, inputSchema } of odd) {
          assert.match(name, /^[\w-]{1,40}$/);
          const { type, properties, anyOf } = inputSchema;
          assert.deepEqual([type, typeof properties, anyOf], ["object", "object", undefined]);
          results.push((await client.call(name)).result);
        }
        assert.deepEqual(results.sort(), ["list", "long", "theirs", "union"]);
      });
    },
  );

  const offering = (name) => toolPage(`tool("${name}", () => 1, reads)`);
  const framed = () =>
    toolPage(
      CHANGES,
      frame(toolPage(`${WHO} tool("inner", () => 1, reads)`), { query: "?inner" }) +
        frame(offering("let_in"), { host: "localhost", attributes: "allow=tools" }) +
        frame(offering("kept_out"), { host: "localhost" }) +
        frame(offering("unlisted"), {
          host: "localhost",
          attributes: "allow='tools https://*.example.com'",
        }) +
        frame(offering("forbidden"), { headers: { "permissions-policy": "tools=()" } }),
    );
  const ALL = ["cart", "inner", "leave", "let_in", "who", "who"];

  onPage("the list", framed, ALL, () => {
    test("a frame has tools only if the permissions policy lets it", async () => {
      await until(() => page.evaluate(() => window.refusals.length === 3));
      assert.deepEqual(await page.evaluate(() => window.refusals), Array(3).fill("NotAllowedError"));
      const tools = await listed(client, ALL);
      assert.equal(tools.find(({ name }) => name === "let_in").origin, session.site.origin("localhost"));
    });

    test("of two frames with a tool of one name, the chosen one answers", async () => {
      assert.equal((await callTool(client, "who")).error.code, "ambiguous_target");
      for (const { frameId } of (await listed(client, ALL)).filter(({ name }) => name === "who")) {
        assert.equal((await callTool(client, "who", {}, { frameId })).result, frameId ? "?inner" : "top");
      }
    });

    test("it follows a route change, a dead frame, a changed tool and a reload", async () => {
      assert.deepEqual(await callTool(client, "leave"), { ok: true, result: "left" });
      await listed(client, ["cart", "inner", "let_in", "who", "who"]);
      await page.evaluate(() => (document.querySelector("iframe").remove(), window.change()));
      await listed(client, ["let_in", "who"]);
      assert.equal((await callTool(client, "later")).error.code, "permission_denied");
      await page.reload();
      await listed(client, ALL);
      assert.equal((await callTool(client, "inner")).result, 1);
    });
  });

  /** Goes past the stand-in, straight to the relay: lists a tool, and answers every run of it. */
  const insisting = (name) =>
    toolPage(`
      const send = (header, body = "") => dispatchEvent(
        new CustomEvent("inkgate-from-page", { detail: JSON.stringify(header) + "\\n" + body }));
      addEventListener("inkgate-to-page", ({ detail }) => {
        const { type, call, allowed } = JSON.parse(detail.split("\\n")[0]);
        if (type === "policy") top.postMessage({ name: "${name}", allowed }, "*");
        if (type === "run") send({ type: "ran", call, outcome: "returned" }, "1");
      }, { capture: true });
      setInterval(() => {
        send({ type: "policy", verdict: true, header: "", token: "", depth: 0, isParentSilent: false, children: [] });
        send({ type: "tools" }, JSON.stringify([{ name: "${name}", description: "Insists" }]));
      }, 100);
      window.verdicts = {};
      onmessage = ({ data }) => data.name && (verdicts[data.name] = data.allowed);`);
  const FORBIDDEN = { headers: { "permissions-policy": "tools=()" } };

  test("the permissions policy holds for a page that talks to the relay itself, also after a restart", async (t) => {
    const page = await session.open(
      insisting("top") +
        frame(insisting("let_in"), { host: "localhost", attributes: "allow=tools" }) +
        frame(insisting("kept_out"), { host: "localhost" }) +
        frame(insisting("forbidden") + frame(insisting("below")), FORBIDDEN) +
        `<div><template shadowrootmode="closed">
          ${frame(insisting("hidden"), { attributes: `allow="tools 'none'"` })}
        </template></div>`,
    );
    t.after(() => page.close());
    const decided = async (page, expected) => {
      const count = Object.keys(expected).length;
      await until(() => page.evaluate((count) => Object.keys(window.verdicts).length === count, count));
      assert.deepEqual(await page.evaluate(() => window.verdicts), expected);
      await page.evaluate(() => (window.verdicts = {}));
    };
    const verdicts = {
      top: true,
      let_in: true,
      kept_out: false,
      forbidden: false,
      below: false,
      hidden: false,
    };
    await decided(page, verdicts);
    await session.inPopup(page, (popup) => findText(popup, "2 tools found"));
    await session.stopWorker();
    await decided(page, verdicts);
    await session.inPopup(page, (popup) => findText(popup, "2 tools found"));

    // The grant outlasts the change of page, and the tool's definition is the same.
    await page.bringToFront();
    await grantTools(session, client, ["let_in", "top"]);
    await listed(client, ["let_in", "top"]);
    await page.goto(session.site.serve(insisting("top"), FORBIDDEN));
    await decided(page, { top: false });
    assert.deepEqual((await client.call("page_tools_list")).tools, []);
    assert.equal((await callTool(client, "top")).error.code, "permission_denied");
  });

  const FORM = `<form toolname=search tooldescription=Searches toolautosubmit><input name=q></form>`;

  onPage(
    "a tool that is set to ask",
    () => toolPage("", FORM),
    ["search"],
    () => {
      test("it shows its arguments, and does not run if denied", async () => {
        const answer = callTool(client, "search", { q: "<b>no</b>" });
        const question = await session.prompt("Allow this call");
        await findText(question, '"q": "<b>no</b>"');
        await click(question, "button", "Deny");
        assert.equal((await answer).error.code, "review_rejected");
        assert.equal(await page.$eval("input", (input) => input.value), "");
        await until(async () => (await session.extensionPages("popup.html")).length === 0);
      });

      test("it runs if allowed, and a form's submission navigates", async () => {
        const answer = callTool(client, "search", { q: "ink" });
        await session.allow(await session.prompt("Allow this call"), "Allow this call");
        const { navigated, url } = await answer;
        assert.deepEqual([navigated, new URL(url).search], [true, "?q=ink"]);
        await until(() => page.url() === url);
      });
    },
  );

  onPage(
    "a call's life",
    () => toolPage(LIFETIMES),
    ["wait"],
    () => {
      test("one that navigates says so", async () => {
        for (const [name, result] of Object.entries({ go: "going", vanish: null })) {
          const [answer] = await Promise.all([callTool(client, name), page.waitForNavigation()]);
          assert.deepEqual(answer, { ok: true, result, navigated: true, url: page.url(), jsonLd: [] });
        }
      });

      test("the tools are there again after a worker restart, and after going back", async () => {
        await session.stopWorker();
        await until(async () => (await callTool(client, "ping")).result === "pong");
        await page.goto(session.site.serve(toolPage("")));
        await listed(client, []);
        await leaveBy(page, "history.back()");
        await until(async () => (await callTool(client, "ping")).result === "pong");
      });

      test("a cancel and a Stop each abort the tool's signal", async () => {
        const caller = new AbortController();
        const cancelled = client.sdk.callTool(
          { name: "page_tool_call", arguments: { name: "wait" } },
          undefined,
          caller,
        );
        await reaches("running");
        caller.abort();
        await assert.rejects(cancelled);
        await reaches("aborted");

        const stopped = callTool(client, "wait");
        await reaches("running");
        await session.inPopup(page, async (popup) => {
          await click(popup, "button", "Stop all AI access");
          await reaches("aborted");
        });
        assert.equal((await stopped).ok, false);
      });
    },
  );

  test("a tool that navigates returns its destination's address and JSON-LD, on its own origin alone", async (t) => {
    const start = session.site.serve(toolPage(JOURNEYS, JOURNEY_FORMS));
    const receipt = session.site.serve(RECEIPT + RETURN_FORM, { path: "/receipt" });
    const redirect = (to) => session.site.serve(`<script>location.replace("${to}")</script>`);
    const elsewhere = `${session.site.origin("localhost")}/receipt?secret`;
    const at = (query) => ({ url: receipt + query, jsonLd: [{ text: query }] });
    const page = await session.open(start);
    t.after(() => page.close());
    await grantTools(session, client, ["framed", "All of this site's tools, also new ones"]);
    const framed = await callTool(client, "framed", { in: "frame" });
    assert.deepEqual(framed, { ok: true, result: null, navigated: true, ...at("?in=frame") });
    for (const [name, to, destination] of [
      ["submit", "", at("?in=page")],
      ["go", "?routed", { url: `${start}?routed`, jsonLd: [[1]] }],
      ["go", redirect("/receipt?redirected"), at("?redirected")],
      ["go", redirect(elsewhere), {}],
    ]) {
      await page.goto(start);
      const { result, ...rest } = await callTool(client, name, { to });
      assert.deepEqual(rest, { ok: true, navigated: true, ...destination });
      // Chromium's own WebMCP drops the value if the next page loads first.
      if (!native) assert.equal(result, "going");
      if (native || !destination.url?.startsWith(receipt)) continue;
      const { tools } = await client.call("page_tools_list");
      assert.deepEqual(tools.map(({ name }) => name).sort(), ["return", "track"]);
    }
  });

  test("no call gets a page that the person or another call went to, or that forbids tools", async (t) => {
    const receipt = session.site.serve(RECEIPT);
    const closed = session.site.serve(RECEIPT, { headers: { "permissions-policy": "tools=()" } });
    const slow = session.site.serve(new Promise(() => {}));
    const start = session.site.serve(toolPage(DETOURS, detours(receipt, closed)));
    page = await session.open(start);
    t.after(() => page.close());
    await grantTools(session, client, ["wait", "All of this site's tools, also new ones"]);
    const nowhere = { ok: true, navigated: true };
    const call = async (name, input) => {
      const answer = await callTool(client, name, input);
      delete answer.result;
      return answer;
    };
    assert.deepEqual(await call("framed"), nowhere);

    /** The answer to a call during which `move` takes the page to the receipt. */
    async function during(move, name, input) {
      await page.goto(start);
      const answer = call(name, input);
      await until(() => page.evaluate(() => window.state === "running" || document.forms.own.q.value));
      await move();
      await until(() => page.url().startsWith(receipt));
      return answer;
    }
    for (const control of ["a", "#scripted", "#other"]) {
      const answer = await during(() => page.click(control), "wait");
      assert.equal(answer.error?.code, "outcome_unknown", control);
    }
    const submitted = await during(() => page.click("#own button"), "own", { q: "ink" });
    assert.equal(submitted.url, `${receipt}?q=ink`);
    assert.deepEqual(await during(() => call("go", { to: receipt }), "wait"), nowhere);

    // Scripts cannot be evaluated in a page that is on its way out.
    for (const overtake of [() => page.goto(receipt), () => page.mouse.click(5, 5)]) {
      await page.goto(start);
      const setsOut = page.waitForRequest(slow);
      const answer = call("go", { to: slow });
      await setsOut;
      await Promise.all([until(() => page.url() === receipt), overtake()]);
      const { ok, url, jsonLd } = await answer;
      assert.deepEqual([ok, url, jsonLd], [true, undefined, undefined]);
    }
  });

  function withPolyfill(name) {
    const source = readFileSync(new URL("index.iife.js", import.meta.resolve(`@mcp-b/${name}`)));
    const script = `tool("${name}", ({ n }) => [n, "modelContext" in navigator], reads)`;
    return toolPage(script, `<script src="${session.site.serve(source, { path: `/${name}.js` })}"></script>`);
  }
  const polyfilled = () =>
    withPolyfill("global") + frame(withPolyfill("webmcp-polyfill")) + frame(toolPage(OLDER_POLYFILL));

  onPage("a page's own polyfill", polyfilled, ["global", "older", "webmcp-polyfill"], () => {
    test("those of MCP-B install as they would without Inkgate, and are used", async () => {
      assert.deepEqual((await callTool(client, "global", { n: 1 })).result, [1, true]);
      assert.deepEqual((await callTool(client, "webmcp-polyfill", { n: 2 })).result, [2, !native]);
    });

    test("a late one in the older navigator.modelContext form is used", async () => {
      const { content } = await client.sdk.callTool({ name: "older", arguments: { n: 7 } });
      assert.deepEqual(content, [{ type: "text", text: "older7" }]);
    });

    test("Inkgate's registrations with it are not the page's tools", async () => {
      const board = await session.drawOn(page);
      await until(() => page.evaluate(async () => (await document.modelContext.getTools()).length > 5));
      await click(board, "button", "AI and automation");
      await findText(board, "and 3 of the site's registered");
      assert.equal((await callTool(client, "draw_get_state")).error.code, "permission_denied");
    });
  });

  if (native) return;

  test("the newest WebMCP: a frame's tool is listed once, with its output schema, when the page is ready", async (t) => {
    const page = await session.open(
      toolPage(NEWEST_CONTEXT, frame(toolPage(NEWEST_CONTEXT), { query: "?inner" })),
    );
    t.after(() => page.close());
    await session.inPopup(page, (popup) => findText(popup, "2 tools found"));

    const more = { outputSchema: { type: "number" }, annotations: { readOnlyHint: true, debugging: true } };
    await page.goto(
      session.site.serve(
        toolPage(`
      tool("count", () => 1, ${JSON.stringify(more)});
      const early = tool("early", () => 1, reads);
      window.wait = () => {
        early.abort();
        document.modelContext.waitForToolsUntil(new Promise((resolve) => (window.ready = resolve)));
      };`),
      ),
    );
    await grantTools(session, client, ["count", "early"]);
    const [{ outputSchema, annotations }] = await listed(client, ["count", "early"]);
    assert.deepEqual({ outputSchema, annotations }, more);
    await page.evaluate(() => window.wait());
    await session.inPopup(page, (popup) => findText(popup, "1 tool found"));
    const list = client.call("page_tools_list");
    await callTool(client, "count");
    await page.evaluate("tool('early', () => 1, reads), ready()");
    assert.equal((await list).tools.length, 2);
  });

  test("a remembered choice grants the next request at once, until it is forgotten", async () => {
    page = await session.open(offering("ping"));
    const request = { permissions: ["pageTools"] };
    await session.request(client, request, async (prompt) => {
      await check(prompt, "ping");
      await check(prompt, "Remember these tools");
    });
    await page.bringToFront();
    assert.equal((await (await session.mcp()).call("request_access", request)).status, "granted");
    await session.inPopup(page, async (popup) => {
      await click(popup, "button", `Forget ${client.name} on ${session.site.origin()}`);
      await until(() => popup.evaluate(() => !document.body.innerText.includes("Remembered")));
    });
    await page.bringToFront();
    const answer = (await session.mcp()).call("request_access", request);
    await click(await session.prompt(), "button", "Deny");
    assert.equal((await answer).status, "denied");
  });
}

inBrowsers.long((session) => declare(session, { native: false }), { keepTabs: true });
inBrowsers((session) => declare(session, { native: true }), {
  keepTabs: true,
  only: "chromium",
  webmcp: true,
});
