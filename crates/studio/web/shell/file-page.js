// One file: its parameters, fields, text or pictures.

import { go, link, param } from "../lib/address.js";
import { ask, messageOf } from "../lib/requests.js";
import { Cell, effect } from "../lib/cell.js";
import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { levelKey, project, revision } from "../lib/state.js";
import { chooser, errorNotice, notice, prose, spinner } from "../lib/widgets.js";
import { fieldTree } from "../panels/field-tree.js";
import { fileName } from "../panels/file-link.js";
import { findingsIn } from "../panels/findings.js";
import { parameterTable } from "../panels/parameter-table.js";
import { usedBy } from "../panels/used-by.js";

/** @import { FileInfo } from "../lib/api.js" */
/** @typedef {FileInfo & {reading: import("../lib/part.js").Reading}} OpenFile */

/**
 * @param {HTMLElement} stage
 * @param {string} path
 * @param {AbortSignal} lifetime
 */
export function filePage(stage, path, lifetime) {
  const extras = h("div", { class: "row" });
  const body = h("div", { class: "stage-body file-body" }, spinner("Reading…"));
  const title = h("h1", { class: "page-title clip" }, fileName(path));
  const place = h(
    "span",
    { class: "grow clip muted mono", title: path },
    path.includes("/") && path,
  );
  fill(
    stage,
    h("div", { class: "toolbar" }, title, place, extras),
    findingsIn(path, lifetime),
    body,
    usedBy(path, lifetime),
  );

  const file = new Cell(/** @type {OpenFile | null} */ (null));
  // The tab on show, which lives on through edits so that it keeps its place and focus.
  const tab = new Cell(/** @type {string | null} */ (null));
  const offered = new Cell("");
  effect(
    [revision],
    async (signal) => {
      try {
        const asked = revision.value;
        const info = await ask("file", { path }, signal);
        file.value = { ...info, reading: { path, identities: info.identities, revision: asked } };
      } catch (error) {
        const instead = await contentsOf(path, signal).catch(() => whyUnopened(error));
        signal.throwIfAborted();
        file.value = null;
        fill(body, h("div", { class: "padded scroll" }, instead));
      }
    },
    lifetime,
  );
  effect(
    [file, param("show")],
    () => {
      const names = file.value ? Object.keys(tabsOf(file.value)) : [];
      offered.value = names.join();
      tab.value = names.find((name) => name === param("show").value) ?? names[0] ?? null;
    },
    lifetime,
  );
  effect(
    [offered],
    (signal) => fill(extras, file.value && controls(path, file.value, tab, signal)),
    lifetime,
  );
  effect(
    [tab],
    (signal) => tab.value && fill(body, content(tab.value, path, file, signal)),
    lifetime,
  );
}

/**
 * A level's path can be a folder or an archive.
 * @param {string} path
 * @param {AbortSignal} signal
 */
async function contentsOf(path, signal) {
  const entries = await ask("folder", { path }, signal);
  return entries.map((entry) =>
    h(
      "a",
      { class: "item", href: link({ file: entry.path }) },
      icon(entry.is_folder ? "folder" : entry.container ? "archive" : "file"),
      entry.name,
    ),
  );
}

/** The cause alone, as the remedy after it is an option of other commands. @param {unknown} error */
const whyUnopened = (error) => notice("warning", prose(messageOf(error).split("; ")[0]));

/** @param {FileInfo} file */
const tabsOf = (file) => ({
  ...(file.parameters.length > 0 && { parameters: "Parameters" }),
  ...(file.pictures.length > 0 && { pictures: "Pictures" }),
  ...(file.format !== null && { fields: "Fields" }),
  ...(file.text !== null && { text: "Text" }),
});

/**
 * @param {string} path
 * @param {FileInfo} file
 * @param {Cell<string | null>} tab
 * @param {AbortSignal} signal
 */
function controls(path, file, tab, signal) {
  const level = project.value?.levels.find((level) => `${path}/`.startsWith(`${level.path}/`));
  const tabs = tabsOf(file);
  return [
    h("span", { class: "badge" }, file.format ?? "text"),
    level && h("a", { href: link({ level: levelKey(level) }), class: "clip" }, "Open level"),
    Object.keys(tabs).length > 1 && chooser(tabs, tab, (show) => go({ show }), { signal }),
  ];
}

/**
 * @param {string} tab
 * @param {string} path
 * @param {Cell<OpenFile | null>} file
 * @param {AbortSignal} lifetime
 */
function content(tab, path, file, lifetime) {
  if (tab === "parameters") return parameterTable(file, lifetime);
  const pane = h("div", { class: "scroll grow", tabindex: tab !== "fields" && 0 });
  if (tab === "text")
    effect([file, param("line")], () => showText(pane, file.value?.text ?? ""), lifetime);
  if (tab === "pictures")
    effect(
      [file],
      (signal) => showPictures(pane, path, file.value?.pictures ?? [], signal),
      lifetime,
    );
  if (tab === "fields") {
    const show = (/** @type {AbortSignal} */ signal) =>
      fill(
        pane,
        h(
          "div",
          { class: "file-fields" },
          file.value?.size === null &&
            notice("info", "This file does not exist, so these are the game’s defaults."),
          fieldTree(path, "", signal, { marked: param("field").value }),
        ),
      );
    effect([param("field")], show, lifetime);
  }
  return file.value?.format === null ? [aboutUnknown(file.value), pane] : pane;
}

/** @param {FileInfo} file */
function aboutUnknown({ what }) {
  const guess = what
    ? `This looks like ${what}.`
    : "This file is of no format that Levelwright knows.";
  return h(
    "div",
    { class: "about" },
    notice("info", `${guess} You can read it here, and change it in a text editor.`),
  );
}

/**
 * @param {HTMLElement} pane
 * @param {string} text
 */
function showText(pane, text) {
  const lines = text.split(/\r?\n/).map((line) => h("li", {}, line));
  fill(pane, h("ol", { class: "source mono" }, lines));
  const marked = lines[Number(param("line").value) - 1];
  marked?.classList.add("marked");
  marked?.scrollIntoView({ block: "center" });
}

/**
 * @param {HTMLElement} pane
 * @param {string} path
 * @param {string[]} names
 * @param {AbortSignal} signal
 */
async function showPictures(pane, path, names, signal) {
  const gallery = h("div", { class: "gallery" });
  fill(pane, gallery);
  for (const [index, name] of names.entries()) {
    const figure = h("figure", { class: "card" });
    const caption = h("figcaption", { class: "clip", title: name }, name);
    gallery.append(figure);
    try {
      const src = URL.createObjectURL(await ask("picture", { path, index }, signal));
      signal.addEventListener("abort", () => URL.revokeObjectURL(src));
      fill(figure, h("img", { src, alt: name }), caption);
    } catch (error) {
      signal.throwIfAborted();
      fill(figure, errorNotice(error), caption);
    }
  }
}
