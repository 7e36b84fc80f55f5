// One set of cases for `document.modelContext`: Chromium's own, and the stand-in in both browsers.
// Where the newest WebMCP differs from Chromium 156's, a case expects what its context follows.
import assert from "node:assert/strict";
import { before, test } from "node:test";
import { findText, inBrowsers } from "./support/index.js";
import { shareSite } from "./support/page-tools.js";

/* global context, add, listed, run, outcome, form */
const HELPERS = `
  const context = document.modelContext;
  const add = (more, options) => context.registerTool({ name: "a", description: "d", execute() {}, ...more }, options);
  const outcome = (promise) => promise.then(() => "done", (error) => error?.name ?? error);
  async function listed(name) {
    for (;;) {
      const changed = new Promise((resolve) => context.addEventListener("toolchange", resolve, { once: true }));
      const found = (await context.getTools()).find((tool) => tool.name === name);
      if (found) return found;
      await changed;
    }
  }
  let runs = 0;
  async function run(execute, ...rest) {
    const name = "run" + runs++;
    await add({ name, execute });
    return context.executeTool(await listed(name), ...rest);
  }
  const form = document.forms[0];`;

const FORM = `<form toolname=book tooldescription="Books a table" toolautosubmit>
  <label>Name <input name=who required pattern="[a-z]+"></label>
  <input name=guests type=number min=1 max=8 toolparamdescription="How many">
  <select name=seat><option value=in>Inside<option value=out>Terrace</select>
  <input name=day type=date><input name=late type=checkbox>
  <label><input name=diet type=checkbox value=veg>Vegan</label><input name=diet type=checkbox value=nut>
  <input name=pay type=radio value=card><input name=pay type=radio value=cash>
  <input name=token type=hidden value=secret><input name=off disabled><button>Book</button></form>`;

const option = (value, title) => ({ type: "string", const: value, ...(title && { title }) });
const oneOf = (...anyOf) => ({ type: "string", anyOf, enum: anyOf.map((each) => each.const) });

/** Chromium 156 has one name for every failure of a run. */
const failures =
  (...names) =>
  (isNewest) =>
    names.map((name) => (isNewest || !RUN_ERRORS.includes(name) ? name : "UnknownError"));
const RUN_ERRORS = ["AbortError", "DataError", "NotFoundError", "OperationError"];

