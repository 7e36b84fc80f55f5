// What Inkgate's scripts in the page's own world share: the way to the relay, and the page's WebMCP.
// The page can see and forge all of it, so it carries nothing that the page may not have.
(() => {
  const key = Symbol.for("inkgate");
  if (window[key]) return;

  /** Under what the relay passes on. */
  const MAX_REPORT_CHARACTERS = 2_000_000;
  // Pages replace built-ins, most often with old libraries' ideas of them.
  const { parse, stringify } = JSON;
  const { CustomEvent } = window;
  /** @type {Promise<boolean> | undefined} */
  let allowed;

  /** @type {Channel} */
  const channel = {
    watchers: new Set(),
    own: new Set(),
    loaded: new Set(),

    send(message, body = "") {
      const detail = `${stringify(message)}\n${body}`;
      return !dispatchEvent(new CustomEvent("inkgate-from-page", { detail, cancelable: true }));
    },

    listen(listener) {
      addEventListener("inkgate-to-page", ({ detail }) => {
        const end = detail.indexOf("\n");
        listener(parse(detail.slice(0, end)), detail.slice(end + 1));
      });
    },

    allowed: () =>
      (allowed ??= new Promise((resolve) => {
        const ask = () => channel.send({ type: "askPolicy" }) || resolve(true);
        channel.listen((message) => {
          if (message.type === "policy") resolve(message.allowed);
          if (message.type === "cutOff") ask();
        });
        ask();
      })),

    arrayOf(items) {
      let room = MAX_REPORT_CHARACTERS;
      return `[${items.filter((json) => json.length < room && (room -= json.length + 1) >= 0)}]`;
    },

    contexts() {
      const current = document.modelContext;
      // That polyfill has one object under both names, and warns whoever reads the older one.
      const older = current?.__isWebMCPPolyfill ? undefined : navigator.modelContext;
      return [...new Set([current, older])].filter((context) => context != null);
    },

    async list(context) {
      try {
        const tools = await (context.getTools?.() ??
          context.listTools?.() ??
          navigator.modelContextTesting?.listTools?.());
        return [...(tools ?? [])].filter(
          (tool) => ("source" in tool ? tool.source : (tool.window ?? window)) === window,
        );
      } catch {
        // The permissions policy forbids tools, or the page's polyfill is broken.
        return [];
      }
    },
  };
  Object.defineProperty(window, key, { value: channel });
})();
