// Reports this frame's own WebMCP tools while its site is shared, and runs them when told to.
(() => {
  const channel = window[Symbol.for("inkgate")];
  if (channel.loaded.has("site-tools")) return;
  channel.loaded.add("site-tools");

  const MAX_RESULT_CHARACTERS = 16 << 20;
  // Nothing announces a polyfill that arrives late, and the older ones announce no new tool either.
  const LOOK_AGAIN_MS = 1000;
  const { parse, stringify } = JSON;

  /** @type {Map<string, [AnyModelContext, ListedTool]>} The tools as they were last reported. */
  let tools = new Map();
  /** @type {AnyModelContext[]} */
  let contexts = [];
  /** @type {Map<number, AbortController>} */
  const runs = new Map();
  /** @type {ReturnType<typeof setInterval> | undefined} */
  let sharing;
  let reported = "";
  let listing = false;
  let stale = false;
  let trail = startTrail();

  async function refresh() {
    stale = true;
    if (listing) return;
    listing = true;
    try {
      while (stale && sharing) {
        stale = false;
        await report();
      }
    } finally {
      listing = false;
    }
  }

  async function report() {
    contexts = channel.contexts();
    /** @type {typeof tools} */
    const found = new Map();
    for (const context of contexts) {
      context.addEventListener?.("toolchange", refresh);
      // An empty stand-in is not asked, so that a page without tools costs no look at its policy.
      if (context === channel.standIn?.context && !channel.standIn.tools.size) continue;
      for (const tool of await channel.list(context)) {
        if (!channel.own.has(tool.name) && !found.has(tool.name)) found.set(tool.name, [context, tool]);
      }
    }
    tools = found;
    const body = channel.arrayOf([...found.values()].flatMap(([, tool]) => describe(tool)));
    const pending = !!channel.standIn?.pending.size;
    if (sharing && pending + body !== reported) channel.send({ type: "tools", pending }, body);
    reported = pending + body;
  }

  /** @param {unknown} schema Older forms of the API list it as JSON. */
  const schemaOf = (schema) => (typeof schema === "string" ? parse(schema || "{}") : schema);

  /**
   * A tool as JSON, or nothing if it cannot be written: one bad tool never spoils the list.
   * @param {ListedTool} tool
   */
  function describe({ name, title, description, inputSchema, outputSchema, annotations }) {
    try {
      /** @type {PageToolDefinition} */
      const definition = {
        name: `${name}`,
        title: title ? `${title}` : undefined,
        description: `${description ?? ""}`,
        inputSchema: schemaOf(inputSchema),
        outputSchema: schemaOf(outputSchema),
        annotations: {
          readOnlyHint: annotations?.readOnlyHint === true && !annotations.consequentialHint,
          untrustedContentHint: !!annotations?.untrustedContentHint,
          debugging: !!annotations?.debugging,
        },
      };
      return stringify(definition, (_, value) => value?.toWellFormed?.() ?? value);
    } catch {
      return [];
    }
  }

  function lookAgain() {
    if (!sharing) return;
    // An origin trial's token brings the browser's own WebMCP, forms included, after the stand-in.
    const standsIn = channel.standIn && channel.standIn.context === document.modelContext;
    if (standsIn && !channel.loaded.has("forms") && document.querySelector("form[toolname]")) {
      channel.send({ type: "forms" });
    }
    const silent = (/** @type {AnyModelContext} */ context) => !("ontoolchange" in context);
    if (channel.contexts().some((context) => !contexts.includes(context) || silent(context))) refresh();
  }

  /** @type {(context: AnyModelContext, tool: ListedTool, json: string, signal: AbortSignal) => unknown} */
  function execute(context, tool, json, signal) {
    const { name } = tool;
    if (context === channel.standIn?.context) return channel.standIn.run(name, json, signal);
    // Chromium takes an object and polyfills take JSON. Trying one after the other could run it twice.
    const input = Object.defineProperty(parse(json), Symbol.toPrimitive, { value: () => json });
    if (context.getTools && context.executeTool) return context.executeTool(tool, input, { signal });
    if (context.callTool) return context.callTool({ name, arguments: input });
    if (context.invokeTool) return context.invokeTool(name, input);
    if (context.executeTool) return context.executeTool(name, input, { signal });
    return navigator.modelContextTesting?.executeTool?.(name, json, { signal });
  }

  /** @type {(call: number, name: string, json: string) => Promise<void>} */
  async function run(call, name, json) {
    const controller = new AbortController();
    runs.set(call, controller);
    const found = tools.get(name);
    if (!found) return finish(call, "missing");
    // What an earlier run set off is not this one's.
    if (runs.size < 2) trail = startTrail();
    trail.tools.push(name);
    try {
      const value = await execute(...found, json, controller.signal);
      // A form that a script submits begins its navigation in a later task.
      if (trail.submission) await scheduler.postTask(() => {}, { priority: "background" });
      // A form that submits gives null, before its navigation has begun.
      const submitted = value === null && trail.submission?.tool === name;
      const text = typeof value === "string" ? value : value == null ? "" : stringify(value);
      if (text.length > MAX_RESULT_CHARACTERS) finish(call, "tooLarge");
      else if (submitted || trail.departure) finish(call, "navigated", text);
      else finish(call, "returned", text || "null");
    } catch (/** @type {any} */ error) {
      finish(call, "threw", String(error?.message ?? error).slice(0, 2000));
    }
  }

  /** @type {(call: number, outcome: RunOutcome, body?: string) => void} */
  function finish(call, outcome, body) {
    if (runs.delete(call)) channel.send({ type: "ran", call, outcome }, body);
  }

  /** @param {boolean} on */
  function share(on) {
    clearInterval(sharing);
    sharing = on ? setInterval(lookAgain, LOOK_AGAIN_MS) : undefined;
    reported = "";
    lookAgain();
    refresh();
    // Sharing also ends as the page is left, which is the last chance to say why.
    if (on) return;
    if (trail.departure) for (const call of runs.keys()) finish(call, "navigated");
    // The next page may be the person's doing, or another run's.
    if (!trail.departure || trail.tools.length > 1) channel.send({ type: "destination", route: null });
    trail = startTrail();
  }

  /** @returns {Trail} */
  function startTrail() {
    return (channel.trail = { entry: navigation.currentEntry, tools: [] });
  }

  channel.listen((message, body) => {
    if (message.type === "share") share(message.on);
    if (message.type === "run") run(message.call, message.tool, body);
    if (message.type === "abort") {
      runs.get(message.call)?.abort();
      runs.delete(message.call);
    }
    if (message.type === "cutOff") {
      for (const run of runs.values()) run.abort();
      runs.clear();
    }
  });
  for (const type of ["pointerdown", "click", "keydown"]) {
    addEventListener(type, (event) => (trail.byPerson ||= event.isTrusted), true);
  }
  navigation.addEventListener("navigate", (event) => {
    trail.byPerson ||= event.userInitiated && !trail.submission;
    if (event.destination.sameDocument || event.downloadRequest !== null) return;
    trail.departure = trail.byPerson ? null : { event, entry: navigation.currentEntry };
  });
  addEventListener(
    "formdata",
    (event) => {
      const form = /** @type {HTMLFormElement} */ (event.target);
      const tool = form.getAttribute("toolname");
      // A tool's form may wait for the person to submit it.
      trail.byPerson &&= !trail.tools.includes(tool);
      if (!runs.size || trail.byPerson) return;
      const documents = [...document.querySelectorAll("iframe")].map((frame) => frame.contentDocument);
      trail.submission = { form, tool, documents };
    },
    true,
  );
  channel.watchers.add(lookAgain).add(refresh);
  addEventListener("DOMContentLoaded", lookAgain);
  addEventListener("load", lookAgain);
  channel.send({ type: "listening" });
})();
