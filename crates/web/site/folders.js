// The user's files and folders, as a browser hands them over.

import { h } from "../lib/dom.js";
import { isAbort, messageOf } from "../lib/requests.js";
import { refused } from "./engine.js";

/** @import { Entry } from "./engine/messages.js" */

/**
 * @typedef {object} Choice A file or a folder that the user has picked or dropped.
 * @property {string} name
 * @property {boolean} isFolder
 * @property {Entry[]} files A folder's have their paths within it.
 * @property {FileSystemDirectoryHandle} [handle]
 */

/** A whole extracted disc has a few thousand files. */
const MOST_FILES = 100_000;

/** Whether this browser lets a page write to a folder. */
export const canWriteFolders = () => "showDirectoryPicker" in window;

/** @param {string} path @param {File} blob @returns {Entry} */
const entryOf = (path, blob) => ({ path, size: blob.size, modified: blob.lastModified, blob });

/** It changes when the file does. @param {Entry | undefined} entry */
export const stampOf = (entry) => (entry ? `${entry.size}@${entry.modified}` : "");

/** It changes when any of the files does. @param {Entry[]} files */
export const listingOf = (files) =>
  files
    .map((it) => `${it.path} ${stampOf(it)}`)
    .sort()
    .join("\n");

/** @param {Entry[]} files */
export const sizeOf = (files) => files.reduce((sum, { size }) => sum + size, 0);

/** Such as `.git`, and the file that Chromium writes before it replaces one. @param {string} path */
const isHidden = (path) => /(^|\/)\.|\.crswap$/.test(path);

/** @param {string} name @param {number} count */
function checkCount(name, count) {
  if (count > MOST_FILES)
    throw refused(`${name} has over 100,000 files. Choose the game's own folder.`);
}

/**
 * @template Item
 * @param {string} name
 * @param {Item} top
 * @param {(folder: Item) => AsyncIterable<[string, Item, (() => Promise<File>) | null]>} list Gives
 *   each item with its name and, unless it is a folder, the means to get its file.
 */
async function walk(name, top, list) {
  /** @type {Promise<Entry | null>[]} */
  const files = [];
  const folders = [{ prefix: "", folder: top }];
  for (const { prefix, folder } of folders) {
    for await (const [own, item, getFile] of list(folder)) {
      if (isHidden(own)) continue;
      checkCount(name, files.length + folders.length);
      if (!getFile) folders.push({ prefix: `${prefix}${own}/`, folder: item });
      // Another program may remove a file between its listing and this.
      else files.push(getFile().then(entryOf.bind(null, prefix + own), () => null));
    }
  }
  return (await Promise.all(files)).filter((entry) => entry !== null);
}

/** The files of a folder as they are now. @param {FileSystemDirectoryHandle} handle */
const scan = (handle) =>
  walk(handle.name, /** @type {FileSystemHandle} */ (handle), async function* (folder) {
    for await (const item of /** @type {FileSystemDirectoryHandle} */ (folder).values()) {
      const file = /** @type {FileSystemFileHandle} */ (item);
      yield [item.name, item, item.kind === "file" ? () => file.getFile() : null];
    }
  });

/** @param {FileSystemEntry} top */
const scanDropped = (top) =>
  walk(top.name, top, async function* (folder) {
    const reader = /** @type {FileSystemDirectoryEntry} */ (folder).createReader();
    /** @type {() => Promise<FileSystemEntry[]>} */
    const more = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    for (let items = await more(); items.length; items = await more()) {
      for (const item of items) {
        const file = /** @type {FileSystemFileEntry} */ (item);
        yield [item.name, item, item.isFile ? () => new Promise(file.file.bind(file)) : null];
      }
    }
  });

/** @param {FileSystemDirectoryHandle} handle @returns {Promise<Choice>} */
const ofHandle = async (handle) => ({
  name: handle.name,
  isFolder: true,
  files: await scan(handle),
  handle,
});

