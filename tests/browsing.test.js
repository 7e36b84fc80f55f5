// A page under a board works as it did: its controls, its focus, its scrolling, its zoom and its printing.
import assert from "node:assert/strict";
import { test } from "node:test";
import { barIsClearOf, drawAndBrowse, switchTo, turnWheel } from "./support/browsing.js";
import { Hands, click, find, inBrowsers, query, until } from "./support/index.js";
import { boxOf } from "./support/marks.js";

const HEADER_PAGE = `<!doctype html><html lang=en><title>Header</title>
<button id=account style="position: fixed; top: 16px; right: 16px">Account</button>
<aside hidden id=drawer style="position: fixed; inset: 60px 0 0 auto; width: 300px; background: silver">
  <span id=shut style="float: right; padding: 9px; cursor: pointer">×</span></aside>
<button id=opener onclick="drawer.hidden = false">Open</button>`;

const FORM_PAGE = `<!doctype html><html lang=en><title>Form</title><body style="margin: 140px 300px; height: 3000px">
<input id=field value=ac><p id=rich contenteditable>one two</p>
<iframe id=inner srcdoc="<body style='height: 2000px'><input>"></iframe><iframe id=foreign></iframe>
<div id=modal hidden style="position: fixed; inset: 0; background: #0008">
  <div id=panel style="margin: 200px; height: 200px; overflow: auto"><div style="height: 250px"></div></div></div>`;

