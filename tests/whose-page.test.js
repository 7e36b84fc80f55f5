// Which page a mark shows on, and what leaves of that page in a file.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Site, check, click, downloaded, findText, inBrowsers, pick, query, until } from "./support/index.js";
import { findColors, markerIsOn, placeMarker } from "./support/marks.js";

const MAIL = `<!doctype html><title>Mail</title><body style="margin: 160px 320px">
  <h1>Mail</h1><div id="subject"></div><p><button id="reply">Reply</button></p>
  <table><tr id="ann"><td>Ann Lee<td>81,000<td><button>Edit</button><tr><td>Bob<td>64,000<td><button>Edit</button></table>
  <p id="usage">Usage</p>
  <script>
    const show = () => (subject.textContent = location.hash === "#sent/2" ? "Message 2" : "Message 1");
    navigation.addEventListener("currententrychange", show);
    show();
  </script>`;

const APP = `<!doctype html><title>App</title><h1 id="heading"></h1><script>
  const show = () => (heading.textContent = location.hash === "#/teams" ? "Teams" : "Users");
  navigation.addEventListener("currententrychange", show);
  show();
</script>`;

const go = (page, address) => page.evaluate((it) => history.pushState(null, "", it), address);

async function mark(board, selector, note) {
  await placeMarker(board, selector);
  await board.page().keyboard.type(`${note}\n`);
  // The picker would tint the marker.
  await board.page().mouse.move(20, 400);
}

async function choose(board, item) {
  await click(board, "button", "Menu");
  await click(board, "menuitem", item);
}

inBrowsers.long((session) => {
  test("a mark shows on its own item, whatever else the address gains", async () => {
    const page = await session.open(MAIL);
    await go(page, "?id=1#inbox/1");
    await mark(await session.drawOn(page), "#reply", "Too small");
    for (const [address, selector] of [
      ["?id=1#sent/2", null],
      ["?utm_source=mail&id=1#/more", "#reply"],
      ["?id=2#inbox/1", null],
      ["?id=1&sort=name#usage", "#reply"],
    ]) {
      await go(page, address);
      await markerIsOn(page, selector);
    }
  });

  test("cells and a client's objects keep to their route", async () => {
    const page = await session.open(APP);
    await go(page, "#/users");
    const [board, client] = [await session.drawOn(page), await session.mcp()];
    await session.request(client, { permissions: ["create", "cells"] });
    const [blue, green] = [
      [1, 2, 250],
      [1, 200, 2],
    ];
    const geometry = { x: 400, y: 300, width: 60, height: 60 };
    await client.apply([
      { op: "create", object: { id: "box", type: "rect", geometry, style: { fill: `rgb(${blue})` } } },
    ]);
    const source = `\x1b[48;2;${green.join(";")}m    `;
    await client.call("canvas_render", { at: [60, 20], format: "ansi", source });
    async function shows(route, expected) {
      await go(page, route);
      await until(async () => {
        const found = await findColors(page, await page.screenshot(), [blue, green]);
        return expected.every((isShown, at) => isShown === Boolean(found[at]));
      }, `${expected} at ${route}`);
    }
    await shows("#/users", [true, true]);
    // The grant keeps the board in place.
    await shows("#/teams", [false]);
    await shows("#/users", [true, true]);
    await click(board, "button", "Stop");
    await until(async () => !(await query(board, "button", "Stop")), "the grant to end");
    await shows("#/teams", [false, false]);
    await shows("#/users/more", [true, true]);
  });

  test("a file has the page's words only by choice, and its marks hold without them", async () => {
    const page = await session.open(MAIL);
    await go(page, "?token=hush");
    const board = await session.drawOn(page);
    await mark(board, "#reply", "Too small");
    await mark(board, "#ann button", "Misaligned");
    async function save(withWords) {
      await choose(board, "Save to a file");
      if (withWords) await check(board, "Include the page's words and the notes' pictures");
      await click(board, "button", "Save");
      return String((await downloaded(session, ".inkgate")).content);
    }
    const plain = await save(false);
    assert.doesNotMatch(plain, /Ann|81,000|ann"|Reply|#reply|hush|image\//);
    const whole = await save(true);
    assert.match(whole, /Ann Lee/);
    assert.doesNotMatch(whole, /hush/);

    await page.evaluate("document.body.style.marginTop = '60px'");
    await choose(board, "New project");
    await markerIsOn(page, null);
    await choose(board, "Open…");
    await pick(session, board, "Mail.inkgate", plain);
    await markerIsOn(page, "#reply");
  });

  test("a picture of the window says what it leaves out, and the notes' file has it all", async (t) => {
    const html = `${MAIL}<p id="foot" style="margin: 1500px 0 300px">Imprint</p>`;
    const page = await session.open((await Site.of(t)).serve(html));
    const board = await session.drawOn(page);
    await mark(board, "#ann button", "<b>Misaligned");
    await page.evaluate("foot.scrollIntoView({ block: 'center' })");
    await markerIsOn(page, null);
    await mark(board, "#foot", "Outdated");
    await choose(board, "Export the page with its marks");
    await downloaded(session, ".png");
    await findText(board, "leaves out 1 note");
    await click(board, "button", "Export notes with pictures");
    const file = await session.open(String((await downloaded(session, ".html")).content));
    const notes = await file.$$eval("article", (all) =>
      all.map((it) => [it.querySelector("h2").textContent, it.querySelector("img").naturalWidth > 0]),
    );
    assert.deepEqual(notes, [
      ["<b>Misaligned", true],
      ["Outdated", true],
    ]);
    assert.match(await file.$eval("dl", (it) => it.textContent), /Ann Lee/);
  });
});