/** Several files are taken for a folder of them. @param {File[]} picked @returns {Choice | null} */
function ofFiles(picked) {
  const files = picked.map((file) => entryOf(file.name, file));
  if (files.length > 1) return { name: `${files[0].path} and others`, isFolder: true, files };
  return files.length ? { name: files[0].path, isFolder: false, files } : null;
}

/** @param {Record<string, unknown>} attributes @returns {Promise<File[]>} */
const askForFiles = (attributes) =>
  new Promise((resolve) => {
    const onchange = () => resolve([...(input.files ?? [])]);
    const input = h("input", { type: "file", onchange, oncancel: onchange, ...attributes });
    input.click();
  });

export const chooseFile = async () => ofFiles(await askForFiles({ multiple: true }));

/** @param {"read" | "readwrite"} mode @returns {Promise<Choice | null>} */
export async function chooseFolder(mode) {
  if (canWriteFolders()) {
    const handle = await showDirectoryPicker({ mode }).catch((error) => {
      if (!isAbort(error)) throw error;
    });
    return handle ? ofHandle(handle) : null;
  }
  const picked = await askForFiles({ webkitdirectory: true });
  if (!picked.length) return null;
  const [name] = picked[0].webkitRelativePath.split("/");
  checkCount(name, picked.length);
  const files = picked.map((it) => entryOf(it.webkitRelativePath.slice(name.length + 1), it));
  return { name, isFolder: true, files: files.filter(({ path }) => !isHidden(path)) };
}

/** What was dropped can only be taken while its event lasts. @param {DataTransfer} dropped */
export async function takeDropped(dropped) {
  const items = [...dropped.items].filter(({ kind }) => kind === "file");
  const folder = items.map((it) => it.webkitGetAsEntry()).find((it) => it?.isDirectory);
  if (!folder) return ofFiles([...dropped.files]);
  if (items.length > 1) throw refused("Drop one folder, which holds all of the game.");
  const handle = await items[0].getAsFileSystemHandle?.();
  if (handle) return ofHandle(/** @type {FileSystemDirectoryHandle} */ (handle));
  return { name: folder.name, isFolder: true, files: await scanDropped(folder) };
}

/**
 * The files of a folder that was picked before, unless it is gone or the user would have to be asked.
 * @param {FileSystemDirectoryHandle | undefined} handle
 */
export async function scanAgain(handle) {
  if (!handle || (await handle.queryPermission({ mode: "read" })) !== "granted") return null;
  return scan(handle).catch(() => null);
}

/** The browser asks only straight after a click or a key. @param {FileSystemDirectoryHandle} handle */
export async function askToWrite(handle) {
  if ((await handle.requestPermission({ mode: "readwrite" })) !== "granted")
    throw refused(`Nothing was saved, as the browser may not write to ${handle.name}.`);
}

/**
 * No file is replaced until all have been written beside their old ones.
 * @param {FileSystemDirectoryHandle} top
 * @param {{path: string, blob: Blob}[]} files
 */
export async function writeFiles(top, files) {
  /** @type {FileSystemWritableFileStream[]} */
  const streams = [];
  /** To make a file is to leave an empty one, which would hide the game's. @type {(() => Promise<void>)[]} */
  const removals = [];
  try {
    for (const { path, blob } of files) {
      const names = path.split("/");
      const name = String(names.pop());
      let folder = top;
      for (const next of names) folder = await folder.getDirectoryHandle(next, { create: true });
      const existing = await folder.getFileHandle(name).catch((error) => {
        if (error.name !== "NotFoundError") throw error;
      });
      const file = existing ?? (await folder.getFileHandle(name, { create: true }));
      if (!existing) removals.push(folder.removeEntry.bind(folder, name));
      const stream = await file.createWritable();
      streams.push(stream);
      await stream.write(blob);
    }
    for (const stream of streams) await stream.close();
  } catch (error) {
    await Promise.allSettled(streams.map((stream) => stream.abort()));
    await Promise.allSettled(removals.map((remove) => remove()));
    throw refused(
      `${top.name} could not be written to. Your edits are still here. ${messageOf(error)}`,
    );
  }
}
