// Finds controls as a screen reader does: by role and accessible name.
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
  await (await findEnabled(scope, role, name)).click().catch(unlessClosed);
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

/**
 * A click that closes its own window is not acknowledged, and has worked.
 * @param {Error} error
 */
function unlessClosed(error) {
  if (!/closed|no such (frame|window)|discarded|destroyed/i.test(error.message)) throw error;
}
