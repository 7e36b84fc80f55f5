// Marks on words: quoted by a client, or selected, circled and highlighted by the person.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Hands } from "./support/hands.js";
import { click, inBrowsers, until } from "./support/index.js";
import { noteIsOpen } from "./support/marks.js";
import { areOnWords, linesOf, select } from "./support/words.js";

const SEEING = { permissions: ["create", "canvasRead", "pageRead"] };

const PAGE = `<!doctype html><html lang=en><meta charset=utf-8><title>Letter</title>
<body style="margin: 140px 330px; width: 600px; font: 18px/1.6 sans-serif">
<p id=letter>Dear reader, we ship teh parcel on Monday with <b>great</b>
  <a href=#care>care</a> and <code>tracking</code>, and then teh invoice follows by ordinary mail.</p>
<p id=cjk lang=ja>吾輩は猫である。名前はまだ無い。どこで生れたかとんと見当がつかぬ。</p>
<p id=rtl dir=rtl>כל בני אדם נולדו בני חורין ושווים בערכם ובזכויותיהם</p>
<p><span hidden>unseen</span><span style="color: white">faint</span> <span contenteditable>typed</span>
  <input value=entered></p>`;

const narrow = (page) => page.evaluate(() => (document.body.style.width = "210px"));

async function open(session) {
  const page = await session.open(PAGE, { path: `/${Math.random()}` });
  const [board, client] = [await session.drawOn(page), await session.mcp()];
  await session.request(client, SEEING);
  await page.bringToFront();
  return { page, board, client, state: () => client.call("draw_get_state") };
}

inBrowsers.long((session) => {
  test("a client's highlights keep to their words through reflow and an edit", async () => {
    const { page, client, state } = await open(session);
    const highlight = (anchor) =>
      client.apply([{ op: "create", object: { id: anchor.quote, type: "highlight", anchor } }]);
    const refusal = async (anchor) => JSON.stringify((await highlight(anchor)).error);
    assert.match(await refusal({ quote: "teh" }), /more than once.*selector/);
    for (const quote of ["unseen", "faint", "typed", "entered", " "])
      assert.match(await refusal({ quote }), /not in the visible text/, quote);
    assert.match(await refusal({ quote: "parcel", selector: "#cjk" }), /of what the selector matches/);

    const read = JSON.stringify((await client.sdk.callTool({ name: "page_read", arguments: {} })).content);
    const words = [
      ["#letter", "great\n  care and tracking", /great.*tracking`/.exec(read)[0]],
      ["#letter", "teh parcel"],
      ["#cjk", "どこで生れたかとんと見当"],
      ["#rtl", "בני חורין ושווים בערכם"],
    ];
    for (const [, text, quote = text] of words) assert.equal(await refusal({ quote }), undefined);
    const lines = async () => (await state()).objects.map((it) => it.geometry.lines);
    await areOnWords(page, lines, words);
    await narrow(page);
    await areOnWords(page, lines, words);
    assert.ok((await lines()).flat().length > words.length, "some words are on several lines");

    await page.evaluate(`letter.innerHTML = letter.innerHTML.replace("teh parcel", "the big packet")`);
    await areOnWords(page, lines, words.with(1, ["#letter", "the big packet"]));
    const anchors = (await state()).objects.map(({ anchor }) => [anchor.quote, anchor.changed]);
    assert.deepEqual(anchors.slice(0, 2), [
      ["great care and tracking", undefined],
      ["teh parcel", true],
    ]);
  });

  test("the person marks words by selecting, circling and highlighting them", async () => {
    const { page, board, state } = await open(session);
    const hands = new Hands(page);
    await select(page, "#letter", "teh");
    await click(board, "button", "Numbered marker");
    await noteIsOpen(board);
    await hands.press("Enter");

    await click(board, "button", "Browse the page");
    await select(page, "#cjk", "名前");
    await session.driver.pressShortcut(page);
    await noteIsOpen(board);
    await hands.press("Enter");

    const [word] = await linesOf(page, "#letter", "invoice");
    await click(board, "button", "Ellipse");
    await hands.drag([word.x - 6, word.y - 4], [word.x + word.width + 6, word.y + word.height + 4]);
    const [phrase] = await linesOf(page, "#rtl", "נולדו בני חורין");
    await click(board, "button", "Highlighter");
    await hands.drag([phrase.x + 2, phrase.y + 9], [phrase.x + phrase.width - 2, phrase.y + 12]);

    const quotes = async () => {
      const { markers, objects } = await state();
      return [...markers, ...objects.map((it) => it.anchor)].map((it) => it?.quote).join();
    };
    const expected = "teh,名前,invoice,נולדו בני חורין";
    await until(async () => (await quotes()) === expected).catch(async () =>
      assert.equal(await quotes(), expected),
    );
    await narrow(page);
    async function lines() {
      const [{ geometry: ring }, { geometry: band }] = (await state()).objects;
      return [
        [{ x: ring.x + 6, y: ring.y + 4, width: ring.width - 12, height: ring.height - 8 }],
        band.lines,
      ];
    }
    await areOnWords(page, lines, [
      ["#letter", "invoice"],
      ["#rtl", "נולדו בני חורין"],
    ]);
    await hands.press("Control+z");
    await until(async () => (await state()).objects.length === 1, "one undo to take the highlight back");
  });
});
