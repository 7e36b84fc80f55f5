// Marks on a web page: they stay on their elements, the page stays itself, and only a grant sees it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { holds, menu } from "./support/board.js";
import { downloaded, pick } from "./support/files.js";
import { PageAgent, click, find, findText, inBrowsers, query, until } from "./support/index.js";
import { boxOf, createPatch, findColors, noteIsOpen, patchesAreOn, placeMarker } from "./support/marks.js";
import { app } from "./support/orders-app.js";

const RED = [250, 1, 2];
const GREEN = [3, 251, 4];
const SEEING = { permissions: ["create", "canvasRead", "pageRead"] };

const HARD_PAGE = `<!doctype html><html lang=en><title>Hard</title>
<style>
  :root { color-scheme: dark } body { margin: 0 40px; height: 50000px; font: 16px sans-serif }
  header { position: sticky; top: 0; padding: 200px 200px 10px; background: #223 }
  #list { height: 150px; width: 50%; overflow: auto; position: relative } .row { position: absolute; height: 30px }
</style>
<header><button id=sticky>Sticky</button></header>
<div id=list><div style="height: 30000px"></div></div>
<div id=moved style="transform: translate(30px, 10px) scale(1.5); transform-origin: 0 0; width: 50%"><button>Moved</button></div>
<p dir=rtl><b id=rtl>שלום עולם</b></p>
<x-card></x-card>
<button id=far style="position: absolute; top: 49700px; left: 40%">Far</button>
<script>
  document.querySelector("x-card").attachShadow({ mode: "open" }).innerHTML = "<p><button>Inside</button>";
  const rows = Array.from({ length: 7 }, () => list.appendChild(Object.assign(document.createElement("div"), { className: "row" })));
  (list.onscroll = () => rows.forEach((row, slot) => {
    const index = Math.floor(list.scrollTop / 30) + slot;
    Object.assign(row, { textContent: "Item " + index }).style.top = index * 30 + "px";
    row.dataset.index = index;
  }))();
</script>`;

const PICKER_PAGE = `<!doctype html><html lang=en><title>Picker</title><body style="margin: 140px 300px">
<iframe id=story style="height: 60px; padding: 5px" srcdoc="<body style='margin: 0; height: 300px'>
  <button style='width: 100%; height: 58px'>Buy seeds</button><div contenteditable>secret</div>"></iframe>
<section style="position: relative"><h2 id=veiled>Spring sale</h2>
  <div style="position: absolute; inset: 0; background: linear-gradient(transparent, #0002)"></div></section>
<p>Actions: <button id=off disabled style="pointer-events: none">Send order</button></p>
<div style="position: relative"><span id=price>4 euros</span>
  <a href=#tulips aria-label=Tulips style="position: absolute; inset: 0"></a></div>
<div style="position: relative"><p>Behind</p>
  <div id=cover title=Cover style="position: absolute; inset: 0; background: teal"></div></div>
<nav aria-label=Steps><p title=Line><button id=deep><b>Next</b></button></p></nav>`;

/** Its nodes go from row to row, as in a list that is keyed by position. */
const INBOX = `<!doctype html><html lang=en><title>Inbox</title><body style="margin: 140px 300px">
<div class=box><h1>Recnet mail</h1></div><div class=box>Items in cart: 0</div><div class=box><button>Pay</button></div>
<table><tbody></tbody></table>
<script>
  function show(numbers, minutes) {
    const body = document.querySelector("tbody");
    while (body.rows.length > numbers.length) body.deleteRow(-1);
    while (body.rows.length < numbers.length) body.insertRow().innerHTML = "<td>.<td>.<td><button>Delete</button>";
    numbers.forEach((number, at) => {
      body.rows[at].cells[0].firstChild.data = "Order " + number;
      body.rows[at].cells[1].firstChild.data = number + minutes + " min ago";
    });
  }
  show([1, 2, 3, 4, 5, 6], 0);
</script>`;

const outlined = async (client, selector) => (await client.call("page_outline", { selector })).elements[0];

