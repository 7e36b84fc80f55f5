// A worker that does a board's jobs one after another, until the board ends it.

import init, { Jobs } from "./wasm/file-worker.js";

const ready = init().then(() => new Jobs(Reflect.get(self, "fonts")));

/** @param {MessageEvent<[job: string, input: Blob | ArrayBuffer | undefined]>} message */
async function work({ data: [job, input] }) {
  const [result, output] = await (await ready).run(job, input);
  postMessage([result, output], { transfer: output instanceof ArrayBuffer ? [output] : [] });
}

// The board hears of an error, but would never hear of a rejected promise.
addEventListener("message", (message) => work(message).catch(reportError));
