// Words on a web page: where the browser has put them, and selecting them.
import assert from "node:assert/strict";
import { until } from "./wait.js";

/** @typedef {import("puppeteer-core").Page} Page */
/** @typedef {import("./pixels.js").Box} Box */

/** @type {(page: Page, selector: string, words: string) => Promise<import("puppeteer-core").JSHandle<Range>>} */
const rangeOf = (page, selector, words) =>
  page.evaluateHandle(
    (selector, words) => {
      const element = /** @type {Element} */ (document.querySelector(selector));
      /** @type {(offset: number, isEnd: boolean) => [Node, number]} */
      function pointAt(offset, isEnd) {
        const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
        for (;;) {
          const node = /** @type {Text} */ (walker.nextNode());
          if (offset < node.length + Number(isEnd)) return [node, offset];
          offset -= node.length;
        }
      }
      const [range, start] = [new Range(), element.textContent.indexOf(words)];
      range.setStart(...pointAt(start, false));
      range.setEnd(...pointAt(start + words.length, true));
      return range;
    },
    selector,
    words,
  );

/** @type {(page: Page, selector: string, words: string) => Promise<void>} Their first occurrence. */
export const select = async (page, selector, words) =>
  (await rangeOf(page, selector, words)).evaluate((range) => {
    getSelection()?.removeAllRanges();
    getSelection()?.addRange(range);
  });

/** @type {(page: Page, selector: string, words: string) => Promise<Box[]>} In the document. */
export const linesOf = async (page, selector, words) =>
  (await rangeOf(page, selector, words)).evaluate((range) => {
    /** @type {DOMRect[][]} */
    const lines = [];
    for (const rect of Array.from(range.getClientRects()).filter(({ width }) => width > 0)) {
      const last = lines.at(-1);
      if (last && rect.top < last[0].top + last[0].height / 2) last.push(rect);
      else lines.push([rect]);
    }
    return lines.map((rects) => {
      const [x, y] = [Math.min(...rects.map((it) => it.left)), Math.min(...rects.map((it) => it.top))];
      const [right, bottom] = [
        Math.max(...rects.map((it) => it.right)),
        Math.max(...rects.map((it) => it.bottom)),
      ];
      return { x: x + scrollX, y: y + scrollY, width: right - x, height: bottom - y };
    });
  });

/**
 * Waits until each mark's lines are those of its words, give or take a space.
 * @param {Page} page
 * @param {() => Promise<Box[][]>} marks
 * @param {string[][]} words For each mark, a selector and the words in that.
 */
export async function areOnWords(page, marks, words) {
  /** @type {(one: Box, other: Box) => boolean} */
  const isNear = (one, other) =>
    /** @type {const} */ (["x", "y", "width", "height"]).every(
      (side) => Math.abs(one[side] - other[side]) < 7,
    );
  let seen;
  await until(async () => {
    const [found, expected] = [
      await marks(),
      await Promise.all(words.map(([at, text]) => linesOf(page, at, text))),
    ];
    seen = JSON.stringify({ found, expected });
    return expected.every(
      (lines, mark) =>
        lines.length === found[mark]?.length && lines.every((it, at) => isNear(it, found[mark][at])),
    );
  }).catch(() => assert.fail(`The marks are not on their words: ${seen}`));
}
