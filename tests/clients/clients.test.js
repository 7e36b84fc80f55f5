// Claude Code, Codex and Gemini CLI, set up as `inkgate setup` says, against real browsers.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { check, createRect, inBrowsers, until } from "../support/index.js";
import { sendNotes, writeNote } from "../support/notes.js";
import { PROGRAMS, Program } from "./programs.js";

const PNG = Buffer.from("89504e47", "hex");
const DIAGRAM = "flowchart LR\n  app[App] --> db[(Database)]";
/** A hundred of these, which is one page by count, are several times what any client passes on whole. */
const NOTES = Array.from({ length: 240 }, (_, n) =>
  createRect(`note-${n}`, {
    x: (n % 20) * 150,
    y: 900 + Math.floor(n / 20) * 120,
    label: `Note ${n}. `.repeat(90),
  }),
);

async function setUp(session, t, name) {
  const profile = session.name === "chromium" ? ["--profile", join(session.home.path, session.name)] : [];
  const program = await Program.setUp(name, (await session.home.inkgate("setup", ...profile)).stdout);
  t.after(async () => {
    if (!t.passed) t.diagnostic(program.output.slice(-4000));
    await program.close();
  });
  const board = await session.drawOn(
    await session.open("<!doctype html><h1 style='margin: 200px'>Recnet</h1>"),
  );
  return Object.assign(program, { board });
}

async function readAll(model) {
  const objects = [];
  for (let offset = 0; offset !== null;) {
    const state = await model.call("draw_get_state", { offset });
    objects.push(...state.objects);
    offset = state.nextOffset;
  }
  return objects;
}

inBrowsers((session) => {
  for (const name of Object.keys(PROGRAMS)) {
    test(`${name} asks once, draws, reads a large board, and updates its diagram after a restart`, async (t) => {
      const program = await setUp(session, t, name);
      const other = await session.mcp();
      await session.request(other, { permissions: ["create"] });
      assert.equal((await other.apply(NOTES)).ok, true);

      let drawn;
      await program.chat(async (model) => {
        assert.match(
          JSON.stringify(await model.request()),
          /diagram, flowchart, Mermaid.*own \(WebMCP\) tools/,
        );
        assert.equal((await model.call("draw_get_state")).error.code, "access_not_granted");
        const request = { permissions: ["create", "canvasRead"] };
        const answer = await session.request(model, request, (form) => check(form, "Always allow"));
        assert.equal(answer.status, "granted");

        drawn = await model.call("draw_diagram", { id: "system", mermaid: DIAGRAM });
        const title = await model.call("draw_apply_batch", {
          operations: [createRect("title", { y: -200 })],
        });
        assert.deepEqual(title.created, ["title"]);
        const { image } = await model.call("draw_get_preview", { view: "selection" });
        assert.deepEqual(image.subarray(0, PNG.length), PNG);
        assert.deepEqual(
          (await readAll(model)).map(({ id }) => id).sort(),
          [...NOTES.map(({ object }) => object.id), ...drawn.created, "title"].sort(),
        );
      });

      await program.chat(async (model) => {
        const mermaid = `${DIAGRAM}\n  app --> cache[Cache]`;
        const { id, nodes, created, deleted } = await model.call("draw_diagram", { id: "system", mermaid });
        assert.deepEqual([id, nodes], ["system", { ...drawn.nodes, cache: nodes.cache }]);
        assert.deepEqual([created.length, deleted], [2, []]);
      });
    });

    test(`${name} waits for a note, gets its picture, and resolves it in its next run`, async (t) => {
      const program = await setUp(session, t, name);
      let note;
      await program.chat(async (model) => {
        await session.request(model, { permissions: ["notes"] }, (form) => check(form, "Always allow"));
        await writeNote(program.board, "h1", "Typo");
        const waiting = model.call("notes_wait");
        await sendNotes(session, program.board);
        const { notes, image } = await waiting;
        [note] = notes;
        assert.deepEqual([note.note, note.text, note.picture], ["Typo", "Recnet", 1]);
        assert.deepEqual(image.subarray(0, PNG.length), PNG);
      });
      await program.chat(async (model) => {
        assert.equal(
          (await model.call("note_reply", { id: note.id, text: "Mended", resolved: true })).ok,
          true,
        );
        assert.deepEqual((await model.call("notes_wait", { timeout: 0 })).notes, []);
      });
    });
  }

  test("Claude Code writes a file from a folder that was added to its workspace", async (t) => {
    const program = await setUp(session, t, "Claude Code");
    const added = join(program.home.path, "added");
    mkdirSync(added);
    writeFileSync(join(added, "report.txt"), "From beside");
    await program.chat(
      async (model) => {
        await session.request(model, { permissions: ["cells"] });
        const written = await model.call("canvas_write", {
          at: [0, 0],
          sourceRef: join(added, "report.txt"),
        });
        assert.equal(written.ok, true, written.error?.message);
        assert.match((await model.call("canvas_read")).content, /From beside/);
      },
      ["--add-dir", added],
    );
  });

  test("a second chat of one Codex does not draw under the first one's grant", async (t) => {
    const program = await setUp(session, t, "Codex");
    const codex = await appServer(program);
    const [first, second] = [await codex.newChat(), await codex.newChat()];
    const draw = (model) => model.call("draw_diagram", { mermaid: DIAGRAM });
    await first(async (model) => {
      await session.request(model, { permissions: ["create"] });
      assert.equal((await draw(model)).ok, true);
    });
    await second(async (model) => assert.equal((await draw(model)).error?.code, "access_not_granted"));
    await first(async (model) => assert.equal((await draw(model)).ok, true));
  });
});

/** Codex as its editor extension and its app run it: one process, with several chats. */
async function appServer(program) {
  const child = program.start(["codex", "app-server"], "pipe");
  const heard = [];
  createInterface(child.stdout).on("line", (line) => heard.push(JSON.parse(line)));
  const send = (message) => child.stdin.write(`${JSON.stringify(message)}\n`);
  const ask = async (method, params) => {
    const id = crypto.randomUUID();
    send({ id, method, params });
    const { result, error } = await until(
      () => heard.find((it) => it.id === id),
      `Codex to answer ${method}`,
    );
    assert.ifError(error);
    return result;
  };
  await ask("initialize", { clientInfo: { name: "editor", version: "1" } });
  send({ method: "initialized" });
  return {
    /** Returns a function that runs one turn of the new chat, in which its argument plays the model. */
    async newChat() {
      const { thread } = await ask("thread/start", { cwd: program.folder });
      return async (script) => {
        const input = [{ type: "text", text: "Draw in Inkgate." }];
        const { turn } = await ask("turn/start", { threadId: thread.id, input });
        await script(program.model);
        await program.model.finish();
        await until(() =>
          heard.some((it) => it.method === "turn/completed" && it.params.turn.id === turn.id),
        );
      };
    },
  };
}