/** Each case is what the page does, what it sees, and what else is in the page. */
const CASES = {
  "it is an event target on the document alone": [
    () => [
      String(context),
      context instanceof window.ModelContext,
      context.ontoolcancel,
      "modelContext" in navigator,
    ],
    ["[object ModelContext]", true, null, false],
  ],

  "tools are listed by name, with what was given": [
    async () => {
      const schemas = { inputSchema: { type: "object" }, outputSchema: { type: "string" } };
      await add({ name: "b", title: "B", ...schemas, annotations: { readOnlyHint: 1 } });
      await add({ name: "Z" });
      const tools = await context.getTools();
      return tools.map((tool) => ({
        ...tool,
        origin: tool.origin === origin,
        window: tool.window === window,
        source: tool.source === window,
      }));
    },
    (isNewest) => [
      {
        ...{ name: "Z", title: "", description: "d", origin: true, window: true, source: isNewest },
        ...(isNewest && { inputSchema: null, outputSchema: null, annotations: null }),
      },
      {
        ...{ name: "b", title: "B", description: "d", origin: true, window: true, source: isNewest },
        ...(isNewest && { outputSchema: { type: "string" } }),
        inputSchema: { type: "object" },
        annotations: {
          consequentialHint: false,
          debugging: false,
          readOnlyHint: true,
          untrustedContentHint: false,
        },
      },
    ],
  ],

  "a bad name or an empty description is an InvalidStateError": [
    async () => {
      const names = ["a.b-c_", "a.b-c_", "", "a b", "é", "x".repeat(129)].map((name) => ({ name }));
      return Promise.all([...names, { description: "" }].map((more) => outcome(add(more))));
    },
    ["done", ...Array(6).fill("InvalidStateError")],
  ],

  "a missing member or a schema that is no JSON object is a TypeError": [
    () => {
      const circle = {};
      circle.self = circle;
      const schemas = ["{}", null, circle, { toJSON() {} }].map((inputSchema) => ({ inputSchema }));
      const members = [{ name: undefined }, { description: undefined }, { execute: 5 }];
      return Promise.all([...schemas, ...members].map((more) => outcome(add(more))));
    },
    Array(7).fill("TypeError"),
  ],

  "tools are exposed to secure origins only": [
    () => {
      const origins = ["https://a.example", "http://localhost:1", "http://a.example", "*"];
      return Promise.all(
        origins.map((to, index) => outcome(add({ name: `t${index}` }, { exposedTo: [to] }))),
      );
    },
    ["done", "done", "SecurityError", "SecurityError"],
  ],

  "a signal takes a tool away and frees its name": [
    async () => {
      const [first, second] = [new AbortController(), new AbortController()];
      await add({}, first);
      first.abort();
      const left = (await context.getTools()).length;
      const tooLate = outcome(add({}, second));
      second.abort();
      return [
        left,
        await tooLate,
        await outcome(add({}, { signal: AbortSignal.abort("why") })),
        await outcome(add()),
      ];
    },
    [0, "AbortError", "why", "done"],
  ],

  "toolchange comes before registration resolves": [
    async () => {
      const seen = [];
      context.ontoolchange = (event) => seen.push(event.type);
      const added = add();
      seen.push("returned");
      await added;
      return seen;
    },
    ["returned", "toolchange"],
  ],

  "results come back as text": [
    () => {
      const values = [{ a: [1] }, "text", "", undefined, null, 5, NaN, 10n, "\ud800", ["\ud800"]];
      return Promise.all(values.map((value) => run(async () => value)));
    },
    ['{"a":[1]}', "text", "Operation succeeded", "undefined", "null", "5", "NaN", "10", null, '["\\ud800"]'],
  ],

  "input is a copy of an object, and nothing else": [
    async () => {
      const echo = (input) => input;
      const refused = await Promise.all(["{}", null, 1].map((input) => outcome(run(echo, input))));
      return [await run(echo), await run(echo, [1]), await run(echo, { at: new Date(0), echo }), refused];
    },
    ["{}", "[1]", '{"at":"1970-01-01T00:00:00.000Z"}', Array(3).fill("TypeError")],
  ],

  "a tool that throws, or is not there, rejects with a name of its own": [
    async () => {
      const absent = { name: "absent", description: "d", window, origin };
      const calls = [
        run(() => JSON.parse("{")),
        run(() => window),
        context.executeTool(absent),
        context.executeTool({ ...absent, origin: undefined }),
      ];
      return Promise.all(calls.map(outcome));
    },
    failures("OperationError", "OperationError", "NotFoundError", "TypeError"),
  ],

  "a tool that takes itself away still answers": [
    async () => {
      const registration = new AbortController();
      await add({ execute: async () => (registration.abort(), "bye") }, registration);
      return [await context.executeTool(await listed("a")), (await context.getTools()).length];
    },
    ["bye", 0],
  ],

  "a cancel rejects the caller, then aborts the tool": [
    async () => {
      const [seen, caller] = [[], new AbortController()];
      const cancelled = new Promise((resolve) => (context.ontoolcancel = resolve));
      context.ontoolactivated = ({ toolName }) => (seen.push(`activated ${toolName}`), caller.abort("mine"));
      const execute = (_, { signal }) =>
        new Promise(() => {
          seen.push("started");
          signal.onabort = () => seen.push(signal.reason.name);
        });
      seen.push(await outcome(run(execute, {}, caller)));
      const { toolName } = await cancelled;
      return [...seen, `cancelled ${toolName}`];
    },
    ["started", "activated run0", "mine", "AbortError", "cancelled run0"],
  ],

  "the tools of a frame of the same origin are listed and run": [
    async () => {
      const frame = Object.assign(document.createElement("iframe"), { src: "/empty" });
      await new Promise((resolve) => (document.body.appendChild(frame).onload = resolve));
      await frame.contentDocument.modelContext.registerTool({
        name: "in",
        description: "d",
        execute: () => "inner",
      });
      const tool = await listed("in");
      return [tool.window === frame.contentWindow, await context.executeTool(tool)];
    },
    [true, "inner"],
  ],

  "a form's fields make its schema": [
    async () => (await listed("book")).inputSchema,
    {
      type: "object",
      properties: {
        who: { type: "string", pattern: "[a-z]+", description: "Name" },
        guests: { type: "number", minimum: 1, maximum: 8, multipleOf: 1, description: "How many" },
        seat: oneOf(option("in", "Inside"), option("out", "Terrace")),
        day: {
          type: "string",
          format: "date",
          description: "Dates MUST be provided in 'YYYY-MM-DD' format.",
        },
        late: { type: "boolean" },
        diet: { type: "array", items: oneOf(option("veg", "Vegan"), option("nut")), uniqueItems: true },
        pay: oneOf(option("card"), option("cash")),
      },
      required: ["who"],
    },
    FORM,
  ],

  "a form is filled in, submitted and answered": [
    async () => {
      form.onsubmit = (event) => {
        event.preventDefault();
        event.respondWith(
          Promise.resolve(`${event.agentInvoked} ${new URLSearchParams(new FormData(form))}`),
        );
      };
      const input = {
        who: "ada",
        guests: 2,
        seat: "out",
        day: "2030-01-31",
        late: true,
        diet: ["nut"],
        pay: "cash",
      };
      return context.executeTool(await listed("book"), input);
    },
    "true who=ada&guests=2&seat=out&day=2030-01-31&late=on&diet=nut&pay=cash&token=secret",
    FORM,
  ],

  "a form refuses what it cannot hold": [
    async () => {
      const [tool, seen] = [await listed("book"), []];
      form.onsubmit = (event) => (event.preventDefault(), seen.push("submitted"));
      for (const input of [
        {},
        { who: "a", token: "x" },
        { who: "a", seat: "roof" },
        { who: "a", day: "May" },
      ]) {
        seen.push(await outcome(context.executeTool(tool, input)));
      }
      seen.push(await outcome(context.executeTool(tool, { who: "unanswered" })));
      return seen;
    },
    failures("OperationError", ...Array(3).fill("DataError"), "submitted", "OperationError"),
    FORM,
  ],

  "a form without toolautosubmit waits for its button, or its reset": [
    async () => {
      const tool = await listed("book");
      form.onsubmit = (event) => (event.preventDefault(), event.respondWith("booked"));
      context.ontoolactivated = () => setTimeout(() => form.querySelector("button").click());
      const pressed = await context.executeTool(tool, { who: "ada" });
      context.ontoolactivated = () => setTimeout(() => form.reset());
      return [pressed, await outcome(context.executeTool(tool, { who: "ada" }))];
    },
    failures("booked", "AbortError"),
    FORM.replace("toolautosubmit", ""),
  ],

  "the permissions policy turns all three methods off": [
    () => {
      const absent = { name: "a", description: "d", window, origin };
      return Promise.all([add(), context.getTools(), context.executeTool(absent)].map(outcome));
    },
    Array(3).fill("NotAllowedError"),
    "",
    { "permissions-policy": "camera=(), tools=()", "cache-control": "no-store" },
  ],
};

