// No work is left without a question: large pictures, a full disk, damage, second tabs and private windows.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { afterEach, test } from "node:test";
import { crc32, deflateSync } from "node:zlib";
import { draw, holds, menu, says, stopsSaying } from "./support/board.js";
import { NOT_SAVED, breakStorage } from "./support/faults.js";
import {
  Hands,
  click,
  downloaded,
  drop,
  find,
  findText,
  inBrowsers,
  leaveBy,
  pick,
  until,
} from "./support/index.js";
import { asksToLeave } from "./support/leaving.js";

const LEAVE = "Leave this board?";
const LIVE = "This is a live view";
const EMPTY_PROJECT = JSON.stringify({
  formatVersion: 1,
  name: "From a file",
  pages: [{ id: "page-1", settings: { name: "Page 1", canvas: { width: 1280, height: 800 } } }],
});

/** A PNG of noise, which no compression makes smaller. */
function noise(side) {
  const chunk = (type, data) => {
    const [body, frame] = [Buffer.concat([Buffer.from(type), data]), Buffer.alloc(data.length + 12)];
    frame.writeUInt32BE(data.length);
    body.copy(frame, 4);
    frame.writeUInt32BE(crc32(body), data.length + 8);
    return frame;
  };
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 2, 0, 0, 0]);
  for (const at of [0, 4]) header.writeUInt32BE(side, at);
  const rows = Array.from({ length: side }, () => Buffer.concat([Buffer.of(0), randomBytes(side * 3)]));
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", header),
    chunk("IDAT", deflateSync(Buffer.concat(rows), { level: 0 })),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

/** Runs in the background. Has the database refuse large writes, or take them again. */
function refuseLargeWrites(global, on) {
  const { prototype } = global.IDBObjectStore;
  const put = (global.unlimitedPut ??= prototype.put);
  function limited(value, key) {
    if (value.length > 500_000) throw new global.DOMException("No room.", "QuotaExceededError");
    return put.call(this, value, key);
  }
  prototype.put = on ? limited : put;
}

/** Runs in the background. Gives all stored journal text, after replacing the first of `from` in it. */
async function journals(global, [from, to] = []) {
  const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await result(global.indexedDB.open("inkgate"));
  const store = database.transaction("journals", "readwrite").objectStore("journals");
  const [keys, texts] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
  const at = from ? texts.findLastIndex((text) => text.includes(from)) : -1;
  if (at >= 0) await result(store.put(texts[at].replace(from, to), keys[at]));
  database.close();
  return texts.filter((text) => text.length < 100_000).join("");
}

