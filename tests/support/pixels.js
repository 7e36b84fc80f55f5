// Looks at pictures. The browser under test decodes them, so SVG is drawn as it would draw it.

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/** A decoded picture, on white. */
export class Pixels {
  /**
   * @param {number} width
   * @param {Buffer} data RGBA.
   */
  constructor(width, data) {
    this.width = width;
    this.height = data.length / width / 4;
    this.data = data;
  }

  /**
   * @param {import("puppeteer-core").Page} page One with no policy against `data:` images.
   * @param {string | Uint8Array} picture A `data:` URL, or a file of the given type.
   * @param {string} type
   * @param {Box} [part] The whole, if none.
   */
  static async of(page, picture, type = "image/png", part) {
    const url =
      typeof picture === "string"
        ? picture
        : `data:${type};base64,${Buffer.from(picture).toString("base64")}`;
    const { width, base64 } = await page.evaluate(
      async (url, part) => {
        const image = Object.assign(new Image(), { src: url });
        await image.decode();
        const { x, y, width, height } = part ?? { x: 0, y: 0, width: image.width, height: image.height };
        const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
          new OffscreenCanvas(width, height).getContext("2d")
        );
        context.fillStyle = "white";
        context.fillRect(0, 0, width, height);
        context.drawImage(image, -Math.round(x), -Math.round(y));
        const bytes = new Uint8Array(context.getImageData(0, 0, width, height).data.buffer);
        return { width, base64: /** @type {any} */ (bytes).toBase64() };
      },
      url,
      part,
    );
    return new Pixels(width, Buffer.from(base64, "base64"));
  }

  /**
   * What a part of the window shows now. It is cut from a picture of the whole, because Chromium
   * moves the page to take a clipped one, and aims the next clicks as if it were still there.
   * @param {import("puppeteer-core").Page} page
   * @param {Box} part
   */
  static async onScreen(page, part) {
    return Pixels.of(page, await page.screenshot(), "image/png", part);
  }

  /**
   * Red, green and blue.
   * @param {number} x
   * @param {number} y
   */
  at(x, y) {
    const start = 4 * (y * this.width + x);
    return [this.data[start], this.data[start + 1], this.data[start + 2]];
  }

  /**
   * The pixels in `box` that pass `test`, each as `[x, y]`.
   * @param {(color: number[], x: number, y: number) => boolean} test
   * @param {Box} box
   */
  where(test, { x, y, width, height } = { x: 0, y: 0, width: this.width, height: this.height }) {
    const found = [];
    for (let row = y; row < y + height; row++) {
      for (let column = x; column < x + width; column++) {
        if (test(this.at(column, row), column, row)) found.push([column, row]);
      }
    }
    return found;
  }

  /**
   * How many pixels have a colour that the other picture has nowhere within a pixel, or the other
   * way round. Two ways of smoothing the same edges stay within that.
   * @param {Pixels} other
   */
  differencesFrom(other) {
    if (this.width !== other.width || this.height !== other.height) return Infinity;
    const inner = { x: 1, y: 1, width: this.width - 2, height: this.height - 2 };
    const strays = (/** @type {Pixels} */ one, /** @type {Pixels} */ two) =>
      one.where((color, x, y) => {
        const isLike = (/** @type {number[]} */ near) =>
          near.every((it, at) => Math.abs(it - color[at]) < 100);
        return (
          !isLike(two.at(x, y)) && !two.where(isLike, { x: x - 1, y: y - 1, width: 3, height: 3 }).length
        );
      }, inner).length;
    return strays(this, other) + strays(other, this);
  }
}
