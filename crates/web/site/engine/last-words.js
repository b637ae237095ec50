// Why the engine has stopped.

/** @type {string | undefined} */
let panic;

/** The engine calls this just before it traps. @param {string} message */
export const notePanic = (message) => (panic = message);

/** @param {unknown} thrown */
export function whyStopped(thrown) {
  const cause = panic ?? String(thrown);
  // An allocation that fails in the engine traps without a panic.
  const isMemory = panic
    ? /capacity overflow|alloc/.test(panic)
    : /unreachable|memory|alloc/i.test(cause);
  return isMemory
    ? "The browser ran out of memory for this. Close some tabs and try again, or use the `levelwright` program."
    : `Levelwright met a damaged file or a bug, which is worth reporting: ${cause}`;
}