function declare(session, { native }) {
  before(async () => {
    session.site.serve("<!doctype html>", { path: "/empty" });
    if (!native) await shareSite(session);
  });

  for (const [name, [action, expected, body = "", headers]] of Object.entries(CASES)) {
    test(name, { timeout: 45_000 }, async () => {
      const page = await session.open(`<!doctype html><body>${body}<script>${HELPERS}</script>`, { headers });
      const isNative = await page.evaluate(() => String(context.getTools).includes("[native code]"));
      assert.equal(isNative, native);
      const isNewest = !native || (await page.evaluate(() => "waitForToolsUntil" in context));
      assert.deepEqual(
        await page.evaluate(action),
        typeof expected === "function" ? expected(isNewest) : expected,
      );
    });
  }
}

inBrowsers((session) => declare(session, { native: true }), { only: "chromium", webmcp: true, host: false });
inBrowsers(
  (session) => {
    declare(session, { native: false });

    test("a listed tool stands for one registration, and waitForToolsUntil takes a rejection", async () => {
      const page = await session.open(`<!doctype html><script>${HELPERS}</script>`);
      const seen = await page.evaluate(async () => {
        const [seen, first] = [[], new AbortController()];
        onunhandledrejection = ({ reason }) => seen.push(reason);
        context.waitForToolsUntil(Promise.reject("unhandled"));
        await add({}, first);
        const earlier = await listed("a");
        first.abort();
        await add();
        for (const tool of [earlier, await listed("a")]) seen.push(await outcome(context.executeTool(tool)));
        await new Promise((resolve) => setTimeout(resolve));
        return seen;
      });
      assert.deepEqual(seen, ["NotFoundError", "done"]);
    });

    test("a context that arrives after the stand-in, as in an origin trial, keeps its forms", async () => {
      const page = await session.open(`<!doctype html><script>
        const own = { ontoolchange: null, getTools: async () => [{ name: "own", description: "d" }] };
        Object.defineProperty(Document.prototype, "modelContext", { get: () => own });
        SubmitEvent.prototype.respondWith = () => "own";</script>${FORM}`);
      await session.inPopup(page, (popup) => findText(popup, "1 tool found"));
      assert.equal(await page.evaluate(() => new SubmitEvent("submit").respondWith()), "own");
    });
  },
  { host: false },
);