inBrowsers.long((session) => {
  test("Ctrl+F is the board's while the person draws, and the browser's while they browse", async () => {
    const page = await session.open();
    const board = await session.drawOn(page);
    await new Hands(page).press("Control+f");
    await find(board, "textbox", "Find on the board");
    await switchTo(board, "browsing");
    // A real key would open the browser's own bar, which a test cannot close.
    const isLeftAlone = () =>
      document.body.dispatchEvent(
        new KeyboardEvent("keydown", { key: "f", ctrlKey: true, bubbles: true, cancelable: true }),
      );
    assert.equal(await board.evaluate(isLeftAlone), true);
    assert.equal(await query(board, "textbox", "Find on the board"), null);
  });

  test("the bar uncovers the page's controls, and is moved and folded for the site", async () => {
    const page = await session.open(HEADER_PAGE, { host: "localhost" });
    let board = await session.drawOn(page);
    const hands = new Hands(page);
    await barIsClearOf(board, "#account");
    await switchTo(board, "browsing");
    await page.$eval("#opener", (it) => it.click());
    await barIsClearOf(board, "#account", "#shut");

    const gripIsAt = (x, y) =>
      until(async () => {
        const box = await boxOf(board, ".grip");
        return Math.hypot(box.x + box.width / 2 - x, box.y + box.height / 2 - y) <= 2;
      }, `the grip at ${x}, ${y}`);
    await click(board, "button", "Fold the bar");
    await until(async () => !(await query(board, "button", "Close the board")), "the bar to fold");
    await until(async () => {
      const { x, y, width, height } = await boxOf(board, ".grip");
      await hands.mouse.move(Math.round(x + width / 2), Math.round(y + height / 2));
      return board.$(".grip:hover");
    }, "the mouse on the grip");
    await hands.mouse.down();
    await hands.mouse.move(300, 500, { steps: 3 });
    await hands.mouse.up();
    await gripIsAt(300, 500);
    await (await find(board, "button", "Move the bar")).press("ArrowUp");
    await gripIsAt(300, 484);

    // A client's question opens by itself, and its button stays.
    const client = await session.mcp();
    const answer = client.call("request_access", { permissions: ["create"] });
    await find(board, "button", "AI and automation");
    await session.allow(board);
    assert.equal((await answer).status, "granted");
    await page.goto(session.site.serve(HEADER_PAGE, { host: "localhost" }));
    board = await session.boardOf(page, board, "Unfold the bar");
    await gripIsAt(300, 484);
    await click(board, "button", "Stop");
    await until(async () => !(await client.call("draw_get_state")).ok, "Stop to end the grant");

    await click(board, "button", "Unfold the bar");
    await (await find(board, "button", "Move the bar")).press("Home");
    await until(async () => (await boxOf(board, ".corner")).right > 1200, "the bar to return");
    await barIsClearOf(board, "#account");
  });

  test("Allow waits again after the bar has moved", async () => {
    const page = await session.open(HEADER_PAGE);
    const board = await session.drawOn(page);
    await click(board, "button", "AI and automation");
    const allow = await find(board, "button", "Allow AI access");
    await until(() => allow.evaluate((it) => it.ariaDisabled === "false"), "Allow to settle");
    const isWaiting = await allow.evaluate((it) => {
      const press = (key) =>
        document.querySelector(".grip").dispatchEvent(new KeyboardEvent("keydown", { key }));
      press("ArrowDown");
      const isWaiting = it.ariaDisabled;
      press("Home");
      return isWaiting;
    });
    assert.equal(isWaiting, "true");
  });

  test("after drawing, the page has its focus and its selection again", async () => {
    const page = await session.open(FORM_PAGE);
    const board = await session.drawOn(page);
    await switchTo(board, "browsing");
    for (const [select, read, expected] of [
      ["field.focus(); field.setSelectionRange(1, 1)", "field.value", "abc"],
      [
        "rich.focus(); getSelection().setBaseAndExtent(rich.firstChild, 4, rich.firstChild, 7)",
        "rich.textContent",
        "one b",
      ],
      ["inner.contentDocument.body.firstChild.focus()", "inner.contentDocument.body.firstChild.value", "b"],
    ]) {
      await page.evaluate(select);
      await drawAndBrowse(board);
      await page.keyboard.type("b");
      assert.equal(await page.evaluate(read), expected);
    }
  });

  test("the wheel scrolls what it would without the board", async () => {
    const page = await session.open(FORM_PAGE);
    await session.drawOn(page);
    const offsets = () => page.evaluate("[scrollY, inner.contentWindow.scrollY, panel.scrollTop].join()");
    const reach = (expected) => until(async () => (await offsets()) === expected, `the offsets ${expected}`);
    await turnWheel(page, "#inner", 60);
    await reach("0,60,0");
    await page.evaluate("modal.hidden = false; document.body.style.overflow = 'hidden'");
    await turnWheel(page, "#modal", 60);
    await turnWheel(page, "#panel", 60);
    await turnWheel(page, "#panel", 60);
    await turnWheel(page, "#panel", -20);
    await reach("0,60,30");
    await page.evaluate("modal.hidden = true; document.body.style.overflow = ''");
    await turnWheel(page, "#rich", 60);
    await reach("60,60,0");
  });

  test("tool keys reach the board from a frame, and the zoom keys reach the browser", async () => {
    const page = await session.open(FORM_PAGE);
    const other = session.site.serve("<!doctype html><input autofocus>", { host: "localhost" });
    await page.$eval(
      "#foreign",
      (it, src) => new Promise((onload) => Object.assign(it, { src, onload })).then(() => {}),
      other,
    );
    const board = await session.drawOn(page);
    const hands = new Hands(page);
    for (const [focus, key, tool] of [
      ["inner.contentDocument.body.firstChild.focus()", "r", "Rectangle"],
      ["foreign.focus()", "o", "Ellipse"],
    ]) {
      await switchTo(board, "browsing");
      await page.evaluate(focus);
      await session.driver.pressShortcut(page);
      const button = await find(board, "button", tool);
      await until(async () => {
        await hands.press(key);
        return button.evaluate((it) => it.ariaPressed === "true");
      }, `the key for ${tool}`);
    }

    await board.evaluate(() => {
      window.left = [];
      addEventListener("keydown", (it) => it.ctrlKey && !it.defaultPrevented && window.left.push(it.key));
    });
    await hands.press("Control+=", "Control+-", "Control+0", "Control+a");
    const left = await board.evaluate(() => window.left.filter((key) => key !== "Control"));
    assert.deepEqual(left, ["=", "-", "0"]);
  });

  test("a page prints as it does without the board", async () => {
    const page = await session.open(HEADER_PAGE, {
      headers: { "content-security-policy": "style-src 'self'" },
    });
    const printed = async () => (await page.pdf({ printBackground: true })).length;
    const bare = await printed();
    await session.drawOn(page);
    // The file has its date, but a bar would add kilobytes.
    assert.ok(Math.abs((await printed()) - bare) < 100);
  });
});
