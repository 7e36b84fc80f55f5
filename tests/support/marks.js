// Marks on a web page: making them as a person or a client does, and finding them in pictures.
import assert from "node:assert/strict";
import { Pixels } from "./pixels.js";
import { click } from "./roles.js";
import { until } from "./wait.js";

/** @typedef {import("puppeteer-core").Page} Page */

/**
 * An element's box in the window. ` >>> ` steps into a shadow root.
 * @param {Page} page
 * @param {string} selector
 */
export function boxOf(page, selector) {
  return page.$eval(selector, (element) => element.getBoundingClientRect().toJSON());
}

/**
 * Places a marker in the middle of an element, and waits for the field of its note.
 * @param {import("puppeteer-core").Frame} board
 * @param {string} selector
 */
export async function placeMarker(board, selector) {
  const { x, y, width, height } = await boxOf(board.page(), selector);
  await click(board, "button", "Numbered marker");
  await board.page().mouse.click(x + width / 2, y + height / 2);
  await noteIsOpen(board);
}

/** @param {import("puppeteer-core").Frame} board */
export async function noteIsOpen(board) {
  await until(() => board.evaluate(() => document.activeElement?.ariaLabel === "Note"), "the note's field");
}

/**
 * The operation that covers the top left corner of an outlined element with a square of one colour.
 * @param {string} id
 * @param {{selector: string, box: {x: number, y: number}}} element
 * @param {number[]} rgb
 */
export function createPatch(id, { selector, box: { x, y } }, rgb) {
  const style = { fill: `rgb(${rgb})`, stroke: "none" };
  const geometry = { x, y, width: 12, height: 12 };
  return { op: "create", object: { id, type: "rect", geometry, style, anchor: { selector } } };
}

/**
 * For each colour, the top left corner of where a PNG has it, or null.
 * @param {Page} page
 * @param {Uint8Array} png
 * @param {number[][]} colors
 */
export async function findColors(page, png, colors) {
  const { data, width } = await Pixels.of(page, png);
  return colors.map((color) => {
    const at = data.indexOf(Buffer.from([...color, 255])) / 4;
    return at < 0 ? null : { x: at % width, y: Math.floor(at / width) };
  });
}

/** Waits until the screen has each colour within a pixel of its element's corner, or not at all. */
export async function patchesAreOn(page, patches) {
  let seen;
  await until(async () => {
    const corners = await Promise.all(patches.map(([selector]) => selector && boxOf(page, selector)));
    const found = await findColors(
      page,
      await page.screenshot(),
      patches.map(([, color]) => color),
    );
    seen = JSON.stringify({ found, corners });
    return corners.every((corner, index) => {
      const at = found[index];
      return corner ? at && Math.abs(at.x - corner.x) <= 1 && Math.abs(at.y - corner.y) <= 1 : !at;
    });
  }).catch(() => assert.fail(`The marks are not on their elements: ${seen}`));
}

/**
 * Waits until the topmost marker on the screen is at an element, or until there is none.
 * @param {Page} page
 * @param {string | null} selector
 */
export async function markerIsOn(page, selector) {
  // The toolbar has a swatch of the same colour.
  const [BAR, NEAR] = [60, 45];
  await until(
    async () => {
      const { data, width } = await Pixels.of(page, await page.screenshot());
      const at = data.indexOf(Buffer.from([224, 49, 49, 255]), BAR * width * 4) / 4;
      const top = at > 0 && { x: at % width, y: Math.floor(at / width) };
      if (!top || !selector) return !top && !selector;
      const box = await boxOf(page, selector);
      return [box.left - top.x, top.x - box.right, box.top - top.y, top.y - box.bottom].every(
        (it) => it < NEAR,
      );
    },
    `a marker on ${selector ?? "nothing"} at ${page.url()}`,
  );
}
