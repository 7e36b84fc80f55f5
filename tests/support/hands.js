/** @typedef {[number, number]} Point In the viewport. */

/** A person's mouse and keyboard, on one tab. */
export class Hands {
  /** How many clicks and drags there have been. */
  gestures = 0;
  /** How many shortcuts have been pressed. Typed words do not count. */
  shortcuts = 0;

  /** @param {import("puppeteer-core").Page} page */
  constructor(page) {
    this.page = page;
    this.mouse = page.mouse;
    this.keyboard = page.keyboard;
  }

  /**
   * Presses each chord, such as `Control+z`.
   * @param {string[]} chords
   */
  async press(...chords) {
    for (const chord of chords) {
      const keys = /** @type {import("puppeteer-core").KeyInput[]} */ (chord.split("+"));
      for (const key of keys) await this.keyboard.down(key);
      for (const key of keys.reverse()) await this.keyboard.up(key);
      this.shortcuts++;
    }
  }

  /** @param {string} words */
  type(words) {
    return this.keyboard.type(words);
  }

  /**
   * Composes `reading`, and confirms it as `word` with Enter, in the order of a real input method.
   * @param {import("./roles.js").Scope} board
   * @param {string} reading
   * @param {string} word
   */
  async compose(board, reading, word) {
    if (Reflect.get(this.page.browser(), "protocol") === "cdp") {
      const input = await this.page.createCDPSession();
      await input.send("Input.imeSetComposition", { text: reading, selectionStart: 0, selectionEnd: 0 });
      await input.send("Input.dispatchKeyEvent", {
        type: "rawKeyDown",
        key: "Enter",
        windowsVirtualKeyCode: 229,
      });
      return void (await input.send("Input.insertText", { text: word }));
    }
    // WebDriver cannot drive an input method, so these are the events that Firefox sends for one.
    await board.evaluate(
      (reading, word) => {
        const field = /** @type {HTMLTextAreaElement} */ (document.activeElement);
        const typed = field.value;
        const input = (/** @type {string} */ value, /** @type {boolean} */ isComposing) => {
          if (isComposing) field.value = typed + value;
          field.dispatchEvent(new InputEvent("input", { isComposing }));
        };
        input(reading, true);
        field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", isComposing: true, bubbles: true }));
        input(word, true);
        field.dispatchEvent(new CompositionEvent("compositionend", { data: word }));
        input(word, false);
      },
      reading,
      word,
    );
  }

  /**
   * @param {Point} at
   * @param {import("puppeteer-core").MouseClickOptions} [options]
   */
  click(at, options) {
    this.gestures++;
    return this.mouse.click(...at, options);
  }

  /**
   * Presses at the first point, passes the others, and lets go.
   * @param {Point} from
   * @param {Point[]} way
   */
  async drag(from, ...way) {
    await this.hold(from, ...way);
    await this.mouse.up();
  }

  /**
   * A drag that has not ended yet.
   * @param {Point} from
   * @param {Point[]} way
   */
  async hold(from, ...way) {
    this.gestures++;
    await this.mouse.move(...from);
    await this.mouse.down();
    for (const point of way) await this.mouse.move(...point, { steps: 2 });
  }
}