inBrowsers.long((session) => {
  const inBackground = (work, input) => session.driver.inBackground(work, input);
  const stored = (words) => until(async () => (await inBackground(journals)).includes(words), words);

  async function boardOnNewPage(title = "A page") {
    const page = await session.open(`<!doctype html><title>${title}</title>`);
    return { page, board: await session.drawOn(page) };
  }

  /** Firefox loads the board's frame again when it moves into the dialog, and out of it. */
  async function showAndCloseDialog(page) {
    for (const [method, parent] of Object.entries({ showModal: "dialog", close: "html" })) {
      await page.evaluate((method) => document.querySelector("dialog")[method](), method);
      await until(() => page.$(`${parent} > inkgate-board`), `the board in ${parent}`);
      await session.boardOf(page);
    }
  }

  async function insertPicture(board) {
    await click(board, "button", "Insert an image or a file");
    await pick(session, board, "noise.png", noise(1500));
    await holds(board, ["Image"]);
  }

  afterEach(async () => {
    await inBackground(refuseLargeWrites, false);
    await inBackground(breakStorage);
  });

  test("a stroke after a large picture outlasts a reload at once", async () => {
    const { page, board } = await boardOnNewPage();
    await insertPicture(board);
    await draw(board, "Ellipse");
    const wasAsked = await asksToLeave(page, { answer: "leave" });
    const again = await session.boardOf(page);
    await click(again, "button", "Objects");
    await findText(again, "Ellipse");
    const isMissing = await says(again, "A large change, such as adding a picture, is missing");
    await holds(again, isMissing ? ["Ellipse"] : ["Image", "Ellipse"]);
    assert.ok(wasAsked || !isMissing);
  });

  test("closing the board waits for a picture that is still being read, and leaves a preview", async () => {
    const { page, board } = await boardOnNewPage("Hasty");
    await draw(board, "Ellipse");
    await holds(board, ["Ellipse"]);
    await click(board, "button", "Insert an image or a file");
    await pick(session, board, "noise.png", noise(1500));
    await until(() => board.$(".task, [aria-label=Objects] li + li"), "the file to be taken");
    await click(board, "button", "Close the board");
    await until(async () => !(await page.$("inkgate-board")), "the board to close");
    const again = await session.drawOn(page);
    await holds(again, ["Ellipse", "Image"]);
    await menu(again, "Projects…");
    await until(() => again.$("[aria-label='Open Hasty'] img"), "the preview");
  });

  test("strokes are saved while a picture is not, and leaving asks until it is", async () => {
    const { page, board } = await boardOnNewPage("Heavy");
    await inBackground(refuseLargeWrites, true);
    await page.bringToFront();
    await insertPicture(board);
    await findText(board, NOT_SAVED);
    await draw(board, "Diamond");
    await stored('"diamond"');
    await page.bringToFront();
    assert.equal(await asksToLeave(page), true);

    await inBackground(refuseLargeWrites, false);
    await page.bringToFront();
    await stopsSaying(board, NOT_SAVED);
    assert.equal(await asksToLeave(page), false);
    await holds(await session.boardOf(page), ["Image", "Diamond"]);
  });

  test("a project that a full disk would not delete goes on being saved", async () => {
    const board = await session.openBoard();
    await menu(board, "New project");
    await draw(board, "Rectangle");
    await menu(board, "Projects…");
    await click(board, "button", "Rename Untitled");
    await find(board, "textbox", "Project name");
    await board.keyboard.type("Doomed\n");
    await find(board, "button", "Open Doomed");
    await click(board, "button", "Close");
    await inBackground(breakStorage, "full");
    await draw(board, "Ellipse", 850);
    await findText(board, NOT_SAVED);
    await menu(board, "Projects…");
    await click(board, "button", "Delete Doomed");
    await click(board, "button", "Delete");
    await findText(board, "That did not work");
    await click(board, "button", "Close");
    await inBackground(breakStorage);
    await board.bringToFront();
    await stopsSaying(board, NOT_SAVED);
    // Firefox's driver never hears that one of the extension's pages has loaded.
    await board.evaluate(() => (window.isOld = true));
    await leaveBy(board, "location.reload()");
    await until(() => board.evaluate(() => !window.isOld), "the reload");
    await holds(board, ["Rectangle", "Ellipse"]);

    await click(board, "button", "Undo");
    await holds(board, ["Rectangle"]);
    await click(board, "button", "Undo");
    await holds(board, []);
    await menu(board, "Projects…");
    await find(board, "button", "Open Doomed");
  });

  test("work that a full disk refused outlasts the page's own dialog", async () => {
    const page = await session.open("<!doctype html><title>A page</title><dialog>Hello</dialog>");
    const board = await session.drawOn(page);
    await inBackground(breakStorage, "full");
    await draw(board, "Rectangle", 555);
    await findText(board, NOT_SAVED);
    await showAndCloseDialog(page);
    await holds(await session.boardOf(page), ["Rectangle"]);
    await inBackground(breakStorage);
    await stored('"x":555');
  });

  test("a damaged project opens as a recovered copy, and its original stays", async () => {
    const { page, board } = await boardOnNewPage("Scratched");
    for (const [at, tool] of ["Rectangle", "Diamond", "Ellipse"].entries())
      await draw(board, tool, 500 + at * 120);
    await holds(board, ["Rectangle", "Diamond", "Ellipse"]);
    const stroke = (type, x) => new RegExp(`"id":"(\\w+)","type":"${type}".{0,40}"x":${x}`);
    await until(async () => stroke("ellipse", 740).test(await inBackground(journals)), "the last save");
    const [, id] = (await inBackground(journals)).match(stroke("diamond", 620));
    // One line draws it, and the next keeps it to its page.
    await until(async () => (await inBackground(journals)).split(`"id":"${id}"`).length > 2, "both lines");
    while ((await inBackground(journals)).includes(`"id":"${id}"`))
      await inBackground(journals, [`"id":"${id}"`, '"id":#']);
    await page.reload();
    const again = await session.boardOf(page);
    await findText(again, "“Scratched” is damaged");
    await findText(again, "Missing or out of date: 1 object.");
    await holds(again, ["Rectangle", "Ellipse"]);
    await menu(again, "Projects…");
    await find(again, "button", "Open Scratched (recovered)");
    await find(again, "button", "Open Scratched");
  });

  test("a second tab is a live view, whose file is up to date, until Edit here swaps the two", async () => {
    const first = await boardOnNewPage();
    await draw(first.board, "Rectangle");
    const page = await session.open(first.page.url());
    const board = await session.drawOn(page);
    await findText(board, LIVE);
    await draw(first.board, "Ellipse", 850);
    await holds(board, ["Rectangle", "Ellipse"]);

    await click(board, "button", "Edit here");
    await stopsSaying(board, LIVE);
    await click(board, "button", "Undo");
    await draw(board, "Diamond", 550);
    await holds(first.board, ["Rectangle", "Diamond"]);
    await findText(first.board, LIVE);
    await menu(first.board, "Save to a file");
    const [{ objects }] = JSON.parse((await downloaded(session, ".inkgate")).content).pages;
    assert.deepEqual(
      objects.map(({ type }) => type),
      ["rect", "diamond"],
    );
  });

  test("clearing the history erases deleted work, and no file has it before", async () => {
    const { page, board } = await boardOnNewPage();
    await draw(board, "Rectangle", 333);
    await new Hands(page).press("Delete");
    await draw(board, "Ellipse");
    await stored('"x":333');
    await menu(board, "Save to a file");
    assert.doesNotMatch(String((await downloaded(session, ".inkgate")).content), /"x":333/);
    await menu(board, "Clear undo history…");
    await click(board, "button", "Clear history");
    await until(async () => !(await inBackground(journals)).includes('"x":333'), "the erasure");
    await holds(board, ["Ellipse"]);
  });

  test("a private drawing is kept or asked about, however it is left, and never stored", async () => {
    const page = await session.openPrivate("<!doctype html><title>Private</title><dialog>Hello</dialog>");
    let board = await session.drawOn(page);
    await draw(board, "Rectangle", 777);
    const ways = [
      () => menu(board, "New project"),
      () => drop(board, "other.inkgate", EMPTY_PROJECT),
      () => click(board, "button", "Close the board"),
    ];
    for (const leave of ways) {
      await leave();
      await findText(board, LEAVE);
      await click(board, "button", "Cancel");
      await holds(board, ["Rectangle"]);
    }
    assert.equal(await asksToLeave(page, { answer: "leave" }), true);
    await holds(await session.boardOf(page), ["Rectangle"]);

    await showAndCloseDialog(page);
    board = await session.boardOf(page);
    await holds(board, ["Rectangle"]);

    await menu(board, "New project");
    await findText(board, LEAVE);
    await click(board, "button", "Leave");
    await holds(board, []);
    assert.doesNotMatch(await inBackground(journals), /"x":777/);
  });
});
