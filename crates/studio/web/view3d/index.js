import { fill } from "../lib/dom.js";

/** @import { Level, View } from "../lib/state.js" */

/**
 * @param {HTMLElement} host
 * @param {Level} level
 * @param {AbortSignal} _signal
 * @returns {View}
 */
export function mount(host, level, _signal) {
  fill(host, level.title);
  return {};
}
