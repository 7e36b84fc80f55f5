// Notes reach the client that the person chose, and nothing else of the page does.
import assert from "node:assert/strict";
import { test } from "node:test";
import { grantFenced } from "./support/fence.js";
import {
  Pixels,
  Site,
  click,
  downloaded,
  find,
  findText,
  inBrowsers,
  query,
  until,
} from "./support/index.js";
import { markerIsOn } from "./support/marks.js";
import { SEND, sendNotes, writeNote } from "./support/notes.js";

const SHOP = `<!doctype html><html lang=en><title>Shop</title><body style="margin: 160px 300px">
<h1>Recnet orders</h1><p style="margin-top: 300px"><button id=pay>Pay</button></p>`;

const STAFF = `<!doctype html><html lang=en><title>Staff</title><body style="margin: 200px 300px">
<div><button id=edit>Edit</button> <b id=pay style="padding: 20px; background: rgb(250 1 2)">Salary 91,000</b></div>`;

inBrowsers.long((session) => {
  test("a part that is hidden after the marking is in no note's words or picture", async (t) => {
    const [page, client] = [await session.open((await Site.of(t)).serve(STAFF)), await session.mcp()];
    const board = await session.drawOn(page);
    await writeNote(board, "#edit", "Beside it");
    await writeNote(board, "#pay", "On it");
    await click(board, "button", "Browse the page");
    await session.request(client, { permissions: ["notes"] });
    await grantFenced(session, client, page, { hidden: ["#pay"] });
    await page.bringToFront();
    if (session.name === "chromium") {
      const isVouchedFor = () => board.$(".consent-watched button:not([aria-haspopup])");
      await until(isVouchedFor, "Send notes to need no window, with the fence's outline showing");
    }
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

  test("Send notes opens the form, and only sent notes reach the client, also after a restart", async (t) => {
    const [page, client] = [await session.open((await Site.of(t)).serve(SHOP)), await session.mcp()];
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

const APP = `${SHOP}<div role=dialog hidden style="position: fixed; inset: 100px 200px; background: white">Sure?</div>`;

inBrowsers.long((session) => {
  test("the notes of two routes are sent and exported together, and a reply on the other is told", async (t) => {
    const site = await Site.of(t);
    const [one, two] = ["/one", "/two"].map((path) => site.serve(SHOP, { path }));
    const [page, client] = [await session.open(one), await session.mcp()];
    const first = await session.drawOn(page);
    await session.request(client, { permissions: ["notes"] });
    await page.bringToFront();
    await writeNote(first, "h1", "Typo");
    // The export waits for the picture.
    await click(first, "button", "Menu");
    await click(first, "menuitem", "Export notes with pictures");
    await downloaded(session, ".html");
    await page.goto(two);
    const board = await session.boardOf(page, first);
    // Firefox allows pictures again once the toolbar button has been pressed.
    if (session.name === "firefox") await session.inPopup(page, async () => {});
    await writeNote(board, "#pay", "Too small");
    const count = () => board.evaluate(() => document.querySelector(".consent-count")?.dataset.count);
    await until(async () => (await count()) === "2", "both notes to count");
    const height = await board.$eval(".tools", (it) => it.offsetHeight);
    assert.ok(height < 60, `the tools wrap, to ${height} px`);
    await sendNotes(session, board);
    const { notes } = await client.call("notes_wait");
    const summary = notes.map(({ note, url, image }) => [note, url, Boolean(image)]);
    assert.deepEqual(summary, [
      ["Too small", two, true],
      ["Typo", one, true],
    ]);

    await client.call("note_reply", { id: notes[1].id, text: "Mended" });
    await findText(board, "New replies to 1 note on other pages.");
    await click(board, "button", "Show notes");
    await findText(board, "Mended");
    await click(board, "button", "Menu");
    await click(board, "menuitem", "Export notes with pictures");
    const html = String((await downloaded(session, ".html")).content);
    assert.deepEqual([html.match(/<img /g).length, html.includes("Mended")], [2, true]);
  });

  test("a marker makes way for a dialog, and the bar for a note", async (t) => {
    const page = await session.open((await Site.of(t)).serve(APP));
    const board = await session.drawOn(page);
    await writeNote(board, "#pay", "Too small, and far too pale");
    await markerIsOn(page, "#pay");
    for (const hidden of [false, true]) {
      await page.$eval("[role=dialog]", (it, hidden) => (it.hidden = hidden), hidden);
      await markerIsOn(page, hidden ? "#pay" : null);
    }
    await page.$eval("#pay", (it) => (it.style = "position: absolute; top: 30px; right: 420px"));
    await until(() => board.$eval(".corner", (it) => it.getBoundingClientRect().top > 40), "the bar to move");
  });
});
