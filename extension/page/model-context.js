// A stand-in for `document.modelContext` where the browser has none. It follows the newest WebMCP, and
// also takes what pages write for Chromium 156.
(() => {
  if (document.modelContext) return;

  const key = Symbol.for("inkgate");
  const channel = window[key];
  const { parse, stringify } = JSON;
  const HINTS = ["consequentialHint", "debugging", "readOnlyHint", "untrustedContentHint"];
  // The MCP-B polyfills step aside for any context, and pages that rely on their extras would break.
  // They read these settings first, which is the stand-in's cue to step aside for them.
  const POLYFILL_SETTINGS = ["__webMCPPolyfillOptions", "__webModelContextOptions"];

  /** @type {Map<string, Tool>} */
  const tools = new Map();
  /** @type {WeakMap<object, Tool>} The registration that each listed tool stands for. */
  const registrations = new WeakMap();
  /** @type {StandIn["pending"]} */
  const pending = new Set();
  /** @type {StandIn["errorNames"]} */
  const errorNames = new WeakMap();
  const navigated = Symbol();
  /** Until the background has answered, only a method that can wait for it is refused. */
  let isAllowed = true;

  /** @type {(name: string, message: string) => never} */
  function refuse(name, message) {
    throw name === "TypeError" ? new TypeError(message) : new DOMException(message, name);
  }

  const refuseAbsent = () => refuse("NotFoundError", "There is no such tool.");

  /** @type {(value: any, ...members: string[]) => void} */
  function require(value, ...members) {
    const missing = members.find((member) => value?.[member] === undefined);
    if (missing) refuse("TypeError", `The tool's '${missing}' is required.`);
  }

  /** @param {unknown} value */
  const toJson = (value) =>
    (Object(value) === value && stringify(value)) || refuse("TypeError", "The value is not an object.");

  /** @param {string[]} origins */
  function requireSecure(origins = []) {
    const secure = /^(https:|wss:|\w+:\/\/((.+\.)?localhost|127(\.\d+){3}|\[::1\])(:\d+)?$)/;
    if (![...origins].every((origin) => secure.test(URL.parse(origin)?.origin ?? ""))) {
      refuse("SecurityError", "Only secure origins are allowed.");
    }
  }

  const requireAllowed = () =>
    isAllowed || refuse("NotAllowedError", 'The permissions policy forbids "tools".');

  async function requirePolicy() {
    isAllowed = await channel.allowed();
    requireAllowed();
  }

  /**
   * The frames of this tab that have this origin and a stand-in.
   * @returns {[Window, StandIn][]}
   */
  function peers(frame = top ?? window) {
    const below = Array.from({ length: frame.length }, (_, index) => peers(frame[index])).flat();
    // A frame of another origin shows no prototype, and would throw at the next step.
    const standIn = Object.getPrototypeOf(frame) && frame[key]?.standIn;
    return standIn ? [[frame, standIn], ...below] : below;
  }

  async function announce() {
    await channel.allowed();
    for (const [, { context }] of peers()) context.dispatchEvent(new Event("toolchange"));
  }

  /** @type {StandIn["run"]} */
  async function run(toolName, input, signal) {
    const { execute } = tools.get(toolName) ?? refuseAbsent();
    const cancelled = () => context.dispatchEvent(new ToolCancelEvent("toolcancel", { toolName }));
    const result = (async () => execute(parse(input), { signal }))();
    context.dispatchEvent(new ToolActivatedEvent("toolactivated", { toolName }));
    signal.addEventListener("abort", cancelled);
    const value = await result.finally(() => signal.removeEventListener("abort", cancelled));
    if (value === navigated) return null;
    return String(Object(value) === value ? stringify(value) : value) || "Operation succeeded";
  }

  class ToolEvent extends Event {
    /** @param {string} type @param {EventInit & {toolName?: string}} [init] */
    constructor(type, init) {
      super(type, init);
      this.toolName = init?.toolName ?? "";
    }
  }
  class ToolActivatedEvent extends ToolEvent {}
  class ToolCancelEvent extends ToolEvent {}

  class ModelContext extends EventTarget {
    /** @param {Tool} tool @param {{signal?: AbortSignal, exposedTo?: string[]}} [options] */
    async registerTool(tool, options) {
      require(tool, "name", "description", "execute");
      const { title = "", annotations, execute } = tool;
      const [name, description, signal] = [`${tool.name}`, `${tool.description}`, options?.signal];
      if (typeof execute !== "function") refuse("TypeError", "The tool's 'execute' is not a function.");
      if (tools.has(name)) refuse("InvalidStateError", "Duplicate tool name");
      if (!/^[\w.-]{1,128}$/.test(name)) refuse("InvalidStateError", "Invalid tool name");
      if (!description) refuse("InvalidStateError", "Description is required");
      /** @type {Tool} */
      const entry = { name, title: `${title}`, description, execute };
      for (const member of /** @type {const} */ (["inputSchema", "outputSchema"])) {
        entry[member] = tool[member] === undefined ? null : parse(toJson(tool[member]));
      }
      entry.annotations =
        annotations === undefined
          ? null
          : Object.fromEntries(HINTS.map((hint) => [hint, !!annotations?.[hint]]));
      signal?.throwIfAborted();
      requireSecure(options?.exposedTo);
      tools.set(name, entry);
      signal?.addEventListener("abort", () => tools.delete(name) && announce(), { once: true });
      await requirePolicy().catch((error) => {
        tools.clear();
        throw error;
      });
      await announce();
      signal?.throwIfAborted();
    }

    /** @param {unknown} promise */
    waitForToolsUntil(promise) {
      requireAllowed();
      const settled = Promise.allSettled([promise]);
      pending.add(settled);
      lookAgain();
      settled.then(() => pending.delete(settled) && lookAgain());
    }

    /** @param {{fromOrigins?: string[]}} [options] */
    async getTools(options) {
      requireSecure(options?.fromOrigins);
      await requirePolicy();
      return peers()
        .flatMap(([source, { tools }]) =>
          [...tools.values()].map((tool) => {
            const listed = { ...parse(stringify(tool)), origin, source, window: source };
            registrations.set(listed, tool);
            return listed;
          }),
        )
        .sort((one, other) => Number(one.name > other.name) - Number(one.name < other.name));
    }

    /** @param {ListedTool} tool @param {unknown} input @param {{signal?: AbortSignal}} [options] */
    async executeTool(tool, input = {}, options) {
      require(tool, "name", "description", "origin");
      const [json, signal] = [toJson(input), options?.signal];
      signal?.throwIfAborted();
      await requirePolicy();
      const owner = peers().find(([frame]) => frame === (tool.source ?? tool.window))?.[1];
      if (!owner) refuse("InvalidStateError", "The tool's document is gone.");
      const entry = owner.tools.get(tool.name);
      // A copy of a listed tool, which Chromium 156 takes, means whichever tool has its name.
      if (!entry || entry !== (registrations.get(tool) ?? entry) || origin !== tool.origin) refuseAbsent();
      const execution = new AbortController();
      /** @type {string | null} */
      const text = await new Promise((resolve, reject) => {
        // The caller hears of its cancel before the tool does.
        const cancel = () => {
          reject(signal?.reason);
          setTimeout(() => execution.abort());
        };
        if (signal?.aborted) cancel();
        signal?.addEventListener("abort", cancel);
        owner
          .run(tool.name, json, execution.signal)
          .then(resolve, (error) => {
            console.warn(error);
            reject(new DOMException("The tool failed.", owner.errorNames.get(error) ?? "OperationError"));
          })
          .finally(() => signal?.removeEventListener("abort", cancel));
      });
      return text?.isWellFormed() ? text : null;
    }
  }

  const context = new ModelContext();
  Object.defineProperty(ModelContext.prototype, Symbol.toStringTag, { value: "ModelContext" });
  for (const type of ["toolchange", "toolactivated", "toolcancel"]) {
    /** @type {EventListener | null} */
    let handler = null;
    context.addEventListener(type, (event) => handler?.call(context, event));
    Object.defineProperty(ModelContext.prototype, `on${type}`, {
      get: () => handler,
      set(value) {
        handler = typeof value === "function" ? value : null;
      },
    });
  }

  /** @type {(() => void)[]} */
  const removals = [];

  /**
   * Adds a property that the page may take over by assigning to it.
   * @type {(holder: object, name: string, get: () => unknown) => void}
   */
  function install(holder, name, get) {
    if (name in holder) return;
    Object.defineProperty(holder, name, {
      configurable: true,
      get,
      set(value) {
        get();
        Object.defineProperty(this, name, { value, configurable: true, enumerable: true, writable: true });
        lookAgain();
      },
    });
    removals.push(() => {
      if (Object.getOwnPropertyDescriptor(holder, name)?.get === get) Reflect.deleteProperty(holder, name);
    });
  }

  const lookAgain = () => setTimeout(() => channel.watchers.forEach((watcher) => watcher()));

  function withdraw() {
    if (tools.keys().some((name) => !channel.own.has(name))) return;
    for (const remove of removals) remove();
    channel.standIn = undefined;
    lookAgain();
  }

  install(Document.prototype, "modelContext", () => context);
  for (const type of [ModelContext, ToolActivatedEvent, ToolCancelEvent]) {
    install(window, type.name, () => type);
  }
  // They refuse every call outside an origin-keyed agent cluster, which is Firefox's default.
  if (originAgentCluster) for (const name of POLYFILL_SETTINGS) install(window, name, withdraw);
  channel.standIn = { context, tools, pending, errorNames, run, withdraw, navigated };
})();
