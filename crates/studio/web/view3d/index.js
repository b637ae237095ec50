// The 3D view of a level. It asks for the scene first, so that the server builds it while the code
// that draws it loads.

import { ask } from "../lib/requests.js";
import { effect } from "../lib/cell.js";
import { fill, h } from "../lib/dom.js";
import { revision, sceneName, sceneParams, urgently } from "../lib/state.js";
import { errorNotice, spinner } from "../lib/widgets.js";

/** @import { Level } from "../lib/api.js" */
/** @import { View } from "../lib/state.js" */
/** @import { Viewer } from "./viewer.js" */

/**
 * @param {HTMLElement} host
 * @param {Level} level
 * @param {AbortSignal} signal
 * @param {HTMLElement} [dock] What the inspector lies over, if not the view itself.
 * @returns {View}
 */
export function mount(host, level, signal, dock) {
  const message = h("div", { class: "message" }, spinner(`Building ${level.title}…`));
  const element = h("div", { class: "view3d" }, message);
  fill(host, element);
  /** @type {Viewer | undefined} */
  let viewer;

  /** @param {AbortSignal} run */
  const load = async (run) => {
    element.ariaBusy = "true";
    const name = JSON.stringify(sceneName(level));
    const source = { file: level.path, name, revision: revision.value };
    try {
      const [scene, { Viewer }] = await Promise.all([
        fetchScene(level, run),
        import("./viewer.js"),
      ]);
      run.throwIfAborted();
      viewer ??= new Viewer(element, dock ?? element, level, signal);
      viewer.show(scene, source);
      fill(message);
    } catch (error) {
      if (run.aborted) return;
      viewer?.fail(source);
      fill(message, errorNotice(error));
    }
    element.ariaBusy = "false";
  };
  effect([revision, ...sceneParams(level)], (run) => urgently(load(run)), signal);

  return {
    exports: () => {
      const make = viewer?.snapshot.bind(viewer);
      return make ? [{ label: "Picture of the 3D view", ending: ".png", make }] : [];
    },
    layers: () => viewer?.layers(),
  };
}

/** @param {Level} level @param {AbortSignal} signal */
async function fetchScene(level, signal) {
  return (await ask("scene", sceneName(level), signal)).arrayBuffer();
}
