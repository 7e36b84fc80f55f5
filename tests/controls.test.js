// The board's controls: by keyboard, to assistive technology, and on any screen.
import assert from "node:assert/strict";
import { before, beforeEach, test } from "node:test";
import { accessibilityFaults } from "./support/axe.js";
import { holds, stopsSaying } from "./support/board.js";
import { CellHands } from "./support/cells.js";
import {
  Hands,
  PageAgent,
  Pixels,
  click,
  createRect,
  downloaded,
  drop,
  find,
  findText,
  inBrowsers,
  leaveBy,
  until,
} from "./support/index.js";

async function assertAccessible(page, state) {
  assert.deepEqual(await accessibilityFaults(page), [], state);
}

/** A PNG of 200 by 100 with nothing on it. */
async function clearPicture(page) {
  const make = () => Object.assign(document.createElement("canvas"), { width: 200, height: 100 }).toDataURL();
  return Buffer.from((await page.evaluate(make)).split(",")[1], "base64");
}

const focusedName = (page) =>
  page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);

/** Presses a key until the control with this name has the focus. */
async function reach(page, key, name) {
  for (let presses = 0; (await focusedName(page)) !== name; presses++) {
    assert.ok(presses < 80, `${key} does not reach ${name}`);
    await page.keyboard.press(key);
  }
}

