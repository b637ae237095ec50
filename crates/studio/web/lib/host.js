// What the page runs on: the `levelwright` program's server, or the engine of the web site.

import { Cell } from "./cell.js";

/** @import { Child } from "./dom.js" */

/**
 * @typedef {object} Host
 * @property {(name: string, body: unknown, signal?: AbortSignal) => Promise<any>} ask Carries one
 *   of the library's requests or commands, and gives its JSON or its Blob.
 * @property {(route: string, body: unknown, signal: AbortSignal) => AsyncIterable<any>} stream
 *   Carries one that is answered line by line. The signal stops the work.
 * @property {(write: (modFolder?: string) => Promise<unknown>) => unknown} save Finds out where to
 *   save, if that is not known yet, and calls `write`.
 * @property {(signal: AbortSignal) => Child} ownGame How the user opens a game of their own.
 * @property {string} openWith The same in a few words, which follow the advice to open it.
 * @property {(name: string) => string} optionWith The same for giving one of a game's options.
 * @property {() => Child} [tools] What it adds to the top bar.
 */

/** @type {Host} */
export let host;

/** @param {Host} chosen */
export const setHost = (chosen) => (host = chosen);

/** Whether the address is of a game that is not open, so that the stage should ask for it. */
export const isGameAwaited = new Cell(false);
