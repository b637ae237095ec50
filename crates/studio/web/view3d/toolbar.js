// The controls and notes that float over the view.

import { amend, go, param } from "../lib/address.js";
import { effect } from "../lib/cell.js";
import { fill, h } from "../lib/dom.js";
import { patch } from "../lib/patch.js";
import { icon } from "../lib/icons.js";
import {
  capitalized,
  checkbox,
  chooser,
  counted,
  dropdown,
  iconButton,
  notice,
} from "../lib/widgets.js";
import {
  cameraMode,
  colouring,
  isShown,
  layerChoices,
  setCameraMode,
  showLayer,
} from "./settings.js";

/** @import { Stage } from "./stage.js" */
/** @import { View } from "./view.js" */

const HINTS = {
  orbit: "Drag to orbit · right-drag to pan · scroll to zoom · click to select",
  fly: "WASD to fly · Q, E down and up · drag to look · scroll for speed",
};

const LOST =
  "The browser has reset its graphics. If the picture does not come back, reload; your edits are kept.";

/** @param {View} view @param {HTMLElement | false} addMenu @param {AbortSignal} signal */
export function toolbar(view, addMenu, signal) {
  const layers = h("div", { class: "layer-menu" });
  const extras = h("div", { class: "row" });
  effect(
    [view.stage, view.playing, layerChoices, colouring],
    () => {
      const stage = view.stage.value;
      if (!stage) return;
      patch(layers, layerBoxes(stage));
      patch(
        extras,
        stage.scene.extras.rooms > 1 && roomChoice(stage.scene.extras.rooms),
        surfacesOf(stage).size > 0 && surfaceSwitch(),
        stage.isLively && playButton(view),
      );
    },
    signal,
  );
  /** @param {string} mode */
  const pickMode = (mode) => {
    setCameraMode(mode);
    view.canvas.focus();
  };
  return h(
    "div",
    { class: "tools card", role: "toolbar", "aria-label": "3D view" },
    dropdown([icon("layers"), "Layers"], layers),
    addMenu,
    chooser({ orbit: "Orbit", fly: "Fly" }, cameraMode, pickMode, { signal }),
    iconButton("frame", "Frame the selection or the level (F)", () => view.frameSelection()),
    extras,
  );
}

/** @param {Stage} stage */
function layerBoxes({ scene, actors }) {
  const used = new Set(actors.map(({ node }) => node.layer));
  const layers = scene.layers.filter((_, index) => used.has(index));
  return layers.map((layer) =>
    checkbox(capitalized(layer.name), isShown(layer), (shown) => showLayer(layer, shown)),
  );
}

/** An event area may be furnished in several ways. @param {number} rooms */
function roomChoice(rooms) {
  const options = Array.from(
    { length: rooms },
    (_, at) => new Option(`Room ${at + 1} of ${rooms}`, `${at + 1}`),
  );
  const select = h("select", { "aria-label": "Room", "data-key": "room" }, options);
  select.value = param("room").value ?? "1";
  select.onchange = () => go({ room: select.value, camera: null });
  return select;
}

function surfaceSwitch() {
  const isOn = colouring.value === "surface";
  const onclick = () => amend({ colour: isOn ? null : "surface" });
  return h(
    "button",
    {
      class: "quiet",
      "data-key": "surfaces",
      "aria-pressed": isOn,
      title: "Colour the ground by surface type",
      onclick,
    },
    "Surfaces",
  );
}

/** @param {View} view */
function playButton({ playing }) {
  const toggle = () => (playing.value = !playing.value);
  const button = playing.value
    ? iconButton("pause", "Pause (P)", toggle)
    : iconButton("play", "Play (P)", toggle);
  button.dataset.key = "play";
  return button;
}

/** @param {Stage} stage @returns {Map<string, number[]>} Each surface type's colour. */
function surfacesOf({ actors }) {
  const grounds = actors.map(({ node }) => node.extras).filter((extras) => extras.surface_color);
  return new Map(grounds.map((extras) => [extras.surface, extras.surface_color]));
}

/** The key to the colours, what could not be read, and how to get about. @param {View} view @param {AbortSignal} signal */
export function notes(view, signal) {
  const element = h("div", { class: "notes" });
  effect(
    [view.stage, view.isLost, colouring, cameraMode],
    () => {
      const stage = view.stage.value;
      const hint = h(
        "div",
        { class: "hint" },
        cameraMode.value === "fly" ? HINTS.fly : HINTS.orbit,
      );
      fill(
        element,
        view.isLost.value && notice("warning", LOST),
        stage && [colouring.value === "surface" && legend(stage), warnings(stage), hint],
      );
    },
    signal,
  );
  return element;
}

/** @param {Stage} stage */
function legend(stage) {
  const rows = [...surfacesOf(stage)].map(([name, color]) => {
    const background = `rgb(${color.map((channel) => Math.round(255 * channel))})`;
    return h(
      "li",
      { class: "row" },
      h("span", { class: "swatch", style: { background } }),
      capitalized(name),
    );
  });
  return rows.length > 0 && h("ul", { class: "legend card", "aria-label": "Surface types" }, rows);
}

/** @param {Stage} stage */
function warnings({ scene }) {
  if (scene.warnings.length === 0) return null;
  const list = scene.warnings.map(({ path, line, message }) =>
    h("li", {}, h("code", {}, line ? `${path}:${line}` : path), h("div", {}, message)),
  );
  const summary = h("summary", {}, counted(scene.warnings.length, "warning"));
  return notice("warning", h("details", {}, summary, h("ul", { class: "scroll" }, list)));
}
