// Accessibility, as axe-core checks it.
import axe from "axe-core";

/**
 * What axe finds wrong in a tab or a frame, or in the part that a selector names.
 * @param {import("./roles.js").Scope} scope
 * @param {string} [part]
 * @returns {Promise<string[]>}
 */
export async function accessibilityFaults(scope, part) {
  if (!(await scope.evaluate(() => "axe" in globalThis))) await scope.evaluate(axe.source);
  const { violations } = await scope.evaluate(
    (part) => globalThis.axe.run(part ?? document, { resultTypes: ["violations"] }),
    part,
  );
  return violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html).join(" ")}`);
}
