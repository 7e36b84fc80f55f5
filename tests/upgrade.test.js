// A database with journals of format 1 opens whole, however its migration is interrupted.
//
// The fixture has every record that the last build of format 1 wrote in Chromium, and the file that it
// saved of each project. The person drew on /notes and added a picture and an anchored marker, the page
// added a rectangle, and an MCP client made a deck. The project of /draft was renamed "Final" while it
// was closed, and then opened on /other.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { beforeEach, test } from "node:test";
import { draw, holds, menu, says, stopsSaying } from "./support/board.js";
import { records } from "./support/database.js";
import { NOT_SAVED, breakStorage } from "./support/faults.js";
import { check, click, downloaded, find, inBrowsers, until } from "./support/index.js";
import { Pixels } from "./support/pixels.js";

const FIXTURE = readFileSync(new URL("fixtures/database-1.json", import.meta.url), "utf8");

/** Runs in the background. Counts the writes that reach their commit, and with `hold` lets none end. */
function watchCommits(global, hold) {
  const { prototype } = global.IDBTransaction;
  const { commit } = prototype;
  global.commits = 0;
  prototype.commit = function () {
    global.commits++;
    const keepBusy = () => (this.objectStore("projects").count().onsuccess = keepBusy);
    return hold ? keepBusy() : commit.call(this);
  };
}

inBrowsers.long((session) => {
  const inBackground = (work, input) => session.driver.inBackground(work, input);
  let fixture;

  beforeEach(async () => {
    fixture = JSON.parse(FIXTURE.replaceAll(JSON.parse(FIXTURE).origin, session.site.origin()));
    await records(session, { clear: true, put: fixture.records });
  });

  async function boardAt(path, top = 250) {
    const button = `<button id=buy style="position: absolute; left: 400px; top: ${top}px">Buy now</button>`;
    return session.drawOn(await session.open(`<!doctype html><title>New</title>${button}`, { path }));
  }

  async function isWhole(board, name) {
    await menu(board, "Save to a file");
    if (JSON.stringify(fixture.files[name]).includes('"anchor"')) {
      await check(board, "Include the page's words and the notes' pictures");
      await click(board, "button", "Save");
    }
    assert.deepEqual(JSON.parse((await downloaded(session, ".inkgate")).content), fixture.files[name]);
    assert.equal(await says(board, "damaged"), false);
  }

  async function formatOf(name) {
    const { projects, journals } = await records(session);
    const [id] = projects.find(([, project]) => project.name === name);
    return journals.find(([[project]]) => project === id)[1].match(/^inkgate journal (\d+)/)[1];
  }

  const migration = (name) => until(async () => (await formatOf(name)) !== "1", `${name} to be migrated`);

  test("every project is listed with its picture, and opens whole before and after its migration", async () => {
    const tab = await session.openBoard();
    await menu(tab, "Projects…");
    await find(tab, "button", "Open Final");
    const pictures = await tab.$$eval("dialog img", (all) => all.map(({ src }) => src));
    assert.deepEqual(pictures.sort(), fixture.records.thumbnails.map(([, picture]) => picture).sort());
    await click(tab, "button", "Open Deck");
    await find(tab, "button", "Add a slide");
    await isWhole(tab, "Deck");
    await migration("Deck");
    await tab.close();

    for (const [path, name] of [
      ["/notes", "Notes"],
      ["/draft", "Final"],
    ]) {
      const board = await boardAt(path);
      await isWhole(board, name);
      await migration(name);
      await board.page().close();
    }
    await isWhole(await boardAt("/notes"), "Notes");
    const other = await boardAt("/other");
    await isWhole(other, "Final");
    await menu(other, "Projects…");
    await click(other, "button", "Open Deck");
    await find(other, "button", "Add a slide");
    await isWhole(other, "Deck");
    const rowsOf = ({ projects }) => projects.map(([, { id, name, changedAt }]) => [id, name, changedAt]);
    assert.deepEqual(rowsOf(await records(session)), rowsOf(fixture.records));
  });

  test("an anchored marker still follows its element", async () => {
    const board = await boardAt("/notes", 600);
    const { x, y } = fixture.files.Notes.pages[0].objects.find(({ type }) => type === "marker").geometry;
    const isRed = async (y) => {
      const [red, green] = (await Pixels.onScreen(board.page(), { x: x - 9, y, width: 1, height: 1 })).at(
        0,
        0,
      );
      return red > green + 80;
    };
    await until(() => isRed(y + 350), "the marker at its element");
    assert.equal(await isRed(y), false);
  });

  for (const how of ["full", "half"]) {
    test(`a migration that the storage refuses (${how}) changes nothing, and is made later`, async () => {
      await inBackground(breakStorage, how);
      const board = await boardAt("/draft");
      await isWhole(board, "Final");
      await draw(board, "Ellipse", 500);
      await until(() => says(board, NOT_SAVED), "the failure");
      assert.deepEqual(await records(session), fixture.records);
      await inBackground(breakStorage);
      await stopsSaying(board, NOT_SAVED);
      await migration("Final");
      await board.page().reload();
      await holds(await session.boardOf(board.page()), ["Diamond", "Ellipse"]);
    });
  }

  const ENDINGS = {
    "the worker stops": async (board) => {
      await session.stopWorker();
      await board.page().close();
    },
    "the browser is killed": () => session.kill().then(session.relaunch),
  };
  for (const [ending, end] of Object.entries(ENDINGS)) {
    for (const hold of [true, false]) {
      test(`nothing is lost if ${ending} ${hold ? "before" : "as"} the migration commits`, async () => {
        await inBackground(watchCommits, hold);
        const board = await boardAt("/notes");
        await until(() => inBackground((global) => global.commits > 0), "the migration's writes");
        await end(board);
        const again = await boardAt("/notes");
        await isWhole(again, "Notes");
        await migration("Notes");
        await again.page().reload();
        await isWhole(await session.boardOf(again.page()), "Notes");
      });
    }
  }
});
