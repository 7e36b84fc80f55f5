// Using a page that has a board over it.
import { boxOf } from "./marks.js";
import { click } from "./roles.js";
import { until } from "./wait.js";

/** @typedef {import("puppeteer-core").Frame} Frame */

/**
 * Switches by the bar's button, and waits until the page has heard of it.
 * @param {Frame} board
 * @param {"drawing" | "browsing"} mode
 */
export async function switchTo(board, mode) {
  await click(board, "button", mode === "drawing" ? "Draw on the page" : "Browse the page");
  const isCovered = () =>
    board.page().evaluate(() => document.elementFromPoint(1, 300)?.localName === "inkgate-board");
  await until(async () => (await isCovered()) === (mode === "drawing"), mode);
}

/** @param {Frame} board Goes from browsing to a click on the drawing, and back. */
export async function drawAndBrowse(board) {
  await switchTo(board, "drawing");
  // Chromium picks the frame that gets the mouse by what it last drew.
  const { mouse } = board.page();
  await until(async () => {
    await mouse.move(201, 600);
    await mouse.move(200, 600);
    return board.$(".stage:hover");
  }, "the mouse on the drawing");
  await mouse.click(200, 600);
  await switchTo(board, "browsing");
}

/**
 * Waits until the bar covers none of these elements of the page.
 * @param {Frame} board
 * @param {string[]} selectors
 */
export function barIsClearOf(board, ...selectors) {
  return until(async () => {
    const bar = await board.$eval(".corner", (it) => it.getBoundingClientRect().toJSON());
    const boxes = await Promise.all(selectors.map((selector) => boxOf(board.page(), selector)));
    return boxes.every(
      (it) => it.right <= bar.left || it.left >= bar.right || it.bottom <= bar.top || it.top >= bar.bottom,
    );
  }, `the bar to uncover ${selectors}`);
}

/**
 * Turns the wheel just inside the bottom left corner of an element.
 * @param {import("puppeteer-core").Page} page
 * @param {string} selector
 * @param {number} deltaY
 */
export async function turnWheel(page, selector, deltaY) {
  const { left, bottom } = await boxOf(page, selector);
  await page.mouse.move(Math.round(left + 8), Math.round(bottom - 8));
  await page.mouse.wheel({ deltaY });
}
