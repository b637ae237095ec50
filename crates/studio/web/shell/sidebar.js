// The browser on the left: levels or files, and a box that filters them.

import { param } from "../lib/address.js";
import { Cell, effect } from "../lib/cell.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { shortcut } from "../lib/keys.js";
import { project } from "../lib/state.js";
import { chooser } from "../lib/widgets.js";
import { fileTree } from "../panels/file-tree.js";
import { levelList } from "../panels/level-list.js";

/** @import { ProjectInfo } from "../lib/api.js" */

/** In a narrow window it lies over what is open, and makes way once it has been used. */
const narrow = matchMedia("(width < 1000px)");
const floats = () => narrow.matches && Boolean(param("level").value ?? param("file").value);

const isShown = new Cell(!floats());

export const toggleSidebar = () => (isShown.value = !isShown.value);

export function sidebar() {
  const tab = new Cell(/** @type {string | null} */ ("levels"));
  const filter = new Cell("");
  const box = h("input", {
    type: "search",
    "aria-label": "Find",
    oninput: () => (filter.value = box.value.trim()),
  });
  const lists = { levels: levelList(filter), files: fileTree(filter, tab) };
  const element = h(
    "nav",
    { class: "sidebar", "aria-label": "Browser", onkeydown: moveFocus },
    chooser({ levels: "Levels", files: "Files" }, tab, (value) => (tab.value = value), {
      look: "tabs",
    }),
    h("div", { class: "search" }, icon("search"), box),
    Object.values(lists),
  );
  tab.watch((chosen) => {
    box.value = filter.value = "";
    for (const [name, list] of Object.entries(lists)) list.hidden = name !== chosen;
    box.placeholder = chosen === "files" ? "Find a file" : "Find a level";
  });
  effect(
    [project, param("file"), param("level")],
    () => (tab.value = tabFor(project.value) ?? tab.value),
  );
  isShown.watch((shown) => (element.hidden = !shown));
  const settle = () => (isShown.value = !element.classList.toggle("floats", floats()));
  narrow.addEventListener("change", settle);
  effect([param("file"), param("level")], () => narrow.matches && settle());
  /** @param {Event} event @param {string} selector */
  const closeOn = ({ target }, selector) => {
    if (floats() && target instanceof Element && target.closest(selector)) isShown.value = false;
  };
  addEventListener("pointerdown", (event) => closeOn(event, ".work"));
  element.addEventListener("click", (event) => closeOn(event, "a"));
  const find = () => {
    isShown.value = true;
    box.focus();
    box.select();
  };
  shortcut({ group: "Page", keys: "/", label: "Find a level or file", run: find });
  shortcut({
    group: "Page",
    keys: "Ctrl+B",
    label: "Show or hide the browser",
    run: toggleSidebar,
  });
  return element;
}

/** The list that holds what is on show, if only one does. @param {ProjectInfo | null} open */
function tabFor(open) {
  const file = param("file").value;
  if (!open || open.parameter_files.some(({ path }) => path === file)) return null;
  if (param("level").value) return "levels";
  return file || open.levels.length + open.parameter_files.length === 0 ? "files" : null;
}

/** Up and Down walk the rows; Enter in the box opens the first match. @param {KeyboardEvent} event */
function moveFocus(event) {
  const all = /** @type {HTMLElement} */ (event.currentTarget).querySelectorAll("input, .item");
  const stops = /** @type {HTMLElement[]} */ ([...all]).filter((stop) => stop.checkVisibility());
  const at = stops.findIndex((stop) => stop === event.target);
  const match = stops.find((stop) => stop.matches("a"));
  if (event.key === "Enter" && at === 0 && match) {
    // The keys that follow are meant for what opens.
    stops[0].blur();
    match.click();
  } else if (event.key === "ArrowDown") stops[at + 1]?.focus();
  else if (event.key === "ArrowUp") stops[at - 1]?.focus();
  else return;
  event.preventDefault();
}
