// From the person's note to the agent's edit and answer, on real development servers.
import assert from "node:assert/strict";
import { test } from "node:test";
import { says } from "../support/board.js";
import { click, inBrowsers, until } from "../support/index.js";
import { sendNotes, writeNote } from "../support/notes.js";
import { APPS, DevServer } from "./dev-server.js";

inBrowsers((session) => {
  for (const [name, { ending }] of Object.entries(APPS)) {
    test(`${name}: a waiting client mends the source of each note, and the markers show its replies`, async (t) => {
      const server = await DevServer.start(name);
      t.after(() => server.close());
      const [page, client] = [await session.open(server.url), await session.mcp()];
      await page.waitForSelector("#order-9");
      const board = await session.drawOn(page);
      await session.request(client, { permissions: ["notes"] });
      await page.bringToFront();
      await writeNote(board, "#title", "Recent");
      await writeNote(board, "#order-8 button", "Cancel");
      const waiting = client.call("notes_wait");
      await sendNotes(session, board);
      const { notes } = await waiting;
      assert.deepEqual(
        notes.map(({ note, source }) => [note, source.file.split("/").at(-1)]),
        [
          ["Recent", `App.${ending}`],
          ["Cancel", `Order.${ending}`],
        ],
      );
      assert.match(notes[1].context, /^Order 8/);

      for (const { id, note, html, source, image } of notes) {
        assert.ok(image.includes("Inkgate page capture"));
        const [typo] = html.match(/Recnet|Cancle/i);
        if (name !== "vue")
          assert.match(server.read(source.file).split("\n")[source.line - 1], /Recnet|Cancle/);
        server.edit(source.file, typo[0] + typo.slice(1).toLowerCase(), note);
        assert.equal((await client.call("note_reply", { id, text: `Now “${note}”` })).ok, true);
      }
      const states = async () => String((await client.call("notes_wait")).notes.map((it) => it.state));
      await until(async () => (await states()) === "changed,changed", "both markers to stay, as changed");

      await page.reload();
      const reloaded = await session.boardOf(page, board);
      await click(reloaded, "button", "Notes");
      for (const { note } of notes) await until(() => says(reloaded, `Now “${note}”`), "the reply");
      await until(async () => (await states()) === "changed,changed", "both markers after a reload");
    });
  }
});
