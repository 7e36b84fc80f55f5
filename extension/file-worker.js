// A worker that does one errand for a board, which then ends it.

import init, { run } from "./wasm/file-worker.js";

const ready = init();

/** @param {MessageEvent<[errand: string, input: Blob]>} message */
async function work({ data: [errand, input] }) {
  const [buffer] = await Promise.all([input.arrayBuffer(), ready]);
  const [report, output] = await run(errand, new Uint8Array(buffer), Reflect.get(self, "fonts"));
  postMessage([report, new Blob([output])]);
}

// The board hears of an error, but would never hear of a rejected promise.
addEventListener("message", (message) => work(message).catch(reportError));
