// What Chromium shows of an SVG file: its words, and its pixels without them.
import puppeteer from "puppeteer-core";
import { locate } from "../../support/locate.js";
import { Pixels } from "../../support/pixels.js";

/**
 * @typedef {{width: number, height: number}} Size
 * @typedef {{left: number, top: number, right: number, bottom: number}} Edges
 * @typedef {{text: string, x: number, y: number, width: number, size: number, color: number[], label?: Edges}} Word
 *   One in HTML has the edges of its label's text, inside which it may wrap in another way.
 * @typedef {{size: Size, words: Word[], pixels: Pixels}} View
 */

const WITHOUT_WORDS = `
  text, tspan, textPath { fill: transparent !important; stroke: none !important }
  foreignObject * { -webkit-text-fill-color: transparent !important; text-decoration: none !important }`;

export function launch() {
  // No name resolves, so a picture or a font that a file links to is never fetched.
  const args = ["--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server"];
  if (process.getuid?.() === 0) args.push("--no-sandbox");
  return puppeteer.launch({ executablePath: locate("chromium"), args });
}

/**
 * @param {import("puppeteer-core").Page} page
 * @param {string} svg
 * @param {object} options
 * @param {Size} [options.part] Shows this part of the file's own coordinates, in place of its `viewBox`.
 * @param {string} [options.copy] Where to save a picture with the words.
 * @returns {Promise<View>}
 */
export async function view(page, svg, { part, copy }) {
  const size = await page.evaluate(show, svg, part);
  await page.setViewport({ width: Math.ceil(size.width), height: Math.ceil(size.height) });
  const words = await page.evaluate(readWords);
  if (copy) await page.screenshot({ path: copy });
  await page.addStyleTag({ content: WITHOUT_WORDS });
  await page.evaluate(() => {
    // Only the element's own style wins over a rule of the file that has an id and is important.
    for (const text of document.querySelectorAll("text, tspan")) {
      /** @type {SVGElement} */ (text).style.setProperty("fill", "transparent", "important");
    }
  });
  return { size, words, pixels: await Pixels.of(page, await page.screenshot()) };
}

/**
 * @param {string} svg
 * @param {Size} [part]
 */
async function show(svg, part) {
  const file = new DOMParser().parseFromString(svg, "image/svg+xml");
  const root = /** @type {SVGSVGElement} */ (/** @type {Element} */ (file.documentElement));
  document.head.replaceChildren();
  document.body.replaceChildren(root);
  document.body.style.margin = "0";
  const side = (/** @type {"width" | "height"} */ name) =>
    /^[^%]+$/.test(root.getAttribute(name) ?? "") ? root[name].baseVal.value : root.viewBox.baseVal[name];
  const { width, height } = part ?? { width: side("width"), height: side("height") };
  if (part) root.setAttribute("viewBox", `0 0 ${width} ${height}`);
  Object.assign(root.style, {
    display: "block",
    width: `${width}px`,
    height: `${height}px`,
    maxWidth: "none",
  });
  root.getBoundingClientRect();
  await document.fonts.ready;
  const pictures = [...root.querySelectorAll("image")];
  await Promise.allSettled(pictures.map((picture) => /** @type {any} */ (picture).decode()));
  return { width, height };
}

/** @returns {Word[]} */
function readWords() {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const canvas = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(1, 1).getContext("2d")
  );
  const rgba = (/** @type {string} */ color) => {
    Object.assign(canvas, { fillStyle: color, globalCompositeOperation: "copy" }).fillRect(0, 0, 1, 1);
    return [...canvas.getImageData(0, 0, 1, 1).data];
  };
  /** @type {Map<Element | null, Edges>} */
  const labels = new Map();
  /** @type {(element: Element | null) => boolean} Chromium gives boxes to the text of a hidden SVG group. */
  const isHidden = (element) =>
    !!element && (getComputedStyle(element).display === "none" || isHidden(element.parentElement));
  const words = [];
  while (walker.nextNode()) {
    const node = /** @type {Text} */ (walker.currentNode);
    const element = /** @type {Element} */ (node.parentElement);
    const style = getComputedStyle(element);
    const ink = element instanceof SVGElement ? style.fill : style.color;
    const color = /^(none|url)/.test(ink) ? undefined : rgba(ink);
    const matrix = /** @type {SVGGraphicsElement} */ (element.closest("text, foreignObject"))?.getScreenCTM();
    if (
      !color ||
      !matrix ||
      color[3] === 0 ||
      !element.checkVisibility({ visibilityProperty: true, opacityProperty: true })
    )
      continue;
    if (isHidden(element)) continue;
    for (const { 0: text, index } of node.data.matchAll(/[\p{L}\p{N}]+/gu)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + text.length);
      const { x, y, width, height } = range.getBoundingClientRect();
      const size = parseFloat(style.fontSize) * Math.hypot(matrix.a, matrix.b);
      const middle = { x: x + width / 2, y: y + height / 2 };
      const isShown =
        width > 0 && middle.x > 0 && middle.y > 0 && middle.x < innerWidth && middle.y < innerHeight;
      if (!isShown) continue;
      const frame = element.closest("foreignObject");
      const label = labels.get(frame) ?? { left: x, top: y, right: x, bottom: y };
      [label.left, label.right] = [Math.min(label.left, x), Math.max(label.right, x + width)];
      [label.top, label.bottom] = [Math.min(label.top, y), Math.max(label.bottom, y + height)];
      labels.set(frame, label);
      words.push({
        text,
        ...middle,
        width,
        size,
        color: color.slice(0, 3),
        label: frame ? label : undefined,
      });
    }
  }
  return words;
}
