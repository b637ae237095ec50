// The middle of the page, which shows whatever the address names.

import { amend, param } from "../lib/address.js";
import { Cell, effect } from "../lib/cell.js";
import { fill, h } from "../lib/dom.js";
import { host, isGameAwaited } from "../lib/host.js";
import { shortcut } from "../lib/keys.js";
import { messageOf } from "../lib/requests.js";
import { levelKey, project, status } from "../lib/state.js";
import { notice, spinner } from "../lib/widgets.js";
import { levelPage } from "./level-page.js";

/** @import { ProjectInfo } from "../lib/api.js" */

const [levelParam, fileParam] = [param("level"), param("file")];

export function stage() {
  const element = h("main", { class: "stage" }, spinner("Opening…"));
  // A view outlives changes to the rest of the project, so it is keyed by its own level alone.
  const place = new Cell("");
  effect([project, levelParam, fileParam, isGameAwaited], () => {
    if (!project.value) return;
    if (!levelParam.value && !fileParam.value) amend(onlyPlace(project.value));
    place.value = JSON.stringify(locate(project.value));
  });
  const title = new Cell(/** @type {string | null | undefined} */ (null));
  effect([place], async (signal) => {
    if (!place.value) return;
    await show(element, JSON.parse(place.value), signal);
    title.value = element.querySelector(".page-title")?.textContent;
  });
  effect([title, status], () => {
    const mark = status.value?.unsaved.length ? "• " : "";
    document.title = `${mark}${title.value ? `${title.value} – ` : ""}Levelwright`;
  });
  const focusView = () => {
    const stops = /** @type {HTMLElement[]} */ ([
      ...element.querySelectorAll(
        ".stage-body [tabindex='0'], .file-body :is(input, button), .home a",
      ),
    ]);
    stops.find((stop) => stop.checkVisibility())?.focus();
  };
  shortcut({
    group: "Page",
    keys: "Alt+V",
    label: "Go to the view",
    run: focusView,
    whileTyping: true,
  });
  return element;
}

/**
 * With nothing named, a project of one level or one file goes straight to it.
 * @param {ProjectInfo} open
 * @returns {Record<string, string>}
 */
function onlyPlace({ levels, scope, is_document }) {
  if (levels.length === 1 && scope) return { level: levelKey(levels[0]) };
  return is_document && !levels.length ? { file: scope } : {};
}

/** @param {ProjectInfo} open */
function locate(open) {
  const key = levelParam.value;
  if (isGameAwaited.value) return { awaited: key?.replace(/^\w+:/, "") ?? fileParam.value };
  if (key) return { level: open.levels.find((level) => levelKey(level) === key), missing: key };
  return { file: fileParam.value };
}

/**
 * A page's code is loaded when it is first shown, which shortens the wait for any one of them.
 * @param {HTMLElement} element
 * @param {ReturnType<typeof locate>} place
 * @param {AbortSignal} signal
 */
async function show(element, { level, file, missing, awaited }, signal) {
  if (level) return levelPage(element, level, signal);
  if (awaited) {
    const lead = h(
      "header",
      {},
      h("h1", {}, "This link needs your game"),
      h("p", { class: "muted" }, `Open it, and the studio goes straight on to ${awaited}.`),
    );
    const page = h("div", { class: "home" }, lead, host.ownGame(signal));
    fill(element, h("div", { class: "scroll" }, page));
  } else if (missing) {
    const errors = project.value?.errors ?? [];
    const reasons = [`There is no level “${missing}” here.`, ...errors.map(messageOf)];
    fill(element, h("div", { class: "padded" }, notice("error", reasons.join("\n"))));
  } else if (file) {
    const { filePage } = await import("./file-page.js");
    if (!signal.aborted) filePage(element, file, signal);
  } else {
    const { homePage } = await import("./home-page.js");
    homePage(element, signal);
  }
}
