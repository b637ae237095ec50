// Naming a file, and leading to its page.

import { link } from "../lib/address.js";
import { h } from "../lib/dom.js";

/** @param {string} path */
export const fileName = (path) => path.split(/[/\\]/).findLast(Boolean) ?? path;

/**
 * @param {string} path
 * @param {{field?: string, line?: number}} place Where in the file to look.
 */
export function fileLink(path, { field, line } = {}) {
  /** @type {Record<string, string | null>} */
  const within = line ? { show: "text", line: String(line) } : { field: field ?? null };
  const href = link({ file: path, ...within });
  // A long path wraps between its names.
  const parts = path.split(/(?<=\/)/).flatMap((part) => [part, h("wbr")]);
  return h("a", { class: "file-link mono", href, title: path }, parts, line && `:${line}`);
}
