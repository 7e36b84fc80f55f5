// Inkgate and Excalidraw, each in a tab, behind one interface. Times are taken inside the tab.
import { join } from "node:path";
import { build } from "esbuild";
import { excalidrawSkeleton, inkgateObject, places } from "./scene.js";

const BATCH = 10_000;

/**
 * Runs `change`, and returns the time until the end of the last frame that altered the canvas.
 * Reading a pixel makes the browser finish what it was told to paint.
 */
async function untilPainted(change) {
  const canvas = document.querySelector("canvas");
  const read = (width, height) => canvas.getContext("2d").getImageData(0, 0, width, height).data;
  const signature = () => {
    const pixels = new Int32Array(read(canvas.width, canvas.height).buffer);
    let hash = 0;
    for (let at = 0; at < pixels.length; at += 3) hash = (Math.imul(hash, 31) + pixels[at]) | 0;
    return hash;
  };
  const frameEnd = () =>
    new Promise((resolve) =>
      requestAnimationFrame(() => scheduler.postTask(resolve, { priority: "user-blocking" })),
    );
  let [seen, painted, quiet, done] = [signature(), undefined, 0, false];
  await frameEnd();
  // A change can come at any moment between two frames, so samples go through them evenly.
  window.phase = ((window.phase ?? 0) + 0.618) % 1;
  await new Promise((resolve) => setTimeout(resolve, (window.phase * 1000) / 60));
  const start = performance.now();
  const changed = Promise.resolve(change()).finally(() => (done = true));
  while (quiet < (painted ? 10 : 120)) {
    await frameEnd();
    read(1, 1);
    const [now, shown] = [performance.now(), signature()];
    if (shown !== seen) [seen, painted, quiet] = [shown, now, 0];
    else if (done) quiet++;
  }
  await changed;
  if (!painted) throw new Error("The change never showed");
  return painted - start;
}

/** Pans by the wheel, one step a frame, and returns the mean time between frames. */
async function panFrame() {
  const frames = 60;
  const target = document.elementFromPoint(640, 400);
  const start = await new Promise(requestAnimationFrame);
  let now;
  for (let frame = 0; frame < frames; frame++) {
    const deltaX = frame < frames / 2 ? 4 : -4;
    target.dispatchEvent(
      new WheelEvent("wheel", { deltaX, clientX: 640, clientY: 400, bubbles: true, cancelable: true }),
    );
    now = await new Promise(requestAnimationFrame);
  }
  return (now - start) / frames;
}

/** Notes when the first frame with `selector` in it is done. It runs before the page's scripts. */
function noteOpening(selector) {
  window.opened = new Promise((resolve) => {
    const added = new MutationObserver(() => {
      const element = document.querySelector(selector);
      if (!element) return;
      added.disconnect();
      // It is told in the frame that first lays the element out, even one that has already begun.
      new ResizeObserver(() => setTimeout(() => resolve(performance.now()))).observe(element);
    });
    added.observe(document, { childList: true, subtree: true });
  });
}

class Contender {
  constructor(page) {
    this.page = page;
  }

  async prepare(readySelector, ...helpers) {
    const source = [untilPainted, panFrame, places, ...helpers]
      .map((it) => `window.${it.name} = ${it}`)
      .join(";");
    await this.page.evaluateOnNewDocument(`${source}; (${noteOpening})(${JSON.stringify(readySelector)})`);
    await this.open();
    return this;
  }

  async run(work, ...input) {
    await this.page.bringToFront();
    return this.page.evaluate(work, ...input);
  }

  async open() {
    await this.page.bringToFront();
    await this.page.reload();
    return this.run(() => window.opened);
  }

  pan() {
    return this.run(() => window.panFrame());
  }

  /** The JavaScript heap after a collection, in MB. */
  async heap() {
    const protocol = await this.page.createCDPSession();
    await protocol.send("HeapProfiler.collectGarbage");
    return (await protocol.send("Runtime.getHeapUsage")).usedSize / 1e6;
  }
}

/** Reads the state, and returns a function that sends `operations` through the page API. */
async function prepareBatch(operations) {
  const state = await window.calcbeDrawAgent.getState({ limit: 1 });
  const { documentId, sessionId, contextRevision } = state;
  const requestId = crypto.randomUUID();
  const batch = { protocolVersion: 1, documentId, sessionId, requestId, contextRevision, operations };
  return async (method = "applyBatch") => {
    const reply = await window.calcbeDrawAgent[method]({
      ...batch,
      expectedRevision: state.revision,
      grantId: state.grant.id,
    });
    if (!reply.ok || reply.valid === false) throw new Error(JSON.stringify(reply));
  };
}

export class Inkgate extends Contender {
  count = 0;

  static async start(session) {
    return new Inkgate(await session.openBoard()).prepare(".welcome", inkgateObject, prepareBatch);
  }

  grant(session) {
    return session.grant(this.page, ["Create objects", "Read the whole canvas"]);
  }

