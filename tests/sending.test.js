// Notes reach the client that the person chose, and nothing else of the page does.
import assert from "node:assert/strict";
import { test } from "node:test";
import { grantFenced } from "./support/fence.js";
import { Pixels, click, find, inBrowsers, query, until } from "./support/index.js";
import { SEND, sendNotes, writeNote } from "./support/notes.js";

const SHOP = `<!doctype html><html lang=en><title>Shop</title><body style="margin: 160px 300px">
<h1>Recnet orders</h1><p style="margin-top: 300px"><button id=pay>Pay</button></p>`;

const STAFF = `<!doctype html><html lang=en><title>Staff</title><body style="margin: 200px 300px">
<div><button id=edit>Edit</button> <b id=pay style="padding: 20px; background: rgb(250 1 2)">Salary 91,000</b></div>`;

inBrowsers((session) => {
  test("a part that is hidden after the marking is in no note's words or picture", async () => {
    const [page, client] = [await session.open(STAFF), await session.mcp()];
    const board = await session.drawOn(page);
    await writeNote(board, "#edit", "Beside it");
    await writeNote(board, "#pay", "On it");
    await click(board, "button", "Browse the page");
    await session.request(client, { permissions: ["notes"] });
    await grantFenced(session, client, page, { hidden: ["#pay"] });
    await page.bringToFront();
    await sendNotes(session, board);
    const { notes } = await client.call("notes_wait");
    assert.deepEqual(
      notes.map((it) => it.text),
      ["Edit", undefined],
    );
    for (const { image, ...note } of notes) {
      assert.doesNotMatch(JSON.stringify(note), /Salary|#pay/);
      const pixels = await Pixels.of(page, image);
      const count = (color) => pixels.where((it) => String(it) === color).length;
      assert.deepEqual([count("250,1,2"), count("128,128,128") > 5000], [0, true]);
    }
  });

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
    const [{ note, text, state, url, image }, ...others] = first.notes;
    assert.deepEqual([note, text, state, url, others], ["Typo", "Recnet orders", "attached", page.url(), []]);
    assert.ok(image.includes("Inkgate page capture"));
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