inBrowsers.long((session) => {
  test("marks hold in a sticky header, a virtual list, a transform, right-to-left text and 50,000 px", async () => {
    const page = await session.open(HARD_PAGE, {
      headers: { "content-security-policy": "frame-src 'none'" },
    });
    const layout = () =>
      page.evaluate(
        "JSON.stringify([document.documentElement.scrollHeight, document.documentElement.scrollWidth, far.offsetLeft])",
      );
    const bare = await layout();
    const board = await session.drawOn(page);
    const client = await session.mcp();
    await session.request(client, SEEING);
    await page.bringToFront();
    const selectors = ["#sticky", "[data-index='2']", "#moved button", "#rtl", "x-card >>> button", "#far"];
    const colors = selectors.map((_, index) => [250, index * 40, 7]);
    const elements = await Promise.all(selectors.map((selector) => outlined(client, selector)));
    assert.ok(
      (await client.apply(elements.map((it, index) => createPatch(`p${index}`, it, colors[index])))).ok,
    );
    const showing = (...shown) =>
      patchesAreOn(
        page,
        colors.map((color, index) => [shown.includes(index) && selectors[index], color]),
      );

    await showing(0, 1, 2, 3, 4);
    assert.equal(await layout(), bare);
    await page.setViewport({ width: 1000, height: 700 });
    await page.evaluate("list.scrollTop = 40; moved.style.translate = '50px'; scrollTo(0, 20)");
    await showing(0, 1, 2, 3, 4);
    await page.evaluate("list.scrollTop = 3000");
    await showing(0, 2, 3, 4);
    await page.evaluate("list.scrollTop = 0");
    await showing(0, 1, 2, 3, 4);
    await page.evaluate("scrollTo(0, 49400)");
    await showing(0, 5);

    await page.evaluate("far.remove(); document.body.style.height = '2000px'");
    await until(() => page.evaluate("document.documentElement.scrollHeight === 2000"), "the page to shrink");
    await click(board, "button", "Close the board");
    // The grant's mark stays, since seeing the page needs no board.
    const left = `document.querySelectorAll("html > :not(inkgate-overlay)").length === 2`;
    await until(() => page.evaluate(left), "nothing of the board to be left");
  });

  test("marks stay through counters, a mended typo and a wrapper, and never go to another row", async () => {
    const page = await session.open(INBOX);
    await session.drawOn(page);
    const client = await session.mcp();
    await session.request(client, SEEING);
    await page.bringToFront();
    const selectors = ["h1", ".box:nth-child(2)", ".box button", "tr:nth-child(3) button"];
    const elements = await Promise.all(selectors.map((selector) => outlined(client, selector)));
    assert.ok((await client.apply(elements.map((it, at) => createPatch(`m${at}`, it, RED)))).ok);
    const reads = (...expected) => {
      let seen;
      return until(async () => {
        const anchors = (await client.call("draw_get_state")).objects.map(({ anchor }) => anchor);
        seen = await page.evaluate(
          (anchors) =>
            anchors.map(({ lost, changed, selector }) => {
              const element = !lost && document.querySelector(selector);
              const words = element && (element.closest("tr")?.cells[0] ?? element).textContent;
              return lost ? "lost" : words + (changed ? " (changed)" : "");
            }),
          anchors,
        );
        return String(seen) === String(expected);
      }).catch(() => assert.deepEqual(seen, expected));
    };

    await page.evaluate(`const [title, cart] = document.querySelectorAll(".box");
      title.innerHTML = "<h1>Recent mail</h1>"; cart.firstChild.data = "Items in cart: 1"; show([6, 1, 2, 3, 4, 5], 1)`);
    const rest = ["Recent mail (changed)", "Items in cart: 1 (changed)", "Pay"];
    await reads(...rest, "Order 3");
    await page.evaluate("show([6, 1, 2, 4, 5, 7], -1)");
    await reads(...rest, "lost");
    await page.evaluate(`const table = document.querySelector("table");
      table.outerHTML = "<div>" + table.outerHTML + "</div>"; show([3], 9)`);
    await reads(...rest, "Order 3");
  });

  test("a marker of format 1 finds its row, and then holds as a new one does", async () => {
    const page = await session.open(INBOX);
    const board = await session.drawOn(page);
    const selector = "body > table > tbody > tr:nth-child(1) > td:nth-child(3) > button";
    const row = "Order 3 3 min ago Delete";
    const fingerprint = { selector, tag: "button", text: "Delete", row, named: false, twins: 0 };
    const hold = { fingerprint, grip: { x: 0, y: 0, width: 9, height: 9 }, at: [0, 0], drift: [0, 0] };
    const geometry = { x: 0, y: 0, number: 1, note: "" };
    const objects = [{ id: "old", type: "marker", geometry, anchor: { selector, hold } }];
    const settings = { name: "Page 1", canvas: { width: 900, height: 600 } };
    const file = { formatVersion: 1, name: "Old", pages: [{ id: "page-1", settings, objects }] };
    await menu(board, "Open…");
    await pick(session, board, "old.inkgate", JSON.stringify(file));
    await holds(board, ["Marker 1"]);
    const client = await session.mcp();
    await session.request(client, SEEING);
    await page.bringToFront();
    const isInRow = (number) =>
      until(async () => {
        const [{ lost, selector }] = (await client.call("draw_get_state")).markers;
        return !lost && selector.includes(`tr:nth-child(${number})`);
      }, `the marker in row ${number}`);
    await isInRow(3);
    await page.evaluate("show([1, 2, 4, 5, 3], 1)");
    await isInRow(5);
  });

  test("the picker takes what shows, also in a frame, and steps to a parent or a child", async () => {
    const page = await session.open(PICKER_PAGE);
    const board = await session.drawOn(page);
    const client = await session.mcp();
    await session.request(client, SEEING);
    await page.bringToFront();
    const markers = async () => (await client.call("draw_get_state")).markers;
    const outlines = (words) =>
      until(() => board.$eval(".picker bdi", (it, words) => it.textContent === words, words), words);
    async function aim(selector, words) {
      const { x, y, width, height } = await boxOf(page, selector);
      await click(board, "button", "Numbered marker");
      await page.mouse.move(x + width / 2, y + height / 2);
      await outlines(words);
    }
    async function placed(words) {
      await noteIsOpen(board);
      await page.keyboard.press("Enter");
      await until(async () => (await markers()).at(-1).text === words, `a marker on "${words}"`);
    }
    const shown = {
      story: "Buy seeds",
      veiled: "Spring sale",
      off: "Send order",
      price: "4 euros",
      cover: "Cover",
    };
    for (const [id, words] of Object.entries(shown)) {
      await aim(`#${id}`, words);
      await page.mouse.down();
      await page.mouse.up();
      await placed(words);
    }

    await aim("#deep", "Next");
    for (const key of ["ArrowUp", "ArrowUp", "ArrowUp", "ArrowDown", "ArrowUp"])
      await page.keyboard.press(key);
    await outlines("Steps");
    await page.keyboard.down("Alt");
    await page.mouse.wheel({ deltaY: 100 });
    await outlines("Next");
    await page.mouse.wheel({ deltaY: -100 });
    await outlines("Steps");
    await page.keyboard.up("Alt");
    await page.keyboard.press("Enter");
    await placed("Steps");

    const [first] = await markers();
    assert.equal(first.selector, "#story >>> body > button");
    assert.equal(first.box.x, (await boxOf(page, "#story")).x + 7);
    await page.evaluate("story.contentWindow.scrollTo(0, 10)");
    await until(async () => (await markers())[0].y === first.y - 10, "the marker to scroll with its frame");
    const inFrame = await client.call("page_outline", { selector: "#story >>> body" });
    assert.ok(inFrame.elements.some(({ role }) => role === "textbox"));
    assert.doesNotMatch(JSON.stringify(inFrame), /secret/);
  });

  test("a drawn circle holds on to what it encloses, through undo and redo", async () => {
    const page = await session.open(app());
    const board = await session.drawOn(page);
    const client = await session.mcp();
    await session.request(client, SEEING);
    await page.bringToFront();
    await page.evaluate("document.body.style.paddingTop = '2000px'; scrollTo(0, 1700)");
    const { left, top, right, bottom } = await boxOf(page, "#save");
    await click(board, "button", "Ellipse");
    await page.mouse.move(left - 10, top - 10);
    await page.mouse.down();
    await page.mouse.move(right + 10, bottom + 10, { steps: 3 });
    await page.mouse.up();
    const circle = async () => (await client.call("draw_get_state")).objects[0];
    await until(async () => (await circle()).anchor.selector === "#save", "the anchor");

    await click(board, "button", "Undo");
    await until(async () => !(await circle()), "one undo to take the circle away");
    await page.evaluate("save.style.marginLeft = '100px'");
    await click(board, "button", "Redo");
    await until(
      async () => Math.abs((await circle()).geometry.x - (left + 90)) <= 1,
      "the circle to catch up",
    );
  });

  test("an export and a second tab's live view have a mark where its element is now", async () => {
    const page = await session.open(app());
    const board = await session.drawOn(page);
    const client = await session.mcp();
    await session.request(client, SEEING);
    await page.bringToFront();
    const save = await outlined(client, "#save");
    const loose = createPatch("loose", { ...save, box: { ...save.box, y: save.box.y + 50 } }, GREEN);
    delete loose.object.anchor;
    assert.ok((await client.apply([createPatch("tied", save, RED), loose])).ok);
    await page.evaluate("save.style.translate = '100px'");
    await patchesAreOn(page, [["#save", RED]]);

    await click(board, "button", "Menu");
    await click(board, "menuitem", "Export…");
    await click(board, "button", "PNG");
    const [tied, left] = await findColors(page, (await downloaded(session, ".png")).content, [RED, GREEN]);
    assert.equal(Math.round((tied.x - left.x) / (left.y - tied.y)), 2);

    const second = await session.open();
    await second.goto(page.url());
    await find(await session.drawOn(second), "button", "Edit here");
    await second.evaluate("save.style.translate = '-40px 30px'");
    await patchesAreOn(second, [["#save", RED]]);
  });

  test("an outline has nothing that was typed, and marks and Stop work over a modal dialog", async () => {
    const page = await session.open(`${app()}<dialog id=modal><button id=inside>Confirm</button></dialog>`);
    const board = await session.drawOn(page);
    const client = await session.mcp();
    await session.request(client, SEEING);
    await click(board, "button", "Browse the page");
    const outline = await client.call("page_outline");
    assert.doesNotMatch(JSON.stringify(outline), /secret/);
    const names = outline.elements.map(({ role, text }) => `${role} ${text}`);
    for (const name of ["heading Orders", "button Save", "textbox Card", "textbox Memo"])
      assert.ok(names.includes(name), name);
    const save = outline.elements.find(({ text }) => text === "Save");
    assert.ok((await client.apply([createPatch("one", save, RED)])).ok);
    await page.evaluate("modal.showModal()");
    assert.ok((await client.apply([createPatch("two", await outlined(client, "#inside"), GREEN)])).ok);
    await patchesAreOn(page, [
      ["#save", RED],
      ["#inside", GREEN],
    ]);
    await click(await session.boardOf(page), "button", "Stop");
    await until(async () => !(await client.call("page_outline")).ok, "Stop to end the grant");
  });

  test("the page view has the granted tab and the grant's marks, and nothing else", async () => {
    // Only the board's controls are white.
    const [BLUE, PINK, WHITE] = [
      [5, 6, 252],
      [253, 7, 254],
      [255, 255, 255],
    ];
    const other = await session.open(`<!doctype html><body style="background: rgb(${PINK})">`);
    // From now on the browser itself would allow a picture of the other tab.
    await session.inPopup(other, async () => {});
    const page = await session.open(`<!doctype html><body style="background: rgb(${BLUE}); margin: 200px">
      <h1 id=save>One</h1><h1 id=more>Two</h1>`);
    const board = await session.drawOn(page);
    const [client, second] = [await session.mcp({ name: "One" }), await session.mcp({ name: "Two" })];
    await session.request(client, { permissions: ["create", "pageRead"] });
    await session.request(second, { permissions: ["create", "pageRead"] });
    await client.apply([createPatch("mine", await outlined(client, "#save"), RED)]);
    await second.apply([createPatch("theirs", await outlined(second, "#more"), GREEN)]);
    await click(board, "button", "AI and automation");
    await patchesAreOn(page, [
      ["#save", RED],
      ["#more", GREEN],
    ]);

    const preview = () => client.call("draw_get_preview", { view: "page", maxSize: 1280 });
    const picture = await preview();
    assert.ok(picture.ok, picture.error?.message);
    const [mine, theirs, ground, white] = await findColors(page, picture.image, [RED, GREEN, BLUE, WHITE]);
    assert.deepEqual([Boolean(mine), theirs, ground, white], [true, null, { x: 0, y: 0 }, null]);
    await until(
      async () => (await findColors(page, await page.screenshot(), [WHITE]))[0],
      "the popup to return",
    );

    // Boards in other windows can use up Chromium's two pictures a second.
    if (session.name === "chromium") {
      await session.driver.inBackground(({ chrome }) => {
        for (let shot = 0; shot < 3; shot++) chrome.tabs.captureVisibleTab().catch(String);
      });
    }
    assert.equal((await preview()).error, undefined);

    if (session.name === "chromium") {
      await session.driver.inBackground(({ chrome }) => {
        const capture = chrome.tabs.captureVisibleTab;
        chrome.tabs.captureVisibleTab = async (windowId, options) => {
          chrome.tabs.captureVisibleTab = capture;
          const tabs = await chrome.tabs.query({ windowId });
          await chrome.tabs.update(tabs.find((tab) => !tab.active).id, { active: true });
          await chrome.tabs.update(tabs.find((tab) => tab.active).id, { active: true });
          return capture(windowId, options);
        };
      });
      assert.match((await preview()).error.message, /did not stay there/, "away and back during a picture");

      // The page still thinks that it is in front, so only the background's two looks can tell.
      for (const look of [1, 2]) {
        await session.driver.inBackground(({ chrome }, left) => {
          const get = chrome.tabs.get;
          chrome.tabs.get = async (id) => {
            if (--left === 0) chrome.tabs.get = get;
            return { ...(await get(id)), active: left > 0 };
          };
        }, look);
        assert.match((await preview()).error.message, /not in front/, `behind at look ${look}`);
      }
    }

    await other.bringToFront();
    assert.equal((await preview()).error.code, "capture_unavailable");
    for (let round = 0; round < 3; round++) {
      await page.bringToFront();
      let answer;
      preview().then((reply) => (answer = reply));
      for (let turn = round; !answer; turn++) await (turn % 2 ? other : page).bringToFront();
      if (answer.ok) assert.deepEqual(await findColors(page, answer.image, [PINK]), [null]);
      else assert.equal(answer.error.code, "capture_unavailable");
    }
  });

  test("“This page” gets no pixels of the page, live or captured", async () => {
    const page = await session.open(app());
    const board = await session.drawOn(page);
    await click(board, "button", "Menu");
    await click(board, "menuitem", "Capture page as reference");
    await findText(board, "The page is now the reference image");
    await click(board, "button", "AI and automation");
    await click(board, "radio", "This page");
    assert.equal(await query(board, "checkbox", "See the page"), null);
    await session.grant(board, ["Read the whole canvas", "Read the reference image"]);
    const agent = await PageAgent.of(page);
    for (const input of [{ view: "page" }, { view: "canvas", includeReference: true }]) {
      assert.equal((await agent.call("getPreview", input)).error.code, "permission_denied");
    }
  });

  test("with no AI, a marker goes and comes with its route, and leaves as a picture", async () => {
    const MARKER = [224, 49, 49];
    const page = await session.open(app());
    const board = await session.drawOn(page);
    const hasMarker = async (png) => Boolean((await findColors(page, png, [MARKER]))[0]);
    await placeMarker(board, "#save");
    await page.keyboard.type("Too small\n");
    await click(board, "button", "Menu");
    await click(board, "menuitem", "Export the page with its marks");
    assert.ok(await hasMarker((await downloaded(session, ".png")).content));
    await click(board, "button", "Menu");
    await click(board, "menuitem", "Copy notes");
    await findText(board, "Copied the notes as Markdown");

    await click(board, "button", "Browse the page");
    await page.evaluate("history.pushState(null, '', '/elsewhere')");
    await until(async () => !(await hasMarker(await page.screenshot())), "the marker to go");
    await page.evaluate("history.back(); save.style.marginLeft = '100px'");
    await until(async () => {
      const [top] = await findColors(page, await page.screenshot(), [MARKER]);
      const { right } = await boxOf(page, "#save");
      return right < top.x && top.x < right + 20;
    }, "the marker to return to its button");

    // Headless Chromium's screen is 800 by 600, and no click lands outside it.
    await page.setViewport({ width: 780, height: 500 });
    await page.evaluate("more.onclick = () => document.body.requestFullscreen()");
    await page.click("#more");
    await until(() => page.evaluate("document.fullscreenElement !== null"), "full screen");
    await until(async () => hasMarker(await page.screenshot()), "the marker over the full screen");
    const moved = await session.boardOf(page);
    await click(moved, "button", "Draw on the page");
    await find(moved, "button", "Browse the page");
  });

  test("a sandboxed page says that no board can open, and offers one in a tab", async () => {
    const page = await session.open(app(), {
      headers: { "content-security-policy": "sandbox allow-scripts" },
    });
    await session.inPopup(page, async (popup) => {
      await findText(popup, "This site has sandboxed the page");
      await click(popup, "button", "Open a board");
      await session.boardTab();
    });
  });
});
