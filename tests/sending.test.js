// Notes reach the client that the person chose, and nothing else of the page does.
import assert from "node:assert/strict";
import { test } from "node:test";
import { click, find, inBrowsers, query, until } from "./support/index.js";
import { SEND, sendNotes, writeNote } from "./support/notes.js";

const SHOP = `<!doctype html><html lang=en><title>Shop</title><body style="margin: 160px 300px">
<h1>Recnet orders</h1><p style="margin-top: 300px"><button id=pay>Pay</button></p>`;

inBrowsers((session) => {
  test("Send notes opens the form, and only sent notes reach the client, also after a restart", async () => {
    const [page, client] = [await session.open(SHOP), await session.mcp()];
    const board = await session.drawOn(page);
    assert.equal((await client.call("notes_wait")).error.code, "access_not_granted");
    await writeNote(board, "h1", "Typo");
    await click(board, "button", SEND);
    await find(board, "list", "Notes to send");
    await session.allow(board);

    await writeNote(board, "#pay", "Not sent yet");
    await session.stopWorker();
    const first = await until(async () => [await client.call("notes_wait")].find((it) => it.ok), "the notes");
    const [{ id, note, text, state }, ...others] = first.notes;
    assert.deepEqual([note, text, state, others], ["Typo", "Recnet orders", "attached", []]);
    assert.equal((await client.call("page_read")).error.code, "access_not_granted");
    assert.equal((await client.call("draw_get_state")).error.code, "access_not_granted");

    const waiting = client.call("notes_wait", { after: first.cursor });
    await sendNotes(session, board);
    assert.deepEqual(
      (await waiting).notes.map((it) => it.note),
      ["Not sent yet"],
    );
    await until(async () => !(await query(board, "button", SEND)), "no notes to send");
  });
});
