// Other people's headers, modals and drawers work under a board as they do without it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { barIsClearOf, switchTo, turnWheel } from "../support/browsing.js";
import { inBrowsers, until } from "../support/index.js";
import { placeMarker } from "../support/marks.js";
import { PAGES, app } from "./pages.js";

/** Longer than either library's transitions. */
const TRANSITION_MS = 700;
/** A template must not load its pictures and fonts from the internet. */
const headers = { "content-security-policy": "default-src 'self' 'unsafe-inline' data:" };

inBrowsers((session) => {
  for (const file of ["mui-overlays.jsx", "bootstrap-overlays.js"]) {
    test(`${file}: after a note in a modal and in a drawer, typing goes on and Escape closes`, async () => {
      const page = await session.open(await app(file)(session.site));
      const board = await session.drawOn(page);
      await switchTo(board, "browsing");
      await barIsClearOf(board, "#account");
      for (const kind of ["modal", "drawer"]) {
        const field = `#${kind}-field`;
        await page.$eval(`#open-${kind}`, (it) => it.click());
        await pause(TRANSITION_MS);
        if (kind === "drawer") await barIsClearOf(board, "#shut", field);
        await page.type(field, "ac");
        await page.keyboard.press("ArrowLeft");
        await switchTo(board, "drawing");
        await turnWheel(page, field, 200);
        await placeMarker(board, field);
        await page.keyboard.type("Too wide\n");
        await switchTo(board, "browsing");
        await page.keyboard.type("b");
        assert.deepEqual(await page.$eval(field, (it) => [it.value, scrollY]), ["abc", 0]);
        await page.keyboard.press("Escape");
        await page.waitForSelector(field, { hidden: true });
        await until(() => page.evaluate(() => document.body.style.overflow === ""), "the page to unlock");
      }
    });
  }

  test("the bar covers nothing in a dashboard's header", async () => {
    const page = await session.open(await PAGES["SB Admin dashboard"](session.site), { headers });
    await barIsClearOf(await session.drawOn(page), "#userDropdown", "#messagesDropdown", "h1 + a");
  });
});
