// Draws a fence as a person does: from the form into the picker, and back to Allow.
import { check, click } from "./roles.js";
import { unlessStuck, until } from "./wait.js";

/**
 * @typedef {import("puppeteer-core").Page} Page
 * @typedef {import("./session.js").Session} Session
 */

/**
 * Waits for the picker to have the focus, and returns its frame.
 * @param {Page} page
 */
export function pickerOn(page) {
  const isPicker = (/** @type {import("puppeteer-core").Frame} */ frame) =>
    unlessStuck(frame.evaluate(() => document.activeElement?.role === "application").catch(() => false));
  return until(async () => {
    for (const frame of page.frames().slice(1)) if (await isPicker(frame)) return frame;
  }, "the picker");
}

/**
 * Drags a box around an element.
 * @param {Page} page
 * @param {string} selector
 */
export async function dragAround(page, selector) {
  const { x, y, width, height } = await page.$eval(selector, (it) => it.getBoundingClientRect().toJSON());
  await page.mouse.move(x - 3, y - 3);
  await page.mouse.down();
  await page.mouse.move(x + width + 3, y + height + 3, { steps: 2 });
  await page.mouse.up();
}

/**
 * In an open picker, drags a box around each element. Returns the form that comes back.
 * @param {Session} session
 * @param {Page} page
 * @param {string[]} selectors
 */
export async function pickParts(session, page, selectors) {
  await pickerOn(page);
  for (const selector of selectors) await dragAround(page, selector);
  await page.keyboard.press("Enter");
  return session.prompt();
}

/**
 * Has `client` ask for the page, and allows that inside a fence, with no question before each action.
 * @param {Session} session
 * @param {import("./mcp.js").McpClient} client
 * @param {Page} page
 * @param {{picked?: string[], hidden?: string[], always?: boolean}} fence
 */
export async function grantFenced(session, client, page, { picked, hidden, always }) {
  await page.bringToFront();
  const answer = client.call("request_access", { permissions: ["pageAct"] });
  let form = await session.prompt();
  await check(form, "Ask before each action", false);
  if (always) await check(form, "Always allow");
  if (picked) {
    await click(form, "radio", "Only the parts I pick");
    form = await pickParts(session, page, picked);
  }
  if (hidden) {
    await click(form, "button", "Hide parts");
    form = await pickParts(session, page, hidden);
  }
  await session.allow(form);
  return answer;
}

/**
 * Presses Stop in the mark, which is in the window's corner. Firefox finds no role in a closed shadow root.
 * @param {Page} page
 */
export async function stopOnPage(page) {
  await page.bringToFront();
  const [width, height] = await page.evaluate(() => [innerWidth, innerHeight]);
  await page.mouse.click(width - 48, height - 32);
}
