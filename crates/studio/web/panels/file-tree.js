// The project's files, through folders and archives alike.

import { link, param } from "../lib/address.js";
import { ask } from "../lib/requests.js";
import { Cell, effect } from "../lib/cell.js";
import { h } from "../lib/dom.js";
import { patch } from "../lib/patch.js";
import { icon } from "../lib/icons.js";
import { project, revision, status } from "../lib/state.js";
import { errorNotice } from "../lib/widgets.js";

/** @import { FileEntry } from "../lib/api.js" */

/** The folders and archives that are unfolded. */
const unfolded = new Cell(/** @type {Set<string>} */ (new Set()));

/**
 * @param {Cell<string>} filter
 * @param {Cell<string | null>} tab
 */
export function fileTree(filter, tab) {
  const element = h("div", { class: "tree scroll grow" });
  param("file").watch((path) => {
    const names = path?.split("/") ?? [];
    const above = names.map((_, depth) => names.slice(0, depth).join("/"));
    unfolded.value = new Set([...unfolded.value, ...above]);
  });
  /** @type {Map<string, FileEntry[]>} */
  const listings = new Map();
  revision.onChange(() => listings.clear());
  /** The file last scrolled to. @type {string | null} */
  let revealed = null;
  effect([project, revision, filter, tab, unfolded], async (signal) => {
    const open = project.value;
    if (!open || tab.value !== "files") return;
    /** @type {(path: string) => Promise<FileEntry[]>} */
    const list = async (path) => {
      const entries = listings.get(path) ?? (await ask("folder", { path }, signal));
      listings.set(path, entries);
      return entries;
    };
    const root = open.is_document ? open.scope.replace(/\/?[^/]*$/, "") : open.scope;
    const rows = await (filter.value ? found(root, filter.value, signal) : branch(root, list));
    signal.throwIfAborted();
    await patch(element, rows);
    if (revealed !== param("file").value)
      element.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
    revealed = param("file").value;
  });
  return element;
}

/**
 * @param {string} path
 * @param {string} name
 * @param {AbortSignal} signal
 */
async function found(path, name, signal) {
  try {
    const entries = await ask("find", { path, name }, signal);
    if (!entries.length)
      return [h("p", { class: "empty" }, "No file matches. Archives are not searched.")];
    return entries.map((entry) => file(entry, entry.path.split("/").at(-2) ?? ""));
  } catch (error) {
    return [errorNotice(error)];
  }
}

/**
 * @param {string} path
 * @param {(path: string) => Promise<FileEntry[]>} list
 * @returns {Promise<HTMLElement[]>}
 */
async function branch(path, list) {
  try {
    const entries = (await list(path)).toSorted(
      (a, b) => Number(b.is_folder) - Number(a.is_folder),
    );
    const rows = entries.map(async (entry) => {
      if (!entry.is_folder && !entry.container) return file(entry, size(entry.size));
      return folder(entry, unfolded.value.has(entry.path) && (await branch(entry.path, list)));
    });
    return await Promise.all(rows);
  } catch (error) {
    return [errorNotice(error)];
  }
}

/**
 * @param {FileEntry} entry
 * @param {HTMLElement[] | false} children
 */
function folder({ path, name, container }, children) {
  /** @param {Event} event */
  function onclick(event) {
    event.preventDefault();
    const next = new Set(unfolded.value);
    if (!next.delete(path)) next.add(path);
    unfolded.value = next;
  }
  const summary = h(
    "summary",
    { class: "item", title: name, onclick },
    icon("right"),
    container && icon("archive"),
    h("span", { class: "grow clip" }, name),
  );
  return h("details", { open: Boolean(children), "data-key": path }, summary, children);
}

/**
 * @param {FileEntry} entry
 * @param {string} note
 */
function file({ path, name }, note) {
  const isEdited = status.value?.unsaved.some((step) => step.files.includes(path));
  const current = path === param("file").value ? "page" : null;
  return h(
    "a",
    {
      class: "item",
      href: link({ file: path }),
      title: path,
      "data-key": path,
      "aria-current": current,
    },
    icon("file"),
    h("span", { class: "grow clip" }, name),
    h("span", { class: isEdited ? "note edited" : "note clip" }, isEdited ? "edited" : note),
  );
}

/** @param {number} bytes */
function size(bytes) {
  if (bytes < 1e3) return `${bytes} B`;
  return bytes < 1e6 ? `${Math.round(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}
