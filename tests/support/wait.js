import { setTimeout as pause } from "node:timers/promises";

/** How long any one wait may take. Generous, since a busy machine is no failure. */
export const PATIENCE = 45_000;

/**
 * Resolves to the first truthy value of `probe`. A probe that throws is tried again, since
 * pages and frames come and go while it looks.
 * @template T
 * @param {() => T | Promise<T>} probe
 * @param {string} [what] Named in the error.
 * @returns {Promise<Exclude<T, false | null | undefined>>}
 */
export async function until(probe, what = String(probe)) {
  const deadline = Date.now() + PATIENCE;
  let cause;
  do {
    try {
      const value = await probe();
      if (value) return /** @type {any} */ (value);
    } catch (error) {
      cause = error;
    }
    await pause(50);
  } while (Date.now() < deadline);
  throw new Error(`Timed out waiting for ${what}`, { cause });
}

/**
 * The answer, or nothing if it is long in coming, so that a probe can ask again.
 * @template T
 * @param {Promise<T>} answer
 */
export function unlessStuck(answer) {
  return Promise.race([answer, pause(PATIENCE / 15, undefined, { ref: false })]);
}
