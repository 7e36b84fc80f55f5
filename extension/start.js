// Loads the wasm for one of the extension's pages.

import { isPopup, supervise } from "./failure.js";

/** @type {Promise<string | undefined>} What lets a frame be its tab's board. A page can only guess it. */
const ticket = new Promise((resolve) => {
  if (window === top) resolve(undefined);
  else addEventListener("message", ({ data }) => typeof data === "string" && resolve(data));
});

/** @type {Promise<readonly MessagePort[]>} The ways to the page under the board. They may come before the wasm does. */
const ports = new Promise((resolve) => {
  addEventListener(
    "message",
    async ({ data, ports }) => ports[0] && data === (await ticket) && resolve(ports),
  );
});
const [pagePort, watchdogPort] = [0, 1].map(async (index) => (await ports)[index]);

await supervise(async () => {
  // Nothing else takes as long, so it starts first.
  const binary = fetch(`wasm/${isPopup ? "popup" : "board-ui"}_bg.wasm`);
  const wasm = await (isPopup ? import("./wasm/popup.js") : import("./wasm/board-ui.js"));
  await wasm.default({ module_or_path: binary });
  await wasm.start(pagePort, watchdogPort, await ticket);
}, pagePort);