  /** Replaces the drawing with `count` objects, all in view. */
  async fill(count) {
    await this.clear();
    for (let from = 0; from < count; from += BATCH) {
      await this.run(
        async (count, from, to) => {
          const objects = window.places(count).slice(from, to).map(window.inkgateObject);
          await (
            await window.prepareBatch(objects.map((object) => ({ op: "create", object })))
          )();
        },
        count,
        from,
        from + BATCH,
      );
    }
    this.count = count;
    await this.page.focus(".stage");
    await this.page.keyboard.down("Shift");
    await this.page.keyboard.press("Digit1");
    await this.page.keyboard.up("Shift");
  }

  async clear() {
    for (let from = 0; from < this.count; from += BATCH) {
      await this.run(
        async (count, from, to) => {
          const operations = window
            .places(count)
            .slice(from, to)
            .map(({ id }) => ({ op: "delete", id }));
          await (
            await window.prepareBatch(operations)
          )();
        },
        this.count,
        from,
        from + BATCH,
      );
    }
    this.count = 0;
  }

  create(count) {
    this.count = count;
    return this.run(async (count) => {
      const operations = window
        .places(count)
        .map((place) => ({ op: "create", object: window.inkgateObject(place) }));
      return window.untilPainted(await window.prepareBatch(operations));
    }, count);
  }

  recolour(id, fill) {
    return this.run(
      async (id, fill) =>
        window.untilPainted(await window.prepareBatch([{ op: "update", id, changes: { style: { fill } } }])),
      id,
      fill,
    );
  }

  png() {
    return this.run(async () => {
      const start = performance.now();
      const { width } = await window.calcbeDrawAgent.getPreview({ view: "canvas" });
      if (width !== 1024) throw new Error(`A preview of ${width} px`);
      return performance.now() - start;
    });
  }

  async memory() {
    const wasm = await this.run(
      async () => (await (await import("/wasm/board-ui.js")).default()).memory.buffer.byteLength,
    );
    return (await this.heap()) + wasm / 1e6;
  }
}

const EXCALIDRAW_PAGE = `
  import { createElement } from "react";
  import { createRoot } from "react-dom/client";
  import { Excalidraw, convertToExcalidrawElements, exportToBlob, newElementWith } from "@excalidraw/excalidraw";
  import "@excalidraw/excalidraw/index.css";
  const elements = (skeletons) => convertToExcalidrawElements(skeletons, { regenerateIds: false });
  Object.assign(window, { elements, exportToBlob, newElementWith });
  createRoot(document.querySelector("div")).render(createElement(Excalidraw, { excalidrawAPI: (api) => (window.api = api) }));`;

export class Excalidraw extends Contender {
  static async start(session) {
    const { outputFiles } = await build({
      stdin: { contents: EXCALIDRAW_PAGE, resolveDir: join(import.meta.dirname, "..") },
      ...{ bundle: true, minify: true, splitting: true, format: "esm", write: false, outdir: "/" },
      ...{ conditions: ["production"], loader: { ".woff2": "file" } },
    });
    const headers = { "cache-control": "max-age=3600" };
    for (const { path, contents } of outputFiles)
      session.site.serve(Buffer.from(contents), { path, headers });
    const page =
      await session.open(`<!doctype html><link rel=stylesheet href=/stdin.css><body style="margin:0">
      <div style="height:100vh"></div><script>EXCALIDRAW_ASSET_PATH = "/"</script><script type=module src=/stdin.js></script>`);
    return new Excalidraw(page).prepare("canvas.interactive", excalidrawSkeleton);
  }

  async fill(count) {
    await this.run((count) => {
      const elements = window.elements(window.places(count).map(window.excalidrawSkeleton));
      window.api.updateScene({ elements });
      window.api.scrollToContent(elements, { fitToContent: true });
    }, count);
  }

  clear() {
    return this.run(() => window.api.updateScene({ elements: [] }));
  }

  create(count) {
    return this.run((count) => {
      const skeletons = window.places(count).map(window.excalidrawSkeleton);
      return window.untilPainted(() => window.api.updateScene({ elements: window.elements(skeletons) }));
    }, count);
  }

  recolour(id, backgroundColor) {
    return this.run(
      (id, backgroundColor) => {
        const change = (it) => (it.id === id ? window.newElementWith(it, { backgroundColor }) : it);
        return window.untilPainted(() =>
          window.api.updateScene({ elements: window.api.getSceneElements().map(change) }),
        );
      },
      id,
      backgroundColor,
    );
  }

  png() {
    return this.run(async () => {
      const start = performance.now();
      await window.exportToBlob({
        elements: window.api.getSceneElements(),
        files: null,
        maxWidthOrHeight: 1024,
      });
      return performance.now() - start;
    });
  }

  memory() {
    return this.heap();
  }
}

/** Waits until a tab has had nothing to do for some frames, so that one sample does not pay for the last. */
export function settled(contender) {
  return contender.run(async () => {
    for (let calm = 0, last = performance.now(); calm < 10;) {
      const now = await new Promise(requestAnimationFrame);
      [calm, last] = [now - last < 20 ? calm + 1 : 0, now];
    }
  });
}
