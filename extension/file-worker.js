// A worker that does one job for a board, which then ends it.

import init, { run } from "./wasm/file-worker.js";

const ready = init();

/** @param {MessageEvent<[job: string, input: Blob]>} message */
async function work({ data: [job, input] }) {
  const [buffer] = await Promise.all([input.arrayBuffer(), ready]);
  const [report, output] = await run(job, new Uint8Array(buffer), Reflect.get(self, "fonts"));
  postMessage([report, new Blob([output])]);
}

// The board hears of an error, but would never hear of a rejected promise.
addEventListener("message", (message) => work(message).catch(reportError));
