// Every import and export, and opening a stored project, until the board is at rest again.
// INKGATE_SAMPLES may name a folder of other people's files, of which the slowest is reported.
import { readFileSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { Hands, click, downloaded, pick, query } from "../../tests/support/index.js";
import { create, grantedBoard, growthSuite } from "../support/growth.js";
import { excalidrawSkeleton, places, shapes } from "../support/scene.js";
import { ansiLog, architecture, manual } from "../support/texts.js";

const ONCE = { runs: 1 };

/**
 * Runs in the board. From the next event of this kind, or from the start of the document, to the
 * last frame that was late or showed work in progress. `held` is the longest wait for a frame.
 */
function watch(kind) {
  const measure = async (start) => {
    let [last, end, held] = [start, start, 0];
    for (let calm = 0; calm < 12; calm++) {
      await new Promise(requestAnimationFrame);
      const now = performance.now();
      const isBusy = document.querySelector(".task") || !document.querySelector(".stage canvas[width]");
      if (isBusy || now - last > 30) [end, calm] = [now, 0];
      [last, held] = [now, Math.max(held, now - last)];
    }
    return { elapsed: end - start, held };
  };
  window.watched = new Promise((resolve) =>
    kind
      ? addEventListener(kind, () => resolve(measure(performance.now())), { capture: true, once: true })
      : resolve(measure(0)),
  );
}

export default growthSuite(async ({ session, scale, row }) => {
  const { client, board } = await grantedBoard(session);
  const hands = new Hands(board);
  let longest = 0;
  const watched = async (kind, act) => {
    await board.evaluate(watch, kind);
    await act();
    const { elapsed, held } = await board.evaluate(() => window.watched);
    longest = Math.max(longest, held);
    return elapsed;
  };
  const choose = async (item) => {
    await click(board, "button", "Menu");
    await click(board, "menuitem", item);
  };
  const insert = (name, content) => async () => {
    await click(board, "button", "Insert an image or a file");
    const elapsed = await watched("change", () => pick(session, board, name, content));
    const warning = await board.evaluate(() => document.querySelector(".toast.warning")?.textContent);
    if (warning?.includes("could not be opened")) throw new Error(warning);
    if (await query(board, "button", "Dismiss")) await click(board, "button", "Dismiss");
    await board.focus(".stage");
    await hands.press("Control+z");
    return elapsed;
  };
  const files = {};
  const save = (button, extension) => async () => {
    await choose("Export…");
    const elapsed = await watched("click", () => click(board, "button", button));
    files[extension] = (await downloaded(session, extension)).content;
    return elapsed;
  };

  const count = 1_000 * scale;
  const elements = places(count).map(excalidrawSkeleton);
  await row(
    "Insert Excalidraw, 1,000 shapes",
    insert("a.excalidraw", JSON.stringify({ type: "excalidraw", elements })),
    ONCE,
  );
  await row("Insert Mermaid, 100 nodes", insert("a.mmd", architecture(100 * scale)), ONCE);
  await row("Insert ANSI, 100 kB", insert("a.ansi", ansiLog(1e5 * scale)), ONCE);
  await row("Insert Markdown, 100 kB", insert("a.md", manual(1e5 * scale)), ONCE);
  const folder = scale === 1 && process.env.INKGATE_SAMPLES;
  const samples = folder
    ? readdirSync(folder, { recursive: true }).filter((name) => /\.(excalidraw|svg|mmd|ansi)$/.test(name))
    : [];
  if (samples.length) {
    const times = [];
    for (const name of samples) times.push(await insert(basename(name), readFileSync(join(folder, name)))());
    await row(`Insert the slowest of ${samples.length} sample files`, () => Math.max(...times), ONCE);
  }

  const { operationId } = await client.call("canvas_render", {
    at: [0, 0],
    source: ansiLog(1e5 * scale),
    format: "ansi",
  });
  await row("Export text, 100 kB", save("Text", ".txt"), ONCE);
  await row("Export ANSI, 100 kB", save("ANSI", ".ansi"), ONCE);
  await client.call("canvas_undo", { operationId });
  const drawn = await create(client, shapes(count));
  await row("Export SVG, 1,000 shapes", save("SVG", ".svg"), ONCE);
  await row("Export PNG, 1,000 shapes", save("PNG", ".png"), ONCE);
  await client.call("canvas_undo", { operationId: drawn.operationId });
  await row("Insert that SVG", insert("a.svg", files[".svg"]), ONCE);
  await row("Insert that PNG", insert("a.png", files[".png"]), ONCE);

  await create(client, shapes(10 * count));
  await row(
    "Save a project of 10,000 shapes",
    async () => {
      await click(board, "button", "Menu");
      const elapsed = await watched("click", () => click(board, "menuitem", "Save to a file"));
      files.project = (await downloaded(session, ".inkgate")).content;
      return elapsed;
    },
    ONCE,
  );
  await row(
    "Open that file",
    async () => {
      await choose("Open…");
      return watched("change", () => pick(session, board, "a.inkgate", files.project));
    },
    ONCE,
  );
  await row("The longest wait for a frame, in all of these", () => longest, ONCE);
});
