// Loads the wasm for one of the extension's pages.

import { isPopup, supervise } from "./failure.js";

/** @type {Promise<string | undefined>} What lets a frame be its tab's board. A page can only guess it. */
const ticket = new Promise((resolve) => {
  if (window === top) resolve(undefined);
  else addEventListener("message", ({ data }) => typeof data === "string" && resolve(data));
});

/** @type {Promise<MessagePort>} The way to the page under the board. It may come before the wasm does. */
const pagePort = new Promise((resolve) => {
  addEventListener(
    "message",
    async ({ data, ports: [port] }) => port && data === (await ticket) && resolve(port),
  );
});

await supervise(async () => {
  // Nothing else takes as long, so it starts first.
  const binary = fetch(`wasm/${isPopup ? "popup" : "board-ui"}_bg.wasm`);
  const wasm = await (isPopup ? import("./wasm/popup.js") : import("./wasm/board-ui.js"));
  await wasm.default({ module_or_path: binary });
  await wasm.start(pagePort, await ticket);
}, pagePort);
