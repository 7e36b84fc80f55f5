// How an import differs from its file, as Chromium shows both.

/** @typedef {import("./browser.js").View} View */
/** @typedef {import("./browser.js").Word} Word */

/** Pixels are compared in squares of this side, since ends, corners and dashes of thin lines may differ. */
const SQUARE = 8;
/** By how much the mean of a channel in a square may differ. */
const SHADE = 32;

/**
 * The squares that differ, as a share of those with anything in them.
 * @param {View} original
 * @param {View} imported
 */
export function differingShare({ pixels: original }, { pixels: imported }) {
  let [inked, differing] = [0, 0];
  for (let top = 0; top + SQUARE <= original.height; top += SQUARE) {
    for (let left = 0; left + SQUARE <= original.width; left += SQUARE) {
      const [one, other] = [original, imported].map((pixels) => mean(pixels, left, top));
      inked += Number([...one, ...other].some((channel) => channel < 250));
      differing += Number(one.some((channel, at) => Math.abs(channel - other[at]) > SHADE));
    }
  }
  return differing / Math.max(inked, 1);
}

/**
 * The original's words that the import lacks, or has in another place, size or colour.
 * @param {View} original
 * @param {View} imported
 */
export function wrongWords(original, imported) {
  return original.words.flatMap((word) => {
    const distance = (/** @type {Word} */ other) => Math.hypot(other.x - word.x, other.y - word.y);
    const same = imported.words.filter(({ text }) => text.includes(word.text));
    const faults = same.sort((one, other) => distance(one) - distance(other)).map((it) => faultOf(word, it));
    const fault = faults.includes(undefined) ? undefined : (faults[0] ?? "lost");
    return fault ? [`"${word.text}" at ${Math.round(word.x)}, ${Math.round(word.y)}: ${fault}`] : [];
  });
}

/**
 * The import is set in another face, so a word may have moved along its line.
 * @param {Word} word
 * @param {Word} ours
 */
function faultOf(word, ours) {
  const [across, down] = [ours.x - word.x, ours.y - word.y].map((step) => Math.round(Math.abs(step)));
  const { label, size } = word;
  const isNear = across <= 3 * size + ours.width / 2 && down <= size / 2 + 1;
  const isInLabel =
    label &&
    ours.x > label.left - size &&
    ours.x < label.right + size &&
    ours.y >= label.top - 2 &&
    ours.y <= label.bottom + 2;
  if (!isNear && !isInLabel) return `moved ${across}, ${down}`;
  if (ours.size < 0.79 * word.size || ours.size > 1.05 * word.size)
    return `${ours.size}px for ${word.size}px`;
  if (ours.color.some((channel, at) => Math.abs(channel - word.color[at]) > 2)) {
    return `rgb(${ours.color}) for rgb(${word.color})`;
  }
  return undefined;
}

/**
 * @param {import("../../support/pixels.js").Pixels} pixels
 * @param {number} left
 * @param {number} top
 */
function mean({ data, width }, left, top) {
  const sums = [0, 0, 0];
  for (let at = 0; at < SQUARE ** 2; at++) {
    const start = 4 * ((top + Math.floor(at / SQUARE)) * width + left + (at % SQUARE));
    for (const channel of sums.keys()) sums[channel] += data[start + channel];
  }
  return sums.map((sum) => sum / SQUARE ** 2);
}
