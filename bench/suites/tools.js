// Every tool of a board, from an MCP client, until its answer. Edits are stored by then.
import { batch } from "../../tests/support/mcp.js";
import { create, grantedBoard, growthSuite, succeeded } from "../support/growth.js";
import { time } from "../support/measure.js";
import { ideographs, network, shapes, strokes } from "../support/scene.js";
import { COLUMNS, ansiLog, manual, mixedText } from "../support/texts.js";

const SCENES = [
  ["100 strokes of 500 points", strokes, 100],
  ["1,000 boxes and bound connectors", network, 1_000],
  ["200 boxes of CJK", ideographs, 200],
  ["1,000 shapes", shapes, 1_000],
];

export default growthSuite(async ({ session, scale, row }) => {
  const { client } = await grantedBoard(session);
  let reply;
  const timed = (work) => time(async () => (reply = succeeded(await work())));
  const undo = async () => succeeded(await client.call("canvas_undo", { operationId: reply.operationId }));
  const read = (work, tool, input) => row(work, () => timed(() => client.call(tool, input)));
  const edit = (work, act) => row(work, () => timed(act).then((elapsed) => undo().then(() => elapsed)));

  for (const [name, scene, count] of SCENES) {
    const objects = scene(count * scale);
    await edit(`draw_apply_batch, ${name}`, () => create(client, objects));
    const created = await create(client, objects);
    await read(`draw_get_preview, ${name}`, "draw_get_preview", { view: "canvas" });
    reply = created;
    if (scene !== shapes) await undo();
  }
  const change = () => [{ op: "update", id: "object-0", changes: { transform: { x: Math.random() } } }];
  const state = await client.call("draw_get_state", { limit: 1 });
  await read("draw_validate_batch, 1 of those shapes", "draw_validate_batch", batch(state, change()));
  await row("draw_apply_batch, 1 of them", async () => {
    const input = batch(await client.call("draw_get_state", { limit: 1 }), change());
    return timed(() => client.call("draw_apply_batch", input));
  });
  await read("draw_get_state, all of them", "draw_get_state", { limit: 10_000 });
  await read("draw_describe", "draw_describe");
  await read("list_access", "list_access");
  await read("canvas_manage, list_pages", "canvas_manage", { action: "list_pages" });

  const [at, size] = [
    [0, 0],
    [100, 1_000 * scale],
  ];
  const render = (format, source) => () =>
    client.call("canvas_render", { at, source, format, width: COLUMNS });
  await edit("canvas_render, 100 kB of ANSI", render("ansi", ansiLog(1e5 * scale)));
  await edit("canvas_render, 100 kB of Markdown", render("markdown", manual(1e5 * scale)));
  const content = mixedText(1e5 * scale);
  await edit("canvas_write, 100,000 mixed cells", () => client.call("canvas_write", { at, content }));
  await row("canvas_undo, of those", async () => {
    await timed(() => client.call("canvas_write", { at, content }));
    return time(undo);
  });
  await client.call("canvas_write", { at, content });
  await edit("canvas_fill, of those", () =>
    client.call("canvas_fill", { at, size, style: { color: "red" } }),
  );
  await edit("canvas_erase, of those", () => client.call("canvas_erase", { at, size }));
  await read("canvas_read, of those", "canvas_read");
  await read("canvas_read, as an image", "canvas_read", { representation: "image" });
  await read("canvas_search, a pattern with no match", "canvas_search", { query: "cache\\d+z", regex: true });

  const page = await session.open(
    `<!doctype html><title>Form</title>${"<button>Go</button>".repeat(200 * scale)}`,
  );
  await session.drawOn(page);
  const reader = await session.mcp({ name: "Reader" });
  await session.request(reader, { permissions: ["pageRead"] });
  await row("page_outline, 200 controls", () => timed(() => reader.call("page_outline")));
});
