// Ties the view to its tools, the address and the inspector.

import { Editor } from "./editor.js";
import { PoseKeeper } from "./pose.js";
import { cameraMode, colouring, isShown, layerChoice, layerChoices } from "./settings.js";
import { addShortcuts } from "./shortcuts.js";
import { Stage } from "./stage.js";
import { notes, toolbar } from "./toolbar.js";
import { View } from "./view.js";
import { decode } from "./wire.js";

/** @import { Level } from "../lib/api.js" */

/** The keys should work at once, without a ring that nobody asked for. */
const QUIETLY = { preventScroll: true, focusVisible: false };

export class Viewer {
  #level;
  #view;
  #poses;
  #editor;

  /** @param {HTMLElement} element @param {Level} level @param {AbortSignal} signal */
  constructor(element, level, signal) {
    /** @type {View} */
    const view = new View(
      {
        picked: (picked) => editor.choose(picked),
        cameraMoved: () => this.#poses.note(),
        framed: () => this.#poses.forget(),
        drawn: () => editor.layOut(),
      },
      signal,
    );
    const editor = new Editor(view, signal);
    this.#level = level;
    this.#view = view;
    this.#editor = editor;
    this.#poses = new PoseKeeper(view, signal);
    element.prepend(view.canvas, editor.element, toolbar(view, signal), notes(view, signal));
    followSettings(view, signal);
    addShortcuts(view, editor, signal);
  }

  /** @param {ArrayBuffer} message A scene, as the server sends it. */
  show(message) {
    const view = this.#view;
    const isFirst = !view.stage.value;
    const stage = new Stage(decode(message), this.#level.path);
    stage.showLayers(layerChoice);
    view.show(stage);
    // A floor keeps north where its map has it.
    if (isFirst && this.#level.kind !== "floor") view.camera.faceLongSide(stage.hull);
    this.#poses.settle();
    if (isFirst) this.#editor.recall();
    if (document.activeElement === document.body) view.canvas.focus(QUIETLY);
  }

  snapshot() {
    return this.#view.snapshot();
  }

  layers() {
    return this.#view.stage.value?.scene.layers.filter(isShown).map(({ name }) => name);
  }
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
