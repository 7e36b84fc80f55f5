// What a marker records of its page.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openForEvidence, recorded } from "./support/evidence.js";
import { Pixels, inBrowsers } from "./support/index.js";
import { writeNote } from "./support/notes.js";

const [RED, GREEN, MASK, WHITE] = ["250,1,2", "3,251,4", "128,128,128", "255,255,255"];

const PAGE = `<!doctype html><html lang=en><title>Account</title>
<style>
  body { margin: 0; height: 3000px; background: white }
  li { position: absolute; left: 500px; top: 1300px; list-style: none }
  input, #save { all: unset; display: block; width: 120px; height: 30px; font-size: 0 }
  input { background: rgb(${RED}) } #save { background: rgb(${GREEN}) }
</style>
<ul><li><input type=password value=hunter2><button id=save data-token=hunter2><i hidden>hunter2</i></button>
  <span id=closed></span><p style="margin-top: 150px">Ada Lovelace <textarea>hunter2</textarea></ul>
<script>
  const root = document.querySelector("#closed").attachShadow({ mode: "closed" });
  root.innerHTML = "<input autocomplete=cc-number style='all: unset; height: 20px; background: rgb(${RED})'>";
</script>`;

inBrowsers.long((session) => {
  test("a marker records its page, with a picture that has no marks and no secret fields", async () => {
    const page = await openForEvidence(session, PAGE);
    await page.evaluate(() => scrollTo(0, 1000));
    const board = await session.drawOn(page);
    await writeNote(board, "#save", "Typed while the picture is taken");
    const evidence = await recorded(session, "Typed while the picture is taken", (it) => it.picture);
    const { url, title, viewport, context, html, source, picture, png } = evidence;
    assert.deepEqual(
      { url, title, top: viewport.y, context, html, source, element: picture.element },
      {
        url: page.url(),
        title: "Account",
        top: 1000,
        context: "Ada Lovelace",
        html: '<button id="save"></button>',
        source: undefined,
        element: { x: 500, y: 1330, width: 120, height: 30 },
      },
    );
    assert.ok(png.includes("Inkgate page capture"));
    const pixels = await Pixels.of(page, png);
    const at = (x, y) => String(pixels.at(x - picture.bounds.x, y - picture.bounds.y));
    assert.deepEqual([at(560, 1315), at(560, 1345)], [MASK, GREEN]);
    const others = pixels.where((color) => ![GREEN, MASK, WHITE].includes(String(color)));
    assert.equal(others.length, 0);
  });
});
