// Pictures and outlines of a page: without a board, of one part, and inside a fence.
import assert from "node:assert/strict";
import { test } from "node:test";
import { grantFenced } from "./support/fence.js";
import { OTHER_HOST, inBrowsers } from "./support/index.js";
import { createPatch, findColors, patchesAreOn } from "./support/marks.js";
import { Pixels } from "./support/pixels.js";

const RED = [250, 1, 2];
const GREEN = [3, 251, 4];
const BLUE = [5, 6, 252];
const WHITE = [255, 255, 255];
const MASK = [128, 128, 128];

const STYLE = `<!doctype html><style>
  html { scroll-behavior: smooth } body { margin: 40px; font: 16px sans-serif } input { background: rgb(${RED}) }
</style>`;

const longPage = (foreign) => `${STYLE}
<input type=password> <input autocomplete=cc-number> <span id=closed></span> <iframe src="${foreign}"></iframe>
<iframe srcdoc="<input autocomplete=one-time-code style='background: rgb(${RED})'>"></iframe>
<h1>Orders<span style="opacity: 0"> unseen</span></h1><h2 style="color: white">unseen</h2>
<input type=date style="background: none"><video controls></video><details><summary>More</summary></details>
<div id=panel style="margin-top: 3000px; height: 100px; overflow: auto">
  <button style="margin-top: 500px; width: 90px; height: 40px; border: 0; background: rgb(${GREEN})">Far</button></div>
<div id=tall style="width: 200px; height: 1400px; border-bottom: 100px solid rgb(${BLUE}); background: rgb(${GREEN})">
  <input type=password value=abc style="margin-top: 1200px"></div>
<script>document.querySelector("#closed").attachShadow({ mode: "closed" }).innerHTML =
  "<input type=password style='background: rgb(${RED})'>"</script>`;

/** The two differ only outside `#part` and in `#hidden`, and have everything in the same places. */
function twin(index) {
  const [word, color] = [["alpha", "gamma"][index], ["red", "blue"][index]];
  return `${STYLE}<style>
    body { font-family: monospace } .out { position: absolute; margin: 0; color: ${color} }
    body:not(.granted) .out { display: none }
    #badge::after { content: "${word}"; position: absolute; left: 300px; top: 130px }
  </style><main id=${word} style="height: 600px"><h1>${word}</h1><label for=name>${word}</label>
  <p class=out style="left: 300px; top: 180px; z-index: -1">${word}</p>
  <p class=out style="left: 300px; top: 345px">${word}</p>
  <section id=part style="position: absolute; left: 100px; top: 150px; width: 500px; height: 260px">
    <h2>Inside</h2><input id=name style="background: white"> <input type=password value=${word}>
    <div id=hidden style="width: 200px; height: 50px; margin: 20px"><h3 style="white-space: nowrap">${word.repeat(6)}</h3></div>
    <div id=card style="position: absolute; left: 180px; top: 185px; width: 150px; height: 50px; background: rgb(${GREEN})"></div>
  </section>
  <div class=out style="left: 550px; top: 160px; width: 90px; height: 40px; background: ${color}; pointer-events: none"></div>
  <div class=out id=badge style="left: 200px; top: 100px"></div></main>`;
}

