// Marks on Swagger UI, which writes a route into the address as a row opens.
import { test } from "node:test";
import { click, inBrowsers, until } from "../support/index.js";
import { markerIsOn, placeMarker } from "../support/marks.js";
import { PAGES } from "./pages.js";

inBrowsers((session) => {
  test("a mark stays while Swagger UI's rows open and close, and after a reload", async () => {
    const page = await session.open(await PAGES["Swagger UI"](session.site));
    const [marked, rows] = [".opblock-summary-path", ".opblock-control-arrow"];
    await page.waitForSelector(marked);
    const board = await session.drawOn(page);
    await placeMarker(board, marked);
    await page.keyboard.type("Rename this\n");
    await click(board, "button", "Browse the page");
    for (const row of [1, 0, 1, 2]) {
      const before = await page.evaluate("location.hash");
      await page.$$eval(rows, (all, row) => all[row].click(), row);
      await until(async () => (await page.evaluate("location.hash")) !== before, "another route");
      await page.evaluate("scrollTo(0, 0)");
      await markerIsOn(page, marked);
    }
    await page.reload();
    await page.waitForSelector(".opblock.is-open");
    await page.evaluate(() => setInterval(() => scrollTo(0, 0), 50));
    await markerIsOn(page, marked);
  });
});
