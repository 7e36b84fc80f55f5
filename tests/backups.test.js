// Export all and Restore.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { drawnPage } from "./support/board.js";
import { breakStorage } from "./support/faults.js";
import {
  ROOT,
  click,
  createRect,
  downloaded,
  drop,
  findText,
  inBrowsers,
  pick,
  until,
} from "./support/index.js";

const FORMAT_1 = readFileSync(
  join(ROOT, "crates/engine/session/tests/fixtures/format-1.inkgate-backup"),
  "utf8",
);
const NAME = "all.inkgate-backup";

/** A project's file, with one text object for each of `texts`. */
function project(name, ...texts) {
  const objects = texts.map((text, index) => ({
    id: `text-${index}`,
    type: "text",
    visible: text.length < 100,
    geometry: { x: 0, y: 40 * index, text },
  }));
  const settings = { name: "Page 1", canvas: { width: 1280, height: 800 } };
  return { formatVersion: 1, name, pages: [{ id: "page-1", settings, objects }] };
}

/** A backup of these projects, all last changed at one time. */
function backupOf(projects, changedAt = Date.UTC(2020, 5, 15)) {
  const fields = { backupVersion: 2, projectCount: projects.length, changedAt, address: null };
  return projects.map((project) => `${JSON.stringify({ ...fields, project })}\n`).join("");
}

async function choose(board, item) {
  await click(board, "button", "Menu");
  await click(board, "menuitem", item);
}

/** Waits until the list has `count` cards whose names start with `prefix`, and returns them in order. */
function cards(board, prefix, count) {
  return until(async () => {
    const all = await board.$$eval(".projects li", (items) =>
      items.map((item) => ({
        name: item.querySelector(".name").textContent,
        date: item.querySelector(".muted:last-child").textContent,
        preview: item.querySelector("img")?.src.split(";")[0],
      })),
    );
    const found = all.filter(({ name }) => name.startsWith(prefix));
    return found.length === count && found;
  }, `${count} cards of ${prefix}`);
}

/** Runs in the background. Adds a line that is not JSON to the journal of the project of this name. */
async function damageJournal(global, name) {
  const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await result(global.indexedDB.open("inkgate"));
  const transaction = database.transaction(["projects", "journals"], "readwrite");
  const [projects, journals] = ["projects", "journals"].map((store) => transaction.objectStore(store));
  const { id } = (await result(projects.getAll())).find((record) => record.name === name);
  const key = (await result(journals.getAllKeys())).findLast((key) => key[0] === id);
  journals.put(`${await result(journals.get(key))}{"edit":{"chan\n`, key);
  await new Promise((resolve) => (transaction.oncomplete = resolve));
  database.close();
}

