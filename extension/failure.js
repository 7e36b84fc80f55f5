// Speaks for the wasm when it cannot: starts a failed page again, and tells the person what happened.

import { firstLine, onTrap } from "./trap.js";

/** A page that fails again within this time would go on failing, and is not started a third time. */
const RELAPSE_MS = 10_000;

export const isPopup = location.pathname === "/popup.html";

/** @typedef {{cause: string, at: number, isRelapse: boolean}} Failure */

/**
 * The failure that this page was reloaded for. The window's name carries it, since a frame may be
 * refused every kind of storage.
 * @returns {Failure | undefined}
 */
function lastFailure() {
  try {
    return JSON.parse(window.name);
  } catch {
    return undefined;
  }
}

/** The scripts may run before the document has a body. */
const parsed = new Promise((resolve) => {
  if (document.body) resolve(undefined);
  else addEventListener("DOMContentLoaded", resolve);
});
let isLeaving = false;

/** Reloading silences the broken wasm and closes its ports, which ends its calls. @param {unknown} cause */
function restart(cause) {
  if (isLeaving) return;
  isLeaving = true;
  const at = Date.now();
  const isRelapse = at - (lastFailure()?.at ?? 0) < RELAPSE_MS;
  window.name = JSON.stringify({ cause: firstLine(cause), at, isRelapse });
  // The board would ask the person to stay, for work that it can no longer save.
  addEventListener("beforeunload", (event) => event.stopImmediatePropagation(), { capture: true });
  location.reload();
}

/**
 * Shows a message until one of its buttons is pressed.
 * @param {string} title
 * @param {string} words
 * @param {string} cause
 * @param {Record<string, () => void>} buttons
 */
function show(title, words, cause, buttons) {
  /** @type {(parent: Element, tag: string, fields: object) => HTMLElement} */
  const add = (parent, tag, fields) => parent.appendChild(Object.assign(document.createElement(tag), fields));
  const panel = add(document.body, "div", { className: "panel failure", role: "alert" });
  add(panel, "strong", { textContent: title });
  add(panel, "p", { textContent: words });
  add(panel, "code", { textContent: cause });
  const row = add(panel, "div", {});
  for (const [textContent, action] of Object.entries(buttons)) {
    add(row, "button", { textContent, onclick: () => (panel.remove(), action()) });
  }
  row.firstElementChild?.classList.add("primary");
  document.body.prepend(panel);
  return panel;
}

/** Every page shows a failure of the background, until the person has seen it in one. */
async function reportBackground() {
  const { local } = chrome.storage;
  /** @type {HTMLElement | undefined} */
  let panel;
  /** @param {unknown} cause */
  function update(cause) {
    panel?.remove();
    if (!cause) return;
    const words = "Your work is safe. All AI access was stopped, so allow it again where you need it.";
    panel = show("Inkgate hit a fault and restarted", words, `${cause}`, {
      OK: () => local.remove("failure"),
    });
  }
  local.onChanged.addListener(({ failure }) => failure && update(failure.newValue));
  update((await local.get("failure")).failure);
}

/** @type {(cause: string, pagePort: Promise<MessagePort>) => void} */
function giveUp(cause, pagePort) {
  const words =
    "It hit a fault twice in a row. Your saved work is safe. The toolbar button can stop AI access.";
  const panel = show(`The ${isPopup ? "popup" : "board"} has stopped`, words, cause, {
    "Try again": () => ((window.name = ""), location.reload()),
    Hide: () => {},
  });
  // All but the message belongs to the page under the board.
  pagePort.then((port) => {
    function cover() {
      const { x, y, width, height } = panel.getBoundingClientRect();
      /** @type {ToSurface} */
      const message = { type: "cover", controls: [{ x, y, width, height }] };
      port.postMessage(JSON.stringify(message));
    }
    new ResizeObserver(cover).observe(panel);
    addEventListener("resize", cover);
    cover();
  });
}

/**
 * Starts a page's wasm, and starts it again from the saved work if it fails.
 * @param {() => Promise<unknown>} start
 * @param {Promise<MessagePort>} pagePort
 */
export async function supervise(start, pagePort) {
  const failure = lastFailure();
  if (failure?.isRelapse) return parsed.then(() => giveUp(failure.cause, pagePort));
  addEventListener("panic", (event) => restart(/** @type {CustomEvent<string>} */ (event).detail));
  onTrap(restart);
  // Firefox fails the fetches of a page that is being left, which is no fault.
  let isUnloading = false;
  addEventListener("beforeunload", () => (isUnloading = true));
  await Promise.all([start().catch((error) => isUnloading || restart(error)), parsed]);
  if (failure && !isLeaving) {
    const title = `The ${isPopup ? "popup" : "board"} hit a fault and restarted`;
    const words = isPopup
      ? "Check that your last choice took effect."
      : "It shows your work as it was last saved.";
    show(title, words, failure.cause, { OK: () => (window.name = "") });
  }
  await reportBackground();
}
