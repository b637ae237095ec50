// Runs in the page, before the site's own code, when the page's tests are run on the site.

import { ApiError, refusal } from "../lib/requests.js";
import { site } from "./host.js";

// Each request is shadowed by one over HTTP, which starts before it and ends after it. So a test can
// watch it or hold it up just as it does on the server. The answer itself comes from the engine.

const { ask, stream } = site;

async function shadowed(name, body, signal, work) {
  const id = crypto.randomUUID();
  const options = { method: "POST", body: JSON.stringify(body), headers: { id }, signal };
  const shadow = fetch(`api/${name}`, options).catch(() => {
    signal?.throwIfAborted();
    throw new ApiError(refusal("The engine does not answer."), 0);
  });
  await Promise.race([shadow, window.shadowArrived(id)]);
  const answer = work();
  const [{ status }] = await Promise.allSettled([answer]);
  window.endShadow(id, status === "fulfilled").catch(() => {});
  return answer;
}

site.ask = (name, body, signal) => shadowed(name, body, signal, () => ask(name, body, signal));
site.stream = async function* (route, body, signal) {
  if (route !== "status") await shadowed(route, body, signal, () => {});
  yield* stream(route, body, signal);
};

// No test can answer the browser's own folder picker. So the picked folder is a real handle, which
// can be stored, whose content is that of a folder of the test's.

const contents = new Map();

function fileAt(path, { name, size, modified } = {}) {
  const parts = [];
  const stream = {
    write: (blob) => parts.push(blob),
    close: async () => window.writeToDisk(path, (await new Blob(parts).bytes()).toBase64()),
    abort() {},
  };
  async function getFile() {
    const key = `${path} ${size} ${modified}`;
    if (!contents.has(key))
      contents.set(key, Uint8Array.fromBase64(await window.readFromDisk(path)));
    return new File([contents.get(key)], name, { lastModified: modified });
  }
  return { kind: "file", name, getFile, createWritable: async () => stream };
}

const folderAt = (path, name) => ({
  kind: "directory",
  name,
  async *values() {
    for (const item of await window.listOnDisk(path))
      yield item.isFolder
        ? folderAt(`${path}/${item.name}`, item.name)
        : fileAt(`${path}/${item.name}`, item);
  },
  getDirectoryHandle: async (name) => folderAt(`${path}/${name}`, name),
  getFileHandle: async (name) => fileAt(`${path}/${name}`),
});

for (const method of ["values", "getDirectoryHandle", "getFileHandle"]) {
  const own = FileSystemDirectoryHandle.prototype[method];
  FileSystemDirectoryHandle.prototype[method] = function (...args) {
    return this.name ? folderAt(this.name)[method](...args) : own.apply(this, args);
  };
}

window.showDirectoryPicker = async () => {
  const top = await navigator.storage.getDirectory();
  return top.getDirectoryHandle(await window.pickedFolder(), { create: true });
};
