// The middle of the page, which shows whatever the address names.

import { param } from "../lib/address.js";
import { Cell, effect } from "../lib/cell.js";
import { fill, h } from "../lib/dom.js";
import { levelKey, project, selection, status } from "../lib/state.js";
import { notice, spinner } from "../lib/widgets.js";
import { filePage } from "./file-page.js";
import { homePage } from "./home-page.js";
import { levelPage } from "./level-page.js";

/** @import { Project } from "../lib/state.js" */

const [levelParam, fileParam] = [param("level"), param("file")];

export function stage() {
  const element = h("main", { class: "stage" }, spinner("Opening…"));
  // A view outlives changes to the rest of the project, so it is keyed by its own level alone.
  const place = new Cell("");
  effect([project, levelParam, fileParam], () => {
    if (project.value) place.value = JSON.stringify(locate(project.value));
  });
  effect([place], (signal) => {
    if (!place.value) return;
    selection.value = null;
    show(element, JSON.parse(place.value), signal);
  });
  effect([place, status], () => {
    const mark = status.value?.unsaved.length ? "• " : "";
    const title = element.querySelector(".page-title")?.textContent;
    document.title = `${mark}${title ? `${title} – ` : ""}Levelwright`;
  });
  return element;
}

/** With nothing named, a project of one level or one file goes straight to it. @param {Project} open */
function locate(open) {
  const key = levelParam.value;
  if (key) return { level: open.levels.find((level) => levelKey(level) === key), missing: key };
  if (fileParam.value) return { file: fileParam.value };
  if (open.levels.length === 1 && open.scope) return { level: open.levels[0] };
  return open.is_document && !open.levels.length ? { file: open.scope } : {};
}

/**
 * @param {HTMLElement} element
 * @param {ReturnType<typeof locate>} place
 * @param {AbortSignal} signal
 */
function show(element, { level, file, missing }, signal) {
  if (level) levelPage(element, level, signal);
  else if (file) filePage(element, file, signal);
  else if (!missing) homePage(element, signal);
  else {
    const reasons = [`There is no level “${missing}” here.`, ...(project.value?.errors ?? [])];
    fill(element, h("div", { class: "padded" }, notice("error", reasons.join("\n"))));
  }
}
