// Offers the board's tools to the page while a board is open: as `window.calcbeDrawAgent`, and by WebMCP.
(() => {
  const channel = window[Symbol.for("inkgate")];
  if (channel.loaded.has("agent")) return;
  channel.loaded.add("agent");

  const GLOBAL = "calcbeDrawAgent";
  const MAX_ARGUMENT_CHARACTERS = 16 << 20;
  const { parse, stringify } = JSON;

  /** @type {Map<number, (envelope: object) => void>} */
  const waiting = new Map();
  let lastCall = 0;
  /** @type {BoardMessage | undefined} */
  let board;
  /** @type {object | undefined} */
  let agent;
  /** @type {Map<string, AbortController>} Our WebMCP tools, each with the means to remove it. */
  const registered = new Map();
  /** @type {AnyModelContext[]} The contexts that they are registered with. */
  let contexts = [];
  // Updates take turns. The first waits for the page's own scripts, so that their names win.
  let updates = new Promise((resolve) => {
    if (document.readyState === "loading") addEventListener("DOMContentLoaded", resolve);
    else resolve(undefined);
  });

  /** @type {(code: ErrorCode, message: string) => object} */
  const failure = (code, message) => ({ ok: false, error: { code, message } });

  /** @param {unknown} input */
  function toJson(input) {
    const json = stringify(input);
    if (json === undefined) throw new TypeError(`it is a ${typeof input}`);
    // JSON writes NaN as null, and half of a surrogate pair as an escape that no UTF-8 reader takes.
    // Both are rare, and looking at every value is several times slower.
    if (!json.includes("null") && !json.includes("\\ud")) return json;
    return stringify(input, (name, value) => {
      if (typeof value === "number" && !Number.isFinite(value)) return String(value);
      return typeof value === "string" ? value.toWellFormed() : value;
    });
  }

  /** @type {(tool: string, input: unknown) => Promise<object>} */
  async function call(tool, input) {
    let json;
    try {
      json = toJson(input ?? {});
    } catch (/** @type {any} */ error) {
      return failure("invalid_input", `The argument is not JSON: ${error?.message}. Pass plain data.`);
    }
    if (json.length > MAX_ARGUMENT_CHARACTERS) {
      return failure("limit_exceeded", "The argument is over 16 MiB. Split it into smaller calls.");
    }
    const call = (lastCall += 1);
    return new Promise((resolve) => {
      waiting.set(call, resolve);
      if (channel.send({ type: "call", call, tool }, json)) return;
      waiting.delete(call);
      resolve(
        failure(
          "runtime_unavailable",
          "Inkgate was reloaded or turned off. Ask the person to open the board again.",
        ),
      );
    });
  }

  /** Tells whether the global is ours. @param {BoardMessage["methods"]} methods */
  function defineGlobal(methods) {
    if (GLOBAL in window) return agent !== undefined && window[GLOBAL] === agent;
    const bound = methods.map(([method, tool]) => [method, (input = {}) => call(tool, input)]);
    agent = Object.fromEntries(bound);
    window[GLOBAL] = agent;
    return true;
  }

  /** @param {ToolDefinition} definition */
  async function register(definition) {
    const { name } = definition;
    const registration = new AbortController();
    const { signal } = registration;
    channel.own.add(name);
    registered.set(name, registration);
    const tool = { ...definition, execute: (/** @type {unknown} */ input) => call(name, input) };
    const attempts = contexts.map(async (context) => {
      const handle = await context.registerTool(tool, { signal });
      // The older forms of the API ignore the signal.
      signal.addEventListener("abort", () =>
        (handle?.unregister ?? context.unregisterTool)?.call(context, name),
      );
    });
    const outcomes = await Promise.allSettled(attempts);
    if (!outcomes.some(({ status }) => status === "fulfilled")) unregister(name);
  }

  /** @param {string} name */
  function unregister(name) {
    registered.get(name)?.abort();
    registered.delete(name);
    channel.own.delete(name);
  }

  /** @param {BoardMessage} board */
  async function offer({ methods, tools }) {
    const taken = defineGlobal(methods) ? [] : [GLOBAL];
    const current = channel.contexts();
    const moved = current.some((context) => !contexts.includes(context));
    contexts = current;
    for (const name of registered.keys()) {
      if (moved || !tools.some((tool) => tool.name === name)) unregister(name);
    }
    const present = (await Promise.all(contexts.map(channel.list))).flat().map(({ name }) => name);
    const missing = tools.filter(({ name }) => !registered.has(name));
    taken.push(...missing.map(({ name }) => name).filter((name) => present.includes(name)));
    await Promise.all(missing.filter(({ name }) => !taken.includes(name)).map(register));
    channel.send({ type: "registered", tools: [...registered.keys()], taken });
  }

  function withdraw() {
    if (window[GLOBAL] === agent) delete window[GLOBAL];
    for (const name of registered.keys()) unregister(name);
    if (!channel.loaded.has("site-tools")) channel.standIn?.withdraw();
  }

  function update() {
    updates = updates.then(() => (board ? offer(board) : withdraw())).catch(reportError);
  }

  channel.listen((message, body) => {
    if (message.type === "reply") {
      waiting.get(message.call)?.(parse(body));
      waiting.delete(message.call);
    } else if (message.type === "cutOff") {
      const words = "Inkgate was reloaded or turned off during the call. Read the board once it is back.";
      for (const resolve of waiting.values()) resolve(failure("outcome_unknown", words));
      waiting.clear();
    } else if (message.type === "board" || (message.type === "noBoard" && board)) {
      board = message.type === "board" ? message : undefined;
      update();
    }
  });
  channel.watchers.add(() => board && update());
  channel.send({ type: "listening" });
})();
