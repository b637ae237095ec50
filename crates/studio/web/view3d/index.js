// The 3D view of a level: fetches its scene, and ties the view to the address and the inspector.

import { request } from "../lib/api.js";
import { effect } from "../lib/cell.js";
import { fill, h } from "../lib/dom.js";
import { levelKey, levelOptions, optionParams, revision } from "../lib/state.js";
import { errorNotice, spinner } from "../lib/widgets.js";
import { Editor } from "./editor.js";
import { PoseKeeper } from "./pose.js";
import { cameraMode, colouring, isShown, layerChoice, layerChoices } from "./settings.js";
import { addShortcuts } from "./shortcuts.js";
import { Stage } from "./stage.js";
import { notes, toolbar } from "./toolbar.js";
import { View } from "./view.js";
import { decode } from "./wire.js";

/** @import { Level, View as Mounted } from "../lib/state.js" */

/** The keys should work at once, without a ring that nobody asked for. */
const QUIETLY = { preventScroll: true, focusVisible: false };

/**
 * @param {HTMLElement} host
 * @param {Level} level
 * @param {AbortSignal} signal
 * @returns {Mounted}
 */
export function mount(host, level, signal) {
  try {
    return start(host, level, signal);
  } catch (error) {
    fill(host, h("div", { class: "padded" }, errorNotice(error)));
    return {};
  }
}

/** @param {HTMLElement} host @param {Level} level @param {AbortSignal} signal @returns {Mounted} */
function start(host, level, signal) {
  /** @type {View} */
  const view = new View(
    {
      picked: (picked) => editor.choose(picked),
      cameraMoved: () => poses.note(),
      framed: () => poses.forget(),
      drawn: () => editor.layOut(),
    },
    signal,
  );
  const editor = new Editor(view, signal);
  const poses = new PoseKeeper(view, signal);
  const message = h("div", { class: "message" }, spinner(`Building ${level.title}`));
  const element = h(
    "div",
    { class: "view3d" },
    view.canvas,
    editor.element,
    toolbar(view, signal),
    notes(view, signal),
    message,
  );
  fill(host, element);
  followSettings(view, signal);
  addShortcuts(view, editor, signal);

  /** @param {AbortSignal} run */
  const load = async (run) => {
    element.ariaBusy = "true";
    try {
      view.show(await fetchStage(level, run));
      poses.settle();
      fill(message);
    } catch (error) {
      if (run.aborted) return;
      fill(message, errorNotice(error));
    }
    element.ariaBusy = "false";
    if (document.activeElement === document.body) view.canvas.focus(QUIETLY);
  };
  effect([revision, ...optionParams], load, signal);

  return {
    snapshot: () => view.snapshot(),
    layers: () => view.stage.value?.scene.layers.filter(isShown).map(({ name }) => name),
  };
}

/** @param {Level} level @param {AbortSignal} signal */
async function fetchStage(level, signal) {
  const response = await request("scene", {
    body: { level: levelKey(level), options: levelOptions() },
    signal,
  });
  const stage = new Stage(decode(await response.arrayBuffer()), level.path);
  signal.throwIfAborted();
  stage.showLayers(layerChoice);
  return stage;
}

/** @param {View} view @param {AbortSignal} signal */
function followSettings(view, signal) {
  layerChoices.onChange(() => {
    view.stage.value?.showLayers(layerChoice);
    view.restyle();
  }, signal);
  colouring.watch((value) => {
    view.bySurface = value === "surface";
    view.restyle();
  }, signal);
  cameraMode.watch((mode) => {
    const { camera, controls } = view;
    controls.flying = mode === "fly";
    // Flight at the speed of an overview would cross the level in a second.
    if (controls.flying && view.stage.value)
      camera.focusAt(Math.min(camera.distance, camera.levelSize / 4));
  }, signal);
}
