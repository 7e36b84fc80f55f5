// Finds controls as a screen reader does: by role and accessible name.
import { unlessGone } from "./leaving.js";
import { until } from "./wait.js";

/** @typedef {import("puppeteer-core").Page | import("puppeteer-core").Frame} Scope */

/**
 * The control if it is there now, else null. A tab in the background is brought to the front,
 * since Chromium keeps no accessibility tree for it.
 * @param {Scope} scope
 * @param {string} role
 * @param {string} name The whole accessible name.
 */
export async function query(scope, role, name) {
  if (await isHidden(scope)) await ("page" in scope ? scope.page() : scope).bringToFront();
  return look(scope, role, name);
}

/**
 * As `query`, but it leaves every tab where it is, and so may wait for ever on a hidden one.
 * @param {Scope} scope
 * @param {string} role
 * @param {string} name
 */
export function look(scope, role, name) {
  return scope.$(`aria/[name="${name}"][role="${role}"]`);
}

/** @param {Scope} scope */
export function isHidden(scope) {
  return scope.evaluate(() => document.hidden);
}

/**
 * Waits for the control.
 * @param {Scope} scope
 * @param {string} role
 * @param {string} name
 */
export function find(scope, role, name) {
  return until(() => query(scope, role, name), `${role} "${name}"`);
}

/**
 * Waits for the control to be enabled.
 * @param {Scope} scope
 * @param {string} role
 * @param {string} name
 */
export function findEnabled(scope, role, name) {
  return until(async () => {
    const found = await query(scope, role, name);
    const enabled = await found?.evaluate((element) => !element.matches(":disabled, [aria-disabled=true]"));
    return enabled && found;
  }, `an enabled ${role} "${name}"`);
}

/**
 * Waits for the control to be enabled, and clicks it with the mouse.
 * @param {Scope} scope
 * @param {string} role
 * @param {string} name
 */
export async function click(scope, role, name) {
  const isFramed = "page" in scope && Reflect.get(scope.page().browser(), "protocol") === "cdp";
  const control = await (isFramed ? hover : findEnabled)(scope, role, name);
  await control.click().catch(unlessGone);
}

/**
 * Waits until the mouse reaches the control. Chromium picks the frame that gets the mouse by what it last drew.
 * @param {Scope} scope
 * @param {string} role
 * @param {string} name
 */
function hover(scope, role, name) {
  return until(async () => {
    const control = await findEnabled(scope, role, name);
    await control.hover();
    return (await control.evaluate((element) => element.matches(":hover"))) && control;
  }, `the mouse on ${role} "${name}"`);
}

/**
 * Clicks a point of a page that a board has just uncovered. For the same reason, it clicks until the page
 * itself has had the click.
 * @param {import("puppeteer-core").Page} page
 * @param {number} x
 * @param {number} y
 */
export async function clickThrough(page, x, y) {
  const seen = await page.evaluateHandle(() => {
    const seen = { click: false };
    addEventListener("click", () => (seen.click = true), { capture: true, once: true });
    return seen;
  });
  await until(async () => {
    // Without a delay, two frames may answer the press and the release out of turn, and Puppeteer then takes the button for held.
    await page.mouse.click(x, y, { delay: 0 });
    return seen.evaluate(({ click }) => click);
  }, `the page to get a click at ${x}, ${y}`);
}

/**
 * Clicks the checkbox unless it is already as wanted.
 * @param {Scope} scope
 * @param {string} name
 */
export async function check(scope, name, wanted = true) {
  const box = await find(scope, "checkbox", name);
  const checked = await box.evaluate((element) => element.matches(":checked, [aria-checked=true]"));
  if (checked !== wanted) await click(scope, "checkbox", name);
}

/**
 * Waits until the visible text includes `text`.
 * @param {Scope} scope
 * @param {string} text
 */
export function findText(scope, text) {
  return until(() => scope.evaluate((text) => document.body.innerText.includes(text), text), `"${text}"`);
}
