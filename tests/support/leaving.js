// Leaving a page, and the browser's question about it, which a board has it ask while work is not stored.

/** @typedef {import("puppeteer-core").Page} Page */

/** @type {WeakMap<Page, (dialog: import("puppeteer-core").Dialog) => Promise<void>>} */
const answerers = new WeakMap();

/** @param {import("puppeteer-core").Dialog} dialog */
const agree = (dialog) => dialog.accept();

/**
 * Has the page run a statement that ends it. The page may be gone before it has answered, which is no failure.
 * @param {Page | import("puppeteer-core").Frame} scope
 * @param {string} statement
 */
export async function leaveBy(scope, statement) {
  await scope.evaluate(`void setTimeout(() => { ${statement} })`).catch(unlessGone);
}

/**
 * What ends its own page or window is not acknowledged, and has worked.
 * @param {Error} error
 */
export function unlessGone(error) {
  if (!/closed|no such (frame|window)|discarded|destroyed/i.test(error.message)) throw error;
}

/**
 * From now on the page is left whenever the browser asks, except within `asksToLeave`.
 * @param {Page} page
 */
export function leaveWhenAsked(page) {
  if (answerers.has(page)) return;
  answerers.set(page, agree);
  page.on("dialog", (dialog) => {
    // The page may be gone before the answer is acknowledged.
    if (dialog.type() === "beforeunload")
      answerers
        .get(page)?.(dialog)
        .catch(() => {});
  });
}

/**
 * Tries to leave a page, and tells whether the browser asked first.
 * @param {Page} page
 * @param {object} [options]
 * @param {"stay" | "leave"} [options.answer] What to say if it asks.
 * @param {() => Promise<unknown>} [options.by] Must not resolve until the page has gone. A reload by default.
 * @returns {Promise<boolean>}
 */
export async function asksToLeave(page, { answer = "stay", by = () => page.reload() } = {}) {
  leaveWhenAsked(page);
  let wasAsked = false;
  const stayed = new Promise((resolve) => {
    answerers.set(page, async (dialog) => {
      wasAsked = true;
      await (answer === "stay" ? dialog.dismiss().then(resolve) : dialog.accept());
    });
  });
  const left = by().catch((error) => {
    if (!wasAsked || answer === "leave") throw error;
    return stayed;
  });
  await Promise.race([stayed, left]).finally(() => answerers.set(page, agree));
  return wasAsked;
}

/**
 * Closes a tab as the person does, which `page.close()` does not: for `asksToLeave`.
 * @param {Page} page
 */
export async function closeTab(page) {
  const closed = new Promise((resolve) => page.once("close", resolve));
  await page.close({ runBeforeUnload: true });
  await closed;
}
