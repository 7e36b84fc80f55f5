// Checks a screen in both themes and at four widths.
import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { accessibilityFaults } from "../support/axe.js";
import { tabOf } from "../support/board.js";

const SIZES = [
  { width: 800, height: 700 },
  { width: 1024, height: 768 },
  { width: 1920, height: 1080 },
  { width: 1280, height: 800 },
];
/** A folder for a picture of each, to look through. */
const PICTURES = process.env.INKGATE_PICTURES;

/** The panels of a board that leave the window or cover another, and a toolbar that wraps. */
function layoutFaults() {
  const panels = [...document.querySelectorAll(".controls .panel, .menu, dialog[open]")];
  const shown = panels.filter((it) => it.checkVisibility()).map((it) => [it, it.getBoundingClientRect()]);
  const floats = (it) => it.closest(".menu, dialog, .consent-dialog");
  const faults = [];
  for (const [at, [one, box]] of shown.entries()) {
    if (box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight)
      faults.push(`${one.className} leaves the window`);
    if (one.matches(".tools") && box.height > 50) faults.push("the toolbar wraps");
    for (const [other, { left, top, right, bottom }] of shown.slice(at + 1)) {
      const overlaps = left < box.right && box.left < right && top < box.bottom && box.top < bottom;
      if (overlaps && !floats(one) && !floats(other) && !one.contains(other))
        faults.push(`${one.className} meets ${other.className}`);
    }
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  return faults;
}

const nextFrames = () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));

/** Returns a function that checks the screen in a tab or a frame. A test then fails with all its faults. */
export function inspector(t) {
  const faults = [];
  t.after(() => assert.deepEqual(faults, []));
  return async (name, scope, { sizes = SIZES } = {}) => {
    const tab = tabOf(scope);
    for (const size of sizes) {
      if (size) await tab.setViewport(size);
      if (size) await scope.waitForFunction((width) => Math.abs(innerWidth - width) < 20, {}, size.width);
      for (const value of ["dark", "light"]) {
        await setTheme(scope, value);
        await scope.evaluate(nextFrames);
        const state = [name, size?.width, value].filter(Boolean).join(" ");
        const found = [...(await scope.evaluate(layoutFaults)), ...(await accessibilityFaults(scope))];
        faults.push(...found.map((fault) => `${state}: ${fault}`));
        if (PICTURES) {
          mkdirSync(PICTURES, { recursive: true });
          await tab.screenshot({ path: join(PICTURES, `${state.replaceAll(" ", "-")}.png`) });
        }
      }
    }
  };
}

/** A frame in a process of its own has to be told too. */
async function setTheme(scope, value) {
  const features = [{ name: "prefers-color-scheme", value }];
  await tabOf(scope).emulateMediaFeatures(features);
  if ("page" in scope) await scope.client.send("Emulation.setEmulatedMedia", { features });
}