inBrowsers.long((session) => {
  async function openList() {
    const board = await session.openBoard();
    await choose(board, "Projects…");
    return board;
  }

  async function restore(board, content, name = NAME) {
    await until(() => board.$(".projects .actions button:not([aria-disabled])"), "the last task to end");
    await click(board, "button", "Restore…");
    await pick(session, board, name, content);
  }

  async function exportAll(board) {
    await click(board, "button", "Export all");
    const text = String((await downloaded(session, ".inkgate-backup")).content);
    return {
      text,
      lines: text
        .trimEnd()
        .split("\n")
        .map((line) => JSON.parse(line)),
    };
  }

  test("an old copy is restored with its date and a preview, under another name, and only once", async () => {
    await drawnPage(session, "Plan");
    const board = await openList();
    const backup = backupOf([project("Plan", "Old words"), project("Plan B", "Other words")]);
    await restore(board, backup);
    await findText(board, "Restored 2 projects. 1 differs from a project of the same name");
    const [current, ...restored] = await cards(board, "Plan", 3);
    assert.equal(current.name, "Plan");
    assert.deepEqual(restored.map(({ name }) => name).sort(), ["Plan (restored)", "Plan B"]);
    for (const { date, preview } of restored) {
      assert.match(date, /2020/);
      assert.equal(preview, "data:image/png");
    }

    await restore(board, backup);
    await findText(board, "Nothing was restored. 2 projects were already here.");
    const { text, lines } = await exportAll(board);
    assert.equal(lines.find(({ project }) => project.name === "Plan B").changedAt, Date.UTC(2020, 5, 15));
    await restore(board, text);
    await findText(board, `Nothing was restored. ${lines.length} projects were already here.`);
  });

  test("a backup of format 1, saved by Windows, is restored after all current work", async () => {
    await drawnPage(session, "Test of today");
    const board = await openList();
    const saved = `\ufeff${FORMAT_1.replaceAll("\n", "\r\n\r\n")}`;
    await restore(board, saved, "ALL.INKGATE-BACKUP");
    await findText(board, "Restored 2 projects.");
    const [current, ...restored] = await cards(board, "Test", 3);
    assert.equal(current.name, "Test of today");
    for (const { date, preview } of restored)
      assert.deepEqual([date, preview], ["Restored, with no date", "data:image/png"]);
    await click(board, "button", "Open Test");
    await choose(board, "Projects…");
    await restore(board, FORMAT_1);
    await findText(board, "2 projects were already here.");
  });

  test("a backup that is cut short gives its whole projects, and names what is missing", async () => {
    const board = await openList();
    const backup = backupOf(["Cut 1", "Cut 2", "Cut 3"].map((name) => project(name, `Words of ${name}`)));
    await restore(board, backup.slice(0, backup.indexOf("Words of Cut 2")));
    await findText(board, "Restored 1 project.\nLine 2 (“Cut 2”) was not restored: it is cut short.");
    await findText(board, "The backup has only 2 of its 3 projects");
    await cards(board, "Cut", 1);
  });

  test("Open… and a drop restore a backup, and Restore… takes a project and explains any other file", async () => {
    const { board, agent } = await drawnPage(session, "Stays open");
    await choose(board, "Open…");
    await pick(session, board, NAME, backupOf([project("Kind 1", "One")]));
    await findText(board, "Restored 1 project.");
    await drop(board, "misnamed.inkgate", backupOf([project("Kind 2", "Two"), project("Kind 3", "Three")]));
    await findText(board, "Restored 2 projects.");
    await choose(board, "Projects…");
    await restore(board, JSON.stringify(project("Kind 4", "Four"), null, 2), "one.inkgate");
    await cards(board, "Kind", 4);
    await restore(board, "<svg/>", "logo.svg");
    await findText(board, "logo.svg could not be read: it is neither a backup nor a project");
    assert.equal((await agent.call("getState")).objects[0].id, "kept");
  });

  test("a restore and an export show progress and can be cancelled, and the restore can be finished later", async () => {
    const board = await openList();
    // The worker never hears of the job after the next `allowed` ones of this kind.
    const holdBack = (kind, allowed) =>
      board.evaluate(
        (kind, allowed) => {
          const post = (window.post ??= Worker.prototype.postMessage);
          Worker.prototype.postMessage = function (message, transfer) {
            if (!message[0].includes(kind) || allowed-- > 0) post.call(this, message, transfer);
          };
        },
        kind,
        allowed,
      );
    const backup = backupOf(["Slow 1", "Slow 2", "Slow 3", "Slow 4"].map((name) => project(name, name)));
    await holdBack("TakeProject", 2);
    await restore(board, backup);
    await findText(board, "Restoring project 3…");
    assert.equal(await board.$eval(".projects progress", (bar) => bar.value), 0.75);
    await click(board, "button", "Cancel");
    await findText(board, "Restored 2 projects. The rest was cancelled.");
    await cards(board, "Slow", 2);

    await holdBack("AddToBackup", 1);
    await restore(board, backup);
    await findText(board, "Restored 2 projects. 2 projects were already here.");
    await click(board, "button", "Export all");
    await findText(board, "Exporting project 2 of");
    await click(board, "button", "Cancel");
    await findText(board, "The export was cancelled.");
  });

  test("a restore that meets a full disk says where it stopped, and why", async () => {
    const board = await openList();
    await session.driver.inBackground(breakStorage, "full");
    try {
      await restore(board, backupOf([project("No room", "Words")]));
      await findText(board, "Nothing was restored.\nThe restore stopped at “No room”: ");
      await findText(board, "the disk may be full");
    } finally {
      await session.driver.inBackground(breakStorage, null);
    }
  });

  test("a restore in a private window reports no project, and keeps none", async () => {
    const board = await session.drawOn(await session.openPrivate());
    await choose(board, "Projects…");
    await restore(board, backupOf([project("Private", "Words")]));
    await findText(board, "Nothing was restored.\nThe restore stopped at “Private”: ");
    assert.match(
      await board.$eval(".projects .warning", (toast) => toast.innerText),
      /private window stores no projects/,
    );
    await cards(board, "Private", 0);
  });

  test("a backup has the work that a full disk kept from being stored", async () => {
    const { page, board } = await drawnPage(session, "Unsaved");
    await session.driver.inBackground(breakStorage, "full");
    try {
      await click(board, "button", "Rectangle");
      await page.mouse.click(600, 500);
      await findText(board, "not saved");
      await choose(board, "Projects…");
      const { lines } = await exportAll(board);
      assert.equal(
        lines.find(({ project }) => project.name === "Unsaved").project.pages[0].objects.length,
        2,
      );
    } finally {
      await session.driver.inBackground(breakStorage, null);
    }
  });

  test("neither a backup nor a saved file has what only the history holds", async () => {
    const { board, agent } = await drawnPage(session, "History");
    assert.ok((await agent.apply([createRect("gone", { label: "A secret" })])).ok);
    assert.ok((await agent.apply([{ op: "delete", id: "gone" }])).ok);
    await choose(board, "Save to a file");
    const file = String((await downloaded(session, ".inkgate")).content);
    await choose(board, "Projects…");
    const { text, lines } = await exportAll(board);
    // Only the backup says which page an object was made on.
    const drawing = ({ pages }) => pages.map((page) => page.objects.map((it) => ({ ...it, anchor: null })));
    const { project } = lines.find(({ project }) => project.name === "History");
    assert.deepEqual(drawing(project), drawing(JSON.parse(file)));
    assert.match(file, /"kept"/);
    assert.doesNotMatch(file + text, /A secret|"gone"/);
  });

  test("a backup has all that is sound of a damaged project, and the person is told", async () => {
    await (await drawnPage(session, "Damaged")).page.close();
    await session.driver.inBackground(damageJournal, "Damaged");
    const board = await openList();
    const { lines } = await exportAll(board);
    assert.equal(
      lines.find(({ project }) => project.name === "Damaged").project.pages[0].objects[0].id,
      "kept",
    );
    await findText(board, "“Damaged” is in the backup, but is not whole. 1 saved change could not be read");
  });

  test("the board's memory follows the largest project, and not the backup", async () => {
    const board = await openList();
    const memory = () =>
      board.evaluate(
        async () => (await (await import("/wasm/board-ui.js")).default()).memory.buffer.byteLength,
      );
    const texts = (index) => Array.from({ length: 5 }, () => String(index % 10).repeat(100_000));
    const backup = backupOf(
      Array.from({ length: 24 }, (_, index) => project("Large", `${index}`, ...texts(index))),
    );
    const before = await memory();
    await restore(board, backup);
    await findText(board, "Restored 24 projects.");
    const { lines } = await exportAll(board);
    assert.equal(lines.filter(({ project }) => project.name === "Large").length, 24);
    assert.ok((await memory()) - before < backup.length / 2);
  });
});
