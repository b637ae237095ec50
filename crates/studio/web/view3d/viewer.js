// Ties the view to its tools, the address and the inspector.

import { h } from "../lib/dom.js";
import { inspector } from "../panels/inspector.js";
import { addMenu } from "./adding.js";
import { copier } from "./copying.js";
import { Editor } from "./editor.js";
import { Labels } from "./labels.js";
import { Linking } from "./linking.js";
import { Moving } from "./moving.js";
import { PoseKeeper } from "./pose.js";
import { cameraMode, colouring, isShown, layerChoice, layerChoices } from "./settings.js";
import { addShortcuts } from "./shortcuts.js";
import { Stage } from "./stage.js";
import { notes, toolbar } from "./toolbar.js";
import { View } from "./view.js";
import { decode } from "./wire.js";

/** @import { Level } from "../lib/api.js" */
/** @import { Source } from "./stage.js" */

/** The keys should work at once, without a ring that nobody asked for. */
const QUIETLY = { preventScroll: true, focusVisible: false };

export class Viewer {
  #level;
  #view;
  #poses;
  #editor;

  /**
   * @param {HTMLElement} element
   * @param {HTMLElement} dock The inspector lies over this, so that opening it moves nothing.
   * @param {Level} level
   * @param {AbortSignal} signal
   */
  constructor(element, dock, level, signal) {
    /** @type {View} */
    const view = new View(
      {
        picked: (picked) => editor.choose(picked),
        cameraMoved: () => this.#poses.note(),
        framed: () => this.#poses.forget(),
        covered: () => overlap(element, panel),
        drawn: () => {
          element.style.setProperty("--covered", `${overlap(element, panel)}px`);
          for (const overlay of [labels, moving, linking]) overlay.layOut();
        },
      },
      signal,
    );
    const editor = new Editor(view, signal);
    const labels = new Labels(view);
    const moving = new Moving(view, editor, signal);
    const linking = new Linking(view, editor, signal);
    const panel = inspector(copier(view, editor), signal);
    this.#level = level;
    this.#view = view;
    this.#editor = editor;
    this.#poses = new PoseKeeper(view, signal);
    const tools = toolbar(view, level.kind === "unit" && addMenu(level, view, editor), signal);
    element.prepend(
      view.canvas,
      labels.element,
      moving.element,
      linking.targets,
      h("div", { class: "toolbars" }, tools, linking.bar),
      notes(view, signal),
    );
    dock.append(panel);
    signal.addEventListener("abort", () => panel.remove());
    followSettings(view, signal);
    addShortcuts(view, editor, linking, signal);
  }

  /** @param {ArrayBuffer} message A scene, as the server sends it. @param {Source} source */
  show(message, source) {
    const view = this.#view;
    const isFirst = !view.stage.value;
    const stage = new Stage(decode(message), source);
    stage.showLayers(layerChoice);
    view.show(stage);
    // A floor keeps north where its map has it.
    if (isFirst && this.#level.kind !== "floor") view.camera.faceLongSide(stage.hull);
    this.#poses.settle();
    if (!isFirst) return;
    this.#editor.recall();
    if (document.activeElement === document.body) view.canvas.focus(QUIETLY);
  }

  /** Call when a scene cannot be built. @param {Source} source */
  fail({ name }) {
    this.#editor.lose(name);
  }

  snapshot() {
    return this.#view.snapshot();
  }

  layers() {
    return this.#view.stage.value?.scene.layers.filter(isShown).map(({ name }) => name);
  }
}

/** How many pixels of an element's right side a panel hides. @type {(element: Element, panel: HTMLElement) => number} */
const overlap = (element, panel) =>
  panel.hidden
    ? 0
    : Math.max(0, element.getBoundingClientRect().right - panel.getBoundingClientRect().left);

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