inBrowsers.long((session) => {
  async function picture(client, target) {
    const reply = await client.call("draw_get_preview", { view: "page", target, maxSize: 2000 });
    assert.ok(reply.ok, reply.error?.message);
    return reply;
  }

  test("without a board, a picture masks secrets, and shows a part that is scrolled away", async () => {
    const foreign = session.site.serve(`<body style="background: rgb(${RED})">`, { host: OTHER_HOST });
    const [page, client] = [await session.open(longPage(foreign)), await session.mcp()];
    await session.inPopup(page, async () => {});
    assert.equal((await session.request(client, { permissions: ["pageRead"] })).canvasId, null);
    await page.bringToFront();
    const outline = await client.call("page_outline");
    assert.ok(outline.elements.some(({ role, text }) => role === "heading" && text === "Orders"));
    assert.doesNotMatch(JSON.stringify(outline), /unseen/);

    const whole = await picture(client);
    assert.deepEqual(whole.bounds, outline.viewport);
    assert.ok(Buffer.from(whole.image).includes("Inkgate page capture"));
    const [red, mask] = await findColors(page, whole.image, [RED, MASK]);
    assert.deepEqual([red, Boolean(mask)], [null, true]);

    await page.evaluate(() => scrollTo({ top: 30, behavior: "instant" }));
    const [ref] = /\be\d+\b/.exec((await client.call("page_read", { target: "#panel > button" })).text);
    const far = await picture(client, ref);
    assert.deepEqual(far.bounds, (await client.call("page_outline", { selector: ref })).elements[0].box);
    assert.deepEqual((await Pixels.of(page, far.image)).at(5, 5), GREEN);

    const tall = await Pixels.of(page, (await picture(client, "#tall")).image);
    const colors = [5, 700, 1210, 1395, 1405, 1495].map((y) => tall.at(20, y));
    assert.deepEqual([tall.height, colors], [1500, [GREEN, GREEN, MASK, GREEN, BLUE, BLUE]]);
    assert.deepEqual(
      await page.evaluate(() => [scrollY, document.querySelector("#panel").scrollTop]),
      [30, 0],
    );

    // Only Chromium can be pinched from a test. Masks would not fit what it then captures.
    if (session.name === "chromium") {
      const cdp = await page.createCDPSession();
      await cdp.send("Emulation.setPageScaleFactor", { pageScaleFactor: 2 });
      await page.waitForFunction(() => visualViewport.scale === 2);
      for (const target of [undefined, ref])
        assert.match(
          (await client.call("draw_get_preview", { view: "page", target })).error.message,
          /pinch/,
        );
      await cdp.send("Emulation.setPageScaleFactor", { pageScaleFactor: 1 });
      await page.waitForFunction(() => visualViewport.scale === 1);
    }

    await page.$eval("input", (it) => void it.animate({ marginLeft: ["0px", "900px"] }, 20_000));
    assert.match((await client.call("draw_get_preview", { view: "page" })).error.message, /kept moving/);
  });

  test("with a board, a ref is an anchor, and a part's picture has the marks on it", async () => {
    const [page, client] = [await session.open(longPage("about:blank")), await session.mcp()];
    await session.drawOn(page);
    const { canvasId } = await session.request(client, { permissions: ["create", "pageRead"] });
    const [ref] = /\be\d+\b/.exec((await client.call("page_read", { target: "#tall" })).text);
    const [{ box }] = (await client.call("page_outline", { selector: ref, canvasId })).elements;
    assert.ok((await client.apply([createPatch("mark", { selector: ref, box }, BLUE)])).ok);
    assert.equal((await client.call("draw_get_state")).objects[0].anchor.selector, "#tall > input");
    for (const selector of ["input[VALUE^=a]", String.raw`input[\76 alue^=a]`]) {
      const { error } = await client.apply([createPatch("guess", { selector, box }, BLUE)]);
      assert.match(error.message, /no visible element/);
    }
    const part = await Pixels.of(page, (await picture(client, ref)).image);
    assert.deepEqual([part.at(5, 5), part.at(50, 5)], [BLUE, MASK]);
  });

  test("inside a fence, a ref is an anchor, and a picture has the mark where its element now is", async () => {
    const [page, client] = [await session.open(twin(0)), await session.mcp()];
    await grantFenced(session, client, page, { picked: ["#part"] });
    await session.drawOn(page);
    await session.request(client, { permissions: ["create"] });
    await page.bringToFront();
    const [card] = (await client.call("page_outline", { selector: "#card" })).elements;
    assert.ok((await client.apply([createPatch("mark", card, BLUE)])).ok);
    await page.$eval("#card", (it) => (it.style.left = "20px"));
    await patchesAreOn(page, [["#card", BLUE]]);
    const part = await Pixels.of(page, (await picture(client, card.selector)).image);
    assert.deepEqual([part.at(5, 5), part.at(50, 5)], [BLUE, GREEN]);
  });

  test("pages that differ only outside a fence give the same outline and the same picture", async () => {
    const seen = [];
    for (const index of [0, 1]) {
      const [page, client] = [
        await session.open(twin(index), { path: `/twin-${index}` }),
        await session.mcp(),
      ];
      await session.inPopup(page, async () => {});
      await grantFenced(session, client, page, { picked: ["#part"], hidden: ["#hidden"] });
      // The picker would have taken what lies within the part's box.
      await page.evaluate(() => document.body.classList.add("granted"));
      await page.bringToFront();
      const { elements } = await client.call("page_outline");
      const errors = [];
      for (const target of ["h1", "#hidden", "main h2", "#none"])
        errors.push((await client.call("draw_get_preview", { view: "page", target })).error);
      assert.deepEqual(errors, Array(4).fill({ ...errors[3], code: "element_not_found" }));
      seen.push({ elements, pixels: await Pixels.of(page, (await picture(client)).image) });
    }
    const [one, other] = seen;
    assert.deepEqual(one.elements, other.elements);
    assert.deepEqual(
      one.elements.map(({ text }) => text),
      ["Inside", "", ""],
    );
    assert.ok(one.pixels.data.equals(other.pixels.data), "the pictures differ");
    assert.deepEqual(
      [one.pixels.at(20, 20), one.pixels.at(110, 400), one.pixels.at(310, 352)],
      [MASK, WHITE, GREEN],
    );
    const isMasked = (color) => String(color) === String(MASK);
    const { width, height } = one.pixels;
    assert.deepEqual(
      one.pixels.where((it) => !isMasked(it), { x: 600, y: 0, width: width - 600, height }),
      [],
    );
  });
});