inBrowsers.long(
  (session) => {
    let page, hands;

    // A new install's welcome leads to the board that all the tests use.
    before(async () => {
      const [welcome] = await session.extensionPages("welcome.html");
      await assertAccessible(welcome, "the welcome");
      await click(welcome, "link", "Start on a blank board");
      page = await session.boardTab();
      hands = new Hands(page);
    });

    async function choose(item) {
      await click(page, "button", "Menu");
      await click(page, "menuitem", item);
    }

    async function reload() {
      await page.evaluate(() => (globalThis.isOld = true));
      await leaveBy(page, "location.reload()");
      await until(
        () => page.evaluate(() => !globalThis.isOld && !!document.querySelector(".stage")),
        "the reload",
      );
    }

    beforeEach(async () => {
      // A dialog that a failed test left open would fail all the others.
      await hands.press("Escape");
      await choose("New project");
      await findText(page, "A blank board");
    });

    // Only Chromium lets a test choose the scheme.
    for (const scheme of session.name === "chromium" ? ["light", "dark"] : ["light"]) {
      test(`axe finds nothing on the board, in its panels or in its menus: ${scheme}`, async () => {
        if (scheme === "dark")
          await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: scheme }]);
        await assertAccessible(page, "blank");
        await hands.press("r", "Enter", "Enter");
        await hands.type("Box");
        await assertAccessible(page, "typing");
        await hands.press("Escape", "Control+ArrowRight", "Control+a", "Alt+o", "Shift+F10");
        await find(page, "button", "Elbow");
        await find(page, "menuitem", "Duplicate");
        await assertAccessible(page, "a selection, the object list and the context menu");
        await hands.press("Escape");
        await click(page, "button", "Menu");
        await assertAccessible(page, "the main menu");
        await click(page, "menuitem", "Help");
        await find(page, "dialog", "Shortcuts");
        await assertAccessible(page, "the help sheet");
        await hands.press("Escape", "Alt+o");

        for (const [item, button] of [
          ["Export…", "SVG"],
          ["Reference image…", "Done"],
          ["Projects…", "Rename Untitled"],
        ]) {
          await choose(item);
          await find(page, "button", button);
          await assertAccessible(page, item);
          await hands.press("Escape");
        }
        await choose("New slides");
        await click(page, "button", "Add a slide");
        await session.grant(page, ["Create objects"]);
        await (await PageAgent.of(page)).apply([createRect("listed")]);
        await click(page, "button", "Text cells");
        await click(page, "button", "AI and automation");
        await click(page, "button", "Activity");
        await find(page, "button", "Undo this edit");
        await assertAccessible(page, "slides, cells and the activity list");
        await click(page, "button", "Close");
        await click(page, "button", "Select");
      });
    }

    test("a shape is drawn, styled, named and deleted with no pointer", async () => {
      await reach(page, "Tab", "Hand");
      await reach(page, "ArrowRight", "Ellipse");
      await hands.press("Enter", "Enter");
      await find(page, "button", "Red fill");
      await hands.press("g");
      await reach(page, "ArrowRight", "Red fill");
      await hands.press(" ");
      await page.waitForSelector("[aria-label='Red fill'][aria-pressed=true]");
      await hands.press("Alt+o");
      await reach(page, "Tab", "Rename Ellipse");
      await hands.press("Enter");
      await hands.type("Sun");
      await hands.press("Enter");
      await find(page, "button", "Hide Sun");
      await hands.press("Escape", "Shift+F10");
      await reach(page, "ArrowUp", "DeleteDelete");
      await hands.press("Enter");
      await findText(page, "A blank board");
      assert.equal(await focusedName(page), "Drawing area");
      await hands.press("Alt+o");
    });

    test("the object list has only the rows in view, and its keys reach them all", async () => {
      await session.grant(page, ["Create objects"]);
      const boxes = Array.from({ length: 2000 }, (_, at) => createRect(`box-${at}`, { label: `Box ${at}` }));
      assert.ok((await (await PageAgent.of(page)).apply(boxes)).ok);
      await click(page, "button", "Objects");
      await click(page, "button", "Box 1999");
      await page.waitForSelector(".objects .name[aria-pressed=true]");
      await page.keyboard.press("End");
      assert.equal(await focusedName(page), "Box 0");
      assert.ok((await page.$$(".objects li")).length < 50);
      await hands.press("Enter", "Alt+o", "Alt+o");
      assert.equal(await focusedName(page), "Box 0", "the list opens on the selection");
      await hands.press("Alt+o");
    });

    test("the object list shows nested groups, and a group's row selects and folds it", async () => {
      await session.grant(page, ["Create objects"]);
      const agent = await PageAgent.of(page);
      const member = (id, subgroups) => createRect(id, { label: id, groupId: "card", subgroups });
      const card = [member("Body", []), member("Icon", ["header"]), member("Title", ["header"])];
      assert.ok((await agent.apply(card)).ok);
      await click(page, "button", "Objects");
      await click(page, "button", "Group of 2");
      assert.deepEqual((await agent.call("getState")).selection, ["Icon", "Title"]);
      await assertAccessible(page, "the list with groups");
      await click(page, "button", "Members of Group of 2");
      const levels = () => page.$$eval(".objects li", (rows) => rows.map((row) => row.ariaLevel));
      await until(async () => (await levels()).join() === "1,2,2", "the folded group");
      await hands.press("Alt+o");
    });

    test("words that are still being typed are there after a reload", async () => {
      await hands.click([600, 200], { count: 2 });
      await hands.type("Not finished");
      // This answer comes through the background, behind the saves.
      await (await PageAgent.of(page)).call("getState");
      await reload();
      await click(page, "button", "Objects");
      await find(page, "button", "Not finished");
      await hands.press("Alt+o");
    });

    test("a second click goes to the shape, although the first opens the style panel over it", async () => {
      await hands.press("r", "Enter");
      const { x, y } = await (await find(page, "button", "Delete")).clickablePoint();
      await hands.press("Delete", "r");
      await hands.drag([x + 300, y + 30], [x - 30, y - 30]);
      await click(page, "button", "Red fill");
      await hands.press("Escape");
      await until(async () => !(await page.$(".style")), "the panel to close");
      // The time for a second click starts at the release, so a held button cannot be too slow.
      await hands.hold([x, y]);
      await page.waitForSelector(".style");
      const targetAt = (x, y) => document.elementFromPoint(x, y).closest(".stage, button")?.ariaLabel;
      assert.equal(await page.evaluate(targetAt, x, y), "Drawing area");
      await page.mouse.up();
      await until(
        async () => (await page.evaluate(targetAt, x, y)) === "Delete",
        "the button, a moment later",
      );
    });

    test("Ctrl+F finds words from a label that is being typed, and the view outlasts a reload", async () => {
      await hands.click([600, 300], { count: 2 });
      await hands.type("First needle");
      await hands.press("Escape", "Escape", "PageDown", "PageDown", "PageDown");
      await hands.click([600, 300], { count: 2 });
      await hands.type("Second needle");
      await hands.press("Control+f");
      await hands.type("NEEDLE");
      await findText(page, "2 of 2");
      await hands.press("Enter");
      await findText(page, "1 of 2");
      await hands.press("Enter", "Escape", "Control+0", "Control+=", "Enter");
      const field = await find(page, "textbox", "Text");
      assert.equal(await field.evaluate((it) => it.value), "Second needle");
      await hands.press("Control+s");
      assert.match(String((await downloaded(session, ".inkgate")).content), /Second needle/);
      await find(page, "button", "Reset zoom from 125%");
      await reload();
      await find(page, "button", "Reset zoom from 125%");
    });

    test("dark paper shows ink light, but not on a picture or in an export", async () => {
      const isDark = () => page.$eval(".board", (it) => it.dataset.paper === "dark");
      async function switchPaper() {
        await click(page, "button", "Menu");
        await click(page, "menuitemcheckbox", "Dark paper");
      }
      if (await isDark()) await switchPaper();
      await switchPaper();
      await hands.press("Control+0");
      await drop(page, "clear.png", await clearPicture(page), { x: 700, y: 400 });
      await find(page, "button", "Delete");
      await hands.press("Escape", "l");
      await hands.drag([400, 400], [720, 400]);
      await hands.press("Escape");
      await until(async () => {
        const pixels = await Pixels.onScreen(page, { x: 0, y: 390, width: 800, height: 20 });
        const [paper, ink, picture, inkOnIt] = [
          [500, 0],
          [500, 10],
          [700, 0],
          [700, 10],
        ].map((at) => pixels.at(...at)[0]);
        return paper < 40 && ink > 200 && picture === 255 && inkOnIt < 60;
      }, "light ink on dark paper, and dark ink on the picture");
      await choose("Export…");
      await click(page, "button", "SVG");
      assert.match(String((await downloaded(session, ".svg")).content), /stroke="#1e1e1e"/);
      await switchPaper();
      assert.equal(await isDark(), false);
    });

    test("the cell mode keeps its keys after a click on a slide, and pastes shapes and pictures", async () => {
      await choose("New slides");
      await click(page, "button", "Add a slide");
      await hands.press("r", "Enter", "Control+x");
      await CellHands.on(page);
      await page.click(".slides li button");
      await hands.type("red");
      await page.focus("[aria-label=Objects]");
      await hands.type("o");
      await hands.press("Control+f");
      await page.locator(".find input").fill("redo");
      await findText(page, "1 of 1");
      await hands.press("Escape", "Control+v");
      await holds(page, ["Rectangle"]);

      await CellHands.on(page);
      await hands.press("Control+Shift+e");
      await click(page, "button", "Copy PNG");
      await findText(page, "The picture is on the clipboard.");
      // Without a window, Firefox pastes nothing of a copied picture.
      if (session.name === "chromium") {
        await hands.press("Control+v");
        await until(async () => (await page.$$(".objects li")).length === 2, "the picture");
        const browser = await session.browser.target().createCDPSession();
        await browser.send("Browser.grantPermissions", {
          permissions: ["clipboardReadWrite", "clipboardSanitizedWrite"],
        });
        await hands.press("Shift+F10");
        await click(page, "menuitem", "Paste");
        await until(async () => (await page.$$(".objects li")).length === 3, "the menu's picture");
      }
      await click(page, "button", "Objects");
    });

    test("a warning goes when another project opens", async () => {
      await drop(page, "data.json", "{}");
      await findText(page, "data.json could not be opened");
      await choose("New project");
      await stopsSaying(page, "data.json");
    });

    test("the welcome starts a blank board while another is open", async () => {
      await hands.press("r", "Enter");
      const earlier = await session.browser.pages();
      const welcome = await session.driver.openExtensionPage(session.driver.id, "welcome.html");
      await click(welcome, "link", "Start on a blank board");
      await findText(await session.boardTab(earlier), "A blank board");
      await welcome.close();
      await page.bringToFront();
    });

    for (const deviceScaleFactor of [1, 2]) {
      test(`an edge is sharp at a pixel ratio of ${deviceScaleFactor}`, async () => {
        await page.setViewport({ width: 1000, height: 700, deviceScaleFactor });
        await find(page, "button", "Reset zoom from 75%");
        await hands.press("Control+0", "r");
        await hands.drag([300, 200], [500, 400]);
        const alphasAcrossTheEdge = (ratio) => {
          const canvas = document.querySelector(".stage canvas").getContext("2d");
          const { data } = canvas.getImageData(298 * ratio, 300 * ratio, 4 * ratio, 1);
          return data.some(Boolean) && [...data].filter((_, at) => at % 4 === 3);
        };
        const alphas = await until(() => page.evaluate(alphasAcrossTheEdge, deviceScaleFactor), "the edge");
        assert.deepEqual(
          alphas,
          [0, 255, 255, 0].flatMap((alpha) => Array(deviceScaleFactor).fill(alpha)),
        );
      });
    }

    test("in a narrow window every panel is in view and none covers another", async () => {
      await choose("New slides");
      await find(page, "button", "Add a slide");
      await session.grant(page, ["Create objects"]);
      await page.setViewport({ width: 360, height: 640 });
      await page.focus(".stage");
      await hands.press("r", "Enter");
      await find(page, "button", "Red fill");
      const panels = await page.$$eval(".controls .panel", (all) =>
        all.map((it) => it.getBoundingClientRect().toJSON()),
      );
      const isOnTop = (button) => {
        const { x, y, width, height } = button.getBoundingClientRect();
        return button.contains(document.elementFromPoint(x + width / 2, y + height / 2));
      };
      for (const name of ["Menu", "Stop", "AI and automation", "Objects"]) {
        assert.ok(await (await find(page, "button", name)).evaluate(isOnTop), name);
      }
      for (const one of panels) {
        assert.ok(
          one.left >= 0 && one.top >= 0 && one.right <= 360 && one.bottom <= 640,
          JSON.stringify(one),
        );
        const overlaps = (other) =>
          one.left < other.right &&
          other.left < one.right &&
          one.top < other.bottom &&
          other.top < one.bottom;
        assert.equal(panels.filter(overlaps).length, 1, JSON.stringify(one));
      }
    });
  },
  { host: false, keepTabs: true, welcome: true },
);
