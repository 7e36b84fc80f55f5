/**
 * Calls `listener` when an exception has gone through the wasm: a panic, a trap or an exhausted
 * stack. No Rust can be trusted to run after that, since none of it has cleaned up.
 * @param {(cause: string) => void} listener
 */
export function onTrap(listener) {
  addEventListener("error", ({ error }) => {
    // The bindings throw that one before any of the closure's Rust has run.
    const isHarmless = /^closure invoked/.test(error?.message);
    if (/wasm-function/.test(error?.stack) && !isHarmless) listener(firstLine(error));
  });
}

/**
 * A panic's first line says where it was. The rest may quote the person's work, and is not kept.
 * @param {unknown} cause
 */
export function firstLine(cause) {
  return String(cause).replace(/:?\n.*/s, "");
}
